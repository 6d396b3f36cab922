"""A course's notebooks and files as they may go to students, for `lab`, `handout` and `site`."""

import json
import re

from course_eval.exercises import outline
from course_eval.exercises.outline import FILE, Course
from course_tools.navigation import fit
from course_tools.own_notebook import cleaned, placed
from course_tools.rendering import zipped
from course_tools.student_copy import Json, as_saved, read_lesson

MOST_MEGABYTES = 200
_QUESTION_FILE = re.compile(r"""(?m)^[^#\n]*?\bfile *= *["']([^"']+\.py)["']""")


def notebooks(course: Course) -> dict[str, Json]:
    """By name and in order, without solutions or outputs, and with links only within the course."""
    if course.source is None or course.handed_out:
        return {name: read_lesson(course.original(name)) for name in course.notebooks}
    found = {name: _checked(course, name) for name in course.notebooks}
    chapters = [outline.chapter(name, notebook) for name, notebook in found.items()]
    return {each.name: fit(found[each.name], each, chapters, course.title) for each in chapters}


def _checked(course: Course, name: str) -> Json:
    if name not in course.own_notebooks:
        return read_lesson(course.original(name))
    notebook = cleaned(course, name)
    code = "\n".join(cell["source"] for cell in notebook["cells"] if cell["cell_type"] == "code")
    for file in _QUESTION_FILE.findall(code):
        if course.locate(file) not in course.question_files:
            raise ValueError(
                f"notebooks/{name}.ipynb sets a question from {file}, which is not listed under "
                f"practice in {FILE}. List it only if students may read its keys."
            )
    return notebook


def practice(course: Course) -> dict[str, bytes]:
    """The instructor's files that go out, by their place in a student's folder."""
    sizes = ((course.folder / name).stat().st_size for name in course.practice)
    if not course.handed_out and sum(sizes) > MOST_MEGABYTES * 10**6:
        raise ValueError(f"The files under practice in {FILE} may hold {MOST_MEGABYTES} MB in all.")
    source = course.source or course.folder
    return {placed(name): (source / name).read_bytes() for name in course.practice}


def handout(course: Course) -> bytes:
    """The file course.handout, from which `lab` fills a student's folder."""
    files = practice(course)
    settings = {"title": course.title, "notebooks": course.notebooks, "practice": list(files)}
    lines = [f"{key} = {json.dumps(x, ensure_ascii=False)}\n" for key, x in settings.items()]
    own = {f"notebooks/{name}.ipynb": as_saved(x) for name, x in notebooks(course).items()}
    return zipped([(FILE, "".join(lines)), *own.items(), *files.items()])
