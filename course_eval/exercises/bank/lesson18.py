"""Questions on scoring a language model."""

import re
from collections.abc import Callable, Collection
from statistics import fmean
from typing import Any

from course_eval.exercises.bank import cases
from course_eval.exercises.bank.mistakes import mistake
from course_eval.exercises.choice import Choice, Option
from course_eval.exercises.dice import Dice
from course_eval.exercises.function import Function
from course_eval.exercises.observe import Case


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


_LABELS = [
    ["yes", "no"],
    ["safe", "unsafe"],
    ["relevant", "irrelevant"],
    ["positive", "negative", "neutral"],
    ["art", "sport", "money", "health"],
]
_ANSWER_CASES: list[Case] = [
    ("Positive.", ["positive", "negative"]),
    ("I do not know", ["yes", "no"]),
    ("unsafe", ["safe", "unsafe"]),
    ("No, it is too slow.", ["yes", "no"]),
    ("negative or positive", ["positive", "negative"]),
    ("Yes! I say yes", ["yes", "no"]),
    ("YES or no", ["yes", "no"]),
    ("I am sure. It is SPORT. Next question", ["art", "sport", "money"]),
    ("I read it all from start to end, and my answer is money!", ["art", "sport", "money"]),
    ("art, sport and money", ["art", "sport", "money"]),
    ("neutral, or maybe negative", ["positive", "negative", "neutral"]),
]


def _written(dice: Dice, size: int) -> Case:
    """A mark only ever ends a word, so every way to remove the marks gives the same words."""
    labels = dice.pick(_LABELS)
    said = [dice.pick(labels) for _ in range(dice.pick([0, 1, 1, 1, 2]))]
    other = [dice.pick(["maybe", "now", "partly", "so", "well"]) for _ in range(size % 4)]
    spellings = (dice.pick([x, x, x.title(), x.upper()]) for x in dice.shuffled(said + other))
    return " ".join(x + dice.pick(["", "", ".", ",", "!"]) for x in spellings), labels


def my_parser(answer: str, labels: list[str]) -> str:
    words = [word.strip(".,!") for word in answer.lower().split()]
    found = [label for label in labels if label in words]
    return found[0] if len(found) == 1 else "unparseable"


def _words(answer: str) -> list[str]:
    return re.findall(r"\w+", answer.lower())


def _only(found: Collection[str]) -> str:
    return min(found) if len(found) == 1 else "unparseable"


_JUDGED_CASES: list[Case] = [
    ([1, 1, 0, 1, 1, 1, 0, 1], [0, 1, 1, None, 1, 1, 0, None]),
    ([0, 1, 0, 0, 1, 0], [None, 1, 1, 0, None, 0]),
    ([1, 0, 1, 0], [0, 1, 1, 1]),
    ([0, 1, 0, 0, 1], [1, 0, 0, 1, None]),
    ([1] * 15 + [0] * 14, [1, 0, 1] * 4 + [None, 1, 1] + [0, 1] * 7),
]


def _judged(dice: Dice, size: int) -> Case:
    """The sample has an answer of each verdict, and one that the person calls right."""
    rows: list[tuple[int, int | None]] = [(1, 1), (0, dice.integer(0, 1))]
    rows += [(dice.pick([0, 1, 1]), dice.pick([None, 0, 1])) for _ in range(size + 1)]
    return tuple(map(list, zip(*dice.shuffled(rows), strict=True)))


def my_corrected(judge: list[int], human: list[int | None]) -> float:
    passed, failed = [], []
    for verdict, label in zip(judge, human, strict=True):
        if label is not None and verdict == 1:
            passed.append(label)
        elif label is not None:
            failed.append(label)
    q = sum(judge) / len(judge)
    return q * sum(passed) / len(passed) + (1 - q) * sum(failed) / len(failed)


def _from_counts(formula: Callable[..., float]) -> Callable[[list[int], list[int | None]], float]:
    """A function of the two lists, from a formula in the judged score q and tp, fp, fn and tn."""

    def score(judge: list[int], human: list[int | None]) -> float:
        pairs = list(zip(judge, human, strict=True))
        return formula(fmean(judge), *map(pairs.count, [(1, 1), (1, 0), (0, 1), (0, 0)]))

    return score


QUESTIONS = [
    Function(
        id="write-parser",
        title="Write a parser",
        draw=lambda dice: {"cases": [*_ANSWER_CASES, *(_written(dice, n) for n in (1, 2, 3))]},
        text="`answer` is the text that a model wrote. `labels` is a list of lower-case words, "
        'such as `["yes", "no"]`. Treat capitals as small letters, and ignore full stops, commas '
        "and exclamation marks. If the answer has just one of the labels as a whole word, once or "
        'more, return that label. Otherwise return `"unparseable"`.',
        answer=my_parser,
        mistakes=[
            mistake(
                "part-of-a-word",
                lambda answer, labels: _only([x for x in labels if x in answer.lower()]),
                'You seem to find a label inside a longer word: `"no" in "know"` is true. Split '
                "the answer into words first.",
                summary="Found a label inside a longer word",
            ),
            mistake(
                "first-match-in-the-text",
                lambda answer, labels: _only([x for x in labels if x in answer.lower()][:1]),
                "You seem to return the first label that is anywhere in the text. That finds "
                '"no" in "know", and picks one of two labels. Split the answer into words, and '
                "look for every label before you decide.",
                summary="Returned the first label found anywhere in the text",
            ),
            mistake(
                "first-label-wins",
                lambda answer, labels: _only([x for x in labels if x in _words(answer)][:1]),
                "You seem to return the first of `labels` that you find, which favours that "
                "class. Look for them all before you decide.",
                summary="Chose the first label when there were two",
            ),
            mistake(
                "first-word-wins",
                lambda answer, labels: _only([x for x in _words(answer) if x in labels][:1]),
                "You seem to stop at the first word that is a label. A model that names two "
                "labels has not chosen one.",
                summary="Chose the first word when there were two labels",
            ),
            mistake(
                "repeat-as-two-labels",
                lambda answer, labels: _only([x for x in _words(answer) if x in labels]),
                "You seem to count a label twice when it is written twice. Count the different "
                "labels.",
                summary="Took one label, written twice, for two",
            ),
            mistake(
                "capitals-wrong",
                lambda answer, labels: _only(set(labels) & set(re.findall(r"\w+", answer))),
                "You seem to miss a label that has a capital. Put the answer in lower case first.",
            ),
            mistake(
                "marks-kept",
                lambda answer, labels: _only(set(labels) & set(answer.lower().split())),
                'You seem to miss a label with a mark after it: `"yes,"` is not `"yes"`.',
                summary="Did not remove the punctuation",
            ),
            mistake(
                "marks-only-at-the-end",
                lambda answer, labels: _only(
                    set(labels) & set(answer.lower().strip(".,!").split())
                ),
                "You seem to remove a mark only at the end of the answer. Any word can have one.",
                summary="Removed punctuation only at the end",
            ),
            mistake(
                "whole-answer-only",
                lambda answer, labels: _only(set(labels) & {" ".join(_words(answer))}),
                "You seem to accept only an answer that is one word, as the lesson's parser does. "
                "Look at each word of a longer answer.",
                summary="Read only answers of one word",
            ),
        ],
        more_cases=[cases.designed_and_varied([("", ["yes", "no"])], _written)],
        edge=lambda answer, labels: not answer,
        hints=[
            "`answer.lower().split()` gives a list of the words.",
            '`word.strip(".,!")` removes the marks from the ends of a word.',
            "Make a list of the labels that are among the words. How long must it be?",
        ],
        solution="Clean each word, and see which labels are there. Never guess between two. This "
        'parser would still read "not safe" as safe, so read some answers beside their labels.',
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
    Function(
        id="write-corrected-score",
        title="Correct the judge",
        draw=lambda dice: {"cases": [_JUDGED_CASES[0], *(_judged(dice, n) for n in (1, 2, 3))]},
        text="`judge` has a 1 for each answer that a model as judge passes, and a 0 for each that "
        "it fails. `human` has a person's 1 (right) or 0 (wrong) for a random sample of the same "
        "answers, and `None` for the rest. The sample has both passed and failed answers. Return "
        "the corrected score, from the judged score and the share of each kind that is right.",
        answer=my_corrected,
        mistakes=[
            mistake(
                "judge-believed",
                lambda judge, human: fmean(judge),
                "That seems to be the judged score. What does the sample say about the answers "
                "that the judge passes?",
                summary="Did not correct the judged score",
            ),
            mistake(
                "sample-only",
                lambda judge, human: fmean(x for x in human if x is not None),
                "That seems to be the person's score on the sample, which is a fair estimate too. "
                "To use the other answers as well, take the judged score from all of `judge`.",
                valid=True,
                summary="Used only the human sample",
            ),
            mistake(
                "bias-subtracted",
                _from_counts(lambda q, tp, fp, fn, tn: q - (fp - fn) / (tp + fp + fn + tn)),
                "You seem to subtract the judge's mean error on the sample, which is a fair "
                "correction too. Here, treat the passed and the failed answers separately.",
                valid=True,
                summary="Subtracted the judge's bias",
            ),
            mistake(
                "failed-answers-forgotten",
                _from_counts(lambda q, tp, fp, fn, tn: q * tp / (tp + fp)),
                "You seem to count only the answers that the judge passes. Some of those that it "
                "fails are right too.",
                summary="Left out the right answers that the judge fails",
            ),
            mistake(
                "judge-right-for-answer-right",
                _from_counts(
                    lambda q, tp, fp, fn, tn: q * tp / (tp + fp) + (1 - q) * tn / (fn + tn)
                ),
                "You seem to estimate how often the *judge* is right. Of the failed answers, "
                "count those to which the person gives a 1.",
                summary="Gave the judge's accuracy",
            ),
            mistake(
                "only-the-sample-corrected",
                lambda judge, human: fmean(
                    x if label is None else label for x, label in zip(judge, human, strict=True)
                ),
                "You seem to correct only the answers that the person checked. The judge makes "
                "such errors on the others too.",
                summary="Corrected only the answers in the sample",
            ),
            mistake(
                "missing-as-zero",
                lambda judge, human: my_corrected(judge, [x or 0 for x in human]),
                "You seem to count `None` as a wrong answer. Nobody checked those answers, so "
                "leave them out of both shares.",
                summary="Took an unchecked answer as wrong",
            ),
        ],
        more_cases=[cases.designed_and_varied(_JUDGED_CASES[1:], _judged)],
        hints=[
            "Use `is not None` to find the sample. `if label:` would also leave out the 0s.",
            "Make two lists of the person's labels: for passed answers, and for failed ones.",
            "With `q` for the mean of all of `judge`, weight the two lists' means by `q` and "
            "`1 - q`.",
        ],
        solution="The judge sorts all the answers into two groups. The sample says what share of "
        "each group is right.",
    ),
]
