"""Questions on spans and sets of labels."""

from collections.abc import Callable
from typing import Any

from course_eval.exercises.bank import cases
from course_eval.exercises.bank.mistakes import mistake
from course_eval.exercises.dice import Dice
from course_eval.exercises.function import Function
from course_eval.exercises.number import Number
from course_eval.exercises.observe import Case
from course_eval.exercises.question import Inputs

_TOPICS = ["art", "health", "money", "politics", "sport"]
Sets = list[list[str]]


def _names(dice: Dice) -> dict[str, Any]:
    tp, edge, kind = dice.integer(40, 90), dice.integer(8, 30), dice.integer(5, 25)
    extra, missed = dice.integer(4, 30), dice.integer(4, 30)
    counts = {"tp": tp, "edge": edge, "kind": kind, "extra": extra, "missed": missed}
    return counts | {"fp": edge + kind + extra, "fn": edge + kind + missed}


def _f1(q: Inputs, tp: int, fp: int, fn: int) -> float:
    p, r = q.steps(tp / (tp + fp), tp / (tp + fn))
    return 2 * p * r / (p + r)


def _stories(dice: Dice) -> dict[str, Any] | None:
    gold = [sorted(dice.sample(_TOPICS, dice.integer(1, 3))) for _ in range(4)]
    given = [sorted(dice.sample(_TOPICS, dice.integer(1, 3))) for _ in range(3)]
    given.insert(place := dice.integer(0, 3), gold[place])
    pairs = list(zip(gold, given, strict=True))
    tp, fp, fn = my_counts(gold, given)
    rows = "\n".join(f"| {', '.join(g)} | {', '.join(p)} |" for g, p in pairs)
    each = [2 * len({*g} & {*p}) / (len(g) + len(p)) for g, p in pairs]
    scores = {"exact": sum(g == p for g, p in pairs) / 4, "by_item": sum(each) / 4}
    return {"rows": rows, "tp": tp, "fp": fp, "fn": fn, **scores} if tp >= 4 else None


def _sets(dice: Dice, size: int) -> Case:
    def column() -> Sets:
        return [cases.fresh(dice.sample(_TOPICS, dice.integer(0, 3))) for _ in range(size)]

    return column(), column()


_SET_CASES: list[Case] = [
    ([["art"]], [["art"]]),
    ([["art", "sport"]], [["sport", "art"]]),
    ([["art"], ["sport"]], [["sport"], ["art"]]),
    ([["art", "money"], []], [[], ["sport"]]),
    ([[]], [[]]),
]


def my_counts(gold: list[list[str]], predicted: list[list[str]]) -> list[int]:
    tp = fp = fn = 0
    for wanted, given in zip(gold, predicted, strict=True):
        tp += len(set(wanted) & set(given))
        fp += len(set(given) - set(wanted))
        fn += len(set(wanted) - set(given))
    return [tp, fp, fn]


def _hits_by(hits: Callable[[list[str], list[str]], int]) -> Callable[[Sets, Sets], list[int]]:
    """The counts that follow from another way to find an item's true positives."""

    def counts(gold: Sets, predicted: Sets) -> list[int]:
        tp = sum(map(hits, gold, predicted))
        return [tp, sum(map(len, predicted)) - tp, sum(map(len, gold)) - tp]

    return counts


def _pooled(column: Sets) -> Sets:
    return [[label for labels in column for label in labels]]


QUESTIONS = [
    Number(
        id="span-f1",
        title="Span F1",
        draw=_names,
        text="A tagger finds {tp} names exactly. It finds another {edge} with a wrong start or "
        "end, and {kind} with the right tokens but the wrong class. It also marks {extra} spans "
        "where there is no name, and misses {missed} names completely. What is its **span F1**?",
        answer=lambda q: _f1(q, q.tp, q.fp, q.fn),
        mistakes=[
            mistake(
                "near-miss-counted-once",
                lambda q: _f1(q, q.tp, q.fp, q.missed),
                "You may have counted each nearly right span as one error. The span is not in "
                "gold, and the gold name was not found. How many errors is that?",
            ),
            mistake(
                "near-misses-left-out",
                lambda q: _f1(q, q.tp, q.extra, q.missed),
                "You may have left out spans with a wrong start, end or class. Count them too.",
            ),
            mistake(
                "overlap-accepted",
                lambda q: _f1(q, q.tp + q.edge, q.fp - q.edge, q.fn - q.edge),
                "You may have counted a wrong start or end as right. Span F1 needs an exact match.",
            ),
            mistake(
                "class-ignored",
                lambda q: _f1(q, q.tp + q.kind, q.fp - q.kind, q.fn - q.kind),
                "You may have counted a wrong class as right. The class is part of the span.",
            ),
            mistake(
                "every-near-miss-accepted",
                lambda q: _f1(q, q.tp + q.edge + q.kind, q.extra, q.missed),
                "You may have counted every nearly right span as right. Its class, start and end "
                "must all match.",
            ),
            mistake("precision-for-f1", lambda q: q.tp / (q.tp + q.fp)),
            mistake("recall-for-f1", lambda q: q.tp / (q.tp + q.fn)),
        ],
        never_right=["precision-for-f1", "recall-for-f1"],
        hints=[
            "A nearly right span is a false positive, and it also leaves a false negative.",
            "fp = {edge} + {kind} + {extra}. Find fn in the same way.",
        ],
        solution="tp = {tp}, fp = {edge} + {kind} + {extra} = {fp} and fn = {edge} + {kind} + "
        "{missed} = {fn}. F1 = 2 × {tp} / (2 × {tp} + {fp} + {fn}).",
    ),
    Number(
        id="label-set-f1",
        title="Micro F1 with sets of labels",
        draw=_stories,
        text="A system gives topics to four stories.\n\n| Gold | Predicted |\n| --- | --- |\n"
        "{rows}\n\nWhat is its **micro F1**?",
        answer=lambda q: _f1(q, q.tp, q.fp, q.fn),
        mistakes=[
            mistake(
                "exact-match",
                lambda q: q.exact,
                "That is the exact-match accuracy. Micro F1 counts label by label.",
            ),
            mistake(
                "precision-for-f1",
                lambda q: q.tp / (q.tp + q.fp),
                "That is the micro precision. With sets, it need not equal the recall or F1.",
            ),
            mistake(
                "recall-for-f1",
                lambda q: q.tp / (q.tp + q.fn),
                "That is the micro recall. With sets, it need not equal the precision or F1.",
            ),
            mistake(
                "two-lost",
                lambda q: q.tp / (q.tp + q.fp + q.fn),
                "You may have taken tp / (tp + fp + fn). In F1, tp is doubled above and below.",
            ),
            mistake(
                "averaged-over-items",
                lambda q: q.by_item,
                "That is the mean of each story's own F1, which some papers report. For micro F1, "
                "add up the counts first.",
                valid=True,
            ),
        ],
        hints=[
            "In each row, count the topics in both columns, only in gold, and only predicted.",
            "Over all four rows, tp = {tp}. F1 = 2tp / (2tp + fp + fn).",
        ],
        solution="Over all four rows, tp = {tp}, fp = {fp} and fn = {fn}. F1 = 2 × {tp} / "
        "(2 × {tp} + {fp} + {fn}).",
    ),
    Function(
        id="write-set-counts",
        title="Count the outcomes in sets",
        draw=lambda dice: {"cases": [_sets(dice, size) for size in (2, 3, 4, 5)]},
        text="`gold` and `predicted` each have a list of labels for every item, such as "
        '`[["art", "sport"], []]`. The order within an item means nothing. Return the list '
        "`[tp, fp, fn]`, added up over all the items.",
        answer=my_counts,
        mistakes=[
            mistake(
                "errors-swapped",
                lambda gold, predicted: my_counts(predicted, gold),
                "Your fp and fn seem to be swapped. A false positive is predicted but not gold.",
            ),
            mistake(
                "items-merged",
                lambda gold, predicted: my_counts(_pooled(gold), _pooled(predicted)),
                "You seem to put all the items' labels into one set. Compare one item at a time.",
            ),
            mistake(
                "whole-sets-only",
                _hits_by(lambda wanted, given: len(wanted) * (set(wanted) == set(given))),
                "You seem to count a true positive only when the whole set is right. Each shared "
                "label is one.",
            ),
            mistake(
                "matched-by-position",
                _hits_by(lambda wanted, given: sum(map(str.__eq__, wanted, given))),
                "You seem to compare the labels place by place. Their order means nothing.",
            ),
            mistake(
                "last-item-only",
                lambda gold, predicted: my_counts(gold[-1:], predicted[-1:]),
                "Those are the counts of the last item. Add to the totals with `+=`.",
            ),
            mistake(
                "first-item-only",
                lambda gold, predicted: my_counts(gold[:1], predicted[:1]),
                "Those are the counts of the first item. Is your `return` inside the loop?",
            ),
        ],
        more_cases=[cases.designed_and_varied(_SET_CASES, _sets)],
        hints=[
            "Loop over `zip(gold, predicted)`, and turn both lists into sets with `set(...)`.",
            "For sets, `a & b` is what is in both, and `a - b` is what is only in `a`.",
        ],
        solution="Count each item's three outcomes with sets, and add them to the totals.",
    ),
]
