"""The course in a folder: its title, its notebooks in order, and the instructor's own files.

An instructor's folder has course.toml and notebooks/. A student's has a handout, which is a zip of
the same form with nothing private in it. Any other folder has our whole course.
"""

import difflib
import json
import re
import tomllib
import zipfile
from collections.abc import Sequence
from dataclasses import dataclass, field
from importlib.resources.abc import Traversable
from io import BytesIO
from os import PathLike
from pathlib import Path
from typing import Any
from unicodedata import normalize

from course_eval.bundle import NOTEBOOKS

FILE = "course.toml"
HANDOUT = "course.handout"
TITLE = "Evaluating classifiers"
_KEYS = ("title", "notebooks", "practice")
_AFTER = {"project_1_sentence_splitter": "08", "project_2_whole_study": "14"}
_LAST = ("cases", "review", "lab_a", "lab_b", "glossary")
_CODE = r"^[^#\n]*?"  # from the start of a line, so that a comment does not count
WORKBOOK = re.compile(_CODE + r"Workbook\([^)]*?\blesson\s*=\s*(?:(\d+)|[\"'](.+?)[\"'])", re.M)
_EXERCISE = re.compile(
    _CODE + r"workbook\.get\(\s*[\"'](.+?)[\"'](?:[^)]*?\bfile\s*=\s*[\"'](.+?)[\"'])?", re.M
)


@dataclass(frozen=True)
class Chapter:
    """What lists of the course need to know of a notebook."""

    name: str
    title: str
    lesson: int | str | None
    """What it gives `Workbook` as its lesson, if it has one."""
    exercises: dict[str, str | None]
    """Each id that it sets, with the file of an own question."""


@dataclass(frozen=True)
class Course:
    """``notebooks`` are names without ".ipynb". ``practice`` has own files, as they were listed."""

    folder: Path
    notebooks: tuple[str, ...]
    title: str = TITLE
    practice: tuple[str, ...] = ()
    source: Traversable | None = field(default=None, repr=False)
    """The folder or the handout that has course.toml; None for our whole course."""

    @property
    def handed_out(self) -> bool:
        return isinstance(self.source, zipfile.Path)

    @property
    def own_notebooks(self) -> list[str]:
        """Those of the course's notebooks that come from its notebooks/."""
        return [name for name in _own(self.source) if name in self.notebooks]

    @property
    def question_files(self) -> list[Path]:
        """The files of own questions that are for practice, where they can be read."""
        source = self.source or self.folder
        python = {x: (source / x).read_bytes() for x in self.practice if x.endswith(".py")}
        return [self.locate(x) for x, code in python.items() if re.search(rb"\bQUESTIONS\b", code)]

    def locate(self, file: str | PathLike[str]) -> Path:
        """The practice file of that name, from whichever folder a notebook runs in; else itself."""
        listed = (name for name in self.practice if Path(name).name == Path(file).name)
        return next((self.folder / name for name in listed), Path(file))

    def original(self, name: str) -> Traversable:
        """The instructor's own notebook of that name, or else ours."""
        return _own(self.source).get(name) or our_notebook(name)

    def chapters(self) -> list[Chapter]:
        """In order. In a handout each follows the student's copy, unless they work in newer/."""
        return list(map(self._chapter, self.notebooks))

    def _chapter(self, name: str) -> Chapter:
        try:
            if self.handed_out and Path.cwd().name != "newer":
                return chapter(name, json.loads((self.folder / f"{name}.ipynb").read_bytes()))
        except (OSError, ValueError, KeyError, TypeError):
            pass  # renamed or damaged, and `course-eval lab` is the one to mend that
        return chapter(name, json.loads(self.original(name).read_bytes()))


def chapter(name: str, notebook: dict[str, Any]) -> Chapter:
    """What a notebook's first heading and its calls of the workbook say."""
    text, code = (
        "\n".join("".join(c["source"]) for c in notebook["cells"] if c["cell_type"] == kind)
        for kind in ("markdown", "code")
    )
    heading, workbook = re.search(r"^#+ *([^#\s].*)", text, re.M), WORKBOOK.search(code)
    lesson = (workbook[2] or int(workbook[1])) if workbook else None
    exercises = {id: file or None for id, file in _EXERCISE.findall(code)}
    return Chapter(name, heading[1].strip() if heading else name, lesson, exercises)


def our_notebook(name: str) -> Path:
    """Where our notebook of that name would be."""
    return NOTEBOOKS / f"{name}.ipynb"


def our_notebooks() -> list[str]:
    """The lessons, with each project after the one that it needs, and then the rest."""

    def place(name: str) -> tuple[int, str, str]:
        return _LAST.index(name) if name in _LAST else -1, _AFTER.get(name, name[:2]), name

    return sorted((path.stem for path in NOTEBOOKS.glob("*.ipynb")), key=place)


def _own(source: Traversable | None) -> dict[str, Traversable]:
    """The notebooks by name as it is typed. A Mac may store an accent apart from its letter."""
    folder = source and source / "notebooks"
    files = {x.name: x for x in folder.iterdir()} if folder and folder.is_dir() else {}
    names = (name for name in sorted(files) if re.fullmatch(r"[^.].*\.ipynb", name))
    return {normalize("NFC", name.removesuffix(".ipynb")): files[name] for name in names}


def here() -> Course:
    """The course of the current folder, also for a notebook further down in it."""
    start, marks = Path.cwd(), (HANDOUT, FILE, ".course-eval")
    marked = (x for x in (start, *start.parents) if any((x / mark).exists() for mark in marks))
    return read(next(marked, start))


def read(folder: Path) -> Course:
    """The course in exactly this folder. A fault in its course.toml is refused, with the line."""
    source: Traversable = folder
    if (folder / HANDOUT).is_file():
        try:
            source = zipfile.Path(BytesIO((folder / HANDOUT).read_bytes()))
        except zipfile.BadZipFile:
            raise ValueError(f"{folder / HANDOUT} is damaged. Download it again.") from None
    if not (source / FILE).is_file():
        return Course(folder, tuple(our_notebooks()))
    try:
        text = (source / FILE).read_bytes().decode("utf-8-sig")
        settings = tomllib.loads(text)
    except UnicodeDecodeError:
        raise ValueError(f"{FILE} is not in UTF-8. Save it as plain text, in UTF-8.") from None
    except tomllib.TOMLDecodeError as error:
        form = 'Use straight quotes, commas and / as in practice = ["a.py", "data/b.csv"].'
        raise ValueError(f"{FILE}: {error}. {form}") from None
    return _Reader(source, text).course(folder, settings)


@dataclass
class _Reader:
    """Checks the settings of a course.toml against the files beside it."""

    source: Traversable
    text: str

    def course(self, folder: Path, settings: dict[str, Any]) -> Course:
        for key in settings:
            if key not in _KEYS:
                raise self._fault(key, "", f"there is no key {key!r}. {_advice(key, _KEYS)}")
        if not isinstance(title := settings.get("title", TITLE), str) or not title.strip():
            raise self._fault("title", "", 'the title must be text, as in "COMP348: Evaluation".')
        ours = our_notebooks()
        end = min(ours.index(name) if name in ours else len(ours) for name in _LAST)
        known = [*ours[:end], *(x for x in _own(self.source) if x not in ours), *ours[end:]]
        typed = self._list("notebooks", settings.get("notebooks", known), ".ipynb")
        listed = tuple(normalize("NFC", name.removeprefix("notebooks/")) for name in typed)
        for name in listed:
            if name not in known:
                problem = f"there is no notebook {name!r}, of ours or in notebooks/."
                raise self._fault("notebooks", name, f"{problem} {_advice(name, known)}")
        if not listed:
            raise self._fault("notebooks", "", "list a notebook, or leave this key out for all.")
        practice = self._list("practice", settings.get("practice", []))
        for name in practice:
            if Path(name).anchor or ".." in Path(name).parts or name.endswith((".ipynb", FILE)):
                problem = f"{name!r} must be inside this folder, and not a notebook or {FILE}."
                raise self._fault("practice", name, problem)
            if not (self.source / name).is_file():
                problem = f"there is no file {name!r}. List each by its path from this folder."
                raise self._fault("practice", name, problem)
        return Course(folder, listed, " ".join(title.split()), practice, self.source)

    def _list(self, key: str, values: object, suffix: str = "") -> tuple[str, ...]:
        if not isinstance(values, list) or not all(isinstance(x, str) for x in values):
            raise self._fault(key, "", f'{key} must be a list of names, as in ["a", "b"].')
        names = [Path(x.strip()).as_posix().removesuffix(suffix) for x in values]
        last_parts = [Path(name).name.casefold() for name in names]
        for name, part in zip(names, last_parts, strict=True):
            if last_parts.count(part) > 1:
                raise self._fault(key, name, f"{Path(name).name!r} is listed twice.")
        return tuple(names)

    def _fault(self, key: str, value: str, problem: str) -> ValueError:
        """The error, at the line of the key or of that value in its list."""
        found = re.search(rf"^[ \t\[\"']*{re.escape(key)}", self.text, re.M)
        at = found.end() if found else 0
        listed = re.compile(rf"{_CODE}[\"'/] *{re.escape(value)}(\.ipynb)? *[\"']", re.M)
        if value and found and (item := listed.search(self.text, found.start())):
            at = item.end()
        return ValueError(f"{FILE}, line {self.text[:at].count(chr(10)) + 1}: {problem}")


def _advice(typed: str, known: Sequence[str]) -> str:
    close = [name for name in known if name.casefold().startswith(typed.casefold().zfill(2))]
    close += difflib.get_close_matches(typed.casefold(), known, n=1)
    return f"Did you mean {close[0]!r}?" if close else f"These exist: {', '.join(known)}."
