"""Intervals cover and tests keep their rate, as docs/statistics.md says.

The manual's rows are from 4,000 seeded runs each. Here the first runs are repeated.
"""

import re
from dataclasses import replace
from math import sqrt
from pathlib import Path

import numpy as np
import pytest
from pytest import approx
from seqeval.metrics import f1_score as seqeval_f1

from scripts import simulate_error_rates as simulation
from scripts.worlds import SCORES, WORLDS, Labels, Spans

MANUAL = (Path(__file__).parents[2] / "docs" / "statistics.md").read_text(encoding="utf-8")
CASES = {f"{c.method} | {c.setting}": c for c in simulation.TYPE_I_ERRORS + simulation.COVERAGE}
HARDEST = ["Accuracy 0.97, 20 unequal documents", "Precision 0.8, with recalls 0.3 and 0.9"]


def stated(row):
    cells = re.search(rf"(?m)^\| {re.escape(row)} \| (.*) \|$", MANUAL)[1].split(" | ")
    return [float(x[:-1]) / 100 if x.endswith("%") else x for x in cells]


def near(rate, runs):
    """How far the first runs may lie from all of them, and the rounding in the table."""
    spread = max(rate * (1 - rate), 1 / runs)
    return approx(rate, abs=3 * sqrt(spread * (1 / runs - 1 / simulation.RUNS)) + 0.00051)


@pytest.mark.parametrize("world", WORLDS)
def test_every_default_keeps_its_promise_in_the_manual(world):
    score, gain, errors = stated(world)
    assert min(score, gain) >= simulation.LEAST_COVERAGE and errors <= simulation.MOST_TYPE_I


@pytest.mark.slow
@pytest.mark.parametrize("world", WORLDS)
def test_the_defaults_have_the_rates_in_the_manual(world):
    runs = simulation.RUNS if world in HARDEST else 300
    assert [*simulation.defaults(WORLDS[world], runs)] == [near(x, runs) for x in stated(world)]


@pytest.mark.slow
@pytest.mark.parametrize("row", CASES)
def test_a_named_method_has_the_rate_in_the_manual(row):
    case, (rate, verdict) = CASES[row], stated(row)
    runs = simulation.RUNS if case.method.startswith(("z", "t", "Wilson")) else 400
    assert case.rate(runs) == near(rate, runs)
    errors = 1 - rate if case in simulation.COVERAGE else rate
    assert verdict == simulation.verdict(errors, simulation.RUNS)


def test_the_verdicts():
    verdicts = [simulation.verdict(rate, 4_000) for rate in (0.039, 0.04, 0.06, 0.061)]
    assert verdicts == ["cautious", "holds", "holds", "fails"]


@pytest.mark.slow
@pytest.mark.parametrize("name", [name for name, x in WORLDS.items() if isinstance(x, Labels)])
def test_a_world_has_the_truth_that_it_claims(name):
    world = WORLDS[name]
    large = replace(world, items=200_000, documents=world.documents and 50_000, unequal=0)
    gold, systems, _ = large.draw(np.random.RandomState(0))
    scores = {key: SCORES[world.score][2](gold, answers) for key, answers in systems.items()}
    assert scores == approx(world.truth, abs=0.012)
    assert world.truth["twin"] == approx(world.truth["a"])


def test_the_world_of_spans_has_the_truth_that_it_claims():
    def tags(sentences):
        return [
            [
                tag
                for x in sorted(spans, key=lambda x: x.start)
                for tag in (f"B-{x.label}", f"I-{x.label}" if x.end - x.start > 1 else "O", "O")
            ]
            for spans in sentences
        ]

    gold, systems, _ = Spans(3000).draw(np.random.RandomState(0))
    assert seqeval_f1(tags(gold), tags(systems["a"])) == approx(0.8, abs=0.02)
