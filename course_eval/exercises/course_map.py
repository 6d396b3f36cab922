"""A student's progress through the whole course, and what they should do next."""

import os
from pathlib import Path
from urllib.parse import quote

from course_eval.exercises import registry
from course_eval.exercises.outline import Chapter, Course
from course_eval.exercises.standing import GUEST, STATES, Standing

MARKS = dict(zip(STATES, "○✗✓✓", strict=True))
_AT_ANY_TIME = ("review", "glossary")


def overview(course: Course, record: Standing, student: str) -> list[str]:
    """Paragraphs of Markdown: the count, "Next", and a row for each notebook with exercises."""
    chapters = [each for each in course.chapters() if each.name not in _AT_ANY_TIME]
    rows, unfinished = ["| Lesson | Solved | Exercises |", "| :-- | --: | :-- |"], []
    solved: dict[str, bool] = {}
    in_rows = 0
    for each in chapters:
        ids = list(each.exercises)
        if course.source is None and isinstance(each.lesson, int):
            edition = record.editions.get(str(each.lesson)) or None
            ids = list(registry.of_edition(each.lesson, edition))
        solved |= {id: record.state(student, id).startswith("solved") for id in ids}
        in_rows += len(ids)
        if (done := sum(solved[id] for id in ids)) < len(ids):
            unfinished.append(each)
        if ids:
            marks = " ".join(MARKS[record.state(student, id)] for id in ids)
            rows.append(f"| {link(course, each)} | {done} of {len(ids)} | {marks} |")
    others = ", ".join(_code(name) for name in record.work if name not in (student, GUEST))
    total = f"{sum(solved.values())} of {len(solved)} solved"
    return [
        f"**The whole course, for {_code(student)}: {total}**",
        f"**Next:** {_next(course, chapters, record.last_lesson, unfinished)}.",
        "\n".join(rows),
        "An exercise that is in two notebooks counts once." if in_rows > len(solved) else "",
        f"This folder also holds the progress of {others}." if others else "",
    ]


def _code(text: str) -> str:
    """As typed, whatever Markdown it holds. An id has no spaces."""
    ticks = "`" * (text.count("`") + 1)
    return f"{ticks} {text} {ticks}" if "`" in text else f"`{text}`"


def _next(
    course: Course, chapters: list[Chapter], last: int | str, unfinished: list[Chapter]
) -> str:
    """Onwards from the last lesson worked on, since a route may leave out earlier ones.

    Nothing tells when a notebook without exercises is done, such as a project. So it is offered
    once, after the lesson before it.
    """
    uncounted = [each for each in chapters if each.lesson is None or not each.exercises]
    if not unfinished:
        rest = ", ".join(link(course, each) for each in uncounted)
        return "you have solved every exercise" + (f". There is also {rest}" if rest else "")
    at = next((at for at, each in enumerate(chapters) if each.lesson == last), 0)
    step = next((each for each in chapters[at:] if each in unfinished), unfinished[0])
    words = "solve this lesson's exercise" if step.lesson == 0 else link(course, step)
    offered = [x for x in chapters[at + 1 : at + 2] if x in uncounted and x != step]
    if offered and chapters[at] not in unfinished:
        return f"{link(course, offered[0])}, or {words}"
    return words


def link(course: Course, chapter: Chapter) -> str:
    """A Markdown link to the student's copy. From the folder `newer`, it is to the new version."""
    own = max(
        Path().glob(f"{chapter.name}.{'[0-9a-f]' * 8}.ipynb"),
        key=os.path.getmtime,
        default=Path(os.path.relpath(course.folder / f"{chapter.name}.ipynb")),
    )
    return f"[{chapter.title.replace('|', '&#124;')}]({quote(own.as_posix())})"
