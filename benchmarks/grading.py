"""Grades a simulated class, and times that against ``nbgrader autograde`` on the same notebooks.

COURSE_EVAL_STUDENTS sets the size of the class; the targets are for 300. A class ten times as large
is then graded too. COURSE_EVAL_PEER_STUDENTS has nbgrader grade only so many, and scales its time.
"""

import ast
import csv
import inspect
import io
import json
import os
import random
import shutil
import subprocess
import sys
import sysconfig
import tempfile
import textwrap
import time
import uuid
from collections.abc import Sequence
from contextlib import chdir, redirect_stdout
from pathlib import Path
from types import GenericAlias, SimpleNamespace
from typing import Any, NamedTuple
from unittest.mock import patch

from course_eval.exercises.variant import Variant
from course_tools.assignments import answer_keys
from course_tools.assignments import record as records
from course_tools.assignments.folder import Folder

LESSONS = "2,5,6"
MOST_SECONDS, MOST_MEGABYTES = 10, 500
LEAST_SPEED_UP = 50
MOST_GROWTH = 12
"""In CPU time, for ten times the students."""
NAME = "hw1"


class Cost(NamedTuple):
    seconds: float
    cpu_seconds: float
    megabytes: float


def measured(folder: Path, program: str, *arguments: str) -> Cost:
    """What the command costs. A small process starts it, as a child inherits peak memory."""
    scripts = sysconfig.get_path("scripts")
    environment = os.environ | {"PATH": scripts + os.pathsep + os.environ.get("PATH", "")}
    starter = (
        "import resource, subprocess, sys;"
        "subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True);"
        "used = resource.getrusage(resource.RUSAGE_CHILDREN);"
        "print(used.ru_utime + used.ru_stime, used.ru_maxrss)"
    )
    command = [sys.executable, "-c", starter, str(Path(scripts, program)), *arguments]
    start = time.perf_counter()
    result = subprocess.run(command, cwd=folder, env=environment, capture_output=True)
    seconds = time.perf_counter() - start
    if result.returncode:
        raise RuntimeError(f"{program} failed: {result.stderr.decode(errors='replace')[-2000:]}")
    cpu_seconds, peak = map(float, result.stdout.split())
    return Cost(seconds, cpu_seconds, peak / (2**20 if sys.platform == "darwin" else 2**10))


def run_all(cells: Sequence[dict[str, Any]]) -> None:
    """Runs plain Python cells and saves their notes in them, as a kernel would, but at once."""
    history: list[str] = []
    names: dict[str, Any] = {"__name__": "__main__"}
    code = [cell for cell in cells if cell["cell_type"] == "code"]

    def publish(data: dict[str, Any]) -> None:
        output = {"output_type": "display_data", "data": data, "metadata": {}}
        code[len(history) - 1]["outputs"].append(output)

    shell = SimpleNamespace(
        history_manager=SimpleNamespace(input_hist_raw=history),
        display_pub=SimpleNamespace(publish=publish),
    )
    with (
        tempfile.TemporaryDirectory() as home,
        chdir(home),
        redirect_stdout(io.StringIO()),
        patch("course_eval.grading.kernel_shell", lambda: shell),
        patch("course_eval.answers.recorder.KERNEL", uuid.uuid4().hex),
    ):
        for cell in code:
            history.append("".join(cell["source"]))
            cell.update(outputs=[], execution_count=len(history))
            try:
                exec(history[-1], names)
            except Exception as error:
                failure = {"ename": type(error).__name__, "evalue": str(error), "traceback": []}
                cell["outputs"].append({"output_type": "error", **failure})


def as_typed(function: Any) -> str:
    """A model answer's source, with the imports and helpers that a student would add."""
    source, needs = textwrap.dedent(inspect.getsource(function)), []
    names = {node.id for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Name)}
    for name in sorted(names & function.__globals__.keys() - {function.__name__}):
        value = function.__globals__[name]
        if inspect.ismodule(value):
            needs.append(f"import {value.__name__} as {name}")
        elif not callable(value) or isinstance(value, GenericAlias):
            needs.append(f"{name} = {value!r}")
        elif value.__module__.startswith("course_eval.exercises.bank"):
            needs.append(as_typed(value))
        else:
            needs.append(f"from {value.__module__} import {name}")
    return "\n".join([*needs, source])


def _answer(variant: Variant, variable: str, how: str, student: str) -> str:
    question: Any = variant.question
    if question.kind != "function":
        wrong = [gives[0] for gives, _ in variant.diagnoses] or [-12345]
        return f"{variable} = {variant.key if how == 'right' else wrong[0]!r}"
    if how == "right":
        return as_typed(question.answer)
    return f"def {question.signature}:\n    return -{student[1:].lstrip('0')}"  # no two are alike


def _hand_in(folder: Folder, keys: answer_keys.Keys, student: str) -> dict[str, str]:
    """The mark that the student sets out to earn on each question, after saving their notebook."""
    notebook = json.loads(folder.release.read_bytes())
    cells = {cell["id"]: cell for cell in notebook["cells"]}
    chance, earned = random.Random(student), {}
    cells["student-id"]["source"] = f"student_id = {student!r}"
    for number, item in enumerate(keys.record.items, start=1):
        (how,) = chance.choices(["right", "wrong", "blank"], [14, 5, 1])
        cell = cells[f"answer-{number}"]
        if how != "blank":
            variant = keys.asked(item, student).variant
            assert isinstance(variant, Variant)
            answer = _answer(variant, item.variable, how, student)
            cell["source"] = f"{answer}\n{cell['source'][-1]}"
        earned[item.id] = "1" if how == "right" else "0"
    run_all(notebook["cells"])
    path = folder.root / "submitted" / student / NAME / f"{NAME}.ipynb"
    path.parent.mkdir(parents=True)
    path.write_text(json.dumps(notebook, indent=1), encoding="utf-8")
    return earned


def _wrong_marks(course: Path, expected: dict[str, dict[str, str]]) -> int:
    with (course / "grades" / NAME / "grades.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = {row["student"]: row for row in csv.DictReader(file) if row["status"] == "graded"}
    return sum(
        rows.get(student, {}).get(id) != mark
        for student, earned in expected.items()
        for id, mark in earned.items()
    )


def _graded(course: Path, students: int) -> tuple[Cost, int, int]:
    """The cost of grading a new class, how many of its marks are wrong, and how many there are."""
    course.mkdir()
    measured(course, "course-eval", "assign", NAME, "--lessons", LESSONS)
    folder = Folder(course, NAME)
    keys = answer_keys.load(folder, records.load(folder))
    expected = {f"s{n:04}": _hand_in(folder, keys, f"s{n:04}") for n in range(1, students + 1)}
    cost = measured(course, "course-eval", "grade", NAME, "submitted")
    return cost, _wrong_marks(course, expected), students * len(keys.record.items)


def _peer(course: Path, students: int) -> Cost:
    """nbgrader's cost for the first students, once it has the assignment in its database."""
    for surplus in sorted((course / "submitted").iterdir())[students:]:
        shutil.rmtree(surplus)
    measured(course, "nbgrader", "generate_assignment", NAME, "--force")
    return measured(course, "nbgrader", "autograde", NAME)


def main(students: int | None = None) -> bool:
    """Whether every target is met, after printing the figures."""
    students = students or int(os.environ.get("COURSE_EVAL_STUDENTS", "300"))
    sample = min(students, int(os.environ.get("COURSE_EVAL_PEER_STUDENTS", students)))
    with tempfile.TemporaryDirectory() as scratch:
        ours, wrong, marks = _graded(Path(scratch, "class"), students)
        peer = _peer(Path(scratch, "class"), sample)
        large, wrong_in_large, marks_in_large = _graded(Path(scratch, "large"), 10 * students)
    theirs = Cost(peer.seconds * students / sample, peer.cpu_seconds * students / sample, peer[2])
    speed_up, growth = theirs.seconds / ours.seconds, large.cpu_seconds / ours.cpu_seconds
    print(f"{marks // students} questions from lessons {LESSONS}")
    print(f"wrong marks: {wrong + wrong_in_large} of {marks + marks_in_large}")
    scaled = f", scaled from {sample}" if sample < students else ""
    for name, cost in (
        (f"course-eval grade, {students} students", ours),
        (f"course-eval grade, {10 * students} students", large),
        (f"nbgrader autograde, {students} students{scaled}", theirs),
    ):
        print(
            f"{name:52}{cost.seconds:7.1f} s{cost.cpu_seconds:7.1f} s CPU{cost.megabytes:6.0f} MB"
        )
    print(f"targets for {students}: under {MOST_SECONDS} s, and at most {MOST_MEGABYTES} MB")
    print(f"speed-up: {speed_up:.0f} x (target: at least {LEAST_SPEED_UP})")
    print(f"ten times the class: {growth:.1f} x the CPU time (target: at most {MOST_GROWTH})")
    fits = ours.seconds < MOST_SECONDS and ours.megabytes <= MOST_MEGABYTES
    fast = speed_up >= LEAST_SPEED_UP and growth <= MOST_GROWTH
    return not (wrong or wrong_in_large) and fits and fast


if __name__ == "__main__":
    sys.exit(not main())
