import pytest

import course_eval as ce
from course_eval.files.predictions import read_predictions

EXPECTED_WARNINGS = ["never gold labels"]  # as is usual with so few rows


def rows(frame):
    return frame[["gold", "predicted"]].to_numpy().tolist()


@pytest.mark.parametrize(
    "header",
    [
        "y_true,y_pred",
        "y_test,y_hat",
        "True Label,Predicted Label",
        "label,prediction",
        "actual,predicted",
        "truth,.pred_class",
        "obs,pred",
        "groundTruth,modelOutput",
        "gold,system",
        "gold,label",
        "true,pred",
        "true_topic,predicted_topic",
    ],
)
def test_usual_names(save, header):
    frame = read_predictions(save(f"{header}\na,b\nb,b\n"))
    assert frame.to_dict("list") == {"gold": ["a", "b"], "predicted": ["b", "b"]}


@pytest.mark.parametrize(
    ("content", "options"),
    [
        ("mine,Theirs\nb,a\nb,b\n", {"gold": "theirs", "predicted": "mine"}),
        ("Title\nmine,theirs\nb,a\nb,b\n", {"gold": 1, "predicted": 0}),
        ("b,a\nb,b\n", {"gold": 1, "predicted": 0, "header": False}),
        ("gold,pred_nb,pred_svm\na,a,b\nb,a,b\n", {"predicted": "pred_svm"}),
        ("gold pred\na b\nb b\n", {}),
    ],
)
def test_chosen_columns(save, content, options):
    assert rows(read_predictions(save(content), **options)) == [["a", "b"], ["b", "b"]]


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("1;1.0\n-1;+1\n0;0,00", [[1, 1], [-1, 1], [0, 0]]),
        ("1;1.000000000000000000e+00", [[1, 1]]),
        ("1;1.0\nother;007", [["1", "1"], ["other", "007"]]),
        ("2.5;2,5\n3;3.0", [["2.5", "2.5"], ["3", "3"]]),
        ("TRUE;FALSE\nFALSE;FALSE", [["TRUE", "FALSE"], ["FALSE", "FALSE"]]),
        ("nan;null\nnull;inf", [["nan", "null"], ["null", "inf"]]),
        ("gold;silver\nsilver;gold", [["gold", "silver"], ["silver", "gold"]]),
        ("=1+1;<b>\n<b>;$x$", [["=1+1", "<b>"], ["<b>", "$x$"]]),
    ],
)
def test_labels(save, body, expected):
    assert rows(read_predictions(save(f"gold;predicted\n{body}\n"))) == expected


def test_labels_that_look_missing(save):
    frame = read_predictions(save("gold,predicted\nNA,NA\nNone,NA\nEU,EU\nNone,None\n"))
    matrix = ce.ConfusionMatrix.from_labels(gold=frame.gold, predicted=frame.predicted)
    assert (len(matrix.labels), ce.accuracy(matrix)) == (3, 3 / 4)


def test_gold_spellings_that_differ_in_case_are_different_classes(save):
    with pytest.warns(UserWarning, match="look alike, such as 'c' and 'C'") as caught:
        frame = read_predictions(save("gold,pred\nC,c\nc,C\nO,o\no,O\nA,A\na,a\n"))
    assert (frame.gold == frame.predicted).mean() == 1 / 3
    assert caught[0].filename == __file__


def test_leading_zeros_make_a_code(save):
    with pytest.warns(UserWarning, match="look alike"):
        frame = read_predictions(save("gold,pred\n01,1\n1,001\n001,01\n"))
    assert rows(frame) == [["01", "1"], ["1", "001"], ["001", "01"]]


def test_a_stray_answer_leaves_the_other_ratings_as_numbers(save):
    frame = read_predictions(save("gold,pred\n1,1\n2,2\n3,3.5\n4,four\n"))
    assert rows(frame) == [[1, 1], [2, 2], [3, "3.5"], [4, "four"]]


def test_other_columns_are_kept_as_numbers_or_as_they_were_typed(save):
    path = save(",gold,pred,n,p,code,note,note\n0,a,a,3,0.5,007,NA,x\n1,b,a,-4,,8,,y\n")
    kept = read_predictions(path).fillna(-1).iloc[:, 2:].to_dict("list")
    assert kept == {
        "n": [3, -4],
        "p": [0.5, -1],
        "code": ["007", "8"],
        "note": ["NA", ""],
        "note_unused": ["x", "y"],
    }


def test_an_unused_column_never_takes_the_name_of_a_role(save):
    frame = read_predictions(save("human,gold,pred\na,b,a\n"), gold="human")
    assert frame.to_dict("list") == {"gold": ["a"], "predicted": ["a"], "gold_unused": ["b"]}


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        (["1e-05", "-3"], [0.00001, -3]),
        (["1,5E-01", "−2"], [0.15, -2]),
        (["91%", "7,5 %"], [0.91, 0.075]),
        (["1,234", "0,5"], [1.234, 0.5]),
    ],
)
def test_scores_without_predictions(save, cells, expected):
    frame = read_predictions(save("label\tprob\na\t{}\nb\t{}\n".format(*cells)))
    assert frame.to_dict("list") == {"gold": ["a", "b"], "score": expected}


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        (["007", "7"], ["007", "7"]),
        (["1.0", "2.0"], [1, 2]),
        (["1.1", "1.10"], ["1.1", "1.10"]),
        (["NA", "b"], ["NA", "b"]),
        (
            ["1234567890123456789", "1234567890123456788"],
            [1234567890123456789, 1234567890123456788],
        ),
    ],
)
def test_ids(save, cells, expected):
    frame = read_predictions(save("doc_id,gold,pred\n{},a,a\n{},b,a\n".format(*cells)))
    assert (frame.index.name, frame.index.tolist()) == ("id", expected)


def test_a_column_of_authors_is_not_the_id(save):
    assert read_predictions(save("user_id,gold,pred\n5,a,a\n5,b,a\n")).index.tolist() == [0, 1]


@pytest.mark.parametrize(
    "content",
    [
        "Model:,nb\ngold,pred\na,a\nb,b\n",
        "gold,pred,note\na,a,x\nb,b\n",
        "gold,pred\na,a\n\nb,b\n",
    ],
)
def test_rows_that_are_no_cause_for_doubt(save, content):
    assert rows(read_predictions(save(content))) == [["a", "a"], ["b", "b"]]


def test_several_scores_are_kept_under_their_own_names(save):
    with pytest.warns(UserWarning, match="Scores were left out.*score='prob_a' or score='prob_b'"):
        frame = read_predictions(save("gold,pred,prob_a,prob_b\na,a,1,0\n"))
    assert list(frame) == ["gold", "predicted", "prob_a", "prob_b"]


@pytest.mark.parametrize(
    ("content", "options", "message"),
    [
        ("one,two\na,b\n", {}, "usual name for gold.*'one', 'two'"),
        ("gold,two\na,b\n", {}, "usual name for predicted.*'gold', 'two'"),
        ("a,b\nb,b\n", {"header": False}, "numbered 0, 1"),
        ("a\nb\n", {}, "single column.*gold_file="),
        ("gold,pred_a,pred_b\na,a,a\n", {}, "several columns.*predicted='pred_a'"),
        ("gold,gold,pred\na,a,a\n", {}, "several columns.*gold=0"),
        ("gold,gold,pred\na,a,a\n", {"gold": "gold"}, "more than one column"),
        ("gold,prob_a,prob_b\na,1,0\n", {}, "several columns.*score='prob_a'"),
        ("gold,pred\na,a\n", {"score": "p"}, "no column 'p'.*'gold', 'pred'"),
        ("gold,pred\na,a\n", {"gold": 2}, "no column 2"),
        ("gold,pred\na,a\n", {"gold": 0, "predicted": "gold"}, "another role"),
        ("gold,pred\na,a\n\nb,\n", {}, "line 4, column 'pred' is empty"),
        ('{"gold": 1, "pred": 1}\n{"gold": 1}\n', {}, "line 2, column 'pred' is empty"),
        ({"S": [["gold", "pred"], [1, 1], [1, "=A3"]]}, {}, "line 3, column 'pred' is empty"),
        ("gold,pred\na,a\nb,#N/A\n", {}, "line 3.*spreadsheet error"),
        ('gold,pred\na,"a\nb,b"\nb,a\n', {}, "line 2.*several lines"),
        ("gold,pred\na,a\nb,b\n\nTotal,20\n", {}, "line 5 looks like a total"),
        ("gold,pred\na,a\nb,b\nb,a\n\nRight,2\nWrong,1\n", {}, "line 6 looks like a total"),
        ("id,gold,pred\n1,0,0\n2,1,0\nSum,2,1\n", {}, "line 4 looks like a total"),
        ("a,b\ngold,pred\na,a\n", {"gold": "gold"}, "line 1 holds a label"),
        ("gold,pred,other\na,a,a\nb,a\nb,b,b\n", {}, "line 3 has fewer cells"),
        ("gold,pred\n0,0\n1,0\n0,0\n1,1\nNA,NA\nNA,NA\n", {}, "missing values.*'NA'"),
        ("gold,score\n0,0.1\n1,0.9\nNA,0.5\n", {}, "missing values.*'NA'"),
        ("gold,pred\nTRUE,TRUE\nFALSE,TRUE\nNA,TRUE\n", {}, "missing values.*'NA'"),
        ("gold,pred\nart|law,law|art\nart,art\nlaw,law\n", {}, "Several labels in a cell"),
        ("gold\tpred\n1,2\t1\n1\t1\n2\t2\n", {}, "Several labels in a cell"),
        ("gold,pred\nspam,Spam.\nham,ham\n", {}, "nearly gold labels: 'Spam.'"),
        ("gold,pred\nham,ham\nham,ham\nHAM,ham\n", {}, "look alike.*rename={'HAM': 'ham'}"),
        ("gold,pred\n01,1\n02,2\n", {}, "nearly gold labels: '1', '2'"),
        ("gold,pred\nB-PER,B-PER\nI-PER,O\nO,O\n", {}, "BIO tags.*Lists of tags"),
        ("gold,pred\n1,1.2\n2,2.1\n3,3\n", {}, "line 2.*looks like a score"),
        ("id,gold,pred\n,a,a\n", {}, "line 2, column 'id' is empty"),
        ("id,gold,pred\n1,a,a\n2,a,a\n1.0,b,b\n", {}, "line 4.*repeats the id '1' of line 2"),
        ("gold,pred\nspam,1\nham,0\n", {}, "nothing in common.*'spam', 'ham'.*'1', '0'"),
        ("gold,pred\n1,1\n0,0.3\n", {}, "line 3.*looks like a score.*score='pred'"),
        ("gold,score\na,0.5\nb,NA\n", {}, "line 3.*'NA'.*finite number"),
        ("gold,score\na,inf\n", {}, "line 2.*finite number"),
        ('gold,score\na,999\nb,"1,234"\n', {}, "line 3.*decimals or thousands"),
        ("gold;score\na;1.234\nb;0,5\n", {}, "line 3.*decimals or thousands"),
        ("gold,pred\na,a\ngold,pred\nb,b\n", {}, "line 3 repeats the header"),
        ("a,b\nb,b\na,a\n", {"gold": 0, "predicted": 1}, "line 1.*holds labels.*header=False"),
        ("TRUE,FALSE\nTRUE,TRUE\nFALSE,TRUE\n", {"predicted": 1}, "line 1.*holds labels"),
        ("1,0.9\n0,0.2\n1,0.7\n", {"gold": 0, "score": 1}, "line 1.*holds labels"),
        ("rare,a\nb,b\na,a\n", {"gold": 0, "predicted": 1}, "line 1.*header=False"),
        ("gold,pred\na,a\n", {"gold": 0, "predicted": 1, "header": False}, "looks like a header"),
        pytest.param(
            "gold,pred\n" + "".join(f"a,x{i}\n" for i in range(5001)),
            {},
            "5,001 different values",
            id="too many classes",
        ),
    ],
)
def test_refusals(save, content, options, message):
    with pytest.raises(ValueError, match=message) as caught:
        read_predictions(save(content), **options)
    assert "data.csv" in str(caught.value)


def test_a_header_of_numbers_can_be_chosen_by_name(save):
    assert rows(read_predictions(save("0,1\n0,1\n1,1\n"), gold="0", predicted="1")) == [
        [0, 1],
        [1, 1],
    ]


@pytest.mark.parametrize("options", [{"gold": ["a"]}, {"score": True}, {"header": 0}])
def test_options_of_the_wrong_type(save, options):
    with pytest.raises(TypeError, match=f"{next(iter(options))} must be"):
        read_predictions(save("gold,pred\na,a\n"), **options)


@pytest.mark.slow
def test_a_million_rows_are_within_the_limits(save):
    frame = read_predictions(save("gold,predicted\n" + "1,1\n0,1\n" * 500_000))
    assert frame.sum().tolist() == [500_000, 1_000_000]
