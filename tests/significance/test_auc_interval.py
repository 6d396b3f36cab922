"""The AUC's interval, against leaving out each unit and asking scikit-learn."""

from math import hypot

import numpy as np
import pandas as pd
import pytest
from pytest import approx
from scipy import stats
from sklearn.metrics import roc_auc_score

import course_eval as ce
from tests.effort import share

pytestmark = pytest.mark.filterwarnings("error")


@pytest.mark.parametrize("seed", range(share(usual=2, all=12)))
@pytest.mark.parametrize("grouped", [False, True])
def test_it_is_the_adjusted_jackknife_of_the_auc(grouped, seed):
    random, n = np.random.RandomState(seed), 120 if grouped else 40
    gold = random.rand(n) < 0.4
    scores = (random.randn(n) + gold).round(seed % 2)  # with ties
    unit = random.permutation(np.arange(n) ** 2 % 23) if grouped else np.arange(n)
    members, auc = unit == np.unique(unit)[:, None], roc_auc_score(gold, scores)
    k = len(members)
    pseudo = np.array([k * auc - (k - 1) * roc_auc_score(gold[~x], scores[~x]) for x in members])
    size = min(sum(x) ** 2 / sum(x**2) for x in ((members & y).sum(axis=1) for y in (gold, ~gold)))
    luck = [
        roc_auc_score([*gold, label, label], [*scores, score, score]) - auc
        for label in (False, True)
        for score in (-99, 99)
    ]
    if grouped:
        repeats = [roc_auc_score(gold, scores, sample_weight=1 + x) - auc for x in members]
        luck += [min(3, 1 + 25 / size) * x for x in repeats]
    t = stats.t.ppf(0.9, size - 1)
    low = min(auc, pseudo.mean()) - t * hypot(stats.sem(pseudo), min(luck))
    high = max(auc, pseudo.mean()) + t * hypot(stats.sem(pseudo), max(luck))
    groups = unit if grouped else None
    found = ce.auc_interval(gold=gold, scores=scores, positive=True, groups=groups, confidence=0.8)
    assert [found.estimate, found.low, found.high] == approx([auc, low, min(high, 1)])


def test_copies_within_a_document_are_no_more_evidence():
    random = np.random.RandomState(0)
    data = pd.DataFrame({"gold": ["spam", "ham"] * 200, "scores": random.randn(400)})
    data["scores"] += data["gold"] == "spam"
    once = ce.auc_interval(**data, positive="spam")
    copied = data.loc[data.index.repeat(9)]
    declared = ce.auc_interval(**copied, positive="spam", groups=copied.index)
    assert declared.high - declared.low == approx(once.high - once.low, rel=0.05)
    assert declared.method == "adjusted jackknife of 400 groups"


def test_a_perfect_or_a_lonely_auc_is_not_certain():
    perfect = ce.auc_interval(gold=[0, 1] * 10, scores=[0, 1] * 10, positive=1)
    assert perfect.low < 0.9 and perfect.high == 1
    lonely = ce.auc_interval(gold=[0, 0, 0, 1], scores=[1, 2, 3, 4], positive=1)
    assert (lonely.low, lonely.high) == (0, 1) and lonely.notes


@pytest.mark.parametrize(
    ("given", "words"),
    [
        ({"gold": [1, 1, 1]}, "Every item in gold"),
        ({"scores": [1, None, 2]}, "scores is missing"),
        ({"groups": [1, 2]}, "lengths differ"),
        ({"groups": [1, 1, 1]}, "same group"),
    ],
)
def test_bad_input_is_refused(given, words):
    with pytest.raises(ValueError, match=words):
        ce.auc_interval(**{"gold": [0, 1, 1], "scores": [1, 2, 3]} | given, positive=1)
