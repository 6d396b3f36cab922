"""Lesson 05: F-beta slides from precision to recall as beta grows."""

import math

import numpy as np

from course_eval.counts import Counts
from course_eval.metrics import f_formula, f_score
from course_eval.plots import panels
from course_eval.plots.scene import Dots, Line, Panel, Scene
from course_eval.widgets.view import Slider, View, steps

BETAS = (0.1, 0.15, 0.2, 0.33, 0.5, 0.67, 0.8, 1, 1.25, 1.5, 2, 3, 5, 7, 10)


def _counts_with(precision: float, recall: float) -> Counts:
    p, r = round(100 * precision), round(100 * recall)
    if p * r == 0:  # nothing found, so F is 0
        return Counts(tp=0, fp=1, fn=1, tn=0)
    return Counts(tp=p * r, fp=r * (100 - p), fn=p * (100 - r), tn=0)


def draw(precision: float, recall: float, beta: float) -> Scene:
    counts = _counts_with(precision, recall)
    f, name, mean = f_score(counts, beta=beta), f"F{beta:g}", (precision + recall) / 2
    log_betas = np.linspace(-1, 1, 61)
    curve = [f_formula(counts.tp, counts.fp, counts.fn, 10**x) for x in log_betas.tolist()]
    chart = Panel(
        layers=[
            Line([-1, 1], [precision] * 2, "second", "precision", dashed=True),
            Line([-1, 1], [recall] * 2, "third", "recall", width=1.5),
            Line(log_betas, curve, "first", "F-beta", width=3.5),
            Dots(math.log10(beta), f, size=11),
        ],
        xlim=(-1, 1),
        ylim=(0, 1),
        xticks={math.log10(b): f"{b:g}" for b in (0.1, 0.2, 0.5, 1, 2, 5, 10)},
        xlabel="β (log scale)",
    )
    scores = {"precision": precision, "recall": recall, "arithmetic mean": mean, name: f}
    numbers = (
        f"{1 + beta**2:g} × {precision:g} × {recall:g} / ({beta**2:g} × {precision:g} + {recall:g})"
    )
    working = f"{name} = (1 + β²)PR / (β²P + R) = {numbers} = {f:.3f}"
    if precision == recall == 0:
        working = f"With P = R = 0 the formula is 0 / 0. Nothing was found, so {name} is 0."
    return Scene(
        panels=[chart, panels.score_bars(scores, colours=["second", "third", "plain", "first"])],
        working=[working],
        description=f"With precision {precision:.2f} and recall {recall:.2f}, the arithmetic "
        f"mean is {mean:.3f} and {name} is {f:.3f}.",
        height=240,
    )


def build() -> View:
    shares = steps(0, 1, 0.05)
    sliders = [
        Slider("precision", "precision (P)", shares, 0.9, "{:.2f}"),
        Slider("recall", "recall (R)", shares, 0.4, "{:.2f}"),
        Slider("beta", "beta (β)", BETAS, 1, "{:g}"),
    ]
    return View(sliders, draw)
