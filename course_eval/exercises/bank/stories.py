"""Stories, and mistakes, that the questions of several lessons share."""

from typing import Any

from course_eval.exercises.bank.mistakes import mistake
from course_eval.exercises.dice import Dice
from course_eval.exercises.question import Mistake


def outcomes(tp: int, fp: int, fn: int, tn: int, **more: Any) -> dict[str, Any]:
    """The four counts, with the totals that a story gives in their place."""
    totals = {"selected": tp + fp, "rejected": fn + tn, "relevant": tp + fn, "irrelevant": fp + tn}
    return {"tp": tp, "fp": fp, "fn": fn, "tn": tn, "n": tp + fp + fn + tn, **totals, **more}


def labelled_items(dice: Dice, labels: list[str], size: int) -> tuple[list[str], list[str]]:
    """Gold labels, and the predictions of a system that is right more often than not."""
    gold = [dice.pick(labels) for _ in range(size)]
    return gold, [label if dice.integer(1, 3) == 1 else dice.pick(labels) for label in gold]


def precision_mistakes(system: str, positives: str) -> list[Mistake]:
    """The usual wrong precisions of ``system``, which looks for ``positives``."""
    return [
        mistake(
            "transposed",
            lambda q: q.tp / (q.tp + q.fn),
            f"That is the recall: it divides by all the real {positives}. Which items did "
            f"{system} itself pick out?",
        ),
        mistake(
            "wrong-positive-class",
            lambda q: q.tn / (q.tn + q.fn),
            f"That is the precision for the other class. The positives here are the {positives}.",
        ),
        mistake(
            "accuracy-for-precision",
            lambda q: (q.tp + q.tn) / q.n,
            f"That is the accuracy, which counts every item. Precision looks only at those that "
            f"{system} picked out.",
        ),
        mistake(
            "one-minus-false-positive-rate",
            lambda q: q.tn / (q.tn + q.fp),
            "That sets the false positives against all the real negatives. Precision sets them "
            f"against what {system} picked out, and never uses tn.",
        ),
        mistake(
            "selected-for-tp",
            lambda q: q.selected / q.relevant,
            f"You may have counted everything that {system} picked out as a true positive. How "
            "many of those picks were right?",
        ),
        mistake(
            "upside-down",
            lambda q: q.selected / q.tp,
            "A share cannot be above 1, so the fraction may be upside down. Which number is the "
            "part, and which is the whole?",
        ),
    ]


def recall_mistakes(system: str, positives: str) -> list[Mistake]:
    """The usual wrong recalls."""
    return [
        mistake(
            "transposed",
            lambda q: q.tp / (q.tp + q.fp),
            f"That is the precision: it divides by what {system} picked out. How many {positives} "
            "were there to find?",
        ),
        mistake(
            "wrong-positive-class",
            lambda q: q.tn / (q.tn + q.fp),
            f"That is the recall for the other class. The positives here are the {positives}.",
        ),
        mistake(
            "selected-for-tp",
            lambda q: q.selected / q.relevant,
            f"You may have counted everything that {system} picked out as found. How many of "
            f"those picks really were {positives}?",
        ),
        mistake(
            "share-missed",
            lambda q: q.fn / q.relevant,
            f"That is the share of the {positives} that were missed. Recall is the share found.",
        ),
        mistake(
            "divided-by-everything",
            lambda q: q.tp / q.n,
            f"You may have divided by all the items. Only the real {positives} could be found.",
        ),
    ]


ACCURACY_MISTAKES = [
    mistake(
        "accuracy-without-tn",
        lambda q: q.tp / (q.tp + q.fp + q.fn),
        "You may have left out the true negatives altogether. Rightly saying no is a right answer "
        "too. How many items does the story leave unmentioned?",
    ),
    mistake(
        "only-tp-right",
        lambda q: q.tp / q.n,
        "You may have counted only the true positives as right. Which other cell of the table "
        "holds right answers?",
    ),
    mistake(
        "precision-for-accuracy",
        lambda q: q.tp / q.selected,
        "That is the precision, which looks only at the items picked out. Accuracy counts every "
        "item.",
    ),
    mistake(
        "error-rate",
        lambda q: (q.fp + q.fn) / q.n,
        "That is the share of wrong answers. Accuracy is the share of right ones.",
    ),
]
FALSE_NEGATIVES_FORGOTTEN = mistake(
    "misses-forgotten",
    lambda q: 1 - q.fp / q.n,
    "You may have counted only the false positives as errors. Were all the real positives found?",
)
FALSE_POSITIVES_FORGOTTEN = mistake(
    "false-positives-forgotten",
    lambda q: 1 - q.fn / q.n,
    "You may have counted only the false negatives as errors. Was every selected item right?",
)
RECALL_FOR_ACCURACY = mistake(
    "recall-for-accuracy",
    lambda q: q.tp / q.relevant,
    "That is the recall, which looks only at the real positives. Accuracy counts every item.",
)


SHARE_WRONG = mistake(
    "share-wrong",
    lambda q: q.fp / q.selected,
    "That is the share of the selected items that are wrong. Precision is the share "
    "that are right.",
)


def total_for_tp(system: str, errors: str) -> Mistake:
    """Precision or recall with all the selected items as tp; ``errors`` is "fp" or "fn"."""
    return mistake(
        "total-for-tp",
        lambda q: q.selected / (q.selected + getattr(q, errors)),
        f"You may have taken {{selected}} as tp. That is everything that {system} selected, so it "
        "is tp + fp. How many of those were right?",
    )
