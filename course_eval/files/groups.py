"""Finds the column that says which rows belong together, and refuses several runs in one table."""

import pandas as pd

from course_eval._checks.warn import warn
from course_eval.files import names
from course_eval.files.advice import ReadError, ReadWarning, Remedy, recipe
from course_eval.files.columns import Cells, offer

_INDEPENDENT = Remedy("If every row is a separate item from a separate source", "group", [False])


class GroupFound(ReadWarning):
    """A column was taken for the groups by its name."""


def find(unused: list[Cells]) -> Cells | None:
    """The column of documents or repeated items, if there is one. Of nested ones, the widest."""
    # A few short messages recur in any corpus, so among texts only many repeats count.
    likely = [x for x in unused if names.may_be_group(x.name) and _repeats(x, most=1)]
    likely += [x for x in unused if names.is_text(x.name) and _repeats(x, most=0.5)]
    if not likely:
        return None
    widest = [outer for outer in likely if all(_within(inner, outer) for inner in likely)][:1]
    problem = f"{_count((widest or likely)[0])} Rows that share one are not independent"
    remedies = offer("To keep such rows together", "group", widest or likely), _INDEPENDENT
    if not widest:
        raise ReadError(f"{problem}, and another column divides them differently.", *remedies)
    widest[0].refuse_empty("Say which group the row is in.", _INDEPENDENT)
    warn(GroupFound(f"{problem}, so intervals and tests need them as groups.", *remedies))
    return widest[0]


def refuse_runs(unused: list[Cells], group: Cells | None) -> None:
    """Several runs' answers to one item are not several items, even in a group."""
    for cells in unused:
        are_runs = names.is_run(cells.name) and _repeats(cells, most=0.5)
        if are_runs and not (group and _within(group, cells)):
            problem = (
                f"{_count(cells)} If it tells runs or systems apart, an item counts once for each: "
                f"{recipe('One run out of a long file')}. If not, rename the column."
            )
            source = offer("If it says where the items come from", "group", [cells])
            raise ReadError(problem, *([] if group else [source, _INDEPENDENT]))


def _repeats(cells: Cells, most: float) -> bool:
    """Whether some value repeats, and the different ones are at most this share of the rows."""
    blanks = cells.distinct[""] if "" in cells.coded[1] else 0
    different, filled = len(cells.coded[1]) - bool(blanks), cells.size - blanks
    return 1 < different <= min(filled - 1, most * filled)


def _count(cells: Cells) -> str:
    return f"{cells} has {len(cells.distinct):,} values in {cells.size:,} rows."


def _within(inner: Cells, outer: Cells) -> bool:
    """Whether rows that share a value of ``inner`` also share one of ``outer``."""
    pairs = {i: x.aligned(x.coded[0]) for i, x in enumerate((inner, outer))}
    return pd.DataFrame(pairs).drop_duplicates()[0].is_unique
