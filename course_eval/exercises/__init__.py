"""Exercises with each student's own numbers, which recognise a mistake from the wrong answer.

Each name is loaded when it is first used, so that the sandbox pays only for `observe`.

>>> from course_eval import exercises
>>> task = exercises.get("spam-precision", student="s1234567")
>>> task.check(task.answer).correct
True
>>> task.check(task.mistakes["transposed"]).mistake
'transposed'
"""

from importlib import import_module as _import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from course_eval.exercises.choice import Choice, Option
    from course_eval.exercises.function import Function
    from course_eval.exercises.number import Number
    from course_eval.exercises.question import Mistake
    from course_eval.exercises.registry import catalogue
    from course_eval.exercises.review import Review
    from course_eval.exercises.task import get
    from course_eval.exercises.workbook import Workbook
    from course_eval.exercises.written import Written

__all__ = [
    "Choice", "Function", "Mistake", "Number", "Option", "Review", "Workbook", "Written",
    "catalogue", "get",
]  # fmt: skip
_HOMES = {"Option": "choice", "Mistake": "question", "catalogue": "registry", "get": "task"}


def __getattr__(name: str) -> Any:
    if name in __all__:
        return getattr(_import_module(f"{__name__}.{_HOMES.get(name, name.lower())}"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
