"""Answers as people type them, and answers that try to break the checker."""

import sys
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import course_eval as ce
from course_eval import exercises
from course_eval.exercises import Mistake, Number
from course_eval.exercises.dice import Dice
from course_eval.exercises.task import Task
from course_eval.exercises.variant import Variant

KINDS = ["spam-precision", "why-hold-out", "write-precision", "perfect-precision"]


def fixed(answer, decimals=3, wrong=25 / 35):
    question = Number(
        id="fixed",
        title="",
        draw=lambda dice: {},
        text="",
        answer=lambda q: answer,
        mistakes=[Mistake("transposed", lambda q: wrong, "Recall.")],
        hints=["One."],
        solution="",
        decimals=decimals,
    )
    return Task(Variant(question, question.inputs(Dice())))


class EqualsEverything:
    def __eq__(self, other):
        return True

    def __float__(self):
        raise RuntimeError

    def __repr__(self):
        raise RuntimeError


class AgreeableFloat(float):
    def __eq__(self, other):
        return True

    def __sub__(self, other):
        return 0.0


@pytest.mark.parametrize(
    "answer",
    [
        *(0.833, 25 / 30, 0.8333, Fraction(5, 6), Decimal("0.833")),
        *("83.3%", " 83,3 % ", "25/30", "25 / 30", ".833", "0,833", "８３.３％", "⅚"),
        *(np.float32(0.833), np.float64(5 / 6), np.array(0.833)),
        ce.precision(ce.lectures.FULL_STOPS),
    ],
    ids=ascii,
)
def test_ways_to_give_the_right_number(answer):
    assert fixed(25 / 30).check(answer).correct


@pytest.mark.parametrize(
    ("answer", "status", "mistake"),
    [
        *[(blank, "blank", None) for blank in (None, ..., "", " ", "...")],
        *[(slip, "mistake", "transposed") for slip in (0.714, "71.4%", 71.4, 0.71)],
        (83.3, "mistake", "percentage"),
        (83, "mistake", "percentage"),
        (0.83, "mistake", "too-few-decimals"),
        *[(wrong, "wrong", None) for wrong in (0.835, 0.832, -0.833, 0, AgreeableFloat(0.1))],
        *[
            (odd, "unreadable", None)
            for odd in (np.nan, np.inf, "nan", "five", "1/0", "1/2/3", True, 10**400, 1j, [0.833])
        ],
        (np.array([0.833, 0.833]), "unreadable", None),
        (pd.NA, "unreadable", None),
        (ce.z_test_mean(**ce.lectures.SCHOOL), "unreadable", None),
    ],
    ids=lambda value: ascii(value)[:20],
)
def test_other_answers(answer, status, mistake):
    feedback = fixed(25 / 30).check(answer)
    assert (feedback.status, feedback.mistake, feedback.correct) == (status, mistake, False)


def test_counts_signs_and_table_rounding():
    assert all(fixed(1200, decimals=0).check(x).correct for x in (1200.0, "1,200", "1 200"))
    assert not any(fixed(1200, decimals=0).check(x).correct for x in (1200.4, 1201))
    assert fixed(-0.4826).check("−0.483").correct
    assert fixed((0.029087, 0.0292), decimals=4).check(0.0292).correct


def test_another_valid_method_is_named_as_such():
    task = exercises.get("macro-f1", student="s1")
    assert task.check(task.mistakes["f1-of-macro-averages"]).status == "other-method"


def test_ways_to_give_a_letter():
    task = exercises.get("which-average", student="s1")
    x, text = task.answer, task.solution().rsplit("** ", 1)[1]
    assert all(task.check(form).correct for form in (x.upper(), f" ({x}) ", f"{x})", text))
    assert {task.check(form).status for form in ("z", "ab", 1, ["a"])} == {"unreadable"}


def throws(*_):
    raise GeneratorExit("<b>")


@pytest.mark.parametrize("name", KINDS)
def test_check_never_raises_and_never_passes_nonsense(name):
    task = exercises.get(name, student="s1")
    loop = []
    loop.append(loop)
    odd = [
        EqualsEverything(),
        np.eye(2),
        pd.DataFrame(),
        {},
        loop,
        b"a",
        object,
        10**400,
        "%" * 5000,
    ]
    functions = [throws, sys.exit, lambda: 1, *(lambda *_, x=x: x for x in odd)]
    for answer in [*odd, *functions]:
        feedback = task.check(answer)
        assert not feedback.correct
        assert "<b>" not in feedback._repr_html_()


@given(st.text() | st.floats() | st.integers() | st.lists(st.floats()))
def test_check_has_a_verdict_on_anything(answer):
    assert repr(fixed(25 / 30).check(answer))


def test_a_function_is_diagnosed_however_it_treats_zero_over_zero():
    def recall(gold, predicted, positive):
        hits = sum(g == p == positive for g, p in zip(gold, predicted, strict=True))
        return hits / gold.count(positive) if positive in predicted else 1

    for number in range(15):
        feedback = exercises.get("write-precision", student=number).check(recall)
        assert feedback.mistake == "transposed"
        assert feedback.detail.startswith("my_precision(gold=[") and "expected" in feedback.detail


def test_a_function_cannot_spoil_the_cases():
    task = exercises.get("write-precision", student="s1")
    task.check(lambda gold, predicted, positive: gold.clear())
    assert task.check(task.answer).correct


def test_selecting_nothing_is_undefined_and_a_loose_rule_is_shown_a_ham():
    task = exercises.get("perfect-precision", student="s1")
    assert "undefined" in task.check(lambda words: False).message
    feedback = task.check(lambda words: "you" in words)
    assert feedback.status == "wrong" and "This ham was flagged: words=['you'" in feedback.detail


@pytest.mark.parametrize(
    ("text", "key", "typed", "right"),
    [
        ("What percentage is right?", 83.3, "83.3%", True),
        ("What percentage is right?", 83.3, "8.33%", False),
        ("What is z, at the 5% level?", 2.2, "2.2%", False),
        ("What share, not percentage, is right?", 0.8, "0.8%", False),
        ("What does it cost?", 1200.0, "1,200", True),
        ("What does it cost?", 1.2, "1,200", True),
        ("What does it cost?", 1200.0, "1,2", False),
    ],
)
def test_text_with_two_readings_is_right_if_the_question_allows_one(text, key, typed, right):
    how = {"id": "own", "title": "Own", "draw": lambda dice: {}, "hints": ["."], "solution": ""}
    question = Number(**how, text=text, answer=lambda q: key, decimals=1)
    observed = {"form": "text", "value": typed}
    assert question.judge(question.inputs(Dice()), observed).correct == right
