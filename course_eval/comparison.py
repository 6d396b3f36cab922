"""A whole comparison on one test set: which system is better, by how much, and how sure are we?"""

from collections.abc import Mapping, Sequence
from itertools import combinations

from course_eval._checks.arguments import Column
from course_eval._checks.labels import Label
from course_eval._engine.doubts import about_shuffles
from course_eval._engine.inputs import several_systems
from course_eval._engine.scorer import Metric, Scorer
from course_eval._engine.units import Answers
from course_eval.paired import Agreement
from course_eval.resampling import percentile_interval, shuffle_test
from course_eval.results import write_up
from course_eval.results.inference import Interval, Result
from course_eval.results.write_up import Comparison, Experiment, Pair, Ranking
from course_eval.significance import holm, wilson_interval


def compare(
    metric: Metric,
    *,
    gold: Column,
    a: Column,
    b: Column,
    names: Sequence[str] = ("A", "B"),
    positive: Label | None = None,
    average: str | None = None,
    labels: Column | None = None,
    groups: Column | None = None,
    resamples: int = 10_000,
    seed: int = 0,
) -> Comparison:
    """Both scores, their difference, 95% confidence intervals and a two-sided paired test.

    >>> from course_eval import accuracy
    >>> result = compare(accuracy, gold=[1, 0] * 6, a=[1, 0] * 6, b=[1] * 12)
    >>> round(result.difference.estimate, 3), round(result.test.pvalue, 3)
    (0.5, 0.031)
    """
    first, second = write_up.system_names(names, most=2)
    how = (positive, average, labels)
    answers, scorer, doubts = several_systems(metric, gold, {"a": a, "b": b}, groups, *how)
    score_a, score_b = (_score(scorer, answers, name, resamples, seed) for name in "ab")
    difference, test = _pair(scorer, answers, ("a", "b"), resamples, seed)
    intervals = [score_a, score_b, difference]
    experiment = Experiment.of(
        answers, scorer.name, _test_name(scorer, answers, resamples), intervals, doubts
    )
    return Comparison(experiment, score_a, score_b, difference, test, (first, second))


def compare_all(
    metric: Metric,
    *,
    gold: Column,
    systems: Mapping[str, Column],
    positive: Label | None = None,
    average: str | None = None,
    labels: Column | None = None,
    groups: Column | None = None,
    resamples: int = 10_000,
    seed: int = 0,
) -> Ranking:
    """`compare` for every pair of systems, with Holm's correction for the number of tests.

    >>> from course_eval import accuracy
    >>> gold = [1, 0] * 10
    >>> systems = {"new": gold, "old": [0, 1] + gold[2:], "always 1": [1] * 20}
    >>> table = compare_all(accuracy, gold=gold, systems=systems).to_frame()
    >>> table.loc[("new", "always 1"), ["p", "Holm p"]].round(3).tolist()
    [0.002, 0.006]
    """
    columns, names = write_up.named_columns(systems)
    how = (positive, average, labels)
    answers, scorer, doubts = several_systems(metric, gold, columns, groups, *how)
    scores = {key: _score(scorer, answers, key, resamples, seed) for key in columns}
    best_first = sorted(scores, key=lambda key: -scores[key].estimate)

    results = {x: _pair(scorer, answers, x, resamples, seed) for x in combinations(best_first, 2)}
    adjusted = holm([test.pvalue for _, test in results.values()])
    if not _is_a_proportion(scorer, answers):
        doubts += about_shuffles(resamples, tests=len(results))

    pairs = [
        Pair(names[a], names[b], difference, test.pvalue, p)
        for ((a, b), (difference, test)), p in zip(results.items(), adjusted, strict=True)
    ]
    intervals = [*scores.values(), *(pair.difference for pair in pairs)]
    experiment = Experiment.of(
        answers, scorer.name, _test_name(scorer, answers, resamples), intervals, doubts
    )
    return Ranking(experiment, {names[key]: scores[key] for key in best_first}, pairs)


def _is_a_proportion(scorer: Scorer, answers: Answers) -> bool:
    """Accuracy counts items that are right. If they are independent, it needs no resampling."""
    return scorer.is_accuracy and answers.groups is None


def _score(scorer: Scorer, answers: Answers, system: str, resamples: int, seed: int) -> Interval:
    if _is_a_proportion(scorer, answers):
        right = answers.right(system)
        return wilson_interval(successes=int(right.sum()), n=len(right))
    return percentile_interval(scorer.name, scorer, answers.units(system), 0.95, resamples, seed)


def _pair(
    scorer: Scorer, answers: Answers, pair: tuple[str, str], resamples: int, seed: int
) -> tuple[Interval, Result]:
    name = f"A − B in {scorer.name}"
    difference = percentile_interval(name, scorer, answers.units(*pair), 0.95, resamples, seed)
    if _is_a_proportion(scorer, answers):
        return difference, Agreement._of(*map(answers.right, pair)).mcnemar()
    return difference, shuffle_test(scorer, answers, pair, "two-sided", resamples, seed)


def _test_name(scorer: Scorer, answers: Answers, resamples: int) -> str:
    if _is_a_proportion(scorer, answers):
        return "exact McNemar test"
    shuffles = f"{int(resamples):,} shuffles" + " of whole groups" * (answers.groups is not None)
    return f"paired permutation test, {shuffles}"
