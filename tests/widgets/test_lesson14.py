"""The threshold slider, on scores of every scale."""

import re

import numpy as np
import pytest

import course_eval as ce
from course_eval.plots.figure import to_html
from course_eval.plots.scene import Dots, Line, Text
from tests.widgets.scenes import layers

RANDOM = np.random.RandomState(0)
GOLD = RANDOM.rand(400) < 0.3
LOG_ODDS = RANDOM.normal(3 * GOLD - 2, 2)
SCORES = {
    "log odds": LOG_ODDS,
    "odds": np.exp(30 * LOG_ODDS),
    "probabilities that pile up at 0 and 1": 1 / (1 + np.exp(-20 * LOG_ODDS)),
    "float32": (1 / (1 + np.exp(-8 * LOG_ODDS))).astype(np.float32),
    "stars": np.clip(LOG_ODDS.round(), 1, 5).astype(int),
    "tiny": 1e-200 * LOG_ODDS,
    "far from zero": 1e12 + LOG_ODDS,
    "all the same": np.zeros(400),
}


def view_of(gold, scores, positive=True):
    return ce.explore("own-threshold", gold=gold, scores=scores, positive=positive).view


def counts_in(drawn):
    return [int(mark.text.replace(",", "")) for mark in layers(drawn, Text, panel=1, size=18)]


@pytest.mark.parametrize("kind", SCORES)
def test_each_stop_draws_what_its_threshold_selects(kind):
    view, scores = view_of(GOLD, SCORES[kind]), SCORES[kind].astype(float)
    (slider,) = view.sliders
    sizes = []
    for place, threshold in enumerate(slider.values):
        drawn = view.draw(threshold=threshold)
        chosen = scores > float(slider.format.format(threshold))
        tp, fp, fn, tn = (np.sum(x & y) for x in (chosen, ~chosen) for y in (GOLD, ~GOLD))
        assert counts_in(drawn) == [tp, fp, fn, tn]
        expected = [tp / (tp + fp) if chosen.any() else np.nan, tp / (tp + fn)]
        lines = [layers(drawn, Line, name=name)[0].y[place] for name in ("precision", "recall")]
        (dots,) = layers(drawn, Dots)
        assert dots.x == place
        np.testing.assert_allclose([lines, dots.y], [expected, expected])
        assert not re.search(r"\b(nan|inf)\b", to_html(drawn))
        sizes.append(chosen.sum())
    assert (sizes[0], sizes[-1]) == (400, 0)
    assert np.all(np.diff(sizes) < 0)


def test_a_few_tied_scores_get_a_stop_between_each_pair():
    view = view_of(["y", "y", "n", "n"], [0.9, 0.5, 0.5, 0.1], "y")
    tables = [counts_in(view.draw(threshold=x)) for x in view.sliders[0].values]
    assert tables == [[2, 2, 0, 0], [2, 1, 0, 1], [1, 0, 1, 2], [0, 0, 2, 2]]


def test_a_rare_class_among_a_million_rows_is_not_jumped_over():
    gold = np.arange(1_000_000) < 500
    view = view_of(gold, np.random.RandomState(1).normal(5 * gold))
    drawn = view.draw(threshold=view.sliders[0].start)
    recall = layers(drawn, Line, name="recall")[0].y
    assert len(recall) <= 101
    assert abs(np.diff(recall)).max() < 0.03
    assert len(to_html(drawn)) < 15_000


def test_a_positive_class_of_0_is_not_taken_for_none():
    view = view_of([0, 1, 1], [3, 2, 1], positive=0)
    assert counts_in(view.draw(threshold=view.sliders[0].start)) == [1, 0, 0, 2]


def test_part_of_the_data_is_refused_and_not_filled_from_the_example():
    with pytest.raises(ValueError, match="together"):
        ce.explore("own-threshold", gold=GOLD, scores=LOG_ODDS)
