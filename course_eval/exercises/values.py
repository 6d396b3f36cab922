"""What a function returns, as JSON. This needs only the standard library."""

import dataclasses
from collections.abc import Mapping, Sequence, Set
from contextlib import suppress
from decimal import Decimal
from numbers import Integral, Real
from typing import Any

SET, PAIRS, OTHER = "<set>", "<pairs>", "<other>"
"""The one key of a dict that stands for a set, for a dict whose keys are not text, or for a value
that cannot be compared."""
MOST_PARTS = 20_000
"""How many numbers, characters and containers one result may hold."""
_DEEPEST = 40
_EXACT_IN_FLOATS = 1e11
"""A larger whole number stays an int, so that its last digits are compared too."""
_ARRAYS = {"ndarray", "generic", "Series", "Index", "ExtensionArray"}


def plain(value: Any) -> Any:
    """A result as JSON, in one form for equal values. A second pass changes nothing.

    >>> plain((1, {"b", "a"}, {2: None}, print))
    [1.0, {'<set>': ['a', 'b']}, {'<pairs>': [[2.0, None]]}, {'<other>': 'builtin_function_or_method'}]
    """  # noqa: E501
    room = MOST_PARTS

    def convert(value: Any, depth: int) -> Any:
        nonlocal room
        if type(value) in (float, int) and abs(value) <= _EXACT_IN_FLOATS and room > 0:
            room -= 1  # most parts are such numbers, and the tests below are slow
            return float(value)
        value = _unwrapped(value)
        room -= len(value) + 1 if isinstance(value, str) else 1
        if room < (len(value) if isinstance(value, list) else 0) or depth > _DEEPEST:
            raise OverflowError
        if value is None or value is ... or isinstance(value, bool):
            return None if value is ... else value
        if isinstance(value, Integral) and abs(whole := int(value)) > _EXACT_IN_FLOATS:
            room -= MOST_PARTS if whole.bit_length() > 10_000 else 0  # too long for JSON
            return whole
        if isinstance(value, Real | Decimal):
            return float(value)
        if isinstance(value, str):
            return str.__str__(value)
        if isinstance(value, Mapping):
            pairs = [[convert(x, depth + 1) for x in pair] for pair in value.items()]
            textual = all(isinstance(key, str) for key, _ in pairs)
            return dict(pairs) if textual else {PAIRS: sorted(pairs, key=_order)}
        if isinstance(value, Set):
            return {SET: sorted((convert(x, depth + 1) for x in value), key=_order)}
        if isinstance(value, Sequence) and not isinstance(value, bytes):
            return [convert(x, depth + 1) for x in value]
        return {OTHER: type(value).__name__}

    try:
        result = convert(value, 0)
    except OverflowError:
        room = -1
    return result if room >= 0 else {OTHER: f"very large {type(value).__name__}"}


def _unwrapped(value: Any) -> Any:
    """An array as a list, and a dataclass such as `Counts` as a dict."""
    if type(value) in (bool, int, float, str, list, tuple, dict):
        return value
    if _is_array(value):
        return value.tolist()
    if dataclasses.is_dataclass(type(value)) and not isinstance(value, Real):
        return {field.name: getattr(value, field.name) for field in dataclasses.fields(value)}
    return value


def _is_array(value: Any) -> bool:
    """Told by name, so that NumPy and pandas need not be loaded."""
    kinds = (x for x in type(value).__mro__ if x.__module__.startswith(("numpy", "pandas")))
    return any(kind.__name__ in _ARRAYS for kind in kinds)


def _order(value: Any) -> tuple[int, Any]:
    if isinstance(value, list):
        return 0, [_order(x) for x in value]
    return (1, value) if isinstance(value, int | float) else (2, repr(value))


def show(value: Any) -> str:
    """A `plain` result as a student would write it."""
    if isinstance(value, list):
        return f"[{', '.join(map(show, value))}]"
    if isinstance(value, float):
        return f"{value:.6g}" if abs(value) < 1e3 else f"{value:.15g}"
    if not isinstance(value, dict):
        return repr(value)
    if OTHER in value:
        return f"<a {value[OTHER]}>"
    if SET in value:
        return f"{{{show(value[SET])[1:-1]}}}" if value[SET] else "set()"
    with suppress(KeyError, TypeError, ValueError):  # a student's own dict may have this key
        return _show_pairs(value[PAIRS])
    return _show_pairs(value.items())


def _show_pairs(pairs: Any) -> str:
    return "{" + ", ".join(f"{show(key)}: {show(item)}" for key, item in pairs) + "}"


def outline(value: Any, depth: int = 0) -> Any:
    """A rough form of a result. Assignments store a digest of it, so it can never change."""
    if _is_array(value) and not hasattr(value, "_from_sequence"):  # but no pandas array
        value = value.tolist()
    if type(value).__name__ == "Counts":
        value = _unwrapped(value)
    if value is None or isinstance(value, bool | str):
        return value[:1_000] if isinstance(value, str) else value
    if isinstance(value, Real | Decimal):
        return "<huge>" if isinstance(value, int) and value.bit_length() > 1024 else float(value)
    if isinstance(value, list | tuple | dict) and depth < 3 and len(value) <= 1_000:
        if isinstance(value, dict):
            return {str(key): outline(item, depth + 1) for key, item in value.items()}
        return [outline(item, depth + 1) for item in value]
    return f"<a {type(value).__name__}>"
