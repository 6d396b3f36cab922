"""Numbers in the text of lessons 09 to 13 that no cell prints.

tests/widgets has those that are read off a slider.
"""

import re

import numpy as np
import pytest
from scipy import stats
from statsmodels.stats.proportion import proportions_ztest

import course_eval as ce
from tests.lessons.running import LESSONS, printed, sources

Z = (42.1 - 39.8) / (7.6 / 52**0.5)
OTHER_VARIANCE = proportions_ztest(450, 620, 0.6)[0]


@pytest.mark.parametrize(
    ("lesson", "words"),
    [
        (9, rf"\Phi(2.18) = {stats.norm.cdf(2.18):.4f}"),
        (9, f"= {stats.norm.sf(2.18):.4f}$"),
        (9, rf"$1 - \Phi(z)$ | {stats.norm.sf(Z):.4f}"),
        (9, rf"$\Phi(z)$ | {stats.norm.cdf(Z):.4f}"),
        (9, rf"/ \sigma = {2.3 / 7.6:.2f}"),
        (10, f"$z = {OTHER_VARIANCE:.2f}$"),
        (10, f"or {stats.binom.std(620, 0.6):.0f} files"),
        (10, f"which holds {stats.binom.cdf(47, 50, 0.98):.1%}"),
        (11, f"its variance is {2.5**2}"),
        (11, f"must pass {stats.t.isf(0.025, 2):.2f}"),
        (12, f"would be about {1000 * 0.14 * 0.16:.0f}"),
        (13, rf"\Phi(0.84) = {stats.norm.cdf(0.84):.2f}"),
        (13, f"0.95^{{14}} = {1 - 0.95**14:.2f}"),
    ],
)
def test_a_number_worked_out_in_the_text(lesson, words):
    assert words in sources(LESSONS[lesson], "markdown")


def test_a_lead_of_twenty_stops_being_significant_at_96_disagreements():
    p = [stats.binomtest(tosses // 2 + 10, tosses).pvalue for tosses in (94, 96)]
    assert p[0] < 0.05 < p[1]


def test_half_of_the_fooled_projects_on_a_shared_test_set_have_a_win():
    rng = np.random.RandomState(0)
    old = rng.binomial(1600, 0.5, size=(4000, 1))
    wins, losses = (rng.binomial(n, 0.5, size=(4000, 20)) for n in (1600 - old, old))
    significant = 2 * stats.binom.cdf(np.minimum(wins, losses), wins + losses, 0.5) < 0.05
    assert significant.any(axis=1).mean() == pytest.approx(0.4, abs=0.03)
    assert (significant & (wins > losses)).any(axis=1).mean() == pytest.approx(0.21, abs=0.03)


def test_631_emails_have_the_power_for_five_points_and_not_for_two():
    five, two = (ce.power_mcnemar(n=631, gain=gain, disagreement=0.149) for gain in (0.05, 0.02))
    assert five > 0.8 and two < 0.3


def test_the_percentile_bootstrap_holds_the_truth_about_two_times_in_three():
    """With k of 20 right, the resampled scores are binomial, so this needs no simulation."""
    right = np.arange(21)
    low, high = (stats.binom.ppf(end, 20, right / 20) / 20 for end in (0.025, 0.975))
    coverage = stats.binom.pmf(right, 20, 0.95)[(low <= 0.95) & (high >= 0.95)].sum()
    held = int(re.findall(r"The result: (\d+)$", printed(LESSONS[12]), re.M)[0])
    assert [coverage, held / 200] == pytest.approx([2 / 3, 2 / 3], abs=0.03)
