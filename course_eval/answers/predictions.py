"""Reads a challenge's predictions and matches them with the test items, with no gold labels."""

import hashlib
import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from functools import cache
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from course_eval.answers.challenge_form import NO_LABEL, ChallengeForm, fault, ids_of, interval_of
from course_eval.exercises.observe import Observation, describe, observe
from course_eval.files import names
from course_eval.files.columns import Cells, Columns
from course_eval.files.labels import folded
from course_eval.files.rows import TextRow
from course_eval.files.table import Table, read_table
from course_eval.text import listing, plural

MOST_STRAYS = 0.05
"""A larger share of answers that are no label shows other names for the labels, or a fault."""
_ID = re.compile(r"(train|validation|test)-([0-9a-f]+)-\d+", re.IGNORECASE)


class NotPredictions(ValueError):
    """The table is something else, such as test.csv itself, and not a faulty attempt."""


def observed(answer: object, form: ChallengeForm) -> Observation:
    """The observation of an answer to either question. Whatever it is, this does not raise."""
    try:
        if (plain := observe(answer))["form"] == "blank":
            return plain
        if form.kind == "forecast":
            return {"form": "interval", "value": interval_of(answer)}
        return {"form": "labels", "value": read(answer, form)}
    except Exception as error:
        return fault(str(error) if isinstance(error, ValueError | OSError) else describe(error))


def read(answer: object, form: ChallengeForm) -> str:
    """A character for each test item, from a file's path, a table, a dict by id or a sequence."""
    known = {folded(label): chr(ord(NO_LABEL) + n) for n, label in enumerate(form.labels, start=1)}

    @cache
    def code(cell: str) -> str:
        bare = unicodedata.normalize("NFKC", cell).strip("'\"*.")
        return known.get(folded(cell)) or known.get(folded(bare), NO_LABEL)

    columns = Columns(_table(answer, form, code))
    ids = next((x for x in columns.all if names.is_id(x.name) or _ID.fullmatch(x[0])), None)
    if ids and not names.is_id(ids.name):  # of several, the one that is called so
        ids = next((x for x in columns.named(names.is_id) if _ID.fullmatch(x[0])), ids)
    if ids:
        _require_test_ids(ids, form)
    predicted = _predicted(columns, ids, form, code)
    rows = _by_id(ids, form) if ids else _by_line(columns, predicted, form)
    places, cells = predicted.coded
    text = "".join(np.array(list(map(code, cells)))[places[rows]].tolist())
    if (strays := text.count(NO_LABEL)) > MOST_STRAYS * len(text):
        seen = [cell[:30] for cell, _ in predicted.distinct.most_common() if code(cell) == NO_LABEL]
        raise ValueError(
            f"{strays:,} of the {len(text):,} predictions are empty or no label, such as "
            f"{listing(seen[:4])}. The labels are {listing(form.labels)}."
        )
    return text


def order_digest(cells: Iterable[str]) -> str:
    """What a column of test.csv has in common with any copy whose rows are in the same order."""
    return hashlib.sha256("\n".join(map(folded, cells)).encode()).hexdigest()[:8]


def _table(answer: Any, form: ChallengeForm, code: Callable[[str], str]) -> Table:
    def is_header(row: TextRow) -> bool:
        return any(names.marks_header(cell) and code(cell) == NO_LABEL for cell in row)

    if isinstance(answer, str | PathLike):
        try:
            table = read_table(answer, is_header=is_header, header=None)
        except ValueError as error:  # such as a README, unless it has the ids
            has_ids = Path(answer).is_file() and form.tag.encode() in Path(answer).read_bytes()
            raise (ValueError if has_ids else NotPredictions)(str(error)) from None
        first, spare = table.first_row, len(table.lines) - form.sizes["test"]
        has_label = any(code(cell) != NO_LABEL for cell in first)
        # pandas calls a column with no name 0, which may be a label too.
        names_columns = spare and (not has_label or (spare == 1 and first[-1] == "0"))
        if table.header or len(table.lines) == 1 or any(map(_ID.fullmatch, first)):
            return table
        return table.with_first_row_as_header() if names_columns else table
    if not isinstance(answer, pd.DataFrame):
        if not isinstance(answer, pd.Series | Mapping):
            if not isinstance(answer, Iterable):
                raise ValueError("Give a list with a label for each row of test.csv, or a table.")
            is_column = getattr(answer, "shape", ())[1:] == (1,)
            answer = list(np.asarray(answer)[:, 0] if is_column else answer)
        answer = pd.Series(answer, dtype=object).to_frame("predicted")
    return read_table(answer.rename_axis("index") if answer.index.names == [None] else answer)


def _require_test_ids(ids: Cells, form: ChallengeForm) -> None:
    if not (found := _ID.fullmatch(ids[0])):
        return
    if found[2].lower() != form.tag:
        raise ValueError(f"The id {ids[0]!r} is from another challenge, or an earlier version.")
    if (part := found[1].lower()) != "test":
        raise NotPredictions(f"These are the items of {part}.csv. Predict those of test.csv.")


def _predicted(
    columns: Columns, ids: Cells | None, form: ChallengeForm, code: Callable[[str], str]
) -> Cells:
    """The column with a usual name, or else the one that holds labels."""

    def holds_labels(cells: Cells) -> bool:
        return 2 * sum(n for x, n in cells.distinct.items() if code(x) != NO_LABEL) > cells.size

    own = [x for x in columns.remaining() if x is not ids and x.name not in form.columns]
    tests = (names.is_predicted, names.may_be_predicted, names.is_label)
    named = next(filter(None, ([x for x in own if test(x.name)] for test in tests)), [])
    found = named or list(filter(holds_labels, own)) or (own if ids else [])
    if len(found) == 1:
        return found[0]
    if found:
        raise ValueError(f"Name one column 'predicted', to hold the labels. {columns.seen}")
    what = "It is test.csv without predictions." if ids else "No column holds the labels."
    raise NotPredictions(f"{what} Add a column 'predicted', with {listing(form.labels)}.")


def _by_id(ids: Cells, form: ChallengeForm) -> list[int]:
    """The row of each test item."""
    given = [id.lower() for id in ids.table.column(ids.position)]
    wanted = ids_of("test", form.tag, form.sizes["test"])
    row = {id: at for at, id in enumerate(given)}
    if len(given) == len(wanted) and all(id in row for id in wanted):
        return [row[id] for id in wanted]
    faults = {
        "missing": [id for id in wanted if id not in row],
        "repeated": [id[:40] for id, times in Counter(given).items() if times > 1],
        "not in test.csv": sorted(id[:40] for id in row.keys() - set(wanted)),
    }
    found = (
        f"{plural(len(x), 'id is', 'ids are')} {y}: {listing(x, 5)}."
        for y, x in faults.items()
        if x
    )
    raise ValueError(f"{' '.join(found)} Give one row for each id in test.csv.")


def _by_line(columns: Columns, predicted: Cells, form: ChallengeForm) -> list[int]:
    """The rows as they stand, unless something shows that they are not those of test.csv."""
    size, table = form.sizes["test"], columns.table
    for part in ("train", "validation"):
        if predicted.size == form.sizes[part] != size:
            raise NotPredictions(
                f"There are {predicted.size:,} predictions, as many as {part}.csv has items. "
                f"Predict the {size:,} of test.csv."
            )
    if predicted.size != size:
        raise ValueError(
            f"There are {predicted.size:,} predictions and no ids, and test.csv has {size:,} "
            "items. Give one for each of its rows, in their order, or add its column 'id'."
        )
    others = {x: table.column(x.position) for x in columns.all if x is not predicted}
    copied = [
        order_digest(y) == form.columns[x.name] for x, y in others.items() if x.name in form.columns
    ]
    counters = [
        y for x, y in others.items() if names.is_index(x.name) and all(map(str.isdecimal, y))
    ]
    if (copied and not any(copied)) or any(x != sorted(x, key=int) for x in counters):
        raise ValueError(
            "The rows seem to be in another order than test.csv's. Add its column 'id'."
        )
    return list(range(size))
