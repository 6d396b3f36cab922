"""Questions on documents, folds and seeds."""

import math
from typing import Any

from course_eval.exercises.bank.mistakes import mistake
from course_eval.exercises.choice import Choice, Option
from course_eval.exercises.dice import Dice
from course_eval.exercises.number import Number
from course_eval.exercises.question import Inputs

_STUDIES = [
    (
        "Two taggers are tested on {many} words from {few} articles. You want to know which is "
        "better on new articles",
        "groups",
    ),
    (
        "Two speech recognisers are tested on {many} sentences, spoken by {few} people. You want "
        "to know which is better for new speakers",
        "groups",
    ),
    (
        "Two trained models are tested on {many} reviews, each by a different customer and about "
        "a different product. You will use one of these two models as it is",
        "items",
    ),
    (
        "Two ways to train a neural network are each run once, and tested on {many} unrelated "
        "items. You want to claim that one way of training is better",
        "seeds",
    ),
]
_WHY = {
    "groups": "Items from one source are alike, and new data will come from new sources.",
    "items": "The items are independent, and the claim is about these two trained models.",
    "seeds": "The claim is about a method, and one run cannot show how much its runs vary.",
}


def _documents(dice: Dice) -> dict[str, Any]:
    documents, m = dice.integer(12, 60), 10 * dice.integer(2, 9)
    return {"documents": documents, "m": m, "n": documents * m, "rho": dice.integer(3, 30) / 100}


def _folds(dice: Dice) -> dict[str, Any]:
    k, mean, s = dice.pick([5, 10]), dice.decimal(0.8, 3, 1), dice.decimal(1.2, 3, 1)
    return {"k": k, "less": k - 1, "mean": mean, "s": s, "factor": 1 / k + 1 / (k - 1)}


def _t(q: Inputs, factor: float) -> float:
    root = q.step(math.sqrt(q.step(factor)))
    return float(q.mean / q.step(q.s * root))


def _study(dice: Dice) -> dict[str, Any]:
    story, unit = dice.pick(_STUDIES)
    sizes = {"many": f"{100 * dice.integer(20, 90):,}", "few": dice.integer(25, 60)}
    return {"story": story.format(**sizes), "unit": unit}


QUESTIONS = [
    Number(
        id="effective-sample-size",
        title="Effective sample size",
        draw=_documents,
        text="A test set has {documents} documents with {m} items each. The intraclass correlation "
        "is {rho:.2f}. What is the **effective sample size**?",
        answer=lambda q: q.n / (1 + (q.m - 1) * q.rho),
        decimals=1,
        mistakes=[
            mistake(
                "counted-items",
                lambda q: q.n,
                "That is the number of items. It would be right only if ρ were 0.",
            ),
            mistake(
                "counted-documents",
                lambda q: q.documents,
                "That is the number of documents. It would be right only if ρ were 1.",
            ),
            mistake(
                "documents-for-m",
                lambda q: q.n / (1 + (q.documents - 1) * q.rho),
                "You may have used the number of documents for m. It is the items in each one.",
            ),
            mistake(
                "documents-for-n",
                lambda q: q.documents / (1 + (q.m - 1) * q.rho),
                "You may have used the number of documents for n. It is all the items.",
            ),
            mistake(
                "one-not-subtracted",
                lambda q: q.n / (1 + q.m * q.rho),
                "You may have multiplied ρ by m. Each item has only m − 1 others in its document.",
            ),
            mistake(
                "divisor-only",
                lambda q: 1 + (q.m - 1) * q.rho,
                "That is how many items are worth one independent item. Now divide n by it.",
            ),
        ],
        hints=[
            "n is the number of all the items, and m the number in one document.",
            "n = {n} and m = {m}. Divide n by 1 + (m − 1)ρ.",
        ],
        solution="n = {documents} × {m} = {n}, so the effective sample size is {n} / (1 + "
        "({m} − 1) × {rho:.2f}).",
    ),
    Number(
        id="corrected-t",
        title="The corrected t-test",
        draw=_folds,
        text="In a cross-validation with {k} folds, A leads B by a mean of {mean:.1f} percentage "
        "points. The sample standard deviation of the differences is {s:.1f} points. What is the "
        "**corrected t**?",
        answer=lambda q: _t(q, q.factor),
        decimals=2,
        mistakes=[
            mistake(
                "not-corrected",
                lambda q: _t(q, 1 / q.k),
                "That is the ordinary paired t. Which term allows for the shared training data?",
            ),
            mistake(
                "root-lost",
                lambda q: q.mean / q.step(q.s * q.step(q.factor)),
                "You may have left out the square root of 1 / k + 1 / (k − 1).",
            ),
            mistake(
                "no-standard-error",
                lambda q: q.mean / q.s,
                "You may have divided by the standard deviation alone. It must be multiplied by "
                "the root first.",
            ),
            mistake(
                "deviation-under-the-root",
                lambda q: q.mean / q.step(math.sqrt(q.s * q.step(q.factor))),
                "You may have put s under the root. It stands in front, or goes under it as s².",
            ),
        ],
        never_right=["not-corrected", "deviation-under-the-root"],
        hints=[
            "The standard error is s × √(1 / k + 1 / (k − 1)).",
            "1 / {k} + 1 / {less} = {factor:.4f}. Take its root, and multiply by {s:.1f}.",
        ],
        solution="1 / {k} + 1 / {less} = {factor:.4f}, so t = {mean:.1f} / ({s:.1f} × "
        "√{factor:.4f}).",
    ),
    Choice(
        id="what-to-repeat",
        title="What should vary?",
        draw=_study,
        text="{story}. What should you do?",
        answer=lambda q: q.unit,
        options=[
            Option(
                "items",
                "Use a paired test on the single items, and nothing more",
                "That suits independent items, and a claim about two models that are already "
                "trained. Are both true here?",
                "Tested single items",
            ),
            Option(
                "groups",
                "Resample whole groups of items that have one source",
                "That is for items that come in clusters. Do any of these items share a source?",
                "Resampled groups",
            ),
            Option(
                "seeds",
                "Train both from several seeds, and compare the runs too",
                "Seeds show how much training varies. Is the claim about a way of training, or "
                "about new data for two finished systems?",
                "Repeated the training",
            ),
            Option(
                "two-intervals",
                "Give each system its own interval, and see whether they overlap",
                "Two intervals can overlap when the difference is significant, as in lesson 12. "
                "Test the difference itself, and ask what would vary in a new study.",
                "Looked for an overlap of two intervals",
            ),
        ],
        hints=[
            "Imagine that somebody repeats the study to check your claim.",
            "What would be new for them: single items, whole sources, or the training run?",
        ],
        solution=lambda q: _WHY[q.unit],
    ),
]
