"""Questions on spam filters."""

from typing import Any

from course_eval.exercises.bank import rules, stories
from course_eval.exercises.bank.mistakes import mistake
from course_eval.exercises.dice import Dice
from course_eval.exercises.function import Function
from course_eval.exercises.number import Number


def _quiet_inbox(dice: Dice) -> dict[str, Any]:
    spam, ham = 100 * dice.integer(1, 6), 100 * dice.integer(40, 95)
    found, alarms = dice.integer(78, 97), dice.integer(2, 9)
    tp, fp = spam * found // 100, ham * alarms // 100
    return stories.outcomes(tp, fp, spam - tp, ham - fp, found=found, alarms=alarms)


def _reviews(dice: Dice) -> dict[str, Any]:
    tp, fp, fn = dice.integer(40, 130), dice.integer(15, 70), dice.integer(20, 80)
    return stories.outcomes(tp, fp, fn, 50 * dice.integer(9, 18) - tp - fp - fn)


def cautious_rule(words: list[str]) -> bool:
    return "remove" in words and "money" in words and "address" in words


def bold_rule(words: list[str]) -> bool:
    return True


QUESTIONS = [
    Number(
        id="fake-review-accuracy",
        title="Fake reviews: accuracy",
        draw=_reviews,
        text="A shop runs a detector on {n} product reviews. It calls {selected} of them fake, and "
        "is right about {tp} of those. In all, {relevant} of the reviews are fake. What is the "
        "detector's **accuracy**?",
        answer=lambda q: (q.tp + q.tn) / q.n,
        mistakes=[
            *stories.ACCURACY_MISTAKES,
            stories.FALSE_NEGATIVES_FORGOTTEN,
            stories.FALSE_POSITIVES_FORGOTTEN,
            stories.RECALL_FOR_ACCURACY,
        ],
        hints=[
            "Draw the contingency table. You have one cell, two totals, and the number of items.",
            "fp = {selected} − {tp} and fn = {relevant} − {tp}. The other reviews are tn.",
        ],
        solution="fp = {selected} − {tp} = {fp} and fn = {relevant} − {tp} = {fn}, so tn = {n} − "
        "{tp} − {fp} − {fn} = {tn}. Accuracy = (tp + tn) / n = ({tp} + {tn}) / {n}.",
    ),
    Number(
        id="spam-when-rare",
        title="A quiet inbox",
        draw=_quiet_inbox,
        text="A filter catches {found}% of spam, and wrongly flags {alarms}% of ham. An office "
        "gets {n:,} emails, of which {relevant} are spam. What **precision** should it expect?",
        answer=lambda q: q.tp / q.selected,
        mistakes=[
            *(
                each
                for each in stories.precision_mistakes("the filter", "spam emails")
                if each.name in ("transposed", "one-minus-false-positive-rate")
            ),
            mistake(
                "rates-for-counts",
                lambda q: q.found / (q.found + q.alarms),
                "That would hold if spam and ham were equally common. Turn each percentage into a "
                "number of emails first.",
            ),
            mistake(
                "alarms-from-all-email",
                lambda q: q.tp / (q.tp + q.n * q.alarms / 100),
                "You may have taken {alarms}% of all the emails. Only ham can be a false positive.",
            ),
        ],
        hints=[
            "Turn the percentages into emails. How many are ham?",
            "tp is {found}% of {relevant}, and fp is {alarms}% of {irrelevant:,}.",
        ],
        solution="tp = {found}% of {relevant} = {tp}, and fp = {alarms}% of {irrelevant:,} = {fp}. "
        "Precision = {tp} / ({tp} + {fp}).",
    ),
    Function(
        id="perfect-precision",
        title="A rule with perfect precision",
        draw=rules.draw,
        text="`words` lists the chosen words in one email, as in `ce.datasets.spam().words`. "
        "Among them are `remove`, `money`, `free` and `address`. Return `True` "
        f"to flag it as spam. Your rule is run on {rules.EMAILS} real emails, and must reach a "
        "**precision** of 1.",
        answer=cautious_rule,
        criterion=rules.perfect_precision,
        needs="computer",
        mistakes=[
            mistake("selects-nothing", lambda words: False, rules.SELECTS_NOTHING),
            mistake("selects-everything", lambda words: True, rules.SELECTS_EVERYTHING),
        ],
        hints=[
            "You need at least one true positive, and no false positive. Misses cost nothing.",
            'Start from `return "remove" in words`, and count the ham that it flags.',
            'Add more conditions with `and`. Try words such as "money", "free" and "address".',
        ],
        solution="Flag only when several signs of spam come together. Many such rules work.",
    ),
    Function(
        id="perfect-recall",
        title="A rule with perfect recall",
        draw=rules.draw,
        text="`words` lists the words in one email. Return `True` to flag it as spam. Your rule is "
        f"run on {rules.EMAILS} real emails, and must reach a **recall** of 1.",
        answer=bold_rule,
        criterion=rules.perfect_recall,
        needs="computer",
        mistakes=[
            mistake("selects-nothing", lambda words: False, rules.FINDS_NOTHING),
            mistake(
                "precision-for-recall",
                cautious_rule,
                rules.TOO_CAUTIOUS,
            ),
        ],
        hints=[
            "You need no false negative. False positives cost nothing.",
            "Does the rule have to look at the words at all?",
        ],
        solution="Flag everything. Then no spam can be missed, whatever the data.",
    ),
]
