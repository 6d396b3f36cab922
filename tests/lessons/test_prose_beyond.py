"""What the text of lessons 15 to 19 says, against their outputs, their sliders and the data."""

import re

import numpy as np
import pytest
from sklearn import metrics

import course_eval as ce
from tests.lessons.running import LESSONS, printed, sources
from tests.widgets.scenes import scene

PAGES = {path.name[:2]: path for path in LESSONS[15:]}

# For each slider question: the position, what the picture says there, and what the answer says.
ANSWERS = {
    ("15", "rare-positives"): [
        ({"percent": 2}, "FPR × other reviews = 0.051", "An FPR of 0.051"),
        ({"percent": 2}, "precision 0.226", "The precision is 0.226"),
        (
            {"percent": 2, "threshold": 0.999},
            "recall 0.446 and precision 0.431",
            "only 0.431, and the recall has fallen to 0.446",
        ),
    ],
    ("16", "clusters"): [
        ({"rho": 0.05}, "70% give", "Only 70%"),
        ({"rho": 0.05}, "= 290", "from 290"),
        ({"rho": 0.05, "items": 100}, "2,000 / (1 + 99 × 0.05) = 336", "to 336"),
        ({"rho": 0.05, "documents": 40}, "2,000 / (1 + 49 × 0.05) = 580", "to 580"),
    ],
    ("17", "span-edges"): [
        (
            {"length": 3},
            "is 0.900, and its span F1 is 0.500",
            "to 0.900, but span F1 falls to 0.500",
        ),
        (
            {"length": 0},
            "is 0.600, and its span F1 is 0.667",
            "0.600, but better by span F1, 0.667",
        ),
        ({"label": "LOC"}, "2 / (2 + 1 + 1)", "one false positive and one false negative"),
    ],
    ("18", "best-prompt"): [
        ({}, "0.880 on average, and its true accuracy is 0.879", "from 0.880"),
        (
            {"prompts": 9},
            "0.910 on average, and its true accuracy is 0.882",
            "to 0.910, but the true accuracy only from 0.879 to 0.882",
        ),
        ({"prompts": 9, "reviews": 200}, "0.897 on average, and its true accuracy is 0.883", "200"),
        ({"prompts": 9, "reviews": 500}, "0.892 on average, and its true accuracy is 0.884", "500"),
    ],
    ("19", "label-noise"): [
        ({"percent": 5}, "A scores 0.950", "1. 0.950"),
        ({"percent": 20, "b": 0.9}, "by 10 points, and its measured lead is 6.0", "Only 6 points"),
        (
            {"percent": 5, "b": 0.94, "errors": "shared"},
            "A scores 0.950 and B scores 0.990",
            "0.990 against 0.950",
        ),
    ],
}
# What a cell prints, and the words that rest on it.
READINGS = {
    "15": {
        "AUC 0.941": "Its AUC is 0.94",
        "mean probability of 0.001": "one in a thousand",
        f"The result: {1 / 14:.3f}": "one in fourteen",
        "from 0.947 to 0.947": "The AUC stays the same",
    },
    "16": {
        "4,110 items in 85 groups": "only 85 documents",
        "is not significant": "does not show that it is real",
        "The result: 2.3": "Over twice as wide",
        "drawing documents, 2,000 values from -": "even put the capital rule ahead",
        "worth 728": "about 700",
        "jokes 0.853": "0.853 on jokes",
        "newspaper 0.984": "0.984 on newspapers",
        "blog 0.920 0.946": "B leads on blogs",
        "technical 0.886 0.965": "and on technical text",
        "Corrected: p = 0.018": "significant even after the correction",
        "seed 1 gives p = 0.027": "Yes. McNemar",
        "lead of large is significant": "lead is significant",
        "t-test, p = 0.027": "equals the last one only by chance",
    },
    "17": {
        "word_list 0.887; word_shape 0.898": "89% and 90%",
        "difference of 0.271": "By 27 points",
        "gold names: 435 word_shape [('exact', 208)": "fewer than half",
        "('exact', 56), ('no name', 153), ('overlaps a name', 144)": "About half of the list's",
        "2 / 5": "two of the five",
    },
    "18": {
        "10 427 0.273 0.948": "its 427 unparseable answers",
        "7 2 0.877": "Prompt 7 has just two",
        "'satisfied': 335": "For most of the others",
        "The result: 0.942": "Almost as accurate",
        "prompt 9 0.857 0.828 0.885 1 9": "could be first, or last",
        "fp = 8 negative fn = 13 tn = 15": "8 of 23. It also fails 13",
    },
    "19": {
        "first: 121 the second: 129": "over 100 words",
        "both: 23": "only 23",
        "interval −0.008 to 0.016": "within about two points",
        "16% of all words and 55%": "Over half of the disagreement falls on 16%",
        "Divided words: the model matches the vote on 74%": "hard for the model too",
    },
}
NOT_PRINTED = {
    "15": {"0.25", "0.01"},  # a Brier score checked below; a threshold
    "19": {"0.99"},  # the manager's wish
}


def decimals(text):
    return set(re.findall(r"\b\d\.\d{2,}", text))


@pytest.mark.parametrize(("page", "view"), ANSWERS)
def test_the_answers_to_the_slider_questions(page, view):
    prose = sources(PAGES[page], "markdown")
    for position, shown, said in ANSWERS[page, view]:
        assert shown in scene(view, **position).text()
        assert said in prose


@pytest.mark.parametrize("page", READINGS)
def test_the_text_reads_the_outputs_rightly(page):
    prose, output = sources(PAGES[page], "markdown"), " ".join(printed(PAGES[page]).split())
    for shown, said in READINGS[page].items():
        assert shown in output
        assert said in prose


@pytest.mark.parametrize(("page", "view"), ANSWERS)
def test_each_decimal_in_the_text_is_printed_or_checked(page, view):
    shown = [float(x) for x in re.findall(r"\d+\.\d+", printed(PAGES[page]))]
    for position, in_the_picture, _ in ANSWERS[page, view]:
        shown += map(float, re.findall(r"\d+\.\d+", f"{position} {in_the_picture}"))
    for number in decimals(sources(PAGES[page], "markdown")) - NOT_PRINTED.get(page, set()):
        assert number in {f"{x:.{len(number) - 2}f}" for x in shown}


def test_the_sizes_of_the_data():
    products, answers = ce.datasets.review_scores(), ce.datasets.prompt_answers()
    assert products.gold.value_counts().to_dict() == {"negative": 1000, "positive": 1000}
    assert answers.gold.value_counts().to_dict() == {"negative": 300, "positive": 300}
    assert (len(ce.datasets.training_runs()), len(ce.datasets.gene_tags())) == (841, 300)
    assert ce.datasets.word_ratings().shape == (2524, 11)


def test_always_saying_a_half_is_calibrated_and_useless():
    gold = ce.datasets.review_scores().gold
    result = ce.calibration(gold=gold, probabilities=[0.5] * len(gold), positive="negative")
    assert (result.ece, result.brier) == (0, 0.25)


def test_temperature_lowers_the_ece():
    before, after = map(float, re.findall(r"temperature \d:  ECE = (\S+)", printed(PAGES["15"])))
    assert after < before / 2


def test_no_temperature_makes_the_probabilities_right_for_rare_complaints():
    reviews = ce.datasets.review_scores()
    weights = np.where(reviews.gold == "negative", 0.02, 0.98)
    for temperature in np.geomspace(0.01, 100, 30):
        p = (1 + np.tanh(reviews.distilbert / temperature / 2)) / 2
        assert np.average(p, weights=weights) > 5 * 0.02


def test_the_vote_of_nine_is_really_ahead_of_the_model():
    ratings = ce.datasets.word_ratings()
    model, negative = ratings.pop("distilbert") > 0, ratings < 0
    gold, vote = negative.pop("rating_1"), negative.sum(axis=1) >= 5
    assert metrics.accuracy_score(gold, vote) > metrics.accuracy_score(gold, model)
    assert ce.mcnemar(gold=gold, a=vote, b=model).pvalue < 0.001


def test_what_the_stops_are_worth_for_one_accuracy():
    """By the variance of a ratio of two sums over documents, with no resampling."""
    stops = ce.datasets.full_stops()
    parts = ce.split(stops, test=0.2, validation=0.2, groups="document", seed=1)
    shares = (parts.train.label == "end").groupby(parts.train.before).mean()
    data = parts.validation
    right = (data.before.map(shares).fillna(1) > 0.5) == (data.label == "end")
    variance = ((right - right.mean()).groupby(data.document).sum() ** 2).sum() / len(data) ** 2
    assert right.var() / variance == pytest.approx(220, rel=0.05)
    assert stops.drop(parts.test.index).document.nunique() == 301
    prose = sources(PAGES["16"], "markdown")
    assert "alone it is about 220" in prose and "other 301 documents" in prose


def test_a_stray_answer_lowers_recall_and_costs_nothing_in_precision():
    matrix = ce.ConfusionMatrix.from_labels(gold=list("aabb"), predicted=list("a?bb"))
    how = {"average": "macro", "labels": ["a", "b"]}
    assert (ce.precision(matrix, **how), ce.recall(matrix, **how)) == (1, 0.75)


def test_the_judged_answers_are_flan_t5s():
    judged, scores = ce.datasets.judged_answers(), ce.datasets.review_scores()
    assert judged.gold.equals(scores.gold)
    assert (judged.answer == "negative").equals(scores.flan_t5 > 0)


def test_both_judges_intervals_hold_the_truth_and_are_as_wide_as_the_samples():
    shown = printed(PAGES["18"]).partition("Intervals for accuracy")[2]
    *judges, alone = np.array(re.findall(r"\[(\S+), (\S+)\]", shown), dtype=float)
    judged = ce.datasets.judged_answers()
    truth = metrics.accuracy_score(judged.gold, judged.answer)
    assert len(judges) == 2
    for low, high in judges:
        assert low < truth < high
        assert high - low == pytest.approx(alone[1] - alone[0], rel=0.15)


def test_where_the_annotator_errs_the_model_often_does_too():
    ratings = ce.datasets.word_ratings()
    model, negative = ratings.pop("distilbert") > 0, ratings < 0
    gold, vote = negative.pop("rating_1"), negative.sum(axis=1) >= 5
    wrong = (model != vote).groupby(gold != vote).mean()
    assert wrong[True] > 5 * wrong[False]
