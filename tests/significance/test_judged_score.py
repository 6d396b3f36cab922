"""A judge's corrected score, against exact fractions and SciPy's exact interval."""

from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx
from scipy.stats import binomtest

import course_eval as ce

pytestmark = pytest.mark.filterwarnings("error")
JUDGE, HUMAN = [1, 1, 1, 0, 0, 1, 1, 0], [1, None, 0, 0, 1, 1, None, None]


@given(st.lists(st.tuples(st.booleans(), st.none() | st.booleans()), max_size=40))
def test_each_item_counts_as_people_rated_those_with_the_same_verdict(rows):
    rows = [*rows, (False, False)]
    judge, human = zip(*rows, strict=True)

    def rated(verdict):
        labels = [h for j, h in rows if j == verdict and h is not None] or [verdict]
        return Fraction(sum(labels), len(labels))

    found = ce.judged_score(judge=judge, human=human, positive=True)
    assert found.estimate == approx(float(sum(map(rated, judge)) / len(rows)))
    assert 0 <= found.low <= found.estimate <= found.high <= 1 and found.has_width
    assert found.uncorrected == approx(np.mean(judge))
    assert (found.counts.fp, found.counts.fn) == (
        rows.count((True, False)),
        rows.count((False, True)),
    )


def test_a_judge_that_passes_everything_leaves_the_peoples_exact_interval():
    human = [1] * 21 + [0] * 9 + [None] * 99_970
    found = ce.judged_score(judge=np.ones(100_000), human=human, positive=1, confidence=0.9)
    assert [found.low, found.high] == approx([*binomtest(21, 30).proportion_ci(0.9)], abs=1e-6)
    assert "the judge's word stands" in repr(found)


def test_a_good_judge_narrows_the_peoples_interval():
    random = np.random.RandomState(0)
    right = random.rand(5000) < 0.6
    human = pd.Series(right).where(np.arange(5000) < 200)
    found = ce.judged_score(judge=right ^ (random.rand(5000) < 0.05), human=human, positive=True)
    alone = ce.wilson_interval(successes=right[:200].sum(), n=200)
    assert found.high - found.low < 0.7 * (alone.high - alone.low)
    assert "corrected score" in repr(ce.plots.intervals(found, xlabel="accuracy"))


@pytest.mark.parametrize("blank", [None, np.nan, pd.NA, "", " "])
@pytest.mark.parametrize("form", [list, iter, pd.Series, pd.Categorical])
def test_words_and_any_blank_give_the_same(form, blank):
    words = {1: "right", 0: "wrong", None: blank}
    judge, human = (form([words[x] for x in column]) for column in (JUDGE, HUMAN))
    found = ce.judged_score(judge=judge, human=human, positive="right")
    assert found == ce.judged_score(judge=JUDGE, human=HUMAN, positive=1)


@pytest.mark.parametrize(
    ("judge", "human", "words"),
    [
        ([1, 0, 1], [1, 0], "None where no person"),
        ([1, 0], [None, None], "human has no labels"),
        ([1, None], [1, 0], "judge has a missing label"),
        ([1, 0.4], [1, 0], "look like scores"),
        ([1, 0], ["yes", None], "never equal"),
        ([1, 0], [1, 2], "the judge never gives"),
        (pd.Series([1, 0]), pd.Series([1, 0])[::-1], "different indexes"),
    ],
)
def test_bad_input_is_refused(judge, human, words):
    with pytest.raises(ValueError, match=words):
        ce.judged_score(judge=judge, human=human, positive=1)


def test_another_spelling_is_not_taken_for_a_fail():
    for judge, human in [(["yes", "no"], ["Yes", "no"]), (["yes", "yes"], ["Yes", None])]:
        with pytest.raises(ValueError, match="'Yes', which the judge never gives"):
            ce.judged_score(judge=judge, human=human, positive="yes")
