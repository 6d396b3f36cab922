"""What the z-test's views draw, against SciPy."""

import itertools
import re

import numpy as np
import pytest
from scipy import stats

from course_eval.plots.scene import Area, Boxes, Line, Text
from course_eval.widgets.views import z_tails
from tests.widgets.scenes import layers, scene


def shaded(picture):
    return sum(np.trapezoid(area.y, area.x) for area in layers(picture, Area))


@pytest.mark.parametrize("z", [-4.0, -1.5, 0.0, 0.7, 2.18, 4.0])
@pytest.mark.parametrize("sides", ["lower", "both", "upper"])
def test_the_shaded_area_is_the_p_value(z, sides):
    p = {"lower": stats.norm.cdf(z), "upper": stats.norm.sf(z), "both": stats.chi2.sf(z * z, 1)}
    picture = scene("z-tails", z=z, sides=sides)
    assert shaded(picture) == pytest.approx(p[sides], rel=0.01)
    assert ("not significant" in picture.description) == (p[sides] > 0.05)
    areas = layers(picture, Area)
    assert sides == "upper" or max(areas[0].x) == (z if sides == "lower" else -abs(z))
    assert sides == "lower" or min(areas[-1].x) == (z if sides == "upper" else abs(z))


@pytest.mark.parametrize("alpha", [0.001, 0.01, 0.05, 0.1])
@pytest.mark.parametrize("sides", ["lower", "both", "upper"])
def test_the_marked_row_and_the_dashed_lines_are_the_critical_value(alpha, sides):
    cut = stats.norm.isf(alpha / 2 if sides == "both" else alpha)
    picture = scene("z-tails", alpha=alpha, sides=sides)
    drawn = [line.x[0] for line in layers(picture, Line, dashed=True)]
    assert drawn == pytest.approx({"lower": [-cut], "both": [-cut, cut], "upper": [cut]}[sides])

    (band,) = layers(picture, Boxes, panel=1)
    texts = layers(picture, Text, panel=1)
    row = [text for text in texts if band.bottom < text.y < band.bottom + band.height]
    pointed = [text for text in row if text.text.startswith("▸")]
    assert [text.text for text in pointed] == [f"▸ {cut:.2f}", f"▸ {alpha:.4f}"]
    heading = min((text for text in texts if text.x == pointed[1].x), key=lambda text: text.y)
    assert heading.text == ("two-sided α" if sides == "both" else "one-sided α")


def test_the_verdict_follows_from_the_numbers_that_are_shown_beside_it():
    view = z_tails.build()
    zs, levels, tails = (slider.values for slider in view.sliders)
    for alpha, sides in itertools.product(levels, tails):
        critical = stats.norm.isf(alpha / 2 if sides == "both" else alpha)
        for z in (z for z in zs if abs(abs(z) - critical) < 0.03):
            text = view.draw(z=z, alpha=alpha, sides=sides).description
            needs, p = re.search(r"needs a z (.*)\. Here .* p-value (\S+):", text).groups()
            limits = re.findall(r"(above|below) (\S+)", needs)
            beyond = any(z > float(x) if way == "above" else z < float(x) for way, x in limits)
            assert beyond == (float(p) < alpha) == ("not significant" not in text), text


@pytest.mark.parametrize(("n", "mean"), [(1, 35.0), (13, 42.1), (52, 42.1), (2500, 40.2)])
def test_means_spread_by_the_standard_error(n, mean):
    null = stats.norm(39.8, 7.6 / n**0.5)
    picture = scene("sample-mean", n=n, mean=mean)
    means, students, marker = layers(picture, Line)
    assert means.y == pytest.approx(null.pdf(means.x))
    assert students.y == pytest.approx(stats.norm.pdf(students.x, 39.8, 7.6))
    assert max(means.y) < picture.panels[0].ylim[1]
    assert marker.x == [mean, mean]
    assert shaded(picture) == pytest.approx(2 * min(null.sf(mean), null.cdf(mean)), rel=0.01)


def test_the_slider_questions_come_out_as_the_lesson_says():
    assert "not significant" in scene("sample-mean", n=13).description
    assert ": significant" in scene("sample-mean", n=2500, mean=40.2).description
    assert "not significant" in scene("z-tails", z=1.8).description
    assert ": significant" in scene("z-tails", z=1.8, sides="upper").description
