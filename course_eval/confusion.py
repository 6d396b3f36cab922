"""From labels to counts: the confusion matrix, and a table of four outcomes for each class."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self, cast

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from course_eval._checks.arguments import Column
from course_eval._checks.choices import have_an_order
from course_eval._checks.labels import Label, chosen, encode, position_of, warn_about_table
from course_eval._checks.typed_table import read_counts
from course_eval._engine.units import Answers
from course_eval.counts import Counts, Outcomes, SpanCounts
from course_eval.results import tables


@dataclass(frozen=True, eq=False, repr=False)
class ConfusionMatrix:
    """How often the system gave each label to the items of each gold class.

    As in the lectures, the system's output is in the rows and the gold labels are in the columns.

    >>> ConfusionMatrix.from_labels(gold=["a", "a", "b"], predicted=["a", "b", "b"])
    system ↓, gold →  a  b
    a                 1  0
    b                 1  1
    """

    labels: tuple[Label, ...]
    table: NDArray[np.int64]
    _order_is_known: bool = True  # it is not, if text labels were merely sorted

    @classmethod
    def from_labels(cls, *, gold: Column, predicted: Column, labels: Column | None = None) -> Self:
        """Count the items. ``labels`` sets the order, and may add classes that never occur."""
        classes, (column, row) = encode(gold=gold, predicted=predicted, labels=labels)
        k = len(classes)
        cell = row * k + column  # the cells are numbered along each row in turn
        table = np.bincount(cell, minlength=k * k).reshape(k, k)
        if labels is None:
            warn_about_table(classes, table)
        return cls(classes, table, labels is not None or have_an_order(classes, gold, predicted))

    @classmethod
    def from_table(cls, table: Any, *, labels: Column, rows: str) -> Self:
        """Take a table of counts whose rows are the ``"system"`` or the ``"gold"`` labels.

        >>> ConfusionMatrix.from_table([[8, 2], [1, 9]], labels=["a", "b"], rows="system").n
        20
        """
        return cls(*read_counts(table, labels, rows))

    @classmethod
    def _of_counts(cls, c: Counts) -> Self:
        table = [[c.tp, c.fp], [c.fn, c.tn]]
        return cls.from_table(table, labels=["positive", "negative"], rows="system")

    @property
    def n(self) -> int:
        """The number of items."""
        return int(self.table.sum())

    @cached_property
    def class_counts(self) -> "ClassCounts":
        """Each class's four outcomes, when it is positive and all the others are negative."""
        tp = self.table.diagonal()
        fp = self.table.sum(axis=1) - tp  # the rest of its row
        fn = self.table.sum(axis=0) - tp  # the rest of its column
        tn = self.n - tp - fp - fn
        rows = np.column_stack([tp, fp, fn, tn]).tolist()
        counts = [Counts(tp=a, fp=b, fn=c, tn=d) for a, b, c, d in rows]
        return ClassCounts(dict(zip(self.labels, counts, strict=True)), int(tp.sum()), self.n)

    def one_vs_rest(self, positive: Label) -> Counts:
        """The four outcomes when one class is positive and all the others are negative."""
        return cast(Counts, self.class_counts.one_vs_rest(positive))

    def per_class(self) -> dict[Label, Counts]:
        """`one_vs_rest` for every class that occurs in the gold labels or the predictions."""
        return cast(dict[Label, Counts], self.class_counts.per_class())

    def pooled(self) -> Counts:
        """The sum of the tables in `per_class`."""
        return cast(Counts, self.class_counts.pooled())

    def to_frame(self) -> pd.DataFrame:
        """The counts, with the system in the rows."""
        return pd.DataFrame(
            self.table.copy(),
            index=pd.Index(self.labels, name="system", tupleize_cols=False),
            columns=pd.Index(self.labels, name="gold", tupleize_cols=False),
        )

    # The rest lets a matrix be copied, compared and shown, and keeps it from being changed.

    def __post_init__(self) -> None:
        if not isinstance(self.table, np.ndarray):
            raise TypeError("Build one with ConfusionMatrix.from_labels or .from_table.")
        self.table.setflags(write=False)

    def __reduce__(self) -> tuple[type[Self], tuple[object, ...]]:
        return type(self), (self.labels, self.table, self._order_is_known)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, ConfusionMatrix):
            return NotImplemented
        return self.labels == other.labels and np.array_equal(self.table, other.table)

    def __hash__(self) -> int:
        return hash((self.labels, self.table.tobytes()))

    def __repr__(self) -> str:
        return tables.matrix(self.labels, self.table).text()

    def _repr_html_(self) -> str:
        return tables.matrix(self.labels, self.table).html()


@dataclass(frozen=True, repr=False)
class ClassCounts:
    """The outcomes of each class. Every score is a function of these, whatever the task.

    >>> ClassCounts.from_sets(gold=[{"art", "law"}, {"law"}], predicted=[{"law"}, {"art", "law"}])
    class  tp  fp  fn  tn
    art     0   1   1   0
    law     2   0   0   0
    """

    _tables: Mapping[Label, Outcomes]
    _right: int  # the items whose whole answer is right
    n: int
    _kind: str = "labels"

    @classmethod
    def from_sets(cls, *, gold: Column, predicted: Column) -> Self:
        """Count a task in which each item has a set of labels, or a set of spans.

        What is in both of an item's sets is a true positive. What is only in the system's set is
        a false positive, and what is only in the gold set is a false negative.
        """
        answers = Answers.of_sets(gold=gold, predicted=predicted)
        sums = answers.units("predicted").sums
        n, counts = int(sums.n), dict[Label, Outcomes]()
        for label, tp, fp, fn in zip(answers.classes, sums.tp, sums.fp, sums.fn, strict=True):
            if answers.kind == "spans":
                counts[label] = SpanCounts(tp=int(tp), fp=int(fp), fn=int(fn))
            else:
                counts[label] = Counts(tp=tp, fp=fp, fn=fn, tn=n - tp - fp - fn)
        return cls(counts, int(sums.right), n, answers.kind)

    @property
    def labels(self) -> tuple[Label, ...]:
        """The classes."""
        return tuple(self._tables)

    def one_vs_rest(self, positive: Label) -> Outcomes:
        """The outcomes of one class."""
        return self._tables[self.labels[position_of(positive, self.labels)]]

    def per_class(self) -> dict[Label, Outcomes]:
        """The outcomes of every class that occurs in the gold labels or the predictions."""
        return {label: c for label, c in self._tables.items() if c.tp + c.fp + c.fn > 0}

    def pooled(self) -> Outcomes:
        """The sum of the tables in `per_class`."""
        each = self.per_class().values()
        tp, fp, fn = sum(c.tp for c in each), sum(c.fp for c in each), sum(c.fn for c in each)
        if self._kind == "spans":
            return SpanCounts(tp=tp, fp=fp, fn=fn)
        return Counts(tp=tp, fp=fp, fn=fn, tn=sum(c.tn for c in each))

    def _only(self, labels: Column | None) -> Self:
        """Without the other classes. Answering with one of those stays a false negative."""
        if labels is None:
            return self
        in_gold = [label for label, c in self._tables.items() if c.tp + c.fn > 0]
        kept = chosen(labels, self.labels, in_gold)
        return replace(self, _tables={label: self._tables[label] for label in kept})

    def __repr__(self) -> str:
        return tables.by_class(self._tables, self._kind).text()

    def _repr_html_(self) -> str:
        return tables.by_class(self._tables, self._kind).html()
