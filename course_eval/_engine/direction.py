"""Which way an own metric points, from what it gives to systems with more and more mistakes."""

import math
from collections.abc import Callable
from itertools import product
from typing import NamedTuple, Self

import numpy as np

from course_eval.results.inference import ROUNDING_ERROR

_TENTHS_WRONG = (0, 1, 5, 9, 10)


class Scale(NamedTuple):
    direction: int
    """1 if mistakes only ever lower the score, −1 if they only raise it, and otherwise 0."""
    lowest: float
    highest: float

    @classmethod
    def of(cls, score: Callable[[int, int, int, int], float], most: int) -> Self:
        """``score`` takes tp, fp, fn and tn, none of which can be above ``most``."""
        sizes, found = (10, 10 * most), []
        for positives, negatives, i, j in product(sizes, sizes, _TENTHS_WRONG, _TENTHS_WRONG):
            fp, fn = negatives * i // 10, positives * j // 10
            found.append(score(positives - fn, fp, fn, negatives - fp))
        scores = np.reshape(found, (-1, len(_TENTHS_WRONG), len(_TENTHS_WRONG)))
        inner = scores[:, :-1, :-1]  # where a class is all wrong, people make up a value for 0 / 0
        steps = np.append(np.diff(inner, axis=1), np.diff(inner, axis=2))
        direction = int((steps < -ROUNDING_ERROR).any()) - int((steps > ROUNDING_ERROR).any())
        lowest, highest = -math.inf, math.inf
        # A score that has no value for a perfect system, as odds have not, has no best value.
        if direction and not np.isnan(scores[:, 0, 0]).any():
            lowest, highest = float(np.nanmin(scores)), float(np.nanmax(scores))
        return cls(direction, lowest, highest)
