"""Calibration: of the items that a system gives a probability of 0.9, are 90% positive?"""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from course_eval._checks import arguments
from course_eval._checks.arguments import Column
from course_eval._checks.labels import Label, scored_items
from course_eval.results import tables
from course_eval.results.working import Score

MAX_BINS = 1_000


@dataclass(frozen=True, eq=False, repr=False)
class Calibration:
    """The Brier score, the expected calibration error (ECE), and the bins behind it."""

    brier: Score
    ece: Score
    _bins: pd.DataFrame

    def to_frame(self) -> pd.DataFrame:
        """For each bin that has items: how many, their mean probability, and the share positive."""
        return self._bins.copy()

    def __repr__(self) -> str:
        return tables.bins(self._bins, self.brier, self.ece).text()

    def _repr_html_(self) -> str:
        return tables.bins(self._bins, self.brier, self.ece).html()


def calibration(
    *, gold: Column, probabilities: Column, positive: Label, bins: int = 10
) -> Calibration:
    """Compare each item's probability of being ``positive`` with what it turned out to be.

    >>> calibration(gold=[1, 1, 0, 0], probabilities=[0.9, 0.7, 0.6, 0.2], positive=1, bins=2)
    bin       items  probability  observed
    0 to 0.5      1        0.200     0.000
    0.5 to 1      3        0.733     0.667
    Brier score = Σ (probability − outcome)² / n = 0.500 / 4 = 0.125
    ECE = Σ items × |probability − observed| / n = 0.400 / 4 = 0.100
    """
    is_positive, chances = scored_items(gold, "probabilities", probabilities, positive)
    p, outcome, n = arguments.probabilities(chances), is_positive.astype(float), len(chances)
    squares = float(np.sum((p - outcome) ** 2))

    edges = np.linspace(0, 1, arguments.count("bins", bins, minimum=1, maximum=MAX_BINS) + 1)
    # A probability on an edge goes in the lower bin, though 0.3 is stored a little high or low.
    bin_of_item = np.searchsorted(edges[1:-1] * (1 + arguments.epsilon(chances) / 2), p)
    items = pd.DataFrame({"probability": p, "observed": outcome}).groupby(bin_of_item)
    table = items.mean()
    table.insert(0, "items", items.size())
    table.index = pd.Index([f"{edges[i]:g} to {edges[i + 1]:g}" for i in table.index], name="bin")
    gaps = float(np.sum(table["items"] * abs(table["probability"] - table["observed"])))

    return Calibration(
        Score(squares / n, "Brier score", f"Σ (probability − outcome)² / n = {squares:.3f} / {n}"),
        Score(gaps / n, "ECE", f"Σ items × |probability − observed| / n = {gaps:.3f} / {n}"),
        table,
    )
