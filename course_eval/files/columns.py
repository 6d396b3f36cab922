"""A table's columns and their roles: as the user chose them, or else by their usual names."""

from collections import Counter
from collections.abc import Collection
from difflib import get_close_matches
from functools import cached_property
from numbers import Integral
from typing import Any

import numpy as np

from course_eval.files import names
from course_eval.files.advice import NO_HEADER, ReadError, Remedy, recipe
from course_eval.files.records import members_of
from course_eval.files.table import Table
from course_eval.text import listing

ColumnChoice = str | int | None
"""A column's name, its position from 0, or None to go by the usual names."""


class ColumnNotFound(ReadError):
    """What the user chose is not one free column."""


class Cells:
    """One column of a table."""

    def __init__(self, table: Table, position: int) -> None:
        self.table, self.position, self.size = table, position, len(table.lines)
        header = table.header or ()
        self.name = header[position] if header else ""
        self.choice = self.name if self.name and header.count(self.name) == 1 else position
        self.order: Any = None  # once files are joined by id, the row for each gold item

    @cached_property
    def coded(self) -> tuple[Any, list[str]]:
        return self.table.coded(self.position)

    def __getitem__(self, row: int) -> str:
        return self.coded[1][int(self.coded[0][row])]

    @cached_property
    def distinct(self) -> Counter[str]:
        return Counter(dict(zip(self.coded[1], np.bincount(self.coded[0]).tolist(), strict=True)))

    @cached_property
    def members(self) -> list[str]:
        """The different values, alone or in a list, from the commonest."""
        found = (x for cell, _ in self.distinct.most_common() for x in members_of(cell))
        return [x for x in dict.fromkeys(found) if x and isinstance(x, str)]

    def numbers(self, kinds: str) -> Any:
        """The column as an array, if pandas holds it as finite numbers of these NumPy kinds."""
        stored = self.table.stored[self.position]
        if isinstance(stored, str) or stored.dtype.kind not in kinds:
            return None
        array = stored.to_numpy()  # which changes its kind, if a value is missing
        return array if array.dtype.kind in kinds and np.isfinite(array).all() else None

    def aligned(self, array: Any) -> Any:
        """An array with a value for each row, in the gold file's order."""
        return array if self.order is None else array.take(self.order)

    def __str__(self) -> str:
        return f"{self.table.path}, column {self.choice!r}"

    def place_of(self, cell: str) -> str:
        row = np.argmax(self.coded[0] == self.coded[1].index(cell))
        return f"{self.table.place(int(row))}, column {self.choice!r}"

    def refuse_empty(self, advice: str = "Fill it in, or delete the row.", *ways: Remedy) -> None:
        if "" in self.coded[1]:
            others = f" (as are {more:,} more)" if (more := self.distinct[""] - 1) else ""
            raise ReadError(f"{self.place_of('')} is empty{others}. {advice}", *ways)


def offer(when: str, option: str, found: Collection[Cells]) -> Remedy:
    """A remedy with these columns as its values, unless they are too many to read."""
    return Remedy(when, option, [cells.choice for cells in found] if len(found) <= 8 else [])


class Columns(dict[str, Cells]):
    """The column for each role, such as 'gold', that has one so far."""

    def __init__(self, table: Table, **choices: ColumnChoice) -> None:
        self.table, self.all = table, [Cells(table, i) for i in range(table.width)]
        self.seen = f"It has no header, and its columns are numbered {listing(range(table.width))}."
        if table.header:
            self.seen = f"Its columns are {listing((x[:40] for x in table.header), most=40)}."
        for role, choice in choices.items():
            self.choose(role, choice)

    def choose(self, role: str, choice: ColumnChoice) -> None:
        if choice is None:
            return
        if isinstance(choice, bool) or not isinstance(choice, str | Integral):
            raise TypeError(f"{role} must be a column's name or position from 0, not {choice!r}.")
        found = self.called(choice)
        if len(found) != 1 or found[0] in self.values():
            problem = ["no", "another role for", "more than one"][min(len(found), 2)]
            alike = [x for x in self.unused() if get_close_matches(str(choice), [x.name])]
            raise ColumnNotFound(
                f"{self.table.path} has {problem} column {choice!r}. {self.seen}",
                offer(f"To choose the column for {role}", role, found if found[1:] else alike),
            )
        self[role] = found[0]

    def called(self, choice: ColumnChoice) -> list[Cells]:
        """The columns with this name or position. Case counts only if it has to."""
        if not isinstance(choice, str):
            return [cells for cells in self.all if cells.position == choice]
        alike = [x for x in self.all if x.name and x.name.casefold() == choice.strip().casefold()]
        return [cells for cells in alike if cells.name == choice.strip()] or alike

    def unused(self) -> list[Cells]:
        return [cells for cells in self.all if cells not in self.values()]

    def remaining(self) -> list[Cells]:
        """The unused columns, apart from an index."""
        return [x for x in self.unused() if not (self.table.header and names.is_index(x.name))]

    def named(self, *tests: names.NameTest) -> list[Cells]:
        """The unused columns that pass the first of the tests that any passes."""
        return next(filter(None, ([x for x in self.unused() if t(x.name)] for t in tests)), [])

    def settle(self, role: str, found: list[Cells], *, or_the_last: bool = False) -> None:
        """Give a role that has no column yet to the one candidate, or to the last column left."""
        path, left = self.table.path, self.remaining()
        found = found or (left if or_the_last and len(left) == 1 else [])
        if role in self or len(found) == 1:
            self[role] = self.get(role) or found[0]
            return
        if self.called("filtered_resps"):
            raise ReadError(f"{path} is a log of lm-eval: {recipe('Samples from lm-eval')}.")
        problem = "several columns that could be" if found else "no column with a usual name for"
        problem = f"{path} has {problem} {role}. {self.seen}"
        if role == ("score" if found else "predicted"):
            problem += f" For the likeliest class, {recipe('A probability for each class')}."
        others = (names.may_be_id, names.is_score, names.is_text, names.may_be_predicted)
        plain = [x for x in left if not any(test(x.name) for test in others)]
        remedies = [offer("To choose", role, found or plain or left)]
        if not found and role == "predicted":
            remedies.append(Remedy("If it has only scores", "score"))
        if len(plain) == len(self.all) and not found and self.table.header_line:
            remedies.append(NO_HEADER)
        raise ReadError(problem, *remedies)
