"""Columns of any type are counted alike, and columns that would be miscounted are refused."""

import datetime as dt
import enum
from decimal import Decimal

import numpy as np
import pandas as pd
import pytest

import course_eval as ce
from course_eval._checks.labels import MAX_CLASSES

GOLD, PREDICTED = [1, 0, 0, 0, 1, 1, 0], [1, 0, 1, 1, 0, 1, 1]
EXPECTED = ce.Counts(tp=2, fp=3, fn=1, tn=1)
DAYS = np.array(["2024-01-01", "2024-03-01"], dtype="datetime64[D]")
Colour = enum.Enum("Colour", "RED BLUE")

PAIRS = {
    "text": ("ham", "spam"),
    "text that looks missing": ("NA", "None"),
    "small integers": (0, 1),
    "integers with gaps": (3, 40),
    "negative integers": (-1, 1),
    "large integers": (2**62, 2**62 + 1),
    "booleans": (False, True),
    "half stars": (0.5, 1.5),
    "bytes": (b"a", b"b"),
    "tuples": (("B", 1), ("I", 2)),
    "dates": tuple(DAYS.tolist()),
    "times": (dt.datetime(2024, 1, 1), dt.datetime(2024, 1, 1, 12)),
    "durations": (dt.timedelta(1), dt.timedelta(2)),
    "enums": tuple(Colour),
    "NumPy integers": (np.int8(1), np.int8(2)),
    "NumPy text": (np.str_("a"), np.str_("b")),
    "NumPy booleans": (np.False_, np.True_),
    "NumPy float32": (np.float32(0.1), np.float32(0.2)),
    "NumPy dates": tuple(DAYS),
    "NumPy durations": (np.timedelta64(1, "ns"), np.timedelta64(2, "ns")),
}
CONTAINERS = {
    "tuple": tuple,
    "iterator": iter,
    "array": lambda values: np.array(values) if np.ndim(values) == 1 else values,
    "object array": lambda values: np.fromiter(values, dtype=object),
    "Series": pd.Series,
    "Index": pd.Index,
    "categorical": lambda values: pd.Series(values).astype("category"),
}


def matrix(gold, predicted, **options):
    return ce.ConfusionMatrix.from_labels(gold=gold, predicted=predicted, **options)


@pytest.mark.parametrize("pair", PAIRS.values(), ids=PAIRS)
def test_any_label_type_in_any_container(pair):
    gold, predicted = [pair[i] for i in GOLD], [pair[i] for i in PREDICTED]
    for name, container in CONTAINERS.items():
        for first, second in [(container, container), (container, list), (list, container)]:
            table = matrix(first(gold), second(predicted))
            assert (len(table.labels), table.one_vs_rest(pair[1])) == (2, EXPECTED), name
        curve = ce.pr_curve(gold=container(gold), scores=PREDICTED, positive=pair[1])
        assert curve.at(0.5) == EXPECTED, name
    assert table.to_frame().shape == (2, 2)
    assert ce.report(table).to_frame().shape == (5, 4)
    assert "np." not in repr(ce.recall(table, positive=pair[1]))


@pytest.mark.parametrize("dtype", ["Int64", "UInt8", "Float64", "boolean", "Sparse[int]"])
def test_nullable_and_sparse_series(dtype):
    assert matrix(pd.Series(GOLD).astype(dtype), PREDICTED).one_vs_rest(1) == EXPECTED


@pytest.mark.parametrize("dtype", ["uint8", "uint64", ">i4", ">f8", "float16", "bool"])
def test_numpy_dtypes(dtype):
    assert matrix(np.array(GOLD, dtype), np.array(PREDICTED, dtype)).one_vs_rest(1) == EXPECTED


def test_many_classes_in_a_narrow_dtype_do_not_overflow():
    labels = np.tile(np.arange(120, dtype=np.int8), 2)
    assert np.array_equal(matrix(labels, labels).table, 2 * np.eye(120))


def test_the_input_is_left_as_it_was():
    gold, scores = np.array(GOLD), np.array(PREDICTED, dtype=float)
    matrix(gold, gold, labels=[1, 0])
    ce.pr_curve(gold=gold, scores=scores, positive=1)
    assert (gold.tolist(), scores.tolist()) == (GOLD, PREDICTED)


def test_equal_numbers_of_other_types():
    table = matrix([0, 1, 1, 0], [0.0, 1.0, 1.0, 0.0])
    assert (ce.accuracy(table), table.labels) == (1, (0, 1))


def test_categories_keep_their_order():
    kind = pd.CategoricalDtype(["lo", "mid", "hi"])
    gold, predicted = (pd.Series(x.split(), dtype=kind) for x in ("lo hi hi", "lo hi lo"))
    table = matrix(gold, predicted)
    assert table.labels == ("lo", "mid", "hi")
    assert table.table.tolist() == [[1, 0, 1], [0, 0, 0], [0, 0, 1]]


def test_the_keys_of_a_dict_can_declare_the_order():
    assert matrix(["a", "b"], ["a", "b"], labels={"b": 0, "a": 1}.keys()).labels == ("b", "a")


def test_a_column_may_mix_types():
    assert ce.accuracy(matrix([0, 1, 1], [0, 1, "unsure"])) == 2 / 3
    assert ce.accuracy(matrix([0, 1, "other"], [0, 1, 1])) == 2 / 3


def test_a_system_need_not_use_the_half_stars():
    table = ce.Agreement.from_labels(gold=[0.5, 1, 1.5], a=[0.5, 1, 1], b=[1, 1, 1])
    assert table == ce.Agreement(both=1, only_a=1, only_b=0, neither=1)


def test_declared_labels_may_look_like_ids_or_scores():
    assert ce.accuracy(matrix(range(100), range(100), labels=range(100))) == 1
    assert ce.accuracy(matrix([1, 2], [1, 1.5], labels=[1, 1.5, 2])) == 0.5


@pytest.mark.parametrize(
    "predicted",
    [
        ["a", "b", None],
        ["a", "b", float("nan")],
        ["a", "b", pd.NA],
        ["a", "b", pd.NaT],
        pd.Series(["a", "b", None], dtype="string"),
        pd.Series([1, 2, None], dtype="Int64"),
        pd.Categorical(["a", "b", None]),
        np.array([1, 2, np.nan]),
        np.ma.array([1, 2, 3], mask=[0, 0, 1]),
    ],
)
def test_a_missing_label_is_refused(predicted):
    with pytest.raises(ValueError, match=r"predicted has a missing label .* position 2"):
        matrix(["a", "b", "b"], predicted)


MANY = np.arange(MAX_CLASSES + 1).repeat(2)
REFUSALS = {
    "text against numbers": (["0", "1", "1"], [0, 1, 1], "gold holds text.*predicted holds numb"),
    "words against numbers": ([0, 1], ["no", "yes"], "predicted holds text.*gold holds numbers"),
    "1 beside '1'": ([1, "1", 0], [1, 1, 0], "never equal"),
    "text against bytes": (["a", "b"], [b"a", b"b"], "bytes values"),
    "enums against numbers": (list(Colour), [1, 2], "Colour values.*numbers"),
    "dates against times": (DAYS.tolist(), pd.Series(DAYS), "date values.*dates with a time"),
    "scores": ([0, 1, 1, 0], [0.2, 0.9, 0.6, 0.4], "predicted holds .* 0.2.*threshold"),
    "scores as gold": ([0.2, 0.9], [0, 1], "gold holds .* 0.2.*threshold"),
    "decimal scores": ([0, 1], [Decimal("0.2"), Decimal(1)], "threshold"),
    "float32 against float64": (np.float32([0.1, 0.5]), [0.1, 0.5], "only in their last digits"),
    "scores against text": (["a", "b"], [0.2, 0.9], "threshold"),
    "indexes": (
        pd.Series(list("aabb")),
        pd.Series(list("bbaa"), index=[3, 2, 1, 0]),
        r"different indexes.*predicted\.loc\[gold\.index\]",
    ),
    "lengths": ([1, 0, 1], [1, 0], "gold has 3 and predicted has 2"),
    "empty": ([], [], "gold is empty"),
    "two dimensions": (np.eye(2), [0, 1], r"gold has the shape \(2, 2\)"),
    "a DataFrame": ([0, 1], pd.DataFrame({"x": [0, 1]}), "predicted has the shape"),
    "ids": ([f"id{i}" for i in range(100)], ["a"] * 100, "100 distinct values.*ids"),
    "integer ids": (np.arange(100), np.zeros(100), "100 distinct values.*ids"),
    "too many classes": (MANY, MANY, "5,001 distinct values"),
    "too many together": (MANY[:6000], -MANY[:6000], "5,999 distinct labels"),
}


@pytest.mark.parametrize(("gold", "predicted", "message"), REFUSALS.values(), ids=REFUSALS)
def test_columns_that_would_be_miscounted_are_refused(gold, predicted, message):
    with pytest.raises(ValueError, match=message):
        matrix(gold, predicted)


@pytest.mark.parametrize("gold", ["ab", b"ab", {"a", "b"}, {"a": 1, "b": 2}, 5, None, [[1], [2]]])
def test_what_is_not_a_column_is_refused(gold):
    with pytest.raises(TypeError, match=r"gold must .* per item"):
        matrix(gold, ["a", "b"])


@pytest.mark.parametrize(
    ("labels", "message"),
    [
        (["cat", "Dog"], "gold has 'dog' at position 2, which is not in labels"),
        (["cat", "dog", "cat"], "names 'cat' more than once"),
        (["cat", "dog", None], "labels has a missing label"),
        ([], "labels is empty"),
    ],
)
def test_a_bad_list_of_classes_is_refused(labels, message):
    with pytest.raises(ValueError, match=message):
        matrix(["cat", "cat", "dog", "dog"], ["cat", "dog", "dog", "cat"], labels=labels)


@pytest.mark.parametrize("positive", [pd.NA, np.array([1, 2]), [1, 2], np.int64(1)])
def test_a_positive_that_is_no_label_is_refused(positive):
    with pytest.raises(ValueError, match="is not one of the labels"):
        matrix([(1, 2), (3, 4)], [(1, 2), (3, 4)]).one_vs_rest(positive)
