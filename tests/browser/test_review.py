"""A student works three lessons, and reviews on three later days."""

import json
from datetime import date, timedelta

import pytest
from playwright.sync_api import expect

from course_eval import exercises
from course_eval.exercises import progress, registry
from tests.browser.jupyterlab import command, run_all, running, wait_until_idle

pytestmark = pytest.mark.slow


def wait_days(folder, days):
    """Makes everything in the progress file so much older."""
    record = json.loads((folder / progress.FILE).read_bytes())
    for effort in record["work"]["s1"].values():
        for answer in effort["history"]:
            answer[0] = str(date.fromisoformat(answer[0]) - timedelta(days))
    (folder / progress.FILE).write_text(json.dumps(record), encoding="utf-8")


def give(card, answer):
    if isinstance(answer, str):
        card.locator(f"input[value={answer}]").check()
    else:
        card.get_by_role("textbox").clear()
        card.page.keyboard.type(str(answer))  # JupyterLab has shortcuts on the digits
    card.page.keyboard.press("Enter" if answer == "a" else "Shift+Enter")


def answer(card, number, how="right"):
    """The id of the question, which is answered, and left by the keyboard."""
    expect(card).to_contain_text(f"Question {number} of")
    variant = exercises.Review().variant
    if how == "give up":
        card.get_by_role("button", name="I don’t know").dblclick()
    elif how == "second try":
        give(card, "ab".replace(variant.key, "")[0] if variant.shown.options else -77)
        expect(card.locator(".reply")).to_contain_text("Not yet")
    if how != "give up":
        give(card, variant.key)
        expect(card.locator(".reply")).to_contain_text("✓ Right")
    expect(card).to_contain_text("✓ Known" if how == "right" else "✗ Missed")
    expect(card.locator(".reply")).to_be_focused()
    card.get_by_role("button", name="Next").press("Enter")
    return variant.question.id


def test_three_days(tmp_path, monkeypatch):
    with running(tmp_path, progress=True) as lab:
        monkeypatch.delenv("COURSE_EVAL_PROGRESS")
        monkeypatch.chdir(lab.folder)
        for lesson in (1, 2, 5):
            workbook = exercises.Workbook(lesson=lesson, edition=2, student="s1")
            for task in map(workbook.get, registry.of_edition(lesson, 2)):
                task.check(task.answer)

        wait_days(lab.folder, 3)
        with lab.open("review.ipynb") as page:
            card = page.locator(".course-eval-exercise")
            run_all(page)
            missed = {answer(card, 1, "second try"), answer(card, 2, "give up")}
            expect(card).to_contain_text("Question 3 of 5")
            third = card.inner_text()
            command(page, "docmanager:save")
            page.reload()
            expect(page.get_by_text("To see today's review")).to_be_visible()
            wait_until_idle(page)
            run_all(page)
            expect(card).to_have_text(third, use_inner_text=True)
            known = {answer(card, number) for number in (3, 4, 5)}
            expect(card).to_contain_text("you knew 3 of 5")

        wait_days(lab.folder, 1)
        with lab.open("review.ipynb") as page:
            card = page.locator(".course-eval-exercise")
            run_all(page)
            asked = {answer(card, number) for number in range(1, 6)}
            assert missed <= asked and not known & asked
            expect(card).to_contain_text("you knew 5 of 5")

        wait_days(lab.folder, 3)
        with lab.open("review.ipynb", width=768) as page:
            card = page.locator(".course-eval-exercise")
            run_all(page)
            due = len(json.loads((lab.folder / progress.FILE).read_bytes())["reviews"]["s1"])
            asked = {answer(card, number) for number in range(1, due + 1)}
            assert missed <= asked and not known & asked
            card.get_by_role("button", name="Practise anyway").click()
            expect(card).to_contain_text("Question 1 of 5")
