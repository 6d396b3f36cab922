"""Lesson 10: the gap between two accuracies, among the gaps that luck alone gives."""

from course_eval import lectures
from course_eval.plots import panels
from course_eval.plots.scene import Panel, Scene, Text
from course_eval.significance import gap_error, pooled_proportion, z_test_two_proportions
from course_eval.text import decimal
from course_eval.widgets import bells
from course_eval.widgets.view import Slider, View, steps

SIZES = [20, 30, 50, 90, 150, 250, 400, 620, 1000, 1500, 2000, 3000, 5000, 10000]


def draw(p1: float, n1: int, p2: float, n2: int) -> Scene:
    result = z_test_two_proportions(p1=p1, n1=n1, p2=p2, n2=n2)
    pooled = pooled_proportion(p1=p1, n1=n1, p2=p2, n2=n2)
    gap, error = p1 - p2, gap_error(pooled, n1, n2)
    # Two fixed scales, since an axis that followed the curve would hide its narrowing.
    reach = 0.2 if max(abs(gap), 2 * error) < 0.15 else 0.65
    top = max(2 / reach, 0.48 / error)
    luck = Panel(
        layers=[
            *bells.tails(0, error, gap),
            bells.bell(0, error, "gaps between two equally good systems"),
            panels.upright(gap, 0.9 * top, dashed=False),
            Text(gap, 0.96 * top, f"this gap: {decimal(gap, 4)}"),
        ],
        xlim=(-reach, reach),
        ylim=(0, top),
        yticks={},
        xlabel="WebKR's accuracy minus AS's",
        share=1.9,
    )
    scores = panels.score_bars({"WebKR": p1, "AS": p2}, "accuracy", ("first", "third"))
    return Scene(
        panels=[scores, luck],
        working=[
            f"pooled = ({p1:g} × {n1} + {p2:g} × {n2}) / {n1 + n2} = {decimal(pooled, 4)}",
            f"standard error = √({decimal(pooled, 4)} × {decimal(1 - pooled, 4)} "
            f"× (1/{n1} + 1/{n2})) = {decimal(error, 4)}",
            f"z = {decimal(gap, 4)} / {decimal(error, 4)} = {decimal(result.statistic, 2)}",
        ],
        description=f"WebKR scores {p1:g} on {n1:,} files and AS {p2:g} on {n2:,} others, so z = "
        f"{decimal(result.statistic, 2)}. Two-sided {bells.verdict(result.pvalue)}."
        + (" An expected count is below 10, so this is rough." if result.notes else ""),
        height=240,
    )


def build() -> View:
    start = lectures.TWO_PROPORTIONS
    accuracies = sorted({*steps(0.5, 0.99, 0.01), start["p1"]})
    sliders = [
        Slider("p1", "WebKR's accuracy (p1)", accuracies, start["p1"]),
        Slider("n1", "WebKR's test files (n1)", SIZES, start["n1"], "{:,}"),
        Slider("p2", "AS's accuracy (p2)", accuracies, start["p2"]),
        Slider("n2", "AS's test files (n2)", SIZES, start["n2"], "{:,}"),
    ]
    return View(sliders, draw)
