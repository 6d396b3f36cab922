"""The site of an instructor's own course.toml shows that course, and nothing else."""

import base64
import gzip
import io
import re
import zipfile
from pathlib import Path

import nbformat
import pytest
from PIL import Image

from course_eval.bundle import NOTEBOOKS
from course_tools import storage
from course_tools.site.build import build
from tests.site.visiting import broken_links, go

pytestmark = pytest.mark.slow

TITLE = "COMP348: <b>$x$ & *F_1*</b>"
ORDER = ["08_baselines", "Our week 3", "00_start_here", "glossary"]
QUESTIONS = Path(__file__).parents[2] / "docs" / "examples" / "own_questions.py"


def write_course(root):
    markdown, code, picture = nbformat.v4.new_markdown_cell, nbformat.v4.new_code_cell, io.BytesIO()
    Image.new("RGB", (30, 20)).save(picture, "png")
    pasted = {"a.png": {"image/png": base64.b64encode(picture.getvalue()).decode()}}
    cells = [
        markdown("# Screening\n\n![Pasted](attachment:a.png) ![A file](scan.png) [Data](n.txt)"),
        code('import course_eval as ce\nworkbook = ce.exercises.Workbook(lesson="week3")'),
        code('ex = workbook.get("specificity", file="mine.py")\nex'),
        code("answer = ...\nex.check(answer)", metadata={"tags": ["answer"]}),
        code("'PRIVATE solution'", metadata={"tags": ["solution"]}),
        code("print(open('n.txt').read() * 2)\nce.normal_table()"),
        code('ce.explore("t-curve")'),
    ]
    cells[0]["attachments"] = pasted
    edited = nbformat.read(NOTEBOOKS / "08_baselines.ipynb", as_version=4)
    edited.cells.insert(1, markdown("Our tutor is Wombat."))
    files = {
        "course.toml": f'title = "{TITLE}"\nnotebooks = {ORDER}\n'
        'practice = ["mine.py", "scan.png", "n.txt"]',
        "notebooks/Our week 3.ipynb": nbformat.writes(nbformat.v4.new_notebook(cells=cells)),
        "notebooks/08_baselines.ipynb": nbformat.writes(edited),
        "notebooks/exam.ipynb": nbformat.writes(
            nbformat.v4.new_notebook(cells=[markdown("# PRIVATE exam")])
        ),
        "exam.py": "# PRIVATE questions",
        "records/secret": "PRIVATE secret",
        "mine.py": QUESTIONS.read_bytes(),
        "scan.png": picture.getvalue(),
        "n.txt": "emu",
    }
    for name, content in files.items():
        storage.write(root / name, content)


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    root, said = tmp_path_factory.mktemp("own"), []
    write_course(root)
    build(root / "public", root=root, report=said.append)
    assert [line for line in said if "WARNING" in line or "ERROR" in line] == []
    return root / "public"


def test_it_has_the_title_the_order_and_the_hall_of_the_course(visitor):
    with visitor.open("index.html") as page:
        assert page.locator("h1").evaluate("x => x.firstChild.data") == TITLE
        assert page.locator(".sidebar-brand-text").inner_text() == page.title() == TITLE
        titles = ["08 · Baselines", "Screening", "00 · Start here", "Glossary and formula sheet"]
        assert page.locator(".sidebar-tree a").all_inner_texts()[:4] == titles
        assert page.locator(".cards a").count() == 4
        go(page, "sliders.html")
        assert page.locator(".thumbnails .small").all_inner_texts() == titles[:3]
        page.locator(".thumbnails a").first.click()
        page.get_by_text("The course: 1 of 3").wait_for()
        page.keyboard.press("PageDown")
        page.get_by_text("The course: 2 of 3").wait_for()
        page.get_by_role("link", name="Lesson").click()
        page.get_by_role("heading", name="Screening").wait_for()
        assert page.title() == f"Screening - {TITLE}"


def test_own_notebooks_questions_and_files_work(site, visitor):
    assert "Our tutor is Wombat." in (site / "08_baselines.html").read_text(encoding="utf-8")
    with visitor.open("Our week 3.html") as page:
        assert (
            page.locator("article img").evaluate_all("a => a.map(x => x.naturalWidth)") == [30] * 2
        )
        assert page.locator(".printed").inner_text() == "emuemu"
        _, healthy, flagged = map(int, re.findall(r"\d+", page.locator(".question").inner_text()))
        for answer, status in ((flagged, "mistake"), (healthy - flagged, "right")):
            page.locator(".exercise input").fill(f"{answer} / {healthy}")
            page.keyboard.press("Enter")
            page.locator(f".verdict[data-status={status}]").wait_for()


def test_no_link_is_dead_and_no_other_notebook_is_there(site):
    assert broken_links(site) == set()
    assert {path.stem for path in site.glob("notebooks/*.ipynb")} == set(ORDER)


def test_nothing_private_goes_out(site):
    def unpacked(path):
        data = path.read_bytes()
        if path.suffix == ".handout":
            archive = zipfile.ZipFile(path)
            return b"".join(map(archive.read, archive.namelist()))
        packed = path.parent.name == "data"
        return gzip.decompress(base64.b64decode(data.split(b'"')[1])) if packed else data

    ours = (x for x in site.rglob("*") if x.is_file() and x.parent.name != "python")
    assert [path for path in ours if b"PRIVATE" in unpacked(path)] == []
    assert b"specificity" in unpacked(site / "notebooks" / "course.handout")


def test_the_z_table_keeps_its_headings_on_a_phone(visitor):
    on_top = """x => {
      const {left, top, width, height} = x.getBoundingClientRect();
      return document.elementFromPoint(left + width / 2, top + height / 2) === x;
    }"""
    with visitor.open("Our week 3.html", size=(390, 720)) as page:
        table = page.locator(".result", has_text="0.5040")
        last = table.locator("td").last
        last.evaluate("x => x.scrollIntoView({block: 'end', inline: 'end', behavior: 'instant'})")
        headings = [table.locator("th", has_text=text).last for text in ("3.4", "0.09")]
        assert [cell.evaluate(on_top) for cell in (last, *headings)] == [True] * 3
        assert not table.locator("td", has_text="0.5040").evaluate(on_top)
