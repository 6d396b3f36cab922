"""Questions on testing one accuracy, and on comparing two."""

from collections.abc import Callable
from math import comb, sqrt
from typing import Any

from course_eval.exercises.bank import cases
from course_eval.exercises.bank.mistakes import mistake
from course_eval.exercises.choice import Choice, Option
from course_eval.exercises.dice import Dice
from course_eval.exercises.function import Function
from course_eval.exercises.number import Number
from course_eval.exercises.observe import Case
from course_eval.exercises.question import Inputs


def _z(q: Inputs, gap: float, variance: float) -> tuple[float, ...]:
    """Exactly, and with the gap and the standard error rounded on the way."""
    error = q.step(sqrt(q.step(variance)))
    rounded = [x / round(sqrt(variance), k) for k in (3, 4) for x in (gap, round(gap, k))]
    return (gap / error, *rounded)


def _from_target(q: Inputs) -> float:
    return float(q.step(q.p) - q.p0)


def _halfway(right: int, n: int) -> bool:
    """Whether an accuracy, like 0.8375, could fairly be rounded either up or down."""
    return any(2 * (right * 10**places % n) == n for places in (3, 4))


def _target(dice: Dice) -> dict[str, Any] | None:
    n, percent = 10 * dice.integer(15, 60), dice.integer(70, 88)
    right = round(n * (percent + dice.pick([-1, 1]) * dice.decimal(3, 9, 1)) / 100)
    p, p0 = right / n, percent / 100
    error = sqrt(p0 * (1 - p0) / n)
    if _halfway(right, n) or not 1.5 < abs(p - p0) / error < 3.6:
        return None
    return {
        "n": n,
        "percent": percent,
        "right": right,
        "wrong": n - right,
        "training": 500 * dice.integer(6, 30),
        "p": p,
        "p0": p0,
        "q0": 1 - p0,
        "gap": p - p0,
        "variance": p0 * (1 - p0),
        "error": error,
    }


def _claim(dice: Dice) -> dict[str, Any] | None:
    short = dice.pick(["neither", "hits", "misses"])
    low, high = {"neither": (8, 92), "hits": (1, 6), "misses": (94, 99)}[short]
    n, percent = 10 * dice.integer(4, 40), dice.integer(low, high)
    fewest = n * min(percent, 100 - percent) / 100
    if not (fewest >= 14 if short == "neither" else fewest <= 6):
        return None
    return {
        "n": n,
        "percent": percent,
        "short": short,
        "p0": percent / 100,
        "hits": n * percent / 100,
        "misses": n * (100 - percent) / 100,
    }


def _tosses(dice: Dice) -> dict[str, Any]:
    drawn = [(n - dice.integer(1, 2), n, dice.decimal(0.6, 0.8, 1)) for n in (4, 5, 8, 12)]
    return {"cases": [*drawn, (10, 10, dice.decimal(0.8, 0.95, 2)), (0, 6, 0.4)]}


_TOSS_CASES = [
    (1, 1, 0.3),
    (0, 1, 0.3),
    (1, 5, 0.1),
    (2, 6, 0.75),
    (5, 10, 0.5),
    (3, 3, 0.5),
    (57, 100, 0.55),
    (4, 9, 0.335),
]


def _scores(dice: Dice, size: int) -> Case:
    p0 = dice.decimal(0.05, 0.95, 2)
    return min(size, max(0, round(size * p0) + dice.integer(-2, 3))), size, p0


def my_exact_test(right: int, n: int, p0: float) -> float:
    return sum(comb(n, k) * p0**k * (1 - p0) ** (n - k) for k in range(right, n + 1))


def _adding(counts: Callable[[int, int], range]) -> Callable[..., float]:
    """The exact test, with the chances of other counts added up."""

    def wrong(right: int, n: int, p0: float) -> float:
        return sum(comb(n, k) * p0**k * (1 - p0) ** (n - k) for k in counts(right, n))

    return wrong


def _as_unlikely(right: int, n: int, p0: float) -> float:
    """SciPy's two-sided test adds every count that is no more likely than this one."""
    chances = [comb(n, k) * p0**k * (1 - p0) ** (n - k) for k in range(n + 1)]
    return sum(x for x in chances if x <= chances[right] * (1 + 1e-7))


def _smaller_tail_doubled(right: int, n: int, p0: float) -> float:
    return min(1, 2 * my_exact_test(right, n, p0), 2 * my_exact_test(n - right, n, 1 - p0))


_TWO_SIDED = [
    mistake(
        name,
        gives,
        "Your function seems to give a two-sided p-value. The question asks for one side: only "
        "the scores that are at least as good as `right`.",
        summary="Gave a two-sided p-value for a one-sided one",
    )
    for name, gives in [
        ("doubled", lambda *case: 2 * my_exact_test(*case)),
        ("doubled-up-to-one", lambda *case: min(1, 2 * my_exact_test(*case))),
        ("smaller-tail-doubled", _smaller_tail_doubled),
        ("two-sided", _as_unlikely),
    ]
]


def _two_reports(dice: Dice) -> dict[str, Any] | None:
    n1, n2 = dice.shuffled([10 * dice.integer(30, 70), 10 * dice.integer(8, 16)])
    right1, right2 = (round(n * dice.decimal(0.62, 0.9, 3)) for n in (n1, n2))
    p1, p2, pooled = right1 / n1, right2 / n2, (right1 + right2) / (n1 + n2)
    error = sqrt(pooled * (1 - pooled) * (1 / n1 + 1 / n2))
    if _halfway(right1, n1) or _halfway(right2, n2) or not 1.2 < abs(p1 - p2) / error < 3.4:
        return None
    return {
        "n1": n1,
        "n2": n2,
        "right1": right1,
        "right2": right2,
        "wrong2": n2 - right2,
        "p1": p1,
        "p2": p2,
        "gap": p1 - p2,
        "pooled": pooled,
        "rest": 1 - pooled,
        "error": error,
    }


def _gap(q: Inputs) -> float:
    p1, p2 = q.steps(q.p1, q.p2)
    return p1 - p2


def _spread(q: Inputs, pooled: float) -> float:
    """The variance of a single item."""
    pooled = q.step(pooled)
    return pooled * (1 - pooled)


def _pooled_z(q: Inputs, pooled: float, gap: float | None = None) -> tuple[float, ...]:
    variance = _spread(q, pooled) * (1 / q.n1 + 1 / q.n2)
    rounded = [(round(q.p1, k) - round(q.p2, k)) / round(sqrt(variance), k) for k in (3, 4)]
    return (*_z(q, _gap(q) if gap is None else gap, variance), *rounded)


def _without_weights(q: Inputs) -> tuple[float, ...]:
    p1, p2 = q.steps(q.p1, q.p2)
    return _pooled_z(q, (p1 + p2) / 2, p1 - p2)


def _not_pooled(q: Inputs) -> tuple[float, ...]:
    p1, p2 = q.steps(q.p1, q.p2)
    return _z(q, p1 - p2, p1 * (1 - p1) / q.n1 + p2 * (1 - p2) / q.n2)


def _errors_added(q: Inputs, *, pooled: bool) -> float:
    p1, p2 = q.steps(q.p1, q.p2)
    spreads = [_spread(q, q.pooled)] * 2 if pooled else [p1 * (1 - p1), p2 * (1 - p2)]
    return (p1 - p2) / sum(q.steps(sqrt(spreads[0] / q.n1), sqrt(spreads[1] / q.n2)))


def _errors_as_right(q: Inputs) -> tuple[float, ...]:
    p1, p2 = q.steps(q.p1, q.wrong2 / q.n2)
    spread = _spread(q, (q.right1 + q.wrong2) / (q.n1 + q.n2))
    return _z(q, p1 - p2, spread * (1 / q.n1 + 1 / q.n2))


QUESTIONS = [
    Number(
        id="accuracy-z",
        title="Is it on target?",
        draw=_target,
        text="A contract names an accuracy of {percent}% for a language identifier. The system is "
        "trained on {training:,} messages and tested on {n} new ones, of which it gets {wrong} "
        "wrong. What is **z** for the null hypothesis that its true accuracy is the contract's? "
        "Take the spread from the null hypothesis, and subtract the contract's accuracy from the "
        "measured one. Round only at the end.",
        decimals=2,
        answer=lambda q: _z(q, _from_target(q), q.variance / q.n),
        mistakes=[
            mistake(
                "sample-variance",
                lambda q: _z(q, (p := q.step(q.p)) - q.p0, p * (1 - p) / q.n),
                "You seem to have put the measured accuracy under the root, as statsmodels does. "
                "The lecture's test takes its spread from the null hypothesis: use p0 there.",
                valid=True,
            ),
            mistake(
                "standard-deviation-for-error",
                lambda q: _from_target(q) / q.step(sqrt(q.variance)),
                "You may have divided by √(p0(1 − p0)), the spread of a single message. An "
                "accuracy is a mean of n of them, so n belongs under the root too.",
            ),
            mistake(
                "n-for-root-n",
                lambda q: _from_target(q) / q.step(q.step(sqrt(q.variance)) / q.n),
                "You may have divided the spread by n after taking the root. The root covers all "
                "of p0(1 − p0) / n.",
            ),
            mistake(
                "variance-for-error",
                lambda q: _from_target(q) / q.step(q.variance / q.n),
                "You may have divided by the variance, p0(1 − p0) / n. Take its square root first.",
            ),
            mistake(
                "training-size-for-n",
                lambda q: _from_target(q) / q.step(sqrt(q.variance / q.training)),
                "You may have used the training messages for n. On how many was the accuracy "
                "measured?",
            ),
            mistake(
                "errors-for-accuracy",
                lambda q: _z(q, q.step(q.wrong / q.n) - q.p0, q.variance / q.n),
                "You may have used the share of errors for p. How many did the system get right?",
            ),
            mistake(
                "sign-flipped",
                lambda q: _z(q, -_from_target(q), q.variance / q.n),
                "Check the sign. Did the system score above the contract's figure or below it? "
                "The measured accuracy comes first in the subtraction.",
            ),
        ],
        hints=[
            "Find p, p0 and n in the story. Both p and p0 are accuracies between 0 and 1, and one "
            "number is not needed.",
            "p = {right} / {n} = {p:.4f}, and p0 = {p0:.2f}. The standard error is "
            "√(p0(1 − p0) / n).",
            "Divide p − p0 by the standard error, {error:.4f}.",
        ],
        solution="It gets {n} − {wrong} = {right} right, so p = {p:.4f}. The standard error is "
        "√({p0:.2f} × {q0:.2f} / {n}) = {error:.5f}, and z = ({p:.4f} − {p0:.2f}) / {error:.5f}.",
    ),
    Choice(
        id="trust-the-curve",
        title="Will the normal curve do?",
        draw=_claim,
        text="A report claims that a tagger gets {percent}% of the words in old manuscripts right. "
        "You plan to check that on {n} words picked at random. Can you rely on the z-test?",
        answer=lambda q: q.short,
        options=[
            Option(
                "neither",
                "Yes: enough right and enough wrong answers are expected.",
                "Work out both n × p0 and n × (1 − p0). Does each of them reach about 10?",
            ),
            Option(
                "hits",
                "No: too few right answers are expected if the claim holds.",
                "The expected number of right answers is n × p0. Is that really below 10? Check "
                "the wrong answers too.",
            ),
            Option(
                "misses",
                "No: too few wrong answers are expected if the claim holds.",
                "The expected number of wrong answers is n × (1 − p0). Is that really below 10? "
                "Check the right answers too.",
            ),
            Option(
                "thirty-is-enough",
                "Yes: any sample of more than 30 will do, whatever the claim.",
                "That is the slide's rule, and it failed for the seller's 50 files. Which two "
                "expected counts decide the matter?",
            ),
        ],
        hints=[
            "If the claim is true, how many words should the tagger get right, and how many wrong?",
            "Compare {n} × {p0} and {n} × (1 − {p0}) with 10.",
        ],
        solution="If the claim holds, we expect {hits:g} right answers and {misses:g} wrong ones. "
        "The normal curve needs both to reach about 10.",
    ),
    Function(
        id="write-exact-test",
        title="An exact p-value",
        draw=_tosses,
        text="A system gets `right` of its `n` test items right. Return the exact one-sided "
        "p-value: the chance of doing **at least that well** if its true accuracy is `p0`. Use "
        "`comb` from `math`.",
        answer=my_exact_test,
        decimals=3,
        mistakes=[
            mistake(
                "one-count-only",
                _adding(lambda right, n: range(right, right + 1)),
                "Your function seems to give the chance of exactly this score. A p-value also "
                "includes every score that is more extreme.",
            ),
            mistake(
                "observed-count-left-out",
                _adding(lambda right, n: range(right + 1, n + 1)),
                'You may be adding only the better scores. "At least that well" includes the '
                "score itself.",
            ),
            mistake(
                "perfect-score-left-out",
                _adding(range),
                "You may be leaving out the perfect score. Where does Python's `range` stop?",
            ),
            mistake(
                "wrong-tail",
                _adding(lambda right, n: range(right + 1)),
                "Your function seems to add up the lower tail. Which counts are at least as good "
                "as `right`?",
            ),
            mistake(
                "orders-not-counted",
                lambda right, n, p0: sum(p0**k * (1 - p0) ** (n - k) for k in range(right, n + 1)),
                "You may be counting only one row of ticks for each score. In how many ways can k "
                "right answers be placed among n?",
            ),
        ],
        more_mistakes=_TWO_SIDED,
        more_cases=[cases.designed_and_varied(_TOSS_CASES, _scores)],
        edge=lambda right, n, p0: right == 0,
        hints=[
            "List the counts that are at least as good as `right`. What is the last of them?",
            "One count k has the chance `comb(n, k) * p0**k * (1 - p0) ** (n - k)`. Add those up.",
        ],
        solution="Add the binomial chance of every count from `right` to `n`, both included.",
    ),
    Number(
        id="two-systems-z",
        title="Two reports",
        draw=_two_reports,
        text="System A is tested on {n1} reviews and labels {right1} of them correctly. System B "
        "is tested on {n2} other reviews from the same source, and makes {wrong2} errors. What is "
        "**z** for the null hypothesis that they are equally accurate? Use the pooled proportion, "
        "and subtract B's accuracy from A's. Round only at the end.",
        decimals=2,
        answer=lambda q: _pooled_z(q, q.pooled),
        also_right=lambda q: _pooled_z(q, round(q.pooled, 4)),
        mistakes=[
            mistake(
                "not-pooled",
                _not_pooled,
                "You seem to have given each system a variance of its own. The lecture's test "
                "assumes one shared accuracy, and puts the pooled proportion in both terms.",
                valid=True,
            ),
            mistake(
                "pooled-without-weights",
                _without_weights,
                "You may have pooled by averaging the two accuracies. The larger test set should "
                "count for more: divide all the right answers by all the reviews.",
            ),
            mistake(
                "sizes-added",
                lambda q: _z(q, _gap(q), _spread(q, q.pooled) / (q.n1 + q.n2)),
                "You may have used 1 / (n1 + n2). Each score brings its own luck, so add 1/n1 and "
                "1/n2 as separate fractions.",
            ),
            mistake(
                "variance-for-error",
                lambda q: _gap(q) / q.step(_spread(q, q.pooled) * (1 / q.n1 + 1 / q.n2)),
                "You may have divided by the variance of the gap. Take its square root first.",
            ),
            mistake(
                "sign-flipped",
                lambda q: tuple(-z for z in _pooled_z(q, q.pooled)),
                "Check the sign. Which system scored higher? A's accuracy comes first in the "
                "subtraction.",
            ),
        ],
        more_mistakes=[
            mistake("errors-added", lambda q: _errors_added(q, pooled=True)),
            mistake(
                "own-errors-added",
                lambda q: _errors_added(q, pooled=False),
                "You may have added each system's own standard error. Use the pooled proportion, "
                "add the two variances, and take one root at the end.",
            ),
            mistake(
                "errors-for-accuracy",
                _errors_as_right,
                "You may have taken B's {wrong2} errors as its right answers. How many did B get "
                "right?",
            ),
        ],
        hints=[
            "Find each system's accuracy. Take care: for B, the story counts the errors.",
            "p1 = {p1:.4f} and p2 = {p2:.4f}. The pooled proportion p is all the right answers "
            "over all the reviews.",
            "p = {pooled:.4f}. Divide p1 − p2 by √(p(1 − p)(1/{n1} + 1/{n2})).",
        ],
        solution="p1 = {right1} / {n1} = {p1:.4f}, and p2 = {right2} / {n2} = {p2:.4f}. Pooled, "
        "p = ({right1} + {right2}) / ({n1} + {n2}) = {pooled:.4f}. The standard error is "
        "√({pooled:.4f} × {rest:.4f} × (1/{n1} + 1/{n2})) = {error:.5f}, and z = ({p1:.4f} − "
        "{p2:.4f}) / {error:.5f}.",
    ),
]
