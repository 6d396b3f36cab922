"""Panels that several figures and sliders share."""

import math
from collections.abc import Mapping, Sequence

import numpy as np

from course_eval.confusion import ConfusionMatrix
from course_eval.counts import OUTCOMES, Counts
from course_eval.plots.layout import WIDTH
from course_eval.plots.scene import Boxes, Dots, Layer, Line, Panel, Shape, Text
from course_eval.results.working import Score
from course_eval.text import decimal
from course_eval.thresholds import Floats

_SHAPES: dict[str, Shape] = {"tp": "circle", "fp": "cross", "fn": "square", "tn": "ring"}
MEANINGS = {
    "tp": "true positive",
    "fp": "false positive",
    "fn": "false negative",
    "tn": "true negative",
}
SERIES = ("first", "second", "third", "plain")
_SERIES_SHAPES: tuple[Shape, ...] = ("circle", "square", "cross", "ring")
# Left, top, width and height of the room for each outcome's items; y grows downwards.
_ROOMS = {
    "tp": (0.05, 0.17, 0.42, 0.34),
    "fp": (0.53, 0.17, 0.42, 0.34),
    "fn": (0.05, 0.58, 0.42, 0.34),
    "tn": (0.53, 0.58, 0.42, 0.34),
}
_MOST_ITEMS = 200


def look_of(place: int) -> tuple[str, Shape, bool]:
    """The colour, shape and dashing of one of several series. The first eight all differ."""
    turn, colour = divmod(place, len(SERIES))
    return SERIES[colour], _SERIES_SHAPES[(place + turn) % 4], (place + turn) % 2 == 1


def upright(x: float, top: float, name: str = "", *, dashed: bool = True) -> Line:
    """A vertical line from 0 to ``top``."""
    return Line([x, x], [0, top], name=name, dashed=dashed, width=1.5)


def two_by_two(cells: Sequence[tuple[str, int, str]]) -> list[Layer]:
    """Four unit squares, row by row, each from its name, its count and its colour."""
    layers: list[Layer] = []
    for place, (name, count, colour) in enumerate(cells):
        row, column = divmod(place, 2)
        layers += [
            Boxes(column + 0.02, row + 0.02, 0.96, 0.96, colour, pale=True),
            Text(column + 0.5, row + 0.3, name, on_pale=True),
            Text(column + 0.5, row + 0.6, f"{count:,}", size=18, on_pale=True),
        ]
    return layers


def four_counts(counts: Counts, positive: str = "positive", negative: str = "negative") -> Panel:
    """The two-by-two table, with the system in the rows."""
    layers: list[Layer] = [
        Text(1, -0.36, "gold", bold=True),
        Text(-0.08, -0.14, "system", "right", bold=True),
    ]
    for place, label in enumerate([positive, negative]):
        layers += [Text(place + 0.5, -0.14, label), Text(-0.08, place + 0.5, label, "right")]
    layers += two_by_two([(name, getattr(counts, name), name) for name in OUTCOMES])
    return Panel(layers=layers, xlim=(-0.8, 2.05), ylim=(2.1, -0.5), axes=False, share=0.62)


def items_per_dot(counts: Counts) -> int:
    return max(1, math.ceil(max(getattr(counts, name) for name in OUTCOMES) / _MOST_ITEMS))


def _outline(left: float, top: float, right: float, bottom: float, *, dashed: bool) -> Line:
    return Line([left, right, right, left, left], [top, top, bottom, bottom, top], dashed=dashed)


def overlapping_sets(counts: Counts, columns: int) -> Panel:
    """The selected items run across the top, and the gold positives down the left."""
    layers: list[Layer] = [
        _outline(0.01, 0.14, 0.99, 0.545, dashed=False),
        _outline(0.025, 0.1, 0.495, 0.96, dashed=True),
        Text(0.99, 0.08, f"selected: {counts.tp + counts.fp:,}", "right", bold=True),
        Text(0.025, 0.04, f"gold positive: {counts.tp + counts.fn:,}", "left", bold=True),
    ]
    for name, (left, top, width, height) in _ROOMS.items():
        dots = math.ceil(getattr(counts, name) / items_per_dot(counts))
        row, column = np.divmod(np.arange(dots), columns)
        x, y = left + (column + 0.5) * width / columns, top + (row + 0.5) * height / (columns / 2)
        size = (130 if name in ("tp", "fn") else 104) / columns
        layers.append(Dots(x, y, name, MEANINGS[name], _SHAPES[name], size))
    return Panel(layers=layers, xlim=(0, 1), ylim=(1, 0), axes=False)


def many_counts(matrix: ConfusionMatrix) -> Panel:
    """Any confusion matrix. Each cell is filled by its share of its gold class."""
    table, k = matrix.table, len(matrix.labels)
    share = table / np.maximum(table.sum(axis=0), 1)
    rows, columns = np.meshgrid(range(k), range(k), indexing="ij")
    layers: list[Layer] = [
        Boxes(columns.ravel() + 0.03, rows.ravel() + 0.05, 0.94, 0.9, "plain", pale=True)
    ]
    for colour, cells in (("third", rows == columns), ("second", rows != columns)):
        layers.append(
            Boxes(columns[cells] + 0.03, rows[cells] + 0.05, 0.94 * share[cells], 0.9, colour)
        )
    layers += [
        Text(c + 0.5, r + 0.5, f"{n:,}", bold=r == c, on_pale=True)
        for (r, c), n in np.ndenumerate(table)
        if n or k <= 5
    ]
    names = [str(label) for label in matrix.labels]
    return Panel(
        layers=layers,
        xlim=(0, k),
        ylim=(k, 0),
        xticks={i + 0.5: shorten(name, 20) for i, name in enumerate(names)},
        yticks={i + 0.5: shorten(name, 20) for i, name in enumerate(names)},
        xlabel="gold",
        ylabel="system",
        least_width=min(WIDTH, 150 + k * (4 + 7 * len(f"{table.max():,}"))),
    )


def workings(scores: Sequence[Score]) -> list[str]:
    """A line for each score, with the equals signs under one another."""
    width = max(len(score.name) for score in scores)
    return [f"{score.name:<{width}} = {score.working} = {decimal(score)}" for score in scores]


def shorten(text: str, most: int) -> str:
    return text if len(text) <= most else text[: most - 1] + "…"


def score_bars(
    scores: Mapping[str, float],
    title: str = "",
    colours: Sequence[str] = ("first",),
    top: float = 1,
    places: int = 3,
) -> Panel:
    """Horizontal bars from 0, each with its value. ``colours`` repeat as needed."""
    layers: list[Layer] = []
    for row, value in enumerate(scores.values()):
        length = 0 if math.isnan(value) else value
        layers += [
            Boxes(0, row - 0.32, length, 0.64, colours[row % len(colours)]),
            Text(length + 0.02 * top, row, decimal(value, places), "left"),
        ]
    return Panel(
        layers=layers,
        xlim=(0, 1.18 * top),
        ylim=(len(scores) - 0.4, -0.6),
        xticks={0: "0", 0.5: "0.5", 1: "1"} if top == 1 else None,
        yticks={row: shorten(name, 36) for row, name in enumerate(scores)},
        title=title,
    )


def precision_recall(layers: Sequence[Layer], title: str = "") -> Panel:
    """The unit square, with recall across and precision up."""
    return Panel(
        layers=layers, xlim=(0, 1), ylim=(0, 1), xlabel="recall", ylabel="precision", title=title
    )


def curve_line(
    x: Floats, y: Floats, colour: str = "first", name: str = "", *, dashed: bool = False
) -> list[Layer]:
    """A line, with its points if they are few."""
    dots = [Dots(x, y, colour, size=6)] if len(x) <= 30 else []
    return [Line(x, y, colour, name, dashed), *dots]
