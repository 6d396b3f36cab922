"""JSON and DataFrames, whose values have types and whose columns always have names."""

import json
import re
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import pandas as pd

from course_eval._checks.tags import Span
from course_eval.files.rows import Rows, TextRow
from course_eval.files.text import check_lines, recipe

# Numbers stay as they were written, so that a long id loses no digits. NaN is pandas' empty cell.
_DECODER = json.JSONDecoder(
    parse_int=str, parse_float=str, parse_constant=lambda name: "" if name == "NaN" else name
)


class Listed(str):
    """A cell that was a list or a set, and not text that only looks like one."""

    members: list[Any]


def is_json(path: Path, text: str) -> bool:
    if path.suffix.lower() in (".jsonl", ".ndjson") and "{" in text:
        return True
    if path.suffix.lower() == ".json" and text.lstrip().startswith("["):
        return True
    return re.match(r'\s*(\[\s*)?\{\s*["\'}]', text) is not None


def from_json(path: Path, text: str) -> tuple[TextRow, Rows, str]:
    """The keys in order of appearance, the rows, and what the rows are counted in."""
    if is_array := text.lstrip().startswith("["):
        items = _decoded(path, 1, text)
        check_lines(path, len(items))
        records = [item if isinstance(item, dict) else {"label": item} for item in items]
    else:
        lines = enumerate(text.removesuffix("\n").split("\n"), start=1)
        records = [_decoded(path, n, line, dict) if line.strip() else {} for n, line in lines]
    keys = list(dict.fromkeys(key for record in records for key in record))
    rows = _rows((map(record.get, keys) if record else () for record in records), first=1)
    return tuple(key.strip() for key in keys), rows, "item" if is_array else "line"


def from_frame(frame: pd.DataFrame) -> tuple[TextRow, Rows, str]:
    """An index that has a name is one more column, after the others."""
    named = [name for name in frame.index.names if name is not None and name not in frame]
    columns: list[Any] = [column for _, column in frame.items()]
    columns += [frame.index.get_level_values(frame.index.names.index(name)) for name in named]
    rows = _rows(zip(*(column.tolist() for column in columns), strict=True), first=0)
    return tuple(str(name).strip() for name in [*frame.columns, *named]), rows, "row"


def _rows(records: Iterable[Iterable[object]], first: int) -> Rows:
    rows = Rows()
    for number, record in enumerate(records, start=first):
        row = tuple(map(_text, record))
        if any(row) or len(row) == 1:  # in a single column, null is an item without an answer
            rows.cells.append(row)
            rows.lines.append(number)
        else:
            rows.empty_lines.append(number)
    return rows


def _decoded(path: Path, line: int, text: str, kind: type = list) -> Any:
    try:
        if isinstance(value := _DECODER.decode(text), kind):
            return value
    except (ValueError, RecursionError) as error:
        line += getattr(error, "lineno", 1) - 1
    raise ValueError(
        f"{path}, line {line} is not one complete JSON object, or part of an array of them. Each "
        'item is an object, as in {"gold": "spam", "predicted": "ham"}. Correct the line. '
        f"If the file has another shape, {recipe('JSON of another shape')}."
    )


def _text(value: Any) -> str:
    if isinstance(value, str):
        return value.strip()
    if isinstance(value, list | tuple | set | frozenset) or getattr(value, "ndim", 0) > 0:
        cell = Listed(list(value))
        cell.members = [x if isinstance(x, Span) else _text(x) for x in value]
        return cell
    if hasattr(value, "item"):  # one number from NumPy, or in a tensor
        value = value.item()
    if isinstance(value, bool):
        return json.dumps(value)
    return "" if pd.isna(value) else str(value)
