"""Finds a table's columns: the ones that the user chose, or else those with the usual names."""

from collections.abc import Collection
from numbers import Integral

from course_eval.files.names import NameTest, is_index
from course_eval.files.table import Table
from course_eval.files.text import recipe
from course_eval.text import listing

Choice = str | int | None
"""A column's name, its position from 0, or None to go by the usual names."""


def check_choices(**choices: Choice) -> None:
    for option, choice in choices.items():
        if isinstance(choice, bool) or not isinstance(choice, str | Integral | None):
            raise TypeError(
                f"{option} must be a column's name or its position from 0, "
                f"not a {type(choice).__name__}."
            )


def name_of(table: Table, position: int) -> str:
    return table.header[position] if table.header else ""


def choice_of(table: Table, position: int) -> str:
    """What to type in order to choose this column."""
    name = name_of(table, position)
    return repr(name) if name and (table.header or ()).count(name) == 1 else str(position)


def seen(table: Table) -> str:
    """A sentence that lists the columns."""
    if table.header is None:
        return f"It has no header, and its columns are numbered {listing(range(table.width))}."
    return f"Its columns are {listing((name[:40] for name in table.header), most=40)}."


def called(table: Table, name: str) -> list[int]:
    """The columns with this name; case counts only if it has to."""
    header = list(enumerate(table.header or ()))
    exact = [i for i, cell in header if cell == name.strip()]
    return exact or [i for i, cell in header if cell.casefold() == name.strip().casefold()]


def chosen(table: Table, **choices: Choice) -> dict[str, int]:
    """The position for each option that the user gave."""
    found = {key: _position(table, key, c) for key, c in choices.items() if c is not None}
    for position in found.values():
        options = [f"{key}=" for key in found if found[key] == position]
        if len(options) > 1:
            raise ValueError(
                f"{' and '.join(options)} are the same column of {table.path}. "
                f"Choose a different one for each. {seen(table)}"
            )
    return found


def _position(table: Table, option: str, choice: str | int) -> int:
    if isinstance(choice, str):
        found = called(table, choice)
    else:
        found = [int(choice)] if 0 <= choice < table.width else []
    if len(found) != 1:
        problem = "more than one column" if found else "no column"
        raise ValueError(
            f"{table.path} has {problem} for {option}={choice!r}. {seen(table)} "
            "Give a name, or a position counting from 0."
        )
    return found[0]


def candidates(table: Table, taken: Collection[int], *tests: NameTest) -> list[int]:
    """The free columns that pass the first of the tests that any column passes."""
    free = [(i, name) for i, name in enumerate(table.header or ()) if i not in taken]
    return next(filter(None, ([i for i, name in free if test(name)] for test in tests)), [])


def remaining(table: Table, taken: Collection[int]) -> list[int]:
    """The free columns, apart from an index."""
    free = [i for i in range(table.width) if i not in taken]
    return [i for i in free if table.header is None or not is_index(table.header[i])]


def how_to_choose(table: Table, option: str, positions: list[int]) -> str:
    return (
        f"{table.path} has several columns that could be {option}=: "
        f"{listing(name_of(table, position) for position in positions)}. "
        f"Choose one, as in {option}={choice_of(table, positions[0])}."
    )


def only(table: Table, option: str, positions: list[int]) -> int:
    """The one candidate."""
    if len(positions) > 1 and table.header:
        raise ValueError(f"{how_to_choose(table, option, positions)} {seen(table)}")
    if len(positions) != 1:
        hint = " If the first row is data, add header=False." if table.header_line else ""
        if option == "predicted":
            hint += " If it has only scores, give score=, or "
            hint += f"{recipe('A column of probabilities for each class')}."
        if called(table, "filtered_resps"):
            hint = f" This looks like lm-eval's output: {recipe('Samples from lm-eval')}."
        raise ValueError(
            f"{table.path} has no column with a usual name for {option}=. {seen(table)} "
            f"Give {option}= a name, or a position counting from 0.{hint}"
        )
    return positions[0]
