"""Excel workbooks: the one sheet that holds the table, as text cells."""

import io
import warnings
import zipfile
import zlib
from contextlib import closing
from itertools import islice
from pathlib import Path
from typing import Any

from course_eval.files import text
from course_eval.files.rows import HeaderTest, Rows, recognised_header
from course_eval.text import listing

SIGNATURE = b"PK\x03\x04"
_OPENING = 1_000
_DAMAGE = (zipfile.BadZipFile, zlib.error, KeyError, OSError, EOFError, SyntaxError, RuntimeError)


def parse(path: Path, data: bytes, is_header: HeaderTest | None) -> Rows:
    """The rows, all of one width, with the sheet's row numbers as their lines."""
    from openpyxl import load_workbook

    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            text.check_size(path, sum(part.file_size for part in archive.infolist()))
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", module="openpyxl")  # about styles and drop-down lists
            with closing(load_workbook(io.BytesIO(data), read_only=True, data_only=True)) as book:
                rows = _rows(_choose_sheet(path, book, is_header), text.MAX_LINES + 1)
    except _DAMAGE as error:
        problem = f"{path} is not an .xlsx workbook, or is damaged."
        raise ValueError(f"{problem} {text.SAVE_AS}") from error
    text.check_lines(path, len(rows.lines) + len(rows.empty_lines))
    width = max(rows.widths, default=0)
    rows.top = [row + ("",) * (width - len(row)) for row in rows.top]
    rows.widths = [width] * len(rows.lines)
    return rows


def _choose_sheet(path: Path, book: Any, is_header: HeaderTest | None) -> Any:
    visible = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
    tops = {sheet: _rows(sheet, _OPENING).top for sheet in visible}
    filled = [sheet for sheet in visible if tops[sheet]]
    named = [sheet for sheet in filled if recognised_header(tops[sheet], is_header) is not None]
    sheets = named or filled
    if not sheets:
        raise ValueError(f"{path} has no visible sheet with anything on it. Check the file.")
    if len(sheets) > 1:
        raise ValueError(
            f"{path} has several sheets that could hold the table: "
            f"{listing(sheet.title for sheet in sheets)}. Save the one you mean as its own file."
        )
    return sheets[0]


def _rows(sheet: Any, most: int) -> Rows:
    sheet.reset_dimensions()  # some programs record a wrong size, which would cut rows off
    rows = islice(sheet.iter_rows(values_only=True), most)
    return Rows(enumerate(([*map(_text, values)] for values in rows), start=1))


def _text(value: object) -> str:
    if isinstance(value, bool):
        return str(value).upper()  # as the spreadsheet shows it
    return "" if value is None else str(value)
