"""A folder that release 2a4ae26 filled, and that a student has worked in, meets today's course."""

import json
import re
from pathlib import Path

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_notebook

import course_eval as ce
from course_eval.bundle import NOTEBOOKS
from course_tools.lab import copy_lessons

# tests/release/test_lessons.py runs all of this code, and compares what it shows.
RELEASED = json.loads((Path(__file__).parents[1] / "release" / "lessons_2a4ae26.json").read_bytes())
# What that release's `course-eval lab` left in .course-eval.
RECORDS = """
00_start_here.ad9d001d 01_train_test_split.bff49c51 02_confusion_matrix.8b87039a
03_full_stops.0e8c58e1 04_spam.a2faed90 05_f_beta.8e53cb8c 06_macro_micro.1b3d6c02
07_precision_recall_tradeoff.44e23183 08_baselines.5ab660d3 09_z_tables.8dba0ae0
10_proportions.68b042b3 11_t_test.9c303735 12_paired_tests.0c449299 13_test_set_size.bde45bff
14_your_own_system.d2f7f515
"""


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def code(path):
    return [cell.source for cell in nbformat.read(path, 4).cells if cell.cell_type == "code"]


@pytest.fixture(scope="module")
def upgrade(tmp_path_factory):
    """The folder after the upgrade, what it held before, and what the command said."""
    folder = tmp_path_factory.mktemp("my-course")
    (folder / ".course-eval").mkdir()
    for record in RECORDS.split():
        (folder / ".course-eval" / record).touch()
    for lesson, cells in RELEASED.items():
        typed = [new_code_cell(x["code"].replace('"guest"', '"s1"')) for x in cells]
        nbformat.write(new_notebook(cells=typed), folder / f"{lesson}.ipynb")
    (folder / "my notes.txt").write_bytes(b"mine")
    before = contents(folder)
    return folder, before, copy_lessons(folder)


def test_nothing_of_theirs_changes_however_often_the_command_runs(upgrade):
    folder, before, (_, notice) = upgrade
    after = contents(folder)
    assert after.items() > before.items()
    assert copy_lessons(folder) == [notice] and contents(folder) == after


def test_they_get_every_notebook_of_today_and_can_stay_among_the_new_versions(upgrade):
    folder, _, (_, notice) = upgrade
    newest = {}
    for original in NOTEBOOKS.glob("*.ipynb"):
        rewritten = original.stem in RELEASED
        (copy,) = folder.glob(f"newer/{original.stem}.*" if rewritten else original.name)
        assert (original.name in notice) == rewritten
        assert set(code(copy)) <= set(code(original))
        newest[original.stem] = copy.resolve()
    (start,) = folder.glob("newer/00_*")
    links = re.findall(r"\]\(([^)]+\.ipynb)\)", start.read_text(encoding="utf-8"))
    assert {(start.parent / link).resolve() for link in links} == set(newest.values())


def test_each_old_lesson_can_be_finished_and_counts_in_the_new_lesson_00(upgrade, monkeypatch):
    folder = upgrade[0]
    monkeypatch.delenv("COURSE_EVAL_PROGRESS")
    monkeypatch.chdir(folder)
    solved = {}
    for lesson in RELEASED:
        lines = "\n".join(code(folder / f"{lesson}.ipynb")).splitlines()
        names = {"ce": ce}
        exec("\n".join(x for x in lines if re.match(r"(workbook|ex\d) = ", x)), names)
        tasks = [task for name, task in names.items() if name.startswith("ex")]
        assert all(task.check(task.answer).correct for task in tasks)
        solved[lesson] = f"{len(tasks)} of {len(tasks)}"
        report = names["workbook"].progress()
        assert f"**{solved[lesson]} solved**" in report

    monkeypatch.chdir("newer")
    course = ce.exercises.Workbook(lesson=0, edition=2).progress()
    assert "for `s1`" in course
    for lesson, count in solved.items():
        (copy,) = Path().glob(f"{lesson}.*")
        assert f"({copy}) | {count} |" in course
