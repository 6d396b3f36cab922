"""Other people's files, read where they are. Only counts are compared, so no row is printed."""

import pytest

import course_eval as ce
from course_eval.files.corpus import read_corpus
from course_eval.files.predictions import read_predictions


def test_sms_spam(samples):
    counts = read_corpus(samples / "sms_spam" / "SMSSpamCollection.tsv").label.value_counts()
    assert counts.to_dict() == {"ham": 5574 - 747, "spam": 747}


def test_r_spam_filter(samples):
    path = samples / "r_spam_filter" / "sms_results.csv"
    with pytest.warns(UserWarning, match="score='prob_spam'"):
        frame = read_predictions(path)
    assert list(frame) == ["gold", "predicted", "prob_spam", "prob_ham"]
    matrix = ce.ConfusionMatrix.from_labels(gold=frame.gold, predicted=frame.predicted)
    assert matrix.one_vs_rest("spam") == ce.Counts(tp=152, fp=4, fn=31, tn=1203)
    frame = read_predictions(path, score="prob_spam")
    curve = ce.pr_curve(gold=frame.gold, scores=frame.score, positive="spam")
    assert curve.average_precision == pytest.approx(0.953927, abs=1e-6)


def test_two_systems(samples):
    folder = samples / "two_systems"
    with pytest.warns(UserWarning, match="'confidence' may back whichever label"):
        nb, svm = (
            read_predictions(folder / f"{name}_predictions.csv", gold_file=folder / "gold.csv")
            for name in ("nb", "svm")
        )
    a, b = nb.gold == nb.predicted, svm.gold == svm.predicted
    assert (len(nb), (a & ~b).sum(), (b & ~a).sum()) == (284, 17, 15)
    assert (a.mean(), b.mean()) == pytest.approx((0.580986, 0.573944), abs=1e-6)
