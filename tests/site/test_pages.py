"""Every page: its links, its accessibility, its instructions, and its fit on a screen."""

import base64
import gzip
import io
import re
from html import unescape

import nbformat
import pytest
from axe_playwright_python.sync_playwright import Axe
from pypdf import PdfReader

from course_eval.bundle import DATA, NOTEBOOKS
from course_eval.exercises.outline import our_notebooks
from course_tools.install_cell import CELL_ID
from tests.site.test_instructions import NEEDS_A_NOTEBOOK
from tests.site.visiting import broken_links, go

pytestmark = pytest.mark.slow

# A page on disk may not fetch its own style sheets, which axe does to "preload" them.
AXE = {"preload": False, "resultTypes": ["violations"]}
OPEN_EVERYTHING = """() => {
  for (const folded of document.querySelectorAll("details")) folded.open = true;
  for (const [i, form] of document.querySelectorAll(".exercise[data-key]").entries()) {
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


def test_every_link_inside_the_site_leads_somewhere(site):
    assert broken_links(site) == set()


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


def test_the_print_button_prints_the_formulas_alone(visitor):
    with visitor.open("glossary.html") as page:
        page.evaluate("window.print = () => { window.printing = true }; null")
        page.get_by_role("button", name="Print the formula sheet").click()
        assert page.evaluate("window.printing")
        assert len(PdfReader(io.BytesIO(page.pdf(format="A4"))).pages) == 2
        assert page.get_by_role("heading", name="Terms").is_visible()


def test_no_code_overflows_a_laptop(visitor, pages):
    too_wide = "all => all.filter(x => x.scrollWidth > x.clientWidth).map(x => x.textContent)"
    with visitor.open("index.html", size=(1366, 768)) as page:
        for name in (path.stem for path in NOTEBOOKS.glob("*.ipynb")):
            go(page, f"{name}.html")
            assert page.locator(".highlight pre").evaluate_all(too_wide) == [], name


def test_the_terms_of_every_table_of_data_are_given(pages):
    assert 'href="data.html"' in pages["04_spam.html"]
    terms = pages["data.html"].partition("</table>")[0]
    assert [path.name for path in DATA.glob("*.csv") if path.name not in terms] == []
    assert "Permission is hereby granted" in pages["data.html"]


def test_every_offer_of_a_notebook_links_to_how_to_run_it(pages):
    for name, html in pages.items():
        for offer in re.findall(r"Download the notebook</a>.*?</div>", html, re.DOTALL):
            assert 'href="notebooks.html"' in offer, name
    assert "https://github.com/ada/nlp/archive/HEAD.zip" in pages["notebooks.html"]


def test_no_page_gives_an_instruction_that_needs_a_notebook(site, pages):
    """Unlike test_instructions.py, this sees what the cells print, and every set of numbers."""
    texts = {
        name: re.sub('<span class="small editor-keys".*', "", html.partition("<article")[2])
        for name, html in pages.items()
        if not name.startswith(("notebooks.", "course_eval.", "docs.", "data."))
    }
    for html in pages.values():
        for pack in re.findall(r'data-pack="([^"]+)"', html):
            packed = (site / pack).read_text(encoding="ascii").split('"')[1]
            texts[pack] = gzip.decompress(base64.b64decode(packed)).decode()
    found = {
        (name, said[0])
        for name, html in texts.items()
        for said in NEEDS_A_NOTEBOOK.finditer(unescape(re.sub("<[^>]*>", "", html)))
    }
    assert found == set()


def test_the_front_page_and_the_sidebar_list_every_notebook_in_order(pages):
    order = [f"{name}.html" for name in our_notebooks()]
    front = pages["index.html"]
    assert re.findall(r'<li><a href="([^"]+)">\n', front) == order
    assert re.findall(r'toctree-l1"><a [^>]*href="([^"]+)"', front)[: len(order)] == order
