"""Credit by mistake, and the table in which it is given."""

import pytest

from course_tools.assignments.folder import Folder
from course_tools.assignments.record import Item, Record
from course_tools.grading.marks import credit
from tests.grading.classroom import (
    PRECISION,
    Student,
    marks,
    page,
    read_csv,
    regrade,
    run,
    save_csv,
)
from tests.grading.marker import mark_by_hand
from tests.grading.sheets import FORMS

HEADER = ["question", "mistake", "description", "students", "share"]
RECORD = Record("hw1", "", [Item(id, id, "number", 1) for id in ("F1", "recall")])


def read(tmp_path, *rows, form="plain"):
    folder = Folder(tmp_path, "hw1")
    folder.grades.mkdir(parents=True)
    table = [
        HEADER,
        *([question, name, "Très, faux", "3", share] for question, name, share in rows),
    ]
    name = "mistakes.xlsx" if form == "xlsx" else "mistakes.csv"
    (folder.grades / name).write_bytes(FORMS[form](table))
    return credit.read(folder, RECORD)


@pytest.mark.parametrize("form", FORMS)
def test_shares_in_any_spelling_and_any_form_of_file(tmp_path, form):
    spellings = {"0.5": 0.5, "0,25": 0.25, ".5": 0.5, "75 %": 0.75, "1/4": 0.25, "1": 1, "": 0}
    spellings["2.5E-01"] = 0.25
    rows = [("f1", f"m{n}", text) for n, text in enumerate(spellings)]
    found = read(tmp_path, *rows, form=form)
    assert [found.share("f1", name) for _, name, _ in rows] == list(spellings.values())
    assert found.share("recall", "m0") == 0


@pytest.mark.parametrize(
    "row",
    [
        *(("f1", "b", share) for share in ("50", "-0.5", "half", "120%", "1/0", "nan", "01-Feb")),
        ("f2", "b", "0.5"),
        ("f1", "", "0.5"),
        ("f1", "a", "0.25"),
    ],
)
def test_a_bad_row_is_refused_with_its_line(tmp_path, row):
    with pytest.raises(ValueError, match=r"mistakes\.csv, line 3: "):
        read(tmp_path, ("f1", "a", "0.5"), row)


def test_a_share_for_all_questions_and_an_answer_with_several_causes(tmp_path):
    found = read(tmp_path, ("all", "a", "0.5"), ("f1", "a", "0"), ("recall", "b", "0.25"))
    assert (found.share("f1", "a"), found.share("recall", "a")) == (0, 0.5)
    assert (found.share("recall", "a or b"), found.share("recall", "a or c")) == (0.25, 0)


def test_capitals_in_a_question_or_a_mistake_make_no_difference(tmp_path):
    found = read(tmp_path, ("F1", "F0.5", "0.5"), ("all", "tn", "0.25"))
    assert [found.share("f1", x) for x in ("F0.5", "f0.5", "TN", "F0.5 or TN")] == [
        0.5,
        0.5,
        0.25,
        0.25,
    ]


@pytest.mark.heavy
def test_shares_can_be_set_before_any_work_is_in(course):
    path = course / "grades/hw1/mistakes.csv"
    table = read_csv(path)
    listed = {(row["question"], row["mistake"]) for row in table}
    assert {("search-precision", "too-few-decimals"), ("write-precision", "edge-case")} <= listed
    for row in table:
        row["share"] = "25%" if row["mistake"] == "true-positives" else ""
    edited = save_csv(path, [HEADER, *(row.values() for row in table)]).read_bytes()
    student = Student(course, "s001").solve()
    student.answer(4, f"answer_4 = {student.figures(4)[1]}").save(course / "in/a.ipynb")
    assert regrade(course)["s001"]["misses"] == "2"
    assert path.read_bytes() == edited


@pytest.mark.heavy
def test_credit_is_given_once_and_reaches_everyone(course):
    def hand_in(id, change):
        student = Student(course, id).solve()
        change(student).save(course / "in" / f"{id}.ipynb")

    for id in ("s001", "s002"):
        hand_in(id, lambda s: s.answer(1, f"answer_1 = {s.recall()}"))
    hand_in("s003", lambda s: s.answer(3, PRECISION.replace(' if said else float("nan")', "")))
    assert [row["score"] for row in regrade(course).values()] == ["14", "14", "11"]
    path = course / "grades/hw1/mistakes.csv"
    table = read_csv(path)
    assert [(row["question"], row["students"]) for row in table] == [
        ("search-precision", "2"),
        ("write-precision", "1"),
    ]
    assert "edge case" in table[1]["description"]

    table[0]["share"], table[1]["share"] = "0,5", "75%"
    edited = FORMS["windows"]([HEADER, *(list(row.values()) for row in table)])
    path.write_bytes(edited)
    mark_by_hand(course, "s002", "search-precision", 0)
    hand_in("s004", lambda s: s.answer(1, f"answer_1 = {100 * s.precision():.1f}"))
    output = run(course, "grade", "hw1", "in")
    assert "s003, write-precision: from 0 to 3 (you give 75% for this mistake)" in output
    rows = regrade(course)
    assert [marks(row)[:3:2] for row in rows.values()] == [[0.5, 4], [0, 4], [1, 3], [0, 4]]
    assert "gives 75% of the points" in page(course, rows["s003"])
    assert path.read_bytes() == edited

    (new,) = read_csv(path.with_name("mistakes-2.csv"))
    save_csv(path.with_name("mistakes-2.csv"), [HEADER, list((new | {"share": "1"}).values())])
    assert regrade(course)["s004"]["score"] == "15"
