"""One question with one student's numbers."""

from typing import Any

from course_eval.exercises.choice import Choice
from course_eval.exercises.feedback import Feedback, Note
from course_eval.exercises.function import Function
from course_eval.exercises.markup import markdown_html
from course_eval.exercises.number import Number
from course_eval.exercises.observe import observe
from course_eval.exercises.question import Inputs, fill
from course_eval.exercises.typos import explain_in_notebook
from course_eval.results.display import COLOURS
from course_eval.text import escape

Question = Number | Choice | Function


def _folded(title: str, content: str, kind: str = "hint") -> str:
    summary = f'<summary style="cursor:pointer;padding:3px 0">{title}</summary>'
    return f'<details class="course-eval-{kind}">{summary}{content}</details>'


class Task:
    """Displays as the question, with its hints and its solution each behind a click."""

    def __init__(
        self, question: Question, inputs: Inputs, student: str = "guest", attempt: int = 0
    ) -> None:
        self._question, self._inputs = question, inputs
        self._student, self._attempt = student, attempt
        self.id, self.version, self.kind = question.id, question.version, question.kind
        self._hints_given = 0
        explain_in_notebook()

    @property
    def answer(self) -> Any:
        """The right answer: a number, a letter or a function."""
        return self._question.key(self._inputs)

    @property
    def mistakes(self) -> dict[str, Any]:
        """The wrong answer that each known mistake gives."""
        return self._question.wrong_answers(self._inputs)

    def check(self, answer: object = None) -> Feedback:
        """Judge an answer. Whatever it is, this does not raise."""
        cases = self._inputs.cases if self.kind == "function" else None
        return self._question.judge(self._inputs, observe(answer, cases))

    def hint(self) -> Note:
        """The hints so far, and one more."""
        hints = self._question.hints
        self._hints_given += 1
        lines = [
            f"**Hint {number} of {len(hints)}.** {fill(hint, self._inputs)}"
            for number, hint in enumerate(hints[: self._hints_given], start=1)
        ]
        if self._hints_given > len(hints):
            lines.append("There are no more hints. `.solution()` works it through.")
        return Note("\n\n".join(lines))

    def solution(self) -> Note:
        """The problem worked through with these numbers."""
        return Note(f"**Solution.** {self._question.worked(self._inputs)}")

    def _whose(self) -> str:
        return f"Numbers for {self._student}, set {self._attempt + 1}."

    def _html(self, footer: str = "") -> str:
        """Each hint holds the next one, and the last holds the solution, so they open in turn."""
        hints, q = self._question.hints, self._inputs
        help = _folded("Solution", markdown_html(self._question.worked(q)), "solution")
        for number in range(len(hints), 0, -1):
            hint = markdown_html(fill(hints[number - 1], q))
            help = _folded(f"Hint {number} of {len(hints)}", hint + help)
        return (
            f'<div style="border-left:4px solid {COLOURS["tp"]};padding:2px 14px;max-width:760px">'
            f"{markdown_html(Task.__repr__(self))}{help}"
            f'<p style="font-size:13px;margin:6px 0">{escape(self._whose())} {footer}</p></div>'
        )

    def __repr__(self) -> str:
        return f"**Exercise: {self._question.title}**\n\n{self._question.prompt(self._inputs)}"

    def _repr_html_(self) -> str:
        return self._html()
