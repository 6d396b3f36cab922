"""The sliders of lessons 15 to 19, against other tools and plain simulations."""

import re
from itertools import product

import numpy as np
import pytest
from scipy import stats
from seqeval import metrics as seqeval
from sklearn import metrics
from statsmodels.stats.proportion import proportion_confint

import course_eval as ce
from course_eval.plots.scene import Dots, Line, Text
from course_eval.widgets.views import best_prompt, label_noise, rare_positives, span_edges
from tests.widgets.scenes import layers, scene


def scores_in(picture):
    return [float(x) for x in re.findall(r"\b\d\.\d{3}\b", picture.description)]


def positions(view):
    return product(*(slider.values for slider in view.sliders))


def test_rare_positives_are_the_real_reviews_with_weights():
    reviews, view = ce.datasets.review_scores(), rare_positives.build()
    gold, p = reviews.gold == "negative", stats.logistic.cdf(reviews.distilbert)
    for percent, threshold in positions(view):
        picture = view.draw(percent, threshold)
        weights = np.where(gold, percent, 100 - percent)
        tn, fp, fn, tp = metrics.confusion_matrix(
            gold, p > threshold, sample_weight=weights
        ).ravel()
        (roc,), (pr,) = layers(picture, Dots), layers(picture, Dots, panel=1)
        assert (roc.x, roc.y) == pytest.approx((fp / (fp + tn), tp / (tp + fn)))
        assert (pr.x, pr.y) == pytest.approx((tp / (tp + fn), tp / (tp + fp)))


def test_only_the_precision_recall_curve_follows_the_prevalence():
    reviews = ce.datasets.review_scores()
    gold = reviews.gold == "negative"
    even, rare = scene("rare-positives"), scene("rare-positives", percent=2)
    (before,), (after,) = (layers(picture, Line, colour="first") for picture in (even, rare))
    assert np.array_equal([before.x, before.y], [after.x, after.y])
    precision, recall, _ = metrics.precision_recall_curve(
        gold, reviews.distilbert, sample_weight=np.where(gold, 2, 98)
    )
    (line,) = layers(rare, Line, panel=1, colour="second")
    distances = abs(line.x[:, None] - recall) + abs(line.y[:, None] - precision)
    assert distances.min(axis=1).max() < 1e-9


@pytest.mark.parametrize(("rho", "items"), [(0, 50), (0.05, 50), (0.2, 10), (0.5, 1), (1, 100)])
def test_the_clusters_coverage_is_that_of_the_exact_distribution(rho, items):
    right = np.arange(items + 1)
    if rho == 0:
        document = stats.binom.pmf(right, items, 0.8)
    elif rho == 1:
        document = 0.8 * (right == items) + 0.2 * (right == 0)
    else:
        document = stats.betabinom.pmf(right, items, 0.8 / rho - 0.8, 0.2 / rho - 0.2)
    chances, n = np.polynomial.polynomial.polypow(document, 20), 20 * items
    low, high = proportion_confint(np.arange(n + 1), n, method="wilson")
    picture = scene("clusters", rho=rho, items=items)
    shown = int(re.search(r"(\d+)% give", picture.description)[1]) / 100
    assert shown == pytest.approx(chances[(low <= 0.8) & (high >= 0.8)].sum(), abs=0.05)
    variance = chances @ (np.arange(n + 1) / n - 0.8) ** 2
    assert picture.working[0].endswith(f"= {0.8 * 0.2 / variance:,.0f}")
    for name, holds in [("holds it", True), ("misses it", False)]:
        assert all((x.y[0] <= 0.8 <= x.y[1]) == holds for x in layers(picture, Line, name=name))


def test_the_spans_scores_are_seqevals_for_the_tags_that_are_drawn():
    for position in positions(span_edges.build()):
        picture = span_edges.draw(*position)
        gold, tags = ([[x.text for x in layers(picture, Text, y=y, bold=False)]] for y in (0, 1.6))
        wanted = [seqeval.accuracy_score(gold, tags), seqeval.f1_score(gold, tags)]
        assert scores_in(picture) == pytest.approx(wanted, abs=0.0005)


@pytest.mark.parametrize(("prompts", "reviews"), [(1, 50), (3, 10), (9, 50), (9, 500)])
def test_the_best_prompt_is_as_a_plain_loop_finds(prompts, reviews):
    answers, rng = ce.datasets.prompt_answers(), np.random.RandomState(1)
    right = np.array([answers[x].str.lower() == answers.gold for x in answers.columns[1:10]])
    results = []
    for _ in range(2000):
        tried = right[rng.permutation(9)[:prompts]]
        scores = tried[:, rng.randint(600, size=reviews)].mean(axis=1)
        results.append((scores.max(), tried[scores.argmax()].mean()))
    error = np.std(results, axis=0) / np.sqrt(1000)  # of a difference between two simulations
    shown = scores_in(best_prompt.draw(prompts, reviews))
    assert np.all(abs(shown - np.mean(results, axis=0)) < 0.0005 + 3 * error)


def test_label_noise_is_what_counting_items_gives():
    row, column = np.indices((100, 100))  # errors by row and errors by column are independent
    for percent, b, errors in positions(label_noise.build()):
        gold_wrong = row < percent
        b_wrong = (column if errors == label_noise.INDEPENDENT else row) < round(100 * (1 - b))
        wanted = [np.mean(~gold_wrong), np.mean(gold_wrong == b_wrong)]
        assert scores_in(label_noise.draw(percent, b, errors)) == pytest.approx(wanted, abs=0.00051)
