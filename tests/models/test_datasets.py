import re
import tomllib
from dataclasses import astuple

import pytest

import course_eval as ce
from course_eval.bundle import DATA


def test_spambase_has_its_published_counts():
    emails = ce.datasets.spam()
    assert (len(emails), (emails.label == "spam").sum()) == (4601, 1813)
    assert emails.duplicated(["label", "text"]).sum() == 391
    assert len({word for words in emails.words for word in words}) == 48 + 6


def test_changing_a_table_does_not_change_the_next_one():
    emails = ce.datasets.spam()
    emails.loc[0, "label"] = "changed"
    assert ce.datasets.spam().label[0] == "spam"


def test_galtons_families():
    children = ce.datasets.heights()
    assert (len(children), children.family.nunique()) == (934, 205)
    sons, daughters = (children.height[children.sex == sex] for sex in ("male", "female"))
    assert ce.t_test(sons, daughters).statistic == pytest.approx(31.5, abs=0.05)


def test_full_stops_give_away_neither_the_label_nor_contact_details():
    stops = ce.datasets.full_stops()
    words = [*stops.before, *stops.after, *ce.datasets.word_classes("train").word.unique()]
    assert [word for word in words if re.search(r"\.$|@|\d|^$", word)] == []
    assert set(stops.label[stops.before == "Inc"]) == {"end", "inside"}


def test_the_data_is_small():
    assert sum(path.stat().st_size for path in DATA.iterdir()) < 3_000_000


def test_the_lectures_examples():
    x = ce.lectures
    tables = [x.FULL_STOPS, x.SPAM, x.FIRST_MODEL, x.IDEAL_MODEL, x.SECOND_MODEL, x.THIRD_MODEL]
    assert [sum(astuple(table)) for table in tables] == [50, 1000, 250, 250, 250, 250]
    f1 = [0.7692, 0.7742, 0.8, 1, 0.6667, 260 / 310]
    assert [ce.f_score(table) for table in tables] == pytest.approx(f1, abs=5e-5)
    assert ce.precision(x.MAIL, average="macro") == pytest.approx(0.600387, abs=5e-7)
    results = [
        ce.z_test_mean(**x.SCHOOL),
        ce.z_test_proportion(**x.ONE_PROPORTION),
        ce.z_test_two_proportions(**x.TWO_PROPORTIONS),
    ]
    z = [2.182307, 6.393974, -0.482601]
    assert [result.statistic for result in results] == pytest.approx(z, abs=5e-7)


def test_every_table_has_its_terms_and_its_derivation():
    terms, derivation = (DATA / "README.md").read_text(encoding="utf-8").split("\n## Columns")
    for path in DATA.glob("*.csv"):
        assert f"`{path.name}`" in terms and f"**`{path.name}`**" in derivation


def test_the_packages_metadata_does_not_claim_mit_for_the_data():
    project = tomllib.loads((DATA.parent / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    assert {"MIT", "CC-BY-4.0"} < set(project["license"].split(" AND "))
    assert "data/README.md" in project["license-files"]
