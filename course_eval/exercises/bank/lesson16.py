"""Questions on documents, folds and seeds."""

import math
from statistics import fmean
from typing import Any

from course_eval.exercises.bank import cases
from course_eval.exercises.bank.mistakes import mistake
from course_eval.exercises.choice import Choice, Option
from course_eval.exercises.dice import Dice
from course_eval.exercises.function import Function
from course_eval.exercises.number import Number
from course_eval.exercises.observe import Case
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


_DRAWN_CASES: list[Case] = [
    ([1, 1, 0, 0, 1, 0], ["d1", "d1", "d1", "d2", "d3", "d3"], ["d1", "d2", "d1"]),
    ([1, 0, 0, 1, 1], ["d1", "d10", "d10", "d1", "d1"], ["d10", "d10"]),
    ([0, 1, 0, 1, 1], ["d2", "d1", "d2", "d1", "d2"], ["d1", "d2"]),
]


def _drawn(dice: Dice, size: int) -> Case:
    """Documents of different lengths, whose items need not stand together."""
    names = [f"d{number + 1}" for number in range(min(size, 12))]
    document = [name for name in names for _ in range(dice.integer(1, 4))]
    document = dice.pick([document, dice.shuffled(document)])
    right = [dice.pick([0, 1, 1]) for _ in document]
    return right, cases.fresh(document), [dice.pick(names) for _ in names]


def my_resample(right: list[int], document: list[str], drawn: list[str]) -> float:
    results = []
    for name in drawn:
        for i in range(len(right)):
            if document[i] == name:
                results.append(right[i])
    return sum(results) / len(results)


def _hits(right: list[int], document: list[str], drawn: list[str]) -> int:
    return sum(hit * drawn.count(name) for hit, name in zip(right, document, strict=True))


QUESTIONS = [
    Function(
        id="write-resample-documents",
        title="Resample the documents",
        draw=lambda dice: {"cases": [_DRAWN_CASES[0], *(_drawn(dice, n) for n in (2, 3, 4))]},
        text="`right` has a 1 for each item that a system gets right, and a 0 for each that it "
        "gets wrong. `document` has the name of each item's document. `drawn` has the names of "
        "the documents in one resample, drawn with replacement. Return the accuracy on all the "
        "items of that resample.",
        answer=my_resample,
        mistakes=[
            mistake(
                "repeats-dropped",
                lambda right, document, drawn: my_resample(right, document, list(set(drawn))),
                "You seem to ask only whether a document was drawn, as `in` and `isin` do. A "
                "document that is drawn twice brings its items twice.",
                summary="Counted a document once, however often it was drawn",
            ),
            mistake(
                "mean-of-documents",
                lambda right, document, drawn: fmean(
                    my_resample(right, document, [name]) for name in drawn
                ),
                "You seem to take the mean of the documents' accuracies, so a short document "
                "counts as much as a long one. Put all the items together first.",
                summary="Took the mean of the documents' accuracies",
            ),
            mistake(
                "original-size",
                lambda right, document, drawn: _hits(right, document, drawn) / len(right),
                "You seem to divide by the size of the original test set. Documents differ in "
                "length, so count the items of this resample.",
                summary="Divided by the original number of items",
            ),
            mistake(
                "divided-by-documents",
                lambda right, document, drawn: _hits(right, document, drawn) / len(drawn),
                "You seem to divide by the number of documents. An accuracy is a share of items.",
                summary="Divided by the number of documents",
            ),
            mistake(
                "one-item-of-each",
                lambda right, document, drawn: fmean(right[document.index(x)] for x in drawn),
                "You seem to take only the first item of each document. A document that is drawn "
                "brings all its items.",
                summary="Took one item from each document",
            ),
            mistake(
                "not-resampled",
                lambda right, document, drawn: fmean(right),
                "That seems to be the accuracy on the whole test set. Use only the documents that "
                "were drawn.",
            ),
        ],
        more_cases=[cases.designed_and_varied(_DRAWN_CASES[1:], _drawn)],
        hints=[
            "Start with an empty list, and loop with `for name in drawn:`.",
            "In that loop, add every `right[i]` whose `document[i]` is `name` to your list.",
            "The accuracy is the mean of your list.",
        ],
        solution="Each draw brings all the items of one document. Put them together, with their "
        "repeats, and score them as one test set.",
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
