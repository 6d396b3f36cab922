"""Bell curves with shaded tails, and the wording of a verdict, for the views of tests."""

import math
from collections.abc import Callable
from functools import partial

import numpy as np
from numpy.typing import NDArray

from course_eval.plots.scene import Area, Layer, Line
from course_eval.text import decimal

Values = NDArray[np.float64]

ALPHA = 0.05
_REACH = 5  # standard deviations, beyond which a normal curve lies on the axis


def _normal(mean: float, sd: float, x: Values) -> Values:
    """The density, without the half second that importing scipy.stats takes."""
    return np.exp(-(((x - mean) / sd) ** 2) / 2) / (sd * math.sqrt(2 * math.pi))


def shade(density: Callable[[Values], Values], low: float, high: float, name: str) -> Area:
    """The region under a curve between two values."""
    x = np.linspace(low, high, 81)
    return Area([low, *x, high], [0, *density(x), 0], "second", name)


def bell(mean: float, sd: float, name: str, *, dashed: bool = False) -> Line:
    """A normal curve, which stays smooth however narrow it is."""
    x = mean + sd * np.linspace(-_REACH, _REACH, 161)
    return Line(x, _normal(mean, sd, x), "first" if dashed else "ink", name, dashed)


def tails(mean: float, sd: float, observed: float, alternative: str = "two-sided") -> list[Layer]:
    """The part of a normal curve whose area is the p-value."""
    below = above = observed
    if alternative == "two-sided":
        below, above = mean - abs(observed - mean), mean + abs(observed - mean)
    spans = {
        "less": (min(below, mean - _REACH * sd), below),
        "greater": (above, max(above, mean + _REACH * sd)),
    }
    density = partial(_normal, mean, sd)
    return [
        shade(density, *span, "shaded area = p-value")
        for side, span in spans.items()
        if alternative in (side, "two-sided")
    ]


def verdict(p: float, alpha: float = ALPHA) -> str:
    """A p-value, and what it decides.

    >>> verdict(0.2)
    'p-value 0.2000: not significant at α = 0.05'
    >>> verdict(0.049996)
    'p-value 0.049996: significant at α = 0.05'
    """
    shown = apart(p, alpha, places=4) if p >= 0.0001 else "below 0.0001"
    return f"p-value {shown}: {'' if p < alpha else 'not '}significant at α = {alpha:g}"


def apart(value: float, other: float, places: int) -> str:
    """``value``, with more places where rounding would hide on which side of ``other`` it lies.

    >>> apart(1.959964, 2.18, places=2), apart(1.959964, 1.96, places=2)
    ('1.96', '1.95996')
    """
    shown = (decimal(value, more) for more in range(places, 10))
    return next((text for text in shown if float(text) != other), decimal(value, places))


def percent(share: float) -> str:
    """Rounded as by hand.

    >>> percent(0.0625)
    '6.3%'
    """
    return f"{decimal(round(100 * share, 9), 1)}%"
