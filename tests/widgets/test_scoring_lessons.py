"""What the sliders of lessons 00 to 08 draw, against values worked out another way."""

import numpy as np
import pytest
from scipy import stats
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.metrics import confusion_matrix, f1_score
from sklearn.naive_bayes import MultinomialNB

import course_eval as ce
from course_eval.plots.scene import Boxes, Dots, Line, Text
from tests.widgets.scenes import layers, scene


def table_in(picture):
    return [int(text.text.replace(",", "")) for text in layers(picture, Text, 1, size=18)]


def lengths(picture, panel):
    return [box.width for box in layers(picture, Boxes, panel)]


@pytest.mark.parametrize("n", [50, 5000])
def test_leads_scatter_as_the_binomial_says(n):
    leads = np.concatenate([dots.y for dots in layers(scene("lucky-winner", n=n), Dots)])
    spread = 100 * np.sqrt((0.8 * 0.2 + 0.77 * 0.23) / n)
    assert len(leads) == 40
    assert stats.kstest(leads, stats.norm(3, spread).cdf).pvalue > 0.01


def test_small_tests_scatter_as_the_binomial_says():
    (dots,) = layers(scene("split-size", test=0.02), Dots)
    assert dots.y * 84 == pytest.approx(np.round(dots.y * 84))
    assert dots.y.std() == pytest.approx(np.sqrt(0.9 * 0.1 / 84), rel=0.2)


@pytest.mark.parametrize("counts", [(200, 1, 0, 37), (0, 200, 200, 200)])
def test_each_item_lies_in_the_right_sets(counts):
    picture = scene("four-counts", **dict(zip(["tp", "fp", "fn", "tn"], counts, strict=True)))
    x, y = (np.concatenate([getattr(d, axis) for d in layers(picture, Dots)]) for axis in "xy")
    selected, positive = (
        (min(box.x) < x) & (x < max(box.x)) & (min(box.y) < y) & (y < max(box.y))
        for box in layers(picture, Line)
    )
    assert len(set(zip(x, y, strict=True))) == sum(counts)
    inside = confusion_matrix(selected, positive, labels=[True, False]).ravel().tolist()
    assert inside == table_in(picture) == list(counts)


@pytest.mark.parametrize("cut_off", [0.0, 0.5, 0.95, 1.0])
def test_the_cut_off_gives_the_counts_of_a_plain_loop(cut_off):
    parts = ce.split(ce.datasets.full_stops(), validation=0.2, groups="document", seed=1)
    seen = {}
    for word, label in zip(parts.train.before, parts.train.label, strict=True):
        seen.setdefault(word, []).append(label == "end")
    chance = {word: np.mean(ends) for word, ends in seen.items()}
    prior = np.mean(parts.train.label == "end")
    said = [chance.get(word, prior) > cut_off for word in parts.validation.before]
    expected = confusion_matrix(said, parts.validation.label == "end", labels=[True, False])
    assert table_in(scene("cut-off", cut_off=cut_off)) == expected.ravel().tolist()


def test_the_spam_lines_follow_bayes_rule():
    picture, share = scene("spam-share", percent=10), np.arange(101) / 100
    _, accuracy, idle, precision = layers(picture, Line)
    assert accuracy.y == pytest.approx(0.8 * share + 0.6 * (1 - share))
    assert idle.y == pytest.approx(1 - share)
    assert precision.y == pytest.approx(0.8 * share / (0.8 * share + 0.4 * (1 - share)))
    assert table_in(picture) == [800, 3600, 200, 5400]


def test_f_beta_is_a_weighted_harmonic_mean():
    picture = scene("f-beta", precision=0.9, recall=0.35, beta=2)
    (line,) = layers(picture, Line, name="F-beta")
    assert line.y == pytest.approx([stats.hmean([0.9, 0.35], weights=[1, 100**x]) for x in line.x])
    f2 = stats.hmean([0.9, 0.35], weights=[1, 4])
    assert lengths(picture, 1) == pytest.approx([0.9, 0.35, 0.625, f2])


def test_the_rare_class_starts_at_the_lecture_and_moves_as_scikit_learn_says():
    lecture = [0.45714, 0.55814, 0.82645, 0.61391, 0.730245, 0.737238]
    assert lengths(scene("rare-class"), 1) == pytest.approx(lecture, abs=5e-6)
    system, gold = np.divmod(np.arange(9), 3)
    weights = [80, 10, 1, 200, 60, 50, 120, 30, 200]
    means = [f1_score(gold, system, sample_weight=weights, average=a) for a in ("macro", "micro")]
    assert lengths(scene("rare-class", size=400, found=20), 1)[3:5] == pytest.approx(means)


def test_the_threshold_point_is_scikit_learns():
    parts = ce.split(ce.datasets.spam().drop_duplicates("text"), validation=0.2, stratify="label")
    words = CountVectorizer(analyzer=list).fit(parts.train.words)
    model = MultinomialNB(alpha=10).fit(words.transform(parts.train.words), parts.train.label)
    ham, spam = model.predict_proba(words.transform(parts.validation.words)).T
    said, gold = spam / ham > 3, (parts.validation.label == "spam").to_numpy()
    picture = scene("naive-bayes-threshold", T=3, alpha=10)
    (point,) = layers(picture, Dots, 1, name="this T")
    assert (point.x, point.y) == pytest.approx((said[gold].mean(), gold[said].mean()))
    (misses,) = layers(picture, Boxes, colour="fn")
    assert misses.height.sum() == (gold & ~said & (spam / ham >= np.exp(-10))).sum()


def test_the_baselines_at_the_lectures_balance():
    picture = scene("class-balance", percent=70)
    assert lengths(picture, 0) == pytest.approx([0.5, 0.58, 0.7, 0.7])
    assert lengths(picture, 1) == pytest.approx([7 / 12, 0.7, 14 / 17, 14 / 17])


@pytest.mark.parametrize(
    ("name", "settings", "message"),
    [
        ("four_count", {}, "'four-counts'"),
        ("four-counts", {"pt": 3}, "takes 'tp'"),
        ("four-counts", {"tp": 201}, "up to 200"),
    ],
)
def test_refusals(name, settings, message):
    with pytest.raises((ValueError, TypeError), match=message):
        ce.explore(name, **settings)
