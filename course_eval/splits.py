"""Divides data into training, validation and test parts."""

from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np

from course_eval._checks import arguments
from course_eval._checks.arguments import Column
from course_eval._engine.dividing import all_but, by_group, by_item, checked, codes_of, take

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
    data = checked(data, stratify, groups)
    rng, shares = arguments.random_stream(seed), [test, test + validation]
    if groups is not None:
        parts = by_group(codes_of("groups", groups, data), shares, rng)
    else:
        parts = by_item(codes_of("stratify", stratify, data), shares, rng)
    needed = {"training": TRAIN, "test": TEST} | ({"validation": VALIDATION} if validation else {})
    for name, part in needed.items():
        if part not in parts:
            units = "items" if groups is None else "groups"
            raise ValueError(f"The {name} part would be empty: too few {units} for these shares.")
    return Split(*(take(data, parts == part) for part in (TRAIN, VALIDATION, TEST)))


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
    data, rng = checked(data, stratify, groups), arguments.random_stream(seed)
    k = arguments.count("k", k, minimum=2, maximum=MAX_FOLDS)
    if groups is not None:
        keys = codes_of("groups", groups, data)
        sizes, filled = np.bincount(keys), np.zeros(k, int)
        fold_of_group = np.empty(len(sizes), int)
        for group in rng.permutation(len(sizes)):  # each goes to the fold that is smallest so far
            fold_of_group[group] = filled.argmin()
            filled[fold_of_group[group]] += sizes[group]
        fold, units = fold_of_group[keys], len(sizes)
    else:  # deal the shuffled items out like cards, one label after another
        keys = codes_of("stratify", stratify, data)
        order, units = rng.permutation(len(data)), len(data)
        fold = np.empty(units, int)
        fold[order[np.argsort(keys[order], kind="stable")]] = np.arange(units) % k
    if units < k:
        what = "items" if groups is None else "groups"
        raise ValueError(f"There are only {units} {what}, which is too few for k={k} folds.")
    nothing, kept = take(data, fold < 0), k <= _MOST_FOLDS_KEPT
    data = data if kept else data.copy()  # so that later changes to the data reach no fold
    train = [partial(all_but, data, fold, i) for i in range(k)]
    return [Split(x() if kept else x, nothing, take(data, fold == i)) for i, x in enumerate(train)]
