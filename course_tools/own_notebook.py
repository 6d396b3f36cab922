"""An instructor's notebook, without what they left in it for themselves."""

import posixpath
import re
from functools import partial
from pathlib import Path
from unicodedata import normalize
from urllib.parse import quote, unquote

import course_eval
from course_eval.bundle import NOTEBOOKS
from course_eval.exercises import outline
from course_eval.exercises.outline import FILE, Course
from course_tools.student_copy import Json, read_lesson, relinked, tags

_KERNEL = {"display_name": "Python 3", "language": "python", "name": "python3"}
_CELL_SETTINGS = ("tags", "editable", "deletable", "jupyter")
_NBGRADER = re.compile(
    r"(?:#+ *|=+ *)BEGIN (SOLUTION|HIDDEN TESTS|MARK SCHEME).*?(END \1[ =]*|\Z)", re.S
)
_COMMENT = re.compile(r"(```+).+?\1|(`+)(?:(?!\n\s*\n).)+?\2|(?P<note><!--.*?-->)", re.DOTALL)
"""Code, in which a comment is shown, or a comment. Only fenced code runs past a blank line."""
_OTHER_LINK = re.compile(
    r"""(<[^<>]*\b(?:src|href)=["']|^\[[^\]^]+\]: +(?=\S+\.\w+$))(?![a-z]+:|#|//)([^"'#\n]+)""",
    re.MULTILINE,
)
"""The target in an HTML tag, or in the line that defines a Markdown reference."""
_TYPED_ID = re.compile(r"""^(student_id *= *)((["']).*?\3|\d+)""", re.MULTILINE)
_CALL = re.compile(r"""\w+\.check\(|workbook\.predict\(["'][^"']+""")
_ASKS = re.compile(r"^(\w+) *=.*\n+\w+\.check\(\1\)|^workbook\.predict\(", re.MULTILINE)
_REMARK = re.compile(r'""".*?"""|#[^\n]*', re.DOTALL)
_OWN_WORDS = "*Click here, press Enter, and write your two sentences.*"


def placed(name: str) -> str:
    """Where a practice file lies in a student's folder, whose notebooks are at the top."""
    return name.removeprefix("notebooks/")


def our_file(name: str) -> Path:
    """Where the module or page of ours would be that has this path from the project's root."""
    package = name.startswith("course_eval/")
    return (Path(course_eval.__file__).parents[1] if package else NOTEBOOKS.parent) / name


def cleaned(course: Course, name: str) -> Json:
    """The notebook with no solution, answer, output, id or hidden note, and with links that work.

    Its metadata goes too, since that can hold the state of widgets, or a kernel that students lack.
    """
    where, ours = f"notebooks/{name}.ipynb", outline.our_notebook(name)
    try:
        notebook = read_lesson(course.original(name))
    except (ValueError, KeyError, TypeError):
        raise ValueError(f"{where} is damaged. Open it in JupyterLab, and save it.") from None
    cells = read_lesson(ours)["cells"] if ours.exists() else []
    blanks = {_role(x): x["source"] for x in cells if x["cell_type"] == "code"}
    link = partial(_target, course, where, (*course.notebooks, *outline.our_notebooks()))
    # `navigation` takes the link from a lesson that is left out, but only from Markdown's own form.
    within = partial(_target, course, where, course.notebooks)
    for cell in notebook["cells"]:
        text = _NBGRADER.sub(lambda x: "..." if x[1] == "SOLUTION" else "", cell["source"])
        if cell["cell_type"] == "code":
            text = _unanswered(_TYPED_ID.sub(r'\1""', text), cell, blanks, where)
        elif "own-words" in tags(cell):
            text = _OWN_WORDS
        else:
            text = relinked(_COMMENT.sub(lambda x: "" if x["note"] else x[0], text), link)
            text = _OTHER_LINK.sub(lambda x: x[1] + (within(x[2]) or "#"), text)
        settings = {key: x for key, x in cell["metadata"].items() if key in _CELL_SETTINGS}
        cell.update(source=text, metadata=settings)
        if pictures := cell.get("attachments"):  # Jupyter keeps one whose link has been deleted
            cell["attachments"] = {k: x for k, x in pictures.items() if k in unquote(text)}
    return notebook | {"metadata": {"kernelspec": _KERNEL}}


def _role(cell: Json) -> str:
    """What tells an answer's cell from the others in its lesson, whatever is typed in it."""
    return " ".join(_CALL.findall(cell["source"])) or str(cell.get("id"))


def _gaps(code: str) -> int:
    return _REMARK.sub("", code).count("...")


def _unanswered(code: str, cell: Json, blanks: dict[str, str], where: str) -> str:
    """The code, or our own cell again if the instructor has filled in any of its gaps."""
    if _gaps(code) < _gaps(blank := blanks.get(_role(cell), "")):
        return blank
    if _gaps(code) or not ({"answer", "prediction"} & set(tags(cell)) or _ASKS.search(code)):
        return code
    raise ValueError(
        f"{where} would give an answer away, in the cell that starts {code.strip()[:40]!r}. "
        'Put ... in the answer\'s place, or tag the cell "solution" to leave it out.'
    )


def _target(course: Course, where: str, notebooks: tuple[str, ...], typed: str) -> str | None:
    """Where a link leads in the student's folder, or None if its words are to stand alone."""
    path = posixpath.normpath(posixpath.join("notebooks", unquote(typed)))
    name = normalize("NFC", posixpath.basename(path))
    if name.endswith(".ipynb"):
        return quote(name) if name.removesuffix(".ipynb") in notebooks else None
    for listed in course.practice:
        if listed in (path, placed(path)):
            return quote(placed(listed))
    path = path.removeprefix("notebooks/reading/")  # in a notebook taken from a student's folder
    if path.startswith(("course_eval/", "docs/")) and our_file(path).is_file():
        return f"../{path}"
    if path.startswith("course_eval/"):  # a module that has moved since the lesson was copied
        return None
    raise ValueError(
        f"{where} links to {typed}, which students would not have. To send it, put it in this "
        f'folder and add "{path}" to practice in {FILE}. If it is private, remove the link.'
    )
