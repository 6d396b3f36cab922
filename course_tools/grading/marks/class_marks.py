"""Gives every submission its marks, and keeps the answers for the markers."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from course_eval.text import listing
from course_tools.assignments.answer_keys import Keys
from course_tools.grading.answers.verdict import JudgedNotebook, Verdict
from course_tools.grading.marks import history, scripts, tables
from course_tools.grading.marks.credit import Credit
from course_tools.grading.marks.hand_mark import code_of
from course_tools.grading.marks.history import PastAnswer, PastWork
from course_tools.grading.marks.mark import Mark, automatic
from course_tools.grading.marks.ruling import Markable
from course_tools.grading.marks.tables import HandMarks
from course_tools.grading.submissions.identity import Submission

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
    by_hand: bool = False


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
    notes: Sequence[str] = ()
    """What the instructor should know about the markers' tables."""
    history: Sequence[PastWork] = ()
    """What the next run compares itself with."""


def mark_class(
    submissions: Sequence[Submission],
    results: Mapping[str, JudgedNotebook],
    keys: Keys,
    credit: Credit,
) -> ClassMarks:
    """The marks of every submission. Nothing is written unless every table can be read."""
    past, hand = history.load(keys.folder), tables.load(keys.folder)
    marked = {
        each.upload.name: Marked(each, results.get(each.upload.name, JudgedNotebook()))
        for each in submissions
    }
    counted = [x.submission for x in marked.values() if x.result.verdicts]
    present, absent = history.follow(past, [each for each in counted if not each.aside])
    kept, for_markers = [], []
    for work in present:
        marked[work.file], work, script = _mark_one(marked[work.file], work, hand, keys, credit)
        kept.append(work)
        for_markers.append(script)
    scripts.save(keys.folder, for_markers)
    kept += [replace(work, counted=False) for work in absent]
    here = {each.who for each in counted}
    gone = {work.student for work in absent if work.counted} - {"", *here}
    notes = [*hand.notes, *_unmatched(hand, for_markers)]
    return ClassMarks(list(marked.values()), sorted(gone), notes, kept)


def _mark_one(
    marked: Marked, work: PastWork, hand: HandMarks, keys: Keys, credit: Credit
) -> tuple[Marked, PastWork, scripts.Script]:
    marks, changes, remembered, answers = [], [], {}, []
    for verdict in marked.result.verdicts:
        id = verdict.item.id
        past = work.answers.get(id, PastAnswer())
        now = _carried(verdict, past, work, hand, keys.corrections.get(id, 0))
        unmarked = automatic(verdict, credit, was_right=now.was_right)
        waited = now.waited or unmarked.score is None
        answer = Markable(unmarked, now.code, work.names, waited, past.own_row)
        mark = answer.mark(hand)
        remembered[id] = now = replace(
            now,
            score=mark.score,
            by_hand=mark.by_hand or bool(mark.extra),
            share=mark.share,
            waited=waited,
            own_row=mark.own_row,
        )
        if id in work.answers and past.score != mark.score:
            student, why = marked.submission.who or work.file, _why_changed(mark, past, now)
            changes.append(Change(student, id, past.score, mark.score, why, now.by_hand))
        marks.append(mark)
        answers.append(answer)
    script = scripts.script_of(marked.submission, marked.result, answers)
    return replace(marked, marks=marks, changes=changes), replace(work, answers=remembered), script


def _carried(
    verdict: Verdict, past: PastAnswer, work: PastWork, hand: HandMarks, key: int
) -> PastAnswer:
    """What is known of this answer before it is marked."""
    id, unedited = verdict.item.id, past.notebook == work.content
    same = past.fingerprint == verdict.fingerprint
    right = verdict.outcome == "right" and not verdict.held
    # Running a notebook again can start or end a hold. That is no change to what was marked, but
    # an answer that now shows itself right needs no mark that was given for lack of proof.
    rerun = unedited and verdict.item.kind != "written" and past.numbers == verdict.student
    if not same and rerun and (past.waited or verdict.held):
        rows = hand.naming(id, work.names) + ([] if right else hand.shared(id, past.code))
        same = any(row.is_used and row.code == past.code for row in rows)
    still_right = past.was_right and past.key == key and (same or unedited or not past.notebook)
    return PastAnswer(
        verdict.fingerprint,
        past.code if same and past.code else code_of(verdict.fingerprint),
        verdict.student,
        work.content,
        key=key,
        was_right=right or still_right,
        waited=same and past.waited,
    )


def _why_changed(mark: Mark, past: PastAnswer, now: PastAnswer) -> str:
    """The reason for a score that differs from the last run's."""
    new_answer = past.notebook not in ("", now.notebook) and past.fingerprint != now.fingerprint
    if now.by_hand and not mark.waiting:
        return "you marked it by hand"
    if mark.doubted:
        return mark.waiting
    if new_answer:
        return "the student changed the answer"
    if past.by_hand and past.score is not None and past.fingerprint == now.fingerprint:
        return "no table has its mark by hand any more"
    if mark.waiting:
        return mark.waiting
    if past.key != now.key:
        return "the key was corrected"
    if past.share != now.share:
        return f"you give {now.share:.0%} for this mistake"
    if past.own_row and past.score is None:
        return "you reviewed it"
    return "it was judged again"


def _unmatched(hand: HandMarks, present: Sequence[scripts.Script]) -> list[str]:
    """A note on the tables that match no answer at all, such as another assignment's."""
    codes = {answer.code for script in present for answer in script.answers}
    used = [row for row in hand.rows if row.is_used and not row.student]
    idle = {row.table for row in used} - {row.table for row in used if row.code in codes}
    return [f"No mark in {listing(sorted(idle))} is for an answer in this run."] if idle else []
