"""Strict spans against seqeval, and weighted kappa against scikit-learn."""

import pickle
from itertools import product

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx
from seqeval.scheme import BILOU, IOB2, IOBES, Tokens
from sklearn.metrics import cohen_kappa_score

import course_eval as ce
from tests.effort import share

SCALE = ["low", "medium", "high"]
GOLD, SAID = ["low", "high", "medium", "high", "low"], ["medium", "high", "medium", "low", "low"]


@pytest.mark.parametrize(
    ("scheme", "prefixes", "strict"),
    [(IOB2, "BI", True), (IOBES, "BIES", "BIOES"), (BILOU, "BILU", "BIOES")],
)
def test_every_short_sentence_has_seqevals_strict_spans(scheme, prefixes, strict):
    tags = ["O", *(f"{prefix}-{label}" for prefix in prefixes for label in "xy")]
    for sentence in product(tags, repeat=share(usual=3, all=4)):
        expected = {(x.tag, x.start, x.end) for x in Tokens(sentence, scheme).entities}
        assert ce.spans(sentence, strict=strict) == expected


def test_the_scheme_is_not_guessed():
    with pytest.raises(ValueError, match='strict="BIOES"'):
        ce.spans(["S-x"], strict=True)
    with pytest.raises(ValueError, match="strict must be"):
        ce.spans(["B-x"], strict="no")


@pytest.mark.parametrize("weights", ["linear", "quadratic"])
@given(st.lists(st.tuples(st.integers(1, 5), st.integers(1, 5)), max_size=30), st.booleans())
def test_weighted_kappa_is_scikit_learns(weights, rows, listed):
    gold, said = zip(*rows, (1, 1), (2, 4), strict=True)
    labels = [5, 4, 3, 2, 1] if listed else None
    matrix = ce.ConfusionMatrix.from_labels(gold=gold, predicted=said, labels=labels)
    expected = cohen_kappa_score(gold, said, labels=labels, weights=weights)
    assert ce.kappa(matrix, weights=weights) == approx(expected, abs=1e-12)


def test_words_need_their_order_on_the_scale():
    matrix = ce.ConfusionMatrix.from_labels(gold=GOLD, predicted=SAID)
    for unordered in (matrix, pickle.loads(pickle.dumps(matrix))):
        with pytest.raises(ValueError, match="lowest to highest"):
            ce.kappa(unordered, weights="linear")
    expected = cohen_kappa_score(GOLD, SAID, labels=SCALE, weights="linear")
    for given_order in ({"labels": SCALE}, {"gold": pd.Categorical(GOLD, SCALE, ordered=True)}):
        matrix = ce.ConfusionMatrix.from_labels(**{"gold": GOLD, "predicted": SAID} | given_order)
        found = ce.kappa(matrix, weights="linear")
        assert found == approx(expected) and "'low', 'medium', 'high'" in repr(found)
    with pytest.raises(ValueError, match="weights must be"):
        ce.kappa(matrix, weights="squared")
