"""Checks on the names of the systems in a comparison."""

from collections.abc import Mapping

import pandas as pd

from course_eval._checks.arguments import Column

MAX_SYSTEMS = 30


def checked(names: object, most: int = MAX_SYSTEMS) -> list[str]:
    listed = list(names) if isinstance(names, list | tuple) else []
    tidy = [" ".join(name.split()) if isinstance(name, str) else "" for name in listed]
    if not 2 <= len(tidy) <= most or not all(tidy) or len(set(tidy)) < len(tidy):
        number = "two" if most == 2 else f"2 to {most}"
        raise ValueError(
            f"The systems' names must be {number} different names, as in ('new', 'old'), "
            f"not {names!r}."
        )
    return tidy


def of_columns(systems: Mapping[str, Column]) -> tuple[dict[str, Column], dict[str, str]]:
    """The systems' answers and names, under keys that say in an error which column is meant."""
    if not isinstance(systems, Mapping | pd.DataFrame):
        raise TypeError('systems must give each name its answers, as in {"new": ..., "old": ...}.')
    keys = [f"systems[{name!r}]" for name in systems]
    names = checked(list(systems))
    columns = [systems[name] for name in systems]
    return dict(zip(keys, columns, strict=True)), dict(zip(keys, names, strict=True))
