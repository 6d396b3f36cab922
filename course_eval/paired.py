"""McNemar's test: of the items that only one system gets right, does each win half?"""

from dataclasses import dataclass, replace
from math import copysign, sqrt
from typing import Any, Self

import numpy as np
from scipy.special import betainc, ndtr

from course_eval._checks import arguments
from course_eval._checks.arguments import Array, Column
from course_eval._engine.inputs import several_systems
from course_eval._engine.units import Answers
from course_eval.metrics import accuracy
from course_eval.results import tables
from course_eval.results.inference import Result, check_alternative, tail_area

_NAMES = {
    "exact": "exact",
    "mid-p": "mid-p",
    "chi-squared": "chi-squared without continuity correction",
    "corrected": "chi-squared with continuity correction",
}


@dataclass(frozen=True, kw_only=True, repr=False)
class Agreement:
    """How many items both systems get right, only A, only B, and neither.

    >>> Agreement(both=820, only_a=40, only_b=20, neither=120)
    A ↓, B →  right  wrong
    right       820     40
    wrong        20    120
    """

    both: int
    only_a: int
    only_b: int
    neither: int

    def __post_init__(self) -> None:
        for name, value in list(vars(self).items()):
            object.__setattr__(self, name, arguments.count(name, value))

    @classmethod
    def from_labels(cls, *, gold: Column, a: Column, b: Column) -> Self:
        """Count the items. Each column holds labels, or sets that are right only as a whole."""
        answers = Answers.of({"gold": gold, "a": a, "b": b})
        return cls._of(answers.right("a"), answers.right("b"))

    @classmethod
    def _of(cls, a: Array, b: Array) -> Self:
        """From whether each system is right on each item."""
        both, only_a, only_b, neither = (int(x.sum()) for x in (a & b, a & ~b, ~a & b, ~a & ~b))
        return cls(both=both, only_a=only_a, only_b=only_b, neither=neither)

    def mcnemar(self, *, method: str = "exact", alternative: str = "two-sided") -> Result:
        """McNemar's test on this table; see the function `mcnemar`."""
        arguments.one_of("method", method, tuple(_NAMES))
        check_alternative(alternative)
        wins, losses = self.only_a, self.only_b
        tosses = wins + losses
        working = f"only A is right on {wins} and only B on {losses}, of {tosses} disagreements"
        notes = []
        if tosses == 0:
            statistic, p = 0.0, 1.0
            notes.append("The systems are right on exactly the same items.")
        elif method in ("exact", "mid-p"):
            statistic, p = wins, float(coin_p(wins, losses, alternative, mid=method == "mid-p"))
        else:
            lead = float(wins - losses)
            if method == "corrected":  # one step towards the null hypothesis
                towards = {"greater": lead - 1, "less": lead + 1}
                lead = towards.get(alternative, copysign(max(abs(lead) - 1, 0), lead))
            statistic, p = lead**2 / tosses, tail_area(lead / sqrt(tosses), alternative, ndtr)
            working += f"; χ² = {abs(lead):g}² / {tosses} = {statistic:.3f}"
            if tosses < 25:
                notes.append("With under 25 disagreements, χ² is rough. Prefer the exact test.")
        return Result(
            statistic=statistic,
            pvalue=p,
            alternative=alternative,
            method=f"McNemar's test, {_NAMES[method]}",
            null="A and B are equally accurate, so each disagreement is a toss of a fair coin.",
            working=working,
            notes=tuple(notes),
        )

    def __repr__(self) -> str:
        return tables.agreement(**vars(self)).text()

    def _repr_html_(self) -> str:
        return tables.agreement(**vars(self)).html()


def coin_p(wins: Any, losses: Any, alternative: str = "two-sided", *, mid: bool = False) -> Array:
    """The chance that a fair coin splits the disagreements at least this unevenly.

    ``wins`` and ``losses`` are numbers, or arrays with a number for each of many pairs.
    """
    fewest = {"greater": losses, "less": wins}.get(alternative, np.minimum(wins, losses))

    def at_most(heads: Any) -> Any:  # the binomial distribution's lower tail
        tails = wins + losses - heads
        return np.where((heads >= 0) & (tails > 0), betainc(tails, heads + 1, 0.5), heads >= 0)

    # Mid-p counts the observed split itself only by half.
    tail = (at_most(fewest) + at_most(fewest - 1)) / 2 if mid else at_most(fewest)
    return np.asarray(np.minimum(1, 2 * tail if alternative == "two-sided" else tail))


def mcnemar(
    *,
    gold: Column,
    a: Column,
    b: Column,
    labels: Column | None = None,
    method: str = "exact",
    alternative: str = "two-sided",
) -> Result:
    """Compare the accuracy of two systems on one test set.

    ``method`` is ``"exact"``, ``"mid-p"``, ``"chi-squared"`` or ``"corrected"``. The statistic of
    the first two is the number of items that only A gets right, and of the others χ².
    ``alternative="greater"`` asks whether A is the better one.

    >>> round(mcnemar(gold=[1, 1, 0, 0, 1], a=[1, 1, 0, 0, 1], b=[0, 0, 1, 1, 1]).pvalue, 3)
    0.125
    """
    trial = several_systems(accuracy, gold, {"a": a, "b": b}, None, (None, None, labels))
    table = Agreement._of(trial.answers.right("a"), trial.answers.right("b"))
    result = table.mcnemar(method=method, alternative=alternative)
    return replace(result, notes=result.notes + trial.notes("A", "B"))
