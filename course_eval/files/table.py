"""Turns a file into a table of text cells that remember their lines. Every reader starts here."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from course_eval.files import delimited, records, regular, text, xlsx
from course_eval.files.rows import (
    NUL,
    HeaderTest,
    Rows,
    TextRow,
    commonest,
    likely_header,
    reach,
    recognised_header,
)
from course_eval.text import plural

FilePath = str | PathLike[str]


@dataclass(frozen=True, repr=False)
class Table:
    """Text cells without surrounding spaces. Lines count from 1, as editors and spreadsheets do."""

    path: Path
    header: TextRow | None
    """The columns' names, which may repeat or be empty; None if the file has no header."""
    stored: "list[str] | list[pd.Series[Any]]"
    """Each column's cells with NUL between them, or its values as pandas holds them."""
    lines: Sequence[int]
    """The line on which each row starts. There is at least one row."""
    empty_lines: list[int]
    """The lines below the header that hold nothing, and so are not among the rows."""
    first_row: TextRow = ()
    delimiter: str | None = None
    """None for a workbook, JSON, a DataFrame, or one value per line."""
    header_line: int | None = None
    """None if there is no header, and for JSON and DataFrames."""
    above: dict[int, TextRow] = field(default_factory=dict)
    """The rows above the header, such as a title, by line."""
    short_lines: list[int] = field(default_factory=list)
    """The lines that ended early, and were completed with empty cells."""
    counted_in: str = "line"
    """What ``lines`` counts: a JSON array has items, and a DataFrame has rows, from 0."""
    body: bytes = b""
    """What pandas read, if it did. Only this has the spelling: as a label, 1.10 is not 1.1."""

    @property
    def width(self) -> int:
        return len(self.stored)

    def column(self, position: int) -> list[str]:
        """A cell for each row. An empty one is ''."""
        places, cells = self.coded(position)
        return [cells[place] for place in places.tolist()]

    def coded(self, position: int) -> tuple[NDArray[np.intp], list[str]]:
        """Each row's place among the column's different cells, and those cells."""
        cells = self.stored[position]
        if isinstance(cells, str):
            return _coded(cells.split(NUL))
        if self.body and cells.dtype.kind in "fb":
            as_typed = regular.parse(self.body, self.delimiter, usecols=[position], dtype=str)
            cells = as_typed[position]
        if isinstance(cells.dtype, pd.StringDtype):
            rows, text = pd.factorize(cells.str.strip().fillna(""))
            return rows, text.to_numpy().tolist()
        if cells.dtype == object and not self.body:  # where 1 may equal True, and lists do not hash
            return _coded(records.as_text(cells))
        rows, values = pd.factorize(cells, use_na_sentinel=False)
        places, cells_as_text = _coded(records.as_text(values))
        return places[rows], cells_as_text

    @cached_property
    def rows(self) -> list[TextRow]:
        return list(zip(*map(self.column, range(self.width)), strict=True))

    def with_first_row_as_header(self) -> "Table":
        """For a table with no header, and more than one row."""
        stored = [NUL.join(self.column(position)[1:]) for position in range(self.width)]
        return replace(self, header=self.first_row, stored=stored, lines=self.lines[1:])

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
        frame = path.reset_index(drop=True)
        for level, name in enumerate(path.index.names):
            if name is not None and name not in path:
                frame[name] = path.index.get_level_values(level)
        return _named(Path("DataFrame"), frame, "row")
    path, data = text.load(path)
    test = None if header is False else is_header
    if data.startswith(xlsx.SIGNATURE):
        return _arranged(path, xlsx.parse(path, data, test), None, test, header)
    content = text.decode(path, data, encoding)
    del data
    if records.is_json(path, content):
        return _named(path, *records.from_json(path, content))
    with suppress(ValueError):  # reading it line by line will name the fault, if there is one
        if opening := re.match(r"(?:.*\n){200}(?=.)", content):
            top = _arranged(path, *delimited.parse(path, opening[0], test), test, header)
            body = content.encode().split(b"\n", top.lines[0] - 1)[-1].rstrip(b"\n")
            if stored := regular.read(body, top.delimiter, top.width):
                lines = range(top.lines[0], top.lines[0] + len(stored[0]))
                return replace(top, stored=stored, lines=lines, body=body)
    return _arranged(path, *delimited.parse(path, content, test), test, header)


def _coded(cells: list[str]) -> tuple[NDArray[np.intp], list[str]]:
    place = {cell: number for number, cell in enumerate(dict.fromkeys(cells))}
    return np.fromiter(map(place.__getitem__, cells), np.intp), list(place)


def _refuse_empty(path: Path, lines: list[int]) -> None:
    if not lines:
        raise ValueError(f"{path} is empty. Check that it is the right one, and has been saved.")


def _named(path: Path, frame: pd.DataFrame, unit: str) -> Table:
    """The table of a frame whose index has the rows' numbers."""
    frame = records.without_empty_rows(frame)
    _refuse_empty(path, lines := frame.index.tolist())
    empty = np.setdiff1d(np.arange(lines[0], lines[-1]), lines, assume_unique=True).tolist()
    names, columns = zip(*((str(name).strip(), x) for name, x in frame.items()), strict=True)
    return Table(path, names, list(columns), lines, empty, counted_in=unit)


def _arranged(
    path: Path, rows: Rows, delimiter: str | None, test: HeaderTest | None, header: bool | None
) -> Table:
    _refuse_empty(path, rows.lines)
    start = recognised_header(rows.top, test)
    if start is None and header:
        start = likely_header(rows.top)
    first = 0 if start is None else start + 1
    lines, widths = rows.lines[first:], rows.widths[first:]
    if not lines:
        raise ValueError(
            f"{path} has no rows below its header, on line {rows.lines[-1]}. "
            "Check that the whole table was saved."
        )
    names, sizes = () if start is None else rows.top[start], set(widths)
    columns = [rows.column(position, first) for position in range(max(len(names), *sizes))]
    filled = [position for position, cells in enumerate(columns) if cells.strip(NUL)]
    # R's write.table starts each row with a unique name, and leaves that out of the header.
    one_more = names and sizes == {len(names) + 1} and filled[-1] == len(names)
    if one_more and len(set(columns[0].split(NUL))) == len(lines):
        names = ("", *names)
    width = len(names) or commonest(widths)
    if extra := [columns[position] for position in filled if position >= width]:
        row = min(len(cells) - len(cells.lstrip(NUL)) for cells in extra)
        raise ValueError(
            f"{path}, line {lines[row]} has {widths[row]} cells, but the table has "
            f"{plural(width, 'column')}. Put quotes around a value that contains the separator, or "
            "give every column a name in the header."
        )
    left = min([filled[0], *(position for position, name in enumerate(names) if name)])
    width = max(filled[-1] + 1, reach(names))
    header_line = None if start is None else rows.lines[start]
    short = zip(lines, widths, strict=True) if min(sizes) < width else ()
    return Table(
        path=path,
        header=names[left:width] or None,
        stored=columns[left:width],
        lines=lines,
        empty_lines=[line for line in rows.empty_lines if line > (header_line or 0)],
        first_row=(rows.top[first] + ("",) * width)[left:width],
        delimiter=delimiter,
        header_line=header_line,
        above={rows.lines[i]: rows.top[i][left:] for i in range(start or 0)},
        short_lines=[line for line, size in short if size < width],
    )
