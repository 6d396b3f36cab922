"""Draws a scene with matplotlib, for viewers that show no HTML and for exports to PDF."""

import io
import warnings
from collections.abc import Sequence
from typing import Any

import matplotlib.style
import numpy as np
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from PIL import Image

from course_eval.plots.layout import LINE, WIDTH, Frame, lay_out, legend_frame
from course_eval.plots.marks import Area, Boxes, Dots, Line, Mark, Scene, Text
from course_eval.results.display import COLOURS, tint

_SLANT: dict[str, Any] = {"rotation": 45, "ha": "right", "rotation_mode": "anchor"}
_INK = "#1f2328"
_DPI = 72  # so that a point is a pixel
_SHARPNESS = 2
_STYLE = {
    "font.size": 12,
    "text.parse_math": False,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.edgecolor": COLOURS["plain"],
}
_MARKERS = {"circle": "o", "square": "s", "cross": "x", "ring": "o"}


def draw(scene: Scene, figure: Figure) -> None:
    """Fill an empty figure."""
    layout = lay_out(scene)
    height = layout.height + LINE * len(scene.working) + 8
    figure.set_size_inches(WIDTH / _DPI, height / _DPI)
    with matplotlib.style.context(["default", _STYLE]):
        for frame in [*layout.frames, legend_frame(layout)]:
            bottom = 1 - (frame.top + frame.height) / height
            box = (frame.left / WIDTH, bottom, frame.width / WIDTH, frame.height / height)
            _panel(figure.add_axes(box), frame)
        for row, line in enumerate(scene.working):
            y = 1 - (layout.height + LINE * (row + 0.6)) / height
            figure.text(12 / WIDTH, y, line, family="monospace", size=12.8, va="center", color=_INK)


def to_png(scene: Scene) -> bytes:
    figure = Figure(dpi=_DPI * _SHARPNESS, facecolor="white")
    canvas = FigureCanvasAgg(figure)
    draw(scene, figure)
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing from")  # the alt text still has it
        canvas.draw()  # type: ignore[no-untyped-call]
    pixels = Image.fromarray(np.asarray(canvas.buffer_rgba())).convert("RGB")  # type: ignore[no-untyped-call]
    file = io.BytesIO()
    pixels.quantize(128, Image.Quantize.MAXCOVERAGE).save(file, "png")  # a third of the size
    return file.getvalue()


def _panel(axes: Axes, frame: Frame) -> None:
    panel = frame.panel
    for order, mark in enumerate(panel.marks):
        _mark(axes, mark, order + 1000 * isinstance(mark, Dots | Text))
    axes.set_title("\n".join(frame.title), size=13, weight="bold", color=_INK, pad=12)
    if panel.axes:
        slant = _SLANT if frame.slant else {}
        axes.set_xticks(list(frame.xticks), list(frame.xticks.values()), parse_math=False, **slant)
        axes.set_yticks(list(frame.yticks), list(frame.yticks.values()), parse_math=False)
        axes.tick_params(color=COLOURS["plain"], labelcolor=_INK, labelsize=12)
        axes.set_xlabel(panel.xlabel, color=_INK)
        axes.set_ylabel(panel.ylabel, color=_INK)
        axes.spines["left"].set_visible(bool(frame.yticks))
    else:
        axes.set_axis_off()
    axes.set(xlim=panel.xlim, ylim=panel.ylim)
    for line in axes.lines:  # a dot on the edge is drawn whole, and one beyond it not at all
        if line.get_linestyle() == "None":
            x, y = np.asarray(line.get_xydata()).T
            inside = _within(x, panel.xlim) & _within(y, panel.ylim)
            line.set_data(x[inside], y[inside])


def _within(values: Any, limits: Sequence[float]) -> Any:
    return (values >= min(limits)) & (values <= max(limits))


def _mark(axes: Axes, mark: Mark, order: int) -> None:
    if isinstance(mark, Text):
        weight = "bold" if mark.bold else "normal"
        style = {"ha": mark.align, "va": "center_baseline", "size": mark.size, "weight": weight}
        axes.text(mark.x, mark.y, mark.text, style, color=_INK, zorder=order)
        return
    colour = _INK if mark.colour == "ink" else COLOURS[mark.colour]
    if isinstance(mark, Boxes):
        fill = tint(mark.colour) if mark.pale else colour
        sides = np.broadcast_arrays(np.atleast_1d(mark.left), mark.height, mark.width, mark.bottom)
        axes.bar(*sides, align="edge", color=fill, zorder=order)
        return
    x, y = np.broadcast_arrays(np.atleast_1d(mark.x), np.atleast_1d(mark.y))
    if isinstance(mark, Area):
        axes.fill(x, y, color=colour, linewidth=0, zorder=order)
    elif isinstance(mark, Line):
        dashes = (0, (6 / mark.width, 4 / mark.width)) if mark.dashed else "-"
        axes.plot(x, y, color=colour, linewidth=mark.width, linestyle=dashes, zorder=order)
    else:
        axes.plot(
            x,
            y,
            _MARKERS[mark.shape],
            color=colour,
            markersize=mark.size,
            markerfacecolor="none" if mark.shape == "ring" else colour,
            markeredgewidth=2 if mark.shape in ("cross", "ring") else 0,
            clip_on=False,
            zorder=order,
        )
