"""Intervals for any score, the bootstrap, and the permutation test.

`plain_bootstrap` and `plain_permutation` are the two methods in full, item by item. The functions
that you call draw the same thing far faster, with the code in _engine/, and a test checks that the
two agree. With ``groups=``, such as each item's document, read "group" wherever it says "item".

The percentile bootstrap is too narrow with few items, rare classes or few groups. So the intervals
are those of jackknife.py, unless you ask for ``method="percentile"``.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from course_eval import jackknife
from course_eval._checks import arguments
from course_eval._checks.arguments import Column
from course_eval._checks.labels import Label
from course_eval._checks.warn import warn
from course_eval._engine import auc
from course_eval._engine.draws import Draws, needed_by
from course_eval._engine.inputs import ColumnOrRuns, Trial, one_system, several_systems
from course_eval._engine.scorer import Metric
from course_eval.confusion import ConfusionMatrix
from course_eval.counts import Counts
from course_eval.jackknife import Unit
from course_eval.results.inference import ROUNDING_ERROR, Interval, Result, check_alternative
from course_eval.text import decimal, plural


def plain_bootstrap(
    score: Callable[[list[Unit]], float], items: Sequence[Unit], resamples: int, seed: int = 0
) -> list[float]:
    """The scores of new test sets, each drawn from ours with replacement.

    >>> plain_bootstrap(sum, [1, 1, 1, 0], resamples=5)
    [3, 0, 3, 3, 4]
    """
    rng = np.random.RandomState(seed)
    scores = []
    for _ in range(resamples):
        drawn = []
        for _ in range(len(items)):
            drawn.append(items[rng.randint(len(items))])  # any item, even one drawn already
        scores.append(score(drawn))
    return scores


def plain_permutation(
    score: Callable[[list[Unit]], float], a: list[Unit], b: list[Unit], shuffles: int, seed: int = 0
) -> list[float]:
    """The differences that luck gives, if either system could have given either answer.

    >>> plain_permutation(sum, a=[1, 1, 1, 0], b=[0, 0, 1, 0], shuffles=5)
    [2, 0, 0, 2, 0]
    """
    rng = np.random.RandomState(seed)
    differences = []
    for _ in range(shuffles):
        first, second = a.copy(), b.copy()
        for i in range(len(a)):
            if rng.random_sample() < 0.5:  # toss a coin, and on heads swap the two answers
                first[i], second[i] = b[i], a[i]
        differences.append(score(first) - score(second))
    return differences


def bootstrap_interval(
    metric: Metric,
    matrix: ConfusionMatrix | Counts | None = None,
    *,
    gold: Column | None = None,
    predicted: ColumnOrRuns | None = None,
    positive: Label | None = None,
    average: str | None = None,
    labels: Column | None = None,
    groups: Column | None = None,
    confidence: float = 0.95,
    method: str = "jackknife",
    resamples: int = 10_000,
    seed: int = 0,
) -> Interval:
    """A confidence interval for one system's score, from its counts or from its answers.

    >>> from course_eval import f_score
    >>> counts = Counts(tp=480, fp=160, fn=120, tn=240)
    >>> bootstrap_interval(f_score, counts)
    F1 = 0.774, 95% interval [0.748, 0.800] (adjusted jackknife)
    >>> bootstrap_interval(f_score, counts, method="percentile")
    F1 = 0.774, 95% interval [0.747, 0.800] (percentile bootstrap, 10,000 resamples)
    """
    scope, draws = (positive, average, labels), needed_by(method, resamples, seed)
    trial = one_system(metric, matrix, gold, predicted, groups, scope, takes_runs=not draws)
    found = interval_of(trial, [0], draws, confidence)
    name = trial.scorer.metric_name if isinstance(matrix, Counts) else found.name
    return replace(found, name=name, notes=found.notes + trial.notes("the system"))


def bootstrap_difference(
    metric: Metric,
    *,
    gold: Column,
    a: ColumnOrRuns,
    b: ColumnOrRuns,
    positive: Label | None = None,
    average: str | None = None,
    labels: Column | None = None,
    groups: Column | None = None,
    confidence: float = 0.95,
    method: str = "jackknife",
    resamples: int = 10_000,
    seed: int = 0,
) -> Interval:
    """A confidence interval for A's score minus B's. Both are always scored on the same items.

    >>> from course_eval import accuracy
    >>> gain = bootstrap_difference(accuracy, gold=[1, 0] * 50, a=[1, 0] * 50, b=[1] * 100)
    >>> round(gain.low, 2), round(gain.high, 2)
    (0.38, 0.6)
    """
    scope, draws = (positive, average, labels), needed_by(method, resamples, seed)
    trial = several_systems(metric, gold, {"a": a, "b": b}, groups, scope, takes_runs=not draws)
    found = interval_of(trial, [0, 1], draws, confidence)
    return replace(found, notes=found.notes + trial.notes("A", "B"))


def auc_interval(
    *,
    gold: Column,
    scores: Column,
    positive: Label,
    groups: Column | None = None,
    confidence: float = 0.95,
) -> Interval:
    """A confidence interval for the area under the ROC curve, by the adjusted jackknife.

    >>> auc_interval(gold=[1, 0, 1, 0] * 50, scores=[0.9, 0.6, 0.4, 0.1] * 50, positive=1)
    AUC = 0.750, 95% interval [0.674, 0.821] (adjusted jackknife)
    """
    confidence = arguments.proportion("confidence", confidence, ends=False)
    spread, basis = auc.measure(gold, scores, positive, groups)
    return jackknife.interval("AUC", spread, confidence, basis)


def permutation_test(
    metric: Metric,
    *,
    gold: Column,
    a: Column,
    b: Column,
    positive: Label | None = None,
    average: str | None = None,
    labels: Column | None = None,
    groups: Column | None = None,
    alternative: str = "two-sided",
    resamples: int = 10_000,
    seed: int = 0,
) -> Result:
    """Could swapping A's and B's answers at random give a difference as large as the real one?

    It asks whether the systems are interchangeable. `compare` asks whether their scores are equal.

    >>> from course_eval import accuracy
    >>> gold = [1, 0] * 50
    >>> permutation_test(accuracy, gold=gold, a=gold, b=[1] * 100, resamples=999).pvalue
    0.001
    """
    trial = several_systems(metric, gold, {"a": a, "b": b}, groups, (positive, average, labels))
    test = shuffle_test(trial, ["a", "b"], Draws(resamples, seed), alternative)
    return replace(test, notes=test.notes + trial.notes("A", "B"))


def interval_of(
    trial: Trial, systems: Sequence[int], draws: Draws | None, confidence: float = 0.95
) -> Interval:
    """For the score of the one system at this position, or for the difference between two."""
    confidence = arguments.proportion("confidence", confidence, ends=False)
    name = f"A − B in {trial.scorer.name}" if systems[1:] else trial.scorer.name
    if draws:
        return _percentiles(name, trial, [trial.systems[i] for i in systems], draws, confidence)
    spread = trial.changes.between(*systems) if systems[1:] else trial.changes.of(*systems)
    return jackknife.interval(name, spread, confidence, trial.basis)


def _percentiles(
    name: str, trial: Trial, systems: list[str], draws: Draws, confidence: float
) -> Interval:
    """The middle 95% of the resamples' scores, or whatever share ``confidence`` asks for."""
    first, *second = map(trial.score, systems)
    estimate, scorer = first - sum(second), trial.scorer
    units = trial.answers.units(*systems) if second else trial.units[systems[0]]
    scores = draws.bootstrap(scorer, units)
    defined = scores[~np.isnan(scores)]
    if len(defined) == 0:
        raise ValueError(f"The {scorer.name} was undefined in every resample. Take more of them.")

    low, high = np.quantile(defined, [(1 - confidence) / 2, (1 + confidence) / 2])

    left_out = len(scores) - len(defined)
    undefined = f"Left out: {plural(left_out, 'resample')} whose score was 0 / 0."
    found = Interval(
        estimate=estimate,
        low=float(low),
        high=float(high),
        confidence=confidence,
        name=name,
        method=f"percentile bootstrap, {plural(len(scores), 'resample')}{trial.basis}",
        notes=(undefined,) if left_out else (),
    )
    if found.has_width and found.includes(estimate):
        return found
    doubt = (
        "a percentile interval has no width, or misses its own estimate, because the bootstrap "
        "cannot draw what the test set lacks. Leave out method= for an interval that holds."
    )
    warn(doubt)
    return replace(found, warnings=(doubt,))


def shuffle_test(trial: Trial, pair: Sequence[str], draws: Draws, alternative: str) -> Result:
    """p = (shuffles at least as extreme + 1) / (shuffles + 1).

    The real arrangement counts as one more shuffle, so p is never 0.
    """
    check_alternative(alternative)
    score_a, score_b = map(trial.score, pair)
    observed = score_a - score_b
    shuffled = draws.shuffles(trial.scorer, trial.answers.units(*pair, in_either_order=True))

    beyond = {
        "two-sided": np.abs(shuffled) - abs(observed),
        "greater": shuffled - observed,
        "less": observed - shuffled,
    }[alternative]
    size = np.nanmax(np.abs(np.append(shuffled, [score_a, score_b])))
    undefined = int(np.isnan(shuffled).sum())
    extreme = int((beyond >= -ROUNDING_ERROR * size).sum()) + undefined  # ties count
    p = (extreme + 1) / (len(shuffled) + 1)

    notes = [f"p = ({extreme:,} + 1) / ({len(shuffled):,} + 1), from the shuffles as extreme."]
    if undefined:
        notes.append(f"{undefined:,} shuffles gave 0 / 0; to be safe, they count as extreme.")
    swapped = "set of answers to a group" if trial.basis.groups else "answer to an item"
    return Result(
        statistic=observed,
        pvalue=p,
        alternative=alternative,
        method=f"Paired permutation test{trial.basis}",
        null=f"A and B are interchangeable: either could have given either {swapped}.",
        working=f"A − B in {trial.scorer.name} = {decimal(score_a)} − {decimal(score_b)} = "
        f"{decimal(observed)}",
        notes=tuple(notes),
    )
