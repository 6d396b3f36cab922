"""The mark for one answer, and what it is if nobody marks it by hand."""

from dataclasses import dataclass

from course_tools.grading.answers.verdict import Verdict
from course_tools.grading.marks.credit import Credit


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
    own_row: bool = False
    """Whether a row that names the student counts, or did and is lost."""


def automatic(verdict: Verdict, credit: Credit, *, was_right: bool = False) -> Mark:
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
