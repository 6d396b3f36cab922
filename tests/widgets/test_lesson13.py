"""The sliders for power and for many comparisons, against SciPy and statsmodels."""

import itertools

import numpy as np
import pytest
from scipy import stats
from statsmodels.stats.multitest import multipletests

import course_eval as ce
from course_eval.plots.scene import Dots, Line
from tests.exercises.by_hand.lesson13 import chance_of_a_miss
from tests.widgets.scenes import layers, scene


@pytest.mark.parametrize(("n", "gain"), [(500, 0), (1000, 1), (8000, 1), (2000, 2), (500, 3)])
def test_the_dot_is_at_the_exact_power_on_its_curve(n, gain):
    drawn = scene("power", n=n, gain=gain)
    power = 1 - chance_of_a_miss(100, 5 + gain / 2, 5 - gain / 2, n, 0.05)
    (dot,), (curve,) = layers(drawn, Dots, panel=1), layers(drawn, Line, panel=1, colour="first")
    assert (10**dot.x, dot.y) == pytest.approx((n, power))
    assert np.interp(dot.x, curve.x, curve.y) == pytest.approx(power)
    assert f"{power:.1%}" in drawn.description


def test_every_cloud_is_in_view_and_behaves_as_the_theory_says():
    view = ce.explore("power").view
    for n, gain in itertools.product(*(slider.values for slider in view.sliders)):
        drawn = view.draw(n=n, gain=gain)
        quiet, for_a, for_b = (dots.x for dots in layers(drawn, Dots))
        cloud, error = np.concatenate([quiet, for_a, for_b]), 100 * np.sqrt(0.1 / n)
        low, high = drawn.panels[0].xlim
        assert len(cloud) == 100 and low < cloud.min() and cloud.max() < high
        assert cloud.mean() == pytest.approx(gain, abs=0.35 * error)
        assert cloud.std() == pytest.approx(error, rel=0.25)
        assert np.all(for_a > 1.6 * error) and np.all(for_b < -1.6 * error)
        assert np.all(abs(quiet) < 2.6 * error)
        assert f": {len(for_a)} significant for A" in drawn.panels[0].title


@pytest.mark.parametrize("tried", [1, 20, 60])
def test_one_projects_type_1_errors_are_those_that_scipy_finds(tried):
    drawn = scene("systems-tried", tried=tried)
    quiet, errors = layers(drawn, Dots)
    assert sorted([*quiet.x, *errors.x]) == list(range(1, tried + 1))
    # A point is 100 of the 10,000 items, and so 50 wins more than half of 1,000 disagreements.
    p = [stats.binomtest(round(500 + 50 * y), 1000).pvalue for y in [*quiet.y, *errors.y]]
    assert [x < 0.05 for x in p] == [False] * len(quiet.x) + [True] * len(errors.x)
    assert f"and {multipletests(p, method='holm')[0].sum()} after Holm" in drawn.description


def test_the_shares_of_fooled_projects_follow_their_exact_chances():
    drawn = scene("systems-tried", tried=33)
    uncorrected, corrected = layers(drawn, Line, panel=1)
    tails = 2 * stats.binom.cdf(np.arange(500), 1000, 0.5)
    for tried in (1, 2, 14, 20, 60):
        for line, level in ((uncorrected, 0.05), (corrected, 0.05 / tried)):
            chance = 1 - (1 - tails[tails < level].max()) ** tried
            error = np.sqrt(chance * (1 - chance) / 2000)
            assert line.y[tried - 1] == pytest.approx(chance, abs=3.5 * error)
    (dots,) = layers(drawn, Dots, panel=1)
    assert (dots.x, dots.y) == ([33, 33], (uncorrected.y[32], corrected.y[32]))
