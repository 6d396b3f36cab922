"""Takes parts of a DataFrame, Series, array or list, for splits.py."""

from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from course_eval._checks import arguments
from course_eval._checks.arguments import Column
from course_eval._checks.labels import numbered
from course_eval.text import listing


def all_but(data: Any, fold: NDArray[Any], tested: int) -> Any:
    return take(data, fold != tested)


def checked(data: Any, stratify: object, groups: object) -> Any:
    if stratify is not None and groups is not None:
        raise ValueError("Give stratify= or groups=, not both: a group may hold several labels.")
    if not isinstance(data, pd.DataFrame | pd.Series | np.ndarray):
        data = arguments.column("data", data).tolist()
    if len(data) == 0:
        raise ValueError("data is empty. There must be at least one item.")
    return data


def by_item(keys: NDArray[Any], shares: list[float], rng: np.random.RandomState) -> Any:
    """Spread each label's shuffled items evenly along a line, and cut the line at the shares."""
    shuffled = pd.Series(keys[order := rng.permutation(len(keys))]).groupby(keys[order])
    along = (shuffled.cumcount() + 0.5) / shuffled.transform("size")
    parts = np.empty(len(keys), int)
    cuts = [round(share * len(keys)) for share in shares]
    ranks = np.arange(len(keys))
    parts[order[np.argsort(along, kind="stable")]] = np.searchsorted(cuts, ranks, side="right")
    return parts


def by_group(keys: NDArray[Any], shares: list[float], rng: np.random.RandomState) -> Any:
    """Lay the shuffled groups end to end, and cut at the boundaries nearest to the shares."""
    sizes = np.bincount(keys)
    order = rng.permutation(len(sizes))
    ends = np.cumsum(sizes[order]) / len(keys)
    first, second = (int(np.abs(ends - share).argmin()) + 1 for share in shares)
    extra = int(shares[1] > shares[0])  # even a huge group leaves every part one group
    first = min(first, len(sizes) - 1 - extra)
    second = min(max(second, first + extra), len(sizes) - 1)
    parts = np.empty(len(sizes), int)
    parts[order] = np.searchsorted([first, second], np.arange(len(sizes)), side="right")
    return parts[keys]


def codes_of(name: str, values: str | Column | None, data: Any) -> NDArray[np.intp]:
    if values is None:
        return np.zeros(len(data), np.intp)
    if isinstance(values, str) and isinstance(data, pd.DataFrame):
        if values not in data.columns:
            raise ValueError(f"{name}={values!r} is not one of the columns {listing(data)}.")
        values = data[values]
    has_index = isinstance(data, pd.DataFrame | pd.Series)
    rows = data.index.to_series() if has_index else range(len(data))
    return numbered(name, arguments.aligned(data=rows, **{name: values})[name])


def take(data: Any, chosen: NDArray[np.bool_]) -> Any:
    return [data[i] for i in np.flatnonzero(chosen)] if isinstance(data, list) else data[chosen]
