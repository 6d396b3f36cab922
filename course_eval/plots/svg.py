"""Draws layers that are in pixels as SVG, which is sharp anywhere and takes the theme's ink."""

import math
from html import escape

import numpy as np

from course_eval.plots.layout import Frame, columns
from course_eval.plots.scene import Area, Boxes, Dots, Layer, Line, Text
from course_eval.results.display import COLOURS, tint

_ANCHORS = {"left": "start", "center": "middle", "right": "end"}


def panel(frame: Frame) -> str:
    x, y, width, height = (f"{side:.1f}" for side in frame.box)
    box = f'x="{x}" y="{y}" width="{width}" height="{height}" viewBox="{x} {y} {width} {height}"'
    clipped, whole = ("".join(map(element, layers)) for layers in (frame.clipped, frame.whole))
    return f"<svg {box}>{clipped}</svg>{whole}"


def element(layer: Layer) -> str:
    if isinstance(layer, Text):
        return _text(layer) if layer.text else ""
    colour = "currentColor" if layer.colour == "ink" else COLOURS[layer.colour]
    if isinstance(layer, Boxes):
        sides = columns(layer.left, layer.bottom, layer.width, layer.height).T
        path = "".join(
            f"M{x:.1f} {y:.1f}H{x + w:.1f}V{y + h:.1f}H{x:.1f}z"
            for x, y, w, h in sides[np.isfinite(sides).all(axis=1)].tolist()
        )
        return f'<path d="{path}" fill="{tint(layer.colour) if layer.pale else colour}"/>'
    xs, ys = columns(layer.x, layer.y).tolist()
    if isinstance(layer, Dots):
        outline = _outline(layer)
        path = "".join(f"M{x:.1f} {y:.1f}{outline}" for x, y in zip(xs, ys, strict=True))
        pen = 'stroke-width="2"' if layer.shape in ("cross", "ring") else ""
    else:
        path, command = "", "M"
        for x, y in zip(xs, ys, strict=True):
            finite = math.isfinite(x + y)
            path += f"{command}{x:.1f} {y:.1f}" if finite else ""
            command = "L" if finite else "M"
        pen = "" if isinstance(layer, Area) else _pen(layer)
    paint = f'fill="none" stroke="{colour}" {pen}' if pen else f'fill="{colour}"'
    return f'<path d="{path}" {paint}/>'


def _pen(line: Line) -> str:
    dashes = ' stroke-dasharray="6 4"' if line.dashed else ""
    return f'stroke-width="{line.width:g}" stroke-linejoin="round"{dashes}'


def _text(text: Text) -> str:
    x, y = f"{text.x:.1f}", f"{text.y:.1f}"
    style = f' font-size="{text.size:g}"' if text.size != 12 else ""
    style += ' font-weight="bold"' if text.bold else ""
    style += ' fill="#000"' if text.on_pale else ""
    style += f' transform="rotate({-text.angle:g} {x} {y})"' if text.angle else ""
    place = f'x="{x}" y="{y}" dy=".35em" text-anchor="{_ANCHORS[text.align]}"'
    return f"<text {place}{style}>{escape(text.text)}</text>"


def _outline(dots: Dots) -> str:
    d, r = dots.size, dots.size / 2
    if dots.shape == "square":
        return f"m{-r:g} {-r:g}h{d:g}v{d:g}h{-d:g}z"
    if dots.shape == "cross":
        return f"m{-r:g} {-r:g}l{d:g} {d:g}m0 {-d:g}l{-d:g} {d:g}"
    return f"m{-r:g} 0a{r:g} {r:g} 0 1 0 {d:g} 0a{r:g} {r:g} 0 1 0 {-d:g} 0"
