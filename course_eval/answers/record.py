"""The record that is saved with an output: what was shown or given, and never a verdict."""

import json
from collections.abc import Sequence
from dataclasses import asdict, dataclass, field, replace
from functools import lru_cache
from typing import Any, Literal

from course_eval.answers import challenge_form
from course_eval.exercises.dice import student_key
from course_eval.exercises.observe import Observation, received

MIME = "application/vnd.course-eval.answers+json"
VERSION = 1


@dataclass(frozen=True)
class AnswerRecord:
    """One call's word on one question. docs/marking.md describes the fields."""

    call: Literal["show", "confirm", "listed", "variable"]
    """The closing list saves the last two: the answer that it lists, and the variable's value."""
    question: int
    student: str
    """Whose numbers were on show."""
    assignment: str = ""
    kernel: str = ""
    counter: int = 0
    observed: Observation = field(default_factory=lambda: {"form": "blank"})
    source: Sequence[str] = ()
    """The statements that made the answer, as they were run."""
    tried: Sequence[str] = ()
    """Every other statement with which this kernel has answered the question."""
    libraries: Sequence[str] = ()
    """The scoring libraries' functions that a function called."""
    earlier_ids: Sequence[str] = ()
    """Other ids, with other numbers, for which this same answer was confirmed before."""


def to_output(records: Sequence[AnswerRecord]) -> dict[str, Any]:
    """The records as text inside JSON, since a browser would round a long integer and lose NaN."""
    return {"version": VERSION, "records": json.dumps([asdict(each) for each in records])}


def from_output(output: Any) -> list[AnswerRecord]:
    """The records in what `to_output` gave. Raises ValueError for anything else."""
    match output:
        case {"version": int(version), "records": str(text)} if version == VERSION:
            try:
                return [_checked(each) for each in json.loads(text)]
            except (TypeError, RecursionError, OverflowError):
                pass
    raise ValueError("These are not records that this release can read.")


def _checked(data: Any) -> AnswerRecord:
    record = AnswerRecord(**data)
    lists = (record.source, record.tried, record.libraries, record.earlier_ids)
    texts = [record.student, record.assignment, record.kernel, *(x for xs in lists for x in xs)]
    if (
        record.call not in ("show", "confirm", "listed", "variable")
        or not all(type(number) is int for number in (record.question, record.counter))
        or not all(type(each) is list for each in lists)
        or not all(type(each) is str for each in texts)
    ):
        raise TypeError
    "".join(texts).encode("utf-8")  # half a surrogate pair could be written to no page
    ids = [student_key(id)[:200] for id in (record.student, *record.earlier_ids)]
    observed = _observation(json.dumps(record.observed))
    return replace(record, student=ids[0], earlier_ids=ids[1:], observed=observed)


@lru_cache(maxsize=1_000)
def _observation(text: str) -> Observation:
    """Checked once, though a notebook has it three times and most of the class has the same."""
    data = json.loads(text)
    return challenge_form.received(data) or received(data)
