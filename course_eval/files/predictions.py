"""Reads a file of predictions, with the gold labels in it or in a second file."""

from pathlib import Path
from typing import Any

import pandas as pd

from course_eval._checks.warn import warn
from course_eval.files import answers, columns, join, names, roles, suspects, values
from course_eval.files.columns import Choice
from course_eval.files.roles import Roles
from course_eval.files.rows import TextRow
from course_eval.files.table import FilePath, Table, read_table
from course_eval.files.text import recipe
from course_eval.files.values import Cells
from course_eval.text import listing

Source = FilePath | pd.DataFrame


class Confidence(UserWarning):
    """A score may back whichever label was predicted, and not one class."""


def read_predictions(
    path: Source,
    *,
    gold: Choice = None,
    predicted: Choice = None,
    score: Choice = None,
    id: Choice = None,
    group: Choice = None,
    missing: str | None = None,
    gold_file: Source | None = None,
    header: bool = True,
    encoding: str | None = None,
) -> pd.DataFrame:
    """A DataFrame with the column gold, and predicted, score or both, indexed by id if any.

    Give a DataFrame, or a file: CSV, TSV, JSON, JSON Lines, .xlsx or one label per line. Columns
    with the usual names are found; give any other by its name, or by its position from 0. Labels
    are integers if all are whole numbers, and otherwise text. A list of labels becomes a set.

    ``group`` keeps a column that says which document an item is from, for ``groups=``.
    ``missing`` is the label for an empty prediction, which then counts as wrong.

    With ``gold_file``, ``gold`` is a column of that file. The two are joined by id if both have
    one, and otherwise by line. The rows follow the gold file, so that two systems line up.

    Use ``header=False`` if a file has no header, and ``encoding`` if it is in neither UTF-8,
    UTF-16 nor Windows-1252. docs/files.md lists the names, the limits and what is refused.

    >>> table = pd.DataFrame({"doc": [7, 7, 8], "y_true": [1, 0, 1], "y_pred": [1, 0, None]})
    >>> read_predictions(table, group="doc", missing="no answer")
       gold  predicted  group
    0     1          1      7
    1     0          0      7
    2     1  no answer      8
    """
    choices = {"gold": gold, "predicted": predicted, "score": score, "id": id, "group": group}
    columns.check_choices(**choices)
    if not isinstance(header, bool):
        raise TypeError(f"header must be True or False, not {header!r}. Titles are skipped anyway.")
    if missing is not None and not (isinstance(missing, str) and missing.strip()):
        raise TypeError(f"missing must be a label in words, such as 'no answer', not {missing!r}.")
    given = {choice.strip().casefold() for choice in choices.values() if isinstance(choice, str)}
    table = _read(path, given, header, encoding, paired=gold_file is not None)
    if gold_file is None:
        files = [(table, roles.in_one_file(table, **choices))]
    else:
        gold_table = _read(gold_file, given, header, encoding, paired=True)
        gold_found, found = roles.in_two_files(gold_table, table, **choices)
        if _same(gold_file, path) and gold_found["gold"] == found.get("predicted"):
            raise ValueError(
                f"{table.path} is given as both the predictions and gold_file=, so its labels "
                "would be compared with themselves. Check the two paths."
            )
        if "id" not in found or "id" not in gold_found:
            join.check_indexes(path, gold_file)
        files = [(table, found), (gold_table, gold_found)]
    # Where both files have ids or groups, the gold file's count.
    cells = {role: Cells(table, i) for table, found in files for role, i in found.items()}
    frame = _frame(files, cells, given, missing)
    if "score" in frame and "predicted" in frame:
        _check_score(cells["score"], frame, chosen=score is not None, missing=missing)
    return frame


def _same(first: Source, second: Source) -> bool:
    if isinstance(first, pd.DataFrame) or isinstance(second, pd.DataFrame):
        return first is second
    return Path(first).expanduser().samefile(Path(second).expanduser())


def _read(
    path: Source, given: set[str], header: bool, encoding: str | None, *, paired: bool
) -> Table:
    def is_name(cell: str) -> bool:
        return bool(cell) and (cell.casefold() in given or names.marks_header(cell))

    def is_header(row: TextRow) -> bool:
        return any(map(is_name, row))

    table = read_table(path, is_header=is_header, header=header, encoding=encoding)
    if given.isdisjoint(map(str.casefold, table.header or ())) and suspects.skipped_data(table):
        table = read_table(path, encoding=encoding)
    if table.header is None and _starts_with_names(table, is_name):
        if not paired:
            raise ValueError(
                f"{table.place(0)} looks like a header: {listing(table.rows[0])}. "
                "Leave out header=False, or it would be counted as an item."
            )
        # One option serves two files, of which only one may lack a header.
        table = read_table(path, is_header=is_header, encoding=encoding)
    suspects.refuse_repeated_header(table)
    return table


def _starts_with_names(table: Table, is_name: names.NameTest) -> bool:
    once = [cell for i, cell in enumerate(table.rows[0]) if table.column(i).count(cell) == 1]
    tests = (is_name, names.is_index, names.may_be_id, names.is_text)
    usual = [cell for cell in once if any(test(cell) for test in tests)]
    return any(map(is_name, usual)) and len(usual) >= min(2, table.width)


def _frame(
    files: list[tuple[Table, Roles]], cells: dict[str, Cells], given: set[str], missing: str | None
) -> pd.DataFrame:
    gold = cells["gold"]
    labelled = {str(role): cells[role] for role in ("gold", "predicted") if role in cells}
    data: dict[str, Any] = answers.read(labelled, missing)
    classes = {role: answers.classes(column) - {missing} for role, column in data.items()}
    for table, found in files:
        if given.isdisjoint(columns.name_of(table, i).casefold() for i in found.values()):
            positions = [found[role] for role in labelled if role in found]
            suspects.refuse_data_as_header(table, positions, set().union(*classes.values()))
            _check_lone_name(table, has_labels=bool(positions))
        suspects.warn_of_odd_rows(table, found.values())
    suspects.warn_of_footer(gold.table, data["gold"])
    ids = [values.ids(Cells(table, found["id"])) for table, found in files[::-1] if "id" in found]
    order = join.order(*files[1], *files[0], ids) if len(files) == 2 else None
    if "predicted" in cells:
        answers.check_pair(gold, cells["predicted"], classes["gold"], classes["predicted"])
    if "score" in cells and "predicted" in cells and missing and "" in cells["score"].text:
        warn(f"Scores were left out, because {cells['score'].place_of('')} is empty.")
    elif "score" in cells:
        _refuse_split_decimals(cells["score"], gold)
        data["score"] = values.scores(cells["score"])
    if "group" in cells:
        data["group"] = values.as_numbers(values.codes(cells["group"], "group"))
    frame = pd.DataFrame(data)
    for role in data:
        if order and cells[role].table is not gold.table:
            frame[role] = frame[role].take(order).reset_index(drop=True)
    if ids:
        frame.index = pd.Index(values.as_numbers(ids[0]), name="id")
    groups = frame["group"].tolist() if "group" in frame else None
    for table, found in files:
        used = [i for role, i in found.items() if role == "id" or cells[role].table is table]
        suspects.warn_of_repeats(table, used, None if table is gold.table else order, groups)
    return frame


def _check_lone_name(table: Table, *, has_labels: bool) -> None:
    """Nothing but its name tells the header of a single column from the column's first value."""
    name = columns.name_of(table, 0)
    if table.width > 1 or table.header_line is None:
        return
    tests = (names.marks_header, names.may_be_gold, names.may_be_predicted, names.is_score)
    if name != "x" and not any(test(name) for test in tests):  # R calls a vector x
        value = "label" if has_labels else "score"
        warn(
            f"{table.path}, line {table.header_line} was taken for the header: {name!r}. "
            f"If that is a {value}, add header=False."
        )


def _refuse_split_decimals(score: Cells, gold: Cells) -> None:
    """Without a header, the lines 0,25 and 0,8 look like two columns."""
    table = score.table
    two_columns = table.header is None and table.delimiter == "," and table.width == 2
    if not two_columns or score.position != 0 or table is gold.table:
        return
    if all("".join(row).lstrip("-").isdigit() for row in table.rows):
        raise ValueError(
            f"{table.place(0)} could be two columns, or one score with a decimal comma. "
            "Add a header line that names each column."
        )


def _check_score(score: Cells, frame: pd.DataFrame, *, chosen: bool, missing: str | None) -> None:
    """If a score is for one class of two, a threshold on it gives the predictions."""
    by_answer = frame[frame["predicted"] != missing].groupby("predicted", sort=False)["score"]
    ranges = by_answer.agg(["min", "max"]).sort_values(["min", "max"])
    if len(ranges) == 2 and ranges["max"].iloc[0] <= ranges["min"].iloc[1]:
        return
    left_out = not chosen and names.is_confidence(columns.name_of(score.table, score.position))
    if left_out:
        del frame["score"]
    if len(ranges) == 2 or (len(ranges) > 2 and not chosen):
        text = (
            f"{score.table.path}, column {score.choice} may back whichever label was predicted: no "
            f"threshold on it gives the predictions. {'It was left out. ' * left_out}A curve needs "
            f"a score for one class: {recipe('A confidence in the predicted label')}."
        )
        confirm = f" If it is for one class, say so with score={score.choice}."
        warn(Confidence(text + confirm * (not chosen)))
