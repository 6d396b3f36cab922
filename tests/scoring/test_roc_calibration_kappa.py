"""ROC curves, calibration and kappa, against scikit-learn and statsmodels."""

import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx
from sklearn import metrics
from sklearn.calibration import calibration_curve
from statsmodels.stats.inter_rater import cohens_kappa

import course_eval as ce

# Few distinct scores, so that ties and the edges of bins are common.
scored = st.lists(st.tuples(st.booleans(), st.integers(0, 20).map(lambda x: x / 20))).map(
    lambda items: list(zip(*items, (True, 0.35), (False, 0.5), strict=True))
)


@given(scored)
def test_the_roc_curve(columns):
    gold, scores = columns
    curve = ce.roc_curve(gold=gold, scores=scores, positive=True)
    fpr, tpr, _ = metrics.roc_curve(gold, scores, drop_intermediate=False)
    assert curve.fpr == approx(fpr) and curve.tpr == approx(tpr)
    assert curve.auc == approx(metrics.roc_auc_score(gold, scores))
    for threshold, rate in zip(curve.thresholds, tpr, strict=True):
        assert np.mean(np.array(scores)[list(gold)] > threshold) == approx(rate)


def test_roc_needs_both_classes():
    with pytest.raises(ValueError, match="0 / 0"):
        ce.roc_curve(gold=["a", "a"], scores=[1, 2], positive="a")


@given(scored, st.integers(1, 12))
def test_calibration(columns, bins):
    gold, chances = columns
    result = ce.calibration(gold=gold, probabilities=chances, positive=True, bins=bins)
    observed, stated = calibration_curve(gold, chances, n_bins=bins)
    table = result.to_frame()
    assert table["observed"].tolist() == approx(observed)
    assert table["probability"].tolist() == approx(stated)
    assert result.brier == approx(metrics.brier_score_loss(gold, chances))
    assert result.ece == approx(np.average(abs(observed - stated), weights=table["items"]))
    assert table["items"].sum() == len(gold)


@pytest.mark.parametrize("form", [np.float16, np.float32, lambda x: np.float32(x).tolist()])
@pytest.mark.parametrize("edge", range(1, 10))
def test_a_probability_on_an_edge_goes_below_in_any_precision(form, edge):
    chances = form([edge / 10, edge / 10 - 0.05])
    result = ce.calibration(gold=[1, 0], probabilities=chances, positive=1)
    assert result.to_frame()["items"].tolist() == [2]
    assert result.ece == approx(abs(edge / 10 - 0.025 - 0.5), abs=0.001)


@pytest.mark.parametrize("chances", [[-2.1, 3.0], [10, 90], [0.5, math.nan]])
def test_what_is_not_a_probability_is_refused(chances):
    with pytest.raises(ValueError, match="probabilities"):
        ce.calibration(gold=[0, 1], probabilities=chances, positive=1)


@given(st.lists(st.tuples(st.sampled_from("abc"), st.sampled_from("abcd"))))
def test_kappa(items):
    first, second = zip(*items, ("a", "a"), ("b", "c"), strict=True)
    matrix = ce.ConfusionMatrix.from_labels(gold=first, predicted=second)
    assert ce.kappa(matrix) == approx(metrics.cohen_kappa_score(first, second), abs=1e-12)
    assert ce.kappa(matrix) == approx(cohens_kappa(matrix.table, return_results=False), abs=1e-12)


def test_kappa_of_one_label_is_undefined():
    kappa = ce.kappa(ce.ConfusionMatrix.from_labels(gold=["a"] * 3, predicted=["a"] * 3))
    assert math.isnan(kappa) and "only one label" in repr(kappa)


def test_the_interval_of_kappa_is_near_the_large_sample_one():
    table = [[200, 50, 10], [40, 300, 30], [5, 45, 120]]
    matrix = ce.ConfusionMatrix.from_table(table, labels=list("abc"), rows="system")
    interval, theirs = ce.bootstrap_interval(ce.kappa, matrix), cohens_kappa(np.array(table))
    assert [interval.low, interval.high] == approx([theirs.kappa_low, theirs.kappa_upp], abs=0.003)
