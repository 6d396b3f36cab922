"""One form for every task: each unit of the test set has counts for each class.

A score is a function of the sum of those counts, and resampling draws whole units. A unit is an
item, unless ``groups=`` names larger ones. The counts are kept as a tally: a sparse table with a
column for each unit, and rows for each class's tp, each class's fp, each class's fn, the items
that are wholly right, and all the items.
"""

from collections.abc import Sequence, Set
from dataclasses import dataclass, replace
from itertools import chain
from operator import eq, ne
from typing import Any, NamedTuple, Self

import numpy as np
from scipy.sparse import csr_array

from course_eval._checks import arguments
from course_eval._checks.arguments import Array, Column
from course_eval._checks.labels import Codes, Label, classes_in_sets, encode, group_codes
from course_eval._checks.tags import Span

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

    classes: tuple[Label, ...]
    kind: str  # "labels", "label sets" or "spans"
    tallies: Sequence[Tally]
    copies: Array | None = None
    """Where equal items share one column, how many it stands for."""
    grouped: bool = False

    @classmethod
    def of_matrix(cls, classes: tuple[Label, ...], table: Array) -> Self:
        system, gold = np.nonzero(table)
        return cls(classes, "labels", [_of_labels(gold, system, len(classes))], table[system, gold])

    @property
    def weights(self) -> Array:
        """How many times each column counts in the real test set."""
        return np.ones(self.tallies[0].shape[1], np.int64) if self.copies is None else self.copies

    def sums(self, system: int = 0) -> Sums:
        return Sums.of(self.tallies[system] @ self.weights)


@dataclass(frozen=True)
class Answers:
    """The gold answers and the systems' answers, checked once."""

    classes: tuple[Label, ...]
    kind: str
    columns: dict[str, Any]
    """By name, with gold first. Labels are positions among the classes; sets are as given."""
    groups: Codes | None = None

    @classmethod
    def of(cls, columns: dict[str, Column], groups: Column | None = None, *, named: bool) -> Self:
        """``named`` says that the caller has named the real classes, so others may be many."""
        given = arguments.aligned(**columns, **({} if groups is None else {"groups": groups}))
        codes = None if groups is None else group_codes(given.pop("groups"))
        if any(isinstance(next(iter(column)), Set) for column in given.values()):
            return replace(cls.of_sets(**given), groups=codes)
        classes, coded = encode(**given, any_number=named)
        return cls(classes, "labels", dict(zip(given, coded, strict=True)), codes)

    @classmethod
    def of_sets(cls, **columns: Column) -> Self:
        given = {name: column.tolist() for name, column in arguments.aligned(**columns).items()}
        classes, are_spans = classes_in_sets(given)
        return cls(classes, "spans" if are_spans else "label sets", given)

    def right(self, name: str) -> Array:
        """For each item, whether this system's whole answer is right."""
        gold, system = self.columns["gold"], self.columns[name]
        return np.array(gold == system if self.kind == "labels" else [*map(eq, gold, system)])

    def units(self, *names: str, in_either_order: bool = False) -> Units:
        """``in_either_order`` is for shuffling, where it does not matter who gave which answer."""
        gold, systems = self.columns["gold"], [self.columns[name] for name in names]
        k, copies = len(self.classes), None
        if self.kind != "labels":
            tallies = [self._of_sets(gold, system) for system in systems]
        else:
            if self.groups is None:
                if in_either_order:
                    systems = [np.minimum(*systems), np.maximum(*systems)]
                gold, systems, copies = _merge_equal_items(gold, systems, k)
            tallies = [_of_labels(gold, system, k) for system in systems]
        if self.groups is not None:
            items = np.arange(len(self.groups))
            members = csr_array((np.ones_like(items, np.int64), (items, self.groups)))
            tallies = [tally @ members for tally in tallies]
        return Units(self.classes, self.kind, tallies, copies, self.groups is not None)

    def _of_sets(self, gold: list[Set[Any]], system: list[Set[Any]]) -> Tally:
        place = {label: position for position, label in enumerate(self.classes)}

        def entries(sets: list[Set[Any]], items: Codes) -> Entries:
            found = [place[x.label if type(x) is Span else x] for x in chain.from_iterable(sets)]
            return np.array(found, np.intp), np.repeat(items, np.fromiter(map(len, sets), np.intp))

        wrong = np.flatnonzero([*map(ne, gold, system)])
        shared, extra, missed = gold.copy(), [], []
        for i in wrong.tolist():
            shared[i] = gold[i] & system[i]
            extra.append(system[i] - gold[i])
            missed.append(gold[i] - system[i])
        tp, fp, fn = (
            entries(shared, np.arange(len(gold))),
            entries(extra, wrong),
            entries(missed, wrong),
        )
        return _tally(tp, fp, fn, len(self.classes), len(gold))


def _merge_equal_items(
    gold: Codes, systems: list[Codes], k: int
) -> tuple[Codes, list[Codes], Array]:
    # The order of the merged items decides what a seed gives. For one system it is the matrix's.
    place = 1 if len(systems) == 1 else 0
    columns = [*systems[:place], gold, *systems[place:]]
    shape = (k,) * len(columns)
    distinct, copies = np.unique(np.ravel_multi_index(columns, shape), return_counts=True)
    columns = list(np.unravel_index(distinct, shape))
    return columns.pop(place), columns, copies


def _of_labels(gold: Codes, system: Codes, k: int) -> Tally:
    """A wrong label is a false positive for its own class, and a false negative for gold's."""
    hit, miss = np.flatnonzero(gold == system), np.flatnonzero(gold != system)
    return _tally((gold[hit], hit), (system[miss], miss), (gold[miss], miss), k, len(gold))


def _tally(tp: Entries, fp: Entries, fn: Entries, k: int, n: int) -> Tally:
    right = np.flatnonzero(np.bincount(np.append(fp[1], fn[1]), minlength=n) == 0)
    rows = [tp[0], k + fp[0], 2 * k + fn[0], np.full(len(right), 3 * k), np.full(n, 3 * k + 1)]
    places = np.concatenate(rows), np.concatenate([tp[1], fp[1], fn[1], right, np.arange(n)])
    return csr_array((np.ones(len(places[0]), np.int64), places), shape=(3 * k + 2, n))
