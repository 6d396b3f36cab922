"""Refuses an instructor's question that could fail a right answer or pass a wrong one.

These checks run when a question is tried or set, and not when its file is read, since an assignment
that has gone out must still open.
"""

from collections import Counter
from collections.abc import Sequence
from string import ascii_lowercase

from course_eval.exercises.choice import Choice
from course_eval.exercises.dice import Dice
from course_eval.exercises.function import Function
from course_eval.exercises.function_judge import FunctionJudge
from course_eval.exercises.number import Number
from course_eval.exercises.variant import Variant

_MOST_DECIMALS = 8
_FIGURES = 13
"""How many a float keeps through a calculation, whichever order it is done in."""


class TrialDice(Dice):
    """Refuses a range that `Dice` draws wrongly: from 1 to 8.0, it always gives 1."""

    def integer(self, low: int, high: int) -> int:
        size: float = high - low + 1
        # A throw is even once it is a float, so only an odd size leaves every remainder.
        if isinstance(size, float) and size % 2 != 1:
            raise ValueError(
                f"dice.integer({low}, {high}) needs integers, to draw each whole number fairly. "
                "Divide with //, or put round() around the bound."
            )
        return super().integer(low, high)


def require(variants: Sequence[Variant]) -> None:
    """Raises ValueError, with the cause, unless these draws of one question can be marked."""
    first, fault = variants[0], ""
    match question := first.question:
        case Number():
            fault = _of_number(question.decimals, [each.key for each in variants])
        case Choice():
            fault = _of_choice(question)
        case Function():
            fault = _of_function(question, variants)
    if question.needs and question.needs not in ("z-table", "computer"):
        fault = f'needs is {question.needs!r}. Give "z-table" or "computer", or leave it out.'
    if not fault and not first.judge(first.shown.observe(first.key)):
        fault = "its own answer is not marked right. It must be quick, and the same every time."
    if fault:
        raise ValueError(f"{question.id}: {fault}")
    for variant in variants[:3]:  # a slip in any of these texts raises
        _ = variant.shown, variant.hints, variant.solution, variant.diagnoses


def _of_number(decimals: int, keys: list[float]) -> str:
    if not 0 <= decimals <= _MOST_DECIMALS:
        return f"decimals must be from 0 to {_MOST_DECIMALS}. Ask for the answer in smaller units."
    if max(map(abs, keys)) >= 10.0 ** (_FIGURES - decimals):
        return (
            f"an answer such as {max(keys, key=abs):.3g} needs over {_FIGURES} figures. Ask for "
            "fewer decimals, or for the answer in larger units."
        )
    if 2 * sum(abs(key) < 10.0**-decimals for key in keys) > len(keys):
        return (
            f"with decimals={decimals}, 0 would be marked right for most students. Ask for more "
            "decimals, or for the answer in smaller units."
        )
    return ""


def _of_choice(question: Choice) -> str:
    if not 2 <= len(question.options) <= len(ascii_lowercase):
        return f"give from 2 to {len(ascii_lowercase)} options."
    name, times = Counter(option.name for option in question.options).most_common(1)[0]
    return f"{times} options have the name {name!r}. Give each its own." if times > 1 else ""


def _of_function(question: Function, variants: Sequence[Variant]) -> str:
    if not all(each.shown.cases for each in variants):
        return "draw must give at least one case."
    if question.criterion:
        return ""
    keys = (FunctionJudge(question, each.inputs).matcher.key for each in variants)
    if len({repr(output) for key in keys for output in key}) == 1 and any(variants[0].shown.cases):
        return (
            "the answer gives the same result on every case, so a function that ignores its "
            "arguments would pass. Add cases, and check that the answer ends with return."
        )
    return ""
