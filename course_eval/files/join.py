"""Pairs the rows of a gold file with those of a predictions file, by id or by line."""

from bisect import bisect_left
from collections import Counter
from itertools import product
from typing import Any

import pandas as pd

from course_eval.files import labels, names, values
from course_eval.files.advice import ReadError, Remedy
from course_eval.files.columns import Cells, Columns, offer
from course_eval.files.table import Table


def line_up(gold: Columns, system: Columns) -> Any:
    """The items' ids, if a file has any. Gives the system's columns the gold file's order."""
    ids = [values.ids(found["id"]) for found in (gold, system) if "id" in found]
    if len(ids) < 2:
        _check_lines(gold, system)
        return ids[0] if ids else None
    ours, theirs = ids if ids[0].dtype == ids[1].dtype else [x.astype(str) for x in ids]
    order = theirs.get_indexer(ours)
    if order.min() < 0:
        raise _unmatched(gold.table, ours, system.table, theirs)
    if len(ours) < len(theirs):
        raise _unmatched(system.table, theirs, gold.table, ours)
    for cells in system.all:
        cells.order = order
    return ids[0]


def _unmatched(table: Table, ids: Any, other: Table, known: Any) -> ReadError:
    absent = ~ids.isin(known)
    item = str(ids[absent][0])
    alike = [x for x in map(str, known) if x.casefold().lstrip("0") == item.casefold().lstrip("0")]
    hint = f" That file has {alike[0]!r}, but ids must be spelled alike." if alike else ""
    return ReadError(
        f"{table.place(absent.argmax())} has the id {item!r}, which is not in {other.path} "
        f"({absent.sum():,} of {len(ids):,} ids are not).{hint} Give both files the same items.",
        Remedy("If another column has the ids", "id"),
    )


def _check_lines(gold: Columns, system: Columns) -> None:
    """Refuses to join by line if something shows that the rows do not line up."""
    first, second = gold.table, system.table
    for table, other in ((first, second), (second, first)):
        # With one value per line, an empty line may be a missing value, unless both files have it.
        gaps = _gaps(table)
        if table.width == 1 and (lone := gaps.keys() - _gaps(other)):
            raise ReadError(
                f"{table.path}, line {gaps[min(lone)]} is empty, and {other.path} has no empty "
                "line there. They are joined by line, so every later item could be paired "
                "wrongly. Fill in the missing value, or delete the line."
            )
    if len(first.lines) != len(second.lines):
        raise ReadError(
            f"{first.path} has {len(first.lines):,} items, from line {first.lines[0]}, but "
            f"{second.path} has {len(second.lines):,}, from line {second.lines[0]}. They are "
            "joined by line, so each needs a row for every item. Check for a missing row or an "
            "extra header, or give both an id column."
        )
    output = system.get("predicted"), system.get("score")
    kind = {cells: _kind(cells.name) for cells in gold.all + system.all}
    for ours, theirs in product(gold.all, [x for x in system.all if x not in output]):
        if kind[ours] == kind[theirs] or (ours is gold["gold"] and kind[theirs] == "gold"):
            _check_order(ours, theirs, is_gold=ours is gold["gold"] and kind[theirs] != "id")


def _kind(name: str) -> str:
    if names.is_index(name) or names.may_be_id(name):
        return "id"
    return "gold" if names.is_gold(name) or names.may_be_gold(name) else name.casefold()


def _check_order(gold: Cells, system: Cells, *, is_gold: bool) -> None:
    label = {x: labels.folded(x) for x in gold.distinct + system.distinct} if is_gold else {}
    ours, theirs = ([label.get(x, x) for x in y.table.column(y.position)] for y in (gold, system))
    # The gold labels, and ids or documents of one name, must agree. Others may be unrelated.
    must_agree = is_gold or (names.may_be_id(gold.name) and gold.name == system.name)
    related = set(ours) & set(theirs) if must_agree else Counter(ours) == Counter(theirs)
    if related and ours != theirs:
        row = next(row for row in range(len(ours)) if ours[row] != theirs[row])
        are_ids = not is_gold and len(set(ours)) == len(ours)
        raise ReadError(
            f"{system.table.place(row)} and {gold.table.place(row)} seem to be different items: "
            f"both files have column {system.choice!r}, in different orders or with other values. "
            "Sort them alike, give both an id column, or delete that column to join by line.",
            *([offer("To join on it", "id", [system])] if are_ids else []),
        )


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


def _gaps(table: Table) -> dict[tuple[int, int], int]:
    """The empty lines before the last row, keyed by the rows and the empty lines before each."""
    inner = [line for line in table.empty_lines if line < table.lines[-1]]
    return {(bisect_left(table.lines, line), count): line for count, line in enumerate(inner)}
