"""Runs a notebook's cells in the student's order, and collects the records that they make.

nbgrader's executor cannot do this: it gives up the whole notebook when a kernel dies or ignores
an interrupt. Here a new shell is started, and the cells that were sound are run again.
"""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from course_eval.answers.record import AnswerRecord, from_output, to_output
from course_eval.exercises.dice import student_key
from course_eval.exercises.variant import Shown
from course_tools.grading.sandbox.launcher import Launcher
from course_tools.grading.sandbox.process import ShellProcess, Stopped

SANDBOX = "sandbox"
"""The kernel that the records of a run name."""
Wording = Callable[[int, str], Shown]
"""From a question's number and a student's id to what they see of it."""


@dataclass(frozen=True)
class Outcome:
    """What one cell did, or one look at a question's variable."""

    printed: str = ""
    error: str = ""
    records: Sequence[AnswerRecord] = ()


@dataclass(frozen=True)
class Execution:
    student: str = ""
    """The id whose numbers the notebook shows, or else the one that it sets."""
    cells: Mapping[int, Outcome] = field(default_factory=dict)
    """By position."""
    variables: Mapping[int, Outcome] = field(default_factory=dict)
    """By the question's number."""
    problem: str = ""
    """A sentence, if the notebook could not be run."""
    final: bool = True
    """False if a failure may be the machine's."""

    def to_json(self) -> dict[str, Any]:
        def table(outcomes: Mapping[int, Outcome]) -> list[Any]:
            return [[at, x.printed, x.error, to_output(x.records)] for at, x in outcomes.items()]

        return {"student": self.student, "tables": [table(self.cells), table(self.variables)]}

    @classmethod
    def from_json(cls, data: Any) -> "Execution":
        """Raises ValueError, TypeError or KeyError if it is damaged."""
        cells, variables = (
            {int(at): Outcome(str(x), str(y), from_output(z)) for at, x, y, z in table}
            for table in data["tables"]
        )
        return cls(str(data["student"]), cells, variables)


class _TooSlow(Exception):
    """The notebook as a whole has run out of time."""


def execute(code: Mapping[int, str], owner: str, wording: Wording, launcher: Launcher) -> Execution:
    """What the cells do. ``owner`` is the id for a notebook that has none. This never raises."""
    for _ in range(2):
        session = _Session(wording, launcher)
        try:
            done = session.run(code, owner)
        except _TooSlow:
            problem = f"It ran for more than {launcher.patience} seconds in all."
            done = Execution(problem=problem, final=False)
        except Exception as error:  # no one notebook may stop the class
            done = Execution(problem=f"Running it failed: {error!r}", final=False)
        finally:
            session.close()
        if done.final:
            break
    return done


class _Session:
    """A shell that is started when needed, and brought back to where it was."""

    def __init__(self, wording: Wording, launcher: Launcher) -> None:
        self._wording, self._launcher = wording, launcher
        self._shell: ShellProcess | None = None
        self._sound: list[str] = []
        self._typed, self._maybe_machine = "", False
        self._spent, self._counter = 0.0, 0

    def run(self, code: Mapping[int, str], owner: str) -> Execution:
        cells = {}
        for at, source in code.items():
            cells[at] = self._ask(("cell", source), ("show", "confirm"))
            if self._shell:
                self._sound.append(source)
        records = (record for outcome in cells.values() for record in outcome.records)
        shown = {record.question: record.student for record in records if record.call == "show"}
        student = next((id for id, _ in Counter(shown.values()).most_common(1)), self._typed)
        numbers = range(1, len(self._launcher.variables) + 1) if student or owner else ()
        variables = {
            number: self._ask(("variable", number, student or owner), ("variable",))
            for number in numbers
        }
        return Execution(student, cells, variables, final=not self._maybe_machine)

    def close(self) -> None:
        if self._shell:
            self._shell.close()
        self._shell = None

    def _ask(self, request: tuple[Any, ...], calls: Sequence[str]) -> Outcome:
        while self._shell is None:
            self._shell = ShellProcess(self._launcher)
            for source in list(self._sound):
                self._timed(("cell", source))
                if self._shell is None:
                    self._sound.remove(source)
                    break
        outcome, records = self._timed(request), []
        for record in outcome.records:
            self._counter += 1  # a new shell counts afresh
            if record.call in calls:
                records.append(replace(record, kernel=SANDBOX, counter=self._counter))
        return replace(outcome, records=records)

    def _timed(self, request: object) -> Outcome:
        shell = self._shell
        assert shell
        if self._spent > self._launcher.patience:
            raise _TooSlow
        try:
            return self._read(shell.ask(request, self._serve))
        except Stopped as stopped:
            self.close()
            self._spent += 1  # for the restart
            self._maybe_machine |= stopped.maybe_machine
            return Outcome(error=f"The code {stopped}.")
        finally:
            self._spent += shell.waited

    def _read(self, reply: Mapping[str, Any]) -> Outcome:
        """The student's code could have written the reply."""
        printed, error = (str(reply.get(part, ""))[:10_000] for part in ("printed", "error"))
        raised = error.partition(":")[0]
        if raised == "MemoryError":  # what it took is still held
            raise Stopped(f"used more than {self._launcher.memory} MB of memory")
        try:
            records = from_output(reply.get("records"))
            self._typed = student_key(reply["typed"])[:200] if "typed" in reply else ""
        except (ValueError, TypeError):
            raise Stopped("gave a record that cannot be read") from None
        stopped = any(record.observed.get("no_result") == "too-slow" for record in records)
        self._maybe_machine |= stopped and bool(reply.get("idle"))
        self._maybe_machine |= raised in ("KeyboardInterrupt", "BlockingIOError")
        return Outcome(printed, error, records)

    def _serve(self, message: Mapping[str, Any]) -> Shown:
        try:
            number, student = message["wanted"]
            return self._wording(number, student_key(student))
        except (ValueError, TypeError, LookupError):
            raise Stopped("asked for a question that is not there") from None
