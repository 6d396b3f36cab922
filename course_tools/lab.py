"""Copies the lessons into a student's folder, and opens JupyterLab there."""

import hashlib
import json
import os
import signal
import subprocess
import sys
from collections.abc import Mapping
from pathlib import Path

import course_eval
from course_eval.bundle import NOTEBOOKS
from course_eval.text import plural
from course_tools import storage
from course_tools.ledger import Ledger
from course_tools.student_copy import as_saved, relinked, student_copy

FIRST_LESSON = "00_start_here.ipynb"
_SETTINGS = Path(__file__).with_name("jupyter")
"""It turns off JupyterLab's question about news, which would cover the first cell."""


def _edition(notebook: Path) -> str:
    """A digest of a lesson's text and code, so that refreshed outputs make no new version."""
    sources = [cell["source"] for cell in json.loads(notebook.read_bytes())["cells"]]
    return hashlib.sha256(json.dumps(sources).encode()).hexdigest()[:8]


def _for_student(lesson: Path, reading: set[str], newer: Mapping[str, str] = {}) -> bytes:
    """The student's copy. JupyterLab cannot open what lies outside its folder, so such links lead
    to copies, which are added to ``reading``. ``newer`` has its neighbours' names in newer/.
    """
    up = "../" if newer else ""

    def link(target: str) -> str:
        if not target.startswith("../"):
            return newer.get(target, up + target)
        reading.add(target.removeprefix("../"))
        return f"{up}reading/{target.removeprefix('../')}"

    return as_saved(student_copy(lesson, link)).encode()


def _copy_reading(reading: set[str], source: Path, ledger: Ledger) -> None:
    """What lessons link to, without its own links. Each follows an upgrade, unless edited."""
    files, package = {}, Path(course_eval.__file__).parents[1]
    for name in reading:
        original = (package if name.startswith("course_eval/") else source.parent) / name
        if original.is_file() and not ledger.is_edited(own := ledger.folder / "reading" / name):
            text = original.read_text(encoding="utf-8")
            files[own] = relinked(text, lambda _: None) if own.suffix == ".md" else text
    ledger.write(files)


def copy_lessons(folder: Path, source: Path = NOTEBOOKS) -> list[str]:
    """What to tell the student, after adding the notebooks that they lack. None is replaced."""
    if folder.exists() and not folder.is_dir():
        raise ValueError(f"{folder} is a file. Name a folder for your copies of the lessons.")
    if folder.resolve() == source.resolve():
        raise ValueError(f"{folder} holds the originals. Name another folder for your copies.")
    ledger, copied, rewritten = Ledger(folder), 0, {}
    reading: set[str] = set()
    for lesson in sorted(source.glob("*.ipynb")):
        own, edition = folder / lesson.name, _edition(lesson)
        content = _for_student(lesson, reading)
        if not own.exists():
            storage.write(own, content)
            copied += 1
        if own.read_bytes() == content:
            ledger.note(own, edition)
        elif not ledger.has(own, edition):
            rewritten[lesson.name] = f"{lesson.stem}.{edition}.ipynb"
    for name, newer in rewritten.items():
        if not (path := folder / "newer" / newer).exists():
            storage.write(path, _for_student(source / name, reading, rewritten))
    _copy_reading(reading, source, ledger)
    notices = [f"Copied {plural(copied, 'notebook')} into {folder}."] if copied else []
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
    settings = (os.environ.get("JUPYTER_CONFIG_PATH"), str(_SETTINGS))
    environment["JUPYTER_CONFIG_PATH"] = os.pathsep.join(filter(None, settings))
    with subprocess.Popen(command, cwd=folder, env=environment) as server:
        signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl+C reaches JupyterLab, which asks first
        signal.signal(signal.SIGTERM, lambda *_: server.terminate())
        return server.wait()
