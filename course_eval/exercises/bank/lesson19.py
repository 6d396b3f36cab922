"""Questions on agreement between annotators, and on wrong gold labels."""

from operator import eq
from statistics import fmean
from typing import Any

from course_eval.exercises.bank import cases
from course_eval.exercises.bank.mistakes import mistake
from course_eval.exercises.choice import Choice, Option
from course_eval.exercises.dice import Dice
from course_eval.exercises.function import Function
from course_eval.exercises.number import Number
from course_eval.exercises.observe import Case


def chance_of_two(a: float, b: float) -> float:
    """The chance agreement on two labels, from each annotator's share of one of them."""
    return a * b + (1 - a) * (1 - b)


def _noise(dice: Dice) -> dict[str, Any]:
    right, wrong = dice.integer(70, 92), dice.integer(6, 20)
    return {"right": right, "wrong": wrong, "a": right / 100, "e": wrong / 100}


def _agreement(dice: Dice) -> dict[str, Any]:
    """Both annotators give the rare label equally often, and seldom to the same items."""
    rare = dice.integer(25, 60)
    both = dice.integer(3, 7)
    observed = 1 - 2 * (rare - both) / 1000
    chance = chance_of_two(rare / 1000, rare / 1000)
    task = dice.pick(["sarcastic", "rude", "misleading", "off topic"])
    return {"task": task, "observed": observed, "kappa": (observed - chance) / (1 - chance)}


_KAPPA_CASES: list[Case] = [
    (["rude", "rude", "rude", "fine", "fine"], ["rude", "fine", "fine", "fine", "fine"]),
    (["yes", "no", "no"], ["yes", "no", "no"]),
    (["yes", "no", "yes"], ["no", "yes", "no"]),
    (["pos", "neg", "mixed", "pos"], ["pos", "neg", "neg", "neg"]),
    (["pos", "neg", "neg", "neg"], ["pos", "neg", "mixed", "pos"]),
    (["no", "no", "no"], ["no", "yes", "no"]),
    (["no"] * 11 + ["yes"], ["no"] * 10 + ["yes"] * 2),
]


def _labelled(dice: Dice, size: int) -> Case:
    """The first annotator uses two labels or more, so kappa is defined."""
    labels = cases.classes(dice)
    first = dice.shuffled([*labels[:2], *(dice.pick(labels) for _ in range(size - 1))])
    return first, cases.fresh([dice.pick([x, dice.pick(labels)]) for x in first])


def my_kappa(first: list[str], second: list[str]) -> float:
    n = len(first)
    observed = sum(first[i] == second[i] for i in range(n)) / n
    chance = 0.0
    for label in set(first):
        chance += (first.count(label) / n) * (second.count(label) / n)
    return (observed - chance) / (1 - chance)


def _by_chance(first: list[str], second: list[str]) -> float:
    return sum(map(second.count, first)) / (len(first) * len(second))


def _beyond(chance: float, first: list[str], second: list[str]) -> float:
    """Kappa with another chance agreement."""
    return (fmean(map(eq, first, second)) - chance) / (1 - chance)


QUESTIONS = [
    Function(
        id="write-kappa",
        title="Write kappa",
        draw=lambda dice: {"cases": [_KAPPA_CASES[0], *(_labelled(dice, n) for n in (3, 5, 7))]},
        text="`first` and `second` are lists of two annotators' labels for the same items. There "
        "are two labels or more, and an annotator may never use some of them. Return Cohen's "
        "kappa, in plain Python.",
        answer=my_kappa,
        mistakes=[
            mistake("observed-agreement", lambda first, second: _beyond(0, first, second)),
            mistake(
                "labels-equally-likely",
                lambda first, second: _beyond(1 / len({*first, *second}), first, second),
                "Your chance agreement seems to be 1 divided by the number of labels. It depends "
                "on how often each annotator uses each label.",
                summary="Took every label as equally likely",
            ),
            mistake(
                "one-annotators-shares",
                lambda first, second: _beyond(_by_chance(first, first), first, second),
                "You seem to use the first annotator's shares twice. Multiply the first's share of "
                "each label by the second's.",
                summary="Used one annotator's shares for both",
            ),
            mistake(
                "label-counted-for-each-item",
                lambda first, second: _beyond(
                    sum(first.count(x) * second.count(x) for x in first) / len(first) ** 2,
                    first,
                    second,
                ),
                "You seem to add a label's product once for each item. Add it once for each "
                "different label: `set` gives those.",
                summary="Added up the chance agreement over items",
            ),
            mistake(
                "not-rescaled",
                lambda first, second: my_kappa(first, second) * (1 - _by_chance(first, second)),
                summary="Did not divide by 1 − chance",
            ),
            mistake(
                "shares-pooled",
                lambda first, second: _beyond(
                    _by_chance(first + second, first + second), first, second
                ),
                valid=True,
            ),
        ],
        more_cases=[cases.designed_and_varied(_KAPPA_CASES[1:], _labelled)],
        hints=[
            "The observed agreement is the share of positions at which the two lists are equal.",
            "`first.count(label) / len(first)` is the first annotator's share of a label.",
            "For the chance agreement, multiply the two shares of each label in `set(first)`, and "
            "add up the products.",
        ],
        solution="A label that only one annotator uses adds 0 to the chance agreement, so it is "
        "enough to loop over the first annotator's labels.",
    ),
    Number(
        id="noisy-gold-accuracy",
        title="A score against noisy labels",
        draw=_noise,
        text="A task has two classes. A system gives the correct label to {right}% of the items. "
        "In the test set, {wrong}% of the gold labels are wrong, independently of the system's "
        "errors. What **measured accuracy** do you expect?",
        answer=lambda q: sum(q.steps(q.a * (1 - q.e), (1 - q.a) * q.e)),
        mistakes=[
            mistake(
                "both-wrong-forgotten",
                lambda q: q.a * (1 - q.e),
                "That is the share on which both are right. With two classes, what happens when "
                "both are wrong?",
            ),
            mistake(
                "noise-subtracted",
                lambda q: q.a - q.e,
                "You may have subtracted every wrong gold label. Some of them fall on items that "
                "the system gets wrong too.",
            ),
            mistake(
                "noise-ignored",
                lambda q: q.a,
                "That is the true accuracy. The test can only compare the system with gold.",
            ),
            mistake(
                "perfect-system",
                lambda q: 1 - q.e,
                "That is what a perfect system would score. This one makes errors of its own.",
            ),
            mistake(
                "error-rate",
                lambda q: q.a * q.e + (1 - q.a) * (1 - q.e),
                "That is the share on which the system and gold differ. On how many do they match?",
            ),
        ],
        never_right=["both-wrong-forgotten"],
        hints=[
            "The system matches gold when both are right, and also when both are wrong.",
            "Both are right on {a:.2f} × (1 − {e:.2f}) of the items.",
        ],
        solution="Add both right to both wrong: {a:.2f} × (1 − {e:.2f}) + (1 − {a:.2f}) × {e:.2f}.",
    ),
    Choice(
        id="what-agreement-means",
        title="Read an agreement study",
        draw=_agreement,
        text="Two annotators mark which of 1,000 comments are {task}. Their observed agreement is "
        "{observed:.3f}, and kappa is {kappa:.2f}. What should you conclude?",
        answer="little-beyond-chance",
        options=[
            Option(
                "little-beyond-chance",
                "One label is rare, and they seldom give it to the same comments",
            ),
            Option(
                "labels-are-reliable",
                "The labels are reliable, because they agree on nearly every comment",
                "If one label is very common, two people agree often without reading anything. "
                "What does kappa say?",
                "Trusted the observed agreement",
            ),
            Option(
                "agreement-as-limit",
                "No system can have an accuracy above {observed:.3f} against either annotator",
                "The agreement of two people is no upper limit. What would a system score that "
                "always gave the common label?",
                "Took agreement as an upper limit",
            ),
            Option(
                "kappa-as-share",
                "They give the same label to only {kappa:.0%} of the comments",
                "That share is the observed agreement. Kappa is the part of the way from chance "
                "to perfect agreement.",
                "Read kappa as a share of the items",
            ),
        ],
        hints=[
            "Kappa is low when the observed agreement is close to the chance agreement.",
            "When is the chance agreement very high?",
        ],
        solution="The chance agreement must be nearly as high as the observed one, so one label "
        "is very common. On the rare label they seldom agree. Improve the instructions for the "
        "annotators before you score any system.",
    ),
]
