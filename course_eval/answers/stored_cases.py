"""A function's cases as strict JSON, so that they can travel inside a released notebook."""

import math
from collections.abc import Set
from dataclasses import asdict
from typing import Any

_CONTAINERS: dict[str, Any] = {"tuple": tuple, "set": set, "frozenset": frozenset, "dict": dict}


def packed(value: Any) -> Any:
    """An argument as strict JSON, from which `unpacked` gives back an equal one of the same type.

    >>> unpacked(packed([(1, 2.0), {"a": {3}}, float("inf")]))
    [(1, 2.0), {'a': {3}}, inf]
    """
    kind = type(value).__name__
    if type(value) is float and not math.isfinite(value):
        return {"float": str(value)}
    if value is None or type(value) in (bool, int, float, str):
        return value
    if type(value) is list:
        return [packed(x) for x in value]
    if type(value) in _CONTAINERS.values():
        parts = [packed(x) for x in (value.items() if kind == "dict" else value)]
        return {kind: sorted(parts, key=repr) if isinstance(value, Set) else parts}
    if (
        type(value).__module__ == "numpy"
        and hasattr(value, "tolist")
        and value.dtype.kind in "biufU"
    ):
        return {"numpy": [packed(value.tolist()), value.dtype.str, list(value.shape)]}
    if kind == "Counts" and type(value).__module__ == "course_eval.counts":
        return {kind: packed(asdict(value))}
    raise ValueError(
        f"a case holds a {kind}, which cannot be stored in a notebook. Use numbers, text, "
        "lists, tuples, sets, dicts, NumPy arrays or Counts."
    )


def unpacked(data: Any) -> Any:
    """The argument that `packed` was given."""
    if not isinstance(data, dict):
        return [unpacked(x) for x in data] if isinstance(data, list) else data
    ((kind, parts),) = data.items()
    parts = unpacked(parts)
    if kind == "numpy":
        import numpy as np

        return np.array(parts[0], dtype=parts[1]).reshape(parts[2])[()]
    if kind == "Counts":
        from course_eval.counts import Counts

        return Counts(**parts)
    return float(parts) if kind == "float" else _CONTAINERS[kind](parts)
