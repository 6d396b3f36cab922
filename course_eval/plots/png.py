"""Draws a scene with matplotlib, as a PNG for viewers that show no HTML, or as a saved file."""

import io
import textwrap
import warnings

import matplotlib.style
import numpy as np
from matplotlib import lines, patches, path, text
from matplotlib.artist import Artist
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.transforms import Affine2D, Bbox, TransformedBbox
from PIL import Image

from course_eval.plots.layout import CHARACTER, LINE, WIDTH, columns, lay_out, legend, widths
from course_eval.plots.scene import Area, Boxes, Layer, Line, Scene, Text
from course_eval.results.display import COLOURS, tint

_INK = "#1f2328"
_DPI = 72  # so that a point is a pixel
_SHARPNESS = 2
_NARROWEST = 360
_TEXT_POINTS = 7.2  # the size of a saved figure's text, where its width allows
_MARKERS = {"circle": "o", "square": "s", "cross": "x", "ring": "o"}


def draw(scene: Scene, figure: Figure, across: float = WIDTH, scale: float = 1) -> None:
    """Fill an empty figure that is ``across`` pixels wide, each of ``scale`` points.

    It gets no axes of matplotlib's, which would take most of the time.
    """
    flip = Affine2D()  # from pixels at the top left, once the height is known

    def add(layer: Layer, x: float, y: float, box: Bbox | None = None) -> Artist:
        artist = _artist(layer, scale)
        place = Affine2D().translate(x, y) + flip + figure.transFigure
        artist.set(transform=place, zorder=len(figure.artists))
        artist.set_clip_box(box and TransformedBbox(box, place))
        return figure.add_artist(artist)

    with matplotlib.style.context("default"):
        x, y = across, float(-scene.height)
        for panel, width in zip(scene.panels, widths(scene), strict=True):
            width = width if across == WIDTH else across  # a narrow figure stacks its panels
            if x + width > across + 1:
                x, y = 0, y + scene.height
            frame = lay_out(panel, width, scene.height)
            for layer in frame.clipped:
                add(layer, x, y, Bbox.from_bounds(*frame.box))
            for layer in frame.whole:
                add(layer, x, y)
            x += width
        y += scene.height - LINE
        for name, sample in legend(scene).items():
            width = 44 + CHARACTER * len(name)
            if x + width > across + 12:
                x, y = 12, y + LINE
            add(sample, x, y + 2)
            add(Text(28, 10, name, "left"), x, y)
            x += width
        for line in (x for whole in scene.working for x in textwrap.wrap(whole, int(across / 8))):
            y += LINE
            add(Text(12, 16, line, "left", 12.8), 0, y).set(family="monospace")
    height = y + LINE + 12
    flip.scale(1 / across, -1 / height).translate(0, 1)
    figure.set_size_inches(across * scale / _DPI, height * scale / _DPI)


def to_file(scene: Scene, kind: str, points: float) -> bytes:
    """A PDF, SVG or PNG that is ``points`` wide, laid out so that its text can be read."""
    labels = [text for panel in scene.panels for text in (panel.yticks or {}).values()]
    least = [panel.least_width for panel in scene.panels]
    needed = max(_NARROWEST, 240 + CHARACTER * max(map(len, labels), default=0), *least)
    across = max(needed, points * 12 / _TEXT_POINTS)
    across = WIDTH if across > 0.8 * WIDTH else across
    figure, file = Figure(facecolor="white"), io.BytesIO()
    draw(scene, figure, across, points / across)
    # Publishers refuse the Type 3 fonts that matplotlib would put in a PDF.
    with matplotlib.style.context(["default", {"pdf.fonttype": 42, "svg.fonttype": "none"}]):
        figure.savefig(file, format=kind, dpi=300)
    return file.getvalue()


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


def _artist(layer: Layer, scale: float) -> Artist:
    if isinstance(layer, Text):
        font = {"size": layer.size * scale, "weight": "bold" if layer.bold else "normal"}
        place = {"ha": layer.align, "va": "center_baseline", "rotation_mode": "anchor"}
        words = text.Text(layer.x, layer.y, layer.text, color=_INK, parse_math=False)
        words.set(rotation=layer.angle, **font, **place)
        return words
    colour = _INK if layer.colour == "ink" else COLOURS[layer.colour]
    if isinstance(layer, Boxes):
        x, y, w, h = columns(layer.left, layer.bottom, layer.width, layer.height)
        corners = np.array([[x, y], [x + w, y], [x + w, y + h], [x, y + h]]).transpose(2, 0, 1)
        outline = path.Path.make_compound_path_from_polys(corners)
        return patches.PathPatch(outline, color=tint(layer.colour) if layer.pale else colour, lw=0)
    x, y = columns(layer.x, layer.y)
    if isinstance(layer, Area):
        return patches.Polygon(np.column_stack([x, y]), color=colour, lw=0)
    if isinstance(layer, Line):
        dashes = (0, (6 / layer.width, 4 / layer.width)) if layer.dashed else "-"
        width = layer.width * scale
        return lines.Line2D(x, y, color=colour, lw=width, ls=dashes, solid_capstyle="butt")
    dots = lines.Line2D(x, y, color=colour, ls="", marker=_MARKERS[layer.shape])
    dots.set(mfc="none" if layer.shape == "ring" else colour, ms=layer.size * scale)
    dots.set(mew=2 * scale if layer.shape in ("cross", "ring") else 0)
    return dots
