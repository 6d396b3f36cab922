"""Turns a file into a table of text cells that remember their lines. Every reader starts here."""

from dataclasses import dataclass, field, replace
from os import PathLike
from pathlib import Path

import pandas as pd

from course_eval.files import delimited, records, text, xlsx
from course_eval.files.rows import (
    HeaderTest,
    Rows,
    TextRow,
    commonest,
    likely_header,
    margin,
    reach,
    recognised_header,
)

FilePath = str | PathLike[str]


@dataclass(frozen=True)
class Table:
    """Text cells without surrounding spaces. Lines count from 1, as editors and spreadsheets do."""

    path: Path
    header: TextRow | None
    """The columns' names, which may repeat or be empty; None if the file has no header."""
    header_line: int | None
    """None if there is no header, and for JSON and DataFrames."""
    rows: list[TextRow] = field(repr=False)
    """At least one row, each with a cell for every column. An empty cell is ''."""
    lines: list[int] = field(repr=False)
    """The line on which each row starts."""
    above: dict[int, TextRow] = field(repr=False)
    """The rows above the header, such as a title, by line."""
    empty_lines: list[int] = field(repr=False)
    """The lines below the header that hold nothing, and so are not among the rows."""
    short_lines: list[int] = field(repr=False)
    """The lines that ended early, and were completed with empty cells."""
    delimiter: str | None
    """None for a workbook, JSON, a DataFrame, or one value per line."""
    encoding: str | None
    """Python's name for it, which does not record a byte-order mark. None for a workbook."""
    counted_in: str = "line"
    """What ``lines`` counts: a JSON array has items, and a DataFrame has rows, from 0."""

    @property
    def width(self) -> int:
        return len(self.rows[0])

    def column(self, position: int) -> list[str]:
        return [row[position] for row in self.rows]

    def with_first_row_as_header(self) -> "Table":
        return replace(self, header=self.rows[0], rows=self.rows[1:], lines=self.lines[1:])

    def place(self, row: int) -> str:
        """Where ``rows[row]`` is, for a message: 'marks.csv, line 7'."""
        return f"{self.path}, {self.counted_in} {self.lines[row]}"


def read_table(
    path: FilePath | pd.DataFrame,
    *,
    is_header: HeaderTest | None = None,
    header: bool | None = True,
    encoding: str | None = None,
) -> Table:
    """Read CSV, TSV or another delimited file, JSON, .xlsx, one value per line, or a DataFrame.

    The contents decide the format, so a wrong extension is fine. No cell is converted: '007' and
    'NA' stay as they are. Empty rows are left out, as are wholly empty columns at either edge. A
    row with more cells than there are columns is refused, as is a file without rows.

    ``is_header`` says how to recognise the header: it is given the cells of each of the first 50
    rows, as in ``lambda cells: "Student" in cells``. It also helps to choose the delimiter, and
    the sheet of a workbook. If no row passes, ``header=True`` takes the first row that is more
    than a one-cell title, so check ``Table.header``; ``header=None`` concludes that there is no
    header. ``header=False`` does not look for one. JSON and DataFrames always have their header.
    """
    if isinstance(path, pd.DataFrame):
        return _named(Path("DataFrame"), *records.from_frame(path), None)
    path, data = text.load(path)
    test = None if header is False else is_header
    if data.startswith(xlsx.SIGNATURE):
        rows, delimiter, encoding = xlsx.parse(path, data, test), None, None
    else:
        content, encoding = text.decode(path, data, encoding)
        if records.is_json(path, content):
            return _named(path, *records.from_json(path, content), encoding)
        rows, delimiter = delimited.parse(path, content, test)
    _refuse_empty(path, rows)
    start = recognised_header(rows.cells, test)
    if start is None and header:
        start = likely_header(rows.cells)
    return _arrange(path, rows, start, delimiter, encoding)


def _refuse_empty(path: Path, rows: Rows) -> None:
    if not rows.cells:
        raise ValueError(f"{path} is empty. Check that it is the right one, and has been saved.")


def _named(path: Path, names: TextRow, rows: Rows, unit: str, encoding: str | None) -> Table:
    _refuse_empty(path, rows)
    empty = rows.empty_lines
    return Table(path, names, None, rows.cells, rows.lines, {}, empty, [], None, encoding, unit)


def _arrange(
    path: Path, rows: Rows, start: int | None, delimiter: str | None, encoding: str | None
) -> Table:
    """The table whose header is row ``start``."""
    first = 0 if start is None else start + 1
    cells, lines = rows.cells[first:], rows.lines[first:]
    if not cells:
        raise ValueError(
            f"{path} has no rows below its header, on line {rows.lines[-1]}. "
            "Check that the whole table was saved."
        )
    names = () if start is None else _with_row_names(rows.cells[start], cells)
    width = len(names) or commonest(map(len, cells))
    _refuse_long_rows(path, cells, lines, width)
    while width > reach(names) and not any(any(row[width - 1 : width]) for row in cells):
        width -= 1
    left = margin([names, *cells] if names else cells)
    header_line = None if start is None else rows.lines[start]
    return Table(
        path=path,
        header=names[left:width] or None,
        header_line=header_line,
        rows=_fitted(cells, left, width),
        lines=lines,
        above={rows.lines[i]: rows.cells[i][left:] for i in range(start or 0)},
        empty_lines=[line for line in rows.empty_lines if line > (header_line or 0)],
        short_lines=[line for line, row in zip(lines, cells, strict=True) if len(row) < width],
        delimiter=delimiter,
        encoding=encoding,
    )


def _with_row_names(names: TextRow, cells: list[TextRow]) -> TextRow:
    """R's write.table starts each row with a unique name, and leaves that out of the header."""
    one_short = all(len(row) == len(names) + 1 for row in cells) and any(row[-1] for row in cells)
    return ("", *names) if one_short and len({row[0] for row in cells}) == len(cells) else names


def _refuse_long_rows(path: Path, cells: list[TextRow], lines: list[int], width: int) -> None:
    for line, row in zip(lines, cells, strict=True):
        if len(row) > width and any(row[width:]):
            raise ValueError(
                f"{path}, line {line} has {reach(row)} cells, but the table has {width} "
                f"column{'s' * (width > 1)}. Put quotes around a value that contains the "
                "separator, or give every column a name in the header."
            )


def _fitted(cells: list[TextRow], left: int, width: int) -> list[TextRow]:
    padding = ("",) * width
    return [row if len(row) == width and not left else (row + padding)[left:width] for row in cells]
