"""Copies the lessons into a student's folder, and opens JupyterLab there."""

import hashlib
import json
import os
import signal
import subprocess
import sys
from pathlib import Path

import nbformat

import course_eval
from course_eval.bundle import NOTEBOOKS
from course_tools import storage
from course_tools.student_copy import student_copy

FIRST_LESSON = "00_start_here.ipynb"
_RECORD = ".course-eval"
_READING = "reading"


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:8]


def _edition(notebook: Path) -> str:
    """Names a lesson's text and code, so that refreshed outputs do not count as a new version."""
    cells = json.loads(notebook.read_bytes())["cells"]
    return _digest(json.dumps([cell["source"] for cell in cells]).encode())


def _copy_reading(path: str, folder: Path, source: Path) -> None:
    """A module or page that a lesson links to. It follows an upgrade, unless it was edited."""
    root = (
        Path(course_eval.__file__).parents[1] if path.startswith("course_eval/") else source.parent
    )
    original, own = root / path, folder / _READING / path
    if not original.is_file():
        return
    records = folder / _RECORD
    if not own.exists() or (records / f"{own.name}.{_digest(own.read_bytes())}").exists():
        content = original.read_bytes()
        (records / f"{own.name}.{_digest(content)}").touch()
        storage.write(own, content)


def _for_student(lesson: Path, folder: Path, newer: dict[str, str] | None = None) -> bytes:
    """JupyterLab cannot open what lies outside its folder, so links to it lead to copies.

    ``newer`` is for a copy in the folder of that name. It has the names of its neighbours there.
    """
    up = "../" if newer else ""

    def link(target: str) -> str:
        if not target.startswith("../"):
            return (newer or {}).get(target, up + target)
        _copy_reading(target.removeprefix("../"), folder, lesson.parent)
        return f"{up}{_READING}/{target.removeprefix('../')}"

    notebook = nbformat.v4.reads(lesson.read_text(encoding="utf-8"))
    return f"{nbformat.v4.writes(student_copy(notebook, link))}\n".encode()


def copy_lessons(folder: Path, source: Path = NOTEBOOKS) -> list[str]:
    """Add the notebooks that ``folder`` lacks, and return what to tell the student.

    None is ever replaced. An empty file in ``.course-eval`` records each edition handed over.
    """
    if folder.exists() and not folder.is_dir():
        raise ValueError(f"{folder} is a file. Name a folder for your copies of the lessons.")
    if folder.resolve() == source.resolve():
        raise ValueError(f"{folder} holds the originals. Name another folder for your copies.")
    (folder / _RECORD).mkdir(parents=True, exist_ok=True)
    copied, rewritten = 0, {}
    for lesson in sorted(source.glob("*.ipynb")):
        own, content = folder / lesson.name, _for_student(lesson, folder)
        record = folder / _RECORD / f"{lesson.stem}.{_edition(lesson)}"
        if not own.exists():
            storage.write(own, content)
            copied += 1
        elif not record.exists() and own.read_bytes() != content:
            rewritten[lesson.name] = f"{record.name}.ipynb"
            continue
        record.touch()
    for name, newer in rewritten.items():
        if not (path := folder / "newer" / newer).exists():
            storage.write(path, _for_student(source / name, folder, rewritten))
    notices = [f"Copied {copied} notebook{'s' * (copied > 1)} into {folder}."] * bool(copied)
    if rewritten:
        notices.append(
            f"There is a newer version of {', '.join(rewritten)}, in {folder / 'newer'}. Your "
            "copies are untouched and still work. To put a new version in your copy's place, "
            "rename your copy and run this command again."
        )
    return notices


def launch(folder: Path, options: list[str]) -> int:
    """Run JupyterLab on the folder until the student stops it, and return its exit code."""
    for line in copy_lessons(folder):
        print(line, flush=True)
    start = f"--LabApp.default_url=/lab/tree/{FIRST_LESSON}"
    command = [sys.executable, "-m", "jupyterlab", start, *options]
    # A "python3" kernel installed for the user elsewhere would not have this package.
    environment = {"JUPYTER_PREFER_ENV_PATH": "1", **os.environ}
    with subprocess.Popen(command, cwd=folder, env=environment) as server:
        signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl+C reaches JupyterLab, which asks first
        signal.signal(signal.SIGTERM, lambda *_: server.terminate())
        return server.wait()
