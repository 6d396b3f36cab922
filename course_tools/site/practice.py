"""The parts of a page that a reader answers."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from course_eval.exercises import outline
from course_eval.exercises.function import Function
from course_eval.exercises.markup import markdown_html
from course_eval.exercises.prediction import PredictionNote
from course_eval.exercises.review import Review
from course_eval.exercises.review_pool import pool
from course_eval.exercises.task import Task
from course_eval.exercises.variant import Question, Variant
from course_tools.site import exercises, lesson_code, myst, packs, review
from course_tools.student_copy import Json, tags

SCRIPTS = (
    *("progress.js", "answers.js", "exercises.js", "python.js", "code.js"),
    *("writing.js", "schedule.js", "review.js"),
)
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
    _awaits_answer: bool = False

    def cell(self, at: int, cell: Json, shown: list[object]) -> list[str] | None:
        """The blocks that stand for the cell, or None if it is an ordinary one."""
        source = cell["source"].strip()
        if source == "workbook.progress()":
            return [self._part("progress")]
        if "own-words" in tags(cell):
            earlier = sum("own-words" in tags(each) for each in self.cells[:at])
            return [self._part("own_words", name=f"{self.name}-{earlier + 1}")]
        if any(isinstance(each, Review) for each in shown):
            packs.write(self.site, "review", review.export(pool(outline.here()), self.site))
            return [self._part("review")]
        notes = [each.data for each in shown if isinstance(each, PredictionNote)]
        if names := [note["predicts"] for note in notes if "predicts" in note]:
            form = source.partition("#")[2].strip()
            return [self._part("guess", name=name, form=form) for name in names]
        if "answer" not in tags(cell):
            return None
        answered, self._awaits_answer = self._awaits_answer, False
        note = self._part("in_notebook", lead="Write and check this code in the notebook.")
        return [] if answered else [myst.fenced("python", source), note]

    def output(self, at: int, shown: object) -> str | None:
        """The block that stands for the object, or None if it is an ordinary output."""
        if not isinstance(shown, Task):
            return None
        self._awaits_answer = True
        question = shown.variant.question
        if question.kind in ("number", "choice", "function"):
            return self._exercise(at, question)
        return self._elsewhere(shown.variant)

    def _part(self, template: str, **values: object) -> str:
        return myst.raw(myst.part(template, routes=self.routes, **values))

    def _elsewhere(self, variant: Variant) -> str:
        lead = "This exercise needs more than a browser has. Do it in the notebook."
        body = markdown_html(variant.body)
        return self._part("elsewhere", question=variant.question, body=body, lead=lead)

    def _exercise(self, at: int, question: Question) -> str:
        variants, key = exercises.draws(question), exercises.key(question)
        starter = judge = ""
        if isinstance(question, Function):
            if not (packed := exercises.packed_judge(variants[0])):
                return self._elsewhere(variants[0])
            starter = lesson_code.starter(question, self.cells[at:])
            judge = packs.write(self.site, f"{key}.judge", packed)
        self.keys.append(key)
        return self._part(
            "exercise",
            question=question,
            key=key,
            first=exercises.export(variants[0]),
            count=len(variants),
            pack=exercises.write_sets(question, self.site),
            starter=starter,
            judge=judge,
            definitions=lesson_code.definitions(self.cells[:at]),
        )
