"""The bank, and an instructor's own file, draw what release 2a4ae26 drew."""

import json
from pathlib import Path

import pytest

from course_eval.exercises import registry
from tests import effort
from tests.exercises.released import OWN, SIZES, digest

RELEASED = json.loads(Path(__file__).with_name("released.json").read_bytes())


@pytest.mark.parametrize("entry", RELEASED)
def test_numbers_cases_and_keys_are_those_of_the_release(entry):
    size = effort.share(usual=0, all=1)
    assert digest(entry, SIZES[size]) == RELEASED[entry].split()[size]


@pytest.mark.parametrize("question", OWN, ids=lambda q: f"{q.id} {q.version}")
def test_an_instructors_old_questions_are_still_judged(question):
    """One has inputs named `step` and `steps`, as are the methods that mark a step."""
    for student in range(20):
        variant = registry.variant(
            registry.versions(question.id, OWN), question.version, student, 0
        )
        assert variant.judge(variant.shown.observe(variant.key)).correct
        for (wrong, *_), feedback in variant.diagnoses:
            assert feedback.mistake in variant.judge(variant.shown.observe(wrong)).causes
