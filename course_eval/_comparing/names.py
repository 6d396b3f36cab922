"""Checks on the names of the systems in a comparison."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import TypeVar

import pandas as pd

from course_eval.text import listing

MAX_SYSTEMS = 2_000
_Given = TypeVar("_Given")


def checked(names: object, most: int = MAX_SYSTEMS) -> list[str]:
    listed = list(names) if isinstance(names, list | tuple) else []
    tidy = [" ".join(name.split()) if isinstance(name, str) else "" for name in listed]
    faulty = [name for name, n in Counter(tidy).items() if n > 1 or not name]
    if faulty or not 2 <= len(tidy) <= most:
        number = "two" if most == 2 else f"2 to {most:,}"
        shown = repr(names)
        if len(listed) > 6:  # too many to show
            odd = [x for x, name in zip(listed, tidy, strict=True) if name in faulty]
            shown = listing(odd, 4) or f"{len(listed):,} names"
        raise ValueError(
            f"The systems' names must be {number} different names, as text such as ('new', 'old'), "
            f"not {shown}."
        )
    return tidy


def of_columns(systems: Mapping[str, _Given]) -> tuple[dict[str, _Given], list[str]]:
    """The systems' answers and names, under keys that say in an error which column is meant."""
    if not isinstance(systems, Mapping | pd.DataFrame):
        raise TypeError('systems must give each name its answers, as in {"new": ..., "old": ...}.')
    names = checked(list(systems))
    return {f"systems[{name!r}]": systems[name] for name in systems}, names


def position(baseline: object, names: Sequence[str]) -> int:
    if isinstance(baseline, str) and (name := " ".join(baseline.split())) in names:
        return names.index(name)
    raise ValueError(
        f"baseline must be the name of one of the systems ({listing(names)}), "
        f"not {baseline!r:.60}. Put the baseline's answers in systems= too."
    )
