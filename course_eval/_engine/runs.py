"""A system that was trained several times, and the luck of its seeds."""

from collections.abc import Iterable, Mapping

import numpy as np
import pandas as pd
from scipy.special import stdtr

from course_eval._checks import arguments
from course_eval._checks.arguments import Array, Column


class Runs:
    """One system's answers on the same items, after training from each of several seeds.

    Give a list of columns, or a DataFrame with a column for each run. The score is the mean of the
    runs' scores, and its interval and test allow for other seeds as well as for other items.

    >>> Runs([["spam", "ham"], ["spam", "spam"], ["ham", "ham"]])
    3 runs on 2 items
    """

    def __init__(self, runs: Iterable[Column]) -> None:
        if isinstance(runs, Mapping | pd.DataFrame):
            runs = [column for _, column in runs.items()]
        if not isinstance(runs, Iterable):
            raise TypeError(f"Runs takes a list with each run's answers, not {runs!r}.")
        named = {f"run {i}": run for i, run in enumerate(runs)}
        self.columns = tuple(arguments.aligned(**named).values())
        if len(named) < 2:
            raise ValueError(
                "Runs needs at least 2 runs, to show how much the seed matters. "
                "Give a single run's answers as they are, without Runs."
            )

    def __repr__(self) -> str:
        return f"{len(self.columns)} runs on {len(self.columns[0]):,} items"


def seeds_of_both(variance_a: Array, variance_b: Array, fewest_runs: Array) -> tuple[Array, Array]:
    """The variance that two systems' seeds give to their difference, and its degrees of freedom.

    Two systems that vary alike show more than one does. Welch's rule gives them twice the degrees
    of freedom, which with three runs is too many; this gives one fewer.
    """
    total, squares = variance_a + variance_b, variance_a**2 + variance_b**2
    systems = np.divide(total**2, squares, out=np.ones_like(total), where=squares > 0)  # 1 to 2
    return total, 1 + (fewest_runs - 2) * systems


def p_with_seeds(gap: Array, error: Array, df: float, seed_error: Array, seed_df: Array) -> Array:
    """The level at which √((t × error)² + (the seeds' t × seed_error)²) just reaches ``gap``.

    Each t has its own degrees of freedom, as in Banerjee's test. The level is found by bisection
    on the share of gap² that the items must account for.
    """
    low, high = np.zeros_like(gap), np.ones_like(gap)
    with np.errstate(invalid="ignore", divide="ignore"):
        for _ in range(40):
            share = (low + high) / 2
            of_items = stdtr(df, -gap * np.sqrt(share) / error)
            of_seeds = stdtr(seed_df, -gap * np.sqrt(1 - share) / seed_error)
            more = of_items > of_seeds
            low, high = np.where(more, share, low), np.where(more, high, share)
    return np.where(gap > 0, 2 * np.maximum(of_items, of_seeds), 1)
