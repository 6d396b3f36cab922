"""What running one notebook found. It is immutable, and can be stored as JSON."""

from dataclasses import asdict, dataclass, field, replace
from typing import Any

from course_tools.assignments.record import Item

HEADINGS = {
    "right": "Right",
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
class RunCell:
    """One cell of the student's notebook, with what it gave when it was run again."""

    kind: str
    """'code', 'markdown' or 'raw'."""
    source: str
    origin: str = ""
    """The id of the released cell that it is, or is a copy of."""
    own: bool = True
    """Whether the student wrote or changed it."""
    printed: str = ""
    error: str = ""


@dataclass(frozen=True)
class Pasted:
    """A picture in a written answer."""

    name: str
    """What follows 'attachment:' in the answer's Markdown, or '' if the text does not place it."""
    mime: str
    """'image/png', 'image/jpeg', 'image/gif', 'image/webp' or 'image/svg+xml'."""
    base64: str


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
    edge_case_only: bool = False
    held: str = ""
    """Why it needs a person's mark, with both values where there are two."""
    rival_mistakes: tuple[str, ...] = ()
    """The ``mistake``, or '', of each other wrong value that the student may have meant.

    These earn nothing either, so they cause no hold unless a mistake is given credit.
    """
    cells: tuple[int, ...] = ()
    """The positions in `JudgedNotebook.cells` of the cells behind the answer, or a doubt."""
    release_fingerprint: str = ""
    rubric: str = ""
    pictures: tuple[Pasted, ...] = ()
    student: str = ""
    """The id whose numbers it is judged on. Empty for a written answer."""
    observed: dict[str, Any] = field(default_factory=dict, compare=False)
    """The answer as `observe` gives it."""
    origin: str = ""
    """Where the value is from, such as 'the closing list'."""
    others: tuple["Verdict", ...] = ()
    """For a held answer, each other value or other id's numbers that the student may have meant."""

    @property
    def score(self) -> float | None:
        return None if self.held else self.item.points * (self.outcome == "right")


@dataclass(frozen=True)
class JudgedNotebook:
    student: str = ""
    """The id whose numbers were shown, as `student_key` spells it. Empty if there is none."""
    id_doubt: str = ""
    """A sentence, if the notebook shows more than one id. The answers concerned are held."""
    verdicts: tuple[Verdict, ...] = ()
    """One for each of the record's items, or none if there is a ``problem``."""
    cells: tuple[RunCell, ...] = ()
    problem: str = ""
    """A sentence that says why there are no verdicts."""
    final: bool = True
    """False if a failure may be the machine's, though it was tried again. Never cache that."""

    def to_json(self) -> dict[str, Any]:
        return asdict(self)

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> "JudgedNotebook":
        verdicts = tuple(map(_verdict, data["verdicts"]))
        cells = tuple(RunCell(**cell) for cell in data["cells"])
        return replace(cls(**data), verdicts=verdicts, cells=cells)


def _verdict(data: dict[str, Any]) -> Verdict:
    rivals, cells = tuple(data["rival_mistakes"]), tuple(data["cells"])
    data = data | {"pictures": (), "others": ()}
    return replace(Verdict(**data), item=Item(**data["item"]), rival_mistakes=rivals, cells=cells)
