"""A student's id and progress, through restarts, second tries, two open lessons and accidents."""

import json
import re
import subprocess
import sys
from datetime import date
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from course_eval import exercises
from course_eval.exercises import Workbook, progress, registry

FIRST, SECOND = exercises.catalogue(2)[:2]
FORMAT_1 = """{"format": 1, "student": "s1", "last_lesson": 0, "editions": {"0": 2}, "work":
{"s1": {"first-score": {"state": "solved", "attempt": 1, "solutions_seen": [0]}}}}"""


def tomorrow(lesson=2, **options):
    """A workbook in a new kernel."""
    progress._of_folder.cache_clear()
    return Workbook(**{"lesson": lesson, "edition": 2} | options)


def solve(workbook, *ids):
    for id in ids:
        assert workbook.get(id).check(workbook.get(id).answer)


def states(workbook):
    return re.findall(r": \*([a-z ]+)\*", workbook.progress())


def test_the_id_is_typed_once(file):
    early = tomorrow()
    assert "Numbers for guest" in repr(early.get(FIRST))
    assert "Your id is s1. Every lesson" in repr(tomorrow(0, student=" S1"))
    for blank_or_other in ({"lesson": 0, "student": ""}, {"student": "guest"}, {"student": "s2"}):
        tomorrow(**blank_or_other)
    version = registry.of_edition(2, 2)[FIRST]
    own = exercises.get(FIRST, student="s1", version=version)
    for workbook in (early, tomorrow()):
        assert repr(workbook.get(FIRST)) == f"{own!r}\n\nNumbers for s1, set 1."


def test_a_guests_work_counts_and_another_ids_does_not(file):
    solve(tomorrow(), FIRST)
    tomorrow(0, student="typo")
    solve(tomorrow(), SECOND)
    assert "also holds the progress of `typo`" in tomorrow(0, student="s1").progress()
    assert states(tomorrow())[:2] == ["solved", "not yet answered"]


def test_reading_writes_nothing_and_neither_does_anything_when_off(file, monkeypatch):
    workbook = tomorrow(0, student="guest")
    workbook.get("first-score").check(...)
    workbook.progress()
    monkeypatch.setenv("COURSE_EVAL_PROGRESS", "off")
    workbook = tomorrow(0, student="s1")
    solve(workbook, "first-score")
    assert states(workbook) == ["solved"]
    assert list(file.parent.iterdir()) == []


@given(st.lists(st.sampled_from(["right", "wrong", "solution", "new", "restart", "rerun"])))
def test_any_day_ends_with_the_best_result_and_the_last_numbers(tmp_path_factory, steps):
    with pytest.MonkeyPatch.context() as patch:
        patch.delenv("COURSE_EVAL_PROGRESS")
        patch.chdir(tmp_path_factory.mktemp("day"))
        task, best, peeked = tomorrow().get(FIRST), 0, False
        for step in steps:
            shown = repr(task)
            if step == "right":
                task.check(task.answer)
                best = max(best, 2 if peeked else 3)
            elif step == "wrong":
                task.check(-1)
                best = max(best, 1)
            elif step == "solution":
                task.solution()
                peeked = True
            elif step == "new":
                task._renew()
                peeked = False
                assert repr(task).split("Numbers for")[0] != shown.split("Numbers for")[0]
            else:
                task = (tomorrow() if step == "restart" else Workbook(lesson=2, edition=2)).get(
                    FIRST
                )
                assert repr(task) == shown
        names = ["not yet answered", "tried", "solved with the solution", "solved"]
        assert states(tomorrow())[0] == names[best]


def test_an_answer_counts_after_the_first_cell_is_run_again(file):
    task = tomorrow().get(FIRST)
    again = Workbook(lesson=2, edition=2)
    task.check(task.answer)
    assert states(again)[0] == "solved"


def test_a_released_copy_keeps_its_numbers_and_can_be_finished(file):
    tomorrow(0, student="s1")
    tomorrow(1).get(exercises.catalogue(1)[0])._renew()
    old, ids = Workbook(student="s1", lesson=1), registry.of_edition(1, 1)
    for id in ids:
        task = old.get(id, attempt=0, version=1)
        assert repr(task).startswith(repr(exercises.get(id, student="s1", version=1)))
        task.check(task.answer)
    done = f"{len(ids)} of {len(ids)}"
    assert f"{done} solved" in old.progress()
    assert f"01_train_test_split.ipynb) | {done} |" in tomorrow(0).progress()


def test_lesson_00_says_what_is_next(file):
    def step():
        return re.search(r"\*\*Next:\*\* (.*)", tomorrow(0).progress())[1]

    assert "this lesson's exercise" in step()
    solve(tomorrow(), FIRST)
    assert "(02_" in step()
    solve(tomorrow(), *exercises.catalogue(2))
    assert "(03_" in step()


def test_a_notebook_in_a_subfolder_shares_the_file(file, monkeypatch):
    for name in (".course-eval", "newer"):
        (file.parent / name).mkdir()
    monkeypatch.chdir("newer")
    solve(tomorrow(), FIRST)
    assert file.exists() and "(../02_" in tomorrow(0).progress()


def test_the_first_format_is_read(file):
    file.write_text(FORMAT_1, encoding="utf-8")
    assert states(tomorrow(0)) == ["solved"]
    assert "Numbers for s1, set 2" in repr(tomorrow(0).get("first-score"))


def test_a_file_that_release_1aa95ef_wrote_opens_whole(file):
    stored = (Path(__file__).parent / "progress_1aa95ef.json").read_bytes()
    file.write_bytes(stored)
    third = tomorrow(3)
    assert states(third)[:3] == ["solved", "solved with the solution", "tried"]
    recall = third.get("stops-recall")
    assert "Numbers for s1234567, set 2" in repr(recall)
    assert recall.answer == 0.8625  # as that release showed it
    assert "`friend`" in tomorrow(0).progress() and "| 2 of 5 |" in tomorrow(0).progress()
    assert recall.check(recall.answer)
    expected = json.loads(stored) | {"format": 2, "predictions": {}, "reviews": {}}
    expected["work"]["s1234567"]["stops-recall"]["state"] = "solved"
    for own in expected["work"].values():
        for effort in own.values():
            effort["history"] = []
    assert json.loads(file.read_bytes()) == expected


def test_the_manuals_example_is_what_is_written(file):
    manual = (Path(__file__).parents[2] / "docs" / "checker.md").read_text(encoding="utf-8")
    task = tomorrow(0, student="s1234567").get("first-score")
    task.solution()
    task._renew()
    task.check(task.answer)
    example = re.search("```json([^`]*)", manual)[1].replace("2026-03-02", str(date.today()))
    assert json.loads(file.read_bytes()) == json.loads(example)


WRONG_VALUES = [('"s1",', "1,"), ('"solved"', '"x"'), (': 1, "sol', ': -1, "sol'), ("[0]", '""')]
DAMAGED = [b"", b"\xff\0", b"[]", b"null", b"{}", b"[" * 9999, FORMAT_1[:90].encode()]
DAMAGED += [FORMAT_1.replace(*change).encode() for change in WRONG_VALUES]


@pytest.mark.parametrize("content", DAMAGED, ids=range(len(DAMAGED)))
def test_a_damaged_file_is_set_aside_with_a_message(file, capsys, content):
    for number in (1, 2):
        file.write_bytes(content)
        workbook = tomorrow()
        aside = file.with_suffix(f".damaged-{number}.json")
        assert aside.name in capsys.readouterr().out and aside.name in workbook.progress()
        assert aside.read_bytes() == content
        solve(workbook, FIRST)
        assert states(tomorrow())[0] == "solved"


def test_an_open_lesson_restores_a_file_that_is_damaged_under_it(file):
    workbook = tomorrow(student="s1")
    solve(workbook, FIRST)
    file.write_bytes(b"oops")
    solve(workbook, SECOND)
    assert states(tomorrow())[:2] == ["solved", "solved"]


def test_a_later_releases_file_is_left_alone(file, capsys):
    file.write_text('{"format": 3}', encoding="utf-8")
    workbook = tomorrow()
    solve(workbook, FIRST)
    assert "upgrade course_eval" in capsys.readouterr().out
    assert states(workbook)[0] == "solved"
    assert json.loads(file.read_bytes()) == {"format": 3}


def test_what_could_not_be_saved_is_saved_later(file, capsys, monkeypatch):
    def refuse(*_):
        raise PermissionError(13, "Permission denied")

    workbook = tomorrow(student="s1")
    with monkeypatch.context() as patch:
        patch.setattr(Path, "replace", refuse)
        solve(workbook, FIRST)
    assert "cannot be saved" in capsys.readouterr().out
    solve(workbook, SECOND)
    assert "cannot be saved" not in workbook.progress()
    assert states(tomorrow())[:2] == ["solved", "solved"]


def test_hints_open_in_turn_and_an_odd_id_stays_text(file):
    workbook = tomorrow(0, student="<b>`*$x$")
    html = workbook.get("first-score")._live()
    assert "Solution" not in workbook.get("first-score")._repr_html_()
    assert re.findall("</details>|(?<=>)(?:Hint . of .|Solution)", html) == [
        *("Hint 1 of 2", "Hint 2 of 2", "Solution"),
        *["</details>"] * 3,
    ]
    assert "<b>" not in html + workbook.progress()._repr_html_()
    assert "&lt;b&gt;`*" in workbook.progress()._repr_html_()


@pytest.mark.heavy
@pytest.mark.slow
def test_two_kernels_at_once_lose_nothing(file):
    script = """
import sys
from course_eval.exercises import progress
print(flush=True)
input()
for n in range(60):
    progress.here().change(lambda record: record.entry("s1", f"{sys.argv[1]}{n}"))
"""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    kernels = [subprocess.Popen([sys.executable, "-c", script, x], **pipes) for x in "ab"]
    for kernel in kernels:
        kernel.stdout.readline()
    for kernel in kernels:
        kernel.stdin.write(b"\n")
        kernel.stdin.flush()
    assert [kernel.communicate()[0] for kernel in kernels] == [b"", b""]
    assert len(json.loads(file.read_bytes())["work"]["s1"]) == 120
