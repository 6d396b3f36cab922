"""The files in grades/NAME: what a stop leaves of them, and the words on the pages."""

import random
import re
from pathlib import Path
from types import SimpleNamespace

import pytest

from course_eval.exercises.markup import markdown_html
from course_tools.grading import grade
from course_tools.grading.answers.notebook import Pasted
from course_tools.grading.reports import pages
from tests import effort
from tests.grading.classroom import Student, page, read_csv, regrade, run, save_csv


def results(course):
    return {p: p.read_bytes() for p in (course / "grades").rglob("*") if p.is_file()}


@pytest.fixture
def graded(course):
    student = Student(course, "s001").solve()
    student.answer(1, f"answer_1 = {student.recall():.3f}").save(course / "in/a.ipynb")
    regrade(course)
    Student(course, "s002").solve().save(course / "in/b.ipynb")
    return course


def test_a_stop_while_marking_leaves_the_last_results(graded, monkeypatch):
    def damaged(*_, **__):
        raise ValueError("It is damaged.")

    before = results(graded)
    monkeypatch.setattr(grade, "mark_class", damaged)
    run(graded, "grade", "hw1", "in", code=1)
    assert results(graded) == before


@pytest.mark.parametrize("name", ["grades.csv", "mistakes.csv"])
def test_a_table_that_is_open_on_windows_stops_the_run_at_its_start(graded, monkeypatch, name):
    def as_with_excel(path, mode="r", *rest, **options):
        if path.name == name and set(mode) & set("+wa"):
            raise PermissionError(13, "Permission denied")
        return real(path, mode, *rest, **options)

    before, real = results(graded), Path.open
    monkeypatch.setattr(Path, "open", as_with_excel)
    monkeypatch.setattr(grade, "collect", None)
    assert f"{name} is open" in run(graded, "grade", "hw1", "in", code=1)
    assert results(graded) == before


def test_a_wrong_choice_is_named_as_the_student_saw_it(course):
    student = Student(course, "s001").solve()
    options = dict(re.findall(r"\((\w)\)\*\* (.*)", student.question(2)))
    letter = max(options.keys() - {student.letter()}, key=lambda each: len(options[each]))
    student.answer(2, f"answer_2 = {letter!r}").save(course / "in/a.ipynb")
    regrade(course)
    (row,) = read_csv(course / "grades/hw1/mistakes.csv")
    words = f"Chose: {options[letter].strip()}"
    assert row["description"] == words
    save_csv(course / "grades/hw1/mistakes.csv", [row.keys(), (row | {"share": "0.5"}).values()])
    assert f"<em>{words}</em>" in page(course, regrade(course)["s001"])
    assert (
        f"1 of 1: {words}</strong>" in results(course)[course / "grades/hw1/report.html"].decode()
    )


def test_pictures_stand_where_the_student_put_them_or_else_at_the_end():
    pictures = [Pasted("", "image/gif", "AA=="), Pasted("é 1.png", "image/png", 'B"><b>')]
    text = "Here ![x](<attachment:é 1.png>), after."
    shown = pages.written_html(SimpleNamespace(answer=text, pictures=pictures))
    assert re.findall(r'Here|after|src="[^"]*"', shown) == [
        *("Here", 'src="data:image/png;base64,B&#34;&gt;&lt;b&gt;"'),
        *("after", 'src="data:image/gif;base64,AA=="'),
    ]


def test_sharing_a_rendering_changes_no_page():
    rng = random.Random(0)
    pieces = [
        *"017  \n\n\r\t.)*_`-+>#|[]:(\\a\ue000",
        "12",
        "**",
        "\n\n",
        "    ",
        "1. ",
        "$",
        "&#",
        ";",
    ]
    pieces += ["| a |\n| - |\n| ", "```", "<a", "]("]
    for _ in range(effort.share(quick=300, usual=1500, all=10_000)):
        text = "".join(rng.choices(pieces, k=rng.randint(1, 12)))
        assert pages.as_html(text) == markdown_html(text), text
