"""Questions on agreement between annotators, and on wrong gold labels."""

from typing import Any

from course_eval.exercises.bank.mistakes import mistake
from course_eval.exercises.choice import Choice, Option
from course_eval.exercises.dice import Dice
from course_eval.exercises.number import Number
from course_eval.exercises.question import Inputs


def _two_annotators(dice: Dice) -> dict[str, Any]:
    """Of 100 items, so that the shares are exact, and with one annotator much stricter."""
    both = dice.integer(12, 28)
    first, second = dice.shuffled([dice.integer(1, 5), dice.integer(13, 24)])
    a, b = (both + first) / 100, (both + second) / 100
    counts = {"both": both, "first": first, "second": second}
    shares = {"a": a, "b": b, "observed": 1 - (first + second) / 100}
    return {**counts, "neither": 100 - sum(counts.values()), **shares, "chance": _chance(a, b)}


def _chance(a: float, b: float) -> float:
    return a * b + (1 - a) * (1 - b)


def _kappa(q: Inputs, chance: float) -> float:
    chance = q.step(chance)
    return float((q.observed - chance) / (1 - chance))


def _noise(dice: Dice) -> dict[str, Any]:
    right, wrong = dice.integer(70, 92), dice.integer(6, 20)
    return {"right": right, "wrong": wrong, "a": right / 100, "e": wrong / 100}


def _agreement(dice: Dice) -> dict[str, Any]:
    """Both annotators give the rare label equally often, and seldom to the same items."""
    rare = dice.integer(25, 60)
    both = dice.integer(3, 7)
    observed = 1 - 2 * (rare - both) / 1000
    chance = _chance(rare / 1000, rare / 1000)
    task = dice.pick(["sarcastic", "rude", "misleading", "off topic"])
    return {"task": task, "observed": observed, "kappa": (observed - chance) / (1 - chance)}


QUESTIONS = [
    Number(
        id="cohens-kappa",
        title="Cohen's kappa",
        draw=_two_annotators,
        text="Two annotators label 100 comments. Both call {both} of them rude, and both call "
        "{neither} polite. They disagree on the rest: only the first annotator calls {first} "
        "rude, and only the second calls {second} rude. What is **Cohen's kappa**?",
        answer=lambda q: _kappa(q, q.chance),
        mistakes=[
            mistake(
                "observed-agreement",
                lambda q: q.observed,
                "That is the observed agreement. How much of it would chance alone give?",
            ),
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
                "That is the agreement above chance. Divide it by the most that it could be.",
                summary="Did not divide by 1 − chance",
            ),
            mistake(
                "shares-pooled",
                lambda q: _kappa(q, _chance((q.a + q.b) / 2, (q.a + q.b) / 2)),
                "You may have averaged the two annotators' shares. That gives Scott's pi, a "
                "related measure. Cohen's kappa keeps each annotator's own shares.",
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
