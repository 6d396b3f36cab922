"""Every table in marks/NAME, read as one.

records/NAME keeps a copy of their rows, which stands in for any that a table has lost.
"""

import json
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path

from course_eval.text import listing, plural
from course_tools.assignments.folder import Folder
from course_tools.grading.marks import hand_mark
from course_tools.grading.marks.hand_mark import HandMark
from course_tools.storage import read_json, write
from course_tools.write_once import locked

PAGE = "page-"
"""How the names of the marking page's tables start."""
_COPY = "hand-marks.json"
_SUFFIXES = {".xlsx", ".xlsm", ".xls", ".ods", ".csv", ".tsv", ".txt"}
_SYSTEM_FILES = (".", "~$", "Thumbs.db", "desktop.ini", "__MACOSX")


class HandMarks:
    def __init__(self, rows: Iterable[HandMark]) -> None:
        self._rows: dict[tuple[str, str, str], dict[str, HandMark]] = defaultdict(dict)
        self.handed_out: set[tuple[str, str, str]] = set()
        """The subjects that have a row in some sheet that is there, filled in or not."""
        self.notes: list[str] = []
        """What the instructor should know about the tables."""
        for row in rows:
            self.add(row)

    @property
    def rows(self) -> list[HandMark]:
        return [row for tables in self._rows.values() for row in tables.values()]

    def add(self, row: HandMark) -> None:
        """It replaces the row that its table had for the same subject."""
        self._rows[row.subject][row.table] = row

    def shared(self, question: str, code: str) -> list[HandMark]:
        return list(self._rows.get((question.casefold(), "", code), {}).values())

    def naming(self, question: str, names: Sequence[str]) -> list[HandMark]:
        found = (self._rows.get((question.casefold(), name, ""), {}) for name in names)
        return [row for tables in found for row in tables.values()]


def files(folder: Folder) -> dict[str, Path]:
    """Everything that someone has put in marks/NAME, by name."""
    found = {path.relative_to(folder.marks): path for path in folder.marks.rglob("*")}
    return {
        name.as_posix(): path
        for name, path in sorted(found.items())
        if path.is_file() and not any(part.startswith(_SYSTEM_FILES) for part in name.parts)
    }


def load(folder: Folder) -> HandMarks:
    """The rows of every table. Raises ValueError if one cannot be read."""
    with locked(folder.records):
        marks = _read(folder)
        _keep_copy(folder, marks)
    return marks


def save(folder: Folder, marks: HandMarks, table: str) -> None:
    """Writes one table, with the rows that ``marks`` has for it."""
    with locked(folder.records):
        hand_mark.save(folder.marks / table, [row for row in marks.rows if row.table == table])
        _keep_copy(folder, marks)


def _read(folder: Folder) -> HandMarks:
    present, notes = [], []
    for name, path in files(folder).items():
        if path.suffix.lower() not in _SUFFIXES:
            notes.append(f"{name} was not read. If it has marks, save it there as .xlsx or CSV.")
            continue
        try:
            rows, strays = hand_mark.read(path, name)
        except PermissionError:
            raise PermissionError(f"{path} cannot be read. Close it, and try again.") from None
        except ValueError as error:
            raise ValueError(
                f"{error} To go on without this table, move it out of marks/{folder.name}. Any "
                "marks that were read from it before will still count."
            ) from None
        present += rows
        notes += [f"{place} was left out: it lacks its question or code." for place in strays]
    copied = _copy(folder)
    marks = HandMarks([*copied, *present])
    marks.handed_out = {row.subject for row in present if not row.table.startswith(PAGE)}
    marks.notes = notes + _losses(copied, present)
    return marks


def _keep_copy(folder: Folder, marks: HandMarks) -> None:
    """A mistyped mark is left out, so that it does not outlive its table."""
    kept = [
        list(vars(row).values())
        for row in marks.rows
        if (row.is_used or row.student)
        and all(hand_mark.typed_number(text) is not None for text in row.numbers if text)
    ]
    write(folder.records / _COPY, json.dumps(kept))


def _copy(folder: Folder) -> list[HandMark]:
    try:
        return [HandMark(*map(str, row)) for row in read_json(folder.records / _COPY)]
    except (FileNotFoundError, ValueError, TypeError):
        return []  # the tables have the same rows, and the history notices if both are lost


def _losses(copied: Sequence[HandMark], present: Sequence[HandMark]) -> list[str]:
    places = {(row.table, row.subject) for row in present}
    anywhere = {replace(row, table="") for row in present}
    lost = Counter(
        row.table
        for row in copied
        if (row.table, row.subject) not in places and replace(row, table="") not in anywhere
    )
    return [
        f"{listing([table])} is gone, or has lost rows. What was last read there still counts: "
        f"{plural(count, 'mark')}. To change a mark, use the marking page."
        for table, count in lost.items()
    ]
