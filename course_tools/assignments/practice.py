"""Keeps the instructor's own questions for practice or for marks, and never for both."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from course_eval.exercises import outline
from course_eval.text import listing
from course_tools.assignments.record import RECORD, Item, own_questions
from course_tools.assignments.selection import Selection
from course_tools.storage import read_json, write_json

GONE_OUT = Path("records", "practice.json")
"""By id, the file of each own question that students have been given with its key."""


def require_private(root: Path, chosen: Selection) -> None:
    """Refuses to set for marks an own question whose key students have, or are to get."""
    listed, gone = _ids(outline.read(root).question_files), _gone_out(root)
    for id in (item.id for item in chosen.items if item.file):
        if id in listed or id in gone:
            how = (
                f"is in {listed[id]}, which {outline.FILE} lists under practice"
                if id in listed
                else f"has gone out for practice, in {gone[id]}"
            )
            raise ValueError(
                f"{id!r} {how}. Students get its key, so it cannot be set for marks. Set a new "
                "question, with another id, from a file that is not for practice."
            )


def require_public(root: Path, files: Sequence[Path]) -> None:
    """Refuses to hand out with its keys a file that may be meant for marks."""
    course = outline.read(root)
    listed = {path.resolve() for path in course.question_files}
    for file in (file for file in files if file.resolve() not in listed):
        marked = sorted(_ids([file]).keys() & _set_for_marks(root))
        if marked or course.source:
            why = f"{listing(marked)} has been set for marks" if marked else "it is not listed"
            raise ValueError(
                f"{file} would go to students with all its keys, and {why}. If it is for practice, "
                f'say so in {outline.FILE}: practice = ["{file.as_posix()}"].'
            )


def remember(root: Path, files: Iterable[Path]) -> None:
    """Notes that these files go out, which still counts once course.toml no longer lists them."""
    if ids := _ids(files):
        write_json(root / GONE_OUT, ids | _gone_out(root))


def _ids(files: Iterable[Path]) -> dict[str, str]:
    return {question.id: file.name for file in files for question in own_questions(file)}


def _gone_out(root: Path) -> dict[str, str]:
    return dict(read_json(root / GONE_OUT)) if (root / GONE_OUT).exists() else {}


def _set_for_marks(root: Path) -> set[str]:
    records = [read_json(path) for path in root.glob(f"records/*/{RECORD}")]
    items = [Item(**x) for each in records if not each.get("practice") for x in each["items"]]
    quizzes = [read_json(path) for path in root.glob("quizzes/*/record.json")]
    return {item.id for item in items if item.file} | {id for x in quizzes for id in x["asked"]}
