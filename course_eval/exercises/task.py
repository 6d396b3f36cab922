"""One question with one student's numbers."""

from os import PathLike
from pathlib import Path
from typing import Any

from course_eval._checks import arguments
from course_eval.exercises import outline, registry
from course_eval.exercises.dice import student_key
from course_eval.exercises.feedback import Feedback, Note, box
from course_eval.exercises.markup import markdown_html
from course_eval.exercises.typos import explain_in_notebook
from course_eval.exercises.variant import Variant
from course_eval.text import escape


def _folded(title: str, content: str, kind: str = "hint") -> str:
    summary = f'<summary style="cursor:pointer;padding:3px 0">{title}</summary>'
    return f'<details class="course-eval-{kind}">{summary}{content}</details>'


def help_html(variant: Variant, *, solution: bool = True) -> str:
    """Hints that open in turn, since each holds the next one. The last holds the solution."""
    hints = variant.hints
    html = _folded("Solution", markdown_html(variant.solution), "solution") if solution else ""
    for number in range(len(hints), 0, -1):
        html = _folded(f"Hint {number} of {len(hints)}", markdown_html(hints[number - 1]) + html)
    return html


class Task:
    """Displays as the question, with its hints and its solution each behind a click."""

    def __init__(self, variant: Variant, student: str = "guest", attempt: int = 0) -> None:
        self.variant, question = variant, variant.question
        self._student, self._attempt = student, attempt
        self.id, self.version, self.kind = question.id, question.version, question.kind
        self._hints_given = 0
        explain_in_notebook()

    @property
    def answer(self) -> Any:
        """The right answer: a number, a letter, a function or a case's dict."""
        return self.variant.key

    @property
    def table(self) -> Any:
        """A case's predictions, as a new DataFrame."""
        return self.variant.shown.frame()

    @property
    def mistakes(self) -> dict[str, Any]:
        """The wrong answer that each known mistake gives."""
        return {str(feedback.mistake): gives[0] for gives, feedback in self.variant.diagnoses}

    def check(self, answer: object = None) -> Feedback:
        """Judge an answer. Whatever it is, this does not raise."""
        return self.variant.judge(self.variant.shown.observe(answer))

    def hint(self) -> Note:
        """The hints so far, and one more."""
        hints = self.variant.hints
        self._hints_given += 1
        lines = [
            f"**Hint {number} of {len(hints)}.** {hint}"
            for number, hint in enumerate(hints[: self._hints_given], start=1)
        ]
        if self._hints_given > len(hints):
            lines.append("There are no more hints. `.solution()` works it through.")
        return Note("\n\n".join(lines))

    def solution(self) -> Note:
        """The problem worked through with these numbers."""
        return Note(f"**Solution.** {self.variant.solution}")

    def _whose(self) -> str:
        return f"Numbers for {self._student}, set {self._attempt + 1}."

    def _html(self, footer: str = "", *, solution: bool = True) -> str:
        question, help = Task.__repr__(self), help_html(self.variant, solution=solution)
        foot = f'<p style="font-size:13px;margin:6px 0">{escape(self._whose())} {footer}</p>'
        return box(markdown_html(question) + help + foot)

    def __repr__(self) -> str:
        return f"**Exercise: {self.variant.question.title}**\n\n{self.variant.shown.prompt}"

    def _repr_html_(self) -> str:
        return self._html()


def get(
    id: str,
    *,
    student: str | int,
    attempt: int = 0,
    version: int | None = None,
    file: str | PathLike[str] | None = None,
) -> Task:
    """An exercise with this student's numbers. Another ``attempt`` has other numbers.

    ``version`` is the latest unless given. ``file`` is an instructor's own file of questions.

    >>> task = get("first-score", student="s1234567")
    >>> task.check(task.answer).correct, task.check(1 - task.answer).mistake
    (True, 'error-rate')
    """
    if file is not None and not Path(file).exists():
        file = outline.here().locate(file)
    known = registry.versions(id, None if file is None else registry.read_file(file))
    version = max(known) if version is None else version
    if file is not None and version in known:
        registry.require_fair(known, version)
    attempt = arguments.count("attempt", attempt)
    variant = registry.variant(known, version, student, attempt, case_sets=None)
    return Task(variant, student_key(student), attempt)
