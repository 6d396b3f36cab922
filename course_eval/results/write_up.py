"""A comparison in words: the sentence and the table for a paper."""

import textwrap
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from course_eval.results.display import Grid
from course_eval.results.inference import ROUNDING_ERROR, Interval, Result
from course_eval.results.markup import Digits, Exportable, PaperTable
from course_eval.text import decimal, escape, plural

ALPHA = 0.05
_LEAST_P = 0.001
_LONGEST_HEADING = 11
_SEEDS = "A score from several runs is their mean, and its interval allows for other seeds."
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
    seeds: bool
    metric: str
    heading: str
    direction: int
    """1 if a better system has a higher score, −1 if a lower one, and otherwise 0."""
    interval_name: str
    test_name: str
    notes: tuple[str, ...]
    warnings: tuple[str, ...]


@dataclass(frozen=True, repr=False)
class WriteUp(Exportable):
    """What the results of `compare` and `compare_all` have in common."""

    _experiment: Experiment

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
        return self._sentence(Digits(self._places()))

    def _sentence(self, digits: Digits) -> str:
        x = self._experiment
        notes = [_DIRECTIONS.get(x.direction), _KINDS.get(x.kind), *x.notes]
        notes += [f"Warning: {text}" for text in x.warnings]
        start = f"On {self._test_set()}, the {x.metric}{digits.unit} was"
        return " ".join([start, self._findings(digits), *filter(None, notes)])

    def _test_set(self) -> str:
        x = self._experiment
        items = plural(x.n, "sentence" if x.kind == "spans" else "item")
        return f"a test set of {items}" + (f" in {plural(x.groups, 'group')}" if x.groups else "")

    def _places(self) -> int:
        """Three, or up to six where fewer would round part of a difference to 0."""
        parts = [x for gap in self._gaps() for x in (gap.estimate, gap.low, gap.high)]
        sizes = [abs(x) for x in parts if abs(x) > ROUNDING_ERROR]
        return next((p for p in (3, 4, 5) if all(round(x, p) for x in sizes)), 6)

    def _marked(
        self,
        rows: list[list[str]],
        digits: Digits,
        sides: Sequence[int],
        rival: str,
        more: str = "",
    ) -> PaperTable:
        """The table, marked where a system's side of the ``rival`` is 1, above, or −1, below."""
        x = self._experiment
        marks = [{1: "*", 0: "", -1: "†"}[side * (x.direction or 1)] for side in sides]
        words = ("better", "worse") if x.direction else ("higher", "lower")
        key = [f"{word} ({mark})" for mark, word in zip("*†", words, strict=True) if mark in marks]
        meaning = f"No system differs significantly from {rival}"
        if key:
            meaning = f"Marked systems are significantly {' or '.join(key)} than {rival},"
        caption = [
            f"The {x.metric}{digits.unit} on {self._test_set()}, with 95% {x.interval_name} "
            f"intervals. {meaning} at {self._level()}.",
            more,
            _SEEDS if x.seeds else "",
            _DIRECTIONS.get(x.direction),
        ]
        rows[0][1] = x.heading if len(x.heading) <= _LONGEST_HEADING else "Score"
        return PaperTable(rows, " ".join(filter(None, caption)), self._sentence(digits), marks)

    def _gaps(self) -> list[Interval]:
        raise NotImplementedError

    def _level(self) -> str:
        raise NotImplementedError

    def _findings(self, digits: Digits) -> str:
        raise NotImplementedError

    def _grids(self, digits: Digits) -> list[Grid]:
        raise NotImplementedError

    def __repr__(self) -> str:
        sentence = textwrap.fill(self.sentence, 96, break_on_hyphens=False)
        return "\n\n".join([sentence, *(x.text() for x in self._grids(Digits(self._places())))])

    def _repr_html_(self) -> str:
        tables = "".join(x.html() for x in self._grids(Digits(self._places())))
        return f'<p style="max-width:760px">{escape(self.sentence)}</p>{tables}'


@dataclass(frozen=True, repr=False)
class Comparison(WriteUp):
    """The result of `compare`: an interval for each system and for A minus B, and the test."""

    a: Interval
    b: Interval
    difference: Interval
    test: Result
    names: tuple[str, str]

    def _gaps(self) -> list[Interval]:
        return [self.difference]

    def _findings(self, digits: Digits) -> str:
        gap, (first, second) = self.difference, self.names
        spread = f"95% {self._experiment.interval_name} interval {digits.span(gap)}"
        if not gap.has_width:
            spread = "no interval, as every bootstrap resample gave the same difference"
        a, b, lead = (digits.of(x.estimate) for x in (self.a, self.b, gap))
        measured = f"{a} for {first} and {b} for {second}, a difference of {lead} ({spread})."
        return f"{measured} {self._verdict()}"

    def _level(self) -> str:
        p = self.test.pvalue
        shown = p_text(p) if p < _LEAST_P else f"= {p_text(p)}"
        return f"the 5% level (two-sided {self._experiment.test_name}, p {shown})"

    def _verdict(self) -> str:
        gap, x, test = self.difference, self._experiment, f"at {self._level()}"
        open_question = "this test set does not show which system is better."
        if self.test.pvalue >= ALPHA:
            verdict = f"difference is not significant {test}, so {open_question}"
            if gap.has_width and not gap.includes(0):
                return f"Although the interval excludes 0, the {verdict}"
            return f"The {verdict}"
        if gap.includes(0):
            return f"The test finds a gap {test}, but the interval includes 0, so {open_question}"
        if not x.direction:
            return f"The difference is significant {test}."
        leader = self.names[0 if gap.estimate * x.direction > 0 else 1]
        return f"The lead of {leader} is significant {test}."

    def _grids(self, digits: Digits) -> list[Grid]:
        rows = [["System", self._experiment.heading, "95% interval", "Method"]]
        intervals = self.a, self.b, self.difference
        for name, x in zip((*self.names, "Difference"), intervals, strict=True):
            method = x.method if x.has_width else "every resample gave the same result"
            rows.append([name, digits.of(x.estimate), digits.span(x), method])
        return [Grid(rows)]

    def _paper(self, digits: Digits) -> PaperTable:
        rows = [[*map(str, row[:3])] for row in self._grids(digits)[0].rows]
        sides = [side_of(self.difference, self.test.pvalue), 0, 0]
        return self._marked(rows, digits, sides, self.names[1])


def side_of(gap: Interval, p: float) -> int:
    """1 if a difference is significantly above 0, −1 if below, and otherwise 0."""
    if p >= ALPHA or gap.includes(0):
        return 0
    return 1 if gap.estimate > 0 else -1


def p_text(value: float) -> str:
    """With enough places to show on which side of the level it lies."""
    if value < _LEAST_P:
        return f"< {_LEAST_P}"
    return decimal(value, next((p for p in range(3, 9) if float(decimal(value, p)) != ALPHA), 3))
