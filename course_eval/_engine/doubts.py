"""What in the data speaks against a result, each with the way out."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import compress
from typing import NamedTuple, TypeVar

import numpy as np

from course_eval._checks.arguments import Array
from course_eval._checks.labels import Label
from course_eval._checks.tags import look_like_tags
from course_eval._checks.warn import warn
from course_eval._engine.units import Units
from course_eval.results.inference import ROUNDING_ERROR, Interval, Result
from course_eval.text import listing

T = TypeVar("T", Interval, Result)

FEW_GROUPS, VERY_FEW_GROUPS = 30, 10


class Doubt(NamedTuple):
    text: str
    about_the_score: bool = False
    """The score itself may be the wrong one, so no verdict should rest on it."""


def _no_label_in_common(gold: Sequence[Label], given: Sequence[Label]) -> str:
    return (
        f"A system's answers ({listing(given, 4)}) share no label with gold ({listing(gold, 4)}), "
        "so every one counts as wrong. If they are other names for the same classes, rename them."
    )


def _zero_and_one(classes: Sequence[Label]) -> bool:
    """Right and wrong answers are often scored as 1 and 0, against a gold column of ones."""
    return set(classes) == {0, 1}


def _nearly(strays: Sequence[Label], gold: Sequence[Label]) -> list[Label]:
    def bare(label: Label) -> str:
        return str(label).strip().rstrip(".").casefold()

    spellings = set(map(bare, gold))
    return [label for label in strays if bare(label) in spellings]


def warn_about_table(classes: Sequence[Label], table: Array) -> None:
    in_gold, given = table.sum(axis=0) > 0, table.sum(axis=1) > 0
    if any(isinstance(label, frozenset) for label in classes):
        warn("Each whole set is counted as one class. To score its members, use ClassCounts.")
    elif not (in_gold & given).any() and not _zero_and_one(classes):
        warn(_no_label_in_common([*compress(classes, in_gold)], [*compress(classes, given)]))


def about_labels(systems: Sequence[Units], *, named: bool) -> list[Doubt]:
    """``named`` says that the caller has named the real classes, in ``labels=``."""
    classes, sums = systems[0].classes, [units.sums() for units in systems]
    in_gold, given = sums[0].tp + sums[0].fn > 0, np.array([s.tp + s.fp > 0 for s in sums])

    def labels(mask: Array) -> list[Label]:
        return list(compress(classes, mask))

    found: list[Doubt] = []
    # Two answers against a single gold label only say which items are right.
    one_gold_label = systems[0].kind == "labels" and len(classes) == 2 and in_gold.sum() == 1
    if one_gold_label and (_zero_and_one(classes) or given.any(0).all()):
        return found
    if systems[0].kind != "spans" and look_like_tags(labels(in_gold)):
        text = (
            "The labels look like BIO tags, and scoring single tags can favour the tagger that "
            "finds fewer whole spans. Give each sentence as ce.spans(tags) instead."
        )
        found.append(Doubt(text, about_the_score=True))
    strays, unused = labels(given.any(axis=0) & ~in_gold), labels(in_gold & ~given.any(axis=0))
    if apart := [row for row in given if (row & ~in_gold).any() and not (row & in_gold).any()]:
        found.append(Doubt(_no_label_in_common(labels(in_gold), labels(apart[0])), True))
    elif strays and not named:
        way_out = (
            "the real classes in labels=: any other answer then counts as wrong, and is not "
            "averaged in as a class of its own."
            if systems[0].kind == "labels"
            else "every class that should count in labels=, with these if they are to count as "
            "false positives. A class that is not listed is ignored."
        )
        text = (
            f"Some answers are never gold labels: {listing(strays, 6)}. If they are other "
            f"spellings of gold labels, rename them. Otherwise list {way_out}"
        )
        found.append(Doubt(text, about_the_score=True))
    elif near := _nearly(strays, labels(in_gold)):
        text = (
            f"Some answers differ from a gold label only in capitals, spaces or a full stop: "
            f"{listing(near, 6)}. Rename each, to that label if it is right, and otherwise to "
            "'no answer'."
        )
        found.append(Doubt(text, about_the_score=True))
    elif unused and not named and len(systems) > 1:
        text = (
            f"No system ever answers with these gold labels: {listing(unused, 6)}. Check that they "
            "are real classes, and then list the real classes in labels=."
        )
        found.append(Doubt(text))
    return found


def about_groups(units: Units) -> list[Doubt]:
    if not units.grouped or (groups := len(units.weights)) >= VERY_FEW_GROUPS:
        return []
    text = (
        f"With only {groups} groups, a bootstrap interval is much too narrow, and no two-sided "
        f"p-value can fall below about {2 / 2**groups:.2g}. Test on more groups."
    )
    return [Doubt(text)]


def about_shuffles(shuffles: int, tests: int) -> list[Doubt]:
    """The smallest p-value is 1 / (shuffles + 1), and Holm multiplies it by the number of tests."""
    if tests / (shuffles + 1) < 0.05:
        return []
    text = (
        f"With {shuffles:,} shuffles and {tests:,} pairs, no difference could be significant. "
        f"Give resamples={100 * tests}, or more."
    )
    return [Doubt(text, about_the_score=True)]


def about_interval(interval: Interval) -> list[Doubt]:
    if not interval.has_width:
        text = (
            "the resamples gave the same result, so this interval is too narrow. The bootstrap "
            "cannot draw a mistake that the test set lacks. For accuracy, precision or recall, "
            "use wilson_interval."
        )
        return [Doubt(text)]
    misses = (
        not interval.low - ROUNDING_ERROR <= interval.estimate <= interval.high + ROUNDING_ERROR
    )
    if not misses and not interval.off_centre:
        return []
    fault = (
        "misses its own estimate, so it should not be reported"
        if misses
        else "lies mostly to one side of its own estimate, so it may miss the true score"
    )
    text = (
        f"A bootstrap interval {fault}. This happens when classes have only a few items each. Use "
        "accuracy or a micro average, merge the rare classes, or test on more items."
    )
    return [Doubt(text, about_the_score=misses)]


def announce(doubts: Iterable[Doubt]) -> tuple[str, ...]:
    """Warn of each once, since a program that only reads the numbers would never see them."""
    texts = tuple(dict.fromkeys(doubt.text for doubt in doubts))
    for text in texts:
        warn(text)
    return texts


def attach(result: T, doubts: Iterable[Doubt]) -> T:
    return replace(result, warnings=announce(doubts))


def note_on_groups(groups: int) -> tuple[str, ...]:
    if VERY_FEW_GROUPS <= groups < FEW_GROUPS:
        return (f"With only {groups} groups, a bootstrap interval is a little too narrow.",)
    return ()
