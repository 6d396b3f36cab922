"""Questions on full stops."""

from typing import Any

from course_eval.exercises.bank import cases, stories
from course_eval.exercises.bank.mistakes import mistake
from course_eval.exercises.dice import Dice
from course_eval.exercises.function import Function
from course_eval.exercises.number import Number
from course_eval.exercises.observe import Case


def stops(dice: Dice) -> dict[str, Any]:
    tp, fp = dice.integer(30, 140), dice.integer(4, 24)
    return stories.outcomes(tp, fp, dice.integer(5, 30), dice.integer(9, 40))


def _word_counts(dice: Dice) -> dict[str, Any]:
    ends, inside = dice.integer(12, 60), dice.integer(15, 90)
    all_ends, all_inside = 10 * dice.integer(70, 120), 10 * dice.integer(20, 35)
    word = dice.pick(["etc", "Inc", "Ltd", "Corp", "Jr"])
    totals = {"seen": ends + inside, "all_ends": all_ends, "n": all_ends + all_inside}
    return {"word": word, "ends": ends, "inside": inside, **totals}


def _label_cases(dice: Dice) -> dict[str, Any]:
    sizes = (3, 4, 5, 7, 10, 20)
    return {"cases": [stories.labelled_items(dice, ["end", "inside"], n) for n in sizes]}


_COUNT_CASES = [
    *(([truth], [answer]) for truth in ("end", "inside") for answer in ("end", "inside")),
    (["end", "end", "end"], ["end", "inside", "inside"]),
    (["inside", "end", "inside"], ["end", "end", "end"]),
]


def _stop_labels(dice: Dice, size: int) -> Case:
    return tuple(map(cases.fresh, stories.labelled_items(dice, ["end", "inside"], size)))


def four_counts(gold: list[str], predicted: list[str]) -> tuple[int, int, int, int]:
    pairs = list(zip(predicted, gold, strict=True))
    tp, fp = pairs.count(("end", "end")), pairs.count(("end", "inside"))
    fn, tn = pairs.count(("inside", "end")), pairs.count(("inside", "inside"))
    return tp, fp, fn, tn


def _totals_for_cells(gold: list[str], predicted: list[str]) -> tuple[int, int, int, int]:
    tp, fp, fn, tn = four_counts(gold, predicted)
    return tp + fp, fp, fn, tn + fn


QUESTIONS = [
    Number(
        id="stops-precision",
        title="Full stops: precision",
        draw=stops,
        text="A system calls {selected} full stops sentence ends, but {fp} of those really mark "
        "abbreviations. It misses {fn} sentence ends, and rightly identifies {tn} abbreviations. "
        "With sentence ends as the positive class, what is its **precision**?",
        answer=lambda q: q.tp / q.selected,
        mistakes=stories.precision_mistakes("the system", "sentence ends"),
        more_mistakes=[stories.total_for_tp("the system", "fp"), stories.SHARE_WRONG],
        hints=[
            "Which of the four numbers is a row total, and not a cell?",
            "The top row adds up to {selected}, and fp = {fp}. What is tp?",
            "tp = {tp}. Precision divides it by the top row's total.",
        ],
        solution="tp = {selected} − {fp} = {tp}, so precision = tp / (tp + fp) = "
        "{tp} / {selected}.",
    ),
    Number(
        id="stops-recall",
        title="Full stops: recall",
        draw=stops,
        text="A system calls {selected} full stops sentence ends, {fp} of them wrongly. It says "
        "that the other {rejected} stops mark abbreviations, and is right about {tn} of those. "
        "What is its **recall** of sentence ends?",
        answer=lambda q: q.tp / q.relevant,
        mistakes=[
            *stories.recall_mistakes("the system", "sentence ends"),
            mistake(
                "row-total-for-fn",
                lambda q: q.tp / (q.tp + q.rejected),
                "You may have counted every stop called an abbreviation as a miss. How many of "
                "those were really sentence ends?",
            ),
        ],
        more_mistakes=[
            stories.total_for_tp("the system", "fn"),
            mistake(
                "totals-for-cells",
                lambda q: q.selected / (q.selected + q.rejected),
                "You may have used the two row totals as tp and fn. Each of them holds right and "
                "wrong answers. Find the four counts first.",
            ),
            mistake(
                "tn-for-fn",
                lambda q: q.tp / (q.tp + q.tn),
                "You may have taken {tn} as fn. The system is right about those stops. How many "
                "of the {rejected} is it wrong about?",
            ),
        ],
        hints=[
            "This time you have both row totals. Fill in all four cells first.",
            "tp = {selected} − {fp}, and fn = {rejected} − {tn}.",
            "Recall divides tp by the left column's total, tp + fn.",
        ],
        solution="tp = {selected} − {fp} = {tp} and fn = {rejected} − {tn} = {fn}, so recall = "
        "tp / (tp + fn) = {tp} / {relevant}.",
    ),
    Function(
        id="write-four-counts",
        title="Count the outcomes",
        draw=_label_cases,
        text='`gold` and `predicted` are lists in which each label is `"end"` or `"inside"`. With '
        '`"end"` as the positive class, return the tuple `(tp, fp, fn, tn)`.',
        answer=four_counts,
        mistakes=[
            mistake(
                "transposed",
                lambda gold, predicted: four_counts(predicted, gold),
                "fp and fn seem to have changed places. In a false positive, which list says end?",
                summary="Swapped fp and fn",
            ),
            mistake(
                "wrong-positive-class",
                lambda gold, predicted: four_counts(gold, predicted)[::-1],
                'You seem to treat `"inside"` as the positive class. Which label is the positive?',
            ),
            mistake(
                "selected-for-tp",
                _totals_for_cells,
                "Your tp and tn seem to be whole rows. Each must check `gold` as well.",
            ),
        ],
        more_mistakes=[
            mistake(
                "scikit-learn-order",
                lambda gold, predicted: four_counts(predicted, gold)[::-1],
                "tp and tn seem to have changed places. Return the counts in the order `(tp, fp, "
                "fn, tn)`.",
            ),
        ],
        more_cases=[cases.designed_and_varied(_COUNT_CASES, _stop_labels)],
        edge=lambda gold, predicted: len({*gold, *predicted}) == 1,
        hints=[
            "`zip(predicted, gold)` gives a pair for each stop, and there are four possible pairs.",
            'A false positive is the pair `("end", "inside")`. Count each kind of pair.',
        ],
        solution="Pair the system's label with the gold one, and count each of the four pairs.",
    ),
    Number(
        id="stops-chance-of-end",
        title="Count a probability",
        draw=_word_counts,
        text="Some training data has {n:,} full stops, of which {all_ends:,} end a "
        "sentence. A stop "
        'after "{word}" ends a sentence {ends} times, and lies inside one {inside} times. Estimate '
        '**Pr(end | the word before is "{word}")**.',
        answer=lambda q: q.ends / q.seen,
        mistakes=[
            mistake(
                "condition-reversed",
                lambda q: q.ends / q.all_ends,
                'That is Pr("{word}" | end), which is the other way round. What are you given?',
            ),
            mistake(
                "joint-probability",
                lambda q: q.ends / q.n,
                'That divides by every stop. You already know that the word is "{word}", so which '
                "stops still count?",
            ),
            mistake(
                "odds-for-probability",
                lambda q: q.ends / q.inside,
                "That sets one outcome against the other. A probability sets it against the total.",
            ),
            mistake(
                "other-outcome",
                lambda q: q.inside / q.seen,
                "That is the chance that the stop lies inside a sentence. Which was asked for?",
            ),
            mistake(
                "word-ignored",
                lambda q: q.all_ends / q.n,
                'That is the chance for any stop at all. Use only those after "{word}".',
            ),
        ],
        hints=[
            'Cross out every stop that does not follow "{word}". How many are left?',
            "{seen} are left. What share of them end a sentence?",
        ],
        solution='There are {ends} + {inside} = {seen} stops after "{word}", so the estimate is '
        "{ends} / {seen}. The totals for the whole data play no part.",
    ),
]
