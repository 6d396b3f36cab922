"""Copies the course into a student's folder, and opens JupyterLab there."""

import json
import os
import signal
import subprocess
import sys
from collections.abc import Mapping
from importlib.resources.abc import Traversable
from pathlib import Path
from urllib.parse import quote, unquote

from course_eval.bundle import NOTEBOOKS
from course_eval.exercises import outline
from course_eval.exercises.outline import FILE, HANDOUT, Course
from course_eval.text import plural
from course_tools import storage
from course_tools.course import practice
from course_tools.ledger import Ledger
from course_tools.own_notebook import our_file
from course_tools.saving import LAST_SAVED
from course_tools.student_copy import as_saved, relinked, student_copy

_SETTINGS = Path(__file__).with_name("jupyter")
"""It turns off JupyterLab's question about news, which would cover the first cell."""


def _edition(notebook: Traversable) -> str:
    """A digest of a lesson's text and code, so that refreshed outputs make no new version."""
    sources = [cell["source"] for cell in json.loads(notebook.read_bytes())["cells"]]
    return storage.checksum(json.dumps(sources))[:8]


def _for_student(lesson: Traversable, reading: set[str], newer: Mapping[str, str] = {}) -> bytes:
    """The student's copy. JupyterLab cannot open what lies outside its folder, so such links lead
    to copies, which are added to ``reading``. ``newer`` has its neighbours' names in newer/.
    """
    up = "../" if newer else ""

    def link(target: str) -> str:
        if not target.startswith("../"):
            return quote(newer[unquote(target)]) if unquote(target) in newer else up + target
        reading.add(target.removeprefix("../"))
        return f"{up}reading/{target.removeprefix('../')}"

    return as_saved(student_copy(lesson, link)).encode()


def _other_files(course: Course, reading: set[str]) -> dict[Path, bytes]:
    """The instructor's files, and what of ours the lessons link to, without its own links."""
    files = {}
    for name in reading:
        if ".." not in name and (original := our_file(name)).is_file():
            content = original.read_bytes()
            if name.endswith(".md"):
                content = relinked(content.decode(), lambda _: None).encode()
            files[course.folder / "reading" / name] = content
    # A notebook reads its data from its own folder.
    for place in filter(Path.is_dir, (course.folder, course.folder / "newer")):
        files |= {place / name: content for name, content in practice(course).items()}
    return files


def _restore(own: Path, content: bytes, ledger: Ledger) -> bool:
    """Whether the student's work was put back, after a blank copy was unpacked over it."""
    saved = ledger.folder / LAST_SAVED / own.name
    if not (own.is_file() and saved.is_file()) or saved.read_bytes() == own.read_bytes():
        return False
    if ledger.is_edited(own) and own.read_bytes() != content:
        return False
    ledger.remove([own])  # what the ledger says of the blank copy is not true of theirs
    storage.write(own, saved.read_bytes())
    return True


def _remove_unused(ledger: Ledger, wanted: set[Path]) -> None:
    """Delete what has left the course, unless the student's work is in it or may still need it."""
    unused = {path for path in ledger.paths if path not in wanted and not ledger.is_edited(path)}
    notebooks = {*ledger.folder.glob("*.ipynb"), *ledger.folder.glob("newer/*.ipynb")}
    unread = set(filter(ledger.is_edited, notebooks))
    while unused and unread:
        text = unquote(unread.pop().read_bytes().decode(errors="replace"))
        needed = {path for path in unused if path.name in text}
        unused -= needed
        unread |= {path for path in needed if path.suffix == ".ipynb"}
    ledger.remove(unused)


def copy_lessons(folder: Path) -> list[str]:
    """What to tell the student, after adding the notebooks that they lack.

    In a handout, files that are exactly as we left them are also updated or removed.
    """
    if folder.exists() and not folder.is_dir():
        advice = "Unpack it, and name its folder" if folder.suffix == ".zip" else "Name a folder"
        raise ValueError(f"{folder} is a file. {advice} for your copies of the lessons.")
    if folder.resolve() == NOTEBOOKS.resolve():
        raise ValueError(f"{folder} holds the originals. Name another folder for your copies.")
    course = outline.read(folder)
    ledger, copied, rewritten, notices = Ledger(folder), 0, {}, []
    reading: set[str] = set()
    lessons = {folder / f"{name}.ipynb": course.original(name) for name in course.notebooks}
    for own, lesson in lessons.items():
        edition, content = _edition(lesson), _for_student(lesson, reading)
        if _restore(own, content, ledger):
            notices.append(f"A blank {own.name} had replaced yours. Your work has been put back.")
        if not own.exists() or (course.handed_out and not ledger.is_edited(own)):
            copied += not own.exists() or own.read_bytes() != content
            (folder / LAST_SAVED / own.name).unlink(missing_ok=True)
            ledger.write({own: content})
        if own.read_bytes() == content:
            ledger.note(own, edition)
        elif not ledger.has(own, edition):
            rewritten[own.name] = f"{own.stem}.{edition}.ipynb"
    for name, newer in rewritten.items():
        if not (path := folder / "newer" / newer).exists():
            storage.write(path, _for_student(lessons[folder / name], reading, rewritten))
    files = _other_files(course, reading)
    ledger.write({path: content for path, content in files.items() if not ledger.is_edited(path)})
    if course.handed_out:
        _remove_unused(ledger, {*lessons, *files})
    notices += [f"Copied {plural(copied, 'notebook')} into {folder.resolve()}."] if copied else []
    if rewritten:
        notices.append(
            f"There is a newer version of {', '.join(rewritten)}, in {folder / 'newer'}. Your "
            "copies are untouched and still work. To put a new version in your copy's place, "
            "rename your copy and run this command again."
        )
    return notices + [
        f"Your {name} differs from your teacher's, and stays. To get theirs, rename yours."
        for name, content in practice(course).items()
        if (folder / name).read_bytes() != content
    ]


def launch(folder: Path | None, options: list[str]) -> int:
    """JupyterLab's exit code, after it has run on the folder until the student stopped it.

    With no folder it is the current one, if that has a course. An instructor's is only opened.
    """
    if folder is None:
        folder = Path() if Path(FILE).exists() or Path(HANDOUT).exists() else Path("my-course")
    if (folder / FILE).exists():
        first = "notebooks" if (folder / "notebooks").is_dir() else FILE
    else:
        for line in copy_lessons(folder):
            print(line, flush=True)
        first = f"{outline.read(folder).notebooks[0]}.ipynb"
    start = f"--LabApp.default_url=/lab/tree/{quote(first)}"
    command = [sys.executable, "-m", "jupyterlab", start, *options]
    # A "python3" kernel installed for the user elsewhere would not have this package.
    environment = {"JUPYTER_PREFER_ENV_PATH": "1", **os.environ}
    settings = (os.environ.get("JUPYTER_CONFIG_PATH"), str(_SETTINGS))
    environment["JUPYTER_CONFIG_PATH"] = os.pathsep.join(filter(None, settings))
    with subprocess.Popen(command, cwd=folder, env=environment) as server:
        signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl+C reaches JupyterLab, which asks first
        signal.signal(signal.SIGTERM, lambda *_: server.terminate())
        return server.wait()
