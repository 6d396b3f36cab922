"""Lesson 10: the exact chance of each count, against the normal curve that stands in for it."""

import math

import numpy as np
from scipy.stats import binom

from course_eval import lectures
from course_eval.plots.scene import Boxes, Layer, Line, Panel, Scene, Text
from course_eval.significance import critical_z, proportion_error
from course_eval.widgets import bells
from course_eval.widgets.view import Slider, View, steps

SIZES = [5, 10, 20, 30, 40, 50, 75, 100, 150, 200, 300, 400, 500, 620, 800, 1000]


def draw(p0: float, n: int) -> Scene:
    centre, sd = n * p0, n * proportion_error(p0, n)
    left, right = centre - 4 * sd - 1.5, centre + 4 * sd + 1.5
    counts = np.arange(n + 1.0)
    z, cut = (counts / n - p0) / proportion_error(p0, n), critical_z(bells.ALPHA)
    too_low_fine_too_high = [counts[z < -cut], counts[abs(z) <= cut], counts[z > cut]]
    groups = [(group, binom.pmf(group, n, p0)) for group in too_low_fine_too_high]
    curve = bells.bell(centre, sd, "normal curve")
    top = 1.25 * max(np.max(curve.y), *(chances.max(initial=0) for _, chances in groups))
    top = min(top, 1.15)  # a very narrow curve rises above 1, and no chance does
    beyond, within = ("second", "counts that the z-test calls significant"), ("plain", "the others")
    layers: list[Layer] = []
    for (counts, chances), look in zip(groups, [beyond, within, beyond], strict=True):
        seen = (counts > left) & (counts < right)
        if seen.any():
            layers.append(Boxes(counts[seen] - 0.42, 0, 0.84, chances[seen], *look))
    low, _, high = (float(chances.sum()) for _, chances in groups)
    reach = critical_z(bells.ALPHA) * sd
    layers += [
        curve,
        *(Line(centre + side * reach, [0, 0.85 * top], dashed=True, width=1) for side in (-1, 1)),
        Text(centre - reach, 0.92 * top, f"too low: {bells.percent(low)}", "right"),
        Text(centre + reach, 0.92 * top, f"too high: {bells.percent(high)}", "left"),
    ]
    step = next(step for step in (1, 2, 5, 10, 20) if (right - left) / step < 13)
    ticks = range(step * math.ceil(max(0, left) / step), math.floor(min(n, right)) + 1, step)
    panel = Panel(
        layers=layers,
        xlim=(left, right),
        ylim=(0, top),
        xticks={count: f"{count:,}" for count in ticks},
        xlabel=f"items right, out of {n:,}",
        ylabel="chance",
    )
    enough = round(min(centre, n - centre), 9) >= 10
    return Scene(
        panels=[panel],
        working=[
            f"expected right: n × p0 = {centre:g}",
            f"expected wrong: n × (1 − p0) = {n - centre:g}",
        ],
        description=f"With a true accuracy of {p0:.2f} on {n:,} items, the curve predicts "
        f"{bells.ALPHA / 2:.1%} of Type I errors in each tail. The exact chances are "
        f"{bells.percent(low)} in the lower and {bells.percent(high)} in the upper. "
        + ("Both expected counts reach 10." if enough else "An expected count is below 10."),
    )


def build() -> View:
    example = lectures.ONE_PROPORTION
    sliders = [
        Slider("p0", "true accuracy (p0)", steps(0.01, 0.99, 0.01), example["p0"], "{:.2f}"),
        Slider("n", "test items (n)", SIZES, example["n"], "{:,}"),
    ]
    return View(sliders, draw)
