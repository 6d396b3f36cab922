"""Accuracy, precision, recall, F-beta and kappa, and averages over the classes.

First come the formulas, as on the slides. A ``Count`` is one number, or an array with a number for
each of many test sets. Then come the functions that you call, which also show their working.
"""

import math
from collections.abc import Callable, Sequence
from functools import partial
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from course_eval._checks import arguments, choices
from course_eval._checks.arguments import Column
from course_eval._checks.labels import Label
from course_eval.confusion import ClassCounts, ConfusionMatrix
from course_eval.counts import Counts, Outcomes
from course_eval.results import working
from course_eval.results.report import Report
from course_eval.results.working import Score, worked
from course_eval.text import decimal

Count = TypeVar("Count", float, NDArray[np.float64])
Data = Outcomes | ConfusionMatrix | ClassCounts


def accuracy_formula(right: Count, n: Count) -> Count:
    """With two classes, the items that are right are tp + tn."""
    return right / n


def precision_formula(tp: Count, fp: Count) -> Count:
    return tp / (tp + fp)


def recall_formula(tp: Count, fn: Count) -> Count:
    return tp / (tp + fn)


def f_formula(tp: Count, fp: Count, fn: Count, beta: float) -> Count:
    """The slide's (1 + β²)PR / (β²P + R), with the counts put in for P and R.

    This form also has a value, 0, when the system selects nothing and P is 0 / 0.
    """
    return (1 + beta**2) * tp / ((1 + beta**2) * tp + fp + beta**2 * fn)


def kappa_formula(observed: Count, by_chance: Count) -> Count:
    return (observed - by_chance) / (1 - by_chance)


def average_formula(scores: Sequence[float], weights: Sequence[int]) -> float:
    return math.fsum(w * score for w, score in zip(weights, scores, strict=True)) / sum(weights)


def accuracy(data: Data) -> Score:
    """The share of all items that the system got right. A set is right only if all of it is.

    >>> accuracy(Counts(tp=25, fp=5, fn=10, tn=10))
    accuracy = (tp + tn) / n = (25 + 10) / 50 = 0.700
    """
    if isinstance(data, Outcomes):
        name, right, n = "accuracy", data.tp + data.tn, data.n
        steps = f"(tp + tn) / n = ({data.tp} + {data.tn}) / {n}"
    else:
        counts = _by_class(data)
        name, right, n = working.accuracy_name(counts._kind), counts._right, counts.n
        steps = f"right / n = {right} / {n}"
    return worked(name, steps, "there are no items", accuracy_formula, right, n)


def precision(
    data: Data,
    *,
    positive: Label | None = None,
    average: str | None = None,
    labels: Column | None = None,
) -> Score:
    """Of the items that the system selected, the share that are positive.

    >>> precision(Counts(tp=25, fp=5, fn=10, tn=10))
    precision = tp / (tp + fp) = 25 / (25 + 5) = 0.833
    """

    def score(c: Outcomes) -> Score:
        steps = f"tp / (tp + fp) = {c.tp} / ({c.tp} + {c.fp})"
        return worked("precision", steps, "nothing was selected", precision_formula, c.tp, c.fp)

    return _over_classes(score, data, positive, average, labels)


def recall(
    data: Data,
    *,
    positive: Label | None = None,
    average: str | None = None,
    labels: Column | None = None,
) -> Score:
    """Of the items that are positive, the share that the system selected.

    >>> recall(Counts(tp=25, fp=5, fn=10, tn=10))
    recall = tp / (tp + fn) = 25 / (25 + 10) = 0.714
    """

    def score(c: Outcomes) -> Score:
        steps = f"tp / (tp + fn) = {c.tp} / ({c.tp} + {c.fn})"
        return worked("recall", steps, "there was nothing to find", recall_formula, c.tp, c.fn)

    return _over_classes(score, data, positive, average, labels)


def f_score(
    data: Data,
    *,
    beta: float = 1,
    positive: Label | None = None,
    average: str | None = None,
    labels: Column | None = None,
) -> Score:
    """A harmonic mean of precision and recall. The larger β is, the more recall counts.

    >>> f_score(Counts(tp=25, fp=5, fn=10, tn=10))
    F1 = 2tp / (2tp + fp + fn) = 50 / (50 + 5 + 10) = 0.769
    >>> f_score(Counts(tp=25, fp=5, fn=10, tn=10), beta=2)
    F2 = 5tp / (5tp + fp + 4fn) = 125 / (125 + 5 + 40) = 0.735
    """
    beta = arguments.beta(beta)

    def score(c: Outcomes) -> Score:
        steps = working.f_steps(c.tp, c.fp, c.fn, beta)
        if_zero = "nothing was selected and there was nothing to find"
        return worked(f"F{beta:g}", steps, if_zero, f_formula, c.tp, c.fp, c.fn, beta)

    return _over_classes(score, data, positive, average, labels)


def _over_classes(
    score: Callable[[Outcomes], Score],
    data: Data,
    positive: Label | None,
    average: str | None,
    labels: Column | None,
) -> Score:
    """The score of the ``positive`` class, or an ``average`` over the classes in ``labels``."""
    if isinstance(data, Outcomes):
        choices.require_none(positive, average, labels)
        return score(data)
    every_class = _by_class(data)
    counts = every_class._only(labels)
    choices.require_one(counts.labels, positive, average)
    if average is None:
        return score(counts.one_vs_rest(positive)).of_class(positive)

    notes = working.class_notes(counts._tables, every_class.labels)
    if average == "micro":  # add up the tables, and then score once
        return score(counts.pooled()).averaged("micro", notes)

    # Macro gives each class one vote. Weighted gives it a vote for each of its gold items.
    tables = counts.per_class()
    scores = {label: score(c) for label, c in tables.items()}
    values = [0.0 if math.isnan(value) else value for value in scores.values()]
    weights = [1 if average == "macro" else c.tp + c.fn for c in tables.values()]
    name, steps = score(counts.pooled()).name, working.average_steps(values, weights, average)
    mean = worked(name, steps, "none of the classes occurs", average_formula, values, weights)
    return mean.averaged(average, notes + working.undefined_notes(scores))


def kappa(matrix: ConfusionMatrix | Counts, *, weights: str | None = None) -> Score:
    """Cohen's kappa: how far two people's agreement goes from chance (0) towards perfect (1).

    Chance is how often they would agree if each gave their labels to items picked at random.
    For labels on a scale, ``weights`` gives a near miss part of the credit: 1 − d if they are
    ``"linear"`` and 1 − d² if ``"quadratic"``, where d is the share of the scale between the two.

    >>> kappa(ConfusionMatrix.from_table([[20, 5], [10, 15]], labels=["yes", "no"], rows="system"))
    kappa = (observed − chance) / (1 − chance) = (0.700 − 0.500) / (1 − 0.500) = 0.400
    """
    if isinstance(matrix, Counts):
        matrix = ConfusionMatrix._of_counts(matrix)
    if not isinstance(matrix, ConfusionMatrix):
        raise choices.wrong_data(matrix, "a ConfusionMatrix, with one label to an item")
    table, k = matrix.table, len(matrix.labels)
    name, notes, credit = "kappa", tuple[str, ...](), np.eye(k)
    if weights is not None:
        notes = (choices.scale_of(weights, matrix.labels, known=matrix._order_is_known),)
        distance = abs(np.arange(k) - np.arange(k)[:, None]) / max(k - 1, 1)
        name, credit = f"{weights} kappa", 1 - distance ** (1 if weights == "linear" else 2)
    observed = float(np.vdot(credit, table)) / matrix.n
    by_chance = float(table.sum(axis=1) @ credit @ table.sum(axis=0)) / matrix.n**2
    numbers = f"({decimal(observed)} − {decimal(by_chance)}) / (1 − {decimal(by_chance)})"
    steps = f"(observed − chance) / (1 − chance) = {numbers}"
    score = worked(name, steps, "only one label was used", kappa_formula, observed, by_chance)
    return Score(score, name, steps, score.notes + notes)


def report(
    matrix: ConfusionMatrix | ClassCounts, *, beta: float = 1, labels: Column | None = None
) -> Report:
    """Precision, recall and F for each class, with the macro, micro and weighted averages.

    >>> report(ConfusionMatrix.from_labels(gold=list("aaab"), predicted=list("abbb")))
    class             precision  recall     F1  support
    a                     1.000   0.333  0.500        3
    b                     0.333   1.000  0.500        1
    macro average         0.667   0.667  0.500        4
    micro average         0.500   0.500  0.500        4
    weighted average      0.833   0.500  0.500        4
    accuracy = right / n = 2 / 4 = 0.500
    """
    every_class = _by_class(matrix)
    counts = every_class._only(labels)
    metrics = [partial(precision), partial(recall), partial(f_score, beta=beta)]
    rows = [(label, [m(c) for m in metrics], c.tp + c.fn) for label, c in counts._tables.items()]
    support = sum(row[2] for row in rows)
    for average in choices.AVERAGES:
        rows.append((f"{average} average", [m(counts, average=average) for m in metrics], support))
    notes = working.report_notes(counts._tables, every_class.labels)
    return Report(accuracy(matrix), ("precision", "recall", f"F{beta:g}"), rows, notes)


def _by_class(data: object) -> ClassCounts:
    if isinstance(data, ConfusionMatrix):
        return data.class_counts
    if isinstance(data, ClassCounts):
        return data
    raise choices.wrong_data(data, "a ConfusionMatrix or ClassCounts")
