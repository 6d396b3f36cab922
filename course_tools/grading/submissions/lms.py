"""Reads a Canvas gradebook export or a Moodle grading worksheet: its people and its column."""

import codecs
import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import takewhile
from operator import not_
from pathlib import Path

from course_eval.files.table import Table
from course_eval.text import listing
from course_tools.grading.submissions import roster
from course_tools.grading.submissions.roster import Person, comparable, heading, headings

_PARTICIPANT = re.compile(r"(\D+)(\d+)")
_CANVAS_ASSIGNMENT = re.compile(r"(.*) \(\d+\)")
_GROUP_HEADINGS = {"group", "gruppe", "groupe", "grupo", "gruppo", "groep", "grupa", "grupp"}


@dataclass(frozen=True)
class LmsExport:
    lms: str
    table: Table
    accounts: list[str]
    """For each row, the student's `Sender.account`; empty for a row such as Points Possible."""

    @property
    def is_translated(self) -> bool:
        return self.lms == "moodle" and "lastmodifiedgrade" not in headings(self.table)

    @property
    def is_certain(self) -> bool:
        """False where it may be a plain roster whose first column is like stu001."""
        return self.lms == "canvas" or self.table.rows[0][0].startswith("Participant ")


@dataclass(frozen=True)
class MarkColumn:
    """Where the assignment's marks go, and what the site marks it out of."""

    sheet: LmsExport
    position: int
    out_of: float | None
    byte_order_mark: bool


def recognise(table: Table) -> LmsExport | None:
    names = headings(table)
    if {"id", "section"} <= set(names) and {"student", "lastname"} & set(names):
        ids = map(comparable, table.column(names.index("id")))
        return LmsExport("canvas", table, [f"canvas-{id}" if id.isdecimal() else "" for id in ids])
    if table.header is None and len(table.rows) > 1:  # Moodle translates its headings
        table = table.with_first_row_as_header()
    found = [_PARTICIPANT.fullmatch(cell) for cell in _identifiers(table)]
    words = {heading(match[1]) for match in found if match}
    labelled = "identifier" in names or (all(found) and table.width > 5)
    if table.header and labelled and len(words) == 1:
        return LmsExport("moodle", table, [f"moodle-{m[2]}" if m else "" for m in found])
    return None


def _identifiers(table: Table) -> list[str]:
    """Moodle's column of 'Participant 51', which is the first in any language."""
    names = headings(table)
    return table.column(names.index("identifier") if "identifier" in names else 0)


def people(sheet: LmsExport, known_ids: Collection[str], id_column: str | None) -> list[Person]:
    # A gradebook may lack the ids that students type, so its column must have most of them.
    column, matches = roster.id_column(sheet.table, known_ids, id_column)
    has_ids = id_column or 2 * matches > min(len(known_ids), sum(map(bool, sheet.accounts)))
    listed = roster.people(sheet.table, column if has_ids else None)
    if sheet.lms == "moodle":
        listed = list(_participants(sheet.table, listed))
    return [
        replace(person, account=account)
        for person, account in zip(listed, sheet.accounts, strict=True)
        if account and person.name != "Student, Test"  # Canvas's student view
    ]


def _participants(table: Table, listed: Sequence[Person]) -> Iterator[Person]:
    """The people, with what else a worksheet says. Under anonymous marking it has no names."""
    names = headings(table)
    second_is_name = "identifier" not in names and 2 * len(set(table.column(1))) > len(listed)
    for person, row, identifier in zip(listed, table.rows, _identifiers(table), strict=True):
        cells = dict(zip(names, row, strict=True))
        yield replace(
            person,
            name=person.name or (row[1] if second_is_name else identifier),
            aliases=(*person.aliases, identifier),
            group=next((cells[name] for name in cells if name in _GROUP_HEADINGS), ""),
            late=bool(re.search(r"\blate\b", cells.get("status", ""), re.IGNORECASE)),
        )


def open_column(path: Path, assignment: str, named: str | None) -> MarkColumn:
    sheet = recognise(roster.open_table(path, named))
    if sheet is None:
        raise ValueError(
            f"{path} is neither a Canvas export, with the columns Student, ID and Section, nor a "
            "Moodle grading worksheet, with Identifier. Download it again."
        )
    table, names = sheet.table, headings(sheet.table)
    if sheet.lms == "canvas":
        position = _canvas_position(table, assignment, named)
        above = zip(table.column(position), takewhile(not_, sheet.accounts), strict=False)
        maxima = [cell for cell, _ in above if cell[:1].isdigit()]  # the row of Points Possible
    else:
        position = roster.position_of(table, named or "Grade", "--column")
        beside = [i for i, name in enumerate(names) if name in ("maximumgrade", "scale")]
        if not beside and names[position] != "grade" and position + 1 < table.width:
            beside = [position + 1]  # in every language, the maximum follows the grade
        maxima = table.column(beside[0]) if beside else []
    maximum = next(filter(None, maxima), "")
    if maximum and not number(maximum):
        raise ValueError(
            f"{path} marks this assignment out of {maximum!r}, where a number above 0 is needed. "
            "Check --column, or grade it by points on the site and download the file again."
        )
    has_mark = table.path.read_bytes().startswith(codecs.BOM_UTF8)
    return MarkColumn(sheet, position, number(maximum), has_mark)


def _canvas_position(table: Table, assignment: str, named: str | None) -> int:
    """The assignment's column. Of a new one, Canvas would make a second assignment."""
    header = table.header or ()
    titles = {i: m[1] for i, cell in enumerate(header) if (m := _CANVAS_ASSIGNMENT.fullmatch(cell))}
    wanted = heading(named or assignment)
    found = [i for i in titles if wanted in map(heading, (titles[i], header[i]))] or [
        i for i in titles if wanted in map(heading, titles[i].split())
    ]
    if len(found) != 1:
        raise ValueError(
            f"Say which column of {table.path} to fill in, with --column. Its assignments are: "
            f"{listing((header[i] for i in titles), 40) or 'none'}."
        )
    return found[0]


def number(cell: str) -> float | None:
    """The cell's value. Both sites write two decimals, after the language's own separator."""
    parts = re.fullmatch(r"(\d[\d.,\s]*?)(?:[.,](\d{1,2}|0+))?", cell)
    return float(re.sub(r"\D", "", parts[1]) + f".{parts[2] or 0}") if parts else None
