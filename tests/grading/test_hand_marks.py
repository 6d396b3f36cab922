"""Random histories of resubmitting, marking by hand and grading, against a marker's own notes."""

import random
from dataclasses import replace

import pytest

from course_tools.assignments.record import Item
from course_tools.grading.answers.verdict import Verdict
from course_tools.grading.marks.credit import Credit
from course_tools.grading.marks.gradebook import MarkBox
from course_tools.grading.marks.history import PastAnswer
from course_tools.grading.marks.mark import Grounds, decide
from tests import effort

ITEM = Item("q", "Q", "number", 4)
AUTOMATIC = {"right": 4, "wrong": 0, "mistake": 1, "held": None}
CREDIT = Credit({("q", "slip"): 0.25})


def verdict(answer, **more):
    outcome, held = ("wrong", "two values") if answer == "held" else (answer, "")
    mistake = "slip" if answer == "mistake" else None
    return replace(Verdict(ITEM, outcome, "", answer, "", mistake=mistake, held=held), **more)


@pytest.mark.parametrize("seed", range(effort.share(quick=20, usual=100, all=1000)))
def test_a_mark_or_comment_counts_for_just_the_answer_that_the_marker_saw(seed):
    rng = random.Random(seed)
    box, past, answer, seen = MarkBox(), PastAnswer(), "wrong", None
    for step in range(30):
        mark, box, past = decide(verdict(answer), box, past, Grounds(CREDIT, 0, answer))
        if (box.manual is not None or box.comment) and seen != answer:
            assert (mark.score, mark.comment, box.flagged) == (None, "", True)
        else:
            score = AUTOMATIC[answer] if box.manual is None else box.manual
            assert (mark.score, mark.comment) == (score, box.comment)
        action = rng.choice(["mark", "comment", "nothing"])
        if action == "mark":
            box, seen = replace(box, manual=rng.randint(0, 4), flagged=False), answer
        elif action == "comment":  # which does not confirm a mark that is waiting
            seen = answer if box.manual is None else seen
            box = replace(box, comment=f"comment {step}")
        if rng.random() < 0.5:
            answer = rng.choice(list(AUTOMATIC))


def test_only_a_new_notebook_or_a_corrected_key_lowers_a_right_answer_without_a_hold():
    _, box, past = decide(verdict("right"), MarkBox(), PastAnswer(), Grounds(CREDIT, 0, "first"))
    cases = [(0, "first"), (2, "first"), (0, "second")]
    scores = [decide(verdict("wrong"), box, past, Grounds(CREDIT, *now))[0].score for now in cases]
    assert scores == [None, 0, 0]


def test_two_wrong_values_are_held_only_if_their_credit_differs():
    both = verdict("wrong", rival_mistakes=("slip",))
    marks = [decide(both, MarkBox(), PastAnswer(), Grounds(c, 0, "x")) for c in (Credit(), CREDIT)]
    assert [mark.score for mark, *_ in marks] == [0, None]
