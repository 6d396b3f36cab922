import pytest

from course_eval.files.predictions import read_predictions

EXPECTED_WARNINGS = ["never gold labels"]  # as is usual with so few rows

BARE = {"header": False}


@pytest.fixture
def read(save):
    def both(gold_text, system_text, options):
        gold_file = save(gold_text, "gold.txt")
        return read_predictions(save(system_text, "system.txt"), gold_file=gold_file, **options)

    return both


@pytest.mark.parametrize(
    ("gold", "system", "options"),
    [
        ("id,label\n1,a\n2,b\n3,a\n", "id,label\n3,b\n1,a\n2,b\n", {}),
        ("id,label\n1,a\n2,b\n3,a\n", "ID;pred\n3.0;b\n1.0;a\n2.0;b\n", {}),
        ("id,label\n1,a\n2,b\n3,a\n", "key,pred\n3,b\n1,a\n2,b\n", {"id": "key"}),
        ("id,label\n1,a\n2,b\n3,a\n", "id,gold,pred\n3,x,b\n1,x,a\n2,x,b\n", {}),
        ("RowId,Sold\n1,a\n2,b\n3,a\n", "RowId,Sold\n3,b\n1,a\n2,b\n", {}),
        ("n,p,q\n1,x,a\n2,x,b\n3,x,a\n", "r,n\nb,3\na,1\nb,2\n", {"id": "n", "gold": "q"}),
        ("1\ta\n2\tb\n3\ta\n", "3\tb\n1\ta\n2\tb\n", {"id": 0} | BARE),
        (",label\n1,a\n2,b\n3,a\n", ",pred\n3,b\n1,a\n2,b\n", {"id": 0}),
        ("label\na\nb\na\n", "id,pred\n1,a\n2,b\n3,b\n", {}),
        ("id,label\n1,a\n2,b\n3,a\n", "a\nb\nb\n", BARE),
    ],
)
def test_rows_follow_the_gold_file_and_keep_their_ids(read, gold, system, options):
    frame = read(gold, system, options)
    assert (frame.gold.tolist(), frame.predicted.tolist()) == (["a", "b", "a"], ["a", "b", "b"])
    assert frame.index.tolist() == [1, 2, 3]


@pytest.mark.parametrize(
    ("gold", "system", "options"),
    [
        ("1\n0\n1\n", "1\n0\n0", BARE),
        ("1\r\n0\r\n1\r\n\r\n\r\n", "1.0\r\r\n0.0\r\r\n0.0\r\r\n", BARE),
        ("1\n0\n\n1\n", "1\n0\n\n0\n", BARE),
        ("1\n0\n1\n", "prediction\n1\n0\n0\n", BARE),
        ("gold label\n1\n0\n1\n", "predicted label\n1\n0\n0\n", {}),
        (",label\n7,1\n3,0\n9,1\n", ",0\n0,1\n1,0\n2,0\n", {}),
        ('"","x"\n"1",1\n"2",0\n"3",1\n', '"x"\n"1" 1\n"2" 0\n"3" 0\n', {}),
        ("text,label\nx,1\n,\ny,0\nz,1\n", "text,pred\nx,1\ny,0\nz,0\n", {}),
    ],
)
def test_joined_by_line(read, gold, system, options):
    assert read(gold, system, options)[["gold", "predicted"]].to_dict("list") == {
        "gold": [1, 0, 1],
        "predicted": [1, 0, 0],
    }


def test_one_score_per_line(read):
    frame = read("a\nb\n", "0.9\n0.2\n", {"score": 0} | BARE)
    assert frame.to_dict("list") == {"gold": ["a", "b"], "score": [0.9, 0.2]}


def test_a_first_line_that_may_be_a_rare_label_is_not_dropped_silently(read):
    with pytest.raises(ValueError, match="begins with 'rare'"):
        read("rare\na\nb\n", "rare\na\na\n", {})
    assert len(read("topic\na\nb\n", "bert\na\na\n", {"gold": "topic"})) == 2


def test_documents_in_both_files_are_groups_and_not_ids(read):
    gold, system = (f"doc_id,{name}\n1,a\n1,b\n2,a\n" for name in ("label", "pred"))
    with pytest.warns(UserWarning, match="group='doc_id'"):
        frame = read(gold, system, {})
    assert frame.to_numpy().tolist() == [["a", "a", 1], ["b", "b", 1], ["a", "a", 2]]


def test_the_other_columns_of_both_files_follow_their_items(read):
    frame = read("id,label,text\n1,a,x\n2,b,y\n", "id,pred,text,ms\n2,b,y,20\n1,b,x,10\n", {})
    assert frame.to_numpy().tolist() == [["a", "b", "x", 10], ["b", "b", "y", 20]]


@pytest.mark.parametrize(
    ("gold", "system", "options", "message"),
    [
        ("id,y\n1,a\n2,b\n", "id,y\n1,a\n", {}, "gold.txt, line 3 has the id '2'.*system.txt"),
        ("id,y\n1,a\n", "id,y\n2,b\n1,a\n", {}, "system.txt, line 2 has the id '2'.*gold.txt"),
        ("id,y\n007,a\n", "id,y\n7,a\n", {}, "'007'.*That file has '7'"),
        ("id,y\n1,a\n1,b\n", "id,y\n1,a\n", {}, "gold.txt, line 3.*repeats the id"),
        ("a,label\n1,a\n", "n,pred\n1,a\n", {"id": "n"}, "gold.txt has no column 'n'"),
        ("a\nb\na\n", "a\nb\n", BARE, "gold.txt has 3 items.*system.txt has 2"),
        ("a\nb\na\n", "a\n\nb\na\n", BARE, "system.txt, line 2 is empty"),
        ("a\nb\n\na\n", "a\n\nb\na\n", BARE, "gold.txt, line 3 is empty"),
        ("a\nb\n", "\na\nb\n", BARE, "system.txt, line 1 is empty"),
        ("label\na\nb\na\n", 'pred\na\n""\na\n', {}, "system.txt, line 3 is empty"),
        ("a\nb\na\n", "a\nb\nb\n", {}, "line 1.*header=False"),
        (",label\n0,a\n1,b\n", ",pred\n1,b\n0,a\n", {}, "different orders.*id=0"),
        ("file,label\nx,a\ny,b\n", "file,pred\ny,b\nx,a\n", {}, "different orders.*id='file'"),
        ("x,a\ny,b\n", "y,b\nx,a\n", {"gold": 1, "predicted": 1} | BARE, "different orders"),
        ("label\na\nb\nb\n", "gold,pred\nb,b\na,a\nb,b\n", {}, "line 2.*different orders"),
        ("a\nb\nb\n", "y_true,pred\nb,b\na,a\na,a\n", BARE, "line 2.*different orders"),
        ("q_id,label\n1,a\n2,b\n", "q_id,pred\n2,b\n2,a\n", {}, "line 3 repeats the id"),
        ("1\n0\n", "0.9\n0.2\n", BARE, "looks like a score.*score=0"),
        ("1\n0\n", "0,9\n0,2\n", {"score": 0} | BARE, "decimal comma"),
    ],
)
def test_refusals(read, gold, system, options, message):
    with pytest.raises(ValueError, match=message):
        read(gold, system, options)


def test_a_file_is_not_compared_with_itself(save):
    path = save("id,label\n1,a\n")
    with pytest.raises(ValueError, match="compared with themselves"):
        read_predictions(path, gold_file=path)
