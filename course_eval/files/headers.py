"""Finds the header, and refuses data taken for a header or a title, or a total taken for data."""

from bisect import bisect
from collections import Counter
from collections.abc import Collection

import pandas as pd

from course_eval.files import labels, names
from course_eval.files.advice import NO_HEADER, ReadError, Remedy
from course_eval.files.columns import Cells, Columns
from course_eval.files.rows import TextRow
from course_eval.files.table import FilePath, Table, read_table
from course_eval.text import listing

_TOTALS = {"total", "totals", "sum", "accuracy", "mean", "average"}


def read(
    path: FilePath | pd.DataFrame, given: set[str], header: bool, encoding: str | None, paired: bool
) -> Table:
    """The table whose header has a usual name, or one of those that were ``given``."""

    def is_name(cell: str) -> bool:
        return bool(cell) and (cell.casefold() in given or names.marks_header(cell))

    def is_header(row: TextRow) -> bool:
        return any(map(is_name, row))

    table = read_table(path, is_header=is_header, header=header, encoding=encoding)
    if table.header:
        guessed = given.isdisjoint(map(str.casefold, table.header))
        return read_table(path, encoding=encoding) if guessed and _skipped_data(table) else table
    tests = (is_name, names.is_index, names.may_be_id, names.is_text)
    usual = [(i, x) for i, x in enumerate(table.first_row) if any(test(x) for test in tests)]
    once = tuple(cell for i, cell in usual if table.column(i).count(cell) == 1)
    if not is_header(once) or len(once) < min(2, table.width):
        return table
    if paired:  # one option serves two files, of which only one may lack a header
        return read_table(path, is_header=is_header, encoding=encoding)
    raise ReadError(
        f"{table.place(0)} looks like a header: {listing(table.first_row)}.",
        Remedy("So that it is not counted as an item", "header", [True]),
    )


def _skipped_data(table: Table) -> bool:
    """Whether a label such as 'id' made a row look like the header, with data above it."""
    above = [row for row in table.above.values() if sum(map(bool, row)) >= min(2, table.width)]
    header = table.header or ()
    if not above or len(set(filter(names.marks_header, header))) > 1:
        return False
    top = Counter(cell for row in [*above[1:], header] for cell in row if cell)
    return max(top.values()) > 1 or any(cell in top for row in table.rows for cell in row)


def refuse_data_as_header(found: Columns, known: Collection[str]) -> None:
    """A row that holds one of the ``known`` labels, and no usual name besides, is not a header."""
    labelled = {role: found[role] for role in ("gold", "label", "predicted") if role in found}
    others = [cells.name for cells in found.all if cells not in labelled.values()]
    has_index = found.all[0].name == "" and found.all[0] not in labelled.values()
    if not found.table.header_line or has_index or any(map(names.marks_header, others)):
        return
    spelled, header = set(map(labels.folded, known)), [cells.name for cells in labelled.values()]
    unknown = [name for name in header if labels.folded(name) not in spelled]
    if len(unknown) < len(header) and not any(map(names.marks_header, unknown)):
        raise ReadError(
            f"{found.table.path}, line {found.table.header_line} should name the columns, but it "
            f"holds labels: {listing(header)}.",
            NO_HEADER,
            Remedy("If this is the header", next(iter(labelled)), header[:1]),
        )


def refuse_lone_names(gold: Cells, system: Cells) -> None:
    """Only its name tells the header of a single column from its first value."""
    tests = (names.marks_header, names.may_be_gold, names.may_be_predicted, names.is_score)
    lone = [x.name for x in (gold, system) if x.table.width == 1 and x.table.header_line]
    if len(lone) == 2 and "x" not in lone and not any(t(x) for t in tests for x in lone):  # R's x
        raise ReadError(
            f"{gold.table.path} begins with {gold.name!r}, which may be a label or a name.",
            NO_HEADER,
            Remedy("If it is the column's name", "gold", [gold.name]),
        )


def refuse_odd_rows(cells: Cells, gold: Cells) -> None:
    """Checks the rows of the file that has this column of labels or scores."""
    table, header = cells.table, cells.table.header or ()
    repeated = len(header) > 1 and cells.numbers("if") is None and cells.name in cells.coded[1]
    if repeated and any(map(names.marks_header, header)) and header in table.rows:
        raise ReadError(
            f"{table.place(table.rows.index(header))} repeats the header, as when two files are "
            "pasted together. Delete that line."
        )
    for line, row in table.above.items():
        is_title = sum(map(bool, row)) < min(2, table.width)
        if not is_title and gold.distinct.keys() & set(row[cells.position :][:1]):
            raise ReadError(
                f"{table.path}, line {line} holds a label, but is above the header on line "
                f"{table.header_line}. Move it below the header, or delete it."
            )
    # Notes are often left off the end of a row. Any other cell that is lost moves the rest.
    if table.short_lines and 2 * table.column(-1).count("") < len(table.lines):
        raise ReadError(
            f"{table.path}, line {table.short_lines[0]} has fewer cells than the table has "
            "columns, so a value may have slipped into another. Keep the separator for each "
            "cell, even an empty one."
        )


def refuse_footer(gold: Cells, predicted: Cells | None) -> None:
    """Last rows with labels of their own are no items if they stand apart, or say 'total'."""
    table, n = gold.table, gold.size
    gaps = [line for line in table.empty_lines if table.lines[0] < line < table.lines[-1]]
    start = bisect(table.lines, gaps[-1]) if 0 < len(gaps) < n - 1 else 0
    if start == 0 or n - start > 5:
        first = gold if gold.position == 0 else Cells(table, 0)
        leading = first[-1] if first.numbers("if") is None else ""
        first_words = [x for cell in (leading, gold[-1]) for x in names.words(cell)[:1]]
        start = 0 if _TOTALS.isdisjoint(first_words) else n - 1
    is_found = predicted and predicted[start] == gold[start]
    if start and not is_found and gold.coded[0][start:].min() > gold.coded[0][:start].max():
        raise ReadError(
            f"{table.place(start)} looks like a total or a note: no row above has the label "
            f"{gold[start]!r}. Delete it or, if it is an item, move it up among the others."
        )
