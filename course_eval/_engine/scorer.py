"""Applies a metric to many test sets at once, as metrics.py does to one."""

import inspect
import math
from collections.abc import Callable, Sequence
from contextlib import suppress
from copy import copy
from functools import cached_property, partial
from itertools import compress
from typing import Any, Self

import numpy as np
import pandas as pd

from course_eval import metrics
from course_eval._checks import arguments, choices
from course_eval._checks.arguments import Array, Column
from course_eval._checks.labels import Label, chosen, position_of
from course_eval._engine.direction import Scale
from course_eval._engine.units import Sums, Tally, Units
from course_eval.counts import Counts, SpanCounts
from course_eval.results import working
from course_eval.text import listing

Metric = Callable[[Counts], float]

_OURS = (metrics.accuracy, metrics.precision, metrics.recall, metrics.f_score, metrics.kappa)
_ANY_COUNTS = Counts(tp=1, fp=1, fn=1, tn=1)


class Scorer:
    """A metric, with the choice of classes to apply it to."""

    _undefined: tuple[type[Exception], ...] = (ZeroDivisionError,)

    def __init__(
        self,
        metric: Metric,
        units: Units,
        given: Array,
        positive: Label | None,
        average: str | None,
        labels: Column | None,
    ) -> None:
        """``given`` says of each system and class whether the system ever gives it."""
        _require_metric(metric)
        self._metric, self._kind, self._average = metric, units.kind, average
        self._function, self._options = _unwrapped(metric)
        self.is_accuracy = self.is_a(metrics.accuracy)
        self._is_kappa = self._function is metrics.kappa and positive is None and average is None
        if self._function is metrics.kappa and self._options.get("weights") is not None:
            raise ValueError(
                "Intervals and tests work from each class's counts, which do not say how far "
                "apart two labels were, so they cannot weight kappa. Leave out weights=."
            )
        if self._is_kappa and units.kind != "labels":
            raise ValueError("Kappa needs one label to an item. For sets, use F1.")

        sums = units.sums
        in_gold = list(compress(units.classes, sums.tp + sums.fn))
        kept = units.classes if labels is None else chosen(labels, units.classes, in_gold)
        self._scope = "" if labels is None else _scope(kept)
        whole_table = self.is_accuracy or self._is_kappa
        if whole_table and not set(in_gold) <= set(kept):
            raise ValueError(
                f"{self.metric_name.capitalize()} counts every item, but labels leaves out gold "
                "classes. To score only those listed, use F1 with average='micro'."
            )
        if not whole_table or positive is not None or average is not None:
            choices.require_one(kept, positive, average)
        place = {label: row for row, label in enumerate(units.classes)}
        self.named_rows = [place[label] for label in kept if labels is not None]
        if positive is not None:
            kept = [kept[position_of(positive, kept)]]
        elif labels is None and average in ("macro", "weighted"):
            kept = in_gold  # a stray answer is a mistake, and not a class with a vote of its own
        absent = sums.tp + sums.fn == 0
        occurs = ~absent | given.any(axis=0)
        # A listed class that only some systems give must still be in every system's average.
        self._always_votes = absent & ~given.all(axis=0)
        self.rows = [place[x] for x in kept if occurs[place[x]] or positive is not None]
        if self.is_accuracy:  # which class an item has makes no difference to it
            self.rows = self.rows[:1]
        if not self.rows:
            raise ValueError("No class that is to be scored occurs, so there is nothing to score.")
        self._positive, self._most = positive, int(sums.n) * len(units.classes)

    def is_a(self, metric: Callable[..., float]) -> bool:
        return self._function is metric

    @property
    def metric_name(self) -> str:
        if self._function is metrics.f_score:
            return f"F{arguments.beta(self._options.get('beta', 1)):g}"
        return str(getattr(self._function, "__name__", "score")).replace("<lambda>", "score")

    @property
    def short_name(self) -> str:
        """Without the list of classes."""
        if self.is_accuracy:
            return working.accuracy_name(self._kind)
        name = f"span {self.metric_name}" if self._kind == "spans" else self.metric_name
        if self._positive is not None:
            return f"{name} of {working.class_name(self._positive)}"
        return f"{self._average} {name}" if self._average else name

    @property
    def name(self) -> str:
        return self.short_name + (self._scope if self._average and not self.is_accuracy else "")

    @cached_property
    def scale(self) -> Scale:
        if self._function in _OURS:
            return Scale(1, -1 if self.is_a(metrics.kappa) else 0, 1)
        return Scale.of(self.lenient()._call, self._most)

    def observed(self, units: Units, system: int = 0, name: str = "") -> float:
        """The score on the real test set."""
        (score,) = self(units.tallies[system] @ units.weights[:, None])
        if math.isnan(score):
            raise ValueError(
                f"The {self.name} is undefined (0 / 0) on this test set{name and f' for {name}'}, "
                "so there is nothing to resample. Use a score that is defined here, such as F1 or "
                "accuracy."
            )
        return float(score)

    def __call__(self, totals: Array) -> Array:
        """The score of each column of added-up tallies, or NaN where it is undefined."""
        sums = Sums.of(totals)
        tp, fp, fn = (cell[self.rows] for cell in sums[:3])
        terms = self._terms(tp, fp, fn, sums.n, np.c_[self.rows])
        return self._score(terms.sum(axis=1), sums.right, sums.n)

    def with_each(self, total: Sums, tallies: Sequence[tuple[Tally, int]]) -> list[Array]:
        """For each tally and factor, the scores once each column, times that, joins ``total``.

        Only the classes that a column touches are scored again.
        """
        k, ends = len(total.tp), np.cumsum([0, *(x.shape[1] for x, _ in tallies)])
        parts = [(x.row, x.col + ends[i], x.data * times) for i, (x, times) in enumerate(tallies)]
        row, col, data = np.concatenate(parts, axis=1)
        right, n = both = np.repeat(np.array(total[3:])[:, None], ends[-1], axis=1)
        of_items = row >= 3 * k
        both[row[of_items] - 3 * k, col[of_items]] += data[of_items]
        outcome, label = np.divmod(row, k)
        scored = ~of_items & np.isin(label, self.rows)
        place, touched = pd.factorize((col * k + label)[scored])
        column, label = np.divmod(touched, k)
        before = np.array(total[:3])[:, label]
        after = before.copy()
        after[outcome[scored], place] += data[scored]

        # A class that is not touched changes only through n, which takes few values.
        which, sizes = pd.factorize(n)
        tp, fp, fn = np.array(total[:3])[:, self.rows, None] + 0 * sizes
        made_up = self.lenient()
        terms = made_up._terms(tp, fp, fn, sizes, np.c_[self.rows]).sum(axis=1)[:, which]
        new, old = (made_up._terms(x[0], x[1], x[2], n[column], label) for x in (after, before))
        for term, change in zip(terms, new - old, strict=True):
            np.add.at(term, column, change)
        return np.split(made_up._score(terms, right, n), ends[1:-1])

    def lenient(self) -> Self:
        """For made-up tables, where an own metric may meet the logarithm of 0, say."""
        lenient = copy(self)
        lenient._undefined = (ArithmeticError, ValueError)
        return lenient

    def _terms(self, tp: Array, fp: Array, fn: Array, n: Array, label: Array) -> Array:
        """What each class adds to the sums that `_score` is a function of."""
        if self.is_accuracy:
            return np.zeros((0, *tp.shape))
        if self._is_kappa:
            return np.array([(tp + fp) / np.maximum(n, 1) * (tp + fn) / np.maximum(n, 1)])
        tn, occurs = np.maximum(n - tp - fp - fn, 0), tp + fp + fn > 0
        if self._average in (None, "micro"):
            return np.array([tp, fp, fn, tn * occurs if self._average else tn])
        scores = np.zeros(occurs.shape)
        with np.errstate(invalid="ignore", divide="ignore"):
            scores[occurs] = self._formula(tp[occurs], fp[occurs], fn[occurs], tn[occurs])
        weights = occurs | self._always_votes[label] if self._average == "macro" else tp + fn
        return np.array([np.nan_to_num(scores) * weights, weights])

    def _score(self, terms: Array, right: Array, n: Array) -> Array:
        with np.errstate(invalid="ignore", divide="ignore"):
            if self.is_accuracy:
                return metrics.accuracy_formula(right, n)
            if self._is_kappa:
                by_chance = terms[0].round(15)  # so that with one label left it is exactly 1
                return metrics.kappa_formula(metrics.accuracy_formula(right, n), by_chance)
            if self._average in (None, "micro"):
                return self._formula(*terms)
            return np.where(terms[1] > 0, terms[0] / terms[1], math.nan)

    def _formula(self, tp: Array, fp: Array, fn: Array, tn: Array) -> Array:
        if self._function is metrics.precision:
            return metrics.precision_formula(tp, fp)
        if self._function is metrics.recall:
            return metrics.recall_formula(tp, fn)
        if self._function is metrics.f_score:
            return metrics.f_formula(tp, fp, fn, arguments.beta(self._options.get("beta", 1)))
        # Somebody's own function may branch or call math, so it gets one table at a time.
        tables, place = np.unique(np.column_stack([tp, fp, fn, tn]), axis=0, return_inverse=True)
        return np.array([self._call(*table) for table in tables.tolist()], float)[place.ravel()]

    def _call(self, tp: int, fp: int, fn: int, tn: int) -> float:
        three = {"tp": tp, "fp": fp, "fn": fn}
        counts: Any = SpanCounts(**three) if self._kind == "spans" else Counts(**three, tn=tn)
        try:
            value = self._metric(counts)
        except self._undefined:
            return math.nan
        if not hasattr(value, "__float__") or np.ndim(value):
            raise TypeError(f"The metric must return a number, but it returned {value!r}.")
        return float(value) if math.isfinite(value) else math.nan


def _scope(classes: Any) -> str:
    return f" over {listing(classes) if len(classes) <= 4 else f'{len(classes):,} classes'}"


def _unwrapped(metric: Metric) -> tuple[Any, dict[str, Any]]:
    if isinstance(metric, partial) and not metric.args:
        return metric.func, metric.keywords
    return metric, {}


def _require_metric(metric: Metric) -> None:
    if not callable(metric):
        raise TypeError(
            f"The metric must be a function of Counts, such as ce.f_score, not {metric!r}."
        )
    if isinstance(metric, partial) and {"positive", "average", "labels"} & set(metric.keywords):
        raise ValueError(
            "Give positive=, average= and labels= to this call, not to functools.partial."
        )
    try:
        with suppress(ValueError):  # a function written in C may not tell its signature
            inspect.signature(metric).bind(_ANY_COUNTS)
    except TypeError as error:
        raise TypeError(
            f"The metric must be a function of Counts alone, as ce.f_score is ({error})."
        ) from None
