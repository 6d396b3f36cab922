"""What judging one notebook found."""

from dataclasses import dataclass, field
from typing import Any

from course_tools.assignments.record import Item
from course_tools.grading.answers.notebook import Cell, Pasted

HEADINGS = {
    "right": "Right",
    "accepted": "Accepted",
    "mistake": "A known mistake",
    "other-method": "A valid method, but not the one asked for",
    "wrong": "Not right",
    "unreadable": "Could not be read",
    "failed": "The code failed",
    "blank": "Not answered",
    "written": "Written answer",
}
BY_HAND = "to mark by hand"


@dataclass(frozen=True)
class Verdict:
    """One answer, judged. ``prompt``, ``worked``, ``rubric`` and ``message`` are Markdown.

    So is a written ``answer``. Every other text is plain.
    """

    item: Item
    outcome: str
    """One of HEADINGS."""
    answer: str
    """The value, the code of a function, or the text of a written answer."""
    fingerprint: str
    """Of the question's numbers and the answer, so two students' equal answers share it."""
    prompt: str
    """The question as this student saw it."""
    worked: str = ""
    """The worked solution with its key, or a written question's model answer."""
    message: str = ""
    detail: str = ""
    mistake: str | None = None
    """A lasting name, such as 'too-few-decimals'. Several causes are joined by ' or '."""
    summary: str = ""
    """The mistake in words."""
    share: float = 0
    """Of the points, what an 'accepted' answer to a challenge earns."""
    held: str = ""
    """Why it needs a person's mark, with both values where there are two."""
    rival_mistakes: tuple[str, ...] = ()
    """The ``mistake``, or '', of each other wrong value that the student may have meant.

    These earn nothing either, so they cause no hold unless a mistake is given credit.
    """
    cells: tuple[int, ...] = ()
    """The positions in `JudgedNotebook.cells` of the cells behind the answer, or a doubt."""
    rubric: str = ""
    pictures: tuple[Pasted, ...] = ()
    student: str = ""
    """The id whose numbers it is judged on. Empty for a written answer."""
    observed: dict[str, Any] = field(default_factory=dict, compare=False)
    """The answer as `observe` gives it."""
    origin: str = ""
    """Where the value is from, such as 'in the closing list'."""
    others: tuple["Verdict", ...] = ()
    """For a held answer, each other value or other id's numbers that the student may have meant."""


@dataclass(frozen=True)
class JudgedNotebook:
    student: str = ""
    """The id whose numbers were shown, as `student_key` spells it. Empty if there is none."""
    id_doubt: str = ""
    """A sentence, if the notebook shows more than one id. The answers concerned are held."""
    verdicts: tuple[Verdict, ...] = ()
    """One for each of the record's items, or none if there is a ``problem``."""
    cells: tuple[Cell, ...] = ()
    problem: str = ""
    """A sentence that says why there are no verdicts."""
    final: bool = True
    """False if a failure may be the machine's, though it was tried again."""
