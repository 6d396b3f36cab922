"""Lays a panel out: its layers, axes and title all become layers in pixels from its top left."""

import math
import textwrap
from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
from matplotlib.ticker import MaxNLocator
from numpy.typing import NDArray

from course_eval.plots.scene import Boxes, Coloured, Dots, Layer, Line, Panel, Scene, Text

WIDTH = 760
LINE = 20
CHARACTER = 7.2  # a generous mean width at 12 pixels
_FEW_POINTS = 500


class Frame(NamedTuple):
    """``clipped`` is drawn first, within ``box``: a left, a top, a width and a height."""

    width: float
    height: float
    box: tuple[float, float, float, float]
    clipped: list[Layer]
    whole: list[Layer]


def widths(scene: Scene) -> list[float]:
    """Of the panels, when they stand side by side."""
    total = sum(panel.share for panel in scene.panels)
    return [WIDTH * panel.share / total for panel in scene.panels]


def legend(scene: Scene) -> dict[str, Coloured]:
    """For each name, a sample of its first layer, 24 pixels wide and 16 high."""
    samples: dict[str, Coloured] = {}
    for layer in (layer for panel in scene.panels for layer in panel.layers):
        if isinstance(layer, Text) or not layer.name or layer.name in samples:
            continue
        if isinstance(layer, Line):
            samples[layer.name] = replace(layer, x=(1, 23), y=8)
        elif isinstance(layer, Dots):
            samples[layer.name] = replace(layer, x=14, y=8, size=10)
        else:
            pale = isinstance(layer, Boxes) and layer.pale
            samples[layer.name] = Boxes(6, 2, 16, 12, layer.colour, pale=pale)
    return samples


def lay_out(panel: Panel, width: float, height: float) -> Frame:
    title = textwrap.wrap(panel.title, int(width / CHARACTER))
    left, top, across = 8.0, 12 + 16 * len(title) if title else 10, width - 16
    down, xticks, yticks, slant = height - top - 6, panel.xticks or {}, panel.yticks or {}, 0.0
    if panel.axes:
        yticks = _round_ticks(*panel.ylim, 6) if panel.yticks is None else yticks
        # At least four characters, so that the panel stays put while a slider changes its ticks.
        longest = max([4, *map(len, yticks.values())]) if yticks else 1
        left = 16 + CHARACTER * longest + (LINE if panel.ylabel else 0)
        across = width - left - 24
        if panel.xticks is None:
            xticks = _round_ticks(*panel.xlim, max(2, int(min(width // 62, across // 40))))
        slant = _slant(xticks, panel.xlim, across)
        down = height - top - 26 - slant - (LINE if panel.xlabel else 0)
    (x0, x1), (y0, y1), bottom = panel.xlim, panel.ylim, top + down
    wide, high = across / (x1 - x0), -down / (y1 - y0)

    def place(x: Any, y: Any) -> tuple[Any, Any]:
        return left + (x - x0) * wide, bottom + (y - y0) * high

    def centred(text: str, y: float, size: float = 12, *, bold: bool = False) -> Text:
        """Over the middle of the axes, unless the text would then run off the right edge."""
        x = min(left + across / 2, width - 4 - CHARACTER * len(text) / 2)
        return Text(x, y, text, size=size, bold=bold)

    clipped: list[Layer] = []
    whole: list[Layer] = [centred(x, 11 + 16 * row, 13, bold=True) for row, x in enumerate(title)]
    if panel.axes:
        xs = {place(x, 0)[0]: text for x, text in xticks.items()}
        ys = {place(0, y)[1]: text for y, text in yticks.items()}
        whole += _axes(left, top, left + across, bottom, xs, ys, slanted=slant > 0)
        whole += [
            centred(panel.xlabel, height - 12),
            Text(12, top + down / 2, panel.ylabel, angle=90),
        ]
    for layer in panel.layers:
        if isinstance(layer, Text):
            x, y = place(layer.x, layer.y)
            whole.append(replace(layer, x=x, y=y))
        elif isinstance(layer, Boxes):
            x, y, w, h = columns(layer.left, layer.bottom, layer.width, layer.height)
            clipped.append(Boxes(*place(x, y), w * wide, h * high, layer.colour, pale=layer.pale))
        else:
            x, y = place(*columns(layer.x, layer.y))
            if isinstance(layer, Dots):
                # A dot on the edge is drawn whole, and one beyond it not at all.
                seen = (
                    (x >= left - 1) & (x <= left + across + 1) & (y >= top - 1) & (y <= bottom + 1)
                )
                whole.append(replace(layer, x=x[seen], y=y[seen]))
            else:
                seen = _outline(x, y) if len(x) > _FEW_POINTS else slice(None)
                clipped.append(replace(layer, x=x[seen], y=y[seen]))
    box = (left - 2, top - 2, across + 4, down + 4)  # with room for a line along the edge
    return Frame(width, height, box, clipped, whole)


def columns(*values: Any) -> NDArray[np.float64]:
    """A row for each, all equally long: a single number stands for all."""
    table = np.empty((len(values), np.broadcast(*values).size))
    for row, value in zip(table, values, strict=True):
        row[:] = value
    return table


def _outline(x: NDArray[Any], y: NDArray[Any]) -> NDArray[np.bool_]:
    """Which points show: the first, last, lowest and highest of each pass through a column."""
    column = np.where(np.isfinite(y), np.floor(x), -np.inf)
    first = np.append(True, column[1:] != column[:-1])
    passes = np.cumsum(first) - 1
    seen: NDArray[np.bool_] = first | np.roll(first, -1)
    for extreme in (np.fmin, np.fmax):
        hits = np.flatnonzero(y == extreme.reduceat(y, np.flatnonzero(first))[passes])
        seen[hits[np.diff(passes[hits], prepend=-1) > 0]] = True
    return seen


def _axes(
    left: float,
    top: float,
    right: float,
    bottom: float,
    xs: Mapping[float, str],
    ys: Mapping[float, str],
    *,
    slanted: bool,
) -> list[Layer]:
    gap = (math.nan, math.nan)
    points = [(left, top if ys else bottom), (left, bottom), (right, bottom)]
    points += [point for x in xs for point in (gap, (x, bottom), (x, bottom + 4))]
    points += [point for y in ys for point in (gap, (left, y), (left - 4, y))]
    return [
        Line([x for x, _ in points], [y for _, y in points], "plain", width=1),
        *(Text(left - 8, y, text, "right") for y, text in ys.items()),
        *(
            Text(x, bottom + 10, text, "right", angle=45) if slanted else Text(x, bottom + 14, text)
            for x, text in xs.items()
        ),
    ]


@lru_cache(maxsize=256)
def _round_ticks(low: float, high: float, most: int) -> dict[float, str]:
    low, high = sorted((low, high))
    values = MaxNLocator(most, steps=[1, 2, 5, 10]).tick_values(low, high)
    slack = (high - low) * 1e-9
    inside = [round(float(x), 10) for x in values if low - slack <= x <= high + slack]
    places = next((p for p in range(10) if all(round(x, p) == x for x in inside)), 10)
    return {x: f"{x:z,.{places}f}".replace("-", "−") for x in inside}


def _slant(ticks: Mapping[float, str], xlim: tuple[float, float], width: float) -> float:
    """The height added for x ticks that are too long to lie level."""
    scale = width / abs(xlim[1] - xlim[0])
    crowded = any(
        (b - a) * scale < CHARACTER * (len(ticks[a]) + len(ticks[b])) / 2 - 2
        for a, b in pairwise(sorted(ticks))
    )
    return 0.65 * CHARACTER * max(map(len, ticks.values())) if crowded else 0
