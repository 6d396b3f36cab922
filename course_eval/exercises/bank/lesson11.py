"""Questions on the t-test and its interval."""

from collections.abc import Callable, Sequence
from math import sqrt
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


def _t(q: Inputs, error: float) -> tuple[float, ...]:
    """Exactly, and with the standard error rounded on the way."""
    return (q.gap / q.step(error), q.gap / round(error, 2))


def _root_of_sum(q: Inputs, first: float, second: float) -> tuple[float, ...]:
    return _t(q, sqrt(sum(q.steps(first, second))))


def _listed(values: Sequence[int]) -> str:
    return ", ".join(map(str, values)).replace("-", "−")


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
    return (*_root_of_sum(q, q.v1, q.v2), q.gap / round(sqrt(round(q.v1, 2) + round(q.v2, 2)), 2))


def _pooled(q: Inputs) -> tuple[float, ...]:
    variance = ((q.n1 - 1) * q.s1**2 + (q.n2 - 1) * q.s2**2) / (q.n1 + q.n2 - 2)
    return _t(q, sqrt(q.step(variance) * q.step(1 / q.n1 + 1 / q.n2)))


def _reported_interval(dice: Dice) -> dict[str, Any]:
    clear = dice.pick([True, False])
    near, far = (1 if clear else -1) * dice.decimal(0.2, 1.1, 1), dice.decimal(5, 9, 1)
    sign = dice.pick([-1, 1])
    low, high = (f"{x:.1f}".replace("-", "−") for x in sorted([sign * near, sign * far]))
    return {"n": dice.integer(8, 20), "low": low, "high": high, "clear": clear}


def _two_taggers(dice: Dice) -> dict[str, Any] | None:
    old = dice.sample(range(62, 90), 5)
    sign = dice.pick([1, 1, -1])
    differences = [sign * dice.integer(-2, 7) for _ in old]
    new = [x + d for x, d in zip(old, differences, strict=True)]
    gap, s = fmean(differences), stdev(differences)
    if s < 2 or not 1.2 < abs(gap) / (s / sqrt(5)) < 4:
        return None
    return {
        "old": old,
        "new": new,
        "differences": differences,
        "old_scores": _listed(old),
        "new_scores": _listed(new),
        "listed": _listed(differences),
        "gap": gap,
        "shown_gap": f"{gap:.1f}".replace("-", "−"),
        "s": s,
        "error": s / sqrt(5),
    }


def _variance(sample: Sequence[float]) -> float:
    mean = fmean(sample)
    return sum((x - mean) ** 2 for x in sample) / (len(sample) - 1)


def _paired(divisor: int = 4, sign: int = 1) -> Callable[[Inputs], Any]:
    """t, with this divisor in the variance of the five differences."""

    def gives(q: Inputs) -> tuple[float, ...]:
        s, root = q.s * sqrt(4 / divisor), sqrt(5)
        errors = (s / root, round(s, 2) / root, round(s, 2) / round(root, 2))
        rounded = (q.gap / x for error in errors for x in (error, round(error, 2)))
        return tuple(sign * t for t in (q.gap / q.step(q.step(s) / q.step(root)), *rounded))

    return gives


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
            mistake(
                "n-for-root-n",
                lambda sample: stdev(sample) / len(sample),
                "Your function seems to return s / n. Is a square root missing?",
            ),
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
                "errors-added",
                lambda q: _t(q, sum(q.steps(*map(sqrt, q.steps(q.v1, q.v2))))),
                "You may have added the two standard errors. It is variances that add: sum the "
                "two values of s² / n, and take one root at the end.",
            ),
            mistake(
                "deviations-not-squared",
                lambda q: _root_of_sum(q, q.s1 / q.n1, q.s2 / q.n2),
                "You may have put s / n under the root. The story gives standard deviations, and "
                "the formula needs variances.",
            ),
            mistake(
                "standard-deviation-for-error",
                lambda q: _t(q, sqrt(q.s1**2 + q.s2**2)),
                "You may have left out the sizes of the groups. Means vary less than people do: "
                "divide each variance by its own n.",
            ),
            mistake(
                "variance-for-error",
                lambda q: _t(q, sum(q.steps(q.v1, q.v2))),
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
                lambda q: _root_of_sum(q, q.s1**2 / q.n2, q.s2**2 / q.n1),
                "You may have divided each variance by the other group's size. The rowers have s "
                "= {s1} and n = {n1}.",
            ),
            mistake(
                "sizes-added",
                lambda q: _t(q, sqrt(q.step((q.s1**2 + q.s2**2) / (q.n1 + q.n2)))),
                "You may have divided by n1 + n2. Divide each group's variance by its own n, and "
                "then add.",
            ),
            mistake(
                "n-minus-one-twice",
                lambda q: _root_of_sum(q, q.s1**2 / (q.n1 - 1), q.s2**2 / (q.n2 - 1)),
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
    Number(
        id="paired-t",
        title="Two taggers, five texts",
        draw=_two_taggers,
        text="An old tagger is run on five texts, and scores {old_scores} out of a hundred. A new "
        "one is run on the same texts in the same order, and scores {new_scores}. Choose the form "
        "of the t-test that suits these data. What is **t**? Subtract old from new.",
        decimals=2,
        answer=_paired(),
        mistakes=[
            mistake(
                "pairs-ignored",
                lambda q: _root_of_sum(q, _variance(q.old) / 5, _variance(q.new) / 5),
                "You may have treated the scores as two unrelated groups. Both taggers saw the "
                "same texts: what could you subtract first?",
            ),
            mistake(
                "n-for-n-minus-one",
                _paired(divisor=5),
                "Your variance of the differences may divide by n. It is estimated from a sample, "
                "so use n − 1, which is `ddof=1` in NumPy.",
            ),
            mistake(
                "standard-deviation-for-error",
                lambda q: _t(q, q.s),
                "You may have divided by s, the spread of single differences. Their mean varies "
                "less: divide by s / √n.",
            ),
            mistake(
                "scores-for-pairs",
                lambda q: _t(q, q.step(q.s) / q.step(sqrt(10))),
                "You may have counted all the scores for n. How many differences are there?",
            ),
            mistake(
                "n-for-root-n",
                lambda q: _t(q, q.step(q.s) / 5),
                "You may have used s / n as the standard error. Is a square root missing?",
            ),
            mistake(
                "sign-flipped",
                _paired(sign=-1),
                "Check the sign. Which tagger scores higher on average? Each difference is the "
                "new score minus the old.",
            ),
        ],
        more_mistakes=[
            mistake(
                "n-minus-one-twice",
                lambda q: _t(q, q.step(q.s) / 2),
                "You may have divided s by √(n − 1). Only the variance uses n − 1. The standard "
                "error is s / √n.",
            ),
            mistake(
                "variance-for-error",
                lambda q: _t(q, q.step(q.s) ** 2 / 5),
                "You may have divided by s² / n. Take its square root first.",
            ),
            mistake(
                "variance-for-deviation",
                lambda q: _t(q, q.step(q.s) ** 2 / q.step(sqrt(5))),
                "You may have used s² / √n. Take the square root of the variance to get s.",
                summary="Used the variance for s",
            ),
            mistake(
                "errors-added",
                lambda q: _t(q, sum(q.steps(*(sqrt(_variance(x) / 5) for x in (q.old, q.new))))),
                "You may have added the two taggers' standard errors. Both saw the same texts, so "
                "work with the differences.",
                summary="Added the standard errors, and ignored the pairs",
            ),
        ],
        hints=[
            "Each text gives a pair of scores. Start with the difference in each pair.",
            "The differences are {listed}. Find their mean, and their sample standard deviation.",
            "The mean is {shown_gap} and s = {s:.3f}. Divide the mean by s / √5.",
        ],
        solution="The texts are shared, so the test is paired. The differences are {listed}, with "
        "mean {shown_gap} and s = {s:.3f}. The standard error is {s:.3f} / √5 = {error:.3f}, and "
        "t = {shown_gap} / {error:.3f}.",
    ),
]
