"""Every page: its links, its accessibility, its width on a phone, and the search."""

import io
import re
from html import unescape
from urllib.parse import unquote, urlsplit

import nbformat
import pytest
from axe_playwright_python.sync_playwright import Axe
from pypdf import PdfReader

from course_eval.bundle import NOTEBOOKS
from course_tools.install_cell import CELL_ID
from tests.site.visiting import go

pytestmark = pytest.mark.slow

# A page on disk may not fetch its own style sheets, which axe does to "preload" them.
AXE = {"preload": False, "resultTypes": ["violations"]}
OPEN_EVERYTHING = """() => {
  for (const folded of document.querySelectorAll("details")) folded.open = true;
  for (const [i, form] of document.querySelectorAll(".exercise").entries()) {
    form.elements.hint.click();
    form.elements.solution.click();
    if (form.dataset.kind === "function") continue;
    const [low, high] = form.exercise.sets[form.exercise.record.set].ranges[i % 2];
    form.elements.answer.value = (low + high) / 2;
    form.requestSubmit();
  }
  return new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)));
}"""


@pytest.fixture(scope="module")
def pages(site):
    return {path.name: path.read_text(encoding="utf-8") for path in sorted(site.glob("*.html"))}


def test_each_notebook_has_a_page_and_a_copy_that_installs_the_package(site, pages):
    copies = sorted(site.glob("notebooks/*.ipynb"))
    assert len(copies) == len(list(NOTEBOOKS.glob("*.ipynb")))
    for copy in copies:
        page = pages[f"{copy.stem}.html"]
        assert f'href="notebooks/{copy.name}"' in page
        notebook = nbformat.read(copy, as_version=4)
        nbformat.validate(notebook)
        assert not [cell for cell in notebook.cells if "](../" in cell.source]
        if code := [cell for cell in notebook.cells if cell.cell_type == "code"]:
            assert code[0].id == CELL_ID
            assert not any(cell.outputs for cell in code)
            assert f"github/ada/nlp/blob/student-notebooks/{copy.name}" in page
            assert "mybinder.org/v2/gh/ada/nlp/" in page


def test_a_page_shows_matplotlib_figures_and_sends_own_files_to_the_notebook(pages):
    assert '<img class="drawn" alt="A plot; ' in pages["project_2_whole_study.html"]
    assert "Use your own in the notebook." in pages["14_your_own_system.html"]


def test_every_link_inside_the_site_leads_somewhere(site, pages):
    broken = set()
    for name, html in pages.items():
        for address in re.findall(r'<[^>]* (?:href|src)="([^"]+)"', html):
            link = urlsplit(unescape(address))
            path, anchor = unquote(link.path) or name, unquote(link.fragment)
            if not link.scheme and not (
                (site / path).is_file() and (not anchor or f'id="{anchor}"' in pages[path])
            ):
                broken.add((name, address))
    assert broken == set()


def test_nothing_is_loaded_from_another_host(site, pages):
    """The browser tests also refuse any such request, but they set off only some."""
    styles = [path.read_text(encoding="utf-8") for path in site.rglob("*.css")]
    remote = r"""(?:\bsrc=|<link[^>]*href=|url\(|@import )["']?(?:https?:)?//[^"')]*"""
    assert [
        found for text in (*pages.values(), *styles) for found in re.findall(remote, text)
    ] == []


def test_formulas_are_typeset(pages):
    assert "<mfrac>" in pages["09_z_tables.html"]
    for name, html in pages.items():
        prose = re.sub(r"<(pre|code|script)\b.*?</\1>|<[^>]*>", "", html, flags=re.DOTALL)
        assert not re.findall(r"\\[a-z]{2,}.{0,30}|\$\$", prose), name
        assert "<merror" not in html and "math-core-error" not in html, name


@pytest.mark.parametrize(
    "how",
    [{"disk": True}, {"dark": True, "size": (390, 844)}],
    ids=["light, wide, from disk", "dark, on a phone, served"],
)
def test_axe_finds_nothing_and_no_page_scrolls_sideways(visitor, pages, how):
    # The pages of source code are all alike, and slow to check, so the phone sees only one.
    modules = [name for name in pages if name.startswith("course_eval.")]
    every = [name for name in pages if "disk" in how or name not in modules[1:]]
    faults, axe = [], Axe()
    with visitor.open("index.html", **how) as page:
        for name in every:
            go(page, name)
            page.evaluate(OPEN_EVERYTHING)
            for fault in axe.run(page, options=AXE).response["violations"]:
                faults.append((name, fault["id"], fault["nodes"][0]["html"][:200]))
            if page.evaluate("document.documentElement.scrollWidth > innerWidth"):
                faults.append((name, "scrolls sideways"))
    assert faults == []


@pytest.mark.parametrize("paper", ["A4", "Letter"])
def test_the_formula_sheet_prints_on_two_pages(visitor, paper):
    with visitor.open("glossary.html", dark=True) as page:
        printed = PdfReader(io.BytesIO(page.pdf(format=paper)))
    first, second, third = (sheet.extract_text() for sheet in printed.pages[:3])
    assert first.startswith("Glossary") and "McNemar" in first + second
    assert third.startswith("Terms")


@pytest.mark.parametrize("disk", [True, False])
def test_search_finds_a_lesson(visitor, disk):
    with visitor.open("index.html", disk=disk) as page:
        page.get_by_placeholder("Search").fill("critical values")
        page.keyboard.press("Enter")
        page.locator("ul.search a[href^='09_z_tables.html']").first.click()
        page.locator("span.highlighted").first.wait_for(state="attached")
        assert page.title().startswith("09")
