"""The SVG and the stored picture put each layer where the data says, and in the same place."""

import base64
import io
import re
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image, ImageColor

from course_eval.plots.figure import Picture, to_html
from course_eval.plots.scene import Area, Boxes, Dots, Line, Panel, Scene, Text
from course_eval.results.display import COLOURS


def scene(*layers):
    panel = Panel(
        layers=layers,
        xlim=(10, 20),
        ylim=(-1, 1),
        xticks={10: "L", 20: "R"},
        yticks={-1: "B", 1: "T"},
    )
    return Scene(panels=[panel], description="A test.")


def drawn(layer):
    """The layer's SVG path; and the axes' box, measured against the ticks."""
    svg = ElementTree.fromstring(to_html(scene(layer)))[0][0]
    texts = {text.text: text for text in svg.iter("text")}
    left, right = (float(texts[tick].get("x")) for tick in "LR")
    top, bottom = (float(texts[tick].get("y")) for tick in "TB")
    (path,) = [p for p in svg.iter("path") if COLOURS["first"] in (p.get("fill"), p.get("stroke"))]
    return path.get("d"), (left, top, right - left, bottom - top)


def numbers(path):
    return np.array(re.findall(r"[\d.]+", path), float)


def test_a_line_goes_through_its_points_and_breaks_at_nan():
    path, (x, y, w, h) = drawn(Line([10, 15, 16, 17.5, 20], [-1, 0, np.nan, 0.5, 1], "first"))
    assert re.findall("[ML]", path) == ["M", "L", "M", "L"]
    points = (numbers(path).reshape(-1, 2) - [x, y]) / [w, h]
    assert points == pytest.approx(np.array([[0, 1], [0.5, 0.5], [0.75, 0.25], [1, 0]]), abs=0.001)


def test_a_long_line_is_thinned_and_keeps_each_spike_and_gap():
    y = np.random.RandomState(0).uniform(-0.1, 0.1, 200_001)
    y[[50_003, 100_007, 150_011]] = 0.9, np.nan, -0.8
    path, (left, top, w, h) = drawn(Line(np.linspace(10, 20, len(y)), y, "first"))
    points = (numbers(path).reshape(-1, 2) - [left, top]) / [w, h]
    assert len(points) < 4 * w + 8 and path.count("M") == 2
    spikes = points[abs(points[:, 1] - 0.5) > 0.06]
    assert spikes == pytest.approx(np.array([[0.25, 0.05], [0.75, 0.9]]), abs=0.001)


def test_a_box_has_its_corners():
    path, (x, y, w, h) = drawn(Boxes(12, 0, 3, 0.5, "first"))
    corners = (numbers(path)[:4] - [x, y, x, y]) / [w, h, w, h]
    assert corners == pytest.approx([0.2, 0.5, 0.5, 0.25], abs=0.001)


@pytest.mark.parametrize(
    ("layer", "across", "down"),
    [
        (Boxes(12, 0, 3, 0.5, "first"), 0.35, 0.375),
        (Dots([18, 25], [-0.5, 0], "first"), 0.8, 0.75),
        (Area([11, 13, 13, 11], [0.2, 0.2, 0.8, 0.8], "first"), 0.2, 0.25),
        (Line([14, 18], [0.5, 0.5], "first", width=4), 0.6, 0.25),
    ],
)
def test_the_stored_picture_has_its_ink_in_the_same_place(layer, across, down):
    _, (left, top, width, height) = drawn(layer)
    png = base64.b64decode(Picture(scene(layer))._repr_mimebundle_()[0]["image/png"])
    pixels = np.asarray(Image.open(io.BytesIO(png)).convert("RGB"), int)
    rows, columns = np.nonzero(np.abs(pixels - ImageColor.getrgb(COLOURS["first"])).sum(2) < 30)
    centre = columns.mean() / 2, rows.mean() / 2  # it is stored at double resolution
    assert centre == pytest.approx((left + across * width, top + down * height), abs=1.5)


def test_text_stays_text():
    odd = r'<b>$\oops{$</b> "a_b" & 日本'
    picture = Scene(
        panels=[scene(Text(15, 0, odd), Dots(15, 0, name=odd)).panels[0]],
        description=odd,
        working=[odd],
    )
    panels, legend, working = ElementTree.fromstring(to_html(picture))
    assert odd in [text.text for text in panels.iter("text")] and panels.get("aria-label") == odd
    assert ["".join(part.itertext()).strip() for part in (legend, working)] == [odd, odd]
    assert "<b>" not in Picture(picture)._repr_mimebundle_()[0]["text/html"]
