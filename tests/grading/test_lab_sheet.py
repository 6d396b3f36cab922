"""`assign --practice`, and the rule that an own question is never both for practice and marks."""

import json
import shutil
from contextlib import chdir

import pytest

from tests.grading.classroom import OWN_QUESTIONS, run

FOR_MARKS = [("assign", "hw9"), pytest.param(("quiz", "quiz9"), marks=pytest.mark.slow)]


@pytest.fixture
def folder(tmp_path):
    for name in ("mine.py", "copy.py"):
        shutil.copy(OWN_QUESTIONS, tmp_path / name)
    return tmp_path


def test_a_lab_sheet_checks_each_answer_at_once(folder):
    asked = "--exercises", "search-precision,write-precision", "--questions", "mine.py"
    run(folder, "assign", "lab1", *asked, "--written", "Why?", "--practice")
    sheet = shutil.copytree(folder / "release/lab1", folder / "elsewhere")
    assert {path.name for path in sheet.iterdir()} == {"lab1.ipynb", "mine.py"}
    cells = {
        x["id"]: "".join(x["source"])
        for x in json.loads((sheet / "lab1.ipynb").read_bytes())["cells"]
    }
    exec(cells["student-id"], names := {})
    for number, variable in enumerate(("answer_1", "my_precision", "answer_3"), start=1):
        stub, _, check = cells[f"answer-{number}"].rpartition("\n")
        with chdir(sheet):
            exec(f"{cells[f'show-{number}']}\n{stub}", names)
        assert eval(check, names).status == "blank"
        task = names[f"exercise_{number}"]
        assert eval(check, names | {variable: task.answer}).correct
        assert not eval(check, names | {variable: -12345}).correct
    for command in (("grade", "lab1", "elsewhere"), ("gradescope", "lab1")):
        assert "nothing to grade" in run(folder, *command, code=1)
    assert "with --practice" in run(folder, "assign", "lab1", *asked, "--written", "Why?", code=1)


@pytest.mark.parametrize("command", FOR_MARKS)
def test_a_key_that_has_gone_out_is_not_set_for_marks(folder, command):
    run(folder, "assign", "lab1", "--questions", "mine.py", "--practice")
    for name in ("records", "release", "source"):
        shutil.rmtree(folder / name / "lab1")
    assert "has gone out for practice" in run(folder, *command, "--questions", "copy.py", code=1)


@pytest.mark.parametrize("command", FOR_MARKS)
def test_a_file_that_is_listed_for_practice_is_not_set_for_marks(folder, command):
    (folder / "course.toml").write_text('practice = ["mine.py"]')
    assert "lists under practice" in run(folder, *command, "--questions", "copy.py", code=1)
    assert "not listed" in run(
        folder, "assign", "lab1", "--questions", "copy.py", "--practice", code=1
    )
    assert not (folder / "release").exists()


@pytest.mark.parametrize("command", FOR_MARKS)
def test_questions_for_marks_go_out_only_once_they_are_listed(folder, command):
    run(folder, *command, "--questions", "mine.py")
    sheet = "assign", "lab1", "--questions", "mine.py", "--practice"
    assert "has been set for marks" in run(folder, *sheet, code=1)
    (folder / "course.toml").write_text('practice = ["mine.py"]')
    run(folder, *sheet)
    assert "made already" in run(folder, *command, "--questions", "mine.py")
