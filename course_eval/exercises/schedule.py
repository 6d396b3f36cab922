"""When each question is due for review, and which are asked. The website does the same."""

from collections import Counter
from collections.abc import Mapping, Sequence
from datetime import date, timedelta
from typing import NamedTuple

from course_eval.exercises.standing import History

INTERVALS = (1, 3, 7, 21, 60)
"""Days until a question is due after a miss, and after one, two, ... right answers in a row."""
QUESTIONS = 5
MOST_OF_A_LESSON = 2
"""A review has more than this from one lesson only where other lessons have too few."""


class LessonPool(NamedTuple):
    """What a lesson gives to review: ids from ``exercises`` once they are answered, and the
    ``extras``, which no lesson sets, once more than half of those are.
    """

    exercises: Sequence[str]
    extras: Sequence[str]


class Due(NamedTuple):
    """A question in review. ``missed`` is about its last answer, and ``asked`` counts answers."""

    id: str
    lesson: str
    day: date
    missed: bool
    asked: int


def due_day(history: History) -> date:
    """The day from which a question is due. A right answer before that day changes nothing.

    >>> due_day([(date(2026, 3, 2), False), (date(2026, 3, 3), True)])
    datetime.date(2026, 3, 6)
    """
    due, run = date.min, 0
    for day, known in history:
        if not known or day >= due:
            run = min(run + 1, len(INTERVALS) - 1) if known else 0
            due = day + timedelta(INTERVALS[run])
    return due


def timetable(pool: Mapping[str, LessonPool], histories: Mapping[str, History]) -> list[Due]:
    """Every question that is in review, in the pool's order. ``histories`` has the answered ones.

    An extra is first due as if it had been known on the day that its lesson came to count.
    """
    found: dict[str, Due] = {}
    for lesson, (exercises, extras) in pool.items():
        answered = [histories[id] for id in exercises if id in histories]
        days = sorted(history[0][0] if history else date.min for history in answered)
        half = len(exercises) // 2
        for id in (*exercises, *extras):
            if id in histories:
                history = histories[id]
                missed = bool(history) and not history[-1][1]
                found.setdefault(id, Due(id, lesson, due_day(history), missed, len(history)))
            elif id in extras and len(days) > half:
                found.setdefault(id, Due(id, lesson, due_day([(days[half], True)]), False, 0))
    return list(found.values())


def choose(questions: Sequence[Due], today: date) -> list[str]:
    """The ids to ask, with the lessons taking turns. Ties stay in the order given.

    Of those that are due, missed ones come first, and then the longest due. If none is due, the
    least often asked do.
    """
    due = sorted((x for x in questions if x.day <= today), key=lambda x: (not x.missed, x.day))
    wanted = due or sorted(questions, key=lambda x: (x.asked, x.day))
    turn, so_far = {}, Counter[str]()
    for question in wanted:
        so_far[question.lesson] += 1
        turn[question.id] = so_far[question.lesson]
    chosen = sorted(turn, key=lambda id: turn[id] > MOST_OF_A_LESSON)[:QUESTIONS]
    return sorted(chosen, key=turn.__getitem__)
