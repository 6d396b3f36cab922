"""The four outcomes as items in two overlapping sets."""

import math

import numpy as np

from course_eval.counts import OUTCOMES, Counts
from course_eval.plots.panels import MEANINGS, SHAPES
from course_eval.plots.scene import Dots, Layer, Line, Panel, Text

# Left, top, width and height of the room for each outcome's items; y grows downwards.
_ROOMS = {
    "tp": (0.05, 0.17, 0.42, 0.34),
    "fp": (0.53, 0.17, 0.42, 0.34),
    "fn": (0.05, 0.58, 0.42, 0.34),
    "tn": (0.53, 0.58, 0.42, 0.34),
}
_MOST_ITEMS = 200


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
        row, column = np.divmod(
            np.arange(-(-getattr(counts, name) // items_per_dot(counts))), columns
        )
        x, y = left + (column + 0.5) * width / columns, top + (row + 0.5) * height / (columns / 2)
        size = (130 if name in ("tp", "fn") else 104) / columns
        layers.append(Dots(x, y, name, MEANINGS[name], SHAPES[name], size))
    return Panel(layers=layers, xlim=(0, 1), ylim=(1, 0), axes=False)
