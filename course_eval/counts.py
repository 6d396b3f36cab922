"""The four outcomes of a yes-or-no decision."""

from dataclasses import dataclass
from typing import NoReturn

from course_eval._checks import arguments
from course_eval.results import tables

OUTCOMES = ("tp", "fp", "fn", "tn")


@dataclass(frozen=True, kw_only=True, repr=False, slots=True)
class Counts:
    """True positives, false positives, false negatives and true negatives.

    >>> Counts(tp=25, fp=5, fn=10, tn=10)
    system ↓, gold →  positive  negative
    positive           tp = 25    fp = 5
    negative           fn = 10   tn = 10
    """

    tp: int
    fp: int
    fn: int
    tn: int

    def __post_init__(self) -> None:
        for name in OUTCOMES:
            object.__setattr__(self, name, arguments.count(name, getattr(self, name)))

    @property
    def n(self) -> int:
        """The number of items."""
        return self.tp + self.fp + self.fn + self.tn

    def __repr__(self) -> str:
        return tables.outcomes(self.tp, self.fp, self.fn, self.tn).text()

    def _repr_html_(self) -> str:
        return tables.outcomes(self.tp, self.fp, self.fn, self.tn).html()


@dataclass(frozen=True, kw_only=True)
class SpanCounts:
    """Spans have three outcomes. Nobody counts the spans that a system rightly left unmarked."""

    tp: int
    fp: int
    fn: int

    @property
    def tn(self) -> NoReturn:
        raise ValueError("Spans have no true negatives. Use a score of tp, fp and fn, such as F1.")

    n = tn


Outcomes = Counts | SpanCounts
