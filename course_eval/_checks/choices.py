"""Checks on what to score: which data, which of its classes, and on what scale."""

from collections.abc import Sequence
from numbers import Real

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


def have_an_order(classes: Sequence[Label], *columns: object) -> bool:
    """Numbers have, and so have the categories of an ordered pandas column."""
    dtypes = [x.dtype for x in columns if hasattr(getattr(x, "dtype", None), "ordered")]  # type: ignore[attr-defined]
    if any(x.ordered and tuple(x.categories) == tuple(classes) for x in dtypes):
        return True
    return all(isinstance(x, Real) for x in classes) and list(classes) == sorted(classes)  # type: ignore[type-var]


def scale_of(weights: str, classes: Sequence[Label], *, known: bool) -> str:
    """A note that names the scale."""
    arguments.one_of("weights", weights, ("linear", "quadratic"))
    if not known and len(classes) > 2:
        raise ValueError(
            f"Weights need the labels' order on their scale, and {listing(classes)} were only "
            "sorted. List them from lowest to highest, in from_labels(..., labels=[...])."
        )
    return f"The scale is {listing(classes)}, in equal steps."
