"""Power: the chance that a test finds a difference that is really there."""

from math import ceil, hypot, sqrt

import numpy as np
from scipy.special import ndtr

from course_eval._checks import arguments
from course_eval.significance import critical_z, gap_error, proportion_error

MAX_ITEMS = 100_000_000


def _check(gain: float, disagreement: float, alpha: float) -> tuple[float, float, float]:
    gain = arguments.proportion("gain", gain)
    disagreement = arguments.proportion("disagreement", disagreement)
    if gain > disagreement * (1 + 1e-9):  # 0.93 - 0.91 is a hair above 0.02
        raise ValueError(
            f"A gain of {gain:g} needs the systems to disagree on at least that share of the "
            f"items, but disagreement is {disagreement:g}. One point of accuracy is 0.01."
        )
    return min(gain, disagreement), disagreement, arguments.proportion("alpha", alpha, ends=False)


def power_mcnemar(*, n: int, gain: float, disagreement: float, alpha: float = 0.05) -> float:
    """The chance that the exact two-sided test on n items finds for the better system.

    ``gain`` is the true difference in accuracy, and ``disagreement`` the share of items that
    exactly one of the systems gets right.

    >>> round(power_mcnemar(n=500, gain=0.02, disagreement=0.025), 2)
    0.8
    """
    from scipy.stats import binom  # slow to load, so only when it is needed

    gain, disagreement, alpha = _check(gain, disagreement, alpha)
    n = arguments.count("n", n, minimum=1, maximum=MAX_ITEMS)
    if disagreement == 0:
        return 0.0
    # Every number of disagreements that is at all likely.
    expected, reach = n * disagreement, 7 * sqrt(n * disagreement * (1 - disagreement)) + 7
    tosses = np.arange(max(1, int(expected - reach)), min(n, int(expected + reach)) + 1)
    # The most losses that are still significant: start from the normal curve and step to it.
    losses = np.floor((tosses - 1 - critical_z(alpha) * np.sqrt(tosses)) / 2).astype(int)
    while (too_many := 2 * binom.cdf(losses, tosses, 0.5) > alpha).any():
        losses -= too_many
    while (room := 2 * binom.cdf(losses + 1, tosses, 0.5) <= alpha).any():
        losses += room
    # Power adds up the chance of each number of disagreements, and then of losing so few of them.
    significant = binom.cdf(losses, tosses, (1 - gain / disagreement) / 2)
    return min(1.0, float(np.sum(binom.pmf(tosses, n, disagreement) * significant)))


def items_needed(
    *, gain: float, disagreement: float, power: float = 0.8, alpha: float = 0.05
) -> int:
    """The size of test set at which `power_mcnemar` reaches ``power``, found by bisection.

    >>> items_needed(gain=0.02, disagreement=0.025)
    503
    """
    gain, disagreement, alpha = _check(gain, disagreement, alpha)
    power = arguments.proportion("power", power, ends=False)
    if gain == 0:
        raise ValueError("gain must be above 0: no test set can find a gain that is not there.")

    def enough(n: int) -> bool:
        return power_mcnemar(n=n, gain=gain, disagreement=disagreement, alpha=alpha) >= power

    low, high = 0, ceil(min(MAX_ITEMS, disagreement / gain / gain))
    while not enough(high):
        if high == MAX_ITEMS:
            raise ValueError(f"A gain of {gain:g} needs more than {MAX_ITEMS:,} items.")
        low, high = high, min(MAX_ITEMS, 2 * high)
    while high - low > 1:
        middle = (low + high) // 2
        low, high = (low, middle) if enough(middle) else (middle, high)
    return high


def power_two_proportions(*, n: float, p1: float, p2: float, alpha: float = 0.05) -> float:
    """The same chance for the two-proportion z-test, with n separate items for each system.

    >>> round(power_two_proportions(n=50, p1=0.5, p2=0.75), 3)
    0.74
    """
    n, alpha = arguments.positive("n", n), arguments.proportion("alpha", alpha, ends=False)
    p1, p2 = arguments.proportion("p1", p1, ends=False), arguments.proportion("p2", p2, ends=False)
    needed = critical_z(alpha) * gap_error((p1 + p2) / 2, n, n)
    spread = hypot(proportion_error(p1, n), proportion_error(p2, n))
    return float(ndtr((abs(p1 - p2) - needed) / spread))
