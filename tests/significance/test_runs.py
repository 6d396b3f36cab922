"""A system with several seeds, against a calculation from the definition."""

from functools import partial
from math import hypot

import numpy as np
import pandas as pd
import pytest
from pytest import approx
from scipy import stats
from sklearn.metrics import f1_score

import course_eval as ce
from tests.effort import share
from tests.significance.test_compare_all import systems

pytestmark = pytest.mark.filterwarnings("error")


def trained(seed, *skills):
    gold, answers = systems(seed, **{str(i): skill for i, skill in enumerate(skills)})
    return gold, list(answers.values())


def test_the_margin_joins_that_of_the_items_and_the_t_interval_of_the_runs():
    gold, runs = trained(0, 0.6, 0.7, 0.8)
    right, t = np.equal(runs, gold), stats.t.ppf(0.975, 299)
    mean, seeds = right.mean(), stats.t.ppf(0.975, 2) * stats.sem(right.mean(axis=1))
    items = t * stats.sem(right.mean(axis=0))
    below, above = (hypot(items, t * 2 * x / 302, seeds) for x in (mean, 1 - mean))
    found = ce.bootstrap_interval(ce.accuracy, gold=gold, predicted=ce.Runs(runs))
    assert [found.estimate, found.low, found.high] == approx([mean, mean - below, mean + above])
    assert "with seeds" in found.method and "(3 runs)" in repr(found)


@pytest.mark.parametrize("groups", [None, np.arange(300) // 10])
@pytest.mark.parametrize("seed", range(share(usual=2, all=8)))
def test_every_call_scores_the_mean_and_the_test_agrees_with_the_interval(seed, groups):
    gold, runs = trained(seed, 0.7, 0.75, 0.8, 0.6, 0.65)
    a, b = ce.Runs(runs[:3]), ce.Runs(runs[3:]) if seed % 2 else runs[3]
    how = {"gold": gold, "average": "macro", "groups": groups}
    result = ce.compare(ce.f_score, a=a, b=b, **how)
    scores = [f1_score(gold, run, average="macro") for run in runs[:3]]
    assert result.a.estimate == approx(np.mean(scores))
    edge = ce.bootstrap_difference(ce.f_score, a=a, b=b, confidence=1 - result.test.pvalue, **how)
    assert edge.low == approx(0, abs=1e-7)
    frame = ce.compare_all(ce.f_score, systems={"a": a, "b": b}, **how).to_frame()
    assert frame["p"].item() == approx(result.test.pvalue)
    assert "mean over runs for A (3 runs)" in result.sentence
    assert "allows for other seeds" in result.to_markdown().split("\n\n")[-1]


def test_copies_of_one_run_are_no_more_evidence_than_it_is():
    gold, (a, b) = trained(0, 0.7, 0.6)
    compare = partial(ce.compare, ce.f_score, gold=gold, b=b, average="macro")
    once, copied = compare(a=a), compare(a=ce.Runs([a] * 5))
    assert copied.test.pvalue == approx(once.test.pvalue)
    assert [copied.a.low, copied.difference.high] == approx([once.a.low, once.difference.high])


def test_a_network_is_not_told_from_itself():
    data = ce.datasets.training_runs()
    thirds = {
        f"{size} {i}": ce.Runs(data[[f"{size}_{3 * i + j}" for j in range(3)]])
        for size in ("small", "large")
        for i in range(3)
    }
    frame = ce.compare_all(ce.accuracy, gold=data["gold"], systems=thirds).to_frame()
    own = [p for (a, b), p in frame["p"].items() if a[:5] == b[:5]]
    assert len(own) == 6 and min(own) > 0.05


def test_runs_may_come_in_any_container_and_may_be_sets():
    gold, runs = trained(0, 0.6, 0.7)
    score = partial(ce.bootstrap_interval, ce.f_score, average="micro")
    expected = score(gold=gold, predicted=ce.Runs(runs))
    named = dict(enumerate(runs))
    for form in (np.array(runs), named, pd.DataFrame(named), map(iter, runs)):
        assert score(gold=gold, predicted=ce.Runs(form)) == expected
    truth, *sets = ([{x} for x in column] for column in (gold, *runs))
    assert score(gold=truth, predicted=ce.Runs(sets)).estimate == approx(expected.estimate)


@pytest.mark.parametrize(
    ("runs", "words"),
    [
        ([[0, 1]], "at least 2 runs"),
        ([], "at least 2 runs"),
        (3, "list with each run's answers"),
        (["spam", "ham"], "run 0 must be a list"),
        ([[0, 1], [0]], "run 1 has 1"),
        ([[0, 1], [0, None]], "run 1 of a has a missing label"),
    ],
)
def test_bad_runs_are_refused(runs, words):
    with pytest.raises((TypeError, ValueError), match=words):
        ce.compare(ce.accuracy, gold=[0, 1], a=ce.Runs(runs), b=[1, 1])


def test_methods_that_would_ignore_the_seeds_refuse_them():
    given = {"gold": [0, 1], "a": ce.Runs([[0, 1], [1, 1]]), "b": [1, 1]}
    for call in (
        ce.mcnemar,
        partial(ce.permutation_test, ce.accuracy),
        partial(ce.compare, ce.accuracy, method="percentile"),
        partial(ce.bootstrap_difference, ce.accuracy, method="percentile"),
    ):
        with pytest.raises(TypeError, match="cannot allow for seeds"):
            call(**given)
