"""Measures how often the tests make a Type I error, and how often the intervals hold the truth.

Usage: python -m scripts.simulate_error_rates [--runs N]

Each run draws a test set from one of scripts/worlds.py, and calls the package as a student would.
The tables are those in docs/statistics.md.
"""

import argparse
import warnings
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from math import sqrt
from typing import Literal

import numpy as np
from numpy.random import RandomState

import course_eval as ce
from course_eval.results.inference import Interval, Result
from scripts.worlds import WORLDS, Labels, World

RUNS = 4_000
RESAMPLES = 999
ALPHA = 0.05
LEAST_COVERAGE, MOST_TYPE_I = 0.93, 0.06


def defaults(world: World, runs: int) -> tuple[float, float, float]:
    """How often a score's interval holds, how often a gain's does, and the Type I errors."""
    random, truth = RandomState(0), world.truth
    outcomes: list[tuple[bool, bool, bool]] = []
    while len(outcomes) < runs:
        gold, systems, groups = world.draw(random)
        if not world.can_score(gold, systems):
            continue
        result = ce.compare_all(
            world.metric, gold=gold, systems=systems, groups=groups, **world.how
        )
        pairs = {pair[:2]: pair for pair in result._pairs}
        sign = 1 if ("better", "a") in pairs else -1
        gain = pairs.get(("better", "a")) or pairs["a", "better"]
        twins = pairs.get(("a", "twin")) or pairs["twin", "a"]
        held = _holds(gain.difference, sign * (truth["better"] - truth["a"]))
        outcomes.append((_holds(result.scores["a"], truth["a"]), held, twins.p < ALPHA))
    score, gain_held, errors = np.mean(outcomes, axis=0).tolist()
    return score, gain_held, errors


def percentile(world: World, random: RandomState) -> bool:
    gold, systems, groups = world.draw(random)
    how = {"groups": groups, "resamples": RESAMPLES, "seed": random.randint(2**31), **world.how}
    interval = ce.bootstrap_interval(
        world.metric, gold=gold, predicted=systems["a"], method="percentile", **how
    )
    return _holds(interval, world.truth["a"])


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
    gold, systems, _ = world.draw(random)
    return ce.mcnemar(gold=gold, a=systems["a"], b=systems["twin"], method=method).pvalue <= ALPHA


def permutation(world: World, random: RandomState) -> bool:
    gold, systems, groups = world.draw(random)
    how = {"groups": groups, "resamples": RESAMPLES, "seed": random.randint(2**31), **world.how}
    result = ce.permutation_test(world.metric, gold=gold, a=systems["a"], b=systems["twin"], **how)
    return result.pvalue <= ALPHA


def undeclared(world: World, random: RandomState) -> bool:
    gold, systems, _ = world.draw(random)
    result = ce.compare(world.metric, gold=gold, a=systems["a"], b=systems["twin"], **world.how)
    return result.test.pvalue < ALPHA


def any_of_six(world: World, random: RandomState) -> bool:
    assert isinstance(world, Labels)
    gold, systems, _ = world.draw(random, {f"system {i}": world.a for i in range(6)})
    pairs = ce.compare_all(world.metric, gold=gold, systems=systems, **world.how).to_frame()
    return bool(pairs["Holm p"].min() < ALPHA)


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


def wilson(n: int, accuracy: float, random: RandomState) -> bool:
    return _holds(ce.wilson_interval(successes=random.binomial(n, accuracy), n=n), accuracy)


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


LARGE, SMALL, RARE = (
    "Macro F1, 500 items",
    "Macro F1, 20 items",
    "Macro F1, 200 items, one class of 1%",
)
DOCUMENTS, UNLIKE = "Macro F1, 20 documents", "Precision 0.8, with recalls 0.3 and 0.9"
UNEQUAL = "10 values with SD 3, 40 with SD 1"

TYPE_I_ERRORS = [
    Case("z, mean", "52 values", z_mean),
    Case("z, one proportion", "620 items, p0 0.6", partial(z_proportion, 620, 0.6)),
    Case("z, one proportion", "10 items, p0 0.95", partial(z_proportion, 10, 0.95)),
    Case("z, two proportions", "620 and 90 items", z_two_proportions),
    Case("t, Welch", UNEQUAL, partial(t_unequal, "welch")),
    Case("t, pooled", UNEQUAL, partial(t_unequal, "pooled")),
    Case("t, paired", "10 pairs", t_paired),
    *(
        Case(f"McNemar, {method}", "500 items", partial(mcnemar, WORLDS[LARGE], method))
        for method in ("exact", "mid-p", "chi-squared", "corrected")
    ),
    Case("McNemar, exact", "20 items", partial(mcnemar, WORLDS[SMALL], "exact")),
    Case("McNemar, exact", "20 documents", partial(mcnemar, WORLDS[DOCUMENTS], "exact")),
    *(
        Case("Permutation", name, partial(permutation, WORLDS[name]))
        for name in (LARGE, SMALL, RARE, DOCUMENTS, UNLIKE)
    ),
    Case("`compare` without `groups=`", DOCUMENTS, partial(undeclared, WORLDS[DOCUMENTS])),
    Case("`compare_all`, any pair of six", LARGE, partial(any_of_six, WORLDS[LARGE])),
    Case("Ten folds", "paired t", partial(ten_folds, partial(ce.t_test, method="paired"))),
    Case("Ten folds", "`fold_test`", partial(ten_folds, partial(ce.fold_test, k=10))),
    Case("Any of 20 tests", "uncorrected", partial(any_of_twenty, list)),
    Case("Any of 20 tests", "with Holm", partial(any_of_twenty, ce.holm)),
]
COVERAGE = [
    Case("Wilson", "500 items, accuracy 0.8", partial(wilson, 500, 0.8)),
    Case("Wilson", "20 items, accuracy 0.95", partial(wilson, 20, 0.95)),
    *(
        Case("Percentile bootstrap", name, partial(percentile, WORLDS[name]))
        for name in (LARGE, "Accuracy 0.95, 20 items", RARE, DOCUMENTS)
    ),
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
    print("| World | Holds a score | Holds a gain | Type I errors |\n| --- | --- | --- | --- |")
    for name, world in WORLDS.items():
        rates = " | ".join(f"{rate:.1%}" for rate in defaults(world, runs))
        print(f"| {name} | {rates} |", flush=True)
    print()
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
