"""What moves the AUC. It is no function of counts for each class, but of pairs of items.

The AUC is wins / pairs, where a positive item wins against each negative one that it outscores.
Leaving out a unit takes away the pairs that it has a part in.
"""

import numpy as np

from course_eval._checks import arguments
from course_eval._checks.arguments import Array, Column
from course_eval._checks.labels import Label, group_codes, scored_items
from course_eval._engine.changes import IMAGINARY_ITEMS, Changes, Moves, Spread, effective_number
from course_eval._engine.inputs import Basis
from course_eval.thresholds import roc_curve


def measure(
    gold: Column, scores: Column, positive: Label, groups: Column | None
) -> tuple[Spread, Basis]:
    more = {} if groups is None else {"groups": groups}
    given = arguments.aligned(gold=gold, scores=scores, **more)
    auc = roc_curve(gold=given["gold"], scores=given["scores"], positive=positive).auc
    is_positive, values = scored_items(given["gold"], "scores", given["scores"], positive)
    unit = group_codes(given["groups"]) if more else np.arange(len(values))
    ranks = np.unique(values, return_inverse=True)[1]
    positives, negatives = (np.bincount(unit, x) for x in (is_positive, ~is_positive))
    p, n = positives.sum(), negatives.sum()

    # A pair within one unit is in `shared` twice: once for each of its items.
    shared, within = np.bincount(unit, _wins(ranks, is_positive)), np.zeros(len(positives))
    if more:  # with the groups laid end to end, a positive also outscores all the earlier groups
        wins = _wins(unit * len(ranks) + ranks, is_positive) * is_positive
        within = np.bincount(unit, wins) - positives * (negatives.cumsum() - negatives)

    def moved(times: int) -> Array:
        pairs = (p + times * positives) * (n + times * negatives)
        wins = auc * p * n + times * shared + within
        return np.asarray(wins / np.where(pairs > 0, pairs, np.nan) - auc)

    # The imaginary items are of the rarer class, and lose all their pairs or win them all.
    imagined = np.array([[-auc], [1 - auc]]) * IMAGINARY_ITEMS / (min(p, n) + IMAGINARY_ITEMS)
    moves = Moves(auc, moved(-1), moved(1) if more else np.zeros(1), imagined[0], imagined[1], 0)
    size = min(effective_number(positives), effective_number(negatives))
    changes = Changes([[moves]], np.ones(len(shared)), size, (0, 1))
    return changes.of(0), Basis(len(shared) if more else 0)


def _wins(ranks: Array, is_positive: Array) -> Array:
    """For each item, how many of its pairs the positive item wins. A tie counts as half."""
    wins, order = np.empty(len(ranks)), np.argsort(ranks)
    for own in (True, False):
        items, others = order[is_positive[order] == own], ranks[order[is_positive[order] != own]]
        lower = (others.searchsorted(ranks[items]) + others.searchsorted(ranks[items], "right")) / 2
        wins[items] = lower if own else len(others) - lower
    return wins
