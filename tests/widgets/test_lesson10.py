"""What the views of proportions draw, against SciPy and statsmodels."""

import numpy as np
import pytest
from scipy import stats
from statsmodels.stats.proportion import proportions_ztest

from course_eval.plots.scene import Area, Boxes, Line, Text
from tests.widgets.scenes import layers, scene

SETTINGS = [(0.6, 620), (0.6, 50), (0.98, 50), (0.98, 500), (0.01, 5), (0.99, 1000), (0.5, 5)]


@pytest.mark.parametrize(("p0", "n"), SETTINGS)
def test_the_bars_are_the_binomial_and_the_curve_has_its_mean_and_spread(p0, n):
    exact = stats.binom(n, p0)
    picture = scene("binomial-curve", p0=p0, n=n)
    bars = layers(picture, Boxes)
    for group in bars:
        assert group.height == pytest.approx(exact.pmf(np.round(group.left + group.width / 2)))
    assert sum(group.height.sum() for group in bars) == pytest.approx(1, abs=0.002)
    (curve,) = layers(picture, Line, name="normal curve")
    assert curve.y == pytest.approx(stats.norm.pdf(curve.x, exact.mean(), exact.std()))
    assert all(0 <= tick <= n for tick in picture.panels[0].xticks)


@pytest.mark.parametrize(("p0", "n"), SETTINGS)
def test_the_coloured_bars_are_the_type_1_errors(p0, n):
    exact = stats.binom(n, p0)
    low, high = stats.norm.interval(0.95, exact.mean(), exact.std())
    picture = scene("binomial-curve", p0=p0, n=n)
    assert [line.x for line in layers(picture, Line, dashed=True)] == pytest.approx([low, high])
    for group in layers(picture, Boxes):
        counts = group.left + group.width / 2
        assert set((counts < low) | (counts > high)) == {group.colour == "second"}
    assert [text.text for text in layers(picture, Text)] == [
        f"too low: {exact.cdf(low):.1%}",
        f"too high: {exact.sf(high):.1%}",
    ]


@pytest.mark.parametrize(
    ("p1", "n1", "p2", "n2"),
    [(0.7258, 620, 0.75, 90), (0.5, 20, 0.5, 20), (0.9, 20, 0.6, 50), (0.76, 10000, 0.75, 5000)],
)
def test_the_curve_is_the_pooled_null_and_its_tails_are_the_p_value(p1, n1, p2, n2):
    z, p = proportions_ztest([p1 * n1, p2 * n2], [n1, n2])
    picture = scene("two-proportions", p1=p1, n1=n1, p2=p2, n2=n2)
    assert [bar.width for bar in layers(picture, Boxes)] == [p1, p2]
    curve, marker = layers(picture, Line, panel=1)
    spread = np.trapezoid(curve.y * curve.x**2, curve.x) ** 0.5
    assert marker.x[0] == pytest.approx(p1 - p2) == pytest.approx(z * spread, rel=0.001)
    shaded = sum(np.trapezoid(area.y, area.x) for area in layers(picture, Area, panel=1))
    assert shaded == pytest.approx(p, rel=0.01)


def test_a_half_is_rounded_up_as_by_hand():
    picture = scene("two-proportions", p1=0.5, n1=50, p2=0.55, n2=30)  # 41.5 / 80 = 0.51875
    assert picture.working[0].endswith("= 0.5188")


def test_the_slider_questions_come_out_as_the_lesson_says():
    assert "7.8% in the lower and 0.0%" in scene("binomial-curve", p0=0.98, n=50).description
    assert "below 10" in scene("binomial-curve", p0=0.98, n=400).description
    assert "reach 10" in scene("binomial-curve", p0=0.98, n=500).description
    assert "not significant" in scene("two-proportions", p2=0.82).description
    assert ": significant" in scene("two-proportions", p2=0.83).description
    assert "not significant" in scene("two-proportions", n1=10000).description
    assert ": significant" in scene("two-proportions", n1=10000, n2=10000).description
