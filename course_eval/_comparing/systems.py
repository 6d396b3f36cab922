"""Chooses the interval and the test that suit the score, the units and the ``method``."""

from collections.abc import Sequence
from functools import cached_property
from math import comb

import numpy as np

from course_eval import jackknife
from course_eval._checks.arguments import Array
from course_eval._engine.draws import Draws
from course_eval._engine.inputs import Trial
from course_eval.paired import Agreement, coin_p
from course_eval.resampling import interval_of, shuffle_test
from course_eval.results.inference import Interval, Result
from course_eval.results.ranking import MAX_PAIRED
from course_eval.results.write_up import ALPHA, Experiment
from course_eval.significance import holm, wilson_interval


class Systems:
    """The systems of a trial, by their positions. The textbook's methods come with ``draws``."""

    def __init__(self, trial: Trial, draws: Draws | None) -> None:
        self._trial, self._draws, self.direction = trial, draws, trial.scorer.scale.direction
        # Accuracy counts items that are right. If those are independent, there is an exact test.
        self._counts_items = trial.scorer.is_accuracy and not any(trial.basis)
        self._shuffles = None if self._counts_items else draws

    @cached_property
    def _both_right(self) -> Array:
        right = np.array([*map(self._trial.answers.right, self._trial.systems)], float)
        return np.asarray(right @ right.T)

    def require_enough_shuffles(self, *, all_pairs: bool) -> None:
        if not self._shuffles:
            return
        k, resamples = len(self._trial.systems), self._shuffles.resamples
        pairs = comb(k, 2) if all_pairs else k - 1
        if all_pairs and k > MAX_PAIRED:
            raise ValueError(
                f"Shuffling every pair takes up to {MAX_PAIRED} systems, and there are {k:,}. "
                "Leave out method=, or give baseline= to test each against one system."
            )
        if pairs / (resamples + 1) >= ALPHA:
            raise ValueError(
                f"With {resamples:,} shuffles and {pairs:,} pairs, no difference could be "
                f"significant after Holm's correction. Give resamples={100 * pairs}, or more."
            )

    def score(self, a: int) -> Interval:
        if self._draws and self._counts_items:
            right, n = int(self._both_right[a, a]), len(self._trial.answers)
            return wilson_interval(successes=right, n=n)
        return interval_of(self._trial, [a], self._draws)

    def difference(self, a: int, b: int) -> Interval:
        return interval_of(self._trial, [a, b], self._draws)

    def test(self, a: int, b: int) -> Result:
        trial, pair = self._trial, [self._trial.systems[i] for i in (a, b)]
        if self._counts_items:
            return Agreement._of(*map(trial.answers.right, pair)).mcnemar()
        if self._shuffles:
            return shuffle_test(trial, pair, self._shuffles, "two-sided")
        return jackknife.paired_test(trial.scorer.name, trial.changes.between(a, b), trial.basis)

    def beats(self) -> Array:
        """For each row and column, whether the row's system is significantly the better.

        Every pair gets the default test, a row at a time, and Holm's correction covers them all.
        So with 95% confidence no entry is wrong, and the ranks that follow all hold at once.
        """
        k, pvalues, sides = len(self._trial.systems), [], []
        for a in range(k - 1):
            gaps = self._trial.changes.between(a, slice(a + 1, k))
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
        trial, test = self._trial, "paired jackknife t-test"
        if self._counts_items:
            test = "exact McNemar test"
        elif self._shuffles:
            test = f"paired permutation test, {self._shuffles.resamples:,} shuffles"
            test += " of whole groups" if trial.basis.groups else ""
        return Experiment(
            n=len(trial.answers),
            kind=trial.answers.kind,
            groups=trial.basis.groups,
            seeds=trial.basis.seeds,
            metric=trial.scorer.name,
            heading=trial.scorer.short_name,
            direction=self.direction,
            interval_name="bootstrap" if self._draws else "jackknife",
            test_name=test,
            notes=trial.notes(*names),
            warnings=tuple(dict.fromkeys(text for x in intervals for text in x.warnings)),
        )
