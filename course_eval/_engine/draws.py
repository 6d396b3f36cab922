"""Draws resamples and shuffles in batches.

A resample is never a list of items. It is a weight for each unit, saying how many times it was
drawn, so a whole batch is added up by one product of matrices.
"""

from collections.abc import Iterator

import numpy as np

from course_eval._checks import arguments
from course_eval._checks.arguments import Array
from course_eval._engine.scorer import Scorer
from course_eval._engine.units import Units

MAX_RESAMPLES = 10_000_000
_CELLS_PER_BATCH = 250_000  # changing it changes the shuffles that a seed gives


def checked(resamples: int) -> int:
    return arguments.count("resamples", resamples, minimum=1, maximum=MAX_RESAMPLES)


def _batches(units: Units, resamples: int) -> Iterator[int]:
    """Sizes that add up to ``resamples``, each small enough to keep memory flat."""
    resamples = checked(resamples)
    most = max(1, _CELLS_PER_BATCH // max(len(units.weights), len(units.classes)))
    return (min(most, resamples - start) for start in range(0, resamples, most))


def bootstrap(scorer: Scorer, units: Units, resamples: int, seed: int) -> Array:
    """The score of each resample; with two systems, the first's minus the second's."""
    rng, copies, n = arguments.random_stream(seed), units.copies, int(units.weights.sum())

    def scores(size: int) -> Array:
        if copies is not None:  # drawing n items, and counting the equal ones, is one such draw
            weights = np.ascontiguousarray(rng.multinomial(n, copies / n, size).T)
        else:
            weights = np.empty((n, size), np.int64)
            for column in weights.T:
                column[:] = np.bincount(rng.randint(n, size=n), minlength=n)
        first, *second = (scorer(tally @ weights) for tally in units.tallies)
        return first - second[0] if second else first

    return np.concatenate([scores(size) for size in _batches(units, resamples)])


def shuffles(scorer: Scorer, units: Units, resamples: int, seed: int) -> Array:
    """A's score minus B's, after a coin has decided who gets which answers on each unit."""
    rng, (one, other) = arguments.random_stream(seed), units.tallies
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

    return np.concatenate([differences(size) for size in _batches(units, resamples)])
