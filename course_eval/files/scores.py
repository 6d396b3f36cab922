"""Reads a column of scores, unless they may not be for one class."""

import math
from typing import Any

import numpy as np
import pandas as pd

from course_eval._checks.warn import warn
from course_eval.files.advice import ReadError, ReadWarning, Remedy, recipe
from course_eval.files.columns import Cells
from course_eval.files.labels import THOUSANDS, with_point


def read(cells: Cells, answers: dict[str, Any], *, chosen: bool, missing: bool) -> dict[str, Any]:
    """The column 'score' for these gold labels and any predictions, unless it is left out."""
    if missing and "predicted" in answers and cells.numbers("if") is None and "" in cells.distinct:
        warn(ReadWarning(f"Scores were left out, because {cells.place_of('')} is empty."))
        return {}
    scores = {"score": cells.aligned(_numbers(cells))}
    frame = pd.DataFrame(answers | scores, copy=False)
    if "predicted" not in frame or class_on_top(frame) is not None:
        return scores
    if frame["predicted"].nunique() == 1 and frame["score"].min() < 0.5:  # too low for a confidence
        return scores
    problem = (
        f"{cells} may back whichever label was predicted: no threshold on it picks out one "
        f"predicted class. A curve needs a score for one class: "
        f"{recipe('A confidence in the predicted label')}."
    )
    if not chosen:
        remedy = Remedy("It was left out. Only if it is for one class", "score", [cells.choice])
        warn(ReadWarning(problem, remedy))
    elif frame["gold"].nunique() == 2:
        warn(ReadWarning(problem))
    return scores if chosen else {}


def class_on_top(frame: pd.DataFrame) -> Any:
    """The predicted class whose scores are all above those of the other classes, or None."""
    ranges = frame.groupby("predicted", sort=False)["score"].agg(["min", "max"])
    ranges = ranges[ranges.index.isin(frame["gold"].unique())].sort_values(["min", "max"])
    if len(ranges) < 2 or ranges["max"].iloc[:-1].max() > ranges["min"].iloc[-1]:
        return None
    return ranges.index[-1]


def _numbers(cells: Cells) -> Any:
    """Finite numbers, written with a decimal point or a decimal comma, or as percentages."""
    table = cells.table
    # Without a header, the lines 0,25 and 0,8 look like two columns.
    two = (table.header, table.delimiter, table.width, cells.position) == (None, ",", 2, 0)
    if two and all("".join(row).lstrip("-").isdigit() for row in table.rows):
        raise ReadError(
            f"{table.place(0)} could be two columns, or one score with a decimal comma. "
            "Add a header line that names each column."
        )
    if (numbers := cells.numbers("if")) is not None:
        return np.array(numbers, dtype=np.float64)
    cells.refuse_empty()
    places, text = cells.coded
    try:
        numbers = np.fromiter(map(float, text), np.float64)
    except ValueError:
        numbers = np.fromiter(map(_number, text), np.float64)
        _refuse_doubtful_commas(cells)
    if not np.isfinite(numbers).all():
        cell = text[int(np.argmin(np.isfinite(numbers)))]
        raise ReadError(
            f"{cells.place_of(cell)} holds {cell[:40]!r}, but a score must be a finite number, "
            "such as 0.25. Correct it, or rename the column if it holds no scores."
        )
    return numbers[places]


def _number(cell: str) -> float:
    try:
        return float(with_point(cell[:-1].rstrip() + "e-2" if cell.endswith("%") else cell))
    except ValueError:
        return math.nan


def _refuse_doubtful_commas(cells: Cells) -> None:
    """1,234 is a decimal only if semicolons, or the column's other numbers, show it to be."""
    commas = [cell for cell in cells.distinct if "," in cell]
    could_group = cells.table.delimiter != ";" and all(map(THOUSANDS.fullmatch, commas))
    if commas and (could_group or any("." in cell for cell in cells.distinct)):
        raise ReadError(
            f"{cells.place_of(commas[0])} holds {commas[0][:40]!r}, where the comma could mark "
            "decimals or thousands. Save the scores with a decimal point and no other separator."
        )
