"""What every threshold on a system's scores gives. A threshold selects the scores above it."""

import math
from dataclasses import dataclass
from numbers import Real
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from course_eval._checks import arguments
from course_eval._checks.arguments import Array, Column
from course_eval._checks.labels import Label, plain, scored_items
from course_eval.counts import Counts
from course_eval.metrics import f_formula, f_score, precision_formula, recall_formula
from course_eval.text import plural

Floats = NDArray[np.floating[Any]]


@dataclass(frozen=True, repr=False)
class Best:
    """The threshold with the highest F, and what applying it gives."""

    threshold: float
    counts: Counts
    score: float
    _digits: int = 6  # enough that the threshold, typed in as shown, gives the same counts

    def __repr__(self) -> str:
        shown = f"{self.threshold:.{self._digits}g}"
        return f"Select scores above {shown}:\n{self.counts!r}\n{self.score!r}"


@dataclass(frozen=True, eq=False, repr=False)
class Curve:
    """One point for each distinct score, from selecting the fewest items to selecting them all."""

    _scores: Floats  # distinct, highest first
    _tp: Array  # among the items with that score or a higher one
    _fp: Array

    @property
    def precision(self) -> Floats:
        return precision_formula(self._tp, self._fp)

    @property
    def recall(self) -> Floats:
        return recall_formula(self._tp, fn=self._tp[-1] - self._tp)

    @property
    def thresholds(self) -> Floats:
        """For each point, a threshold halfway down to the next score; the last is -inf."""
        return np.append(_between(self._scores[1:], self._scores[:-1]), -math.inf)

    @property
    def average_precision(self) -> float:
        """The mean of the precisions, each weighted by the recall gained at its point."""
        return float(np.sum(np.diff(self.recall, prepend=0) * self.precision))

    def at(self, threshold: float) -> Counts:
        """The counts when the items that score above ``threshold`` are selected."""
        if not isinstance(threshold, Real) or math.isnan(threshold):
            raise ValueError(f"threshold must be a number, not {threshold!r}.")
        points = np.count_nonzero(self._scores > float(threshold))
        tp, fp = (self._tp[points - 1], self._fp[points - 1]) if points else (0, 0)
        return Counts(tp=tp, fp=fp, fn=self._tp[-1] - tp, tn=self._fp[-1] - fp)

    def best(self, beta: float = 1) -> Best:
        """The threshold with the highest F-beta; of several that tie, the highest."""
        # Only a corner can win: a point that gains a true positive, just before a false one.
        corners = np.append(True, self._tp[1:] > self._tp[:-1])
        corners[:-1] &= self._fp[1:] > self._fp[:-1]
        points = np.flatnonzero(corners)
        point = int(points[self._f(beta, points).argmax()])
        threshold = -math.inf
        if point + 1 < len(self._scores):
            threshold = float(_between(self._scores[point + 1], self._scores[point]))
        counts = self.at(threshold)
        digits = next(d for d in range(6, 18) if self.at(float(f"{threshold:.{d}g}")) == counts)
        return Best(threshold, counts, f_score(counts, beta=beta), digits)

    def to_frame(self) -> pd.DataFrame:
        """The threshold, precision, recall and F1 of each point."""
        columns = {"precision": self.precision, "recall": self.recall, "F1": self._f(1)}
        return pd.DataFrame({"threshold": self.thresholds, **columns})

    def _f(self, beta: float, points: Any = slice(None)) -> Floats:
        tp, fp = self._tp[points], self._fp[points]
        return np.asarray(f_formula(tp, fp, self._tp[-1] - tp, arguments.beta(beta)))

    def _items(self) -> str:
        positives, items = int(self._tp[-1]), int(self._tp[-1] + self._fp[-1])
        return f"{plural(items, 'item')}, of which {plural(positives, 'is', 'are')} positive"

    def __repr__(self) -> str:
        points = f"{plural(len(self._scores), 'point')} from {self._items()}"
        return f"Precision-recall curve: {points}; average precision {self.average_precision:.3f}"


@dataclass(frozen=True, eq=False, repr=False)
class RocCurve:
    """The same thresholds, and a first one that selects nothing, seen as two other rates."""

    _curve: Curve

    @property
    def tpr(self) -> Floats:
        """The true positive rate, tp / (tp + fn), which is the recall."""
        return np.append(0, self._curve.recall)

    @property
    def fpr(self) -> Floats:
        """The false positive rate, fp / (fp + tn)."""
        fp = self._curve._fp
        tn = fp[-1] - fp
        return np.append(0, fp / (fp + tn))

    @property
    def thresholds(self) -> Floats:
        return np.append(math.inf, self._curve.thresholds)

    @property
    def auc(self) -> float:
        """The area under the curve: the chance that a positive item outscores a negative one.

        A tie counts as half.
        """
        return float(np.trapezoid(self.tpr, self.fpr))

    def at(self, threshold: float) -> Counts:
        """The counts when the items that score above ``threshold`` are selected."""
        return self._curve.at(threshold)

    def to_frame(self) -> pd.DataFrame:
        """The threshold and the two rates of each point."""
        return pd.DataFrame({"threshold": self.thresholds, "fpr": self.fpr, "tpr": self.tpr})

    def __repr__(self) -> str:
        points = f"{plural(len(self.fpr), 'point')} from {self._curve._items()}"
        return f"ROC curve: {points}; AUC {self.auc:.3f}"


def _between(lower: Any, upper: Any) -> Any:
    """Halfway, unless the two are so close that halfway rounds up to the upper one."""
    middle = lower / 2 + upper / 2
    return np.where(middle < upper, middle, lower)


def pr_curve(*, gold: Column, scores: Column, positive: Label) -> Curve:
    """Try every threshold on ``scores``, where a higher score means more likely ``positive``.

    >>> curve = pr_curve(gold=[1, 1, 0], scores=[0.8, 0.5, 0.2], positive=1)
    >>> curve.best().threshold
    0.35
    """
    is_positive, values = scored_items(gold, "scores", scores, positive)
    ranked, hits = _ranking(values, is_positive)
    tp, fp = np.cumsum(hits, dtype=np.intp), np.cumsum(~hits, dtype=np.intp)
    last = np.append(ranked[1:] != ranked[:-1], True)  # ties move together
    return Curve(ranked, tp, fp) if last.all() else Curve(ranked[last], tp[last], fp[last])


def roc_curve(*, gold: Column, scores: Column, positive: Label) -> RocCurve:
    """The true positive rate against the false positive rate, at every threshold.

    >>> roc_curve(gold=[1, 0, 1, 0], scores=[0.9, 0.6, 0.4, 0.1], positive=1)
    ROC curve: 5 points from 4 items, of which 2 are positive; AUC 0.750
    """
    curve = pr_curve(gold=gold, scores=scores, positive=positive)
    if curve.at(-math.inf).fp == 0:
        raise ValueError(
            f"Every item in gold is {plain(positive)!r}, so the false positive rate is 0 / 0."
        )
    return RocCurve(curve)


def _ranking(scores: Floats, is_positive: NDArray[np.bool_]) -> tuple[Floats, NDArray[np.bool_]]:
    """The scores from highest to lowest, and whether each belongs to a positive item."""
    # Sorting the two classes apart and merging them is quicker than ranking them together.
    positives = np.count_nonzero(is_positive)
    both = np.append(np.sort(scores.compress(is_positive)), np.sort(scores.compress(~is_positive)))
    order = np.argsort(both, kind="stable")
    return both.take(order)[::-1], (order < positives)[::-1]
