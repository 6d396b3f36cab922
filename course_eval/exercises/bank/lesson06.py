"""Questions on macro and micro averages."""

from collections.abc import Callable, Sequence
from statistics import fmean
from typing import Any

from course_eval.exercises.bank import cases, stories
from course_eval.exercises.bank.mistakes import mistake
from course_eval.exercises.choice import Choice, Option
from course_eval.exercises.dice import Dice
from course_eval.exercises.function import Function
from course_eval.exercises.number import Number
from course_eval.exercises.observe import Case
from course_eval.exercises.question import Inputs, Mistake

_CLASSES = ("urgent", "normal", "spam")
_RANGES = [
    [(6, 20), (4, 30), (1, 12)],
    [(2, 12), (45, 95), (15, 60)],
    [(1, 9), (10, 40), (150, 280)],
]
_GOALS = [
    (
        "A tool sorts texts into {k} languages. It must serve the rare ones as well as the common",
        "macro",
    ),
    (
        "A tool sorts reports into {k} faults. Failing on a rare fault is as bad as "
        "on a common one",
        "macro",
    ),
    (
        "A tool sends letters to {k} offices. Each wrongly sent letter costs the same to put right",
        "micro",
    ),
    (
        "A tool files photos under {k} subjects. The owner cares only how many need refiling",
        "micro",
    ),
]


def _mail(dice: Dice) -> dict[str, Any]:
    cells = [[dice.integer(*limits) for limits in row] for row in _RANGES]
    tp = [cells[i][i] for i in range(3)]
    selected, relevant = [sum(row) for row in cells], [sum(c) for c in zip(*cells, strict=True)]
    rows = [
        f"| **{x}** | {' | '.join(map(str, row))} |" for x, row in zip(_CLASSES, cells, strict=True)
    ]
    return {
        "table": "\n".join(
            ["| system ↓, gold → | urgent | normal | spam |", "|-|-:|-:|-:|", *rows]
        ),
        "tp": tp,
        "selected": selected,
        "relevant": relevant,
        "right": sum(tp),
        "n": sum(selected),
        "p": [hits / total for hits, total in zip(tp, selected, strict=True)],
        "r": [hits / total for hits, total in zip(tp, relevant, strict=True)],
        "f": [2 * tp[i] / (selected[i] + relevant[i]) for i in range(3)],
    }


def _listed(values: Sequence[float]) -> str:
    return ", ".join(f"{name} {value:.4f}" for name, value in zip(_CLASSES, values, strict=True))


def _precisions(q: Inputs) -> Sequence[float]:
    return q.steps(*q.p)


def _f1_scores(q: Inputs) -> Sequence[float]:
    scores = q.steps(*q.p, *q.r)
    again = [2 * p * r / (p + r) for p, r in zip(scores[:3], scores[3:], strict=True)]
    return q.steps(*(q.f if list(scores) == q.p + q.r else again))


def _f1_of_averages(q: Inputs) -> float:
    scores = q.steps(*q.p, *q.r)
    p, r = q.steps(fmean(scores[:3]), fmean(scores[3:]))
    return 2 * p * r / (p + r)


def _other_averages(scores: Callable[[Inputs], Sequence[float]]) -> list[Mistake]:
    return [
        mistake(
            "weighted-for-macro",
            lambda q: fmean(scores(q), q.relevant),
            "That is the weighted average, in which a large class counts for more. How many votes "
            "does macro give each class?",
        ),
        mistake(
            "micro-for-macro",
            lambda q: q.right / q.n,
            "That is the micro average, which pools the counts first. Macro scores each class "
            "first, and then averages.",
        ),
    ]


def _lazy(dice: Dice) -> dict[str, Any]:
    urgent, normal, spam = dice.integer(8, 40), dice.integer(60, 160), dice.integer(180, 420)
    n = urgent + normal + spam
    return {"urgent": urgent, "normal": normal, "spam": spam, "n": n, "p": spam / n}


def _goal(dice: Dice) -> dict[str, Any]:
    story, average = dice.pick(_GOALS)
    return {"story": story.format(k=dice.integer(6, 40)), "average": average}


def _label_cases(dice: Dice) -> dict[str, Any]:
    return {"cases": [stories.labelled_items(dice, [*"aaabbc"], n) for n in (4, 5, 6, 8, 12, 20)]}


_RECALL_CASES = [
    (["a"], ["a"]),
    (["a", "a"], ["a", "b"]),
    (["a", "b"], ["a", "a"]),
    (["a", "b", "b"], ["a", "c", "b"]),
    (["b", "a", "a", "c"], ["b", "a", "d", "c"]),
    (["a", "b", "c", "d", "d"], ["a", "b", "d", "c", "d"]),
    (["a", "b"], ["b", "a"]),
    (["a"] * 11 + ["b", "b", "c"], ["b"] * 3 + ["a"] * 8 + ["b", "c", "c"]),
]


def _labels(dice: Dice, size: int) -> Case:
    return tuple(map(cases.fresh, stories.labelled_items(dice, cases.classes(dice), size)))


def macro_recall(gold: list[str], predicted: list[str]) -> float:
    pairs = list(zip(gold, predicted, strict=True))
    recalls = [pairs.count((label, label)) / gold.count(label) for label in set(gold)]
    return sum(recalls) / len(recalls)


def _sum_of_recalls(gold: list[str], predicted: list[str]) -> float:
    return macro_recall(gold, predicted) * len(set(gold))


def _pooled_tn(q: Inputs) -> int:
    return int(q.n + q.right)


QUESTIONS = [
    Number(
        id="macro-precision",
        title="Macro precision",
        draw=_mail,
        text="What is this system's **macro precision**?\n\n{table}",
        answer=lambda q: fmean(_precisions(q)),
        mistakes=[
            mistake(
                "transposed",
                lambda q: fmean(q.steps(*q.r)),
                "That is the macro recall. Does precision divide by a row's total, or a column's?",
            ),
            *_other_averages(_precisions),
            mistake(
                "not-divided",
                lambda q: sum(_precisions(q)),
                "That looks like the sum of the three precisions. One step is left.",
            ),
        ],
        hints=[
            "Find each class's precision: its diagonal cell, over its row's total.",
            "For urgent that is {tp[0]} / {selected[0]}. Do the other two, and take the mean.",
        ],
        solution="The precisions are {tp[0]} / {selected[0]}, {tp[1]} / {selected[1]} and {tp[2]} "
        "/ {selected[2]}. Their mean is ({p[0]:.4f} + {p[1]:.4f} + {p[2]:.4f}) / 3.",
    ),
    Number(
        id="accuracy-of-three-classes",
        title="Accuracy from a pooled table",
        draw=_mail,
        text=lambda q: (
            "A system sorts emails into three classes. Its three one-against-the-rest "
            "tables, added "
            f"together, give tp = {q.right}, fp = {q.n - q.right}, fn = {q.n - q.right} and "
            f"tn = {_pooled_tn(q)}. What is the system's **accuracy**?"
        ),
        answer=lambda q: q.right / q.n,
        mistakes=[
            mistake(
                "accuracy-from-pooled-table",
                lambda q: (q.right + _pooled_tn(q)) / (3 * q.n),
                "That treats the pooled table as an ordinary one, but each email is in it three "
                "times. How many emails are there, and how many got the right label?",
            ),
            mistake(
                "errors-counted-twice",
                lambda q: q.right / (2 * q.n - q.right),
                "You may have counted each wrong email twice: it is an fp for one class, and an fn "
                "for another.",
            ),
            mistake(
                "emails-counted-three-times",
                lambda q: q.right / (3 * q.n),
                "The top looks right, but the four cells add up to three times the emails.",
            ),
        ],
        hints=[
            "A rightly labelled email is a tp in exactly one table. A wrong one is an fp in one.",
            "So there are tp + fp = {n} emails. How many were right?",
        ],
        solution="Each email is a tp or an fp exactly once, so there are {n}, of which {right} are "
        "right. Accuracy is {right} / {n}, the same as micro precision.",
    ),
    Number(
        id="macro-f1",
        title="Macro F1",
        draw=_mail,
        text="What is this system's **macro F1**, the mean of the classes' F1 scores?\n\n{table}",
        answer=lambda q: fmean(_f1_scores(q)),
        mistakes=[
            mistake(
                "f1-of-macro-averages",
                _f1_of_averages,
                "That is the F1 of macro precision and macro recall, which some papers report. "
                "This question asks for the mean of the three classes' own F1 scores.",
                valid=True,
            ),
            *_other_averages(_f1_scores),
            mistake("ordinary-mean", lambda q: fmean(q.steps(*q.p, *q.r))),
        ],
        hints=[
            "Find each class's F1 first. A short cut: 2 × diagonal / (row total + column total).",
            "For urgent that is 2 × {tp[0]} / ({selected[0]} + {relevant[0]}). Do the other two, "
            "and take the mean.",
        ],
        solution=lambda q: (
            "Each F1 is 2 × diagonal / (row total + column total): "
            f"{_listed(q.f)}. Macro F1 is their mean."
        ),
    ),
    Number(
        id="macro-of-a-lazy-system",
        title="A system that always says spam",
        draw=_lazy,
        text="A test set has {urgent} urgent, {normal} normal and {spam} spam emails. A system "
        "calls every one of them spam. What is its **macro precision**, if no class is left out "
        "and an undefined score earns nothing?",
        answer=lambda q: q.step(q.p) / 3,
        mistakes=[
            mistake(
                "undefined-as-perfect",
                lambda q: (2 + q.step(q.p)) / 3,
                "You may have given the two unused classes a precision of 1. That would reward a "
                "system for ignoring them. What does 0 / 0 count as in an average?",
            ),
            mistake(
                "undefined-dropped",
                lambda q: q.p,
                "That is the precision for spam alone. The other two classes are in the test set, "
                "so they still get a vote. What does 0 / 0 count as?",
            ),
            mistake(
                "transposed",
                lambda q: 1 / 3,
                "That is the macro recall. Is everything that the system calls spam really spam?",
            ),
        ],
        hints=[
            "Two classes are never predicted, so their precision is 0 / 0.",
            "In an average those count as 0. The precision for spam is {spam} / {n}.",
        ],
        solution="The precision for spam is {spam} / {n} = {p:.4f}. The other two are undefined "
        "and count as 0, so macro precision is (0 + 0 + {p:.4f}) / 3.",
    ),
    Choice(
        id="which-average",
        title="Choose the average",
        draw=_goal,
        text="{story}. The classes are very unequal in size. Which score fits that aim?",
        answer=lambda q: q.average,
        options=[
            Option(
                "macro",
                "Macro F1",
                "Macro makes one error in a rare class cost more than one in a common class. Does "
                "the story?",
            ),
            Option(
                "micro",
                "Micro F1",
                "Micro gives each item a vote, so a rare class hardly shows. Would they mind?",
            ),
            Option(
                "largest-class",
                "The F1 of the largest class",
                "That ignores how the other classes are handled. Which average takes them all in?",
            ),
        ],
        hints=[
            "Does each class matter equally in the story, or each item?",
            "Macro gives each class a vote. Micro gives each item a vote.",
        ],
        solution=lambda q: (
            f"Each {'class' if q.average == 'macro' else 'item'} matters equally here, and that is "
            f"how the {q.average} average counts."
        ),
    ),
    Function(
        id="write-macro-recall",
        title="Macro recall from two lists",
        draw=_label_cases,
        text="`gold` and `predicted` are lists of labels. Return the mean of the recalls of the "
        "classes that occur in `gold`, in plain Python.",
        answer=macro_recall,
        mistakes=[
            mistake(
                "transposed",
                lambda gold, predicted: macro_recall(predicted, gold),
                "That seems to be a macro precision. Which list says how many there were to find?",
            ),
            mistake(
                "micro-for-macro",
                lambda gold, predicted: fmean(map(str.__eq__, gold, predicted)),
                "That gives each item a vote, and so equals accuracy. Loop over `set(gold)`, so "
                "that each class is counted once.",
            ),
            mistake(
                "not-divided",
                _sum_of_recalls,
                "That seems to be the sum of the recalls. One step is left.",
            ),
        ],
        more_mistakes=[
            mistake(
                "predicted-classes-counted",
                lambda gold, predicted: _sum_of_recalls(gold, predicted) / len({*gold, *predicted}),
                "You seem to count classes that occur only in `predicted`. Such a class has no "
                "recall. Average over the classes of `gold`.",
            ),
            mistake(
                "always-three-classes",
                lambda gold, predicted: _sum_of_recalls(gold, predicted) / 3,
                "You seem to divide by 3 every time. How many classes does this `gold` have?",
            ),
        ],
        more_cases=[cases.designed_and_varied(_RECALL_CASES, _labels)],
        hints=[
            "`set(gold)` gives the classes, and `gold.count(label)` the size of one.",
            "For each class, count the items where both lists have that label, and divide.",
        ],
        solution="Work out one recall for each class, and take their ordinary mean.",
    ),
]
