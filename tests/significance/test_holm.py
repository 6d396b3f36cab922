"""Holm's correction against R and statsmodels."""

import math

import numpy as np
import pandas as pd
import pytest
from pytest import approx
from statsmodels.stats.multitest import multipletests

import course_eval as ce
from tests.effort import share


def test_the_pairwise_t_tests_of_rs_airquality_data():
    raw = [0.60876579, 2.9311512e-05, 0.010225483, 1.9490607e-05, 0.0083122219]
    raw += [0.91743634, 0.32545307, 0.85838330, 0.00069697116, 0.00048476355]
    expected = [1, 0.00026, 0.05113, 0.00019, 0.04987, 1, 1, 1, 0.00488, 0.00388]
    assert ce.holm(raw) == approx(expected, abs=5e-6)


@pytest.mark.parametrize("size", share(usual=[20], all=[1, 2, 5, 20, 100]))
def test_agrees_with_statsmodels(size):
    raw = (np.random.RandomState(size).random_sample(size) ** 4).round(3)  # with ties and zeros
    expected = multipletests(raw, method="holm")[1]
    assert ce.holm(pd.Series(raw, index=range(size, 0, -1))) == approx(expected)


@pytest.mark.parametrize(
    ("raw", "message"),
    [
        ([], "empty"),
        ([0.1, math.nan], "position 1"),
        ([0.1, 5], "position 1 is 5, which looks like a percentage"),
        ([-0.1], "position 0 must be a proportion"),
    ],
)
def test_bad_input_is_refused(raw, message):
    with pytest.raises(ValueError, match=message):
        ce.holm(raw)
