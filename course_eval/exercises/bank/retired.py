"""Questions that no lesson sets today. Earlier editions and assignments still do."""

from functools import cache
from typing import Any

from course_eval.exercises.bank import cases, stories
from course_eval.exercises.bank.lesson04 import FILTER_STORY, inbox
from course_eval.exercises.bank.lesson09 import QUESTIONS_ASKED, signed
from course_eval.exercises.bank.mistakes import mistake
from course_eval.exercises.choice import Choice, Option
from course_eval.exercises.dice import Dice
from course_eval.exercises.function import Function
from course_eval.exercises.number import Number
from course_eval.exercises.observe import Case
from course_eval.power import power_mcnemar
from course_eval.significance import z_test_two_proportions

_power = cache(power_mcnemar)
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
        "z": signed(z),
        "sides": sides,
        "asked": QUESTIONS_ASKED[sides],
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


def _contest(dice: Dice) -> dict[str, Any] | None:
    many = dice.pick([True, False])
    n = 10_000 * dice.integer(20, 90) if many else 20 * dice.integer(2, 5)
    low = dice.decimal(0.7, 0.85, 3) if many else dice.integer(13, 16) / 20
    high = low + (dice.decimal(0.002, 0.004, 3) if many else dice.integer(1, 2) / 20)
    p = z_test_two_proportions(p1=high, n1=n, p2=low, n2=n).pvalue
    if not (0.001 < p < 0.03 if many else p > 0.12):
        return None
    return {"n": n, "low": low, "high": high, "p": p, "many": many}


_STUDIES = [
    (
        "paired",
        "Each of {n} translators works for a day with a new tool and for a day without it. You "
        "compare the words translated per hour",
    ),
    (
        "paired",
        "Two summarisers are both run on one set of {n} articles, and every summary gets a quality "
        "score. You compare the mean scores",
    ),
    (
        "welch",
        "You time {n} volunteers typing with one keyboard, and {n} other volunteers typing with "
        "another. You compare the mean times",
    ),
    (
        "welch",
        "You pick {n} essays from one college and {n} from a second college. You compare the "
        "essays' mean lengths",
    ),
    (
        "mean",
        "A reading test has a published national mean and standard deviation. You compare the "
        "mean score of {n} pupils with the national one",
    ),
    (
        "proportions",
        "One filter is tested on {many} emails and another on {many} different emails. You compare "
        "the shares that they get right",
    ),
]


_REASONS = {
    "paired": "Each item is measured twice, so the test works on the differences.",
    "welch": "The two groups are unrelated, and their spreads must be estimated. Groups of equal "
    "size are not pairs.",
    "mean": "There is one sample, and the population's mean and standard deviation are known.",
    "proportions": "Each item is simply right or wrong, and the two test sets are separate.",
}


def _study(dice: Dice) -> dict[str, Any]:
    test, story = dice.pick(_STUDIES)
    return {
        "test": test,
        "story": story.format(n=dice.integer(8, 28), many=50 * dice.integer(6, 30)),
    }


def _shuffle_cases(dice: Dice) -> dict[str, Any]:
    def gaps(size: int, most: int) -> list[float]:
        return [dice.integer(-most, most) / 100 for _ in range(size)]

    gap = dice.integer(3, 6) / 100
    return {
        "cases": [
            (gap, gaps(4, 2)),
            (gap, dice.shuffled([*gaps(2, 2), gap, -0.08])),
            (gap, gaps(9, 8)),
            (-gap, dice.shuffled([*gaps(3, 2), 0.07])),
            (gap, gaps(19, 7)),
        ]
    }


_SHUFFLE_CASES = [
    (0.05, [0.05]),
    (0.05, [0.01]),
    (0.05, [-0.05, 0.0, 0.01]),
    (-0.05, [0.01, 0.0, -0.05]),
    (-0.05, [0.06, -0.06, 0.06, -0.01]),
    (0.031, [0.029, 0.034, -0.03]),
    (0.0, [0.0, 0.02, -0.01]),
    (0.034, [0.032, -0.032, 0.036, -0.036]),
    (0.036, [0.038, -0.038, 0.034, -0.034]),
    (0.028, [-0.026, 0.026, 0.01]),
]


def _shuffles(dice: Dice, size: int) -> Case:
    return dice.integer(-8, 8) / 200, [dice.integer(-9, 9) / 200 for _ in range(size)]


def my_shuffle_p(observed: float, shuffled: list[float]) -> float:
    extreme = sum(abs(gap) >= abs(observed) for gap in shuffled)
    return (extreme + 1) / (len(shuffled) + 1)


def _planned(dice: Dice) -> dict[str, Any] | None:
    breaks, lead, n = dice.integer(20, 60), dice.integer(8, 19), 100 * dice.integer(8, 40)
    fixes = breaks + lead
    gain, disagreement = lead / 1000, (fixes + breaks) / 1000
    power = _power(n=n, gain=gain, disagreement=disagreement)
    drawn = {"fixes": fixes, "breaks": breaks, "n": n, "gain": gain, "d": disagreement}
    return drawn | {"power": power} if 0.2 < power < 0.75 else None


QUESTIONS = [
    Number(
        id="spam-recall",
        title="The spam filter: recall",
        draw=inbox,
        text=FILTER_STORY + "What is the filter's **recall** for spam?",
        answer=lambda q: q.tp / q.relevant,
        mistakes=stories.recall_mistakes("the filter", "spam emails"),
        more_mistakes=[stories.total_for_tp("the filter", "fn")],
        hints=[
            "The story never says how much spam there is. Work that out first.",
            "Every spam was either flagged or let through: {tp} + {fn}.",
        ],
        solution="There are {tp} + {fn} = {relevant} spam emails, so recall = tp / (tp + fn) = "
        "{tp} / {relevant}.",
    ),
    Number(
        id="spam-accuracy",
        title="The spam filter: accuracy",
        draw=inbox,
        text=FILTER_STORY + "What is the filter's **accuracy**?",
        answer=lambda q: (q.tp + q.tn) / q.n,
        mistakes=[
            *stories.ACCURACY_MISTAKES,
            mistake(
                "row-total-for-tn",
                lambda q: (q.tp + q.rejected) / q.n,
                "You may have counted every unflagged email as right. Were they all ham?",
            ),
        ],
        more_mistakes=[stories.FALSE_POSITIVES_FORGOTTEN],
        hints=[
            "Accuracy needs tn: the ham that was left alone.",
            "{rejected} emails were not flagged, and {fn} of them are spam.",
        ],
        solution="{n} − {selected} = {rejected} emails were not flagged, so tn = {rejected} − {fn} "
        "= {tn}. Accuracy = (tp + tn) / n = ({tp} + {tn}) / {n}.",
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
        id="what-the-gap-shows",
        title="Write the conclusion",
        draw=_contest,
        text="An old and a new system are each tested on their own {n:,} items. The old one scores "
        "{low:.3f} and the new one {high:.3f}. The two-sided p-value is {p:.3f}, and α is 0.05. "
        "Which conclusion is fair?",
        answer=lambda q: "real-but-small" if q.many else "cannot-tell",
        options=[
            Option(
                "real-but-small",
                "The test shows that the new system is better, but only a little.",
                "Compare the p-value with α. Could luck alone easily have opened this gap?",
            ),
            Option(
                "cannot-tell",
                "These test sets are too small to say which one is better.",
                "Compare the p-value with α. Would luck alone often open this gap on so many "
                "items?",
            ),
            Option(
                "not-significant-as-equal",
                "The test shows that the two systems are equally accurate.",
                "No p-value can show that two systems are equal: a real gap may be too small for "
                "the test to see. Compare the p-value with α, and look at the sizes.",
            ),
            Option(
                "significant-as-large",
                "The test shows that the new system is better by a long way.",
                "A p-value does not measure how large a gap is. First ask whether luck could "
                "explain the gap, and then look at the two accuracies for its size.",
            ),
        ],
        hints=[
            "There are two separate questions. Could the gap be luck? And how large is it?",
            "The p-value answers only the first. For the second, take {high:.3f} − {low:.3f}.",
        ],
        solution=lambda q: (
            f"The p-value is below α, so luck is a poor explanation. But the gap is only "
            f"{q.high - q.low:.3f}: with so many items, even a tiny gap is significant."
            if q.many
            else f"The p-value is above α, so luck could explain the gap. So could a real gain: "
            f"{q.n} items each are too few to tell."
        ),
    ),
    Choice(
        id="choose-the-test",
        title="Choose the test",
        draw=_study,
        text="{story}. Which test suits the data?",
        answer=lambda q: q.test,
        options=[
            Option(
                "paired",
                "The paired t-test",
                "That needs each value in one list to belong with one particular value in the "
                "other. Is any person or item measured twice here?",
            ),
            Option(
                "welch",
                "Welch's t-test",
                "That is for measurements on two unrelated groups. Are there two groups here, are "
                "they unrelated, and is each value more than just right or wrong?",
            ),
            Option(
                "mean",
                "The z-test of a mean",
                "That compares one sample with a population whose μ and σ are known. Does the "
                "story give you those?",
            ),
            Option(
                "proportions",
                "The z-test of two proportions",
                "That is for items that are each right or wrong, in two separate test sets. What "
                "is recorded for each item here?",
            ),
        ],
        hints=[
            "What is recorded for each item: a measurement, or only right or wrong?",
            "Is there one sample or two? If two, do the same people or items appear in both?",
        ],
        solution=lambda q: _REASONS[q.test],
    ),
    Function(
        id="write-shuffle-p",
        title="A p-value from shuffles",
        draw=_shuffle_cases,
        text="`observed` is A's score minus B's, and may be negative. `shuffled` is a list of that "
        "difference after each shuffle. Return the two-sided p-value of the permutation test.",
        answer=my_shuffle_p,
        decimals=3,
        mistakes=[
            mistake(
                "p-can-be-zero",
                lambda observed, gaps: sum(abs(x) >= abs(observed) for x in gaps) / len(gaps),
                "Your function seems to give 0 when no shuffle is extreme. The arrangement that "
                "you observed is one of the possible shuffles. Where should it be counted?",
            ),
            mistake(
                "one-added-on-top-only",
                lambda observed, gaps: (sum(abs(x) >= abs(observed) for x in gaps) + 1) / len(gaps),
                "You seem to count the observed arrangement as extreme, but not in the total.",
            ),
            mistake(
                "ties-left-out",
                lambda observed, gaps: (
                    (sum(abs(x) > abs(observed) for x in gaps) + 1) / (len(gaps) + 1)
                ),
                "You may be leaving out shuffles that tie with the observed difference. A p-value "
                "counts results *at least* as extreme.",
            ),
            mistake(
                "one-tail",
                lambda observed, gaps: (sum(x >= observed for x in gaps) + 1) / (len(gaps) + 1),
                "You seem to count only the shuffles that favour A. A two-sided test compares "
                "sizes, whatever the sign.",
            ),
            mistake(
                "sign-of-observed-kept",
                lambda observed, gaps: (
                    (sum(abs(x) >= observed for x in gaps) + 1) / (len(gaps) + 1)
                ),
                "This works while A is ahead. What does your comparison do when `observed` is "
                "negative?",
            ),
        ],
        more_cases=[cases.designed_and_varied(_SHUFFLE_CASES, _shuffles)],
        edge=lambda observed, shuffled: observed == 0,
        hints=[
            "Count the shuffles that are at least as far from 0 as `observed`. `abs` helps.",
            "The observed arrangement is one more shuffle, and it is an extreme one.",
        ],
        solution="Count the shuffles at least as far from 0, then add 1 to that count and to the "
        "total.",
    ),
    Number(
        id="chance-of-a-miss",
        title="Will the experiment notice?",
        draw=_planned,
        text="Out of every 1,000 items, a new parser in truth fixes {fixes} that the old one gets "
        "wrong, and breaks {breaks} that the old one gets right. You will compare them on {n:,} "
        "items, with McNemar's test at α = 0.05. What is the chance that you **fail** to get a "
        "significant win for the new parser? You may use the package.",
        answer=lambda q: 1 - q.power,
        mistakes=[
            mistake(
                "power-for-miss",
                lambda q: q.power,
                "That is the power: the chance of finding the gain. You are asked how often the "
                "experiment does not find it.",
            ),
            mistake(
                "level-for-miss",
                lambda q: (0.05, 0.95),
                "That comes from α alone, which is about a Type I error, with no gain. Here "
                "there is one, so start from the power.",
            ),
            mistake(
                "fixes-for-gain",
                lambda q: (1 - (p := _power(n=q.n, gain=q.fixes / 1000, disagreement=q.d)), p),
                "You may have taken every fixed item as gain. The broken ones count against it.",
            ),
            mistake(
                "fixes-for-disagreement",
                lambda q: (1 - (p := _power(n=q.n, gain=q.gain, disagreement=q.fixes / 1000)), p),
                "You may have counted only the fixed items as disagreements. On which other items "
                "is just one parser right?",
            ),
        ],
        needs="computer",
        hints=[
            "Find the gain and the disagreement, each as a share of all items.",
            "The gain is fixed minus broken, {gain:.3f}. The disagreement is their sum, {d:.3f}.",
            "`ce.power_mcnemar` gives the chance of success. You want the rest.",
        ],
        solution="The gain is ({fixes} − {breaks}) / 1,000 and the disagreement is ({fixes} + "
        "{breaks}) / 1,000. `ce.power_mcnemar(n={n}, gain={gain}, disagreement={d})` gives "
        "{power:.3f}, and the chance of a miss is 1 minus that.",
    ),
]
