"""The page gives the checker's verdicts, and keeps a student's progress."""

import json
import math
import random
from html import unescape
from pathlib import Path
from re import sub

import pytest

from course_eval.exercises import Function, registry
from course_eval.exercises.task import Task
from course_tools.site.exercises import draws
from tests.site.visiting import go

pytestmark = pytest.mark.slow

LESSON = "09_z_tables.html"
ODD = [
    *("0", "-0", "1", "1e3", "1E-2", "+.5", "5.", "1,200", "1 200", "1\N{NO-BREAK SPACE}200"),
    *("0,5", "1,200.5", "1_0", "３", "½", "−1.5", "50 %", "1/2%", "1 / 3", "1,200/2,400"),
    *("1/0", "0/0", "1/2/3", "/", "%", "nan", "inf", "1e999", "0x10", "1 2", "abc", "<b>1</b>"),
]
VERDICTS = """(form, [set, answers]) => {
  form.exercise.start(set);
  return answers.map(answer => {
    if (form.dataset.kind === "choice") form.querySelectorAll("input")[answer].checked = true;
    else form.elements.answer.value = answer;
    form.requestSubmit();
    const verdict = form.querySelector(".verdict");
    return [verdict.dataset.status, verdict.textContent];
  });
}"""


def tasks(form):
    """The checker's own task for each of an exercise's sets."""
    name, _, version = form.get_attribute("data-key").rpartition(".")
    question = registry.versions(name)[int(version)]
    return list(map(Task, draws(question)))


def current(form):
    return tasks(form)[form.evaluate("form => form.exercise.record.set")]


def typed_answers(task, dice):
    """The key and each mistake, typed in several ways, and both sides of some ranges' ends."""
    answers = [f"{task.answer:.1f}%", f"{task.answer:,.0f}"]  # these can be read in two ways
    for x in (task.answer, *task.mistakes.values()):
        ways = [f"{x:.2f}", f"{x:,.0f}", f"{x:.1%}", f"{x * 100:.1f}", f"{x * 7!r} / 7"]
        answers += [repr(x), dice.choice(ways), f" {x:.3f} ".replace(".", ",").replace("-", "−")]
    ends = [x for each in task.variant.verdicts[:-1] for x in each[:2]]
    for end in (*ends[:2], *dice.sample(ends, 2)):
        answers += map(repr, (math.nextafter(end, -math.inf), end, math.nextafter(end, math.inf)))
    return answers + dice.sample(ODD, 4)


def assert_agrees(form, number, task, answers):
    choice = task.kind == "choice"
    shown = form.evaluate(VERDICTS, [number, answers])
    for answer, (status, text) in zip(answers, shown, strict=True):
        feedback = task.check("abcdefgh"[answer] if choice else answer)
        assert status == feedback.status, (task.id, number, answer)
        if status != "unreadable":  # the notebook's advice is about Python
            expected = unescape(sub("<[^>]*>", "", feedback._repr_html_()))
            assert text.split() == expected.split(), (task.id, number, answer)


def test_the_page_and_the_checker_agree(visitor):
    dice, found = random.Random(0), set()
    for lesson in sorted(visitor.folder.glob("notebooks/*.ipynb")):
        with visitor.open(f"{lesson.stem}.html", disk=True) as page:
            for form in page.locator(".exercise:is([data-kind=number], [data-kind=choice])").all():
                sets = list(enumerate(tasks(form)))
                found.add(sets[0][1].id)
                for number, task in dice.sample(sets, 3):
                    if task.kind == "choice":
                        answers = list(range(len(task.variant.shown.options)))
                    else:
                        answers = typed_answers(task, dice)
                    assert_agrees(form, number, task, answers)
    lessons = [int(path.name[:2]) for path in visitor.folder.glob("notebooks/[0-9]*")]
    assert found >= {
        name
        for lesson in set(lessons) & set(registry.by_lesson())
        for name, version in registry.of_edition(lesson).items()
        if not isinstance(registry.versions(name)[version], Function)
    }


def test_odd_answers_are_read_as_the_checker_reads_them(visitor):
    with visitor.open(LESSON) as page:
        form = page.locator(".exercise[data-kind=number]").first
        assert_agrees(form, 0, tasks(form)[0], ODD)


def test_every_exercise_has_twenty_sets():
    few = {
        name: count
        for lesson in registry.by_lesson()
        for name, version in registry.of_edition(lesson).items()
        if not isinstance(question := registry.versions(name)[version], Function)
        and (count := len(draws(question))) < 20
    }
    assert few == {}


def answer(form, text):
    form.get_by_role("textbox").fill(str(text))
    form.get_by_role("textbox").press("Enter")
    return form.locator(".verdict").get_attribute("data-status")


@pytest.mark.parametrize("disk", [True, False])
def test_progress_stays_until_the_lesson_is_started_again(visitor, disk):
    with visitor.open(LESSON, disk=disk) as page:
        form, count = page.locator(".exercise[data-kind=number]").first, page.locator(".count")
        task, question = current(form), form.locator(".question").inner_text()
        assert answer(form, next(iter(task.mistakes.values()))) == "mistake"
        form.get_by_role("button", name="Hint").click()
        assert answer(form, task.answer) == "right"

        go(page, "index.html")
        assert "1 of" in page.locator(f".cards a[href='{LESSON}']").inner_text()
        go(page, LESSON)
        assert form.locator(".question").inner_text() == question
        assert form.get_by_role("textbox").input_value() == str(task.answer)
        assert "Hint 1 of" in form.inner_text()

        form.get_by_role("button", name="New numbers").click()
        assert form.locator(".question").inner_text() != question
        assert answer(form, 1e9) == "wrong"
        assert count.inner_text().startswith("1 of")

        page.on("dialog", lambda dialog: dialog.accept())
        page.get_by_role("button", name="Start this lesson again").click()
        go(page, LESSON)
        assert count.inner_text().startswith("0 of")


def test_an_answer_copied_from_the_solution_is_recorded_as_that(visitor):
    with visitor.open(LESSON) as page:
        form = page.locator(".exercise[data-kind=number]").first
        form.get_by_role("button", name="Solution").click()
        answer(form, form.locator(".help strong").last.inner_text())
        assert form.get_attribute("data-state") == "solved with the solution"


@pytest.mark.parametrize(
    "storage",
    [
        "Object.defineProperty(window, 'localStorage', {get() { throw new Error('refused'); }})",
        'Storage.prototype.getItem = () => \'{"set": 99, "state": 3\'',
        'Storage.prototype.getItem = () => \'{"set": 0, "body": "other", "answer": "7"}\'',
    ],
    ids=["refused", "damaged", "from another build"],
)
def test_an_exercise_works_whatever_the_browser_has_stored(visitor, storage):
    with visitor.open("index.html") as page:
        page.add_init_script(storage)
        go(page, LESSON)
        form = page.locator(".exercise[data-kind=number]").first
        assert form.get_by_role("textbox").input_value() == ""
        assert answer(form, current(form).answer) == "right"
    visitor.faults[:] = set(visitor.faults) - {"refused"}  # the theme's own script asks too


def test_progress_from_a_site_that_1aa95ef_built_opens(visitor):
    """A question whose wording has changed since keeps its state, and starts with no answer."""
    stored = json.loads(Path(__file__).with_name("progress_1aa95ef.json").read_bytes())
    old = {key.split(":")[1].split(".")[0]: json.loads(text) for key, text in stored.items()}
    states, restored = {}, []
    with visitor.open("index.html") as page:
        page.evaluate("stored => Object.assign(localStorage, stored)", stored)
        for lesson in ("05_f_beta.html", "12_paired_tests.html"):
            go(page, lesson)
            for form in page.locator(".exercise[data-key]").all():
                name = form.get_attribute("id").removeprefix("exercise-")
                if record := old.get(name):
                    states[name] = form.get_attribute("data-state")
                    if form.evaluate("form => form.exercise.record.body") == record["body"]:
                        typed = form.evaluate("form => form.elements.answer?.value ?? ''")
                        restored.append(typed == record["answer"] and "Hint 1" in form.inner_text())
        go(page, "review.html")  # what has no date is due at once
        page.get_by_text("Question 1 of").wait_for()
    assert states == {name: old[name]["state"] for name in states}
    assert {"tried", "solved", "not yet answered"} <= set(states.values())
    assert len(restored) >= 3 and all(restored)


def test_what_was_solved_stays_solved_in_a_later_version(visitor):
    with visitor.open("12_paired_tests.html") as page:
        form = page.locator(".exercise[data-key]:not([data-key$='.1'])").first
        first = f"course-eval:{form.get_attribute('data-key').split('.')[0]}.1"
        page.evaluate("key => localStorage[key] = JSON.stringify({state: 'solved'})", first)
        go(page, "12_paired_tests.html")
        assert form.get_attribute("data-state") == "solved"


def test_a_case_has_no_answer_box_and_says_where_to_go(visitor):
    with visitor.open("cases.html") as page:
        cases = page.locator(".exercise")
        assert cases.count() == len(registry.of_edition("cases"))
        assert cases.locator("a[href='notebooks.html']").count() == cases.count()
        assert not cases.locator("input, textarea").count()
