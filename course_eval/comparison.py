"""A whole comparison on one test set: which system is better, by how much, and how sure are we?"""

from collections.abc import Mapping, Sequence
from itertools import combinations

from course_eval._checks.arguments import Column
from course_eval._checks.labels import Label
from course_eval._comparing import names as system_names
from course_eval._comparing.systems import Systems
from course_eval._engine.draws import needed_by
from course_eval._engine.inputs import ColumnOrRuns, several_systems
from course_eval._engine.scorer import Metric
from course_eval.results.ranking import MAX_PAIRED, Pair, Ranking
from course_eval.results.write_up import Comparison
from course_eval.significance import holm


def compare(
    metric: Metric,
    *,
    gold: Column,
    a: ColumnOrRuns,
    b: ColumnOrRuns,
    names: Sequence[str] = ("A", "B"),
    positive: Label | None = None,
    average: str | None = None,
    labels: Column | None = None,
    groups: Column | None = None,
    method: str = "jackknife",
    resamples: int = 10_000,
    seed: int = 0,
) -> Comparison:
    """Both scores, their difference, 95% confidence intervals and a two-sided paired test.

    >>> from course_eval import accuracy
    >>> result = compare(accuracy, gold=[1, 0] * 10, a=[1, 0] * 10, b=[1] * 20)
    >>> round(result.difference.estimate, 3), round(result.test.pvalue, 3)
    (0.5, 0.002)
    """
    first, second = system_names.checked(names, most=2)
    scope, draws = (positive, average, labels), needed_by(method, resamples, seed)
    trial = several_systems(metric, gold, {"a": a, "b": b}, groups, scope, takes_runs=not draws)
    systems = Systems(trial, draws)
    scores = systems.score(0), systems.score(1)
    difference, test = systems.difference(0, 1), systems.test(0, 1)
    experiment = systems.experiment([first, second], [*scores, difference])
    return Comparison(experiment, *scores, difference, test, (first, second))


def compare_all(
    metric: Metric,
    *,
    gold: Column,
    systems: Mapping[str, ColumnOrRuns],
    baseline: str | None = None,
    positive: Label | None = None,
    average: str | None = None,
    labels: Column | None = None,
    groups: Column | None = None,
    method: str = "jackknife",
    resamples: int = 10_000,
    seed: int = 0,
) -> Ranking:
    """Each system's score and interval, the ranks that it could have, and its pairs' tests.

    Every pair is tested as in `compare`, with Holm's correction for the number of tests. A system
    could have any rank below those that beat it, and above those that it beats. With a
    ``baseline``, each system is also tested against that one, and corrected only for those tests.

    >>> from course_eval import accuracy
    >>> gold = [1, 0] * 10
    >>> systems = {"new": gold, "old": [0, 1] + gold[2:], "always 1": [1] * 20}
    >>> ranking = compare_all(accuracy, gold=gold, systems=systems)
    >>> ranking.table().loc["new", ["score", "best rank", "worst rank"]].tolist()
    [1.0, 1.0, 2.0]
    >>> ranking.to_frame().loc[("new", "always 1"), ["p", "Holm p"]].round(3).tolist()
    [0.002, 0.006]
    """
    columns, names = system_names.of_columns(systems)
    base = None if baseline is None else system_names.position(baseline, names)
    scope, draws = (positive, average, labels), needed_by(method, resamples, seed)
    trial = several_systems(metric, gold, columns, groups, scope, takes_runs=not draws)
    every = Systems(trial, draws)
    every.require_enough_shuffles(all_pairs=base is None)
    scores = [every.score(a) for a in range(len(names))]
    order = sorted(range(len(names)), key=lambda a: scores[a].estimate * -(every.direction or 1))

    if base is not None:
        pairs = [(a, base) for a in order if a != base]
    else:  # past the limit, pairs serve only for the ranks
        pairs = list(combinations(order, 2)) if len(names) <= MAX_PAIRED else []
    pvalues = [every.test(a, b).pvalue for a, b in pairs]
    rows = [
        Pair(names[a], names[b], every.difference(a, b), p, adjusted)
        for (a, b), p, adjusted in zip(pairs, pvalues, holm(pvalues) if pairs else [], strict=True)
    ]
    return Ranking(
        every.experiment(names, [*scores, *(row.difference for row in rows)]),
        scores={names[a]: scores[a] for a in order},
        baseline=None if base is None else names[base],
        _pairs=rows,
        _beats=every.beats()[order][:, order],
    )
