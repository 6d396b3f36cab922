"""Questions answered by picking one option."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from string import ascii_lowercase
from typing import Any, ClassVar

from course_eval.exercises.dice import Dice
from course_eval.exercises.feedback import Feedback
from course_eval.exercises.observe import Observation
from course_eval.exercises.question import Diagnosis, Inputs, Statement, Template, fill
from course_eval.exercises.ranges import Range, look_up


def read_choice(observed: Observation, options: Sequence[str]) -> int | Feedback:
    """The position of the option that a student meant, by its letter or its full text."""
    if observed["form"] == "blank":
        return Feedback(
            "blank", "Replace the `...` with a letter in quotes and run the cell again."
        )
    if observed["form"] == "text":
        meant = _meant(observed["value"], options)
        if len({options[position] for position in meant}) == 1:
            return meant[0]
        if meant:
            letters = " or ".join(f'`"{ascii_lowercase[position]}"`' for position in meant)
            return Feedback("unreadable", f"That could mean {letters}. Give the small letter.")
    last = ascii_lowercase[len(options) - 1]
    return Feedback("unreadable", f'Give one letter in quotes, from `"a"` to `"{last}"`.')


def _meant(typed: str, options: Sequence[str]) -> list[int]:
    """Each option that fits. A small letter, which is what the question asks for, fits only one."""

    def bare(text: str) -> str:
        return text.casefold().strip(" ()'\"`*").rstrip(" .)")

    letters = dict(enumerate(ascii_lowercase[: len(options)]))
    by_letter = [at for at, letter in letters.items() if bare(typed) == letter]
    if by_letter and typed.islower():
        return by_letter
    by_text = [at for at in letters if typed == options[at]] or [
        at
        for at, x in letters.items()
        if bare(typed) in (bare(options[at]), bare(f"{x}) {options[at]}"))
    ]
    return sorted({*by_letter, *by_text})


@dataclass(frozen=True)
class Option:
    """One option. When it is the wrong one, ``name`` is the mistake and ``feedback`` is shown.

    ``summary`` is what a class report calls that mistake; by default, the option's text.

    >>> Option("recall", "Recall", "Is a false negative the error that they fear?").name
    'recall'
    """

    name: str
    text: Template
    feedback: Template = ""
    summary: str = ""


@dataclass(frozen=True, kw_only=True)
class Choice(Statement):
    """``answer`` is the right option's name, or a function from the inputs to that name.

    Each student sees the options in an order of their own.

    >>> larger = Choice(id="larger", title="Larger", draw=lambda dice: {"n": dice.integer(8, 8)},
    ...     text="Which is larger?", options=[Option("n", "{n}"), Option("one", "1", "No.")],
    ...     answer="n", hints=["Compare them."], solution="")
    >>> sorted(larger.texts(larger.inputs(Dice())))
    ['1', '8']
    """

    kind: ClassVar[str] = "choice"
    options: Sequence[Option]
    answer: str | Callable[[Inputs], str]

    @property
    def summaries(self) -> dict[str, str]:
        """A few words for each option's name, as a mistake, with the numbers of one draw."""
        q = self.inputs(Dice())
        return {option.name: option.summary or fill(option.text, q) for option in self.options}

    def inputs(self, dice: Dice) -> Inputs:
        q = self.draw_until(dice, lambda q: True)
        q._order = dice.shuffled(range(len(self.options)))
        return q

    def texts(self, q: Inputs) -> list[str]:
        """The options as this student sees them."""
        return [fill(option.text, q) for option in self._lettered(q).values()]

    def prompt(self, q: Inputs) -> str:
        lines = [
            f"**({x})** {text}" for x, text in zip(ascii_lowercase, self.texts(q), strict=False)
        ]
        return "\n\n".join([self.body(q), *lines, "*Answer with a letter in quotes.*"])

    def key(self, q: Inputs) -> Any:
        name = self.answer(q) if callable(self.answer) else self.answer
        for letter, option in self._lettered(q).items():
            if option.name == name:
                return letter
        raise ValueError(f"{self.id}: the answer {name!r} is not the name of an option.")

    def diagnoses(self, q: Inputs) -> list[Diagnosis]:
        wrong = (each for each in self.verdicts(q) if each.feedback.mistake)
        return [Diagnosis([ascii_lowercase[int(at)]], feedback) for at, _, feedback in wrong]

    def worked(self, q: Inputs) -> str:
        text = fill(self._lettered(q)[self.key(q)].text, q)
        return f"{fill(self.solution, q)}\n\nThe answer is **({self.key(q)})** {text}"

    def verdicts(self, q: Inputs) -> list[Range]:
        """The verdict on each option's position, from 0, with the right one first.

        An option that these numbers make read just as the right one does is right too.
        """
        texts, key = self.texts(q), ascii_lowercase.index(self.key(q))
        found = []
        for at, option in enumerate(self._lettered(q).values()):
            if texts[at] == texts[key]:
                feedback = Feedback("right", fill(self.solution, q))
            else:
                words = option.summary or texts[at]
                feedback = Feedback("mistake", fill(option.feedback, q), option.name, summary=words)
            found.append(Range(at, at, feedback))
        found.insert(0, found.pop(key))
        return [*found, Range(-math.inf, math.inf, Feedback("wrong", "Choose one of the options."))]

    def judge(self, q: Inputs, observed: Observation) -> Feedback:
        position = read_choice(observed, self.texts(q))
        return position if isinstance(position, Feedback) else look_up(self.verdicts(q), position)

    def _lettered(self, q: Inputs) -> dict[str, Option]:
        return {x: self.options[i] for x, i in zip(ascii_lowercase, q._order, strict=False)}
