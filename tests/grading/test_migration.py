"""Course folders as earlier releases left them. Never regenerate these to make a test pass.

first_release is from 2a4ae26. second_release is from 1aa95ef, and its next_grades.csv is what that
release gives on its next run. Each has its gradebook.db as SQL.
"""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from tests.grading.classroom import grades, marks, needs_sandbox, page, read_csv, regrade, run
from tests.grading.marker import fill_in, mark_by_hand

pytestmark = [needs_sandbox, pytest.mark.heavy]


def opened(name, tmp_path):
    course = shutil.copytree(Path(__file__).parent / name, tmp_path / "NLP #1 100%25")
    execute(course, (course / "gradebook.sql").read_text(encoding="utf-8"))
    return course


def execute(course, script):
    with closing(sqlite3.connect(course / "gradebook.db")) as database:
        database.executescript(script)


def edit(course, student, old, new):
    path = course / "in" / f"{student}.ipynb"
    assert old in path.read_bytes()
    path.write_bytes(path.read_bytes().replace(old, new))


def results(rows):
    return {row["student"]: (row["status"], row["score"], marks(row)) for row in rows}


@pytest.fixture
def first(tmp_path):
    return opened("first_release", tmp_path)


@pytest.fixture
def second(tmp_path):
    return opened("second_release", tmp_path)


def test_a_course_graded_by_1aa95ef_opens_whole_and_once(second):
    expected = results(read_csv(second / "next_grades.csv"))
    stored = [second / "gradebook.db", second / "records/hw1/history.json"]
    before = [path.read_bytes() for path in stored]
    output = run(second, "grade", "hw1", "in")
    assert "1 mark changed" in output
    assert "s004, written-1: from no mark to 1.5" in output
    assert [path.read_bytes() for path in stored] == before
    execute(second, "UPDATE grade SET manual_score = 0")
    assert "changed since the last" not in run(second, "grade", "hw1", "in")
    rows = grades(second, by="student")
    assert results(rows.values()) == expected
    assert "Très bien" in page(second, rows["s001"])
    assert ">=Count again." in page(second, rows["s003"])
    assert "Too short." not in page(second, rows["s005"])
    assert "has changed since gradebook.csv gave it 3" in rows["s005"]["notes"]

    run(second, "mark", "hw1", "--sheets", "ana")
    fill_in(second / "marks/hw1/ana.xlsx", lambda row: {"mark": 4})
    assert regrade(second)["s005"]["score"] == "19"


@pytest.mark.slow
def test_marks_wait_for_work_that_comes_later_and_count_for_its_unchanged_answers(second):
    expected = results(read_csv(second / "next_grades.csv"))
    for student in ("s002", "s006", "s007"):
        edit(second, student, b"answer_2 = ", b"x = 1; answer_2 = ")
    edit(second, "s003", b"answer_4 = 1", b"answer_4 = 2")
    (second / "some").mkdir()
    shutil.copy(second / "in/s001.ipynb", second / "some")
    regrade(second, "some")
    rows = regrade(second)
    assert "misses: has changed since gradebook.csv gave it a comment" in rows.pop("s003")["notes"]
    assert results(rows.values()) == {id: expected[id] for id in rows}


@pytest.mark.slow
@pytest.mark.parametrize("content", [None, b"", b"no database at all" * 100])
def test_a_lost_gradebook_is_named_and_its_marks_come_from_the_history(second, content):
    path, last_run = second / "gradebook.db", results(grades(second).values())
    whole = path.read_bytes()
    path.unlink() if content is None else path.write_bytes(content)
    assert "gradebook.db is missing, is damaged, or lacks 7" in run(second, "grade", "hw1", "in")
    assert results(grades(second).values()) == last_run
    assert (path.read_bytes() if path.exists() else None) == content

    path.write_bytes(whole)
    (second / "records/hw1/imported.json").unlink()
    assert results(regrade(second).values()) == results(read_csv(second / "next_grades.csv"))


@pytest.mark.slow
def test_a_damaged_history_stops_the_run_and_without_it_each_mark_is_held(second):
    path, before = second / "records/hw1/history.json", grades(second)
    path.write_bytes(path.read_bytes()[:999])
    assert "or delete it" in run(second, "grade", "hw1", "in", code=1)
    assert grades(second) == before
    path.unlink()
    rows = regrade(second)
    assert marks(rows["s002"]) == [None, 2, 4, 8, None]
    assert "gradebook.csv gave it 0.75" in rows["s002"]["notes"]


@pytest.mark.slow
def test_a_gradebook_that_the_configuration_names_is_found(second):
    (second / "gradebook.db").rename(second / "other.db")
    setting = 'c = get_config()\nc.CourseDirectory.db_url = "sqlite:///other.db"\n'
    (second / "nbgrader_config.py").write_text(setting, encoding="utf-8")
    assert regrade(second)["s004"]["score"] == "12.5"


@pytest.mark.slow
def test_a_course_graded_by_2a4ae26_opens_whole(first):
    before = results(grades(first).values())
    output = run(first, "grade", "hw1", "in")
    # The answer of s003 uses a name from a cell below it. That of s004 stands in confirm(4, ...).
    assert "2 marks changed" in output
    assert "s003, misses: from 8 to no mark" in output
    assert "s004, misses: from 0 to 8" in output
    assert "changed" not in run(first, "grade", "hw1", "in")
    rows = grades(first, by="student")
    for id in ("s001", "s002", "s005"):
        assert results(rows.values())[id] == before[id]
    assert marks(rows["s003"]) == [1, 2, 4, None, 0]
    assert "Give an example." in page(first, rows["s001"])
    assert "Half: that is recall." in page(first, rows["s002"])
    log = (first / "grades/hw1/changes.txt").read_text(encoding="utf-8")
    assert "s004, misses: from 0 to 8" in log


@pytest.mark.slow
def test_a_resubmission_at_the_upgrade_keeps_only_the_marks_of_unchanged_answers(first):
    edit(first, "s005", b"First try.", b"Second try.")
    edit(first, "s001", b"answer_2 = ", b"x = 1; answer_2 = ")
    rows = regrade(first)
    assert "changed since gradebook.csv gave it 3" in rows["s005"]["notes"]
    assert "Too short." not in page(first, rows["s005"])
    assert rows["s001"]["score"] == "19"


@pytest.mark.slow
def test_a_mark_that_2a4ae26_gave_is_not_lowered_unseen(first):
    execute(first, "UPDATE grade SET manual_score = NULL, auto_score = 1 WHERE manual_score = 0.5")
    for _ in range(2):
        notes = regrade(first)["s002"]["notes"]
        assert "search-precision: was right in an earlier run, and would now get 0 of 1" in notes
    mark_by_hand(first, "s002", "search-precision", 0)
    execute(first, "DELETE FROM grade")
    assert regrade(first)["s002"]["score"] == "17"


@pytest.mark.slow
def test_without_its_gradebook_a_course_of_2a4ae26_stops(first):
    (first / "gradebook.db").write_bytes(b"")
    assert "to go on without those marks, delete" in run(first, "grade", "hw1", "in", code=1)
    (first / "records/hw1/slots.json").unlink()
    assert marks(regrade(first)["s002"]) == [0, 2, 4, 8, None]
