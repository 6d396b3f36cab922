"""What every kind of question has, and how one student's version of it is drawn."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from types import SimpleNamespace
from typing import Any, Literal, NamedTuple

from course_eval.exercises.dice import Dice
from course_eval.exercises.feedback import Feedback, Status
from course_eval.exercises.markup import protect_formulas

NEXT_STEP = "Work through it again one step at a time, or open a hint."
_MOST_DRAWS = 5_000


class Inputs(SimpleNamespace):
    """One student's numbers: what a question's ``draw`` returned, as attributes."""

    def step(self, value: float) -> float:
        """Marks a value that a student would write down on the way, and so might round.

        Here it changes nothing. The checker also tries each method with its steps rounded.
        """
        return self.steps(value)[0]

    def steps(self, *values: float) -> Sequence[float]:
        """As `step`, for values that a student would round all alike or not at all."""
        return values


Template = str | Callable[[Inputs], str]
"""Markdown with ``{name}`` for an input, or a function from the inputs to Markdown."""


def fill(template: Template, q: Inputs) -> str:
    if callable(template):
        return template(q).strip()
    try:
        return protect_formulas(template).format(**vars(q)).strip()
    except (LookupError, ValueError) as error:
        raise ValueError(
            f"The braces in {template[:60]!r} do not name an input ({error}). Write {{{{ and }}}} "
            "for braces, or put a formula between $` and `$."
        ) from None


def require_id(id: str) -> None:
    if not re.fullmatch(r"[a-z][a-z0-9]*(-[a-z0-9]+)*", id):
        raise ValueError(
            f"The id {id!r} must be lower-case words and digits joined by hyphens, "
            "like 'spam-precision'."
        )


class Diagnosis(NamedTuple):
    """A mistake in one variant: the wrong numbers, letter or function, and what is said to them."""

    gives: Sequence[Any]
    feedback: Feedback


@dataclass(frozen=True)
class Mistake:
    """A wrong way to answer, and what to tell a student who took it.

    ``gives`` has the same form as the question's ``answer``. ``valid`` marks a sound method that
    is not the one asked for. ``summary`` is what a class report calls it.

    >>> Mistake("error-rate", lambda q: q.wrong / q.n, "That is the share of wrong answers.").valid
    False
    """

    name: str
    gives: Callable[..., Any]
    feedback: Template
    valid: bool = False
    summary: str = ""

    @property
    def words(self) -> str:
        return self.summary or self.name.replace("-", " ").capitalize()

    def diagnosis(self, q: Inputs, detail: str = "") -> Feedback:
        status: Status = "other-method" if self.valid else "mistake"
        return Feedback(status, fill(self.feedback, q), self.name, detail, self.words)


@dataclass(frozen=True, kw_only=True)
class Statement:
    """The part of a question that does not depend on its kind.

    ``draw`` returns the inputs, or None to be called again. A released question never changes its
    numbers or its key: a change is a new ``version`` beside it. If that only corrects the key,
    ``corrects`` names the version whose numbers it keeps. ``dice_of`` names one whose random
    numbers it starts from. ``needs`` is what a student must have beside a calculator, which
    matters on paper.
    """

    id: str
    title: str
    draw: Callable[[Dice], Mapping[str, Any] | None]
    text: Template
    hints: Sequence[Template]
    solution: Template
    version: int = 1
    corrects: int | None = None
    dice_of: int | None = None
    needs: Literal["", "z-table", "computer"] = ""

    def __post_init__(self) -> None:
        require_id(self.id)
        if isinstance(self.hints, str) or not self.hints:
            raise ValueError(f"{self.id}: hints must be a list with at least one hint.")

    def body(self, q: Inputs) -> str:
        """The question alone, with no options and no word on how to give the answer."""
        return fill(self.text, q)

    def draw_until(self, dice: Dice, usable: Callable[[Inputs], bool]) -> Inputs:
        for _ in range(_MOST_DRAWS):
            drawn = self.draw(dice)
            if drawn is not None and usable(q := Inputs(**drawn)):
                return q
        raise ValueError(
            f"{self.id}: in {_MOST_DRAWS:,} draws, the answer and the mistakes never all gave "
            "finite and clearly different results. Widen the ranges in draw, ask for more "
            "decimals, or remove a mistake that always equals another."
        )
