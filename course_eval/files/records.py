"""JSON and DataFrames, whose values have types and whose columns always have names."""

import json
import re
from pathlib import Path
from typing import Any

import pandas as pd

from course_eval._checks.tags import Span
from course_eval.files.advice import recipe
from course_eval.files.text import check_lines

# An escaped backslash, a whole pair of surrogates, or else half of one.
_ESCAPE = re.compile(r"\\(?:(\\|ud[89ab]..\\ud[c-f]..)|ud[89a-f]..)", re.IGNORECASE)


class Listed(str):
    """A cell that was a list or a set, and not text that only looks like one."""

    members: list[Any]


def members_of(cell: str) -> list[Any]:
    return cell.members if isinstance(cell, Listed) else [cell]


def is_json(path: Path, text: str) -> bool:
    if path.suffix.lower() in (".jsonl", ".ndjson") and "{" in text:
        return True
    if path.suffix.lower() == ".json" and text.lstrip().startswith("["):
        return True
    return re.match(r'\s*(\[\s*)?\{\s*["\'}]', text) is not None


def from_json(path: Path, text: str) -> tuple[pd.DataFrame, str]:
    """The items, indexed by their lines or their places in an array, and which of the two."""
    # A text that was cut short may end in half an emoji, which pandas cannot hold.
    text = _ESCAPE.sub(lambda found: found[0] if found[1] else "\ufffd", text)
    if is_array := text.lstrip().startswith("["):
        items = enumerate(_decoded(path, 1, text, list), start=1)
        records = {n: item if isinstance(item, dict) else {"label": item} for n, item in items}
        check_lines(path, len(records))
    else:
        lines = enumerate(text.split("\n"), start=1)
        records = {n: _decoded(path, n, line, dict) for n, line in lines if line.strip()}
    # As objects, long ids beside a null lose no digits.
    frame = pd.DataFrame(list(records.values()), index=list(records), dtype=object)
    return frame, "item" if is_array else "line"


def without_empty_rows(frame: pd.DataFrame) -> pd.DataFrame:
    """In a single column, null is an item without an answer, and so it is kept."""
    rest = frame
    for position in range(frame.shape[1]):
        rest = rest.loc[[not cell for cell in as_text(rest.iloc[:, position])]]
    return frame if rest.index.empty or frame.shape[1] == 1 else frame.drop(index=rest.index)


def _decoded(path: Path, line: int, text: str, kind: type) -> Any:
    try:
        if isinstance(value := json.loads(text), kind):
            return value
    except (ValueError, RecursionError) as error:
        line += getattr(error, "lineno", 1) - 1
    raise ValueError(
        f"{path}, line {line} is not one complete JSON object, or part of an array of them. Each "
        'item is an object, as in {"gold": "spam", "predicted": "ham"}. Correct the line. '
        f"If the file has another shape, {recipe('JSON of another shape')}."
    )


def as_text(column: Any) -> list[str]:
    return list(map(_text, column.tolist()))


def _text(value: Any) -> str:
    if isinstance(value, str):
        return value.strip()
    if type(value) in (int, float):
        return repr(value) if value == value else ""  # NaN is pandas' empty cell
    if isinstance(value, list | tuple | set | frozenset) or getattr(value, "ndim", 0) > 0:
        cell = Listed(list(value))
        cell.members = [x if isinstance(x, Span) else _text(x) for x in value]
        return cell
    if hasattr(value, "item"):  # one number from NumPy, or in a tensor
        value = value.item()
    if isinstance(value, bool):
        return json.dumps(value)
    return "" if pd.isna(value) else str(value)
