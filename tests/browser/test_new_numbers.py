"""The button for new numbers. The first test is the one browser check of the usual run."""

import nbformat
import pytest
from playwright.sync_api import expect

from tests.browser.jupyterlab import command, retype, run_all
from tests.browser.lesson_00 import FIRST, answer, numbers


def saved_verdicts(lab, page):
    command(page, "docmanager:save")
    cells = nbformat.read(lab.folder / FIRST, 4).cells
    outputs = [output for cell in cells for output in cell.get("outputs", [])]
    return [x for x in outputs if "data-verdict" in x.get("data", {}).get("text/html", "")]


def test_a_slider_moves_and_a_verdict_is_saved_only_with_its_own_numbers(lab):
    with lab.open(FIRST) as page:
        run_all(page)
        slider = page.get_by_role("slider")
        slider.press("End")  # a jump, which only the kernel can draw
        expect(page.locator("[data-position]")).to_have_attribute(
            "data-position", slider.get_attribute("max")
        )

        question, verdict = page.locator(".course-eval-exercise"), page.locator("[data-verdict]")
        n, wrong = numbers(question.filter(has_text="set 1."))
        answer(page, "...", f"1 - {wrong} / {n}")
        expect(verdict).to_contain_text("Right")
        assert len(saved_verdicts(lab, page)) == 1

        button = question.get_by_role("button", name="New numbers")
        button.press("Enter")
        expect(question).to_contain_text("set 2.")
        expect(verdict).to_contain_text("The question has new numbers")
        expect(button).to_be_focused()
        assert saved_verdicts(lab, page) == []

        answer(page, "1 - ", "0 * ")
        expect(verdict).to_contain_text("Not yet")
        assert len(saved_verdicts(lab, page)) == 1


@pytest.mark.slow
def test_numbers_that_come_late_leave_the_focus_in_the_cell_being_typed_in(lab):
    sources = [
        "import os, time, course_eval as ce",
        'ce.exercises.Workbook(lesson=0, edition=2).get("first-score")',
        "while False: time.sleep(0.05)",
        "answer = ...",
    ]
    with lab.open(lab.write("late.ipynb", *sources)) as page:
        run_all(page)
        question = page.locator(".course-eval-exercise")
        expect(question).to_contain_text("set 1.")
        retype(page, "False", "not os.path.exists('go')")
        page.keyboard.press("ControlOrMeta+Enter")
        expect(page.locator(".jp-InputPrompt", has_text="[*]")).to_be_visible()

        question.get_by_role("button", name="New numbers").press("Enter")
        editor = page.locator(".cm-content", has_text="answer = ...")
        editor.click()
        (lab.folder / "go").touch()
        expect(question).to_contain_text("set 2.")
        page.wait_for_timeout(1000)  # time enough to take the focus; a longer wait changes nothing
        assert editor.evaluate("editor => editor === document.activeElement")
