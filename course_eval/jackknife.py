"""The adjusted jackknife: the interval and the test that the package gives unless asked for others.

1. Leave out each item in turn. The changes in the score give its standard error and its bias.
2. The test set may happen to lack some bad luck, so each end also allows for two imaginary items
   that count against it.
3. As in a t-test, go t such errors beyond the score, or beyond its corrected value.

With ``groups=``, whole groups are left out, and the imaginary bad luck can be a group that is
worse than any in the test set. docs/statistics.md has the measured coverage.
"""

from collections.abc import Callable, Sequence
from math import hypot, inf, isnan, sqrt
from typing import NamedTuple, Self, TypeVar

import numpy as np
from scipy.special import stdtr

from course_eval._checks import arguments
from course_eval._engine.changes import Changes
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

    lower: float
    upper: float
    error_below: float
    error_above: float
    df: float

    @classmethod
    def of(cls, x: Changes) -> Self:
        n = float(x.copies.sum())
        mean = float(x.copies @ x.left_out) / n
        standard_error = sqrt((n - 1) / n * float(x.copies @ (x.left_out - mean) ** 2))
        bias = (n - 1) * (mean + x.doubled / n)
        if isnan(standard_error):  # the score rests on one unit, so nothing shows how it varies
            return cls(x.score, x.score, inf, inf, 1)
        if abs(mean) < 1e-15 * abs(x.score):  # rounding, which a huge n would magnify
            bias = 0
        # The fewer the groups, the more is unseen. This much keeps skewed scores at 93% or more.
        times_the_worst = min(3, 1 + 25 / max(x.size, 1))
        bad_luck = min(0, x.worst.min(), times_the_worst * x.repeated.min())
        good_luck = max(0, x.best.max(), times_the_worst * x.repeated.max())
        lower, upper = sorted([x.score, x.score - bias])
        errors = hypot(standard_error, bad_luck), hypot(standard_error, good_luck)
        return cls(lower, upper, *errors, df=max(1, x.size - 1))


def interval(name: str, x: Changes, confidence: float, of_groups: str = "") -> Interval:
    """From t errors below the score to t errors above it, within what the score can be."""
    confidence, reach = arguments.proportion("confidence", confidence, ends=False), Reach.of(x)
    t = critical_t(1 - confidence, reach.df)
    low, high = np.clip(
        [reach.lower - t * reach.error_below, reach.upper + t * reach.error_above], *x.bounds
    )
    alone = f"It rests on a single {'group' if of_groups else 'item'}, so it could be anything."
    return Interval(
        estimate=x.score,
        low=min(float(low), x.score),
        high=max(float(high), x.score),
        confidence=confidence,
        name=name,
        method=f"adjusted jackknife{of_groups}",
        notes=(alone,) if reach.error_below == inf else (),
    )


def paired_test(name: str, x: Changes, of_groups: str = "") -> Result:
    """Is a difference 0? p is below 0.05 exactly when the 95% `interval` leaves out 0."""
    reach = Reach.of(x)
    if x.score > 0:
        least, error = max(reach.lower, 0), reach.error_below
    else:
        least, error = min(reach.upper, 0), reach.error_above
    t = least / error if error else 0.0
    return Result(
        statistic=t,
        pvalue=float(2 * stdtr(reach.df, -abs(t))),
        alternative="two-sided",
        method=f"Paired t-test on the adjusted jackknife{of_groups}",
        null="A and B have the same true score, however they behave otherwise.",
        working=f"{name} = {decimal(x.score)}; t = difference after any bias / error = "
        f"{least:.4g} / {error:.4g} = {decimal(t)}, with {round(reach.df, 1):g} degrees of freedom",
        df=reach.df,
    )
