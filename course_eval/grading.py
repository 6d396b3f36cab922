"""An assignment as a student's notebook sees it: the questions, and no way to check an answer."""

import reprlib
from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

from course_eval.answers import format_1, pool
from course_eval.answers.challenge_form import KINDS, ChallengeForm
from course_eval.answers.libraries import scorers_called
from course_eval.answers.record import AnswerRecord
from course_eval.answers.recorder import Recorder, kernel_shell
from course_eval.exercises import limits
from course_eval.exercises.dice import student_key
from course_eval.exercises.feedback import Feedback, Note
from course_eval.exercises.observe import Observation
from course_eval.exercises.variant import Shown
from course_eval.text import plural

__all__ = ["open_assignment"]

FORMAT = 2
"""The version of both the stored assignment and the call in the released notebook."""

NO_ID = "**Type your student id** between the quotes in the first cell, and run it."
NOT_SHOWN = "Run the cell above first, to see the question with your own numbers."
NOTE_HEADINGS = {
    "answered": "**Readable.**",
    "unreadable": "**Not readable.**",
    "blank": "**Not answered yet.**",
}


class Reading(NamedTuple):
    """How an answer is read, which says nothing of whether it is right."""

    state: str
    """One of NOTE_HEADINGS."""
    message: str
    detail: str = ""
    results: str = ""
    """What a function returned or was predicted, to tell it from another answer."""


def read(shown: Shown, observed: Observation) -> Reading:
    found: Any = shown.read(observed)
    if isinstance(found, Feedback):
        state = "blank" if found.status == "blank" else "unreadable"
        return Reading(state, found.message, found.detail)
    if shown.kind == "function" and found and all("raised" in output for output in found):
        return Reading("unreadable", "Calling it raises an error.", found[0]["raised"])
    results = "" if shown.kind == "number" else repr(found)  # a float's last digits are noise
    return Reading("answered", shown.in_words(found), results=results)


class Assignment:
    """Shows each question with one student's numbers, and says how an answer will be read.

    ``wording`` takes a question's number and an id. ``variables`` has each question's.
    """

    def __init__(
        self,
        wording: Callable[[int, str], Shown],
        variables: Sequence[str],
        recorder: Recorder | None = None,
        seconds: float = limits.SECONDS,
    ) -> None:
        self._wording, self._variables = wording, dict(enumerate(variables, start=1))
        self._recorder, self._seconds = recorder, seconds
        self._shown: dict[int, tuple[str, Shown]] = {}
        self._confirmed: dict[int, tuple[AnswerRecord, Reading]] = {}

    def show(self, number: int, student_id: object) -> Note:
        """The question with this student's numbers."""
        if note := self._no_such(number):
            return note
        try:
            student = student_key(student_id)
        except (TypeError, ValueError):
            return self._saved(NO_ID)
        shown = self._wording(int(number), student)
        self._shown[number] = student, shown
        whose = "Your id is" if shown.kind in KINDS else "These are the numbers for"
        text = f"{shown.prompt}\n\n{whose} `{student}`."
        return self._saved(text, AnswerRecord("show", int(number), student))

    def table(self, number: int) -> Any:
        """A case's predictions as a new DataFrame, or what to do first if it is not on show."""
        return self._shown[number][1].frame() if number in self._shown else Note(NOT_SHOWN)

    def confirm(self, number: int, answer: object = None) -> Note:
        """A note on whether the answer can be read. The last answer confirmed is marked."""
        if note := self._no_such(number):
            return note
        if number not in self._shown:
            return self._saved(NOT_SHOWN)
        record, reading = self._observe("confirm", int(number), answer)
        shown = self._shown[number][1]
        is_drawn = shown.kind not in ("function", *KINDS)
        if self._recorder and reading.state == "answered" and is_drawn:
            ids = self._recorder.earlier_ids(record)
            others = [x for x in ids if self._wording(record.question, x).numbers != shown.numbers]
            record = replace(record, earlier_ids=others)
        if reading.state != "blank":
            self._confirmed[number] = record, reading
        text = f"{NOTE_HEADINGS[reading.state]} {reading.message}"
        if reading.state == "answered":
            later = " Whether it is right is decided when you hand it in."
            text += _warning(record) or ("" if shown.kind in KINDS else later)
        else:
            text += "\n" + "".join(f"\n    {line}" for line in reading.detail.splitlines())
        return self._saved(text, record)

    def summary(self, values: Mapping[str, object], variables: Sequence[str]) -> Note:
        """What would be marked now. ``variables`` has each question's, or '' for a written one."""
        lines, records, answered = [], list[AnswerRecord](), 0
        for number, variable in enumerate(variables, start=1):
            if not variable:
                text = "**Check it yourself.** This cell cannot see a written answer."
            elif number not in self._shown:
                text = "**Not shown yet.** Type your student id, and run all the cells."
            else:
                value = values.get(variable) if variables.count(variable) == 1 else None
                text, is_answered = self._list(number, variable, value, records)
                answered += is_answered
            lines.append(f"- Question {number}: {text}")
        total = plural(sum(map(bool, variables)), "question")
        lead = f"**You have answered {answered} of the {total}** that this cell can check."
        students = [*{pool.numbers_key(id): f"`{id}`" for id, _ in self._shown.values()}.values()]
        if len(students) > 1:
            lead += f" **They were shown for different ids**, {' and '.join(students)}. Use one."
        elif students:
            lead += f" Your student id is {students[0]}."
        return self._saved("\n".join([lead, "", *lines]), *records)

    def _list(
        self, number: int, variable: str, value: object, records: list[AnswerRecord]
    ) -> tuple[str, bool]:
        """A question's line, and whether it counts as answered. Adds its records."""
        held, stored = self._observe("variable", number, value)
        record, reading = self._confirmed.get(number, (held, stored))
        records += [held] if record is held else [replace(record, call="listed"), held]
        if self._wording(number, record.student).numbers != self._shown[number][1].numbers:
            record = replace(record, earlier_ids=[record.student])
        if warning := _warning(record):
            return f"**Check it.** {reading.message}{warning}", False
        text = f"**{reading.state.capitalize()}.**"
        text += "" if reading.state == "blank" else f" {reading.message}"
        if stored.state != "blank" and stored != reading:
            text += f" But `{variable}` now holds something else. Confirm the one that you mean."
        return text, reading.state == "answered"

    def _observe(self, call: Any, number: int, answer: object) -> tuple[AnswerRecord, Reading]:
        student, shown = self._shown[number]
        with scorers_called() as called:
            if isinstance(shown, ChallengeForm):
                from course_eval.answers import predictions  # it needs pandas

                observed = predictions.observed(answer, shown)
            else:
                observed = shown.observe(answer, self._seconds)
        record = AnswerRecord(call, number, student, observed=observed, libraries=sorted(called))
        if self._recorder:
            record = self._recorder.with_code(record, self._variables[number])
        return record, read(shown, observed)

    def _no_such(self, number: object) -> Note | None:
        """What to say if this is no question's number, as when an answer stands in its place."""
        if isinstance(number, Hashable) and number in self._variables:
            return None
        return self._saved(
            f"`show` and `confirm` take a number from 1 to {len(self._variables)}, not "
            f"`{reprlib.repr(number)}`. A written answer goes in its own text cell."
        )

    def _saved(self, text: str, *records: AnswerRecord) -> Note:
        return self._recorder.save(Note(text), records) if self._recorder else Note(text)


def _warning(record: AnswerRecord) -> str:
    if not record.earlier_ids:
        return ""
    return (
        f" **You first gave this answer for the numbers of `{record.earlier_ids[-1]}`.** The "
        "question has changed with your id. Work it out again, and leave it only if it still fits."
    )


def open_assignment(
    *, format: int, occasion: str, questions: Sequence[Sequence[Any]]
) -> Assignment:
    """The assignment that ``course-eval assign`` describes in a released notebook.

    Each question is ``(id, variable, pool)``.
    """

    def from_pool(number: int, student: str) -> Shown:
        id, _, wordings = questions[number - 1]
        return pool.pick(wordings, id, student, occasion)[1]

    if format == 1:
        return Assignment(partial(format_1.wording, questions, occasion), [""] * len(questions))
    if format != FORMAT:
        raise ValueError("This assignment was made by a later release. Upgrade course_eval.")
    recorder = Recorder(occasion, shell) if (shell := kernel_shell()) else None
    return Assignment(from_pool, [variable for _, variable, _ in questions], recorder)
