"""Chooses the interval and the test that suit the score, the units and the ``method``."""

from collections.abc import Sequence
from functools import cached_property
from math import comb

import numpy as np

from course_eval import jackknife
from course_eval._checks.arguments import Array, Column
from course_eval._engine import changes
from course_eval._engine.inputs import ColumnOrRuns, Scope, several_systems
from course_eval._engine.scorer import Metric
from course_eval.paired import Agreement, coin_p
from course_eval.resampling import is_percentile, percentile_interval, shuffle_test
from course_eval.results.inference import Interval, Result
from course_eval.results.ranking import MAX_PAIRED
from course_eval.results.write_up import ALPHA, Experiment
from course_eval.significance import holm, wilson_interval


class Systems:
    """Systems on one test set. Each is known by its position among the ``columns``."""

    def __init__(
        self,
        metric: Metric,
        gold: Column,
        columns: dict[str, ColumnOrRuns],
        groups: Column | None,
        scope: Scope,
        method: str,
        drawing: tuple[int, int],
    ) -> None:
        self._percentile, self._drawing = is_percentile(method, *drawing), drawing
        self._answers, self._trial = several_systems(
            metric, gold, columns, groups, scope, takes_runs=not self._percentile
        )
        self._keys, self._scorer = list(columns), self._trial.scorer
        self._gap, self.direction = f"A − B in {self._scorer.name}", self._scorer.scale.direction
        # Accuracy counts items that are right. If those are independent, there is an exact test.
        self._counts_items = self._scorer.is_accuracy and not any(self._trial.basis)
        self._shuffles = self._percentile and not self._counts_items

    @cached_property
    def _changes(self) -> changes.Changes:
        return changes.measure(self._trial)

    @cached_property
    def _both_right(self) -> Array:
        right = np.array([self._answers.right(key) for key in self._keys], float)
        return np.asarray(right @ right.T)

    def require_enough_shuffles(self, *, all_pairs: bool) -> None:
        k, resamples = len(self._keys), self._drawing[0]
        pairs = comb(k, 2) if all_pairs else k - 1
        if self._shuffles and all_pairs and k > MAX_PAIRED:
            raise ValueError(
                f"Shuffling every pair takes up to {MAX_PAIRED} systems, and there are {k:,}. "
                "Leave out method=, or give baseline= to test each against one system."
            )
        if self._shuffles and pairs / (resamples + 1) >= ALPHA:
            raise ValueError(
                f"With {resamples:,} shuffles and {pairs:,} pairs, no difference could be "
                f"significant after Holm's correction. Give resamples={100 * pairs}, or more."
            )

    def score(self, a: int) -> Interval:
        name, trial, key = self._scorer.name, self._trial, self._keys[a]
        if not self._percentile:
            return jackknife.interval(name, self._changes.of(a), 0.95, trial.basis)
        if self._counts_items:
            return wilson_interval(successes=int(self._both_right[a, a]), n=len(self._answers))
        return percentile_interval(name, trial, trial.units[key], 0.95, *self._drawing)

    def difference(self, a: int, b: int) -> Interval:
        if self._percentile:
            units = self._answers.units(self._keys[a], self._keys[b])
            return percentile_interval(self._gap, self._trial, units, 0.95, *self._drawing)
        return jackknife.interval(self._gap, self._changes.between(a, b), 0.95, self._trial.basis)

    def test(self, a: int, b: int) -> Result:
        pair = self._keys[a], self._keys[b]
        if self._counts_items:
            return Agreement._of(*map(self._answers.right, pair)).mcnemar()
        if self._shuffles:
            return shuffle_test(self._trial, self._answers, pair, "two-sided", *self._drawing)
        return jackknife.paired_test(self._gap, self._changes.between(a, b), self._trial.basis)

    def beats(self) -> Array:
        """For each row and column, whether the row's system is significantly the better.

        Every pair gets the default test, a row at a time, and Holm's correction covers them all.
        So with 95% confidence no entry is wrong, and the ranks that follow all hold at once.
        """
        k, pvalues, sides = len(self._keys), [], []
        for a in range(k - 1):
            gaps = self._changes.between(a, slice(a + 1, k))
            p = jackknife.pvalues(gaps)
            sides.append(np.sign(gaps.score) * (p < ALPHA))  # the interval must leave out 0 too
            if self._counts_items:
                right, both = self._both_right.diagonal(), self._both_right[a, a + 1 :]
                p = coin_p(right[a] - both, right[a + 1 :] - both)
            pvalues.append(p)
        significant = np.less(holm(np.concatenate(pvalues)), ALPHA)
        leads = np.zeros((k, k))
        leads[np.triu_indices(k, 1)] = np.concatenate(sides) * significant * (self.direction or 1)
        return np.asarray(leads > leads.T)

    def experiment(self, names: Sequence[str], intervals: Sequence[Interval]) -> Experiment:
        groups, test = self._trial.basis.groups, "paired jackknife t-test"
        if self._counts_items:
            test = "exact McNemar test"
        elif self._shuffles:
            test = f"paired permutation test, {int(self._drawing[0]):,} shuffles"
            test += " of whole groups" if groups else ""
        return Experiment(
            n=len(self._answers),
            kind=self._answers.kind,
            groups=groups,
            seeds=self._trial.basis.seeds,
            metric=self._scorer.name,
            heading=self._scorer.short_name,
            direction=self.direction,
            interval_name="bootstrap" if self._percentile else "jackknife",
            test_name=test,
            notes=self._trial.notes(*names),
            warnings=tuple(dict.fromkeys(text for x in intervals for text in x.warnings)),
        )
