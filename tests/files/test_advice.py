"""Every value that an error or a warning offers is followed, and must lead to the right table."""

import random
import warnings

import pandas as pd
import pytest

import course_eval as ce
from course_eval.files.advice import Advice
from tests import effort


def followed(read, options):
    """The table, once the first value that each error or warning offers has been given."""
    for _ in range(10):
        try:
            with warnings.catch_warnings(action="error", category=UserWarning):
                return read(**options)
        except Advice as advice:
            _, option, values = advice.remedies[0]
            assert f"{option}={values[0]!r}" in str(advice)
            options = options | {option: values[0]}
    pytest.fail(f"The advice goes round in a circle: {options}")


def untidy(rng):
    """A table with a random share of the faults that an option mends, and what it holds."""
    classes = rng.choice([["spam", "ham"], ["for", "against", "neutral"], ["01", "02", "03"]])
    gold = classes * 8
    said = [x if rng.random() < 0.7 else rng.choice(classes) for x in gold]
    table = pd.DataFrame({"gold": gold, "predicted": said})
    right = table.copy()
    for column, rows in (("predicted", [0, 4]), ("gold", [13])):
        if rng.random() < 0.5:
            respell = rng.choice([str.upper, "{}.".format, '"{}"'.format, lambda x: x.lstrip("0")])
            table.loc[rows, column] = table[column][rows].map(respell)
    if rng.random() < 0.5:
        table.loc[7, "predicted"], right.loc[7, "predicted"] = "", "no answer"
    if rng.random() < 0.5:
        name = rng.choice(["doc_id", "speaker", "id"])
        table[name] = right["group"] = [i // 4 for i in range(len(gold))]
    if rng.random() < 0.5:
        table["pred_other"] = classes[0]
    names = {"gold": rng.choice(["gold", "human"]), "predicted": rng.choice(["pred_new", "pred"])}
    return table.rename(columns=names), right


@pytest.mark.parametrize("seed", range(effort.share(usual=30, all=150)))
def test_following_the_advice_gives_the_right_table(save, seed):
    rng = random.Random(seed)
    table, right = untidy(rng)
    text = rng.choice([table.to_csv(), table.to_csv(sep=";"), table.to_json(orient="records")])
    frame = followed(lambda **options: ce.read_predictions(save(text), **options), {})
    assert frame[list(right)].to_dict("list") == right.to_dict("list")


@pytest.mark.parametrize(
    ("content", "options", "right"),
    [
        ("gold,pred\n0,0\n1,1\nNA,0\n", {}, [["0", "0"], ["1", "1"], ["NA", "0"]]),
        ("gold,pred\na,a\nb,b\na|b,a\n", {}, [["a", "a"], ["b", "b"], ["a|b", "a"]]),
        ("gold,pred\n1,0.9\n0,0.2\n", {}, [[1, 0.9], [0, 0.2]]),
        ("gold,p_score,q_score\n1,0.9,0.1\n", {}, [[1, 0.9]]),
        ("gold,pred\nnone,\na,a\n", {"missing": "None"}, [["none", "empty, not None"], ["a", "a"]]),
        ("gold,mine\na,a\n", {"predicted": "mines"}, [["a", "a"]]),
        ("a,b\nb,b\na,a\n", {"gold": 0, "predicted": 1}, [["a", "b"], ["b", "b"], ["a", "a"]]),
        ("gold,pred\na,a\n", {"gold": 0, "predicted": 1, "header": False}, [["a", "a"]]),
        ("gold,pred,split\na,a,x\nb,a,x\na,a,y\nb,b,y\n", {}, [[*"aa"], [*"ba"], [*"aa"], [*"bb"]]),
    ],
)
def test_the_rarer_advice(save, content, options, right):
    frame = followed(lambda **given: ce.read_predictions(save(content), **given), options)
    assert frame.iloc[:, :2].to_numpy().tolist() == right


def test_advice_for_two_files(save):
    gold, system = save("file,label\nx,a\ny,b\n", "gold.csv"), save("file,pred\ny,b\nx,a\n")
    frame = followed(lambda **options: ce.read_predictions(system, gold_file=gold, **options), {})
    assert frame.to_numpy().tolist() == [["a", "a"], ["b", "b"]]


def test_advice_for_a_corpus(save):
    path = save("kind,said\nham,See you soon\nham,On my way\nHam.,Back at six\nspam,Win cash now\n")
    corpus = followed(lambda **options: ce.read_corpus(path, **options), {})
    assert corpus.label.tolist() == ["ham", "ham", "ham", "spam"]


def test_advice_for_conll_columns(save):
    path = save("Ada N B-PER O B-PER\nRome N B-LOC B-PER B-LOC\n")
    frame = followed(lambda **options: ce.read_conll(path, **options), {})
    assert frame.gold[0] == frame.predicted[0] == {ce.Span("PER", 0, 1), ce.Span("LOC", 1, 2)}
