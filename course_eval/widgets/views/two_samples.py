"""Lesson 11: real heights, and the interval for the difference as more people are measured."""

from functools import partial

import numpy as np

from course_eval import datasets
from course_eval._checks.arguments import random_stream
from course_eval.plots.scene import Dots, Layer, Line, Panel, Scene
from course_eval.significance import t_test
from course_eval.text import decimal
from course_eval.widgets import bells
from course_eval.widgets.bells import Values
from course_eval.widgets.view import Slider, View

SIZES = [2, 3, 4, 5, 6, 8, 10, 12, 15, 20, 25, 30, 40, 50, 60, 80]
SEEDS = range(1, 11)


def _people(sons: Values, daughters: Values) -> Panel:
    # Multiples of the golden ratio spread the dots evenly, and each keeps its place as n grows.
    aside = 0.6 * ((0.5 + 0.618034 * np.arange(len(sons))) % 1 - 0.5)
    layers: list[Layer] = [
        Dots(aside, sons, "first", size=7),
        Dots(1 + aside, daughters, "second", shape="square", size=6),
    ]
    for x, heights in enumerate([sons, daughters]):
        layers.append(Line([x - 0.38, x + 0.38], heights.mean(), name="mean", width=1.5))
    return Panel(
        layers=layers,
        xlim=(-0.5, 1.5),
        ylim=(55, 80),
        xticks={0: "sons", 1: "daughters"},
        ylabel="height in inches",
    )


def draw(samples: dict[int, list[Values]], n: int, seed: int) -> Scene:
    results = {each: t_test(*(group[:n] for group in samples[each])) for each in SEEDS}
    intervals = {each: result.interval for each, result in results.items() if result.interval}
    layers: list[Layer] = [Line([0, 0], [0, 11], name="no difference", dashed=True, width=1.5)]
    for each, x in intervals.items():
        look = ("third", "this sample", False, 6) if each == seed else ("plain", "the others")
        layers += [Line([x.low, x.high], each, *look), Dots(x.estimate, each, size=6)]
    side_by_side = Panel(
        layers=layers,
        xlim=(-8, 16),
        ylim=(10.6, 0.4),
        yticks={each: str(each) for each in SEEDS},
        xlabel="sons − daughters, in inches, with 95% confidence",
        ylabel="sample",
        share=1.5,
    )
    x, clear = intervals[seed], sum(x.low > 0 or x.high < 0 for x in intervals.values())
    return Scene(
        panels=[_people(*(group[:n] for group in samples[seed])), side_by_side],
        working=[results[seed].working],
        description=f"Sample {seed}, with {n} in each group, puts the difference at "
        f"{decimal(x.estimate, 1)} inches, with a confidence interval from "
        f"{decimal(x.low, 1)} to {decimal(x.high, 1)} and "
        f"{bells.verdict(results[seed].pvalue)}. "
        f"Intervals that leave out 0: {clear} of {len(intervals)}.",
    )


def build() -> View:
    heights, samples = datasets.heights(), {}
    for seed in SEEDS:
        shuffled = heights.iloc[random_stream(seed).permutation(len(heights))]
        unrelated = shuffled.drop_duplicates("family")
        samples[seed] = [
            unrelated["height"][unrelated["sex"] == sex].to_numpy() for sex in ("male", "female")
        ]
    sliders = [
        Slider("n", "people in each group (n)", SIZES, 4),
        Slider("seed", "which random sample", SEEDS, 3),
    ]
    return View(sliders, partial(draw, samples))
