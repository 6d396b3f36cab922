"""The program in which one notebook runs: an IPython shell that takes requests on a pipe.

It is given inputs and reports values. It never has a key, so a student who takes it over gains
nothing that typing an answer would not. It is run as a script, and imports ``course_eval`` only for
an answer that is not plain data, because that import takes longer than all the rest.
"""

import contextlib
import copy
import inspect
import io
import json
import os
import pickle
import runpy
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from numbers import Integral
from pathlib import Path
from types import FrameType, ModuleType
from typing import Any

from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

SHOWN = 4_000
"""How many characters of a cell's output are kept."""

Message = dict[str, Any]
Cases = Sequence[Sequence[Any]] | None

_SCORERS = ("course_eval.", "sklearn.", "statsmodels.", "pycm.")
_BUILDING_BLOCKS = ("course_eval.counts", "course_eval.text")
_SCREEN_MAGICS = "matplotlib gui autosave clear cls less more man connect_info qtconsole pip conda"
"""These need a screen or a network, and give no name a value, so here they do nothing."""


class Shell(InteractiveShell):
    def ask_exit(self) -> None:
        raise SystemExit

    def enable_gui(self, gui: object = None) -> None:
        """There is no screen."""

    def showtraceback(self, *_: Any, **__: Any) -> None:
        """The reply carries the error, and a traceback is slow to format."""

    showsyntaxerror = showindentationerror = showtraceback


class Grader:
    """The pipes to the grading process. They leave the standard streams to the student."""

    def __init__(self) -> None:
        self._incoming, self._outgoing = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")

    def exchange(self, message: Message) -> Any:
        self._outgoing.write(json.dumps(message).encode("ascii") + b"\n")
        self._outgoing.flush()
        return pickle.load(self._incoming)


class Note(str):
    __slots__ = ()
    __repr__ = str.__str__


class Assignment:
    """Stands in for `course_eval.grading.Assignment`, and has the grader write its notes."""

    def __init__(self, grader: Grader, look: Callable[[Any, Cases], Message], **_: Any) -> None:
        self._grader, self._look = grader, look
        self._cases: dict[int, Cases] = {}

    def show(self, number: int, student_id: object) -> Note:
        typed = isinstance(student_id, str | Integral) and not isinstance(student_id, bool)
        message = {"call": "show", "number": int(number), "id": str(student_id) * typed}
        note, shown, cases = self._grader.exchange(message)
        if shown:
            self._cases[number] = cases
        return Note(note)

    def confirm(self, number: int, answer: object = None) -> Note:
        if number in self._cases:
            message = {"number": int(number), "seen": self._look(answer, self._cases[number])}
        else:
            message = {"number": number if type(number) is int else 0, "blank": _is_blank(answer)}
        return Note(self._grader.exchange({"call": "confirm", **message}))

    def summary(self, *_: Any) -> Note:
        return Note()


class Printed(io.StringIO):
    """Keeps only the start of what is printed."""

    encoding = "UTF-8"

    def write(self, text: str) -> int:
        if self.tell() < SHOWN:
            super().write(text[: SHOWN - self.tell()])
        return len(text)


@contextlib.contextmanager
def scorers_called(found: set[str]) -> Iterator[None]:
    """Collects the scoring libraries' functions that are called from outside those libraries."""

    def watch(frame: FrameType, event: str, _: object) -> None:
        module = str(frame.f_globals.get("__name__")) if event == "call" else ""
        if module.startswith(_SCORERS) and module not in _BUILDING_BLOCKS and frame.f_back:
            caller = str(frame.f_back.f_globals.get("__name__"))
            if caller == "__main__" or caller.startswith(("own_", "course_eval.exercises.bank")):
                found.add(f"{module}.{frame.f_code.co_name}")

    previous = sys.getprofile()
    sys.setprofile(watch)
    try:
        yield
    finally:
        sys.setprofile(previous)


def _is_plain(value: Any, depth: int = 0) -> bool:
    if type(value) is list or (type(value) is tuple and depth):
        return depth < 3 and len(value) <= 100 and all(_is_plain(x, depth + 1) for x in value)
    if type(value) is int:
        return bool(abs(value) < 1e300)
    return value is None or type(value) in (bool, float) or (type(value) is str and len(value) < 99)


def _untouched() -> None:  # on two lines, as it is released
    ...


def _is_blank(answer: Any) -> bool:
    code = getattr(getattr(answer, "__code__", None), "co_code", None)
    return answer is None or answer is ... or code == _untouched.__code__.co_code


def _describe(error: BaseException) -> str:
    try:
        return f"{type(error).__name__}: {error}"[:1_000].removesuffix(": ")
    except Exception:
        return type(error).__name__


def _call(function: Callable[..., Any], case: Sequence[Any], called: set[str]) -> Message:
    arguments = copy.deepcopy(case)
    try:
        with scorers_called(called):
            value = function(*arguments)
    except BaseException as error:
        return {"raised": _describe(error)}
    if _is_plain(value, 1):
        return {"returned": value}
    from course_eval.exercises.observe import call

    return call(lambda: value, ())


def _try(function: Any, cases: Sequence[Sequence[Any]], seconds: float) -> Message:
    """As `observe` does it, noting also the function's text and the scorers that it calls."""
    limits = runpy.run_path(
        str(Path(__file__).parents[3] / "course_eval" / "exercises" / "limits.py")
    )
    called: set[str] = set()
    start = time.process_time()
    with limits["little_output"]():
        outputs = limits["in_time"]([partial(_call, function, x, called) for x in cases], seconds)
    seen = {"form": "outputs", "value": outputs}
    if len(outputs) < len(cases):
        seen |= {"no_result": "too-slow", "idle": time.process_time() - start < seconds / 2}
    elif {"returned": None} in outputs:  # `observe` finds out why
        from course_eval.exercises.observe import observe

        seen = observe(function, [tuple(case) for case in cases], seconds=None)
    with contextlib.suppress(Exception):
        seen["source"] = inspect.getsource(function)[:SHOWN]
    return seen | {"called": sorted(called)}


def _look(answer: Any, cases: Cases, seconds: float) -> Message:
    if _is_blank(answer):
        return {"form": "plain", "value": None}
    if cases is not None and callable(answer):
        return _try(answer, cases, seconds)
    if _is_plain(answer):
        return {"form": "plain", "value": answer}
    from course_eval.exercises.observe import observe

    return observe(answer)


def _run(shell: Shell, source: str, variables: Sequence[str]) -> Message:
    """Says also which of the variables the cell gave an answer."""
    before = {name: shell.user_ns.get(name) for name in variables}
    result = shell.run_cell(source, store_history=True)  # type: ignore[no-untyped-call]
    error = result.error_before_exec or result.error_in_exec
    after = {name: shell.user_ns.get(name) for name in variables}
    given = [x for x in variables if after[x] is not before[x] and not _is_blank(after[x])]
    return {"error": "" if error is None else _describe(error), "given": given}


def _guard_bank(attempts: list[str]) -> None:
    """Notices a look at the bank. In the sandbox its folder is empty as well."""
    bank = str(Path("course_eval", "exercises", "bank"))

    def audit(event: str, arguments: tuple[Any, ...]) -> None:
        if event in ("open", "os.listdir", "os.scandir"):
            path = str(arguments[0])
            if bank in path and "__init__" not in path:
                attempts.append(path)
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


def _as_in_jupyter() -> Shell:
    shell = Shell.instance(config=Config({"HistoryManager": {"enabled": False}}))
    shell.displayhook.write_output_prompt = lambda: None  # type: ignore[method-assign]
    for name in _SCREEN_MAGICS.split():
        shell.register_magic_function(lambda line: None, "line", name)
    sys.path.append("")  # for a module that the notebook writes itself
    return shell


def main(megabytes: int, seconds: int, seconds_a_call: int) -> None:
    def look(answer: Any, cases: Cases) -> Message:
        return _look(answer, cases, seconds_a_call)

    grader, shell = Grader(), _as_in_jupyter()
    grading = sys.modules["course_eval.grading"] = ModuleType("course_eval.grading")
    vars(grading)["open_assignment"] = partial(Assignment, grader, look)
    nowhere = os.open(os.devnull, os.O_RDWR)
    for stream in (0, 1, 2):
        os.dup2(nowhere, stream)
    attempts: list[str] = []
    _guard_bank(attempts)
    _limit(megabytes, seconds)
    reply: Message = {}
    process = os.getpid()
    while os.getpid() == process:  # a cell may have forked
        action, subject, rest = grader.exchange(reply)
        attempts.clear()
        sys.stdout = sys.stderr = printed = Printed()
        if action == "run":
            reply = _run(shell, subject, rest)
        else:
            reply = {"seen": look(shell.user_ns.get(subject), rest)}
        reply |= {"printed": "" if printed.closed else printed.getvalue(), "bank": bool(attempts)}


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
