"""Runs a notebook's cells in the student's order, and notes what was shown and what was given.

nbgrader's executor cannot do this: it gives up the whole notebook when a kernel dies or ignores
an interrupt. Here a new shell is started, and the cells that were sound are run again.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from course_eval import grading
from course_eval.exercises import prompts
from course_eval.exercises.dice import student_key
from course_eval.exercises.observe import Case, Observation, call, observe
from course_eval.exercises.question import Inputs
from course_eval.exercises.task import Question
from course_tools.assignments.record import Item
from course_tools.assignments.released_notebook import ID_VARIABLE
from course_tools.grading.answers.notebook import Cell, Notebook
from course_tools.grading.running.process import ShellProcess, Stopped
from course_tools.grading.running.sandbox import Launcher
from course_tools.grading.running.shell import SHOWN, Message

Draw = Callable[[int, str], tuple[Question, Inputs]]
"""From a question's number and a student's id to their version of it."""


class TooSlow(Exception):
    """The notebook as a whole has run out of time."""


@dataclass(frozen=True)
class Value:
    """Something given as an answer."""

    seen: Message
    """As the shell reported it, so possibly forged."""
    cell: int | None
    student: str = ""
    """Whose numbers were on show when it was confirmed."""

    def observation(self) -> Observation:
        """Made afresh, so that the judge meets only well-formed data. A forgery may raise."""
        form, value = self.seen.get("form"), self.seen.get("value")
        if form == "outputs":
            why = {"no_result": str(self.seen["no_result"])} if "no_result" in self.seen else {}
            return {"form": form, "value": [_output(each) for each in self.seen["value"]], **why}
        return {"form": form, "value": str(value)[:100]} if form == "other" else observe(value)


def _output(output: Any) -> dict[str, Any]:
    if "raised" in output:
        return {"raised": str(output["raised"])[:1_000]}
    return call(lambda: output["returned"], ())


@dataclass
class Step:
    """What one cell did, or one look at a variable."""

    printed: str = ""
    error: str = ""
    asked_bank: bool = False
    shows: list[int] = field(default_factory=list)
    confirms: list[int] = field(default_factory=list)


@dataclass
class Run:
    """``steps`` is by the cell's position, and the other tables by the question's number."""

    steps: dict[int, Step] = field(default_factory=dict)
    shown: dict[int, str] = field(default_factory=dict)
    confirmed: dict[int, Value] = field(default_factory=dict)
    variables: dict[int, Value] = field(default_factory=dict)
    looks: dict[int, Step] = field(default_factory=dict)
    assigned: dict[int, list[int]] = field(default_factory=lambda: defaultdict(list))
    """The cells that gave the question's variable a value that is not blank."""
    offered: dict[int, list[int]] = field(default_factory=lambda: defaultdict(list))
    """The cells that gave such a value to ``confirm``."""


@dataclass(frozen=True)
class Rerun:
    student: str
    """The id in the notebook."""
    top_down: Run
    as_worked: Run
    """The cells once more, in the order in which the student last ran them, if that differs."""
    maybe_machine: bool


def rerun(
    notebook: Notebook, items: Mapping[int, Item], draw: Draw, launcher: Launcher, owner: str
) -> Rerun:
    """``items`` are the automatic questions. ``owner`` is the id for a notebook that has none."""
    session, code = _Session(items, draw, launcher), notebook.code
    top_down, as_worked = Run(), Run()
    try:
        session.run_cells(top_down, code)
        commonest = Counter(top_down.shown.values()).most_common(1)
        student = commonest[0][0] if commonest else session.typed_id()
        if student or owner:
            session.look_at_variables(top_down, student or owner)
            counts = {at: cell.saved.count for at, cell in code.items() if cell.saved.count}
            order = sorted(counts, key=lambda at: counts[at])
            if order and order != list(code):
                with suppress(TooSlow):
                    sound = {at: code[at] for at in order if at not in session.stopped}
                    session.run_cells(as_worked, sound)
                    session.look_at_variables(as_worked, student or owner)
        return Rerun(student, top_down, as_worked, session.maybe_machine)
    finally:
        session.close()


def _key(typed: object) -> str:
    try:
        return student_key(typed)[:200].encode("utf-8", "replace").decode("utf-8")
    except (TypeError, ValueError):
        return ""


class _Session:
    """A shell that is started when needed, and brought back to where it was."""

    def __init__(self, items: Mapping[int, Item], draw: Draw, launcher: Launcher) -> None:
        self.maybe_machine = False
        self.stopped: set[int | None] = set()
        self._items, self._draw, self._launcher = items, draw, launcher
        self._shell: ShellProcess | None = None
        self._history: list[str] = []
        self._shown: dict[int, str] = {}
        self._spent = 0.0

    def run_cells(self, run: Run, cells: Mapping[int, Cell]) -> None:
        variables = [item.variable for item in self._items.values()]
        for at, cell in cells.items():
            step = run.steps[at] = Step()
            reply = self._ask(("run", cell.source, variables), run, step, at)
            if at not in self.stopped:
                self._history.append(cell.source)
            given = reply.get("given")
            for number, item in self._items.items():
                if isinstance(given, list) and item.variable in given:
                    run.assigned[number].append(at)

    def typed_id(self) -> str:
        seen = self._seen(self._ask(("look", ID_VARIABLE, None), Run(), Step(), None))
        return _key(seen.get("value")) if seen.get("form") != "other" else ""

    def look_at_variables(self, run: Run, student: str) -> None:
        for number, item in self._items.items():
            step = run.looks[number] = Step()
            request = ("look", item.variable, self._cases(number, student))
            seen = self._seen(self._ask(request, Run(), step, None))
            run.variables[number] = Value(seen, max(run.assigned[number], default=None))

    def close(self) -> None:
        if self._shell:
            self._shell.close()
        self._shell = None

    def _ask(self, request: object, run: Run, step: Step, at: int | None) -> Message:
        while self._shell is None:
            self._shell = ShellProcess(self._launcher)
            for source in list(self._history):
                self._timed(("run", source, []), Run(), Step(), None)
                if self._shell is None:
                    self._history.remove(source)
                    break
        return self._timed(request, run, step, at)

    def _timed(self, request: object, run: Run, step: Step, at: int | None) -> Message:
        shell = self._shell
        assert shell
        if self._spent > self._launcher.patience:
            raise TooSlow
        try:
            reply = shell.ask(request, lambda message: self._serve(message, run, step, at))
            step.printed, step.error = (str(reply.get(x, ""))[:SHOWN] for x in ("printed", "error"))
            step.asked_bank = bool(reply.get("bank"))
            self.maybe_machine |= step.error.startswith(("KeyboardInterrupt", "BlockingIOError"))
            if step.error.startswith("MemoryError"):  # what it took is still held
                raise Stopped(f"used more than {self._launcher.memory} MB of memory")
            return reply
        except Stopped as stopped:
            self.close()
            self._spent += 1  # for the restart
            self.stopped.add(at)
            self.maybe_machine |= stopped.maybe_machine
            step.error = f"The code {stopped}."
            return {}
        finally:
            self._spent += shell.waited

    def _serve(self, message: Message, run: Run, step: Step, at: int | None) -> object:
        """Does for the sandbox what `grading.Assignment` does on the student's machine."""
        number = message.get("number")
        showing = message["call"] == "show"
        if type(number) is not int or number not in self._items:
            return ("There is no such question.", False, None) if showing else grading.NOT_SHOWN
        if showing:
            if not (student := _key(message.get("id"))):
                return grading.NO_ID, False, None
            step.shows.append(number)
            run.shown[number] = self._shown[number] = student
            note = grading.question_note(prompts.of(*self._draw(number, student)), student)
            return str(note), True, self._cases(number, student)
        if "seen" not in message or number not in self._shown:
            if at is not None and not message.get("blank"):
                run.offered[number].append(at)
            return grading.NOT_SHOWN
        step.confirms.append(number)
        value = run.confirmed[number] = Value(self._seen(message), at, self._shown[number])
        with suppress(Exception):  # the judge reports a forgery
            shown = prompts.of(*self._draw(number, value.student))
            reading = grading.read(shown, value.observation())
            if at is not None and reading.state != "blank":
                run.offered[number].append(at)
            return str(reading.note())
        return ""

    def _seen(self, message: Message) -> Message:
        seen = message.get("seen")
        seen = seen if isinstance(seen, dict) else {}
        self.maybe_machine |= bool(seen.get("idle"))
        return seen

    def _cases(self, number: int, student: str) -> list[Case] | None:
        is_function = self._items[number].kind == "function"
        return list(self._draw(number, student)[1].cases) if is_function else None
