"""Questions on thresholds and tuning."""

from collections.abc import Callable
from itertools import product
from math import inf, nextafter
from typing import Any

from course_eval.exercises.bank import cases
from course_eval.exercises.bank.mistakes import mistake
from course_eval.exercises.choice import Choice, Option
from course_eval.exercises.dice import Dice
from course_eval.exercises.function import Function
from course_eval.exercises.number import Number
from course_eval.exercises.observe import Case
from course_eval.exercises.question import Inputs

_THRESHOLDS = (0.5, 1, 2, 4, 8)


def _probabilities(dice: Dice) -> dict[str, Any]:
    odds, cut = dice.pick([(0.25, 20), (1.5, 60), (3, 75)])
    percents = sorted([cut, cut, *(dice.integer(3, 98) for _ in range(12))])
    listed = ", ".join(f"{percent / 100:.2f}" for percent in percents)
    return {"T": odds, "cut": cut, "p": cut / 100, "percents": percents, "listed": listed}


def _tuning(dice: Dice) -> dict[str, Any] | None:
    level = dice.integer(700, 880)
    hill = [level + rise for rise in (0, 20, 32, 30, 12)]  # in thousandths
    validation, test = ([(x + dice.integer(-14, 14)) / 1000 for x in hill] for _ in range(2))
    best = validation.index(max(validation))
    if validation.count(max(validation)) > 1 or test[best] > validation[best]:
        return None
    rows = [
        f"| {t} | {v:.3f} | {x:.3f} |"
        for t, v, x in zip(_THRESHOLDS, validation, test, strict=True)
    ]
    table = "\n".join(["| T | F1 on validation | F1 on test |", "|-:|-:|-:|", *rows])
    return {
        "validation": validation,
        "test": test,
        "best": best,
        "T": _THRESHOLDS[best],
        "table": table,
    }


def _move(dice: Dice) -> dict[str, Any]:
    low, high, up = dice.integer(1, 5), dice.integer(6, 40), dice.pick([True, False])
    old, new = (low, high) if up else (high, low)
    return {"old": old, "new": new, "up": up, "effect": "fewer" if up else "more"}


def _score_cases(dice: Dice) -> dict[str, Any]:
    drawn = []
    for n in (3, 4, 5, 8, 12):
        scores = [dice.integer(-3, 4) for _ in range(n)]
        gold = ["spam", *(dice.pick(["spam", "ham"]) for _ in range(n - 1))]
        drawn.append((gold, scores, dice.pick(scores)))
    return {"cases": drawn}


def _curve(dice: Dice) -> dict[str, Any] | None:
    """Points on a grid of twentieths. Precision dips below the target once, and then recovers."""
    recalls = sorted(dice.sample(range(3, 20), 7))
    target, dip = dice.integer(13, 17), dice.integer(1, 3)
    rises = [dice.integer(1, 3) for _ in range(dip)]
    falls = dice.sample(range(1, 8), 5 - dip)
    precisions = [
        *(target + rise for rise in sorted(rises, reverse=True)),
        target - 1,
        target + 1,
        *(target - fall for fall in sorted(falls)),
    ]
    # A lower threshold cannot take a false positive back. These are in proportion to fp.
    wrong = [r * (20 - p) / p for r, p in zip(recalls, precisions, strict=True)]
    if wrong != sorted(wrong):
        return None
    points = [(r / 20, p / 20) for r, p in zip(recalls, precisions, strict=True)]
    spam = 20 * dice.integer(6, 40)
    return {
        "points": points,
        "target": target / 20,
        "spam": spam,
        "recall": points[dip + 1][0],
        "precision": points[dip + 1][1],
        "before_dip": points[dip - 1][0],
        "after": points[dip + 2][0],
    }


def _curve_question(q: Inputs) -> str:
    points = "\n".join(f"recall {r:.2f}, precision {p:.2f}" for r, p in q.points)
    return (
        f"A validation set has {q.spam} spam emails. Each dot on this curve is one threshold of a "
        f"filter. You need a precision of at least {q.target:.2f}, and you choose the dot that "
        "catches the most spam with that precision. How many **false negatives** does it have?"
        f"\n\n```precision-recall\n{points}\n```"
    )


_RECALL_CASES = [
    (["spam"], [0.3], 0.25),
    (["spam"], [0.25], 0.25),
    (["spam", "ham", "spam"], [2.5, 1.0, -0.5], 0),
    (["spam", "ham", "spam"], [-0.5, 1.0, 2.5], 0),
    (["ham", "spam", "spam"], [1.5, 1.5, -1.0], 0.5),
    (["spam", "ham", "ham"], [1.5, 1.5, 1.5], 0.5),
    (["spam", "spam", "spam"], [-0.7, -0.2, 0.0], -0.4),
    (["spam", "spam", "ham"], [0.701, 0.699, 3.0], 0.7),
    (["ham", "spam"], [-3.0, 2.0], 9.5),
    (["ham", "spam"], [-3.0, 2.0], -9.5),
    (["spam", "spam"], [0.3331, 0.3339], 0.3335),
    (["ham", "spam"] * 7, [0.5, 1.5] * 6 + [2.0, -1.0], 0),
]


def _scored_emails(dice: Dice, size: int) -> Case:
    gold = dice.shuffled(["spam", *(dice.pick(["spam", "ham"]) for _ in range(size))])
    scores = [dice.integer(-10, 10) / 4 for _ in gold]
    return cases.fresh(gold), scores, dice.pick([dice.pick(scores), dice.decimal(-2, 2, 1)])


def recall_at(gold: list[str], scores: list[float], threshold: float) -> float:
    selected = [label for label, score in zip(gold, scores, strict=True) if score > threshold]
    return selected.count("spam") / gold.count("spam")


def _precision_at(gold: list[str], scores: list[float], threshold: float) -> float:
    found = recall_at(gold, scores, threshold) * gold.count("spam")
    return found / sum(score > threshold for score in scores)


def best_threshold(
    gold: list[str], scores: list[float], thresholds: list[float]
) -> tuple[float, float]:
    f1_at = {}
    for threshold in thresholds:
        flagged = [label for label, score in zip(gold, scores, strict=True) if score > threshold]
        tp, fp = flagged.count("spam"), flagged.count("ham")
        fn = gold.count("spam") - tp
        f1_at[threshold] = 2 * tp / (2 * tp + fp + fn)
    best = max(thresholds, key=lambda threshold: f1_at[threshold])
    return best, f1_at[best]


def _tuning_case(dice: Dice, size: int) -> Case:
    """Emails, and thresholds in no order, of which just one has the highest F1."""
    while True:
        gold, scores, _ = _scored_emails(dice, size)
        thresholds = [x / 4 for x in dice.sample(range(-11, 11), dice.integer(2, 5))]
        f1 = [best_threshold(gold, scores, [threshold])[1] for threshold in thresholds]
        if f1.count(max(f1)) == 1:
            return gold, scores, thresholds


_TUNING_CASES = [
    (["spam"], [0.5], [2]),
    (["ham", "spam"], [1.0, 2.0], [1.0, 0]),
    (["spam", "ham"], [0.27, 0.1], [0.26, 0]),
    (["spam"] * 9 + ["ham"] * 4, [3.0] * 9 + [2.0, 1.0, 0.0, 0.0], [1.5, 0.5]),
    (["spam"] * 9 + ["ham"] * 4, [3.0] * 9 + [2.0, 1.0, 0.0, 0.0], [0.5, 1.5]),
    (["spam"] * 12 + ["ham"] * 4, [3.0] * 12 + [2.0, 2.0, 2.0, 1.0], [0.5, 1.5]),
    (["spam"] * 12 + ["ham"] * 4, [3.0] * 12 + [2.0, 2.0, 2.0, 1.0], [1.5, 0.5]),
    (["spam", "ham"], [0.701, 0.699], [0, 0.7, 1]),
    (["spam", "ham"], [0.3339, 0.3331], [0.3335, -1]),
    (["spam", "ham"], [1.5, 0.5], [-1, 0.5]),
    (["spam", "spam"], [-0.5, 2.0], [0, -0.5, -1.125]),
    (["ham", "spam", "spam"], [1.5, 1.5, 1.5], [1.5, 0]),
    (["ham", "spam", "ham", "spam"], [-2.0, 1.0, 0.0, 3.0], [2, -3, -1, 4, 0.5]),
    (["ham", "spam"] * 7, [0.5, 1.5] * 6 + [2.0, 1.25], [*range(13, 1, -1), 0, 1]),
]


def _tuned_for(score: Callable[[int, int, int, int], float]) -> Callable[..., tuple[float, float]]:
    """The search, with another function of tp, fp, fn and tn in the place of F1."""

    def wrong(gold: list[str], scores: list[float], thresholds: list[float]) -> tuple[float, float]:
        found = {}
        for threshold in thresholds:
            pairs = [(x > threshold, label) for label, x in zip(gold, scores, strict=True)]
            found[threshold] = score(*map(pairs.count, product([True, False], ["spam", "ham"])))
        return max(found.items(), key=lambda pair: pair[1])

    return wrong


def _at_least(gold: list[str], scores: list[float], thresholds: list[float]) -> tuple[float, float]:
    return best_threshold(gold, [nextafter(score, inf) for score in scores], thresholds)


QUESTIONS = [
    Number(
        id="odds-threshold",
        title="Apply a threshold on the odds",
        draw=_probabilities,
        text="A filter flags an email when Pr(spam | d) / Pr(ham | d) > T, with T = {T}. These are "
        "the values of Pr(spam | d) for some emails. How many are flagged?\n\n{listed}",
        decimals=0,
        answer=lambda q: sum(x > q.cut for x in q.percents),
        mistakes=[
            mistake(
                "odds-as-probability",
                lambda q: sum(x > 100 * q.T for x in q.percents),
                "You may have compared the probabilities with T itself. T is a limit on the odds, "
                "p / (1 − p). Which p has odds of {T}?",
            ),
            mistake(
                "at-least-for-above",
                lambda q: sum(x >= q.cut for x in q.percents),
                "Look again at the emails whose odds are exactly T. Is the rule > or ≥?",
            ),
            mistake(
                "threshold-ignored",
                lambda q: sum(x > 50 for x in q.percents),
                "That is how many are more likely spam than ham, which is the rule for T = 1.",
            ),
        ],
        hints=[
            "An email with probability p has odds p / (1 − p).",
            "The odds equal T when p = T / (1 + T).",
            "So count the probabilities that are above {p}.",
        ],
        solution="Odds of {T} mean a probability of {T} / (1 + {T}) = {p}. Count the values above "
        "that; those that equal it are not flagged.",
    ),
    Number(
        id="read-pr-curve",
        title="Read the curve",
        draw=_curve,
        text=_curve_question,
        decimals=0,
        answer=lambda q: round(q.spam * (1 - q.recall)),
        mistakes=[
            mistake(
                "stopped-at-first-dip",
                lambda q: round(q.spam * (1 - q.before_dip)),
                "You may have stopped where precision first falls below {target:.2f}. Precision "
                "can rise again. Is any dot further to the right high enough?",
            ),
            mistake(
                "target-not-met",
                lambda q: round(q.spam * (1 - q.after)),
                "You may have gone one dot too far. Is its precision at least {target:.2f}?",
            ),
            mistake(
                "true-positives",
                lambda q: round(q.spam * q.recall),
                "That is the spam that the right dot catches. The false negatives are the rest.",
            ),
            mistake(
                "axes-swapped",
                lambda q: round(q.spam * (1 - q.precision)),
                "You may have used the dot's precision. Which axis shows the share of the spam "
                "that is caught?",
            ),
            mistake(
                "target-for-recall",
                lambda q: round(q.spam * (1 - q.target)),
                "You may have used {target:.2f} as the recall. It only says which dots you may "
                "choose. Read the recall of your dot from the curve.",
            ),
        ],
        hints=[
            "Follow the line at precision {target:.2f} across. Which dots lie above it?",
            "Of those dots, the one furthest to the right has the highest recall.",
            "Its recall is {recall:.2f}. What share of the spam does it not catch?",
        ],
        solution="Of the dots with a precision of at least {target:.2f}, the one furthest to the "
        "right has recall {recall:.2f}. The rest of the spam gets through, so fn = {spam} × "
        "(1 − {recall:.2f}).",
    ),
    Function(
        id="write-recall-at",
        title="Recall at a threshold",
        draw=_score_cases,
        text='`gold` has `"spam"` or `"ham"` for each email, and `scores` its log '
        "odds. An email is flagged when its score is above `threshold`. Return the recall of "
        "spam, in plain Python.",
        answer=recall_at,
        mistakes=[
            mistake(
                "at-least-for-above",
                lambda gold, scores, threshold: recall_at(gold, scores, nextafter(threshold, -inf)),
                "Look at the scores that equal the threshold. Should they be flagged?",
            ),
            mistake(
                "transposed",
                _precision_at,
                "That seems to be the precision. What does recall divide by?",
            ),
            mistake(
                "below-for-above",
                lambda gold, scores, threshold: recall_at(gold, [-s for s in scores], -threshold),
                "You seem to flag the low scores. A high score means more likely spam.",
            ),
        ],
        more_mistakes=[
            mistake(
                "ham-counted",
                lambda gold, scores, threshold: (
                    sum(x > threshold for x in scores) / gold.count("spam")
                ),
                "You seem to count every flagged email. Only flagged spam is a true positive.",
            ),
            mistake(
                "divided-by-everything",
                lambda gold, scores, threshold: (
                    recall_at(gold, scores, threshold) * gold.count("spam") / len(gold)
                ),
                "You seem to divide by all the emails. Only the spam could be found.",
            ),
            mistake(
                "label-found-by-score",
                lambda gold, scores, threshold: (
                    sum(x > threshold and gold[scores.index(x)] == "spam" for x in scores)
                    / gold.count("spam")
                ),
                "You may be finding each label with `scores.index`. When two emails have the same "
                "score, that finds the first one twice. Use `zip(gold, scores)`.",
            ),
        ],
        more_cases=[cases.designed_and_varied(_RECALL_CASES, _scored_emails)],
        hints=[
            "Go through `zip(gold, scores)`, and count the spam whose score is above "
            "the threshold.",
            'Divide by `gold.count("spam")`.',
        ],
        solution="Select the scores above the threshold, and see what share of the spam they hold.",
    ),
    Choice(
        id="moving-the-threshold",
        title="What is certain?",
        draw=_move,
        text="A filter flags an email when its odds of spam are above T. T is changed from {old} "
        "to {new}. The model and the emails stay the same. Which of these is **certain**?",
        answer=lambda q: "recall-cannot-rise" if q.up else "recall-cannot-fall",
        options=[
            Option(
                "recall-cannot-rise",
                "Recall falls or stays the same.",
                "Does the new T flag more emails, or fewer? Can a spam that was caught now escape?",
            ),
            Option(
                "recall-cannot-fall",
                "Recall rises or stays the same.",
                "Does the new T flag more emails, or fewer? Can a spam that escaped now be caught?",
            ),
            Option(
                "precision-is-certain",
                lambda q: f"Precision {'rises' if q.up else 'falls'} or stays the same.",
                "That is usual, but not certain: what if every email that changes side is spam? "
                "Look for the score whose denominator cannot change.",
            ),
            Option(
                "f1-is-certain",
                "F1 rises or stays the same.",
                "F1 peaks somewhere, and the story does not say where. Look for the score whose "
                "denominator cannot change.",
            ),
        ],
        hints=[
            "With T = {new}, the filter flags {effect} emails, or the same ones.",
            "Recall is tp over the number of gold positives, and that number is fixed.",
        ],
        solution="The new T can only flag {effect} emails, so tp can move only one way while "
        "tp + fn stays fixed. In precision, tp + fp can change too, so it can rise or fall.",
    ),
    Function(
        id="write-best-threshold",
        title="Tune the threshold",
        draw=lambda dice: {"cases": [_tuning_case(dice, size) for size in (3, 4, 5, 7, 11)]},
        text='`gold` has `"spam"` or `"ham"` for each validation email, and `scores` its log odds. '
        "An email is flagged when its score is above the threshold. One value in the list "
        "`thresholds` has the highest F1 for spam. Return the pair `(threshold, its F1)`. Use "
        "F1 = 2tp / (2tp + fp + fn).",
        answer=best_threshold,
        mistakes=[
            mistake(
                "at-least-for-above",
                _at_least,
                "Look at the scores that equal a threshold. Should they be flagged?",
            ),
            mistake(
                "accuracy-for-f1",
                _tuned_for(lambda tp, fp, fn, tn: (tp + tn) / (tp + fp + fn + tn)),
                "You seem to choose by accuracy. Does tn come into F1?",
            ),
            mistake(
                "recall-for-f1",
                _tuned_for(lambda tp, fp, fn, tn: tp / (tp + fn)),
                "You seem to choose by recall, which a low threshold always wins. Count the false "
                "positives too.",
            ),
            mistake(
                "last-threshold",
                lambda gold, scores, thresholds: best_threshold(gold, scores, thresholds[-1:]),
                "You seem to return the last threshold. Keep a new one only if its F1 is higher "
                "than the best so far.",
                summary="Returned the last threshold and not the best",
            ),
            mistake(
                "first-threshold",
                lambda gold, scores, thresholds: best_threshold(gold, scores, thresholds[:1]),
                "You seem to return the first threshold. Is your `return` inside the loop?",
                summary="Returned the first threshold and not the best",
            ),
        ],
        more_mistakes=[
            mistake(
                "pair-swapped",
                lambda *case: best_threshold(*case)[::-1],
                "Both values are right. Return the threshold first, and then its F1.",
                summary="Returned the F1 before the threshold",
            ),
            mistake(
                "threshold-only",
                lambda *case: best_threshold(*case)[0],
                "That is the right threshold. Return its F1 too, as in `return threshold, f1`.",
                summary="Returned the threshold without its F1",
            ),
            mistake(
                "f1-only",
                lambda *case: best_threshold(*case)[1],
                "That is the highest F1. Return its threshold too, as in `return threshold, f1`.",
                summary="Returned the F1 without its threshold",
            ),
        ],
        more_cases=[cases.designed_and_varied(_TUNING_CASES, _tuning_case)],
        edge=lambda gold, scores, thresholds: max(scores) <= min(thresholds),
        hints=[
            "Write the part for one threshold first: count tp, fp and fn, and work out F1.",
            "Put that in a loop over `thresholds`. Set the three counts back to 0 each time.",
            "Start with `best_f1 = -1`. When an F1 is higher, remember it and its threshold.",
        ],
        solution="Score each threshold on the validation emails, and keep the best.",
    ),
    Number(
        id="tune-then-test",
        title="Which number goes in the report?",
        draw=_tuning,
        text="Somebody has run a filter with five thresholds on both held-out parts. You must "
        "choose T properly, and report how well the filter does on new email. Which **F1** do you "
        "report?\n\n{table}",
        answer=lambda q: q.test[q.best],
        mistakes=[
            mistake(
                "tuned-on-test",
                lambda q: max(q.test),
                "That is the best of the test scores, so the test set chose T. Which column is for "
                "choosing?",
            ),
            mistake(
                "validation-reported",
                lambda q: max(q.validation),
                "That is the right row, but the best of several scores tends to be too high. Which "
                "column played no part in the choice?",
            ),
            mistake(
                "not-tuned",
                lambda q: q.test[1],
                "That is an honest score for T = 1, but it skips the tuning. Which T does the "
                "validation data prefer?",
            ),
        ],
        hints=[
            "Cover up the test column, and choose T.",
            "Validation prefers T = {T}. Now uncover one number.",
        ],
        solution="Validation F1 is highest at T = {T}. Report the test F1 in that row, even though "
        "another row's is higher.",
    ),
]
