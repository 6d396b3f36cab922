"""Formulas and tables fit an upright tablet, with the file browser open as it starts."""

import json
import re

import nbformat
import pytest
from playwright.sync_api import expect

from course_eval import exercises
from tests.browser.jupyterlab import run_all
from tests.lessons.running import EVERY_NOTEBOOK, read, sources

pytestmark = pytest.mark.slow

FITS = """boxes => boxes.map((box) => [box, ...box.querySelectorAll("mjx-container")]
  .every((x) => x.scrollWidth <= x.clientWidth + 2))"""


def test_every_formula_table_and_worked_solution(lab):
    formulas, pieces = [], []
    for path in EVERY_NOTEBOOK:
        formulas += re.findall(r"\$\$.+?\$\$", sources(path, "markdown"), re.S)
        outputs = (x.get("data", {}) for cell in read(path).cells for x in cell.get("outputs", []))
        pieces += [x["text/html"] for x in outputs if "<table" in x.get("text/html", "")]
    for id in exercises.catalogue():
        html = exercises.get(id, student="s1")._repr_html_().replace("<details", "<details open")
        pieces += [html] if "<math" in html or "<table" in html else []
    assert len(formulas) > 20 and len(pieces) > 50

    (lab.folder / "pieces.json").write_text(json.dumps(pieces), encoding="utf-8")
    setup = "import json; from IPython.display import HTML; pieces = json.load(open('pieces.json'))"
    name = lab.write("tablet.ipynb", setup, *(f"HTML(pieces[{n}])" for n in range(len(pieces))))
    notebook = nbformat.read(lab.folder / name, 4)
    notebook.cells += map(nbformat.v4.new_markdown_cell, formulas)
    nbformat.write(notebook, lab.folder / name)
    with lab.open(name, width=768, height=1024) as page:
        expect(page.locator(".jp-FileBrowser")).to_be_visible()
        run_all(page)
        expect(page.locator(".jp-OutputArea-output")).to_have_count(len(pieces))
        expect(page.locator(".jp-MarkdownCell mjx-container[display]")).to_have_count(len(formulas))
        wide = []
        for boxes, texts in ((".jp-OutputArea-output", pieces), (".jp-MarkdownOutput", formulas)):
            fits = page.locator(boxes).evaluate_all(FITS)
            wide += [
                re.sub("<.*?>", "", x)[:90] for x, ok in zip(texts, fits, strict=True) if not ok
            ]
        assert wide == []
