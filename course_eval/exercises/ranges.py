"""Every verdict on a number question, as ranges of numbers in which the first match wins.

The checker judges by looking a number up in them. The website and Moodle are given the same
ranges, so all three agree.
"""

import math
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import Any, NamedTuple

from course_eval.exercises.feedback import Feedback, any_of, slips
from course_eval.exercises.question import NEXT_STEP, Inputs, Mistake
from course_eval.exercises.rounding import with_steps_rounded

_EXACT = 1e-9
"""Allows for the last digits of a float."""
_RELATIVE = 0.005
"""The most that rounding to three significant figures moves a number."""

# How well a cause explains a number, best first. Only the best causes are named.
_FITS, _CLOSE_TO_KEY, _NEAR, _AS_PERCENTAGE = range(4)

SLIPS = slips(
    (
        "rounded-early",
        "Right method, but rounded too early",
        "The right method gives this if you round on the way. Keep all the digits until the last "
        "step.",
    ),
    (
        "too-few-decimals",
        "Right, but too few decimals",
        "That may be right, but rounded too far. Give {} decimal places.",
    ),
    (
        "percentage",
        "Right, but as a percentage with no % sign",
        "That looks like a percentage. Divide it by 100.",
    ),
)
_CLOSE = Feedback(
    "wrong", "That is close. If you rounded on the way, keep more digits. If not, check each step."
)


class Range(NamedTuple):
    """The verdict on the numbers from ``low`` to ``high``, both included."""

    low: float
    high: float
    feedback: Feedback


class Methods(NamedTuple):
    """The right and wrong ways to answer a number question, and how exact an answer must be."""

    answer: Callable[[Inputs], Any]
    also_right: Callable[[Inputs], Any]
    mistakes: Sequence[Mistake]
    decimals: int


def look_up(ranges: Iterable[Range], number: float) -> Feedback:
    """The verdict of the first range that holds the number."""
    return next(feedback for low, high, feedback in ranges if low <= number <= high)


def values(result: Any) -> list[float]:
    """The one number, or the several, that an answer or a mistake returned."""
    return [float(x) for x in (result if isinstance(result, tuple | list) else [result])]


def given_by(method: Callable[[Inputs], Any], q: Inputs) -> list[float]:
    """The draw did not try an added mistake, so it may have no value."""
    try:
        return [x for x in values(method(q)) if math.isfinite(x)]
    except (ArithmeticError, ValueError):
        return []


def accepted(methods: Methods, q: Inputs) -> list[Range]:
    """The right answers, the key's range first. Whole numbers must be exact."""
    right = [*values(methods.answer(q)), *values(methods.also_right(q))]
    if not methods.decimals:  # a whole number was asked for, and it may be the nearest one
        right = [*(x for each in right for x in sorted(_typed([each], 0))), *right]
    noise = 1e-14 * abs(right[0])
    return _around(dict.fromkeys(right), max(_tolerance(methods), noise), Feedback("right"))


def can_pass(methods: Methods, q: Inputs, mistake: Mistake) -> bool:
    """Whether a student who makes this mistake could be marked right, however they round."""
    exact, rounded = _results(mistake.gives, q)
    places = {methods.decimals, max(methods.decimals - 1, 2)} if methods.decimals else {0}
    typed = set(exact).union(*(_typed([*exact, *rounded], k) for k in places))
    return any(low <= x <= high for low, high, _ in accepted(methods, q) for x in typed)


def verdicts(methods: Methods, q: Inputs) -> Iterator[Range]:
    """The right answers come first, and the last range holds every number."""
    yield from accepted(methods, q)
    yield from _best_causes(list(_explanations(methods, q)))
    yield Range(-math.inf, math.inf, Feedback("wrong", NEXT_STEP))


def _results(
    method: Callable[[Inputs], Any], q: Inputs, *, mixed: bool = False
) -> tuple[list[float], set[float]]:
    """What a method gives exactly, and what else it gives when its steps are rounded."""
    exact = given_by(method, q)
    rounded = {x for each in with_steps_rounded(method, q, mixed=mixed) for x in values(each)[:1]}
    return exact, set(filter(math.isfinite, rounded)) - set(exact)


def _explanations(methods: Methods, q: Inputs) -> Iterator[tuple[int, Range]]:
    """The numbers that each cause explains, and how well."""
    tolerance, places = _tolerance(methods), methods.decimals
    right, rounded = _results(methods.answer, q, mixed=True)
    is_share = places > 1 and 0 <= right[0] <= 1

    def explain(
        exact: list[float], rounded: set[float], early: Feedback, cut: Feedback, percent: Feedback
    ) -> Iterator[tuple[int, Range]]:
        """A method's results: with steps rounded ``early``, ``cut`` a place short, in percent."""
        short = _typed(exact, places - 1) if places > 1 else set()
        # One decimal place fits too many causes to tell a student anything.
        both = _typed(rounded, places - 1) - short if places > 2 else set()
        fitting = _around(rounded, tolerance / 2 + _EXACT if places else 1, early)
        fitting += _around(both, _EXACT, early) + _around(short, _EXACT, cut)
        yield from ((_FITS, each) for each in fitting)
        for low, high, _ in _around(exact, tolerance, cut) + _around(short, _EXACT, cut):
            if is_share and 0.01 < low <= 1:
                yield _AS_PERCENTAGE, Range(100 * low, 100 * high, percent)

    early, cut, percent = SLIPS.values()
    cut = replace(cut, message=cut.message.format(places))
    yield from explain(right, rounded, early, cut, percent)
    for mistake in methods.mistakes:
        (exact, rounded), cause = _results(mistake.gives, q), mistake.diagnosis(q)
        yield from explain(exact, rounded, cause, cause, cause)
        typed = exact if places else {*exact, *_typed(exact, 0)}
        yield from ((_FITS, each) for each in _around(typed, tolerance, cause))
        inexact = (*exact, *rounded) if places else rounded
        yield from ((_NEAR, _near(x, tolerance, cause)) for x in inexact)
    if places:
        # No cause is known for these, and rounding could be one, so no mistake is blamed.
        yield _CLOSE_TO_KEY, _near(right[0], 2 * tolerance, _CLOSE)


def _typed(numbers: Iterable[float], places: int) -> set[float]:
    """The numbers to so many places, with a half rounded both ways."""
    return {round(x + nudge, places) for x in numbers for nudge in (-_EXACT, _EXACT)}


def _tolerance(methods: Methods) -> float:
    """Under one unit in the last place, so that dropping digits is as good as rounding."""
    return 10.0**-methods.decimals - _EXACT if methods.decimals else _EXACT


def _around(numbers: Iterable[float], distance: float, feedback: Feedback) -> list[Range]:
    return [Range(x - distance, x + distance, feedback) for x in numbers]


def _near(number: float, tolerance: float, feedback: Feedback) -> Range:
    """Shares lie too close together for a relative distance, so it applies only above 1."""
    distance = max(tolerance, _RELATIVE * abs(number) if abs(number) > 1 else 0)
    return Range(number - distance, number + distance, feedback)


def _best_causes(explanations: list[tuple[int, Range]]) -> list[Range]:
    """Cuts the ranges where they overlap, and gives each piece all of its best causes."""
    # Each cause is one object. Its name would not do, since two may share one.
    causes = {id(cause): cause for _, (_, _, cause) in explanations}
    ends = [
        (end, change, (rank, id(cause)))
        for rank, (low, high, cause) in explanations
        for end, change in ((low, 1), (high, -1))
    ]
    ends.sort(key=lambda each: each[0])
    covering: Counter[tuple[int, int]] = Counter()
    pieces: list[tuple[float, float, frozenset[int]]] = []
    for (low, change, explanation), (high, _, _) in pairwise(ends):
        covering[explanation] += change
        if not covering[explanation]:
            del covering[explanation]
        if covering and low < high:
            best = min(rank for rank, _ in covering)
            named = frozenset(cause for rank, cause in covering if rank == best)
            if pieces and pieces[-1][1:] == (low, named):
                low = pieces.pop()[0]
            pieces.append((low, high, named))
    said = {named: any_of([causes[x] for x in named]) for named in {p[2] for p in pieces}}
    return [Range(low, high, said[named]) for low, high, named in pieces]
