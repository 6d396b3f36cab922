"""Lesson 01: how far the test score moves from one random split to the next."""

import numpy as np
import pandas as pd

from course_eval import datasets
from course_eval._checks.arguments import random_stream
from course_eval.plots.scene import Dots, Layer, Line, Panel, Scene
from course_eval.widgets.many_splits import accuracies
from course_eval.widgets.view import Slider, View

SPLITS = 100
SHARES = (0.005, 0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 0.8, 0.95, 0.99, 0.995)


def build(messages: pd.DataFrame | None = None) -> View:
    """The rarest label is told apart from all the others."""
    data = datasets.spam().drop_duplicates("text") if messages is None else messages
    n, rng = len(data), random_stream(0)
    sizes = {share: min(max(round(share * n), 1), n - 1) for share in SHARES}
    ranks = np.column_stack([rng.permutation(n) for _ in range(SPLITS)])
    positive = (data["label"] == data["label"].value_counts().idxmin()).to_numpy()
    results = accuracies(data["words"].tolist(), positive, [ranks < k for k in sizes.values()])
    scores = dict(zip(SHARES, results, strict=True))
    ylim = (np.floor(10 * np.min(results) - 0.01) / 10, 1.01)
    ticks = {float(i): f"{share * 100:g}%" for i, share in enumerate(SHARES) if i % 2 == 0}

    def draw(test: float) -> Scene:
        own, size = scores[test], sizes[test]
        each = Panel(
            layers=[Dots(np.arange(1, SPLITS + 1), own, "first", "one split", size=6)],
            xlim=(0, SPLITS + 1),
            ylim=ylim,
            title=f"{n - size:,} to train, {size:,} to test",
            xlabel="split",
            ylabel="test accuracy",
        )
        ranges: list[Layer] = [
            Line(
                [i, i],
                [x.min(), x.max()],
                "first" if x is own else "plain",
                width=9 if x is own else 3,
            )
            for i, x in enumerate(results)
        ]
        means = Dots(range(len(SHARES)), np.mean(results, axis=1), "ink", "mean", "square", 6)
        every = Panel(
            layers=[*ranges, means],
            xlim=(-0.6, len(SHARES) - 0.4),
            ylim=ylim,
            xticks=ticks,
            title="Lowest to highest, at each size",
            xlabel="share held out",
        )
        return Scene(
            panels=[each, every],
            description=f"With {size:,} messages held out, {SPLITS} random splits give accuracies "
            f"from {own.min():.3f} to {own.max():.3f}, with a mean of {own.mean():.3f}.",
        )

    return View([Slider("test", "share held out for testing", SHARES, 0.02, "{:.1%}")], draw)
