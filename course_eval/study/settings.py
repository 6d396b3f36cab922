"""Lesson 14's settings, and stops that say which one to change, and to what."""

import ast
import textwrap
import warnings
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from difflib import get_close_matches
from typing import Any

from course_eval import metrics
from course_eval.files.advice import Advice, Remedy
from course_eval.text import listing

Settings = Mapping[str, Any]

DEFAULTS: Settings = {
    **{"NAME_A": "A", "FILE_A": None, "COLUMNS_A": {}, "THRESHOLD_A": None},
    **{"NAME_B": "B", "FILE_B": None, "COLUMNS_B": {}, "THRESHOLD_B": None},
    **dict.fromkeys(["GOLD_FILE", "GROUP", "LABELS", "POSITIVE", "AVERAGE"]),
    "METRIC": metrics.f_score,
}


class SettingError(Advice, ValueError):
    """The lesson cannot go on until a setting is changed. Its remedies' options are settings."""

    def __str__(self) -> str:
        return " ".join(line.strip() for line in self._lines())

    def _lines(self) -> Iterator[str]:
        yield self.problem
        for when, setting, values in self.remedies:
            what = (" one of:" if values[1:] else ":") if values else f" {setting}."
            yield f"{when}, set{what}"
            yield from (f"    {setting} = {value!r}" for value in values)

    def _render_traceback_(self) -> list[str]:
        """What IPython shows in place of a traceback. A setting stays on one line, to be copied."""
        fill = textwrap.TextWrapper(76, break_long_words=False, break_on_hyphens=False).fill
        return ["Stopped.", *(x if x.startswith(" ") else fill(x) for x in self._lines())]


def checked(given: Settings) -> Settings:
    """Every setting, with its default if it was not given. A misspelt one stops the lesson."""
    names = set(given)
    if "In" in given:  # in a notebook, what the running cell sets and does not itself use
        nodes = [x for x in ast.walk(ast.parse(given["In"][-1])) if isinstance(x, ast.Name)]
        names = {x.id for x in nodes} - {x.id for x in nodes if isinstance(x.ctx, ast.Load)}
        names = {name for name in names if name.isupper() or name.upper() in DEFAULTS}
    elif "__builtins__" in given:  # in a program, any constant may be the program's own
        names = {x for x in names if x.isupper() and get_close_matches(x, DEFAULTS, cutoff=0.8)}
    for name in sorted(names - set(DEFAULTS)):
        alike = get_close_matches(name.upper(), DEFAULTS, n=1) or DEFAULTS
        raise SettingError(f"{name} is not a setting. Delete it, or write {listing(alike, 20)}.")
    return {name: given.get(name, default) for name, default in DEFAULTS.items()}


def refuse_unused(settings: Settings, name: str, reason: str) -> None:
    if settings[name] != DEFAULTS[name]:
        remedy = Remedy("To go on without it", name, [DEFAULTS[name]])
        raise SettingError(f"{name} would be ignored, because {reason}.", remedy)


@contextmanager
def checking(names: str) -> Iterator[None]:
    """An error becomes a stop that names these settings. Results show their own warnings."""
    try:
        with warnings.catch_warnings(action="ignore", category=UserWarning):
            yield
    except (ValueError, TypeError) as error:
        raise SettingError(f"Check {names}. {error}") from None
