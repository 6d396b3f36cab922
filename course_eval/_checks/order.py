"""Whether classes lie on a scale, as weighted kappa needs them to."""

from collections.abc import Sequence
from numbers import Real

from course_eval._checks import arguments
from course_eval._checks.labels import Label
from course_eval.text import listing


def have_an_order(classes: Sequence[Label], *columns: object) -> bool:
    """Numbers have, and so have the categories of an ordered pandas column."""
    dtypes = [x.dtype for x in columns if hasattr(getattr(x, "dtype", None), "ordered")]  # type: ignore[attr-defined]
    if any(x.ordered and tuple(x.categories) == tuple(classes) for x in dtypes):
        return True
    return all(isinstance(x, Real) for x in classes) and list(classes) == sorted(classes)  # type: ignore[type-var]


def of_weights(weights: str, classes: Sequence[Label], *, known: bool) -> str:
    """A note that names the scale."""
    arguments.one_of("weights", weights, ("linear", "quadratic"))
    if not known and len(classes) > 2:
        raise ValueError(
            f"Weights need the labels' order on their scale, and {listing(classes)} were only "
            "sorted. List them from lowest to highest, in from_labels(..., labels=[...])."
        )
    return f"The scale is {listing(classes)}, in equal steps."
