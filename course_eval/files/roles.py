"""Decides which columns of a predictions file hold the gold labels, predictions, scores and ids."""

from course_eval._checks.warn import warn
from course_eval.files import names
from course_eval.files.advice import ReadError, ReadWarning, Remedy
from course_eval.files.columns import Cells, ColumnChoice, Columns, offer
from course_eval.files.table import Table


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
