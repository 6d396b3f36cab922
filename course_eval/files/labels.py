"""Turns the gold and predicted columns into labels, or into sets of them."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from decimal import Decimal
from typing import Any

import pandas as pd

from course_eval._checks.labels import MAX_CLASSES
from course_eval._checks.tags import Span, look_like_tags
from course_eval.files.advice import ReadError, recipe
from course_eval.files.columns import Cells
from course_eval.files.records import Listed, members_of

Renaming = Mapping[Any, Any]
THOUSANDS = re.compile(r"[-+−]?[1-9][0-9]{0,2},[0-9]{3}")

_TRUTH = {"true": 1, "false": 0}
_NUMBER = re.compile(r"[-+−]?(0|[1-9][0-9]{0,30})([.,][0-9]{0,30})?([eE][-+][0-9]{1,2})?")
_SPREADSHEET_ERROR = re.compile(r"#(N/A|NAME\?|(REF|VALUE|DIV/0|NUM|NULL|SPILL)!)")
_WRITTEN_LIST = re.compile(r"""[\[{]\s*(['"].*|[-\d., ]*)[\]}]""")


def with_point(cell: str) -> str:
    return cell.replace(",", ".").replace("−", "-")


def tidy(cell: object, *, decimal_comma: bool = False) -> int | str:
    """The label, however its number, spaces or accents were written. 01 is a code, and not 1."""
    text = unicodedata.normalize("NFC", " ".join(str(cell).split()))
    if not _NUMBER.fullmatch(text) or (THOUSANDS.fullmatch(text) and not decimal_comma):
        return text
    number = Decimal(with_point(text))
    return int(number) if number == int(number) else with_point(text)


def folded(cell: object) -> str:
    """What a label has in common with its other spellings, whatever their case."""
    text = str(tidy(cell)).casefold()
    return str(_TRUTH.get(text, text))


def classes(answers: Iterable[Any]) -> list[Any]:
    """The classes in a column of labels or of sets, numbers first."""
    found = {
        class_of(x) for one in set(answers) for x in (one if type(one) is frozenset else [one])
    }
    return sorted(found, key=lambda label: (isinstance(label, str), label))


def class_of(member: Any) -> Any:
    return member.label if isinstance(member, Span) else member


def spellings(columns: list[Cells], rename: Renaming) -> dict[str, int | str]:
    """The label for each spelling in these columns. The first is gold, which decides the type."""
    comma = any(cells.table.delimiter == ";" for cells in columns)  # otherwise 1,000 is not 1
    new = {tidy(old): tidy(label) for old, label in rename.items()}
    # The key True stands for a truth value, which JSON, pandas and R each spell in their own way.
    truths = [old for old in rename if pd.api.types.is_bool(old)]
    new = {x: new[str(old)] for old in truths for x in (str(old).lower(), str(old).upper())} | new
    label = {x: tidy(x, decimal_comma=comma) for cells in columns for x in cells.members}
    label = {spelling: new.get(x, x) for spelling, x in label.items()}
    gold = columns[0].members
    # JSON writes true, Python True and R TRUE. Beside numbers, each of them is 1.
    truth = {spelling: _TRUTH.get(str(x).lower(), x) for spelling, x in label.items()}
    if {truth[x] for x in gold} <= {0, 1}:
        in_words = {truth[x]: label[x] for x in reversed(gold)}
        as_words = {spelling: in_words.get(truth[spelling], x) for spelling, x in label.items()}
        label = as_words if {0, 1}.isdisjoint(label.values()) else truth
    are_numbers = all(isinstance(label[x], int) for x in gold)
    return label if are_numbers else {spelling: str(x) for spelling, x in label.items()}


def are_sets(columns: list[Cells]) -> bool:
    """Whether the cells are lists. Refuses any that is neither a label nor a set of labels."""
    listed = any(Listed in map(type, cells.distinct) for cells in columns)
    for cells in columns:
        if len(cells.members) > MAX_CLASSES:
            raise ReadError(
                f"{cells} has {len(cells.members):,} different values, and the limit for labels is "
                f"{MAX_CLASSES:,}. Check that it is the right column."
            )
        for cell, problem in _problems(cells, columns[0], listed=listed):
            raise ReadError(f"{cells.place_of(cell)} holds {cell[:40]!r}, {problem}.")
    return listed


def _problems(cells: Cells, gold: Cells, *, listed: bool) -> Iterable[tuple[str, str]]:
    first, several = cells[0], recipe("Several labels in a cell")
    tags, other_shape = recipe("Lists of tags"), recipe("JSON of another shape")
    if look_like_tags(cells.members) and (cells is gold or listed):
        yield first, f"and BIO tags are scored as whole spans. Use CoNLL columns, or {tags}"
    if not listed and cells.members and all(map(_WRITTEN_LIST.fullmatch, cells.members)):
        yield first, f"which is not one label. For several, {several}. If nested, {other_shape}"
    if listed and cells.size == 1:
        yield first, f"and is the only item. If each list is a whole column, {other_shape}"
    sizes = {len(members_of(cell)) for cell in cells.distinct if cell}
    if len(sizes) == 1 and sizes != {1} and {*map(tidy, cells.members)} == {0, 1}:
        yield first, f"a list that is no set of labels. For a 0 or a 1 for each class, {several}"
    for cell in filter(None, cells.distinct):
        members = members_of(cell)
        if _SPREADSHEET_ERROR.fullmatch(cell):
            yield cell, "a spreadsheet error. Repair the formula and save again"
        elif "\n" in cell and cells.table.delimiter and _hides_rows(cell, cells, gold):
            yield cell, "a label that runs over several lines. Look for a stray quote mark"
        elif listed and not isinstance(cell, Listed):
            yield cell, "one label where others have a list. Write every answer as a list, or none"
        elif "" in members or Listed in map(type, members):
            yield cell, "a list with an empty value or another list in it. Leave only labels in it"
        elif cells is gold and len(set(members)) < len(members):
            yield cell, f"a list that is no set of labels. Delete its repeats or, for tags, {tags}"


def _hides_rows(cell: str, cells: Cells, gold: Cells) -> bool:
    """Whether a line of the cell is a row, with a gold label. An answer may have several lines."""
    rows = [line.split(cells.table.delimiter) for line in cell.split("\n")[1:]]
    labels = (row[gold.position].strip() for row in rows if len(row) > max(1, gold.position))
    return cells is gold or (cells.table is gold.table and any(x in gold.distinct for x in labels))
