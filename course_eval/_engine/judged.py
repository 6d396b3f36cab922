"""From a judge's labels and a sample of people's to counts, and the words for the result."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from course_eval._checks import arguments
from course_eval._checks.arguments import Column
from course_eval._checks.labels import Label, encode, plain, position_of
from course_eval.counts import Counts
from course_eval.results.inference import Interval
from course_eval.text import decimal, listing


@dataclass(frozen=True, kw_only=True, repr=False)
class JudgedScore(Interval):
    """The corrected score, the judge's own, and its ``counts`` against people on the sample."""

    uncorrected: float
    counts: Counts


def verdicts(judge: Column, human: Column, positive: Label) -> tuple[int, int, Counts]:
    """How many items the judge passes, how many there are, and its outcomes on the sample."""
    given = {"judge": arguments.column("judge", judge), "human": arguments.column("human", human)}
    if len(given["judge"]) != len(given["human"]):
        raise ValueError(
            f"judge has {len(given['judge']):,} labels and human has {len(given['human']):,}. Give "
            "human a value for every item, with None where no person labelled it. For Series, "
            "that is human.reindex(judge.index)."
        )
    said, people = (np.asarray(x, object) for x in arguments.aligned(**given).values())
    sample = ~pd.isna(people)
    sample[sample] = [bool(str(x).strip()) for x in people[sample]]  # a sheet's empty cell
    if not sample.any():
        raise ValueError("human has no labels. Have people label a random sample of the items.")
    # Repeating the sample makes its column as long as the judge's, so both are coded alike.
    classes, codes = encode(judge=said, human=np.resize(people[sample], len(said)))
    by_judge, by_people = ({classes[i] for i in np.unique(x)} for x in codes)
    # Both verdicts exist, even if nobody gave one of them.
    classes += tuple({False, True} - set(classes)) if set(classes) < {0, 1} else ()
    wanted = position_of(positive, classes)
    two_verdicts = set(classes) == {0, 1} or (len(classes) == 2 and by_judge & by_people)
    if (odd := sorted(by_people - by_judge, key=str)) and not two_verdicts:
        raise ValueError(
            f"human has {listing(odd)}, which the judge never gives. Spell each label alike in "
            f"both columns, or give True in place of {plain(positive)!r} and False for the others."
        )
    passed, truth = codes[0] == wanted, codes[1][: sample.sum()] == wanted
    tn, fn, fp, tp = np.bincount(2 * passed[sample] + truth, minlength=4)
    return int(passed.sum()), len(said), Counts(tp=tp, fp=fp, fn=fn, tn=tn)


def working(passes: int, items: int, c: Counts) -> tuple[str, ...]:
    q = passes / items
    steps = (
        f"The judge passes q = {passes:,} / {items:,} = {decimal(q)}. People labelled {c.n:,}.",
        "corrected = q × tp / (tp + fp) + (1 − q) × fn / (fn + tn) = "
        f"{decimal(q)} × {c.tp} / {c.tp + c.fp} + {decimal(1 - q)} × {c.fn} / {c.fn + c.tn}",
    )
    unseen = "For 0 / 0 the judge's word stands, and the interval allows for any share."
    return steps if c.tp + c.fp and c.fn + c.tn else (*steps, unseen)
