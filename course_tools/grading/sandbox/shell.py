"""The program in which one notebook runs: an IPython shell that takes requests on a pipe.

It is given wordings and reports records. It never has a key, so a student who takes it over gains
nothing that typing an answer would not.
"""

import contextlib
import json
import os
import pickle
import sys
import time
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any

from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

from course_eval import grading
from course_eval.answers.record import AnswerRecord, to_output
from course_eval.answers.recorder import Displayed, Recorder
from course_eval.answers.snippets import ID_VARIABLE
from course_eval.exercises.dice import student_key
from course_eval.exercises.feedback import Note
from course_eval.exercises.limits import Excerpt
from course_eval.exercises.observe import describe
from course_eval.exercises.variant import Shown

MOST_PRINTED = 4_000
"""How many characters of a cell's output are kept."""

_SCREEN_MAGICS = "matplotlib gui autosave clear cls less more man connect_info qtconsole pip conda"
"""These need a screen or a network, and give no name a value, so here they do nothing."""


class _Shell(InteractiveShell):
    def ask_exit(self) -> None:
        raise SystemExit

    def enable_gui(self, gui: object = None) -> None:
        """There is no screen."""

    def showtraceback(self, *_: Any, **__: Any) -> None:
        """The reply carries the error, and a traceback is slow to format."""

    showsyntaxerror = showindentationerror = showtraceback


class _Pipes:
    """The pipes to the grading process. They leave the standard streams to the student."""

    def __init__(self) -> None:
        self._incoming, self._outgoing = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")

    def exchange(self, message: dict[str, Any]) -> Any:
        self._outgoing.write(json.dumps(message).encode("ascii") + b"\n")
        self._outgoing.flush()
        return pickle.load(self._incoming)


class _Collector(Recorder):
    """Keeps the records for the reply, where a student's kernel would display them."""

    def __init__(self, shell: _Shell) -> None:
        super().__init__("", shell)
        self.records: list[AnswerRecord] = []

    def save(self, note: Note, records: Sequence[AnswerRecord]) -> Note:
        self.records += records
        return Displayed(note)

    def earlier_ids(self, record: AnswerRecord) -> list[str]:
        return []


def _close_bank() -> None:
    """The bank has the solutions. Under bubblewrap its folder is empty as well."""
    bank = str(Path("course_eval", "exercises", "bank"))

    def audit(event: str, arguments: tuple[Any, ...]) -> None:
        if event in ("open", "os.listdir", "os.scandir") and bank in str(arguments[0]):
            raise RuntimeError("The exercise bank is closed during marking.")

    sys.addaudithook(audit)


def _limit(megabytes: int, seconds: int) -> None:
    if sys.platform != "win32":
        import resource

        for kind, most in (
            (resource.RLIMIT_DATA, megabytes << 20),
            (resource.RLIMIT_FSIZE, 64 << 20),
            (resource.RLIMIT_CPU, seconds),  # ends a loop even if the grader has been killed
            (resource.RLIMIT_CORE, 0),
        ):
            with contextlib.suppress(ValueError, OSError):  # a lower limit is in force
                resource.setrlimit(kind, (most, most))


def _as_in_jupyter() -> _Shell:
    shell = _Shell.instance(config=Config({"HistoryManager": {"enabled": False}}))
    shell.displayhook.write_output_prompt = lambda: None  # type: ignore[method-assign]
    for name in _SCREEN_MAGICS.split():
        shell.register_magic_function(lambda line: None, "line", name)
    sys.path.append("")  # for a module that the notebook writes itself
    return shell


def main(megabytes: int, seconds: int, seconds_a_call: int) -> None:
    """Answers each request: ("cell", source), or ("variable", number, id) once all have run."""
    pipes, shell = _Pipes(), _as_in_jupyter()
    collector, variables = _Collector(shell), pipes.exchange({})

    @cache
    def wording(number: int, student: str) -> Shown:
        shown: Shown = pipes.exchange({"wanted": [number, student]})
        return shown

    def opened(**_: Any) -> grading.Assignment:
        return grading.Assignment(wording, variables, collector, seconds_a_call)

    # The wordings come from the grader, which has cases that the notebook lacks, as for an audit.
    grading.open_assignment = opened
    nowhere = os.open(os.devnull, os.O_RDWR)
    for stream in (0, 1, 2):
        os.dup2(nowhere, stream)
    _close_bank()
    _limit(megabytes, seconds)
    reply: dict[str, Any] = {}
    process = os.getpid()
    while os.getpid() == process:  # a cell may have forked
        request, start, error = pipes.exchange(reply), time.process_time(), None
        collector.records.clear()
        sys.stdout = sys.stderr = printed = Excerpt(MOST_PRINTED)
        if request[0] == "cell":
            result = shell.run_cell(request[1], store_history=True)  # type: ignore[no-untyped-call]
            error = result.error_before_exec or result.error_in_exec
        else:
            assignment = opened()
            assignment.show(*request[1:])
            assignment.summary(shell.user_ns, variables)
        reply = {
            "error": "" if error is None else describe(error).removesuffix(": "),
            "printed": "" if printed.closed else printed.getvalue(),
            "records": to_output(collector.records),
            "idle": time.process_time() - start < seconds_a_call / 2,
        }
        with contextlib.suppress(Exception):
            reply["typed"] = student_key(shell.user_ns.get(ID_VARIABLE))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
