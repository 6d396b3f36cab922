"""The default interval and test, against exact coverage and a calculation from the definition."""

from functools import partial
from math import hypot, inf, log

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx
from scipy import stats
from sklearn.metrics import f1_score

import course_eval as ce
from course_eval._engine.inputs import several_systems
from course_eval._engine.units import of_labels
from scripts.worlds import Spans
from tests.effort import share

pytestmark = pytest.mark.filterwarnings("error")
rows = st.lists(st.tuples(*[st.integers(0, 2)] * 3), max_size=40).map(
    lambda items: [*map(np.array, zip(*items, *[(x, x, x) for x in (0, 1, 2) * 2], strict=True))]
)


def balanced(c):
    return (c.tp / (c.tp + c.fn) + c.tn / (c.tn + c.fp)) / 2


def ends(interval):
    return [interval.low, interval.high]


def ordinary(seed, items=500):
    random = np.random.RandomState(seed)
    gold, *guesses = random.choice(3, (3, items), p=(0.5, 0.3, 0.2))
    a, b = (np.where(random.random_sample(items) < 0.7, gold, guess) for guess in guesses)
    return gold, a, b


@pytest.mark.parametrize("n", share(usual=[1, 2, 5, 20, 60], all=[*range(1, 41), 60, 100, 300]))
@pytest.mark.parametrize("metric", [ce.accuracy, ce.recall])
def test_the_exact_coverage_of_a_proportion_is_at_least_93_percent(metric, n):
    others = 0 if metric is ce.accuracy else 1000
    counts = (ce.Counts(tp=k, fn=n - k, fp=0, tn=others) for k in range(n + 1))
    low, high = np.array([ends(ce.bootstrap_interval(metric, each)) for each in counts]).T
    truth = np.linspace(0, 1, 2001)[:, None]
    chances = stats.binom.pmf(np.arange(n + 1), n, truth)
    assert (chances * ((low <= truth) & (truth <= high))).sum(axis=1).min() >= 0.93


@pytest.mark.parametrize("seed", range(share(usual=1, all=4)))
def test_macro_f1_follows_the_three_steps(seed):
    gold, said, _ = ordinary(seed, items=40)
    score = partial(f1_score, average="macro")
    whole, n = score(gold, said), len(gold)
    without = np.array([score(np.delete(gold, i), np.delete(said, i)) for i in range(n)])
    pseudo_values = n * whole - (n - 1) * without
    with_two = [score([*gold, g, g], [*said, s, s]) - whole for g in range(3) for s in range(3)]
    t, error, centres = stats.t.ppf(0.95, n - 1), stats.sem(pseudo_values), pseudo_values.mean()
    low = min(whole, centres) - t * hypot(error, min(with_two))
    high = max(whole, centres) + t * hypot(error, max(with_two))
    found = ce.bootstrap_interval(
        ce.f_score, gold=gold, predicted=said, average="macro", confidence=0.9
    )
    assert ends(found) == approx([low, min(high, 1)])
    assert found.method == "adjusted jackknife"


def test_equal_documents_give_the_t_interval_with_one_imaginary_document():
    right = np.array([20, 22, 15, 18, 24, 19, 21, 17])
    said = (np.arange(25) < right[:, None]).ravel()
    shares, t = right / 25, stats.t.ppf(0.975, 7)
    worst, best = (3 * (x - shares.mean()) / 9 for x in (shares.min(), shares.max()))
    low, high = (t * hypot(stats.sem(shares), x) for x in (worst, best))
    found = ce.bootstrap_interval(
        ce.accuracy, gold=[True] * 200, predicted=said, groups=np.arange(200) // 25
    )
    assert ends(found) == approx([shares.mean() - low, shares.mean() + high])
    assert found.method == "adjusted jackknife of 8 groups"


@pytest.mark.parametrize("seed", range(share(usual=2, all=10)))
@pytest.mark.parametrize(
    ("metric", "how"),
    [
        (ce.accuracy, {}),
        (ce.kappa, {}),
        (ce.f_score, {"average": "macro"}),
        (ce.f_score, {"positive": 2}),
        (ce.precision, {"positive": 2}),
    ],
)
def test_500_ordinary_items_cost_under_a_tenth_in_width(metric, how, seed):
    gold, a, b = ordinary(seed)
    ours, textbook = (
        ce.compare(metric, gold=gold, a=a, b=b, method=method, **how)
        for method in ("jackknife", "percentile")
    )
    for name in ("a", "difference"):
        new, old = (np.ptp(ends(getattr(result, name))) for result in (ours, textbook))
        assert 0.95 < new / old < 1.1


@pytest.mark.parametrize("seed", range(share(usual=1, all=5)))
def test_so_do_500_ordinary_sentences(seed):
    gold, systems, _ = Spans(500).draw(np.random.RandomState(seed))
    how = {"gold": gold, "a": systems["a"], "b": systems["better"], "average": "micro"}
    ours, textbook = (
        np.ptp(ends(ce.bootstrap_difference(ce.f_score, **how, method=method, resamples=4000)))
        for method in ("jackknife", "percentile")
    )
    assert 0.95 < ours / textbook < 1.1


@pytest.mark.parametrize("grouped", [False, True])
@given(rows, st.sampled_from(["macro", "micro", "weighted"]))
def test_every_call_gives_the_same_interval_and_the_test_agrees(grouped, columns, average):
    gold, a, b = columns
    how = {"gold": gold, "average": average}
    how["groups"] = np.arange(len(gold)) // 2 if grouped else None
    result = ce.compare(ce.f_score, a=a, b=b, **how)
    gap = result.difference
    assert result.a == ce.bootstrap_interval(ce.f_score, predicted=a, **how)
    assert gap == ce.bootstrap_difference(ce.f_score, a=a, b=b, **how)
    assert ends(ce.bootstrap_difference(ce.f_score, a=b, b=a, **how)) == approx(
        [-gap.high, -gap.low]
    )
    assert 0 <= result.a.low <= result.a.estimate <= result.a.high <= 1
    assert (result.test.pvalue < 0.05) == (not gap.low <= 0 <= gap.high)
    if 1e-6 < result.test.pvalue < 1 - 1e-6:
        edge = ce.bootstrap_difference(
            ce.f_score, a=a, b=b, confidence=1 - result.test.pvalue, **how
        )
        assert min(map(abs, ends(edge))) == approx(0, abs=1e-7)


@given(rows, st.randoms())
def test_order_a_matrix_and_an_own_metric_change_nothing(columns, random):
    gold, said, _ = columns
    order = random.sample(range(len(gold)), len(gold))
    expected = ce.bootstrap_interval(ce.recall, gold=gold, predicted=said, average="macro")
    matrix = ce.ConfusionMatrix.from_labels(gold=gold[order], predicted=said[order])
    own = ce.bootstrap_interval(lambda c: c.tp / (c.tp + c.fn), matrix, average="macro")
    assert ends(own) == approx(ends(expected))


@pytest.mark.parametrize("size", [1, 3])
@pytest.mark.parametrize(
    ("metric", "how"),
    [
        (ce.kappa, {}),
        (ce.accuracy, {}),
        (ce.precision, {"average": "weighted"}),
        (ce.f_score, {"positive": 1}),
        *((balanced, {"average": average}) for average in ("macro", "micro", "weighted")),
    ],
)
@given(rows)
def test_leaving_out_by_subtraction_is_scoring_the_rest(metric, how, size, columns):
    gold, said, _ = columns
    gold[0], said[-1] = 3, 4  # a class with one item, and a stray
    scope, unit = (how.get("positive"), how.get("average"), None), np.arange(len(gold)) // size
    trial = several_systems(metric, gold, {"a": said}, unit if size > 1 else None, scope)
    found, answers = trial.changes.moves, trial.answers
    tally = of_labels(*answers.columns.values(), len(answers.classes))
    rest = trial.scorer(tally @ (unit[:, None] != np.unique(unit)))
    assert (found.score[0] + found.left_out[0]).tolist() == approx(rest.tolist(), nan_ok=True)


def test_an_own_metric_may_fail_on_a_table_that_was_not_observed():
    def log_odds_ratio(c):
        return log(c.tp * c.tn) - log(c.fp * c.fn)

    assert ce.bootstrap_interval(log_odds_ratio, ce.Counts(tp=9, fp=1, fn=5, tn=9)).notes
    with pytest.raises(ValueError, match=r"domain|positive"):
        ce.bootstrap_interval(log_odds_ratio, ce.Counts(tp=9, fp=0, fn=5, tn=9))


def test_a_total_is_not_taken_for_a_bias():
    counts = ce.Counts(tp=400, fp=100, fn=60, tn=440)
    total = ce.bootstrap_interval(lambda c: 5 * c.fp + c.fn, counts)
    each = ce.bootstrap_interval(lambda c: (5 * c.fp + c.fn) / c.n, counts)
    assert ends(total) == approx([1000 * x for x in ends(each)], rel=0.01)


@pytest.mark.parametrize("scale", [10**3, 10**9, 10**13])
def test_a_huge_table_has_the_normal_interval(scale):
    counts = ce.Counts(tp=25 * scale, fp=5 * scale, fn=10 * scale, tn=10 * scale)
    margin = 1.96 * (0.7 * 0.3 / counts.n) ** 0.5
    found = ce.bootstrap_interval(ce.accuracy, counts)
    assert [0.7 - found.low, found.high - 0.7] == approx([margin, margin], rel=0.05)


def test_a_score_that_rests_on_one_document_could_be_anything():
    gold, groups = [1] * 30 + [0] * 70, np.arange(100) // 30
    result = ce.compare(ce.recall, gold=gold, a=gold, b=[0] * 100, positive=1, groups=groups)
    assert ends(result.a) == [0, 1] and "single group" in repr(result.a)
    assert result.test.pvalue == 1 and "not significant" in result.sentence
    unbounded = ce.bootstrap_interval(
        lambda c: (c.tp + c.fp) / (c.tp + c.fn), ce.Counts(tp=1, fp=3, fn=0, tn=9)
    )
    assert ends(unbounded) == [-inf, inf]


def test_the_seed_and_the_resamples_change_nothing():
    gold, a, b = ordinary(0)
    run = partial(ce.compare, ce.f_score, gold=gold, a=a, b=b, average="macro")
    assert run(seed=1, resamples=5) == run()
