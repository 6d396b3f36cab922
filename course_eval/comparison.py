"""A whole comparison on one test set: which system is better, by how much, and how sure are we?"""

from collections.abc import Mapping, Sequence
from itertools import combinations

from course_eval import jackknife
from course_eval._checks import names as system_names
from course_eval._checks.arguments import Column
from course_eval._checks.labels import Label
from course_eval._engine import changes
from course_eval._engine.inputs import Scope, several_systems
from course_eval._engine.scorer import Metric
from course_eval.paired import Agreement
from course_eval.resampling import is_percentile, percentile_interval, shuffle_test
from course_eval.results.inference import Interval, Result
from course_eval.results.write_up import ALPHA, Comparison, Experiment, Pair, Ranking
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
    scope, drawing = (positive, average, labels), (resamples, seed)
    systems = _Systems(metric, gold, {"a": a, "b": b}, groups, scope, method, drawing)
    scores = systems.score("a"), systems.score("b")
    difference, test = systems.difference("a", "b"), systems.test("a", "b")
    experiment = systems.experiment([first, second], [*scores, difference])
    return Comparison(experiment, *scores, difference, test, (first, second))


def compare_all(
    metric: Metric,
    *,
    gold: Column,
    systems: Mapping[str, Column],
    positive: Label | None = None,
    average: str | None = None,
    labels: Column | None = None,
    groups: Column | None = None,
    method: str = "jackknife",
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
    columns, names = system_names.of_columns(systems)
    scope, drawing = (positive, average, labels), (resamples, seed)
    every = _Systems(metric, gold, columns, groups, scope, method, drawing)
    scores = {key: every.score(key) for key in columns}
    best_first = sorted(scores, key=lambda x: scores[x].estimate, reverse=every.direction >= 0)
    pairs = list(combinations(best_first, 2))
    if every.shuffles and len(pairs) / (resamples + 1) >= ALPHA:
        raise ValueError(
            f"With {resamples:,} shuffles and {len(pairs):,} pairs, no difference could be "
            f"significant after Holm's correction. Give resamples={100 * len(pairs)}, or more."
        )

    pvalues = [every.test(a, b).pvalue for a, b in pairs]
    rows = [
        Pair(names[a], names[b], every.difference(a, b), p, adjusted)
        for (a, b), p, adjusted in zip(pairs, pvalues, holm(pvalues), strict=True)
    ]
    intervals = [*scores.values(), *(row.difference for row in rows)]
    experiment = every.experiment(list(names.values()), intervals)
    return Ranking(experiment, {names[key]: scores[key] for key in best_first}, rows)


class _Systems:
    """Chooses the interval and the test that suit the score, the units and the ``method``."""

    def __init__(
        self,
        metric: Metric,
        gold: Column,
        columns: dict[str, Column],
        groups: Column | None,
        scope: Scope,
        method: str,
        drawing: tuple[int, int],
    ) -> None:
        self._percentile, self._drawing = is_percentile(method, *drawing), drawing
        self._answers, self._trial = several_systems(metric, gold, columns, groups, scope)
        self._scorer = scorer = self._trial.scorer
        self._gap, self.direction = f"A − B in {scorer.name}", scorer.scale.direction
        # Accuracy counts items that are right. If those are independent, there is an exact test.
        self._counts_items = scorer.is_accuracy and groups is None
        self.shuffles = self._percentile and not self._counts_items
        units = {} if self._percentile else self._trial.units
        self._changes = {key: changes.measure(scorer, each) for key, each in units.items()}

    def score(self, key: str) -> Interval:
        name, trial = self._scorer.name, self._trial
        if not self._percentile:
            return jackknife.interval(name, self._changes[key], 0.95, trial.of_groups)
        if self._counts_items:
            right = self._answers.right(key)
            return wilson_interval(successes=int(right.sum()), n=len(right))
        return percentile_interval(name, trial, trial.units[key], 0.95, *self._drawing)

    def difference(self, a: str, b: str) -> Interval:
        if self._percentile:
            units = self._answers.units(a, b)
            return percentile_interval(self._gap, self._trial, units, 0.95, *self._drawing)
        gap = self._changes[a] - self._changes[b]
        return jackknife.interval(self._gap, gap, 0.95, self._trial.of_groups)

    def test(self, a: str, b: str) -> Result:
        if self._counts_items:
            return Agreement._of(self._answers.right(a), self._answers.right(b)).mcnemar()
        if self.shuffles:
            return shuffle_test(self._trial, self._answers, (a, b), "two-sided", *self._drawing)
        gap = self._changes[a] - self._changes[b]
        return jackknife.paired_test(self._gap, gap, self._trial.of_groups)

    def experiment(self, names: Sequence[str], intervals: Sequence[Interval]) -> Experiment:
        groups, test = self._answers.groups, "paired jackknife t-test"
        if self._counts_items:
            test = "exact McNemar test"
        elif self.shuffles:
            test = f"paired permutation test, {int(self._drawing[0]):,} shuffles"
            test += "" if groups is None else " of whole groups"
        return Experiment(
            n=len(self._answers),
            kind=self._answers.kind,
            groups=0 if groups is None else int(groups.max()) + 1,
            metric=self._scorer.name,
            heading=self._scorer.short_name,
            direction=self.direction,
            interval_name="bootstrap" if self._percentile else "jackknife",
            test_name=test,
            notes=self._trial.notes(*names),
            warnings=tuple(dict.fromkeys(text for x in intervals for text in x.warnings)),
        )
