"""Files as projects leave them: several labels, failures, documents, seeds and odd labels."""

import json
import random

import numpy as np
import pandas as pd
import pytest
from sklearn import metrics
from sklearn.preprocessing import MultiLabelBinarizer

import course_eval as ce
from tests import effort

SEEDS = range(effort.share(usual=3, all=60))


def matrix(frame):
    return ce.ConfusionMatrix.from_labels(gold=frame.gold, predicted=frame.predicted)


def given_as(way, records, save):
    if way == "DataFrame":
        return pd.DataFrame(records)
    return save(json.dumps(records) if way == "array" else "\n".join(map(json.dumps, records)))


@pytest.mark.parametrize("way", ["lines", "array", "DataFrame"])
@pytest.mark.parametrize("seed", SEEDS)
def test_lists_of_labels_agree_with_scikit_learn(save, way, seed):
    rng = random.Random(seed)
    classes = rng.choice([["art", "law", "a, b", "it's"], [1, 2, 3, 10]])
    gold, said = ([rng.sample(classes, rng.randint(0, 3)) for _ in range(40)] for _ in "ab")
    records = [{"labels": x, "predictions": y} for x, y in zip(gold, said, strict=True)]
    frame = ce.read_predictions(given_as(way, records, save))
    assert frame.gold.tolist() == list(map(set, gold))
    counts = ce.ClassCounts.from_sets(gold=frame.gold, predicted=frame.predicted)
    flags = MultiLabelBinarizer().fit([classes]).transform
    expected = metrics.f1_score(flags(gold), flags(said), average="macro")
    assert ce.f_score(counts, average="macro") == pytest.approx(expected)


@pytest.mark.parametrize("way", ["lines", "array", "DataFrame"])
@pytest.mark.parametrize("seed", SEEDS)
def test_null_predictions_count_as_wrong_when_asked(save, way, seed):
    rng = random.Random(seed)
    classes = rng.choice([["for", "against", "neutral"], [0, 1, 2]])
    gold, said = rng.choices(classes, k=60), [*rng.choices([*classes, None], k=59), None]
    records = [{"gold": x, "pred": y} for x, y in zip(gold, said, strict=True)]
    with pytest.raises(ValueError, match=r"would raise its score.*missing='no answer'"):
        ce.read_predictions(given_as(way, records, save))
    frame = ce.read_predictions(given_as(way, records, save), missing="no answer")
    texts = [list(map(str, column)) for column in (gold, said, classes)]
    expected = metrics.f1_score(*texts[:2], labels=texts[2], average="macro")
    assert ce.f_score(matrix(frame), average="macro", labels=classes) == pytest.approx(expected)


def test_a_null_is_wrong_even_where_gold_has_no_labels():
    table = pd.DataFrame({"gold": [[], ["a"]], "pred": [None, ["a"]]})
    frame = ce.read_predictions(table, missing="no answer")
    assert ce.accuracy(ce.ClassCounts.from_sets(gold=frame.gold, predicted=frame.predicted)) == 0.5


def test_a_null_keeps_its_place_in_an_array_of_labels(save):
    gold = save('["a", "b", "b", "a"]', "gold.json")
    frame = ce.read_predictions(
        save('["a", null, "b", "a"]', "x.json"), gold_file=gold, missing="?"
    )
    assert frame.predicted.tolist() == ["a", "?", "b", "a"]


def test_a_failure_has_no_score(save):
    with pytest.warns(UserWarning, match="Scores were left out.*line 4"):
        frame = ce.read_predictions(save("gold,pred,score\na,a,1\nb,b,0\na,,\n"), missing="?")
    assert frame.predicted.tolist() == ["a", "b", "?"] and "score" not in frame


@pytest.mark.parametrize("way", ["lines", "array", "DataFrame", "CSV"])
def test_an_answer_with_a_line_break_is_wrong(save, way):
    table = pd.DataFrame({"gold": ["for", "against"], "pred": ["for", "Hmm,\nwell, no idea"]})
    records = table.to_dict("records")
    given = save(table.to_csv(index=False)) if way == "CSV" else given_as(way, records, save)
    with pytest.warns(UserWarning, match="never gold labels: 'Hmm, well, no idea'"):
        assert ce.accuracy(matrix(ce.read_predictions(given))) == 0.5


def test_a_predicted_list_with_repeats_is_a_set():
    table = pd.DataFrame({"gold": [["love"], ["joy", "love"]], "pred": [["love", "love"], []]})
    assert ce.read_predictions(table).predicted.tolist() == [{"love"}, set()]


def test_a_dataframe_may_hold_any_type_and_is_left_as_it_was():
    table = pd.DataFrame(
        {
            "gold": pd.Categorical([1, 0, 1]),
            "pred": np.array([True, False, False]),
            "prob": np.float32([0.75, 0.25, 0.5]),
            "when": pd.to_datetime(["2020-01-01", None, "2020-01-03"]),
            "vector": list(np.eye(3)),
        },
        index=pd.Index(["x", "y", "z"], name="id"),
    )
    before = table.copy()
    frame = ce.read_predictions(table)
    assert frame.when.equals(table.when) and frame.vector["y"].tolist() == [0, 1, 0]
    assert frame.iloc[:, :3].to_numpy().tolist() == [[1, 1, 0.75], [0, 0, 0.25], [1, 0, 0.5]]
    assert frame.index.tolist() == ["x", "y", "z"]
    pd.testing.assert_frame_equal(table, before)
    pd.testing.assert_frame_equal(ce.read_predictions(frame), frame)


@pytest.mark.parametrize(
    ("columns", "options", "message"),
    [
        ({"gold": [], "pred": []}, {}, "DataFrame is empty"),
        ({"gold": [1, pd.NA], "pred": [1, 1]}, {"missing": "?"}, "row 1, column 'gold' is empty"),
        ({"gold": ["None", "a"], "pred": [None, "a"]}, {"missing": "none"}, "is a gold label"),
        ({"gold": ["a", "b"], "pred": [["a"], ["b", "a"]]}, {}, "one label where others"),
        ({"gold": [[1, 0], [0, 1]], "pred": [[0, 1], [0, 1]]}, {}, "no set of labels"),
        ({"gold": [["N", "V", "N"], ["V"]], "pred": [["N"], ["V"]]}, {}, "no set of labels"),
        ({"gold": [["a"], [None]], "pred": [["a"], []]}, {}, "row 1.*an empty value"),
        ({"gold": [[[0, 2]], []], "pred": [[], []]}, {}, "row 0.*another list"),
        (
            {"gold": [1, 0], "pred": [1, 0], "doc": [1, None]},
            {"group": "doc"},
            "row 1, column 'doc' is empty",
        ),
    ],
)
def test_refusals(columns, options, message):
    with pytest.raises(ValueError, match=message):
        ce.read_predictions(pd.DataFrame(columns), **options)


STACKED = pd.DataFrame({"gold": ["a", "b"] * 15, "pred": ["a", "b", "b"] * 10})


@pytest.mark.parametrize("name", ["example_id", "doc_id", "Document", "speaker", "text", "idx"])
def test_repeated_items_and_documents(name):
    table = STACKED.assign(**{name: list(range(6)) * 5})
    with pytest.warns(UserWarning, match=f"'{name}' has 6 values in 30 rows.*group='{name}'"):
        assert ce.read_predictions(table).group.tolist() == table[name].tolist()
    assert list(ce.read_predictions(table, group=False)) == ["gold", "predicted", name]
    assert ce.read_predictions(table, group=name).group.tolist() == table[name].tolist()


@pytest.mark.parametrize("name", ["seed", "random_seed", "run_id", "model"])
def test_stacked_runs(name):
    table = STACKED.assign(example_id=list(range(6)) * 5, **{name: np.repeat(range(5), 6)})
    with pytest.raises(ValueError, match=f"'{name}' has 5 values in 30 rows.*One run"):
        ce.read_predictions(table, group="example_id")
    assert len(ce.read_predictions(table[table[name] == 2])) == 6


def test_of_nested_groups_the_widest_is_taken_and_crossed_ones_need_a_choice():
    table = STACKED.assign(sentence_id=np.repeat(range(15), 2), doc_id=np.repeat(range(3), 10))
    with pytest.warns(UserWarning, match="group='doc_id'"):
        assert ce.read_predictions(table).group.tolist() == table.doc_id.tolist()
    with pytest.raises(ValueError, match="group='sentence_id' or group='doc_id' or group='user'"):
        ce.read_predictions(table.assign(user=[0, 1, 2] * 10))


def test_columns_that_are_no_cause_for_doubt():
    table = STACKED.assign(label_id=[0, 1] * 15, seed=0, text=[*range(29), 0], length=[5, 9] * 15)
    table = table.assign(user_id=np.repeat(range(3), 10), doc_id=np.repeat(range(6), 5))
    assert ce.read_predictions(table, group="user_id").group.nunique() == 3


@pytest.mark.parametrize("holders", [["gold"], ["system"], ["gold", "system"]])
def test_the_group_may_be_in_either_file(holders):
    files = {
        "gold": pd.DataFrame({"id": [1, 2, 3], "label": list("aba")}),
        "system": pd.DataFrame({"id": [3, 1, 2], "pred": list("bab")}),
    }
    for holder in holders:
        files[holder]["doc"] = files[holder].id.map({1: "x", 2: "x", 3: "y"})
    with pytest.warns(UserWarning, match="'doc' has 2 values"):
        ce.read_predictions(files["system"], gold_file=files["gold"])
    frame = ce.read_predictions(files["system"], gold_file=files["gold"], group="doc")
    assert frame.to_numpy().tolist() == [["a", "a", "x"], ["b", "b", "x"], ["a", "b", "y"]]


@pytest.mark.parametrize("name", ["score", "prob", "confidence"])
def test_a_score_that_backs_the_predicted_label(save, name):
    path = save(f"gold,pred,{name}\nno,no,.95\nyes,yes,.7\nno,no,.6\nyes,yes,.9\n")
    with pytest.warns(UserWarning, match="may back whichever label was predicted"):
        assert "score" not in ce.read_predictions(path)
    with pytest.warns(UserWarning, match="may back whichever label was predicted"):
        assert "score" in ce.read_predictions(path, score=name)
    assert "score" in ce.read_predictions(save(f"gold,pred,{name}\nno,no,.05\nyes,yes,.7\n"))


def test_a_stray_byte_that_garbles_a_label(save):
    gold = save(b"text,label\ncaf\xe9," + "négatif\nok,positif\n".encode(), "g.csv")
    with pytest.raises(ValueError, match=r"rename={'négatif': 'nÃ©gatif'}"):
        ce.read_predictions(save("pred\nnégatif\npositif\n"), gold_file=gold)


@pytest.mark.parametrize("positive", [True, "true", 1])
@pytest.mark.parametrize("answers", [(True, False), (1, 0), ("True", "False")])
def test_true_agrees_with_one(save, answers, positive):
    records = [{"gold": x, "pred": y} for x, y in zip((True, False), answers, strict=True)]
    frame = ce.read_predictions(given_as("lines", records, save))
    assert matrix(frame).one_vs_rest(positive) == ce.Counts(tp=1, fp=0, fn=0, tn=1)


@pytest.mark.parametrize("way", ["DataFrame", "True,False", "true,false", "TRUE,FALSE"])
def test_a_truth_value_is_renamed_however_it_is_spelled(save, way):
    table = pd.DataFrame({"gold": ["spam", "ham"], "pred": [True, False]})
    if way != "DataFrame":
        table = save(table.assign(pred=way.split(",")).to_csv(index=False))
    frame = ce.read_predictions(table, rename={True: "spam", False: "ham"})
    assert frame.predicted.tolist() == ["spam", "ham"]


def test_renaming_a_number_leaves_the_words_true_and_false_alone(save):
    path = save("gold,pred\ntrue,0\nfalse,1\nfalse,0\n")
    frame = ce.read_predictions(path, rename={0: "true", 1: "false"})
    assert frame.to_numpy().tolist() == [["true", "true"], ["false", "false"], ["false", "true"]]


@pytest.mark.parametrize("way", ["lines", "array"])
def test_a_text_that_was_cut_in_the_middle_of_an_emoji(save, way):
    texts = ["cut \ud83d", "\ude00 cut", "whole 😀", "typed \\ud83d", "\ud83d😀"]
    records = [{"gold": "a", "pred": "a", "text": text} for text in texts]
    kept = ce.read_predictions(given_as(way, records, save)).text.tolist()
    assert kept == ["cut \ufffd", "\ufffd cut", *texts[2:4], "\ufffd😀"]


def test_true_agrees_with_a_threshold(save):
    frame = ce.read_predictions(save('{"gold": true, "score": 0.9}\n{"gold": false, "score": 0.1}'))
    assert ce.accuracy(matrix(frame.assign(predicted=frame.score >= 0.5))) == 1


@pytest.mark.parametrize("seed", SEEDS)
def test_a_label_that_is_also_a_usual_name_is_not_the_header(save, seed):
    rng = random.Random(seed)
    labels = ["en", "fr", rng.choice(["id", "class", "gold", "score", "target"])]
    rows = [[x, x] for x in labels] + [rng.choices(labels, k=2) for _ in range(4)]
    rng.shuffle(rows)
    path = save("lang,detected\n" + "".join(f"{x},{y}\n" for x, y in rows))
    assert ce.read_predictions(path, gold=0, predicted=1).to_numpy().tolist() == rows


@pytest.mark.parametrize(("sep", "expected"), [("\t", ["1,000", "1"]), (";", [1, 1])])
def test_a_thousand_is_not_one(save, sep, expected):
    path = save(f"gold{sep}pred\n1,000{sep}1,000\n1{sep}1\n")
    assert ce.read_predictions(path).gold.tolist() == expected


@pytest.mark.parametrize("first", ["index", "idx", "row_id", "sentence"])
def test_a_submission_with_a_header_against_bare_gold_labels(save, first):
    path = save(f"{first}\tprediction\n0\t1\n1\t0\n2\t1\n3\t1\n")
    frame = ce.read_predictions(path, gold_file=save("1\n0\n0\n1\n", "gold.txt"), header=False)
    assert ce.accuracy(matrix(frame)) == 0.75


def test_a_sorted_dataframe_is_not_paired_by_position():
    table = STACKED.sort_values("pred")
    with pytest.raises(ValueError, match="same index in different orders"):
        ce.read_predictions(table[["pred"]], gold_file=STACKED[["gold"]])
    with pytest.raises(ValueError, match=r"FILE_A and FILE_B.*same index"):
        ce.Study().read({"FILE_A": STACKED, "FILE_B": STACKED.iloc[[2, 1, 0, *range(3, 30)]]})
    named = table[["pred"]].rename_axis("id"), STACKED[["gold"]].rename_axis("id")
    frame = ce.read_predictions(named[0], gold_file=named[1])
    assert frame.predicted.tolist() == STACKED.pred.tolist()
    with_ids = [x.assign(id=x.index) for x in (STACKED, table)]
    study = ce.Study().read({"FILE_A": with_ids[0], "FILE_B": with_ids[1]})
    assert study.rival.tolist() == STACKED.pred.tolist()


@pytest.mark.parametrize("shared", ["gold", "topic"])
def test_a_column_with_repeats_shows_that_the_rows_were_sorted(save, shared):
    table = STACKED.assign(topic=list("xyz") * 10)
    gold_file = save(table[["gold", "topic"]].to_csv(index=False), "gold.csv")
    output = table[[shared, "pred"]]
    assert len(ce.read_predictions(save(output.to_csv(index=False)), gold_file=gold_file)) == 30
    path = save(output.sort_values("pred").to_csv(index=False))
    with pytest.raises(ValueError, match=f"column '{shared}', in different orders"):
        ce.read_predictions(path, gold_file=gold_file)


def test_a_group_is_the_same_with_a_decimal_point(save):
    path = save("doc,gold,pred\n1,a,a\n1.0,b,b\n2,a,b\n")
    assert ce.read_predictions(path, group="doc").group.tolist() == [1, 1, 2]
