"""The student's id and what they have solved, kept in one small file in their folder."""

import itertools
import json
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import asdict, dataclass, field
from functools import cache
from pathlib import Path

from filelock import FileLock

FILE = "course-progress.json"
FORMAT = 1
GUEST = "guest"
STATES = ("not yet answered", "tried", "solved with the solution", "solved")  # worst to best
_DAMAGE = (ValueError, TypeError, KeyError, AttributeError, RecursionError)


@dataclass
class Effort:
    """One student's work on one exercise. An attempt is one set of its numbers."""

    state: str = STATES[0]
    attempt: int = 0
    solutions_seen: list[int] = field(default_factory=list)

    def reach(self, state: str) -> None:
        self.state = max(self.state, state, key=STATES.index)


@dataclass
class Standing:
    """``editions`` has the edition in which each lesson was last worked on, by its number."""

    student: str = GUEST
    last_lesson: int = 0
    editions: dict[str, int] = field(default_factory=dict)
    work: dict[str, dict[str, Effort]] = field(default_factory=dict)

    def entry(self, student: str, id: str) -> Effort:
        return self.work.setdefault(student, {}).setdefault(id, Effort())

    def state(self, student: str, id: str) -> str:
        """What was done as a guest, before the id was typed, counts too."""
        entries = (self.work.get(name, {}).get(id, Effort()) for name in (student, GUEST))
        return max((entry.state for entry in entries), key=STATES.index)


class _LaterFormat(OSError):
    pass


def _parse(content: bytes) -> Standing:
    data = json.loads(content)
    format = data.pop("format")
    if format > FORMAT:
        raise _LaterFormat("a later release wrote it; upgrade course_eval")
    work = {name: {id: Effort(**x) for id, x in own.items()} for name, own in data["work"].items()}
    record = Standing(data["student"], data["last_lesson"], data["editions"], work)
    entries = [entry for own in work.values() for entry in own.values()]
    numbers = [record.last_lesson, *record.editions.values()]
    numbers += itertools.chain(*([entry.attempt, *entry.solutions_seen] for entry in entries))
    if not (
        record.student.strip()
        and all(type(number) is int and number >= 0 for number in numbers)
        and all(x.state in STATES and isinstance(x.solutions_seen, list) for x in entries)
    ):
        raise ValueError("a value is of the wrong kind")
    return record


class Progress:
    """Reads the file afresh at every use, since another open lesson may have changed it.

    With no folder, or one that cannot be written, the record lasts as long as this object.
    """

    def __init__(self, folder: Path | None) -> None:
        self.folder = folder
        self.notice = ""
        self._record = Standing()
        self._unsaved = False

    def read(self) -> Standing:
        if self.folder and not self._unsaved:
            try:
                self._record = _parse((self.folder / FILE).read_bytes())
            except FileNotFoundError:
                self._record = Standing()
            except (OSError, *_DAMAGE):
                with self.change():  # under the lock, so that only one lesson sets it aside
                    pass
        return self._record

    @contextmanager
    def change(self) -> Iterator[Standing]:
        """Whatever the block does to the record is saved."""
        if not self.folder:
            yield self._record
            return
        lock, trouble = FileLock(self.folder / f".{FILE}.lock", timeout=10), None
        try:
            lock.acquire()
            self._load(self.folder / FILE)
        except OSError as error:
            trouble = error
        try:
            yield self._record
            trouble = trouble or self._save(self.folder / FILE)
        finally:
            lock.release()
        if trouble and not self._unsaved:
            self._tell(
                f"Your progress cannot be saved in {FILE} ({trouble.strerror or trouble}). "
                "The exercises still work, and it is remembered until the kernel stops."
            )
        elif self._unsaved and not trouble:
            self.notice = ""
        self._unsaved = bool(trouble)

    def _load(self, path: Path) -> None:
        try:
            stored = _parse(path.read_bytes())
        except FileNotFoundError:
            stored = Standing()
        except _DAMAGE:
            names = (path.with_suffix(f".damaged-{n}.json") for n in itertools.count(1))
            aside = path.rename(next(name for name in names if not name.exists()))
            self._tell(
                f"{FILE} was damaged, so it has been set aside as {aside.name}. Your notebooks "
                "are untouched. Run lesson 00 to restore your id, and an answer's cell to count it."
            )
            return  # what this lesson last read is better than nothing
        if self._unsaved:
            _merge(self._record, into=stored)
        self._record = stored

    def _save(self, path: Path) -> OSError | None:
        """All of it or nothing, so that a crash cannot leave half a file."""
        draft = path.with_name(f".{FILE}.part")
        try:
            with draft.open("w", encoding="utf-8") as file:
                json.dump({"format": FORMAT, **asdict(self._record)}, file, indent=1)
                file.flush()
                os.fsync(file.fileno())
            draft.replace(path)
        except OSError as error:
            with suppress(OSError):
                draft.unlink()
            return error
        return None

    def _tell(self, notice: str) -> None:
        self.notice = notice
        print(notice)


def _merge(unsaved: Standing, *, into: Standing) -> None:
    if into.student == GUEST:
        into.student = unsaved.student
    for student, own in unsaved.work.items():
        for id, entry in own.items():
            into.entry(student, id).reach(entry.state)


_of_folder = cache(Progress)


def here() -> Progress:
    """That of the folder which `course-eval lab` filled, also for a notebook further down in it."""
    if os.environ.get("COURSE_EVAL_PROGRESS", "").lower() == "off":
        return Progress(None)
    start = Path.cwd()
    filled = (folder for folder in (start, *start.parents) if (folder / ".course-eval").is_dir())
    return _of_folder(next(filled, start))
