"""One running shell, held to its limits from outside."""

import json
import pickle
import subprocess
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress
from typing import Any

import psutil

from course_tools.grading.sandbox.launcher import Launcher

MAX_REPLY = 4_000_000
MAX_PROCESSES = 32
_START_UP = 120
_TICK = 0.2


class Stopped(Exception):
    """The shell broke a limit or died. The message completes the words 'The code ...'."""

    def __init__(self, reason: str, *, maybe_machine: bool = False) -> None:
        super().__init__(reason)
        self.maybe_machine = maybe_machine


class ShellProcess:
    def __init__(self, launcher: Launcher) -> None:
        self.waited = 0.0
        """Seconds spent on the latest request."""
        self._worked: float | None = None
        self._launcher = launcher
        self._scratch = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
        self._talker = ThreadPoolExecutor(1)  # a pipe has no portable timeout
        self._process = subprocess.Popen(
            launcher.command(),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            cwd=self._scratch.name,
            env=launcher.environment(self._scratch.name),
            # Ctrl+C is for the grader. Each of these is ignored where the other applies.
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )
        try:
            self._await(b"", _START_UP)
            self._await(pickle.dumps(launcher.variables), _START_UP)
        except Stopped:
            raise OSError(f"Python did not start: {self.close()}") from None

    def ask(self, request: object, serve: Callable[[dict[str, Any]], object]) -> dict[str, Any]:
        """The reply. ``serve`` gives each question that the code asks to see on the way.

        Those wishes and the reply are JSON that the student's code could have written.
        """
        self.waited, self._worked = 0.0, None
        while "wanted" in (reply := self._await(pickle.dumps(request), self._launcher.timeout)):
            start = time.thread_time()
            request = serve(reply)
            self.waited += time.thread_time() - start
        return reply

    def close(self) -> str:
        """End it and its children, and give what it printed before it took requests."""
        for process in self._family():
            with suppress(psutil.Error):
                process.kill()
        self._process.wait()
        self._talker.shutdown(wait=False)
        self._scratch.cleanup()
        try:
            _, errors = self._process.communicate(timeout=5)
        except (subprocess.TimeoutExpired, OSError, ValueError):
            return ""
        return errors.decode("utf-8", "replace").strip()[-500:]

    def _await(self, request: bytes, seconds: int) -> dict[str, Any]:
        exchange, done = self._talker.submit(self._exchange, request), False
        while not done:
            if self.waited > seconds:
                idle = self._cpu_seconds() - (self._worked or 0) < seconds / 2
                raise Stopped(f"ran for more than {seconds} seconds", maybe_machine=idle)
            start = time.monotonic()
            done = bool(wait([exchange], timeout=_TICK).done)
            self.waited += min(time.monotonic() - start, 2 * _TICK)  # the machine may have slept
            if not done:
                self._worked = self._worked or self._cpu_seconds()
                self._check_family()
        try:
            reply = json.loads(exchange.result())
        except (ValueError, OSError, RecursionError):
            reply = None
        if not isinstance(reply, dict):
            raise Stopped("ended Python, or gave too large a result", maybe_machine=True)
        return reply

    def _exchange(self, request: bytes) -> bytes:
        assert self._process.stdin and self._process.stdout
        self._process.stdin.write(request)
        self._process.stdin.flush()
        return self._process.stdout.readline(MAX_REPLY)

    def _family(self) -> list[psutil.Process]:
        try:
            parent = psutil.Process(self._process.pid)
            return [parent, *parent.children(recursive=True)]
        except psutil.Error:
            return []

    def _cpu_seconds(self) -> float:
        seconds = 0.0
        for process in self._family():
            with suppress(psutil.Error):
                seconds += sum(process.cpu_times()[:2])
        return seconds

    def _check_family(self) -> None:
        """The shell's own limit on memory is for each process, and macOS and Windows lack it."""
        family, used = self._family(), 0
        for process in family:
            with suppress(psutil.Error):
                used += process.memory_info().rss
        if len(family) > MAX_PROCESSES:
            raise Stopped(f"started more than {MAX_PROCESSES} processes")
        if used > self._launcher.memory << 20:
            raise Stopped(f"used more than {self._launcher.memory} MB of memory")
