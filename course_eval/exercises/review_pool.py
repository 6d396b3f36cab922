"""Which questions of a course review may ask."""

from collections.abc import Iterable
from typing import NamedTuple

from course_eval.exercises import registry
from course_eval.exercises.bank.editions import EDITIONS, REVIEW_ONLY
from course_eval.exercises.choice import Choice
from course_eval.exercises.number import Number
from course_eval.exercises.outline import Course
from course_eval.exercises.schedule import Due, LessonPool, timetable
from course_eval.exercises.standing import Standing
from course_eval.exercises.variant import Question


class ReviewPool(NamedTuple):
    """``lessons`` and ``titles`` are by a notebook's or a file's name, and ``versions`` by id."""

    lessons: dict[str, LessonPool]
    titles: dict[str, str]
    versions: dict[str, dict[int, Question]]

    def timetable(self, record: Standing, student: str) -> list[Due]:
        """Each question that is in this student's review."""
        histories = {id: record.history(student, id) for id in self.versions}
        return timetable(self.lessons, {id: x for id, x in histories.items() if x is not None})


def pool(course: Course) -> ReviewPool:
    """The number and choice questions of the course. A function has no fresh numbers to offer.

    An own question that no notebook sets is an extra to those of its file that one does, or else
    to the whole course.
    """
    files = {path.name: registry.read_file(path) for path in course.question_files}
    known = {id: registry.versions(id) for id in registry.catalogue()}
    for own in files.values():
        known |= {q.id: registry.versions(q.id, own) for q in own if isinstance(q, Number | Choice)}

    def asked(ids: Iterable[str]) -> list[str]:
        latest = (known[id][max(known[id])] for id in dict.fromkeys(ids) if id in known)
        return [question.id for question in latest if isinstance(question, Number | Choice)]

    lessons, titles = {}, {name: name for name in files}
    for chapter in course.chapters():
        ours = EDITIONS.get(chapter.lesson, {}) if chapter.lesson else {}
        extras = [id for id in ours if id in REVIEW_ONLY and id not in chapter.exercises]
        titles[chapter.name] = chapter.title
        lessons[chapter.name] = LessonPool(asked(chapter.exercises), asked(extras))
    in_lessons = asked(id for lesson in lessons.values() for id in lesson.exercises)
    for name, own in files.items():
        ids = asked(question.id for question in own)
        beside = [id for id in ids if id in in_lessons] or in_lessons
        lessons[name] = LessonPool(beside, [id for id in ids if id not in in_lessons])
    used = {id: known[id] for lesson in lessons.values() for part in lesson for id in part}
    return ReviewPool(lessons, titles, used)
