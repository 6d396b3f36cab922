"""Lesson 18: the prompt that wins on a small sample looks better than it is."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from course_eval import datasets
from course_eval._checks.arguments import random_stream
from course_eval.plots.scene import Dots, Layer, Line, Panel, Scene
from course_eval.text import plural
from course_eval.widgets.view import Slider, View

PROMPTS, REPEATS = range(1, 10), 2000
SIZES = (10, 20, 50, 100, 200, 500)


@cache
def _winners(reviews: int) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    """The winner's mean score on the sample, and its mean true accuracy, for 1 to 9 prompts."""
    answers = datasets.prompt_answers()
    right = answers.iloc[:, list(PROMPTS)].map(str.lower).eq(answers.gold, axis=0).to_numpy()
    kinds, counts = np.unique(right, axis=0, return_counts=True)  # equal reviews are drawn together
    rng = random_stream(0)
    scores = rng.multinomial(reviews, counts / len(right), REPEATS) @ kinds / reviews
    order = rng.random_sample(scores.shape).argsort(axis=1)  # in which the prompts are tried
    scores, truths = np.take_along_axis(scores, order, axis=1), right.mean(axis=0)[order]
    winners = np.column_stack([scores[:, :tried].argmax(axis=1) for tried in PROMPTS])
    seen, true = (np.take_along_axis(x, winners, axis=1).mean(axis=0) for x in (scores, truths))
    return seen, true


def draw(prompts: int, reviews: int) -> Scene:
    seen, true = _winners(reviews)
    score, truth = seen[prompts - 1], true[prompts - 1]
    layers: list[Layer] = [
        Line([prompts] * 2, [0.86, 0.94], "plain", width=1),
        Line(PROMPTS, seen, "second", "the winner's score on the sample", width=3),
        Line(PROMPTS, true, "first", "its true accuracy", dashed=True),
        Dots(prompts, score, "second", shape="square"),
        Dots(prompts, truth, "first"),
    ]
    panel = Panel(
        layers=layers,
        xlim=(0.7, 9.3),
        ylim=(0.86, 0.94),
        xticks={tried: str(tried) for tried in PROMPTS},
        xlabel="prompts tried",
        ylabel="mean accuracy",
    )
    return Scene(
        panels=[panel],
        description=f"With {plural(prompts, 'prompt')} tried on {reviews:,} reviews, "
        f"the winner scores {score:.3f} on average, and its true accuracy is {truth:.3f}.",
    )


def build() -> View:
    sliders = [
        Slider("prompts", "prompts tried", PROMPTS, 1),
        Slider("reviews", "reviews in the sample", SIZES, 50, "{:,}"),
    ]
    return View(sliders, draw)
