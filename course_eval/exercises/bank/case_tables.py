"""Made-up predictions for the cases, drawn until the sound and the naive analysis clearly differ.

The draws use only the rough statistics here, so that no change to `compare` can change a table.
"""

import math
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from course_eval.exercises.dice import Dice

Attempted = dict[str, Any] | None
Right = NDArray[np.bool_]
"""For each item, whether a system gets it right."""


class _Items:
    """A test set. What is hard for one system is mostly hard for another."""

    def __init__(self, dice: Dice, n: int, shares: Mapping[str, float]) -> None:
        self.rng, self.n = np.random.RandomState(dice.integer(0, 2**31)), n
        self._labels = np.array(list(shares))
        self._gold = np.cumsum(list(shares.values()))[:-1].searchsorted(self.rng.rand(n))
        self._hardness, self.gold = self.rng.rand(n), self._labels[self._gold]

    def right(self, accuracy: Any, alike: float = 0.6) -> Right:
        shared, own = self.rng.rand(2, self.n)
        return np.asarray(np.where(shared < alike, self._hardness, own) < accuracy)

    def answers(self, right: Right) -> Any:
        step = 1 + (self.rng.rand(self.n) * (len(self._labels) - 1)).astype(int)
        return self._labels[(self._gold + np.where(right, 0, step)) % len(self._labels)]

    def table(self, systems: Mapping[str, Any], **first: Sequence[Any] | NDArray[Any]) -> str:
        columns = first | {"gold": self.gold} | dict(sorted(systems.items()))
        rows = zip(*(map(str, np.asarray(x).tolist()) for x in columns.values()), strict=True)
        return "\n".join(map(",".join, [columns, *rows]))


def _z(a: Any, b: Any) -> float:
    """The paired statistic of two systems' values for the same units."""
    gaps = 1.0 * a - b
    return float(gaps.mean() / gaps.std(ddof=1) * math.sqrt(len(gaps)))


def _f_values(positive: Right, right: Right, beta: float) -> Any:
    """A value for each item, whose mean is the F-score and whose spread gives its error."""
    top, bottom = (1 + beta**2) * (positive & right), beta**2 * positive + (positive == right)
    score = top.mean() / bottom.mean()
    return score + (top - score * bottom) / bottom.mean()


def _is_clear(z: float) -> bool:
    return z > 3.2


def _is_open(z: float) -> bool:
    return 0.7 < abs(z) < 1.3


def _until(attempt: Callable[[Dice, bool], Attempted]) -> Callable[[Dice], Attempted]:
    """A draw that first settles whether there is to be a winner, so that half have one."""

    def draw(dice: Dice) -> Attempted:
        decided = dice.pick([True, False])
        return next(filter(None, (attempt(dice, decided) for _ in range(500))), None)

    return draw


def _letters(dice: Dice, items: _Items, new: Any, old: Any, **first: Any) -> dict[str, Any]:
    """Either system may be A."""
    names = dict(zip(["new", "old"], dice.shuffled("AB"), strict=True))
    return names | {"table": items.table({names["new"]: new, names["old"]: old}, **first)}


@_until
def reviews(dice: Dice, decided: bool) -> Attempted:
    items = _Items(dice, dice.integer(700, 999), {"good": 0.5, "bad": 0.5})
    new, old = (
        items.right(0.835 if decided else 0.815, 0.98 if decided else 0.8),
        items.right(0.81, 1),
    )
    unpaired = (new.mean() - old.mean()) / math.sqrt((new.var() + old.var()) / items.n)
    if not (_is_clear(_z(new, old)) and unpaired < 1.7 if decided else _is_open(_z(new, old))):
        return None
    customers = dice.integer(30_000, 80_000) + np.arange(items.n)
    return _letters(dice, items, items.answers(new), items.answers(old), customer=customers)


def speakers(dice: Dice) -> Attempted:
    people, each = dice.integer(12, 16), dice.integer(70, 99)
    items = _Items(dice, people * each, {"pay": 0.35, "card": 0.35, "loan": 0.3})
    suits = np.repeat(0.2 * items.rng.rand(people) - 0.1, each)
    new, old = items.right(0.85 + suits), items.right(0.81 - suits)
    by_person = _z(*(x.reshape(people, each).mean(axis=1) for x in (new, old)))
    if not (_is_clear(_z(new, old)) and _is_open(by_person)):
        return None
    names = np.repeat([f"s{number}" for number in dice.sample(range(10, 99), people)], each)
    return _letters(dice, items, items.answers(new), items.answers(old), speaker=names)


def fraud(dice: Dice) -> Attempted:
    items = _Items(dice, dice.integer(2400, 2999), {"ok": 0.955, "fraud": 0.045})
    rare = items.gold == "fraud"
    new, old = items.right(np.where(rare, 0.85, 0.945)), items.right(np.where(rare, 0.2, 0.998))
    if not (
        _is_clear(_z(old, new)) and _is_clear(_z(*(_f_values(rare, x, 1) for x in (new, old))))
    ):
        return None
    return _letters(dice, items, items.answers(new), items.answers(old))


def prompts(dice: Dice) -> Attempted:
    items = _Items(dice, dice.integer(400, 699), {"yes": 0.5, "no": 0.5})
    old, tried = items.right(0.78), [items.right(0.79) for _ in range(9)]
    *_, second, best = sorted(tried, key=np.sum)
    if not (2.15 < _z(best, old) < 2.3 and best.sum() > second.sum() and _z(second, old) < 2):
        return None
    systems = {f"A{number}": items.answers(x) for number, x in enumerate(tried, start=1)}
    return {"table": items.table(systems | {"B": items.answers(old)})}


@_until
def tickets(dice: Dice, decided: bool) -> Attempted:
    items = _Items(dice, dice.integer(800, 1199), {"bills": 0.35, "faults": 0.35, "moves": 0.3})
    answered = items.rng.rand(items.n) > (0.15 if decided else 0.09)
    new, old = items.right(0.87), items.right(0.81)
    z = _z(old, new & answered)
    if not (
        _is_clear(_z(new[answered], old[answered])) and (_is_clear if decided else _is_open)(z)
    ):
        return None
    return _letters(dice, items, np.where(answered, items.answers(new), ""), items.answers(old))


@_until
def scans(dice: Dice, decided: bool) -> Attempted:
    items = _Items(dice, dice.integer(700, 999), {"sound": 0.65, "cracked": 0.35})
    cracked = items.gold == "cracked"
    new = items.right(np.where(cracked, 0.9 if decided else 0.85, 0.84))
    old = items.right(np.where(cracked, 0.8, 0.9))
    f2, f1, f4 = ([_f_values(cracked, x, beta) for x in (new, old)] for beta in (2, 1, 4))
    others = [f1, f4, (new, old), (new[cracked], old[cracked])]
    apart = all(abs(np.mean(a) - np.mean(b) - np.mean(f2[0] - f2[1])) > 0.005 for a, b in others)
    if not (apart and (_is_clear if decided else _is_open)(_z(*f2))):
        return None
    return _letters(dice, items, items.answers(new), items.answers(old))


def networks(dice: Dice) -> Attempted:
    items = _Items(dice, dice.integer(600, 899), {"same": 0.5, "other": 0.5})
    a, b = (np.array([items.right(0.72 + 0.14 * x, 0.85) for x in items.rng.rand(4)]) for _ in "AB")
    scores = a.mean(axis=1), b.mean(axis=1)
    lead = scores[0].mean() - scores[1].mean()
    by_run = lead / math.sqrt(sum(x.var(ddof=1) for x in scores) / 4)
    singles = [scores[0][0] - scores[1][0], scores[0].max() - scores[1].max()]
    apart = all(abs(abs(x) - abs(lead)) > 0.005 for x in singles)
    if not (apart and _is_open(by_run) and _is_clear(abs(_z(a.mean(axis=0), b.mean(axis=0))))):
        return None
    runs = {
        f"{x}{n}": run for x, own in zip("AB", (a, b), strict=True) for n, run in enumerate(own, 1)
    }
    return {"table": items.table({name: items.answers(run) for name, run in runs.items()})}


@_until
def rules(dice: Dice, decided: bool) -> Attempted:
    items = _Items(dice, dice.integer(1100, 1499), {"person": 0.4, "place": 0.3, "firm": 0.3})
    seen = np.arange(items.n) < 0.6 * items.n
    new, old = items.right(np.where(seen, 0.96, 0.71 if decided else 0.78)), items.right(0.79)
    z = _z(old[~seen], new[~seen])
    if not (_is_clear(_z(new, old)) and (_is_clear if decided else _is_open)(z)):
        return None
    months = np.where(seen, "March", "April")
    return _letters(dice, items, items.answers(new), items.answers(old), month=months)
