"""Measures the ranges of ranks, `Runs`, the AUC's interval and a judge's corrected score.

Usage: python -m scripts.simulate_promises [--runs N] [TABLE ...]

As in simulate_error_rates.py, each run draws a test set whose truth is known, and calls the package
as a student would. The tables are those in docs/statistics.md.
"""

import argparse
from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

import numpy as np
from numpy.random import RandomState
from scipy.special import ndtr

import course_eval as ce
from scripts.worlds import WORLDS, Labels, Skill

Simulation = Callable[[RandomState], Sequence[float]]


def ranks(
    world: Labels, skills: Sequence[Skill], random: RandomState, copies: int = 1, seeds: float = 0
) -> tuple[bool, float]:
    """Whether every range holds, and the share of all ranks that a range takes in.

    Systems that tie may have any of their shared ranks, so a range must hold all of those. Skills
    given class by class are those of unlike systems whose scores tie.
    """
    truth = np.repeat([x if isinstance(x, float) else 0 for x in skills], copies)
    runs = 3 if seeds else 1
    each = [x + seeds * random.randn() if seeds else x for x in skills for _ in range(runs)]  # type: ignore[operator]
    gold, answers, groups = world.draw(random, {str(i): x for i, x in enumerate(each)})
    columns = list(answers.values())
    if seeds:
        columns = [ce.Runs(columns[i : i + runs]) for i in range(0, len(columns), runs)]
    systems = {str(i): columns[i // copies] for i in range(len(truth))}
    ranking = ce.compare_all(
        world.metric, gold=gold, systems=systems, groups=groups, baseline="0", **world.how
    )
    best, worst = ranking.table().loc[list(systems), ["best rank", "worst rank"]].to_numpy().T
    above, below = ((side * truth > side * truth[:, None]).sum(axis=1) for side in (1, -1))
    held = (best <= 1 + above) & (worst >= len(truth) - below)
    return bool(held.all()), float(np.mean(worst - best + 1) / len(truth))


def seeds(
    world: Labels, runs: tuple[int, int], spread: tuple[float, float], random: RandomState
) -> tuple[bool, bool, bool]:
    """Whether A's interval holds, whether its equal is told from it, and whether 0.1 less is."""
    skills = {
        f"{name} {i}": mean + spread[side] * random.randn()
        for name, mean, side in [("a", 0.8, 0), ("twin", 0.8, 1), ("worse", 0.7, 1)]
        for i in range(runs[side])
    }
    gold, answers, groups = world.draw(random, skills)
    systems = {}
    for name in ("a", "twin", "worse"):
        own = [column for key, column in answers.items() if key.split()[0] == name]
        systems[name] = ce.Runs(own) if len(own) > 1 else own[0]
    ranking = ce.compare_all(
        world.metric, gold=gold, systems=systems, groups=groups, baseline="a", **world.how
    )
    p = ranking.to_frame()["p"]
    return ranking.scores["a"].includes(world.truth["a"]), *(
        p[x, "a"] < 0.05 for x in ("twin", "worse")
    )  # type: ignore[return-value]


def auc(
    items: int,
    share: float,
    gap: float,
    random: RandomState,
    documents: int = 0,
    tied: bool = False,
) -> tuple[bool]:
    """Each class's scores are normal, ``gap`` apart. A document shifts each class's as a whole."""
    gold = np.arange(items) < 1
    while min(gold.sum(), (~gold).sum()) < 2:
        gold = random.random_sample(items) < share
    scores, groups = random.randn(items) + gap * gold, None
    truth = ndtr(gap / 2**0.5)
    if documents:
        groups = random.choice(documents, items, p=random.dirichlet(np.ones(documents)))
        scores += random.randn(documents, 2)[groups, gold.astype(int)] * 0.5**0.5
        truth = ndtr(gap / 3**0.5)
    if tied:  # only two scores are left, so the AUC is the balanced accuracy
        scores, truth = (scores > gap / 2).astype(float), ndtr(gap / 2)
    found = ce.auc_interval(gold=gold, scores=scores, positive=True, groups=groups)
    return (found.includes(truth),)


def judge(
    sample: int, truth: float, passes: tuple[float, float], random: RandomState, items: int = 1000
) -> tuple[bool, bool, float]:
    """Whether the corrected and the judge's own interval hold, and the first one's width.

    The judge ``passes`` these shares of the right answers and of the wrong ones.
    """
    right = random.random_sample(items) < truth
    passed = random.random_sample(items) < np.where(right, *passes)
    human = np.where(np.arange(items) < sample, right, np.nan)
    found = ce.judged_score(judge=passed, human=human, positive=True)
    own = ce.wilson_interval(successes=int(passed.sum()), n=items)
    return found.includes(truth), own.includes(truth), found.high - found.low


class Promise(NamedTuple):
    """A table of the manual. Each row's first figure must be at least ``least``."""

    heading: str
    runs: int
    least: float
    rows: dict[str, Simulation]


def _world(name: str) -> Labels:
    world = WORLDS[name]
    assert isinstance(world, Labels)
    return world


def _ranks(name: str, skills: Sequence[Skill], **options: float) -> Simulation:
    return partial(ranks, _world(name), skills, **options)  # type: ignore[arg-type]


_USUAL, _UNLIKE = "Macro F1, 500 items", _world("Precision 0.8, with recalls 0.3 and 0.9")
_TIED, _LARGE = [0.8] * 10, Labels("accuracy", 5000)
PROMISES = {
    "ranks": Promise(
        "Systems | All ranges hold | A range's share of the ranks",
        500,
        0.95,
        {
            "Two that tie, on 5,000 items": partial(ranks, _LARGE, [0.8] * 2),
            "Ten that tie": _ranks(_USUAL, _TIED),
            "50 that tie, by accuracy": _ranks("Accuracy 0.8, 500 items", [0.8] * 50),
            "Ten, with accuracies 0.001 apart": _ranks(_USUAL, [0.8 + i / 1000 for i in range(10)]),
            "Ten, 0.02 apart, on 5,000 items": partial(
                ranks, _LARGE, [0.7 + i / 50 for i in range(10)]
            ),
            "Two identical copies of each of five that tie": _ranks(_USUAL, _TIED[:5], copies=2),
            "Ten that tie, one class of 1%": _ranks("Macro F1, 200 items, one class of 1%", _TIED),
            "Ten whose precisions tie, with recalls 0.3 and 0.9": partial(
                ranks, _UNLIKE, [_UNLIKE.a, _UNLIKE.twin or 0] * 5
            ),
            "Ten that tie, 100 documents": _ranks("Macro F1, 100 documents", _TIED),
            "Ten that tie, 3 documents": _ranks("Macro F1, 3 documents", _TIED),
            "Ten that tie at 0.97, 20 unequal documents": _ranks(
                "Accuracy 0.97, 20 unequal documents", [0.97] * 10
            ),
            "Four that tie, three runs each, on 5,000 items": partial(
                ranks, _LARGE, _TIED[:4], seeds=0.04
            ),
        },
    ),
    "seeds": Promise(
        "Runs; SD of their accuracies | Holds a score | Type I errors | Finds a gain of 0.1",
        1000,
        0.93,
        {
            "3 and 3; 0": partial(seeds, _world(_USUAL), (3, 3), (0, 0)),
            "3 and 3; 0.02": partial(seeds, _world(_USUAL), (3, 3), (0.02, 0.02)),
            "3 and 3; 0.02; 20 documents": partial(
                seeds, _world("Macro F1, 20 documents"), (3, 3), (0.02, 0.02)
            ),
            "3 and 3; 0.02; 5,000 items": partial(seeds, _LARGE, (3, 3), (0.02, 0.02)),
            "3 and 3; 0.05 and 0.01; 5,000 items": partial(seeds, _LARGE, (3, 3), (0.05, 0.01)),
            "3 and 1; 0.05 and 0; 5,000 items": partial(seeds, _LARGE, (3, 1), (0.05, 0)),
            "2 and 2; 0.02; 5,000 items": partial(seeds, _LARGE, (2, 2), (0.02, 0.02)),
            "10 and 10; 0.02": partial(seeds, _world(_USUAL), (10, 10), (0.02, 0.02)),
        },
    ),
    "auc": Promise(
        "Test set | Holds the AUC",
        2000,
        0.93,
        {
            "AUC 0.76, 500 items": partial(auc, 500, 0.4, 1),
            "AUC 0.76, 20 items": partial(auc, 20, 0.4, 1),
            "AUC 0.98, 100 items": partial(auc, 100, 0.4, 3),
            "AUC 0.92, 500 items, 2% positive": partial(auc, 500, 0.02, 2),
            "AUC 0.84, 200 items, two distinct scores": partial(auc, 200, 0.3, 2, tied=True),
            "AUC 0.72, 100 unequal documents": partial(auc, 2000, 0.3, 1, documents=100),
            "AUC 0.96, 20 unequal documents": partial(auc, 1000, 0.3, 3, documents=20),
            "AUC 0.72, 8 unequal documents": partial(auc, 500, 0.3, 1, documents=8),
        },
    ),
    "judge": Promise(
        "Human labels; true score; the judge passes, of right and wrong answers | Holds the score "
        "| Holds it uncorrected | Width",
        2000,
        0.95,
        {
            "100; 0.7; 95% and 30%": partial(judge, 100, 0.7, (0.95, 0.3)),
            "20; 0.7; 95% and 30%": partial(judge, 20, 0.7, (0.95, 0.3)),
            "500; 0.7; 95% and 30%": partial(judge, 500, 0.7, (0.95, 0.3)),
            "100; 0.89; 97.5% and 84%": partial(judge, 100, 0.89, (0.975, 0.84)),
            "100; 0.6; 60% and 2%": partial(judge, 100, 0.6, (0.6, 0.02)),
            "100; 0.5; 50% and 50%": partial(judge, 100, 0.5, (0.5, 0.5)),
            "100; 0.7; 10% and 90%": partial(judge, 100, 0.7, (0.1, 0.9)),
            "100; 0.7; 100% and 0%": partial(judge, 100, 0.7, (1, 0)),
            "30; 0.99; 99.5% and 30%": partial(judge, 30, 0.99, (0.995, 0.3)),
            "10; 0.02; 60% and 2%": partial(judge, 10, 0.02, (0.6, 0.02)),
        },
    ),
}


def rates(trial: Simulation, runs: int) -> list[float]:
    random = RandomState(0)
    return list(np.mean([trial(random) for _ in range(runs)], axis=0).tolist())


def main() -> None:
    parser = argparse.ArgumentParser(description="Print the tables of measured promises.")
    parser.add_argument("--runs", type=int, help="test sets for each row")
    parser.add_argument("tables", nargs="*", help=f"any of {', '.join(PROMISES)}")
    given = parser.parse_args()
    for heading, runs, _, rows in (PROMISES[name] for name in given.tables or PROMISES):
        print(f"| {heading} |\n{'| --- ' * (heading.count('|') + 1)}|")
        for name, trial in rows.items():
            figures = " | ".join(f"{rate:.1%}" for rate in rates(trial, given.runs or runs))
            print(f"| {name} | {figures} |", flush=True)
        print()


if __name__ == "__main__":
    main()
