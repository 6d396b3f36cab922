"""Questions on the t-test and its interval."""

from collections.abc import Callable
from math import hypot, sqrt
from statistics import fmean, pstdev, stdev
from typing import Any

from course_eval.exercises.bank import cases
from course_eval.exercises.bank.mistakes import mistake
from course_eval.exercises.choice import Choice, Option
from course_eval.exercises.dice import Dice
from course_eval.exercises.function import Function
from course_eval.exercises.number import Number
from course_eval.exercises.observe import Case
from course_eval.exercises.question import Inputs


def t_values(q: Inputs, error: float) -> tuple[float, ...]:
    """Exactly, and with the standard error rounded on the way."""
    return (q.gap / q.step(error), q.gap / round(error, 2))


def root_of_sum(q: Inputs, first: float, second: float) -> tuple[float, ...]:
    return t_values(q, sqrt(sum(q.steps(first, second))))


def _samples(dice: Dice) -> dict[str, Any]:
    return {"cases": [(dice.sample(range(60, 76), n),) for n in (3, 4, 5, 8, 12)]}


_SAMPLE_CASES = [
    ([170, 175],),
    ([170, 170, 170],),
    ([160, 160, 160, 181],),
    ([1.62, 1.75, 1.91],),
    ([181, 160, 165, 160, 165],),
    ([1.68, 1.67],),
]


def _heights(dice: Dice, size: int) -> Case:
    return ([dice.integer(300, 390) / 2 for _ in range(size + 1)],)


def my_standard_error(sample: list[float]) -> float:
    n = len(sample)
    mean = sum(sample) / n
    variance = sum((x - mean) ** 2 for x in sample) / (n - 1)
    return sqrt(variance) / sqrt(n)


def _two_clubs(dice: Dice) -> dict[str, Any] | None:
    n1, n2 = dice.shuffled([dice.integer(6, 11), dice.integer(14, 25)])
    s1, s2 = dice.shuffled([dice.decimal(4, 6, 1), dice.decimal(7, 9.5, 1)])
    mean1, gap = dice.decimal(172, 182, 1), dice.pick([-1, 1]) * dice.decimal(3, 9, 1)
    v1, v2 = s1**2 / n1, s2**2 / n2
    if not 1.2 < abs(gap) / sqrt(v1 + v2) < 3.5:
        return None
    return {
        "n1": n1,
        "n2": n2,
        "s1": s1,
        "s2": s2,
        "mean1": mean1,
        "mean2": round(mean1 - gap, 1),
        "gap": gap,
        "v1": v1,
        "v2": v2,
        "error": sqrt(v1 + v2),
    }


def _welch(q: Inputs) -> tuple[float, ...]:
    return (*root_of_sum(q, q.v1, q.v2), q.gap / round(sqrt(round(q.v1, 2) + round(q.v2, 2)), 2))


def _pooled(q: Inputs) -> tuple[float, ...]:
    variance = ((q.n1 - 1) * q.s1**2 + (q.n2 - 1) * q.s2**2) / (q.n1 + q.n2 - 2)
    return t_values(q, sqrt(q.step(variance) * q.step(1 / q.n1 + 1 / q.n2)))


def _reported_interval(dice: Dice) -> dict[str, Any]:
    clear = dice.pick([True, False])
    near, far = (1 if clear else -1) * dice.decimal(0.2, 1.1, 1), dice.decimal(5, 9, 1)
    sign = dice.pick([-1, 1])
    low, high = (f"{x:.1f}".replace("-", "−") for x in sorted([sign * near, sign * far]))
    return {"n": dice.integer(8, 20), "low": low, "high": high, "clear": clear}


def _paired_scores(dice: Dice, size: int) -> Case:
    """Two systems' scores on the same texts. The differences are never all the same."""
    old = [dice.integer(120, 180) / 2 for _ in range(size + 1)]
    gains = [*dice.sample(range(-5, 8), 2), *(dice.integer(-5, 7) for _ in old[2:])]
    return old, [score + gain for score, gain in zip(old, dice.shuffled(gains), strict=True)]


_PAIRED_CASES = [
    ([70, 80], [71, 83]),
    ([70, 80, 75], [68, 79, 69]),
    ([70, 80, 75], [72, 78, 75]),
    ([70, 70, 70, 70], [71, 71, 71, 75]),
    ([0.812, 0.644, 0.93], [0.815, 0.651, 0.929]),
    ([60, 65, 70], [70, 66, 60]),
]


def my_paired_t(old: list[float], new: list[float]) -> float:
    differences = [after - before for before, after in zip(old, new, strict=True)]
    n = len(differences)
    mean = sum(differences) / n
    variance = sum((d - mean) ** 2 for d in differences) / (n - 1)
    return mean / sqrt(variance / n)


def _paired_t_with(error: Callable[[list[float]], float]) -> Callable[..., float]:
    """The statistic, with another function of the differences for its standard error."""

    def wrong(old: list[float], new: list[float]) -> float:
        differences = [after - before for before, after in zip(old, new, strict=True)]
        return fmean(differences) / error(differences)

    return wrong


QUESTIONS = [
    Function(
        id="write-standard-error",
        title="A standard error from the sample alone",
        draw=_samples,
        text="`sample` is a list of at least two heights, and σ is not known. Return the estimated "
        "**standard error of its mean**. Use plain Python, with `sqrt` from `math`.",
        answer=my_standard_error,
        decimals=3,
        mistakes=[
            mistake(
                "n-for-n-minus-one",
                lambda sample: pstdev(sample) / sqrt(len(sample)),
                "Your variance seems to divide by n, which comes out too small on average. What "
                "does the sample variance divide by?",
            ),
            mistake(
                "standard-deviation-for-error",
                stdev,
                "Your function seems to return s, the spread of single heights. One more step "
                "gives the spread of their mean.",
            ),
            mistake(
                "population-standard-deviation",
                pstdev,
                "Your function seems to return the standard deviation with n as its divisor. Use "
                "the sample variance, and then go on from single heights to their mean.",
            ),
            mistake("n-for-root-n", lambda sample: stdev(sample) / len(sample)),
            mistake(
                "n-minus-one-twice",
                lambda sample: stdev(sample) / sqrt(len(sample) - 1),
                "You may be using n − 1 twice. It belongs in the variance only: the mean is still "
                "a mean of n values.",
                summary="Also used n − 1 in the standard error",
            ),
            mistake(
                "variance-for-error",
                lambda sample: stdev(sample) ** 2 / len(sample),
                "Your function seems to return s² / n, which is a variance. Take the root.",
            ),
            mistake(
                "variance-for-deviation",
                lambda sample: stdev(sample) ** 2 / sqrt(len(sample)),
                "You may be dividing the variance by √n. Turn it into a standard deviation first.",
                summary="Used the variance as the standard deviation",
            ),
        ],
        more_cases=[cases.designed_and_varied(_SAMPLE_CASES, _heights)],
        edge=lambda sample: len(set(sample)) == 1,
        hints=[
            "Find the mean, and then add up each value's squared distance from it.",
            "Divide that sum by n − 1 to get s². The standard error is s / √n.",
        ],
        solution="Estimate the variance with n − 1, take its root to get s, and divide by √n.",
    ),
    Number(
        id="welch-t",
        title="Rowers and swimmers",
        draw=_two_clubs,
        text="A coach measures {n1} rowers and {n2} swimmers. The rowers average {mean1} cm and "
        "the swimmers {mean2} cm. The sample standard deviations are {s1} cm for the rowers and "
        "{s2} cm for the swimmers. What is **t**, if each group keeps its own variance (Welch's "
        "test)? Subtract the swimmers' mean from the rowers'.",
        decimals=2,
        answer=_welch,
        mistakes=[
            mistake(
                "pooled",
                _pooled,
                "You seem to have merged the two variances into one, as the pooled t-test does. "
                "Here each group keeps its own s² / n.",
                valid=True,
            ),
            mistake(
                "errors-added", lambda q: t_values(q, sum(q.steps(*map(sqrt, q.steps(q.v1, q.v2)))))
            ),
            mistake(
                "deviations-not-squared",
                lambda q: root_of_sum(q, q.s1 / q.n1, q.s2 / q.n2),
                "You may have put s / n under the root. The story gives standard deviations, and "
                "the formula needs variances.",
            ),
            mistake(
                "standard-deviation-for-error",
                lambda q: t_values(q, sqrt(q.s1**2 + q.s2**2)),
                "You may have left out the sizes of the groups. Means vary less than people do: "
                "divide each variance by its own n.",
            ),
            mistake(
                "variance-for-error",
                lambda q: t_values(q, sum(q.steps(q.v1, q.v2))),
                "You may have divided by the sum of the two variances. Take its square root first.",
            ),
            mistake(
                "sign-flipped",
                lambda q: tuple(-t for t in _welch(q)),
                "Check the sign. Which group is taller? The rowers' mean comes first in the "
                "subtraction.",
            ),
        ],
        more_mistakes=[
            mistake(
                "sizes-swapped",
                lambda q: root_of_sum(q, q.s1**2 / q.n2, q.s2**2 / q.n1),
                "You may have divided each variance by the other group's size. The rowers have s "
                "= {s1} and n = {n1}.",
            ),
            mistake(
                "sizes-added",
                lambda q: t_values(q, sqrt(q.step((q.s1**2 + q.s2**2) / (q.n1 + q.n2)))),
                "You may have divided by n1 + n2. Divide each group's variance by its own n, and "
                "then add.",
            ),
            mistake(
                "n-minus-one-twice",
                lambda q: root_of_sum(q, q.s1**2 / (q.n1 - 1), q.s2**2 / (q.n2 - 1)),
                "You may have divided each variance by n − 1. That was already used to find s. "
                "Here, divide by n.",
            ),
        ],
        hints=[
            "t is the difference between the means, over the standard error of that difference.",
            "Work out s² / n for each group: {s1}² / {n1} and {s2}² / {n2}.",
            "Those are {v1:.3f} and {v2:.3f}. Add them, and take the root for the standard error.",
        ],
        solution="The standard error is √({s1}² / {n1} + {s2}² / {n2}) = √({v1:.3f} + {v2:.3f}) = "
        "{error:.3f}, and t = ({mean1} − {mean2}) / {error:.3f}.",
    ),
    Choice(
        id="read-the-interval",
        title="Read the interval",
        draw=_reported_interval,
        text="A study measures {n} adults in each of two towns. For the first town's mean height "
        "minus the second's, the 95% interval runs from {low} to {high} cm. What follows, for a "
        "two-sided test at α = 0.05?",
        answer=lambda q: "significant" if q.clear else "cannot-tell",
        options=[
            Option(
                "significant",
                "The difference is significant, though it may be a small one.",
                "The null hypothesis says that the difference is 0. Look at the signs of the two "
                "ends: does the interval rule that value out?",
            ),
            Option(
                "cannot-tell",
                "The difference is not significant, though it may be a large one.",
                "The null hypothesis says that the difference is 0. Look at the signs of the two "
                "ends: is that value inside the interval?",
            ),
            Option(
                "not-significant-as-equal",
                "The difference is not significant, so the two means are equal.",
                "Look at the end that is further from 0: a difference of that size fits the data "
                "too, so nothing shows the means to be equal. Then see whether 0 is inside.",
            ),
            Option(
                "significant-as-large",
                "The difference is significant, so it must be several centimetres.",
                "Look at the end that is nearer to 0: a difference of that size fits the data "
                "too, so it need not be large. Then see whether 0 is inside.",
            ),
            Option(
                "interval-of-individuals",
                "Of all pairs of people, one from each town, 95% differ by that much.",
                "Single people vary far more than means do. The interval lists the differences "
                "between the towns' means that fit the data. Is 0 one of them?",
            ),
        ],
        hints=[
            "The interval holds every true difference that the test would not reject.",
            "Is 0 between {low} and {high}? And which other values are?",
        ],
        solution=lambda q: (
            "The interval leaves out 0, so the difference is significant. One end is close to 0, "
            "so a small difference still fits the data."
            if q.clear
            else "The interval contains 0, so the difference is not significant. It contains "
            "large differences too, so the data do not show that the means are equal."
        ),
    ),
    Function(
        id="write-paired-t",
        title="Two taggers, the same texts",
        draw=lambda dice: {"cases": [_paired_scores(dice, size) for size in (2, 3, 4, 7)]},
        text="`old` and `new` list two taggers' scores on the same texts, in the same order. "
        "Return **t**, which is positive if the new one scores higher on average. Use `sqrt` "
        "from `math`.",
        answer=my_paired_t,
        decimals=3,
        mistakes=[
            mistake(
                "pairs-ignored",
                lambda old, new: (
                    (fmean(new) - fmean(old)) / hypot(*map(my_standard_error, (old, new)))
                ),
            ),
            mistake(
                "sign-flipped",
                lambda old, new: my_paired_t(new, old),
                "Check the sign. Each difference is the new score minus the old.",
            ),
            mistake("n-for-n-minus-one", _paired_t_with(lambda d: pstdev(d) / sqrt(len(d)))),
            mistake(
                "standard-deviation-for-error",
                _paired_t_with(stdev),
                "You seem to divide by the spread of single differences. Their mean varies less: "
                "what is its standard error?",
            ),
            mistake("n-for-root-n", _paired_t_with(lambda d: stdev(d) / len(d))),
            mistake("scores-for-pairs", _paired_t_with(lambda d: stdev(d) / sqrt(2 * len(d)))),
        ],
        more_cases=[cases.designed_and_varied(_PAIRED_CASES, _paired_scores)],
        hints=[
            "Each text gives a pair of scores. `zip(old, new)` goes through the pairs.",
            "Make a list of the differences. From there on, you need only that list.",
            "Divide its mean by its standard error, s / √n. The variance s² divides by n − 1.",
        ],
        solution="Subtract within each pair, so that the difficulty of the text cancels. Then "
        "measure the mean difference in standard errors.",
    ),
]
