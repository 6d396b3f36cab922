"""A model as judge. It is a classifier too, so measure it against people, and correct its score.

1. The judge labels every item, and passes a share q of them.
2. People label a random sample. That shows how many of the judge's passes they pass too, which is
   its precision, and how many of its fails they pass after all.
3. corrected = q × tp / (tp + fp) + (1 − q) × fn / (fn + tn).

This is prediction-powered inference, in its stratified form. A poor judge gives a wider interval,
but no wrong one.
"""

from math import hypot

from scipy.special import betaincinv

from course_eval._checks import arguments
from course_eval._checks.arguments import Column
from course_eval._checks.labels import Label
from course_eval._engine.judged import JudgedScore, verdicts, working


def judged_score(
    *, judge: Column, human: Column, positive: Label, confidence: float = 0.95
) -> JudgedScore:
    """The share of items that people would label ``positive``, with a confidence interval.

    ``judge`` has a label for every item. ``human`` has one for a random sample, and None elsewhere.

    >>> judge = [1] * 80 + [0] * 20
    >>> human = [1] * 70 + [0] * 28 + [1] * 2
    >>> judged_score(judge=judge * 10, human=human + [None] * 900, positive=1)
    corrected score = 0.720, 95% interval [0.641, 0.789] (prediction-powered)
    The judge passes q = 800 / 1,000 = 0.800. People labelled 100.
    corrected = q × tp / (tp + fp) + (1 − q) × fn / (fn + tn) = 0.800 × 70 / 80 + 0.200 × 2 / 20
    """
    confidence = arguments.proportion("confidence", confidence, ends=False)
    passes, items, c = verdicts(judge, human, positive)
    q, *q_errors = _share(passes, items, confidence)
    # Where the sample has none of its passes, or none of its fails, the judge's word stands.
    kept, *kept_errors = _share(c.tp, c.tp + c.fp, confidence, if_none=1)
    saved, *saved_errors = _share(c.fn, c.fn + c.tn, confidence, if_none=0)
    corrected = q * kept + (1 - q) * saved

    # Each of the three shares could be off, and independent errors add as squares.
    q_errors = q_errors if kept >= saved else q_errors[::-1]
    below, above = (
        hypot(q * of_kept, (1 - q) * of_saved, (kept - saved) * of_q)
        for of_kept, of_saved, of_q in zip(kept_errors, saved_errors, q_errors, strict=True)
    )
    # A verdict that the sample lacks could be wholly wrong, and that is no matter of chance.
    below += 0 if c.tp + c.fp else q
    above += 0 if c.fn + c.tn else 1 - q
    return JudgedScore(
        estimate=corrected,
        low=max(corrected - below, 0.0),
        high=min(corrected + above, 1.0),
        confidence=confidence,
        name="corrected score",
        method="prediction-powered",
        notes=working(passes, items, c),
        uncorrected=q,
        counts=c,
    )


def _share(k: int, n: int, confidence: float, if_none: float = 0) -> tuple[float, float, float]:
    """k / n, and how far Clopper and Pearson's exact interval reaches below it and above it."""
    if n == 0:
        return if_none, 0, 0
    share, tail = k / n, (1 - confidence) / 2
    low = float(betaincinv(k, n - k + 1, tail)) if k > 0 else 0.0
    high = float(betaincinv(k + 1, n - k, 1 - tail)) if k < n else 1.0
    return share, share - low, high - share
