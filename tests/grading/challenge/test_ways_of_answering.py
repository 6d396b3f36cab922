"""Every way of giving predictions reads as the same labels, or names its fault."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

import course_eval as ce
from benchmarks.challenge import SAVED
from course_eval.answers import predictions
from course_eval.answers.challenge_form import ChallengeForm, ids_of
from course_tools.storage import encoded

IDS = ids_of("test", "3fa9", 40)
TEXTS = [f"text {n}" for n in range(40)]
CHOSEN = np.random.RandomState(0).randint(2, size=40)
EXPECTED = {"form": "labels", "value": "".join(map(str, CHOSEN + 1))}


def observed(answer, labels=("ham", "spam"), kind="predictions"):
    sizes, columns = (
        {"train": 90, "validation": 30, "test": 40},
        {"text": predictions.order_digest(TEXTS)},
    )
    form = ChallengeForm(kind, "", labels=labels, tag="3fa9", sizes=sizes, columns=columns)
    return predictions.observed(answer, form)


def table(labels=("ham", "spam")):
    return pd.DataFrame({"id": IDS, "predicted": np.array(labels)[CHOSEN]})


FILES = SAVED | {
    "series.csv": lambda x: pd.Series(x["predicted"].tolist()).to_csv(index=False),
    "series and index.csv": lambda x: pd.Series(x["predicted"].tolist()).to_csv(),
    "own names.csv": lambda x: x.set_axis(["item", "mine"], axis=1).to_csv(index=False),
    "all of test.csv": lambda x: x.assign(text=TEXTS, prob=0.5)[::-1].to_csv(index=False),
    "no ids.csv": lambda x: x.assign(text=TEXTS).drop(columns="id").to_csv(index=False),
    "array.json": lambda x: x["predicted"].to_json(orient="values"),
}


@pytest.mark.parametrize("labels", [("ham", "spam"), ("0", "1"), ("NA", "None"), ("en", "id")])
def test_every_way_of_saving_gives_the_same(tmp_path, labels):
    for name, saved in FILES.items():
        (tmp_path / name).write_bytes(encoded(saved(table(labels))))
        assert observed(tmp_path / name, labels) == EXPECTED, name


def test_every_kind_of_object_gives_the_same():
    given = table()
    column, by_id = given["predicted"], given.set_index("id")["predicted"][::-1]
    for answer in (
        given,
        column,
        list(column),
        iter(column),
        column.to_numpy(),
        by_id,
        dict(by_id),
    ):
        assert observed(answer) == EXPECTED
    for answer in (CHOSEN, CHOSEN.astype(float), CHOSEN.astype(bool), CHOSEN[:, None]):
        assert observed(answer, ("0", "1")) == EXPECTED


def test_a_few_answers_that_are_no_label_stay_in_their_places():
    given = [None, "I cannot say", *table()["predicted"][2:]]
    assert observed(given)["value"] == "00" + EXPECTED["value"][2:]


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        (table().drop(index=[3, 7]), "2 ids are missing: 'test-3fa9-04', 'test-3fa9-08'"),
        (pd.concat([table(), table()[4:5]]), "1 id is repeated: 'test-3fa9-05'"),
        (table().assign(id=range(40)), "40 ids are not in test.csv"),
        (table().assign(id=ids_of("test", "0b0b", 40)), "another challenge"),
        (table().assign(id=ids_of("validation", "3fa9", 40)), "items of validation.csv"),
        (pd.DataFrame({"id": IDS, "text": TEXTS}), "test.csv without predictions"),
        (["ham"] * 30, "as many as validation.csv"),
        (["ham"] * 39, "39 predictions and no ids"),
        (table().assign(predicted=CHOSEN), "40 of the 40 predictions are empty or no label"),
        (np.linspace(0.1, 0.9, 40), "No column holds|no label"),
        (table()["predicted"].sort_values(), "another order"),
        (pd.DataFrame({"text": TEXTS[::-1], "predicted": "ham"}), "another order"),
        (table().set_axis(["id", "a"], axis=1).assign(b="ham"), "Name one column"),
        ("lost.csv", "There is no file"),
        (0.83, "Give a list"),
    ],
)
def test_a_fault_is_named(answer, words):
    found = observed(answer)
    assert found["form"] == "fault"
    assert any(each in found["value"] for each in words.split("|")), found


def test_a_forecast_is_two_numbers_or_an_interval():
    for answer in (
        (0.7, 0.8),
        np.array([0.7, 0.8]),
        replace(ce.wilson_interval(successes=3, n=4), low=0.7, high=0.8),
    ):
        assert observed(answer, kind="forecast") == {"form": "interval", "value": [0.7, 0.8]}
    for answer in (0.7, (0.8, 0.7), (70, 80), "01", (0, float("nan")), (0.1, 0.2, 0.3)):
        assert observed(answer, kind="forecast")["form"] == "fault"
