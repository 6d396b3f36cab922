"""Several systems on one test set: their scores, their possible ranks, and their tests."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from math import comb
from typing import NamedTuple

import pandas as pd

from course_eval._checks.arguments import Array
from course_eval.results.display import Grid
from course_eval.results.inference import Interval
from course_eval.results.markup import Digits, PaperTable
from course_eval.results.write_up import WriteUp, p_text, side_of
from course_eval.text import plural, series

MAX_PAIRED = 30
"""The most systems whose pairs are all listed, and whose names all go into a sentence."""


class Pair(NamedTuple):
    first: str
    second: str
    difference: Interval
    p: float
    adjusted: float

    @property
    def side(self) -> int:
        return side_of(self.difference, self.adjusted)


@dataclass(frozen=True, repr=False)
class Ranking(WriteUp):
    """The result of `compare_all`. ``scores`` has each system's interval, best first."""

    scores: Mapping[str, Interval]
    baseline: str | None
    _pairs: Sequence[Pair]
    _beats: Array = field(compare=False)

    def table(self) -> pd.DataFrame:
        """A row for each system, best first. With 95% confidence, all ranks are in their ranges."""
        rows = [(x.estimate, x.low, x.high) for x in self.scores.values()]
        table = pd.DataFrame(rows, pd.Index(self.scores, name="system"), ["score", "low", "high"])
        table["best rank"] = 1 + self._beats.sum(axis=0)
        table["worst rank"] = len(table) - self._beats.sum(axis=1)
        return table

    def to_frame(self) -> pd.DataFrame:
        """A row for each pair, with the better system first; or for each against the baseline."""
        if not self._pairs:
            raise ValueError(
                f"The table of all pairs takes up to {MAX_PAIRED} systems, and there are "
                f"{len(self.scores):,}. Use .table() for each system's range of ranks, or give "
                "baseline= to test each against one system."
            )
        rows = [(a, b, d.estimate, d.low, d.high, p, holm) for a, b, d, p, holm in self._pairs]
        columns = ["first", "second", "difference", "low", "high", "p", "Holm p"]
        return pd.DataFrame(rows, columns=columns).set_index(["first", "second"])

    def _gaps(self) -> list[Interval]:
        return [pair.difference for pair in self._pairs if len(self.scores) <= MAX_PAIRED]

    def _findings(self, digits: Digits) -> str:
        scores = [f"{digits.of(x.estimate)} for {name}" for name, x in self.scores.items()]
        found = series(scores)
        if len(scores) > MAX_PAIRED:
            found = f"from {scores[0]} to {scores[-1]}, among {len(scores):,} systems"
        return f"{found}. {self._verdict()} The intervals are not corrected."

    def _level(self) -> str:
        tests = plural(len(self._pairs) or comb(len(self.scores), 2), "test")
        tests += "" if self.baseline is None else " against the baseline"
        test = f"two-sided {self._experiment.test_name}"
        return f"the 5% level, after Holm's correction for {tests} ({test})"

    def _verdict(self) -> str:
        start, many = f"At {self._level()},", len(self.scores) > MAX_PAIRED
        if not self._pairs:
            unbeaten = int((~self._beats.any(axis=0)).sum())
            return f"{start} {plural(unbeaten, 'system')} could be in first place."
        found, leads = [x for x in self._pairs if x.side], []
        for side, word in ((1, "above"), (-1, "below")):
            pairs = [x for x in found if x.side == side]
            if self.baseline is None:
                for first, own in groupby(pairs, lambda x: x.first):
                    rest = series([x.second for x in own])
                    leads.append(f"{first} scores significantly {word} {rest}")
            elif pairs:
                who = plural(len(pairs), "system") if many else series([x.first for x in pairs])
                verb = "score" if len(pairs) > 1 else "scores"
                leads.append(f"{who} {verb} significantly {word} {self.baseline}")
        verdict = f"{start} {'; '.join(leads) or 'no difference is significant'}."
        if len(found) < len(self._pairs):
            left = "any other pair" if found else "any pair"
            left += "" if self.baseline is None else " that was tested"
            verdict += f" This test set does not show which system is better in {left}."
        return verdict

    def _rows(self, digits: Digits) -> list[list[str]]:
        rows = [["System", self._experiment.heading, "95% interval", "Rank"]]
        ranks = self.table()[["best rank", "worst rank"]].to_numpy()
        for (name, x), (best, worst) in zip(self.scores.items(), ranks, strict=True):
            rank = f"{best}–{worst}" if best < worst else f"{best}"
            rows.append([name, digits.of(x.estimate), digits.span(x), rank])
        return rows

    def _grids(self, digits: Digits) -> list[Grid]:
        if len(self.scores) > MAX_PAIRED:
            cut = f"The first {MAX_PAIRED} of {len(self.scores):,} systems; .table() has them all."
            return [Grid(self._rows(digits)[: MAX_PAIRED + 1], [cut])]
        pairs = [["Pair", "Difference", "95% interval", "p", "Holm p"]]
        for first, second, gap, *pvalues in self._pairs:
            shown = [p_text(p) for p in pvalues]
            pairs.append([f"{first} − {second}", digits.of(gap.estimate), digits.span(gap), *shown])
        return [Grid(self._rows(digits)), Grid(pairs)]

    def _paper(self, digits: Digits) -> PaperTable:
        names, direction = list(self.scores), self._experiment.direction or 1
        rival = names[0] if self.baseline is None else self.baseline
        sides = {x.first: x.side for x in self._pairs if x.second == rival}
        sides |= {x.second: -x.side for x in self._pairs if x.first == rival}
        if not self._pairs:
            sides = dict(zip(names, -direction * self._beats[0], strict=True))
        marks = [sides.get(name, 0) for name in names]
        ranks = "With 95% confidence, every system's rank lies in its range."
        return self._marked(self._rows(digits), digits, marks, rival, ranks)
