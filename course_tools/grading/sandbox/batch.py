"""Runs a class's notebooks in parallel, and keeps each final result for the next time."""

import json
import os
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor, as_completed
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

import course_eval
from course_eval.exercises.variant import Shown
from course_tools import console
from course_tools.assignments.answer_keys import Keys
from course_tools.grading.sandbox.execution import Execution, execute
from course_tools.grading.sandbox.launcher import Launcher, bubblewrap
from course_tools.grading.sandbox.process import ShellProcess
from course_tools.storage import digest, write_json


@dataclass(frozen=True)
class Sandbox:
    """How notebooks are run, where their saved answers are not enough."""

    cache: Path
    private: tuple[Path, ...] = ()
    """What students' code must not see."""
    timeout: int = 30
    memory: int = 2048
    jobs: int | None = None
    protected: bool = True
    """False runs the code as the instructor, without bubblewrap."""
    audit: bool = False

    def audits(self, keys: Keys, code: Mapping[int, str]) -> bool:
        """Whether the notebook is audited. Once it has been, it stays so, and so do its holds."""
        before = self.cache.exists() and self._audit_file(keys, code, "").exists()
        return keys.record.saves_answers and (self.audit or before)

    def _audit_file(self, keys: Keys, code: Mapping[int, str], owner: str) -> Path:
        """Every notebook is first run with no owner, so that file shows that it was audited."""
        parts = [keys.record.occasion, list(code.items()), *([owner] if owner else [])]
        return self.cache / f"audit-{digest(parts)}.json"

    def file(self, keys: Keys, code: Mapping[int, str], owner: str) -> Path:
        """Where the notebook's run is kept."""
        if self.audits(keys, code):
            return self._audit_file(keys, code, owner)
        limits = [self.timeout, self.memory, self.protected]
        setting = [keys.record.occasion, keys.corrections, limits, _code_digest()]
        return self.cache / f"{digest([setting, code, owner])}.json"


def execute_all(
    keys: Keys, notebooks: Mapping[str, tuple[Mapping[int, str], str]], sandbox: Sandbox
) -> dict[str, Execution]:
    """What each notebook does, from its code by position and the id to use if it has none.

    With no bubblewrap it is left out. An audit then raises ValueError, and so does an assignment
    whose notebooks save no answers.
    """
    files = {name: sandbox.file(keys, *each) for name, each in notebooks.items()}
    done = {} if sandbox.audit else {n: x for n, path in files.items() if (x := _kept(path))}
    if not (waiting := [name for name in notebooks if name not in done]):
        return done
    try:
        wrapper = bubblewrap(sandbox.private) if sandbox.protected else []
    except ValueError as error:
        if sandbox.audit or not keys.record.saves_answers:
            raise
        console.say(f"Some answers were not saved, and are held for you to mark. {error}")
        return done
    items = dict(enumerate((x for x in keys.record.items if x.kind != "written"), start=1))
    variables = [item.variable for item in items.values()]
    launcher = Launcher(wrapper, sandbox.timeout, sandbox.memory, variables)
    ShellProcess(launcher).close()  # one clear error now, and not one for each notebook

    def one(name: str) -> Execution:
        code, owner = notebooks[name]
        is_audit = sandbox.audits(keys, code)

        def wording(number: int, student: str) -> Shown:
            shown = keys.asked(items[number], student).shown
            more = keys.unshipped(items[number]) if is_audit else []
            return replace(shown, cases=[*shown.cases, *(x for v in more for x in v.shown.cases)])

        execution = execute(code, owner, wording, launcher)
        if execution.final or is_audit:  # an empty file has an unfinished audit tried again
            write_json(files[name], execution.to_json() if execution.final else None)
        return execution

    pool = ThreadPoolExecutor(sandbox.jobs or _cores())
    try:
        names = {pool.submit(one, name): name for name in waiting}
        finished = console.progress(as_completed(names), len(names), "Running")
        return done | {names[future]: future.result() for future in finished}
    finally:
        pool.shutdown(wait=False, cancel_futures=True)


def _kept(path: Path) -> Execution | None:
    """A file that is damaged is only made again."""
    try:
        return Execution.from_json(json.loads(path.read_bytes()))
    except (OSError, ValueError, TypeError, KeyError):
        return None


@cache
def _code_digest() -> str:
    """An upgrade may run a notebook differently, so it must not be answered from the cache."""
    folders = (Path(course_eval.__file__).parent, Path(__file__).parent)
    files = sorted(path for folder in folders for path in folder.rglob("*.py"))
    return digest([path.read_text(encoding="utf-8") for path in files])


def _cores() -> int:
    usable = getattr(os, "sched_getaffinity", None)
    return len(usable(0)) if usable else os.cpu_count() or 1
