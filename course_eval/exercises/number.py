"""Questions whose answer is a number."""

import math
import re
import unicodedata
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import combinations
from typing import Any, ClassVar

from course_eval.exercises import ranges
from course_eval.exercises.dice import Dice
from course_eval.exercises.feedback import Feedback
from course_eval.exercises.observe import COMMA, Observation
from course_eval.exercises.question import Diagnosis, Inputs, Mistake, Statement, fill
from course_eval.text import plural

_HOW = 'Give one number, such as `0.833`, `25 / 30` or `"83.3%"`.'
_IN_PERCENT = re.compile(r"(?i)per ?cent|in %|\(%\)")
NO_COMMA = (
    "Python reads a comma as the start of a second number. Write decimals with a point, as in "
    "`0.833`, and thousands with no comma, as in `1200`."
)


def read_number(observed: Observation, *, whole: bool = False) -> float | Feedback:
    """The number that a student meant, or the feedback that says why there is none."""
    form, value = observed["form"], observed.get("value", "")
    if form == "blank":
        return Feedback("blank", "Replace the `...` with your answer and run the cell again.")
    if form == "other" and value in ("Result", "Interval"):
        return Feedback("unreadable", "Pick one number from it, such as `.pvalue` or `.low`.")
    if form == "other" and value == COMMA:
        return Feedback("unreadable", NO_COMMA)
    if form not in ("number", "text"):
        return Feedback("unreadable", _HOW, detail=f"Your answer is of the type {value}.")
    try:
        number = _parse(str(value), whole) if form == "text" else float(value)
    except (ValueError, ZeroDivisionError):
        return Feedback("unreadable", _HOW, detail=f"Your answer: {value}")
    if not math.isfinite(number):
        return Feedback("unreadable", f"That is {number}. Look for a division by zero.")
    return number


def _parse(text: str, whole: bool) -> float:
    text = unicodedata.normalize("NFKC", text).replace("−", "-").replace("⁄", "/").strip()
    if text.endswith("%"):
        return float(text[:-1].replace(",", ".")) / 100
    if "/" in text:
        top, bottom = text.split("/")
        return _parse(top, whole=True) / _parse(bottom, whole=True)
    if whole and re.fullmatch(r"[1-9]\d{0,2}([, ]\d{3})+", text):  # a count with thousands
        return float(re.sub("[, ]", "", text))
    return float(text.replace(",", "."))


@dataclass(frozen=True, kw_only=True)
class Number(Statement):
    """A question answered to ``decimals`` places, or with 0 by an exact whole number.

    ``answer``, and each mistake's ``gives``, takes the inputs. It returns a number, or a tuple of
    the exact number and what the same method gives with a table's rounding.

    The numbers are drawn until ``answer`` and ``mistakes`` lie apart, so these cannot change once
    students have them. ``more_mistakes``, and the further accepted values that ``also_right``
    gives, play no part in the draw, and can be added at any time. ``never_right`` names mistakes
    of either list: the numbers are drawn until no rounding of these would be marked right.

    >>> half = Number(id="half", title="Half", draw=lambda dice: {"n": dice.integer(8, 8)},
    ...     text="What is half of {n}?", answer=lambda q: q.n / 2, hints=["Divide."], solution="")
    >>> half.key(half.inputs(Dice()))
    4.0
    """

    kind: ClassVar[str] = "number"
    answer: Callable[[Inputs], Any]
    mistakes: Sequence[Mistake] = ()
    decimals: int = 3
    more_mistakes: Sequence[Mistake] = ()
    also_right: Callable[[Inputs], Any] = lambda q: ()
    never_right: Sequence[str] = ()

    def redrawn(self, *never_right: str) -> "Number":
        """The next version, which has new numbers only where these mistakes could pass."""
        if unknown := set(never_right) - set(self.summaries):
            raise ValueError(f"{self.id} has no mistake called {min(unknown)!r}.")
        return replace(
            self,
            version=self.version + 1,
            corrects=None,
            dice_of=self.dice_of or self.corrects or self.version,
            never_right=(*self.never_right, *never_right),
        )

    @property
    def summaries(self) -> dict[str, str]:
        """A few words for the name of each mistake that it can report."""
        general = {name: each.summary for name, each in ranges.SLIPS.items()}
        return general | {m.name: m.words for m in self._methods.mistakes}

    @property
    def instruction(self) -> str:
        """How exact the answer must be."""
        places = plural(self.decimals, "decimal place")
        return f"Answer to at least {places}." if self.decimals else "Answer with a whole number."

    def inputs(self, dice: Dice) -> Inputs:
        gap = 3.5 * 10.0**-self.decimals if self.decimals else 1.5
        methods = [self.answer, *(mistake.gives for mistake in self.mistakes)]
        named = [mistake for mistake in self._methods.mistakes if mistake.name in self.never_right]

        def well_apart(q: Inputs) -> bool:
            results = [ranges.values(method(q)) for method in methods]
            pairs = combinations(results, 2)
            return (
                all(math.isfinite(x) for result in results for x in result)
                and all(abs(x - y) > gap for xs, ys in pairs for x in xs for y in ys)
                and not any(ranges.can_pass(self._methods, q, mistake) for mistake in named)
            )

        return self.draw_until(dice, well_apart)

    def prompt(self, q: Inputs) -> str:
        return f"{self.body(q)}\n\n*{self.instruction}*"

    def key(self, q: Inputs) -> Any:
        return self._shown(ranges.values(self.answer(q))[0])

    def diagnoses(self, q: Inputs) -> list[Diagnosis]:
        """Without any added mistake that gives no number here, or by chance a right one."""
        right, found = ranges.accepted(self._methods, q), []
        for mistake in self._methods.mistakes:
            given = [self._shown(x) for x in ranges.given_by(mistake.gives, q)]
            if wrong := [x for x in given if not any(low <= x <= high for low, high, _ in right)]:
                found.append(Diagnosis(wrong, mistake.diagnosis(q)))
        return found

    def worked(self, q: Inputs) -> str:
        return f"{fill(self.solution, q)}\n\nThe answer is **{self.key(q):.{self.decimals}f}**."

    def verdicts(self, q: Inputs) -> list[ranges.Range]:
        """The verdict on every number. The first range that holds it counts."""
        return list(ranges.verdicts(self._methods, q))

    def in_percent(self, q: Inputs) -> bool:
        """Whether the key is itself a percentage, to which a student may add the sign."""
        return abs(self.key(q)) > 1 and bool(_IN_PERCENT.search(self.body(q)))

    def judge(self, q: Inputs, observed: Observation) -> Feedback:
        given = read_number(observed, whole=self.decimals == 0)
        if isinstance(given, Feedback):
            return given
        readings = [given]
        if observed["form"] == "text":  # "1,200" may have thousands, and "83.3%" be the key 83.3
            readings.append(_parse(text := observed["value"], whole=True))
            if "%" in text and self.in_percent(q):
                readings.append(100 * given)
        found = [
            ranges.look_up(ranges.verdicts(self._methods, q), x) for x in dict.fromkeys(readings)
        ]
        return next((feedback for feedback in found if feedback.correct), found[0])

    @property
    def _methods(self) -> ranges.Methods:
        mistakes = (*self.mistakes, *self.more_mistakes)
        return ranges.Methods(self.answer, self.also_right, mistakes, self.decimals)

    def _shown(self, exact: float) -> float:
        return exact if self.decimals else round(exact)
