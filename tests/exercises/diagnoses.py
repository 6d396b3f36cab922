"""Measures how often each slip is named, wrongly named, or marked right.

python -m tests.exercises.diagnoses [ID ...]
"""

import sys
from collections import Counter, defaultdict
from decimal import ROUND_HALF_UP, Context, Decimal
from functools import partial

from course_eval.exercises import ranges, registry
from tests.exercises.by_hand import with_the_numbers
from tests.exercises.slips import SLIPS

STUDENTS = [f"s{number}" for number in range(300)]
NO_MISTAKE = {"rounded-early", "too-few-decimals"}


def to_places(places, value):
    return float(Decimal(f"{value:.12g}").quantize(Decimal(10) ** -places, ROUND_HALF_UP))


def to_three_figures(value):
    return float(Context(3, ROUND_HALF_UP).create_decimal(f"{value:.12g}"))


ROUNDINGS = {
    "none": float,
    "4 places": partial(to_places, 4),
    "3 places": partial(to_places, 3),
    "2 places": partial(to_places, 2),
    "3 figures": to_three_figures,
}


def outcome(slip, feedback):
    if slip == "right":
        named = feedback.correct or NO_MISTAKE & set(feedback.causes)
    else:
        named = slip in feedback.causes
    if named:
        return "named with others" if len(feedback.causes) > 1 else "named"
    return "marked right" if feedback.correct else "misnamed" if feedback.causes else "unnamed"


def measure(name, students, version=None):
    """The outcomes for each slip and rounding, as counts of students."""
    known, tally = registry.versions(name), defaultdict(Counter)
    for student in students:
        variant = registry.variant(known, version or max(known), student, 0)
        question, q = variant.question, variant.inputs
        verdicts, text, places = question.verdicts(q), question.body(q), question.decimals
        for how, r in ROUNDINGS.items():
            results = with_the_numbers(partial(SLIPS[name], r), text, float)
            for slip in ("right", *(m.name for m in (*question.mistakes, *question.more_mistakes))):
                if results[slip] is None:
                    continue
                typed = {how: to_places(places, results[slip])}
                if places > 2 and how in ("none", "2 places"):
                    typed[f"{how}, and one place short"] = to_places(places - 1, results[slip])
                for way, number in typed.items():
                    tally[slip, way][outcome(slip, ranges.look_up(verdicts, number))] += 1
    return tally


def share_named(counts):
    return (counts["named"] + counts["named with others"]) / counts.total()


def shortfalls(tally):
    """Where a slip is named under 95% of the time, or misnamed or marked right in 1% or more."""
    return {
        key: dict(counts)
        for key, counts in tally.items()
        if share_named(counts) < 0.95
        or counts["misnamed"] + counts["marked right"] >= 0.01 * counts.total()
    }


def total(tally):
    return sum(tally.values(), Counter())


if __name__ == "__main__":
    everything = {}
    for name in sys.argv[1:] or SLIPS:
        tally = measure(name, STUDENTS)
        everything |= {(name, *key): counts for key, counts in tally.items()}
        for key, counts in shortfalls(tally).items():
            print(name, *key, counts, sep=" | ")
    print(len({key[:2] for key in everything}), "slips and methods:", dict(total(everything)))
    print("least often named:", min(map(share_named, everything.values())))
