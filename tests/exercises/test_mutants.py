"""A wrong function is never right, and a right one always is."""

import pytest

from course_eval import exercises
from course_eval.exercises import registry
from course_eval.exercises.observe import observe
from course_eval.exercises.variant import Variant
from tests import effort
from tests.exercises import mutants
from tests.exercises.by_hand import FUNCTIONS
from tests.exercises.programs import RIGHT, WRONG

every_function = pytest.mark.parametrize(
    "name",
    [
        name
        for name in exercises.catalogue()
        for question in list(registry.versions(name).values())[-1:]
        if question.kind == "function" and question.criterion is None
    ],
)


def students(**sizes):
    return [f"s{number}" for number in range(effort.share(**sizes))]


@pytest.mark.slow
@every_function
def test_no_mutant_that_behaves_differently_passes(name):
    counts = mutants.passes(name, students(usual=10, all=300))
    assert len(counts) >= 30
    assert not +counts


@every_function
def test_the_bugs_written_by_hand_are_bugs(name):
    assert all(mutants.difference(name, wrong) for wrong in WRONG[name])


@every_function
def test_right_answers_in_other_styles_pass(name):
    for student in students(usual=1, all=300):
        task = exercises.get(name, student=student)
        for style, right in enumerate([FUNCTIONS[name], *RIGHT.get(name, [])]):
            feedback = task.check(right)
            assert feedback.correct, (student, style, feedback)


def test_an_assignment_that_was_set_keeps_its_cases():
    """So the bug that its few cases let through still earns the mark that was given."""
    known, first_label = (
        registry.versions("write-majority-baseline"),
        WRONG["write-majority-baseline"][1],
    )
    marks = {0: set(), 1: set()}
    for student in range(40):
        old, new = (registry.variant(known, 1, student, "week 1", sets).inputs for sets in marks)
        assert new.cases[: len(old.cases)] == list(old.cases) != new.cases
        for sets, q in enumerate([old, new]):
            marks[sets].add(Variant(known[1], q).judge(observe(first_label, q.cases)).correct)
    assert marks == {0: {True, False}, 1: {False}}
