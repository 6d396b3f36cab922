"""Writes everything in grades/NAME, and tells the instructor what to do next."""

from collections import Counter
from collections.abc import Sequence
from datetime import datetime

from course_eval.text import listing, plural
from course_tools import console
from course_tools.assignments.folder import Folder
from course_tools.assignments.record import Record
from course_tools.grading.marks.class_marks import STATUSES, Change, ClassMarks
from course_tools.grading.marks.credit import EVERY_QUESTION, Credit
from course_tools.grading.marks.mark import MARKED_BY_HAND
from course_tools.grading.reports import (
    class_report,
    lms_feedback,
    lms_marks,
    mistakes,
    outputs,
    pages,
)
from course_tools.grading.reports.rows import Row, grades_table
from course_tools.grading.submissions import owners
from course_tools.grading.submissions.class_list import ClassList
from course_tools.grading.submissions.lms import Column
from course_tools.storage import write

_LISTED = 20


def results(folder: Folder, record: Record, rows: Sequence[Row], marks: ClassMarks) -> None:
    changes = [change for each in marks.marked for change in each.changes]
    changes.sort(key=lambda change: (change.why == MARKED_BY_HAND, change.student))
    _log(folder, changes)
    for row in rows:
        if row.work and row.page:
            write(folder.grades / row.page, pages.feedback(record, row.work))
    report = class_report.page(record, rows, mistakes.tally(rows), changes)
    write(folder.grades / "report.html", report)
    outputs.write_table(folder, "grades.csv", grades_table(record, rows))

    counts = Counter(row.status for row in rows)
    lines = [(str(counts[s]), s, meaning) for s, meaning in STATUSES.items() if counts[s]]
    console.table(("", "Status", "Meaning"), lines)
    flagged = {row.file: row.notes for row in rows if row.work and row.needs_attention}
    _list([f"{file}: {notes}" for file, notes in flagged.items()])
    if changes:
        console.say(f"{plural(len(changes), 'mark')} changed since the last run:")
        _list(list(map(_in_words, changes)))
    if marks.gone:
        console.say(
            f"Graded before, and not this time: {listing(marks.gone)}. Your marks and comments "
            "return with their work. To add late work, name the first download as well."
        )
    console.say(f"Wrote grades.csv, report.html and feedback/ in {_shown(folder)}")
    if any(mark.waiting for each in marks.marked for mark in each.marks):
        console.say(f"To mark by hand: course-eval mark {folder.name}. Then grade again.")
    if counts["check id"]:
        console.say(
            f"To settle whose a file is, list it in {_shown(folder, owners.FILE)} under the "
            f"headings file and student. To set it aside, give {owners.SET_ASIDE!r} as its student."
        )


def _shown(folder: Folder, name: str = "") -> str:
    return str((folder.grades / name).relative_to(folder.root))


def _list(lines: Sequence[str]) -> None:
    for line in lines[:_LISTED]:
        console.say(f"- {line}")
    if len(lines) > _LISTED:
        console.say(f"- and {len(lines) - _LISTED} more, listed in the report.")


def _in_words(change: Change) -> str:
    before, after = (outputs.number_text(x) or "no mark" for x in (change.before, change.after))
    return f"{change.student}, {change.question}: from {before} to {after} ({change.why})"


def _log(folder: Folder, changes: Sequence[Change]) -> None:
    """The report has only this run's changes, so all are also kept here."""
    if changes:
        path = folder.grades / "changes.txt"
        lines = [f"{datetime.now():%Y-%m-%d %H:%M}", *map(_in_words, changes), "", ""]
        earlier = path.read_bytes() if path.exists() else b""
        write(path, earlier + "\n".join(lines).encode("utf-8", "replace"))


def credit_table(folder: Folder, rows: Sequence[Row], credit: Credit) -> None:
    tallies = mistakes.tally(rows)
    if path := mistakes.write_table(folder, tallies):
        console.say(
            f"To give credit for a mistake, fill in its share in {_shown(folder, path.name)}"
        )
    made = {
        (question, mistake)
        for each in tallies
        for question in (each.item.id, EVERY_QUESTION)
        for mistake in (each.mistake.casefold(), *each.mistake.casefold().split(" or "))
    }
    if unused := [": ".join(key) for key in credit.shares if key not in made]:
        console.say(f"You give credit for {listing(unused)}, which no marked answer has.")


def gradebook(
    folder: Folder, record: Record, rows: Sequence[Row], column: Column, *, overwrite: bool
) -> None:
    scores: dict[str, float | None] = {}
    for row in rows:
        if row.work and row.person.account and row.status == "graded":
            scores[row.person.account] = row.work.score
        elif row.work and row.person.account and row.status != "set aside":
            scores.setdefault(row.person.account, None)
    table, notes = lms_marks.fill(column, scores, record.max_score, overwrite=overwrite)
    name = f"{column.sheet.lms}.csv"
    outputs.write_table(folder, name, table, column.byte_order_mark)
    console.say(f"Wrote {_shown(folder, name)}. {' '.join(notes)}")
    accounts = set(column.sheet.accounts) - {""}
    graded = [row.person for row in rows if row.status == "graded"]
    if lost := [person.id for person in graded if person.account not in accounts]:
        console.say(
            f"It has no row with the id of {plural(len(lost), 'graded student')}: {listing(lost)}. "
            f"Give --id-column, or list each file in {owners.FILE} with the id that the site uses."
        )


def feedback_zips(folder: Folder, record: Record, rows: Sequence[Row], people: ClassList) -> None:
    zips = {
        "canvas-feedback.zip": lms_feedback.for_canvas(record, rows),
        "moodle-feedback.zip": lms_feedback.for_moodle(record, rows, people),
    }
    for name, files in zips.items():
        if files:
            write(folder.grades / name, lms_feedback.zipped(files))
            console.say(f"Wrote {_shown(folder, name)}, with {plural(len(files), 'final page')}.")
    from_moodle = any(row.person.account.startswith("moodle") for row in rows)
    if from_moodle and not any(person.account for person in people.people):
        console.say("For groups' marks and a feedback zip, give Moodle's worksheet as --gradebook.")
