"""A typed prediction, through Run All, second thoughts and a second day."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import course_eval as ce
from course_eval.exercises import Workbook, progress


@given(st.lists(st.sampled_from([..., 1, 2, 3, "result", "restart"])))
def test_the_last_guess_before_the_result_is_the_one_shown(tmp_path_factory, steps):
    with pytest.MonkeyPatch.context() as patch:
        patch.delenv("COURSE_EVAL_PROGRESS")
        patch.chdir(tmp_path_factory.mktemp("day"))
        for step in [*steps, "result"]:
            workbook = Workbook(lesson=0)
            if step == "restart":
                progress._of_folder.cache_clear()
            elif step == "result":
                shown = repr(workbook.outcome("x", 7))
            else:
                workbook.predict("x", step)
    first = [*steps, "result"].index("result")
    before, after = ([x for x in part if x in (1, 2, 3)] for part in (steps[:first], steps[first:]))
    if before:
        expected = f"Your prediction: {before[-1]}"
    elif after:
        expected = f"Your prediction, typed after the result was shown: {after[0]}"
    else:
        expected = "You typed no prediction."
    assert shown == f"{expected}\nThe result: 7"


@pytest.mark.parametrize(
    ("guess", "value", "yours", "result"),
    [
        (0.8, 0.8251, "0.8", "0.825"),
        (80, 0.8251, "80", "0.825, or 82.5%"),
        ("80 %", np.float32(0.5), "80 %", "0.500, or 50%"),
        ("five per cent", 0.00012, "five per cent", "0.00012, or 0.012%"),
        (80, np.int64(1), "80", "1"),
        (12, 7.25, "12", "7.250"),
        (0, ce.precision(ce.Counts(tp=1, fp=3, fn=0, tn=0)), "0", "0.250"),
        ("lower", "recall", "lower", "recall"),
        (1e6, float("nan"), "1000000", "undefined"),
    ],
)
def test_both_are_shown_in_forms_that_can_be_compared(guess, value, yours, result):
    workbook = Workbook(lesson="lab_a")
    workbook.predict("x", guess)
    assert workbook.outcome("x", value).lines == [
        f"Your prediction: {yours}",
        f"The result: {result}",
    ]


def test_a_change_of_mind_is_told_that_the_first_stands_and_words_stay_text():
    workbook = Workbook(lesson=0)
    workbook.predict("x", "<b>*$y$")
    html = workbook.outcome("x", 1)._repr_html_()
    assert "<b>" not in html and "&lt;b&gt;*" in html
    assert "stands" in repr(workbook.predict("x", 1))
    assert "stands" not in repr(workbook.predict("x", "<b>*$y$"))


@pytest.mark.parametrize("name", [1, np.int64(1)])
def test_a_prediction_that_is_named_by_a_number_is_kept(file, name):
    Workbook(lesson=0).predict(name, 5)
    assert Workbook(lesson=0).outcome(name, 7).lines[0] == "Your prediction: 5"


def test_a_lab_sets_the_id_and_a_blank_keeps_it(file):
    for typed in ("typo", "s1", ""):
        Workbook(lesson="lab_a", student=typed)
    assert "Your id is s1" in repr(Workbook(lesson=3))
