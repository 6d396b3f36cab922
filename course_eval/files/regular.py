"""Has pandas read a long file, which is much quicker, if every line is one complete row."""

import io
import re
import warnings
from typing import Any

import numpy as np
import pandas as pd
from pandas.api.types import infer_dtype

from course_eval.files.delimited import NO_DELIMITER

_MB = 2**20
_PURE = {"string", "integer", "floating", "boolean"}
# Each starts with its sign, which makes the search quick. A date or an exponent is no code.
_SIGNED = re.compile(rb"\+(?<!\w\+)\d"), re.compile(rb"-0(?<!\w-0)(?!\.)")


def read(body: bytes, delimiter: str | None, width: int) -> "list[pd.Series[Any]] | None":
    """The columns, or None if pandas might misread any."""
    mark = delimiter or NO_DELIMITER
    rows = body.count(b"\n") + 1
    if _separators(body, mark) != rows * (width - 1):
        return None
    frame = parse(body, mark)
    whole = [i for i, column in frame.items() if infer_dtype(column) == "integer"]
    if whole and _has_code(body, mark):
        if len(whole) > 20:  # as text, so many would take too much memory
            return None
        frame = parse(body, mark, dtype=dict.fromkeys(whole, str))
    kinds = {infer_dtype(column) for _, column in frame.items()}
    may_be_empty = kinds == {"string"} and not all(map(str.strip, frame[0].unique()))
    if frame.shape != (rows, width) or may_be_empty or not kinds <= _PURE:
        return None
    return [column for _, column in frame.items()]


def parse(body: bytes, delimiter: str | None, **options: Any) -> pd.DataFrame:
    options |= {"na_filter": False, "skip_blank_lines": False, "header": None}
    options["sep"] = delimiter or NO_DELIMITER
    with warnings.catch_warnings(action="ignore"):  # of mixed types, which `read` turns down
        return pd.DataFrame(pd.read_csv(io.BytesIO(body), **options), copy=False)


def _separators(body: bytes, mark: str) -> int | None:
    """How many lie outside quotes, or None if some quote mark does not enclose a whole cell."""
    data, edges, count = np.frombuffer(body, np.uint8), list(f'{mark}\n"'.encode()), 0
    quotes = np.flatnonzero(data == ord('"'))
    beside = data.take(np.concatenate([quotes[::2] - 1, quotes[1::2] + 1]), mode="clip")
    if len(quotes) % 2 or not np.isin(beside, edges).all():
        return None
    for start in range(0, len(data), _MB):
        marks = start + np.flatnonzero(data[start : start + _MB] == ord(mark))
        count += len(marks) - int(np.count_nonzero(quotes.searchsorted(marks) % 2))
    return count


def _has_code(body: bytes, mark: str) -> bool:
    """Whether a cell may be a code such as 007, -07 or +44, which pandas would read as a number."""
    for start in range(0, len(body), _MB):
        data = np.frombuffer(body[start : start + _MB + 2], np.uint8)
        is_digit = data - ord("0") < 10
        before = data[:-2][~is_digit[:-2] & (data[1:-1] == ord("0")) & is_digit[2:]]
        if np.isin(before, list(f'{mark}\n" '.encode())).any():
            return True
    return any(code.search(body) for code in _SIGNED) or re.match(rb"0\d", body) is not None
