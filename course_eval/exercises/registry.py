"""Finds questions, in the bank or in an instructor's file, and draws a student's numbers."""

import difflib
import importlib
import pkgutil
from collections.abc import Sequence
from functools import cache
from os import PathLike
from pathlib import Path
from typing import Any

from course_eval.exercises import bank, fairness
from course_eval.exercises.bank.editions import EDITIONS, REDRAWN
from course_eval.exercises.dice import Dice, student_key
from course_eval.exercises.function import Function
from course_eval.exercises.variant import Question, Variant
from course_eval.exercises.written import Written


@cache
def _bank() -> dict[str, dict[int, Question]]:
    """Every version of every question, from the list ``QUESTIONS`` of each module in the bank."""
    known: dict[str, dict[int, Any]] = {}
    for module in pkgutil.iter_modules(bank.__path__, f"{bank.__name__}."):
        for question in getattr(importlib.import_module(module.name), "QUESTIONS", []):
            if known.setdefault(question.id, {}).setdefault(question.version, question) != question:
                raise ValueError(f"The bank has {question.id!r} twice with the same version.")
    for id, later in REDRAWN.items():
        for mistakes in later:
            last = max(known[id])
            known[id][last + 1] = known[id][last].redrawn(*mistakes)
    return {id: dict(sorted(each.items())) for id, each in known.items()}


def by_lesson() -> dict[int, list[Question]]:
    """Every version of the questions of each numbered lesson, in the order of the lessons."""
    return {
        lesson: [question for id in ids for question in _bank()[id].values()]
        for lesson, ids in EDITIONS.items()
        if isinstance(lesson, int)
    }


def catalogue(lesson: int | str | None = None) -> list[str]:
    """The ids that a lesson sets today or, with no lesson, every id in the bank.

    >>> catalogue(0)
    ['first-score']
    """
    if lesson is not None:
        return list(of_edition(lesson))
    return list(dict.fromkeys(id for ids in EDITIONS.values() for id in ids))


def editions(lesson: int | str) -> list[dict[str, int]]:
    """The ids that each edition of a lesson sets, with their versions, oldest first.

    A name that is not ours is an instructor's notebook, for which we set nothing.
    """
    if lesson in EDITIONS:
        return [
            {id: version for id, version in zip(EDITIONS[lesson], column, strict=True) if version}
            for column in zip(*EDITIONS[lesson].values(), strict=True)
        ]
    if isinstance(lesson, str) and not lesson.strip().isdecimal():
        return [{}]
    raise ValueError(f"Lesson {lesson!r} has no exercises. These do: {list(EDITIONS)}.")


def of_edition(lesson: int | str, edition: int | None = None) -> dict[str, int]:
    """One of a lesson's `editions`: today's, if none is given or it is not known yet."""
    return editions(lesson)[:edition][-1]


def read_file(path: str | PathLike[str]) -> list[Question | Written]:
    """The list ``QUESTIONS`` of an instructor's Python file, which this runs."""
    if Path(path).suffix != ".py" or not Path(path).is_file():
        raise ValueError(f"{path} is missing, or not a Python file whose name ends in .py.")
    # Not imported, since Python's cache could be stale, and would leave the keys beside the file.
    names: dict[str, Any] = {"__name__": "own_questions", "__file__": str(path)}
    exec(compile(Path(path).read_bytes(), path, "exec"), names)
    questions = names.get("QUESTIONS")
    if not isinstance(questions, list) or not all(
        isinstance(q, Question | Written) for q in questions
    ):
        raise ValueError(
            f"{path} must define QUESTIONS, a list of Number, Choice, Function or Written."
        )
    keys = [(question.id, getattr(question, "version", 1)) for question in questions]
    for name, version in keys:
        if keys.count((name, version)) > 1:
            raise ValueError(f"{path} has two questions with the id {name!r} and the same version.")
    return questions


def versions(id: str, source: Sequence[Question | Written] | None = None) -> dict[int, Question]:
    """Each version of a question, from the bank unless ``source`` is given."""
    listed = [q for each in _bank().values() for q in each.values()] if source is None else source
    questions = [question for question in listed if not isinstance(question, Written)]
    if found := {question.version: question for question in questions if question.id == id}:
        return found
    if any(question.id == id for question in listed):
        raise ValueError(f"{id!r} is a written question, which only a person can mark.")
    close = difflib.get_close_matches(str(id), {question.id for question in questions}, n=1)
    advice = f"Did you mean {close[0]!r}?" if close else "exercises.catalogue() lists the ids."
    raise ValueError(f"There is no exercise {id!r}. {advice}")


def require_fair(known: dict[int, Question], version: int) -> None:
    """Raises ValueError if the question fails, or could fail a right answer or pass a wrong one."""
    dice = fairness.TrialDice
    fairness.require([variant(known, version, n, "trial", None, dice) for n in range(20)])


def case_sets(question: Question) -> int:
    """How many sets of cases have been added to a question. An assignment records this number."""
    return len(question.more_cases) if isinstance(question, Function) else 0


def variant(
    known: dict[int, Question],
    version: int,
    student: object,
    occasion: int | str,
    case_sets: int | None = 0,
    dice: type[Dice] = Dice,
) -> Variant:
    """A version of a question with this student's numbers.

    ``occasion`` is the number of a practice attempt, or a text that names an assignment. A
    function question's ``cases`` are followed by the first ``case_sets`` of its ``more_cases``,
    or with None by all.
    """
    if version not in known:
        name = next(iter(known.values())).id
        raise ValueError(
            f"{name!r} has no version {version!r}, only {sorted(known)}. "
            "If it comes from a later release, upgrade course_eval."
        )
    original = known[version]
    while original.corrects is not None:
        if original.corrects not in known or original.corrects >= original.version:
            raise ValueError(
                f"{original.id}: corrects={original.corrects} must name an earlier version. Keep "
                "the question as it went out, and beside it put a copy with the next version."
            )
        original = known[original.corrects]
    seed = (original.id, original.dice_of or original.version, student_key(student), occasion)
    question, q = known[version], original.inputs(dice(*seed))
    if isinstance(question, Function):
        for number, more in enumerate(question.more_cases[:case_sets]):
            q.cases = [*q.cases, *more(dice(*seed, "cases", number))]
    return Variant(question, q)
