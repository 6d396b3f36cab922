"""What runs on Gradescope, in /autograder: from one submission to results/results.json."""

import sys
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from course_eval.answers.challenge_form import KINDS
from course_tools.assignments import answer_keys
from course_tools.assignments import record as records
from course_tools.assignments.answer_keys import Keys
from course_tools.assignments.folder import Folder
from course_tools.assignments.record import RECORD, Item
from course_tools.grading.answers.judge import judge_class
from course_tools.grading.answers.verdict import JudgedNotebook, Verdict
from course_tools.grading.marks import credit
from course_tools.grading.marks.mark import Mark, automatic
from course_tools.grading.reports import pages
from course_tools.grading.submissions import identity, senders
from course_tools.grading.submissions.class_list import ClassList
from course_tools.grading.submissions.collect import collect
from course_tools.storage import read_json, write_json

HELD = "HELD"
"""Starts the name of each test that a marker must look at."""


def load(root: Path) -> Keys:
    (path,) = root.glob(f"source/course/records/*/{RECORD}")
    folder = Folder(path.parents[2], path.parent.name)
    return answer_keys.load(folder, records.load(folder), labels=False)


def results(root: Path) -> dict[str, Any]:
    """The content of results.json. Only its first test is shown before grades are published."""
    keys = load(root)
    result, doubts = _judge(root, keys)
    shares = credit.read(keys.folder, keys.record)
    marks = [automatic(verdict, shares) for verdict in result.verdicts]
    marked = [x for x in enumerate(marks, start=1) if x[1].verdict.item.kind not in KINDS]
    tests = [_question(number, mark, result, doubts) for number, mark in marked]
    return {
        "visibility": "after_published",
        "stdout_visibility": "hidden",
        "tests": [_receipt(result, doubts), *(tests if marks else [_unmarked(keys.record.items)])],
    }


def _judge(root: Path, keys: Keys) -> tuple[JudgedNotebook, list[str]]:
    """The verdicts on the file that counts, and each doubt about it, for the student to read."""
    sender = senders.from_gradescope(read_json(root / "submission_metadata.json")["users"])
    try:
        uploads = collect(keys, [root / "submission"], sender)
    except ValueError:
        return JudgedNotebook(problem="Hand in the notebook, as one .ipynb file."), []
    judged = judge_class(keys, {each.name: each.notebook for each in uploads if each.notebook})
    typed = {name: result.student for name, result in judged.items()}
    uploads = [replace(each, typed_id=typed.get(each.name, "")) for each in uploads]
    found = [each for each in identity.identify(uploads, ClassList(), {}) if not each.aside]
    usable = [each for each in found if not each.problem]
    if len(usable) != 1:
        several = [f"{each.upload.name} may be the one that you mean." for each in usable]
        problems = several or [f"{each.upload.name}: {each.problem}" for each in found]
        return JudgedNotebook(problem="\n".join([*problems[:10], "Hand in one notebook."])), []
    return judged[usable[0].upload.name], list(usable[0].doubts)


def _receipt(result: JudgedNotebook, doubts: list[str]) -> dict[str, Any]:
    """What the student sees at once. Nothing in it depends on whether an answer is right."""
    faults = [result.problem, *doubts, result.id_doubt]
    faults += [
        f"Question {number}: {fault}"
        for number, verdict in enumerate(result.verdicts, start=1)
        if (fault := _fault(verdict)) and (result.cells or verdict.item.points)
    ]
    faults = list(filter(None, faults))
    lines = [f"This notebook has the numbers of {result.student}."] if result.student else []
    if faults:
        lines += [*faults, "You can mend this, save the notebook, and hand it in again."]
    else:
        lines.append("Every question has an answer that can be read.")
    if any(verdict.item.kind in KINDS for verdict in result.verdicts):
        lines.append("Only their form is checked here. Your instructor scores the predictions.")
    else:
        lines.append("Your marks will be here when grades are published.")
    return {
        "name": "Your submission",
        "score": 0,
        "max_score": 0,
        "status": "failed" if faults else "passed",
        "output": "\n".join(lines),
        "output_format": "text",
        "visibility": "visible",
    }


def _fault(verdict: Verdict) -> str:
    if verdict.item.kind == "predictions":  # with no labels here, a hold is for the form alone
        return verdict.held and f"{verdict.item.title}: {verdict.held}."
    if verdict.outcome == "blank" and verdict.held:
        return "No answer is saved. Run all the cells, and see that none stops with an error."
    return {
        "blank": "Not answered.",
        "failed": "The code failed. Run it, and read the error.",
        "unreadable": "The answer could not be read. Run its cell, and read the note under it.",
    }.get(verdict.outcome, "")


def _question(number: int, mark: Mark, result: JudgedNotebook, doubts: list[str]) -> dict[str, Any]:
    """A question's test. Gradescope has no empty mark, so one that is held has 0 and a flag."""
    item = mark.verdict.item
    name = f"Question {number}: {item.title}"
    held = [mark.waiting] if mark.doubted else []
    if item.kind == "written":  # its points are in the outline
        name, score = f"{name} (marked by hand, out of {item.points:g})", 0.0
    elif doubts and mark.score is not None:
        held, score = [*doubts, f"On those numbers it earns {mark.score:g}."], 0.0
    else:
        score = mark.score or 0
    return {
        "name": f"{HELD}. {name}" if held else name,
        "score": score,
        "max_score": 0 if item.kind == "written" else item.points,
        **({"status": "failed"} if held else {}),
        "output": pages.one_answer(mark, result, " ".join(held)),
        "output_format": "html",
        "visibility": "after_published",
    }


def _unmarked(items: Sequence[Item]) -> dict[str, Any]:
    points = sum(item.points for item in items if item.is_drawn)
    name = f"{HELD}. Nothing could be marked"
    return {"name": name, "score": 0, "max_score": points, "visibility": "after_published"}


def main() -> None:
    if "--check" in sys.argv:
        load(Path.cwd())
    else:
        write_json(Path("results", "results.json"), results(Path.cwd()))


if __name__ == "__main__":
    main()
