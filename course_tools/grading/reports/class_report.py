"""report.html: what to teach again, how the class did, and what needs the instructor."""

import math
import statistics
from collections import Counter
from collections.abc import Sequence
from typing import Any

from course_eval.answers.challenge_form import KINDS
from course_eval.bundle import NOTEBOOKS
from course_eval.exercises import registry
from course_tools.assignments.record import Item, Record
from course_tools.grading.marks.class_marks import Change
from course_tools.grading.marks.mark import Mark
from course_tools.grading.reports import pages
from course_tools.grading.reports.mistakes import MistakeCount
from course_tools.grading.reports.rows import GradeRow
from course_tools.storage import read_json

_GROUPS = ("Full marks", "Some marks", "No marks", "Not answered", "Waiting")


def page(
    record: Record, rows: Sequence[GradeRow], made: list[MistakeCount], changes: list[Change]
) -> str:
    marks = [row.work.marks for row in rows if row.work and row.work.marks]
    return pages.render(
        "report.html",
        record=record,
        counts=Counter(row.status for row in rows),
        students=len(marks),
        lessons={item: _lesson(item) for item in record.items},
        mistakes=made,
        questions=_questions(marks),
        scores=_scores(record, marks),
        attention=[row for row in rows if row.needs_attention and row.work],
        missing=[row.person for row in rows if not row.work],
        late=dict.fromkeys(row.person for row in rows if row.late and row.status != "set aside"),
        changes=changes,
    )


def _lesson(item: Item) -> str:
    if item.file or not item.is_drawn:
        return "The challenge" if item.kind in KINDS else "Your own question"
    if item.kind == "case":
        return "The cases"
    number = next(n for n, bank in registry.by_lesson().items() if item.id in {q.id for q in bank})
    path = min(NOTEBOOKS.glob(f"{number:02}_*.ipynb"))
    title = "".join(read_json(path)["cells"][0]["source"]).split("\n")[0].lstrip("#0123456789.:· ")
    return f"Lesson {number:02}: {title}"


def _group(mark: Mark) -> str:
    if mark.score is None:
        return "Waiting"
    if mark.score:
        return "Full marks" if mark.score >= mark.verdict.item.points else "Some marks"
    return "Not answered" if mark.verdict.outcome == "blank" else "No marks"


def _questions(marks: Sequence[Sequence[Mark]]) -> list[tuple[Item, Any]]:
    """Each question with its count in each group, the hardest first."""

    def ease(column: Sequence[Mark]) -> float:
        scores = [mark.score for mark in column if mark.score is not None]
        points = column[0].verdict.item.points
        return statistics.mean(scores) / points if scores and points else math.inf

    found = []
    columns = (each for each in zip(*marks, strict=True) if each[0].verdict.item.points)
    for column in sorted(columns, key=ease):
        counts = Counter(map(_group, column))
        found.append((column[0].verdict.item, {name: counts[name] for name in _GROUPS}))
    return found


def _scores(record: Record, marks: Sequence[Sequence[Mark]]) -> dict[str, Any] | None:
    """The spread of the totals. They leave out a written question until all of it is marked."""
    waiting = {mark.verdict.item for each in marks for mark in each if mark.score is None}
    items = [item for item in record.items if item.kind != "written" or item not in waiting]
    scores = [[mark.score for mark in each if mark.verdict.item in items] for each in marks]
    totals = [sum(filter(None, each)) for each in scores if each and None not in each]
    if not totals:
        return None
    most = sum(item.points for item in items)
    step = math.ceil(most / 10) or 1
    counts = Counter(int(total // step) * step for total in totals)
    return {
        "students": len(totals),
        "most": most,
        "partial": len(items) < len(record.items),
        "mean": statistics.mean(totals),
        "median": statistics.median(totals),
        "step": step,
        "bins": {low: counts[low] for low in range(0, int(max(most, *totals)) + 1, step)},
    }
