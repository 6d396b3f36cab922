"""Draws resamples and shuffles in batches.

A resample is never a list of items. It is a weight for each unit, saying how many times it was
drawn, so a whole batch is added up by one product of matrices.
"""

from collections.abc import Callable

import numpy as np

from course_eval._checks import arguments
from course_eval._checks.arguments import Array
from course_eval._engine.scorer import Scorer
from course_eval._engine.units import Units

MAX_RESAMPLES = 10_000_000
_CELLS_PER_BATCH = 250_000  # changing it changes the shuffles that a seed gives


class Draws:
    """How many resamples or shuffles to take, and which. Each use starts again from the seed."""

    def __init__(self, resamples: int, seed: int) -> None:
        self.resamples = arguments.count("resamples", resamples, minimum=1, maximum=MAX_RESAMPLES)
        self._seed = arguments.seed(seed)

    def bootstrap(self, scorer: Scorer, units: Units) -> Array:
        """The score of each resample; with two systems, the first's minus the second's."""
        rng, copies, n = np.random.RandomState(self._seed), units.copies, int(units.weights.sum())

        def scores(size: int) -> Array:
            if copies is not None:  # drawing n items, and counting the equal ones, is one such draw
                weights = np.ascontiguousarray(rng.multinomial(n, copies / n, size).T)
            else:
                weights = np.empty((n, size), np.int64)
                for column in weights.T:
                    column[:] = np.bincount(rng.randint(n, size=n), minlength=n)
            first, *second = (scorer(tally @ weights) for tally in units.tallies)
            return first - second[0] if second else first

        return self._in_batches(scores, units)

    def shuffles(self, scorer: Scorer, units: Units) -> Array:
        """A's score minus B's, after a coin has decided who gets which answers on each unit."""
        rng, (one, other) = np.random.RandomState(self._seed), units.tallies
        differ = np.flatnonzero(abs(one - other).sum(axis=0))  # elsewhere a swap changes nothing
        change, tosses = (one - other)[:, differ], units.weights[differ, None]
        all_one, all_other = (tally @ units.weights[:, None] for tally in units.tallies)

        def differences(size: int) -> Array:
            if units.copies is None:
                heads: Array = rng.randint(2, size=(len(differ), size), dtype=np.int8)
            else:
                heads = rng.binomial(tosses, 0.5, (len(differ), size))
            swapped = change @ heads
            return np.asarray(scorer(all_other + swapped) - scorer(all_one - swapped))

        return self._in_batches(differences, units)

    def _in_batches(self, draw: Callable[[int], Array], units: Units) -> Array:
        """Each is small enough to keep memory flat."""
        most = max(1, _CELLS_PER_BATCH // max(len(units.weights), len(units.sums.tp)))
        return np.concatenate([draw(min(most, left)) for left in range(self.resamples, 0, -most)])


def needed_by(method: str, resamples: int, seed: int) -> Draws | None:
    """The jackknife draws nothing, but a bad ``resamples`` or ``seed`` is refused all the same."""
    arguments.one_of("method", method, ("jackknife", "percentile"))
    draws = Draws(resamples, seed)
    return draws if method == "percentile" else None
