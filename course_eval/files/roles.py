"""Decides which columns of a predictions file hold the gold labels, predictions, scores and ids."""

from course_eval._checks.warn import warn
from course_eval.files import columns, names
from course_eval.files.columns import Choice, candidates, only
from course_eval.files.table import Table
from course_eval.files.text import recipe

Roles = dict[str, int]
"""The position of the column for 'gold', 'predicted', 'score', 'id' and 'group', if any."""


def in_one_file(table: Table, **choices: Choice) -> Roles:
    if table.width == 1:
        raise ValueError(
            f"{table.path} has a single column, so it cannot hold both gold labels and "
            f"predictions. {columns.seen(table)} Give the gold labels in gold_file=, or separate "
            "the columns with commas, semicolons or tabs."
        )
    roles = columns.chosen(table, **choices)
    if "gold" not in roles:
        found = candidates(table, roles.values(), names.is_gold, names.may_be_gold)
        roles["gold"] = only(table, "gold", found)
    _add_output(table, roles, alone=False)
    _add_id(table, roles)
    return roles


def in_two_files(
    gold_table: Table, table: Table, *, gold: Choice, group: Choice, **choices: Choice
) -> tuple[Roles, Roles]:
    """The roles in the gold file, and those in the predictions file."""
    in_gold = isinstance(group, str) and bool(columns.called(gold_table, group))
    also_here = isinstance(group, str) and bool(columns.called(table, group))
    roles = columns.chosen(table, **choices, group=group if also_here or not in_gold else None)
    _add_id(table, roles, other=gold_table)
    _add_output(table, roles, alone=True)
    shared = _same_id(gold_table, table, roles, choices["id"])
    gold_roles = columns.chosen(gold_table, gold=gold, id=shared, group=group if in_gold else None)
    _add_id(gold_table, gold_roles, other=table)
    if "gold" not in gold_roles:
        found = candidates(gold_table, gold_roles.values(), names.is_gold, names.may_be_gold)
        gold_roles["gold"] = only(gold_table, "gold", found or _sole(gold_table, gold_roles))
    return gold_roles, roles


def _add_output(table: Table, roles: Roles, *, alone: bool) -> None:
    """Adds the predictions, the scores or both. ``alone`` is for a file without gold labels."""
    scores = [] if "score" in roles else candidates(table, roles.values(), names.is_score)
    if "predicted" not in roles:
        tests = (names.is_predicted, names.may_be_predicted, names.is_label)
        found = candidates(table, roles.values(), *tests)
        if len(found) > 1 and "score" in roles:
            warn(f"Predictions were left out. {columns.how_to_choose(table, 'predicted', found)}")
        elif found or not (scores or "score" in roles):
            found = found or (_sole(table, roles) if alone else [])
            roles["predicted"] = only(table, "predicted", found)
    if len(scores) > 1 and "predicted" in roles:
        warn(f"Scores were left out. {columns.how_to_choose(table, 'score', scores)}")
    elif len(scores) > 1:
        raise ValueError(
            f"{columns.how_to_choose(table, 'score', scores)} To predict the likeliest class, "
            f"{recipe('A column of probabilities for each class')}."
        )
    elif scores:
        roles["score"] = scores[0]


def _sole(table: Table, roles: Roles) -> list[int]:
    """The only column that is left, whatever its name."""
    found = columns.remaining(table, roles.values())
    return found if len(found) == 1 else []


def _add_id(table: Table, roles: Roles, other: Table | None = None) -> None:
    """'id' is the id. So is a name like doc_id, if the other file has it or no value repeats."""
    if "id" in roles:
        return
    found = candidates(table, roles.values(), names.is_id)
    if not found:
        likely = candidates(table, roles.values(), names.may_be_id)
        unique = [i for i in likely if len(set(table.column(i))) == len(table.rows)]
        shared = [i for i in likely if other and columns.called(other, columns.name_of(table, i))]
        found = [i for i in shared if i in unique] or shared or unique
        if len(found) > 1 and other is None:
            return
    if found:
        roles["id"] = only(table, "id", found)


def _same_id(gold_table: Table, table: Table, roles: Roles, choice: Choice) -> Choice:
    """The gold file's column for the id that the predictions have, unless a usual name says."""
    if "id" not in roles or gold_table.width == 1:
        return None
    name = columns.name_of(table, roles["id"])
    if name and columns.called(gold_table, name):
        return name
    return None if candidates(gold_table, (), names.is_id) else choice
