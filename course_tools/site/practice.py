"""The parts of a page that a reader answers."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from course_eval.exercises.task import Task
from course_tools.site import exercises, myst, packs
from course_tools.student_copy import Json, tags

SCRIPTS = ("exercises.js",)
"""What every page loads for these parts, in this order."""


@dataclass
class Practice:
    """Offered each cell of one notebook, and each object that a cell shows."""

    site: Path
    name: str
    cells: Sequence[Json]
    routes: dict[str, str | None]
    keys: list[str] = field(default_factory=list)
    """The exercises that the front page counts for this page."""
    _answered_on_page: bool = False

    def cell(self, at: int, cell: Json, shown: list[object]) -> list[str] | None:
        """The blocks that stand for the cell, or None if it is an ordinary one."""
        if cell["source"].strip() == "workbook.progress()":
            return [self._part("progress")]
        if "answer" not in tags(cell):
            return None
        answered, self._answered_on_page = self._answered_on_page, False
        note = self._part("in_notebook", lead="Write and check this code in the notebook.")
        return [] if answered else [myst.fenced("python", cell["source"].strip()), note]

    def output(self, at: int, shown: object) -> str | None:
        """The block that stands for the object, or None if it is an ordinary output."""
        return self._exercise(shown) if isinstance(shown, Task) else None

    def _part(self, template: str, **values: object) -> str:
        return myst.raw(myst.part(template, routes=self.routes, **values))

    def _exercise(self, task: Task) -> str:
        question = task.variant.question
        sets = list(map(exercises.export, exercises.draws(question)))
        key = f"{question.id}.{question.version}"
        self._answered_on_page = question.kind != "function"
        if self._answered_on_page:
            self.keys.append(key)
        return self._part(
            "exercise",
            question=question,
            key=key,
            first=sets[0],
            count=len(sets),
            pack=packs.write(self.site, key, sets),
            whole=task.variant.shown.whole,
        )
