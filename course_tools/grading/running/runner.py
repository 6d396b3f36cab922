"""The way into this stage: from a notebook that has been read to its `JudgedNotebook`."""

from dataclasses import asdict, replace
from functools import cache
from pathlib import Path

import course_eval
from course_eval.exercises.dice import student_key
from course_eval.exercises.question import Inputs
from course_eval.exercises.task import Question
from course_tools.assignments.answer_keys import Keys
from course_tools.grading.answers.notebook import Notebook
from course_tools.grading.answers.verdict import JudgedNotebook, RunCell
from course_tools.grading.running import judge
from course_tools.grading.running.evidence import Evidence
from course_tools.grading.running.process import ShellProcess
from course_tools.grading.running.rerun import Step, TooSlow, rerun
from course_tools.grading.running.sandbox import Launcher
from course_tools.storage import digest

NO_ID = "No student id is typed."


class Runner:
    """Runs the notebooks of one assignment. Several threads may share it."""

    def __init__(self, keys: Keys, launcher: Launcher) -> None:
        ShellProcess(launcher).close()  # one clear error now, and not one for every notebook
        self._keys, self._launcher = keys, launcher
        limits = [launcher.timeout, launcher.memory, bool(launcher.wrapper)]
        self._setting = digest(
            [asdict(keys.record), keys.corrections, keys.own_files, limits, _code_digest()]
        )

    def cache_key(self, notebook: Notebook, owner: str = "") -> str:
        """Changes whenever the result could."""
        return digest([self._setting, notebook.digest, owner])

    def run(self, notebook: Notebook, owner: str = "") -> JudgedNotebook:
        """``owner`` is the id whose numbers count if the notebook has none. This never raises."""
        first = self._attempt(notebook, owner)
        return first if first.final else self._attempt(notebook, owner)

    def _attempt(self, notebook: Notebook, owner: str) -> JudgedNotebook:
        try:
            return self._result(notebook, student_key(owner) if owner else "")
        except TooSlow:
            problem = f"It ran for more than {self._launcher.patience} seconds in all."
        except Exception as error:  # no one notebook may stop the class
            problem = f"Grading failed: {type(error).__name__}: {error}"
        return JudgedNotebook(problem=problem, final=False)

    def _result(self, notebook: Notebook, owner: str) -> JudgedNotebook:
        items = self._keys.record.items
        automatic = {n: item for n, item in enumerate(items, start=1) if item.kind != "written"}

        @cache
        def draw(number: int, student: str) -> tuple[Question, Inputs]:
            return self._keys.draw_one(automatic[number], student)

        found = rerun(notebook, automatic, draw, self._launcher, owner)
        steps = [found.top_down.steps.get(at, Step()) for at in range(len(notebook.cells))]
        cells = tuple(
            RunCell(cell.kind, cell.source, cell.origin, cell.own, step.printed, step.error)
            for cell, step in zip(notebook.cells, steps, strict=True)
        )
        result = JudgedNotebook(found.student, cells=cells, final=not found.maybe_machine)
        if not (student := found.student or owner):
            return replace(result, problem=NO_ID)
        names = [item.variable for item in items]
        evidence = {
            n: Evidence(
                notebook, found, n, item, student, *draw(n, student), names.count(item.variable) > 1
            )
            for n, item in automatic.items()
        }
        verdicts = tuple(
            judge.automatic(evidence[n]) if n in evidence else judge.written(notebook, n, item)
            for n, item in enumerate(items, start=1)
        )
        ids = sorted({student}.union(*(each.ids for each in evidence.values())))
        doubt = f"It shows the numbers for more than one id: {' and '.join(ids[:5])}."
        return replace(result, verdicts=verdicts, id_doubt=doubt * (len(ids) > 1))


@cache
def _code_digest() -> str:
    """An upgrade may judge differently, so it must not be answered from the cache."""
    folders = (Path(course_eval.__file__).parent, Path(__file__).parent)
    files = sorted(path for folder in folders for path in folder.rglob("*.py"))
    return digest([path.read_text(encoding="utf-8") for path in files])
