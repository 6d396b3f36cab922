"""A student's exercises for one lesson, and how far they have got."""

import os
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from course_eval._checks import arguments
from course_eval.exercises import course_map, outline, prediction, progress, registry, review
from course_eval.exercises.dice import student_key
from course_eval.exercises.feedback import Note
from course_eval.exercises.practice import Exercise
from course_eval.exercises.standing import GUEST, Effort, Standing
from course_eval.exercises.task import Task, get
from course_eval.exercises.typos import explain_in_notebook


class Workbook:
    """Hands out a lesson's exercises, and keeps the student's progress in their folder.

    ``lesson`` is its number, or the name of a notebook such as "lab_a". ``student`` is typed once,
    in lesson 0 or a named notebook, and others leave it out. ``edition`` pins the lesson's
    exercises and their versions, so that a copy keeps its numbers after an upgrade.

    >>> workbook = Workbook(lesson=0, edition=2)
    >>> exercise = workbook.get("first-score")
    >>> exercise.check(exercise.answer).correct
    True
    >>> workbook.progress().splitlines()[0]
    '**1 of 1 solved**'
    """

    def __init__(self, *, student: str | int = "", lesson: int | str, edition: int = 1) -> None:
        blank = isinstance(student, str) and not student.strip()
        self._typed = typed = None if blank else student_key(student)
        self._edition = arguments.count("edition", edition, minimum=1)
        self._ids = registry.of_edition(lesson, self._edition)
        self._lesson = lesson if isinstance(lesson, str) else int(lesson)
        self._progress = progress.here()
        explain_in_notebook()
        self._exercises: dict[tuple[object, ...], Exercise] = {}
        known = self._progress.read().student
        # Trying a friend's id in a later lesson must not change the id of the whole course.
        asks_for_id = lesson == 0 or isinstance(lesson, str)
        if typed and typed not in (GUEST, known) and (asks_for_id or known == GUEST):
            self._progress.change(lambda record: setattr(record, "student", typed))

    def get(
        self,
        id: str,
        *,
        attempt: int | None = None,
        version: int | None = None,
        file: str | os.PathLike[str] | None = None,
    ) -> Task:
        """As `exercises.get`, with the numbers that the student last had unless told otherwise."""
        (record, student), pinned = self._read(), attempt is not None
        if attempt is None:
            attempt = record.entry(student, id).attempt
        draw, key = self._draw(id, student, version, file), (id, version, student, pinned)
        # An own file may have been edited since, so it is read again.
        if file or key not in self._exercises or self._exercises[key]._attempt != attempt:
            save = partial(self._save, student, id)
            self._exercises[key] = Exercise(draw(attempt=attempt), save, None if pinned else draw)
        return self._exercises[key]

    def predict(self, name: str, guess: object = None) -> prediction.PredictionNote:
        """The prediction, as recorded: a number or a few words. `outcome` makes it final."""
        (record, student), text = self._read(), prediction.typed(guess)
        if text:
            record = self._progress.change(
                lambda record: prediction.commit(record.guess(student, name), text)
            )
        return prediction.receipt(name, record.guess(student, name), text)

    def outcome(self, name: str, value: object) -> prediction.PredictionNote:
        """The result, beside the prediction of this name.

        >>> workbook = Workbook(lesson=0)
        >>> _ = workbook.predict("accuracy", 80)
        >>> workbook.outcome("accuracy", 5 / 8)
        Your prediction: 80
        The result: 0.625, or 62.5%
        """
        _, student = self._read()
        record = self._progress.change(lambda r: setattr(r.guess(student, name), "shown", True))
        return prediction.beside(name, record.guess(student, name), value)

    def progress(self) -> Note:
        """Each exercise of the lesson, by the best of its attempts. Lesson 0 adds the course."""
        (record, student), course = self._read(), outline.here()
        titles = self._titles(course)
        states = {id: record.state(student, id) for id in titles}
        solved = sum(state.startswith("solved") for state in states.values())
        lines = (f"{course_map.MARKS[x]} {titles[id]}: *{x}*" for id, x in states.items())
        parts = [f"**{solved} of {len(states)} solved**", "\\\n".join(lines)]
        if self._progress.folder and record.work:
            parts.append(review.reminder(course, record, student))
        if self._lesson == 0:
            parts += course_map.overview(course, record, student)
        saved = "Your progress is saved. Run this cell again to bring the list up to date."
        parts.append(self._progress.notice or (saved if self._progress.folder else ""))
        return Note("\n\n".join(filter(None, parts)))

    def __repr__(self) -> str:
        record, student = self._read()
        if student == GUEST:
            return "No id has been typed, so the exercises have a guest's numbers."
        saved = student == record.student and self._progress.folder and not self._progress.notice
        used = " Every lesson in this folder uses it." if saved else ""
        return f"Your id is {student}.{used}"

    def _titles(self, course: outline.Course) -> dict[str, str]:
        """Those of the exercises that this notebook sets. An instructor may have edited it."""
        files: dict[str, str | None] = dict.fromkeys(self._ids)
        shown = {task.id: task for task in self._exercises.values()}
        if course.source is not None:  # a lesson may have been split into several notebooks
            own = (each.exercises for each in course.chapters() if each.lesson == self._lesson)
            files = min(own, key=lambda ids: len(ids.keys() ^ shown), default=files)
        tasks = (shown.get(id) or self._draw(id, GUEST, None, files[id])() for id in files | shown)
        return {task.id: task.variant.question.title for task in tasks}

    def _draw(
        self, id: str, student: str, version: int | None, file: str | os.PathLike[str] | None
    ) -> Callable[..., Task]:
        """A function from ``attempt=`` to the task, in this edition's version if none is given."""
        version = self._ids.get(id) if version is None and file is None else version
        return partial(get, id, student=student, version=version, file=file)

    def _read(self) -> tuple[Standing, str]:
        """The record, and whose workbook this is. The id may have been typed since it was made."""
        record = self._progress.read()
        return record, self._typed or record.student

    def _save(self, student: str, id: str, edit: Callable[[Effort], None]) -> None:
        def whole_edit(record: Standing) -> None:
            effort = record.entry(student, id)
            before = replace(effort)
            edit(effort)
            if effort != before:  # Run All in an earlier lesson is not work on it
                record.last_lesson = self._lesson
            record.editions[str(self._lesson)] = self._edition

        self._progress.change(whole_edit)
