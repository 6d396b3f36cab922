"""All that is known of one answer: the value that counts, and others that the student may mean."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, TypeVar

from course_eval import grading
from course_eval.exercises import prompts
from course_eval.exercises.feedback import Feedback
from course_eval.exercises.observe import Observation, observe
from course_eval.exercises.question import Inputs
from course_eval.exercises.task import Question
from course_tools.assignments.record import Item
from course_tools.grading.answers.notebook import Cell, Notebook
from course_tools.grading.running.rerun import Rerun, Run, Step, Value

T = TypeVar("T")
_SAVED_VALUE = re.compile(r"Your answer is (-?\d+(?:\.\d+)?)\.|You chose \((\w)\)")


@dataclass(frozen=True)
class Candidate:
    """A value that may be the student's answer, judged."""

    source: str
    """Where it is from: 'confirmed', 'variable', 'saved' or 'as worked'."""
    text: str
    observation: Observation
    feedback: Feedback
    cells: tuple[int, ...]
    called: Any = None
    """The scoring libraries' functions that it calls."""

    @property
    def blank(self) -> bool:
        return self.feedback.status == "blank"


@dataclass(frozen=True)
class Evidence:
    notebook: Notebook
    rerun: Rerun
    number: int
    item: Item
    student: str
    """Whose numbers it is judged on."""
    question: Question
    q: Inputs
    shares_variable: bool

    @property
    def run(self) -> Run:
        return self.rerun.top_down

    @property
    def look(self) -> Step:
        return self.run.looks[self.number]

    @cached_property
    def attempts(self) -> list[int]:
        """The student's code cells that have to do with this question."""
        did = {*self.run.assigned[self.number] * (not self.shares_variable)}
        did |= {*self.run.offered[self.number]}
        code = self.notebook.code.items()
        return [at for at, cell in code if at in did or cell.mentions(self.number, self.item)]

    @cached_property
    def answer(self) -> Candidate:
        """The value last given to ``confirm``, or else the question's variable."""
        return self._values[0]

    @cached_property
    def reading(self) -> grading.Reading:
        return grading.read(prompts.of(self.question, self.q), self.answer.observation)

    @cached_property
    def rivals(self) -> list[Candidate]:
        """The other values in sight. A blank one says nothing, since every stub shows that."""
        saved = [
            self._from_note(at, message)
            for at, state, message in self.notes
            if not self._is_as_rerun(state, message)
        ]
        return [each for each in (*self._values[1:], *saved) if each and not each.blank]

    @cached_property
    def as_worked(self) -> Candidate:
        return self._in(self.rerun.as_worked, "as worked")[0]

    @cached_property
    def notes(self) -> list[tuple[int, str, str]]:
        """The cell, state and message of the saved notes that the student would go by.

        Those are the newest, the one under the answer that counts, and the closing list if
        nothing was run after it.
        """
        found = self._saved("confirm", lambda step: step.confirms, lambda cell: cell.saved.notes)
        notes = {at: note for at, note in found if note[0] != "blank"}
        kept = [(at, *notes[at]) for at in notes if at in (*[*notes][-1:], *self.answer.cells)]
        for at in sorted(self.notebook.code, key=self._when)[-1:]:
            listed = self.notebook.cells[at].saved.listed
            kept += [(at, state, text) for n, state, text in listed if n == self.number]
        return kept

    @cached_property
    def vouched(self) -> bool:
        """Whether the saved notebook shows this very value, so no error here has changed it."""
        same = any(self._is_as_rerun(state, message) for _, state, message in self.notes)
        return same and self.item.kind != "function"

    @cached_property
    def ids(self) -> set[str]:
        """Each id whose numbers the student may have answered this question from."""
        saved = self._saved("show", lambda step: step.shows, lambda cell: cell.saved.ids)
        confirmed = self.run.confirmed.get(self.number)
        found = [self.run.shown.get(self.number), confirmed.student if confirmed else None]
        return {id for id in (*found, *[id for _, id in saved][-1:]) if id}

    @cached_property
    def _values(self) -> list[Candidate]:
        return self._in(self.run)

    def _in(self, run: Run, source: str = "") -> list[Candidate]:
        values = {"confirmed": run.confirmed.get(self.number)}
        if not self.shares_variable:
            values["variable"] = run.variables.get(self.number)
        judged = [self._judge(source or name, x, run) for name, x in values.items() if x]
        return [x for x in judged if not x.blank] or [self._judge(source, Value({}, None), run)]

    def _judge(self, source: str, value: Value, run: Run) -> Candidate:
        observation, cells = value.observation(), {value.cell}
        if observation["form"] == "outputs":
            text = str(value.seen.get("source", "a function")).strip()
            code = self.notebook.code
            upto = [at for at in run.steps if value.cell is None or at <= value.cell]
            cells.add(max((at for at in upto if text in code[at].source), default=None))
        else:
            given = value.seen.get("value")
            text = f"a {given}" if value.seen.get("form") == "other" else repr(given)
            text = text[:200].removesuffix(".0")
            variable = run.variables.get(self.number)
            if variable and variable.seen == value.seen:
                cells.add(variable.cell)
        feedback = self.question.judge(self.q, observation)
        places = tuple(sorted(at for at in cells if at is not None))
        return Candidate(source, text, observation, feedback, places, value.seen.get("called"))

    def _is_as_rerun(self, state: str, message: str) -> bool:
        """Only a number or a choice is compared, as other messages differ between releases."""
        saved, now = _SAVED_VALUE.match(message), _SAVED_VALUE.match(self.reading.message)
        return state == self.reading.state and (saved and saved[0]) == (now and now[0])

    def _from_note(self, at: int, message: str) -> Candidate:
        if found := _SAVED_VALUE.match(message):
            seen = observe(found[1] or found[2])
            return Candidate("saved", seen["value"], seen, self.question.judge(self.q, seen), (at,))
        # A function that ran for the student may have been right, and does not run here.
        if message.startswith(("Your function runs", "It is a function")):
            return Candidate("saved", "a function that runs", {}, Feedback("right"), (at,))
        return Candidate("saved", "an unreadable answer", {}, Feedback("unreadable"), (at,))

    def _when(self, at: int) -> tuple[int, int]:
        return self.notebook.cells[at].saved.count or 0, at

    def _saved(
        self,
        method: str,
        calls: Callable[[Step], list[int]],
        outputs: Callable[[Cell], Sequence[T]],
    ) -> Iterator[tuple[int, T]]:
        """This question's saved outputs of one method, oldest first.

        They do not name their question, so they are paired with the cell's calls, from the end.
        """
        for at in sorted(self.notebook.code, key=self._when):
            cell, step = self.notebook.cells[at], self.run.steps[at]
            if saved := outputs(cell):
                typed = re.findall(rf"(?m)^[^#\n]{{0,200}}?\.{method}\(\s*(\d{{1,4}})", cell.source)
                cut_short = step.error and not cell.saved.error
                numbers = [*map(int, typed)] if cut_short or not calls(step) else calls(step)
                pairs = list(zip(reversed(numbers), reversed(saved), strict=False))
                yield from ((at, each) for n, each in reversed(pairs) if n == self.number)
