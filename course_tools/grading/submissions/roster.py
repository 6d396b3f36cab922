"""The class list, from whichever column of a spreadsheet holds the ids that students type."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from pathlib import Path

from course_eval.answers.pool import numbers_key
from course_eval.exercises.dice import student_key
from course_eval.files.table import Table, read_table
from course_eval.text import listing
from course_tools import console

MAX_BYTES = 20_000_000

ID_HEADINGS = ["studentid", "studentnumber", "studentno", "idnumber", "sisuserid", "sisloginid"]
ID_HEADINGS += ["username", "login", "userid", "id", "student", "email", "emailaddress"]
_NAME_HEADINGS = [["name"], ["fullname"], ["studentname"], ["firstname", "lastname"]]
_NAME_HEADINGS += [["firstname", "surname"], ["givenname", "familyname"], ["student"]]


@dataclass(frozen=True)
class Person:
    id: str = ""
    """Empty if only a gradebook lists them, and it has none of the ids that students type."""
    name: str = ""
    account: str = ""
    """Their account on Canvas or Moodle, as in `Sender.account`."""
    aliases: tuple[str, ...] = ()
    """Every id that a list has for them, such as a login and an email address."""
    group: str = ""
    late: bool = False
    """Whether the gradebook says that their work was late."""

    def has_id(self, typed: str) -> bool:
        """Whether this is one of their ids, or would be but for what a spreadsheet did to the list.

        Nothing else may be added to it, since a student could try spellings until one gave them a
        friend's numbers.

        >>> [Person("123.0", aliases=("ab@x.org",)).has_id(id) for id in ("0123", "ab", "ab@1")]
        [True, True, False]
        """
        plain = typed.lstrip("0") if typed.isdecimal() else typed
        return any(
            typed == key(id) or plain == comparable(id) for id in (self.id, *self.aliases) if id
        )


def key(id: str) -> str:
    """An id as the results show it; empty if there is none."""
    return student_key(id) if comparable(id) else ""


def comparable(id: str) -> str:
    """The id without a domain or what spreadsheets change: leading zeros, a final .0, a quote."""
    try:
        return numbers_key(id)
    except ValueError:
        return ""


def heading(cell: str) -> str:
    return re.sub(r"[\W_]", "", cell.casefold())


def headings(table: Table) -> list[str]:
    """Each column's heading, as its letters and digits in lower case; '' if there is no header."""
    return [heading(cell) for cell in table.header or [""] * table.width]


def open_table(path: Path, named: str | None = None) -> Table:
    """A roster or a gradebook. It has a header if one of its top rows has a familiar heading."""
    if path.is_file() and path.stat().st_size > MAX_BYTES:
        raise ValueError(f"{path} is over the limit of {MAX_BYTES / 1e6:g} MB for a class list.")
    familiar = {*ID_HEADINGS, "name", "fullname", "identifier", heading(named or "id")}

    def is_header(cells: Sequence[str]) -> bool:
        return any(heading(cell) in familiar for cell in cells if cell)

    return read_table(path, is_header=is_header, header=None)


def position_of(table: Table, name: str, option: str) -> int:
    header = table.header or ()
    found = [i for i, cell in enumerate(header) if heading(cell) == heading(name)]
    if len(found) != 1:
        has = f"It has {listing(header, 40)}." if header else "It has no row of headings."
        raise ValueError(f"{option} {name!r} must name one column of {table.path}. {has}")
    return found[0]


def id_column(table: Table, typed: Collection[str], named: str | None) -> tuple[int | None, int]:
    """The column of ids, if there is one, and how many of the typed ids it has.

    It is the column with the most of them; among equals, the one with the likeliest heading.
    """
    keys = set(map(comparable, typed)) - {""}
    matches = [len(keys & set(map(comparable, table.column(i)))) for i in range(table.width)]
    ranks = [ID_HEADINGS[::-1].index(x) + 1 if x in ID_HEADINGS else 0 for x in headings(table)]
    best = max(range(table.width), key=lambda i: (matches[i], ranks[i]))
    best = position_of(table, named, "--id-column") if named else best
    is_likely = named or matches[best] or ranks[best] or table.width == 1
    return best if is_likely else None, matches[best]


def people(table: Table, column: int | None) -> list[Person]:
    """One for each row, with the id in ``column``."""
    free = [name if i != column else "" for i, name in enumerate(headings(table))]
    parts = next((parts for parts in _NAME_HEADINGS if set(parts) <= set(free)), [])
    names = [free.index(part) for part in parts]
    ids = [i for i, name in enumerate(headings(table)) if name in ID_HEADINGS and i not in names]
    return [
        Person(
            "" if column is None else _checked(row[column], table.place(number)),
            " ".join(row[position] for position in names).strip(),
            aliases=tuple(row[position] for position in ids if row[position]),
        )
        for number, row in enumerate(table.rows)
    ]


def read(table: Table, typed: Collection[str], named: str | None) -> list[Person]:
    """The people. Each row that names nobody is reported."""
    column, _ = id_column(table, typed, named)
    if column is None:
        raise ValueError(
            f"No column of {table.path} has any of the ids in the notebooks, such as "
            f"{listing(sorted(typed), 3)}. Check that it is this class's list, or give --id-column."
        )
    listed = [person for person in people(table, column) if person.id]
    numbered = sum(any(map(str.isdigit, person.id)) for person in listed) > len(listed) / 2
    keys = set(map(comparable, typed))
    # Rows that are no student: a title, a heading (repeated, or in another language) or a total.
    others = {
        person.id
        for position, person in enumerate(listed)
        if comparable(person.id) not in keys
        and (
            " " in person.id
            or person.id in (table.header or ())
            or (numbered and person.id.isalpha() and position == 0 and not table.header)
            or heading(person.id) in ("total", "count")
        )
    }
    for number, row in enumerate(table.rows):
        if not heading(row[column]) or row[column] in others:
            text = " ".join(row)[:60].strip()
            console.say(f"{table.place(number)} has no student id, and was left out: {text}")
    return [person for person in listed if person.id not in others]


def _checked(id: str, place: str) -> str:
    if re.fullmatch(r"\d[.,]\d+E\+\d+", id, re.IGNORECASE):
        raise ValueError(
            f"{place}: the spreadsheet has rounded the id to {id}. Download the list again, and "
            "format that column as text before you save it."
        )
    return id if any(map(str.isalnum, id)) else ""
