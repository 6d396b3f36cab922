"""Random numbers that depend on a student's id and on nothing else.

They come from SHA-256, so no platform or library upgrade can change them. Assignments rely on
that: every method here must keep giving the same values for the same key.
"""

import hashlib
import json
import unicodedata
from collections.abc import Sequence
from numbers import Integral
from typing import TypeVar

T = TypeVar("T")


def student_key(student: object) -> str:
    """An id without the differences that typing makes: case, spaces and full-width forms.

    >>> student_key("S123 ")
    's123'
    """
    if isinstance(student, bool) or not isinstance(student, str | Integral):
        raise TypeError(
            f'Give your student id as text in quotes, like "s1234567", not {student!r}.'
        )
    text = unicodedata.normalize("NFKC", str(student)).casefold()
    key = "".join(c for c in text if not c.isspace() and unicodedata.category(c) != "Cf")
    if not key:
        raise ValueError('The student id is empty. Type it between the quotes, like "s1234567".')
    return key


class Dice:
    """The source of a question's numbers."""

    def __init__(self, *key: str | int) -> None:
        self._key = json.dumps(key)
        self._throws = 0

    def integer(self, low: int, high: int) -> int:
        """A whole number from ``low`` to ``high``, both included."""
        if high < low:
            raise ValueError(f"There is no whole number from {low} to {high}.")
        self._throws += 1
        digest = hashlib.sha256(f"{self._key}{self._throws}".encode("ascii")).digest()
        size = high - low + 1
        size = int(size) if hasattr(size, "__index__") else size  # NumPy's would overflow
        return low + int.from_bytes(digest, "big") % size

    def decimal(self, low: float, high: float, places: int) -> float:
        """A number from ``low`` to ``high`` with this many decimal places."""
        scale: int = 10**places
        return self.integer(round(low * scale), round(high * scale)) / scale

    def pick(self, options: Sequence[T]) -> T:
        """One of the options."""
        return options[self.integer(0, len(options) - 1)]

    def sample(self, options: Sequence[T], size: int) -> list[T]:
        """This many of the options, without repeats, in random order."""
        if size > len(rest := list(options)):
            raise ValueError(f"The dice cannot pick {size} of {len(rest)} options.")
        return [rest.pop(self.integer(0, len(rest) - 1)) for _ in range(size)]

    def shuffled(self, options: Sequence[T]) -> list[T]:
        """All the options, in random order."""
        return self.sample(options, len(options))
