"""Pairs the rows of a gold file with those of a predictions file, by id or by line."""

from bisect import bisect_left
from collections import Counter
from itertools import product

import pandas as pd

from course_eval._checks.warn import warn
from course_eval.files import columns, names
from course_eval.files.roles import Roles
from course_eval.files.table import Table


def order(
    gold: Table, gold_roles: Roles, system: Table, roles: Roles, ids: list[list[str]]
) -> list[int] | None:
    """For each gold row, the position of the system's row, or None if they line up already.

    ``ids`` has the unique ids of each file that has any, the gold file's first.
    """
    if len(ids) < 2:
        output = [roles[role] for role in ("predicted", "score") if role in roles]
        _check_lines(gold, gold_roles["gold"], system, output)
        return None
    gold_ids, system_ids = ids
    if gold_ids == system_ids:
        return None
    position = {item: row for row, item in enumerate(system_ids)}
    rows = [position.get(item, -1) for item in gold_ids]
    if -1 in rows:
        raise _unmatched(gold, gold_ids, system, system_ids)
    if len(rows) < len(system_ids):
        raise _unmatched(system, system_ids, gold, gold_ids)
    return rows


def _unmatched(table: Table, ids: list[str], other: Table, other_ids: list[str]) -> ValueError:
    known = set(other_ids)
    rows = [row for row, item in enumerate(ids) if item not in known]
    item = ids[rows[0]]
    alike = [x for x in other_ids if x.casefold().lstrip("0") == item.casefold().lstrip("0")]
    hint = f" That file has {alike[0]!r}, but ids must be spelled alike." if alike else ""
    return ValueError(
        f"{table.place(rows[0])} has the id {item!r}, which is not in {other.path} "
        f"({len(rows):,} of {len(ids):,} ids are not).{hint} Give both files the same items, "
        "or choose another column with id=."
    )


def _check_lines(gold: Table, labels: int, system: Table, output: list[int]) -> None:
    """Refuses to join by line if something shows that the rows do not line up."""
    _refuse_gaps(gold, system)
    if len(gold.rows) != len(system.rows):
        raise ValueError(
            f"{gold.path} has {len(gold.rows):,} items, from line {gold.lines[0]}, but "
            f"{system.path} has {len(system.rows):,}, from line {system.lines[0]}. They are joined "
            "by line, so each needs a row for every item. Check for a missing row or an extra "
            "header, or give both an id column."
        )
    system_free = [i for i in range(system.width) if i not in output]
    for left, right in product(range(gold.width), system_free):
        if _kind(gold, left) == _kind(system, right):
            _check_order(gold, left, system, right, may_be_id=left != labels)


def _kind(table: Table, position: int) -> str:
    name = columns.name_of(table, position)
    return "id" if names.is_index(name) or names.may_be_id(name) else name.casefold()


def _check_order(gold: Table, left: int, system: Table, right: int, *, may_be_id: bool) -> None:
    ours, theirs = gold.column(left), system.column(right)
    if ours == theirs or Counter(ours) != Counter(theirs):
        return
    row = next(row for row in range(len(ours)) if ours[row] != theirs[row])
    choice = columns.choice_of(system, right)
    problem = (
        f"{system.place(row)} and {gold.place(row)} seem to be different items: both files "
        f"have the values of column {choice}, in different orders."
    )
    if may_be_id and len(set(ours)) == len(ours):
        raise ValueError(
            f"{problem} Join on it with id={choice}, or delete the column to join by line."
        )
    warn(f"{problem} They were joined by line. Sort them alike, or give both an id column.")


def check_indexes(first: object, second: object) -> None:
    """pandas pairs rows by their index, but an index without a name is not read."""
    if not (isinstance(first, pd.DataFrame) and isinstance(second, pd.DataFrame)):
        return
    if not first.index.equals(second.index) and Counter(first.index) == Counter(second.index):
        raise ValueError(
            "The two DataFrames have the same index in different orders. To pair their rows by "
            "it, call .rename_axis('id') on both. To pair them as they stand, call "
            ".reset_index(drop=True) on both."
        )


def _refuse_gaps(gold: Table, system: Table) -> None:
    """With one value per line, an empty line may be a missing value, unless both files have it."""
    for table, other in ((gold, system), (system, gold)):
        shared = _gaps(other)
        lines = [line for gap, line in _gaps(table).items() if gap not in shared]
        if table.width == 1 and lines:
            raise ValueError(
                f"{table.path}, line {lines[0]} is empty, and {other.path} has no empty line "
                "there. They are joined by line, so every later item could be paired wrongly. "
                "Fill in the missing value, or delete the line."
            )


def _gaps(table: Table) -> dict[tuple[int, int], int]:
    """The empty lines before the last row, keyed by the rows and the empty lines before each."""
    inner = [line for line in table.empty_lines if line < table.lines[-1]]
    return {(bisect_left(table.lines, line), count): line for count, line in enumerate(inner)}
