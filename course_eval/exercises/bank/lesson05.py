"""Questions on F1 and F-beta."""

import math
from typing import Any

from course_eval.exercises.bank import cases, stories
from course_eval.exercises.bank.mistakes import mistake
from course_eval.exercises.choice import Choice, Option
from course_eval.exercises.dice import Dice
from course_eval.exercises.function import Function
from course_eval.exercises.number import Number
from course_eval.exercises.observe import Case
from course_eval.exercises.question import Inputs

_TASKS = [
    (
        "A tool flags scans for a doctor to check. A missed tumour is far worse than a "
        "needless check",
        "F2",
    ),
    (
        "A tool gathers studies for a review. Leaving one out is far worse than reading an extra",
        "F2",
    ),
    ("A tool deletes spam unseen. Losing a real email is far worse than seeing some spam", "F0.5"),
    (
        "A tool flags faulty sentences and rewrites them. Spoiling a good one is far worse than "
        "leaving a bad one",
        "F0.5",
    ),
]


def _lopsided(dice: Dice) -> dict[str, Any]:
    tp = dice.integer(30, 90)
    fp, fn = dice.shuffled([dice.integer(4, 18), dice.integer(40, 110)])
    beta = dice.pick([0.5, 2, 3])
    scores = {"p": tp / (tp + fp), "r": tp / (tp + fn), "beta": beta, "squared": beta**2}
    return stories.outcomes(tp, fp, fn, dice.integer(200, 600), **scores)


def _f(q: Inputs, p: float, r: float, weight: float, factor: float | None = None) -> float:
    """F with ``weight`` for β², and with any ``factor`` on top in place of 1 + β²."""
    p, r = q.steps(p, r)
    top, bottom = q.steps((factor or 1 + weight) * p * r, weight * p + r)
    return top / bottom


def _weighted(q: Inputs, weight: float, factor: float | None = None) -> float:
    return _f(q, q.p, q.r, weight, factor)


def _selected_for_tp(q: Inputs) -> float:
    return _f(q, q.selected / (q.selected + q.fp), q.selected / (q.selected + q.fn), q.squared)


def _task(dice: Dice) -> dict[str, Any]:
    story, score = dice.pick(_TASKS)
    return {"story": story, "score": score, "systems": dice.integer(3, 20)}


def _score_cases(dice: Dice) -> dict[str, Any]:
    betas = [2, 0.5, 1, 3, 2, 1.5]
    drawn = [(dice.decimal(0.1, 0.9, 1), dice.decimal(0.1, 0.9, 1), beta) for beta in betas]
    return {"cases": [*drawn, (1.0, 0.0, 1), (0.0, 0.0, 1)]}


_SCORE_CASES = [
    (1.0, 1.0, 2),
    (0.4, 0.4, 0.5),
    (1.0, 0.25, 2),
    (0.25, 1.0, 0.5),
    (0.02, 0.04, 1),
    (0.93, 0.08, 10),
    (0.0149, 0.8351, 0.25),
    (0.8351, 0.0149, 0.25),
    (0.0149, 0.8351, 3),
    (0.5, 0.9, 0.125),
    (0.002, 0.003, 1),
    (0.0, 0.6, 2),
    (0.6, 0.0, 0.5),
    (0, 0, 2),
]


def _scores(dice: Dice, size: int) -> Case:
    return dice.decimal(0.01, 1, 2), dice.decimal(0.01, 1, 2), dice.integer(1, size + 3) / 4


def my_f_beta(p: float, r: float, beta: float) -> float:
    if p == 0 and r == 0:
        return 0.0
    return (1 + beta**2) * p * r / (beta**2 * p + r)


_REVERSED = "β² seems to be on the wrong term. A β above 1 should pull the result towards recall."
_NOT_SQUARED = "You may have used β itself. Look again at the power on β, above and below the line."

QUESTIONS = [
    Number(
        id="f1-from-a-story",
        title="F1 of a name finder",
        draw=_lopsided,
        text="A text of {n} words has {relevant} names in it. A system marks {selected} words as "
        "names, and {tp} of them really are. What is its **F1**?",
        answer=lambda q: _weighted(q, 1),
        mistakes=[
            mistake("ordinary-mean", lambda q: sum(q.steps(q.p, q.r)) / 2),
            mistake("two-lost", lambda q: _weighted(q, 1, factor=1)),
            mistake(
                "geometric-mean",
                lambda q: math.sqrt(math.prod(q.steps(q.p, q.r))),
                "That is the geometric mean. F1 averages 1 / P and 1 / R, with no square root.",
            ),
            mistake("totals-for-errors", lambda q: 2 * q.tp / (2 * q.tp + q.selected + q.relevant)),
            mistake(
                "accuracy-for-f1",
                lambda q: (q.tp + q.tn) / q.n,
                "That is the accuracy. F1 never uses the true negatives.",
            ),
        ],
        more_mistakes=[
            mistake("precision-for-f1", lambda q: q.p),
            mistake("recall-for-f1", lambda q: q.r),
        ],
        hints=[
            "Find the precision and the recall first.",
            "P = {tp} / {selected} and R = {tp} / {relevant}. Now take 2PR / (P + R).",
        ],
        solution="P = {tp} / {selected} = {p:.4f} and R = {tp} / {relevant} = {r:.4f}. F1 = "
        "2PR / (P + R), or from the counts, 2 × {tp} / (2 × {tp} + {fp} + {fn}).",
    ),
    Number(
        id="f-beta-from-a-story",
        title="Weigh the errors",
        draw=_lopsided,
        text="A fraud detector raises {selected} alarms, of which {fp} are false, and it misses "
        "{fn} frauds. What is its **F-beta** with β = {beta}?",
        answer=lambda q: _weighted(q, q.squared),
        mistakes=[
            mistake("beta-reversed", lambda q: _f(q, q.r, q.p, q.squared), _REVERSED),
            mistake("beta-not-squared", lambda q: _weighted(q, q.beta), _NOT_SQUARED),
            mistake(
                "beta-ignored",
                lambda q: _weighted(q, 1),
                "That is F1, which is for β = 1. Where does β = {beta} go in the formula?",
            ),
            mistake(
                "selected-for-tp",
                _selected_for_tp,
                "You may have taken all {selected} alarms as true positives. How many were true?",
            ),
        ],
        more_mistakes=[
            mistake(
                "factor-lost",
                lambda q: _weighted(q, q.squared, factor=1),
                "You may have left out the factor 1 + β² on top. F must lie between precision and "
                "recall.",
            ),
            mistake(
                "top-not-squared",
                lambda q: _weighted(q, q.squared, factor=1 + q.beta),
                "You may have put 1 + β on top. β is squared there too.",
            ),
        ],
        hints=[
            "Start with tp, then precision P and recall R.",
            "tp = {tp}, so P = {p:.4f} and R = {r:.4f}.",
            "F = (1 + β²)PR / (β²P + R), with β² = {squared}.",
        ],
        solution="tp = {selected} − {fp} = {tp}, P = {p:.4f}, R = {r:.4f} and β² = {squared}. F = "
        "(1 + {squared}) × {p:.4f} × {r:.4f} / ({squared} × {p:.4f} + {r:.4f}).",
    ),
    Choice(
        id="which-beta",
        title="Choose β",
        draw=_task,
        text="{story}. You must rank {systems} such tools by one score. Which?",
        answer=lambda q: q.score,
        options=[
            Option("F2", "F2", "A β above 1 favours recall. Is a false negative the worse error?"),
            Option(
                "F0.5",
                "F0.5",
                "A β below 1 favours precision. Is a false positive the worse error?",
            ),
            Option("F1", "F1", "F1 weighs precision and recall equally. Does the story?"),
            Option(
                "one-score-alone",
                lambda q: "Recall alone" if q.score == "F2" else "Precision alone",
                "That is about the worse error, but a useless rule would win. Which score gives "
                "that error more weight, and still counts the other?",
            ),
        ],
        hints=[
            "Is the worse error a false positive, or a false negative?",
            "In the formula from the counts, β² multiplies fn.",
        ],
        solution=lambda q: (
            f"False {'negatives' if q.score == 'F2' else 'positives'} cost more here. {q.score} "
            "gives them more weight, and still counts the other error."
        ),
    ),
    Function(
        id="write-f-beta",
        title="F-beta from precision and recall",
        draw=_score_cases,
        text="`p` is a precision and `r` a recall. Return F-beta, in plain Python. If both are 0, "
        "return 0.",
        answer=my_f_beta,
        decimals=3,
        mistakes=[
            mistake("beta-reversed", lambda p, r, beta: my_f_beta(r, p, beta), _REVERSED),
            mistake(
                "beta-not-squared", lambda p, r, beta: my_f_beta(p, r, beta**0.5), _NOT_SQUARED
            ),
            mistake(
                "beta-ignored",
                lambda p, r, beta: my_f_beta(p, r, 1),
                "Your function seems to give F1 whatever `beta` is.",
            ),
            mistake(
                "factor-lost",
                lambda p, r, beta: my_f_beta(p, r, beta) / (1 + beta**2),
                "With p = r the result should equal both. Has a factor gone missing on top?",
            ),
            mistake(
                "divides-by-zero",
                lambda p, r, beta: (1 + beta**2) * p * r / (beta**2 * p + r),
                "The formula is right. Now deal with both being 0 before you divide.",
            ),
        ],
        more_mistakes=[
            mistake(
                "top-not-squared",
                lambda p, r, beta: my_f_beta(p, r, beta) * (1 + beta) / (1 + beta**2),
                "You seem to have 1 + β on top. β is squared there too.",
            ),
            mistake(
                "beta-doubled",
                lambda p, r, beta: my_f_beta(p, r, (2 * beta) ** 0.5),
                "You seem to have `beta * 2`. A square needs two stars: `beta**2`.",
            ),
        ],
        more_cases=[cases.designed_and_varied(_SCORE_CASES, _scores)],
        edge=lambda p, r, beta: p == 0 or r == 0,
        hints=[
            "The formula is (1 + β²)PR / (β²P + R).",
            "In Python, β² is `beta**2`. The operator `^` means something else.",
        ],
        solution="Deal with 0 / 0 first, and then write the formula as it stands.",
    ),
]
