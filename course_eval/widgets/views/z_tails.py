"""Lesson 09: a p-value is a shaded area, and a row of the z-table is a critical value."""

from functools import partial
from math import copysign

from course_eval.plots import panels
from course_eval.plots.scene import Boxes, Layer, Panel, Scene, Text
from course_eval.significance import z_table, z_test_mean
from course_eval.text import decimal
from course_eval.widgets import bells
from course_eval.widgets.view import Slider, View, steps

# For each choice: the alternative, the table's column, and the sides with a critical value.
SIDES = {
    "lower": ("less", 2, [-1]),
    "both": ("two-sided", 1, [-1, 1]),
    "upper": ("greater", 2, [1]),
}
LEVELS = [0.001, 0.01, 0.05, 0.1]  # those that are in both columns


def _table(rows: list[list[float]], row: int, column: int) -> Panel:
    across = [1.0, 2.7, 4.5]
    layers: list[Layer] = [Boxes(0, row - 0.5, 4.7, 1, "third", pale=True)]
    for x, heading in zip(across, ["z", "two-sided α", "one-sided α"], strict=True):
        layers.append(Text(x, -1, heading, "right", bold=True))
    for r, values in enumerate(rows):
        for c, value in enumerate(values):
            text = decimal(value, 4 if c else 2)
            chosen = r == row and c in (0, column)
            shown = f"▸ {text}" if chosen else text
            layers.append(Text(across[c], r, shown, "right", bold=chosen, on_pale=r == row))
    return Panel(layers=layers, xlim=(0, 4.7), ylim=(len(rows) - 0.4, -1.6), axes=False, share=0.62)


def draw(rows: list[list[float]], z: float, alpha: float, sides: str) -> Scene:
    alternative, column, signs = SIDES[sides]
    p = z_test_mean(mean=z, mu=0, sigma=1, n=1, alternative=alternative).pvalue
    row = min(range(len(rows)), key=lambda r: abs(rows[r][column] - alpha))
    cuts = [sign * rows[row][0] for sign in signs]
    curve = Panel(
        layers=[
            *bells.tails(0, 1, z, alternative),
            bells.bell(0, 1, "z, if H₀ is true"),
            *(panels.upright(cut, 0.25, "critical value") for cut in cuts),
            panels.upright(z, 0.43, dashed=False),
            Text(z, 0.455, f"z = {decimal(z, 2)}"),
        ],
        xlim=(-4.4, 4.4),
        ylim=(0, 0.47),
        yticks={},
        xlabel="z",
    )
    needed = " or ".join(
        f"{'above' if cut > 0 else 'below'} {bells.apart(cut, copysign(z, cut), places=2)}"
        for cut in cuts
    )
    test = "two-sided test" if sides == "both" else f"one-sided test of the {sides} tail"
    return Scene(
        panels=[curve, _table(rows, row, column)],
        description=f"At α = {alpha:g}, a {test} needs a z {needed}. "
        f"Here z = {decimal(z, 2)}, with {bells.verdict(p, alpha)}.",
    )


def build() -> View:
    sliders = [
        Slider("z", "z", steps(-4, 4, 0.02), 2.18, "{:.2f}"),
        Slider("alpha", "level of significance (α)", LEVELS, bells.ALPHA),
        Slider("sides", "tails that count", list(SIDES), "both"),
    ]
    return View(sliders, partial(draw, z_table().to_numpy().tolist()))
