"""CSV and its relatives: which character separates the cells, and what quote marks mean."""

import csv
import io
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import Any

from course_eval.files.rows import (
    TOP,
    HeaderTest,
    NumberedRow,
    Rows,
    TextRow,
    commonest,
    recognised_header,
)

# Ties go to the earliest: commas and spaces are the likeliest to be part of a value.
DELIMITERS = "\t;,| "
NO_DELIMITER = "\x1f"  # stands in for none, so that quotes are still removed
_OPENING = 200_000

_DECLARATION = re.compile(r'"?sep=(.)"?[,;\t ]*(?=\n)', re.IGNORECASE)
_DECIMAL_COMMA = re.compile(r"[-+]?\d+(,\d+)?([eE][-+]?\d+)?")
_NUMBER = re.compile(r"[-+]?\d[-+.\deE]*")


def parse(path: Path, text: str, is_header: HeaderTest | None) -> tuple[Rows, str | None]:
    """The rows and their delimiter, which is None if each line is one value."""
    delimiter: str | None
    if declared := _DECLARATION.match(text):
        text, delimiter = text[declared.end() :], declared[1]
    else:
        delimiter = _find_delimiter(text.lstrip("\n")[:_OPENING], is_header)
    return _read(path, text, delimiter), delimiter


def _find_delimiter(opening: str, is_header: HeaderTest | None) -> str | None:
    merits = {mark: _merit(opening, mark, is_header) for mark in DELIMITERS}
    best = max(merits, key=merits.__getitem__)
    named, share = merits[best]
    return best if named or share > 0.5 else None


def _merit(opening: str, delimiter: str, is_header: HeaderTest | None) -> tuple[bool, float]:
    """Whether this delimiter reveals a header, and the share of rows that it splits."""
    rows = _sample(opening, delimiter)
    start = recognised_header(rows, is_header)
    named = start is not None and len(rows[start]) > 1
    body = rows[start:] if named else rows
    if not body or (delimiter == "," and _is_one_column_of_decimals(body)):
        return False, 0
    share = sum(len(row) > 1 for row in body) / len(body)
    if delimiter == " " and not _is_spaced_table(opening, body, named):
        return False, 0
    # A title such as "Predictions, second run" is no header: the rows below it do not split.
    return named and (share > 0.5 or len(body) == 1), share


def _sample(opening: str, delimiter: str) -> list[TextRow]:
    rows: list[TextRow] = []
    # In a file with tabs, a quote mark that is never closed must not hide the rest.
    if delimiter == "\t" and all("\t" in line for line in opening.split("\n")[:-1] if line):
        opening = opening.replace('"', "")
    with suppress(csv.Error):  # reading the whole file will meet the error again, and report it
        for cells in islice(_reader(opening, delimiter), 4 * TOP):
            rows.append(tuple(map(str.strip, cells)))
    return [*filter(any, rows)]


def _is_one_column_of_decimals(rows: list[TextRow]) -> bool:
    name, *values = rows
    return len(name) == 1 and all(_DECIMAL_COMMA.fullmatch(",".join(row)) for row in values)


def _is_spaced_table(opening: str, rows: list[TextRow], named: bool) -> bool:
    """Spaces separate cells as R's write.table and NumPy's savetxt use them, not as words do."""
    if re.match(r'"[^"\n]*"( "[^"\n]*")*\n"[^"\n]*" |"[^"\n]*"( "[^"\n]*")+\n', opening):
        return True
    widths = {sum(map(bool, row)) for row in rows[1:]}
    numbers = all(_NUMBER.fullmatch(cell) for row in rows for cell in row if cell)
    return len(widths) == 1 and min(widths) > 1 and (named or numbers)


def _read(path: Path, text: str, delimiter: str | None) -> Rows:
    """Quote marks follow the CSV rules if they can, and in a file with tabs may be plain text."""
    try:
        quoted = _split_quoted(path, text, delimiter)
    except ValueError:
        if delimiter != "\t":
            raise
        literal = Rows(_split(path, text, delimiter, quoting=csv.QUOTE_NONE))
        if not _is_rectangular(literal):
            raise
        return literal
    if delimiter == "\t" and len(quoted.lines) + len(quoted.empty_lines) <= text.count("\n", 0, -1):
        literal = Rows(_split(path, text, delimiter, quoting=csv.QUOTE_NONE))
        # Two stray quote marks must not swallow the complete rows between them.
        if _is_rectangular(literal) and not set(literal.lines) <= set(quoted.lines):
            return literal
    return quoted


def _split_quoted(path: Path, text: str, delimiter: str | None) -> Rows:
    try:
        return Rows(_split(path, text, delimiter))
    except ValueError:
        if '\\"' in text:  # R's write.table
            with suppress(ValueError):
                return Rows(_split(path, text, delimiter, escapechar="\\", doublequote=False))
        spaces_after_quote = rf'" +(?=[{re.escape(delimiter or "")}\n]|$)'
        if delimiter != " " and re.search(spaces_after_quote, text):
            return Rows(_split(path, re.sub(spaces_after_quote, '"', text), delimiter))
        raise


def _split(path: Path, text: str, delimiter: str | None, **dialect: Any) -> Iterator[NumberedRow]:
    reader, line = _reader(text, delimiter, strict=True, **dialect), 1
    try:
        for cells in reader:
            yield line, cells
            line = reader.line_num + 1
    except csv.Error as error:
        raise ValueError(
            f"{path}, line {line} has a quote mark that is not closed at the end of its cell, or a "
            f"cell of more than {csv.field_size_limit():,} characters ({error}). Put the whole "
            'cell in quotes and double any quote mark inside it, as in "a ""big"" win".'
        ) from None


def _reader(text: str, delimiter: str | None, **dialect: Any) -> Any:
    # StringIO would take four bytes for each character.
    lines = io.TextIOWrapper(io.BytesIO(text.encode()), encoding="utf-8", newline="\n")
    return csv.reader(lines, delimiter=delimiter or NO_DELIMITER, skipinitialspace=True, **dialect)


def _is_rectangular(rows: Rows) -> bool:
    """Whether every row below the titles has the same number of cells."""
    width = commonest(rows.widths)
    return width > 1 and set(rows.widths[rows.widths.index(width) :]) == {width}
