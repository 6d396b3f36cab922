"""Questions on baselines."""

from math import prod
from typing import Any

from course_eval.exercises.bank import cases
from course_eval.exercises.bank.mistakes import mistake
from course_eval.exercises.choice import Choice, Option
from course_eval.exercises.dice import Dice
from course_eval.exercises.function import Function
from course_eval.exercises.number import Number
from course_eval.exercises.observe import Case


def _reviews(dice: Dice) -> dict[str, Any]:
    train = [10 * dice.integer(low, high) for low, high in [(50, 80), (20, 35), (8, 18)]]
    test = [dice.integer(low, high) for low, high in [(90, 160), (45, 85), (15, 40)]]
    return {"train": train, "test": test, "trained": sum(train), "n": sum(test)}


def _two_classes(dice: Dice) -> dict[str, Any]:
    ends, inside = dice.integer(120, 420), dice.integer(30, 95)
    n = ends + inside
    return {"ends": ends, "inside": inside, "n": n, "p": ends / n, "rest": inside / n}


def _claim(dice: Dice) -> dict[str, Any]:
    rare = dice.integer(4, 18)
    gap = dice.pick([-3, -2, 2, 3])
    return {"rare": rare, "majority": 100 - rare, "score": 100 - rare + gap, "gap": gap}


def _label_cases(dice: Dice) -> dict[str, Any] | None:
    drawn = [
        ([dice.pick("abc") for _ in range(n)], [dice.pick("abc") for _ in range(m)])
        for n, m in [(3, 4), (5, 4), (5, 5), (7, 8), (11, 10)]
    ]
    tied = any(
        sorted(map(train.count, "abc"))[1] == max(map(train.count, "abc")) for train, _ in drawn
    )
    return None if tied else {"cases": drawn}


_MAJORITY_CASES = [
    (["a"], ["a"]),
    (["a"], ["b"]),
    (["a", "b", "b"], ["a", "a", "a", "b"]),
    (["b", "b", "a"], ["b", "a", "a", "a"]),
    (["a", "b", "b", "c"], ["c", "b", "b", "b", "a"]),
    (["b", "a", "c", "d", "b"], ["b", "c", "c"]),
    (["c", "a", "c"], ["a", "b"]),
    (["a", "b", "c", "d", "a"], ["a", "a", "b"]),
    (["a"] * 6 + ["b"] * 7, ["b", "a", "b"]),
    (["a"] * 3 + ["c"] * 2 + ["d"] * 3 + ["b"] * 5 + ["e"] * 4, ["b", "a", "b"]),
    (["b"] * 6 + ["c"] * 4 + ["a"] * 5 + ["b"], ["b", "a", "b"]),
    (["c", "d"] * 4 + ["b", "a", "a", "a", "a", "a"] + ["b"] * 5, ["b", "a", "b"]),
]


def _labels(dice: Dice, size: int) -> Case:
    labels = cases.classes(dice)
    train, commonest = [dice.pick(labels) for _ in range(size)], dice.pick(labels)
    train += [commonest] * (max(map(train.count, labels)) - train.count(commonest) + 1)
    test = [dice.pick(labels) for _ in range(dice.integer(1, size + 3))]
    return cases.fresh(dice.shuffled(train)), cases.fresh(test)


def majority_accuracy(train: list[str], test: list[str]) -> float:
    commonest = max(train, key=train.count)
    return test.count(commonest) / len(test)


_COIN = (
    "That is what a uniform guess would score. Can a system do better by always saying one thing?"
)

QUESTIONS = [
    Number(
        id="guessing-by-share",
        title="Guessing by class share",
        draw=_two_classes,
        text="In both training and test data, {ends} of every {n} full stops end a sentence. A "
        "baseline guesses at random, and says each label as often as it occurs in training. What "
        "**accuracy** should it expect?",
        answer=lambda q: sum(q.steps(*(x**2 for x in q.steps(q.p, q.rest)))),
        mistakes=[
            mistake(
                "uniform-guess",
                lambda q: 0.5,
                "That is for a fair coin. This guesser favours the common label, which helps it.",
            ),
            mistake(
                "majority-class",
                lambda q: q.p,
                'That is for always saying "end". This guesser sometimes says "inside" to an end.',
            ),
            mistake(
                "only-tp-right",
                lambda q: q.step(q.p) ** 2,
                'That is the chance that guess and gold are both "end". How else can they agree?',
            ),
        ],
        more_mistakes=[
            mistake(
                "error-rate",
                lambda q: 2 * prod(q.steps(q.p, q.rest)),
                "That is the chance that guess and gold differ. Accuracy is the chance that they "
                "agree.",
            ),
        ],
        hints=[
            "The guess ignores the stop, so multiply the chance of a guess by that "
            "of a gold label.",
            'Both are "end" with chance {p:.4f} × {p:.4f}. Add the same for "inside".',
        ],
        solution='The share of "end" is {ends} / {n} = {p:.4f}. Guess and gold agree with chance '
        "{p:.4f}² + {rest:.4f}².",
    ),
    Number(
        id="majority-baseline",
        title="The score to beat",
        draw=_reviews,
        text="The training data has {train[0]} good, {train[1]} bad and {train[2]} mixed reviews. "
        "The test data has {test[0]} good, {test[1]} bad and {test[2]} mixed. What **accuracy** "
        "does the majority baseline get on the test data?",
        answer=lambda q: q.test[0] / q.n,
        mistakes=[
            mistake("coin-flip-for-majority", lambda q: 1 / 3, _COIN),
            mistake(
                "coin-flip-of-two",
                lambda q: 0.5,
                "That is a coin toss between two classes. The majority baseline does not guess: "
                "what does it say every time?",
            ),
            mistake(
                "scored-on-training",
                lambda q: q.train[0] / q.trained,
                "That is its score on the training data. Training only picks the label; where is "
                "a baseline scored?",
            ),
        ],
        hints=[
            "Which label is commonest in training?",
            'It says "good" to all {n} test reviews. How many does it get right?',
        ],
        solution='Training picks "good", and that is right for {test[0]} of the {n} test reviews.',
    ),
    Number(
        id="always-positive-f1",
        title="F1 for doing nothing",
        draw=_two_classes,
        text="A test set has {ends} sentence ends and {inside} abbreviations. A baseline calls "
        "every stop a sentence end. What is its **F1** for sentence ends?",
        answer=lambda q: 2 * (p := q.step(q.p)) / (p + 1),
        mistakes=[
            mistake(
                "precision-for-f1",
                lambda q: q.p,
                "That is its precision, and also its accuracy. What is its recall?",
            ),
            mistake("ordinary-mean", lambda q: (q.step(q.p) + 1) / 2),
            mistake("two-lost", lambda q: (p := q.step(q.p)) / (p + 1)),
        ],
        hints=[
            "Draw its table. The bottom row is empty.",
            "tp = {ends}, fp = {inside} and fn = 0. F1 = 2tp / (2tp + fp + fn).",
        ],
        solution="tp = {ends}, fp = {inside} and fn = 0, so F1 = 2 × {ends} / (2 × {ends} + "
        "{inside}).",
    ),
    Function(
        id="write-majority-baseline",
        title="The majority baseline",
        draw=_label_cases,
        text="`train` and `test` are lists of gold labels, and one label is the commonest in "
        "`train`. Return the majority baseline's accuracy on `test`, in plain Python.",
        answer=majority_accuracy,
        mistakes=[
            mistake(
                "majority-from-test",
                lambda train, test: majority_accuracy(test, test),
                "You seem to pick the label by looking at `test`. Only `train` may choose it.",
            ),
            mistake(
                "scored-on-training",
                lambda train, test: majority_accuracy(train, train),
                "You seem to score it on `train`. Pick the label there, and score it on `test`.",
            ),
            mistake("coin-flip-for-majority", lambda train, test: 1 / len(set(train)), _COIN),
        ],
        more_mistakes=[
            mistake(
                "majority-from-both",
                lambda train, test: majority_accuracy(train + test, test),
                "You seem to count the labels of `train` and `test` together. Only `train` may "
                "choose the label.",
            ),
            mistake(
                "first-label",
                lambda train, test: majority_accuracy(train[:1], test),
                "You seem to take the first label of `train`. The commonest one can be anywhere "
                "in the list.",
            ),
            mistake(
                "last-in-the-alphabet",
                lambda train, test: majority_accuracy([max(train)], test),
                "`max(train)` is the last label in alphabetical order. Compare the labels by how "
                "often they occur.",
            ),
        ],
        more_cases=[cases.designed_and_varied(_MAJORITY_CASES, _labels)],
        hints=[
            "`max(train, key=train.count)` is the commonest training label.",
            "What share of `test` has that label?",
        ],
        solution="Pick the label on the training data, and count it in the test data.",
    ),
    Choice(
        id="read-a-claim",
        title="Read a claim",
        draw=_claim,
        text="A paper reports {score}% accuracy at detecting sarcasm, and no baseline. In its "
        "training and test data, {rare}% of the posts are sarcastic. What can you say?",
        answer=lambda q: "small-gain" if q.gap > 0 else "below-majority",
        options=[
            Option(
                "small-gain",
                "It is a few points above what never detecting sarcasm would score.",
                "Work out the accuracy of saying no to every post. Is the paper's higher?",
            ),
            Option(
                "below-majority",
                "It is a few points below what never detecting sarcasm would score.",
                "Work out the accuracy of saying no to every post. Is the paper's lower?",
            ),
            Option(
                "coin-flip-for-majority",
                "It is far above 50%, so the system must have learnt a great deal.",
                "50% is the score of a coin. What does the majority baseline score here?",
            ),
            Option(
                "accuracy-for-recall",
                "It shows that the system finds {score}% of the sarcastic posts.",
                "That would be its recall. Could a system reach such an accuracy with few of them?",
            ),
        ],
        hints=[
            "Work out the majority baseline yourself.",
            "Saying no every time is right on every post that is not sarcastic.",
        ],
        solution="Never detecting sarcasm scores {majority}%, against the paper's {score}%. Ask "
        "for its precision and recall.",
    ),
]
