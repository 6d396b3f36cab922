"""Lesson 00: on a small test set, the worse system often wins."""

import numpy as np

from course_eval._checks.arguments import random_stream
from course_eval.plots.scene import Dots, Layer, Line, Panel, Scene
from course_eval.widgets.view import Slider, View

BETTER, WORSE, CONTESTS = 0.80, 0.77, 40


def draw(n: int) -> Scene:
    a, b = random_stream(3).binomial(n, [BETTER, WORSE], (CONTESTS, 2)).T / n
    contest, lead = np.arange(1, CONTESTS + 1), 100 * (a - b)
    truth = 100 * (BETTER - WORSE)
    layers: list[Layer] = [
        Line([0, CONTESTS + 1], [0, 0], "plain", width=1),
        Line([0, CONTESTS + 1], [truth, truth], name="A's true lead", dashed=True, width=1.5),
        Dots(contest[a > b], lead[a > b], "first", "A scores higher"),
        Dots(contest[a < b], lead[a < b], "second", "B scores higher", "square"),
        Dots(contest[a == b], lead[a == b], "plain", "tie", "ring"),
    ]
    panel = Panel(
        layers=layers,
        xlim=(0, CONTESTS + 1),
        ylim=(-40, 40),
        xlabel="contest",
        ylabel="A's lead, in percentage points",
    )
    return Scene(
        panels=[panel],
        description=f"In {CONTESTS} simulated contests with {n:,} test items for each system, A "
        f"scores higher in {(a > b).sum()}, B in {(a < b).sum()}, and they tie in "
        f"{(a == b).sum()}.",
    )


def build() -> View:
    sizes = [20, 30, 50, 100, 200, 300, 500, 1000, 2000, 3000, 5000, 10_000]
    return View([Slider("n", "test items", sizes, 50, "{:,}")], draw)
