"""Classifiers that never look at the item. Each learns from training labels and answers n times."""

import numpy as np

from course_eval._checks import arguments as _check
from course_eval._checks.arguments import Column
from course_eval._checks.labels import Label, encode

__all__ = ["by_share", "majority", "uniform"]


def majority(training_labels: Column, *, n: int) -> list[Label]:
    """Always the commonest training label; of several that tie, the first in sorted order.

    >>> majority(["end", "abbr", "end"], n=2)
    ['end', 'end']
    """
    classes, (codes,) = encode(training_labels=training_labels)
    return [classes[np.bincount(codes).argmax()]] * _check.count("n", n)


def uniform(training_labels: Column, *, n: int, seed: int = 0) -> list[Label]:
    """Guesses in which every class is equally likely.

    >>> uniform(["end"] * 9 + ["abbr"], n=1000).count("abbr")
    496
    """
    classes, (codes,) = encode(training_labels=training_labels)
    guesses = _check.random_stream(seed).choice(np.unique(codes), _check.count("n", n))
    return [classes[code] for code in guesses]


def by_share(training_labels: Column, *, n: int, seed: int = 0) -> list[Label]:
    """Guesses in which each class is as likely as it is common in training.

    >>> by_share(["end"] * 9 + ["abbr"], n=1000).count("abbr")
    96
    """
    classes, (codes,) = encode(training_labels=training_labels)
    guesses = _check.random_stream(seed).choice(codes, _check.count("n", n))
    return [classes[code] for code in guesses]
