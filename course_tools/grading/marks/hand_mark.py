"""A mark by hand is a row of a table: a marker's sheet, or the marking page's own file."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import Path

from course_tools.grading.marks import spreadsheet
from course_tools.storage import digest, write

# The code comes last, so that a row that was cut short has none.
_COLUMNS = ("question", "student", "mark", "extra", "comment", "settles", "code")
CODE = re.compile(r"[a-z][0-9a-f]{24}")


@dataclass(frozen=True)
class HandMark:
    table: str
    """The file in marks/NAME that has it, which says who marked."""
    question: str
    code: str
    """The `code_of` the answer that the marker saw."""
    student: str = ""
    """Empty if it is for everyone who gave that answer."""
    mark: str = ""
    """As it was typed, like ``extra``."""
    extra: str = ""
    comment: str = ""
    settles: str = ""
    """The `id` of each row that it overrules, with spaces between them."""

    @property
    def subject(self) -> tuple[str, str, str]:
        """What it marks. Of one table's rows with the same subject, the last counts."""
        return self.question, self.student, "" if self.student else self.code

    @property
    def is_used(self) -> bool:
        return bool(self.mark or self.extra or self.comment)

    @property
    def id(self) -> str:
        """The same in a renamed file, and under a reworded comment."""
        numbers = [text if (n := typed_number(text)) is None else n for text in self.numbers]
        return "r" + digest([self.code, *numbers, self.settles])[:10]

    @property
    def numbers(self) -> tuple[str, str]:
        return self.mark, self.extra


def code_of(fingerprint: str) -> str:
    """The fingerprint after a letter, so that no spreadsheet takes it for a number."""
    return f"a{fingerprint}"


def typed_number(text: str) -> float | None:
    """The number, with a point or a comma before its decimals, or None if it is anything else.

    >>> [typed_number(text) for text in ("4,5", "-.5", "4.5E+00", "4/5", "80%", "")]
    [4.5, -0.5, 4.5, None, None, None]
    """
    text = unicodedata.normalize("NFKC", text).replace(",", ".")
    found = re.fullmatch(r"[-+]?(\d{1,4}\.?|\d{0,4}\.\d{1,20})([eE][-+]0?\d)?", text)
    return float(text) if found else None


def read(path: Path, name: str) -> tuple[list[HandMark], list[str]]:
    """A table's rows, even those still to fill in, and the place of each mark that has no code."""
    rows: dict[tuple[str, str, str], HandMark] = {}
    strays = []
    for place, cells in spreadsheet.records(path, ("question", "mark", "code"), _COLUMNS):
        given = {each: _unquoted(cell) for each, cell in cells.items()}
        names = {each: given.pop(each, "").casefold() for each in ("question", "code", "student")}
        row = HandMark(name, **names, **given)
        if not (row.question and CODE.fullmatch(row.code)):
            strays += [place] if row.is_used else []
        elif (earlier := rows.get(row.subject)) and earlier.code == row.code:
            # A long answer takes several rows, of which the marker fills in one.
            later = {each: text for each, text in vars(row).items() if text}
            rows[row.subject] = replace(earlier, **later)
        else:
            rows[row.subject] = row
    return list(rows.values()), strays


def save(path: Path, rows: Iterable[HandMark]) -> None:
    cells = ([_quoted(getattr(row, each)) for each in _COLUMNS] for row in rows)
    write(path, spreadsheet.as_csv([_COLUMNS, *cells], byte_order_mark=True))


def _quoted(cell: str) -> str:
    """The text without control characters, after a quote mark if it could run as a formula."""
    cell = re.sub(r"[\x00-\x08\x0b-\x1f]", " ", cell).strip()
    return f"'{cell}" if re.match(r"'*[-=+@]", cell) else cell


def _unquoted(cell: str) -> str:
    return re.sub(r"^'(?='*[-=+@])", "", cell).replace("\r\n", "\n")
