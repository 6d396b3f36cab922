"""Questions on paired tests and intervals."""

from itertools import compress
from math import sqrt
from typing import Any

from scipy.special import ndtr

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


def _two_classifiers(dice: Dice) -> dict[str, Any] | None:
    drawn = _shared(dice)
    return drawn if 0.01 < _coin_p(drawn["only_a"], drawn["only_b"]) < 0.2 else None


def _unpaired(q: Inputs) -> tuple[float, float]:
    test = z_test_two_proportions(p1=q.right_a / q.n, n1=q.n, p2=q.right_b / q.n, n2=q.n)
    p1, p2 = round(q.right_a / q.n, 3), round(q.right_b / q.n, 3)
    return test.pvalue, z_test_two_proportions(p1=p1, n1=q.n, p2=p2, n2=q.n).pvalue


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


_SHUFFLE_CASES: list[Case] = [
    (["spam", "spam", "ham"], ["ham", "ham", "spam"], [True, False, True]),
    (["spam", "ham", "ham"], ["ham", "spam", "ham"], [False, False, False]),
    (["ham", "spam", "spam"], ["spam", "spam", "ham"], [True, True, True]),
    (["pos", "neg", "mixed", "pos"], ["neg", "mixed", "pos", "neg"], [False, True, True, False]),
]


def _tossed(dice: Dice, size: int) -> Case:
    """With three items or more, so that a pair of lists is never also a list of pairs."""
    labels, items = cases.classes(dice), range(max(size, 3))
    a, b = ([dice.pick(labels) for _ in items] for _ in range(2))
    return a, b, [dice.pick([True, False]) for _ in items]


def my_shuffle(a: list[str], b: list[str], heads: list[bool]) -> tuple[list[str], list[str]]:
    new_a, new_b = list(a), list(b)
    for i in range(len(a)):
        if heads[i]:
            new_a[i], new_b[i] = b[i], a[i]
    return new_a, new_b


QUESTIONS = [
    Number(
        id="shared-test-set-p",
        title="Two classifiers, one test set",
        draw=_two_classifiers,
        text="Two classifiers label the same {n:,} unrelated posts. A gets {right_a:,} right and B "
        "gets {right_b:,} right. There are {neither} posts that they both get wrong. Are they "
        "equally accurate? Give the exact two-sided **p-value** of the test that suits this "
        "experiment. You may use the package.",
        answer=lambda q: _coin_p(q.only_a, q.only_b),
        mistakes=[
            mistake(
                "unpaired-on-shared-items",
                _unpaired,
                "That looks like the two-proportion z-test, which assumes separate samples. Both "
                "saw the same posts. On how many is only A right, and on how many only B?",
            ),
            mistake(
                "one-tail",
                lambda q: _coin_p(q.only_a, q.only_b, alternative="greater"),
                "That may be one tail only. A lead as large for B would count as well.",
            ),
            mistake(
                "shared-errors-kept",
                lambda q: _coin_p(q.n - q.right_b, q.n - q.right_a),
                "You may have tossed a coin for every error. Posts that both get wrong favour "
                "neither classifier, so take them out of each one's errors first.",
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
            "The posts are shared, so fill in the table of both, only A, only B and neither.",
            "Each of B's errors is a post that only A gets right, or one that neither does.",
            "Only A is right on {only_a} and only B on {only_b}. Put the four counts in "
            "`ce.Agreement`, and take `.mcnemar().pvalue`.",
        ],
        solution="Only A is right on {n:,} − {right_b:,} − {neither} = {only_a} posts, and only B "
        "on {n:,} − {right_a:,} − {neither} = {only_b}. McNemar's test asks how often {tosses} "
        "tosses of a fair coin split at least that unevenly: `ce.Agreement(both={both}, "
        "only_a={only_a}, only_b={only_b}, neither={neither}).mcnemar()`.",
    ),
    Function(
        id="write-shuffle",
        title="Write the shuffle",
        draw=lambda dice: {"cases": [_SHUFFLE_CASES[0], *(_tossed(dice, n) for n in (3, 4, 6))]},
        text="`a` and `b` are lists of two systems' answers to the same items. `heads` has a coin "
        "for each item: `True` for heads, and `False` for tails. Swap an item's two answers on "
        "heads, and leave them on tails. Return the two new lists, as `(new_a, new_b)`.",
        answer=my_shuffle,
        mistakes=[
            mistake(
                "answer-overwritten",
                lambda a, b, heads: (my_shuffle(a, b, heads)[0], b),
                "On heads, both systems seem to get B's answer. Is A's answer overwritten before "
                "B gets it? After `new_a = a`, both names are the same list.",
                summary="Gave both systems B's answer",
            ),
            mistake(
                "only-b-changed",
                lambda a, b, heads: (a, my_shuffle(a, b, heads)[1]),
                "On heads, both systems seem to get A's answer. Is B's answer overwritten before "
                "A gets it?",
                summary="Gave both systems A's answer",
            ),
            mistake(
                "swapped-on-tails",
                lambda a, b, heads: my_shuffle(b, a, heads),
                "You seem to swap on tails, or to return B's list first. The test would still "
                "work, because the coin is fair. Here, swap on `True` and return A's list first.",
                valid=True,
                summary="Swapped on tails",
            ),
            mistake(
                "nothing-swapped",
                lambda a, b, heads: (a, b),
                "The lists come back unchanged. Do you return the new ones? Each coin is `True` or "
                "`False`, and not a word or a position.",
                summary="Swapped nothing",
            ),
            mistake(
                "everything-swapped",
                lambda a, b, heads: (b, a),
                "Every item seems to be swapped. `if heads:` looks at the whole list, but each "
                "item has a coin of its own.",
                summary="Swapped every item",
            ),
            mistake(
                "tails-dropped",
                lambda a, b, heads: (list(compress(b, heads)), list(compress(a, heads))),
                "The items with tails seem to be lost. They stay in the test set, with their "
                "answers as they were.",
                summary="Left out the items with tails",
            ),
            mistake(
                "pairs-for-lists",
                lambda a, b, heads: list(zip(*my_shuffle(a, b, heads), strict=True)),
                "The swaps are right, but you return a pair for each item. Return two lists: all "
                "of A's new answers, and all of B's.",
                summary="Returned a pair for each item",
            ),
        ],
        more_cases=[cases.designed_and_varied(_SHUFFLE_CASES[1:], _tossed)],
        hints=[
            "Start with two empty lists, and loop with `for i in range(len(a)):`.",
            "If `heads[i]` is true, `new_a` gets `b[i]` and `new_b` gets `a[i]`. What if not?",
        ],
        solution="An answer may move to the other system, but it never moves to another item. So "
        "the pairs stay together, and the gold labels stay where they are.",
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
        text="{story}. Which of these tests is the best choice?",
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
