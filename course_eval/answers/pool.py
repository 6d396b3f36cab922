"""A question's wordings, as they travel inside a released notebook. An id picks one of them.

Released notebooks depend on all of this, so none of it can change within a format.
"""

import base64
import json
import lzma
import re
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from course_eval.answers import stored_cases
from course_eval.answers.challenge_form import KINDS, ChallengeForm
from course_eval.exercises.dice import Dice, student_key
from course_eval.exercises.variant import Shown

MOST_WORDINGS = 500


def numbers_key(student: object) -> str:
    """An id without all that its spellings differ in. An assignment's numbers depend on this.

    >>> [numbers_key(id) for id in ("S1002@example.edu", "0042", "42.0", "'042", 42)]
    ['s1002', '42', '42', '42', '42']
    """
    key = student_key(student)
    key = key.removeprefix("'").partition("@")[0] or key
    number = re.fullmatch(r'(?:=")?0*(\d+?)(?:[.,]0+)?"?', key)
    return number[1] if number else key


def position(id: str, student: str, occasion: str, size: int = MOST_WORDINGS) -> int:
    """Which of a question's wordings is this student's."""
    return Dice("pool", id, student, occasion).integer(0, size - 1)


def pack(wordings: Sequence[Shown]) -> str:
    """The wordings as one line of ASCII. Raises ValueError if a case cannot be stored."""
    cases = (stored_cases.packed(list(map(list, each.cases))) for each in wordings)
    text = json.dumps([vars(each) | {"cases": x} for each, x in zip(wordings, cases, strict=True)])
    return base64.b64encode(lzma.compress(text.encode("ascii"))).decode("ascii")


@lru_cache(maxsize=256)
def unpacked(pool: str) -> Any:
    return json.loads(lzma.decompress(base64.b64decode(pool)))


@lru_cache(maxsize=20_000)
def _wording(pool: str, at: int) -> Shown:
    data = unpacked(pool)[at]
    if data["kind"] in KINDS:
        return ChallengeForm(**data)
    cases = list(map(tuple, stored_cases.unpacked(data["cases"])))
    return Shown(**data | {"options": tuple(data["options"]), "cases": cases})


@lru_cache(maxsize=1_000)
def pick(pool: str, id: str, student: str, occasion: str) -> tuple[int, Shown]:
    """This student's position in a pool that `pack` made, and the wording there."""
    at = position(id, numbers_key(student), occasion, len(unpacked(pool)))
    return at, _wording(pool, at)
