"""The mark for one answer, from its verdict, the marker's entries and the last run."""

from dataclasses import dataclass, replace

from course_tools.grading.answers.verdict import BY_HAND, Verdict
from course_tools.grading.marks.credit import Credit
from course_tools.grading.marks.gradebook import MarkBox
from course_tools.grading.marks.history import PastAnswer

MARKED_BY_HAND = "you marked it by hand"


@dataclass(frozen=True)
class Mark:
    verdict: Verdict
    score: float | None
    waiting: str = ""
    """Why it has no score."""
    comment: str = ""
    by_hand: bool = False
    extra: float = 0
    share: float = 0
    """The credit for its mistake, as a share of the points."""


@dataclass(frozen=True)
class Grounds:
    """What the mark rests on in this run, apart from the answer."""

    credit: Credit
    key: int
    notebook: str


def decide(
    verdict: Verdict, box: MarkBox, past: PastAnswer, now: Grounds
) -> tuple[Mark, MarkBox, PastAnswer]:
    """The mark, what the marking page should show, and what to remember for the next run."""
    was_right = past.was_right and past.key == now.key and _may_be_same(verdict, past, now)
    automatic = _automatic(verdict, now.credit, was_right=was_right)
    marked_for = past.fingerprint if _is_reviewed(box, past) else past.marked_for
    if not box.is_used or _is_of(verdict, marked_for):
        marked_for, mark = verdict.fingerprint, _with_hand(automatic, box)
    else:
        request = _review_request(box, surely_changed=bool(marked_for))
        held = "" if automatic.waiting in ("", BY_HAND) else f". Also: {automatic.waiting}"
        mark = Mark(verdict, None, request + held)
    remembered = PastAnswer(
        fingerprint=verdict.fingerprint,
        marked_for=marked_for,
        comment=box.comment,
        score=mark.score,
        by_hand=mark.by_hand or bool(mark.extra),
        share=mark.share,
        was_right=was_right or (verdict.outcome == "right" and not verdict.held),
        key=now.key,
        notebook=now.notebook,
    )
    return mark, replace(box, automatic=automatic.score, flagged=mark.score is None), remembered


def _is_of(verdict: Verdict, fingerprint: str) -> bool:
    return bool(fingerprint) and fingerprint in (verdict.fingerprint, verdict.release_fingerprint)


def _may_be_same(verdict: Verdict, past: PastAnswer, now: Grounds) -> bool:
    """The first release kept no digest that would show a resubmission."""
    return past.notebook in ("", now.notebook) or _is_of(verdict, past.fingerprint)


def _automatic(verdict: Verdict, credit: Credit, *, was_right: bool) -> Mark:
    id, points = verdict.item.id, verdict.item.points
    if verdict.held:
        return Mark(verdict, None, verdict.held)
    if verdict.outcome == "right":
        return Mark(verdict, points)
    share = credit.share(id, verdict.mistake)
    if was_right:
        lower = f"was right in an earlier run, and would now get {share * points:g} of {points:g}"
        return Mark(verdict, None, lower)
    if any(credit.share(id, rival) != share for rival in verdict.rival_mistakes):
        return Mark(verdict, None, "shows two wrong values, and you give them different credit")
    return Mark(verdict, round(share * points, 2), share=share)


def _is_reviewed(box: MarkBox, past: PastAnswer) -> bool:
    """Whether the marker has since saved the mark again or, with no mark, changed the comment."""
    only_comment = box.manual is None and not box.extra
    return not box.flagged or (only_comment and box.comment != past.comment)


def _review_request(box: MarkBox, *, surely_changed: bool) -> str:
    what, how = "your comment", "Change or delete the comment, or enter a mark"
    if box.manual is not None:
        what, how = f"you gave it {box.manual:g}", "Change the mark, or press Resolve"
    elif box.extra:
        what, how = "you gave it extra credit", "Enter a mark"
    changed = "has changed" if surely_changed else "may be another answer or file"
    return f"{changed} since {what}. {how}"


def _with_hand(automatic: Mark, box: MarkBox) -> Mark:
    verdict, extra = automatic.verdict, box.extra or 0
    if box.manual is None:
        score = None if automatic.score is None else automatic.score + extra
        return replace(automatic, score=score, comment=box.comment, extra=extra)
    if not 0 <= box.manual <= verdict.item.points:
        outside = f"your mark of {box.manual:g} is outside 0 to {verdict.item.points:g}"
        return Mark(verdict, None, outside)
    return Mark(verdict, box.manual + extra, comment=box.comment, by_hand=True, extra=extra)


def why_changed(mark: Mark, past: PastAnswer, now: PastAnswer) -> str:
    """For a score that differs from the last run's."""
    if mark.waiting:
        return mark.waiting
    if now.by_hand:
        return MARKED_BY_HAND
    if past.by_hand and past.score is not None:
        return "you removed your mark"
    if past.key != now.key:
        return "the key was corrected"
    if not past.notebook:
        return "this release marks what the student saw, in their own order of cells"
    if past.notebook != now.notebook and past.fingerprint != now.fingerprint:
        return "the student changed the answer"
    if past.share != now.share:
        return f"you give {now.share:.0%} for this mistake"
    if past.marked_for != past.fingerprint:
        return "you reviewed it"
    if past.notebook != now.notebook:
        return "the student changed the notebook"
    return "the same notebook was run and judged again"
