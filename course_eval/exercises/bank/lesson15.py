"""Questions on ROC curves and calibration."""

from typing import Any

from course_eval.exercises.bank.mistakes import mistake
from course_eval.exercises.choice import Choice, Option
from course_eval.exercises.dice import Dice
from course_eval.exercises.number import Number
from course_eval.exercises.question import Inputs


def _scored(dice: Dice) -> dict[str, Any] | None:
    """Three positives and five negatives, with exactly one tie between the classes."""
    tied, *scores = (x / 20 for x in dice.sample([x for x in range(1, 20) if x != 10], 7))
    spam, ham = sorted([tied, *scores[:2]]), sorted([tied, *scores[2:]])
    wins = sum(s > h for s in spam for h in ham)
    lists = {
        f"{name}_scores": ", ".join(f"{x:.2f}" for x in values)
        for name, values in [("spam", spam), ("ham", ham)]
    }
    return {"spam": spam, "ham": ham, "wins": wins, **lists} if wins >= 8 else None


def _bins(dice: Dice) -> dict[str, Any]:
    """One bin is too low and one too high, so that a lost absolute value shows."""
    n1, n2 = dice.sample([100, 200, 400, 500], 2)
    p1, p2 = dice.integer(5, 25), dice.integer(80, 97)
    y1, y2 = p1 + dice.integer(3, 20), p2 - dice.integer(3, 25)
    counts = {"n1": n1, "n2": n2, "n": n1 + n2, "k1": n1 * y1 // 100, "k2": n2 * y2 // 100}
    return counts | {"p1": p1 / 100, "p2": p2 / 100, "y1": y1 / 100, "y2": y2 / 100}


def _weighted(q: Inputs, first: float, second: float) -> float:
    w1, w2 = q.steps(q.n1 / q.n, q.n2 / q.n)
    return w1 * first + w2 * second


def _change(dice: Dice) -> dict[str, Any]:
    copies, temperature = dice.integer(3, 30), dice.integer(15, 60) / 10
    change, moves = dice.pick(
        [
            (f"Each negative item in the test set is replaced by {copies} copies", "precision"),
            (f"All of its log odds are divided by {temperature:g}", "neither"),
        ]
    )
    return {"change": change, "moves": moves}


def _about_precision(q: Inputs) -> str:
    if q.moves == "precision":
        return "Each false positive is now there many times. What does that do to tp / (tp + fp)?"
    return "A probability of 0.5 is log odds of 0. Can the division move a score across 0?"


_ABOUT_AUC = "AUC is the share of positive-negative pairs in the right order. Has that changed?"

QUESTIONS = [
    Number(
        id="auc-from-scores",
        title="AUC by counting pairs",
        draw=_scored,
        text="A filter gives three spam emails the scores {spam_scores}. It gives five ham emails "
        "the scores {ham_scores}. With spam as the positive class, what is its **AUC**?",
        answer=lambda q: (q.wins + 0.5) / 15,
        mistakes=[
            mistake(
                "tie-as-loss",
                lambda q: q.wins / 15,
                "One spam and one ham have the same score, and you may have left that pair out of "
                "the count. How much does a tie count?",
            ),
            mistake(
                "tie-as-win",
                lambda q: (q.wins + 1) / 15,
                "You may have counted the tie as a whole pair in the right order. How much does a "
                "tie count?",
            ),
            mistake(
                "tie-dropped",
                lambda q: q.wins / 14,
                "You may have removed the tied pair. It stays among the pairs, and counts as half.",
            ),
            mistake(
                "wrong-positive-class",
                lambda q: 1 - (q.wins + 0.5) / 15,
                "That is the share of pairs in which the ham is higher. Which class is positive?",
            ),
            mistake(
                "accuracy-for-auc",
                lambda q: (sum(s > 0.5 for s in q.spam) + sum(h < 0.5 for h in q.ham)) / 8,
                "That is the accuracy at a threshold of 0.5. AUC uses no threshold: compare each "
                "spam with each ham.",
            ),
        ],
        hints=[
            "There are 3 × 5 = 15 pairs of one spam and one ham.",
            "For each spam, count the ham emails with a lower score. A tie counts as half.",
        ],
        solution="The spam is higher in {wins} of the 15 pairs, and one pair is tied. "
        "AUC = ({wins} + 0.5) / 15.",
    ),
    Number(
        id="calibration-error",
        title="Expected calibration error",
        draw=_bins,
        text="A model's probabilities fall into two bins. The first has {n1} items with a mean "
        "probability of {p1:.2f}, and {k1} of them are positive. The second has {n2} items with a "
        "mean probability of {p2:.2f}, and {k2} of them are positive. What is the **ECE**?",
        answer=lambda q: _weighted(q, q.y1 - q.p1, q.p2 - q.y2),
        mistakes=[
            mistake(
                "bins-not-weighted",
                lambda q: (q.y1 - q.p1 + q.p2 - q.y2) / 2,
                "You may have given both bins the same weight. Which has more items?",
            ),
            mistake(
                "gaps-added",
                lambda q: q.y1 - q.p1 + q.p2 - q.y2,
                "That is the sum of the two distances. Weight each by its bin's share of items.",
            ),
            mistake(
                "gaps-cancel",
                lambda q: abs(_weighted(q, q.p1 - q.y1, q.p2 - q.y2)),
                "One bin's probability is too low and the other's too high, and you may have let "
                "them cancel. Make each distance positive first.",
            ),
            mistake(
                "gaps-squared",
                lambda q: _weighted(q, (q.y1 - q.p1) ** 2, (q.p2 - q.y2) ** 2),
                "You may have squared the distances. The Brier score does that, but not ECE.",
            ),
        ],
        more_mistakes=[
            mistake(
                "gaps-keep-their-sign",
                lambda q: -abs(_weighted(q, q.p1 - q.y1, q.p2 - q.y2)),
                "ECE cannot be negative. Make each bin's distance positive before you add them.",
            ),
        ],
        never_right=["bins-not-weighted", "gaps-cancel"],
        hints=[
            "Find each bin's share of positives, and its distance from the mean probability.",
            "The shares are {y1:.2f} and {y2:.2f}. The weights are {n1} / {n} and {n2} / {n}.",
        ],
        solution="The shares of positives are {y1:.2f} and {y2:.2f}. ECE = ({n1} × "
        "|{p1:.2f} − {y1:.2f}| + {n2} × |{p2:.2f} − {y2:.2f}|) / {n}.",
    ),
    Choice(
        id="which-score-moves",
        title="Which score changes",
        draw=_change,
        text="A model flags an item when its probability is above 0.5. It has some true positives "
        "and some false positives. {change}. What happens to its AUC and its precision?",
        answer=lambda q: q.moves,
        options=[
            Option("neither", "Neither changes", _about_precision, "Said that neither changes"),
            Option(
                "precision",
                "Only the precision changes",
                _about_precision,
                "Said that the precision changes",
            ),
            Option("auc", "Only the AUC changes", _ABOUT_AUC, "Said that the AUC changes"),
            Option("both", "Both change", _ABOUT_AUC, "Said that both change"),
        ],
        hints=[
            "AUC depends only on how often a positive scores above a negative.",
            "Precision is tp / (tp + fp). Does either count change?",
        ],
        solution=lambda q: (
            "The same share of the pairs is in the right order, so the AUC stays. "
            + (
                "fp is multiplied and tp is not, so the precision falls."
                if q.moves == "precision"
                else "No score crosses 0, so the same items are flagged, with the same precision."
            )
        ),
    ),
]
