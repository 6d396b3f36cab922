"""A first question, to try the checker on."""

from typing import Any

from course_eval.exercises.bank.mistakes import mistake
from course_eval.exercises.dice import Dice
from course_eval.exercises.number import Number


def _test(dice: Dice) -> dict[str, Any]:
    n, wrong = 10 * dice.integer(8, 30), dice.integer(9, 35)
    return {"n": n, "wrong": wrong, "right": n - wrong}


QUESTIONS = [
    Number(
        id="first-score",
        title="A first score",
        draw=_test,
        text="A system labels {n} reviews, and gets {wrong} of them wrong. What share does it get "
        "**right**?",
        answer=lambda q: q.right / q.n,
        mistakes=[
            mistake(
                "error-rate",
                lambda q: q.wrong / q.n,
                "That is the share that it got wrong. How many reviews did it get right?",
            ),
            mistake(
                "count-for-share",
                lambda q: q.right,
                "That is how many it got right. A share is a part divided by the whole.",
            ),
        ],
        hints=["How many did it get right?", "Divide {right} by the number of reviews."],
        solution="It gets {n} − {wrong} = {right} right, and the share is {right} / {n}.",
    ),
]
