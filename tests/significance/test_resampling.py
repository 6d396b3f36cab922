"""The bootstrap and the permutation test, which resample counts, against resampling the items."""

import math
import tracemalloc
from functools import partial
from itertools import product
from operator import attrgetter

import numpy as np
import pandas as pd
import pytest
from pytest import approx
from sklearn.metrics import f1_score, precision_recall_fscore_support

import course_eval as ce

percentile_interval = partial(ce.bootstrap_interval, method="percentile")
percentile_difference = partial(ce.bootstrap_difference, method="percentile")
COUNTS = ce.Counts(tp=25, fp=5, fn=10, tn=10)
CHOICES = [{"positive": 0}, {"average": "macro"}, {"average": "micro"}, {"average": "weighted"}]
F2 = partial(ce.f_score, beta=2)
METRICS = {"precision": ce.precision, "recall": ce.recall, "F2": F2}
STUDENTS = {
    "precision": lambda c: c.tp / (c.tp + c.fp),
    "recall": lambda c: c.tp / (c.tp + c.fn),
    "F2": lambda c: 5 * c.tp / (5 * c.tp + c.fp + 4 * c.fn),
}


def systems(items, shares=(0.5, 0.3, 0.2)):
    random = np.random.RandomState(1)
    gold, *guesses = random.choice(len(shares), (3, items), p=shares)
    a, b = (np.where(random.random_sample(items) < 0.6, gold, guess) for guess in guesses)
    return {"gold": gold, "a": a, "b": b}


def matrix_of(data):
    return ce.ConfusionMatrix.from_labels(gold=data["gold"], predicted=data["a"])


def all_three(metric, data, **options):
    """The numbers from each of the three ways of resampling."""
    interval = percentile_interval(metric, matrix_of(data), **options)
    difference = percentile_difference(metric, **data, **options)
    test = ce.permutation_test(metric, **data, **options)
    ends = attrgetter("estimate", "low", "high")
    return [*ends(interval), *ends(difference), test.statistic, test.pvalue]


def item_scores(name, gold, predicted, positive=None, average=None):
    """The score of each row of items, without the package."""
    truth, said = (np.asarray(x)[..., None] == np.arange(3) for x in (gold, predicted))
    tp, relevant, selected = np.broadcast_arrays(
        (truth & said).sum(-2), truth.sum(-2), said.sum(-2)
    )
    if average == "micro":
        return tp.sum(-1) / relevant.sum(-1)
    with np.errstate(invalid="ignore"):
        f2 = 5 * tp / (4 * relevant + selected)
        scores = {"precision": tp / selected, "recall": tp / relevant, "F2": f2}[name]
    if average is None:
        return scores[..., positive]
    weights = relevant if average == "weighted" else relevant + selected > 0
    return np.average(np.nan_to_num(scores), weights=weights, axis=-1)


@pytest.mark.parametrize("choice", CHOICES, ids=str)
@pytest.mark.parametrize("name", METRICS)
class TestEveryMetricAndAverage:
    def test_the_observed_scores_agree_with_scikit_learn(self, name, choice):
        data = systems(60)
        options = {"labels": [0], "average": "macro"} if "positive" in choice else choice
        a, b = (
            precision_recall_fscore_support(data["gold"], data[x], beta=2, **options) for x in "ab"
        )
        a, b = (scores[list(METRICS).index(name)] for scores in (a, b))
        assert all_three(METRICS[name], data, resamples=20, **choice)[::3] == approx(
            [a, a - b, a - b]
        )

    def test_the_permutation_test_nears_exact_enumeration(self, name, choice):
        gold = [0, 0, 0, 0, 0, 1, 1, 1, 1, 2, 0, 1]
        a = [0, 0, 0, 1, 0, 1, 1, 0, 1, 2, 0, 2]
        b = [1, 2, 0, 0, 1, 0, 1, 1, 2, 0, 0, 0]
        swaps = np.array(list(product([False, True], repeat=len(gold))))
        first, second = np.where(swaps, b, a), np.where(swaps, a, b)
        every = item_scores(name, gold, first, **choice) - item_scores(name, gold, second, **choice)
        every = every.round(10)
        exact = {
            "two-sided": np.mean(abs(every) >= abs(every[0])),
            "greater": np.mean(every >= every[0]),
            "less": np.mean(every <= every[0]),
        }
        for side, p in exact.items():
            result = ce.permutation_test(
                METRICS[name], gold=gold, a=a, b=b, alternative=side, resamples=40_000, **choice
            )
            assert result.pvalue == approx(p, abs=4 * math.sqrt(p * (1 - p) / 40_000) + 1e-4)

    def test_the_bootstrap_nears_resampling_the_items(self, name, choice):
        data = systems(200)
        rows = np.random.RandomState(5).randint(200, size=(4000, 200))
        a, b = (item_scores(name, data["gold"][rows], data[x][rows], **choice) for x in "ab")
        ours = all_three(METRICS[name], data, **choice)
        for ends, scores in [(ours[1:3], a), (ours[4:6], a - b)]:
            assert ends == approx(np.quantile(scores, [0.025, 0.975]), abs=0.2 * scores.std())

    def test_a_students_metric_gives_what_the_built_in_one_does(self, name, choice):
        data = systems(25, shares=(0.12, 0.8, 0.08))  # some resamples lack a class
        built_in = all_three(METRICS[name], data, resamples=300, **choice)
        assert all_three(STUDENTS[name], data, resamples=300, **choice) == approx(built_in)


def test_accuracy_needs_no_choice_and_equals_micro_f1():
    data = systems(80)
    expected = approx(all_three(ce.f_score, data, average="micro", resamples=500))
    assert all_three(ce.accuracy, data, resamples=500) == expected
    assert all_three(partial(ce.accuracy), data, resamples=500) == expected
    assert all_three(ce.accuracy, data, average="macro", resamples=500) == expected


def test_permuting_accuracy_nears_mcnemar():
    data = systems(300)
    expected = ce.mcnemar(**data).pvalue
    assert ce.permutation_test(ce.accuracy, **data).pvalue == approx(expected, abs=0.02)


def test_the_bootstrap_of_accuracy_gives_binomial_quantiles():
    interval = percentile_interval(ce.accuracy, COUNTS, confidence=0.8)
    below = np.cumsum([math.comb(50, k) * 0.7**k * 0.3 ** (50 - k) for k in range(51)])
    assert [interval.low, interval.high] == approx(np.searchsorted(below, [0.1, 0.9]) / 50)


def test_a_students_metric_may_branch_and_use_the_true_negatives():
    def specificity(c):
        return c.tn / (c.tn + c.fp) if c.tn else 0

    data = systems(80, shares=(0.6, 0.4))
    expected = all_three(ce.recall, data, positive=0, resamples=300)
    assert all_three(specificity, data, positive=1, resamples=300) == approx(expected)
    assert percentile_interval(attrgetter("fn"), COUNTS, resamples=50).estimate == 10


def test_text_labels_in_series_give_the_same_numbers():
    data = systems(80)
    text = {name: pd.Series(column).map(dict(enumerate("xyz"))) for name, column in data.items()}
    assert all_three(F2, text, positive="y") == all_three(F2, data, positive=1)


def test_a_seed_always_gives_the_same_numbers():
    """The stored notebooks rely on these. Other tests show that they are right."""
    data = systems(200)
    interval = [0.698500153, 0.6282503622, 0.7634201762]
    difference = [-0.0768388696, -0.1731761308, 0.0175680662]
    pinned = [*interval, *difference, -0.0768388696, 0.1163627879]
    assert all_three(ce.f_score, data, average="macro", resamples=30_000) == approx(
        pinned, abs=1e-9
    )
    other = all_three(ce.f_score, data, average="macro", resamples=30_000, seed=1)
    assert [x == approx(y, abs=1e-9) for x, y in zip(other, pinned, strict=True)] == [
        *(True, False, False) * 2,
        *(True, False),
    ]


def test_numpys_global_stream_is_left_alone():
    before = np.random.get_state()
    all_three(ce.accuracy, systems(50), resamples=50)
    np.testing.assert_equal(np.random.get_state(), before)


def test_ties_count_and_p_is_never_0():
    data = systems(50)
    assert ce.permutation_test(F2, **data | {"b": data["a"]}, average="macro").pvalue == 1
    gold = [1] * 100
    assert ce.permutation_test(ce.accuracy, gold=gold, a=gold, b=[0] * 100).pvalue == 1 / 10_001
    few = [0] * 4 + [1] * 96
    result = ce.permutation_test(ce.accuracy, gold=gold, a=gold, b=few, alternative="greater")
    assert result.pvalue == approx(0.0625, abs=0.01)


def test_ties_count_when_both_scores_are_0_but_for_rounding():
    def margin(c):
        return 0.1 * c.tp + 0.1 * c.tn - 0.1 * c.fp - 0.1 * c.fn

    gold, a, b = [1] * 6 + [0] * 6, [1] * 12, [0] * 12
    options = {"gold": gold, "a": a, "b": b, "positive": 1, "alternative": "greater"}
    expected = ce.permutation_test(ce.accuracy, **options).pvalue
    assert ce.permutation_test(margin, **options).pvalue == expected


def test_everything_right_warns():
    with pytest.warns(UserWarning, match="Leave out method="):
        interval = percentile_interval(ce.accuracy, ce.Counts(tp=20, fp=0, fn=0, tn=0))
    assert (interval.low, interval.high) == (1, 1)
    assert "Warning" in repr(interval)
    assert ce.bootstrap_interval(ce.accuracy, ce.Counts(tp=20, fp=0, fn=0, tn=0)).low < 0.85


def test_a_percentile_interval_that_misses_its_estimate_warns():
    rng = np.random.RandomState(0)
    gold = np.repeat(np.arange(300), 3)
    said = np.where(rng.random_sample(900) < 0.7, gold, rng.permutation(gold))
    with pytest.warns(UserWarning, match="misses its own estimate") as caught:
        found = percentile_interval(
            ce.f_score, gold=gold, predicted=said, average="macro", resamples=200
        )
    assert found.high < found.estimate and caught[0].filename == __file__


@pytest.mark.filterwarnings("ignore:a percentile interval")
def test_a_rare_class_does_not_hurt_a_perfect_system():
    gold = ["rare"] * 2 + ["common"] * 198
    matrix = matrix_of({"gold": gold, "a": gold})
    assert percentile_interval(ce.f_score, matrix, average="macro").low == 1
    note = percentile_interval(ce.recall, matrix, positive="rare").notes[0]
    left_out = int(note.split()[2].replace(",", ""))
    assert left_out / 10_000 == approx(0.99**200, abs=0.012)  # 13%


def test_undefined_shuffles_count_as_extreme():
    data = {"gold": [1, 0], "a": [1, 0], "b": [0, 1]}
    result = ce.permutation_test(ce.precision, **data, positive=1, alternative="greater")
    assert result.pvalue == approx(3 / 4, abs=0.02)
    assert "count as extreme" in result.notes[-1]


@pytest.mark.parametrize(
    "run",
    [
        lambda data, **options: percentile_interval(ce.f_score, matrix_of(data), **options),
        lambda data, **options: percentile_difference(ce.f_score, **data, **options),
        lambda data, **options: ce.permutation_test(ce.f_score, **data, **options),
    ],
    ids=["interval", "difference", "permutation"],
)
def test_memory_does_not_grow_with_resamples_times_items(run):
    def peak(items, resamples):
        data = systems(items, shares=[0.25] * 4)
        tracemalloc.start()
        try:
            run(data, average="macro", resamples=resamples)
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    assert peak(20_000, 64_000) < 2 * peak(2_000, 16_000) < 50e6


@pytest.mark.parametrize(
    ("metric", "options", "error", "message"),
    [
        (ce.f_score, {}, ValueError, "either positive="),
        (ce.f_score, {"positive": 7}, ValueError, "7 is not one of the labels"),
        (ce.f_score, {"average": "mean"}, ValueError, "average must be one of"),
        (partial(ce.f_score, average="macro"), {}, ValueError, "not to functools.partial"),
        (partial(ce.f_score, beta=-1), {"positive": 0}, ValueError, "beta must be above 0"),
        (partial(ce.f_score, beta="2"), {"positive": 0}, TypeError, "beta must be a number"),
        (ce.f_score, {"positive": 0, "beta": 2}, TypeError, "beta"),
        ("f1", {"positive": 0}, TypeError, "function of Counts"),
        (f1_score, {"positive": 0}, TypeError, "function of Counts alone"),
        (lambda c: None, {"positive": 0}, TypeError, "must return a number"),
        (lambda c: np.ones(2), {"positive": 0}, TypeError, "must return a number"),
        (lambda c: c.tp / 0, {"positive": 0}, ValueError, "undefined .* on this test set"),
        (ce.accuracy, {"resamples": 0}, ValueError, "resamples must be at least 1"),
        (ce.accuracy, {"resamples": 10**8}, ValueError, "the limit is 10,000,000"),
        (ce.accuracy, {"seed": None}, TypeError, "seed must be a number"),
        (ce.accuracy, {"seed": -1}, ValueError, "seed cannot be negative"),
        (ce.accuracy, {"seed": 2**32}, ValueError, "seed must be below"),
    ],
)
def test_all_three_refuse(metric, options, error, message):
    data = systems(30)
    with pytest.raises(error, match=message):
        percentile_interval(metric, matrix_of(data), **options)
    for function in (percentile_difference, ce.bootstrap_difference, ce.permutation_test):
        with pytest.raises(error, match=message):
            function(metric, **data, **options)


def test_other_refusals():
    with pytest.raises(ValueError, match="method must be one of"):
        ce.bootstrap_interval(ce.accuracy, COUNTS, method="bca")
    with pytest.raises(ValueError, match="percentage"):
        percentile_interval(ce.accuracy, COUNTS, confidence=95)
    with pytest.raises(ValueError, match="leave out positive="):
        percentile_interval(ce.recall, COUNTS, positive=1)
    with pytest.raises(TypeError, match="from_labels"):
        percentile_interval(ce.accuracy, [1, 0])
    with pytest.raises(ValueError, match="undefined in every resample"):
        percentile_interval(lambda c: 1 / (c == COUNTS), COUNTS, resamples=2)
    with pytest.raises(ValueError, match="alternative must be one of"):
        ce.permutation_test(ce.accuracy, **systems(30), alternative="better")
