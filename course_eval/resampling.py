"""The bootstrap and the permutation test, which work for any score.

`plain_bootstrap` and `plain_permutation` are the two methods in full, item by item. The functions
that you call draw the same thing far faster, with the code in _engine/, and a test checks that the
two agree. With ``groups=``, such as each item's document, read "group" wherever it says "item".
"""

from collections.abc import Callable, Sequence
from typing import TypeVar

import numpy as np

from course_eval._checks import arguments
from course_eval._checks.arguments import Column
from course_eval._checks.labels import Label
from course_eval._engine import doubts, draws
from course_eval._engine.inputs import one_system, several_systems
from course_eval._engine.scorer import Metric, Scorer
from course_eval._engine.units import Answers, Units
from course_eval.confusion import ConfusionMatrix
from course_eval.counts import Counts
from course_eval.results.inference import ROUNDING_ERROR, Interval, Result, check_alternative
from course_eval.text import decimal, plural

Item = TypeVar("Item")


def plain_bootstrap(
    score: Callable[[list[Item]], float], items: Sequence[Item], resamples: int, seed: int = 0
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
    score: Callable[[list[Item]], float], a: list[Item], b: list[Item], shuffles: int, seed: int = 0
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
    predicted: Column | None = None,
    positive: Label | None = None,
    average: str | None = None,
    labels: Column | None = None,
    groups: Column | None = None,
    confidence: float = 0.95,
    resamples: int = 10_000,
    seed: int = 0,
) -> Interval:
    """A confidence interval for one system's score, from its counts or from its answers.

    >>> from course_eval import f_score
    >>> bootstrap_interval(f_score, Counts(tp=480, fp=160, fn=120, tn=240))
    F1 = 0.774, 95% interval [0.747, 0.800] (percentile bootstrap, 10,000 resamples)
    """
    how = (positive, average, labels)
    units, scorer, name, found = one_system(metric, matrix, gold, predicted, groups, *how)
    interval = percentile_interval(name, scorer, units, confidence, resamples, seed)
    return doubts.attach(interval, found + doubts.about_interval(interval))


def bootstrap_difference(
    metric: Metric,
    *,
    gold: Column,
    a: Column,
    b: Column,
    positive: Label | None = None,
    average: str | None = None,
    labels: Column | None = None,
    groups: Column | None = None,
    confidence: float = 0.95,
    resamples: int = 10_000,
    seed: int = 0,
) -> Interval:
    """A confidence interval for A's score minus B's. Both are scored on each resample.

    >>> from course_eval import accuracy
    >>> gain = bootstrap_difference(accuracy, gold=[1, 0] * 50, a=[1, 0] * 50, b=[1] * 100)
    >>> round(gain.low, 2), round(gain.high, 2)
    (0.4, 0.6)
    """
    how = (positive, average, labels)
    answers, scorer, found = several_systems(metric, gold, {"a": a, "b": b}, groups, *how)
    name, units = f"A − B in {scorer.name}", answers.units("a", "b")
    interval = percentile_interval(name, scorer, units, confidence, resamples, seed)
    return doubts.attach(interval, found + doubts.about_interval(interval))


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

    >>> from course_eval import accuracy
    >>> gold = [1, 0] * 50
    >>> permutation_test(accuracy, gold=gold, a=gold, b=[1] * 100, resamples=999).pvalue
    0.001
    """
    how = (positive, average, labels)
    answers, scorer, found = several_systems(metric, gold, {"a": a, "b": b}, groups, *how)
    test = shuffle_test(scorer, answers, ("a", "b"), alternative, resamples, seed)
    return doubts.attach(test, found)


def percentile_interval(
    name: str, scorer: Scorer, units: Units, confidence: float, resamples: int, seed: int
) -> Interval:
    """The middle 95% of the resamples' scores, or whatever share ``confidence`` asks for."""
    confidence = arguments.proportion("confidence", confidence, ends=False)
    first, *second = (scorer.observed(units, i) for i in range(len(units.tallies)))
    estimate = first - sum(second)
    scores = draws.bootstrap(scorer, units, resamples, seed)
    defined = scores[~np.isnan(scores)]
    if len(defined) == 0:
        raise ValueError(f"The {scorer.name} was undefined in every resample. Take more of them.")

    low, high = np.quantile(defined, [(1 - confidence) / 2, (1 + confidence) / 2])

    method, notes = f"percentile bootstrap, {plural(len(scores), 'resample')}", list[str]()
    if left_out := len(scores) - len(defined):
        notes.append(f"Left out: {plural(left_out, 'resample')} whose score was 0 / 0.")
    if units.grouped:
        method += f" of {len(units.weights):,} groups"
        notes += doubts.note_on_groups(len(units.weights))
    return Interval(
        estimate=estimate,
        low=float(low),
        high=float(high),
        confidence=confidence,
        name=name,
        method=method,
        notes=tuple(notes),
        off_centre=bool(abs(defined.mean() - estimate) > defined.std() / 2 + ROUNDING_ERROR),
    )


def shuffle_test(
    scorer: Scorer,
    answers: Answers,
    pair: tuple[str, str],
    alternative: str,
    resamples: int,
    seed: int,
) -> Result:
    """p = (shuffles at least as extreme + 1) / (shuffles + 1).

    The real arrangement counts as one more shuffle, so p is never 0.
    """
    check_alternative(alternative)
    score_a, score_b = (scorer.observed(answers.units(name)) for name in pair)
    observed = score_a - score_b
    units = answers.units(*pair, in_either_order=True)
    shuffled = draws.shuffles(scorer, units, resamples, seed)

    beyond = {
        "two-sided": np.abs(shuffled) - abs(observed),
        "greater": shuffled - observed,
        "less": observed - shuffled,
    }[alternative]
    rounding = ROUNDING_ERROR * np.nanmax(
        np.abs(np.append(shuffled, [score_a, score_b]))
    )  # ties count
    undefined = int(np.isnan(shuffled).sum())
    extreme = int((beyond >= -rounding).sum()) + undefined
    p = (extreme + 1) / (len(shuffled) + 1)

    notes = [f"p = ({extreme:,} + 1) / ({len(shuffled):,} + 1), from the shuffles as extreme."]
    if undefined:
        notes.append(f"{undefined:,} shuffles gave 0 / 0; to be safe, they count as extreme.")
    swapped = "set of answers to a group" if units.grouped else "answer to an item"
    return Result(
        statistic=observed,
        pvalue=p,
        alternative=alternative,
        method="Paired permutation test" + f" of {len(units.weights):,} groups" * units.grouped,
        null=f"A and B are interchangeable: either could have given either {swapped}.",
        working=f"A − B in {scorer.name} = {decimal(score_a)} − {decimal(score_b)} = "
        f"{decimal(observed)}",
        notes=tuple(notes),
    )
