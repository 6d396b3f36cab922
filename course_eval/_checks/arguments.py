"""Checks on arguments. Each returns the value in its plain Python type, or says what is wrong."""

import math
from collections.abc import Iterable, KeysView, Mapping, Sequence, Set
from decimal import Decimal
from numbers import Real
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from course_eval.text import listing

Array = NDArray[Any]
Column = Iterable[Any]
"""One value per item: a list, a NumPy array or a pandas Series."""


def number(name: str, value: object) -> float:
    if isinstance(value, bool) or not isinstance(value, Real | Decimal):
        raise TypeError(f"{name} must be a number, not {value!r}.")
    if not math.isfinite(value):
        raise ValueError(f"{name} must be a finite number, not {float(value)}.")
    return float(value)


def positive(name: str, value: object) -> float:
    result = number(name, value)
    if result <= 0:
        raise ValueError(f"{name} must be above 0, not {result:g}.")
    return result


def beta(value: object) -> float:
    """F-beta's weight, within the range where its square is neither 0 nor infinite."""
    result = positive("beta", value)
    if not 1e-100 <= result <= 1e100:
        raise ValueError(f"beta must be from 1e-100 to 1e100, not {result:g}.")
    return result


def count(name: str, value: Any, minimum: int = 0, maximum: float = math.inf) -> int:
    if type(value) is not int and not number(name, value).is_integer():
        raise ValueError(f"{name} must be a whole number, not {float(value)}.")
    if value < minimum:
        rule = "cannot be negative" if minimum == 0 else f"must be at least {minimum}"
        raise ValueError(f"{name} {rule}, but it is {value}.")
    if value > maximum:
        raise ValueError(f"{name} is {int(value):,}, and the limit is {maximum:,}.")
    return int(value)


def proportion(name: str, value: object, *, ends: bool = True) -> float:
    """A number from 0 to 1; with ``ends=False``, neither 0 nor 1."""
    result = number(name, value)
    if 1 < result <= 100:
        raise ValueError(
            f"{name} is {result:g}, which looks like a percentage. "
            f"Give a proportion between 0 and 1: {result / 100:g}."
        )
    if not 0 <= result <= 1 or (not ends and result in (0, 1)):
        limits = "from 0 to 1" if ends else "above 0 and below 1"
        raise ValueError(f"{name} must be a proportion {limits}, not {result:g}.")
    return result


def one_of(name: str, value: object, options: Sequence[str]) -> str:
    if not isinstance(value, str) or value not in options:
        raise ValueError(f"{name} must be one of {listing(options, most=50)}, not {value!r}.")
    return value


def seed(value: object) -> int:
    if (result := count("seed", value)) >= 2**32:
        raise ValueError(f"seed must be below 2**32, but it is {value}.")
    return result


def random_stream(start: int) -> np.random.RandomState:
    """NumPy's legacy generator: the one whose output it promises never to change."""
    return np.random.RandomState(seed(start))


def column(name: str, values: Column) -> Any:
    """A one-dimensional, non-empty array or pandas object."""
    unordered = isinstance(values, Mapping | Set) and not isinstance(values, KeysView)
    if unordered or isinstance(values, str | bytes) or not isinstance(values, Iterable):
        raise TypeError(
            f"{name} must be a list, array or Series with one value per item, "
            f"not a {type(values).__name__}."
        )
    result: Any = values
    if np.ma.isMaskedArray(result):
        result = result.tolist()
    if not isinstance(result, np.ndarray | pd.Series | pd.DataFrame | pd.Index | pd.Categorical):
        items = result.tolist() if hasattr(result, "tolist") else result
        result = np.fromiter(items, dtype=object)
    if result.ndim != 1:
        raise ValueError(f"{name} has the shape {result.shape}. Give one column: a value per item.")
    if len(result) == 0:
        raise ValueError(f"{name} is empty. There must be at least one item.")
    if isinstance(result, np.ndarray) and not result.dtype.isnative:  # pandas cannot hash these
        result = result.astype(result.dtype.newbyteorder("="))
    return result


def aligned(**columns: Column) -> dict[str, Any]:
    """Columns that describe the same items in the same order."""
    result = {name: column(name, values) for name, values in columns.items()}
    if len({len(values) for values in result.values()}) > 1:
        lengths = " and ".join(f"{name} has {len(values):,}" for name, values in result.items())
        raise ValueError(f"The lengths differ: {lengths}. Each needs one value for every item.")
    indexes = [(name, v.index) for name, v in result.items() if isinstance(v, pd.Series)]
    for name, index in indexes[1:]:
        first, first_index = indexes[0]
        if not index.equals(first_index):
            raise ValueError(
                f"{first} and {name} are Series with different indexes, so their rows may not be "
                f"the same items. Match them by index with {name}.loc[{first}.index], "
                "or by position with .to_numpy()."
            )
    return result


def measurements(name: str, values: Column) -> NDArray[np.floating[Any]]:
    """A column of finite numbers."""
    array = np.asarray(column(name, values))
    if array.dtype.kind in "mM":
        raise TypeError(f"{name} holds dates or durations. Convert them to numbers first.")
    if array.dtype.kind not in "fiub":
        if pd.api.types.infer_dtype(array) not in ("floating", "integer", "mixed-integer-float"):
            for position, value in enumerate(array.tolist()):
                if not isinstance(value, Real | Decimal | np.bool_) and pd.isna(value) is not True:
                    raise TypeError(f"{name} has {value!r} at position {position}: not a number.")
        array = np.where(pd.isna(array), np.nan, array)
    if array.dtype.kind != "f":
        array = array.astype(float)
    if not np.isfinite(array).all():
        position = int(np.argmin(np.isfinite(array)))
        what = "missing (NaN)" if np.isnan(array[position]) else "infinite"
        raise ValueError(
            f"{name} is {what} at position {position}, counting from 0. "
            "Give that item a finite number, or remove the item from every column."
        )
    return array


def probabilities(values: NDArray[np.floating[Any]]) -> NDArray[np.float64]:
    if (outside := (values < 0) | (values > 1)).any():
        raise ValueError(
            f"probabilities has {values[outside.argmax()]:g} at position {outside.argmax()}, and "
            "a probability is from 0 to 1. Divide percentages by 100; turn log odds into "
            "probabilities with scipy.special.expit."
        )
    return values.astype(float)


def epsilon(values: NDArray[np.floating[Any]]) -> float:
    """The relative gap between neighbouring numbers, in the form that these were worked out in."""
    # Fractions that fit 32 bits exactly were worked out in 32 bits, as a model's scores are.
    with np.errstate(over="ignore"):
        short = values.itemsize > 4 and (values.astype(np.float32) == values).all()
    short = short and (values * 1024 % 1).any()
    return float(np.finfo(np.float32 if short else values.dtype).eps)


def rounding_error(*samples: NDArray[np.floating[Any]]) -> float:
    """How far such numbers can lie apart through rounding alone."""
    return 2 * max(epsilon(x) * float(np.abs(x).max()) for x in samples)
