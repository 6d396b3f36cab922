"""Zips of the final feedback, named so that Canvas or Moodle gives each page to its student."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import PurePosixPath

from course_eval.text import listing, plural
from course_tools.assignments.folder import Folder
from course_tools.grading.marks.class_marks import Marked
from course_tools.grading.reports.rows import GradeRow, file_stem
from course_tools.grading.submissions.class_list import ClassList
from course_tools.grading.submissions.identity import Submission
from course_tools.rendering import zipped
from course_tools.storage import write


def for_canvas(
    folder: Folder, rows: Sequence[GradeRow], feedback: Callable[[Marked], str]
) -> Iterator[str]:
    """Writes the zip, and says so. Canvas reads the numbers that it put in each file's name."""
    final = {row.file: row.work for row in rows if row.work and row.status == "graded"}
    sent = {
        PurePosixPath(work.submission.upload.path).name: work
        for work in final.values()
        if _canvas_can_return(work.submission)
    }
    if sent:
        yield _write(folder, "canvas", len(sent), ((x, feedback(work)) for x, work in sent.items()))
    reached = {work.submission.account for work in sent.values()}
    others = [work.submission for work in final.values() if work.submission.account not in reached]
    if left := [each.who for each in others if each.account.startswith("canvas")]:
        yield f"A zip cannot reach {listing(left, 40)} on Canvas. Send them their pages."


def _canvas_can_return(submission: Submission) -> bool:
    """It shows feedback under the name of the student's own file, which must not be a workbook."""
    upload, sender = submission.upload, submission.upload.sender
    if not sender or sender.lms != "canvas" or not sender.upload:
        return False
    if upload.is_file_alone and not upload.name.lower().endswith((".csv", ".tsv", ".txt")):
        return False
    # owners.csv may give the file to someone other than its sender, who must not see the mark.
    return sender.anonymous or sender.account in {owner.account for owner in submission.owners}


def for_moodle(folder: Folder, rows: Sequence[GradeRow], people: ClassList) -> Iterator[str]:
    """Writes the zip from the pages in feedback/, and says so."""
    if sent := _moodle_folders(rows, people):
        files = (
            (f"{name}/{folder.name}-feedback.html", (folder.grades / row.page).read_bytes())
            for name, row in sent.items()
        )
        yield _write(folder, "moodle", len(sent), files)
    theirs = [row for row in rows if row.person.account.startswith("moodle")]
    reached = {row.file for row in sent.values()}
    if theirs and not any(person.account for person in people.people):
        yield "For groups' marks and a feedback zip, give Moodle's worksheet as --gradebook."
    elif left := [x.person.id for x in theirs if x.status == "graded" and x.file not in reached]:
        yield f"A zip cannot reach {listing(left, 40)} on Moodle. Send them their pages."


def _write(folder: Folder, lms: str, size: int, files: Iterable[tuple[str, str | bytes]]) -> str:
    path = folder.grades / f"{lms}-feedback.zip"
    write(path, zipped(files))
    return f"Wrote {folder.shown(path)}, with {plural(size, 'final page')}."


def _moodle_folders(rows: Sequence[GradeRow], people: ClassList) -> dict[str, GradeRow]:
    """The row whose page goes in each folder. Moodle reads the number after the first underscore.

    It takes them all for the numbers of groups, or all for participants', as in its own download.
    """
    senders = [row.work.submission.upload.sender for row in rows if row.work]
    folders = [sender for sender in senders if sender and sender.lms == "moodle"]
    has_groups = any(person.group for person in people.people)
    by_participant = any(map(people.behind, folders)) if folders else not has_groups
    found = {}
    for row in rows:
        lms, _, participant = row.person.account.partition("-")
        enrolled = lms == "moodle" and people.with_account(row.person.account)
        if enrolled and row.work and row.status == "graded":
            number = participant if by_participant else _group_number(row.work.submission, people)
            found[number] = row
    # Moodle before 4.1 needs the last underscore, and later versions accept it.
    return {
        f"{file_stem(row.person.id).replace('_', '-')}_{number}_assignsubmission_file_": row
        for number, row in found.items()
        if number
    }


def _group_number(submission: Submission, people: ClassList) -> str:
    """The number of the group that sent it; '' if that would show the page to anyone but owners."""
    sender, owners = submission.upload.sender, {owner.account for owner in submission.owners}
    if not sender or sender.lms != "moodle" or not sender.id.isdecimal():
        return ""
    return sender.id if {member.account for member in people.group(sender.name)} <= owners else ""
