"""A saved picture has the width that was asked for, and text that can be read."""

import xml.etree.ElementTree as ET

import pytest
from PIL import Image
from pypdf import PdfReader
from pytest import approx

import course_eval as ce

PICTURE = ce.plots.bars({"ours $x$": 0.82, "a <b> rival": 0.6})
PASSAGE = ce.plots.passage("Dr. Ng left.", gold=[0, 1], predicted=[1, 1], positive=1)


@pytest.mark.parametrize(("width", "inches"), [("7.7cm", 7.7 / 2.54), ("6.5 in", 6.5)])
def test_each_kind_of_file_has_the_width(width, inches, tmp_path):
    for name in ("a.pdf", "a.svg", "a.PNG"):
        PICTURE.save(tmp_path / name, width=width)
    assert float(PdfReader(tmp_path / "a.pdf").pages[0].mediabox.width) == approx(72 * inches)
    drawing = ET.parse(tmp_path / "a.svg").getroot()
    assert float(drawing.get("width").removesuffix("pt")) == approx(72 * inches)
    assert {"ours $x$", "a <b> rival"} <= set(drawing.itertext())
    with Image.open(tmp_path / "a.PNG") as image:
        assert image.width == approx(300 * inches, abs=1)


@pytest.mark.parametrize(
    ("picture", "words"),
    [
        (ce.plots.outcomes(ce.Counts(tp=3, fp=1, fn=2, tn=4)), ["selected: 4", "false negative"]),
        (PASSAGE, ["Dr.[fp] Ng left.[tp]"]),
    ],
)
def test_in_a_column_the_text_stays_on_the_page_at_seven_points(picture, words, tmp_path):
    picture.save(str(tmp_path / "a.pdf"), width="77mm")
    page, seen = PdfReader(tmp_path / "a.pdf").pages[0], []
    text = page.extract_text(
        visitor_text=lambda text, place, _, font, size: (
            text.strip() and seen.append((size, *place[4:], font["/Subtype"]))
        )
    )
    assert all(x in text for x in words)
    for size, x, y, kind in seen:
        assert size >= 7 and kind != "/Type3"
        assert 0 <= x < page.mediabox.width and 0 <= y < page.mediabox.height


@pytest.mark.parametrize(
    ("name", "width"),
    [("a.jpg", "8cm"), ("a", "8cm"), ("a.pdf", 8), ("a.pdf", "0cm"), ("a.png", "800in")],
)
def test_a_bad_name_or_width_is_refused_and_nothing_is_written(name, width, tmp_path):
    with pytest.raises(ValueError, match=r"must end in \.pdf|with its unit"):
        PICTURE.save(tmp_path / name, width=width)
    assert not list(tmp_path.iterdir())
