"""The class's answers as the last run judged them, kept for the sheets and the marking page."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from course_tools.assignments.folder import Folder
from course_tools.assignments.record import Item
from course_tools.grading.answers.notebook import Pasted
from course_tools.grading.answers.verdict import JudgedNotebook, Verdict
from course_tools.grading.marks.mark import Mark
from course_tools.grading.marks.ruling import Markable
from course_tools.grading.submissions.identity import Submission
from course_tools.storage import write


@dataclass(frozen=True)
class Script:
    """One student's work."""

    label: str
    """Whose it is, in words."""
    private: Sequence[str]
    """The ids and names that a sheet must not show."""
    cells: Sequence[str]
    """By position in the notebook; empty for a cell that the student did not write."""
    answers: Sequence[Markable]


def script_of(submission: Submission, result: JudgedNotebook, answers: list[Markable]) -> Script:
    owners = submission.owners
    names = ", ".join(owner.name for owner in owners if owner.name)
    file = submission.upload.name if submission.doubts or not submission.who else ""
    ids = {other.student for each in result.verdicts for other in (each, *each.others)}
    ids |= {result.student, *(text for owner in owners for text in (owner.id, owner.name))}
    return Script(
        " · ".join(filter(None, [submission.who, names, file])),
        sorted(ids - {""}),
        [cell.source if cell.own else "" for cell in result.cells],
        answers,
    )


def path_of(folder: Folder) -> Path:
    return folder.records / "to-mark.jsonl"


def save(folder: Folder, scripts: Sequence[Script]) -> None:
    write(path_of(folder), b"\n".join(json.dumps(x, default=_plain).encode() for x in scripts))


def _plain(record: object) -> dict[str, Any]:
    """Its fields, but for the empty ones of a verdict, and a function's long list of results."""
    if not isinstance(record, Verdict):
        return vars(record)
    return {name: value for name, value in vars(record).items() if value and name != "observed"}


def load(folder: Folder) -> list[Script]:
    try:
        scripts = [_script(json.loads(line)) for line in path_of(folder).read_bytes().splitlines()]
    except (FileNotFoundError, ValueError, LookupError, TypeError):
        scripts = []  # the next run writes it again
    if not scripts:
        raise ValueError(f"Nothing is there to mark. Run course-eval grade {folder.name} first.")
    return scripts


def _script(stored: dict[str, Any]) -> Script:
    for answer in stored["answers"]:
        mark = answer["automatic"]
        answer["automatic"] = Mark(**mark | {"verdict": _verdict(mark["verdict"])})
    return replace(Script(**stored), answers=[Markable(**each) for each in stored["answers"]])


def _verdict(stored: dict[str, Any]) -> Verdict:
    parts: dict[str, Any] = {
        "item": Item(**stored["item"]),
        "pictures": tuple(Pasted(**each) for each in stored.get("pictures", ())),
        "others": tuple(map(_verdict, stored.get("others", ()))),
    }
    empty: dict[str, Any] = dict.fromkeys(("answer", "fingerprint", "prompt"), "")
    return Verdict(**empty | stored | parts)
