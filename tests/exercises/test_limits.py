"""A function that loops, prints or forgets to return gets a short answer that says so."""

import itertools
import sys
import threading
import time

import pytest

from course_eval import exercises
from course_eval.exercises import limits
from course_eval.exercises.observe import observe


def check(function, name="write-f-beta"):
    task = exercises.get(name, student="s1")
    return task.variant.judge(observe(function, task.variant.inputs.cases, seconds=0.1))


def spins(*_):
    while True:
        pass


def prints_for_ever(*_):
    while True:
        print("still here")
        print("x" * 5000, file=sys.stderr)


def catches_everything(*_):
    while True:
        try:
            for _ in itertools.count():
                pass
        except:  # noqa: E722
            pass


def catches_and_returns(*_):
    try:
        spins()
    except:  # noqa: E722
        return 0


def sleeps(*_):
    while True:
        time.sleep(0.01)


def sums_without_end(*_):
    return sum(x for x in itertools.count())


@pytest.mark.parametrize("name", ["write-f-beta", "perfect-recall"])
@pytest.mark.parametrize(
    "loop",
    [spins, prints_for_ever, catches_everything, catches_and_returns, sleeps, sums_without_end],
)
def test_an_endless_loop_is_stopped_and_leaves_no_thread(loop, name, capsys):
    before = set(threading.enumerate())
    feedback = check(loop, name)
    assert feedback.mistake == "too-slow" and "(" in feedback.detail
    for thread in set(threading.enumerate()) - before:
        thread.join(10)
        assert not thread.is_alive()
    printed = capsys.readouterr()
    assert printed.out.count("\n") <= 11 and len(printed.out + printed.err) < 4200


@pytest.mark.slow
def test_check_itself_has_the_limit():
    assert exercises.get("write-holm", student="s1").check(spins).mistake == "too-slow"


def test_the_input_that_never_ends_is_shown():
    assert "beta=10)" in check(lambda p, r, beta: spins() if beta == 10 else 0).detail


def test_many_slow_calls_are_limited_together():
    assert len(limits.in_time([lambda: time.sleep(0.03)] * 1000, 0.1)) < 1000


def test_a_right_function_may_print_and_its_first_lines_are_shown(capsys):
    task = exercises.get("perfect-recall", student="s1")
    assert task.check(lambda words: print("looking") or True).correct
    assert capsys.readouterr().out == "looking\n" * 10 + "[The rest is not shown.]\n"


def test_a_huge_result_or_error_gives_short_feedback():
    task = exercises.get("write-holm", student="s1")
    for function in (
        lambda ps: "x" * 10**6,
        lambda ps: [0.1] * 10**6,
        lambda ps: [["x" * 1000] * 100] * 10,
        lambda ps: {}["x" * 10**6],
    ):
        assert len(repr(task.check(function))) < 3000


def test_endless_recursion_is_an_ordinary_error():
    def again(pvalues):
        return again(pvalues)

    assert "RecursionError" in exercises.get("write-holm", student="s1").check(again).detail


FUNCTIONS = [x for x in exercises.catalogue() if exercises.get(x, student=0).kind == "function"]


@pytest.mark.parametrize("name", FUNCTIONS)
def test_printing_and_a_missing_return_are_named(name, capsys):
    task = exercises.get(name, student="s1")

    def prints(*given):
        print(task.answer(*given))

    def forgets(*given):
        task.answer(*given)

    def not_begun(*given): ...

    assert task.check(prints).mistake == "prints-result"
    assert capsys.readouterr().out.count("\n") <= 11
    assert task.check(forgets).mistake == "no-return"
    assert task.check(not_begun).status == task.check(lambda *_: ...).status == "blank"


def test_a_return_on_only_one_path_is_named():
    def zero_forgotten(p, r, beta):
        if p + r > 0:
            return (1 + beta**2) * p * r / (beta**2 * p + r)

    assert exercises.get("write-f-beta", student="s1").check(zero_forgotten).mistake == "no-return"


def test_a_rule_with_no_else():
    """Its None means "do not flag", unless the rule never flags anything."""
    task = exercises.get("perfect-precision", student="s1")

    def cautious(words):
        if {"remove", "money", "address"} <= set(words):
            return True

    def never(words):
        if "no such word" in words:
            return True

    assert task.check(cautious).correct
    assert task.check(never).mistake == "no-return"
