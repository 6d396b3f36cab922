"""Draws a scene as a small SVG. It is sharp on any screen and takes its ink from the theme."""

from html import escape
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from course_eval.plots.layout import LINE, Frame, lay_out, legend_frame
from course_eval.plots.marks import Area, Boxes, Dots, Line, Mark, Scene, Text
from course_eval.results.display import COLOURS, tint

_ANCHORS = {"left": "start", "center": "middle", "right": "end"}
_INK = "currentColor"
# In an image, the colour scheme is that of the page around it. The image brings its own background,
# so it stays readable in a browser that goes by the system's scheme instead.
_THEME = (
    "<style>:root{color:#1f2328;background:#fff;font-family:system-ui,sans-serif}"
    "@media(prefers-color-scheme:dark){:root{color:#e6e6e6;background:#111}}</style>"
)


def to_svg(scene: Scene, *, narrow: bool = False, standalone: bool = False) -> str:
    """An element to put in a page or, with ``standalone``, the text of an image file."""
    layout = lay_out(scene, narrow=narrow)
    frames = "".join(_panel(frame) for frame in [*layout.frames, legend_frame(layout)])
    common = f'viewBox="0 0 {layout.width:g} {layout.height:g}" font-size="12" fill="{_INK}"'
    if standalone:
        size = f'width="{layout.width:g}" height="{layout.height:g}"'
        return f'<svg xmlns="http://www.w3.org/2000/svg" {size} {common}>{_THEME}{frames}</svg>'
    return (
        f'<svg role="img" aria-label="{escape(scene.description)}" {common} '
        f'style="display:block;width:100%">{frames}</svg>'
    )


def _pixels(frame: Frame, x: ArrayLike, y: ArrayLike) -> tuple[NDArray[Any], NDArray[Any]]:
    """From the data's coordinates to pixels from the frame's top left."""
    (x0, x1), (y0, y1) = frame.panel.xlim, frame.panel.ylim
    xs, ys = np.broadcast_arrays(np.atleast_1d(x), np.atleast_1d(y))
    return (xs - x0) / (x1 - x0) * frame.width, (y1 - ys) / (y1 - y0) * frame.height


def _text(x: float, y: float, text: str, align: str = "center", more: str = "") -> str:
    place = f'x="{x:.1f}" y="{y:.1f}" dy=".35em" text-anchor="{_ANCHORS[align]}"'
    return f"<text {place} {more}>{escape(text)}</text>" if text else ""


def _panel(frame: Frame) -> str:
    panel, width, height = frame.panel, frame.width, frame.height
    clipped = "".join(_mark(frame, m) for m in panel.marks if not isinstance(m, Dots | Text))
    whole = "".join(_mark(frame, m) for m in panel.marks if isinstance(m, Dots | Text))
    title = "".join(
        _text(frame.centre(line), -17 - 16 * row, line, more='font-size="13" font-weight="bold"')
        for row, line in enumerate(reversed(frame.title))
    )
    box = f"-2 -2 {width + 4:.1f} {height + 4:.1f}"  # room for a line along the edge
    return (
        f'<g transform="translate({frame.left:.1f} {frame.top:.1f})">{title}'
        f'<svg x="-2" y="-2" width="{width + 4:.1f}" height="{height + 4:.1f}" viewBox="{box}">'
        f"{clipped}</svg>{_axes(frame) if panel.axes else ''}{whole}</g>"
    )


def _axes(frame: Frame) -> str:
    panel, width, height = frame.panel, frame.width, frame.height
    xs = _pixels(frame, list(frame.xticks), 0)[0].tolist()
    ys = _pixels(frame, 0, list(frame.yticks))[1].tolist()
    path = f"M0 {0 if ys else height:.1f}V{height:.1f}H{width:.1f}"
    path += "".join(f"M{x:.1f} {height:.1f}v4" for x in xs)
    path += "".join(f"M0 {y:.1f}h-4" for y in ys)
    upright = 'transform="rotate(-90)"'
    return "".join(
        [
            f'<path d="{path}" fill="none" stroke="{COLOURS["plain"]}"/>',
            *(_xtick(frame, x, t) for x, t in zip(xs, frame.xticks.values(), strict=True)),
            *(_text(-8, y, t, "right") for y, t in zip(ys, frame.yticks.values(), strict=True)),
            _text(frame.centre(panel.xlabel), height + 14 + frame.slant + LINE, panel.xlabel),
            _text(-height / 2, 12 - frame.margin, panel.ylabel, more=upright),
        ]
    )


def _xtick(frame: Frame, x: float, text: str) -> str:
    if not frame.slant:
        return _text(x, frame.height + 14, text)
    y = frame.height + 10
    return _text(x, y, text, "right", f'transform="rotate(-45 {x:.1f} {y:.1f})"')


def _mark(frame: Frame, mark: Mark) -> str:
    if isinstance(mark, Text):
        (x,), (y,) = _pixels(frame, mark.x, mark.y)
        style = f'font-size="{mark.size:g}"' + ' font-weight="bold"' * mark.bold
        return _text(x, y, mark.text, mark.align, style + ' fill="#000"' * mark.on_pale)
    colour = _INK if mark.colour == "ink" else COLOURS[mark.colour]
    if isinstance(mark, Boxes):
        return (
            f'<path d="{_boxes(frame, mark)}" fill="{tint(mark.colour) if mark.pale else colour}"/>'
        )
    xs, ys = _pixels(frame, mark.x, mark.y)
    if isinstance(mark, Dots):
        return _dots(frame, mark, xs, ys, colour)
    finite = np.isfinite(xs + ys)
    starts = np.where(np.append(False, finite[:-1]), "L", "M")
    points = zip(starts[finite].tolist(), xs[finite].tolist(), ys[finite].tolist(), strict=True)
    path = "".join(f"{start}{x:.1f} {y:.1f}" for start, x, y in points)
    if isinstance(mark, Area):
        return f'<path d="{path}" fill="{colour}"/>'
    return f'<path d="{path}" {_stroke(colour, mark)}/>'


def _stroke(colour: str, line: Line) -> str:
    dashes = ' stroke-dasharray="6 4"' * line.dashed
    pen = f'stroke="{colour}" stroke-width="{line.width:g}" stroke-linejoin="round"'
    return f'fill="none" {pen}{dashes}'


def _boxes(frame: Frame, boxes: Boxes) -> str:
    near = _pixels(frame, boxes.left, boxes.bottom)
    far = _pixels(frame, np.add(boxes.left, boxes.width), np.add(boxes.bottom, boxes.height))
    corners = np.column_stack(np.broadcast_arrays(*near, *far))
    shown = corners[np.isfinite(corners).all(axis=1)].tolist()
    return "".join(f"M{a:.1f} {b:.1f}H{c:.1f}V{d:.1f}H{a:.1f}z" for a, b, c, d in shown)


def _dots(frame: Frame, dots: Dots, xs: NDArray[Any], ys: NDArray[Any], colour: str) -> str:
    d, r = dots.size, dots.size / 2
    inside = (xs >= -1) & (xs <= frame.width + 1) & (ys >= -1) & (ys <= frame.height + 1)
    circle = f"m{-r:g} 0a{r:g} {r:g} 0 1 0 {d:g} 0a{r:g} {r:g} 0 1 0 {-d:g} 0"
    outline = {
        "square": f"m{-r:g} {-r:g}h{d:g}v{d:g}h{-d:g}z",
        "cross": f"m{-r:g} {-r:g}l{d:g} {d:g}m0 {-d:g}l{-d:g} {d:g}",
    }.get(dots.shape, circle)
    centres = zip(xs[inside].tolist(), ys[inside].tolist(), strict=True)
    path = "".join(f"M{x:.1f} {y:.1f}{outline}" for x, y in centres)
    if dots.shape in ("cross", "ring"):
        return f'<path d="{path}" fill="none" stroke="{colour}" stroke-width="2"/>'
    return f'<path d="{path}" fill="{colour}"/>'
