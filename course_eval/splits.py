"""Divides data into training, validation and test parts."""

from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from course_eval._checks import arguments
from course_eval._checks.arguments import Column
from course_eval.text import listing

TEST, VALIDATION, TRAIN = range(3)
MAX_FOLDS = 10_000
_MOST_FOLDS_KEPT = 20


@dataclass(frozen=True, eq=False, repr=False)
class Split:
    """Three parts with no item in common, each of the data's own type and in its order."""

    _train: Any
    validation: Any
    test: Any

    @property
    def train(self) -> Any:
        """With many folds it is copied anew at each use, since all would not fit in memory."""
        return self._train() if isinstance(self._train, partial) else self._train

    def __repr__(self) -> str:
        parts = {"train": self.train, "validation": self.validation, "test": self.test}
        sizes = [f"{name} {len(part):,}" for name, part in parts.items() if len(part)]
        return f"Split: {', '.join(sizes)}"


def split(
    data: Any,
    *,
    test: float = 0.2,
    validation: float = 0.0,
    stratify: str | Column | None = None,
    groups: str | Column | None = None,
    seed: int = 0,
) -> Split:
    """Hold out shares of a DataFrame, Series, array or list, at random.

    ``stratify`` gives each part the same mix of labels. ``groups`` keeps each group, such as a
    document, within one part, so the shares are only met as closely as whole groups allow. Each is
    a column's name or one value per item.

    >>> split(range(10), test=0.2, validation=0.2)
    Split: train 6, validation 2, test 2
    """
    test = arguments.proportion("test", test, ends=False)
    validation = arguments.proportion("validation", validation)
    if test + validation >= 1:
        raise ValueError(f"test and validation add up to {test + validation:g}: nothing is left.")
    data = _checked(data, stratify, groups)
    rng, shares = arguments.random_stream(seed), [test, test + validation]
    if groups is not None:
        parts = _by_group(_keys("groups", groups, data), shares, rng)
    else:
        keys = np.zeros(len(data), int) if stratify is None else _keys("stratify", stratify, data)
        parts = _by_item(keys, shares, rng)
    needed = {"training": TRAIN, "test": TEST} | ({"validation": VALIDATION} if validation else {})
    for name, part in needed.items():
        if part not in parts:
            units = "items" if groups is None else "groups"
            raise ValueError(f"The {name} part would be empty: too few {units} for these shares.")
    return Split(*(_take(data, parts == part) for part in (TRAIN, VALIDATION, TEST)))


def folds(
    data: Any,
    *,
    k: int = 5,
    stratify: str | Column | None = None,
    groups: str | Column | None = None,
    seed: int = 0,
) -> list[Split]:
    """k splits for cross-validation. Each item is in the test part of exactly one.

    >>> folds(range(10), k=2)
    [Split: train 5, test 5, Split: train 5, test 5]
    """
    data, rng = _checked(data, stratify, groups), arguments.random_stream(seed)
    k = arguments.count("k", k, minimum=2, maximum=MAX_FOLDS)
    if groups is not None:
        keys = _keys("groups", groups, data)
        sizes, filled = np.bincount(keys), np.zeros(k, int)
        fold_of_group = np.empty(len(sizes), int)
        for group in rng.permutation(len(sizes)):  # each goes to the fold that is smallest so far
            fold_of_group[group] = filled.argmin()
            filled[fold_of_group[group]] += sizes[group]
        fold, units = fold_of_group[keys], len(sizes)
    else:  # deal the shuffled items out like cards, one label after another
        keys = np.zeros(len(data), int) if stratify is None else _keys("stratify", stratify, data)
        order, units = rng.permutation(len(data)), len(data)
        fold = np.empty(units, int)
        fold[order[np.argsort(keys[order], kind="stable")]] = np.arange(units) % k
    if units < k:
        what = "items" if groups is None else "groups"
        raise ValueError(f"There are only {units} {what}, which is too few for k={k} folds.")
    nothing, kept = _take(data, fold < 0), k <= _MOST_FOLDS_KEPT
    data = data if kept else data.copy()  # so that later changes to the data reach no fold
    train = [partial(_all_but, data, fold, i) for i in range(k)]
    return [Split(x() if kept else x, nothing, _take(data, fold == i)) for i, x in enumerate(train)]


def _all_but(data: Any, fold: NDArray[Any], tested: int) -> Any:
    return _take(data, fold != tested)


def _checked(data: Any, stratify: object, groups: object) -> Any:
    if stratify is not None and groups is not None:
        raise ValueError("Give stratify= or groups=, not both: a group may hold several labels.")
    if not isinstance(data, pd.DataFrame | pd.Series | np.ndarray):
        data = arguments.column("data", data).tolist()
    if len(data) == 0:
        raise ValueError("data is empty. There must be at least one item.")
    return data


def _by_item(keys: NDArray[Any], shares: list[float], rng: np.random.RandomState) -> Any:
    """Spread each label's shuffled items evenly along a line, and cut the line at the shares."""
    shuffled = pd.Series(keys[order := rng.permutation(len(keys))]).groupby(keys[order])
    along = (shuffled.cumcount() + 0.5) / shuffled.transform("size")
    parts = np.empty(len(keys), int)
    cuts = [round(share * len(keys)) for share in shares]
    ranks = np.arange(len(keys))
    parts[order[np.argsort(along, kind="stable")]] = np.searchsorted(cuts, ranks, side="right")
    return parts


def _by_group(keys: NDArray[Any], shares: list[float], rng: np.random.RandomState) -> Any:
    """Lay the shuffled groups end to end, and cut at the boundaries nearest to the shares."""
    sizes = np.bincount(keys)
    order = rng.permutation(len(sizes))
    ends = np.cumsum(sizes[order]) / len(keys)
    first, second = (int(np.abs(ends - share).argmin()) + 1 for share in shares)
    extra = int(shares[1] > shares[0])  # even a huge group leaves every part one group
    first = min(first, len(sizes) - 1 - extra)
    second = min(max(second, first + extra), len(sizes) - 1)
    parts = np.empty(len(sizes), int)
    parts[order] = np.searchsorted([first, second], np.arange(len(sizes)), side="right")
    return parts[keys]


def _keys(name: str, values: str | Column, data: Any) -> NDArray[np.intp]:
    if isinstance(values, str) and isinstance(data, pd.DataFrame):
        if values not in data.columns:
            raise ValueError(
                f"{name}={values!r} is not one of the columns {listing(data.columns)}."
            )
        values = data[values]
    rows = (
        data.index.to_series() if isinstance(data, pd.DataFrame | pd.Series) else range(len(data))
    )
    codes: NDArray[np.intp] = pd.factorize(arguments.aligned(data=rows, **{name: values})[name])[0]
    if codes.min() < 0:
        raise ValueError(f"{name} is missing at position {codes.argmin()}. Fill it in.")
    return codes


def _take(data: Any, chosen: NDArray[np.bool_]) -> Any:
    return [data[i] for i in np.flatnonzero(chosen)] if isinstance(data, list) else data[chosen]
