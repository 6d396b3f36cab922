"""Reads a Canvas gradebook export or a Moodle grading worksheet: its people and its column."""

import codecs
import re
from collections.abc import Collection
from dataclasses import dataclass, replace
from pathlib import Path

from course_eval.files.table import Table
from course_eval.text import listing
from course_tools.grading.submissions import roster
from course_tools.grading.submissions.roster import Person, comparable, heading

_PARTICIPANT = re.compile(r"(\D+)(\d+)")
_CANVAS_ASSIGNMENT = re.compile(r"(.*) \(\d+\)")
_GROUP_HEADINGS = {"group", "gruppe", "groupe", "grupo", "gruppo", "groep", "grupa", "grupp"}


@dataclass(frozen=True)
class Sheet:
    lms: str
    table: Table
    accounts: list[str]
    """For each row, the student's `Sender.account`; empty for a row such as Points Possible."""

    @property
    def headings(self) -> list[str]:
        return [heading(cell) for cell in self.table.header or ()]


@dataclass(frozen=True)
class Column:
    """Where the assignment's marks go, and what the site marks it out of."""

    sheet: Sheet
    position: int
    out_of: float | None
    byte_order_mark: bool


def recognise(table: Table) -> Sheet | None:
    headings = [heading(cell) for cell in table.header or ()]
    if {"id", "section"} <= set(headings) and {"student", "lastname"} & set(headings):
        ids = [comparable(id) for id in table.column(headings.index("id"))]
        return Sheet("canvas", table, [f"canvas-{id}" if id.isdecimal() else "" for id in ids])
    if table.header is None and len(table.rows) > 1:  # Moodle translates its headings
        table = replace(table, header=table.rows[0], rows=table.rows[1:], lines=table.lines[1:])
    column = headings.index("identifier") if "identifier" in headings else 0
    found = [_PARTICIPANT.fullmatch(cell) for cell in table.column(column)]
    words = {heading(match[1]) for match in found if match}
    labelled = "identifier" in headings or (all(found) and table.width > 5)
    if table.header and labelled and len(words) == 1:
        return Sheet("moodle", table, [f"moodle-{m[2]}" if m else "" for m in found])
    return None


def is_certain(sheet: Sheet) -> bool:
    """A plain roster whose first column is like stu001 has the shape of a translated worksheet."""
    return sheet.lms == "canvas" or sheet.table.rows[0][0].startswith("Participant ")


def people(sheet: Sheet, known_ids: Collection[str], id_column: str | None) -> list[Person]:
    table, headings = sheet.table, sheet.headings
    ids = [i for i, name in enumerate(headings) if name in {*roster.ID_HEADINGS, "identifier"}]
    # A translated worksheet has the names second, unless marking is anonymous.
    second_is_name = "identifier" not in headings and sheet.lms == "moodle"
    second_is_name &= table.width > 1 and len(set(table.column(1))) > len(table.rows) / 2
    found = []
    listed = roster.people(table, _id_column(sheet, known_ids, id_column))
    for person, row, account in zip(listed, table.rows, sheet.accounts, strict=True):
        cells = dict(zip(headings, row, strict=True)) if sheet.lms == "moodle" else {}
        person = replace(
            person,
            name=person.name or (row[1] if second_is_name else ""),
            account=account,
            aliases=tuple(row[i] for i in ids if row[i] and headings[i] != "student"),
            group=next((cells[name] for name in cells if name in _GROUP_HEADINGS), ""),
            late=bool(re.search(r"\blate\b", cells.get("status", ""), re.IGNORECASE)),
        )
        if account and person.name != "Student, Test":  # Canvas's student view
            found.append(person)
    return found


def _id_column(sheet: Sheet, known_ids: Collection[str], named: str | None) -> int | None:
    """A gradebook may lack the ids that students type, so a column must match most of them."""
    column = roster.id_column(sheet.table, known_ids, named)
    if named or column is None:
        return column
    known = set(map(comparable, known_ids))
    matches = known & set(map(comparable, sheet.table.column(column)))
    return column if 2 * len(matches) > min(len(known), sum(map(bool, sheet.accounts))) else None


def open_column(path: Path, assignment: str, named: str | None) -> Column:
    sheet = recognise(roster.open_table(path, named))
    if sheet is None:
        raise ValueError(
            f"{path} is neither a Canvas export, with the columns Student, ID and Section, nor a "
            "Moodle grading worksheet, with Identifier. Download it again."
        )
    table, headings = sheet.table, sheet.headings
    if sheet.lms == "canvas":
        position = _canvas_position(table, assignment, named)
        maxima = [row[position] for row in table.rows if "pointspossible" in map(heading, row)]
    else:
        position = roster.position_of(table, named or "Grade", "--column")
        beside = [i for i, name in enumerate(headings) if name in ("maximumgrade", "scale")]
        if not beside and headings[position] != "grade" and position + 1 < table.width:
            beside = [position + 1]  # in every language, the maximum follows the grade
        maxima = table.column(beside[0]) if beside else []
    has_mark = table.path.read_bytes().startswith(codecs.BOM_UTF8)
    return Column(sheet, position, _maximum(table, maxima), has_mark)


def _canvas_position(table: Table, assignment: str, named: str | None) -> int:
    """Never a new column, since Canvas would make a second assignment of it."""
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


def _maximum(table: Table, cells: list[str]) -> float | None:
    cell = next(filter(None, cells), None)
    if cell is None:
        return None
    if value := number(cell):
        return value
    raise ValueError(
        f"{table.path} marks this assignment out of {cell!r}, where a number above 0 is "
        "needed. Check --column, or grade it by points on the site and download the file again."
    )


def number(cell: str) -> float | None:
    """Both sites write two decimals, after the language's own separator."""
    parts = re.fullmatch(r"(\d[\d.,\s]*?)(?:[.,](\d{1,2}|0+))?", cell)
    return float(re.sub(r"\D", "", parts[1]) + f".{parts[2] or 0}") if parts else None
