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
from course_eval._engine.units import Answers, Sums, Tally
from course_eval.counts import Counts, SpanCounts
from course_eval.results import working
from course_eval.text import listing

Metric = Callable[[Counts], float]
Scope = tuple[Label | None, str | None, Column | None]
"""A call's ``positive``, ``average`` and ``labels``."""

_OURS = (metrics.accuracy, metrics.precision, metrics.recall, metrics.f_score, metrics.kappa)
_ANY_COUNTS = Counts(tp=1, fp=1, fn=1, tn=1)


class Scorer:
    """A metric, with the choice of classes to apply it to."""

    _undefined: tuple[type[Exception], ...] = (ZeroDivisionError,)

    def __init__(
        self, metric: Metric, scope: Scope, answers: Answers, sums: Sums, given: Array
    ) -> None:
        """``sums`` are any one system's, and ``given`` says which classes each system gives."""
        _require_metric(metric)
        positive, average, labels = scope
        self._metric, self._kind, self._average = metric, answers.kind, average
        self.function: Any = metric
        options = {}
        if isinstance(metric, partial) and not metric.args:
            self.function, options = metric.func, metric.keywords
        own_name = str(getattr(self.function, "__name__", "score"))
        self.metric_name = own_name.replace("<lambda>", "score")
        if self.function is metrics.f_score:
            self._beta = arguments.beta(options.get("beta", 1))
            self.metric_name = f"F{self._beta:g}"
        self.is_accuracy = self.function is metrics.accuracy
        self._is_kappa = self.function is metrics.kappa and positive is None and average is None
        if self.function is metrics.kappa and options.get("weights") is not None:
            raise ValueError(
                "Intervals and tests work from each class's counts, which do not say how far "
                "apart two labels were, so they cannot weight kappa. Leave out weights=."
            )
        if self._is_kappa and answers.kind != "labels":
            raise ValueError("Kappa needs one label to an item. For sets, use F1.")

        self._most = int(sums.n) * len(answers.classes)
        self._choose_rows(answers.classes, scope, sums.tp + sums.fn == 0, given)

        name = f"span {self.metric_name}" if self._kind == "spans" else self.metric_name
        if self.is_accuracy:
            name = working.accuracy_name(self._kind)
        elif positive is not None:
            name = f"{name} of {working.class_name(positive)}"
        elif average:
            name = f"{average} {name}"
        self.name = self.short_name = name
        if average and labels is not None and not self.is_accuracy:
            named = [answers.classes[row] for row in self.named_rows]
            self.name += f" over {listing(named) if len(named) <= 4 else f'{len(named):,} classes'}"

    def _choose_rows(
        self, classes: Sequence[Label], scope: Scope, absent: Array, given: Array
    ) -> None:
        """``rows`` has the positions of the scored classes, and ``named_rows`` of the listed."""
        positive, average, labels = scope
        in_gold = list(compress(classes, ~absent))
        kept = classes if labels is None else chosen(labels, classes, in_gold)
        whole_table = self.is_accuracy or self._is_kappa
        if whole_table and not set(in_gold) <= set(kept):
            raise ValueError(
                f"{self.metric_name.capitalize()} counts every item, but labels leaves out gold "
                "classes. To score only those listed, use F1 with average='micro'."
            )
        if not whole_table or positive is not None or average is not None:
            choices.require_one(kept, positive, average)
        place = {label: row for row, label in enumerate(classes)}
        self.named_rows = [place[label] for label in kept if labels is not None]
        if positive is not None:
            kept = [kept[position_of(positive, kept)]]
        elif labels is None and average in ("macro", "weighted"):
            kept = in_gold  # a stray answer is a mistake, and not a class with a vote of its own
        occurs = ~absent | given.any(axis=0)
        # A listed class that only some systems give must still be in every system's average.
        self._always_votes = absent & ~given.all(axis=0)
        self.rows = [place[x] for x in kept if occurs[place[x]] or positive is not None]
        if self.is_accuracy:  # which class an item has makes no difference to it
            self.rows = self.rows[:1]
        if not self.rows:
            raise ValueError("No class that is to be scored occurs, so there is nothing to score.")

    @cached_property
    def scale(self) -> Scale:
        if self.function in _OURS:
            return Scale(1, -1 if self.function is metrics.kappa else 0, 1)
        return Scale.of(self.lenient()._call, self._most)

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
        if self.function is metrics.precision:
            return metrics.precision_formula(tp, fp)
        if self.function is metrics.recall:
            return metrics.recall_formula(tp, fn)
        if self.function is metrics.f_score:
            return metrics.f_formula(tp, fp, fn, self._beta)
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
