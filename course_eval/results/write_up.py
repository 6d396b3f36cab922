"""A comparison in words: the sentence and the table for a paper."""

import textwrap
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import ClassVar, NamedTuple

import pandas as pd

from course_eval.results import markup
from course_eval.results.display import Grid
from course_eval.results.inference import ROUNDING_ERROR, Interval, Result
from course_eval.text import decimal, escape, plural, series

ALPHA = 0.05
_KINDS = {
    "spans": "A span counts as found only if its class, start and end all match.",
    "label sets": "Each item has a set of labels.",
}
_DIRECTIONS = {
    -1: "On this score, lower is better.",
    0: "This score does not always improve as mistakes get fewer, so higher need not be better.",
}


class Experiment(NamedTuple):
    """What was measured on what, and how."""

    n: int
    kind: str
    groups: int
    metric: str
    heading: str
    direction: int
    """1 if a better system has a higher score, −1 if a lower one, and otherwise 0."""
    interval_name: str
    test_name: str
    notes: tuple[str, ...]
    warnings: tuple[str, ...]


@dataclass(frozen=True, repr=False)
class _WriteUp:
    _experiment: Experiment
    _ALIGN: ClassVar[str]

    @property
    def n(self) -> int:
        """The number of items."""
        return self._experiment.n

    @property
    def warnings(self) -> tuple[str, ...]:
        """What speaks against a percentile interval here. The sentence carries them too."""
        return self._experiment.warnings

    @property
    def sentence(self) -> str:
        """What was measured, and what may be concluded at the 5% level."""
        x = self._experiment
        test_set = plural(x.n, "sentence" if x.kind == "spans" else "item")
        test_set += f" in {plural(x.groups, 'group')}" if x.groups else ""
        notes = [_DIRECTIONS.get(x.direction), _KINDS.get(x.kind), *x.notes]
        notes += [f"Warning: {text}" for text in x.warnings]
        start = f"On a test set of {test_set}, the {x.metric} was"
        return " ".join([start, self._findings(), *filter(None, notes)])

    def to_markdown(self) -> str:
        """The sentence and the table, as Markdown."""
        return markup.markdown(self.sentence, self._rows(), self._ALIGN)

    def to_latex(self) -> str:
        """The sentence and the table, as LaTeX that needs no packages."""
        return markup.latex(self.sentence, self._rows(), self._ALIGN)

    def _findings(self) -> str:
        raise NotImplementedError

    def _rows(self) -> list[list[str]]:
        raise NotImplementedError

    def __repr__(self) -> str:
        sentence = textwrap.fill(self.sentence, 96, break_on_hyphens=False)
        return f"{sentence}\n\n{Grid(self._rows()).text()}"

    def _repr_html_(self) -> str:
        return f'<p style="max-width:760px">{escape(self.sentence)}</p>{Grid(self._rows()).html()}'


@dataclass(frozen=True, repr=False)
class Comparison(_WriteUp):
    """The result of `compare`: an interval for each system and for A minus B, and the test."""

    a: Interval
    b: Interval
    difference: Interval
    test: Result
    names: tuple[str, str]
    _ALIGN = "lrrl"

    def _findings(self) -> str:
        gap, (first, second), places = self.difference, self.names, _places(self.difference)
        spread = f"95% {self._experiment.interval_name} interval {_span(gap, places)}"
        if not gap.has_width:
            spread = "no interval, as every bootstrap resample gave the same difference"
        a, b, lead = (_number(x.estimate, places) for x in (self.a, self.b, gap))
        measured = f"{a} for {first} and {b} for {second}, a difference of {lead} ({spread})."
        return f"{measured} {self._verdict()}"

    def _verdict(self) -> str:
        gap, x = self.difference, self._experiment
        test = f"at the 5% level (two-sided {x.test_name}, {_p(self.test.pvalue)})"
        open_question = "this test set does not show which system is better."
        if self.test.pvalue >= ALPHA:
            verdict = f"difference is not significant {test}, so {open_question}"
            if gap.has_width and not _includes_zero(gap):
                return f"Although the interval excludes 0, the {verdict}"
            return f"The {verdict}"
        if _includes_zero(gap):
            return f"The test finds a gap {test}, but the interval includes 0, so {open_question}"
        if not x.direction:
            return f"The difference is significant {test}."
        leader = self.names[0 if gap.estimate * x.direction > 0 else 1]
        return f"The lead of {leader} is significant {test}."

    def _rows(self) -> list[list[str]]:
        rows = [["System", self._experiment.heading, "95% interval", "Method"]]
        intervals, places = (self.a, self.b, self.difference), _places(self.difference)
        for name, x in zip((*self.names, "Difference"), intervals, strict=True):
            method = x.method if x.has_width else "every resample gave the same result"
            rows.append([name, _number(x.estimate, places), _span(x, places), method])
        return rows


class Pair(NamedTuple):
    first: str
    second: str
    difference: Interval
    p: float
    adjusted: float


@dataclass(frozen=True, repr=False)
class Ranking(_WriteUp):
    """The result of `compare_all`: each system's interval, best first, and every pair's test."""

    scores: Mapping[str, Interval]
    _pairs: Sequence[Pair]
    _ALIGN = "lrrrr"

    def to_frame(self) -> pd.DataFrame:
        """A row for each pair, with the better system first."""
        rows = [(a, b, d.estimate, d.low, d.high, p, holm) for a, b, d, p, holm in self._pairs]
        columns = ["first", "second", "difference", "low", "high", "p", "Holm p"]
        return pd.DataFrame(rows, columns=columns).set_index(["first", "second"])

    def _findings(self) -> str:
        places = _places(*(pair.difference for pair in self._pairs))
        scores = [f"{_number(x.estimate, places)} for {name}" for name, x in self.scores.items()]
        return f"{series(scores)}. {self._verdict()}"

    def _verdict(self) -> str:
        found = [x for x in self._pairs if x.adjusted < ALPHA and not _includes_zero(x.difference)]
        beaten: dict[str, list[str]] = {}
        for pair in found:
            beaten.setdefault(pair.first, []).append(pair.second)
        side = "below" if self._experiment.direction < 0 else "above"
        leads = [f"{x} scores significantly {side} {series(rest)}" for x, rest in beaten.items()]
        tests = f"Holm's correction for {plural(len(self._pairs), 'test')}"
        verdict = f"At the 5% level, after {tests} (two-sided {self._experiment.test_name}), "
        verdict += f"{'; '.join(leads) or 'no difference is significant'}."
        if len(found) < len(self._pairs):
            pairs = "any other pair" if found else "any pair"
            verdict += f" This test set does not show which system is better in {pairs}."
        return f"{verdict} The intervals are not corrected."

    def _rows(self) -> list[list[str]]:
        places = _places(*(pair.difference for pair in self._pairs))
        rows = [["System", self._experiment.heading, "95% interval", "p", "Holm p"]]
        for name, x in self.scores.items():
            rows.append([name, _number(x.estimate, places), _span(x, places), "", ""])
        for first, second, gap, *pvalues in self._pairs:
            shown = [_p(p).removeprefix("p ").removeprefix("= ") for p in pvalues]
            name = f"{first} − {second}"
            rows.append([name, _number(gap.estimate, places), _span(gap, places), *shown])
        return rows


def _includes_zero(gap: Interval) -> bool:
    return gap.low <= ROUNDING_ERROR and gap.high >= -ROUNDING_ERROR


def _places(*gaps: Interval) -> int:
    """Three, or up to six where fewer would round part of a difference to 0."""
    sizes = [
        abs(x) for gap in gaps for x in (gap.estimate, gap.low, gap.high) if abs(x) > ROUNDING_ERROR
    ]
    return next((p for p in (3, 4, 5) if all(round(x, p) for x in sizes)), 6)


def _number(value: float, places: int) -> str:
    return decimal(value, places).replace("-", "−")


def _span(x: Interval, places: int) -> str:
    return f"{_number(x.low, places)} to {_number(x.high, places)}" if x.has_width else "none"


def _p(value: float) -> str:
    """With enough places to show on which side of the level it lies."""
    if value < 0.001:
        return "p < 0.001"
    places = next((p for p in range(3, 9) if float(decimal(value, p)) != ALPHA), 3)
    return f"p = {decimal(value, places)}"
