"""Answers that release 2a4ae26 misjudged, worked from the wording as a student would."""

from math import comb, nan, sqrt
from statistics import fmean, mode

import pytest
from scipy import stats

import course_eval as ce
from course_eval import exercises
from tests import effort
from tests.exercises.by_hand import with_the_numbers
from tests.exercises.programs import hits, products, recalls


def tasks(name, version=None):
    for student in range(effort.share(quick=3, usual=10, all=60)):
        yield exercises.get(name, student=f"t{student}", version=version)


def verdicts(name, working, version=None):
    for task in tasks(name, version):
        yield task.check(with_the_numbers(working, task.variant.body, float))


def holm_sorted_twice(ps):
    adjusted = [max(products(ps)[: rank + 1]) for rank in range(len(ps))]
    return [adjusted[i] for i in sorted(range(len(ps)), key=ps.__getitem__)]


@pytest.mark.parametrize(
    ("name", "bug", "cause"),
    [
        (
            "write-precision",
            lambda g, p, x: hits(g, p, x) / p.count(x) if hits(g, p, x) else nan,
            "zero-as-undefined",
        ),
        (
            "write-recall-at",
            lambda g, s, t: (
                sum(g[i] == "spam" and s[i] > t for i in range(len(g) - 1)) / g.count("spam")
            ),
            None,
        ),
        (
            "write-recall-at",
            lambda g, s, t: sum(g[s.index(x)] == "spam" for x in s if x > t) / g.count("spam"),
            "label-found-by-score",
        ),
        (
            "write-macro-recall",
            lambda g, p: fmean(recalls(g, p, {*g, *p})),
            "predicted-classes-counted",
        ),
        ("write-macro-recall", lambda g, p: sum(recalls(g, p, {*g})) / 3, "always-three-classes"),
        (
            "write-majority-baseline",
            lambda a, b: b.count(mode(a + b)) / len(b),
            "majority-from-both",
        ),
        ("write-majority-baseline", lambda a, b: b.count(a[0]) / len(b), "first-label"),
        ("write-holm", holm_sorted_twice, "sort-not-undone"),
        (
            "write-exact-test",
            lambda k, n, p: min(
                1, 2 * sum(comb(n, i) * p**i * (1 - p) ** (n - i) for i in range(k, n + 1))
            ),
            "doubled-up-to-one",
        ),
        ("write-exact-test", lambda k, n, p: stats.binomtest(k, n, p).pvalue, "two-sided"),
    ],
    ids=lambda each: each if isinstance(each, str) else "",
)
def test_a_bug_is_found_and_named(name, bug, cause):
    for task in tasks(name):
        feedback = task.check(bug)
        assert not feedback.correct
        assert feedback.mistake == cause
        assert name != "write-exact-test" or "side" in feedback.message


@pytest.mark.parametrize(
    ("name", "working"),
    [
        ("stops-precision", lambda called, fp, fn, tn: round(called / (called + fp), 3)),
        ("stops-recall", lambda called, fp, rest, tn: round(called / (called + rest - tn), 3)),
        ("search-precision", lambda n, returned, fp, fn: round(returned / (returned + fp), 3)),
    ],
)
def test_the_total_taken_as_tp_is_named(name, working):
    assert all("total-for-tp" in each.causes for each in verdicts(name, working))


def test_swapped_group_sizes_are_never_simply_a_valid_method():
    def swapped(n1, n2, mean1, mean2, s1, s2):
        return round((mean1 - mean2) / sqrt(s1**2 / n2 + s2**2 / n1), 2)

    for each in verdicts("welch-t", swapped):
        assert each.status == "mistake" and "sizes-swapped" in each.causes


@pytest.mark.parametrize("version", [1, 2])
def test_rounding_on_the_way_is_not_blamed_on_pooling(version):
    def rounded(n1, right1, n2, wrong2):
        p = round((right1 + n2 - wrong2) / (n1 + n2), 2)
        gap = round(right1 / n1, 2) - round(1 - wrong2 / n2, 2)
        return round(gap / sqrt(p * (1 - p) * (1 / n1 + 1 / n2)), 2)

    for each in verdicts("two-systems-z", rounded, version):
        assert each.correct or "rounded-early" in each.causes


@pytest.mark.parametrize("name", ["two-systems-z", "paired-t"])
def test_a_forgotten_root_is_recognised_by_relative_distance(name):
    for task in tasks(name):
        answer = round(task.mistakes["variance-for-error"] * 133.26 / 133.43, 2)
        assert "variance-for-error" in task.check(answer).causes


def test_a_root_to_two_places_is_right():
    def working(everyone, mu, sigma, n, mean):
        return round((mean - mu) / round(sigma / round(sqrt(n), 2), 2), 2)

    assert all(verdicts("school-z", working))


@pytest.mark.parametrize("version", [1, 2])
@pytest.mark.parametrize("root", [sqrt, lambda n: round(sqrt(n), 2)], ids=["exact", "rounded"])
def test_working_from_the_full_table_is_right(root, version):
    table = ce.normal_table()

    def working(mu, sigma, n, mean, *, text):
        row, column = divmod(round(100 * abs(mean - mu) / (sigma / root(n))), 10)
        return (1 + ("either" in text)) * (1 - table.iloc[row, column])

    assert all(verdicts("tail-area", working, version))
    assert all(verdicts("tail-area", lambda *x, text: round(working(*x, text=text), 3), version))


def test_the_ten_rows_lead_to_the_full_table():
    rows = ce.z_table().to_numpy()

    def working(mu, sigma, n, mean, *, text):
        z = abs(mean - mu) / sigma * sqrt(n)
        return min(rows, key=lambda row: abs(row[0] - z))[1 if "either" in text else 2]

    for each in verdicts("tail-area", working):
        assert "full standard normal table" in each.message
