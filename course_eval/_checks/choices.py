"""Checks on what to score: which data, and which of its classes."""

from collections.abc import Sequence

from course_eval._checks import arguments
from course_eval._checks.labels import Label
from course_eval.text import listing

AVERAGES = ("macro", "micro", "weighted")


def require_one(classes: Sequence[Label], positive: Label | None, average: str | None) -> None:
    if (positive is None) == (average is None):
        raise ValueError(
            f"Give either positive=, one of {listing(classes)}, to score that class, "
            f"or average=, one of {listing(AVERAGES)}, to score them all."
        )
    if average is not None:
        arguments.one_of("average", average, AVERAGES)


def require_none(*choices: object) -> None:
    if any(choice is not None for choice in choices):
        raise ValueError(
            "Counts describe one class already: leave out positive=, average= and labels=."
        )


def wrong_data(data: object, expected: str) -> TypeError:
    return TypeError(
        f"This takes {expected}, not a {type(data).__name__}. "
        "Count labels first, with ConfusionMatrix.from_labels(gold=..., predicted=...)."
    )
