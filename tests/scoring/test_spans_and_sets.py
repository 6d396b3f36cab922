"""Spans against seqeval, and sets of labels and labels= against scikit-learn."""

import warnings

import numpy as np
import pandas as pd
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from pytest import approx
from seqeval import metrics as seqeval
from seqeval.metrics.sequence_labeling import get_entities
from sklearn.metrics import accuracy_score, precision_recall_fscore_support
from sklearn.preprocessing import MultiLabelBinarizer

import course_eval as ce

AVERAGES = ["macro", "micro", "weighted"]
METRICS = [ce.precision, ce.recall, ce.f_score]


def tags(prefixes):
    return st.sampled_from(["O", "O", *(f"{p}-{c}" for p in prefixes for c in ("PER", "GEO-POL"))])


@pytest.mark.parametrize("prefixes", ["BI", "I", "BIES"])
@given(data=st.data())
def test_any_run_of_tags_gives_seqevals_spans(prefixes, data):
    for sentence in data.draw(st.lists(st.lists(tags(prefixes), max_size=9), max_size=8)):
        expected = {(label, start, end + 1) for label, start, end in get_entities(sentence)}
        assert ce.spans(sentence) == expected


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        ("O I-PER I-PER", [("PER", 1, 3)]),
        ("B-PER I-LOC", [("PER", 0, 1), ("LOC", 1, 2)]),
        ("B-PER B-PER", [("PER", 0, 1), ("PER", 1, 2)]),
        ("B-PER L-PER U-PER", [("PER", 0, 2), ("PER", 2, 3)]),
        ("B I O B", [("span", 0, 2), ("span", 3, 4)]),
        ("", []),
    ],
)
@pytest.mark.parametrize("container", [list, tuple, iter, np.array, pd.Series])
def test_stray_and_other_tags(sentence, expected, container):
    assert ce.spans(container(sentence.split())) == set(expected)


@pytest.mark.parametrize("given", ["B-PER O", [["B-PER"], ["O"]], None, 3])
def test_what_is_not_one_sentence_is_refused(given):
    with pytest.raises(TypeError, match="one sentence's tags"):
        ce.spans(given)


@pytest.mark.parametrize("tag", ["PER", "0", "o", 1, None, float("nan"), pd.NA, "b-PER"])
def test_what_is_not_a_tag_is_refused(tag):
    with pytest.raises(ValueError, match="is not a tag"):
        ce.spans(["O", tag])


def test_the_advice_for_bare_classes_leads_to_the_right_score():
    with pytest.raises(ValueError, match="put 'I-' before each but 'O'"):
        ce.spans(["PER", "O"])
    with pytest.raises(ValueError, match="Write it as 'O'"):
        ce.spans(["I-PER", "I-O"])
    gold, said = [ce.spans(["I-PER", "O"])], [ce.spans(["I-LOC", "O"])]
    assert ce.f_score(ce.ClassCounts.from_sets(gold=gold, predicted=said), average="micro") == 0


@pytest.mark.parametrize("average", AVERAGES)
@given(st.lists(st.lists(st.tuples(tags("BIES"), tags("BIES")), min_size=1), min_size=1))
def test_span_scores_are_seqevals(average, sentences):
    gold, predicted = ([[pair[i] for pair in words] for words in sentences] for i in (0, 1))
    assume(any(map(ce.spans, gold)) and any(map(ce.spans, predicted)))
    counts = ce.ClassCounts.from_sets(gold=map(ce.spans, gold), predicted=map(ce.spans, predicted))
    theirs = [seqeval.precision_score, seqeval.recall_score, seqeval.f1_score]
    expected = [score(gold, predicted, average=average, zero_division=0) for score in theirs]
    assert [metric(counts, average=average) for metric in METRICS] == approx(expected)


def test_spans_have_no_true_negatives():
    spans = [ce.spans(["B-PER", "O"])]
    with pytest.raises(ValueError, match="no true negatives"):
        ce.accuracy(ce.ClassCounts.from_sets(gold=spans, predicted=spans).pooled())


@pytest.mark.parametrize("labels", [None, ["a", "c"]])
@pytest.mark.parametrize("average", AVERAGES)
@given(st.lists(st.tuples(*[st.sets(st.sampled_from("abcd"))] * 2), max_size=20))
def test_label_sets_agree_with_scikit_learn(labels, average, items):
    gold, predicted = zip(*items, (set("abcd"), set("ac")), strict=True)
    counts = ce.ClassCounts.from_sets(gold=gold, predicted=predicted)
    columns = [
        MultiLabelBinarizer(classes=list("abcd")).fit_transform(x) for x in (gold, predicted)
    ]
    expected = precision_recall_fscore_support(
        *columns, average=average, labels=labels and [0, 2], zero_division=0
    )
    assert [m(counts, average=average, labels=labels) for m in METRICS] == approx(expected[:3])
    assert ce.accuracy(counts) == approx(accuracy_score(*columns))


@pytest.mark.parametrize("average", AVERAGES)
@given(st.lists(st.tuples(st.sampled_from("OPL"), st.sampled_from("OPL?!")), max_size=30))
def test_labels_choose_classes_as_in_scikit_learn(average, items):
    gold, predicted = zip(*items, ("P", "P"), ("L", "O"), strict=True)
    matrix = ce.ConfusionMatrix.from_labels(gold=gold, predicted=predicted)
    how = {"average": average, "labels": ["P", "L"]}
    expected = precision_recall_fscore_support(gold, predicted, zero_division=0, **how)[:3]
    assert [metric(matrix, **how) for metric in METRICS] == approx(expected)
    row = ce.report(matrix, labels=["P", "L"]).to_frame().loc[f"{average} average"]
    assert row.tolist()[:3] == approx(expected)
    with warnings.catch_warnings(action="ignore"):
        assert ce.bootstrap_interval(ce.f_score, matrix, resamples=5, **how).estimate == approx(
            expected[2]
        )


def test_leaving_out_o():
    matrix = ce.ConfusionMatrix.from_labels(gold=list("OOOOOOPPLL"), predicted=list("OOOOOPPOLP"))
    assert ce.f_score(matrix, average="micro", labels=["P", "L"]) == 0.5


def test_a_misspelt_class_in_labels_is_refused():
    matrix = ce.ConfusionMatrix.from_labels(gold=["for", "against"], predicted=["for", "for"])
    with pytest.raises(ValueError, match=r"'agianst'.*leaves out 'against'"):
        ce.f_score(matrix, average="macro", labels=["for", "agianst"])


@pytest.mark.parametrize(
    ("predicted", "message"),
    [
        ([["a"], ["b"]], "set"),
        ([{"a"}, None], "position 1, where a set is needed"),
        ([{"a"}, "b"], "position 1, where a set is needed"),
        ([{"a"}, {None}], "missing label"),
        ([{("a", 0, 1)}, set()], "ce.Span"),
        ([{1}, {2}], "never equal"),
        ([{"a"}], "1"),
    ],
)
def test_sets_that_would_be_miscounted_are_refused(predicted, message):
    with pytest.raises((TypeError, ValueError), match=message):
        ce.ClassCounts.from_sets(gold=[{"a"}, {"b"}], predicted=predicted)
