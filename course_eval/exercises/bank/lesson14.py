"""Questions on turning predictions into a report."""

from typing import Any

from course_eval.exercises.bank import cases
from course_eval.exercises.bank.mistakes import mistake
from course_eval.exercises.choice import Choice, Option
from course_eval.exercises.dice import Dice
from course_eval.exercises.function import Function
from course_eval.exercises.number import Number
from course_eval.exercises.observe import Case
from course_eval.exercises.question import Inputs

LabelsById = dict[str, str]


def _answers(dice: Dice, size: int) -> tuple[LabelsById, LabelsById, LabelsById]:
    labels = ["pos", "neg", "mixed"]
    gold = {f"r{x}": dice.pick(labels) for x in dice.sample(range(10, 99), size)}
    a, b = ({x: dice.pick([gold[x], *labels]) for x in dice.shuffled(list(gold))} for _ in range(2))
    return gold, a, b


def _files(dice: Dice) -> dict[str, Any]:
    return {"cases": [_answers(dice, size) for size in (2, 3, 3, 4, 6, 12, 20)]}


_WIN_CASES: list[Case] = [
    ({"r1": "pos"}, {"r1": a}, {"r1": b})
    for a in cases.fresh(["pos", "neg"])
    for b in cases.fresh(["pos", "neg", "mixed"])
]


def my_wins(gold: dict[str, str], a: dict[str, str], b: dict[str, str]) -> tuple[int, int]:
    only_a = sum(a[item] == label and b[item] != label for item, label in gold.items())
    only_b = sum(b[item] == label and a[item] != label for item, label in gold.items())
    return only_a, only_b


def _by_position(gold: LabelsById, a: LabelsById, b: LabelsById) -> tuple[int, int]:
    first, second = (dict(zip(gold, x.values(), strict=True)) for x in (a, b))
    return my_wins(gold, first, second)


def _rest_to_b(gold: LabelsById, a: LabelsById, b: LabelsById) -> tuple[int, int]:
    only_a = my_wins(gold, a, b)[0]
    return only_a, sum(a[item] != b[item] for item in gold) - only_a


def _upgrade(dice: Dice) -> dict[str, Any]:
    n, broken = 50 * dice.integer(8, 30), dice.integer(8, 30)
    fixed, old = broken + dice.integer(12, 45), n * dice.integer(55, 78) // 100
    return {"n": n, "old": old, "fixed": fixed, "broken": broken, "net": fixed - broken}


def _gain(q: Inputs) -> tuple[float, float]:
    """The gain in items, and the old count, as they follow from accuracies that may be rounded."""
    new, old = (round(q.n * x, 9) for x in q.steps((q.old + q.net) / q.n, q.old / q.n))
    return new - old, old


def _relative(q: Inputs, *, to_errors: bool = False) -> float:
    net, old = _gain(q)
    return 100 * net / (q.n - old if to_errors else old)


def _draft(dice: Dice) -> dict[str, Any]:
    flaw = dice.pick(["tuned-on-test", "uncorrected", "clustered", "no-difference-claimed"])
    n, tried = 100 * dice.integer(8, 40), dice.integer(12, 30)
    items = f"{n:,} sentences, each from a different article"
    threshold = "The threshold was set on validation data"
    variants = "We tested one system against the baseline"
    p, claim = dice.integer(21, 44) / 1000, "so our system is better"
    if flaw == "tuned-on-test":
        threshold = "The threshold was set to give the highest F1 on these sentences"
    elif flaw == "uncorrected":
        variants = f"We tested {tried} systems against the baseline, and report the best"
    elif flaw == "clustered":
        items = f"all {n:,} sentences of {dice.integer(4, 8)} long articles"
    else:
        p, claim = dice.integer(110, 390) / 1000, "so the two perform equally well"
    text = (
        f"We evaluated on {items}. {threshold}. {variants}. A paired permutation test over the "
        f"sentences gives p = {p:.3f}, {claim}."
    )
    return {"draft": text, "flaw": flaw}


def _array(dice: Dice) -> dict[str, Any]:
    labels = ["negative", "neutral", "positive"]
    rows = [
        [dice.integer(40, 95) if r == c else dice.integer(3, 30) for c in range(3)]
        for r in range(3)
    ]
    place, metric = dice.pick([0, 2]), dice.pick(["precision", "recall"])

    def totals(i: int) -> list[int]:
        """The total that this metric divides by, and then the other one."""
        both = [sum(row[i] for row in rows), sum(rows[i])]
        return both if metric == "precision" else both[::-1]

    printed = "\n ".join("[" + " ".join(f"{x:2d}" for x in row) + "]" for row in rows)
    return {
        "printed": f"[{printed}]",
        "label": labels[place],
        "metric": metric,
        "line": "column" if metric == "precision" else "row",
        "position": "first" if place == 0 else "last",
        "tp": rows[place][place],
        "total": totals(place)[0],
        "other_total": totals(place)[1],
        "unsorted": rows[2 - place][2 - place] / totals(2 - place)[0],
        "accuracy": sum(rows[i][i] for i in range(3)) / sum(map(sum, rows)),
    }


QUESTIONS = [
    Function(
        id="write-wins-by-id",
        title="Match the answers by id",
        draw=_files,
        text="`gold`, `a` and `b` are dictionaries from an item's id to a label. They have the "
        "same ids, in different orders, and there are three classes. Return the two counts that "
        "McNemar's test needs, as `(only_a, only_b)`.",
        answer=my_wins,
        mistakes=[
            mistake(
                "matched-by-position",
                _by_position,
                "Your function seems to pair the first label of each dictionary, then the second, "
                "and so on. Those are different items. Look each label up by its id.",
            ),
            mistake(
                "all-right-answers",
                lambda gold, a, b: [sum(x[item] == gold[item] for item in gold) for x in (a, b)],
                "You seem to count all of each system's right answers. Leave out the items that "
                "the other system gets right too.",
            ),
            mistake(
                "both-wrong-as-a-win",
                _rest_to_b,
                "You may be giving B every item on which the answers differ and A is wrong. With "
                "three classes, can they differ and both be wrong?",
            ),
            mistake(
                "systems-swapped",
                lambda gold, a, b: my_wins(gold, b, a),
                "The two counts seem to be swapped. `only_a` counts the items that A gets right.",
            ),
        ],
        more_cases=[cases.designed_and_varied(_WIN_CASES, _answers)],
        hints=[
            "Loop over the ids in `gold`. Then `a[item]` and `b[item]` answer the same item.",
            "An item counts for A when A's label equals the gold label and B's does not.",
        ],
        solution="Look up all three labels by id, and count the items with just one right answer.",
    ),
    Number(
        id="gain-in-points",
        title="By how much?",
        draw=_upgrade,
        text="The old system gets {old:,} of {n:,} test items right. The new one fixes {fixed} of "
        "its errors, but gets {broken} items wrong that it had right. Your abstract will say "
        '"accuracy rose by … **percentage points**". What number goes in the gap?',
        decimals=1,
        answer=lambda q: 100 * _gain(q)[0] / q.n,
        mistakes=[
            mistake(
                "relative-gain",
                _relative,
                "That is the rise as a percentage of the old accuracy. Points are a plain "
                "subtraction of one percentage from the other.",
            ),
            mistake(
                "error-reduction",
                lambda q: _relative(q, to_errors=True),
                "That is the percentage by which the errors fell. Papers do report it, under that "
                "name. Points are measured against all the items.",
                valid=True,
            ),
            mistake(
                "broken-items-ignored",
                lambda q: 100 * q.step(q.fixed / q.n),
                "You may have counted only what was fixed. The new system also lost some items.",
            ),
            mistake(
                "share-for-points",
                lambda q: q.net / q.n,
                "That may be the difference as a share of 1. A point is one hundredth of that.",
            ),
        ],
        hints=[
            "How many items does the new system get right?",
            "It gets {net} more right than the old one. What percentage of all the items is that?",
        ],
        solution="The new system gets {fixed} − {broken} = {net} more items right, so accuracy "
        "rises by 100 × {net} / {n:,} points.",
    ),
    Choice(
        id="review-the-draft",
        title="Review a draft",
        draw=_draft,
        text='A classmate asks you to check this paragraph.\n\n"{draft}"\n\nWhat most needs '
        "correcting?",
        answer=lambda q: q.flaw,
        options=[
            Option(
                "tuned-on-test",
                "The test set helped to tune the system, so its score is too high.",
                "That would be serious. On which data does the draft say the threshold was set?",
            ),
            Option(
                "uncorrected",
                "The p-value needs correcting for the number of comparisons made.",
                "A correction is needed when the result is picked from several. How many systems "
                "were tested?",
            ),
            Option(
                "clustered",
                "The items are not independent, so the p-value may be too small.",
                "Items are alike when they share a source. How many of these sentences come from "
                "each article?",
            ),
            Option(
                "no-difference-claimed",
                "It takes a result that is not significant as proof of no difference.",
                "Read the last sentence again. Is p above 0.05, and does it claim a tie?",
            ),
        ],
        hints=[
            "Each of its four sentences could hide one fault. Take them one at a time.",
            "Where are the items from? What was tuned on what? How many tests? What is claimed?",
        ],
        solution=lambda q: {
            "tuned-on-test": "The threshold was chosen on the test set. Choose it on validation "
            "data, and test once.",
            "uncorrected": "The best of many often has p below 0.05 by luck. Apply Holm's "
            "correction to them all.",
            "clustered": "Sentences of one article are alike, and there are only a few articles. "
            "Test on many more, and shuffle whole articles.",
            "no-difference-claimed": "A large p-value leaves the question open. Report the "
            "interval for the difference.",
        }[q.flaw],
    ),
    Number(
        id="read-sklearn-array",
        title="An array with no headings",
        draw=_array,
        text="Reviews are labelled positive, neutral or negative. With no other arguments, "
        "scikit-learn's `confusion_matrix(gold, predicted)` prints\n\n```\n{printed}\n```\n\n"
        'What is the **{metric}** of the class "{label}"?',
        answer=lambda q: q.tp / q.total,
        mistakes=[
            mistake(
                "transposed",
                lambda q: q.tp / q.other_total,
                "You may have read the array as this course draws it, which swaps precision and "
                "recall. What does scikit-learn put in the rows?",
                summary="Swapped the rows and the columns",
            ),
            mistake(
                "labels-not-sorted",
                lambda q: q.unsorted,
                "That belongs to another class. scikit-learn does not know the order in which the "
                "question lists the labels: it sorts them.",
            ),
            mistake(
                "accuracy-for-class",
                lambda q: q.accuracy,
                "That is the accuracy over all three classes. You need one cell of the diagonal, "
                "and the total of its row or its column.",
            ),
        ],
        hints=[
            "Write the headings in. The labels are in alphabetical order, and gold is in the rows.",
            'So "{label}" comes {position}, and its {metric} divides by the total of its {line}.',
        ],
        solution='In sorted order "{label}" comes {position}, so tp = {tp}. Gold is in the rows, '
        "so {metric} divides by the {line} total: {tp} / {total}.",
    ),
]
