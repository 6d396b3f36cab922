"""Questions on the confusion matrix."""

from typing import Any

from course_eval.exercises.bank import cases, stories
from course_eval.exercises.bank.mistakes import mistake
from course_eval.exercises.choice import Choice, Option
from course_eval.exercises.dice import Dice
from course_eval.exercises.function import Function
from course_eval.exercises.number import Number
from course_eval.exercises.observe import Case


def _search(dice: Dice) -> dict[str, Any]:
    tp, fp, fn = dice.integer(25, 90), dice.integer(6, 40), dice.integer(6, 45)
    return stories.outcomes(tp, fp, fn, 10 * dice.integer(22, 60) - tp - fp - fn)


def _need(dice: Dice) -> dict[str, Any]:
    story, metric = dice.pick(
        [
            (
                "A lawyer must find the contracts that mention a patent. She can skim and discard "
                "a few extra ones, but one overlooked contract could lose the case",
                "recall",
            ),
            (
                "A moderator's tool deletes abusive comments with no human check. Some abuse may "
                "slip through, but deleting an innocent comment is not acceptable",
                "precision",
            ),
            (
                "A clinic flags messages that describe an emergency. A nurse can dismiss a false "
                "alarm in seconds, but an emergency must never sit unread",
                "recall",
            ),
            (
                "A news site adds links to articles on the same story. It needs only a few of "
                "them, but a link to the wrong story embarrasses the editor",
                "precision",
            ),
        ]
    )
    return {"story": story, "metric": metric, "percent": dice.integer(2, 9)}


def _label_cases(dice: Dice) -> dict[str, Any]:
    labels = dice.pick([["spam", "ham"], ["yes", "no"], ["end", "abbr"]])
    drawn = [(*stories.labelled_items(dice, labels, n), labels[0]) for n in (4, 5, 6, 8, 12, 20)]
    drawn.append((*stories.labelled_items(dice, labels, 7), labels[1]))
    return {"cases": [*drawn, (labels, [labels[1]] * 2, labels[0])]}


_PRECISION_CASES = [
    (["spam"], ["spam"], "spam"),
    (["ham"], ["spam"], "spam"),
    (["spam", "ham"], ["ham", "spam"], "spam"),
    (["spam", "ham", "ham"], ["spam", "ham", "spam"], "spam"),
    (["ham", "spam", "spam"], ["spam", "ham", "spam"], "spam"),
    (["pos", "neg", "mixed", "neg"], ["neg", "neg", "neg", "mixed"], "neg"),
    (["not spam", "spam", "spam"], ["spam", "not spam", "spam"], "spam"),
    (["ham", "ham"], ["ham", "ham"], "spam"),
    (["spam", "ham", "spam"] * 5, ["spam"] * 14 + ["ham"], "spam"),
]


def _labels(dice: Dice, size: int) -> Case:
    labels = cases.classes(dice)
    return *map(cases.fresh, stories.labelled_items(dice, labels, size)), dice.pick(labels)


def my_precision(gold: list[str], predicted: list[str], positive: str) -> float:
    picked = [truth for truth, answer in zip(gold, predicted, strict=True) if answer == positive]
    if not picked:
        return float("nan")
    return picked.count(positive) / len(picked)


def _if_nothing_selected(value: float) -> Any:
    def wrong(gold: list[str], predicted: list[str], positive: str) -> float:
        return my_precision(gold, predicted, positive) if positive in predicted else value

    return wrong


def _unguarded(gold: list[str], predicted: list[str], positive: str) -> float:
    hits = sum(g == p == positive for g, p in zip(gold, predicted, strict=True))
    return hits / predicted.count(positive)


QUESTIONS = [
    Number(
        id="search-true-negatives",
        title="Fill in the table",
        draw=_search,
        text="An archive holds {n} documents, of which {relevant} are relevant to a query. A "
        "search engine returns {selected} documents, and {tp} of those are relevant. How many "
        "**true negatives** are there?",
        decimals=0,
        answer=lambda q: q.tn,
        mistakes=[
            mistake(
                "all-rejected",
                lambda q: q.rejected,
                "That is every document that was not returned. Were some of those relevant?",
            ),
            mistake(
                "all-irrelevant",
                lambda q: q.irrelevant,
                "That is every irrelevant document. Did the engine return some of those?",
            ),
            mistake(
                "tp-removed-twice",
                lambda q: q.n - q.selected - q.relevant,
                "You may have taken away both the returned and the relevant documents. Some are "
                "both, so they were taken away twice.",
            ),
            mistake(
                "false-negatives",
                lambda q: q.fn,
                "Those are the false negatives: left out wrongly. Count the ones left out rightly.",
            ),
        ],
        more_mistakes=[
            mistake(
                "false-positives",
                lambda q: q.fp,
                "Those are the false positives: returned, but not relevant. A true negative was "
                "not returned.",
            ),
            mistake("totals-for-errors", lambda q: q.n - q.tp - q.selected - q.relevant),
        ],
        hints=[
            "A true negative is a document that is not relevant and was not returned.",
            "Draw the table and put in tp = {tp}. The top row adds up to {selected}, and the left "
            "column to {relevant}.",
            "So fp = {fp} and fn = {fn}. All four cells add up to {n}.",
        ],
        solution="tp = {tp}. The other returned documents are false positives: fp = {selected} − "
        "{tp} = {fp}. The other relevant ones were missed: fn = {relevant} − {tp} = {fn}. That "
        "leaves tn = {n} − {tp} − {fp} − {fn}.",
    ),
    Number(
        id="search-precision",
        title="How much of what came back is useful?",
        draw=_search,
        text="A search engine looks through {n} documents. It returns {selected}, but {fp} of "
        "them are not relevant, and it overlooks {fn} that are. What is its **precision**?",
        answer=lambda q: q.tp / q.selected,
        mistakes=stories.precision_mistakes("the engine", "relevant documents"),
        more_mistakes=[stories.total_for_tp("the engine", "fp"), stories.SHARE_WRONG],
        hints=[
            "Precision looks only at the documents that were returned.",
            "Of the {selected} returned, how many are relevant? That is tp.",
            "Divide tp = {tp} by the number returned.",
        ],
        solution="Of the {selected} returned, {fp} are wrong, so tp = {tp}. Precision = "
        "tp / (tp + fp) = {tp} / {selected}. The {fn} overlooked documents play no part.",
    ),
    Choice(
        id="which-error-costs",
        title="Choose the score",
        draw=_need,
        text="{story}. About {percent}% of what it looks through is what it is looking for. Which "
        "score most needs to be high?",
        answer=lambda q: q.metric,
        options=[
            Option(
                "precision",
                "Precision",
                "Precision falls with each false positive. Is that the error they fear?",
            ),
            Option(
                "recall",
                "Recall",
                "Recall falls with each false negative. Is that the error they fear?",
            ),
            Option(
                "accuracy",
                "Accuracy",
                "Accuracy treats both kinds of error alike. Which kind costs more here?",
            ),
        ],
        hints=[
            "Name the error that they cannot afford. Is it a wrong yes, or a wrong no?",
            "A wrong yes is fp, and a wrong no is fn. Which score has that count in its formula?",
        ],
        solution=lambda q: (
            "The costly error is a false "
            + ("negative" if q.metric == "recall" else "positive")
            + f", and {q.metric} has only that kind of error in its formula."
        ),
    ),
    Function(
        id="write-precision",
        title="Precision from two lists",
        draw=_label_cases,
        text="`gold` and `predicted` are lists of labels, and `positive` is the label to look for. "
        "Return the precision, in plain Python. If nothing was selected, return `float('nan')`.",
        answer=my_precision,
        mistakes=[
            mistake(
                "transposed",
                lambda gold, predicted, positive: my_precision(predicted, gold, positive),
                "Your function seems to compute recall. Which list says what was selected?",
            ),
            mistake(
                "accuracy-for-precision",
                lambda gold, predicted, _: sum(map(str.__eq__, gold, predicted)) / len(gold),
                "Your function seems to compute accuracy. Keep only the selected items.",
            ),
            mistake(
                "true-negatives-counted",
                lambda gold, predicted, positive: (
                    sum(map(str.__eq__, gold, predicted)) / predicted.count(positive)
                ),
                "You may be counting every match as a true positive. Both labels must also be "
                "`positive`.",
            ),
            mistake(
                "undefined-as-perfect",
                _if_nothing_selected(1.0),
                "Selecting nothing is not perfect: it gives 0 / 0. Return NaN for that case.",
            ),
            mistake(
                "undefined-as-zero",
                _if_nothing_selected(0.0),
                "Selecting nothing gives 0 / 0, which has no value. Return NaN for that case.",
            ),
            mistake(
                "divides-by-zero",
                _unguarded,
                "The formula is right. Now test whether nothing was selected before you divide.",
            ),
        ],
        more_mistakes=[
            mistake(
                "zero-as-undefined",
                lambda gold, predicted, positive: (
                    my_precision(gold, predicted, positive) or float("nan")
                ),
                "You seem to return NaN whenever tp is 0. If some items were selected and all are "
                "wrong, the precision is 0. Which total must be 0 for NaN?",
            ),
            mistake(
                "positive-ignored",
                lambda gold, predicted, _: my_precision(gold, predicted, "spam"),
                'You seem to look for `"spam"` every time. Use the label that is in `positive`.',
            ),
        ],
        more_cases=[cases.designed_and_varied(_PRECISION_CASES, _labels)],
        edge=lambda gold, predicted, positive: positive not in predicted,
        hints=[
            "`zip(gold, predicted)` gives each item's two labels together.",
            "Count the items predicted `positive`, and then how many of those are `positive` in "
            "`gold` too.",
        ],
        solution="Keep the selected items' gold labels, and take the share that are positive.",
    ),
]
