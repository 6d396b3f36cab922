"""Gives every submission its marks, and brings the marking page up to date."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from course_tools.assignments import database
from course_tools.assignments.answer_keys import Keys
from course_tools.assignments.folder import Folder
from course_tools.grading.answers.verdict import JudgedNotebook
from course_tools.grading.marks import gradebook, history, marking_page
from course_tools.grading.marks.credit import Credit
from course_tools.grading.marks.gradebook import MarkBox
from course_tools.grading.marks.history import Entry, PastAnswer
from course_tools.grading.marks.mark import Grounds, Mark, decide, why_changed
from course_tools.grading.submissions.identity import Submission
from course_tools.storage import read_json, write

STATUSES = {
    "graded": "final",
    "needs marking": "a written or held answer is waiting for your mark",
    "check id": "marked, but whose it is needs your decision",
    "not graded": "could not be graded",
    "missing": "on the class list, and handed in nothing",
    "set aside": "replaced by another file from the same student",
}


@dataclass(frozen=True)
class Change:
    """A mark that differs from the last run's."""

    student: str
    question: str
    before: float | None
    after: float | None
    why: str


@dataclass(frozen=True)
class Marked:
    submission: Submission
    result: JudgedNotebook = field(default_factory=JudgedNotebook)
    marks: Sequence[Mark] = ()
    changes: Sequence[Change] = ()

    @property
    def problem(self) -> str:
        if self.submission.problem and self.result.final:
            return self.submission.problem
        again = "" if self.result.final else " That may be this machine's fault: grade again."
        return self.result.problem and self.result.problem + again

    @property
    def status(self) -> str:
        if self.submission.aside or not self.marks:
            return "set aside" if self.submission.aside else "not graded"
        if self.submission.doubts:
            return "check id"
        return "needs marking" if self.score is None else "graded"

    @property
    def subtotal(self) -> float | None:
        scores = [mark.score for mark in self.marks if mark.score is not None]
        return sum(scores) if scores else None

    @property
    def score(self) -> float | None:
        return None if any(mark.score is None for mark in self.marks) else self.subtotal


@dataclass(frozen=True)
class ClassMarks:
    marked: Sequence[Marked]
    gone: Sequence[str]
    """The students who had marks in the last run, and have none now."""


def mark_class(
    folder: Folder,
    submissions: Sequence[Submission],
    results: Mapping[str, JudgedNotebook],
    keys: Keys,
    credit: Credit,
) -> ClassMarks:
    ran = {name: result for name, result in results.items() if result.verdicts}
    counted = [each for each in submissions if each.upload.name in ran and not each.aside]
    entries = history.load(folder)
    names = history.match(entries, counted)
    unused = [name for name in entries if name not in names.values()]
    released, marked = read_json(folder.source), {}
    with database.opened(folder) as book:
        for each in counted:
            name, result = names[each.upload.name], ran[each.upload.name]
            replaced = [
                other
                for other in unused
                if entries[other].student == each.who
                and not (each.doubts or entries[other].passed_on)
            ]
            earlier = _earlier(book, folder, entries, [name, *replaced])
            one, boxes, answers = _mark_one(each, result, earlier, keys, credit)
            gradebook.write(book, folder, name, boxes)
            waiting = {mark.verdict.item.id: mark.waiting for mark in one.marks if mark.waiting}
            write(folder.autograded(name), marking_page.notebook(released, result, waiting))
            marked[each.upload.name] = one
            trusted = {id: box.entered for id, box in boxes.items()}
            if name in entries and entries[name].doubted:
                trusted = entries[name].trusted
            entries[name] = replace(history.entry_of(each), answers=answers, trusted=trusted)
            entries |= {other: replace(entries[other], passed_on=True) for other in replaced}
    history.save(folder, entries)
    # Without its notebook, an entry is off the marking page. Its marks stay in the gradebook.
    withdrawn = [name for name in unused if folder.autograded(name).exists()]
    for name in withdrawn:
        folder.autograded(name).unlink()
    gone = {entries[name].student for name in withdrawn} - {each.who for each in counted}
    return ClassMarks(
        [
            marked.get(each.upload.name)
            or Marked(each, results.get(each.upload.name, JudgedNotebook()))
            for each in submissions
        ],
        sorted(gone),
    )


def _earlier(
    book: Any, folder: Folder, entries: Mapping[str, Entry], names: Sequence[str]
) -> dict[str, tuple[MarkBox, PastAnswer | None]]:
    """By question, from the first entry, or from a later one if only that was marked by hand."""
    found: dict[str, tuple[MarkBox, PastAnswer | None]] = {}
    for name in names:
        entry = entries.get(name, Entry("", "", "", ""))
        for id, box in gradebook.read(book, folder, name).items():
            past = entry.answers.get(id)
            if name != names[0] and past and entry.doubted and box.entered != entry.trusted.get(id):
                # It may have been meant for a classmate who handed in a copy, so it needs review.
                box = replace(box, flagged=True)
                past = replace(past, marked_for="", comment=box.comment)
            if id not in found or (box.is_used and not found[id][0].is_used):
                found[id] = box, past
    return found


def _mark_one(
    submission: Submission,
    result: JudgedNotebook,
    earlier: Mapping[str, tuple[MarkBox, PastAnswer | None]],
    keys: Keys,
    credit: Credit,
) -> tuple[Marked, dict[str, MarkBox], dict[str, PastAnswer]]:
    marks, changes, boxes, answers = [], [], {}, {}
    for verdict in result.verdicts:
        id = verdict.item.id
        box, past = earlier.get(id, (MarkBox(), None))
        grounds = Grounds(credit, keys.corrections.get(id, 0), submission.upload.content)
        mark, boxes[id], answers[id] = decide(verdict, box, past or PastAnswer(), grounds)
        marks.append(mark)
        if past and past.score != mark.score:
            why = why_changed(mark, past, answers[id])
            student = submission.who or submission.upload.name
            changes.append(Change(student, id, past.score, mark.score, why))
    return Marked(submission, result, marks, changes), boxes, answers
