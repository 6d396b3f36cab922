"""Limits on what a student's function may print, and on how long it may run.

`in_time` uses a thread and no signal, so it holds on every platform but a browser, which has no
threads and uses `until_alarm`. They are for accidents: a single endless step inside compiled code,
such as ``9**9**9``, cannot be stopped from Python.
"""

import builtins
import ctypes
import io
import signal
import sys
import threading
import time
import traceback
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, redirect_stderr, redirect_stdout, suppress
from types import CodeType, FrameType
from typing import Any, TextIO, TypeVar

T = TypeVar("T")

SECONDS = 2.0
"""For one call. All the calls together may take ten times as long."""
_TICK = 0.05
_MOST_CHARACTERS = 2_000


class Excerpt(io.StringIO):
    """Keeps only the start of what is written to it."""

    encoding = "UTF-8"

    def __init__(self, most: int = _MOST_CHARACTERS + 1) -> None:
        super().__init__()
        self._most = most

    def write(self, text: str) -> int:
        super().write(text[: max(0, self._most - self.tell())])
        return len(text)


@contextmanager
def little_output(lines: int = 10) -> Iterator[Excerpt]:
    """Shows the first lines that the block prints, which help with debugging, and no more."""
    printed, warned = Excerpt(), Excerpt()

    def show(kept: Excerpt, stream: TextIO) -> None:
        text = kept.getvalue()
        start = "".join(text[:_MOST_CHARACTERS].splitlines(keepends=True)[:lines])
        stream.write(text if start == text else f"{start.rstrip()}\n[The rest is not shown.]\n")

    with ExitStack() as stack:
        stack.callback(show, warned, sys.stderr)
        stack.callback(show, printed, sys.stdout)
        stack.enter_context(redirect_stdout(printed))
        stack.enter_context(redirect_stderr(warned))
        if "IPython" in sys.modules:  # its display() does not go through stdout
            from IPython.utils.capture import capture_output

            stack.enter_context(capture_output(stdout=False, stderr=False))
        yield printed


@contextmanager
def no_keyboard() -> Iterator[list[object]]:
    """Makes `input` raise, where it would wait. The list gains an item each time it is called."""
    prompts: list[object] = []

    def refuse(prompt: object = "") -> str:
        prompts.append(prompt)
        raise EOFError("nobody types while a function is being checked")

    usual, vars(builtins)["input"] = builtins.input, refuse
    try:
        yield prompts
    finally:
        builtins.input = usual


class _OutOfTime(BaseException):
    """Raised inside a function that has used up its time."""

    def __init__(self, interrupted: FrameType | None = None) -> None:
        # A bare `except:` in the loop would catch this, so its first line is made to raise again.
        def again(frame: FrameType, event: str, _: Any) -> Any:
            if event == "line":
                raise KeyboardInterrupt
            return again

        sys.settrace(lambda *_: None)
        for frame, _ in traceback.walk_stack(interrupted or sys._getframe(1)):
            if frame.f_code.co_filename == __file__:
                break
            frame.f_trace = again


def until_alarm(
    jobs: Sequence[Callable[[], T]], seconds: float, alarm: Callable[[float], object]
) -> Iterator[T]:
    """As `in_time`. ``alarm`` has SIGALRM sent after so many seconds, or with 0 never."""

    def ring(_: int, interrupted: FrameType | None) -> None:
        if not _importing(interrupted):
            raise _OutOfTime(interrupted)
        alarm(seconds)

    signal.signal(signal.SIGALRM, ring)
    end, tracer = time.monotonic() + 10 * seconds, sys.gettrace()
    for job in jobs:
        if time.monotonic() > end:
            return
        try:
            alarm(seconds)
            result = job()
            alarm(0)
        except (_OutOfTime, KeyboardInterrupt):
            alarm(0)
            sys.settrace(tracer)
            return
        yield result


def _run(jobs: Sequence[Callable[[], T]], results: list[T], abandoned: threading.Event) -> None:
    for job in jobs:
        if not abandoned.is_set():
            results.append(job())


def in_time(jobs: Sequence[Callable[[], T]], seconds: float) -> list[T]:
    """The results of the jobs, up to the first that takes too long."""
    results: list[T] = []
    abandoned = threading.Event()

    def work() -> None:
        with suppress(BaseException):
            _run(jobs, results, abandoned)

    worker = threading.Thread(target=work, daemon=True)
    worker.start()
    try:
        # Ticks are counted, and not the clock, so a laptop that goes to sleep costs nothing.
        ticks = ticks_at_last_result = done = 0
        while worker.is_alive():
            worker.join(_TICK)
            ticks += not _importing(_frame(worker))
            if len(results) > done:
                ticks_at_last_result, done = ticks, len(results)
            if max(ticks - ticks_at_last_result, ticks / 10) * _TICK > seconds:
                break
        return list(results)
    finally:  # also when the student interrupts the kernel
        abandoned.set()
        _stop(worker)


def _frame(worker: threading.Thread) -> FrameType | None:
    return sys._current_frames().get(worker.ident or 0)


def _stack(frame: FrameType | None) -> list[CodeType]:
    return [each.f_code for each, _ in traceback.walk_stack(frame)] if frame else []


def _importing(frame: FrameType | None) -> bool:
    """A function may import SciPy, which takes seconds and must not be left half loaded."""
    return any(code.co_filename.startswith("<frozen importlib") for code in _stack(frame))


def _stop(worker: threading.Thread) -> None:
    for _ in range(20):
        if _run.__code__ in _stack(_frame(worker)):  # elsewhere, nothing would catch it
            thread = ctypes.c_ulong(worker.ident or 0)
            ctypes.pythonapi.PyThreadState_SetAsyncExc(thread, ctypes.py_object(_OutOfTime))
            worker.join(_TICK)
