"""Questions on scoring a language model."""

from typing import Any

from course_eval.exercises.bank.mistakes import mistake
from course_eval.exercises.choice import Choice, Option
from course_eval.exercises.dice import Dice
from course_eval.exercises.number import Number


def _answers(dice: Dice) -> dict[str, Any]:
    right, wrong = dice.integer(200, 400), dice.integer(25, 90)
    capitals, other = dice.integer(30, 90), dice.integer(30, 120)
    n = right + wrong + capitals + other
    return {"n": n, "right": right, "wrong": wrong, "capitals": capitals, "other": other}


def _prompts(dice: Dice) -> dict[str, Any]:
    """The prompt that wins on validation is not the one that wins on the test set."""
    chosen = dice.integer(740, 850)
    scores = {
        "test": chosen,
        "best_test": chosen + dice.integer(8, 19),
        "validation": chosen + dice.integer(25, 50),
        "parsed": chosen + dice.integer(55, 90),
    }
    return {"prompts": dice.integer(8, 30)} | {name: x / 1000 for name, x in scores.items()}


def _contaminated(dice: Dice) -> dict[str, Any]:
    percent = 5 * dice.integer(3, 9)
    measured = dice.integer(76, 92) / 100
    return {"percent": percent, "c": percent / 100, "measured": measured}


QUESTIONS = [
    Number(
        id="unparseable-answers",
        title="Score every answer",
        draw=_answers,
        text="A language model is asked {n} yes-or-no questions. It gives the right word {right} "
        "times in lower case, and {capitals} more times with a capital letter. It gives the wrong "
        "word {wrong} times. The other {other} answers are unparseable. Your parser ignores "
        "capitals. What **accuracy** should you report?",
        answer=lambda q: (q.right + q.capitals) / q.n,
        mistakes=[
            mistake(
                "unparseable-left-out",
                lambda q: (q.right + q.capitals) / (q.n - q.other),
                "That is the accuracy on the parsed answers only. The model was asked all {n}.",
            ),
            mistake(
                "capitals-wrong",
                lambda q: q.right / q.n,
                "You may have counted the answers with a capital as wrong. What does the parser "
                "do with them?",
            ),
            mistake(
                "capitals-and-unparseable-left-out",
                lambda q: q.right / (q.right + q.wrong),
                "You may have left out the answers with a capital, and the unparseable ones. "
                "Every question counts.",
            ),
            mistake(
                "unparseable-right",
                lambda q: 1 - q.wrong / q.n,
                "You may have counted only the wrong words as errors. An unparseable answer is "
                "not right either.",
            ),
            mistake(
                "unparseable-guessed",
                lambda q: (q.right + q.capitals + q.other / 2) / q.n,
                "That is what you would expect if a coin replaced each unparseable answer. This "
                "system has no coin, so count them as wrong.",
                valid=True,
            ),
        ],
        hints=[
            "Every question stays in the test set.",
            "Which of the four groups of answers does the parser turn into the right label?",
        ],
        solution="An unparseable answer counts as wrong. Accuracy = ({right} + {capitals}) / {n}.",
    ),
    Choice(
        id="which-prompt-score",
        title="Which score goes in the report?",
        draw=_prompts,
        text="You try {prompts} prompts, and prompt A is the best on the validation set. Out of "
        "curiosity you then run them all on the test set, where prompt B is the best. Which is "
        "the fair estimate for your system on new items?",
        answer="chosen-on-validation",
        options=[
            Option("chosen-on-validation", "{test:.3f}, A's score on all the test items"),
            Option(
                "best-on-test",
                "{best_test:.3f}, B's score on all the test items",
                "B was picked because it did well on these very items, so part of its score is "
                "luck. Which prompt was picked without the test set?",
                "Chose the prompt on the test set",
            ),
            Option(
                "validation-score",
                "{validation:.3f}, A's score on the validation set",
                "That is the highest of {prompts} scores on the items that were used to choose, "
                "so it is optimistically biased.",
                "Reported the validation score",
            ),
            Option(
                "parsed-only",
                "{parsed:.3f}, A's score on the test items whose answers could be parsed",
                "New items will get unparseable answers too, and those that parse may be the "
                "easy ones.",
                "Left out the unparseable answers",
            ),
        ],
        hints=[
            "A score is fair if its items played no part in any choice.",
            "The model must not choose the items either.",
        ],
        solution="A was chosen without the test set, so its score on all of that set is fair.",
    ),
    Number(
        id="accuracy-on-unseen-items",
        title="Allow for contamination",
        draw=_contaminated,
        text="A model has an accuracy of {measured:.2f} on a public test set. You find that "
        "{percent}% of the items were in its training data, and that it gets all of those right. "
        "What is its **accuracy on the other items**?",
        answer=lambda q: (q.measured - q.c) / (1 - q.c),
        mistakes=[
            mistake(
                "not-rescaled",
                lambda q: q.measured - q.c,
                "That is the share of all the items that are unseen and right. What share of the "
                "unseen items is it?",
            ),
            mistake(
                "score-scaled-down",
                lambda q: q.measured * (1 - q.c),
                "You may have taken {percent}% off the score. Remove the seen items from the right "
                "answers and from the total.",
            ),
            mistake(
                "seen-still-counted",
                lambda q: q.measured / (1 - q.c),
                "You may have removed the seen items from the total only. They are among the "
                "right answers too.",
            ),
            mistake(
                "formula-forwards",
                lambda q: q.c + (1 - q.c) * q.measured,
                "You may have put {measured:.2f} in as a. It is the measured accuracy, and a is "
                "what you must find.",
            ),
            mistake(
                "error-rate",
                lambda q: (1 - q.measured) / (1 - q.c),
                "That is the share of the unseen items that are wrong. How many are right?",
            ),
        ],
        hints=[
            "Imagine 100 items. How many are right, and how many of those were seen?",
            "Solve {measured:.2f} = {c:.2f} + (1 − {c:.2f}) × a for a.",
        ],
        solution="Take the seen items from the right answers and from the total: "
        "({measured:.2f} − {c:.2f}) / (1 − {c:.2f}).",
    ),
]
