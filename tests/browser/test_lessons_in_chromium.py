"""Every lesson in the real JupyterLab: run, with its sliders moved, and under axe."""

import nbformat
import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from course_eval.bundle import NOTEBOOKS
from tests.browser.jupyterlab import run_all

pytestmark = pytest.mark.slow

LESSONS = sorted(path.name for path in NOTEBOOKS.glob("*_*.ipynb"))  # all but the glossary
WITH_LINKS = "02_confusion_matrix.ipynb"
OUTPUTS = ".jp-OutputArea-output"

CUT_OFF = """() => [...document.querySelectorAll(
  ".course-eval-explorer :is(.label, .readout), .jp-OutputArea-output"
)].filter(e => e.scrollWidth > e.clientWidth + 1).map(e => e.textContent.slice(0, 60))"""

OUTSIDE_THE_PICTURE = """panels => [...panels.children].flatMap(svg => {
  const edge = svg.getBoundingClientRect();
  return [...svg.querySelectorAll("text")].filter(text => {
    const r = text.getBoundingClientRect();
    return r.left < edge.left - 1 || r.right > edge.right + 1
      || r.top < edge.top - 1 || r.bottom > edge.bottom + 1;
  }).map(text => text.textContent);
})"""


def assert_accessible(page):
    # Not ours to mend: pandas' blank corner cell, and a plain matplotlib figure's lack of alt text.
    context = {"include": [OUTPUTS], "exclude": [".dataframe th:empty", ".jp-RenderedImage img"]}
    result = Axe().run(page, context=context)
    assert result.violations_count == 0, result.generate_report()


def move_to_both_ends(box):
    """Each slider in turn, which then goes back, so that it does not mask the next one."""
    sliders, picture = box.get_by_role("slider").all(), box.locator(".panels")
    assert sliders
    for slider in sliders:
        told, start = set(), slider.input_value()
        for stop in (slider.get_attribute("max"), "0", start):
            slider.fill(stop)
            position = ",".join(each.input_value() for each in sliders)
            box.locator(f'[data-position="{position}"]').wait_for()
            told.add(picture.get_attribute("aria-label"))
            assert picture.evaluate(OUTSIDE_THE_PICTURE) == []
        assert len(told) > 1


@pytest.mark.parametrize("lesson", LESSONS)
def test_a_lesson_runs_with_live_sliders_in_a_wide_window_and_a_narrow_one(lab, lesson):
    cells = nbformat.read(lab.folder / lesson, 4).cells
    code = [cell.source for cell in cells if cell.cell_type == "code"]
    with lab.open(lesson, dark=LESSONS.index(lesson) % 2 == 1) as page:
        errors = []
        page.on("pageerror", lambda error: errors.append(error))
        run_all(page)
        boxes = page.locator(".course-eval-explorer")
        expect(boxes).to_have_count(sum("ce.explore(" in source for source in code))
        questions = sum("workbook.get(" in source for source in code)
        expect(page.locator(".course-eval-exercise")).to_have_count(questions)
        folded = sum("reveal" in cell.metadata.get("tags", []) for cell in cells)
        expect(page.locator(".jp-MarkdownOutput > details:not([open])")).to_have_count(folded)

        assert page.locator('[data-mime-type="application/vnd.jupyter.stderr"]').count() == 0
        assert page.locator('[data-mime-type="application/vnd.jupyter.error"]').count() == 0
        assert page.locator(".jp-CodeCell .jp-InputPrompt", has_text="[ ]").count() == 0
        assert page.evaluate(CUT_OFF) == []
        assert_accessible(page)
        for width in (1280, 768):
            page.set_viewport_size({"width": width, "height": 900})
            for box in boxes.all():
                move_to_both_ends(box)
        # anywidget reports a slow start, which the widgets survive.
        assert [x for x in errors if "Failed to initialize model" not in x.message] == []


def test_links_open_the_module_and_the_glossary(lab):
    with lab.open(WITH_LINKS) as page:
        for target, content in [(".py", ".jp-FileEditor"), ("glossary.ipynb", ".jp-Notebook")]:
            page.get_by_role("tab", name=WITH_LINKS).click()
            link = page.locator(f'.jp-MarkdownOutput a[href*="{target}"]').first
            name = link.get_attribute("href").split("?")[0].rsplit("/")[-1]
            link.click()
            expect(page.get_by_role("tab", name=name, selected=True)).to_be_visible()
            expect(page.locator(f"{content}:visible")).to_contain_text("precision")


def test_feedback_and_odd_labels_are_accessible_text(lab):
    source = """
import course_eval as ce
odd = ["<b>x</b>", "$a_b$", "=1+1"]
matrix = ce.ConfusionMatrix.from_labels(gold=odd, predicted=odd)
task = ce.exercises.get("macro-f1", student="s1")
answers = [task.answer, *task.mistakes.values(), -5, "$x$ <i>y</i>"]
display(matrix, ce.report(matrix), task, task.hint(), task.solution(), *map(task.check, answers))
"""
    lab.write("odd.ipynb", source)
    for dark in (False, True):
        with lab.open("odd.ipynb", dark=dark, height=1600) as page:
            run_all(page)
            area = page.locator(".jp-Cell-outputArea").first
            for text in ("<b>x</b>", "$a_b$", "$x$ <i>y</i>"):
                expect(area).to_contain_text(text)
            assert_accessible(page)
            assert area.locator("mjx-container, b, i").count() == 0
