"""An assignment as a student's notebook sees it: the questions, and no way to check an answer.

`course-eval grade` reads these notes back from saved notebooks, old ones included, so keep the
words in bold, "Your answer is", "You chose", "Your function runs", "It is a function" and "These
are the numbers for" as they are.
"""

import re
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from course_eval.exercises import prompts, registry
from course_eval.exercises.choice import read_choice
from course_eval.exercises.dice import student_key
from course_eval.exercises.feedback import Feedback, Note
from course_eval.exercises.function import read_outputs
from course_eval.exercises.number import read_number
from course_eval.exercises.observe import Observation, observe
from course_eval.exercises.prompts import Prompt
from course_eval.text import decimal, plural

__all__ = ["open_assignment"]

FORMAT = 1
"""The version of both the stored record and the call in the released notebook."""

NO_ID = "**Type your student id** between the quotes in the first cell, and run it."
NOT_SHOWN = "Run the cell above first, to see the question with your own numbers."


def numbers_key(student: object) -> str:
    """An id without all that its spellings differ in. An assignment's numbers depend on this.

    >>> [numbers_key(id) for id in ("S1002@example.edu", "0042", "42.0", "'042", 42)]
    ['s1002', '42', '42', '42', '42']
    """
    key = student_key(student)
    key = key.removeprefix("'").partition("@")[0] or key
    number = re.fullmatch(r'(?:=")?0*(\d+?)(?:[.,]0+)?"?', key)
    return number[1] if number else key


class Reading(NamedTuple):
    """How an answer is read, which says nothing of whether it is right."""

    state: str
    """'answered', 'blank' or 'unreadable'."""
    message: str
    detail: str = ""
    results: str = ""
    """What a function returned, to tell it from another one."""

    def note(self) -> Note:
        if self.state == "answered":
            later = "Whether it is right is decided when you hand it in."
            return Note(f"**Readable.** {self.message} {later}")
        heading = "Not answered yet" if self.state == "blank" else "Not readable"
        detail = "".join(f"\n    {line}" for line in self.detail.splitlines())
        return Note(f"**{heading}.** {self.message}\n{detail}")


def read(shown: Prompt, observed: Observation) -> Reading:
    found: Any
    if shown.kind == "number":
        found = read_number(observed, whole=shown.whole)
    elif shown.kind == "choice":
        found = read_choice(observed, shown.options)
    else:
        found = read_outputs(observed)
    if isinstance(found, Feedback):
        state = "blank" if found.status == "blank" else "unreadable"
        return Reading(state, found.message, found.detail)
    if shown.kind == "number":
        return Reading("answered", f"Your answer is {decimal(found, 10).rstrip('0').rstrip('.')}.")
    if shown.kind == "choice":
        return Reading("answered", f"You chose ({chr(ord('a') + found)}).")
    if all("raised" in output for output in found):
        return Reading("unreadable", "Calling it raises an error.", found[0]["raised"])
    return Reading("answered", "Your function runs.", results=repr(found))


def question_note(shown: Prompt, student: str) -> Note:
    return Note(f"{shown.prompt}\n\nThese are the numbers for `{student}`.")


class Assignment:
    """Shows each question with one student's numbers, and says how an answer will be read."""

    def __init__(self, occasion: str, questions: Sequence[Sequence[Any]]) -> None:
        self._occasion, self._questions = occasion, questions
        self._shown: dict[int, Prompt] = {}
        self._students: dict[int, str] = {}
        self._confirmed: dict[int, Reading] = {}

    def show(self, number: int, student_id: object) -> Note:
        """The question with this student's numbers."""
        try:
            student = student_key(student_id)
        except (TypeError, ValueError):
            return Note(NO_ID)
        id, version, *pool = self._questions[number - 1]
        if pool:
            shown = prompts.from_pool(pool[0], prompts.pool_position(id, student, self._occasion))
        else:
            known = registry.versions(id)
            shown = prompts.of(*registry.draw(known, version, student, self._occasion))
        self._shown[number], self._students[number] = shown, student
        return question_note(shown, student)

    def confirm(self, number: int, answer: object = None) -> Note:
        """Give an answer, and see whether it can be read. The last one given is marked."""
        if number not in self._shown:
            return Note(NOT_SHOWN)
        self._confirmed[number] = self._read(number, answer)
        return self._confirmed[number].note()

    def summary(self, values: Mapping[str, object], variables: Sequence[str]) -> Note:
        """What would be marked now. ``variables`` has each question's, or '' for a written one."""
        lines, answered = [], 0
        for number, variable in enumerate(variables, start=1):
            if not variable:
                text = "**Check it yourself.** This cell cannot see a written answer."
            elif number not in self._shown:
                text = "**Not shown yet.** Type your student id, and run all the cells."
            else:
                value = values.get(variable) if variables.count(variable) == 1 else None
                text = self._state(number, variable, value)
            lines.append(f"- Question {number}: {text}")
            answered += text.startswith("**Answered")
        total = plural(sum(map(bool, variables)), "question")
        lead = f"**You have answered {answered} of the {total}** that this cell can check."
        students = [f"`{student}`" for student in dict.fromkeys(self._students.values())]
        if len(students) > 1:
            lead += f" **They were shown for different ids**, {' and '.join(students)}. Use one."
        elif students:
            lead += f" Your student id is {students[0]}."
        return Note("\n".join([lead, "", *lines]))

    def _state(self, number: int, variable: str, value: object) -> str:
        stored = self._read(number, value)
        reading = self._confirmed.get(number)
        if reading is None or reading.state == "blank":
            reading = stored
        text = f"**{reading.state.capitalize()}.** {reading.message * (reading.state != 'blank')}"
        if stored.state != "blank" and stored != reading:
            text += f" But `{variable}` now holds something else. Confirm the one that you mean."
        return text.strip()

    def _read(self, number: int, answer: object) -> Reading:
        shown = self._shown[number]
        if shown.kind != "function":
            return read(shown, observe(answer))
        if callable(answer) and not shown.cases:
            return Reading("answered", "It is a function.")
        return read(shown, observe(answer, shown.cases))


def open_assignment(
    *, format: int, occasion: str, questions: Sequence[Sequence[Any]]
) -> Assignment:
    """The assignment that ``course-eval assign`` describes in a released notebook.

    Each question is ``(id, version)``; an instructor's own has its packed wordings as a third part.
    """
    if format != FORMAT:
        raise ValueError("This assignment was made by a later release. Upgrade course_eval.")
    return Assignment(occasion, questions)
