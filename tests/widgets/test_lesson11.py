"""What the t-test's views draw, against SciPy and statsmodels."""

import numpy as np
import pytest
from scipy import stats
from statsmodels.stats.weightstats import CompareMeans

from course_eval.plots.scene import Area, Dots, Line
from tests.widgets.scenes import layers, scene


@pytest.mark.parametrize("n", [2, 4, 15, 100])
def test_the_t_curve_its_tails_and_its_critical_values(n):
    t = stats.t(2 * n - 2)
    picture = scene("t-curve", n=n)
    normal, curve, *cuts = layers(picture, Line)
    assert normal.y == pytest.approx(stats.norm.pdf(normal.x))
    assert curve.y == pytest.approx(t.pdf(curve.x))
    assert [cut.x[0] for cut in cuts] == pytest.approx(t.interval(0.95))
    z, edge = stats.norm.isf(0.025), picture.panels[0].xlim[1]
    areas = [np.trapezoid(area.y, area.x) for area in layers(picture, Area)]
    assert areas == pytest.approx([t.sf(z) - t.sf(edge)] * 2, rel=0.01)
    assert f"Type I error {2 * t.sf(z):.1%}" in picture.description


@pytest.mark.parametrize("n", [2, 4, 20, 80])
def test_each_interval_is_welchs_for_the_people_drawn(n):
    clear = 0
    for seed in range(1, 11):
        picture = scene("two-samples", n=n, seed=seed)
        sons, daughters = (dots.y for dots in layers(picture, Dots))
        assert len(sons) == len(daughters) == n
        bottom, top = picture.panels[0].ylim
        assert all(bottom < height < top for height in [*sons, *daughters])
        means = [line.y for line in layers(picture, Line)]
        assert means == pytest.approx([sum(sons) / n, sum(daughters) / n])
        welch = CompareMeans.from_data(sons, daughters)
        (interval,) = layers(picture, Line, panel=1, name="this sample")
        assert interval.y == seed
        assert interval.x == pytest.approx(welch.tconfint_diff(usevar="unequal"))
        clear += welch.ttest_ind(usevar="unequal")[1] < 0.05
    assert f"leave out 0: {clear} of 10" in picture.description


def test_the_view_starts_with_the_lessons_eight_people():
    sons, daughters = (dots.y.tolist() for dots in layers(scene("two-samples"), Dots))
    assert (sons, daughters) == ([72, 67.7, 67.8, 71.5], [63, 63, 69, 63.5])


def test_the_slider_questions_come_out_as_the_lesson_says():
    assert "must be 4.30" in scene("t-curve", n=2).description
    assert "error 6.0%" in scene("t-curve", n=15).description
    assert "0: 7 of 10" in scene("two-samples", n=4).description
    assert "0: 10 of 10" in scene("two-samples", n=8).description
    assert "0: 10 of 10" in scene("two-samples", n=20).description
    widths = {}
    for n in (20, 80):
        _, *intervals = layers(scene("two-samples", n=n), Line, panel=1)
        widths[n] = np.mean([np.ptp(line.x) for line in intervals])
    assert widths[80] / widths[20] == pytest.approx(0.5, abs=0.05)
    assert [np.mean(line.x) for line in intervals] == pytest.approx([5] * 10, abs=1)
