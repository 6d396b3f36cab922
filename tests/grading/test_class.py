"""One class with odd files and marks by hand, and the pages that it gets."""

import re
import shutil
from types import SimpleNamespace

import pytest
from playwright.sync_api import sync_playwright

from tests.grading.classroom import (
    CHROMIUM,
    Student,
    grades,
    marks,
    page,
    run,
    save_csv,
)
from tests.grading.marker import mark_by_hand

pytestmark = pytest.mark.heavy

SCRIPT = "<script>alert(1)</script>"
ESSAY = (
    rf"As $\frac{{tp}}{{n}}$ costs $5. {SCRIPT} $\text{{{SCRIPT}}}$" + "\n```precision-recall\n?"
)
UNGRADED = {
    "empty.ipynb": (b"", "empty"),
    "essay.pdf": (b"%PDF-1.7 ...", "PDF"),
    "corrupt.ipynb": (b'{"cells": [{"cell_ty', "damaged"),
    "list.ipynb": (b"[1, 2]", "no notebook"),
    "nested.ipynb": (b"[" * 100_000, "no notebook"),
    "lesson.ipynb": (b'{"cells": [7, {"source": 3}], "metadata": 1}', "not the notebook"),
    "huge.ipynb": (b" " * 20_000_001, "20 MB"),
}


def hand_in(course):
    folder = course / "in"
    Student(course, "s002").save(folder / "blank.ipynb")
    Student(course, "s003").solve().typed("").save(folder / "anonymous.ipynb")
    Student(course, "s004").solve().save(folder / "twin-a.ipynb").save(folder / "twin-b.ipynb")
    Student(course, "S005 ").solve().save(folder / "deep" / "Übung (1).ipynb.txt")
    Student(course, f"=1+1{SCRIPT}").solve().save(folder / "=cmd.ipynb")
    for id in ("s006", "s007"):
        student = Student(course, id).solve()
        student.answer(1, f"answer_1 = {student.recall()}  # {id}'s {'long' * 40}")
        student.answer(5, ESSAY).save(folder / f"{id}.ipynb")
    student = Student(course, "s008").solve().add("A note to myself.", "answer-1", "markdown")
    student.answer(1, f"answer_1 = {SCRIPT!r}").save(folder / "script.ipynb")
    (folder / "link.ipynb").symlink_to(folder / "blank.ipynb")
    for name, (data, _) in UNGRADED.items():
        (folder / name).write_bytes(data)
    run(course, "assign", "hw2", "--exercises", "search-precision")
    Student(course, "s001", "hw2").save(folder / "other.ipynb")
    save_csv(
        course / "roster.csv", [["id", "name"], *([f"s00{n}", f"No {n}"] for n in range(2, 10))]
    )


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.fixture(scope="module")
def graded(assigned, tmp_path_factory):
    course = shutil.copytree(assigned, tmp_path_factory.mktemp("class") / "course")
    hand_in(course)
    before = contents(course / "in")
    run(course, "grade", "hw1", "in")
    mark_by_hand(course, "s006", "misses", 0, comment="Copied, as $F_1$ shows.")
    mark_by_hand(course, "s007", "search-precision", 1)
    output = run(course, "grade", "hw1", "in", "--roster", "roster.csv")
    assert contents(course / "in") == before
    report = (course / "grades/hw1/report.html").read_text(encoding="utf-8")
    rows = {file: row for file, row in grades(course).items() if file}
    return SimpleNamespace(course=course, rows=rows, output=output, files=before, report=report)


def feedback(graded, name):
    return page(graded.course, graded.rows[f"{name}.ipynb"])


def test_every_file_has_one_row(graded):
    assert len(graded.rows) == len(graded.files)
    assert "No question is answered" in graded.rows["blank.ipynb"]["notes"]


@pytest.mark.parametrize(
    ("file", "reason"),
    [
        *((name, reason) for name, (_, reason) in UNGRADED.items()),
        ("other.ipynb", "another assignment: hw2"),
        ("anonymous.ipynb", "No student id"),
        ("link.ipynb", "link"),
    ],
)
def test_what_cannot_be_graded_has_a_reason_and_no_score(graded, file, reason):
    row = graded.rows[file]
    assert (row["status"], row["score"], marks(row)) == ("not graded", "", [None] * 5)
    assert reason in row["notes"]


def test_two_files_with_one_id_are_both_flagged_and_neither_is_that_students_feedback(graded):
    for one, other in ("ab", "ba"):
        row = graded.rows[f"twin-{one}.ipynb"]
        assert row["status"] == "check id"
        assert f"twin-{other}.ipynb" in row["notes"]
        assert f"twin-{other}" not in page(graded.course, row)
    assert graded.rows["twin-a.ipynb"]["page"] != graded.rows["twin-b.ipynb"]["page"]
    assert not list(graded.course.glob("grades/hw1/feedback/s004*"))


def test_a_renamed_file_is_graded(graded):
    row = graded.rows["deep/Übung (1).ipynb.txt"]
    assert (row["student"], row["score"]) == ("s005", "15")


def test_a_text_cell_elsewhere_holds_an_untouched_written_answer(graded):
    assert marks(graded.rows["script.ipynb"]) == [0, 2, 4, 8, None]


def test_students_text_stays_text(graded):
    assert graded.rows["'=cmd.ipynb"]["student"].startswith("'=1+1")
    pages = list((graded.course / "grades").rglob("*.html"))
    assert len(pages) == 9
    assert not [each for each in pages if b"<script" in each.read_bytes()]
    assert "&lt;script&gt;" in feedback(graded, "script")


def test_feedback_has_the_cells_the_diagnosis_and_the_students_own_solution(graded):
    text = feedback(graded, "s006")
    assert "s006&#39;s long" in text
    assert "That is the recall" in text
    assert f"{Student(graded.course, 's006').precision():.3f}" in text
    assert "hint()" not in text


def test_feedback_typesets_formulas_and_leaves_prices(graded):
    text = feedback(graded, "s006")
    assert "<mfrac>" in text.split("What you wrote")[1]
    assert "<msub>" in text.split("instructor's comment")[1]
    assert r"\frac" not in text
    assert "<span>$</span>5" in text


def test_feedback_does_not_say_right_under_an_override(graded):
    section = feedback(graded, "s006").split('<h2 id="q4">')[1].split("<h2")[0]
    assert "gave this answer 0 of 8" in section
    assert "Right" not in section


def test_the_report_names_the_lesson_the_question_and_the_mistake_and_heeds_overrides(graded):
    mistakes, rest = graded.report.split("The questions, hardest first")
    assert re.search(r"1 of 8: [^<]*recall[^<]*</strong>", mistakes, re.IGNORECASE)
    assert "Lesson 02: The confusion matrix<br>Question 1: " in mistakes
    assert "transposed" not in graded.report
    assert re.findall(r"</span> ([\w ]+: \d)", rest.split("Question 4: ")[1].split("</li>")[0]) == [
        *("Full marks: 6", "No marks: 1", "Not answered: 1")
    ]


def test_the_report_lists_what_needs_attention_and_the_missing_by_name(graded):
    assert "essay.pdf" in graded.report
    assert "essay.pdf" in graded.output
    assert "<li>No 9 (s009)</li>" in graded.report
    assert "s006, misses: from 8 to 0 (you marked it by hand)" in graded.output


@pytest.mark.slow
@pytest.mark.skipif(not CHROMIUM, reason="needs Chromium")
def test_the_pages_fit_a_phone(graded):
    with sync_playwright() as driver:
        browser = driver.chromium.launch(executable_path=CHROMIUM)
        tab = browser.new_page(viewport={"width": 390, "height": 800})
        for name in ("report.html", "feedback/s006.html"):
            tab.goto((graded.course / "grades/hw1" / name).as_uri())
            tab.evaluate("document.querySelectorAll('details').forEach(each => each.open = true)")
            assert tab.evaluate("document.documentElement.scrollWidth") == 390
