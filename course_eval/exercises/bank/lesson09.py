"""Questions on the z-test of a mean, the z-table and the p-value."""

from collections.abc import Callable
from functools import cache
from math import sqrt
from statistics import NormalDist, stdev
from typing import Any

import numpy as np

from course_eval.exercises.bank import cases
from course_eval.exercises.bank.mistakes import mistake
from course_eval.exercises.choice import Choice, Option
from course_eval.exercises.dice import Dice
from course_eval.exercises.function import Function
from course_eval.exercises.number import Number
from course_eval.exercises.observe import Case
from course_eval.exercises.question import Inputs
from course_eval.significance import z_table

_left_of = NormalDist().cdf


def _signed(value: float, places: int = 2) -> str:
    return f"{value:.{places}f}".replace("-", "−")


def _sample(mu: float, sigma: float, n: int, gap: float) -> dict[str, Any]:
    mean, error = round(mu + gap, 1), sigma / sqrt(n)
    return {"mu": mu, "sigma": sigma, "n": n, "mean": mean, "gap": gap, "error": error}


def _school(dice: Dice) -> dict[str, Any] | None:
    mu, sigma, n = dice.decimal(38, 62, 1), dice.decimal(6.5, 12, 1), dice.integer(28, 95)
    gap = dice.pick([-1, 1]) * dice.decimal(1, 3.5, 1)
    if abs(gap) / (sigma / sqrt(n)) > 3.5:
        return None
    return {**_sample(mu, sigma, n, gap), "everyone": 100 * dice.integer(180, 640)}


def _z_values(q: Inputs) -> tuple[float, ...]:
    """Exactly, and with the standard error or √n rounded on the way."""
    error = q.step(q.sigma / q.step(sqrt(q.n)))
    return tuple(q.gap / x for x in (error, round(q.error, 2), q.sigma / round(sqrt(q.n), 2)))


def _z_by_hand(q: Inputs) -> list[float]:
    """With both √n and the standard error rounded on the way."""
    error = q.sigma / round(sqrt(q.n), 2)
    return [q.gap / x for x in (error, round(error, 2), round(error, 3))]


_QUESTIONS_ASKED = {
    "both": "whether the mean has changed, in either direction",
    "upper": "only whether the mean has gone up",
    "lower": "only whether the mean has gone down",
}


def _summaries(dice: Dice) -> dict[str, Any] | None:
    sides = dice.pick(["both", "both", "upper", "lower"])
    sign = {"upper": 1, "lower": -1}.get(sides) or dice.pick([-1, 1])
    mu, sigma, n = dice.integer(70, 120), dice.integer(12, 24), dice.integer(30, 90)
    gap = sign * dice.decimal(2, 7, 1)
    z = gap / (sigma / sqrt(n))
    if not 1.1 < abs(z) < 2.4:
        return None
    return {
        **_sample(mu, sigma, n, gap),
        "z": z,
        "sides": sides,
        "tails": 2 if sides == "both" else 1,
        "asked": _QUESTIONS_ASKED[sides],
    }


def _from_tail(area: Callable[[Inputs, float], float]) -> Callable[[Inputs], tuple[float, ...]]:
    """An answer made from the small tail beyond z: exactly, and with z as a table has it."""

    def gives(q: Inputs) -> tuple[float, ...]:
        exact = q.step(_left_of(-abs(q.step(q.gap / q.step(q.error)))))
        zs = (round(q.z, 2), q.gap / round(q.error, 3), round(q.gap / round(q.error, 2), 2))
        tails = [_left_of(-abs(z)) for z in zs]
        return tuple(area(q, tail) for tail in (exact, *tails, round(tails[0], 3)))

    return gives


def _from_full_table(q: Inputs) -> list[float]:
    """A standard normal table has z to two places, and its area to four."""
    zs = (q.z, q.gap / round(q.error, 3), *_z_by_hand(q))
    return [q.tails * round(_left_of(-abs(round(z, 2))), 4) for z in zs]


@cache
def _ten_rows() -> list[float]:
    return sorted(z_table()["z"])


def _from_ten_rows(q: Inputs) -> list[float]:
    """The areas in the two nearest rows of the lecture's table, and a line between them."""
    rows, z = _ten_rows(), abs(q.z)
    around = [max(x for x in rows if x <= z), min(x for x in rows if x > z)]
    areas = {x: q.tails * _left_of(-x) for x in around}
    nearest_first = sorted(around, key=lambda x: abs(x - z))
    between = [float(np.interp(x, around, list(areas.values()))) for x in (z, round(z, 2))]
    return [*(areas[x] for x in nearest_first), *between]


def _tail_solution(q: Inputs) -> str:
    tail = _left_of(-abs(q.z))
    ending = (
        "A change in either direction counts, so double it."
        if q.sides == "both"
        else f"Only the {q.sides} tail counts, so that is the p-value."
    )
    return (
        f"The standard error is {q.sigma} / √{q.n} = {q.error:.3f}, so z = ({q.mean} − {q.mu}) / "
        f"{q.error:.3f} = {_signed(q.z, 3)}. The area to the {'right' if q.z > 0 else 'left'} of "
        f"z is {tail:.4f}. {ending}"
    )


_CRITICAL_VALUES = {  # for each level, with one side and with two
    0.10: (1.28, 1.64),
    0.05: (1.64, 1.96),
    0.01: (2.33, 2.58),
    0.001: (3.09, 3.29),
}


def _table_look_up(dice: Dice) -> dict[str, Any]:
    alpha, sides = dice.pick(list(_CRITICAL_VALUES)), dice.pick(["both", "both", "upper", "lower"])
    one, two = _CRITICAL_VALUES[alpha]
    size = dice.pick([one - 0.15, (one + two) / 2, two + 0.15]) + dice.decimal(-0.06, 0.06, 2)
    z = round(dice.pick([-1, 1]) * size, 2)
    cut, other = (two, one) if sides == "both" else (one, two)
    return {
        "alpha": alpha,
        "z": _signed(z),
        "sides": sides,
        "asked": _QUESTIONS_ASKED[sides],
        "column": "two-sided" if sides == "both" else "one-sided",
        "cut": cut,
        "other": other,
        "needed": {
            "both": f"above {cut} or below −{cut}",
            "upper": f"above {cut}",
            "lower": f"below −{cut}",
        }[sides],
        "significant": {"both": abs(z), "upper": z, "lower": -z}[sides] > cut,
    }


def _reported(dice: Dice) -> dict[str, Any]:
    thousandths = dice.integer(6, 48)
    return {
        "n": dice.integer(30, 90),
        "gap": dice.decimal(1.5, 3.5, 1),
        "p": f"{thousandths / 1000:.3f}",
        "percent": f"{thousandths / 10:.1f}%",
        "rest": f"{100 - thousandths / 10:.1f}%",
        "test": dice.pick(["one-sided", "two-sided"]),
    }


def _samples(dice: Dice) -> dict[str, Any]:
    drawn = []
    for n, sign in [(4, 1), (3, -1), (6, 1), (9, -1), (16, 1)]:
        sample, sigma = [dice.integer(35, 65) for _ in range(n)], dice.integer(7, 11)
        drawn.append((sample, round(sum(sample) / n + sign * sigma / sqrt(n) * 1.3), sigma))
    return {"cases": drawn}


_SAMPLE_CASES = [
    ([53], 50, 2),
    ([48, 52], 50, 5),
    ([50.5, 51.25, 49.75], 50.2, 0.8),
    ([1, 2, 2, 11], 6.5, 3),
    ([-1.5, -0.5, 0.2], 0, 1),
    ([70, 70, 70, 70], 50, 4),
    ([51, 51, 50], 50, 12.5),
    ([-2.1, -2.45], -2.337, 0.145),
    ([50.2], 50, 6),
    ([49.8], 50, 6),
    ([47, 49], 50, 4),
]


def _scores(dice: Dice, size: int) -> Case:
    sample, sigma = [dice.decimal(30, 70, 1) for _ in range(size)], dice.decimal(4, 15, 1)
    mu = sum(sample) / size + dice.decimal(-3, 3, 2) * sigma / sqrt(size)
    return sample, round(mu, 1), sigma


def my_z_test(sample: list[float], mu: float, sigma: float) -> float:
    n = len(sample)
    z = (sum(sample) / n - mu) / (sigma / sqrt(n))
    return 2 * (1 - NormalDist().cdf(abs(z)))


def _z_test_with(
    area: Callable[[float], float] = lambda z: 2 * _left_of(-abs(z)), power: float = 0.5
) -> Callable[..., float]:
    """The test with another area for its p-value, or with σ divided by another power of n."""

    def wrong(sample: list[float], mu: float, sigma: float) -> float:
        n = len(sample)
        return area((sum(sample) / n - mu) / (sigma / n**power))

    return wrong


QUESTIONS = [
    Number(
        id="school-z",
        title="One school among many",
        draw=_school,
        text="Across the state, {everyone:,} students sat a physics exam. Their scores have a mean "
        "of {mu} and a standard deviation of {sigma}. One school entered {n} students, who "
        "averaged {mean}. What is **z** for this school? Subtract the state's mean from the "
        "school's.",
        decimals=2,
        answer=_z_values,
        mistakes=[
            mistake(
                "standard-deviation-for-error",
                lambda q: q.gap / q.sigma,
                "You may have divided by σ, which is how much single students vary. A mean varies "
                "less: divide the gap by the standard error, σ / √n.",
            ),
            mistake(
                "n-for-root-n",
                lambda q: (q.gap / q.step(q.sigma / q.n), q.gap / round(q.sigma / q.n, 3)),
                "You may have used σ / n as the standard error. It falls more slowly than that: "
                "where does the square root go?",
            ),
            mistake(
                "root-of-sigma-too",
                lambda q: q.gap / q.step(sqrt(q.step(q.sigma / q.n))),
                "You may have taken the square root of σ as well as of n. σ is already a standard "
                "deviation, so only n goes under the root.",
            ),
            mistake(
                "population-size-for-n",
                lambda q: q.gap / q.step(q.sigma / sqrt(q.everyone)),
                "You may have used the whole state for n. How many scores went into the mean that "
                "you are testing?",
            ),
            mistake(
                "gap-only",
                lambda q: q.gap,
                "That looks like the gap in marks. How many standard errors, σ / √n, is it?",
            ),
            mistake(
                "sign-flipped",
                lambda q: tuple(-z for z in _z_values(q)),
                "Check the sign. Is the school above the state's mean or below it? The school's "
                "mean comes first in the subtraction.",
            ),
        ],
        more_mistakes=[
            mistake(
                "variance-for-deviation",
                lambda q: q.gap / q.step(q.sigma**2 / sqrt(q.n)),
                "You may have used σ² / √n. The standard error is σ / √n, with no square.",
            ),
        ],
        also_right=_z_by_hand,
        hints=[
            "Which numbers describe the population (μ and σ), and which the sample (its mean and "
            "n)? One number in the story is not needed.",
            "The standard error is σ / √n, with σ = {sigma} and n = {n}.",
            "Divide {mean} − {mu} by the standard error, {error:.3f}.",
        ],
        solution="The sample is the school, so n = {n}; the size of the state plays no part. The "
        "standard error is {sigma} / √{n} = {error:.3f}, and z = ({mean} − {mu}) / {error:.3f}.",
    ),
    Number(
        id="tail-area",
        title="Which tails count?",
        draw=_summaries,
        text="Until now, the summaries that a program writes have had a mean length of {mu} words "
        "and a standard deviation of {sigma}. Before an update, its makers decide to ask {asked}. "
        "After it, a random sample of {n} summaries averages {mean} words. Take the standard "
        "deviation to be unchanged. What is the **p-value** for their question?",
        answer=_from_tail(lambda q, tail: q.tails * tail),
        mistakes=[
            mistake(
                "wrong-number-of-tails",
                _from_tail(lambda q, tail: (3 - q.tails) * tail),
                lambda q: (
                    "That looks like one tail. Would a gap of this size in the other direction "
                    "have interested them too?"
                    if q.sides == "both"
                    else "That looks like both tails. Read their question again: how many "
                    "directions does it ask about?"
                ),
            ),
            mistake(
                "wrong-tail",
                _from_tail(lambda q, tail: 1 - tail),
                "That looks like the large area on the other side of z. `cdf(z)` is the area to "
                "the left, and `1 - cdf(z)` the area to the right. Sketch the curve, and shade "
                "the results that are more extreme than this one.",
            ),
            mistake(
                "wrong-tail-doubled",
                _from_tail(lambda q, tail: 2 * (1 - tail)),
                "A chance cannot be above 1. You may have doubled the large side of z. Start from "
                "the small tail beyond z, and then ask how many tails count.",
            ),
            mistake(
                "middle-for-tails",
                _from_tail(lambda q, tail: 1 - 2 * tail),
                "That looks like the area between −z and z, where the less extreme results lie. "
                "A p-value is an area further out.",
            ),
            mistake(
                "standard-deviation-for-error",
                lambda q: q.tails * q.step(_left_of(-q.step(abs(q.gap) / q.sigma))),
                "Your z may divide by σ, the spread of single summaries. This is a mean, so "
                "divide by σ / √n.",
            ),
            mistake(
                "z-for-p",
                lambda q: (q.gap / q.step(q.error), round(q.z, 2)),
                "That looks like z itself. Now turn it into an area with `NormalDist().cdf`.",
            ),
        ],
        more_mistakes=[
            mistake(
                "short-table",
                _from_ten_rows,
                "You may have used the lecture's table of ten rows. Your z lies between two of "
                "them, so that gives only a rough area. Use a full standard normal table, by row "
                "and column.",
            ),
        ],
        also_right=_from_full_table,
        needs="z-table",
        hints=[
            "First find z: the sample's mean minus the old mean, divided by σ / √n.",
            lambda q: (
                f"z = {_signed(q.z, 3)}. Does their question count one direction, or both of them?"
            ),
            "The small tail beyond z has the area `1 - NormalDist().cdf(abs(z))`. A two-sided "
            "test has two such tails.",
        ],
        solution=_tail_solution,
    ),
    Choice(
        id="read-the-z-table",
        title="Read the table",
        draw=_table_look_up,
        text="A team sets α = {alpha}, and decides to ask {asked}. They subtract the old mean "
        "from the new one and find z = {z}. Which value from the z-table applies, and what is the "
        "verdict?",
        answer=lambda q: "significant" if q.significant else "not-significant",
        options=[
            Option(
                "significant",
                "Use {cut}, and reject the null hypothesis.",
                "Mark z and the critical value on a sketch, signs included. Is z further out than "
                "that, and on a side that they asked about?",
            ),
            Option(
                "not-significant",
                "Use {cut}, and do not reject the null hypothesis.",
                "Mark z and the critical value on a sketch. For a lower tail it is below zero, and "
                "a two-sided test has one at each end. Where does z fall?",
            ),
            Option(
                "other-column-significant",
                "Use {other}, and reject the null hypothesis.",
                "You may have looked for α in the wrong column. How many directions does their "
                "question allow?",
            ),
            Option(
                "other-column-not-significant",
                "Use {other}, and do not reject the null hypothesis.",
                "That value may come from the wrong column. Decide whether the test is one-sided "
                "or two-sided, and then look for α.",
            ),
        ],
        needs="z-table",
        hints=[
            "One direction means a one-sided test, and either direction a two-sided one. "
            "`ce.z_table()` shows the table.",
            "Find {alpha} in the {column} column. The table lists only positive values: for a "
            "fall, put a minus sign in front.",
        ],
        solution=lambda q: (
            f"The test is {q.column}, so at α = {q.alpha} it needs a z {q.needed}. Here z = {q.z}, "
            f"which is {'' if q.significant else 'not '}significant."
        ),
    ),
    Choice(
        id="what-p-means",
        title="Say it correctly",
        draw=_reported,
        text="A school's {n} students average {gap} marks above the national mean. A {test} "
        "z-test gives a p-value of {p}. Call a school ordinary if its students are like a random "
        "sample of the nation. Which sentence says what the p-value means?",
        answer=lambda q: q.test,
        options=[
            Option(
                "one-sided",
                "Of ordinary schools this size, {percent} land at least this far above the mean.",
                "That starts from the null hypothesis, as it should. But it describes one tail. "
                "How many did this test count?",
            ),
            Option(
                "two-sided",
                "Of ordinary schools this size, {percent} land at least this far off, high or low.",
                "That starts from the null hypothesis, as it should. But it describes two tails. "
                "How many did this test count?",
            ),
            Option(
                "chance-null-is-true",
                "Of schools this size that land at least this far out, {percent} are ordinary.",
                "That would be the chance that the null hypothesis is true, given the result. It "
                "depends on how common better schools are. What does a p-value assume?",
            ),
            Option(
                "chance-alternative-is-true",
                "Given these marks, there is a {rest} chance that the school is not ordinary.",
                "A p-value is worked out by assuming that the school is ordinary, so it cannot "
                "give the chance that it is not. Which schools did we simulate to find one?",
            ),
        ],
        hints=[
            "A p-value starts by supposing that the null hypothesis is true. Of which "
            "schools, then?",
            "It is a share of the ordinary schools. Does this test count one tail, or two?",
        ],
        solution="A p-value assumes the null hypothesis, an ordinary school, and gives the chance "
        "of a result at least this extreme. That the test is {test} says which results count.",
    ),
    Function(
        id="write-z-test",
        title="The whole test",
        draw=_samples,
        text="`sample` is a list of scores. `mu` and `sigma` are the population's mean and "
        "standard deviation. Return the **two-sided p-value**, whether the sample's mean is above "
        "`mu` or below it. Use `sqrt` from `math` and `NormalDist` from `statistics`.",
        answer=my_z_test,
        decimals=3,
        mistakes=[
            mistake(
                "one-tail-for-two",
                _z_test_with(lambda z: _left_of(-abs(z))),
                "Your function seems to count one tail. A two-sided test counts its mirror image "
                "too.",
            ),
            mistake(
                "upper-tail-only",
                _z_test_with(lambda z: 1 - _left_of(z)),
                "Your function seems to give the area to the right of z. Find the small tail "
                "whatever the sign of z, and count both ends.",
            ),
            mistake(
                "lower-tail-only",
                _z_test_with(_left_of),
                "Your function seems to give the area to the left of z. Find the small tail "
                "whatever the sign of z, and count both ends.",
            ),
            mistake(
                "negative-z-forgotten",
                _z_test_with(lambda z: 2 * (1 - _left_of(z))),
                "That works when z is positive, and goes above 1 when it is negative. Only the "
                "distance from 0 should matter.",
            ),
            mistake(
                "positive-z-forgotten",
                _z_test_with(lambda z: 2 * _left_of(z)),
                "That works when z is negative, and goes above 1 when it is positive. Only the "
                "distance from 0 should matter.",
            ),
            mistake(
                "wrong-tail",
                _z_test_with(lambda z: 2 * _left_of(abs(z))),
                "You may be doubling the large side. `cdf` gives the area to the left: what is "
                "left over on the right?",
            ),
            mistake(
                "standard-deviation-for-error",
                _z_test_with(power=0),
                "Your z seems to divide by `sigma`. A mean varies less than one score does, so "
                "the sample's size must come into it.",
            ),
            mistake(
                "n-for-root-n",
                _z_test_with(power=1),
                "Your standard error seems to be `sigma / n`. Is a square root missing?",
            ),
            mistake(
                "z-for-p",
                _z_test_with(lambda z: z),
                "Your function seems to return z. Go on to the area of the tails beyond it.",
            ),
        ],
        more_mistakes=[
            mistake(
                "sample-deviation",
                lambda sample, mu, sigma: my_z_test(sample, mu, stdev(sample)),
                "You seem to estimate the standard deviation from the sample. Here it is known: "
                "use `sigma`.",
            ),
        ],
        more_cases=[cases.designed_and_varied(_SAMPLE_CASES, _scores)],
        edge=lambda sample, mu, sigma: len(set(sample)) == 1,
        hints=[
            "Take three steps: the sample's mean, then z, then the area of the tails.",
            "`n = len(sample)`, and z is the mean minus `mu`, over `sigma / sqrt(n)`.",
            "`abs(z)` drops the sign, and `1 - NormalDist().cdf(...)` is the area to the right.",
        ],
        solution="Measure the gap in standard errors, take the tail beyond it, and double that.",
    ),
]
