"""Lesson 16: when items come in documents, an interval that counts items is too narrow."""

import numpy as np

from course_eval._checks.arguments import random_stream
from course_eval.plots.scene import Layer, Line, Panel, Scene
from course_eval.significance import wilson_interval
from course_eval.widgets.view import Slider, View

TRUTH, TEST_SETS, SHOWN = 0.8, 1000, 40


def _right_answers(documents: int, items: int, rho: float) -> list[int]:
    """For each test set. Each document has its own accuracy, from a beta distribution."""
    rng, shape = random_stream(0), (TEST_SETS, documents)
    if rho == 0:
        accuracies = np.full(shape, TRUTH)
    elif rho == 1:
        accuracies = 1.0 * (rng.random_sample(shape) < TRUTH)
    else:
        accuracies = rng.beta(TRUTH * (1 / rho - 1), (1 - TRUTH) * (1 / rho - 1), shape)
    return [int(right) for right in rng.binomial(items, accuracies).sum(axis=1)]


def draw(rho: float, items: int, documents: int) -> Scene:
    n, right = documents * items, _right_answers(documents, items, rho)
    intervals = {k: wilson_interval(successes=k, n=n) for k in set(right)}
    holds = {k: interval.low <= TRUTH <= interval.high for k, interval in intervals.items()}
    layers: list[Layer] = [
        Line([0, SHOWN + 1], [TRUTH] * 2, name="true accuracy", dashed=True, width=1.5)
    ]
    for place, k in enumerate(right[:SHOWN], start=1):
        look = ("first", "holds it", False, 2) if holds[k] else ("second", "misses it", False, 5)
        layers.append(Line([place] * 2, [intervals[k].low, intervals[k].high], *look))
    lowest = min(intervals[k].low for k in right[:SHOWN])
    panel = Panel(
        layers=layers,
        xlim=(0, SHOWN + 1),
        ylim=(0.6 if lowest >= 0.6 else 0, 1),
        xlabel=f"the first {SHOWN} test sets",
        ylabel="accuracy",
    )
    effective = n / (1 + (items - 1) * rho)
    return Scene(
        panels=[panel],
        working=[
            f"effective sample size = n / (1 + (m − 1)ρ) = {n:,} / (1 + {items - 1} × {rho:g}) "
            f"= {effective:,.0f}"
        ],
        description=f"Of {TEST_SETS:,} test sets with {n:,} items in {documents} documents, "
        f"{sum(holds[k] for k in right) / TEST_SETS:.0%} give an interval that holds the true "
        "accuracy.",
    )


def build() -> View:
    rhos = (0, 0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1)
    sliders = [
        Slider("rho", "intraclass correlation (ρ)", rhos, 0, "{:g}"),
        Slider("items", "items in each document (m)", (1, 2, 5, 10, 20, 50, 100), 50),
        Slider("documents", "documents", (5, 10, 20, 40, 80), 20),
    ]
    return View(sliders, draw)
