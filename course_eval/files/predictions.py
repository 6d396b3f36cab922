"""Reads a file of predictions, with the gold labels in it or in a second file."""

from pathlib import Path
from typing import Literal

import pandas as pd

from course_eval.files import headers, join, roles, scores, values
from course_eval.files.advice import ReadError, Remedy
from course_eval.files.classes import Classes
from course_eval.files.columns import Cells, ColumnChoice, Columns
from course_eval.files.labels import Renaming
from course_eval.files.table import FilePath

PathOrFrame = FilePath | pd.DataFrame


def read_predictions(
    path: PathOrFrame,
    *,
    gold: ColumnChoice = None,
    predicted: ColumnChoice = None,
    score: ColumnChoice = None,
    id: ColumnChoice = None,
    group: ColumnChoice | Literal[False] = None,
    missing: str | None = None,
    rename: Renaming | None = None,
    gold_file: PathOrFrame | None = None,
    header: bool = True,
    encoding: str | None = None,
) -> pd.DataFrame:
    """A DataFrame with gold, predicted, score, group and your other columns, indexed by any id.

    Give a DataFrame, or a file: CSV, TSV, JSON, JSON Lines, .xlsx or one label per line. Columns
    with the usual names are found; give any other by its name, or by its position from 0. Labels
    are integers if gold's are all whole numbers, and otherwise text. A list becomes a set.

    ``group`` says which document an item is from, for ``groups=``; False says that none does.
    ``missing`` is the label for an empty prediction, which then counts as wrong. ``rename`` maps
    spellings to labels, as in ``{"LABEL_1": "spam"}``.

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
    if not isinstance(header, bool):
        raise TypeError(f"header must be True or False, not {header!r}. Titles are skipped anyway.")
    if missing is not None and not (isinstance(missing, str) and missing.strip()):
        raise TypeError(f"missing must be a label in words, such as 'no answer', not {missing!r}.")
    choices = {"gold": gold, "predicted": predicted, "score": score, "id": id}
    choices["group"] = None if group is False else group
    files = _files(path, gold_file, choices, header, encoding)
    # Where both files have ids or groups, the gold file's count.
    cells = {role: column for found in files[::-1] for role, column in found.items()}
    if len(files) == 2:
        index = join.line_up(*files)
    else:
        index = values.ids(cells["id"]) if "id" in cells else None
    data = _answers(cells, rename, missing)
    if "score" in cells:
        data |= scores.read(cells["score"], data, chosen=score is not None, missing=bool(missing))
        if "score" not in data:
            del cells["score"], files[-1]["score"]
    others = values.to_keep([x for found in files for x in found.unused()], taken=choices)
    if group is None and (documents := roles.find_group([*others.values()])):
        cells["group"] = documents
    if group is not False:
        roles.refuse_runs([*others.values()], cells.get("group"))
    if "group" in cells:
        data["group"] = cells["group"].aligned(values.codes(cells["group"]))
    for name, column in others.items():
        if column is not cells.get("group"):
            data[name] = column.aligned(values.as_given(column))
    frame = pd.DataFrame(data, index=index, copy=False)
    frame.attrs["columns"] = {role: cells[role].choice for role in choices if role in cells}
    return frame


def is_same(first: PathOrFrame, second: PathOrFrame) -> bool:
    if isinstance(first, pd.DataFrame) or isinstance(second, pd.DataFrame):
        return first is second
    return Path(first).expanduser().samefile(Path(second).expanduser())


def _files(
    path: PathOrFrame,
    gold_file: PathOrFrame | None,
    choices: dict[str, ColumnChoice],
    header: bool,
    encoding: str | None,
) -> list[Columns]:
    """Each file's columns, the gold file's first, once every row is known to be an item."""
    given = {choice.strip().casefold() for choice in choices.values() if isinstance(choice, str)}
    table = headers.read(path, given, header, encoding, paired=gold_file is not None)
    if gold_file is None:
        files = [roles.in_one_file(table, **choices)]
    else:
        gold_table = headers.read(gold_file, given, header, encoding, paired=True)
        files = roles.in_two_files(gold_table, table, **choices)
    gold, predicted = files[0]["gold"], files[-1].get("predicted")
    output = predicted or files[-1]["score"]
    for found, column in ((files[0], gold), (files[-1], output)):
        headers.refuse_odd_rows(column, gold)
        if given.isdisjoint(cells.name.casefold() for cells in found.values()):
            headers.refuse_data_as_header(found, gold.members + (predicted or gold).members)
    headers.refuse_footer(gold, predicted if gold_file is None else None)
    if gold_file is not None:
        if is_same(gold_file, path) and gold.position == output.position:
            raise ReadError(
                f"{table.path} is given for both the predictions and the gold labels, so its "
                "labels would be compared with themselves. Check the two paths."
            )
        if not all("id" in found for found in files):
            join.check_indexes(path, gold_file)
        if not given:
            headers.refuse_lone_names(gold, output)
    return files


def _answers(
    cells: dict[str, Cells], rename: Renaming | None, missing: str | None
) -> dict[str, object]:
    """The gold labels, and any predictions."""
    both = {role: cells[role] for role in ("gold", "predicted") if role in cells}
    classes = Classes([*both.values()], rename)
    if predicted := both.get("predicted"):
        if missing is None:
            remedy = Remedy("To count them as wrong", "missing", ["no answer"])
            predicted.refuse_empty("Deleting a system's failures would raise its score.", remedy)
        classes.check_answers(predicted, missing)
    return {role: classes.column(cells, missing) for role, cells in both.items()}
