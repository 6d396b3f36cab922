"""Turns columns of text cells into labels, scores and ids."""

import math
import re
import unicodedata
from collections import Counter
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from course_eval._checks.labels import MAX_CLASSES
from course_eval._checks.warn import warn
from course_eval.files.columns import choice_of
from course_eval.files.records import Listed
from course_eval.files.table import Table
from course_eval.files.text import recipe
from course_eval.text import listing

_NUMBER = re.compile(r"[-+−]?([0-9]{1,30}([.,][0-9]{0,30})?|[.,][0-9]{1,30})([eE][-+][0-9]{1,2})?")
_WHOLE_ID = re.compile(r"(0|-?[1-9][0-9]{0,30})([.,]0+)?")
_THOUSANDS = re.compile(r"[-+−]?[1-9][0-9]{0,2},[0-9]{3}")
_TRUTH = {"true": 1, "false": 0}
_SPREADSHEET_ERROR = re.compile(r"#(N/A|NAME\?|(REF|VALUE|DIV/0|NUM|NULL|SPILL)!)")


@dataclass(frozen=True)
class Cells:
    """One column of a table."""

    table: Table
    position: int

    @cached_property
    def text(self) -> list[str]:
        return self.table.column(self.position)

    @property
    def choice(self) -> str:
        return choice_of(self.table, self.position)

    def place(self, row: int) -> str:
        return f"{self.table.place(row)}, column {self.choice}"

    def place_of(self, value: str) -> str:
        holds = (value == cell or value in getattr(cell, "members", ()) for cell in self.text)
        return self.place(list(holds).index(True))

    @cached_property
    def members(self) -> Counter[str]:
        """How often each value occurs, alone or in a list."""
        found: list[object] = [*self.text]
        if Listed in map(type, found):
            found = [x for cell in found for x in getattr(cell, "members", [cell])]
        return Counter({x: n for x, n in Counter(found).items() if x and isinstance(x, str)})

    def refuse_empty(self, advice: str) -> None:
        if empty := self.text.count(""):
            others = f" (as are {empty - 1:,} more)" if empty > 1 else ""
            raise ValueError(f"{self.place(self.text.index(''))} is empty{others}. {advice}")

    def filled(self, what: str) -> list[str]:
        self.refuse_empty(f"Fill in the {what}, or delete the row.")
        return self.text


def spellings(*columns: Cells) -> dict[str, int | str]:
    """The label that each spelling in these columns stands for."""
    counts: Counter[str] = Counter()
    for cells in columns:
        counts.update(dict(_checked_labels(cells).most_common()))
    # Semicolons show that a comma marks decimals. Otherwise 1,000 is not 1.
    decimal_comma = any(cells.table.delimiter == ";" for cells in columns)
    read = {x: _with_point(x) if decimal_comma and _THOUSANDS.fullmatch(x) else x for x in counts}
    whole = {spelling: n for spelling, x in read.items() if (n := _whole(x)) is not None}
    if whole and set(whole.values()) <= {0, 1}:
        whole |= {x: _TRUTH[x.lower()] for x in counts if x.lower() in _TRUTH}
    return dict(whole) if len(whole) == len(counts) else dict(_as_text(read, columns))


def key(cell: str) -> int | str:
    """What all the spellings of a label have in common."""
    whole = _whole(cell)
    return _tidy(cell).casefold() if whole is None else whole


def is_fraction(label: int | str) -> bool:
    return isinstance(label, str) and _decimal(label) is not None and _whole(label) is None


def _checked_labels(cells: Cells) -> Counter[str]:
    counts = cells.members
    if len(counts) > MAX_CLASSES:
        raise ValueError(
            f"{cells.table.path}, column {cells.choice} has {len(counts):,} different values, and "
            f"the limit for labels is {MAX_CLASSES:,}. Choose the column of labels; "
            "a column of scores goes in score=."
        )
    for cell in counts:
        if _SPREADSHEET_ERROR.fullmatch(cell):
            raise ValueError(
                f"{cells.place_of(cell)} holds the spreadsheet error {cell}, not a label. "
                "Repair the formula and save again."
            )
        if "\n" in cell:
            raise ValueError(
                f"{cells.place_of(cell)} has a label that runs over several lines. "
                "Look for a stray quote mark, or choose another column."
            )
    return counts


def _as_text(read: dict[str, str], columns: tuple[Cells, ...]) -> dict[str, str]:
    """Each spelling's label: the earliest of those that differ only in case."""
    tidy = {spelling: _tidy(cell) for spelling, cell in read.items()}
    cases: dict[str, list[str]] = {}
    for label in dict.fromkeys(tidy.values()):
        cases.setdefault(label.casefold(), []).append(label)
    if merged := [group for group in cases.values() if len(group) > 1]:
        changes = "; ".join(f"{listing(rest)} as {kept!r}" for kept, *rest in merged[:12])
        warn(
            f"Labels that differ only in case were merged in {_files(columns)}, reading "
            f"{changes}. If they are different classes, rename them."
        )
    _warn_of_lookalikes([group[0] for group in cases.values()], columns)
    return {spelling: cases[label.casefold()][0] for spelling, label in tidy.items()}


def _warn_of_lookalikes(classes: list[str], columns: tuple[Cells, ...]) -> None:
    """'spam.' and 'spam' are probably one class, but only their author can say."""
    first: dict[str, str] = {}
    for label in classes:
        plain = (
            unicodedata.normalize("NFKC", label).casefold().rstrip(".").strip("'\"“”\u200b\ufeff")
        )
        if plain and first.setdefault(plain, label) != label:
            warn(
                f"{first[plain]!r} and {label!r} look alike, but count as two classes in "
                f"{_files(columns)}. If they are one, spell them the same."
            )
            return


def _files(columns: tuple[Cells, ...]) -> str:
    return " and ".join(dict.fromkeys(str(cells.table.path) for cells in columns))


def _tidy(cell: str) -> str:
    if _decimal(cell) is None:
        return unicodedata.normalize("NFC", " ".join(cell.split()))
    whole = _whole(cell)
    is_code = cell.isdigit()  # among words, 007 is not 7
    return _with_point(cell) if whole is None or is_code else str(whole)


def _with_point(cell: str) -> str:
    return cell.replace(",", ".").replace("−", "-")


def _decimal(cell: str) -> Decimal | None:
    is_number = _NUMBER.fullmatch(cell) and not _THOUSANDS.fullmatch(cell)
    return Decimal(_with_point(cell)) if is_number else None


def _whole(cell: str) -> int | None:
    number = _decimal(cell)
    return int(number) if number is not None and number == int(number) else None


def scores(cells: Cells) -> NDArray[np.float64]:
    """Finite numbers, written with a decimal point or a decimal comma, or as percentages."""
    text = cells.filled("score")
    try:
        numbers = np.fromiter(map(float, text), np.float64)
    except ValueError:
        numbers = np.fromiter(map(_score, text), np.float64)
        _refuse_doubtful_commas(cells)
    if not np.isfinite(numbers).all():
        row = int(np.argmin(np.isfinite(numbers)))
        raise ValueError(
            f"{cells.place(row)} holds {text[row][:40]!r}, but a score must be a finite number, "
            "such as 0.25. Correct it, or choose another column with score=."
        )
    return numbers


def _score(cell: str) -> float:
    try:
        return float(_with_point(cell[:-1].rstrip() + "e-2" if cell.endswith("%") else cell))
    except ValueError:
        return math.nan


def _refuse_doubtful_commas(cells: Cells) -> None:
    """1,234 is a decimal only if semicolons, or the column's other numbers, show it to be."""
    commas = [cell for cell in cells.text if "," in cell]
    could_group = cells.table.delimiter != ";" and all(map(_THOUSANDS.fullmatch, commas))
    if commas and (could_group or any("." in cell for cell in cells.text)):
        raise ValueError(
            f"{cells.place_of(commas[0])} holds {commas[0][:40]!r}, where the comma could mark "
            "decimals or thousands. Save the scores with a decimal point and no other separator."
        )


def codes(cells: Cells, what: str) -> list[str]:
    """Ids or groups, as text. In a column of whole numbers 1.0 is 1, but 007 is never 7."""
    text = cells.filled(what)
    if not "".join(text).isdigit() and all(map(_WHOLE_ID.fullmatch, text)):
        return [_with_point(cell).partition(".")[0] for cell in text]
    return text


def ids(cells: Cells) -> list[str]:
    text = codes(cells, "id")
    if len(set(text)) < len(text):
        first: dict[str, int] = {}
        row = next(row for row, item in enumerate(text) if first.setdefault(item, row) != row)
        raise ValueError(
            f"{cells.place(row)} repeats the id {text[row]!r} of {cells.table.counted_in} "
            f"{cells.table.lines[first[text[row]]]}. Keep one row for each item, or choose another "
            f"column with id=. For several runs, {recipe('One run out of a long file')}."
        )
    return text


def as_numbers(items: list[str]) -> list[int] | list[str]:
    """Ids as integers, if that changes the spelling of none."""
    try:
        numbers = list(map(int, items))
    except ValueError:
        return items
    return numbers if list(map(str, numbers)) == items else items
