"""The right method and each slip, worked from a question's wording without the bank's code.

Each function takes ``r``, which rounds a value that a student writes down on the way, and the
numbers of the wording in order. It returns the result under each mistake's name, and "right".
"""

import math
from functools import cache, partial
from math import sqrt
from statistics import fmean, pstdev, stdev

import numpy as np
from scipy import stats
from scipy.special import ndtr
from statsmodels.stats.proportion import proportion_confint

from tests.exercises.by_hand import gathered, lesson13


def first_score(r, n, wrong):
    return {"right": 1 - wrong / n, "error-rate": wrong / n, "count-for-share": n - wrong}


def memoriser(r, n, copies, spam):
    ham = n - copies - spam
    return {
        "right": 1 - spam / n,
        "only-the-copies": copies / n,
        "only-the-new": ham / (n - copies),
        "copies-forgotten": ham / n,
        "fallback-reversed": 1 - ham / n,
    }


def true_negatives(r, n, relevant, returned, tp):
    return {
        "right": n - returned - relevant + tp,
        "all-rejected": n - returned,
        "all-irrelevant": n - relevant,
        "tp-removed-twice": n - returned - relevant,
        "false-negatives": relevant - tp,
        "false-positives": returned - tp,
        "totals-for-errors": n - returned - relevant - tp,
    }


def precision(tp, fp, fn, tn):
    return {
        "right": tp / (tp + fp),
        "transposed": tp / (tp + fn),
        "wrong-positive-class": tn / (tn + fn),
        "accuracy-for-precision": (tp + tn) / (tp + fp + fn + tn),
        "one-minus-false-positive-rate": 1 - fp / (fp + tn),
        "selected-for-tp": (tp + fp) / (tp + fn),
        "upside-down": 1 + fp / tp,
        "total-for-tp": (tp + fp) / (tp + 2 * fp),
        "total-for-fp": tp / (2 * tp + fp),
        "share-wrong": fp / (tp + fp),
    }


def recall(tp, fp, fn, tn):
    return {
        "right": tp / (tp + fn),
        "transposed": tp / (tp + fp),
        "wrong-positive-class": tn / (tn + fp),
        "selected-for-tp": (tp + fp) / (tp + fn),
        "share-missed": fn / (tp + fn),
        "divided-by-everything": tp / (tp + fp + fn + tn),
        "row-total-for-fn": tp / (tp + fn + tn),
        "total-for-tp": (tp + fp) / (tp + fp + fn),
        "totals-for-cells": (tp + fp) / (tp + fp + fn + tn),
    }


def accuracy(tp, fp, fn, tn):
    n = tp + fp + fn + tn
    return {
        "right": (tp + tn) / n,
        "accuracy-without-tn": tp / (n - tn),
        "only-tp-right": tp / n,
        "precision-for-accuracy": tp / (tp + fp),
        "recall-for-accuracy": tp / (tp + fn),
        "error-rate": (fp + fn) / n,
        "misses-forgotten": (n - fp) / n,
        "row-total-for-tn": (tp + fn + tn) / n,
        "false-positives-forgotten": (n - fn) / n,
    }


def inbox(score, r, n, flagged, right, missed):
    return score(right, flagged - right, missed, n - flagged - missed)


def errors_given(score, r, n, selected, fp, fn):
    return score(selected - fp, fp, fn, n - selected - fn)


def chance_of_end(r, n, all_ends, ends, inside):
    return {
        "right": ends / (ends + inside),
        "condition-reversed": ends / all_ends,
        "joint-probability": ends / n,
        "odds-for-probability": ends / inside,
        "other-outcome": inside / (ends + inside),
        "word-ignored": all_ends / n,
    }


def quiet_inbox(r, found, flagged, n, spam):
    tp, fp = spam * found / 100, (n - spam) * flagged / 100
    return precision(tp, fp, spam - tp, n - spam - fp) | {
        "rates-for-counts": found / (found + flagged),
        "alarms-from-all-email": tp / (tp + n * flagged / 100),
    }


def f1(r, n, names, marked, right):
    p, q = r(right / marked), r(right / names)
    return {
        "right": r(2 * p * q) / r(p + q),
        "ordinary-mean": (p + q) / 2,
        "two-lost": r(p * q) / r(p + q),
        "geometric-mean": sqrt(p * q),
        "totals-for-errors": 2 * right / (2 * right + marked + names),
        "accuracy-for-f1": 1 - (names + marked - 2 * right) / n,
        "precision-for-f1": right / marked,
        "recall-for-f1": right / names,
    }


def f_beta(r, flagged, fp, fn, beta):
    def f(top, weight, tp=flagged - fp, swap=1):
        p, q = [r(tp / (tp + fp)), r(tp / (tp + fn))][::swap]
        return r(top * p * q) / r(weight * p + q)

    return {
        "right": f(1 + beta**2, beta**2),
        "beta-reversed": f(1 + beta**2, beta**2, swap=-1),
        "beta-not-squared": f(1 + beta, beta),
        "beta-ignored": f(2, 1),
        "selected-for-tp": f(1 + beta**2, beta**2, tp=flagged),
        "factor-lost": f(1, beta**2),
        "top-not-squared": f(1 + beta, beta**2),
    }


def macro(r, *cells, f1):
    table = np.reshape(cells, (3, 3))
    p, q = ([r(x) for x in table.diagonal() / table.sum(axis)] for axis in (1, 0))
    scores = [r(2 * x * y / (x + y)) for x, y in zip(p, q, strict=True)] if f1 else p
    return {
        "right": fmean(scores),
        "transposed": fmean(q),
        "weighted-for-macro": table.sum(0) @ scores / table.sum(),
        "micro-for-macro": table.trace() / table.sum(),
        "not-divided": sum(p),
        "f1-of-macro-averages": 2 / (1 / r(fmean(p)) + 1 / r(fmean(q))),
        "ordinary-mean": fmean(p + q),
    }


def pooled_table(r, tp, fp, fn, tn):
    return {
        "right": tp / (tp + fp),
        "accuracy-from-pooled-table": (tp + tn) / (tp + fp + fn + tn),
        "errors-counted-twice": tp / (tp + fp + fn),
        "emails-counted-three-times": tp / (tp + fp + fn + tn),
    }


def always_spam(r, urgent, normal, spam):
    p = spam / (urgent + normal + spam)
    return {
        "right": r(p) / 3,
        "undefined-as-perfect": (1 + 1 + r(p)) / 3,
        "undefined-dropped": p,
        "transposed": 1 / 3,
    }


def odds(r, limit, *chances):
    ratios = [round(p / (1 - p), 9) for p in chances]
    return {
        "right": sum(x > limit for x in ratios),
        "odds-as-probability": sum(p > limit for p in chances),
        "at-least-for-above": sum(x >= limit for x in ratios),
        "threshold-ignored": sum(x > 1 for x in ratios),
    }


def curve(r, spam, target, *points):
    recalls, precisions = points[::2], points[1::2]
    allowed = [p >= target for p in precisions]
    best = max(i for i, yes in enumerate(allowed) if yes)
    return {
        "right": spam * (1 - recalls[best]),
        "stopped-at-first-dip": spam * (1 - recalls[allowed.index(False) - 1]),
        "target-not-met": spam * (1 - recalls[best + 1]),
        "true-positives": spam * recalls[best],
        "axes-swapped": spam * (1 - precisions[best]),
        "target-for-recall": spam * (1 - target),
    }


def smoothing(r, words, count, vocabulary, alpha):
    return {
        "right": (count + alpha) / (words + alpha * vocabulary),
        "not-smoothed": count / words,
        "total-unchanged": (count + alpha) / words,
        "alpha-added-once": (count + alpha) / (words + alpha),
        "vocabulary-without-alpha": (count + alpha) / (words + vocabulary),
        "add-one": (count + 1) / (words + vocabulary),
        "count-unchanged": count / (words + alpha * vocabulary),
    }


def tuning(r, *cells):
    thresholds, validation, test = cells[::3], cells[1::3], cells[2::3]
    return {
        "right": test[validation.index(max(validation))],
        "tuned-on-test": max(test),
        "validation-reported": max(validation),
        "not-tuned": test[thresholds.index(1)],
    }


def guessing(r, ends, n):
    p, q = r(ends / n), r(1 - ends / n)
    return {
        "right": r(p * p) + r(q * q),
        "uniform-guess": 0.5,
        "majority-class": ends / n,
        "only-tp-right": p * p,
        "error-rate": 2 * p * q,
    }


def majority(r, *sizes):
    return {
        "right": sizes[3] / sum(sizes[3:]),
        "coin-flip-for-majority": 1 / 3,
        "coin-flip-of-two": 0.5,
        "scored-on-training": sizes[0] / sum(sizes[:3]),
    }


def always_end(r, ends, abbreviations):
    p = r(ends / (ends + abbreviations))
    return {
        "right": 2 * p / (p + 1),
        "precision-for-f1": ends / (ends + abbreviations),
        "ordinary-mean": (p + 1) / 2,
        "two-lost": p / (p + 1),
    }


def over(top, bottom):
    """A student whose divisor rounds to 0 starts again with more digits."""
    return top / bottom if bottom else None


def school(r, everyone, mu, sigma, n, mean):
    gap, root = mean - mu, r(sqrt(n))
    return {
        "right": gap / r(sigma / root),
        "standard-deviation-for-error": gap / sigma,
        "n-for-root-n": gap / r(sigma / n),
        "root-of-sigma-too": gap / r(sqrt(r(sigma / n))),
        "population-size-for-n": gap / r(sigma / r(sqrt(everyone))),
        "gap-only": gap,
        "sign-flipped": -gap / r(sigma / root),
        "variance-for-deviation": gap / r(sigma**2 / root),
    }


TEN_ROWS = {1: 0.317, 1.282: 0.2, 1.645: 0.1, 1.96: 0.05, 2: 0.0455, 2.326: 0.02, 2.576: 0.01}


def tail_area(r, mu, sigma, n, mean, *, text):
    tails, z = 2 if "either" in text else 1, r((mean - mu) / r(sigma / r(sqrt(n))))
    tail, exact = r(ndtr(-abs(z))), abs(mean - mu) / sigma * sqrt(n)
    return {
        "right": tails * tail,
        "wrong-number-of-tails": (3 - tails) * tail,
        "wrong-tail": 1 - tail,
        "wrong-tail-doubled": 2 - 2 * tail,
        "middle-for-tails": 1 - 2 * tail,
        "standard-deviation-for-error": tails * r(ndtr(-r(abs(mean - mu) / sigma))),
        "z-for-p": z,
        "short-table": TEN_ROWS[min(TEN_ROWS, key=lambda row: abs(row - exact))] * tails / 2,
    }


def accuracy_z(r, percent, training, n, wrong):
    p, p0 = r(1 - wrong / n), percent / 100
    spread = p0 * (1 - p0)
    error = r(sqrt(spread / n))
    return {
        "right": over(p - p0, error),
        "sample-variance": over(p - p0, r(sqrt(p * (1 - p) / n))),
        "standard-deviation-for-error": (p - p0) / r(sqrt(spread)),
        "n-for-root-n": over(p - p0, r(r(sqrt(spread)) / n)),
        "variance-for-error": over(p - p0, r(spread / n)),
        "training-size-for-n": over(p - p0, r(sqrt(spread / training))),
        "errors-for-accuracy": over(r(wrong / n) - p0, error),
        "sign-flipped": over(p0 - p, error),
    }


def two_systems(r, n1, right1, n2, wrong2):
    p1, p2, misread = r(right1 / n1), r(1 - wrong2 / n2), r(wrong2 / n2)
    gap, pooled, sizes = p1 - p2, r((right1 + n2 - wrong2) / (n1 + n2)), 1 / n1 + 1 / n2

    def error(p, sizes=sizes):
        return r(sqrt(p * (1 - p) * sizes))

    return {
        "right": gap / error(pooled),
        "not-pooled": gap / r(sqrt(p1 * (1 - p1) / n1 + p2 * (1 - p2) / n2)),
        "pooled-without-weights": gap / error(r((p1 + p2) / 2)),
        "sizes-added": gap / error(pooled, 1 / (n1 + n2)),
        "variance-for-error": over(gap, r(pooled * (1 - pooled) * sizes)),
        "sign-flipped": -gap / error(pooled),
        "errors-added": gap / (error(pooled, 1 / n1) + error(pooled, 1 / n2)),
        "own-errors-added": gap / (error(p1, 1 / n1) + error(p2, 1 / n2)),
        "errors-for-accuracy": (p1 - misread) / error(r((right1 + wrong2) / (n1 + n2))),
    }


def welch(r, n1, n2, mean1, mean2, s1, s2):
    gap, v1, v2 = mean1 - mean2, r(s1**2 / n1), r(s2**2 / n2)
    shared = r(((n1 - 1) * s1**2 + (n2 - 1) * s2**2) / (n1 + n2 - 2))
    variances = {
        "right": v1 + v2,
        "pooled": shared * r(1 / n1 + 1 / n2),
        "deviations-not-squared": r(s1 / n1) + r(s2 / n2),
        "standard-deviation-for-error": r(s1**2) + r(s2**2),
        "sizes-swapped": r(s1**2 / n2) + r(s2**2 / n1),
        "sizes-added": r((s1**2 + s2**2) / (n1 + n2)),
        "n-minus-one-twice": r(s1**2 / (n1 - 1)) + r(s2**2 / (n2 - 1)),
    }
    found = {name: gap / r(sqrt(variance)) for name, variance in variances.items()}
    return found | {
        "errors-added": gap / (r(s1 / sqrt(n1)) + r(s2 / sqrt(n2))),
        "variance-for-error": gap / (v1 + v2),
        "sign-flipped": -found["right"],
    }


def paired(r, *scores):
    old, new = scores[:5], scores[5:]
    differences = [y - x for x, y in zip(old, new, strict=True)]
    gap, s, root = fmean(differences), r(stdev(differences)), r(sqrt(5))
    errors = {
        "right": s / root,
        "pairs-ignored": sqrt(r(stdev(old) ** 2 / 5) + r(stdev(new) ** 2 / 5)),
        "n-for-n-minus-one": r(pstdev(differences)) / root,
        "standard-deviation-for-error": s,
        "scores-for-pairs": s / r(sqrt(10)),
        "n-for-root-n": s / 5,
        "sign-flipped": -s / root,
        "n-minus-one-twice": s / sqrt(4),
        "variance-for-error": r(stdev(differences) ** 2) / 5,
        "variance-for-deviation": r(stdev(differences) ** 2) / root,
        "errors-added": r(stdev(old) / sqrt(5)) + r(stdev(new) / sqrt(5)),
    }
    return {name: gap / r(error) for name, error in errors.items()}


@cache
def coin(wins, losses):
    return stats.binom.cdf(min(wins, losses), wins + losses, 0.5)


def shared_test_set(r, n, right_a, right_b, neither):
    only_a, only_b, p = n - right_b - neither, n - right_a - neither, (right_a + right_b) / 2 / n
    return {
        "right": 2 * coin(only_a, only_b),
        "unpaired-on-shared-items": 2 * ndtr((right_b - right_a) / sqrt(2 * n * p * (1 - p))),
        "one-tail": coin(only_a, only_b),
        "shared-errors-kept": 2 * coin(n - right_a, n - right_b),
        "chi-squared": 2 * ndtr(-r((only_a - only_b) / sqrt(only_a + only_b))),
    }


@cache
def intervals(n, wrong):
    low, high = proportion_confint(n - wrong, n, method="wilson")
    resampled = stats.binom.ppf(0.025, n, 1 - wrong / n) / n
    return {
        "right": low,
        "bootstrap-near-the-top": resampled,
        "upper-end": high,
        "errors-as-successes": 1 - high,
    }


def near_the_top(r, n, wrong, percent):
    p = r(1 - wrong / n)
    return intervals(n, wrong) | {"normal-interval": p - 1.96 * r(sqrt(p * (1 - p) / n))}


def type_two_error(r, out_of, fixes, breaks, n, alpha):
    miss = partial(cached_miss, out_of, n=n, alpha=alpha)
    return {
        "right": miss(fixes, breaks),
        "power-for-miss": 1 - miss(fixes, breaks),
        "level-for-miss": alpha,
        "fixes-for-gain": miss(fixes + breaks / 2, breaks / 2),
        "fixes-for-disagreement": miss(fixes - breaks / 2, breaks / 2),
    }


cached_miss = cache(lesson13.chance_of_a_miss)


def items(r, pilot, only_a, only_b, points, power, alpha, z):
    d, g = r((only_a + only_b) / pilot), points / 100
    sizes = {
        "right": z**2 * d / g**2,
        "gain-not-squared": z**2 * d / g,
        "z-not-squared": z * d / g**2,
        "power-left-out": 1.96**2 * d / g**2,
        "wins-for-disagreement": z**2 * r(only_a / pilot) / g**2,
        "pilot-gain": z**2 * d / ((only_a - only_b) / pilot) ** 2,
        "count-for-share": z**2 * (only_a + only_b) / g**2,
    }
    return {name: math.ceil(round(size, 6)) for name, size in sizes.items()}


def grid(r, sets, models, alpha):
    return {
        "right": 1 - r((1 - alpha) ** (sets * models)),
        "level-of-one-test": alpha,
        "chances-added": sets * models * alpha,
        "no-false-alarm": (1 - alpha) ** (sets * models),
        "combinations-added": 1 - r((1 - alpha) ** (sets + models)),
    }


def points(r, old, n, fixed, broken):
    before, after = r(old / n), r((old + fixed - broken) / n)
    return {
        "right": 100 * (after - before),
        "relative-gain": 100 * (after - before) / before,
        "error-reduction": 100 * (after - before) / (1 - before),
        "broken-items-ignored": 100 * r(fixed / n),
        "share-for-points": after - before,
    }


def array(r, *cells, text):
    table = np.reshape(cells, (3, 3))
    table = table.T if "**precision**" in text else table
    place = 0 if 'class "negative"' in text else 2
    scores = table.diagonal() / table.sum(1)
    return {
        "right": scores[place],
        "transposed": table[place, place] / table[:, place].sum(),
        "labels-not-sorted": scores[2 - place],
        "accuracy-for-class": table.trace() / table.sum(),
    }


SLIPS = gathered("SLIPS") | {
    "first-score": first_score,
    "memoriser-with-copies": memoriser,
    "search-true-negatives": true_negatives,
    "search-precision": partial(errors_given, precision),
    "stops-precision": lambda r, called, fp, fn, tn: precision(called - fp, fp, fn, tn),
    "stops-recall": lambda r, called, fp, others, tn: (
        recall(called - fp, fp, others - tn, tn) | {"tn-for-fn": (called - fp) / (called - fp + tn)}
    ),
    "stops-chance-of-end": chance_of_end,
    "stops-accuracy": lambda r, n, ends, tp, fp: (
        accuracy(tp, fp, ends - tp, n - ends - fp) | {"fn-for-tn": ends / n}
    ),
    "spam-precision": partial(inbox, precision),
    "spam-recall": partial(inbox, recall),
    "spam-accuracy": partial(inbox, accuracy),
    "abuse-recall": partial(errors_given, recall),
    "fake-review-accuracy": lambda r, n, called, tp, fake: inbox(
        accuracy, r, n, called, tp, fake - tp
    ),
    "spam-when-rare": quiet_inbox,
    "f1-from-a-story": f1,
    "f-beta-from-a-story": f_beta,
    "macro-precision": partial(macro, f1=False),
    "accuracy-of-three-classes": pooled_table,
    "macro-f1": partial(macro, f1=True),
    "macro-of-a-lazy-system": always_spam,
    "odds-threshold": odds,
    "read-pr-curve": curve,
    "smoothing": smoothing,
    "tune-then-test": tuning,
    "guessing-by-share": guessing,
    "majority-baseline": majority,
    "always-positive-f1": always_end,
    "school-z": school,
    "tail-area": tail_area,
    "accuracy-z": accuracy_z,
    "two-systems-z": two_systems,
    "welch-t": welch,
    "paired-t": paired,
    "shared-test-set-p": shared_test_set,
    "interval-near-the-top": near_the_top,
    "chance-of-a-miss": type_two_error,
    "items-to-label": items,
    "any-false-alarm": grid,
    "gain-in-points": points,
    "read-sklearn-array": array,
}
