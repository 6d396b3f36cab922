"""The mark for one answer, from its verdict, the markers' rows and the last run."""

from dataclasses import dataclass, replace

from course_tools.grading.answers.verdict import Verdict
from course_tools.grading.marks.credit import Credit
from course_tools.grading.marks.history import PastAnswer
from course_tools.grading.marks.ruling import Ruling


@dataclass(frozen=True)
class Mark:
    verdict: Verdict
    score: float | None
    waiting: str = ""
    """Why it has no score."""
    doubted: bool = False
    """Whether it waits for another reason than that it is a written answer."""
    comment: str = ""
    by_hand: bool = False
    extra: float = 0
    share: float = 0
    """The credit for its mistake, as a share of the points."""


def automatic(verdict: Verdict, credit: Credit, *, was_right: bool = False) -> Mark:
    """The mark if nobody marks it by hand."""
    id, points = verdict.item.id, verdict.item.points
    if verdict.held:
        return Mark(verdict, None, verdict.held, doubted=verdict.outcome != "written")
    if verdict.outcome == "right":
        return Mark(verdict, points)
    if verdict.outcome == "accepted":
        return Mark(verdict, round(verdict.share * points, 2))
    share = credit.share(id, verdict.mistake)
    if was_right:
        why = f"was right in an earlier run, and would now get {share * points:g} of {points:g}"
    elif any(credit.share(id, rival) != share for rival in verdict.rival_mistakes):
        why = "shows two wrong values, and you give them different credit"
    else:
        return Mark(verdict, round(share * points, 2), share=share)
    return Mark(verdict, None, why, doubted=True)


def with_hand(mark: Mark, ruling: Ruling) -> Mark:
    """The automatic mark as the markers' rows change it."""
    if ruling.doubt:
        also = f". Also: {mark.waiting}" if mark.doubted else ""
        return Mark(mark.verdict, None, ruling.doubt + also, doubted=True)
    if ruling.mark is not None:
        mark = Mark(mark.verdict, ruling.mark, by_hand=True)
    elif not (ruling.extra or ruling.comment):
        return mark
    score = None if mark.score is None else mark.score + ruling.extra
    return replace(mark, score=score, comment=ruling.comment, extra=ruling.extra)


def why_changed(mark: Mark, past: PastAnswer, now: PastAnswer) -> str:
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
