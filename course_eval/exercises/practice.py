"""An exercise in a workbook: it records progress, and has a button for new numbers."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import date
from typing import Any
from urllib.parse import quote

from course_eval.exercises.feedback import Feedback, Note
from course_eval.exercises.standing import GUEST, STATES, Effort
from course_eval.exercises.task import Task
from course_eval.text import escape

_MOST_SKIPPED = 20


@dataclass(frozen=True, repr=False)
class AttemptFeedback(Feedback):
    """Says which numbers it was for, since the question above it may have new ones by now."""

    exercise: str = ""
    student: str = ""
    whose: str = ""

    def _repr_mimebundle_(self, **_: object) -> tuple[dict[str, str], dict[str, Any]]:
        """Lets the server leave it out of a saved notebook whose question has other numbers."""
        return {}, {"course_eval": {"judges": [self.exercise, self.whose]}}

    def _repr_html_(self) -> str:
        style = "font-size:13px;margin:0;padding:2px 18px"
        return (
            f'<div data-verdict="{self.exercise}" data-student="{quote(self.student)}">'
            f"{super()._repr_html_()}"
            f'<p style="{style}">{escape(self.whose)}</p></div>'
        )


class Exercise(Task):
    """``record`` saves an edit to the student's effort. ``draw`` gives the task of another attempt,
    and is None where the notebook names the attempt, so that a button must not change it.
    """

    def __init__(
        self,
        task: Task,
        record: Callable[[Callable[[Effort], None]], None],
        draw: Callable[..., Task] | None,
    ) -> None:
        super().__init__(task.variant, task._student, task._attempt)
        self._record, self._draw = record, None if task.kind == "function" else draw
        self._widget: Any = None

    def check(self, answer: object = None) -> Feedback:
        """Judge an answer, and record the result if it is the best so far."""
        feedback, attempt, today = super().check(answer), self._attempt, date.today()

        def edit(effort: Effort) -> None:
            # Only the first answer has a date: Run All gives the same one again on any day.
            if not effort.answered:
                effort.history.append((today, feedback.correct and not effort.solutions_seen))
            solved = "solved with the solution" if attempt in effort.solutions_seen else "solved"
            state = solved if feedback.correct else "tried"
            effort.state = max(effort.state, state, key=STATES.index)

        if feedback.status == "blank":
            return feedback
        if feedback.status != "unreadable":
            self._record(edit)
        return AttemptFeedback(
            **vars(feedback), exercise=self.id, student=self._student, whose=self._whose()
        )

    def solution(self) -> Note:
        """The problem worked through. From now on these numbers count as solved with it."""
        attempt = self._attempt

        def edit(effort: Effort) -> None:
            effort.solutions_seen = sorted({*effort.solutions_seen, attempt})

        self._record(edit)
        return super().solution()

    def _renew(self) -> None:
        """Move on to the next set of numbers that reads differently, and stay there tomorrow."""
        assert self._draw
        for attempt in range(self._attempt + 1, self._attempt + 1 + _MOST_SKIPPED):
            task = self._draw(attempt=attempt)
            if repr(task) != super().__repr__():
                break
        super().__init__(task.variant, self._student, attempt)
        self._record(lambda effort: setattr(effort, "attempt", attempt))
        if self._widget:
            self._widget.html = self._live()
            self._show(again=True)

    def _live(self) -> str:
        guest = "For your own, type your id in the first lesson. " if self._student == GUEST else ""
        return self._html(guest + ("<button>New numbers</button>" if self._draw else ""))

    def _show(self, *, again: bool = False) -> None:
        """The metadata names the numbers, so that a verdict on others is not saved beneath them."""
        saved = {"text/plain": repr(self), "text/html": self._repr_html_()}
        self._widget.show(saved, {"shows": [self.id, self._whose()]}, again=again)

    def __repr__(self) -> str:
        return f"{super().__repr__()}\n\n{self._whose()}"

    def _repr_html_(self) -> str:
        """As saved. It has no solution, since nothing would record that it was opened."""
        return self._html("For the solution, choose Run → Run All Cells.", solution=False)

    def _ipython_display_(self) -> None:
        from course_eval.widgets.exercise import ExerciseWidget

        if self._widget is None:
            actions = {"renew": self._renew, "solution": self.solution}
            self._widget = ExerciseWidget(
                actions, html=self._live(), exercise=self.id, student=self._student
            )
        self._show()
