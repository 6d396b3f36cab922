"""Lesson 03: call a stop a sentence end when Pr(end | word before) is above a threshold."""

import numpy as np

from course_eval import datasets
from course_eval.metrics import accuracy, precision, recall
from course_eval.plots import panels
from course_eval.plots.scene import Boxes, Line, Panel, Scene
from course_eval.splits import Split, split
from course_eval.text import decimal
from course_eval.thresholds import pr_curve
from course_eval.widgets.view import Slider, View, steps

WORDS = ("Mr", "U.S", "p", "No", "Inc", "etc", "<number>", "it", "time")


def build(parts: Split | None = None) -> View:
    """Counts on ``parts.train`` and scores on ``parts.validation``."""
    parts = parts or split(datasets.full_stops(), validation=0.2, groups="document", seed=1)
    ends = parts.train["label"] == "end"
    chance = ends.groupby(parts.train["before"]).mean()
    scores = parts.validation["before"].map(chance).fillna(ends.mean())
    curve = pr_curve(gold=parts.validation["label"], scores=scores, positive="end")
    shown = chance.reindex(WORDS).dropna()
    shown["any new word"] = ends.mean()
    shown = shown.sort_values(kind="stable")
    rows, lengths = np.arange(len(shown)), shown.to_numpy()

    def draw(cut_off: float) -> Scene:
        counts, above = curve.at(cut_off), lengths > cut_off
        words = Panel(
            layers=[
                Boxes(0, rows[above] - 0.35, lengths[above], 0.7, "first", "called an end"),
                Boxes(0, rows[~above] - 0.35, lengths[~above], 0.7, "plain", "called inside"),
                Line([cut_off, cut_off], [-1, len(rows)], name="threshold", dashed=True),
            ],
            xlim=(0, 1),
            ylim=(len(rows) - 0.4, -0.6),
            yticks=dict(enumerate(shown.index)),
            xlabel="Pr(end | word before), in training",
        )
        results = [accuracy(counts), precision(counts), recall(counts)]
        return Scene(
            panels=[words, panels.four_counts(counts, "end", "inside")],
            working=panels.workings(results),
            description=f"At a threshold of {cut_off:.2f}, {counts.tp + counts.fp:,} of the "
            f"{counts.n:,} validation stops are called ends, with {counts.fp:,} false positives "
            f"and {counts.fn:,} false negatives. The accuracy is {decimal(results[0])}.",
        )

    return View([Slider("cut_off", "threshold", steps(0, 1, 0.05), 0.5, "{:.2f}")], draw)
