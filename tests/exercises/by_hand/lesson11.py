import re
from math import sqrt

import numpy as np
from scipy import stats


def welch_t(*numbers):
    n1, n2, mean1, mean2, s1, s2 = map(float, numbers)
    return stats.ttest_ind_from_stats(mean1, s1, n1, mean2, s2, n2, equal_var=False).statistic


def paired_t(*numbers):
    scores = [float(x) for x in numbers]
    return stats.ttest_rel(scores[5:], scores[:5]).statistic


def read_the_interval(text):
    low, high = map(float, re.search(r"from (\S+) to (\S+) cm", text.replace("−", "-")).groups())
    return "may be a large" if low < 0 < high else "may be a small"


def choose_the_test(text):
    if "published" in text:
        return "of a mean"
    if "get right" in text:
        return "two proportions"
    return "paired" if re.search(r"Each of|both run on one set", text) else "Welch"


def paired_by_loop(old, new):
    n, total, squares = len(old), 0, 0
    for i in range(n):
        total += new[i] - old[i]
    for i in range(n):
        squares += (new[i] - old[i] - total / n) ** 2
    return total / n / sqrt(squares / (n - 1) / n)


def one_sample_t(values):
    return np.mean(values) / np.std(values, ddof=1) * sqrt(len(values))


def two_rows(rng):
    scale = rng.choice([1, 1000])
    old = [rng.randint(60, 90) for _ in range(rng.randint(2, rng.choice([3, 8, 30])))]
    gains = [rng.randint(-6, 6) for _ in old]
    rows = [x / scale for x in old], [(x + d) / scale for x, d in zip(old, gains, strict=True)]
    return rows if len(set(gains)) > 1 else two_rows(rng)


INPUTS = {"write-paired-t": two_rows}
RIGHT = {"write-paired-t": [paired_by_loop, lambda old, new: one_sample_t(np.subtract(new, old))]}
WRONG = {
    "write-paired-t": [
        lambda old, new: one_sample_t(abs(np.subtract(new, old))),
        lambda old, new: abs(one_sample_t(np.subtract(new, old))),
        lambda old, new: one_sample_t(np.sort(new) - np.sort(old)),
        lambda old, new: one_sample_t(np.divide(new, old) - 1),
        lambda old, new: one_sample_t([d for d in np.subtract(new, old) if d]),
        lambda old, new: one_sample_t([b - a for a in old for b in new]),
    ]
}
NUMBERS = {"welch-t": welch_t, "paired-t": paired_t}
CHOICES = {"read-the-interval": read_the_interval, "choose-the-test": choose_the_test}
FUNCTIONS = {
    "write-paired-t": lambda old, new: stats.ttest_rel(new, old).statistic,
    "write-standard-error": lambda sample: stats.sem(sample),
}
