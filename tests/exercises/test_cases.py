"""The cases: every sound analysis passes, and each naive one is named."""

import re
from collections import Counter

import numpy as np
import pytest

import course_eval as ce
from tests import effort
from tests.exercises.by_hand.case_studies import by_items, claim, claims

CASES = ce.exercises.catalogue("cases")
every_case = pytest.mark.parametrize("id", CASES)


def tasks(id, **share):
    return (ce.exercises.get(id, student=f"t{n}") for n in range(effort.share(**share)))


@every_case
def test_every_sound_method_is_right_also_when_rounded(id):
    for task in tasks(id, usual=1, all=12):
        for answer in claims(id, task.table):
            rounded = answer | {key: round(answer[key], 3) for key in ("lead", "p")}
            assert task.check(answer).correct and task.check(rounded).correct, answer


@every_case
def test_the_code_in_the_solution_gives_the_answer(id):
    for task in tasks(id, usual=1, all=3):
        code = re.search(r"```python\n(.*)```", task.solution(), re.S)[1]
        exec(code, names := {"ce": ce, "table": task.table})
        assert task.check(claim(names["lead"], names["p"])).correct


@pytest.mark.parametrize(
    ("id", "naive", "mistake"),
    [
        ("case-phone-line", by_items, "groups-ignored"),
        ("case-payments", by_items, "rare-class-drowned"),
        ("case-help-desk", lambda table: by_items(table.dropna()), "failures-dropped"),
        ("case-newspaper", by_items, "tuned-items-kept"),
        (
            "case-prompts",
            lambda x: by_items(x, x.filter(like="A").eq(x.gold, axis=0).sum().idxmax()),
            "one-test-of-many",
        ),
        (
            "case-paper",
            lambda x: by_items(
                x.melt("gold", ["A1", "A2", "A3", "A4"], value_name="A").assign(
                    B=x.melt("gold", ["B1", "B2", "B3", "B4"]).value
                )
            ),
            "runs-stacked",
        ),
    ],
)
def test_the_naive_analysis_gives_another_verdict_and_its_hazard_is_named(id, naive, mistake):
    for task in tasks(id, usual=1, all=12):
        for found in naive(task.table):
            feedback = task.check(claim(*found))
            assert claim(*found)["better"] != task.answer["better"]
            assert mistake in feedback.causes and "The hazard" in feedback.message
            # Guessing the verdict does not make up for the analysis.
            assert not task.check(claim(*found) | {"better": task.answer["better"]}).correct


@pytest.mark.slow
def test_no_verdict_is_a_good_guess_and_no_wording_names_a_hazard():
    drawn = [task for id in CASES for task in tasks(id, usual=12, all=12)]
    verdicts = Counter(task.answer["better"] for task in drawn)
    assert len(verdicts) == 3 and verdicts["cannot tell"] < 0.7 * len(drawn)
    assert not re.search("hazard|seed|stray|rare|tun(e|ing)|group", repr(drawn) + str(CASES), re.I)


def test_answers_as_people_type_them():
    task = ce.exercises.get("case-payments", student="t0")
    better, lead, _ = task.answer.values()
    assert task.check({"Better ": better.lower(), "lead": f"{lead:.1%}", "P": "< 0.001"}).correct
    assert task.check({"p": np.float64(0), "lead": np.float32(lead), "better": better}).correct
    assert task.check(Counter(task.answer)).correct
    assert task.check(task.answer | {"better": "Can’t tell"}).mistake == "verdict-withheld"
    assert task.check({"better": ..., "lead": ..., "p": ...}).status == "blank"
    for part in ({"p": ...}, {"p": 5}, {"p": [1]}, {"lead": 100 * lead}, {"lead": np.nan}):
        assert task.check(task.answer | part).status == "unreadable", part
    for limit in ("< 0.05", "p<0.02", "> 0.05"):  # true or not, these say too little to judge
        assert task.check(task.answer | {"p": limit}).status == "unreadable", limit
    assert "equal" in task.check(task.answer | {"better": "the same"}).message
    for other in (better, 0.5, (better, lead, 0), "[1]", '{"p": 1}', {"a": 2}, print):
        assert task.check(other).status == "unreadable", other


def test_right_numbers_need_the_verdict_that_they_support():
    task = ce.exercises.get("case-payments", student="t0")
    loser = "A" if task.answer["better"] == "B" else "B"
    assert task.check(task.answer | {"better": loser}).mistake == "verdict-reversed"
    assert task.check(task.answer | {"better": "cannot tell"}).mistake == "verdict-withheld"
    assert task.check(task.answer | {"p": 0.4}).status == "wrong"
    assert task.check(task.answer | {"lead": task.answer["lead"] + 0.003}).status == "wrong"


def test_changing_a_table_changes_no_later_one():
    task = ce.exercises.get("case-scans", student="t0")
    table = task.table
    table["A"] = table["gold"]
    assert not task.table.equals(table)
    assert not hasattr(ce.exercises.get("first-score", student="t0"), "table")
