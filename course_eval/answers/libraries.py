"""Notices a function that has a library do the scoring."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from types import FrameType

_SCORERS = ("course_eval.", "sklearn.", "statsmodels.", "pycm.")
BANK = "course_eval.exercises.bank"
_CHECKER = "course_eval.exercises."
_BUILDING_BLOCKS = ("course_eval.counts", "course_eval.text")


@contextmanager
def scorers_called() -> Iterator[set[str]]:
    """The libraries' functions that are called from outside them, while `observe` runs."""
    found: set[str] = set()

    def watch(frame: FrameType, event: str, _: object) -> None:
        if event == "call" and frame.f_back:
            module = str(frame.f_globals.get("__name__"))
            if module.startswith(_SCORERS) and _is_scorer(module):
                caller = str(frame.f_back.f_globals.get("__name__"))
                if caller == "__main__" or caller.startswith(("own_", _CHECKER)):
                    found.add(f"{module}.{frame.f_code.co_name}")

    previous = threading.getprofile()
    threading.setprofile(watch)  # `observe` calls a function in a thread of its own
    try:
        yield found
    finally:
        threading.setprofile(previous)


def _is_scorer(module: str) -> bool:
    return module.startswith(BANK) or not module.startswith((_CHECKER, *_BUILDING_BLOCKS))
