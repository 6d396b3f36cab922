"""What a test or an interval returns, and how it reads."""

import math
from collections.abc import Callable
from dataclasses import dataclass

from course_eval._checks import arguments
from course_eval.results.display import facts_html, facts_text
from course_eval.text import decimal, p_value

ROUNDING_ERROR = 1e-12
"""Scores that are closer than this differ only by rounding."""

_SIDES = {
    "two-sided": ("two-sided", "at least this far from what it predicts, in either direction,"),
    "greater": ("one-sided, greater", "at least this high"),
    "less": ("one-sided, less", "at least this low"),
}


def check_alternative(alternative: str) -> None:
    arguments.one_of("alternative", alternative, tuple(_SIDES))


def tail_area(statistic: float, alternative: str, cdf: Callable[[float], float]) -> float:
    """The p-value under a distribution that is symmetric about 0."""
    check_alternative(alternative)
    if alternative == "two-sided":
        return float(2 * cdf(-abs(statistic)))
    return float(cdf(statistic if alternative == "less" else -statistic))


@dataclass(frozen=True, kw_only=True, repr=False)
class Interval:
    """A confidence interval from ``low`` to ``high`` around an ``estimate``."""

    estimate: float
    low: float
    high: float
    confidence: float
    name: str
    method: str
    notes: tuple[str, ...] = ()
    warnings: tuple[str, ...] = ()

    @property
    def has_width(self) -> bool:
        return self.high - self.low >= ROUNDING_ERROR

    def includes(self, value: float) -> bool:
        return self.low - ROUNDING_ERROR <= value <= self.high + ROUNDING_ERROR

    def __repr__(self) -> str:
        headline = (
            f"{self.name} = {decimal(self.estimate)}, {self.confidence * 100:g}% interval "
            f"[{decimal(self.low)}, {decimal(self.high)}] ({self.method})"
        )
        return "\n".join([headline, *self.notes, *(f"Warning: {x}" for x in self.warnings)])


@dataclass(frozen=True, kw_only=True, repr=False)
class Result:
    """The outcome of a hypothesis test. Only t-tests have ``df`` or ``interval``."""

    statistic: float
    pvalue: float
    alternative: str
    method: str
    null: str
    working: str
    notes: tuple[str, ...] = ()
    warnings: tuple[str, ...] = ()
    df: float | None = None
    interval: Interval | None = None

    def _reading(self) -> str:
        if math.isnan(self.pvalue):
            return "There is no p-value, because the statistic is 0 / 0."
        if self.pvalue >= 0.001:
            often = f"in about {self.pvalue * 100:.3g}% of test sets or samples of this size"
        else:
            often = "in fewer than 0.1% of test sets or samples of this size"
        result = f"a result {_SIDES[self.alternative][1]}"
        return f"If the null hypothesis were true, {result} would turn up {often}."

    def _facts(self) -> tuple[str, list[tuple[str, str]]]:
        facts = [("null hypothesis", self.null), ("statistic", self.working)]
        facts += [("p-value", p_value(self.pvalue)), ("reading", self._reading())]
        if self.interval:
            facts.append(("size", repr(self.interval)))
        facts += [("note", note) for note in self.notes]
        facts += [("warning", warning) for warning in self.warnings]
        return f"{self.method} ({_SIDES[self.alternative][0]})", facts

    def __repr__(self) -> str:
        return facts_text(*self._facts())

    def _repr_html_(self) -> str:
        return facts_html(*self._facts())
