"""Lesson 13: how often a test set of n items finds a gain that is really there."""

from functools import cache

import numpy as np

from course_eval.paired import Agreement
from course_eval.plots.scene import Dots, Line, Panel, Scene, Text
from course_eval.power import items_needed, power_mcnemar
from course_eval.text import plural
from course_eval.widgets import bells
from course_eval.widgets.view import Slider, View, steps

_SIZES = [500, 700, 1000, 1500, 2000, 3000, 5000, 8000, 12_000, 20_000, 32_000, 50_000]
_GAINS = steps(0, 3, 0.5)  # in points
_DISAGREEMENT = 0.1
_TEST_SETS = 100


@cache
def _test_sets(n: int, points: float) -> Panel:
    only_a, only_b = (_DISAGREEMENT + points / 100) / 2, (_DISAGREEMENT - points / 100) / 2
    rng = np.random.RandomState([n, round(10 * points)])
    drawn = rng.multinomial(n, [only_a, only_b, 1 - _DISAGREEMENT], _TEST_SETS)
    tables = [Agreement(only_a=a, only_b=b, both=rest, neither=0) for a, b, rest in drawn.tolist()]
    significant = np.array([table.mcnemar().pvalue < 0.05 for table in tables])
    measured, rows = 100 * (drawn[:, 0] - drawn[:, 1]) / n, np.arange(_TEST_SETS)
    for_a, for_b = significant & (measured > 0), significant & (measured < 0)
    return Panel(
        layers=[
            Line([0, 0], [-2, _TEST_SETS + 1], "plain", width=1),
            Line([points, points], [-2, _TEST_SETS + 1], name="true gain", dashed=True, width=1.5),
            Dots(measured[~significant], rows[~significant], "plain", "not significant", "ring", 5),
            Dots(measured[for_a], rows[for_a], "first", "significant for A", "square", 6),
            Dots(measured[for_b], rows[for_b], "second", "significant for B", "cross", 8),
        ],
        xlim=(-4.5, 7.5),
        ylim=(-2, _TEST_SETS + 1),
        yticks={},
        title=f"{_TEST_SETS} test sets: {for_a.sum()} significant for A",
        xlabel="measured gain, in points",
    )


def build() -> View:
    powers = {
        points: [power_mcnemar(n=n, gain=points / 100, disagreement=_DISAGREEMENT) for n in _SIZES]
        for points in _GAINS
    }
    needed = {x: items_needed(gain=x / 100, disagreement=_DISAGREEMENT) for x in _GAINS if x}
    along = np.log10(_SIZES)
    left, right = along[0] - 0.1, along[-1] + 0.1

    def draw(n: int, gain: float) -> Scene:
        place = _SIZES.index(n)
        power = powers[gain][place]
        curve = Panel(
            layers=[
                Line([left, right], [0.8, 0.8], "plain", width=1),
                Text(left + 0.04, 0.85, "80%", "left"),
                Line(along, powers[gain], "first", width=3),
                Dots(along[place], power, size=11),
            ],
            xlim=(left, right),
            ylim=(0, 1.02),
            xticks={float(np.log10(x)): f"{x:,}" for x in (500, 2000, 8000, 32_000)},
            title="The chance of a significant win for A",
            xlabel="test items (log scale)",
        )
        chance = bells.percent(power) if power < 0.999 else "over 99.9%"
        if gain:
            story = (
                f"A is truly better by {gain:g} point{'' if gain == 1 else 's'}. With "
                f"{plural(n, 'item')} the power is {chance}; 80% takes {needed[gain]:,} items."
            )
        else:
            story = (
                f"The systems are equally good. With {plural(n, 'item')}, {chance} of test sets "
                "give a Type I error in favour of A, and as many for B."
            )
        return Scene(
            panels=[_test_sets(n, gain), curve],
            description=f"{story} The systems disagree on {_DISAGREEMENT:.0%} of items.",
        )

    sliders = [
        Slider("n", "test items (n)", _SIZES, 1000, "{:,}"),
        Slider("gain", "true gain, in points", _GAINS, 1.0, "{:g}"),
    ]
    return View(sliders, draw)
