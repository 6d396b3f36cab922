"""The mistakes that the class made, and the table in which the instructor gives them credit."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count
from pathlib import Path

from course_tools.assignments.answer_keys import Keys
from course_tools.assignments.folder import Folder
from course_tools.assignments.record import Item
from course_tools.grading.marks import credit
from course_tools.grading.marks.mark import Mark
from course_tools.grading.marks.spreadsheet import as_csv
from course_tools.grading.reports import outputs, pages
from course_tools.grading.reports.rows import GradeRow
from course_tools.ledger import Ledger

_HEADER = ["question", "mistake", "description", "students", "share"]


@dataclass(frozen=True)
class MistakeCount:
    item: Item
    mistake: str
    students: int
    example: Mark


def count_made(rows: Sequence[GradeRow]) -> list[MistakeCount]:
    """The mistakes, commonest first. Answers that are held or given full marks are left out."""
    made = defaultdict(list)
    for mark in (mark for row in rows if row.work for mark in row.work.marks):
        verdict = mark.verdict
        overruled = mark.by_hand and (mark.score or 0) - mark.extra >= verdict.item.points
        if verdict.mistake and not (mark.waiting or overruled):
            made[verdict.item, verdict.mistake].append(mark)
    found = [MistakeCount(*kind, len(marks), marks[0]) for kind, marks in made.items()]
    return sorted(found, key=lambda each: (-each.students, each.item.id, each.mistake))


def unused_credit(given: credit.Credit, made: Sequence[MistakeCount]) -> list[str]:
    """Each 'question: mistake' that has a share, and that nobody made."""
    used = {
        (question, mistake)
        for each in made
        for question in (each.item.id, credit.EVERY_QUESTION)
        for mistake in (each.mistake.casefold(), *each.mistake.casefold().split(" or "))
    }
    return [": ".join(key) for key in given.shares if key not in used]


def unedited_tables(folder: Folder) -> list[Path]:
    ledger = Ledger(folder.grades)
    return [path for path in credit.tables(folder) if not ledger.is_edited(path)]


def offer(keys: Keys) -> Path | None:
    """A first table, of every mistake that the questions know, for setting shares early."""
    known = [
        (item.id, mistake, words, "")
        for item in keys.record.items
        if item.is_drawn
        for mistake, words in keys.known[item.id][item.version].summaries.items()
    ]
    return None if credit.tables(keys.folder) else _write(keys.folder, known)


def write_table(folder: Folder, made: Sequence[MistakeCount]) -> Path | None:
    """The table of the mistakes that were made, if there are any that no edited table lists."""
    rows = [(m.item.id, m.mistake, pages.cause(m.example.verdict), f"{m.students}") for m in made]
    return _write(folder, rows)


def _write(folder: Folder, rows: Sequence[Sequence[str]]) -> Path | None:
    ours = unedited_tables(folder)
    edited = [path for path in credit.tables(folder) if path not in ours]
    listed = {(id, mistake) for path in edited for _, id, mistake, _ in credit.lines(path)}
    new = [[*map(outputs.as_text, r), ""] for r in rows if (r[0], r[1].casefold()) not in listed]
    stems = ("mistakes" if number == 1 else f"mistakes-{number}" for number in count(1))
    stem = next(stem for stem in stems if stem not in {path.stem for path in edited})
    files = {folder.grades / f"{stem}.csv": as_csv([_HEADER, *new])} if new else {}
    ledger = Ledger(folder.grades)
    ledger.write(files)
    ledger.remove(set(ours) - set(files))
    return next(iter(files), None)
