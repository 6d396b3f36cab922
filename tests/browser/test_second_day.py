"""A student works, saves and stops the server, and starts it again in the same folder."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.jupyterlab import command, retype, run_all, running
from tests.browser.lesson_00 import FIRST, answer, numbers

pytestmark = pytest.mark.slow

OUTPUTS = ".jp-OutputArea-output"


def output(page, text):
    return page.locator(OUTPUTS, has_text=text)


def test_the_pictures_the_id_the_numbers_and_the_progress_are_there_next_day(tmp_path):
    with running(tmp_path, progress=True) as lab, lab.open() as page:
        expect(page.get_by_role("heading", level=1)).to_contain_text("00 · Start here")
        retype(page, 'student_id = ""', 'student_id = "S123"')
        retype(page, '-wins", ...', '-wins", "about 3"')
        run_all(page)
        question = page.locator(".course-eval-exercise")
        expect(question).to_contain_text("Numbers for s123, set 1.")

        second_hint = question.get_by_text("Hint 2 of 2")
        expect(second_hint).to_be_hidden()
        question.get_by_text("Hint 1 of 2").press("Enter")
        expect(second_hint).to_be_visible()
        expect(question.get_by_text("Solution", exact=True)).to_be_hidden()

        n, wrong = numbers(question)
        answer(page, "...", f"1 - {wrong} / {n}")
        verdict = page.locator("[data-verdict]")
        expect(verdict).to_contain_text("Right")
        question.get_by_role("button", name="New numbers").press("Enter")
        expect(question).to_contain_text("Numbers for s123, set 2.")
        expect(verdict).to_contain_text("The question has new numbers")
        fresh = numbers(question)
        assert fresh != [n, wrong]
        answer(page, "1 - ", "0 * ")
        expect(verdict).to_contain_text("Not yet")

        command(page, "docmanager:save")
        lab.stop_server()
        page.get_by_role("slider").fill("5")  # JupyterLab's own dialog now holds the keyboard
        expect(page.locator(".course-eval-explorer .notice")).to_contain_text("Restart Kernel")

    with running(tmp_path, progress=True) as lab, lab.open(FIRST) as page:
        picture = output(page, "To move the sliders").locator(".panels img:visible")
        expect(picture).to_have_attribute("alt", re.compile("In 40 simulated contests"))
        expect(picture).to_have_js_property("naturalWidth", 760)
        assert numbers(output(page, "Exercise: A first score")) == fresh
        expect(page.locator(".course-eval-solution")).to_have_count(0)  # nothing would record it
        expect(output(page, re.compile("model not found|Loading widget|Error"))).to_have_count(0)

        # The id comes from the folder, as it does in every other lesson.
        retype(page, '"S123"', '""')
        retype(page, '"about 3"', "8")
        run_all(page)
        expect(output(page, "The result: 8")).to_contain_text("Your prediction: about 3")
        question = page.locator(".course-eval-exercise")
        expect(question).to_contain_text("Numbers for s123, set 2.")
        assert numbers(question) == fresh
        expect(output(page, "The whole course, for s123")).to_contain_text("1 of 1 solved")

        (lab.folder / "course-progress.json").write_bytes(b'{"format": 1, "stud')
        run_all(page)
        expect(output(page, "The whole course, for s123")).to_contain_text("1 of 1 solved")
        expect(output(page, "set aside as course-progress.damaged-1.json").first).to_be_visible()

        retype(page, 'student_id = ""', 'student_id = "s124"')
        command(page, "notebook:run-cell")
        retype(page, "ex1 = ", "ex1 = ")
        command(page, "notebook:run-cell")
        expect(page.locator("[data-verdict]")).to_contain_text("The question has new numbers")
