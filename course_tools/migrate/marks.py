"""Carries over the marks that releases 2a4ae26 and 1aa95ef kept, and leaves their files alone.

Both kept marks by hand in nbgrader's gradebook.db, under an id for each submission, which is
called an entry here. 1aa95ef described the entries in history.json, and 2a4ae26 in slots.json
and marked/. Their marks become rows of marks/NAME/gradebook.csv, once.

Such a row has the fingerprint that its release gave the answer, after an "o". It gets today's in
the first run that shows the answer to be the same. Until then it holds the answer for review.
"""

import re
import sqlite3
from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from traitlets.config.loader import PyFileConfigLoader

from course_eval.text import plural
from course_tools import console
from course_tools.assignments.folder import Folder
from course_tools.assignments.record import Record
from course_tools.grading.answers.verdict import JudgedNotebook, Verdict
from course_tools.grading.marks import history, tables
from course_tools.grading.marks.hand_mark import HandMark, code_of
from course_tools.grading.marks.history import PastAnswer, PastWork
from course_tools.grading.submissions.identity import Submission
from course_tools.storage import digest, read_json, write_json

TABLE = "gradebook.csv"
_DONE = "imported.json"
_UNKNOWN = digest("an answer that nobody recorded")
_QUERY = """
    SELECT sent.student_id, cell.name, grade.manual_score, grade.extra_credit,
        (SELECT manual_comment FROM comment JOIN base_cell AS box ON box.id = comment.cell_id
            WHERE comment.notebook_id = grade.notebook_id AND box.name = cell.name),
        grade.auto_score, grade.needs_manual_grade
    FROM grade
    JOIN base_cell AS cell ON cell.id = grade.cell_id
    JOIN submitted_notebook AS notebook ON notebook.id = grade.notebook_id
    JOIN submitted_assignment AS sent ON sent.id = notebook.assignment_id
    JOIN assignment ON assignment.id = sent.assignment_id
    WHERE assignment.name = ?
"""


@dataclass(frozen=True)
class _MarkBox:
    """What nbgrader's marking page had beside one answer."""

    mark: float | None = None
    extra: float | None = None
    comment: str | None = None
    automatic: float | None = None
    flagged: bool = False
    """Whether it needed a mark. Saving one cleared this."""


_Gradebook = dict[str, dict[str, _MarkBox]]
"""By entry and question."""


def carry_over(
    folder: Folder,
    record: Record,
    submissions: Sequence[Submission],
    results: Mapping[str, JudgedNotebook],
) -> None:
    """Imports the marks if that has not been done, and matches them with today's answers."""
    if record.saves_answers:
        return
    if not (folder.records / _DONE).exists():
        _import(folder, record)
    if (folder.records / _DONE).exists():
        counted = [each for each in submissions if each.upload.name in results and not each.aside]
        _recognise(folder, counted, results)


def _import(folder: Folder, record: Record) -> None:
    database = _database(folder)
    book = _gradebook(database, folder.name)
    entries = _entries(folder, record, book)
    if not entries:
        return
    if lost := entries.keys() - book.keys():
        book |= {name: _from_history(entries[name], record) for name in lost}
        console.say(
            f"{database} is missing, is damaged, or lacks {plural(len(lost), 'student')}. Their "
            "marks by hand were taken from the last run, so any entered since are not there. If "
            f"you can restore it, delete {folder.records / _DONE} and grade again."
        )
    students = Counter(entry["student"] for entry in entries.values() if not entry.get("doubted"))
    rows, past, notebooks = [], [], {}
    for name, entry in entries.items():
        sure = not entry.get("doubted") and students[entry["student"]] == 1
        student = entry["student"] if sure else ""
        row_name = history.row_name(student, entry["file"])
        answers = {}
        for id, box in book[name].items():
            old = entry["answers"].get(id, {})
            row = _row(id, row_name, box, old)
            rows += [row] if row.is_used else []
            if row.code[1:] == old.get("fingerprint"):
                notebooks[f"{row_name} {row.code}"] = old.get("notebook", "")
            if old:
                known = {part: old[part] for part in vars(PastAnswer()) if part in old}
                answers[id] = PastAnswer(**known, own_row=row.is_used)
        past.append(PastWork(entry["file"], entry["content"], student, [row_name], answers))
    if rows:
        marks = tables.load(folder)
        for row in rows:
            marks.add(row)
        tables.save(folder, marks, TABLE)
        console.say(f"Copied {plural(len(rows), 'mark')} by hand to marks/{folder.name}/{TABLE}.")
    if not history.load(folder):
        history.save(folder, past)
    write_json(folder.records / _DONE, notebooks)


def _database(folder: Folder) -> Path:
    """The file that nbgrader_config.py names, or else the usual one."""
    path = folder.root / "nbgrader_config.py"
    config = PyFileConfigLoader(str(path)).load_config() if path.exists() else {}
    address: str = config.get("CourseDirectory", {}).get("db_url", "")
    is_file = address.startswith("sqlite:///")
    return folder.root / (address.removeprefix("sqlite:///") if is_file else "gradebook.db")


def _gradebook(path: Path, assignment: str) -> _Gradebook:
    """Empty if it is missing or damaged."""
    book: _Gradebook = {}
    try:
        with closing(sqlite3.connect(path if path.is_file() else ":memory:")) as database:
            for entry, question, *box in database.execute(_QUERY, [assignment]):
                book.setdefault(entry, {})[question] = _MarkBox(*box)
    except sqlite3.OperationalError as error:
        if error.sqlite_errorcode != sqlite3.SQLITE_ERROR:  # which is for a missing table
            raise OSError(f"{path} cannot be read: {error}.") from None
    except sqlite3.DatabaseError:
        return {}
    return book


def _entries(folder: Folder, record: Record, book: _Gradebook) -> dict[str, Any]:
    """As 1aa95ef's history had them, without those whose marks went to a later file."""
    path, slots = folder.records / "history.json", folder.records / "slots.json"
    try:
        if path.exists():
            entries = read_json(path)
        else:
            entries = read_json(path := slots) if slots.exists() else {}
            for name, signs in entries.items():
                signs["answers"] = _slot_answers(folder, record, name, book.get(name, {}))
        for entry in entries.values():
            _ = entry["file"], entry["content"], entry["student"], entry["answers"].items()
    except (ValueError, LookupError, TypeError, AttributeError):
        raise ValueError(
            f"{path} is damaged. Restore it, or delete it: the marks in gradebook.db are then "
            "kept, and each is held until you confirm it."
        ) from None
    if path == slots and entries.keys() - book.keys():
        raise ValueError(
            f"{_database(folder)} had the marks by hand, and is missing, empty or damaged. "
            f"Restore it or, to go on without those marks, delete {slots}."
        )
    unknown = {name: {"file": name, "content": "", "student": name, "answers": {}} for name in book}
    return {name: each for name, each in (unknown | entries).items() if not each.get("passed_on")}


def _slot_answers(
    folder: Folder, record: Record, entry: str, boxes: Mapping[str, _MarkBox]
) -> dict[str, Any]:
    """What 2a4ae26 knew of an entry's answers, in the form of 1aa95ef's history."""
    paths = folder.records / "marked" / f"{entry}.json", folder.records / "corrections.json"
    stored: list[Any] = [read_json(path) if path.exists() else {} for path in paths]
    signatures, keys = stored
    answers = {}
    for item in record.items:
        if item.id in signatures and (box := boxes.get(item.id)):
            score = box.automatic if box.mark is None else box.mark
            answers[item.id] = {
                "fingerprint": signatures[item.id],
                "marked_for": signatures[item.id] if box.mark is None else "",
                "comment": box.comment or "",
                "score": None if score is None or box.flagged else score + (box.extra or 0),
                "by_hand": box.mark is not None or bool(box.extra),
                "was_right": item.points > 0 and box.automatic == item.points,
                "key": keys.get(item.id, 0),
            }
    return answers


def _from_history(entry: Any, record: Record) -> dict[str, _MarkBox]:
    """The boxes, as far as the last run's scores show them."""
    boxes = {}
    for item in record.items:
        old = entry["answers"].get(item.id, {})
        score = old.get("score") if old.get("by_hand") else None
        mark = None if score is None else min(max(score, 0), item.points)
        extra = None if score is None else score - mark
        boxes[item.id] = _MarkBox(mark, extra, old.get("comment"), flagged=True)
    return boxes


def _row(question: str, student: str, box: _MarkBox, old: Mapping[str, Any]) -> HandMark:
    only_comment = box.mark is None and not box.extra
    reviewed = not box.flagged or (only_comment and (box.comment or "") != old.get("comment"))
    seen = old.get("fingerprint" if reviewed else "marked_for") or _UNKNOWN
    mark, extra = ("" if x is None else f"{x:.10g}" for x in (box.mark, box.extra or None))
    comment = (box.comment or "").strip()
    return HandMark(TABLE, question.casefold(), f"o{seen}", student, mark, extra, comment)


def _recognise(
    folder: Folder, submissions: Sequence[Submission], results: Mapping[str, JudgedNotebook]
) -> None:
    """Gives today's fingerprint to each imported row whose answer is still the same."""
    marks, notebooks = tables.load(folder), read_json(folder.records / _DONE)
    changed = False
    for work in history.follow(history.load(folder), submissions)[0]:
        result = results[work.file]
        for number, verdict in enumerate(result.verdicts, start=1):
            rows = marks.naming(verdict.item.id, work.names)
            for row in (row for row in rows if row.table == TABLE and row.code.startswith("o")):
                same_notebook = notebooks.get(f"{row.student} {row.code}") == work.content
                if same_notebook or row.code[1:] in _old_fingerprints(verdict, number, result):
                    marks.add(replace(row, code=code_of(verdict.fingerprint)))
                    changed = True
    if changed:
        tables.save(folder, marks, TABLE)


def _old_fingerprints(verdict: Verdict, number: int, result: JudgedNotebook) -> set[str]:
    """Those that either release could have given this answer."""
    if verdict.item.kind == "written":
        return set() if verdict.pictures else {digest(verdict.answer)}
    is_function = verdict.item.kind == "function"
    # 1aa95ef took a function without its helpers.
    texts = [verdict.answer, *re.findall(r"(?ms)^def .*?(?=^\S|\Z)", verdict.answer)]
    words = [text.split() for text in texts] if is_function else [[]]
    found = {digest([verdict.student, verdict.observed, each]) for each in words}
    rivals = [text for other in verdict.others for text in (other.answer, other.student)]
    found |= {digest([answered, rival]) for answered in found for rival in rivals}
    found.add(digest([verdict.student, verdict.answer.split()]))  # for a blank
    # 2a4ae26 took the answer's own cell, and any other that set its variable.
    own = {at for at, cell in enumerate(result.cells) if cell.origin == f"answer-{number}"}
    value = None if is_function else verdict.observed.get("value")
    for places in (own, own | set(verdict.cells)):
        cells = [result.cells[at].source for at in sorted(places) if result.cells[at].own]
        lines = "\n\n".join(cells).split("\n")
        source = "\n".join(x for x in lines if not x.startswith("assignment.confirm(")).strip()
        found.add(digest([source, value, verdict.prompt]))
    return found
