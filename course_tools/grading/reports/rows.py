"""A row for every file and student, and grades.csv."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from course_tools.assignments.record import Record
from course_tools.grading.marks.class_marks import Marked
from course_tools.grading.reports.outputs import as_text, number_text
from course_tools.grading.submissions.roster import Person
from course_tools.storage import digest


@dataclass(frozen=True)
class GradeRow:
    """A group's file has a row for each member."""

    person: Person
    work: Marked | None = None
    page: str = ""
    """Where its feedback goes, under grades/NAME."""

    @property
    def file(self) -> str:
        return self.work.submission.upload.name if self.work else ""

    @property
    def status(self) -> str:
        return self.work.status if self.work else "missing"

    @property
    def final_score(self) -> float | None:
        return self.work.score if self.work and self.status == "graded" else None

    @property
    def late(self) -> bool:
        return bool(self.work and self.work.submission.late)

    @property
    def needs_attention(self) -> bool:
        """Whether to list it. Everyone has written answers to mark, so those do not count."""
        held = self.work and any(mark.doubted for mark in self.work.marks)
        borrowed = self.work and self.work.marks and self.work.submission.borrowed
        return bool(held or borrowed) or self.status in ("check id", "not graded", "missing")

    @property
    def notes(self) -> str:
        if not self.work:
            return ""
        submission, marks = self.work.submission, self.work.marks
        if submission.aside:
            return f"{submission.aside} {submission.problem}".strip()
        notes = [self.work.problem, *submission.doubts, self.work.result.id_doubt]
        if submission.borrowed:
            notes.append(f"It was marked on the numbers of {submission.borrowed}, the id in it.")
        for mark in marks:
            if mark.waiting:
                notes.append(f"{mark.verdict.item.id}: {mark.waiting.rstrip('.')}.")
            elif mark.verdict.outcome == "failed":
                notes.append(f"{mark.verdict.item.id}: {mark.verdict.detail[:100].rstrip('.')}.")
        if marks and all(mark.verdict.outcome == "blank" for mark in marks):
            notes.append("No question is answered.")
        return " ".join(" ".join(notes).split())


def rows_of(marked: Sequence[Marked], absent: Sequence[Person]) -> list[GradeRow]:
    rows = [GradeRow(person) for person in absent]
    taken = {owner.id for each in marked if each.marks for owner in each.submission.owners}
    for each in marked:
        for owner in each.submission.owners or [Person()]:
            page = ""
            if each.status == "check id":  # never under a student's id: it may be another's work
                page = f"check-id/{file_stem(each.submission.upload.name)}.html"
            elif each.marks or (each.status == "not graded" and owner.id not in {"", *taken}):
                page = f"feedback/{file_stem(owner.id or owner.account)}.html"
                taken.add(owner.id)
            rows.append(GradeRow(owner, each, page))
    return sorted(rows, key=lambda row: (not row.person.id, row.person.id, row.file))


def file_stem(text: str) -> str:
    """A name that is safe on any system, and that no other text gets."""
    stem = re.sub(r"[^a-z0-9_]+", "-", text.casefold()).strip("-")[:60]
    is_device = re.fullmatch(r"con|prn|aux|nul|(com|lpt)\d", stem)  # on Windows
    return stem if stem == text and not is_device else f"{stem or 'student'}-{digest(text)[:8]}"


def grades_table(record: Record, rows: Sequence[GradeRow]) -> list[list[str]]:
    questions = [item.id for item in record.items]
    first, last = ["student", "file", "status", "score", "max_score"], ["name", "notes", "page"]
    lines = [[*first, *questions, "subtotal", *last, "late"]]
    for row in rows:
        work = row.work if row.work and row.work.marks else None
        marks = [mark.score for mark in work.marks] if work else [None] * len(questions)
        score, subtotal = (work.score, work.subtotal) if work else (None, None)
        numbers = map(number_text, [score, record.max_score, *marks, subtotal])
        rest = map(as_text, [row.person.name, row.notes, row.page, "late" if row.late else ""])
        lines.append([as_text(row.person.id), as_text(row.file), row.status, *numbers, *rest])
    return lines
