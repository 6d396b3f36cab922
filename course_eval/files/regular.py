"""Has pandas read a long file, ten times as fast, if every line is one complete row."""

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


def read(body: bytes, delimiter: str | None, width: int) -> "list[pd.Series[Any]] | None":
    """The columns, or None if pandas might misread any."""
    mark = delimiter or NO_DELIMITER
    inside = f"[^{re.escape(mark)}\n]"
    quoted_cell = rf'"(?<!{inside}")[^"\n]*(?:""[^"\n]*)*"(?!{inside})'
    unquoted = re.sub(quoted_cell.encode(), b"", body) if b'"' in body else body
    rows = unquoted.count(b"\n") + 1
    if b'"' in unquoted or unquoted.count(mark.encode()) != rows * (width - 1):
        return None
    frame = parse(body, mark)
    whole = [i for i, column in frame.items() if infer_dtype(column) == "integer"]
    if whole and _has_leading_zero(body, mark):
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


def _has_leading_zero(body: bytes, mark: str) -> bool:
    """Whether a cell may be a code such as 007, which pandas would read as 7."""
    for start in range(0, len(body), _MB):
        data = np.frombuffer(body[start : start + _MB + 2], np.uint8)
        before = data[:-2][(data[1:-1] == ord("0")) & (data[2:] - ord("0") < 10)]
        if not set(before.tobytes()).isdisjoint(f'{mark}\n" '.encode()):
            return True
    return re.match(rb"0\d", body) is not None
