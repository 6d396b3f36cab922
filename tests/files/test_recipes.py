"""The recipes of docs/files.md, run as they stand there, on files that the reader turns away."""

import json
import re
from pathlib import Path

import pandas as pd
import pytest

import course_eval as ce

ROOT = Path(__file__).parents[2]
PAGE = (ROOT / "docs" / "files.md").read_text(encoding="utf-8")
OPENING, *SECTIONS = PAGE.split("\n## Recipes\n")[1].split("\n## ")[0].split("\n### ")


def blocks(text):
    return re.findall(r"```python\n(.*?)```", text, re.S)


RECIPES = {(x.split("\n")[0], i): code for x in SECTIONS for i, code in enumerate(blocks(x))}


def lines(*records):
    return "".join(json.dumps(record) + "\n" for record in records)


MAIL = {"gold": ["spam", "ham", "spam"], "predicted": ["spam", "ham", "ham"]}
TOPICS = {"gold": [{"art", "law"}, {"law"}, set()], "predicted": [{"art"}, {"law"}, {"law"}]}
RUNS = pd.concat(
    pd.DataFrame(MAIL if (system, seed) == ("bert", 1) else dict.fromkeys(MAIL, MAIL["gold"]))
    .assign(system=system, seed=seed)
    .reset_index(names="id")
    for system in ("bert", "rule")
    for seed in (0, 1)
)
FLAGS = [([1, 1, 0], [1, 0, 0]), ([0, 1, 0], [0, 1, 0]), ([0, 0, 0], [0, 1, 0])]
# A worked target and, under each of GSM8K's two filters, the response and the harness's verdict.
SUMS = [
    ("600*2=1,200\n#### 1,200", ("1200", 1.0), ("1200", 1.0)),
    ("2+3=5\n#### 5", ("[invalid]", 0.0), ("5", 1.0)),
    ("4*2=8\n#### 8", ("8", 1.0), ("$8", 1.0)),
]
GENERATED = [
    {"doc_id": i, "doc": {}, "target": x[0], "filtered_resps": [x[k][0]], "exact_match": x[k][1]}
    | {"filter": name}
    for k, name in ((1, "strict-match"), (2, "flexible-extract"))
    for i, x in enumerate(SUMS)
]
UNNAMED_FILTERS = [{key: x[key] for key in x if key != "filter"} for x in GENERATED]
CHOICES = [
    {
        "doc_id": i,
        "target": "B",
        "filtered_resps": [["-2.5", "False"]] * 2,
        "filter": "none",
        "acc": x,
    }
    for i, x in enumerate([1.0, 0.0, True])
]
RIGHT = {"gold": [1, 1, 1], "predicted": [1, 0, 1]}

# For each recipe: the file, and what must come of it.
CASES = {
    ("Parquet", 0): (pd.DataFrame(MAIL).to_parquet(), MAIL),
    ("One run out of a long file", 0): (RUNS.to_csv(index=False), MAIL),
    ("A probability for each class", 0): (
        "gold,p_for,p_against,p_neutral\nfor,.2,.7,.1\nagainst,.4,.3,.3\nneutral,0,0,1\n",
        {"gold": ["for", "against", "neutral"], "predicted": ["against", "for", "neutral"]},
    ),
    ("A confidence in the predicted label", 0): (
        "gold,predicted,confidence\nspam,spam,.75\nham,ham,.875\nspam,ham,.625\n",
        MAIL | {"score": [0.75, 0.125, 0.375]},
    ),
    ("Several labels in a cell", 0): (
        "gold,predicted\nart|law,art\nlaw,law\nart,\n",
        {"gold": [{"art", "law"}, {"law"}, {"art"}], "predicted": [{"art"}, {"law"}, set()]},
    ),
    ("Several labels in a cell", 1): (pd.DataFrame(TOPICS).map(list).to_csv(index=False), TOPICS),
    ("Several labels in a cell", 2): (
        lines(*({"gold": gold, "predicted": said} for gold, said in FLAGS)),
        TOPICS,
    ),
    ("Lists of tags", 0): (
        lines(
            {"gold": ["B-PER", "I-PER"], "predicted": ["B-PER", "O"]},
            {"gold": ["O"], "predicted": ["O"]},
        ),
        {"gold": [{ce.Span("PER", 0, 2)}, set()], "predicted": [{ce.Span("PER", 0, 1)}, set()]},
    ),
    ("Lists of tags", 1): (
        "sentence_id,gold,predicted\n1,B-PER,B-PER\n1,I-PER,O\n2,O,O\n3,I-PER,I-PER\n",
        {
            "gold": [{ce.Span("PER", 0, 2)}, set(), {ce.Span("PER", 0, 1)}],
            "predicted": [{ce.Span("PER", 0, 1)}, set(), {ce.Span("PER", 0, 1)}],
        },
    ),
    ("JSON of another shape", 0): (json.dumps(MAIL), MAIL),
    ("JSON of another shape", 1): (
        json.dumps(
            {
                "results": [
                    {"gold": x, "output": {"label": y}} for x, y in zip(*MAIL.values(), strict=True)
                ]
            },
            indent=1,
        ),
        MAIL,
    ),
    ("Samples from lm-eval", 0): (lines(*GENERATED), RIGHT),
}


def file_of(recipe):
    return re.search(r'"(\w+\.(parquet|csv|jsonl?))"', RECIPES[recipe])[1]


@pytest.fixture
def cook(save, tmp_path, monkeypatch):
    def table(recipe, content):
        save(content, file_of(recipe))
        monkeypatch.chdir(tmp_path)
        exec(blocks(OPENING)[0] + RECIPES[recipe], variables := {})
        return variables["table"]

    return table


@pytest.mark.parametrize("recipe", RECIPES, ids=str)
def test_a_recipe_gives_the_right_table(recipe, cook):
    content, expected = CASES[recipe]
    assert ce.read_predictions(cook(recipe, content))[[*expected]].to_dict("list") == expected


@pytest.mark.parametrize(
    "log",
    [lines(*UNNAMED_FILTERS), json.dumps(UNNAMED_FILTERS, indent=2), lines(*CHOICES)],
    ids=len,
)
def test_other_logs_of_lm_eval(cook, log):
    frame = ce.read_predictions(cook(("Samples from lm-eval", 0), log))
    assert frame[[*RIGHT]].to_dict("list") == RIGHT and frame.index.tolist() == [0, 1, 2]


def test_sentences_numbered_within_their_documents_stay_apart_and_keep_them(cook):
    words = "doc_id,sentence_id,gold,predicted\n1,1,B-PER,B-PER\n1,2,O,O\n2,1,I-PER,O\n"
    with pytest.warns(UserWarning, match="group='doc_id'"):
        frame = ce.read_predictions(cook(("Lists of tags", 1), words))
    assert frame.group.tolist() == [1, 1, 2] and frame.gold[2] == {ce.Span("PER", 0, 1)}


def test_the_opening_comparison_uses_the_groups(save, tmp_path, monkeypatch):
    rows = "".join(f"{i},{i // 2},{i % 2}\n" for i in range(40))
    save(f"id,doc_id,label\n{rows}", "gold.csv")
    for name, step in (("a", 2), ("b", 3)):
        save("id,pred\n" + "".join(f"{i},{i % step % 2}\n" for i in range(40)), f"{name}.csv")
    monkeypatch.chdir(tmp_path)
    with pytest.warns(UserWarning, match="group='doc_id'"):
        exec(blocks(PAGE)[1], variables := {"ce": ce})
    assert "40 items in 20 groups" in variables["result"].sentence


def test_every_link_is_to_a_heading_of_the_page_so_that_a_copy_has_no_dead_one():
    headings = {"#" + "-".join(x.lower().split()) for x in re.findall(r"(?m)^#+ (.*)", PAGE)}
    assert set() < set(re.findall(r"\]\((.*?)\)", PAGE)) <= headings


@pytest.mark.parametrize("recipe", RECIPES, ids=str)
def test_the_reader_points_to_the_recipe(recipe, save):
    with pytest.raises((ValueError, UserWarning), match=f'"{recipe[0]}" in docs/files.md'):
        ce.read_predictions(save(CASES[recipe][0], file_of(recipe)))


def test_pandas_default_json_points_to_its_recipe(save):
    with pytest.raises(ValueError, match="JSON of another shape"):
        ce.read_predictions(save(pd.DataFrame(MAIL).to_json()))


def test_every_recipe_that_a_message_names_is_on_the_page():
    code = "".join(x.read_text(encoding="utf-8") for x in (ROOT / "course_eval").rglob("*.py"))
    assert set(re.findall(r"""\brecipe\(['"](.*?)['"]\)""", code)) == {
        heading for heading, _ in RECIPES
    }
