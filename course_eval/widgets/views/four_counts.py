"""Lesson 02: the items, the table and the formulas move together."""

from dataclasses import asdict

from course_eval import lectures
from course_eval.counts import Counts
from course_eval.metrics import accuracy, precision, recall
from course_eval.plots import panels
from course_eval.plots.scene import Scene
from course_eval.text import decimal
from course_eval.widgets.view import Slider, View


def draw(tp: int, fp: int, fn: int, tn: int) -> Scene:
    counts = Counts(tp=tp, fp=fp, fn=fn, tn=tn)
    scores = [accuracy(counts), precision(counts), recall(counts)]
    return Scene(
        panels=[panels.overlapping_sets(counts, columns=20), panels.four_counts(counts)],
        working=panels.workings(scores),
        description=f"Of {counts.n} items, the system selects {tp + fp} and {tp + fn} are gold "
        f"positive; the two sets share {tp}. "
        + " ".join(f"The {s.name} is {decimal(s)}." for s in scores),
    )


def build() -> View:
    sliders = [
        Slider(name, f"{panels.MEANINGS[name]}s ({name})", range(201), start)
        for name, start in asdict(lectures.FIRST_MODEL).items()
    ]
    return View(sliders, draw)
