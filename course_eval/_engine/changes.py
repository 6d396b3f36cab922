"""How far a score moves when one unit is left out, repeated or made up.

Leaving out a unit is the sum of the tally minus a column, so nothing is drawn at random.
"""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from statistics import variance
from typing import Any, NamedTuple

import numpy as np

from course_eval._checks.arguments import Array
from course_eval._engine.runs import seeds_of_both
from course_eval._engine.scorer import Scorer
from course_eval._engine.units import NO_CLASS, Sums, Tally, Units, of_labels

IMAGINARY_ITEMS = 2
_ENDLESS = 1e9
"""As many runs as a system whose score never varies could be said to have."""


class Moves(NamedTuple):
    """A score and what moves it. In `Changes`, each of these has a row for each system."""

    score: Any
    left_out: Array
    """The change from leaving out each unit."""
    repeated: Array
    """The change from one more copy of each unit; none where a unit is a single label."""
    worst: Array
    best: Array
    """For each gold class, the lowest and highest change that imaginary items can cause."""
    doubled: Any
    """The change from a second copy of the whole test set, which only a total has."""


class Spread(NamedTuple):
    """The moves of a score or a difference, summed up. For many at once, each is an array."""

    score: Any
    mean: Any
    squares: Any
    """The mean change from leaving out a unit, and the sum of the squared distances from it."""
    doubled: Any
    imagined: tuple[Any, Any]
    repeated: tuple[Any, Any]
    """The lowest and the highest change from imaginary items, and from a unit's copy."""
    seed_variance: Any
    seed_df: Any
    """Of the mean over several runs; a single run has no variance."""
    n: float
    size: float
    """The number of units; and the same, where groups of unequal size count as fewer."""
    bounds: tuple[float, float]


class Changes:
    """What moves each system's score. One product of matrices then serves every pair of them."""

    def __init__(
        self,
        systems: Iterable[Sequence[Moves]],
        copies: Array,
        size: float,
        bounds: tuple[float, float],
    ) -> None:
        """A system has the moves of each of its runs, and ``copies`` of each unit count."""
        rows, scores = [], []
        for runs in systems:
            rows.append([sum(x) / len(runs) for x in zip(*runs, strict=True)])
            scores.append([run.score for run in runs])
        self.moves = Moves(*map(np.array, zip(*rows, strict=True)))
        self._seeds = np.array([variance(x) / len(x) if len(x) > 1 else 0.0 for x in scores])
        self._runs = np.where(self._seeds > 0, [*map(len, scores)], _ENDLESS)
        self._n, self._size, self._bounds = float(copies.sum()), size, bounds
        self._means = np.array([row @ copies for row in self.moves.left_out]) / self._n
        centred = self.moves.left_out - self._means[:, None]
        centred *= np.sqrt(copies)
        self._products = centred @ centred.T
        # So that a system's own interval is the same to the last digit, whatever the others are.
        np.fill_diagonal(self._products, [row @ row for row in centred])

    def of(self, a: int) -> Spread:
        x = self.moves
        return Spread(
            score=x.score[a],
            mean=self._means[a],
            squares=self._products[a, a],
            doubled=x.doubled[a],
            imagined=(x.worst[a].min(), x.best[a].max()),
            repeated=(x.repeated[a].min(), x.repeated[a].max()),
            seed_variance=self._seeds[a],
            seed_df=self._runs[a] - 1,
            n=self._n,
            size=self._size,
            bounds=self._bounds,
        )

    def between(self, a: int, b: int | slice) -> Spread:
        """A's score minus B's, where B is one system or several."""
        x, own, width = self.moves, self._products.diagonal(), self._bounds[1] - self._bounds[0]
        repeated, fewest = x.repeated[a] - x.repeated[b], np.minimum(self._runs[a], self._runs[b])
        seed_variance, seed_df = seeds_of_both(self._seeds[a], self._seeds[b], fewest)
        return Spread(
            score=x.score[a] - x.score[b],
            mean=self._means[a] - self._means[b],
            squares=np.maximum(own[a] + own[b] - 2 * self._products[a, b], 0),
            doubled=x.doubled[a] - x.doubled[b],
            imagined=((x.worst[a] - x.best[b]).min(axis=-1), (x.best[a] - x.worst[b]).max(axis=-1)),
            repeated=(repeated.min(axis=-1), repeated.max(axis=-1)),
            seed_variance=seed_variance,
            seed_df=seed_df,
            n=self._n,
            size=self._size,
            bounds=(-width, width),
        )


def moves_of(score: float, scorer: Scorer, units: Units) -> Moves:
    own, repeats = units.tallies[0].tocoo(), units.copies is None
    added = [(own, -1), (own, 1)] if repeats else [(own, -1)]
    added.append((_possible_items(scorer, units), IMAGINARY_ITEMS))
    left_out, *repeated, imagined = (x - score for x in scorer.with_each(units.sums, added))
    if units.column_of_item is not None:  # two systems' changes must line up item by item
        left_out = left_out[units.column_of_item]
    imagined = np.nan_to_num(imagined).reshape(4, -1)
    doubled = scorer.lenient()(2 * units.total[:, None])[0] - score
    return Moves(
        score=score,
        left_out=left_out,
        repeated=np.nan_to_num(repeated[0]) if repeats else np.zeros(1),
        worst=imagined.min(axis=0),
        best=imagined.max(axis=0),
        doubled=0.0 if np.isnan(doubled) else doubled,
    )


def _possible_items(scorer: Scorer, units: Units) -> Tally:
    """An item of each scored class, and of none, with each of four answers.

    They are its own class, no class, and the two that the system gives least, where a false
    positive costs most.
    """
    sums, scored = units.sums, np.array(scorer.rows, np.intp)
    least_given = scored[np.argsort((sums.tp + sums.fp)[scored], kind="stable")[:2]]
    return _items(tuple(scorer.rows), least_given[0], least_given[-1], len(sums.tp))


@lru_cache(maxsize=128)  # many systems need the same few
def _items(scored: tuple[int, ...], least_given: int, next_least: int, k: int) -> Tally:
    gold = np.append(scored, NO_CLASS)
    answers = np.append(gold, np.repeat([NO_CLASS, least_given, next_least], len(gold)))
    return of_labels(np.tile(gold, 4), answers, k).tocoo()


def effective_groups(scorer: Scorer, units: Units) -> float:
    """A group's size is the number of gold items that it has of the scored classes."""
    rows, tally = Sums.of(np.arange(units.tallies[0].shape[0])), units.tallies[0]
    counted = [rows.n] if scorer.is_accuracy else [*rows.tp[scorer.rows], *rows.fn[scorer.rows]]
    return effective_number(tally[counted].sum(axis=0).astype(float))


def effective_number(sizes: Array) -> float:
    """How many equal groups would show as much as these do, by Kish's formula."""
    return float(sizes.sum() ** 2 / max(np.square(sizes).sum(), 1))
