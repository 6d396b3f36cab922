"""The sentence and the table for a paper."""

import html
import re
from dataclasses import replace
from itertools import product
from math import log, sqrt

import numpy as np
import pandas as pd
import pytest
from markdown_it import MarkdownIt
from scipy import stats
from sklearn import metrics

import course_eval as ce

pytestmark = pytest.mark.filterwarnings("error")
TEXTBOOK = {"method": "percentile"}


def items(both, only_a, only_b, neither):
    sizes = [both, only_a, only_b, neither]
    a, b = np.repeat([1, 1, 0, 0], sizes), np.repeat([1, 0, 1, 0], sizes)
    return {"gold": np.ones_like(a), "a": a, "b": b}


def test_the_textbook_gives_accuracy_wilson_and_mcnemar():
    result = ce.compare(ce.accuracy, **items(820, 40, 20, 120), names=("new", "old"), **TEXTBOOK)
    assert result.test.pvalue == pytest.approx(stats.binomtest(40, 60).pvalue)
    for interval, right in ((result.a, 860), (result.b, 840)):
        wilson = stats.binomtest(right, 1000).proportion_ci(method="wilson")
        assert (interval.low, interval.high) == pytest.approx(wilson)
    assert result.sentence == (
        "On a test set of 1,000 items, the accuracy was 0.860 for new and 0.840 for old, a "
        "difference of 0.020 (95% bootstrap interval 0.005 to 0.035). The lead of new is "
        "significant at the 5% level (two-sided exact McNemar test, p = 0.013)."
    )


def test_a_win_for_b_names_b():
    sentence = ce.compare(ce.accuracy, **items(700, 20, 90, 190), names=("new", "old")).sentence
    assert "a difference of −0.070" in sentence
    assert "The lead of old is significant" in sentence
    assert "p < 0.001" in sentence


@pytest.mark.parametrize("how", [{"average": "macro"}, {"average": "weighted"}, {"positive": 2}])
def test_the_textbook_gives_other_scores_the_permutation_test(how):
    random = np.random.RandomState(0)
    gold = random.randint(3, size=200)
    a, b = (np.where(random.rand(200) < x, gold, random.randint(4, size=200)) for x in (0.7, 0.6))
    options = {"gold": gold, "a": a, "b": b, "resamples": 499, "seed": 7, **how}
    options["labels"] = [0, 1, 2, 3]
    result = ce.compare(ce.f_score, **options, **TEXTBOOK)
    oracle = how if "average" in how else {"labels": [2], "average": "macro"}
    first, second = (metrics.f1_score(gold, x, **oracle) for x in (a, b))
    assert (result.a.estimate, result.b.estimate) == pytest.approx((first, second))
    assert result.difference == ce.bootstrap_difference(ce.f_score, **options, **TEXTBOOK)
    assert result.test == ce.permutation_test(ce.f_score, **options)
    assert "paired permutation test, 499 shuffles" in result.sentence
    assert f"difference of {first - second:.3f}" in result.sentence


def test_not_significant_is_left_open():
    sentence = ce.compare(ce.accuracy, **items(148, 17, 15, 104)).sentence
    assert "The difference is not significant" in sentence
    assert "does not show which system is better" in sentence
    assert not re.search("equal|same|no difference|lead", sentence)


def test_an_interval_that_excludes_0_does_not_overrule_the_test():
    result = ce.compare(ce.accuracy, **items(96, 4, 0, 0), **TEXTBOOK)
    assert result.difference.low > 0
    assert "Although the interval excludes 0, the difference is not significant" in result.sentence
    assert "p = 0.125" in result.sentence


@pytest.mark.parametrize("low", [-0.002, 0.0, 1e-17])
def test_nothing_is_significant_beside_an_interval_that_includes_0(low):
    result = ce.compare(ce.accuracy, **items(820, 40, 20, 120))
    result = replace(result, difference=replace(result.difference, low=low))
    assert "but the interval includes 0" in result.sentence
    assert "significant" not in result.sentence and "lead" not in result.sentence


@pytest.mark.parametrize("n", [12, 100])
def test_a_verdict_needs_both_the_exact_test_and_the_interval(n):
    for wins, losses in product(range(10), range(3)):
        columns = items(n - wins - losses, wins, losses, 0)
        result = ce.compare(ce.accuracy, **columns)
        p = stats.binomtest(wins, wins + losses).pvalue if wins + losses else 1
        assert result.test.pvalue == pytest.approx(p)
        earned = p < 0.05 and result.difference.low > 0
        assert ("is significant" in result.sentence) == earned
        ranking = ce.compare_all(ce.accuracy, gold=columns.pop("gold"), systems=columns)
        assert ("scores significantly" in ranking.sentence) == earned


HIGHER_IS_BETTER = {
    "specificity": lambda c: c.tn / (c.tn + c.fp),
    "profit": lambda c: c.tp - 5 * c.fp,
    "Matthews": lambda c: (
        (c.tp * c.tn - c.fp * c.fn)
        / sqrt((c.tp + c.fp) * (c.tp + c.fn) * (c.tn + c.fp) * (c.tn + c.fn))
    ),
    "log odds ratio": lambda c: log(c.tp * c.tn / (c.fp * c.fn)),
    "precision, or 1": lambda c: c.tp / (c.tp + c.fp) if c.tp + c.fp else 1,
}


@pytest.mark.parametrize("method", ["jackknife", "percentile"])
@pytest.mark.parametrize("sign", [1, -1])
@pytest.mark.parametrize("name", HIGHER_IS_BETTER)
def test_the_lead_goes_to_the_system_with_fewer_mistakes(name, sign, method):
    gold = np.arange(400) % 2
    good, bad = (np.where(np.arange(400) < wrong, 1 - gold, gold) for wrong in (40, 160))
    how = {"gold": gold, "positive": 1, "method": method, "resamples": 99}
    for a, b, leader in [(good, bad, "A"), (bad, good, "B")]:
        result = ce.compare(lambda c: sign * HIGHER_IS_BETTER[name](c), a=a, b=b, **how)
        assert f"The lead of {leader} is significant" in result.sentence
        assert ("lower is better" in result.sentence) == (sign < 0)


def test_a_perfect_system_leads_on_an_error_rate():
    gold = [0, 1] * 20
    result = ce.compare(lambda c: (c.fp + c.fn) / c.n, gold=gold, a=gold, b=gold[::-1], positive=1)
    assert "The lead of A is significant" in result.sentence
    assert (result.a.low, result.b.high, result.difference.low) == (0, 1, -1)


def test_a_metric_with_no_ceiling_is_not_given_one():
    counts = ce.Counts(tp=400, fp=3, fn=4, tn=400)
    odds = ce.bootstrap_interval(lambda c: c.tp * c.tn / (c.fp * c.fn), counts)
    assert odds.high > 2 * odds.estimate


def test_a_score_with_no_direction_names_no_leader():
    gold = [0, 1] * 50
    result = ce.compare(lambda c: (c.tp + c.fp) / c.n, gold=gold, a=gold, b=[1] * 100, positive=1)
    assert "The difference is significant" in result.sentence and "lead" not in result.sentence


@pytest.mark.parametrize(("p", "words"), [(0.04996, "is significant"), (0.0503, "not significant")])
def test_p_is_not_rounded_onto_the_level(p, words):
    result = ce.compare(ce.accuracy, **items(820, 40, 20, 120))
    sentence = replace(result, test=replace(result.test, pvalue=p)).sentence
    assert f"p = {p})" in sentence
    assert words in sentence


def test_a_tiny_significant_difference_is_not_shown_as_0():
    sentence = ce.compare(ce.accuracy, **items(99_000, 40, 10, 950)).sentence
    assert "0.9904 for A and 0.9901 for B, a difference of 0.0003" in sentence


def test_percentile_intervals_of_no_width_are_left_out_and_explained():
    with pytest.warns(UserWarning, match="no width"):
        twins = ce.compare(ce.accuracy, **items(15, 0, 0, 5), **TEXTBOOK).sentence
    assert "no interval" in twins and "not significant" in twins and "excludes" not in twins
    gold = [1, 0] * 20
    with pytest.warns(UserWarning, match="no width"):
        result = ce.compare(ce.f_score, gold=gold, a=[1] * 40, b=[0] * 40, positive=1, **TEXTBOOK)
    assert "| B | 0.000 | none |" in result.to_markdown()
    assert "every resample gave the same result" in repr(result)


AWKWARD = ("<b>$x$ a_b|*c*</b> `d` &amp;", "[1] 50% \\input{f} #~^ --\nnew")


def test_names_stay_text_in_markdown_and_html():
    result = ce.compare(ce.accuracy, **items(70, 9, 12, 9), names=AWKWARD)
    rendered = MarkdownIt().enable(["table", "strikethrough"]).render(result.to_markdown())
    assert rendered.count("<td") == 9
    for page, times in ((rendered, [2, 3]), (result._repr_html_(), [2, 2])):
        assert "<b>" not in page
        text = html.unescape(re.sub("<[^>]*>", "", page))
        assert [text.count(name.replace("\n", " ")) for name in AWKWARD] == times


def test_names_stay_text_in_latex():
    latex = ce.compare(ce.accuracy, **items(70, 9, 12, 9), names=AWKWARD).to_latex()
    latex = re.sub(r"\\allowbreak{}|\\raggedright |(?m: % .*$)", "", latex)
    rows = [line for line in latex.splitlines() if line.endswith(r" \\")]
    assert [len(re.findall(r"(?<!\\)&", row)) for row in rows] == [2] * 4
    assert rows[1].startswith(r"\textless{}b\textgreater{}\$x\$ a\_b\textbar{}{*}c{*}")
    assert rows[2].startswith(
        r"{[}1] 50\% \textbackslash{}input\{f\} \#\textasciitilde{}\textasciicircum{} -{}- new &"
    )
    assert rows[3].startswith("Difference & $-$0.030 &")
    assert latex.isascii() and not re.search(r"(?<!\\)%", latex)


@pytest.mark.parametrize("names", ["AB", ("A",), ("A", "A "), ("A", ""), ("A", 2), None])
def test_bad_names_are_refused(names):
    with pytest.raises(ValueError, match="two different names"):
        ce.compare(ce.accuracy, **items(5, 1, 1, 1), names=names)


def test_it_reads_an_iterator_once_and_refuses_series_out_of_line():
    columns = items(5, 3, 1, 1)
    assert ce.compare(ce.accuracy, **{k: iter(v) for k, v in columns.items()}).n == 10
    series = {k: pd.Series(v) for k, v in columns.items()}
    with pytest.raises(ValueError, match="different indexes"):
        ce.compare(ce.accuracy, **series | {"b": series["b"][::-1]})
