"""On an instructor's own question, a right answer never fails and a wrong one never passes."""

import json
import math
import random
import subprocess
import sys
from collections import Counter
from contextlib import nullcontext
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import course_eval as ce
from course_eval import exercises
from course_eval.answers import pool
from course_eval.exercises import Choice, Function, Mistake, Number, Option, Written, registry
from course_eval.exercises.dice import Dice
from course_eval.exercises.markup import markdown_html
from course_eval.exercises.observe import observe, received
from course_eval.exercises.task import Task
from course_eval.exercises.values import outline
from course_eval.exercises.variant import Shown
from tests import effort
from tests.exercises.mutants import untimed

STUDENTS = range(effort.share(usual=4, all=40))


def own(kind, student=0, **fields):
    """A question that has been accepted for setting, with one student's numbers."""
    usual = {"id": "own", "title": "Own", "text": "Answer.", "hints": ["Think."], "solution": ""}
    known = {1: kind(**usual | {"draw": lambda dice: {"n": dice.integer(15, 30)}} | fields)}
    registry.require_fair(known, 1)
    return Task(registry.variant(known, 1, student, 0))


def function(answer, student=0, **fields):
    def draw(dice):
        return {"cases": [(n,) for n in dice.sample(range(15, 40), 6)]}

    return own(Function, student, **{"draw": draw, "answer": answer} | fields)


# The key, other right functions, and wrong ones.
FUNCTIONS = {
    "set": (
        lambda n: set(range(n)),
        [lambda n: frozenset(np.arange(n)[::-1]), lambda n: dict.fromkeys(range(n)).keys()],
        [lambda n: set(), lambda n: set(range(n + 1)), lambda n: "<a set>", lambda n: range(n)],
    ),
    "set of spans": (
        lambda n: {(0, n, "PER"), (n, 99, "LOC")},
        [lambda n: {(np.int64(n), 99.0, np.str_("LOC")), (0, n, "PER")}],
        [lambda n: {(0, n, "LOC"), (n, 99, "PER")}],
    ),
    "dict by number": (
        lambda n: {1: n, 2: 0.5},
        [lambda n: {2.0: 0.5, np.int64(1): n}, lambda n: Counter({1: n, 2: 0.5})],
        [lambda n: {"1": n, "2": 0.5}, lambda n: {1: n}],
    ),
    "dict by pair": (
        lambda n: {("a", "b"): n},
        [lambda n: {(np.str_("a"), "b"): n}],
        [lambda n: {("b", "a"): n}],
    ),
    "tiny": (
        lambda n: 0.5**n,
        [
            lambda n: Fraction(1, 2**n),
            lambda n: float(f"{0.5**n:.3g}"),
            lambda n: np.float32(2.0**-n),
        ],
        [lambda n: 0, lambda n: 0.5 ** (n + 1), lambda n: -(0.5**n), lambda n: 1.02 * 0.5**n],
    ),
    "tiny beside large": (
        lambda n: {"n": n, "mean": n / 7, "z": n / 3, "p": 0.1**n},
        [lambda n: {"n": n, "mean": round(n / 7, 3), "z": n / 3, "p": 10.0**-n}],
        [lambda n: {"n": n, "mean": n / 7, "z": n / 3, "p": 0}],
    ),
    "growing list of tiny": (
        lambda n: [1e-6 / k for k in range(1, n)],
        [lambda n: 1e-6 / np.arange(1, n)],
        [lambda n: [1e-6 / k for k in range(1, n - 1)] + [0]],
    ),
    "share": (lambda n: 3 / n, [lambda n: round(3 / n, 3)], [lambda n: 3 / (n + 1)]),
    "huge whole": (
        lambda n: 3**n * 10**6,
        [lambda n: Fraction(3) ** n * 1e6, lambda n: int(f"{3**n}000000")],
        [lambda n: 3**n * 10**6 + 1, lambda n: 10**400, lambda n: math.inf],
    ),
    "huge float": (
        lambda n: math.exp(2 * n),
        [lambda n: math.e**n * math.e**n],
        [lambda n: math.exp(2 * n) * 1.000001, lambda n: math.inf],
    ),
    "not a number": (
        lambda n: [n, math.nan, math.inf],
        [lambda n: np.array([n, np.nan, np.inf])],
        [lambda n: [n, 0, math.inf], lambda n: [n, None, math.inf], lambda n: [n, math.nan, 1e308]],
    ),
    "truth": (
        lambda n: (n % 2 == 0, n),
        [lambda n: (np.int64(n) % 2 == 0, n)],
        [lambda n: (str(n % 2 == 0), n), lambda n: (n % 2 == 1, n)],
    ),
    "long text": (
        lambda n: "x" * 2000 + str(n),
        [lambda n: np.str_(f"{'x' * 2000}{n}")],
        [lambda n: "x" * 2001, lambda n: "X" * 2000 + str(n)],
    ),
    "long list": (
        lambda n: [0] * 1100 + [n],
        [lambda n: pd.Series([0] * 1100 + [n])],
        [lambda n: [0] * 1101],
    ),
    "deep": (lambda n: [[[[[n]]]]], [lambda n: np.full((1,) * 5, n)], [lambda n: [[[[[0]]]]]]),
    "counts": (
        lambda n: ce.Counts(tp=n, fp=1, fn=2, tn=3),
        [lambda n: {"tp": n, "fp": 1, "fn": 2, "tn": 3}],
        [lambda n: ce.Counts(tp=n, fp=2, fn=1, tn=3)],
    ),
}


@pytest.mark.parametrize("name", FUNCTIONS)
def test_functions_are_judged_alike_in_a_lesson_and_from_a_saved_answer(name):
    key, right, wrong = FUNCTIONS[name]
    for student in STUDENTS[: effort.share(usual=1, all=5)]:
        task = function(key, student)
        for at, answer in enumerate([key, *right, *wrong]):
            feedback = task.check(answer)
            assert feedback.correct == (at <= len(right)), (at, feedback)
            saved = json.loads(json.dumps(task.variant.shown.observe(answer)))
            assert task.variant.judge(received(saved)) == feedback


LEAVES = st.none() | st.integers() | st.text("ab1", max_size=2)
VALUES = st.recursive(
    LEAVES,
    lambda parts: (
        st.lists(parts, max_size=3)
        | st.frozensets(LEAVES, max_size=3)
        | st.dictionaries(LEAVES, parts, max_size=3)
    ),
    max_leaves=5,
)


@given(VALUES, VALUES)
def test_exact_results_match_just_when_python_finds_them_equal(key, other):
    question = Function(
        id="x", title="", text="", hints=["."], solution="",
        draw=lambda dice: {"cases": [()]}, answer=lambda: [key],
    )  # fmt: skip
    variant = registry.variant({1: question}, 1, 0, 0)
    for value in (key, other):
        observed = observe(lambda x=value: [x], [()], timer=untimed)
        assert variant.judge(observed).correct == (value == key)


def test_mistakes_are_told_apart_among_sets_and_tiny_numbers():
    for name in ("set", "tiny"):
        key, _, (slip, *_) = FUNCTIONS[name]
        task = function(key, mistakes=[Mistake("slip", slip, "No.")])
        assert task.check(slip).mistake == "slip"


def test_mistakes_with_one_name_each_keep_their_own_feedback():
    mistakes = [
        Mistake("off", lambda q: q.n / 50, "Too few."),
        Mistake("off", lambda q: q.n / 90, "Too many."),
        Mistake("percentage", lambda q: q.n / 100, "Not out of 100."),
    ]
    task = own(Number, answer=lambda q: q.n / 70, mistakes=mistakes)
    for each in mistakes:
        assert task.check(each.gives(task.variant.inputs)).message == each.feedback
    assert "Divide it by 100" in task.check(100 * task.answer).message


def test_the_dice_take_numpys_integers():
    def drawn(whole):
        return own(
            Number, draw=lambda dice: {"n": dice.integer(1, whole(99))}, answer=lambda q: q.n
        )

    assert drawn(np.int64).answer == drawn(int).answer


@pytest.mark.parametrize("high", [*range(2, 13), *(n / 2 for n in range(4, 25))], ids=repr)
def test_a_bound_is_refused_just_when_the_dice_would_not_give_each_whole_number(high):
    """The dice themselves stay as they are, for the questions that have gone out."""
    is_fair = {Dice(n).integer(1, high) for n in range(200)} == set(range(1, int(high) + 1))
    with nullcontext() if is_fair else pytest.raises(ValueError, match="needs integers"):
        own(Number, draw=lambda dice: {"n": dice.integer(1, high)}, answer=lambda q: q.n)


def test_decimals_sets_the_places_of_a_function():
    assert function(lambda n: 0.5**n, decimals=3).check(lambda n: 0).correct
    assert not function(lambda n: n / 41, decimals=5).check(lambda n: round(n / 41, 3)).correct


def options(*texts):
    return [Option(f"option-{at}", text, "No.") for at, text in enumerate(texts)]


@pytest.mark.parametrize(
    ("kind", "fields", "cause"),
    [
        (Function, {"answer": lambda n: pd.DataFrame({"n": [n]})}, "a DataFrame, which cannot"),
        (Function, {"answer": lambda n: [n, (x for x in "ab")]}, "a generator, which cannot"),
        (Function, {"answer": lambda n: [n] * 20_001}, "very large list"),
        (Function, {"answer": lambda n: None}, "same result on every case"),
        (Function, {"answer": lambda n: n > 0}, "same result on every case"),
        (Function, {"answer": lambda n: random.random()}, "the same every time"),
        (Function, {"answer": abs, "draw": lambda dice: {"cases": []}}, "at least one case"),
        (Function, {"answer": math.sqrt, "more_cases": [lambda dice: [(-1,)]]}, "raised ValueE"),
        (Number, {"answer": lambda q: 0.5**q.n}, "0 would be marked right"),
        (Number, {"answer": lambda q: 1 / q.n, "decimals": 0}, "0 would be marked right"),
        (Number, {"answer": lambda q: math.factorial(q.n), "decimals": 0}, "over 13 figures"),
        (Number, {"answer": lambda q: 1 / q.n, "decimals": 10}, "from 0 to 8"),
        (Number, {"answer": lambda q: math.nan}, "finite"),
        (Number, {"answer": lambda q: q.n, "hints": ["Use {m}."]}, "do not name an input"),
        (Number, {"answer": lambda q: q.n, "needs": "ztable"}, "needs is 'ztable'"),
        (Number, {"answer": lambda q: q.n, "corrects": 1}, "must name an earlier version"),
        (Number, {"answer": lambda q: q.n, "corrects": 0}, "must name an earlier version"),
        (Number, {"answer": abs, "draw": lambda dice: dice.sample("ab", 3)}, "pick 3 of 2"),
        (Number, {"answer": abs, "draw": lambda dice: dice.integer(0.5, 9)}, "needs integers"),
        (Function, {"answer": abs, "more_cases": [lambda dice: dice.integer(1, 1e3)]}, "needs int"),
        (Choice, {"answer": "x", "options": [Option("x", "One"), Option("x", "Two")]}, "name 'x'"),
        (Choice, {"answer": "option-0", "options": options(*map(str, range(27)))}, "2 to 26"),
    ],
)
def test_a_question_that_cannot_be_marked_is_refused(kind, fields, cause):
    with pytest.raises(ValueError, match=cause):
        function(**fields) if kind is Function else own(kind, **fields)


@pytest.mark.parametrize(
    "texts",
    [
        ("A", "B"),
        ("b", "a", "c"),
        ("(a)", "(b)"),
        ("A", "B", "Neither"),
        ("5", ".5", "0.5"),
        ("t", "T"),
    ],
)
def test_options_that_look_like_letters_or_like_each_other(texts):
    for student in range(effort.share(usual=6, all=100)):
        task = own(Choice, student, options=options(*texts), answer="option-0")
        for letter, text in zip("abc", task.variant.shown.options, strict=False):
            assert (
                task.check(letter).correct
                == task.check(f"({letter})").correct
                == (text == texts[0])
            )
            if text != texts[0]:
                assert task.check(letter).summary == text
            if text.strip("()") not in "abc":  # a small letter always means the letter
                by_text = task.check(text)
                clash = text in "AB" and text.lower() != letter
                assert by_text.status == ("unreadable" if clash else task.check(letter).status)


def test_an_option_that_reads_as_the_right_one_is_right():
    task = own(Choice, options=options("{n}", "{n:d}", "0"), answer="option-0")
    assert [task.check(x).correct for x in "abc"] == [x != "0" for x in task.variant.shown.options]
    assert list(task.mistakes) == ["option-2"]


@pytest.mark.parametrize(
    ("answer", "exact", "decimals"),
    [
        (lambda q: q.n / 7, lambda n: Fraction(n, 7), 0),
        (lambda q: q.n * 1e9 * 1.1, lambda n: Fraction(n * 11 * 10**8), 0),
        (lambda q: -q.n / 7e5, lambda n: Fraction(-n, 700_000), 8),
        (lambda q: np.float32(q.n) / 7, lambda n: Fraction(n, 7), 1),
        (lambda q: q.n * 1e8 / 7, lambda n: Fraction(n * 10**8, 7), 3),
    ],
)
def test_a_number_rounded_as_asked_is_right_and_two_units_away_is_not(answer, exact, decimals):
    for student in STUDENTS:
        task = own(Number, student, answer=answer, decimals=decimals)
        rounded, unit = round(exact(task.variant.inputs.n), decimals), Fraction(1, 10**decimals)
        assert task.check(rounded).correct
        assert not task.check(rounded + 2 * unit).correct and not task.check(rounded - 2 * unit)


def test_slips_in_python_are_named():
    task = exercises.get("write-f-beta", student="s1")
    caret = task.check(lambda p, r, beta: (1 + beta ^ 2) * p * r / (beta ^ 2 * p + r))
    assert caret.mistake == "caret-for-power" and "**" in caret.message
    assert function(lambda n: n**2).check(lambda n: n ^ 2).mistake == "caret-for-power"
    assert function(lambda n: n + 1 - n % 2 * 2).check(lambda n: n ^ 1).correct
    assert task.check(lambda p, r, beta: float(input("beta?"))).mistake == "asks-for-input"
    quoted = exercises.get("perfect-recall", student="s1").check(lambda words: "True")
    assert "no quotes" in quoted.message and "the text 'True'" in quoted.detail


def test_what_a_student_sees_is_stored_exactly_or_refused():
    case = ((1, 2.0), {"a": {3}, 4: None}, [-math.inf, True], ce.Counts(tp=1, fp=2, fn=3, tn=4))
    shown = Shown(
        "function", "Write it.", cases=[case, (np.eye(2, dtype="int8"), np.float32("nan"))]
    )
    packed = pool.pack([shown])
    json.dumps(pool.unpacked(packed), allow_nan=False)  # raises unless it is strict JSON
    _, back = pool.pick(packed, "own", "s1", "hw1")
    assert repr(back) == repr(shown)
    with pytest.raises(ValueError, match="holds a DataFrame"):
        pool.pack([Shown("function", "", cases=[(pd.DataFrame(),)])])


def test_the_outline_of_a_key_is_the_one_that_old_records_digest():
    """The expected value is what release 1aa95ef observed."""
    key = [{1}, {2: 2**60}, [[[3]]], np.array([True]), pd.array([1]), "x" * 1001, [0] * 1001]
    assert outline(key) == [
        "<a set>",
        {"2": 1.152921504606847e18},
        [["<a list>"]],
        [True],
        "<a IntegerArray>",
        "x" * 1000,
        "<a list>",
    ]


def test_a_file_may_hold_written_questions(tmp_path):
    file = tmp_path / "mine.py"
    file.write_text(
        "from course_eval.exercises import Written\n"
        'QUESTIONS = [Written(id="why", title="Why", text="Why {a}?", rubric=["1: x", "1: y"])]'
    )
    assert registry.read_file(file)[0].rubric == ("1: x", "1: y")
    with pytest.raises(ValueError, match="written question, which only a person"):
        exercises.get("why", student="s1", file=file)
    for rubric in ({"x": 1}, None):
        with pytest.raises(TypeError, match="rubric a list of texts"):
            Written(id="why", title="Why", text="Why?", rubric=rubric)


@pytest.mark.parametrize(
    ("text", "formulas", "kept"),
    [
        (r"$F_1$, $\frac{a}{b}$ and $`x^{2}`$ of {n}", 3, "of 20"),
        ("$$x^{2}$$", 1, 'display="block"'),
        ("${n}-${n}, ${n} and ${n}, or $5 and $9000", 0, "20 and <span>$</span>20"),
        (r"`$x$` and \$x\$", 0, "<code>"),
    ],
)
def test_formulas_are_typeset_and_prices_are_not(text, formulas, kept):
    task = own(Number, text=text, draw=lambda dice: {"n": 20}, answer=lambda q: q.n)
    html = markdown_html(task.variant.body)
    assert html.count("<math") == formulas and kept in html and "error" not in html


def test_observing_and_judging_need_only_the_standard_library():
    script = """
import sys
before = set(sys.modules)
from course_eval.exercises import Function, registry
question = Function(id="x", title="", text="", hints=["."], solution="", answer=lambda n: n,
    draw=lambda dice: {"cases": [(1,), (2,)]})
variant = registry.variant({1: question}, 1, 0, 0)
assert variant.judge(variant.shown.observe(lambda n: n))
print(*{name.partition(".")[0] for name in set(sys.modules) - before} - sys.stdlib_module_names)
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "course_eval\n"
