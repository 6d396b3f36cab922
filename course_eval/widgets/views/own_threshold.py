"""Lesson 14: a threshold on anybody's scores, whatever their scale."""

import math
from typing import Any

import numpy as np
import pandas as pd

from course_eval import datasets
from course_eval._checks import arguments
from course_eval._checks.arguments import Column
from course_eval._checks.labels import Label, plain
from course_eval.metrics import f_score, precision, recall
from course_eval.plots import panels
from course_eval.plots.scene import Dots, Layer, Line, Panel, Scene
from course_eval.text import plural
from course_eval.thresholds import Curve, Floats, pr_curve
from course_eval.widgets.view import Slider, View

_MOST_STEPS = 100


def _roundest(low: float, high: np.floating[Any]) -> float:
    """A number with few digits, from ``low`` to just below ``high`` at its own precision."""
    candidates = (float(f"{low / 2 + float(high) / 2:.{digits}g}") for digits in range(1, 18))
    return next((x for x in (0.0, *candidates) if low <= x < high), low)


def _stops(curve: Curve, scores: Floats) -> list[float]:
    """Rising thresholds, from one that selects every item to one that selects none."""
    distinct = np.unique(scores)
    gaps = np.arange(len(distinct) + 1)  # gap i lies just below distinct[i]
    if len(distinct) > _MOST_STEPS:
        # Half the steps go by rank and half by recall, so that a rare class is not jumped over.
        progress = gaps / gaps[-1] + 1 - np.append(curve.recall[::-1], 0)
        gaps = np.unique(np.searchsorted(progress, np.linspace(0, 2, _MOST_STEPS + 1)))
    lowest, highest = float(distinct[0]), float(distinct[-1])
    room = max(abs(lowest), abs(highest)) / 20 or 1
    below = min(lowest - room, math.nextafter(lowest, -math.inf))
    edges = np.concatenate([[below], distinct, [highest + room]])
    return [_roundest(float(edges[gap]), scores.dtype.type(edges[gap + 1])) for gap in gaps]


def _written(threshold: float) -> str:
    return repr(threshold).removesuffix(".0").replace("-", "−")


def build(
    gold: Column | None = None, scores: Column | None = None, positive: Label | None = None
) -> View:
    if gold is None and scores is None and positive is None:
        example = pd.read_csv(datasets.example_file("a"), encoding="utf-8")
        gold, scores, positive = example["gold"], example["score"], "spam"
    if gold is None or scores is None or positive is None:
        raise ValueError("Give gold=, scores= and positive= together.")
    columns = arguments.aligned(gold=gold, scores=scores)
    curve = pr_curve(**columns, positive=positive)
    stops = _stops(curve, arguments.measurements("scores", columns["scores"]))
    tables = [curve.at(stop) for stop in stops]
    places, name = np.arange(len(stops)), str(plain(positive))
    lines: list[Layer] = [
        Line(places, [precision(counts) for counts in tables], "third", "precision", width=3),
        Line(places, [recall(counts) for counts in tables], "ink", "recall", dashed=True),
    ]
    ticks = 5 if max(len(_written(stop)) for stop in stops) <= 10 else 3
    ticked = np.linspace(0, places[-1], ticks).round().astype(int).tolist()
    xticks = {place: _written(stops[place]) for place in ticked}

    def draw(threshold: float) -> Scene:
        place = stops.index(threshold)
        counts = tables[place]
        results = [precision(counts), recall(counts), f_score(counts)]
        chart = Panel(
            layers=[*lines, Line([place, place], [0, 1], "plain"), Dots(place, results[:2])],
            xlim=(-0.02 * places[-1], 1.02 * places[-1]),
            ylim=(0, 1.02),
            xticks=xticks,
            xlabel="threshold (the slider's steps, not to scale)",
        )
        return Scene(
            panels=[chart, panels.four_counts(counts, panels.shorten(name, 10), "other")],
            working=panels.workings(results),
            description=f"A threshold of {_written(threshold)} selects {counts.tp + counts.fp:,} "
            f"of {plural(counts.n, 'item')} as {plain(positive)!r}, with "
            f"{plural(counts.fp, 'false positive')} and {plural(counts.fn, 'false negative')}.",
        )

    balanced = min(range(len(stops)), key=lambda i: abs(tables[i].fp - tables[i].fn))
    return View([Slider("threshold", "select scores above", stops, stops[balanced])], draw)
