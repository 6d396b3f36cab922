"""The sandbox, and failures that are the machine's."""

import shutil
import subprocess
import sys
import time
from pathlib import Path

import nbgrader
import pytest

from course_tools.grading.sandbox import launcher, process
from course_tools.grading.sandbox.process import ShellProcess
from tests.grading.answers.desk import FORMAT_1, FULL, AtTheDesk, Grader, held, reasons, scores
from tests.grading.classroom import Student, needs_sandbox

pytestmark = pytest.mark.slow


@needs_sandbox
def test_a_course_inside_a_folder_that_python_needs_is_still_hidden():
    inside = Path(nbgrader.__file__).resolve().parent
    course, roster = inside / "apps", inside / "api.py"
    shell = ShellProcess(launcher.Launcher(launcher.bubblewrap([course, roster]), 60, 512))

    def size(path):
        request = ("cell", f"print(len(open({str(path)!r}).read()))")
        return shell.ask(request, print)["printed"].strip()

    try:
        assert int(size(inside / "utils.py")) > 0
        assert size(course / "api.py") == ""
        assert size(roster) in ("", "0")
    finally:
        shell.close()


@pytest.mark.parametrize(
    ("setting", "advice"), [("1\n", "apparmor_parser"), ("0\n", "--no-sandbox")]
)
def test_where_bubblewrap_is_refused_the_advice_fits_the_cause(
    tmp_path, monkeypatch, setting, advice
):
    (tmp_path / "setting").write_text(setting, encoding="utf-8")
    refusal = subprocess.CompletedProcess([], 1, "", "bwrap: setting up uid map: Permission denied")
    monkeypatch.setattr(launcher, "_APPARMOR", tmp_path / "setting")
    monkeypatch.setattr(launcher, "_try", lambda command: refusal)
    monkeypatch.setattr(shutil, "which", lambda name: "/usr/bin/bwrap")
    monkeypatch.setattr(sys, "platform", "linux")
    with pytest.raises(ValueError, match="uid map") as error:
        launcher.bubblewrap([])
    assert [x for x in ("apparmor_parser", "--no-sandbox") if x in str(error.value)] == [advice]


@pytest.fixture(scope="module")
def unconfined(assigned):
    """With no sandbox, a cell can count its runs in a file, and stand in for the machine."""
    return Grader(assigned, timeout=4, protected=False)


def troubled(assigned, tmp_path, trouble, times):
    student, log = AtTheDesk(assigned).solve(), tmp_path / "runs"
    lines = [
        "import os, signal, time",
        f"with open({str(log)!r}, 'a') as log: log.write('x')",
        f"if os.path.getsize({str(log)!r}) <= {times}: {trouble}",
        f"answer_4 = {student.misses()}",
    ]
    return student.answer(4, "\n".join(lines)), log


TROUBLES = {
    "killed": "os.kill(os.getpid(), signal.SIGTERM)",
    "Ctrl+C": "raise KeyboardInterrupt",
    "starved of time": "time.sleep(60)",
}


@pytest.mark.parametrize("trouble", TROUBLES)
def test_a_failure_that_may_be_the_machines_is_tried_again(trouble, assigned, tmp_path, unconfined):
    student, log = troubled(assigned, tmp_path, TROUBLES[trouble], 1)
    result = unconfined(student)
    assert (scores(result), result.final, log.read_bytes()) == (FULL, True, b"xx")


def test_if_it_happens_again_the_answer_is_held_and_not_final(assigned, tmp_path, unconfined):
    student, _ = troubled(assigned, tmp_path, TROUBLES["killed"], 9)
    result = unconfined(student)
    assert (scores(result), result.final) == ([1, 2, 4, None, 0], False)


def test_time_that_the_machine_sleeps_does_not_count(assigned, tmp_path, unconfined, monkeypatch):
    student, log = troubled(assigned, tmp_path, "time.sleep(1)", 9)
    real, hours = process.wait, []

    def slept(*arguments, **options):
        hours.append(3_600)
        return real(*arguments, **options)

    class Clock:
        thread_time = time.thread_time

        def monotonic():
            return time.monotonic() + 3_600 * (len(hours) // 3)

    monkeypatch.setattr(process, "wait", slept)
    monkeypatch.setattr(process, "time", Clock)
    result = unconfined(student)
    assert (scores(result), result.final, log.read_bytes()) == (FULL, True, b"x")


def test_with_no_bubblewrap_only_what_must_be_run_is_refused(assigned, grader, monkeypatch):
    monkeypatch.setattr(shutil, "which", lambda name: None)
    assert scores(grader(Student(assigned, "s1").solve())) == FULL
    result = grader(AtTheDesk(assigned).solve())
    assert (scores(result), "no sandbox" in reasons(result)) == (held(1, 2, 3, 4), True)
    with pytest.raises(ValueError, match="--no-sandbox"):
        grader(Student(assigned, "s1").solve(), audit=True)
    with pytest.raises(ValueError, match="--no-sandbox"):
        Grader(FORMAT_1)(AtTheDesk(FORMAT_1).solve())


def test_saved_answers_are_judged_without_running_anything(assigned, tmp_path, unconfined):
    student = Student(assigned, "s1").solve().add(f"open({str(tmp_path / 'ran')!r}, 'w').close()")
    data = student.data()
    (tmp_path / "ran").unlink()
    assert scores(unconfined(data)) == FULL
    assert not (tmp_path / "ran").exists()


def test_a_run_is_kept_and_made_again_if_it_is_damaged(assigned, tmp_path, unconfined):
    student, log = troubled(assigned, tmp_path, "pass", 0)
    cache, runs = tmp_path / "cache", []
    for damage, settings in [
        (None, {}),
        (None, {}),
        (b"{", {}),
        (b"[]", {}),
        (None, {"timeout": 7}),
    ]:
        for path in cache.glob("*") if damage else ():
            path.write_bytes(damage)
        assert scores(unconfined(student, cache=cache, **settings)) == FULL
        runs.append(len(log.read_bytes()))
    assert runs == [1, 1, 2, 3, 4]


def test_without_the_sandbox_notebooks_share_a_font_cache_and_windows_is_found(monkeypatch):
    monkeypatch.setenv("WINDIR", r"C:\Windows")
    one, other = (launcher.Launcher([], 30, 512).environment(home) for home in "ab")
    assert one["WINDIR"] == r"C:\Windows"
    assert one["HOME"] != other["HOME"]
    assert one["MPLCONFIGDIR"] == other["MPLCONFIGDIR"]
    assert Path(one["MPLCONFIGDIR"]).is_dir()


def test_the_shell_starts_without_pandas_or_numpy():
    program = "import sys, course_tools.grading.sandbox.shell; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", program], encoding="utf-8").split()
    assert "course_eval.exercises.observe" in loaded
    assert not {"pandas", "numpy", "matplotlib"} & set(loaded)
