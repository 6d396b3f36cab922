"""Keeps a student's standing in one small file in their folder."""

import itertools
import os
from collections.abc import Callable
from copy import deepcopy
from functools import cache
from pathlib import Path

from filelock import FileLock

from course_eval.exercises.standing import Standing

FILE = "course-progress.json"
_DAMAGE = (ValueError, TypeError, KeyError, AttributeError, RecursionError)


class Progress:
    """Reads the file afresh at every use, since another open lesson may have changed it.

    Changes that cannot be saved are remembered, and made again to whatever is read next.
    """

    def __init__(self, folder: Path | None) -> None:
        self.folder = folder
        self.notice = ""
        self._stored = Standing()
        self._unsaved: list[Callable[[Standing], object]] = []

    def read(self) -> Standing:
        if self.folder:
            try:
                self._load(self.folder / FILE)
            except (OSError, *_DAMAGE):
                self._save(self.folder / FILE)  # which sets a damaged file aside, or says why not
        return self._current()

    def change(self, edit: Callable[[Standing], object]) -> Standing:
        """The record after this edit, which is saved. The edit may be called more than once."""
        self._unsaved.append(edit)
        if self.folder:
            self._save(self.folder / FILE)
        return self._current()

    def _current(self) -> Standing:
        record = deepcopy(self._stored)
        for edit in self._unsaved:
            edit(record)
        return record

    def _load(self, path: Path) -> None:
        try:
            self._stored = Standing.from_json(path.read_bytes())
        except FileNotFoundError:
            self._stored = Standing()

    def _save(self, path: Path) -> None:
        """All of it or nothing, so that a crash cannot leave half a file."""
        draft, notice = path.with_name(f".{FILE}.part"), ""
        try:
            with FileLock(path.with_name(f".{FILE}.lock"), timeout=10):
                try:
                    self._load(path)
                except _DAMAGE:  # what this lesson last read is better than nothing
                    notice = _set_aside(path)
                record = self._current()
                with draft.open("w", encoding="utf-8") as file:
                    file.write(record.to_json())
                    file.flush()
                    os.fsync(file.fileno())
                draft.replace(path)
            self._stored, self._unsaved = record, []
        except OSError as error:
            notice = (
                f"Your progress cannot be saved in {FILE} ({error.strerror or error}). "
                "The exercises still work, and it is remembered until the kernel stops."
            )
        if notice and notice != self.notice:
            print(notice)
        self.notice = notice


def _set_aside(path: Path) -> str:
    """What to tell the student, once the damaged file has another name."""
    names = (path.with_suffix(f".damaged-{n}.json") for n in itertools.count(1))
    aside = path.rename(next(name for name in names if not name.exists()))
    return (
        f"{FILE} was damaged, so it has been set aside as {aside.name}. Your notebooks are "
        "untouched. Run the cell with your id to restore it, and an answer's cell to count it."
    )


_of_folder = cache(Progress)


def here() -> Progress:
    """That of the folder which `course-eval lab` filled, also for a notebook further down in it."""
    if os.environ.get("COURSE_EVAL_PROGRESS", "").lower() == "off":
        return Progress(None)
    start = Path.cwd()
    filled = (folder for folder in (start, *start.parents) if (folder / ".course-eval").is_dir())
    return _of_folder(next(filled, start))
