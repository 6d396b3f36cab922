"""A diagnosis is true or absent, and the exported ranges give the checker's verdicts."""

import math
import random
from dataclasses import replace
from itertools import takewhile

import pytest

from course_eval import exercises
from course_eval.exercises import Mistake, registry
from course_eval.exercises.observe import observe
from course_eval.exercises.task import Task
from course_eval.exercises.variant import Variant
from tests import effort
from tests.exercises import diagnoses


def of_kind(kind):
    names = [x for x in exercises.catalogue() if exercises.get(x, student=0).kind == kind]
    return pytest.mark.parametrize("name", names)


@pytest.mark.slow
@of_kind("number")
def test_each_slip_is_named_for_95_percent_and_misnamed_or_right_for_under_1(name):
    assert not diagnoses.shortfalls(diagnoses.measure(name, diagnoses.STUDENTS))


@of_kind("number")
def test_the_slips_of_a_few_students_are_named(name):
    students = diagnoses.STUDENTS[: effort.share(quick=2, usual=2, all=5)]
    counts = diagnoses.total(diagnoses.measure(name, students))
    assert diagnoses.share_named(counts) >= 0.95
    assert counts["misnamed"] + counts["marked right"] < 0.01 * counts.total()


@of_kind("number")
def test_the_ranges_agree_with_the_checker_on_typed_numbers(name):
    rng = random.Random(name)
    for student in range(effort.share(usual=1, all=5)):
        task = exercises.get(name, student=student)
        verdicts, places = task.variant.verdicts, task.variant.question.decimals
        ends = [end for low, high, _ in verdicts[:-1] for end in (low, high)]
        for end in [*ends[:2], *rng.choices(ends, k=effort.share(quick=2, usual=6, all=12)), 1e9]:
            typed = f"{end:.{places + rng.randint(0, 2)}f}"
            first = next(x.feedback for x in verdicts if x.low <= float(typed) <= x.high)
            assert task.check(typed) == first


@of_kind("number")
def test_only_numbers_near_the_key_are_right(name):
    """A table's rounding can move the answer by a few units in the last place, and no more."""
    for student in range(effort.share(quick=2, usual=3, all=100)):
        task = exercises.get(name, student=student)
        unit = 10.0**-task.variant.question.decimals
        for low, high, _ in takewhile(lambda each: each.feedback.correct, task.variant.verdicts):
            assert high - low < 2 * unit
            assert math.isclose((low + high) / 2, task.answer, abs_tol=8 * unit, rel_tol=0.08)


@of_kind("choice")
def test_the_ranges_agree_with_the_checker_on_letters(name):
    task = exercises.get(name, student="s1")
    *options, _ = task.variant.verdicts
    assert [task.check("abcdefgh"[x.low]) for x in options] == [x.feedback for x in options]
    assert [x.feedback.correct for x in options] == [True] + [False] * (len(options) - 1)


def test_a_diagnosis_can_be_added_without_a_change_to_the_numbers():
    old = registry.versions("first-score")[1]
    added = [
        Mistake("twice", lambda q: 2 * old.key(q), "Doubled."),
        Mistake("same", old.answer, ""),
    ]
    new = replace(old, more_mistakes=added)
    for student in range(20):
        q = registry.variant({1: new}, 1, student, 0).inputs
        assert q == registry.variant({1: old}, 1, student, 0).inputs
        assert Task(Variant(new, q)).check(2 * old.key(q)).mistake == "twice"
        assert Task(Variant(new, q)).check(old.key(q)).correct


def test_an_error_that_equals_a_valid_method_is_not_called_valid():
    task = exercises.get("macro-f1", student="s1")
    (valid,) = [x for x in task.variant.question.mistakes if x.name == "f1-of-macro-averages"]
    question = replace(
        task.variant.question, more_mistakes=[Mistake("slip", valid.gives, "A slip.")]
    )
    feedback = question.judge(task.variant.inputs, observe(task.mistakes[valid.name]))
    assert feedback.status == "mistake" and {valid.name, "slip"} <= set(feedback.causes)
