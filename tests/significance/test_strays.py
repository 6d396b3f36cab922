"""Stray answers are wrong answers, and each refusal names a way out that works."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx
from sklearn.metrics import f1_score, precision_score

import course_eval as ce

pytestmark = pytest.mark.filterwarnings("error")
CLASSES = ["for", "against", "neither"]
CALLS = [ce.compare, ce.permutation_test, ce.bootstrap_difference]


def with_stray_answers():
    rng = np.random.RandomState(0)
    gold, *guesses = rng.choice(CLASSES, (3, 600)).astype(object)
    a, b = (
        np.where(rng.random_sample(600) < p, gold, x)
        for p, x in zip((0.87, 0.7), guesses, strict=True)
    )
    a[:6] = [f"As a model, I cannot say ({i})" for i in range(6)]
    return {"gold": gold, "a": a, "b": b}


@pytest.mark.parametrize("call", CALLS)
def test_each_systems_strays_are_counted(call):
    result = call(ce.f_score, **with_stray_answers(), average="macro", resamples=99)
    text = " ".join(repr(result).split())
    assert "As a model" in text and "count as wrong: A gave 6 and B gave 0." in text
    assert result.warnings == ()


@pytest.mark.parametrize("method", ["jackknife", "percentile"])
def test_a_few_strays_do_not_cost_the_better_system_its_lead(method):
    data = with_stray_answers()
    result = ce.compare(ce.f_score, **data, average="macro", method=method, resamples=999)
    for found, name in [(result.a, "a"), (result.b, "b")]:
        expected = f1_score(data["gold"], data[name], average="macro", labels=CLASSES)
        assert found.estimate == approx(expected)
    for text in (result.sentence, result.to_markdown(), result.to_latex()):
        assert "The lead of A is significant" in text and "A gave 6 and B gave 0" in text
    matrix = ce.ConfusionMatrix.from_labels(gold=data["gold"], predicted=data["a"])
    alone = ce.bootstrap_interval(ce.f_score, matrix, average="macro", method=method)
    assert alone.estimate == result.a.estimate and "the system gave 6" in repr(alone)
    plain = f1_score(data["gold"], data["a"], average="macro")
    assert ce.f_score(matrix, average="macro") == approx(plain)


@pytest.mark.parametrize("average", ["macro", "weighted", "micro"])
@given(st.lists(st.tuples(*(st.sampled_from(x) for x in ("abc", "abcxy", "abcyz"))), max_size=30))
def test_a_score_does_not_depend_on_the_other_systems_strays(average, rows):
    gold, a, b = zip(*rows, ("a", "a", "a"), ("b", "b", "b"), strict=True)
    result = ce.compare(ce.f_score, gold=gold, a=a, b=b, average=average)
    classes = None if average == "micro" else sorted(set(gold))
    expected = [f1_score(gold, x, average=average, labels=classes) for x in (a, b)]
    assert [result.a.estimate, result.b.estimate] == approx(expected)
    strays = [sum(label not in gold for label in x) for x in (a, b)]
    assert ("A gave {} and B gave {}.".format(*strays) in result.sentence) == any(strays)


@pytest.mark.parametrize("method", ["jackknife", "percentile"])
def test_a_listed_class_that_gold_lacks_is_in_both_averages(method):
    data, classes = with_stray_answers(), [*CLASSES, "unsure"]
    data["a"][:6] = "unsure"
    result = ce.compare(ce.f_score, **data, average="macro", labels=classes, method=method)
    expected = [
        f1_score(data["gold"], data[x], average="macro", labels=classes, zero_division=0)
        for x in "ab"
    ]
    assert [result.a.estimate, result.b.estimate] == approx(expected)
    assert "gave" not in result.sentence


def test_the_sentence_says_that_precision_is_blind_to_strays():
    data = with_stray_answers()
    data["a"][:427] = "no answer"
    result = ce.compare(ce.precision, **data, average="macro", labels=CLASSES)
    expected = precision_score(data["gold"], data["a"], average="macro", labels=CLASSES)
    assert result.a.estimate == approx(expected)
    assert "lower recall but not precision: A gave 427 and B gave 0." in result.sentence


def test_a_ranking_counts_every_systems_strays():
    data = with_stray_answers()
    systems = {"rule": data["b"], "model": data["a"], "oracle": data["gold"]}
    result = ce.compare_all(ce.f_score, gold=data["gold"], systems=systems, average="macro")
    assert list(result.scores) == ["oracle", "model", "rule"]
    assert "rule gave 0, model gave 6 and oracle gave 0." in result.sentence


@pytest.mark.parametrize("labels", [None, CLASSES])
@pytest.mark.parametrize("call", CALLS)
def test_a_system_that_shares_no_label_with_gold_is_refused(call, labels):
    data = with_stray_answers()
    shouted = pd.Series(data.pop("b")).str.upper()
    how = {"average": "macro", "labels": labels, "resamples": 99}
    with pytest.raises(ValueError, match=r"in b share no label.*'AGAINST'.*\.map"):
        call(ce.f_score, **data, b=shouted, **how)
    assert call(ce.f_score, **data, b=shouted.map(str.lower), **how) == call(
        ce.f_score, **with_stray_answers(), **how
    )


def test_a_system_that_finds_no_span_is_scored():
    gold = [ce.spans(["B-PER", "O"])] * 20
    assert (
        ce.compare(ce.f_score, gold=gold, a=gold, b=[set()] * 20, average="micro").b.estimate == 0
    )


@pytest.mark.parametrize("stray", [3.5, "3.5", "four", ""])
def test_anything_is_a_wrong_answer_beside_listed_ratings(stray):
    gold = [1, 2, 3, 4] * 5
    result = ce.compare(ce.accuracy, gold=gold, a=[stray, *gold[1:]], b=gold, labels=[1, 2, 3, 4])
    assert result.a.estimate == 19 / 20 and "A gave 1 and B gave 0" in result.sentence


@pytest.mark.parametrize("blank", ["", " "])
def test_a_blank_gold_label_is_missing_unless_it_is_listed(blank):
    gold, said = ["0", "1", "0", "1", blank, blank], ["0", "0", "0", "1", blank, blank]
    with pytest.raises(ValueError, match=r"missing label.*position 4"):
        ce.ConfusionMatrix.from_labels(gold=gold, predicted=said)
    with pytest.raises(ValueError, match=r"missing label.*position 4"):
        ce.compare(ce.f_score, gold=gold, a=said, b=gold, average="macro", labels=["0", "1"])
    assert ce.kappa(ce.ConfusionMatrix.from_labels(gold=gold[:4], predicted=said[:4])) == 0.5
    listed = ["0", "1", blank]
    assert ce.ConfusionMatrix.from_labels(gold=gold, predicted=said, labels=listed).n == 6
    assert ce.compare(ce.accuracy, gold=gold, a=said, b=gold, labels=listed).a.estimate == 5 / 6


def test_hundreds_of_different_stray_answers_count_as_wrong():
    data = with_stray_answers()
    data["a"][:550] = [f"ramble {i}" for i in range(550)]
    result = ce.compare(ce.accuracy, **data, labels=CLASSES)
    assert result.a.estimate == approx(np.mean(data["a"] == data["gold"]))


@pytest.mark.parametrize(
    "tags", [["O", "B-PER", "I-PER"], ["O", "B", "I"], ["O", "I-LOC"], ["O", "S-X", "B-X", "E-X"]]
)
def test_tags_are_recognised(tags):
    columns = {"gold": tags * 3, "a": tags * 3, "b": ["O"] * len(tags) * 3}
    with pytest.raises(ValueError, match=r"BIO.*list them in labels="):
        ce.mcnemar(**columns)
    assert ce.mcnemar(**columns, labels=tags).statistic == 3 * (len(tags) - 1)


@pytest.mark.parametrize("labels", [list("ABCDE"), ["B", "E"], ["O", "A", "B", "AB"], ["I", "E"]])
def test_grades_and_blood_groups_are_not_tags(labels):
    assert ce.mcnemar(gold=labels * 3, a=labels * 3, b=labels[::-1] * 3).statistic > 0


@pytest.mark.parametrize(("right", "wrong"), [(1, 0), (True, False), ("yes", "no")])
def test_columns_of_right_and_wrong_have_no_strays(right, wrong):
    result = ce.compare(ce.accuracy, gold=[right] * 20, a=[right] * 20, b=[right, wrong] * 10)
    assert "The lead of A is significant" in result.sentence and "gave" not in result.sentence


@pytest.mark.parametrize("respell", [str.upper, " {}".format, "{}.".format])
def test_another_spelling_is_shown_and_never_guessed_to_be_right(respell):
    data = with_stray_answers()
    data["a"][300:] = [*map(respell, data["a"][300:])]
    result = ce.compare(ce.accuracy, **data, labels=set(CLASSES))
    assert result.a.estimate == approx(np.mean(data["a"] == data["gold"]))
    assert repr(respell("for")) in result.sentence and "A gave 306" in result.sentence


def test_a_stray_span_is_a_false_positive():
    gold, a = [["B-PER", "O"], ["O", "O"]] * 20, [["B-PER", "O"], ["B-MISC", "O"]] * 20
    data = {name: [*map(ce.spans, x)] for name, x in {"gold": gold, "a": a, "b": gold}.items()}
    result = ce.compare(ce.f_score, **data, average="micro")
    assert result.a.estimate == approx(2 / 3) and "lead of B is significant" in result.sentence
    assert "('MISC') count as wrong: A gave 20 and B gave 0" in result.sentence
    only_people = ce.compare(ce.f_score, **data, average="micro", labels=["PER"])
    assert only_people.a.estimate == 1 and "left out of this score" in only_people.sentence


@pytest.mark.parametrize("join", [tuple, " ".join])
def test_a_sentence_of_tags_given_as_one_label(join):
    gold = [join(["B-PER", "I-PER", "O"]), join(["O", "O"])] * 3
    with pytest.raises(ValueError, match="BIO"):
        ce.mcnemar(gold=gold, a=gold, b=gold[::-1])
