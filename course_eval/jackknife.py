"""The adjusted jackknife: the interval and the test that the package gives unless asked for others.

1. Leave out each item in turn. The changes in the score give its standard error and its bias.
2. The test set may happen to lack some bad luck, so each end also allows for two imaginary items
   that count against it.
3. As in a t-test, go t such errors beyond the score, or beyond its corrected value.

With ``groups=``, whole groups are left out, and the imaginary bad luck can be a group that is
worse than any in the test set. With `Runs`, the seeds add an error of their own, with its own t.
docs/statistics.md has the measured coverage.
"""

from collections.abc import Callable, Sequence
from math import hypot, inf
from typing import Any, NamedTuple, Self, TypeVar

import numpy as np
from scipy.special import stdtr

from course_eval._checks.arguments import Array
from course_eval._engine.changes import Spread
from course_eval._engine.inputs import Basis
from course_eval._engine.runs import p_with_seeds
from course_eval.results.inference import Interval, Result
from course_eval.significance import critical_t
from course_eval.text import decimal

Unit = TypeVar("Unit")


def plain_jackknife(score: Callable[[list[Unit]], float], items: Sequence[Unit]) -> list[float]:
    """The change in the score from leaving out each item.

    >>> plain_jackknife(lambda values: sum(values) / len(values), [0, 2, 4])
    [1.0, 0.0, -1.0]
    """
    whole = score(list(items))
    return [score([*items[:i], *items[i + 1 :]]) - whole for i in range(len(items))]


class Reach(NamedTuple):
    """Where each end of the interval starts, the error that it allows for, and t's df."""

    lower: Any  # a number, or an array with one for each of many differences
    upper: Any
    error_below: Any
    error_above: Any
    df: float

    @classmethod
    def of(cls, x: Spread) -> Self:
        # If the score rests on one unit, it is NaN without it, and nothing shows how it varies.
        standard_error = np.where(np.isnan(x.mean), inf, np.sqrt((x.n - 1) / x.n * x.squares))
        bias = (x.n - 1) * (x.mean + x.doubled / x.n)
        bias = np.where(abs(x.mean) >= 1e-15 * abs(x.score), bias, 0)  # any less is rounding
        # The fewer the groups, the more is unseen. This much keeps skewed scores at 93% or more.
        times_the_worst = min(3, 1 + 25 / max(x.size, 1))
        bad_luck = np.minimum(x.imagined[0], times_the_worst * x.repeated[0]).clip(max=0)
        good_luck = np.maximum(x.imagined[1], times_the_worst * x.repeated[1]).clip(min=0)
        lower, upper = x.score - bias.clip(min=0), x.score - bias.clip(max=0)
        errors = np.hypot(standard_error, bad_luck), np.hypot(standard_error, good_luck)
        return cls(lower, upper, *errors, df=max(1, x.size - 1))

    def towards_zero(self) -> tuple[Array, Array]:
        """What is left of a difference after any bias, and the error on the side of 0."""
        least = self.lower.clip(min=0) + self.upper.clip(max=0)
        return least, np.where(self.lower + self.upper > 0, self.error_below, self.error_above)


def interval(name: str, x: Spread, confidence: float, basis: Basis) -> Interval:
    """From t errors below the score to t errors above it, within what the score can be."""
    reach, score = Reach.of(x), float(x.score)
    t = critical_t(1 - confidence, reach.df)
    seeds = critical_t(1 - confidence, x.seed_df) * x.seed_variance**0.5
    low = max(reach.lower - hypot(t * reach.error_below, seeds), x.bounds[0])
    high = min(reach.upper + hypot(t * reach.error_above, seeds), x.bounds[1])
    alone = f"It rests on a single {'group' if basis.groups else 'item'}, so it could be anything."
    return Interval(
        estimate=score,
        low=min(float(low), score),
        high=max(float(high), score),
        confidence=confidence,
        name=name,
        method=f"adjusted jackknife{basis}",
        notes=(alone,) if reach.error_below == inf else (),
    )


def pvalues(x: Spread) -> Array:
    """For each difference, p. It is below 0.05 exactly when the 95% `interval` leaves out 0."""
    reach = Reach.of(x)
    least, error = reach.towards_zero()
    if np.any(x.seed_variance):
        return p_with_seeds(abs(least), error, reach.df, x.seed_variance**0.5, x.seed_df)
    return np.asarray(2 * stdtr(reach.df, -abs(least) / np.where(error > 0, error, inf)))


def paired_test(name: str, x: Spread, basis: Basis) -> Result:
    """The test of whether one difference is 0, with its working."""
    reach = Reach.of(x)
    least, of_items = map(float, reach.towards_zero())
    error = hypot(of_items, of_seeds := x.seed_variance**0.5)
    t, df = least / error if error else 0.0, f"{round(reach.df, 1):g} degrees of freedom"
    if of_seeds:
        df += f" for the items' error, {of_items:.4g}, and {x.seed_df:.1f} for the seeds', "
        df += f"{of_seeds:.4g}"
    return Result(
        statistic=t,
        pvalue=float(pvalues(x)),
        alternative="two-sided",
        method=f"Paired t-test on the adjusted jackknife{basis}",
        null="A and B have the same true score, however they behave otherwise.",
        working=f"A − B in {name} = {decimal(x.score)}; t = difference after any bias / error = "
        f"{least:.4g} / {error:.4g} = {decimal(t)}, with {df}",
        df=None if of_seeds else reach.df,
    )
