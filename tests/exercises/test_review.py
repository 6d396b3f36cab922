"""A student reviews over several days, untidily."""

import json
import re
import shutil
from pathlib import Path

import pytest

from course_eval import exercises
from course_eval.exercises import Review, Workbook, outline, registry
from course_eval.exercises.bank.editions import REVIEW_ONLY
from course_eval.exercises.review_pool import pool

pytestmark = pytest.mark.usefixtures("file", "sleep")

HERE = Path(__file__).parent
OWN = HERE.parents[1] / "docs" / "examples" / "own_questions.py"


def work(lesson, *ids, right=True):
    workbook = Workbook(lesson=lesson, edition=99, student="s1")
    for id in ids or exercises.catalogue(lesson):
        if (task := workbook.get(id)).kind != "function":
            task.check(task.answer if right else next(iter(task.mistakes.values())))
    return workbook


def wrong(variant):
    return "ab".replace(variant.key, "")[0] if variant.shown.kind == "choice" else -77


def sit(review, right=True):
    """The ids asked, once every question is answered."""
    asked = []
    while repr(review).startswith("**Question"):
        variant = review.variant
        assert review.check(variant.key if right else wrong(variant)).correct == right
        asked.append(variant.question.id)
        review.next()
    return asked


def test_with_nothing_worked_it_says_so_and_writes_nothing(file):
    review = Review()
    assert "nothing to review yet" in repr(review)
    review.more()
    with pytest.raises(ValueError, match="No question"):
        review.check(1)
    assert list(file.parent.iterdir()) == []


def test_a_known_question_waits_longer_each_time_and_a_missed_one_a_day(sleep):
    work(0)
    gaps, prompts = [], [exercises.get("first-score", student="s1").variant.shown.prompt]
    for right in (True, True, False, True, True):
        gaps.append(0)
        while not repr(review := Review()).startswith("**Question"):
            sleep(1)
            gaps[-1] += 1
        prompts.append(review.variant.shown.prompt)
        sit(review, right)
    assert gaps == [3, 7, 21, 1, 3]
    assert len(set(prompts)) == 6


@pytest.mark.parametrize("way", ["every letter", "solution"])
@pytest.mark.parametrize("where", ["lesson", "review"])
def test_trying_every_letter_or_reading_the_solution_is_not_knowing(sleep, where, way):
    asker = task = Workbook(lesson=1, student="s1").get("why-hold-out")
    if where == "review":
        task.check(task.answer)
        sleep(3)
        asker = Review()
    if way == "solution":
        asker.give_up() if where == "review" else asker.solution()
    else:
        asker.check(wrong(asker.variant))
    assert asker.check(asker.variant.key).correct
    assert sit(Review()) == []
    sleep(1)
    assert sit(Review()) == ["why-hold-out"]


@pytest.mark.parametrize("typed", ["", "...", "2 * 0.4", "half", None])
def test_an_answer_that_cannot_be_read_is_not_the_first(sleep, typed):
    task = Workbook(lesson=0).get("first-score")
    task.check(typed)
    task.check(task.answer)
    assert "until Thursday 5 March" in repr(Review())
    sleep(3)
    review = Review()
    review.check(typed)
    sit(review)
    assert "you knew 1 of 1" in repr(review) and "until Thursday 12 March" in repr(review)


def test_running_a_lesson_again_moves_neither_the_schedule_nor_next(file, sleep):
    work(1)
    work(2, right=False)
    before = file.read_bytes()
    sleep(9)
    work(1)
    assert file.read_bytes() == before


def test_the_five_stay_until_all_are_answered(sleep):
    for lesson in (1, 2, 5):
        work(lesson)
    sleep(3)
    shown, first = [], {q.id for lesson in (1, 2, 5) for q in registry.by_lesson()[lesson]}
    for number in range(1, 6):
        shown.append(repr(Review()))
        assert shown[-1].startswith(f"**Question {number} of 5**")
        work(5 + number, right=False)  # which would all come first, were the five chosen again
        sleep(number % 2)
        review, other_tab = Review(), Review()
        assert repr(review) == shown[-1]
        assert review.variant.question.id in first
        review.check(review.variant.key)
        other_tab.give_up()
    review = Review()
    assert "you knew 5 of 5" in repr(review) and "due now" in repr(review)
    review.more()
    assert len(sit(review)) == 5


def test_a_question_is_named_and_helped_with_only_after_its_first_answer(sleep):
    work(6)
    sleep(3)
    review = Review()
    title = f"<strong>{review.variant.question.title}</strong>"
    telling = [title, "Macro and micro", "Hint 1", "Solution"]
    assert not any(words in review._html() for words in telling)
    review.check(wrong(review.variant))
    assert all(words in review._html() for words in telling)
    review.check('"><b>$x$')
    assert "<b>" not in review._html()


def test_lesson_00_says_when_a_review_is_due(sleep):
    def line():
        return re.findall(r"\(review.ipynb\):\*\* (.*)", Workbook(lesson=0).progress())

    assert line() == []
    work(0, right=False)
    assert line() == ["Nothing is due until Tuesday 3 March."]
    sleep(1)
    assert line() == ["1 question is due now."]


def test_every_question_that_lessons_leave_to_review_is_asked_once_its_lesson_is_worked(sleep):
    for lesson in (3, 4):
        work(lesson)
    sleep(3)
    review, asked = Review(), []
    while "Nothing is due" not in repr(review):
        review.more()
        asked += sit(review)
    listed = {q.id: q.kind for n in (3, 4) for q in registry.by_lesson()[n]}
    wanted = {*exercises.catalogue(3), *exercises.catalogue(4), *REVIEW_ONLY}
    assert sorted(asked) == sorted(x for x in wanted if listed.get(x) in ("number", "choice"))
    everything = pool(outline.here()).lessons.values()
    assert {id for lesson in everything for id in lesson.extras} == set(REVIEW_ONLY)


def test_what_release_1aa95ef_stored_is_due_at_once_and_keeps_its_numbers(file):
    shutil.copy(HERE / "progress_1aa95ef.json", file)
    old = json.loads(file.read_bytes())
    asked = sit(Review(), right=False)
    assert {"first-score", "stops-precision", "stops-recall"} <= set(asked)
    assert "search-precision" not in asked  # a friend's
    new = json.loads(file.read_bytes())
    for student, own in old["work"].items():
        for id, effort in own.items():
            assert effort.items() <= new["work"][student][id].items()
    assert Workbook(lesson=3, edition=2).get("stops-recall").answer == 0.8625


def own_course(folder, *calls):
    (folder / "notebooks").mkdir()
    source = OWN.read_text(encoding="utf-8")
    source += "from dataclasses import replace\nQUESTIONS += [replace(QUESTIONS[0], id='unset')]"
    (folder / "toxic.py").write_text(source, encoding="utf-8")
    code = "\n".join(['workbook = ce.exercises.Workbook(lesson="mine")', *calls])
    cells = [{"cell_type": "code", "source": code}]
    (folder / "notebooks" / "mine.ipynb").write_text(json.dumps({"cells": cells}), "utf-8")
    (folder / "course.toml").write_text(
        'notebooks = ["00_start_here", "mine", "review"]\npractice = ["toxic.py"]', "utf-8"
    )


def test_an_own_course_reviews_its_own_questions_and_no_other_lessons(file, sleep, monkeypatch):
    own_course(file.parent, 'workbook.get("specificity", file="toxic.py")')
    monkeypatch.chdir("notebooks")
    work(2)
    workbook = Workbook(lesson="mine")
    assert "○ Specificity" in workbook.progress()
    task = workbook.get("specificity", file="toxic.py")
    task._renew()
    assert task.check(task.answer)
    sleep(3)
    assert "set 2" in repr(Workbook(lesson="mine").get("specificity", file="toxic.py"))
    assert "1 of 1 solved" in Workbook(lesson="mine").progress()
    assert sit(Review()) == ["specificity", "unset"]


def test_own_questions_that_no_notebook_sets_wait_for_most_of_the_course(file, sleep):
    own_course(file.parent, 'workbook.get("which-beta")')
    work(0)
    sleep(3)
    assert sit(Review()) == ["first-score"]
    work("mine", "which-beta")
    sleep(3)
    assert sorted(sit(Review())) == ["specificity", "unset", "which-beta"]
