"""All that is known of one answer: the value that counts, and others that the student may mean."""

from ast import literal_eval
from collections import Counter, defaultdict
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from course_eval.answers.record import AnswerRecord, from_output
from course_eval.answers.snippets import ID_VARIABLE, Snippet, answering, behind, snippets
from course_eval.exercises.dice import student_key
from course_eval.exercises.feedback import Feedback
from course_eval.exercises.observe import Observation
from course_tools.assignments.answer_keys import Asked, Keys
from course_tools.assignments.record import Item
from course_tools.challenges.scoring import Accepted
from course_tools.grading.answers.notebook import Cell, Notebook
from course_tools.grading.sandbox.execution import SANDBOX, Execution

_CALLS = ("confirm", "variable", "listed")
"""From the record that says most of what the student means to the one that says least."""
FILE = "file"
"""The kernel in the record of a file of predictions, whose ``source`` is the file's name."""


class Placed(NamedTuple):
    record: AnswerRecord
    cell: int | None
    """The position of the cell under which it is."""


@dataclass(frozen=True)
class Candidate:
    """A value that may be the student's answer."""

    record: AnswerRecord
    cell: int | None
    observed: Observation
    """On the cases that went out."""
    student: str
    """The id on whose numbers it is judged."""
    asked: Asked

    @cached_property
    def feedback(self) -> Feedback:
        return self.asked.judge(self.observed)

    @cached_property
    def source(self) -> list[Snippet]:
        return [each for text in self.record.source for each in snippets(text)]

    @property
    def share(self) -> float:
        """The share of the points that an answer to a challenge earns."""
        return self.feedback.share if isinstance(self.feedback, Accepted) else 0


@dataclass(frozen=True)
class Work:
    """What all the questions of one notebook share."""

    keys: Keys
    notebook: Notebook
    owner: str
    """The id whose numbers count if the notebook has none."""
    audited: bool
    execution: Execution | None = None

    @cached_property
    def saved(self) -> dict[int, list[Placed]]:
        """The records by question. One that is damaged, or another assignment's, is left out."""
        found = defaultdict(list)
        for at, cell in enumerate(self.notebook.cells):
            for output in cell.records:
                with suppress(ValueError):
                    for record in from_output(output):
                        if record.assignment == self.keys.record.occasion:
                            found[record.question].append(Placed(record, at))
        return found

    @cached_property
    def own_id(self) -> str:
        """The id that most questions were shown for, unless the notebook now sets another."""
        typed = []
        for _, each in self.statements:
            with suppress(ValueError, TypeError, SyntaxError, RecursionError, MemoryError):
                if ID_VARIABLE in each.sets:
                    typed.append(student_key(literal_eval(each.text.partition("=")[2].strip())))
        latest = (max(xs, key=lambda x: x.record.counter) for xs in self.saved.values())
        shown = Counter(each.record.student for each in latest)
        ran = [self.execution.student] if self.execution and self.execution.student else []
        found = [*(id for id, _ in shown.most_common()), *ran]
        same = set(map(self.keys.numbers_key, typed))
        fitting = [id for id in found if self.keys.numbers_key(id) in same]
        id = next(iter([*fitting, *ran, *typed, *found]), "")
        return id[:200].encode("utf-8", "replace").decode("utf-8")

    @property
    def student(self) -> str:
        """A file of predictions alone has no numbers, and so needs no id."""
        return self.own_id or self.owner or ("" if self.notebook.cells else "nobody")

    @cached_property
    def code(self) -> dict[int, Cell]:
        return self.notebook.code

    @cached_property
    def statements(self) -> list[tuple[int, Snippet]]:
        """The code as it stands, from top to bottom, each with its cell's position."""
        return [(at, each) for at, cell in self.code.items() for each in snippets(cell.source)]

    @cached_property
    def places(self) -> dict[str, int]:
        """By `Snippet.parsed`, the last cell that has it."""
        return {each.parsed: at for at, each in self.statements}

    def questions(self) -> list["Evidence"]:
        items = enumerate(self.keys.record.items, start=1)
        return [Evidence(self, number, item) for number, item in items if item.kind != "written"]


@dataclass(frozen=True)
class Evidence:
    work: Work
    number: int
    item: Item

    @cached_property
    def answering(self) -> dict[int, list[Snippet]]:
        """By cell, the code that answers the question as the notebook stands."""
        variable = self.item.variable
        shared = sum(item.variable == variable for item in self.work.keys.record.items) > 1
        cells = {
            at: self.work.code[at].source
            for at, each in self.work.statements
            if variable in each.sets or (each.confirms and each.is_confirming(self.number))
        }
        found = {at: answering(x, self.number, variable, shared=shared) for at, x in cells.items()}
        return {at: code for at, code in found.items() if code}

    @cached_property
    def attempts(self) -> list[int]:
        """Those cells, and the question's own if the student has changed it."""
        box = f"answer-{self.number}"
        code = self.work.code.items()
        return [
            at for at, cell in code if at in self.answering or (cell.own and cell.origin == box)
        ]

    @cached_property
    def related(self) -> set[int]:
        """The attempts, and the cells above that give them their values."""
        places, code = zip(*self.work.statements, strict=True) if self.attempts else ((), ())
        roots = [at for at, each in enumerate(code) if each in self.answering.get(places[at], ())]
        return {*self.attempts, *(places[at] for at in behind(code, roots))}

    @cached_property
    def saved(self) -> list[Placed]:
        """The notebook's records of an answer, blank or not."""
        return [x for x in self.work.saved.get(self.number, ()) if x.record.call != "show"]

    @cached_property
    def unrecorded(self) -> list[int]:
        """The cells that answer with code of which no record knows."""
        texts = {text for record, _ in self.saved for text in (*record.source, *record.tried)}
        known = {each.parsed for text in texts for each in snippets(text)}
        return [at for at, code in self.answering.items() if {x.parsed for x in code} - known]

    @cached_property
    def recorded(self) -> list[Candidate]:
        """The saved values that count, the likeliest first."""
        return sorted(self._counting(self.saved), key=lambda each: bool(self.changed(each)))

    @cached_property
    def needs_running(self) -> bool:
        """Whether the notebook may hold an answer that it has not saved."""
        if not self.work.keys.record.saves_answers:
            return True
        if self.recorded or not self.item.is_drawn:  # the sandbox could not train a classifier
            return False
        unrun = any(cell.own and not cell.has_run for cell in self.work.code.values())
        return bool(self.unrecorded or (not self.saved and (unrun or self.attempts)))

    @cached_property
    def run_records(self) -> list[Placed]:
        if not (run := self.work.execution):
            return []
        outcomes = [*run.cells.items(), (None, run.variables.get(self.number))]
        made = (Placed(record, at) for at, each in outcomes if each for record in each.records)
        return [each for each in made if each.record.question == self.number]

    @cached_property
    def executed(self) -> list[Candidate]:
        """The values that count when the notebook is run."""
        return self._counting(self.run_records)

    @cached_property
    def values(self) -> list[Candidate]:
        """The answer, and then each other value that the student may mean. None if it is blank."""
        if self.item.kind == "predictions":
            return self._predictions
        return self.executed if self.needs_running else self.recorded

    @property
    def _predictions(self) -> list[Candidate]:
        """Those of the files and then of the notebook, with any that cannot be read last."""
        attached = self.work.notebook.attached
        attempts = [each for each in attached if each.is_attempt]
        record = AnswerRecord("confirm", self.number, self.work.student, kernel=FILE)
        files = [
            self.judged(replace(record, observed=each.observed, source=[each.name]), None)
            for each in attempts or (() if self.recorded else attached)
        ]
        return sorted([*files, *self.recorded], key=lambda each: not each.feedback.correct)

    @cached_property
    def ids(self) -> list[str]:
        """Each id whose numbers the student may have answered from, the answer's own first."""
        records = self.run_records if self.needs_running else []
        shows = [x.record for x in (*self.work.saved.get(self.number, ()), *records)]
        latest = {
            x.kernel: x.student for x in sorted(shows, key=lambda x: x.counter) if x.call == "show"
        }
        found = [*(each.record.student for each in self.values), *latest.values()]
        same = self.work.keys.numbers_key
        return [*{same(id): id for id in [*found, self.work.student][::-1]}.values()][::-1]

    def changed(self, candidate: Candidate) -> list[int]:
        """The cells where other code now stands for that which made a saved value.

        Working that was only deleted changes nothing: the student saw the value that it gave.
        """
        places, source = self.work.places, candidate.source
        gone = [each for each in source if each.parsed not in places]
        names = {name for each in gone for name in each.sets | each.alters}
        ran = {each.parsed for each in source}
        lacking = {x for each in source for x in each.uses} - {x for y in source for x in y.sets}
        found = [
            at
            for at, each in (self.work.statements if gone or lacking else ())
            if each.parsed not in ran
            and (
                names & (each.sets | each.alters)
                or (lacking & each.sets and not self.work.code[at].has_run)
            )
        ]
        withdrawn = any(x.is_confirming(self.number) or self.item.variable in x.sets for x in gone)
        return found or ([candidate.cell or 0] if withdrawn else [])

    def asked(self, student: str) -> Asked:
        return self.work.keys.asked(self.item, student)

    def judged(self, record: AnswerRecord, cell: int | None, student: str = "") -> Candidate:
        """The record's value, judged on its own numbers unless another id is given."""
        student = student or record.student
        asked, observed = self.asked(student), record.observed
        if observed["form"] == "outputs" and record.kernel == SANDBOX:  # an audit has more cases
            observed = observed | {"value": observed["value"][: len(asked.shown.cases)]}
        return Candidate(record, cell, observed, student, asked)

    def _counting(self, records: Iterable[Placed]) -> list[Candidate]:
        """Each kernel's last confirmed value, and what its closing list found after that."""
        latest: dict[tuple[str, str], Placed] = {}
        for each in sorted(records, key=lambda each: each.record.counter):
            record = each.record
            if record.call != "show" and not self._is_blank(record):
                if record.call == "confirm":
                    latest = {key: x for key, x in latest.items() if key[0] != record.kernel}
                latest[record.kernel, record.call] = each
        ordered = sorted(latest.values(), key=lambda each: _CALLS.index(each.record.call))
        return [self.judged(*each) for each in ordered]

    def _is_blank(self, record: AnswerRecord) -> bool:
        found = self.asked(record.student).shown.read(record.observed)
        return isinstance(found, Feedback) and found.status == "blank"
