"""Assignments that were set with release 2a4ae26 keep their numbers and their marks."""

import json

import pytest

from course_tools.assignments import answer_keys, record
from course_tools.assignments.folder import Folder
from tests import effort
from tests.grading.answers.desk import FORMAT_1, Grader, scores
from tests.grading.answers.record_release import HERE, fill, numbers
from tests.grading.classroom import needs_sandbox

pytestmark = [needs_sandbox, pytest.mark.heavy]

FOLDER = Folder(HERE, "all")
STORED = json.loads((HERE / "marks.json").read_bytes())
_AFTER_AN_ERROR = ["write-wins-by-id", "gain-in-points", "review-the-draft", "read-sklearn-array"]
DIFFERENT = {
    # Corrected: the exact interval is accepted too, and here its lower end is 0.87099.
    "s2": {"interval-near-the-top": 1},
    # Held where they got 0: the next answer defines a right function of the same name.
    **{student: {"perfect-precision": None} for student in ("s3", "s5", "s7")},
    # Held where they got 0: an import fails, and these notebooks have no saved outputs.
    **{student: dict.fromkeys(_AFTER_AN_ERROR) for student in ("s4", "s6")},
}
"""Today's mark, by student and question, wherever it is not the release's."""


@pytest.mark.slow
def test_every_student_sees_the_same_numbers():
    keys = answer_keys.load(FOLDER, record.load(FOLDER))
    changed = {}
    for student, stored in STORED.items():
        for item in keys.record.items:
            before, now = (
                stored[item.id]["numbers"],
                numbers(keys.asked(item, student).shown.prompt),
            )
            if before != now:
                changed[item.id] = (before, now)
    assert not changed


@pytest.mark.parametrize("student", list(STORED)[: effort.share(usual=1, all=len(STORED))])
def test_every_exercise_gets_the_same_mark(student):
    grader, stored = Grader(HERE, "all"), STORED[student]
    data = fill(FOLDER.source, student, [each["answer"] for each in stored.values()])
    marks = dict(zip(stored, scores(grader(data)), strict=True))
    differing = {id: mark for id, mark in marks.items() if mark != stored[id]["mark"]}
    assert differing == DIFFERENT.get(student, {})


def test_the_stored_notebooks_with_an_own_question_and_a_written_one(old_grader):
    right, wrong = (
        old_grader((FORMAT_1 / "in" / name).read_bytes()) for name in ("s001.ipynb", "s002.ipynb")
    )
    assert (scores(right), scores(wrong)) == ([1, 2, 4, 8, None], [0, 0, 0, 0, 0])
    assert [verdict.outcome for verdict in wrong.verdicts] == ["mistake"] * 4 + ["blank"]
