"""Checks a confusion matrix that somebody has typed in, or made with another library."""

from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from course_eval._checks import arguments
from course_eval._checks.arguments import Column
from course_eval._checks.labels import Label, distinct, plain
from course_eval.text import listing

MAX_TOTAL = 10**15  # so that sums over every class still fit 64 bits


def read_counts(
    table: Any, labels: Column, rows: str
) -> tuple[tuple[Label, ...], NDArray[np.int64]]:
    """The classes, and the counts with the system in the rows."""
    arguments.one_of("rows", rows, ("system", "gold"))
    classes = distinct(labels)
    k = len(classes)
    if isinstance(table, pd.DataFrame):
        table = _in_order_of(classes, table)
    cells = np.array(table, dtype=object)
    if cells.shape != (k, k):
        raise ValueError(
            f"With {k} labels the table needs {k} rows of {k} counts, "
            f"but its shape is {cells.shape}."
        )
    numbers = [arguments.count(f"table[{r}][{c}]", n) for (r, c), n in np.ndenumerate(cells)]
    if not any(numbers):
        raise ValueError("The table is empty: every count is 0.")
    if sum(numbers) > MAX_TOTAL:
        raise ValueError(f"The counts add up to {sum(numbers):,}; the limit is {MAX_TOTAL:,}.")
    counts = np.array(numbers, dtype=np.int64).reshape(k, k)
    return classes, counts if rows == "system" else counts.T


def _in_order_of(classes: tuple[Label, ...], table: pd.DataFrame) -> pd.DataFrame:
    """Where a DataFrame's headings name the classes, they say which row and column is which."""
    headings = [
        () if isinstance(axis, pd.RangeIndex) and axis.name is None else tuple(map(plain, axis))
        for axis in table.axes
    ]
    if all(len(names) == len(classes) and set(names) == set(classes) for names in headings):
        rows, columns = ([names.index(label) for label in classes] for names in headings)
        return table.take(rows).take(columns, axis=1)
    for side, names in zip(("rows", "columns"), headings, strict=True):
        if names != classes and set(names) & set(classes):
            raise ValueError(
                f"The table's {side} are headed {listing(names)}, but labels is "
                f"[{listing(classes)}]. Head both the rows and the columns with those labels, "
                "or pass table.to_numpy() to go by position."
            )
    return table
