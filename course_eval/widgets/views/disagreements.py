"""Lesson 12: the two accuracies stay the same while the systems disagree more or less often."""

import numpy as np
from scipy.stats import binom

from course_eval.paired import Agreement
from course_eval.plots.panels import two_by_two
from course_eval.plots.scene import Boxes, Dots, Layer, Line, Panel, Scene, Text
from course_eval.significance import z_test_two_proportions
from course_eval.text import p_value, plural
from course_eval.widgets import bells
from course_eval.widgets.view import Slider, View

_N, _RIGHT_A, _RIGHT_B = 1000, 860, 840
_LEAD = _RIGHT_A - _RIGHT_B
_STOPS = range(_LEAD, 2 * _N - _RIGHT_A - _RIGHT_B + 1, 4)
_WIDEST_LEAD = 56


def _agreement(disagreements: int) -> Agreement:
    only_a, only_b = (disagreements + _LEAD) // 2, (disagreements - _LEAD) // 2
    return Agreement(
        both=_RIGHT_A - only_a, only_a=only_a, only_b=only_b, neither=_N - _RIGHT_A - only_b
    )


def _table(table: Agreement) -> Panel:
    cells = [
        ("both", table.both, "plain"),
        ("only A", table.only_a, "first"),
        ("only B", table.only_b, "second"),
        ("neither", table.neither, "plain"),
    ]
    layers = two_by_two(cells)
    return Panel(
        layers=layers, xlim=(0, 2), ylim=(2.4, 0), axes=False, title="Who is right", share=0.55
    )


def _coin(tosses: int) -> Panel:
    wins = np.arange(tosses + 1)
    wins = wins[abs(2 * wins - tosses) <= _WIDEST_LEAD]
    leads, chances = 2 * wins - tosses, binom.pmf(wins, tosses, 0.5)
    far, top = abs(leads) >= _LEAD, 1.2 * chances.max()
    layers: list[Layer] = [
        Boxes(leads[~far] - 0.85, 0, 1.7, chances[~far], "plain"),
        Boxes(leads[far] - 0.85, 0, 1.7, chances[far], "third", f"a lead of {_LEAD} or more"),
    ]
    for side, name in ((-1, "B"), (1, "A")):
        edge = side * (_LEAD - 1)
        layers += [
            Line([edge, edge], [0, top], dashed=True, width=1),
            Text(side * 40, 0.93 * top, f"{name} ahead"),
        ]
    return Panel(
        layers=layers,
        xlim=(-_WIDEST_LEAD - 2, _WIDEST_LEAD + 2),
        ylim=(0, top),
        xticks={x: str(x).replace("-", "−") for x in range(-40, 41, 20)},
        yticks={},
        title=f"{tosses} tosses of a fair coin",
        xlabel="A's lead, in items",
    )


def build() -> View:
    unpaired = z_test_two_proportions(p1=_RIGHT_A / _N, n1=_N, p2=_RIGHT_B / _N, n2=_N).pvalue
    paired = {stop: _agreement(stop).mcnemar().pvalue for stop in _STOPS}
    right = _STOPS[-1] + 10
    background: list[Layer] = [
        Line([0, right], [0.05, 0.05], "plain", width=1),
        Text(right, 0.064, "α = 0.05", "right"),
        Line([0, right], [unpaired, unpaired], name="unpaired z-test", dashed=True),
        Line(list(paired), list(paired.values()), "third", "McNemar's test", width=3),
    ]

    def draw(disagreements: int) -> Scene:
        table, p = _agreement(disagreements), paired[disagreements]
        pvalues = Panel(
            layers=[*background, Dots(disagreements, p, size=11)],
            xlim=(0, right),
            ylim=(0, 0.3),
            title="The p-value",
            xlabel="disagreements",
        )
        return Scene(
            panels=[_table(table), _coin(disagreements), pvalues],
            description=f"A gets {_RIGHT_A} of {_N:,} items right and B gets {_RIGHT_B}. Only A is "
            f"right on {plural(table.only_a, 'item')} and only B on {table.only_b}. McNemar's test "
            f"gives {bells.verdict(p)}. The unpaired z-test gives {p_value(unpaired)}.",
        )

    return View([Slider("disagreements", "disagreements (only A + only B)", _STOPS, 60)], draw)
