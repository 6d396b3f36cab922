"""Writes the students' folder of an instructor's course, and a zip that is safe to send again."""

import zipfile
from pathlib import Path

from course_eval.bundle import NOTEBOOKS
from course_eval.exercises import outline, registry
from course_eval.exercises.outline import FILE, HANDOUT, Course
from course_eval.text import plural, series
from course_tools import console, replaced, storage
from course_tools.assignments.practice import remember
from course_tools.assignments.record import own_questions
from course_tools.course import handout
from course_tools.lab import copy_lessons
from course_tools.rendering import zipped

_PRIVATE = ("notebooks", "records", "quizzes", "grades", "marks", "previews", "gradescope")
_README = f"""\
The course is in the file {HANDOUT}. In a terminal, in this folder, run

    course-eval lab

That writes the notebooks here, and opens them. Use the same command to carry on later.

If you already have a folder for this course, move {HANDOUT} into it in place of the old one,
and run the command there. Keep that folder: your work in it stays as it is.
"""


def hand_out(root: Path, folder: Path) -> None:
    """Write FOLDER and FOLDER.zip. Nothing is written if the course has a fault."""
    course, place = outline.read(root), folder.resolve()
    if course.handed_out:
        raise ValueError(f"This folder is a handout. Run the command beside your {FILE}.")
    private = any(place.is_relative_to(root.resolve() / x) for x in _PRIVATE) or place == NOTEBOOKS
    if private or root.resolve().is_relative_to(place) or (folder / FILE).exists():
        raise ValueError(f"{folder} holds your own files. Name another folder for the students.")
    if folder.is_file() or folder.suffix == ".zip":
        raise ValueError(f"{folder} is a file's name. Name a folder: its zip is written beside it.")
    packed = place.with_name(f"{place.name}.zip")
    if packed.exists() and not _is_ours(packed):
        raise ValueError(f"{packed} is not a handout, and would be replaced. Move it elsewhere.")
    content = handout(course)
    _try_questions(course)
    remember(root, course.question_files)
    storage.write(folder / HANDOUT, content)
    for notice in copy_lessons(folder):
        console.say(notice)
    # It holds no file that a student works in, so unpacking it can overwrite none.
    storage.write(packed, zipped([(HANDOUT, content), ("README.txt", _README)]))
    _summarise(course, packed)


def _is_ours(packed: Path) -> bool:
    if not zipfile.is_zipfile(packed):
        return False
    with zipfile.ZipFile(packed) as archive:
        return archive.namelist() == [HANDOUT, "README.txt"]


def _try_questions(course: Course) -> None:
    """Refuses now what would otherwise fail in front of a student."""
    own = {path: own_questions(path) for path in course.question_files}
    homes: dict[str, Path | None] = {q.id: path for path in own for q in own[path]}
    asked = [(x.name, *exercise) for x in course.chapters() for exercise in x.exercises.items()]
    asked += [
        (path.name, q.id, path.name) for path in own for q in own[path] if q.kind != "written"
    ]
    for where, id, file in asked:
        try:
            path = course.locate(file) if file else None
            if homes.get(id, path) != path:
                raise ValueError(
                    f"the id is also in {homes[id]}. Say which with file=, or rename it."
                )
            known = registry.versions(id, own[path] if path else None)
            if path:
                registry.require_fair(known, max(known))
        except Exception as error:  # an instructor's own code may raise anything
            raise ValueError(f"In {where}, {id!r} fails: {console.cause(error)}") from error


def _summarise(course: Course, packed: Path) -> None:
    own = [f"notebooks/{name}.ipynb" for name in course.own_notebooks] + list(course.practice)
    yours = f"Of your own files it has {series(own)}." if own else "It has no file of your own."
    if course.source is None:
        console.say(f"There is no {FILE} in this folder, so the handout has our whole course.")
    console.say(f"{course.title}: {plural(len(course.notebooks), 'notebook')}. {yours}")
    console.say(f"Send students {packed.name}. A later one leaves their work as it is.")
    if course.source and (changed := list(replaced.changed(course.folder))):
        console.say(
            f"We have changed {series(changed)}, which you replaced: see course-eval changes."
        )
