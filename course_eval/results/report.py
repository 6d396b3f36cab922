"""Every class's scores, and their averages, in one table."""

from collections.abc import Sequence
from dataclasses import dataclass

import pandas as pd

from course_eval.results.display import Grid
from course_eval.results.markup import Digits, Exportable, PaperTable
from course_eval.results.working import Score


@dataclass(frozen=True, repr=False)
class Report(Exportable):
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

    def _cells(self, digits: Digits) -> list[list[str]]:
        rows = [[str(name), *map(digits.of, scores), str(n)] for name, scores, n in self._rows]
        return [["class", *self._columns, "support"], *rows]

    def _table(self) -> Grid:
        return Grid(self._cells(Digits(3)), [repr(self.accuracy), *self._notes])

    def _paper(self, digits: Digits) -> PaperTable:
        caption = (
            f"Scores{digits.unit} for each class, and their averages. Support is the number in the "
            f"gold labels. The {self.accuracy.name} is {digits.of(self.accuracy)}."
        )
        marks = [""] * len(self._rows)
        return PaperTable(self._cells(digits), " ".join([caption, *self._notes]), "", marks)

    def __repr__(self) -> str:
        return self._table().text()

    def _repr_html_(self) -> str:
        return self._table().html(pixels=12)  # so that it fits an upright tablet
