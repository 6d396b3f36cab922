"""Questions on paired tests and intervals."""

from math import sqrt
from typing import Any

from scipy.special import betaincinv, ndtr

from course_eval.exercises.bank import cases
from course_eval.exercises.bank.mistakes import mistake
from course_eval.exercises.choice import Choice, Option
from course_eval.exercises.dice import Dice
from course_eval.exercises.function import Function
from course_eval.exercises.number import Number
from course_eval.exercises.observe import Case
from course_eval.exercises.question import Inputs
from course_eval.paired import Agreement
from course_eval.significance import wilson_interval, z_test_two_proportions


def _coin_p(wins: int, losses: int, alternative: str = "two-sided") -> float:
    return (
        Agreement(both=0, only_a=wins, only_b=losses, neither=0)
        .mcnemar(alternative=alternative)
        .pvalue
    )


def _shared(dice: Dice) -> dict[str, Any]:
    n, only_b = 50 * dice.integer(8, 24), dice.integer(8, 30)
    only_a, both = only_b + dice.integer(7, 20), n * dice.integer(70, 82) // 100
    counts = {"n": n, "both": both, "only_a": only_a, "only_b": only_b}
    totals = {"right_a": both + only_a, "right_b": both + only_b, "tosses": only_a + only_b}
    return counts | totals | {"neither": n - both - only_a - only_b}


def _two_taggers(dice: Dice) -> dict[str, Any] | None:
    drawn = _shared(dice)
    return drawn if 0.01 < _coin_p(drawn["only_a"], drawn["only_b"]) < 0.2 else None


def _unpaired(q: Inputs) -> tuple[float, float]:
    test = z_test_two_proportions(p1=q.right_a / q.n, n1=q.n, p2=q.right_b / q.n, n2=q.n)
    p1, p2 = round(q.right_a / q.n, 3), round(q.right_b / q.n, 3)
    return test.pvalue, z_test_two_proportions(p1=p1, n1=q.n, p2=p2, n2=q.n).pvalue


def _nearly_perfect(dice: Dice) -> dict[str, Any]:
    n, wrong = dice.integer(30, 95), dice.integer(1, 3)
    return {"n": n, "wrong": wrong, "right": n - wrong, "p": 1 - wrong / n}


def _bootstrap_low(q: Inputs) -> float:
    from scipy.stats import binom  # it takes a second to load, and other lessons do without

    return float(binom.ppf(0.025, q.n, q.p) / q.n)


def _exact_low(q: Inputs) -> float:
    """The Clopper-Pearson interval suits few errors as well as Wilson's does."""
    return float(betaincinv(q.right, q.wrong + 1, 0.025))


def _normal_low(q: Inputs) -> tuple[float, ...]:
    p = q.step(q.p)
    error = q.step(sqrt(p * (1 - p) / q.n))
    return p - 1.96 * error, p - 2 * error


def _resample_cases(dice: Dice) -> dict[str, Any]:
    def case(n: int, resamples: int) -> tuple[list[int], list[int], list[list[int]]]:
        a, b = ([dice.pick([0, 1, 1]) for _ in range(n)] for _ in range(2))
        return a, b, [[dice.integer(0, n - 1) for _ in range(n)] for _ in range(resamples)]

    sizes = [(3, 2), (4, 2), (4, 3), (5, 3), (6, 1), (7, 4), (10, 5), (12, 12), (25, 30)]
    designed = ([1, 0, 1, 0], [0, 1, 1, 0], [[0, 0, 2, 3], [1, 1, 1, 0], [3, 2, 2, 0]])
    return {"cases": [designed, *(case(*size) for size in sizes), ([1], [0], [[0]])]}


_BOOTSTRAP_CASES = [
    ([1, 1], [1, 1], [[0, 1], [1, 1]]),
    ([0, 0, 1], [1, 0, 0], [[0, 0, 0], [2, 2, 2], [0, 0, 0], [0, 1, 2]]),
]


def _resamples(dice: Dice, size: int) -> Case:
    a, b = ([dice.integer(0, 1) for _ in range(size)] for _ in range(2))
    return a, b, [[dice.integer(0, size - 1) for _ in a] for _ in range(dice.integer(1, 4))]


def my_bootstrap(a: list[int], b: list[int], draws: list[list[int]]) -> list[float]:
    differences = []
    for rows in draws:
        accuracy_a = sum(a[row] for row in rows) / len(rows)
        accuracy_b = sum(b[row] for row in rows) / len(rows)
        differences.append(accuracy_a - accuracy_b)
    return differences


def _overlap(dice: Dice) -> dict[str, Any]:
    verdict = dice.pick(["a-is-better", "a-is-better", "unsettled", "needs-pairs"])
    while True:
        q = Inputs(**_shared(dice))
        a, b = (wilson_interval(successes=right, n=q.n) for right in (q.right_a, q.right_b))
        gain = (q.only_a - q.only_b) / q.n
        margin = 1.96 * sqrt((q.tosses / q.n - gain**2) / q.n)
        clear = gain - margin > 0.004 if verdict == "a-is-better" else gain - margin < -0.004
        if clear and b.high - a.low > 0.004:
            break
    ends = f"{gain - margin:.3f}, {gain + margin:.3f}".replace("-", "−")
    more = f"For A − B, a paired bootstrap gives [{ends}]."
    return {
        "n": q.n,
        "a": f"{a.estimate:.3f} [{a.low:.3f}, {a.high:.3f}]",
        "b": f"{b.estimate:.3f} [{b.low:.3f}, {b.high:.3f}]",
        "more": "It gives no other figures." if verdict == "needs-pairs" else more,
        "verdict": verdict,
    }


def _study(dice: Dice) -> dict[str, Any]:
    story, test, why = dice.pick(
        [
            (
                "Two taggers label the same {n} unrelated words. You want to compare their "
                "accuracies, with an exact p-value that needs no random numbers",
                "mcnemar",
                "The items are shared, and accuracy is a count of right and wrong answers.",
            ),
            (
                "Two classifiers sort the same {n} emails into five folders. You want to compare "
                "their macro F1",
                "permutation",
                "The items are shared, and macro F1 is not a count of right answers.",
            ),
            (
                "Two spam filters are run on the same {n} emails. You want to compare their F1 "
                "for spam",
                "permutation",
                "The items are shared, and F1 is not a count of right answers.",
            ),
            (
                "A help desk sends {n} randomly chosen queries to one router and {m} others to a "
                "second. You want to compare their accuracies",
                "two-proportions",
                "No query went to both routers, so there are no pairs.",
            ),
            (
                "A supplier promises an accuracy of 90%. You try its system on {n} items, and want "
                "to check the promise",
                "one-proportion",
                "There is one measured accuracy, and a fixed number to compare it with.",
            ),
        ]
    )
    n = 10 * dice.integer(30, 90)
    return {"story": story.format(n=n, m=n + 10 * dice.integer(1, 9)), "test": test, "why": why}


QUESTIONS = [
    Number(
        id="shared-test-set-p",
        title="Two taggers, one test set",
        draw=_two_taggers,
        text="Two taggers label the same {n:,} words. A gets {right_a:,} right and B gets "
        "{right_b:,} right. There are {neither} words that they both get wrong. Are they equally "
        "accurate? Give the exact two-sided **p-value** of the test that suits this experiment. "
        "You may use the package.",
        answer=lambda q: _coin_p(q.only_a, q.only_b),
        mistakes=[
            mistake(
                "unpaired-on-shared-items",
                _unpaired,
                "That looks like the two-proportion z-test, which assumes separate samples. These "
                "taggers saw the same words. On how many is only A right, and on how many only B?",
            ),
            mistake(
                "one-tail",
                lambda q: _coin_p(q.only_a, q.only_b, alternative="greater"),
                "That may be one tail only. A lead as large for B would count as well.",
            ),
            mistake(
                "shared-errors-kept",
                lambda q: _coin_p(q.n - q.right_b, q.n - q.right_a),
                "You may have tossed a coin for every error. Words that both get wrong favour "
                "neither tagger, so take them out of each tagger's errors first.",
            ),
            mistake(
                "chi-squared",
                lambda q: 2 * ndtr(-q.step((q.only_a - q.only_b) / sqrt(q.tosses))),
                "That is McNemar's test with the normal (χ²) approximation. The question asks for "
                "the exact test, which `.mcnemar()` runs unless told otherwise.",
                valid=True,
            ),
        ],
        needs="computer",
        hints=[
            "The words are shared, so fill in the table of both, only A, only B and neither.",
            "Each of B's errors is a word that only A gets right, or one that neither does.",
            "Only A is right on {only_a} and only B on {only_b}. Put the four counts in "
            "`ce.Agreement`, and take `.mcnemar().pvalue`.",
        ],
        solution="Only A is right on {n:,} − {right_b:,} − {neither} = {only_a} words, and only B "
        "on {n:,} − {right_a:,} − {neither} = {only_b}. McNemar's test asks how often {tosses} "
        "tosses of a fair coin split at least that unevenly: `ce.Agreement(both={both}, "
        "only_a={only_a}, only_b={only_b}, neither={neither}).mcnemar()`.",
    ),
    Number(
        id="interval-near-the-top",
        title="How bad could it be?",
        draw=_nearly_perfect,
        text="A language identifier is tried on {n} messages, and gets all but {wrong} of them "
        "right. A customer asks how low its true accuracy could plausibly be. Give the **lower "
        "end** of a 95% interval, by a method that suits this result. You may use the package.",
        answer=lambda q: wilson_interval(successes=q.right, n=q.n).low,
        mistakes=[
            mistake(
                "normal-interval",
                _normal_low,
                "That may be the accuracy minus 1.96 standard errors. Work out the upper end of "
                "that interval. Which method stays sensible so close to 100%?",
            ),
            mistake(
                "bootstrap-near-the-top",
                _bootstrap_low,
                "That may come from the bootstrap, which is too hopeful with so few errors to "
                "resample. Which interval is made for a count out of n?",
            ),
            mistake(
                "upper-end",
                lambda q: wilson_interval(successes=q.right, n=q.n).high,
                "That is the best that the accuracy could plausibly be. The customer fears the "
                "other end.",
            ),
            mistake(
                "errors-as-successes",
                lambda q: wilson_interval(successes=q.wrong, n=q.n).low,
                "That is an end of the interval for the error rate. How many messages were right?",
            ),
        ],
        also_right=_exact_low,
        needs="computer",
        hints=[
            "The accuracy is a count out of n, and there are very few errors.",
            "Use `ce.wilson_interval`, with {right} successes, and take its `.low`.",
        ],
        solution="It gets {right} of {n} right. With so few errors the normal interval and the "
        "bootstrap are both too hopeful, so use `ce.wilson_interval(successes={right}, "
        "n={n}).low`.",
    ),
    Function(
        id="write-bootstrap",
        title="Write the bootstrap",
        draw=_resample_cases,
        text="`a` and `b` are lists with a 1 for each test item that the system gets right, and a "
        "0 for each that it gets wrong. `draws` has one list for each resample: the positions of "
        "the items that were drawn, with replacement. Return a list that has, for each resample "
        "in turn, A's accuracy minus B's.",
        answer=my_bootstrap,
        mistakes=[
            mistake(
                "repeats-dropped",
                lambda a, b, draws: my_bootstrap(a, b, [list(set(rows)) for rows in draws]),
                "You seem to count an item once, however often it was drawn. With replacement, an "
                "item that is drawn twice counts twice.",
            ),
            mistake(
                "not-resampled",
                lambda a, b, draws: [(sum(a) - sum(b)) / len(a) for _ in draws],
                "Every resample seems to get the score of the whole test set. Use only the "
                "positions that were drawn.",
            ),
            mistake(
                "only-a-resampled",
                lambda a, b, draws: [(sum(a[i] for i in rows) - sum(b)) / len(a) for rows in draws],
                "You seem to resample only A. A paired bootstrap scores both systems on the same "
                "drawn items.",
            ),
            mistake(
                "systems-swapped",
                lambda a, b, draws: my_bootstrap(b, a, draws),
                "The signs seem to be reversed. Subtract B's accuracy from A's.",
            ),
            mistake(
                "count-for-share",
                lambda a, b, draws: [len(a) * x for x in my_bootstrap(a, b, draws)],
                "You seem to give the difference as a number of items. An accuracy is a share.",
                summary="Gave a count for a share",
            ),
            mistake(
                "mean-of-resamples",
                lambda a, b, draws: sum(my_bootstrap(a, b, draws)) / len(draws),
                "You seem to return the mean of the differences. The confidence interval comes "
                "from their spread, so return them all.",
            ),
        ],
        more_cases=[cases.designed_and_varied(_BOOTSTRAP_CASES, _resamples)],
        hints=[
            "Start with an empty list, and loop with `for rows in draws:`.",
            "`[a[row] for row in rows]` is A's results on one resample. Take their mean.",
            "Use the same `rows` for B, subtract, and append the difference to your list.",
        ],
        solution="Score both systems on the same drawn items, once for each resample. The middle "
        "95% of many such differences is the confidence interval.",
    ),
    Choice(
        id="overlapping-intervals",
        title="The intervals overlap",
        draw=_overlap,
        text="A report scores two systems on the same {n:,} items, with 95% intervals. A's "
        "accuracy is {a} and B's is {b}. {more} What can you conclude, at the 5% level?",
        answer=lambda q: q.verdict,
        options=[
            Option(
                "overlap-means-no-difference",
                "The two intervals overlap, so the systems are equally accurate.",
                "Each of those intervals is about one system alone, and they can overlap when the "
                "difference is clear. Look for a figure about A − B itself.",
            ),
            Option(
                "a-is-better",
                "The paired evidence shows that A is the more accurate system.",
                "A is ahead on these items, but that claim needs an interval for A − B that "
                "rules out 0. Does the report give one, and where does it lie?",
            ),
            Option(
                "unsettled",
                "The paired evidence leaves it open which system is more accurate.",
                "Set the overlap aside. That claim needs an interval for A − B with 0 inside it. "
                "Does the report give one, and where does it lie?",
            ),
            Option(
                "needs-pairs",
                "Nothing yet, because the report gives no paired evidence at all.",
                "One of the report's three intervals does use the pairs. Does that one contain 0?",
            ),
        ],
        hints=[
            "The overlap of two separate intervals settles nothing.",
            "Is there an interval for A − B? If there is, see whether 0 lies inside it.",
        ],
        solution=lambda q: {
            "a-is-better": "The interval for A − B lies wholly above 0, despite the overlap.",
            "unsettled": "The interval for A − B contains 0, so either may be better.",
            "needs-pairs": "It depends on how often the systems disagree, which is not reported.",
        }[q.verdict],
    ),
    Choice(
        id="which-test-when",
        title="Choose the test",
        draw=_study,
        text="{story}. Which test is the first choice?",
        answer=lambda q: q.test,
        options=[
            Option(
                "mcnemar",
                "McNemar's exact test",
                "McNemar's test needs two systems on the same items, and compares only their "
                "accuracies. Does this story meet both conditions?",
            ),
            Option(
                "permutation",
                "The paired permutation test",
                lambda q: (
                    "That would work, but for this score you can have the exact p-value with no "
                    "shuffling. Which test gives it?"
                    if q.test == "mcnemar"
                    else "That test swaps two systems' answers to one item. Does any item here "
                    "have two answers?"
                ),
            ),
            Option(
                "two-proportions",
                "The z-test of two proportions",
                "That test needs two separate samples of items. How many samples are there here, "
                "and how many systems?",
            ),
            Option(
                "one-proportion",
                "The z-test of one proportion",
                "That test compares one measured score with a fixed number. How many scores are "
                "measured here?",
            ),
        ],
        hints=[
            "Are there two systems? If so, did they answer the same items?",
            "With shared items, the choice depends on whether the score is accuracy.",
        ],
        solution="{why}",
    ),
]
