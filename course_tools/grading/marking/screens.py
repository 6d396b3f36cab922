"""Arranges the class's answers for a marker: question by question, with equal answers together."""

from collections.abc import Sequence
from dataclasses import dataclass

from course_tools.grading.answers.verdict import BY_HAND, HEADINGS, Verdict
from course_tools.grading.marks.hand_mark import HandMark
from course_tools.grading.marks.mark import Mark
from course_tools.grading.marks.ruling import Markable, standing
from course_tools.grading.marks.scripts import Script
from course_tools.grading.marks.tables import HandMarks
from course_tools.storage import digest


@dataclass(frozen=True)
class Screen:
    """What gets one mark: a student's answer, or every equal answer that waits."""

    position: int
    """Of the question in the assignment, from 0."""
    scripts: Sequence[Script]
    personal: bool
    """Whether its row names the student."""

    @property
    def answers(self) -> list[Markable]:
        return [script.answers[self.position] for script in self.scripts]

    @property
    def answer(self) -> Markable:
        return self.scripts[0].answers[self.position]

    @property
    def verdict(self) -> Verdict:
        return self.answer.automatic.verdict

    @property
    def id(self) -> str:
        """The same after another run of ``grade``."""
        subject = "s" + digest(self.answer.names[0]) if self.personal else self.answer.code
        return f"{self.position + 1}-{subject}"

    def rows(self, marks: HandMarks) -> list[HandMark]:
        """Those that a mark given here replaces or overrules."""
        if self.personal:
            return marks.naming(self.answer.item.id, self.answer.names)
        return marks.shared(self.answer.item.id, self.answer.code)

    def marks(self, marks: HandMarks) -> list[Mark]:
        """What ``grade`` would now give each of its students."""
        return [answer.mark(marks) for answer in self.answers]

    def reasons(self, now: Sequence[Mark] = ()) -> list[str]:
        """Why its answers are held, with these marks or with none."""
        automatic = [answer.automatic for answer in self.answers]
        pairs = zip(now or automatic, automatic, strict=True)
        found = dict.fromkeys(mark.waiting or first.waiting for mark, first in pairs)
        return [reason for reason in found if reason not in ("", BY_HAND)]


def caption(value: Verdict, answer: Verdict) -> str:
    """The verdict on one of the values that the answer may have, and where that is from."""
    heading = "Not judged" if value.outcome == "blank" and value.held else HEADINGS[value.outcome]
    several = any(other.student != answer.student for other in answer.others)
    whose = f"on the numbers for {value.student}" if several else ""
    return ", ".join(filter(None, [heading, value.origin, whose]))


def everyone(scripts: Sequence[Script], position: int) -> list[Screen]:
    ordered = sorted(scripts, key=lambda script: script.label)
    return [Screen(position, [script], personal=True) for script in ordered]


def by_hand(scripts: Sequence[Script], position: int, marks: HandMarks) -> list[Screen]:
    """The answers that need a person's mark or have one, in an order that says nothing of whose."""
    equal: dict[str, list[Script]] = {}
    screens = []
    for script in scripts:
        answer = script.answers[position]
        named = standing(marks.naming(answer.item.id, answer.names))
        own = [row for row in named if row.code == answer.code]
        has_own_row = answer.mark(marks).own_row
        lost = has_own_row and not named
        if answer.shared and not lost and not any(any(row.numbers) for row in own):
            equal.setdefault(answer.code, []).append(script)
        elif has_own_row:
            screens.append(Screen(position, [script], personal=True))
    screens += [Screen(position, group, personal=False) for group in equal.values()]
    return sorted(screens, key=lambda screen: screen.id)
