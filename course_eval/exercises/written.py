"""Questions answered in the student's own words, and marked by a person."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar

from course_eval.exercises.question import require_id


@dataclass(frozen=True, kw_only=True)
class Written:
    """The same for every student. ``answer`` is a model answer, and ``rubric`` has a line for each
    thing that earns marks. Only markers see these two.

    All are Markdown. There are no inputs, so a brace is only a brace.

    >>> Written(id="why", title="Why", text="Why hold data out?", rubric="Names overfitting").rubric
    ('Names overfitting',)
    """

    kind: ClassVar[str] = "written"
    id: str
    title: str
    text: str
    answer: str = ""
    rubric: Sequence[str] = ()

    def __post_init__(self) -> None:
        require_id(self.id)
        lines = [self.rubric] if isinstance(self.rubric, str) else self.rubric
        texts = [self.title, self.text, self.answer]
        if not isinstance(lines, Sequence) or not all(isinstance(x, str) for x in [*texts, *lines]):
            raise TypeError(
                f"{self.id}: title, text and answer must be text, and rubric a list of texts."
            )
        if not self.text.strip():
            raise ValueError(f"{self.id}: text must hold the question.")
        object.__setattr__(self, "rubric", tuple(filter(str.strip, lines)))
