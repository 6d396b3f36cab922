"""Cross-validation folds."""

import pickle
import tracemalloc
from collections import Counter

import numpy as np
import pandas as pd
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

import course_eval as ce

keys = st.lists(st.integers(0, 7), min_size=6, max_size=60)


@pytest.mark.parametrize("how", [None, "stratify", "groups"])
@given(keys, st.integers(2, 6), st.integers(0, 99))
def test_each_item_is_tested_once_and_trained_on_otherwise(how, keys, k, seed):
    assume(how != "groups" or len(set(keys)) >= k)
    data = pd.DataFrame({"key": keys}, index=[f"row {i}" for i in range(len(keys))])
    folds = ce.folds(data, k=k, seed=seed, **({how: "key"} if how else {}))
    assert len(folds) == k and all(len(fold.test) for fold in folds)
    assert sorted(row for fold in folds for row in fold.test.index) == sorted(data.index)
    assert all(fold.train.equals(data.drop(fold.test.index)) for fold in folds)

    sizes = [len(fold.test) for fold in folds]
    assert max(sizes) - min(sizes) <= (max(Counter(keys).values()) if how == "groups" else 1)
    for key in set(keys):
        each = [sum(fold.test["key"] == key) for fold in folds]
        assert how != "stratify" or max(each) - min(each) <= 1
        assert how != "groups" or max(each) == sum(each)


def test_leaving_out_one_at_a_time_holds_one_training_set_at_a_time():
    data = pd.DataFrame(np.arange(20_000.0).reshape(200, 100))
    tracemalloc.start()
    try:
        folds = ce.folds(data, k=200)
        sums = [fold.train[0].sum() + fold.test[0].sum() for fold in folds]
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert set(sums) == {data[0].sum()} and peak < 30 * data.to_numpy().nbytes
    kept = data.drop(folds[7].test.index)
    data.iloc[:] = 0
    assert pickle.loads(pickle.dumps(folds[7])).train.equals(kept)


def test_the_seed_decides_the_folds():
    first, again, other = (ce.folds(range(50), seed=seed)[0].test for seed in (1, 1, 2))
    assert first == again != other


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"k": 1}, "at least 2"),
        ({"k": 7}, "only 6 items"),
        ({"k": 3, "groups": list("aaabbb")}, "only 2 groups"),
        ({"k": 2, "groups": list("aaabbb"), "stratify": list("ababab")}, "not both"),
    ],
)
def test_impossible_folds_are_refused(options, message):
    with pytest.raises(ValueError, match=message):
        ce.folds(range(6), **options)
