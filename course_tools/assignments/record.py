"""The stored record of an assignment: all that a later release needs to grade it the same."""

import json
from collections.abc import Sequence
from dataclasses import asdict, astuple, dataclass
from pathlib import Path

from course_eval.exercises import prompts, registry
from course_eval.exercises.function import Function
from course_eval.exercises.observe import observe
from course_eval.exercises.question import Inputs
from course_eval.exercises.task import Question
from course_eval.grading import FORMAT
from course_eval.text import listing
from course_tools.assignments.folder import Folder
from course_tools.storage import digest, read_json, write_json

RECORD = "assignment.json"
Versions = dict[int, Question]


@dataclass(frozen=True)
class Item:
    """One question of an assignment."""

    id: str
    title: str
    kind: str
    """'number', 'choice', 'function' or 'written'."""
    points: float
    variable: str = ""
    """The name that holds the answer in the notebook."""
    version: int = 1
    file: str = ""
    """The instructor's own file, beside the record; empty for a question from the bank."""
    text: str = ""
    """The wording of a written question."""
    fingerprint: str = ""
    case_sets: int = 0
    """How many of a function question's ``more_cases`` there were when it was set."""


@dataclass(frozen=True)
class Record:
    name: str
    occasion: str
    """Seeds the numbers, and tells this assignment's notebooks from any other's."""
    items: Sequence[Item]

    @property
    def max_score(self) -> float:
        return sum(item.points for item in self.items)


def new(name: str, items: Sequence[Item]) -> Record:
    """Added test cases play no part in the occasion, so they change no student's numbers."""
    return Record(name, f"{name}-{digest([astuple(item)[:-1] for item in items])[:8]}", items)


def save(folder: Folder, record: Record) -> None:
    write_json(folder.records / RECORD, {"format": FORMAT, **asdict(record)})


def load(folder: Folder) -> Record:
    path = folder.records / RECORD
    if not path.is_file():
        names = sorted(found.parent.name for found in folder.records.parent.glob(f"*/{RECORD}"))
        advice = f"It has {listing(names)}." if names else "Work in the folder where you set it."
        raise ValueError(f"There is no assignment {folder.name!r} in {folder.root}. {advice}")
    stored = read_json(path)
    try:
        if stored["format"] != FORMAT:
            raise ValueError(f"{path} comes from a later release. Upgrade course_eval.")
        items = [Item(**item) for item in stored["items"]]
        return Record(stored["name"], stored["occasion"], items)
    except (KeyError, TypeError) as error:
        raise ValueError(f"{path} is damaged ({error}). Restore it from a backup.") from None


def own_questions(path: Path) -> list[Question]:
    try:
        return registry.load(path)
    except ValueError:
        raise
    except Exception as error:
        raise ValueError(f"{path} could not be run: {type(error).__name__}: {error}") from error


def draw(
    item: Item, known: Versions, version: int, student: str, occasion: str
) -> tuple[Question, Inputs]:
    """The question with the numbers that this student saw."""
    if item.file:
        student = pool_student(prompts.pool_position(item.id, student, occasion))
    return registry.draw(known, version, student, occasion, item.case_sets)


def pool_student(position: int) -> str:
    return f"pool-{position}"


def fingerprint(known: Versions, version: int) -> str:
    """Changes when a question's numbers or key do, and not when its wording does."""
    keys = []
    for student in "abcde":
        question, q = registry.draw(known, version, student, "fingerprint")
        keys.append(observe(question.key(q), q.cases if isinstance(question, Function) else None))
    # Platforms differ in a float's last digits.
    return digest(json.loads(json.dumps(keys), parse_float=lambda text: f"{float(text):z.5f}"))
