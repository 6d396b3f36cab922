"""A comparison in words: the sentence and the table for a paper."""

import re
import textwrap
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import ClassVar, NamedTuple, Self

import pandas as pd

from course_eval._checks.arguments import Column
from course_eval._engine import doubts
from course_eval._engine.doubts import Doubt
from course_eval._engine.units import Answers
from course_eval.results import markup
from course_eval.results.display import Grid
from course_eval.results.inference import ROUNDING_ERROR, Interval, Result
from course_eval.text import decimal, escape, plural

ALPHA = 0.05
MAX_SYSTEMS = 30
_WITHHELD = "No verdict is given, because these scores may mislead."


def system_names(names: object, most: int = MAX_SYSTEMS) -> list[str]:
    listed = list(names) if isinstance(names, list | tuple) else []
    tidy = [" ".join(name.split()) if isinstance(name, str) else "" for name in listed]
    if not 2 <= len(tidy) <= most or not all(tidy) or len(set(tidy)) < len(tidy):
        number = "two" if most == 2 else f"2 to {most}"
        raise ValueError(
            f"The systems' names must be {number} different names, as in ('new', 'old'), "
            f"not {names!r}."
        )
    return tidy


def named_columns(systems: Mapping[str, Column]) -> tuple[dict[str, Column], dict[str, str]]:
    """The systems' answers and names, under keys that say in an error which column is meant."""
    if not isinstance(systems, Mapping | pd.DataFrame):
        raise TypeError('systems must give each name its answers, as in {"new": ..., "old": ...}.')
    keys = [f"systems[{name!r}]" for name in systems]
    names = system_names(list(systems))
    columns = [systems[name] for name in systems]
    return dict(zip(keys, columns, strict=True)), dict(zip(keys, names, strict=True))


class Experiment(NamedTuple):
    """What was measured on what, and what speaks against it."""

    n: int
    test_set: str
    metric: str
    test_name: str
    warnings: tuple[str, ...]
    withheld: bool
    notes: tuple[str, ...]

    @classmethod
    def of(
        cls,
        answers: Answers,
        metric: str,
        test_name: str,
        intervals: Sequence[Interval],
        found: Sequence[Doubt],
    ) -> Self:
        n, notes = len(answers.columns["gold"]), list[str]()
        test_set = plural(n, "sentence" if answers.kind == "spans" else "item")
        if answers.groups is not None:
            test_set += f" in {plural(groups := int(answers.groups.max()) + 1, 'group')}"
            notes += doubts.note_on_groups(groups)
        if answers.kind == "spans":
            notes.append("A span counts as found only if its class, start and end all match.")
        if answers.kind == "label sets":
            notes.append("Each item has a set of labels.")
        # The table itself says where an interval has no width, and leaves it out.
        found = [*found, *(d for x in intervals if x.has_width for d in doubts.about_interval(x))]
        warnings, withheld = doubts.announce(found), any(d.about_the_score for d in found)
        return cls(n, test_set, metric, test_name, warnings, withheld, tuple(notes))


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
        """Whatever in the data speaks against the result. The sentence carries them too."""
        return self._experiment.warnings

    @property
    def sentence(self) -> str:
        """What was measured, and what may be concluded at the 5% level."""
        start = f"On a test set of {self._experiment.test_set}, the {self._experiment.metric} was"
        warnings = (f"Warning: {text}" for text in self.warnings)
        return " ".join([start, self._findings(), *self._experiment.notes, *warnings])

    def to_markdown(self) -> str:
        """The sentence and the table, as Markdown."""
        return markup.markdown(self.sentence, self._rows(), self._ALIGN)

    def to_latex(self) -> str:
        """The sentence and the table, as LaTeX that needs no packages."""
        return markup.latex(self.sentence, self._rows(), self._ALIGN)

    @property
    def _heading(self) -> str:
        """The score's name without its list of classes, which the sentence has."""
        return re.sub(r"^((macro|micro|weighted) .*?) over .*", r"\1", self._experiment.metric)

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
        spread = f"95% bootstrap interval {_span(gap, places)}"
        if not gap.has_width:
            spread = "no interval, as every bootstrap resample gave the same difference"
        a, b, lead = (_number(x.estimate, places) for x in (self.a, self.b, gap))
        measured = f"{a} for {first} and {b} for {second}, a difference of {lead} ({spread})."
        return f"{measured} {_WITHHELD if self._experiment.withheld else self._verdict()}"

    def _verdict(self) -> str:
        gap = self.difference
        test = f"at the 5% level (two-sided {self._experiment.test_name}, {_p(self.test.pvalue)})"
        if self.test.pvalue < ALPHA:
            leader = self.names[0 if gap.estimate > 0 else 1]
            doubt = ", but the interval includes 0, so the evidence is borderline"
            return f"The lead of {leader} is significant {test}{doubt * _includes_zero(gap)}."
        verdict = f"difference is not significant {test}, so this test set does not show which "
        verdict += "system is better."
        if gap.has_width and not _includes_zero(gap):
            return f"Although the interval excludes 0, the {verdict}"
        return f"The {verdict}"

    def _rows(self) -> list[list[str]]:
        rows = [["System", self._heading, "95% interval", "Method"]]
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
    """The result of `compare_all`: each system's interval, highest first, and every pair's test."""

    scores: Mapping[str, Interval]
    _pairs: Sequence[Pair]
    _ALIGN = "lrrrr"

    def to_frame(self) -> pd.DataFrame:
        """A row for each pair, with the higher score first."""
        rows = [(a, b, d.estimate, d.low, d.high, p, holm) for a, b, d, p, holm in self._pairs]
        columns = ["first", "second", "difference", "low", "high", "p", "Holm p"]
        return pd.DataFrame(rows, columns=columns).set_index(["first", "second"])

    def _findings(self) -> str:
        places = _places(*(pair.difference for pair in self._pairs))
        scores = [f"{_number(x.estimate, places)} for {name}" for name, x in self.scores.items()]
        return f"{_and(scores)}. {_WITHHELD if self._experiment.withheld else self._verdict()}"

    def _verdict(self) -> str:
        found = [pair for pair in self._pairs if pair.adjusted < ALPHA]
        beaten: dict[str, list[str]] = {}
        for pair in found:
            borderline = " (borderline, as the interval includes 0)"
            beaten.setdefault(pair.first, []).append(
                pair.second + borderline * _includes_zero(pair.difference)
            )
        leads = [f"{name} scores significantly above {_and(rest)}" for name, rest in beaten.items()]
        tests = f"Holm's correction for {plural(len(self._pairs), 'test')}"
        verdict = f"At the 5% level, after {tests} (two-sided {self._experiment.test_name}), "
        verdict += f"{'; '.join(leads) or 'no difference is significant'}."
        if len(found) < len(self._pairs):
            pairs = "any other pair" if found else "any pair"
            verdict += f" This test set does not show which system is better in {pairs}."
        return f"{verdict} The intervals are not corrected."

    def _rows(self) -> list[list[str]]:
        places = _places(*(pair.difference for pair in self._pairs))
        rows = [["System", self._heading, "95% interval", "p", "Holm p"]]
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


def _and(parts: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(parts[:-1]), parts[-1]]))
