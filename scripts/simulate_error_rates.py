"""Measures how often the tests make a Type I error, and how often the intervals hold the truth.

Usage: python scripts/simulate_error_rates.py [--runs N]

Each run draws a test set from a world whose truth is known, and calls the package as a student
would. The table is the one in docs/statistics.md.
"""

import argparse
import warnings
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from math import sqrt
from typing import Any, Literal

import numpy as np
from numpy.random import RandomState
from numpy.typing import NDArray

import course_eval as ce
from course_eval.results.inference import Interval, Result

RUNS = 4_000
RESAMPLES = 999
ALPHA = 0.05
Labels = NDArray[np.int64]


@dataclass(frozen=True)
class World:
    """Test sets of ``items`` items. A wrong answer is another class, in proportion to its share."""

    items: int
    shares: tuple[float, ...] = (0.5, 0.3, 0.2)
    cluster: int = 1  # the items in a document, which a system finds easy or hard as a whole
    declared: bool = False  # whether the call is given the documents, in groups=

    def options(self, random: RandomState) -> dict[str, Any]:
        groups = np.arange(self.items) // self.cluster if self.declared else None
        return {"groups": groups, "resamples": RESAMPLES, "seed": random.randint(2**31)}

    def _mistakes(self) -> NDArray[np.float64]:
        others = np.array(self.shares) * (1 - np.eye(len(self.shares)))
        return np.asarray(others / others.sum(axis=1, keepdims=True))

    def draw(self, random: RandomState, *accuracies: float) -> list[Labels]:
        """The gold labels, and then the answers of a system with each true accuracy."""
        gold = random.choice(len(self.shares), self.items, p=self.shares)
        steps = self._mistakes().cumsum(axis=1)[gold, :-1]
        columns = [gold]
        for accuracy in accuracies:
            chance: Any = accuracy
            if self.cluster > 1:
                ease = random.beta(10 * accuracy, 10 * (1 - accuracy), self.items // self.cluster)
                chance = np.repeat(ease, self.cluster)
            wrong = (random.random_sample((self.items, 1)) >= steps).sum(axis=1)
            columns.append(np.where(random.random_sample(self.items) < chance, gold, wrong))
        return columns

    def macro_f1(self, accuracy: float) -> float:
        """A system's macro F1 on an endless test set."""
        shares = np.array(self.shares)
        selected = accuracy * shares + (1 - accuracy) * (shares @ self._mistakes())
        return float(np.mean(2 * accuracy * shares / (selected + shares)))


def z_mean(random: RandomState) -> bool:
    mean = random.normal(40, 8, 52).mean()
    return ce.z_test_mean(mean=mean, mu=40, sigma=8, n=52).pvalue <= ALPHA


def z_proportion(n: int, p0: float, random: RandomState) -> bool:
    return ce.z_test_proportion(p=random.binomial(n, p0) / n, p0=p0, n=n).pvalue <= ALPHA


def z_two_proportions(random: RandomState) -> bool:
    p1, p2 = (random.binomial(n, 0.73) / n for n in (620, 90))
    return ce.z_test_two_proportions(p1=p1, n1=620, p2=p2, n2=90).pvalue <= ALPHA


def t_unequal(method: str, random: RandomState) -> bool:
    a, b = random.normal(0, 3, 10), random.normal(0, 1, 40)
    return ce.t_test(a, b, method=method).pvalue <= ALPHA


def t_paired(random: RandomState) -> bool:
    a, b = random.normal(0, 5, 10) + random.normal(0, 1, (2, 10))
    return ce.t_test(a, b, method="paired").pvalue <= ALPHA


def mcnemar(world: World, method: str, random: RandomState) -> bool:
    gold, a, b = world.draw(random, 0.8, 0.8)
    return ce.mcnemar(gold=gold, a=a, b=b, method=method).pvalue <= ALPHA


def permutation(world: World, random: RandomState) -> bool:
    gold, a, b = world.draw(random, 0.8, 0.8)
    result = ce.permutation_test(
        ce.f_score, gold=gold, a=a, b=b, average="macro", **world.options(random)
    )
    return result.pvalue <= ALPHA


def ten_folds(test: Callable[..., Result], random: RandomState) -> bool:
    """Two nearest-mean classifiers, each with its own five features, all equally informative."""
    gold = np.arange(200) % 2
    features = random.standard_normal((2, 200, 5)) + 0.3 * gold[:, None]
    scores: list[list[float]] = [[], []]
    for fold in ce.folds(np.arange(200), k=10, stratify=gold, seed=random.randint(2**31)):
        for x, accuracies in zip(features, scores, strict=True):
            means = [x[fold.train][gold[fold.train] == label].mean(axis=0) for label in (0, 1)]
            distances = [np.linalg.norm(x[fold.test] - mean, axis=1) for mean in means]
            accuracies.append(np.mean(np.argmin(distances, axis=0) == gold[fold.test]))
    return test(*scores).pvalue <= ALPHA


def any_of_twenty(adjust: Callable[[list[float]], list[float]], random: RandomState) -> bool:
    means = random.standard_normal(20)
    return min(adjust([ce.z_test_mean(mean=x, mu=0, sigma=1, n=1).pvalue for x in means])) <= ALPHA


def wilson(world: World, accuracy: float, random: RandomState) -> bool:
    gold, a = world.draw(random, accuracy)
    return _holds(ce.wilson_interval(successes=int(np.sum(gold == a)), n=world.items), accuracy)


def bootstrap_accuracy(world: World, accuracy: float, random: RandomState) -> bool:
    gold, a = world.draw(random, accuracy)
    matrix = ce.ConfusionMatrix.from_labels(gold=gold, predicted=a)
    seed = random.randint(2**31)
    interval = ce.bootstrap_interval(ce.accuracy, matrix, resamples=RESAMPLES, seed=seed)
    return _holds(interval, accuracy)


def bootstrap_f1(world: World, random: RandomState) -> bool:
    gold, a = world.draw(random, 0.8)
    options = world.options(random)
    interval = ce.bootstrap_interval(ce.f_score, gold=gold, predicted=a, average="macro", **options)
    return _holds(interval, world.macro_f1(0.8))


def bootstrap_gain(world: World, random: RandomState) -> bool:
    gold, a, b = world.draw(random, 0.85, 0.8)
    interval = ce.bootstrap_difference(
        ce.f_score, gold=gold, a=a, b=b, average="macro", **world.options(random)
    )
    return _holds(interval, world.macro_f1(0.85) - world.macro_f1(0.8))


def _holds(interval: Interval, truth: float) -> bool:
    return interval.low <= truth <= interval.high


@dataclass(frozen=True)
class Case:
    method: str
    setting: str
    happens: Callable[[RandomState], bool]

    def rate(self, runs: int) -> float:
        random = RandomState(0)
        with warnings.catch_warnings():
            warnings.simplefilter("ignore", UserWarning)  # the rate counts those runs too
            return sum(self.happens(random) for _ in range(runs)) / runs


LARGE, SMALL = World(500), World(20)
RARE, CLUSTERED = World(200, shares=(0.6, 0.39, 0.01)), World(500, cluster=25)
WITH_RARE, IN_CLUSTERS = "200 items, one class of 1%", "20 documents of 25 items"
GROUPED, IN_GROUPS = World(500, cluster=25, declared=True), f"{IN_CLUSTERS}, with `groups=`"
MANY, IN_MANY = World(2500, cluster=25, declared=True), "100 documents of 25 items, with `groups=`"
UNEQUAL = "10 values with SD 3, 40 with SD 1"

TYPE_I_ERRORS = [
    Case("z, mean", "52 values", z_mean),
    Case("z, one proportion", "620 items, p0 0.6", partial(z_proportion, 620, 0.6)),
    Case("z, one proportion", "10 items, p0 0.95", partial(z_proportion, 10, 0.95)),
    Case("z, two proportions", "620 and 90 items", z_two_proportions),
    Case("t, Welch", UNEQUAL, partial(t_unequal, "welch")),
    Case("t, pooled", UNEQUAL, partial(t_unequal, "pooled")),
    Case("t, paired", "10 pairs", t_paired),
    Case("McNemar, exact", "500 items", partial(mcnemar, LARGE, "exact")),
    Case("McNemar, mid-p", "500 items", partial(mcnemar, LARGE, "mid-p")),
    Case("McNemar, chi-squared", "500 items", partial(mcnemar, LARGE, "chi-squared")),
    Case("McNemar, corrected", "500 items", partial(mcnemar, LARGE, "corrected")),
    Case("McNemar, exact", "20 items", partial(mcnemar, SMALL, "exact")),
    Case("McNemar, exact", IN_CLUSTERS, partial(mcnemar, CLUSTERED, "exact")),
    Case("Permutation, macro F1", "500 items", partial(permutation, LARGE)),
    Case("Permutation, macro F1", "20 items", partial(permutation, SMALL)),
    Case("Permutation, macro F1", WITH_RARE, partial(permutation, RARE)),
    Case("Permutation, macro F1", IN_CLUSTERS, partial(permutation, CLUSTERED)),
    Case("Permutation, macro F1", IN_GROUPS, partial(permutation, GROUPED)),
    Case("Ten folds", "paired t", partial(ten_folds, partial(ce.t_test, method="paired"))),
    Case("Ten folds", "`fold_test`", partial(ten_folds, partial(ce.fold_test, k=10))),
    Case("Any of 20 tests", "uncorrected", partial(any_of_twenty, list)),
    Case("Any of 20 tests", "with Holm", partial(any_of_twenty, ce.holm)),
]
COVERAGE = [
    Case("Wilson", "500 items", partial(wilson, LARGE, 0.8)),
    Case("Wilson", "20 items, accuracy 0.95", partial(wilson, SMALL, 0.95)),
    Case("Wilson", IN_CLUSTERS, partial(wilson, CLUSTERED, 0.8)),
    Case("Bootstrap, accuracy", "500 items", partial(bootstrap_accuracy, LARGE, 0.8)),
    Case(
        "Bootstrap, accuracy", "20 items, accuracy 0.95", partial(bootstrap_accuracy, SMALL, 0.95)
    ),
    Case("Bootstrap, macro F1", "500 items", partial(bootstrap_f1, LARGE)),
    Case("Bootstrap, macro F1", "20 items", partial(bootstrap_f1, SMALL)),
    Case("Bootstrap, macro F1", WITH_RARE, partial(bootstrap_f1, RARE)),
    Case("Bootstrap, macro F1", IN_CLUSTERS, partial(bootstrap_f1, CLUSTERED)),
    Case("Bootstrap, macro F1", IN_GROUPS, partial(bootstrap_f1, GROUPED)),
    Case("Bootstrap, gain in macro F1", "500 items", partial(bootstrap_gain, LARGE)),
    Case("Bootstrap, gain in macro F1", WITH_RARE, partial(bootstrap_gain, RARE)),
    Case("Bootstrap, gain in macro F1", IN_CLUSTERS, partial(bootstrap_gain, CLUSTERED)),
    Case("Bootstrap, gain in macro F1", IN_GROUPS, partial(bootstrap_gain, GROUPED)),
    Case("Bootstrap, gain in macro F1", IN_MANY, partial(bootstrap_gain, MANY)),
]


def verdict(error_rate: float, runs: int) -> Literal["holds", "cautious", "fails"]:
    """Whether a rate of error is within three standard errors of the stated 5%."""
    if abs(error_rate - ALPHA) <= 3 * sqrt(ALPHA * (1 - ALPHA) / runs):
        return "holds"
    return "cautious" if error_rate < ALPHA else "fails"


def main() -> None:
    parser = argparse.ArgumentParser(description="Print the table of measured error rates.")
    parser.add_argument("--runs", type=int, default=RUNS, help="test sets for each row")
    runs = parser.parse_args().runs
    if runs < 1:
        parser.error("--runs must be at least 1")
    tables = {
        "Test | Setting | Type I errors, stated 5%": TYPE_I_ERRORS,
        "Interval | Setting | Holds the truth, stated 95%": COVERAGE,
    }
    for heading, cases in tables.items():
        print(f"| {heading} | Verdict |\n| --- | --- | --- | --- |")
        for case in cases:
            rate = case.rate(runs)
            word = verdict(1 - rate if cases is COVERAGE else rate, runs)
            print(f"| {case.method} | {case.setting} | {rate:.1%} | {word} |", flush=True)
        print()


if __name__ == "__main__":
    main()
