"""The mistakes that the class made, and the table in which the instructor gives them credit."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count
from pathlib import Path

from course_eval.exercises.question import in_words
from course_tools.assignments.folder import Folder
from course_tools.assignments.record import Item
from course_tools.grading.answers.verdict import Verdict
from course_tools.grading.marks import credit
from course_tools.grading.marks.mark import Mark
from course_tools.grading.reports import outputs
from course_tools.grading.reports.rows import Row


@dataclass(frozen=True)
class Tally:
    item: Item
    mistake: str
    words: str
    students: int
    example: Mark


def tally(rows: Sequence[Row]) -> list[Tally]:
    """The commonest first. An answer that is held, or was given full marks by hand, is left out."""
    made = defaultdict(list)
    for mark in (mark for row in rows if row.work for mark in row.work.marks):
        verdict = mark.verdict
        overruled = mark.by_hand and (mark.score or 0) - mark.extra >= verdict.item.points
        if verdict.mistake and not (mark.waiting or overruled):
            made[verdict.item, verdict.mistake].append(mark)
    found = [
        Tally(item, mistake, _in_words(marks[0].verdict), len(marks), marks[0])
        for (item, mistake), marks in made.items()
    ]
    return sorted(found, key=lambda each: (-each.students, each.item.id, each.mistake))


def _in_words(verdict: Verdict) -> str:
    words = verdict.summary or in_words(verdict.mistake or "")
    return f"Wrong choice: {words}" if verdict.item.kind == "choice" else words


def write_table(folder: Folder, tallies: Sequence[Tally]) -> Path | None:
    """An edited table is never written again. Mistakes that it lacks go into a further one."""
    edited = [path for path in credit.tables(folder) if outputs.is_edited(folder, path)]
    listed = {(line.question, line.mistake) for path in edited for line in credit.lines(path)}
    rows = [
        list(map(outputs.as_text, [each.item.id, each.mistake, each.words, f"{each.students}", ""]))
        for each in tallies
        if (each.item.id, each.mistake.casefold()) not in listed
    ]
    stems = ("mistakes" if number == 1 else f"mistakes-{number}" for number in count(1))
    stem = next(stem for stem in stems if stem not in {path.stem for path in edited})
    header = ["question", "mistake", "description", "students", "share"]
    written = outputs.write_table(folder, f"{stem}.csv", [header, *rows]) if rows else None
    for outdated in set(credit.tables(folder)) - {*edited, written}:
        outdated.unlink()
    return written
