"""A question's wordings, as they travel inside a released notebook. An id picks one of them.

Released notebooks depend on all of this, so none of it can change within a format.
"""

import base64
import json
import lzma
import math
import re
from collections.abc import Sequence, Set
from dataclasses import asdict
from functools import lru_cache
from typing import Any

from course_eval.answers.challenge_form import KINDS, ChallengeForm
from course_eval.exercises.dice import Dice, student_key
from course_eval.exercises.variant import Shown

MOST_WORDINGS = 500
_CONTAINERS: dict[str, Any] = {"tuple": tuple, "set": set, "frozenset": frozenset, "dict": dict}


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
    text = json.dumps([vars(x) | {"cases": _to_json(list(map(list, x.cases)))} for x in wordings])
    return base64.b64encode(lzma.compress(text.encode("ascii"))).decode("ascii")


@lru_cache(maxsize=256)
def unpacked(pool: str) -> Any:
    return json.loads(lzma.decompress(base64.b64decode(pool)))


@lru_cache(maxsize=20_000)
def _wording(pool: str, at: int) -> Shown:
    data = unpacked(pool)[at]
    if data["kind"] in KINDS:
        return ChallengeForm(**data)
    cases = list(map(tuple, _from_json(data["cases"])))
    return Shown(**data | {"options": tuple(data["options"]), "cases": cases})


@lru_cache(maxsize=1_000)
def pick(pool: str, id: str, student: str, occasion: str) -> tuple[int, Shown]:
    """This student's position in a pool that `pack` made, and the wording there."""
    at = position(id, numbers_key(student), occasion, len(unpacked(pool)))
    return at, _wording(pool, at)


def _to_json(value: Any) -> Any:
    """An argument as strict JSON, from which `_from_json` gives back an equal one of the same type.

    >>> _from_json(_to_json([(1, 2.0), {"a": {3}}, float("inf")]))
    [(1, 2.0), {'a': {3}}, inf]
    """
    kind, module = type(value).__name__, type(value).__module__
    if type(value) is float and not math.isfinite(value):
        return {"float": str(value)}
    if value is None or type(value) in (bool, int, float, str):
        return value
    if type(value) is list:
        return [_to_json(x) for x in value]
    if type(value) in _CONTAINERS.values():
        parts = [_to_json(x) for x in (value.items() if kind == "dict" else value)]
        return {kind: sorted(parts, key=repr) if isinstance(value, Set) else parts}
    if module == "numpy" and hasattr(value, "tolist") and value.dtype.kind in "biufU":
        return {"numpy": [_to_json(value.tolist()), value.dtype.str, list(value.shape)]}
    if kind == "Counts" and module == "course_eval.counts":
        return {kind: _to_json(asdict(value))}
    raise ValueError(
        f"a case holds a {kind}, which cannot be stored in a notebook. Use numbers, text, "
        "lists, tuples, sets, dicts, NumPy arrays or Counts."
    )


def _from_json(data: Any) -> Any:
    """The argument that `_to_json` was given."""
    if not isinstance(data, dict):
        return [_from_json(x) for x in data] if isinstance(data, list) else data
    ((kind, parts),) = data.items()
    parts = _from_json(parts)
    if kind == "numpy":
        import numpy as np

        return np.array(parts[0], dtype=parts[1]).reshape(parts[2])[()]
    if kind == "Counts":
        from course_eval.counts import Counts

        return Counts(**parts)
    return float(parts) if kind == "float" else _CONTAINERS[kind](parts)
