"""A course's notebooks and files as they may go to students, for `lab`, `handout` and `site`."""

import json
from pathlib import Path

from course_eval.exercises import outline
from course_eval.exercises.outline import Course
from course_tools import storage
from course_tools.navigation import fit
from course_tools.rendering import zipped
from course_tools.student_copy import Json, as_saved, read_lesson


def placed(name: str) -> str:
    """Where a practice file lies in a student's folder, whose notebooks are at the top."""
    return name.removeprefix("notebooks/")


def notebooks(course: Course) -> dict[str, Json]:
    """By name and in order, without solutions or outputs, and with links only within the course."""
    found = {name: read_lesson(course.original(name)) for name in course.notebooks}
    if course.source is None or course.handed_out:
        return found
    chapters = [outline.chapter(name, notebook) for name, notebook in found.items()]
    return {each.name: fit(found[each.name], each, chapters) for each in chapters}


def practice(course: Course) -> dict[str, bytes]:
    """The instructor's files that go out, by their place in a student's folder."""
    source = course.source or course.folder
    return {placed(name): (source / name).read_bytes() for name in course.practice}


def handout(course: Course) -> bytes:
    """The file course.handout, from which `lab` fills a student's folder."""
    files = practice(course)
    settings = {"title": course.title, "notebooks": course.notebooks, "practice": list(files)}
    lines = [f"{key} = {json.dumps(x, ensure_ascii=False)}\n" for key, x in settings.items()]
    own = {f"notebooks/{name}.ipynb": as_saved(x) for name, x in notebooks(course).items()}
    return zipped([(outline.FILE, "".join(lines)), *own.items(), *files.items()])


def stage(course: Course, folder: Path) -> list[Path]:
    """The notebooks in order, written into an empty folder with all that they need to run there."""
    texts = {folder / f"{name}.ipynb": as_saved(x) for name, x in notebooks(course).items()}
    files = {folder / name: content for name, content in practice(course).items()}
    if course.source is not None:
        files[folder / outline.HANDOUT] = handout(course)
    for path, content in (texts | files).items():
        storage.write(path, content)
    return list(texts)
