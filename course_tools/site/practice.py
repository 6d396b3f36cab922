"""The parts of a page that a reader answers."""

import ast
import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from course_eval.exercises import outline
from course_eval.exercises.function import Function
from course_eval.exercises.markup import markdown_html
from course_eval.exercises.prediction import PredictionNote
from course_eval.exercises.review import Review
from course_eval.exercises.review_pool import pool
from course_eval.exercises.variant import Variant
from course_tools.site import exercises, myst, packs
from course_tools.student_copy import Json, tags

_CHECK = re.compile(r"^\S+\.check\(.*", re.MULTILINE | re.DOTALL)


@dataclass
class Practice:
    """Offered each cell of one notebook, and each exercise that a cell shows."""

    site: Path
    name: str
    cells: Sequence[Json]
    part: Callable[..., str]
    """`myst.block`, with the links to this notebook."""
    keys: list[str] = field(default_factory=list)
    """The exercises that the front page counts for this page."""
    _awaits_answer: bool = False

    def cell(self, at: int, cell: Json, shown: list[object]) -> list[str] | None:
        """The blocks that stand for the cell, or None if it is an ordinary one."""
        source = cell["source"].strip()
        if source == "workbook.progress()":
            return [self.part("progress")]
        if "own-words" in tags(cell):
            earlier = sum("own-words" in tags(each) for each in self.cells[:at])
            return [self.part("own_words", name=f"{self.name}-{earlier + 1}")]
        if any(isinstance(each, Review) for each in shown):
            asked = exercises.export_review(pool(outline.here()), self.site)
            packs.write(self.site, "review", asked)
            return [self.part("review")]
        notes = [each.data for each in shown if isinstance(each, PredictionNote)]
        if names := [note["predicts"] for note in notes if "predicts" in note]:
            form = source.partition("#")[2].strip()
            return [self.part("guess", name=name, form=form) for name in names]
        if "answer" not in tags(cell):
            return None
        answered, self._awaits_answer = self._awaits_answer, False
        note = self.part("in_notebook", lead="Write and check this code in the notebook.")
        return [] if answered else [myst.fenced("python", source), note]

    def _elsewhere(self, variant: Variant) -> str:
        lead = "This exercise needs more than a browser has. Do it in the notebook."
        body = markdown_html(variant.body)
        return self.part("elsewhere", question=variant.question, body=body, lead=lead)

    def exercise(self, at: int, shown: Variant) -> str:
        """The block that stands for an exercise, whose answer cell is then left out."""
        self._awaits_answer, question = True, shown.question
        if question.kind == "case":
            return self._elsewhere(shown)
        variants, key = exercises.draws(question), exercises.key(question)
        starter = judge = ""
        if isinstance(question, Function):
            if not (packed := exercises.packed_judge(variants[0])):
                return self._elsewhere(variants[0])
            starter = _starter(question, self.cells[at:])
            judge = packs.write(self.site, f"{key}.judge", packed)
        self.keys.append(key)
        return self.part(
            "exercise",
            question=question,
            key=key,
            first=exercises.export(variants[0]),
            count=len(variants),
            pack=exercises.write_sets(question, self.site),
            starter=starter,
            judge=judge,
            definitions=_definitions(self.cells[:at]),
        )


def _starter(question: Function, later: Sequence[Json]) -> str:
    """The answer cell that follows, without its call of the checker; or else an empty function."""
    for cell in later:
        if "answer" in tags(cell) and f"def {question.answer.__name__}(" in cell["source"]:
            return _CHECK.sub("", cell["source"]).strip()
    return f"def {question.signature}:\n    return ..."


def _definitions(earlier: Sequence[Json]) -> dict[str, str]:
    """The statement that imports or defines each name, which a notebook would have run by now."""
    found: dict[str, str] = {}
    for cell in earlier:
        if cell["cell_type"] == "code" and not {"answer", "notebook-only"} & {*tags(cell)}:
            with suppress(SyntaxError):  # IPython's own syntax, such as %time
                for node in ast.parse(cell["source"]).body:
                    found |= dict.fromkeys(_names(node), ast.unparse(node))
    return found


def _names(node: ast.stmt) -> list[str]:
    if isinstance(node, ast.Import | ast.ImportFrom):
        return [alias.asname or alias.name.partition(".")[0] for alias in node.names]
    return [node.name] if isinstance(node, ast.FunctionDef) else []
