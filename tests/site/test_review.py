"""The site's review follows the notebook's schedule."""

import random
from datetime import date, datetime, timedelta

import pytest
from axe_playwright_python.sync_playwright import Axe

from course_eval.exercises import outline, schedule
from course_eval.exercises.review_pool import pool
from tests.site.test_exercises import answer, current
from tests.site.visiting import go

pytestmark = pytest.mark.slow

START = date(2027, 12, 20)  # a new year and a leap day follow
PLAN = """async students => {
  const {lessons, rules} = await unpack("data/review.js");
  return students.map(([histories, day]) => {
    const table = timetable(lessons, id => histories[id] ?? null, rules);
    return [table.map(x => [x.id, x.lesson, x.day, x.missed, x.asked]), choose(table, day, rules)];
  });
}"""
KEY = """form => {
  const [low, high] = form.review.set.ranges[0];
  return (low + high) / 2;
}"""


def student(dice, ids):
    """Histories with gaps, early answers and no dates, and a day on which the student returns."""
    share, span, histories = dice.choice([0.02, 0.1, 0.5, 0.9]), dice.choice([2, 20, 200]), {}
    for name in ids:
        if dice.random() < share:
            days = sorted(dice.randrange(span) for _ in range(dice.choice([0, 1, 1, 2, 7])))
            histories[name] = [(START + timedelta(n), dice.random() < 0.8) for n in days]
    if dice.random() < 0.5:
        histories = {name: history for name, history in histories.items() if history}
    return histories, START + timedelta(dice.randrange(-1, span + 5))


def test_page_and_notebook_agree_on_generated_histories(visitor):
    dice, questions = random.Random(0), pool(outline.here())
    students = [student(dice, questions.versions) for _ in range(300)]
    sent = [
        [{name: [[str(day), known] for day, known in x] for name, x in own.items()}, str(today)]
        for own, today in students
    ]
    with visitor.open("review.html") as page:
        plans = page.evaluate(PLAN, sent)
    early = 0
    for (histories, today), (table, chosen) in zip(students, plans, strict=True):
        expected = schedule.timetable(questions.lessons, histories)
        assert table == [list(due._replace(day=str(due.day))) for due in expected]
        assert chosen == schedule.choose(expected, today)
        early += bool(chosen) and all(due.day > today for due in expected)
    assert 10 < early < 290


def visit_on(page, days, name):
    page.clock.set_fixed_time(datetime.combine(START + timedelta(days), datetime.min.time()))
    go(page, name)


def respond(form, right):
    key = form.evaluate(KEY)
    if form.get_by_role("radio").count():
        form.get_by_role("radio").nth(round(key) if right else int(not round(key))).check()
    else:
        form.get_by_role("textbox").fill(str(key) if right else "1e9")
    form.get_by_role("button", name="Check").click()
    return form.locator(".help").inner_text()


def test_three_days_of_review(visitor):
    with visitor.open("review.html", size=(390, 720), dark=True) as page:
        form = page.locator(".review")
        form.get_by_text("nothing to review yet").wait_for()

        visit_on(page, 0, "05_f_beta.html")
        exercise = page.locator(".exercise[data-kind=number]").first
        title, asked = (exercise.locator(x).inner_text() for x in (".title strong", ".question"))
        assert answer(exercise, "one") == "unreadable"
        assert page.locator(".reminder").is_hidden()
        assert answer(exercise, 1e9) == "wrong"
        assert answer(exercise, current(exercise).answer) == "right"  # too late to count
        page.get_by_text("Nothing is due until Tuesday 21 December.").wait_for()

        visit_on(page, 1, "00_start_here.html")
        page.get_by_text("1 question is due now.").wait_for()
        page.locator(".reminder a").click()
        form.get_by_text("Question 1 of 1").wait_for()
        question = form.locator(".question").inner_text()
        assert question != asked and title not in form.inner_text()
        assert Axe().run(page, ".review").response["violations"] == []
        go(page, "review.html")
        form.get_by_text("Question 1 of 1").wait_for()
        assert form.locator(".question").inner_text() == question
        assert f"Missed: {title}" in respond(form, right=False)
        assert "comes back on Wednesday 22 December" in respond(form, right=True)
        form.get_by_role("button", name="Next").click()
        form.get_by_text("you knew 0 of 1").wait_for()

        visit_on(page, 2, "review.html")
        form.get_by_text("Question 1 of 1").wait_for()
        assert form.locator(".question").inner_text() not in (question, asked)
        said = respond(form, right=True)
        assert f"Known: {title}" in said and "Saturday 25 December" in said
        assert Axe().run(page, ".review").response["violations"] == []
        go(page, "review.html")
        form.get_by_text("you knew 1 of 1").wait_for()
        assert form.get_by_role("button").all_inner_texts() == ["Practise anyway"]


@pytest.mark.parametrize("stored", ["7", '{"asking": [null, {"id": "gone"}], "answers": [["x"]]}'])
def test_review_opens_whatever_the_browser_has_stored(visitor, stored):
    with visitor.open("index.html") as page:
        page.add_init_script(f"Storage.prototype.getItem = () => '{stored}'")
        go(page, "review.html")
        page.get_by_text("nothing to review yet").wait_for()
