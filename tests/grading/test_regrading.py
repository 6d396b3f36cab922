"""What happens on the second run: after marking by hand, a resubmission or a kill."""

import json
import os
import shutil
import subprocess
import time
from pathlib import Path
from unittest.mock import Mock

import pytest

from benchmarks.grading import as_typed
from course_eval.exercises import registry
from course_tools.assignments import answer_keys, record
from course_tools.assignments.folder import Folder
from course_tools.grading.reports import publish
from course_tools.grading.sandbox import batch
from tests.grading.classroom import (
    COMMAND,
    Student,
    grades,
    marks,
    needs_sandbox,
    page,
    read_csv,
    regrade,
    run,
    save_csv,
)
from tests.grading.marker import mark_by_hand

pytestmark = pytest.mark.heavy


@needs_sandbox
@pytest.mark.slow
def test_an_assignment_stored_in_format_1_is_graded_the_same(tmp_path):
    """The fixture stands for instructors' folders. Never regenerate it to make this pass."""
    course = shutil.copytree(Path(__file__).parent / "fixture", tmp_path / "course")
    rows = regrade(course)
    assert marks(rows["s001"]) == [1, 2, 4, 8, None]
    assert marks(rows["s002"]) == [0, 0, 0, 0, 0]
    assert page(course, rows["s002"]).count('class="verdict mistake"') == 4
    shutil.copytree(course / "source", course / "release")
    handed_in = Student(course, "s001").solve()
    stored = json.loads((course / "in" / "s001.ipynb").read_bytes())["cells"]
    answers = {handed_in.cell(f"answer-{number}")["source"] for number in range(1, 5)}
    assert answers <= {cell["source"] for cell in stored}


@pytest.mark.parametrize(
    "decision",
    [["late/s002.ipynb", "s002"], ["s002.ipynb", "ignore"], ["week/s002.ipynb", "IGNORE"]],
)
def test_marks_and_comments_follow_a_late_file_that_is_settled_in_owners_csv(course, decision):
    student = Student(course, "s002").solve().answer(1, "answer_1 = 0").answer(5, "Because.")
    student.save(course / "week/s002.ipynb")
    regrade(course, "week")
    mark_by_hand(course, "s002", "written-1", 4, comment="Well put.")
    mark_by_hand(course, "s002", "search-precision", comment="Count again.")
    student.solve().save(course / "late/s002.ipynb")
    assert regrade(course, "week", "late")["s002"]["status"] == "check id"
    save_csv(course / "grades/hw1/owners.csv", [["file", "student"], decision])
    for _ in range(2):
        row = regrade(course, "week", "late")["s002"]
        assert (row["file"], marks(row)) == ("late/s002.ipynb", [None, 2, 4, 8, 4])
        assert "has changed since page-tester.csv gave it a comment" in row["notes"]
        assert "Well put." in page(course, row)
        assert "Count again." not in page(course, row)
    mark_by_hand(course, "s002", "search-precision", comment="")
    assert regrade(course, "week", "late")["s002"]["score"] == "19"


def test_a_course_keeps_its_marks_in_a_folder_with_a_question_mark(course):
    Student(course, "s001").solve().answer(5, "Because.").save(course / "in/a.ipynb")
    regrade(course)
    mark_by_hand(course, "s001", "written-1", 4)
    course = course.rename(course.with_name("NLP? 100%25"))
    assert regrade(course)["s001"]["score"] == "19"
    assert list(course.parent.iterdir()) == [course]


@pytest.mark.slow
def test_two_runs_at_once_take_turns(course):
    Student(course, "s001").solve().save(course / "in/a.ipynb")
    both = [subprocess.Popen([*COMMAND, "grade", "hw1", "in"], cwd=course) for _ in range(2)]
    assert [process.wait() for process in both] == [0, 0]
    assert grades(course)["a.ipynb"]["score"] == "15"


def test_a_damaged_history_or_table_stops_the_run_before_any_result_is_touched(course):
    Student(course, "s001").solve().answer(5, "Because.").save(course / "in/a.ipynb")
    regrade(course)
    mark_by_hand(course, "s001", "written-1", "4,5")
    before = regrade(course)
    for path in (course / "records/hw1/last-run.json", course / "marks/hw1/page-tester.csv"):
        path.write_bytes(path.read_bytes()[:20])
        assert path.name in run(course, "grade", "hw1", "in", code=1)
        assert grades(course, by="student") == before
        path.unlink()
        assert regrade(course)["s001"]["score"] == "19.5"


def test_manual_marks_outlast_regrading_and_wait_when_their_answer_changes(course):
    student = Student(course, "s001").solve().answer(5, "Because.").save(course / "in/a.ipynb")
    assert regrade(course)["s001"]["subtotal"] == "15"
    mark_by_hand(course, "s001", "written-1", 3.5)
    mark_by_hand(course, "s001", "misses", 7)
    assert regrade(course)["s001"]["score"] == "17.5"

    (course / "in/a.ipynb").unlink()
    student.answer(1, "answer_1 = 0").save(course / "in/b.ipynb")
    assert marks(regrade(course)["s001"]) == [0, 2, 4, 7, 3.5]

    student.answer(5, "On second thoughts.").save(course / "in/b.ipynb")
    for _ in range(2):
        row = regrade(course)["s001"]
        assert (row["status"], row["score"]) == ("needs marking", "")
        assert "changed since page-tester.csv gave it 3.5" in row["notes"]
    mark_by_hand(course, "s001", "written-1", 50)
    assert "not a number from 0 to 5" in regrade(course)["s001"]["notes"]
    mark_by_hand(course, "s001", "written-1", 5)
    assert regrade(course)["s001"]["score"] == "18"


def test_a_file_that_turns_unreadable_leaves_no_score_and_loses_no_manual_mark(course):
    student = Student(course, "s001").solve().answer(5, "Because.").save(course / "in/a.ipynb")
    regrade(course)
    mark_by_hand(course, "s001", "written-1", 4)
    (course / "in/a.ipynb").write_bytes(b"{")
    assert [row["score"] for row in regrade(course).values()] == [""]
    assert not list(course.glob("grades/hw1/feedback/*"))
    student.save(course / "in/a.ipynb")
    assert regrade(course)["s001"]["score"] == "19"


def test_a_copy_that_arrives_later_does_not_take_the_manual_marks(course):
    student = Student(course, "s001").solve().answer(5, "Because.").save(course / "in/z.ipynb")
    regrade(course)
    mark_by_hand(course, "s001", "written-1", 4)
    student.save(course / "in/a.ipynb")
    regrade(course)
    assert [marks(grades(course)[f"{name}.ipynb"])[-1] for name in "az"] == [None, 4]
    (course / "grades/hw1/owners.csv").write_bytes(b"file;student\r\na.ipynb;ignore\r\n")
    regrade(course)
    assert [grades(course)[f"{name}.ipynb"]["status"] for name in "az"] == ["set aside", "graded"]


def test_a_mark_meant_for_a_classmates_copy_does_not_pass_to_the_original(course):
    Student(course, "s001").solve().save(course / "in/a.ipynb").save(course / "in/z.ipynb")
    regrade(course)
    mark_by_hand(course, "a.ipynb", "misses", 0, comment="Copied.")
    save_csv(course / "grades/hw1/owners.csv", [["file", "student"], ["a.ipynb", "ignore"]])
    for _ in range(2):
        row = regrade(course)["s001"]
        assert (row["file"], marks(row)) == ("z.ipynb", [1, 2, 4, 8, 0])
        assert "Copied." not in page(course, row)


def test_marks_typed_into_the_results_are_not_overwritten(course):
    Student(course, "s001").save(course / "in/a.ipynb")
    regrade(course)
    regrade(course)
    (course / "grades/hw1/grades.csv").write_bytes(b"student,score\ns001,12\n")
    assert regrade(course)["s001"]["score"] == "0"
    (kept,) = course.glob("grades/hw1/grades-*")
    assert read_csv(kept) == [{"student": "s001", "score": "12"}]


def test_a_corrected_key_applies_only_when_asked_for_and_then_stays(course):
    student = Student(course, "s001").solve()
    student.answer(4, f"answer_4 = {student.misses() + 1000}").save(course / "in/a.ipynb")
    path = course / "records/hw1/questions-1.py"
    original = path.read_text(encoding="utf-8")
    path.write_text(original.replace("q.spam - q", "1000 + q.spam - q"), encoding="utf-8")
    assert "corrects=1" in run(course, "grade", "hw1", "in", code=1)
    correction = (
        "from dataclasses import replace\nQUESTIONS.append(replace(QUESTIONS[0], version=2, "
        "corrects=1, answer=lambda q: 1000 + q.spam - q.caught))\n"
    )
    path.write_text(original + correction, encoding="utf-8")
    assert "--corrected-keys applies it" in run(course, "grade", "hw1", "in")
    assert grades(course)["a.ipynb"]["misses"] == "0"
    output = run(course, "grade", "hw1", "in", "--corrected-keys")
    assert "s001, misses: from 0 to 8 (the key was corrected)" in output
    assert regrade(course)["s001"]["misses"] == "8"


def test_a_run_that_is_cut_short_leaves_its_changes_for_the_next_to_list(course, monkeypatch):
    student = Student(course, "s001").solve().save(course / "in/a.ipynb")
    regrade(course)
    student.answer(4, "answer_4 = 0").save(course / "in/a.ipynb")
    with monkeypatch.context() as patch:
        patch.setattr(publish, "results", Mock(side_effect=OSError("The disk is full.")))
        run(course, "grade", "hw1", "in", code=1)
    assert "from 8 to 0 (the student changed the answer)" in run(course, "grade", "hw1", "in")


@needs_sandbox
@pytest.mark.slow
def test_killed_halfway_it_carries_on(course):
    for number in range(6):
        student = Student(course, f"s00{number}").solve().add("import time; time.sleep(0.5)")
        student.runs_all = False
        student.save(course / "in" / f"{number}.ipynb")
    runs = course / "records/hw1/runs"
    # The C locale too, in a folder whose name is not ASCII.
    environment = os.environ | {"LC_ALL": "C", "PYTHONCOERCECLOCALE": "0"}
    command = [*COMMAND, "grade", "hw1", "in", "--jobs", "1"]
    with subprocess.Popen(command, cwd=course, env=environment) as process:
        while len(list(runs.glob("*.json"))) < 2 and process.poll() is None:
            time.sleep(0.05)
        process.kill()
    done = list(runs.glob("*.json"))
    assert len(done) >= 2
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(batch, "execute", execute := Mock(wraps=batch.execute))
        assert [row["score"] for row in regrade(course).values()] == ["15"] * 6
    assert execute.call_count == 6 - len(done)


@pytest.mark.slow
def test_without_bubblewrap_unsaved_answers_are_held_unless_the_flag_is_given(course, monkeypatch):
    student = Student(course, "s001").solve()
    student.runs_all = False
    student.save(course / "in/a.ipynb")
    monkeypatch.setattr(shutil, "which", lambda name: None)
    assert "--no-sandbox" in run(course, "grade", "hw1", "in")
    assert marks(grades(course)["a.ipynb"]) == [None, None, None, None, 0]
    assert regrade(course, "--no-sandbox")["s001"]["score"] == "15"


@pytest.mark.slow
def test_every_exercise_of_the_bank_can_be_set_and_graded(tmp_path):
    lessons = ",".join(map(str, registry.by_lesson()))
    run(tmp_path, "assign", "hw1", "--lessons", lessons)
    folder = Folder(tmp_path, "hw1")
    keys = answer_keys.load(folder, record.load(folder))
    items, student = keys.record.items, Student(tmp_path, "s001")
    for number, item in enumerate(items, start=1):
        variant = keys.asked(item, "s001").variant
        assert variant.shown.prompt in student.question(number)
        key = variant.key
        student.answer(number, as_typed(key) if callable(key) else f"answer_{number} = {key!r}")
    student.save(tmp_path / "in/right.ipynb")
    Student(tmp_path, "s002").save(tmp_path / "in/blank.ipynb")
    run(tmp_path, "grade", "hw1", "in")
    right, blank = read_csv(tmp_path / "grades/hw1/grades.csv")
    assert [item.id for item in items if right[item.id] != "1"] == []
    assert (right["score"], blank["score"]) == (str(len(items)), "0")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["hw9", "in"], "It has 'hw1'"),
        (["hw1", "absent"], "no folder or zip"),
        (["hw1", "."], "holds the course itself"),
        (["hw1", "nbgrader_config.py"], "neither a folder nor a readable zip"),
        (["hw1", "in", "--roster", "absent.csv"], "There is no file"),
        (["hw1", "in", "--gradebook", "nbgrader_config.py"], "neither a Canvas export"),
    ],
)
def test_bad_arguments_leave_earlier_results_alone(course, arguments, message):
    Student(course, "s001").save(course / "in/a.ipynb")
    earlier = course / "grades/hw1/grades.csv"
    earlier.write_bytes(b"kept")
    assert message in run(course, "grade", *arguments, code=1)
    assert earlier.read_bytes() == b"kept"
