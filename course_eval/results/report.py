"""Every class's scores, and their averages, in one table."""

from collections.abc import Sequence
from dataclasses import dataclass

import pandas as pd

from course_eval.results.display import Grid
from course_eval.results.working import Score
from course_eval.text import decimal


@dataclass(frozen=True, repr=False)
class Report:
    """The result of `report`."""

    accuracy: Score
    _columns: tuple[str, ...]
    _rows: Sequence[tuple[object, Sequence[float], int]]
    _notes: Sequence[str]

    def to_frame(self) -> pd.DataFrame:
        """A row for each class and then for each average. Support is the number of gold items."""
        return pd.DataFrame(
            [[*map(float, scores), support] for _, scores, support in self._rows],
            index=pd.Index([row[0] for row in self._rows], name="class", tupleize_cols=False),
            columns=[*self._columns, "support"],
        )

    def _table(self) -> Grid:
        rows = [[name, *map(decimal, scores), support] for name, scores, support in self._rows]
        heading = ["class", *self._columns, "support"]
        return Grid([heading, *rows], [repr(self.accuracy), *self._notes])

    def __repr__(self) -> str:
        return self._table().text()

    def _repr_html_(self) -> str:
        return self._table().html()
