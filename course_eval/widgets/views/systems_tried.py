"""Lesson 13: try enough systems that are no better, and one of them will seem to be."""

import numpy as np
from scipy.special import bdtr

from course_eval._checks.arguments import Array
from course_eval.plots.scene import Dots, Line, Panel, Scene, Text
from course_eval.significance import holm
from course_eval.text import plural
from course_eval.widgets.bells import ALPHA, percent
from course_eval.widgets.view import Slider, View

_PROJECTS = 2000
_TRIED = np.arange(1, 61)
_ITEMS, _DISAGREEMENTS = 10_000, 1000


def _separate(rng: np.random.RandomState) -> tuple[Array, Array]:
    """The items that only the new system gets right, and only the old: a row for each project."""
    wins = rng.binomial(_DISAGREEMENTS, 0.5, (_PROJECTS, len(_TRIED)))
    return wins, _DISAGREEMENTS - wins


def _shared(rng: np.random.RandomState) -> tuple[Array, Array]:
    """Every system tosses a coin on the hard items, and the old one does so once for a project."""
    hard, shape = 2 * _DISAGREEMENTS, (_PROJECTS, len(_TRIED))
    old_right = rng.binomial(hard, 0.5, (_PROJECTS, 1))
    return rng.binomial(hard - old_right, 0.5, shape), rng.binomial(old_right, 0.5, shape)


def _projects(wins: Array, losses: Array) -> tuple[Array, Array, Array, Array]:
    """The first project's gains and p-values, and the two shares of projects with an error."""
    pvalues = np.minimum(1, 2 * bdtr(np.minimum(wins, losses), wins + losses, 0.5))  # McNemar's
    smallest = np.minimum.accumulate(pvalues, axis=1)
    # Holm's correction rejects something exactly when it rejects the smallest p-value.
    shares = (smallest < ALPHA).mean(axis=0), (smallest * _TRIED < ALPHA).mean(axis=0)
    return 100 * (wins[0] - losses[0]) / _ITEMS, pvalues[0], *shares


def build(seed: int = 0) -> View:
    rng = np.random.RandomState(seed)
    worlds = {"separate": _projects(*_separate(rng)), "shared": _projects(*_shared(rng))}
    xlim, reach = (0, len(_TRIED) + 1), 1.25 * max(abs(x[0]).max() for x in worlds.values())

    def draw(tried: int, test_sets: str) -> Scene:
        gains, pvalues, uncorrected, corrected = worlds[test_sets]
        numbers, shown, wrong = _TRIED[:tried], gains[:tried], pvalues[:tried] < ALPHA
        survivors = sum(p < ALPHA for p in holm(pvalues[:tried]))
        shares = uncorrected[tried - 1], corrected[tried - 1]
        one = Panel(
            layers=[
                Line(xlim, [0, 0], "plain", width=1),
                Dots(numbers[~wrong], shown[~wrong], "plain", "not significant", "ring", 6),
                Dots(numbers[wrong], shown[wrong], "third", "p < 0.05: a Type I error", "square"),
            ],
            xlim=xlim,
            ylim=(-reach, reach),
            title="One project",
            xlabel="system",
            ylabel="measured gain, in points",
        )
        many = Panel(
            layers=[
                Line(_TRIED, uncorrected, "third", width=3),
                Line(_TRIED, corrected, dashed=True),
                Text(len(_TRIED), uncorrected[-1] - 0.2, "uncorrected", "right"),
                Text(len(_TRIED), 0.13, "with Holm's correction", "right"),
                Dots([tried, tried], shares, size=10),
            ],
            xlim=xlim,
            ylim=(0, 1),
            title="Share of projects with a Type I error",
            xlabel="systems tried",
        )
        where = "one shared test set" if test_sets == "shared" else "separate test sets"
        return Scene(
            panels=[one, many],
            description=f"With {plural(tried, 'system')} tried on {where}, each exactly as good as "
            f"the old one, this project has {plural(int(wrong.sum()), 'Type I error')}, and "
            f"{survivors} after Holm's correction. Of {_PROJECTS:,} such projects, "
            f"{percent(shares[0])} have at least one, and {percent(shares[1])} after the "
            "correction.",
        )

    sliders = [
        Slider("tried", "systems tried", _TRIED.tolist(), 20),
        Slider("test_sets", "test sets", list(worlds), "separate"),
    ]
    return View(sliders, draw)
