"""Turns columns of text cells into ids and groups, and keeps the user's other columns."""

import re
from collections.abc import Collection
from contextlib import suppress
from typing import Any

import numpy as np
import pandas as pd

from course_eval.files import names
from course_eval.files.advice import ReadError, Remedy, recipe
from course_eval.files.columns import Cells

_INTEGER = re.compile(r"(-?[1-9][0-9]{0,17}|0|[1-8][0-9]{18})(?:[.,]0+)?")  # fits into 64 bits
_DECIMAL = re.compile(r"(?!-?0[0-9])[-+.0-9eE]*|-?inf")


def codes(cells: Cells) -> Any:
    """An array of ids or groups, as integers if they all are. 1.0 is 1, but 007 is never 7."""
    if (numbers := cells.numbers("i")) is not None:
        return numbers.astype(np.int64)
    cells.refuse_empty()
    places, text = cells.coded
    if all(map(_INTEGER.fullmatch, text)):
        return np.array([int(cell.replace(",", ".").partition(".")[0]) for cell in text])[places]
    return pd.Series(text).array.take(places)


def ids(cells: Cells) -> Any:
    found, table = pd.Index(codes(cells), name="id"), cells.table
    if not found.is_unique:
        row = int(found.duplicated().argmax())
        first = f"{table.counted_in} {table.lines[int(np.argmax(found == found[row]))]}"
        raise ReadError(
            f"{table.place(row)} repeats the id {str(found[row])!r} of {first}. Keep one row for "
            f"each item. For several runs, {recipe('One run out of a long file')}.",
            Remedy("If the column names documents", "group", [cells.choice]),
            Remedy("If another column has the ids", "id"),
        )
    return found


def to_keep(unused: list[Cells], taken: Collection[str]) -> dict[str, Cells]:
    """The columns apart from row numbers and copies, each under a name that is not taken."""
    found: dict[str, Cells] = {}
    for cells in unused:
        name = cells.name if cells.table.header else f"column {cells.position}"
        twin = found.get(name)
        is_copy = twin and twin.table is not cells.table and twin.distinct == cells.distinct
        if not names.is_unnamed(name) and not is_copy:
            while name in taken or name in found:
                name += "_unused"
            found[name] = cells
    return found


def as_given(cells: Cells) -> Any:
    """The values of JSON or a DataFrame. Otherwise numbers or truth values if all are, or text."""
    table, stored = cells.table, cells.table.stored[cells.position]
    if not isinstance(stored, str) and (stored.dtype.kind in "ifb" or not table.body):
        return stored.array if table.body else stored.infer_objects().array.copy()
    if not isinstance(stored, str) and names.is_text(cells.name):
        return stored.str.strip().array
    places, text = table.coded(cells.position)  # not cached, since the columns may be many
    plain = [cell.replace(",", ".") for cell in text] if table.delimiter == ";" else text
    if all(map(_DECIMAL.fullmatch, plain)):
        with suppress(ValueError, OverflowError):
            # Beside an empty cell whole numbers become floats, unless that would round a long id.
            judged = filter(None, plain) if max(map(len, plain)) > 15 else plain
            kind = np.int64 if all(cell.lstrip("-+").isdigit() for cell in judged) else np.float64
            return np.array([cell or "nan" for cell in plain], dtype=kind)[places]
    if all(cell.lower() in ("true", "false") for cell in text):
        return np.array([cell.lower() == "true" for cell in text])[places]
    return pd.Series(text).array.take(places)
