"""The disagreements slider, against SciPy and statsmodels."""

import numpy as np
import pytest
from scipy import stats
from statsmodels.stats.proportion import proportions_ztest

from course_eval.plots.scene import Boxes, Dots, Line, Text
from tests.widgets.scenes import layers, scene

at_each_stop = pytest.mark.parametrize("tosses", [20, 60, 96, 300])


@at_each_stop
def test_the_table_keeps_both_accuracies(tosses):
    drawn = scene("disagreements", disagreements=tosses)
    both, only_a, only_b, neither = (int(layer.text) for layer in layers(drawn, Text, size=18))
    assert (both + only_a, both + only_b, only_a + only_b) == (860, 840, tosses)
    assert neither == 1000 - both - tosses >= 0


@at_each_stop
def test_the_shaded_bars_are_the_tails_that_give_the_p_value(tosses):
    drawn = scene("disagreements", disagreements=tosses)
    p = stats.binomtest(tosses // 2 + 10, tosses).pvalue
    middle, tails = layers(drawn, Boxes, panel=1)
    for bars, in_tail in ((middle, False), (tails, True)):
        leads = (bars.left + bars.width / 2).round()
        assert np.all((abs(leads) >= 20) == in_tail)
        assert bars.height == pytest.approx(stats.binom.pmf((tosses + leads) / 2, tosses, 0.5))
    assert 1 - middle.height.sum() == pytest.approx(p, abs=1e-9)
    assert tails.height.sum() == pytest.approx(p, rel=0.01)
    (dot,) = layers(drawn, Dots, panel=2)
    assert (dot.x, dot.y) == (tosses, pytest.approx(p))
    assert ("not significant" in drawn.description) == (p > 0.05)


def test_the_two_tests_meet_near_where_the_errors_are_independent():
    drawn = scene("disagreements")
    (flat,) = layers(drawn, Line, panel=2, name="unpaired z-test")
    (paired,) = layers(drawn, Line, panel=2, name="McNemar's test")
    assert flat.y == pytest.approx([proportions_ztest([860, 840], [1000, 1000])[1]] * 2)
    assert paired.y == pytest.approx([stats.binomtest(x // 2 + 10, x).pvalue for x in paired.x])
    independent = 1000 * (0.86 * 0.16 + 0.14 * 0.84)
    assert np.interp(flat.y[0], paired.y, paired.x) == pytest.approx(independent, rel=0.12)
