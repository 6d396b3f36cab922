"""How far a score moves when one unit is left out, repeated or made up.

Leaving out a unit is the sum of the tally minus a column, so nothing is drawn at random.
"""

from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy.sparse import csr_array

from course_eval._checks.arguments import Array
from course_eval._engine.scorer import Scorer
from course_eval._engine.units import NO_CLASS, Sums, Tally, Units, of_labels

IMAGINARY_ITEMS = 2


@dataclass(frozen=True)
class Changes:
    """One system's score and what moves it. Subtracting two gives the same for their difference."""

    score: float
    left_out: Array
    """The change from leaving out each unit."""
    copies: Array
    """How many units each of those stands for."""
    repeated: Array
    """The change from one more copy of each unit; none where a unit is a single label."""
    worst: Array
    best: Array
    """For each gold class, the lowest and highest change that imaginary items can cause."""
    doubled: float
    """The change from a second copy of the whole test set, which only a total has."""
    size: float
    """The number of units. Groups of unequal size count as fewer."""
    bounds: tuple[float, float]

    def __sub__(self, other: Self) -> "Changes":
        width = self.bounds[1] - self.bounds[0]
        return Changes(
            score=self.score - other.score,
            left_out=self.left_out - other.left_out,
            copies=self.copies,
            repeated=self.repeated - other.repeated,
            worst=self.worst - other.best,
            best=self.best - other.worst,
            doubled=self.doubled - other.doubled,
            size=self.size,
            bounds=(-width, width),
        )


def measure(scorer: Scorer, units: Units) -> Changes:
    (tally,), score = units.tallies, scorer.observed(units)

    def moved_by(columns: Tally) -> Array:
        return scorer.with_each(units.sums, columns) - score

    left_out, copies = moved_by(-tally), units.weights
    if units.column_of_item is not None:  # two systems' changes must line up item by item
        left_out = left_out[units.column_of_item]
        copies = np.ones(len(left_out), np.int64)
    imagined = moved_by(IMAGINARY_ITEMS * _possible_items(scorer, units)).reshape(4, -1)
    return Changes(
        score=score,
        left_out=left_out,
        copies=copies,
        repeated=np.nan_to_num(moved_by(tally)) if units.copies is None else np.zeros(1),
        worst=np.nan_to_num(imagined).min(axis=0),
        best=np.nan_to_num(imagined).max(axis=0),
        doubled=float(np.nan_to_num(moved_by(csr_array(tally @ units.weights[:, None]))[0])),
        size=_size(scorer, units),
        bounds=scorer.scale[1:],
    )


def _possible_items(scorer: Scorer, units: Units) -> Tally:
    """An item of each scored class, and of none, with each of four answers.

    They are its own class, no class, and the two that the system gives least, where a false
    positive costs most.
    """
    sums, scored = units.sums, np.array(scorer.rows, np.intp)
    least_given = scored[np.argsort((sums.tp + sums.fp)[scored], kind="stable")[:2]]
    gold = np.append(scored, NO_CLASS)
    others = [NO_CLASS, least_given[0], least_given[-1]]
    answers = np.append(gold, np.repeat(others, len(gold)))
    return of_labels(np.tile(gold, 4), answers, len(units.classes))


def _size(scorer: Scorer, units: Units) -> float:
    """Kish's effective number of groups, by the gold items that each has of the scored classes."""
    if not units.grouped:
        return float(units.weights.sum())
    rows, tally = Sums.of(np.arange(units.tallies[0].shape[0])), units.tallies[0]
    counted = [rows.n] if scorer.is_accuracy else [*rows.tp[scorer.rows], *rows.fn[scorer.rows]]
    sizes = tally[counted].sum(axis=0).astype(float)
    return float(sizes.sum() ** 2 / max(np.square(sizes).sum(), 1))
