"""An exercise in a workbook: it records progress, and has a button for new numbers."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from course_eval.exercises.feedback import Feedback, Note
from course_eval.exercises.progress import GUEST, Effort, Progress
from course_eval.exercises.task import Task, get
from course_eval.text import escape

_MOST_SKIPPED = 20


@dataclass(frozen=True, repr=False)
class AttemptFeedback(Feedback):
    """Says which numbers it was for, since the question above it may have new ones by now."""

    exercise: str = ""
    whose: str = ""

    def _repr_mimebundle_(self, **_: object) -> tuple[dict[str, str], dict[str, Any]]:
        """Lets the server leave it out of a saved notebook whose question has other numbers."""
        return {}, {"course_eval": {"judges": [self.exercise, self.whose]}}

    def _repr_html_(self) -> str:
        style = "font-size:13px;margin:0;padding:2px 18px"
        return (
            f'<div data-verdict="{self.exercise}">{super()._repr_html_()}'
            f'<p style="{style}">{escape(self.whose)}</p></div>'
        )


class Exercise(Task):
    """``pinned`` means that the notebook names the attempt, so a button must not change it."""

    def __init__(
        self, task: Task, progress: Progress, *, lesson: int, edition: int, pinned: bool
    ) -> None:
        self._become(task)
        self._progress, self._lesson, self._edition = progress, lesson, edition
        self._renewable = not pinned and task.kind != "function"
        self._widget: Any = None

    def _become(self, task: Task) -> None:
        super().__init__(task.variant, task._student, task._attempt)

    @contextmanager
    def _entry(self) -> Iterator[Effort]:
        with self._progress.change() as record:
            record.last_lesson, record.editions[str(self._lesson)] = self._lesson, self._edition
            yield record.entry(self._student, self.id)

    def check(self, answer: object = None) -> Feedback:
        """Judge an answer, and record the result if it is the best so far."""
        feedback = super().check(answer)
        if feedback.status == "blank":
            return feedback
        with self._entry() as entry:
            helped = self._attempt in entry.solutions_seen
            solved = "solved with the solution" if helped else "solved"
            entry.reach(solved if feedback.correct else "tried")
        return AttemptFeedback(**vars(feedback), exercise=self.id, whose=self._whose())

    def solution(self) -> Note:
        """The problem worked through. From now on these numbers count as solved with it."""
        with self._entry() as entry:
            entry.solutions_seen = sorted({*entry.solutions_seen, self._attempt})
        return super().solution()

    def _renew(self) -> None:
        """Move on to the next set of numbers that reads differently, and stay there tomorrow."""
        for attempt in range(self._attempt + 1, self._attempt + 1 + _MOST_SKIPPED):
            task = get(self.id, student=self._student, attempt=attempt, version=self.version)
            if repr(task) != super().__repr__():
                break
        self._become(task)
        with self._entry() as entry:
            entry.attempt = attempt
        if self._widget:
            self._widget.html = self._html(self._footer(live=True))
            self._widget.show(self._saved(), self._whose(), again=True)

    def _footer(self, *, live: bool) -> str:
        words = "Type your id in lesson 00 to get your own. " if self._student == GUEST else ""
        if self._renewable:
            saved = "Run the cell for a button that gives new numbers."
            words += "<button>New numbers</button>" if live else saved
        return words

    def _saved(self) -> dict[str, str]:
        return {"text/plain": repr(self), "text/html": self._repr_html_()}

    def __repr__(self) -> str:
        return f"{super().__repr__()}\n\n{self._whose()}"

    def _repr_html_(self) -> str:
        return self._html(self._footer(live=False))

    def _ipython_display_(self) -> None:
        from course_eval.widgets.exercise import ExerciseWidget

        if self._widget is None:
            html = self._html(self._footer(live=True))
            self._widget = ExerciseWidget(self.id, html, renew=self._renew, solution=self.solution)
        self._widget.show(self._saved(), self._whose())
