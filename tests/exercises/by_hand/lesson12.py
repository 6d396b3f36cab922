import re

import numpy as np
from scipy import stats


def shared_test_set(n, right_a, right_b, neither):
    both = right_a + right_b - (n - neither)
    return stats.binomtest(int(right_a - both), int(right_a + right_b - 2 * both)).pvalue


def shuffle_p(observed, shuffled):
    return np.mean(np.abs([observed, *shuffled]) >= abs(observed))


def lower_end(n, wrong, percent):
    test = stats.binomtest(int(n - wrong), int(n))
    return test.proportion_ci(float(percent / 100), method="wilson").low


def overlap(text):
    ends = re.findall(r"\[(\S+), (\S+)\]", text.replace("−", "-"))
    a, b, *difference = [(float(low), float(high)) for low, high in ends]
    assert a[0] < b[1], "the question says that the intervals overlap"
    if not difference:
        return "Nothing yet"
    return "shows that A" if difference[0][0] > 0 else "leaves it open"


def which_test(text):
    if "the same" in text:
        return "permutation" if "F1" in text else "McNemar"
    return "two proportions" if "others" in text else "one proportion"


def shuffle_by_appending(a, b, heads):
    new_a, new_b = [], []
    for x, y, coin in zip(a, b, heads, strict=True):
        if coin:
            new_a.append(y)
            new_b.append(x)
        else:
            new_a.append(x)
            new_b.append(y)
    return [new_a, new_b]


def shuffle_in_place(a, b, heads):
    for i in np.flatnonzero(heads):
        a[i], b[i] = b[i], a[i]
    return a, b


def shuffle_without_copies(a, b, heads):
    new_a, new_b = a, b
    for i in np.flatnonzero(heads):
        new_a[i] = b[i]
        new_b[i] = a[i]
    return new_a, new_b


def answers_and_coins(rng):
    n = rng.randint(1, 30)
    return rng.choices("abc", k=n), rng.choices("abc", k=n), rng.choices([True, False], k=n)


NUMBERS = {"shared-test-set-p": shared_test_set, "interval-near-the-top": lower_end}
CHOICES = {"overlapping-intervals": overlap, "which-test-when": which_test}
FUNCTIONS = {
    "write-shuffle-p": shuffle_p,
    "write-shuffle": lambda a, b, heads: (np.where(heads, b, a), np.where(heads, a, b)),
    "write-bootstrap": lambda a, b, draws: np.subtract(a, b)[np.array(draws)].mean(axis=1),
}
INPUTS = {"write-shuffle": answers_and_coins}
RIGHT = {
    "write-shuffle": [
        shuffle_by_appending,
        shuffle_in_place,
        lambda a, b, heads: np.where(heads, [b, a], [a, b]),
    ]
}
WRONG = {
    "write-shuffle": [
        shuffle_without_copies,
        lambda a, b, heads: (b, a) if heads[0] else (a, b),
        lambda a, b, heads: shuffle_in_place(a, b, [i < sum(heads) for i in range(len(a))]),
        lambda a, b, heads: shuffle_in_place(a, b, [heads[a.index(x)] for x in a]),
    ]
}
