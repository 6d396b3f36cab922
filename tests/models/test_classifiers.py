from collections import Counter
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.naive_bayes import MultinomialNB

import course_eval as ce
from course_eval.widgets.many_splits import accuracies

documents = st.lists(st.sampled_from("abcdef"), min_size=1, max_size=8)


def test_naive_bayes_on_a_published_example():
    # Manning, Raghavan and Schütze, Introduction to Information Retrieval, table 13.1.
    texts = ["Chinese Beijing Chinese", "Chinese Chinese Shanghai", "Chinese Macao"]
    model = ce.NaiveBayes.fit(
        documents=[*texts, "Tokyo Japan Chinese"], labels=["china"] * 3 + ["other"]
    )
    joint = np.exp(model.log_joint(["Chinese Chinese Chinese Tokyo Japan"]).iloc[0])
    assert joint.tolist() == pytest.approx([0.0003, 0.0001], abs=5e-5)
    assert joint["china"] == pytest.approx(Fraction(3, 4) * Fraction(3, 7) ** 3 / 14**2)


@given(st.lists(documents, min_size=3, max_size=12), documents, st.floats(0.01, 100))
def test_naive_bayes_agrees_with_scikit_learn(train, document, alpha):
    labels = [i % 3 for i in range(len(train))]
    words = CountVectorizer(analyzer=list).fit(train)
    theirs = MultinomialNB(alpha=alpha).fit(words.transform(train), labels)
    (chances,) = theirs.predict_proba(words.transform([document]))
    ours = ce.NaiveBayes.fit(documents=train, labels=labels, alpha=alpha)
    expected = np.log(chances[1] / (chances[0] + chances[2]))
    assert ours.log_odds([document], positive=1)[0] == pytest.approx(expected, abs=1e-9)


@pytest.mark.parametrize("words", [("काम", "कीमा"), ("กิน", "กัน"), ("pe\u0301che", "pe\u0302che")])
def test_a_vowel_sign_or_an_accent_belongs_to_its_word(words):
    model = ce.NaiveBayes.fit(documents=[f"{word}." for word in words], labels=["a", "b"])
    assert model.predict([[word] for word in words]) == model.predict(words) == ["a", "b"]


def test_many_splits_at_once_agree_with_one_at_a_time():
    emails = ce.datasets.spam()
    held_out = np.random.RandomState(0).rand(len(emails), 3) < [0.02, 0.5, 0.99]
    (found,) = accuracies(emails.words.tolist(), (emails.label == "spam").to_numpy(), [held_out])
    for test, score in zip(held_out.T, found, strict=True):
        model = ce.NaiveBayes.fit(documents=emails.words[~test], labels=emails.label[~test])
        assert score == (emails.label[test] == model.predict(emails.words[test])).mean()


def test_words_that_can_be_read_only_once_count_for_every_class():
    model = ce.NaiveBayes.fit(documents=["free money", "lunch today"], labels=["spam", "ham"])
    assert model.predict([map(str.lower, ["Lunch"]), iter(["money"])]) == ["ham", "spam"]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"labels": ["a", "a"]}, "two classes"),
        ({"labels": ["a"]}, "lengths differ"),
        ({"alpha": 0}, "above 0"),
        ({"documents": ["x", None]}, "Document 1 is None"),
    ],
)
def test_naive_bayes_refusals(options, message):
    with pytest.raises((ValueError, TypeError), match=message):
        ce.NaiveBayes.fit(**{"documents": ["x", "y"], "labels": ["a", "b"]} | options)


@pytest.mark.parametrize(
    ("baseline", "share"),
    [(ce.baselines.majority, 1), (ce.baselines.uniform, 1 / 3), (ce.baselines.by_share, 0.7)],
)
def test_baselines_say_the_common_label_as_often_as_they_should(baseline, share):
    train = [*"ccbbbbbbba"]
    answers = baseline(train, n=20_000)
    assert Counter(answers)["b"] / 20_000 == pytest.approx(share, abs=0.012)
    assert answers == baseline(train, n=20_000)
