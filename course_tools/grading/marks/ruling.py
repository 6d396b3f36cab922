"""What the rows of the markers' tables say about one student's answer."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from course_tools.assignments.record import Item
from course_tools.grading.marks.hand_mark import HandMark, typed_number
from course_tools.grading.marks.mark import Mark
from course_tools.grading.marks.tables import HandMarks


@dataclass(frozen=True)
class Ruling:
    mark: float | None = None
    extra: float = 0
    comment: str = ""
    doubt: str = ""
    """Why the answer is held until a marker settles it."""


@dataclass(frozen=True)
class Markable:
    """One student's answer, as rows are matched with it."""

    automatic: Mark
    """What it has if nobody marks it by hand."""
    code: str
    names: Sequence[str]
    """What a row may call the student. A new row uses the first."""
    shared: bool
    """Whether rows that name nobody count, as they do once the answer has waited for a mark."""
    had_own_row: bool = False
    """Whether a row has named the student before."""

    @property
    def item(self) -> Item:
        return self.automatic.verdict.item

    def mark(self, hand: HandMarks) -> Mark:
        """The automatic mark as the markers' rows change it."""
        named = hand.naming(self.item.id, self.names)
        if self.had_own_row and not named:
            lost = "had a mark or comment of its own, which no table has now. Enter it again"
            return self._ruled(Ruling(doubt=lost), own_row=True)
        named = standing(named)
        own = [row for row in named if row.code == self.code]
        shared = standing(hand.shared(self.item.id, self.code)) if self.shared else []
        found = agreed(own if any(row.mark for row in own) else [*shared, *own], self.item.points)
        outdated = [row for row in named if row.is_used and not own]
        if outdated and found.mark is None and not found.doubt:
            found = Ruling(doubt=f"has changed since {_in_words(outdated[0])}")
        return self._ruled(found, own_row=any(row.is_used for row in named))

    def _ruled(self, ruling: Ruling, *, own_row: bool) -> Mark:
        mark = self.automatic
        if ruling.doubt:
            also = f". Also: {mark.waiting}" if mark.doubted else ""
            mark = Mark(mark.verdict, None, ruling.doubt + also, doubted=True)
        elif ruling.mark is not None:
            mark = Mark(mark.verdict, ruling.mark, by_hand=True)
        elif not (ruling.extra or ruling.comment or own_row):
            return mark
        score = None if mark.score is None else mark.score + ruling.extra
        mark = replace(mark, score=score, comment=ruling.comment, extra=ruling.extra)
        return replace(mark, own_row=own_row)


def standing(rows: Sequence[HandMark]) -> list[HandMark]:
    """Those that no other has overruled."""
    settled = {id for row in rows for id in row.settles.split()}
    return [row for row in rows if not settled or row.id not in settled]


def agreed(rows: Sequence[HandMark], points: float) -> Ruling:
    """The mark and extra credit on which the rows agree, with all their comments."""
    for row in rows:
        if problem := mistyped(row, points):
            return Ruling(doubt=f"in {row.table}, {problem}")
    marks = {typed_number(row.mark) for row in rows if row.mark}
    extras = {typed_number(row.extra) for row in rows if row.extra}
    if len(marks) > 1 or len(extras) > 1:
        given = " and ".join(_in_words(row) for row in rows if any(row.numbers))
        return Ruling(doubt=f"the marks disagree: {given}")
    comments = dict.fromkeys(row.comment for row in rows if row.comment)
    return Ruling(next(iter(marks), None), next(iter(extras), 0) or 0, "\n\n".join(comments))


def mistyped(row: HandMark, points: float) -> str:
    """What is wrong with the row's numbers, if anything."""
    mark = typed_number(row.mark)
    if row.mark and (mark is None or not 0 <= mark <= points):
        return f"the mark {row.mark[:30]!r} is not a number from 0 to {points:g}"
    if row.extra and typed_number(row.extra) is None:
        return f"the extra credit {row.extra[:30]!r} is not a number"
    return ""


def _in_words(row: HandMark) -> str:
    given = [row.mark, f"{row.extra} as extra credit" if row.extra else ""]
    return f"{row.table} gave it {' and '.join(filter(None, given)) or 'a comment'}"
