"""Lesson 07: the threshold T, the smoothing and the training size, on validation data."""

import math
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from course_eval import datasets
from course_eval._checks.labels import Label
from course_eval.metrics import f_score, precision, recall
from course_eval.naive_bayes import NaiveBayes
from course_eval.plots import panels
from course_eval.plots.scene import Boxes, Dots, Layer, Line, Panel, Scene, Text
from course_eval.splits import Split, split
from course_eval.text import decimal
from course_eval.thresholds import Curve, pr_curve
from course_eval.widgets.view import Slider, View

THRESHOLDS = (0.001, 0.003, 0.01, 0.03, 0.1, 0.2, 0.5, 0.7, 1, 1.5, 2, 3, 5, 10, 30, 100, 300, 1000)
ALPHAS = (0.01, 0.1, 1, 10, 100)
EDGES = np.linspace(-10, 10, 41)


def _scores_panel(scores: NDArray[Any], positive: NDArray[Any], cut: float) -> Panel:
    """Gold positives stand on the axis and gold negatives hang from it."""

    def heights(chosen: NDArray[Any]) -> NDArray[Any]:
        return np.histogram(scores[chosen], EDGES)[0]

    above = scores > cut
    tp, fn = heights(positive & above), heights(positive & ~above)
    fp, tn = heights(~positive & above), heights(~positive & ~above)
    top = 1.2 * max((tp + fn).max(), (fp + tn).max(), 1)
    stacks = {"tp": (0 * tp, tp), "fn": (tp, fn), "fp": (-fp, fp), "tn": (-fp - tn, tn)}
    layers: list[Layer] = [
        Boxes(EDGES[:-1][y > 0], base[y > 0], 0.45, y[y > 0], name, panels.MEANINGS[name])
        for name, (base, y) in stacks.items()
    ]
    layers += [
        Line([-10, 10], [0, 0], "plain", width=1),
        Line([cut, cut], [-top, top], dashed=True),
    ]
    for name, (x, y) in {"fn": (-1, 1), "tp": (1, 1), "tn": (-1, -1), "fp": (1, -1)}.items():
        layers.append(
            Text(cut + 0.4 * x, 0.94 * top * y, name, "left" if x > 0 else "right", bold=True)
        )
    return Panel(
        layers=layers,
        xlim=(-10, 10),
        ylim=(-top, top),
        yticks={top / 2: "gold +", -top / 2: "gold −"},
        title="Scores, and the threshold",
        xlabel="log odds (those beyond ±10 are not shown)",
        share=1.35,
    )


def build(parts: Split | None = None, positive: Label = "spam") -> View:
    """Trains on some of ``parts.train``, and scores on ``parts.validation``."""
    parts = parts or split(
        datasets.spam().drop_duplicates("text"), validation=0.2, stratify="label"
    )
    whole, validation = parts.train, parts.validation
    sizes = [n for n in (10, 20, 40, 80, 160, 320, 640, 1280) if n < len(whole)]
    # Holding out n messages is a way to draw n of them with the same mix of labels.
    samples = {n: split(whole, test=n / len(whole), stratify="label").test for n in sizes}
    samples = {n: x for n, x in samples.items() if 0 < (x["label"] == positive).sum() < n}
    samples[len(whole)] = whole
    is_positive = (validation["label"] == positive).to_numpy()

    @cache
    def scored(alpha: float, size: int) -> tuple[NDArray[Any], Curve]:
        train = samples[size]
        model = NaiveBayes.fit(documents=train["words"], labels=train["label"], alpha=alpha)
        scores = model.log_odds(validation["words"], positive=positive)
        return scores, pr_curve(gold=is_positive, scores=scores, positive=True)

    scored(1, len(whole))  # so that data which cannot be used is refused at once

    def draw(T: float, alpha: float, size: int) -> Scene:
        scores, curve = scored(alpha, size)
        counts, best = curve.at(math.log(T)), curve.best()
        results = [precision(counts), recall(counts), f_score(counts)]
        layers = [
            *panels.curve_line(curve.recall, curve.precision),
            Dots(recall(best.counts), precision(best.counts), "ink", "best F1", "ring", 15),
            Dots(results[1], results[0], "ink", "this T"),
        ]
        return Scene(
            panels=[
                _scores_panel(scores, is_positive, math.log(T)),
                panels.precision_recall(layers, "Every threshold"),
            ],
            working=panels.workings(results),
            description=f"Trained on {size:,} messages with α = {alpha:g}, and with T = {T:g} (log "
            f"odds {math.log(T):.2f}): precision {decimal(results[0])}, recall {results[1]:.3f}, "
            f"F1 {results[2]:.3f}. The best threshold gives F1 {best.score:.3f}.",
        )

    sliders = [
        Slider("T", "threshold on the odds (T)", THRESHOLDS, 1, "{:g}"),
        Slider("alpha", "smoothing (α)", ALPHAS, 1, "{:g}"),
        Slider("size", "training messages", list(samples), len(whole), "{:,}"),
    ]
    return View(sliders, draw)
