"""What an exercise says to a student: a question, a hint, or the verdict on an answer."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from course_eval.exercises.markup import markdown_html
from course_eval.results.display import COLOURS
from course_eval.text import escape

Status = Literal["blank", "right", "mistake", "other-method", "wrong", "unreadable"]

_HEADINGS = {
    "blank": ("○ Not answered yet.", "plain"),
    "right": ("✓ Right.", "first"),
    "mistake": ("✗ Not yet: this looks like a common mistake.", "fp"),
    "other-method": ("≈ A valid method, but not the one asked for.", "third"),
    "wrong": ("✗ Not yet.", "fp"),
    "unreadable": ("? That could not be read as an answer.", "fn"),
}
_OR = " or "


def box(content: str, colour: str = "tp") -> str:
    """The HTML beside a line of one of `COLOURS`."""
    edge = f"border-left:4px solid {COLOURS[colour]}"
    return f'<div style="{edge};padding:2px 14px;max-width:760px">{content}</div>'


class Note(str):
    """Markdown text that a notebook shows in a box."""

    __slots__ = ()

    def __repr__(self) -> str:
        return str(self)

    def _repr_html_(self) -> str:
        return box(markdown_html(self))


@dataclass(frozen=True, repr=False)
class Feedback:
    """The verdict on one answer.

    ``message`` is the question's author's Markdown. Whatever came from the student is in
    ``detail``, which is always shown as plain text. ``mistake`` is the diagnosis's lasting name,
    and ``summary`` says it in a few words for a class report. Where several causes explain the
    answer, ``mistake`` is all their names, joined by " or ".
    """

    status: Status
    message: str = ""
    mistake: str | None = None
    detail: str = ""
    summary: str = ""

    @property
    def causes(self) -> list[str]:
        """The name of each mistake that explains the answer."""
        return self.mistake.split(_OR) if self.mistake else []

    @property
    def heading(self) -> str:
        return _HEADINGS[self.status][0]

    @property
    def correct(self) -> bool:
        return self.status == "right"

    def __bool__(self) -> bool:
        return self.correct

    def __repr__(self) -> str:
        return f"{self.heading} {self.message}\n{self.detail}".strip()

    def _repr_html_(self) -> str:
        heading, colour = _HEADINGS[self.status]
        detail = f'<pre style="margin:0;white-space:pre-wrap">{escape(self.detail)}</pre>'
        message = markdown_html(f"**{heading}** {self.message}")
        return box(message + (detail if self.detail else ""), colour)


def slips(*rows: tuple[str, str, str]) -> dict[str, Feedback]:
    """The mistakes that any question of a kind can report, from each name, summary and message."""
    return {name: Feedback("mistake", text, name, summary=words) for name, words, text in rows}


def any_of(diagnoses: Sequence[Feedback]) -> Feedback:
    """Names every cause of an answer, since nothing shows which one the student took."""
    if len(diagnoses) == 1:
        return diagnoses[0]
    ordered = sorted(diagnoses, key=lambda each: (each.causes, each.message))
    valid = all(each.status == "other-method" for each in ordered)
    opening = "More than one way of working gives this answer. See which of these fits yours.\n"
    return Feedback(
        "other-method" if valid else "mistake",
        "\n- ".join([opening, *(each.message for each in ordered)]),
        _OR.join(dict.fromkeys(name for each in ordered for name in each.causes)),
        ordered[0].detail,
        "One of: " + "; ".join(each.summary for each in ordered),
    )
