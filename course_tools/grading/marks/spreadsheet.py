"""Writes a table for a spreadsheet, and reads one that was filled in, however it was saved."""

import csv
import io
import zipfile
import zlib
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from xml.etree import ElementTree

from course_eval.files.table import read_table
from course_tools.grading.submissions.roster import heading

_MAX_BYTES = 100_000_000
_MAX_COLUMNS = 100
_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_TEXT = "{urn:oasis:names:tc:opendocument:xmlns:text:1.0}"


def as_csv(rows: Iterable[Sequence[str]], byte_order_mark: bool | None = None) -> bytes:
    """The file. Unless told, it has a byte-order mark where Excel would garble it without one."""
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    if byte_order_mark is None:
        byte_order_mark = not text.getvalue().isascii()
    return text.getvalue().encode("utf-8-sig" if byte_order_mark else "utf-8", "replace")


def records(
    path: Path, required: Sequence[str], optional: Sequence[str] = ()
) -> Iterator[tuple[str, dict[str, str]]]:
    """Each row's place, for a message, and its cells by heading."""

    def is_header(cells: Iterable[str]) -> bool:
        return set(required) <= set(map(heading, cells))

    rows: Iterator[tuple[str, Sequence[str]]]
    if path.suffix.lower() == ".ods":
        rows = _open_document(path)
        header = next((cells for _, cells in rows if is_header(cells)), ())
    else:
        table = read_table(path, is_header=is_header)
        header = table.header or ()
        rows = ((table.place(number), cells) for number, cells in enumerate(table.rows))
    found = list(map(heading, header))
    wanted = [name for name in dict.fromkeys([*required, *optional]) if name in found]
    if not is_header(header) or any(found.count(name) > 1 for name in wanted):
        raise ValueError(f"{path} must have one column under each of: {', '.join(required)}.")
    for place, cells in rows:
        yield place, {name: cells[found.index(name)] for name in wanted}


def _open_document(path: Path) -> Iterator[tuple[str, Sequence[str]]]:
    """The rows of the first sheet of LibreOffice's own format, as their cells are displayed."""
    try:
        with zipfile.ZipFile(path) as archive, archive.open("content.xml") as content:
            sheet = ElementTree.fromstring(content.read(_MAX_BYTES)).iterfind(f".//{_TABLE}table")
        rows, line = next(sheet).iter(f"{_TABLE}table-row"), 1
    except (zipfile.BadZipFile, zlib.error, KeyError, ElementTree.ParseError, StopIteration):
        raise ValueError(f"{path} is damaged, or is no .ods spreadsheet.") from None
    for row in rows:
        cells: list[str] = []
        for cell in row:
            text = "\n".join(map(_paragraph, cell.iterfind(f"{_TEXT}p"))).strip()
            repeats = int(cell.get(f"{_TABLE}number-columns-repeated", 1))
            cells += [text] * min(repeats, _MAX_COLUMNS)
        yield f"{path}, line {line}", (cells + [""] * _MAX_COLUMNS)[:_MAX_COLUMNS]
        line += int(row.get(f"{_TABLE}number-rows-repeated", 1))


def _paragraph(paragraph: ElementTree.Element) -> str:
    for space in paragraph.iter(f"{_TEXT}s"):
        space.text = " " * min(int(space.get(f"{_TEXT}c", 1)), _MAX_COLUMNS)
    return "".join(paragraph.itertext())
