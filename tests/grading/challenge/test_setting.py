"""`assign --challenge`: the split, what it hides, and what it refuses."""

import json
import shutil

import numpy as np
import pandas as pd
import pytest
from scipy.stats import kruskal

from course_eval.challenge import first_baseline
from course_tools.challenges import labelled
from course_tools.challenges.split import split
from tests.effort import share
from tests.grading.challenge.tasks import DATA, as_file, gold, parts, set_challenge, worth
from tests.grading.classroom import pack, run

LABEL_OF = dict(zip(DATA["text"], DATA["label"], strict=True))


def released(course, name="hw1"):
    return [
        (course / "release" / name / f"{x}.csv").read_text()
        for x in ("train", "validation", "test")
    ]


def test_the_parts_are_the_file_and_only_the_records_have_the_test_labels(with_challenge):
    train, validation, test = parts(with_challenge)
    names = {path.name for path in (with_challenge / "release/hw1").iterdir()}
    assert names == {"hw1.ipynb", "train.csv", "validation.csv", "test.csv"}
    assert list(test) == ["id", "text"]
    assert sorted([*train["text"], *validation["text"], *test["text"]]) == sorted(DATA["text"])
    for part in (train, validation, test.assign(label=gold(with_challenge))):
        assert part["label"].tolist() == [LABEL_OF[text] for text in part["text"]]
    secret = (with_challenge / "records/secret.txt").read_text()
    assert secret not in (with_challenge / "release/hw1/hw1.ipynb").read_text()


@pytest.mark.parametrize("header", [False, ["v1", "v2"], ["spam", "message"]])
def test_two_columns_need_no_usual_names(tmp_path, header):
    DATA[["label", "text"]].to_csv(tmp_path / "data.tsv", sep="\t", index=False, header=header)
    items = labelled.read(labelled.ChallengeOptions(tmp_path / "data.tsv")).items
    assert items.to_numpy().tolist() == DATA[["text", "label"]].to_numpy().tolist()


def test_what_students_get_of_the_test_set_does_not_depend_on_any_label():
    items = DATA[["text", "label"]]
    relabelled = items.assign(label=np.random.RandomState(0).permutation(items["label"]))
    one, other = (split(each, "a" * 32, None) for each in (items, relabelled))
    assert one.csv("test") == other.csv("test")
    assert one.csv("test") != split(items, "b" * 32, None).csv("test")
    rows = one.tables["test"].assign(row=range(len(one.tables["test"])))
    assert kruskal(*(each["row"] for _, each in rows.groupby("label"))).pvalue > 0.01


@pytest.mark.parametrize("seed", range(share(usual=2, all=20)))
@pytest.mark.parametrize("documents", [False, True])
def test_no_copy_or_document_crosses_the_split(seed, documents):
    chance = np.random.RandomState(seed)
    items = DATA[["text", "label"]].sample(900, replace=True, random_state=chance)
    items = items.reset_index(drop=True).assign(original=lambda x: x["text"])
    loud = chance.rand(900) < 0.3
    items.loc[loud, "text"] = items["text"][loud].str.upper().str.replace(" ", ",  ") + "!"
    originals = items.pop("original")
    if documents:
        items["document"] = items["label"] + chance.randint(40, size=900).astype(str)
    made = split(items, f"{seed:032}", 0.3)
    train, validation, test = (originals[each.index] for each in made.tables.values())
    assert test.is_unique
    assert not set(test) & {*train, *validation}
    assert not set(validation) & set(train)
    assert f"{900 - originals.nunique()} items are copies" in made.notes[0]
    if documents:
        sources = [set(items["document"][each.index]) for each in made.tables.values()]
        assert sum(map(len, sources)) == len(set.union(*sources))
        assert "sport" not in made.csv("test")


def test_words_that_differ_only_in_a_vowel_sign_are_no_copies():
    words = [a + vowel + b for a in "कखगचजतदनपम" for vowel in "ािीुू" for b in "रलमन"]
    items = pd.DataFrame({"text": words, "label": ["a", "b"] * 100})
    made = split(items, "0" * 32, 0.3)
    assert sum(map(len, made.tables.values())) == 200


@pytest.mark.slow
def test_the_same_data_gives_the_same_split_however_often_it_is_set(course):
    before = released(course)
    shutil.rmtree(course / "release")
    labels = (course / "records/hw1/test-labels.csv").read_bytes()
    (course / "records/hw1/test-labels.csv").unlink()
    shuffled = DATA.sample(frac=1, random_state=0)
    assert "made already" in set_challenge(course, "--points", "10", data=shuffled)
    assert released(course) == before
    assert (course / "records/hw1/test-labels.csv").read_bytes() == labels
    assert "other data" in set_challenge(course, "--points", "10", data=DATA[5:], code=1)

    set_challenge(course, data=DATA[50:], name="resit")
    assert set(parts(course, "resit")[2]["text"]) < set(parts(course)[2]["text"])
    assert "go out with their labels" in set_challenge(course, "--test", "0.5", name="more", code=1)


@pytest.mark.slow
def test_only_the_text_goes_out_and_documents_are_found(tmp_path):
    data = DATA.assign(
        stars=DATA["label"].str.len(), author=DATA["label"] + (DATA["id"] % 30).astype(str)
    )
    said = set_challenge(tmp_path, data=data.rename(columns={"text": "headline"}))
    assert "from 'headline', and not 'id', 'stars'" in said
    assert "Took 'author' for the documents" in said
    assert list(parts(tmp_path)[2]) == ["id", "headline", "document"]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("data", "options", "reason"),
    [
        (DATA.assign(label="sport"), [], "has 1 different labels"),
        (DATA[::20], ["--score", "accuracy"], "Give more data"),
        (DATA.assign(text="the same"), [], "no column to predict from"),
        (DATA.assign(text=DATA["text"] + " " + DATA["label"]), [], "'text' gives the label away"),
        (DATA.assign(row=DATA["id"]), ["--inputs", "text,row"], "'row' gives the label away"),
        (
            DATA.assign(file=DATA["label"] + "/" + DATA["id"].astype(str)),
            ["--inputs", "text,file"],
            "'file' gives the label away",
        ),
        (DATA.assign(label=["spotr", *DATA["label"][1:]]), [], "the label 'spotr'"),
        (DATA.assign(label=["Sport", *DATA["label"][1:]]), [], "look alike"),
        (DATA.assign(label=["", *DATA["label"][1:]]), [], "line 2, column 'label' is empty"),
        (DATA.assign(doc=DATA["id"] % 6), [], "5 documents"),
        (DATA.assign(mine=DATA["label"]), ["--baseline", "mine"], "Nobody could earn the marks"),
        (DATA, ["--baseline", "lost.csv"], "There is no file lost.csv"),
        (DATA, ["--score", "f1"], "goes with --positive"),
        (DATA, ["--positive", "spam"], "goes with --positive"),
        (DATA, ["--label", "topic"], "has no column 'topic'"),
        (DATA, ["--inputs", "text,label"], "no column with a usual name for label"),
        (DATA, ["--test", "25"], "takes a share"),
        (DATA, ["--practice"], "no marks"),
    ],
)
def test_an_unfair_or_unclear_task_is_refused_with_the_reason(tmp_path, data, options, reason):
    assert reason in set_challenge(tmp_path, *options, data=data, code=1)
    assert not (tmp_path / "release").exists()


@pytest.mark.slow
def test_the_first_baseline_says_that_it_needs_a_table():
    train = pd.DataFrame({"text": ["free money", "lunch today"], "label": ["spam", "ham"]})
    with pytest.raises(ValueError, match="as a whole table"):
        first_baseline(train, train["text"])


def test_a_baseline_can_be_added_until_the_first_grading(course):
    (course / "tf_idf.csv").write_bytes(as_file(worth(course, 10)[::-1].replace("world", "sport")))
    set_challenge(course, "--points", "10", "--baseline", "tf_idf.csv")
    cells = json.loads((course / "release/hw1/hw1.ipynb").read_bytes())["cells"]
    assert any("| tf&#95;idf | 0." in "".join(cell["source"]) for cell in cells)
    pack(course / "in.zip", {"s001.csv": as_file(worth(course, 5))})
    run(course, "grade", "hw1", "in.zip")
    assert pd.read_csv(course / "grades/hw1/grades.csv")["score"].tolist() == [3.33]
    (course / "late.csv").write_bytes(as_file(worth(course, 0)))
    assert "cannot join" in set_challenge(
        course, "--points", "10", "--baseline", "late.csv", code=1
    )
