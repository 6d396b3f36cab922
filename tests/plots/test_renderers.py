"""The SVG and the stored picture put each mark where the data says, and in the same place."""

import base64
import io
import re
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image, ImageColor

from course_eval.plots.marks import Area, Boxes, Dots, Line, Panel, Scene, Text
from course_eval.plots.still import bundle
from course_eval.plots.svg import to_svg
from course_eval.results.display import COLOURS


def scene(*marks):
    panel = Panel(
        marks=marks,
        xlim=(10, 20),
        ylim=(-1, 1),
        xticks={10: "L", 20: "R"},
        yticks={-1: "B", 1: "T"},
    )
    return Scene(panels=[panel], description="A test.")


def drawn(mark):
    """The mark's SVG path as shares of the axes, measured against the ticks; and the axes' box."""
    svg = ElementTree.fromstring(to_svg(scene(mark)))
    texts = {text.text: text for text in svg.iter("text")}
    width, height = float(texts["R"].get("x")), float(texts["B"].get("y"))
    (path,) = [p for p in svg.iter("path") if COLOURS["first"] in (p.get("fill"), p.get("stroke"))]
    left, top = map(float, re.findall(r"[\d.]+", svg[0].get("transform")))
    return path.get("d"), (left, top, width, height)


def test_a_line_goes_through_its_points_and_breaks_at_nan():
    path, (_, _, w, h) = drawn(Line([10, 15, 16, 17.5, 20], [-1, 0, np.nan, 0.5, 1], "first"))
    assert re.findall("[ML]", path) == ["M", "L", "M", "L"]
    points = np.array(re.findall(r"[\d.]+", path), float).reshape(-1, 2) / [w, h]
    assert points == pytest.approx(np.array([[0, 1], [0.5, 0.5], [0.75, 0.25], [1, 0]]), abs=0.001)


def test_a_box_has_its_corners():
    path, (_, _, w, h) = drawn(Boxes(12, 0, 3, 0.5, "first"))
    numbers = np.array(re.findall(r"[\d.]+", path), float)[:4] / [w, h, w, h]
    assert numbers == pytest.approx([0.2, 0.5, 0.5, 0.25], abs=0.001)


@pytest.mark.parametrize(
    ("mark", "across", "down"),
    [
        (Boxes(12, 0, 3, 0.5, "first"), 0.35, 0.375),
        (Dots([18, 25], [-0.5, 0], "first"), 0.8, 0.75),
        (Area([11, 13, 13, 11], [0.2, 0.2, 0.8, 0.8], "first"), 0.2, 0.25),
        (Line([14, 18], [0.5, 0.5], "first", width=4), 0.6, 0.25),
    ],
)
def test_the_stored_picture_has_its_ink_in_the_same_place(mark, across, down):
    _, (left, top, width, height) = drawn(mark)
    png = base64.b64decode(bundle(scene(mark))[0]["image/png"])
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
    svg = ElementTree.fromstring(to_svg(picture))
    assert [text.text for text in svg.iter("text")].count(odd) == 2
    assert "<b>" not in bundle(picture)[0]["text/html"]
