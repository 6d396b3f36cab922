"""A student's exercises for one lesson, and how far they have got."""

import json
import os
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from course_eval._checks import arguments
from course_eval.bundle import NOTEBOOKS
from course_eval.exercises import prediction, progress, registry
from course_eval.exercises.dice import student_key
from course_eval.exercises.feedback import Note
from course_eval.exercises.practice import Exercise
from course_eval.exercises.standing import GUEST, STATES, Effort, Standing
from course_eval.exercises.task import Task, get
from course_eval.exercises.typos import explain_in_notebook

_MARKS = dict(zip(STATES, "○✗✓✓", strict=True))
_PROJECTS = {8: "project_1_*", 14: "project_2_*"}  # by the lesson that each follows


class Workbook:
    """Hands out a lesson's exercises, and keeps the student's progress in their folder.

    ``lesson`` is its number, or the name of a notebook such as "lab_a". ``student`` is typed once,
    in lesson 0 or a lab, and other lessons leave it out. ``edition`` pins the lesson's exercises
    and their versions, so that a copy keeps its numbers after an upgrade.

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
        """As `exercises.get`, with the numbers that the student last had unless told otherwise.

        A ``file`` that is not beside the notebook is looked for in the course's folder.
        """
        (record, student), pinned = self._read(), attempt is not None
        if attempt is None:
            attempt = record.entry(student, id).attempt
        if file is None:
            version = self._ids.get(id) if version is None else version
        elif self._progress.folder and not Path(file).exists():
            file = self._progress.folder / file
        draw = partial(get, id, student=student, version=version, file=file)
        key = (id, version, student, pinned)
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
        record, student = self._read()
        questions = {id: registry.versions(id)[version] for id, version in self._ids.items()}
        questions |= {task.id: task.variant.question for task in self._exercises.values()}
        lines, solved = [], 0
        for id, question in questions.items():
            state = record.state(student, id)
            solved += state.startswith("solved")
            lines.append(f"{_MARKS[state]} {question.title}: *{state}*")
        parts = [f"**{solved} of {len(lines)} solved**", "\\\n".join(lines)]
        if self._lesson == 0:
            parts += self._course(record, student)
        saved = "Your progress is saved. Run this cell again to bring the list up to date."
        parts.append(self._progress.notice or (saved if self._progress.folder else ""))
        return Note("\n\n".join(filter(None, parts)))

    def __repr__(self) -> str:
        record, student = self._read()
        if student == GUEST:
            return "No id has been typed, so the exercises have a guest's numbers."
        everywhere = (
            student == record.student and self._progress.folder and not self._progress.notice
        )
        used = " Every lesson in this folder uses it." if everywhere else ""
        return f"Your id is {student}.{used}"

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

    def _course(self, record: Standing, student: str) -> list[str]:
        """A row for each lesson, counted in the edition that the student works in."""
        rows, counts = ["| Lesson | Solved | Exercises |", "| :-- | --: | :-- |"], {}
        for lesson in registry.by_lesson():
            ids = registry.of_edition(lesson, record.editions.get(str(lesson)) or None)
            states = [record.state(student, id) for id in ids]
            done = sum(state.startswith("solved") for state in states)
            counts[lesson] = done, len(ids)
            marks = " ".join(_MARKS[state] for state in states)
            rows.append(f"| {self._link(f'{lesson:02d}_*')} | {done} of {len(ids)} | {marks} |")
        done, total = map(sum, zip(*counts.values(), strict=True))
        unfinished = [lesson for lesson, (solved, every) in counts.items() if solved < every]
        parts = [
            f"**The whole course, for {_code(student)}: {done} of {total} solved**",
            f"**Next:** {self._next(record.last_lesson, unfinished)}",
            "\n".join(rows),
        ]
        if others := [_code(name) for name in record.work if name not in (student, GUEST)]:
            parts.append(f"This folder also holds the progress of {', '.join(others)}.")
        return parts

    def _next(self, last: int | str, unfinished: list[int]) -> str:
        """Onwards from the last lesson worked on, since a route may leave out earlier ones."""
        if not unfinished:
            return "you have solved every exercise. If you have not done the projects, try them."
        last = last if isinstance(last, int) else 0
        lesson = next((number for number in unfinished if number >= last), unfinished[0])
        step = self._link(f"{lesson:02d}_*") if lesson else "solve this lesson's exercise"
        if last in _PROJECTS and last not in unfinished:
            return f"{self._link(_PROJECTS[last])}, or {step}."
        return f"{step}."

    def _link(self, pattern: str) -> str:
        for path in NOTEBOOKS.glob(f"{pattern}.ipynb"):
            heading = "".join(json.loads(path.read_bytes())["cells"][0]["source"]).splitlines()[0]
            # From the folder `newer`, a link leads to the new version too.
            own = max(
                Path().glob(f"{path.stem}.{'[0-9a-f]' * 8}.ipynb"),
                key=os.path.getmtime,
                default=Path(os.path.relpath((self._progress.folder or Path()) / path.name)),
            )
            return f"[{heading.lstrip('# ')}]({own.as_posix()})"
        return pattern.strip("_*")


def _code(text: str) -> str:
    """As typed, whatever Markdown it holds. An id has no spaces."""
    ticks = "`" * (text.count("`") + 1)
    return f"{ticks} {text} {ticks}" if "`" in text else f"`{text}`"
