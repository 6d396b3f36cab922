"""Questions that no lesson sets today. Earlier editions and assignments still do."""

from collections.abc import Callable, Sequence
from functools import cache
from math import sqrt
from statistics import fmean, stdev
from typing import Any

from scipy.special import betaincinv

from course_eval.exercises.bank import cases, stories
from course_eval.exercises.bank.lesson03 import stops
from course_eval.exercises.bank.lesson11 import root_of_sum, t_values
from course_eval.exercises.bank.lesson19 import chance_of_two
from course_eval.exercises.bank.mistakes import mistake
from course_eval.exercises.choice import Choice, Option
from course_eval.exercises.dice import Dice
from course_eval.exercises.function import Function
from course_eval.exercises.number import Number
from course_eval.exercises.observe import Case
from course_eval.exercises.question import Inputs
from course_eval.power import power_mcnemar
from course_eval.significance import wilson_interval, z_test_two_proportions

_power = cache(power_mcnemar)


def _contest(dice: Dice) -> dict[str, Any] | None:
    many = dice.pick([True, False])
    n = 10_000 * dice.integer(20, 90) if many else 20 * dice.integer(2, 5)
    low = dice.decimal(0.7, 0.85, 3) if many else dice.integer(13, 16) / 20
    high = low + (dice.decimal(0.002, 0.004, 3) if many else dice.integer(1, 2) / 20)
    p = z_test_two_proportions(p1=high, n1=n, p2=low, n2=n).pvalue
    if not (0.001 < p < 0.03 if many else p > 0.12):
        return None
    return {"n": n, "low": low, "high": high, "p": p, "many": many}


_STUDIES = [
    (
        "paired",
        "Each of {n} translators works for a day with a new tool and for a day without it. You "
        "compare the words translated per hour",
    ),
    (
        "paired",
        "Two summarisers are both run on one set of {n} articles, and every summary gets a quality "
        "score. You compare the mean scores",
    ),
    (
        "welch",
        "You time {n} volunteers typing with one keyboard, and {n} other volunteers typing with "
        "another. You compare the mean times",
    ),
    (
        "welch",
        "You pick {n} essays from one college and {n} from a second college. You compare the "
        "essays' mean lengths",
    ),
    (
        "mean",
        "A reading test has a published national mean and standard deviation. You compare the "
        "mean score of {n} pupils with the national one",
    ),
    (
        "proportions",
        "One filter is tested on {many} emails and another on {many} different emails. You compare "
        "the shares that they get right",
    ),
]


_REASONS = {
    "paired": "Each item is measured twice, so the test works on the differences.",
    "welch": "The two groups are unrelated, and their spreads must be estimated. Groups of equal "
    "size are not pairs.",
    "mean": "There is one sample, and the population's mean and standard deviation are known.",
    "proportions": "Each item is simply right or wrong, and the two test sets are separate.",
}


def _study(dice: Dice) -> dict[str, Any]:
    test, story = dice.pick(_STUDIES)
    return {
        "test": test,
        "story": story.format(n=dice.integer(8, 28), many=50 * dice.integer(6, 30)),
    }


def _shuffle_cases(dice: Dice) -> dict[str, Any]:
    def gaps(size: int, most: int) -> list[float]:
        return [dice.integer(-most, most) / 100 for _ in range(size)]

    gap = dice.integer(3, 6) / 100
    return {
        "cases": [
            (gap, gaps(4, 2)),
            (gap, dice.shuffled([*gaps(2, 2), gap, -0.08])),
            (gap, gaps(9, 8)),
            (-gap, dice.shuffled([*gaps(3, 2), 0.07])),
            (gap, gaps(19, 7)),
        ]
    }


_SHUFFLE_CASES = [
    (0.05, [0.05]),
    (0.05, [0.01]),
    (0.05, [-0.05, 0.0, 0.01]),
    (-0.05, [0.01, 0.0, -0.05]),
    (-0.05, [0.06, -0.06, 0.06, -0.01]),
    (0.031, [0.029, 0.034, -0.03]),
    (0.0, [0.0, 0.02, -0.01]),
    (0.034, [0.032, -0.032, 0.036, -0.036]),
    (0.036, [0.038, -0.038, 0.034, -0.034]),
    (0.028, [-0.026, 0.026, 0.01]),
]


def _shuffles(dice: Dice, size: int) -> Case:
    return dice.integer(-8, 8) / 200, [dice.integer(-9, 9) / 200 for _ in range(size)]


def my_shuffle_p(observed: float, shuffled: list[float]) -> float:
    extreme = sum(abs(gap) >= abs(observed) for gap in shuffled)
    return (extreme + 1) / (len(shuffled) + 1)


def _planned(dice: Dice) -> dict[str, Any] | None:
    breaks, lead, n = dice.integer(20, 60), dice.integer(8, 19), 100 * dice.integer(8, 40)
    fixes = breaks + lead
    gain, disagreement = lead / 1000, (fixes + breaks) / 1000
    power = _power(n=n, gain=gain, disagreement=disagreement)
    drawn = {"fixes": fixes, "breaks": breaks, "n": n, "gain": gain, "d": disagreement}
    return drawn | {"power": power} if 0.2 < power < 0.75 else None


_FILTER_STORY = (
    "A filter is run on {n:,} emails. It flags {selected} as spam, and {tp} of those really are "
    "spam. Another {fn} spam emails get through unflagged. "
)


def _inbox(dice: Dice) -> dict[str, Any] | None:
    n, tp = 100 * dice.integer(9, 16), 5 * dice.integer(60, 130)
    fp, fn = 5 * dice.integer(8, 40), 5 * dice.integer(8, 40)
    return stories.outcomes(tp, fp, fn, n - tp - fp - fn) if n - tp - fp - fn >= 150 else None


def _comments(dice: Dice) -> dict[str, Any]:
    tp, fp, fn = dice.integer(60, 190), dice.integer(12, 70), dice.integer(15, 90)
    return stories.outcomes(tp, fp, fn, 100 * dice.integer(8, 20) - tp - fp - fn)


def _word_counts(dice: Dice) -> dict[str, Any]:
    return {
        "word": dice.pick(["offer", "prize", "free", "winner", "cash"]),
        "count": dice.integer(2, 9),
        "words": dice.integer(70, 190),
        "vocabulary": dice.integer(30, 60),
        "alpha": dice.pick([0.5, 2, 3, 5]),
    }


def _listed(values: Sequence[int]) -> str:
    return ", ".join(map(str, values)).replace("-", "−")


def _two_taggers(dice: Dice) -> dict[str, Any] | None:
    old = dice.sample(range(62, 90), 5)
    sign = dice.pick([1, 1, -1])
    differences = [sign * dice.integer(-2, 7) for _ in old]
    new = [x + d for x, d in zip(old, differences, strict=True)]
    gap, s = fmean(differences), stdev(differences)
    if s < 2 or not 1.2 < abs(gap) / (s / sqrt(5)) < 4:
        return None
    return {
        "old": old,
        "new": new,
        "differences": differences,
        "old_scores": _listed(old),
        "new_scores": _listed(new),
        "listed": _listed(differences),
        "gap": gap,
        "shown_gap": f"{gap:.1f}".replace("-", "−"),
        "s": s,
        "error": s / sqrt(5),
    }


def _variance(sample: Sequence[float]) -> float:
    mean = fmean(sample)
    return sum((x - mean) ** 2 for x in sample) / (len(sample) - 1)


def _paired(divisor: int = 4, sign: int = 1) -> Callable[[Inputs], Any]:
    """t, with this divisor in the variance of the five differences."""

    def gives(q: Inputs) -> tuple[float, ...]:
        s, root = q.s * sqrt(4 / divisor), sqrt(5)
        errors = (s / root, round(s, 2) / root, round(s, 2) / round(root, 2))
        rounded = (q.gap / x for error in errors for x in (error, round(error, 2)))
        return tuple(sign * t for t in (q.gap / q.step(q.step(s) / q.step(root)), *rounded))

    return gives


def _nearly_perfect(dice: Dice) -> dict[str, Any]:
    n, wrong = dice.integer(30, 95), dice.integer(1, 3)
    return {"n": n, "wrong": wrong, "right": n - wrong, "p": 1 - wrong / n}


def _bootstrap_low(q: Inputs) -> float:
    from scipy.stats import binom  # it takes a second to load, and other lessons do without

    return float(binom.ppf(0.025, q.n, q.p) / q.n)


def _exact_low(q: Inputs) -> float:
    """The Clopper-Pearson interval suits few errors as well as Wilson's does."""
    return float(betaincinv(q.right, q.wrong + 1, 0.025))


def _normal_low(q: Inputs) -> tuple[float, ...]:
    p = q.step(q.p)
    error = q.step(sqrt(p * (1 - p) / q.n))
    return p - 1.96 * error, p - 2 * error


def _documents(dice: Dice) -> dict[str, Any]:
    documents, m = dice.integer(12, 60), 10 * dice.integer(2, 9)
    return {"documents": documents, "m": m, "n": documents * m, "rho": dice.integer(3, 30) / 100}


def _answers(dice: Dice) -> dict[str, Any]:
    right, wrong = dice.integer(200, 400), dice.integer(25, 90)
    capitals, other = dice.integer(30, 90), dice.integer(30, 120)
    n = right + wrong + capitals + other
    return {"n": n, "right": right, "wrong": wrong, "capitals": capitals, "other": other}


def _contaminated(dice: Dice) -> dict[str, Any]:
    percent = 5 * dice.integer(3, 9)
    measured = dice.integer(76, 92) / 100
    return {"percent": percent, "c": percent / 100, "measured": measured}


def _two_annotators(dice: Dice) -> dict[str, Any]:
    """Of 100 items, so that the shares are exact, and with one annotator much stricter."""
    both = dice.integer(12, 28)
    first, second = dice.shuffled([dice.integer(1, 5), dice.integer(13, 24)])
    a, b = (both + first) / 100, (both + second) / 100
    counts = {"both": both, "first": first, "second": second}
    shares = {"a": a, "b": b, "observed": 1 - (first + second) / 100}
    return {
        **counts,
        "neither": 100 - sum(counts.values()),
        **shares,
        "chance": chance_of_two(a, b),
    }


def _kappa(q: Inputs, chance: float) -> float:
    chance = q.step(chance)
    return float((q.observed - chance) / (1 - chance))


QUESTIONS = [
    Number(
        id="stops-accuracy",
        title="Full stops: accuracy",
        draw=stops,
        text="A text has {n} full stops, and {relevant} of them end sentences. The rest are "
        "abbreviations inside sentences. A system finds {tp} of the ends, and also takes {fp} "
        "abbreviations for ends. What is its **accuracy**?",
        answer=lambda q: (q.tp + q.tn) / q.n,
        mistakes=[
            *stories.ACCURACY_MISTAKES,
            stories.FALSE_NEGATIVES_FORGOTTEN,
        ],
        more_mistakes=[
            stories.FALSE_POSITIVES_FORGOTTEN,
            stories.RECALL_FOR_ACCURACY,
            mistake(
                "fn-for-tn",
                lambda q: (q.tp + q.fn) / q.n,
                "That is the share of stops that end a sentence, and it counts the missed ends as "
                "right. Which two cells of the table hold right answers?",
            ),
        ],
        hints=[
            "How many ends did it miss? How many abbreviations are there in all?",
            "fn = {fn}, and there are {irrelevant} abbreviations, so tn = {irrelevant} − {fp}.",
        ],
        solution="There are {n} − {relevant} = {irrelevant} abbreviations, so tn = {irrelevant} − "
        "{fp} = {tn}. Accuracy = (tp + tn) / n = ({tp} + {tn}) / {n}.",
    ),
    Number(
        id="spam-precision",
        title="The spam filter: precision",
        draw=_inbox,
        text=_FILTER_STORY + "What is the filter's **precision** for spam?",
        answer=lambda q: q.tp / q.selected,
        mistakes=stories.precision_mistakes("the filter", "spam emails"),
        more_mistakes=[
            mistake(
                "total-for-fp",
                lambda q: q.tp / (q.tp + q.selected),
                "You may have taken {selected} as fp. That is everything that the filter flagged, "
                "so it is already tp + fp.",
            ),
            stories.SHARE_WRONG,
        ],
        hints=[
            "Precision is about the spam folder: how much of it belongs there?",
            "The folder holds {selected} emails. How many of them are spam?",
        ],
        solution="The filter selected {selected} and was right about {tp}, so precision = "
        "tp / (tp + fp) = {tp} / {selected}.",
    ),
    Number(
        id="abuse-recall",
        title="Abusive comments: recall",
        draw=_comments,
        text="A forum's tool reads {n:,} comments and hides {selected} of them as abusive. A "
        "moderator then checks every comment. She finds that {fp} of the hidden ones are harmless, "
        "and that {fn} abusive ones are still showing. What is the tool's **recall** of abusive "
        "comments?",
        answer=lambda q: q.tp / q.relevant,
        mistakes=[
            *stories.recall_mistakes("the tool", "abusive comments"),
            stories.total_for_tp("the tool", "fn"),
        ],
        hints=[
            "How many of the hidden comments are abusive? That is tp.",
            "Every abusive comment was either hidden or left showing: {tp} + {fn}.",
        ],
        solution="tp = {selected} − {fp} = {tp} and fn = {fn}, so recall = tp / (tp + fn) = "
        "{tp} / {relevant}.",
    ),
    Number(
        id="smoothing",
        title="Smooth a count",
        draw=_word_counts,
        text='The training ham has {words} words in all, and "{word}" is {count} of them. The '
        "vocabulary has {vocabulary} different words. With add-α smoothing and α = {alpha}, what "
        'is **Pr("{word}" | ham)**?',
        decimals=4,
        answer=lambda q: (q.count + q.alpha) / (q.words + q.alpha * q.vocabulary),
        mistakes=[
            mistake(
                "not-smoothed",
                lambda q: q.count / q.words,
                "That is the estimate with no smoothing. Add α to the count of every word.",
            ),
            mistake(
                "total-unchanged",
                lambda q: (q.count + q.alpha) / q.words,
                "You may have added α to the count but not to the total. Then the probabilities "
                "of all the words would add up to more than 1.",
            ),
            mistake(
                "alpha-added-once",
                lambda q: (q.count + q.alpha) / (q.words + q.alpha),
                "You may have added α to the total only once. How many words' counts grow by α?",
            ),
            mistake(
                "vocabulary-without-alpha",
                lambda q: (q.count + q.alpha) / (q.words + q.vocabulary),
                "You may have added {vocabulary} to the total. That is right only for α = 1. By "
                "how much does each word's count grow?",
            ),
            mistake(
                "add-one",
                lambda q: (q.count + 1) / (q.words + q.vocabulary),
                "That is add-one smoothing, with α = 1. Here α = {alpha}.",
            ),
            mistake(
                "count-unchanged",
                lambda q: q.count / (q.words + q.alpha * q.vocabulary),
                "The total looks right. This word's own count grows by α too.",
            ),
        ],
        hints=[
            "Smoothing adds α to the count of every word in the vocabulary. What is the new count "
            'of "{word}"?',
            "Each of the {vocabulary} words gains {alpha}. What is the new total?",
        ],
        solution="The count becomes {count} + {alpha}, and the total becomes {words} + {alpha} × "
        "{vocabulary}. So the probability is ({count} + {alpha}) / ({words} + {alpha} × "
        "{vocabulary}).",
    ),
    Number(
        id="paired-t",
        title="Two taggers, five texts",
        draw=_two_taggers,
        text="An old tagger is run on five texts, and scores {old_scores} out of a hundred. A new "
        "one is run on the same texts in the same order, and scores {new_scores}. Choose the form "
        "of the t-test that suits these data. What is **t**? Subtract old from new.",
        decimals=2,
        answer=_paired(),
        mistakes=[
            mistake(
                "pairs-ignored",
                lambda q: root_of_sum(q, _variance(q.old) / 5, _variance(q.new) / 5),
            ),
            mistake("n-for-n-minus-one", _paired(divisor=5)),
            mistake(
                "standard-deviation-for-error",
                lambda q: t_values(q, q.s),
                "You may have divided by s, the spread of single differences. Their mean varies "
                "less: divide by s / √n.",
            ),
            mistake("scores-for-pairs", lambda q: t_values(q, q.step(q.s) / q.step(sqrt(10)))),
            mistake("n-for-root-n", lambda q: t_values(q, q.step(q.s) / 5)),
            mistake(
                "sign-flipped",
                _paired(sign=-1),
                "Check the sign. Which tagger scores higher on average? Each difference is the "
                "new score minus the old.",
            ),
        ],
        more_mistakes=[
            mistake(
                "n-minus-one-twice",
                lambda q: t_values(q, q.step(q.s) / 2),
                "You may have divided s by √(n − 1). Only the variance uses n − 1. The standard "
                "error is s / √n.",
            ),
            mistake(
                "variance-for-error",
                lambda q: t_values(q, q.step(q.s) ** 2 / 5),
                "You may have divided by s² / n. Take its square root first.",
            ),
            mistake(
                "variance-for-deviation",
                lambda q: t_values(q, q.step(q.s) ** 2 / q.step(sqrt(5))),
                "You may have used s² / √n. Take the square root of the variance to get s.",
                summary="Used the variance for s",
            ),
            mistake(
                "errors-added",
                lambda q: t_values(
                    q, sum(q.steps(*(sqrt(_variance(x) / 5) for x in (q.old, q.new))))
                ),
                "You may have added the two taggers' standard errors. Both saw the same texts, so "
                "work with the differences.",
                summary="Added the standard errors, and ignored the pairs",
            ),
        ],
        hints=[
            "Each text gives a pair of scores. Start with the difference in each pair.",
            "The differences are {listed}. Find their mean, and their sample standard deviation.",
            "The mean is {shown_gap} and s = {s:.3f}. Divide the mean by s / √5.",
        ],
        solution="The texts are shared, so the test is paired. The differences are {listed}, with "
        "mean {shown_gap} and s = {s:.3f}. The standard error is {s:.3f} / √5 = {error:.3f}, and "
        "t = {shown_gap} / {error:.3f}.",
    ),
    Number(
        id="spam-recall",
        title="The spam filter: recall",
        draw=_inbox,
        text=_FILTER_STORY + "What is the filter's **recall** for spam?",
        answer=lambda q: q.tp / q.relevant,
        mistakes=stories.recall_mistakes("the filter", "spam emails"),
        more_mistakes=[stories.total_for_tp("the filter", "fn")],
        hints=[
            "The story never says how much spam there is. Work that out first.",
            "Every spam was either flagged or let through: {tp} + {fn}.",
        ],
        solution="There are {tp} + {fn} = {relevant} spam emails, so recall = tp / (tp + fn) = "
        "{tp} / {relevant}.",
    ),
    Number(
        id="spam-accuracy",
        title="The spam filter: accuracy",
        draw=_inbox,
        text=_FILTER_STORY + "What is the filter's **accuracy**?",
        answer=lambda q: (q.tp + q.tn) / q.n,
        mistakes=[
            *stories.ACCURACY_MISTAKES,
            mistake(
                "row-total-for-tn",
                lambda q: (q.tp + q.rejected) / q.n,
                "You may have counted every unflagged email as right. Were they all ham?",
            ),
        ],
        more_mistakes=[stories.FALSE_POSITIVES_FORGOTTEN],
        hints=[
            "Accuracy needs tn: the ham that was left alone.",
            "{rejected} emails were not flagged, and {fn} of them are spam.",
        ],
        solution="{n} − {selected} = {rejected} emails were not flagged, so tn = {rejected} − {fn} "
        "= {tn}. Accuracy = (tp + tn) / n = ({tp} + {tn}) / {n}.",
    ),
    Choice(
        id="what-the-gap-shows",
        title="Write the conclusion",
        draw=_contest,
        text="An old and a new system are each tested on their own {n:,} items. The old one scores "
        "{low:.3f} and the new one {high:.3f}. The two-sided p-value is {p:.3f}, and α is 0.05. "
        "Which conclusion is fair?",
        answer=lambda q: "real-but-small" if q.many else "cannot-tell",
        options=[
            Option(
                "real-but-small",
                "The test shows that the new system is better, but only a little.",
                "Compare the p-value with α. Could luck alone easily have opened this gap?",
            ),
            Option(
                "cannot-tell",
                "These test sets are too small to say which one is better.",
                "Compare the p-value with α. Would luck alone often open this gap on so many "
                "items?",
            ),
            Option(
                "not-significant-as-equal",
                "The test shows that the two systems are equally accurate.",
                "No p-value can show that two systems are equal: a real gap may be too small for "
                "the test to see. Compare the p-value with α, and look at the sizes.",
            ),
            Option(
                "significant-as-large",
                "The test shows that the new system is better by a long way.",
                "A p-value does not measure how large a gap is. First ask whether luck could "
                "explain the gap, and then look at the two accuracies for its size.",
            ),
        ],
        hints=[
            "There are two separate questions. Could the gap be luck? And how large is it?",
            "The p-value answers only the first. For the second, take {high:.3f} − {low:.3f}.",
        ],
        solution=lambda q: (
            f"The p-value is below α, so luck is a poor explanation. But the gap is only "
            f"{q.high - q.low:.3f}: with so many items, even a tiny gap is significant."
            if q.many
            else f"The p-value is above α, so luck could explain the gap. So could a real gain: "
            f"{q.n} items each are too few to tell."
        ),
    ),
    Choice(
        id="choose-the-test",
        title="Choose the test",
        draw=_study,
        text="{story}. Which test suits the data?",
        answer=lambda q: q.test,
        options=[
            Option(
                "paired",
                "The paired t-test",
                "That needs each value in one list to belong with one particular value in the "
                "other. Is any person or item measured twice here?",
            ),
            Option(
                "welch",
                "Welch's t-test",
                "That is for measurements on two unrelated groups. Are there two groups here, are "
                "they unrelated, and is each value more than just right or wrong?",
            ),
            Option(
                "mean",
                "The z-test of a mean",
                "That compares one sample with a population whose μ and σ are known. Does the "
                "story give you those?",
            ),
            Option(
                "proportions",
                "The z-test of two proportions",
                "That is for items that are each right or wrong, in two separate test sets. What "
                "is recorded for each item here?",
            ),
        ],
        hints=[
            "What is recorded for each item: a measurement, or only right or wrong?",
            "Is there one sample or two? If two, do the same people or items appear in both?",
        ],
        solution=lambda q: _REASONS[q.test],
    ),
    Function(
        id="write-shuffle-p",
        title="A p-value from shuffles",
        draw=_shuffle_cases,
        text="`observed` is A's score minus B's, and may be negative. `shuffled` is a list of that "
        "difference after each shuffle. Return the two-sided p-value of the permutation test.",
        answer=my_shuffle_p,
        decimals=3,
        mistakes=[
            mistake(
                "p-can-be-zero",
                lambda observed, gaps: sum(abs(x) >= abs(observed) for x in gaps) / len(gaps),
                "Your function seems to give 0 when no shuffle is extreme. The arrangement that "
                "you observed is one of the possible shuffles. Where should it be counted?",
            ),
            mistake(
                "one-added-on-top-only",
                lambda observed, gaps: (sum(abs(x) >= abs(observed) for x in gaps) + 1) / len(gaps),
                "You seem to count the observed arrangement as extreme, but not in the total.",
            ),
            mistake(
                "ties-left-out",
                lambda observed, gaps: (
                    (sum(abs(x) > abs(observed) for x in gaps) + 1) / (len(gaps) + 1)
                ),
                "You may be leaving out shuffles that tie with the observed difference. A p-value "
                "counts results *at least* as extreme.",
            ),
            mistake(
                "one-tail",
                lambda observed, gaps: (sum(x >= observed for x in gaps) + 1) / (len(gaps) + 1),
                "You seem to count only the shuffles that favour A. A two-sided test compares "
                "sizes, whatever the sign.",
            ),
            mistake(
                "sign-of-observed-kept",
                lambda observed, gaps: (
                    (sum(abs(x) >= observed for x in gaps) + 1) / (len(gaps) + 1)
                ),
                "This works while A is ahead. What does your comparison do when `observed` is "
                "negative?",
            ),
        ],
        more_cases=[cases.designed_and_varied(_SHUFFLE_CASES, _shuffles)],
        edge=lambda observed, shuffled: observed == 0,
        hints=[
            "Count the shuffles that are at least as far from 0 as `observed`. `abs` helps.",
            "The observed arrangement is one more shuffle, and it is an extreme one.",
        ],
        solution="Count the shuffles at least as far from 0, then add 1 to that count and to the "
        "total.",
    ),
    Number(
        id="chance-of-a-miss",
        title="Will the experiment notice?",
        draw=_planned,
        text="Out of every 1,000 items, a new parser in truth fixes {fixes} that the old one gets "
        "wrong, and breaks {breaks} that the old one gets right. You will compare them on {n:,} "
        "items, with McNemar's test at α = 0.05. What is the chance that you **fail** to get a "
        "significant win for the new parser? You may use the package.",
        answer=lambda q: 1 - q.power,
        mistakes=[
            mistake(
                "power-for-miss",
                lambda q: q.power,
                "That is the power: the chance of finding the gain. You are asked how often the "
                "experiment does not find it.",
            ),
            mistake(
                "level-for-miss",
                lambda q: (0.05, 0.95),
                "That comes from α alone, which is about a Type I error, with no gain. Here "
                "there is one, so start from the power.",
            ),
            mistake(
                "fixes-for-gain",
                lambda q: (1 - (p := _power(n=q.n, gain=q.fixes / 1000, disagreement=q.d)), p),
                "You may have taken every fixed item as gain. The broken ones count against it.",
            ),
            mistake(
                "fixes-for-disagreement",
                lambda q: (1 - (p := _power(n=q.n, gain=q.gain, disagreement=q.fixes / 1000)), p),
                "You may have counted only the fixed items as disagreements. On which other items "
                "is just one parser right?",
            ),
        ],
        needs="computer",
        hints=[
            "Find the gain and the disagreement, each as a share of all items.",
            "The gain is fixed minus broken, {gain:.3f}. The disagreement is their sum, {d:.3f}.",
            "`ce.power_mcnemar` gives the chance of success. You want the rest.",
        ],
        solution="The gain is ({fixes} − {breaks}) / 1,000 and the disagreement is ({fixes} + "
        "{breaks}) / 1,000. `ce.power_mcnemar(n={n}, gain={gain}, disagreement={d})` gives "
        "{power:.3f}, and the chance of a miss is 1 minus that.",
    ),
    Number(
        id="interval-near-the-top",
        title="How bad could it be?",
        draw=_nearly_perfect,
        text="A language identifier is tried on {n} messages, and gets all but {wrong} of them "
        "right. A customer asks how low its true accuracy could plausibly be. Give the **lower "
        "end** of a 95% interval, by a method that suits this result. You may use the package.",
        answer=lambda q: wilson_interval(successes=q.right, n=q.n).low,
        mistakes=[
            mistake(
                "normal-interval",
                _normal_low,
                "That may be the accuracy minus 1.96 standard errors. Work out the upper end of "
                "that interval. Which method stays sensible so close to 100%?",
            ),
            mistake(
                "bootstrap-near-the-top",
                _bootstrap_low,
                "That may come from the bootstrap, which is too hopeful with so few errors to "
                "resample. Which interval is made for a count out of n?",
            ),
            mistake(
                "upper-end",
                lambda q: wilson_interval(successes=q.right, n=q.n).high,
                "That is the best that the accuracy could plausibly be. The customer fears the "
                "other end.",
            ),
            mistake(
                "errors-as-successes",
                lambda q: wilson_interval(successes=q.wrong, n=q.n).low,
                "That is an end of the interval for the error rate. How many messages were right?",
            ),
        ],
        also_right=_exact_low,
        needs="computer",
        hints=[
            "The accuracy is a count out of n, and there are very few errors.",
            "Use `ce.wilson_interval`, with {right} successes, and take its `.low`.",
        ],
        solution="It gets {right} of {n} right. With so few errors the normal interval and the "
        "bootstrap are both too hopeful, so use `ce.wilson_interval(successes={right}, "
        "n={n}).low`.",
    ),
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
        id="unparseable-answers",
        title="Score every answer",
        draw=_answers,
        text="A language model is asked {n} yes-or-no questions. It gives the right word {right} "
        "times in lower case, and {capitals} more times with a capital letter. It gives the wrong "
        "word {wrong} times. The other {other} answers are unparseable. Your parser ignores "
        "capitals. What **accuracy** should you report?",
        answer=lambda q: (q.right + q.capitals) / q.n,
        mistakes=[
            mistake(
                "unparseable-left-out",
                lambda q: (q.right + q.capitals) / (q.n - q.other),
                "That is the accuracy on the parsed answers only. The model was asked all {n}.",
            ),
            mistake(
                "capitals-wrong",
                lambda q: q.right / q.n,
                "You may have counted the answers with a capital as wrong. What does the parser "
                "do with them?",
            ),
            mistake(
                "capitals-and-unparseable-left-out",
                lambda q: q.right / (q.right + q.wrong),
                "You may have left out the answers with a capital, and the unparseable ones. "
                "Every question counts.",
            ),
            mistake(
                "unparseable-right",
                lambda q: 1 - q.wrong / q.n,
                "You may have counted only the wrong words as errors. An unparseable answer is "
                "not right either.",
            ),
            mistake(
                "unparseable-guessed",
                lambda q: (q.right + q.capitals + q.other / 2) / q.n,
                "That is what you would expect if a coin replaced each unparseable answer. This "
                "system has no coin, so count them as wrong.",
                valid=True,
            ),
        ],
        hints=[
            "Every question stays in the test set.",
            "Which of the four groups of answers does the parser turn into the right label?",
        ],
        solution="An unparseable answer counts as wrong. Accuracy = ({right} + {capitals}) / {n}.",
    ),
    Number(
        id="accuracy-on-unseen-items",
        title="Allow for contamination",
        draw=_contaminated,
        text="A model has an accuracy of {measured:.2f} on a public test set. You find that "
        "{percent}% of the items were in its training data, and that it gets all of those right. "
        "What is its **accuracy on the other items**?",
        answer=lambda q: (q.measured - q.c) / (1 - q.c),
        mistakes=[
            mistake(
                "not-rescaled",
                lambda q: q.measured - q.c,
                "That is the share of all the items that are unseen and right. What share of the "
                "unseen items is it?",
            ),
            mistake(
                "score-scaled-down",
                lambda q: q.measured * (1 - q.c),
                "You may have taken {percent}% off the score. Remove the seen items from the right "
                "answers and from the total.",
            ),
            mistake(
                "seen-still-counted",
                lambda q: q.measured / (1 - q.c),
                "You may have removed the seen items from the total only. They are among the "
                "right answers too.",
            ),
            mistake(
                "formula-forwards",
                lambda q: q.c + (1 - q.c) * q.measured,
                "You may have put {measured:.2f} in as a. It is the measured accuracy, and a is "
                "what you must find.",
            ),
            mistake(
                "error-rate",
                lambda q: (1 - q.measured) / (1 - q.c),
                "That is the share of the unseen items that are wrong. How many are right?",
            ),
        ],
        hints=[
            "Imagine 100 items. How many are right, and how many of those were seen?",
            "Solve {measured:.2f} = {c:.2f} + (1 − {c:.2f}) × a for a.",
        ],
        solution="Take the seen items from the right answers and from the total: "
        "({measured:.2f} − {c:.2f}) / (1 − {c:.2f}).",
    ),
    Number(
        id="cohens-kappa",
        title="Cohen's kappa",
        draw=_two_annotators,
        text="Two annotators label 100 comments. Both call {both} of them rude, and both call "
        "{neither} polite. They disagree on the rest: only the first annotator calls {first} "
        "rude, and only the second calls {second} rude. What is **Cohen's kappa**?",
        answer=lambda q: _kappa(q, q.chance),
        mistakes=[
            mistake("observed-agreement", lambda q: q.observed),
            mistake(
                "chance-agreement",
                lambda q: q.chance,
                "That is the chance agreement. Now compare the observed agreement with it.",
            ),
            mistake(
                "chance-is-a-half",
                lambda q: _kappa(q, 0.5),
                "You may have taken the chance agreement as 0.5. It depends on how often each "
                "annotator uses each label.",
            ),
            mistake(
                "chance-of-one-label",
                lambda q: _kappa(q, q.a * q.b),
                'You may have counted chance agreement on "rude" only. They can also both say '
                '"polite" by chance.',
            ),
            mistake(
                "not-rescaled",
                lambda q: q.observed - q.step(q.chance),
                summary="Did not divide by 1 − chance",
            ),
            mistake(
                "shares-pooled",
                lambda q: _kappa(q, chance_of_two((q.a + q.b) / 2, (q.a + q.b) / 2)),
                valid=True,
            ),
        ],
        never_right=["chance-agreement", "shares-pooled"],
        hints=[
            'Find the observed agreement, and the share that each annotator calls "rude".',
            "The shares are {a:.2f} and {b:.2f}. Chance agreement is {a:.2f} × {b:.2f}, plus the "
            'same product for "polite".',
            "Kappa = (observed − chance) / (1 − chance).",
        ],
        solution="Observed = ({both} + {neither}) / 100 = {observed:.2f}. Chance = {a:.2f} × "
        "{b:.2f} + (1 − {a:.2f}) × (1 − {b:.2f}) = {chance:.4f}. Kappa = ({observed:.2f} − "
        "{chance:.4f}) / (1 − {chance:.4f}).",
    ),
]
