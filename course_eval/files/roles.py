"""Decides which columns hold the gold labels, predictions, scores, ids and groups."""

import pandas as pd

from course_eval._checks.warn import warn
from course_eval.files import names
from course_eval.files.advice import ReadError, ReadWarning, Remedy, recipe
from course_eval.files.columns import Cells, ColumnChoice, Columns, offer
from course_eval.files.table import Table

_INDEPENDENT = Remedy("If every row is a separate item from a separate source", "group", [False])


class GroupFound(ReadWarning):
    """A column was taken for the groups by its name."""


def in_one_file(table: Table, **choices: ColumnChoice) -> Columns:
    if table.width == 1:
        raise ReadError(
            f"{table.path} has a single column, so it cannot hold both gold labels and "
            "predictions. Separate columns with commas, semicolons or tabs.",
            Remedy("If the gold labels are in another file", "gold_file"),
        )
    found = Columns(table, **choices)
    found.settle("gold", found.named(names.is_gold, names.may_be_gold))
    _add_output(found, alone=False)
    _add_id(found, None)
    return found


def in_two_files(gold_table: Table, table: Table, **choices: ColumnChoice) -> list[Columns]:
    """The gold file's columns, and the system's."""
    gold, group = Columns(gold_table, gold=choices.pop("gold")), choices.pop("group")
    system = Columns(table, **choices)
    holders = [x for x in (gold, system) if isinstance(group, str) and x.called(group)]
    for found in holders or [system]:
        found.choose("group", group)
    _add_id(system, gold)
    _add_output(system, alone=True)
    if "id" in system and gold.called(name := system["id"].name):
        gold.choose("id", name)
    elif gold_table.width > 1 and not gold.named(names.is_id):
        gold.choose("id", choices["id"])
    _add_id(gold, system)
    gold.settle("gold", gold.named(names.is_gold, names.may_be_gold), or_the_last=True)
    return [gold, system]


def _add_output(found: Columns, *, alone: bool) -> None:
    """Adds the predictions, the scores or both."""
    scores = found.named(names.is_score)
    predicted = found.named(names.is_predicted, names.may_be_predicted, names.is_label)
    if predicted or not (scores or "score" in found):
        found.settle("predicted", predicted, or_the_last=alone)
    if len(scores) == 1 or "predicted" not in found:
        found.settle("score", scores)
    elif scores and "score" not in found:
        problem = f"Scores were left out, because {found.table.path} has several."
        warn(ReadWarning(problem, offer("To use those of the class to find", "score", scores)))


def _add_id(found: Columns, other: Columns | None) -> None:
    """'id' is the id. So is a name like doc_id, if no value repeats in one of the files."""
    ids = found.named(names.is_id)
    if not ids and "id" not in found:
        twins = {
            x: [] if other is None else other.called(x.name) for x in found.named(names.may_be_id)
        }
        unique = [cells for cells in twins if _is_unique(cells)]
        paired = [cells for cells in twins if any(map(_is_unique, twins[cells]))]
        ids = [cells for cells in unique if twins[cells]] or paired or unique
        ids = [] if len(ids) > 1 and other is None else ids
    if ids:
        found.settle("id", ids)


def _is_unique(cells: Cells) -> bool:
    return len(cells.coded[1]) == cells.size


def find_group(unused: list[Cells]) -> Cells | None:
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
