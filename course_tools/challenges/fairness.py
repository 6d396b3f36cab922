"""Refuses a challenge whose marks would say nothing of a student's classifier."""

from collections import Counter, defaultdict
from collections.abc import Iterable

import numpy as np
import pandas as pd

from course_eval import challenge
from course_eval.text import decimal, listing, tokenize
from course_tools.challenges.scoring import HiddenLabels, Scoring
from course_tools.challenges.split import Parts

FEWEST_OF_A_CLASS = 10
_TELLING = 0.02
"""A column gives the label away if it leaves at most this share of the commonest label's errors."""


def require_classes(parts: Parts, scoring: Scoring) -> None:
    """A class that counts on its own needs enough items to be learnt, tuned and tested."""
    train, validation, test = (set(table["label"]) for table in parts.tables.values())
    if min(len(train), len(test)) == 1:
        raise ValueError("One part would have a single label. Give more items with the others.")
    counts = Counter(label for table in parts.tables.values() for label in table["label"])
    counted = {"macro-f1": parts.form.labels, "f1": [scoring.positive]}.get(scoring.score, [])
    present = train & test & (validation if scoring.positive else test)
    if rare := [x for x in counted if counts[x] < FEWEST_OF_A_CLASS or x not in present]:
        raise ValueError(
            f"Too few items have the label {listing(rare)}, so the {scoring.name} would be luck. "
            f"A class needs {FEWEST_OF_A_CLASS}, spread over the parts. Correct, merge or delete "
            "those rows, or give --score accuracy."
        )


def require_no_giveaway(parts: Parts) -> None:
    """No one column may tell the label, as a rating, a file's name or a sorted row's number can."""
    train, _, test = parts.loaded
    gold = parts.tables["test"]["label"].to_numpy()
    errors = np.sum(gold != train["label"].mode()[0])
    for name in (name for name in train.columns if name not in challenge.NOT_INPUTS):
        if pd.api.types.is_numeric_dtype(train[name]):  # the label of the next value in training
            ordered = train.sort_values(name)
            near = np.searchsorted(ordered[name], pd.to_numeric(test[name], errors="coerce"))
            guesses = ordered["label"].to_numpy()[np.minimum(near, len(train) - 1)]
        else:
            guesses = np.array(_by_one_word(train[name], train["label"], test[name]))
        if errors and (wrong := np.sum(guesses != gold)) <= max(1, _TELLING * errors) < errors / 4:
            raise ValueError(
                f"The column {name!r} gives the label away: it alone gets {len(gold) - wrong:,} of "
                f"{len(gold):,} test items right. Take the clue out of it, or name the other "
                "columns with --inputs."
            )


def _by_one_word(known: Iterable[str], labels: Iterable[str], texts: Iterable[str]) -> list[str]:
    """For each text, the label of its most telling word."""
    seen = defaultdict[str, Counter[str]](Counter)
    for text, label in zip(known, labels, strict=True):
        for word in {"", *tokenize(str(text))}:
            seen[word][label] += 1
    best = {word: (*counts.most_common(1)[0], counts.total()) for word, counts in seen.items()}
    sure = {word: (right / (total + 2), label) for word, (label, right, total) in best.items()}
    return [max(sure.get(word, sure[""]) for word in ("", *tokenize(str(x))))[1] for x in texts]


def require_beatable(hidden: HiddenLabels) -> None:
    for gain in hidden.best_gains:
        if not gain.beats:
            raise ValueError(
                f"Nobody could earn the marks: {gain.baseline!r} scores "
                f"{decimal(gain.score.estimate)} on the {len(hidden.gold):,} test items, and even "
                "perfect predictions would not be significantly better. Give more data or a larger "
                "--test, or set a harder task."
            )
