"""Every exercise, for hundreds of students."""

import json
import re
from importlib import import_module
from pathlib import Path

import pytest
from sklearn.metrics import cohen_kappa_score

import course_eval as ce
from course_eval import exercises
from course_eval.exercises import registry
from tests import effort
from tests.exercises.by_hand import solve

STUDENTS = [f"s{number:07d}" for number in range(300)]
every_exercise = pytest.mark.parametrize("name", exercises.catalogue())


def typed(task, answer):
    """A number as a student would give it: rounded as the question says."""
    if task.kind != "number":
        return answer
    places = re.search(r"at least (\d) decimal", repr(task))
    return round(float(answer), int(places[1])) if places else float(answer)


@every_exercise
def test_the_answer_worked_from_the_wording_is_right(name):
    """test_mutants.py tries right functions on more students."""
    function = exercises.get(name, student=0).kind in ("function", "case")
    for student in STUDENTS[: effort.share(quick=1, usual=3, all=10 if function else 300)]:
        task = exercises.get(name, student=student)
        answer = solve(task)
        if task.kind == "number":
            assert task.answer == pytest.approx(float(answer), abs=1e-8), student
        assert task.check(typed(task, answer)).correct, student


@every_exercise
def test_the_key_passes_and_each_mistake_gets_its_own_diagnosis(name):
    for student in STUDENTS[: effort.share(usual=1, all=15)]:
        task = exercises.get(name, student=student)
        assert task.check(task.answer).correct, student
        assert task.check(...).status == "blank"
        assert len(task.mistakes) >= 2
        for mistake, wrong in task.mistakes.items():
            feedback = task.check(typed(task, wrong))
            assert not feedback.correct and mistake in feedback.causes, student
            assert len(feedback.message) > 20


@pytest.mark.slow
@every_exercise
def test_students_and_attempts_get_different_questions(name):
    def seen(**who):
        task = exercises.get(name, **who)
        return repr(task) + repr(getattr(task.variant.inputs, "cases", ""))

    assert len({seen(student=student) for student in STUDENTS[:40]}) >= 20
    assert len({seen(student="s1", attempt=attempt) for attempt in range(10)}) >= 5
    assert seen(student="S123 ") == seen(student="s123")


@every_exercise
def test_hints_go_a_step_at_a_time_and_all_wording_is_filled_in(name):
    for student in STUDENTS[: effort.share(usual=1, all=20)]:
        task = exercises.get(name, student=student)
        first, second = task.hint(), task.hint()
        assert "Hint 1" in first and "Hint 2" not in first and "Hint 2" in second
        hints = [task.hint() for _ in range(5)][-1]
        assert "no more hints" in hints
        prose = re.sub(r"```.*?```|`.*?`", "", f"{task}{hints}{task.solution()}", flags=re.S)
        assert not re.search(r"[{}]|\bnan\b|\d\.\d{9}|−\s?-|\+ -", prose), prose
        if task.kind == "number":
            key = re.search(r"The answer is \*\*(.*)\*\*", task.solution())[1]
            assert task.check(key).correct


def test_every_question_is_in_an_edition_and_every_mistake_has_words():
    for lesson, questions in registry.by_lesson().items():
        listed = import_module(f"course_eval.exercises.bank.lesson{lesson:02}").QUESTIONS
        assert [each.id for each in listed] == exercises.catalogue(lesson)
        set_ever = {pair for edition in registry.editions(lesson) for pair in edition.items()}
        assert set_ever == {(each.id, each.version) for each in questions}
        for each in questions:
            assert each.kind == "choice" or all(" " in x for x in each.summaries.values())
    assert exercises.get("perfect-recall", student=0).check(lambda words: False).summary


def test_editions_that_have_gone_out_set_what_they_did():
    released = json.loads(Path(__file__).with_name("editions_1aa95ef.json").read_bytes())
    for name, versions in released.items():
        assert [*registry.of_edition(*map(int, name.split())).items()] == [*versions.items()]


@pytest.mark.parametrize("name", ["stops-recall", "stops-accuracy"])
def test_fn_and_tn_cannot_be_mistaken_for_each_other_unnoticed(name):
    def equal(version):
        known = registry.versions(name)
        drawn = (registry.variant(known, version, each, 0).inputs for each in STUDENTS[:100])
        return sum(q.fn == q.tn for q in drawn)

    assert equal(2) > equal(3) == 0


@pytest.mark.parametrize(
    ("name", "library"),
    [
        ("write-kappa", cohen_kappa_score),
        (
            "write-corrected-score",
            lambda judge, human: ce.judged_score(judge=judge, human=human, positive=1).estimate,
        ),
    ],
)
def test_a_function_that_students_write_gives_the_librarys_result(name, library):
    assert exercises.get(name, student="s1").check(library).correct
