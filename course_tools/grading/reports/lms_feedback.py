"""Zips of the final feedback, named so that Canvas or Moodle gives each page to its student."""

from collections.abc import Sequence
from pathlib import PurePosixPath

from course_tools.grading.marks.class_marks import Marked
from course_tools.grading.reports.rows import GradeRow, file_stem
from course_tools.grading.submissions.class_list import ClassList
from course_tools.grading.submissions.identity import Submission


def for_canvas(rows: Sequence[GradeRow]) -> dict[str, Marked]:
    """The work to return under each name. Canvas reads the numbers that it put in the file's name.

    It shows the feedback under the name of the student's own file, so that must not be a workbook.
    """
    found = {}
    for work in (row.work for row in rows if row.work and row.status == "graded"):
        sender, owners = work.submission.upload.sender, work.submission.owners
        if not sender or sender.lms != "canvas" or not sender.upload:
            continue
        upload = work.submission.upload
        if upload.is_file_alone and not upload.name.lower().endswith((".csv", ".tsv", ".txt")):
            continue
        # owners.csv may give the file to someone other than its sender, who must not see the mark.
        if sender.anonymous or sender.account in {owner.account for owner in owners}:
            found[PurePosixPath(work.submission.upload.path).name] = work
    return found


def for_moodle(rows: Sequence[GradeRow], people: ClassList) -> dict[str, GradeRow]:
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
