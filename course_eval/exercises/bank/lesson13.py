"""Questions on power, the size of a test set, and many comparisons."""

from collections.abc import Callable
from functools import cache
from itertools import accumulate
from math import ceil, floor
from typing import Any

from course_eval.exercises.bank import cases
from course_eval.exercises.bank.mistakes import mistake
from course_eval.exercises.choice import Choice, Option
from course_eval.exercises.dice import Dice
from course_eval.exercises.function import Function
from course_eval.exercises.number import Number
from course_eval.exercises.observe import Case
from course_eval.exercises.question import Inputs
from course_eval.power import items_needed
from course_eval.significance import critical_z

_items_needed = cache(items_needed)
_Z_LEVEL, _Z_POWER = critical_z(0.05), critical_z(0.2, sides=1)


def _pilot(dice: Dice) -> dict[str, Any]:
    pilot = dice.pick([200, 250, 400, 500])
    only_b = dice.integer(9, 24)
    only_a = only_b + dice.integer(1, 7)
    points, apart = dice.pick([0.5, 1.5, 2, 2.5]), only_a + only_b
    counts = {"pilot": pilot, "only_a": only_a, "only_b": only_b, "apart": apart}
    return counts | {"points": points, "g": points / 100, "d": apart / pilot}


def _whole(*sizes: float) -> tuple[float, ...]:
    """Each size rounded up, as it should be, and also rounded down or left as it is."""
    return tuple(x for size in sizes for x in (ceil(round(size, 6)), ceil(size), floor(size), size))


def _sizes(q: Inputs) -> tuple[float, ...]:
    """The rule of thumb with rounded and with exact z-values, and then the exact size."""
    factors, d = (2.8**2, (_Z_LEVEL + _Z_POWER) ** 2, 7.85), q.step(q.d)
    return *_whole(*(x * d / q.g**2 for x in factors)), _items_needed(gain=q.g, disagreement=q.d)


def _slip(size: Callable[[Inputs, float, float], float]) -> Callable[[Inputs], tuple[float, ...]]:
    return lambda q: _whole(size(q, _Z_LEVEL, _Z_POWER), size(q, 1.96, 0.84))


def _verdict(dice: Dice) -> dict[str, Any]:
    """In tenths of a point. The interval lies around, below or above the gain that matters."""
    worth = dice.pick([10, 15, 20])
    verdict = dice.pick(["cannot-tell", "cannot-tell", "too-small", "large-enough"])
    if verdict == "cannot-tell":
        low, high = -dice.integer(4, 12), worth + dice.integer(6, 20)
    elif verdict == "too-small":
        low, high = dice.integer(-3, 2), worth - dice.integer(2, 4)
    else:
        low = worth + dice.integer(2, 8)
        high = low + dice.integer(10, 24)
    high += (low + high) % 2
    low -= 2 * (low == 0)
    shown = {"low": low, "high": high, "gain": (low + high) // 2, "worth": worth}
    return {name: f"{x / 10:.1f}".replace("-", "−") for name, x in shown.items()} | {
        "verdict": verdict,
        "outcome": "significant" if low > 0 else "not significant",
    }


def _grid(dice: Dice) -> dict[str, Any]:
    features, models = dice.integer(3, 7), dice.integer(2, 6)
    alpha = dice.pick([0.01, 0.02, 0.05])
    return {"features": features, "models": models, "m": features * models, "alpha": alpha}


def _holm_cases(dice: Dice) -> dict[str, Any]:
    low = dice.integer(10, 20)
    return {
        "cases": [
            ([low / 1000, (low + 30) / 1000],),
            ([(low + 25) / 1000, low / 1000],),
            ([low / 1000, (low + 1) / 1000, 0.3],),
            ([0.6, dice.integer(61, 90) / 100],),
            ([x / 1000 for x in dice.sample(range(2, 300), 6)],),
        ]
    }


_HOLM_CASES = [
    ([0.03],),
    ([0.024, 0.0102],),
    ([0.04, 0.1, 0.005],),
    ([0.1, 0.005, 0.04],),
    ([0.2, 0.011, 0.012, 0.01],),
    ([0.02, 0.3, 0.02],),
    ([0.01, 0.01, 0.01],),
    ([0.9, 0.4, 0.7],),
    ([1.0, 0.0, 0.002],),
]


def _pvalues(dice: Dice, size: int) -> Case:
    """Small enough that few of the adjusted values reach 1."""
    return ([x / 10_000 for x in dice.sample(range(1, min(9_000, 15_000 // size)), size)],)


def my_holm(pvalues: list[float]) -> list[float]:
    m = len(pvalues)
    adjusted, highest = [0.0] * m, 0.0
    for rank, place in enumerate(sorted(range(m), key=lambda i: pvalues[i])):
        highest = max(highest, (m - rank) * pvalues[place])
        adjusted[place] = min(1.0, highest)
    return adjusted


def _holm_but(
    *, rising: bool = True, cap: float = 1, smallest_first: bool = True
) -> Callable[[list[float]], list[float]]:
    def wrong(pvalues: list[float]) -> list[float]:
        ranked, m = sorted(pvalues), len(pvalues)
        products = [p * (m - i if smallest_first else i + 1) for i, p in enumerate(ranked)]
        products = list(accumulate(products, max)) if rising else products
        return [min(cap, products[ranked.index(p)]) for p in pvalues]

    return wrong


def _sorted_twice(pvalues: list[float]) -> list[float]:
    ranked = sorted(my_holm(pvalues))
    return [ranked[place] for place in sorted(range(len(pvalues)), key=pvalues.__getitem__)]


QUESTIONS = [
    Number(
        id="items-to-label",
        title="How many items must be labelled?",
        draw=_pilot,
        text="In a pilot on {pilot} items, only A was right on {only_a} and only B on {only_b}. "
        "The smallest gain that would matter to you is {points} points of accuracy. **How many "
        "items** give 80% power to find that gain, in a two-sided test at α = 0.05? Use the rule "
        "of thumb, n ≈ 2.8² × d / g², and round up.",
        decimals=0,
        answer=_sizes,
        mistakes=[
            mistake(
                "gain-not-squared",
                _slip(lambda q, level, power: (level + power) ** 2 * q.step(q.d) / q.g),
                "You may have divided by the gain and not by its square. The standard error "
                "falls only with √n, so half the gain needs four times the items.",
            ),
            mistake(
                "z-not-squared",
                _slip(lambda q, level, power: (level + power) * q.step(q.d) / q.g**2),
                "The number of standard errors may not have been squared. To get n from √n, "
                "square everything.",
            ),
            mistake(
                "power-left-out",
                _slip(lambda q, level, _: level**2 * q.step(q.d) / q.g**2),
                "That may use 1.96 alone, with which the true gain is found only "
                "half the time. How many more standard errors does 80% power take?",
            ),
            mistake(
                "wins-for-disagreement",
                lambda q: _whole(2.8**2 * q.step(q.only_a / q.pilot) / q.g**2),
                "You may have counted only A's wins as disagreements. B's wins are too.",
            ),
            mistake(
                "pilot-gain",
                lambda q: _whole(2.8**2 * q.step(q.d) / ((q.only_a - q.only_b) / q.pilot) ** 2),
                "You may have planned for the gain seen in the pilot, which is mostly luck. Take "
                "only the disagreement from the pilot. Which gain do you care about?",
            ),
        ],
        more_mistakes=[
            mistake(
                "count-for-share",
                lambda q: _whole(2.8**2 * q.apart / q.g**2),
                "You may have used the number of disagreements as d. It is a share of the pilot's "
                "items.",
                summary="Used a count for the share d",
            ),
        ],
        hints=[
            "The rule needs the disagreement d and the gain g, both as shares of all items.",
            "d = {apart} / {pilot}, and {points} points is g = {g}.",
            "n ≈ 2.8² × d / g².",
        ],
        solution="The pilot gives d = ({only_a} + {only_b}) / {pilot} = {d:.4g}, and the gain "
        "that matters is g = {g}. So n ≈ 2.8² × {d:.4g} / {g}². `ce.items_needed` gives slightly "
        "more, and is accepted too.",
    ),
    Choice(
        id="worth-switching",
        title="Is the gain worth having?",
        draw=_verdict,
        text="A new system is worth its cost only if it gains at least {worth} points. On your "
        "test set it gains {gain} points, with a 95% interval from {low} to {high}, and the "
        "paired test is {outcome}. What should you report?",
        answer=lambda q: q.verdict,
        options=[
            Option(
                "not-significant-as-equal",
                "The experiment shows that the two systems are equally good.",
                "No test can show that a gain is exactly 0. Look at which gains the interval "
                "allows, and find {worth} on that scale.",
            ),
            Option(
                "cannot-tell",
                "The test set is too small to tell whether it is worth the cost.",
                "That would be so if the interval allowed gains on both sides of {worth}. Does it?",
            ),
            Option(
                "too-small",
                "Any gain that it has is too small to be worth the cost.",
                "That needs even the most hopeful end of the interval to be below {worth}. "
                "Does it?",
            ),
            Option(
                "large-enough",
                "Its gain is large enough for it to be worth the cost.",
                "That needs even the least hopeful end of the interval to reach {worth}. The test "
                "only compares the gain with 0.",
            ),
        ],
        hints=[
            "The test compares the gain with 0. Your decision compares it with {worth}.",
            "Is {worth} below the interval, inside it, or above it?",
        ],
        solution=lambda q: {
            "cannot-tell": f"The interval includes 0, and also gains above {q.worth}.",
            "too-small": f"The whole interval lies below {q.worth}, whatever the test says.",
            "large-enough": f"The whole interval lies above {q.worth}.",
        }[q.verdict],
    ),
    Number(
        id="any-false-alarm",
        title="A grid of experiments",
        draw=_grid,
        text="A team tries each of {features} feature sets with each of {models} models, and tests "
        "every combination against its old system at α = {alpha}. Suppose that none differs from "
        "the old system, and that the tests are independent. What is the chance of **at least "
        "one** significant result?",
        answer=lambda q: 1 - (1 - q.alpha) ** q.m,
        mistakes=[
            mistake(
                "level-of-one-test",
                lambda q: q.alpha,
                "That is the chance for one test. How many chances does the team give itself?",
            ),
            mistake(
                "chances-added",
                lambda q: q.m * q.alpha,
                "That adds up the chances, which counts twice the times when two tests are both "
                "significant. Start from the chance that none is.",
            ),
            mistake(
                "no-false-alarm",
                lambda q: (1 - q.alpha) ** q.m,
                "That is the chance that no test is significant. You are asked for the opposite.",
            ),
            mistake(
                "combinations-added",
                lambda q: 1 - (1 - q.alpha) ** (q.features + q.models),
                "You may have added the feature sets to the models. Every feature set is tried "
                "with every model.",
            ),
        ],
        hints=[
            "Count the tests, and then find the chance that none of them is significant.",
            "Each of the {m} tests is not significant with chance 1 − {alpha}. Independent "
            "chances multiply.",
        ],
        solution="There are {features} × {models} = {m} tests. None is significant with chance "
        "(1 − {alpha}) to the power {m}, and the chance of at least one Type I error is 1 minus "
        "that.",
    ),
    Function(
        id="write-holm",
        title="Holm's correction",
        draw=_holm_cases,
        text="`pvalues` is a list, in any order. Return a list of Holm's adjusted p-values **in "
        "the same order**, in plain Python.",
        answer=my_holm,
        decimals=3,
        mistakes=[
            mistake(
                "bonferroni",
                lambda pvalues: [min(1, p * len(pvalues)) for p in pvalues],
                "That is Bonferroni's correction, which is safe but stricter. In Holm's, only the "
                "smallest p-value is multiplied by the full number of tests.",
                valid=True,
            ),
            mistake(
                "left-sorted",
                lambda pvalues: sorted(my_holm(pvalues)),
                "The values are right, but seem to be in sorted order. Put each back where its "
                "p-value came from, or it will be credited to the wrong system.",
            ),
            mistake(
                "allowed-to-fall",
                _holm_but(rising=False),
                "A larger p-value seems able to end up below a smaller one. As you go up the "
                "sorted list, remember the highest value so far.",
            ),
            mistake(
                "above-one",
                _holm_but(cap=float("inf")),
                "Almost right, but some of your values are above 1, which no p-value can be.",
            ),
            mistake(
                "multipliers-reversed",
                _holm_but(smallest_first=False),
                "The multipliers may be the wrong way round. Which p-value was picked as the best "
                "of them all, and so needs the largest?",
            ),
        ],
        more_mistakes=[
            mistake(
                "sort-not-undone",
                _sorted_twice,
                "The values are right, but some are in the wrong places. If `order` lists the "
                "positions from the smallest p-value up, result number k belongs at position "
                "`order[k]`.",
            ),
        ],
        more_cases=[cases.designed_and_varied(_HOLM_CASES, _pvalues)],
        edge=lambda pvalues: len(set(pvalues)) < len(pvalues),
        hints=[
            "`sorted(range(m), key=lambda i: pvalues[i])` lists the positions, smallest p first.",
            "Go through them, multiplying by m, then m − 1, and so on. Keep the highest product "
            "so far, and store it at that position, or 1 if it is above 1.",
        ],
        solution="Visit the p-values from the smallest up, and write each result back to its "
        "own position.",
    ),
]
