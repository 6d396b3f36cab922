"""Turns the gold and predicted columns into labels or sets, and checks that they fit together."""

import re
from typing import Any

from course_eval._checks.tags import Span, look_like_tags
from course_eval._checks.warn import warn
from course_eval.files import values
from course_eval.files.records import Listed
from course_eval.files.text import recipe
from course_eval.files.values import Cells
from course_eval.text import listing

_WRITTEN_LIST = re.compile(r"""[\[{]\s*(['"].*|[-\d., ]*)[\]}]""")


class OneSided(UserWarning):
    """A label is among the gold labels only, or among the predictions only."""


def read(columns: dict[str, Cells], missing: str | None) -> dict[str, list[Any]]:
    """Each role's answers. An empty prediction becomes ``missing``."""
    columns["gold"].filled("label")
    if missing is None and "predicted" in columns:
        columns["predicted"].refuse_empty(
            "Deleting a system's failures would raise its score. To count them as wrong, "
            "give missing='no answer'."
        )
    are_sets = any(Listed in map(type, cells.text) for cells in columns.values())
    for cells in columns.values():
        (_check_lists if are_sets else _refuse_written_lists)(cells)
    label: dict[Any, Any] = values.spellings(*columns.values())
    if missing is not None and values.key(missing) in map(values.key, columns["gold"].members):
        raise ValueError(
            f"{missing!r} is a gold label in {columns['gold'].table.path}, so an empty prediction "
            "could count as right. Give another word, as in missing='(none)'."
        )
    label[""] = missing
    if not are_sets:
        if look_like_tags(columns["gold"].members):
            warn(
                f"{columns['gold'].table.path} seems to hold BIO tags, which are scored as whole "
                f"spans. Read CoNLL columns with read_conll, or {recipe('Lists of tags')}."
            )
        return {role: [label[cell] for cell in cells.text] for role, cells in columns.items()}
    return {
        role: [frozenset(label.get(x, x) for x in getattr(c, "members", [c])) for c in cells.text]
        for role, cells in columns.items()
    }


def classes(answers: list[Any]) -> set[Any]:
    found = set(answers)
    if not isinstance(answers[0], frozenset):
        return found
    return set(map(class_of, frozenset().union(*found)))


def class_of(member: Any) -> Any:
    return member.label if isinstance(member, Span) else member


def check_pair(gold: Cells, predicted: Cells, truths: set[Any], guesses: set[Any]) -> None:
    if any(map(values.is_fraction, guesses)) and not any(map(values.is_fraction, truths)):
        cell = next(filter(values.is_fraction, predicted.members))
        raise ValueError(
            f"{predicted.place_of(cell)} holds {cell}, which looks like a score, not a label. "
            f"Correct it, or read the column as scores with score={predicted.choice}."
        )
    sides = [
        f"{cells.table.path}, column {cells.choice} has {listing(sorted(alone, key=str), most=6)}"
        for cells, alone in ((gold, truths - guesses), (predicted, guesses - truths))
        if alone
    ]
    if truths and guesses and truths.isdisjoint(guesses):
        raise ValueError(
            f"The gold and predicted labels have nothing in common. {', but '.join(sides)}. Choose "
            f"other columns with gold= and predicted=, or {recipe('Renamed labels')}."
        )
    if sides:
        text = (
            f"Some labels are on one side only: {', and '.join(sides)}. Each counts as a class. "
            "Check that none is a missing value, another spelling, or letters garbled by a wrong "
            "encoding. If some are not real classes, list the real ones in labels=."
        )
        warn(OneSided(text))


def _refuse_written_lists(cells: Cells) -> None:
    if cells.members and all(map(_WRITTEN_LIST.fullmatch, cells.members)):
        raise ValueError(
            f"{cells.place(0)} holds {cells.text[0][:40]}, which is not one label. If an item has "
            f"several, {recipe('Several labels in a cell')}. For nested JSON, "
            f"{recipe('JSON of another shape')}."
        )


def _check_lists(cells: Cells) -> None:
    """A list is a set of labels only if its order and its repeats cannot mean anything."""
    if len(cells.text) == 1:
        raise ValueError(
            f"{cells.table.path} has a single item, which holds lists. If each list is a whole "
            f"column, {recipe('JSON of another shape')}."
        )
    lists = {row: cell.members for row, cell in enumerate(cells.text) if isinstance(cell, Listed)}
    are_tags = look_like_tags(cells.members)
    sizes = set(map(len, lists.values()))
    are_flags = len(sizes) == 1 and sizes != {1} and {*map(values.key, cells.members)} == {0, 1}
    for row, cell in enumerate(cells.text):
        members = lists.get(row, [])
        if cell and row not in lists:
            problem = "one label where others have a list. Write every answer as a list, or none"
        elif are_tags:
            problem = f"a sentence's tags. To score their spans, {recipe('Lists of tags')}"
        elif "" in members or Listed in map(type, members):
            problem = "a list with an empty value or another list in it. Leave only labels in it"
        elif are_flags or len(set(members)) < len(members):
            problem = (
                f"a list that is no set of labels. For tags, {recipe('Lists of tags')}. For a 0 "
                f"or a 1 for each class, {recipe('Several labels in a cell')}"
            )
        else:
            continue
        raise ValueError(f"{cells.place(row)} holds {cell[:40]}, {problem}.")
