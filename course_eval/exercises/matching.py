"""Whether a function's results are the key's, allowing for rounding and the noise of floats."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Any

from course_eval.exercises.observe import Output
from course_eval.exercises.values import OTHER

Place = tuple[int | str, ...]
"""The positions and keys that lead to a part of a result."""

_SMALL = 0.01
"""Under this, three decimal places keep one figure or none."""
_THREE_FIGURES = 0.005
_NOISE = 1e-11


def _parts(value: Any, place: Place = ()) -> Iterator[tuple[Place, Any]]:
    """The value and all that it holds, each with its place."""
    yield place, value
    if isinstance(value, list | dict):
        for step, part in value.items() if isinstance(value, dict) else enumerate(value):
            yield from _parts(part, (*place, step))


def uncomparable(value: Any) -> str:
    """The type of a part of a result that cannot be compared, or '' if there is none."""
    if isinstance(value, dict):
        return str(value.get(OTHER, "")) or uncomparable(list(value.values()))
    return next(filter(None, map(uncomparable, value)), "") if isinstance(value, list) else ""


class Matcher:
    """Numbers match to ``decimals`` places. With None that is three places, and also three figures
    in any part of the key's results that is usually small.

    >>> key = [{"returned": [n, 0.5**n]} for n in (10.0, 15.0, 20.0)]
    >>> Matcher(key).same({"returned": [15.0001, 3.05e-5]}, key[1])
    True
    >>> Matcher(key).same({"returned": [15.0, 0.0]}, key[1])
    False
    """

    def __init__(self, key: Sequence[Output], decimals: int | None = None) -> None:
        self.key, self._decimals = key, decimals
        self._tolerance = 0.51 * 10.0 ** -(3 if decimals is None else decimals)

    def same(self, one: Output, other: Output) -> bool:
        """Errors are the same if their types are."""
        if "raised" in one or "raised" in other:
            return error_type(one) == error_type(other)
        return self._equal(one["returned"], other["returned"], ())

    def _equal(self, x: Any, y: Any, place: Place) -> bool:
        if x == y:
            return True
        if isinstance(x, list) and isinstance(y, list):
            x, y = dict(enumerate(x)), dict(enumerate(y))
        if isinstance(x, dict) and isinstance(y, dict):
            return x.keys() == y.keys() and all(self._equal(x[k], y[k], (*place, k)) for k in x)
        numbers = isinstance(x, int | float) and isinstance(y, int | float)
        return numbers and self._close(x, y, place)

    def _close(self, x: float, y: float, place: Place) -> bool:
        # Only very large whole numbers are observed as ints.
        if wholes := [abs(each) for each in (x, y) if type(each) is int]:
            if len(wholes) == 2 or wholes[0] > 1e308:
                return False
            if wholes[0] < 2**53:  # above it, a float cannot be exact
                return abs(x - y) < 0.5
        if not math.isclose(x, y, rel_tol=_NOISE, abs_tol=self._tolerance):
            return math.isnan(x) and math.isnan(y)
        noise = None if self._decimals is not None else self._noise.get(self._column(place))
        if noise is None:
            return True
        return math.isclose(x, y, rel_tol=_THREE_FIGURES, abs_tol=noise)

    @cached_property
    def _shared(self) -> set[Place]:
        """The places that every list or dict among the results has."""
        results = (output.get("returned") for output in self.key)
        places = [set(dict(_parts(x))) for x in results if isinstance(x, list | dict)]
        return set.intersection(*places) if places else set()

    def _column(self, place: Place) -> Place:
        """A tuple's positions each have their own size, and those of a growing list share one."""
        return place if not place or place in self._shared else self._column(place[:-1])

    @cached_property
    def _noise(self) -> dict[Place, float]:
        """For each column that is usually small, the difference that only floats could explain."""
        columns = defaultdict(list)
        for output in self.key:
            for place, part in _parts(output.get("returned")):
                if isinstance(part, float) and part and math.isfinite(part):
                    columns[self._column(place)].append(abs(part))
        return {
            column: 1e-15 * max(sizes)
            for column, sizes in columns.items()
            if 2 * sum(1e-15 * max(sizes) < size < _SMALL for size in sizes) >= len(sizes)
        }


def ordinary(output: Output) -> bool:
    """Whether it is a result, and not an error or NaN."""
    value = output.get("returned", math.nan)
    return not (isinstance(value, float) and math.isnan(value))


def error_type(output: Output) -> str | None:
    return output["raised"].partition(":")[0] if "raised" in output else None
