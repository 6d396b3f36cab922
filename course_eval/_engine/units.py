"""One form for every task: each unit of the test set has counts for each class.

A score is a function of the sum of those counts, and resampling draws whole units. A unit is an
item, unless ``groups=`` names larger ones. The counts are kept as a tally: a sparse table with a
column for each unit, and rows for each class's tp, each class's fp, each class's fn, the items
that are wholly right, and all the items.
"""

from collections.abc import Sequence, Set
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain
from typing import Any, NamedTuple, Self

import numpy as np
import pandas as pd
from scipy.sparse import csc_array, csr_array

from course_eval._checks import arguments
from course_eval._checks.arguments import Array, Column
from course_eval._checks.labels import Codes, Label, encode, group_codes, members_of_sets

NO_CLASS = -1
Tally = Any
Entries = tuple[Codes, Codes]
"""The class and the item of each true positive, say."""


class Sums(NamedTuple):
    """A tally added up. With a column for each resample, each of these has that column too."""

    tp: Array
    fp: Array
    fn: Array
    right: Array
    n: Array

    @classmethod
    def of(cls, rows: Array) -> Self:
        k = (len(rows) - 2) // 3
        return cls(rows[:k], rows[k : 2 * k], rows[2 * k : -2], rows[-2], rows[-1])


@dataclass(frozen=True)
class Units:
    """A tally for each system, on the same units."""

    tallies: Sequence[Tally]
    copies: Array | None = None
    """Where equal items share one column, how many it stands for."""
    column_of_item: Codes | None = None

    @property
    def weights(self) -> Array:
        """How many times each column counts in the real test set."""
        return np.ones(self.tallies[0].shape[1], np.int64) if self.copies is None else self.copies

    @cached_property
    def total(self) -> Array:
        """The first system's tally, added up."""
        return np.asarray(self.tallies[0] @ self.weights)

    @property
    def sums(self) -> Sums:
        return Sums.of(self.total)


@dataclass(frozen=True)
class Answers:
    """The gold answers and the systems' answers, checked once."""

    classes: tuple[Label, ...]
    kind: str  # "labels", "label sets" or "spans"
    columns: dict[str, Any]
    """By name, with gold first. Labels are positions among the classes.

    Sets are a sparse table with a column for each item and a row for each label or span.
    """
    groups: Codes | None = None
    class_of_row: Codes | None = None
    copies: Array | None = None
    """A matrix has one item for each of its cells, and this has their counts."""

    @classmethod
    def of(
        cls, columns: dict[str, Column], groups: Column | None = None, named: Column | None = None
    ) -> Self:
        """``named`` has the real classes, if the caller has listed them."""
        given = arguments.aligned(**columns, **({} if groups is None else {"groups": groups}))
        codes = None if groups is None else group_codes(given.pop("groups"))
        if any(isinstance(next(iter(column)), Set) for column in given.values()):
            return replace(cls.of_sets(**given), groups=codes)
        classes, coded = encode(**given, named=named)
        return cls(classes, "labels", dict(zip(given, coded, strict=True)), codes)

    @classmethod
    def of_sets(cls, **columns: Column) -> Self:
        given = {name: column.tolist() for name, column in arguments.aligned(**columns).items()}
        classes, are_spans, row_of, class_of_row = members_of_sets(given)

        def table(sets: list[Set[Any]]) -> Tally:
            ends = np.append(0, np.fromiter(map(len, sets), np.intp, len(sets)).cumsum())
            members = chain.from_iterable(sets)
            rows = np.fromiter(map(row_of.__getitem__, members), np.intp, ends[-1])
            return csc_array((np.ones(len(rows), np.int64), rows, ends), (len(row_of), len(sets)))

        tables = {name: table(sets) for name, sets in given.items()}
        return cls(classes, "spans" if are_spans else "label sets", tables, None, class_of_row)

    @classmethod
    def of_matrix(cls, classes: tuple[Label, ...], table: Array) -> Self:
        system, gold = np.nonzero(table)
        cells = {"gold": gold, "predicted": system}
        return cls(classes, "labels", cells, copies=table[system, gold])

    def __len__(self) -> int:
        return int(self.columns["gold"].shape[-1])

    def right(self, name: str) -> Array:
        """For each item, whether this system's whole answer is right."""
        gold, system = self.columns["gold"], self.columns[name]
        if self.kind == "labels":
            return np.asarray(gold == system)
        return np.asarray(np.diff((gold - system).indptr) == 0)

    def units(self, *names: str, in_either_order: bool = False) -> Units:
        """``in_either_order`` is for shuffling, where it does not matter who gave which answer."""
        gold, systems = self.columns["gold"], [self.columns[name] for name in names]
        k, copies, column_of_item = len(self.classes), None, None
        if self.class_of_row is not None:
            tallies = [_of_sets(gold, system, self.class_of_row, k) for system in systems]
        else:
            if self.groups is None:
                if in_either_order:
                    systems = [np.minimum(*systems), np.maximum(*systems)]
                gold, systems, column_of_item = _merge_equal_items(gold, systems, k)
                copies = np.bincount(column_of_item, self.copies).astype(np.int64)
            tallies = [of_labels(gold, system, k) for system in systems]
        if self.groups is not None:
            items = np.arange(len(self))
            members = csr_array((np.ones_like(items, np.int64), (items, self.groups)))
            tallies = [tally @ members for tally in tallies]
        return Units(tallies, copies, column_of_item)


def _merge_equal_items(
    gold: Codes, systems: list[Codes], k: int
) -> tuple[Codes, list[Codes], Codes]:
    # The order of the merged items decides what a seed gives. For one system it is the matrix's.
    place = 1 if len(systems) == 1 else 0
    columns = [*systems[:place], gold, *systems[place:]]
    shape = (k,) * len(columns)
    merged, distinct = pd.factorize(np.ravel_multi_index(columns, shape), sort=True)
    columns = list(np.unravel_index(distinct, shape))
    return columns.pop(place), columns, merged


def of_labels(gold: Codes, system: Codes, k: int) -> Tally:
    """A wrong label is a false positive for its own class, and a false negative for gold's."""

    def entries(labels: Codes, where: Array) -> Entries:
        items = np.flatnonzero(where & (labels != NO_CLASS))
        return labels[items], items

    hit = gold == system
    return _tally(entries(gold, hit), entries(system, ~hit), entries(gold, ~hit), k, len(gold))


def _of_sets(gold: Tally, system: Tally, class_of_row: Codes, k: int) -> Tally:
    cells = (gold + 2 * system).tocoo()  # 3 is in both sets, 2 in the system's only, 1 in gold's
    tp, fp, fn = (
        (class_of_row[cells.row[cells.data == x]], cells.col[cells.data == x]) for x in (3, 2, 1)
    )
    return _tally(tp, fp, fn, k, gold.shape[1])


def _tally(tp: Entries, fp: Entries, fn: Entries, k: int, n: int) -> Tally:
    right = np.flatnonzero(np.bincount(np.append(fp[1], fn[1]), minlength=n) == 0)
    rows = [tp[0], k + fp[0], 2 * k + fn[0], np.full(len(right), 3 * k), np.full(n, 3 * k + 1)]
    places = np.concatenate(rows), np.concatenate([tp[1], fp[1], fn[1], right, np.arange(n)])
    return csr_array((np.ones(len(places[0]), np.int64), places), shape=(3 * k + 2, n))
