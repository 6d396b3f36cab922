"""What the last run knew of each submission, in records/NAME/last-run.json.

It explains each change of a mark, and lets rows that name a student follow a corrected id.
"""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from course_tools.assignments.folder import Folder
from course_tools.grading.submissions.identity import Submission
from course_tools.storage import read_json, write

FILE = "last-run.json"
_FORMAT = 1


@dataclass(frozen=True)
class PastAnswer:
    fingerprint: str = ""
    code: str = ""
    """What its rows call it."""
    numbers: str = ""
    """The id whose numbers it has."""
    notebook: str = ""
    """The digest of all that the student wrote, if it is known."""
    score: float | None = None
    by_hand: bool = False
    share: float = 0
    """The credit that its mistake had."""
    key: int = 0
    """The version of the corrected key, if one was used."""
    was_right: bool = False
    """Whether this answer has ever been judged right with this key."""
    waited: bool = False
    """Whether this answer has ever needed a person's mark."""
    own_row: bool = False
    """Whether a row that names the student had a part in the mark."""


@dataclass(frozen=True)
class PastWork:
    file: str
    content: str
    student: str
    """Empty while it is in doubt whose the file is."""
    names: Sequence[str] = ()
    """Every id that the work has surely had, and its files' names while it had none."""
    answers: Mapping[str, PastAnswer] = field(default_factory=dict)
    counted: bool = True
    """Whether the last run graded it."""


def load(folder: Folder) -> list[PastWork]:
    path = folder.records / FILE
    if not path.exists():
        return []
    try:
        stored = read_json(path)
        if stored["format"] == _FORMAT:
            return [_work(each) for each in stored["work"]]
    except (ValueError, LookupError, TypeError, AttributeError):
        raise ValueError(
            f"{path} is damaged. Delete it, and grade again. The tables keep the marks by hand, "
            "but that run cannot list what has changed."
        ) from None
    raise ValueError(f"{path} comes from a later release. Upgrade course_eval.")


def _work(stored: dict[str, Any]) -> PastWork:
    answers = {id: PastAnswer(**answer) for id, answer in stored["answers"].items()}
    return replace(PastWork(**stored), answers=answers)


def save(folder: Folder, work: Sequence[PastWork]) -> None:
    write(folder.records / FILE, json.dumps({"format": _FORMAT, "work": work}, default=vars))


def row_name(student: str, file: str) -> str:
    """What a row calls the work: its student or, with nobody sure, its file."""
    return " ".join((student or f"file {file}").split()).casefold()


def follow(
    past: Sequence[PastWork], submissions: Sequence[Submission]
) -> tuple[list[PastWork], list[PastWork]]:
    """Each submission with its earlier names and answers, and the past work that is not there."""
    present = [_work_of(each) for each in submissions]
    earlier = _match(past, present)
    in_use = {work.names[0] for work in present}
    for at, work in enumerate(present):
        if work.file in earlier:
            before = past[earlier[work.file]]
            names = [*work.names, *(name for name in before.names if name not in in_use)]
            present[at] = replace(work, names=names, answers=before.answers)
    matched = set(earlier.values())
    return present, [work for at, work in enumerate(past) if at not in matched]


def _work_of(submission: Submission) -> PastWork:
    student, file = "" if submission.doubts else submission.who, submission.upload.name
    return PastWork(file, submission.upload.content, student, [row_name(student, file)])


def _match(past: Sequence[PastWork], present: Sequence[PastWork]) -> dict[str, int]:
    """The position in ``past`` of each present work that is there, by its file's name."""
    found: dict[str, int] = {}
    # From the surest sign to the least sure. A classmate's copy has only the content in common.
    for sign in (("file", "content"), ("student",), ("file", "student")):
        taken = set(found.values())
        free = {
            tuple(getattr(work, part) for part in sign): at
            for at, work in sorted(enumerate(past), key=lambda each: each[1].counted)
            if at not in taken
        }
        for work in present:
            key = tuple(getattr(work, part) for part in sign)
            if any(key) and work.file not in found and key in free:
                found[work.file] = free.pop(key)
    return found
