"""Writes everything in grades/NAME, and tells the instructor what to do next."""

from collections import Counter
from collections.abc import Iterator, Sequence
from datetime import datetime
from functools import partial
from pathlib import Path

from course_eval.text import listing, plural
from course_tools import console
from course_tools.assignments.answer_keys import Keys
from course_tools.assignments.folder import Folder
from course_tools.grading.marks.class_marks import STATUSES, Change, ClassMarks
from course_tools.grading.marks.credit import Credit
from course_tools.grading.marks.spreadsheet import as_csv
from course_tools.grading.reports import (
    class_report,
    leaderboard,
    lms_feedback,
    lms_marks,
    mistakes,
    outputs,
    pages,
)
from course_tools.grading.reports.rows import GradeRow, grades_table, rows_of
from course_tools.grading.submissions import identity, owners
from course_tools.grading.submissions.class_list import ClassList
from course_tools.grading.submissions.lms import MarkColumn
from course_tools.storage import encoded, write

_LISTED = 20


def require_closed(folder: Folder) -> None:
    """Stop if a table cannot be replaced, as on Windows while a spreadsheet has it open."""
    tables = [folder.grades / name for name in outputs.TABLES]
    for path in filter(Path.is_file, [*tables, *mistakes.unedited_tables(folder)]):
        try:
            path.open("r+b").close()
        except PermissionError:
            raise PermissionError(
                f"{path} is open or read-only. Close it, and try again."
            ) from None


def results(
    keys: Keys,
    marks: ClassMarks,
    people: ClassList,
    credit: Credit,
    column: MarkColumn | None,
    *,
    replace_marks: bool,
) -> None:
    folder, record = keys.folder, keys.record
    changes = [change for each in marks.marked for change in each.changes]
    changes.sort(key=lambda change: (change.by_hand, change.student))
    _log(folder, changes)
    submissions = [each.submission for each in marks.marked]
    rows = rows_of(marks.marked, identity.absent(submissions, people))
    made = mistakes.count_made(rows)

    tables, notes = {"grades.csv": as_csv(grades_table(record, rows))}, list[str]()
    board = leaderboard.of_class(record, keys.hidden, marks.marked) if keys.hidden else None
    if board:
        tables[leaderboard.TABLE] = leaderboard.table(board)
        write(folder.grades / leaderboard.PAGE, leaderboard.page(record, board))
    if column:
        name = f"{column.sheet.lms}.csv"
        filled, notes = lms_marks.fill(column, rows, record.max_score, overwrite=replace_marks)
        tables[name] = as_csv(filled, column.byte_order_mark)
        notes[0] = f"Wrote {_shown(folder, name)}. {notes[0]}"
    for kept in outputs.replace_tables(folder, tables):
        console.say(f"Kept your edits as {kept.name}. To change a mark, use course-eval mark.")
    write(folder.grades / "report.html", class_report.page(record, rows, made, changes))
    outputs.remove_pages(folder, but={row.page for row in rows})
    for row in rows:
        if row.work and row.page:
            write(folder.grades / row.page, pages.feedback(record, row.work, board))
    notes += lms_feedback.for_canvas(folder, rows, partial(pages.feedback_as_sent, record, board))
    notes += lms_feedback.for_moodle(folder, rows, people)
    if board:
        notes.append(
            f"Show the class {_shown(folder, leaderboard.PAGE)}, which has pseudonyms. Keep "
            f"{leaderboard.TABLE} to yourself: it says who is who."
        )
    if path := mistakes.write_table(folder, made):
        notes.append(f"To give credit for a mistake, fill in its share in {folder.shown(path)}")
    if unused := mistakes.unused_credit(credit, made):
        notes.append(f"You give credit for {listing(unused)}, which no marked answer has.")

    counts = Counter(row.status for row in rows)
    lines = [(str(counts[s]), s, meaning) for s, meaning in STATUSES.items() if counts[s]]
    console.table(("", "Status", "Meaning"), lines)
    for line in [*_summary(folder, rows, changes, marks.gone), *notes, *_next_steps(folder, rows)]:
        console.say(line)


def _summary(
    folder: Folder, rows: Sequence[GradeRow], changes: Sequence[Change], gone: Sequence[str]
) -> Iterator[str]:
    flagged = {row.file: row.notes for row in rows if row.work and row.needs_attention}
    yield from _bullets([f"{file}: {notes}" for file, notes in flagged.items()])
    if changes:
        yield f"{plural(len(changes), 'mark')} changed since the last run:"
        yield from _bullets(list(map(_in_words, changes)))
    if gone:
        yield (
            f"Graded before, and not this time: {listing(gone)}. Your marks and comments "
            "return with their work. To add late work, name the first download as well."
        )
    yield f"Wrote grades.csv, report.html and feedback/ in {_shown(folder)}"


def _next_steps(folder: Folder, rows: Sequence[GradeRow]) -> Iterator[str]:
    if any(mark.waiting for row in rows if row.work for mark in row.work.marks):
        yield (
            f"To mark by hand: course-eval mark {folder.name}, or share the work with "
            "--sheets ana,ben. Then grade again."
        )
    if any(row.status == "check id" for row in rows):
        yield (
            "To settle whose a file is, or that it counts, list it in "
            f"{_shown(folder, owners.FILE)} under the headings file and student. To set it aside, "
            f"give {owners.SET_ASIDE!r} as its student."
        )


def _shown(folder: Folder, name: str = "") -> Path:
    return folder.shown(folder.grades / name)


def _bullets(lines: Sequence[str]) -> Iterator[str]:
    yield from (f"- {line}" for line in lines[:_LISTED])
    if len(lines) > _LISTED:
        yield f"- and {len(lines) - _LISTED} more, listed in the report."


def _in_words(change: Change) -> str:
    before, after = (outputs.number_text(x) or "no mark" for x in (change.before, change.after))
    return f"{change.student}, {change.question}: from {before} to {after} ({change.why})"


def _log(folder: Folder, changes: Sequence[Change]) -> None:
    """Add this run's changes to changes.txt, since the report has no earlier ones."""
    if changes:
        path = folder.grades / "changes.txt"
        lines = [f"{datetime.now():%Y-%m-%d %H:%M}", *map(_in_words, changes), "", ""]
        earlier = path.read_bytes() if path.exists() else b""
        write(path, earlier + encoded("\n".join(lines)))
