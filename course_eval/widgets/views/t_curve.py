"""Lesson 11: the t curve's heavy tails, and how they thin as the samples grow."""

from functools import partial

import numpy as np
from scipy.stats import t

from course_eval.plots import panels
from course_eval.plots.scene import Line, Panel, Scene, Text
from course_eval.significance import critical_t, critical_z
from course_eval.widgets import bells
from course_eval.widgets.view import Slider, View

SIZES = [2, 3, 4, 5, 6, 7, 8, 10, 12, 15, 20, 25, 30, 40, 50, 75, 100]
EDGE = 5.5


def draw(n: int) -> Scene:
    df, z = 2 * n - 2, critical_z(bells.ALPHA)
    cut, type_1 = critical_t(bells.ALPHA, df), 2 * t.sf(z, df)
    density, x = partial(t.pdf, df=df), np.linspace(-EDGE, EDGE, 177)
    panel = Panel(
        layers=[
            bells.shade(density, -EDGE, -z, f"beyond ±{z:.2f}"),
            bells.shade(density, z, EDGE, f"beyond ±{z:.2f}"),
            bells.bell(0, 1, "normal curve", dashed=True),
            Line(x, density(x), name=f"t curve, {df} degrees of freedom"),
            *(panels.upright(side * cut, 0.2, dashed=False) for side in (-1, 1)),
            Text(-cut, 0.22, f"−{cut:.2f}"),
            Text(cut, 0.22, f"{cut:.2f}"),
        ],
        xlim=(-EDGE, EDGE),
        ylim=(0, 0.42),
        yticks={},
        xlabel="t, if H₀ is true",
    )
    return Scene(
        panels=[panel],
        description=f"With {n} people in each group there are {df} degrees of freedom. The "
        f"z-table's {z:.2f} would give a Type I error {bells.percent(type_1)} of the time. For "
        f"{bells.ALPHA:.0%}, the critical value must be {cut:.2f}.",
    )


def build() -> View:
    return View([Slider("n", "people in each group (n)", SIZES, 4)], draw)
