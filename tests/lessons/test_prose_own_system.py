"""The numbers in lesson 14's text, worked out afresh from the example files."""

import re

import pandas as pd
import pytest
from scipy import stats
from sklearn import metrics

import course_eval as ce
from course_eval.widgets.views.own_threshold import build
from tests.lessons.running import LESSONS, printed, sources

TEXT, SHOWN = sources(LESSONS[14], "markdown"), " ".join(printed(LESSONS[14]).split())
A, B = (pd.read_csv(ce.datasets.example_file(system), encoding="utf-8") for system in "ab")


def test_the_counts():
    (_, false_positives), (false_negatives, _) = metrics.confusion_matrix(A.gold, A.predicted)
    assert false_positives > false_negatives and f"ham spam, {false_positives} times" in TEXT
    a, b = (table.gold == table.predicted for table in (A, B))
    assert f"Only A is right on {sum(a & ~b)} items, and only B on {sum(b & ~a)}." in TEXT


def test_the_scores():
    a, b = (metrics.f1_score(table.gold, table.predicted, pos_label="spam") for table in (A, B))
    assert f"difference of {a - b:.3f} can also be written as {100 * (a - b):.1f}" in TEXT
    low, high = re.search(rf"F1 is {a:.3f}, but anything from (\S+) to (\S+) is", TEXT).groups()
    assert f"F1 {a:.3f} [{low}, {high}]" in SHOWN
    assert "p < 0.001" in TEXT and "t-test, p < 0.001" in SHOWN


def test_the_interval_for_accuracy_is_close_to_scipys_exact_one():
    right = int(sum(A.gold == A.predicted))
    low, high = stats.binomtest(right, len(A)).proportion_ci()
    shown = re.search(rf"accuracy {right / len(A):.3f} \[(\S+), (\S+)\]", SHOWN).groups()
    assert [*map(float, shown)] == pytest.approx([low, high], abs=0.004)


def test_the_answer_for_the_slider():
    (slider,) = build().sliders
    stop = max(x for x in slider.values if (A.score[A.gold == "spam"] > x).mean() > 0.9)
    assert f"threshold {stop}, with {sum(A.score[A.gold == 'ham'] > stop)} false positives" in TEXT
