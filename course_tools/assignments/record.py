"""The stored record of an assignment: all that a later release needs to grade it the same."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from course_eval.answers.challenge_form import KINDS
from course_eval.exercises import registry
from course_eval.exercises.variant import Question, Variant
from course_eval.exercises.written import Written
from course_eval.grading import FORMAT
from course_eval.text import listing
from course_tools.assignments.folder import Folder
from course_tools.migrate.files import assignment_fields
from course_tools.storage import digest, read_json
from course_tools.write_once import is_secret

RECORD = "assignment.json"
Versions = dict[int, Question]


@dataclass(frozen=True)
class Item:
    """One question of an assignment."""

    id: str
    title: str
    kind: str
    """'number', 'choice', 'function', 'written', or a challenge's 'predictions' or 'forecast'."""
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

    @property
    def is_drawn(self) -> bool:
        """Whether it is a question with versions and variants, from the bank or a file."""
        return self.kind not in ("written", *KINDS)


@dataclass(frozen=True)
class Record:
    name: str
    occasion: str
    """Tells this assignment's notebooks from any other's."""
    items: Sequence[Item]
    secret: str = field(default="", repr=False)
    """Seeds the numbers. It is not in the released notebook."""
    pools: Mapping[str, str] = field(default_factory=dict, repr=False)
    """By id, the wordings that went out."""
    challenge: Mapping[str, str] = field(default_factory=dict)
    """A challenge's ``score`` and ``positive`` class, a digest of its ``data``, and the first
    baseline's ``validation`` score."""
    practice: bool = False
    """Whether it is a lab sheet, which checks its own answers."""
    saves_answers: bool = True
    """Whether its notebooks keep their answers as records. Any other has to be run."""
    draws_by_id: bool = False
    """Whether numbers are drawn for an id as it is spelt, with no pools to pick them from."""

    @property
    def max_score(self) -> float:
        return sum(item.points for item in self.items)

    @property
    def own_files(self) -> list[str]:
        return sorted({item.file for item in self.items if item.file})

    def to_json(self) -> str:
        stored = asdict(self) | {"format": FORMAT}
        del stored["saves_answers"], stored["draws_by_id"]  # the format says both
        return json.dumps(stored, indent=1) + "\n"

    def draw(self, item: Item, known: Versions, version: int, name: str) -> Variant:
        """The variant of this name, such as 'pool-7'."""
        return registry.variant(known, version, name, self.secret, item.case_sets)


def points_text(points: float) -> str:
    return f"{points:g} point{'' if points == 1 else 's'}"


def load(folder: Folder) -> Record:
    path = folder.records / RECORD
    if not path.is_file():
        names = sorted(found.parent.name for found in folder.records.parent.glob(f"*/{RECORD}"))
        advice = f"It has {listing(names)}." if names else "Work in the folder where you set it."
        if folder.source.exists() or folder.release.exists():
            advice = f"Its keys were in {path}, and cannot be made again: restore it from a backup."
        raise ValueError(f"There is no assignment {folder.name!r} in {folder.root}. {advice}")
    stored = read_json(path)
    try:
        fields = assignment_fields(stored) or _fields(stored, path)
        fields["items"] = [Item(**item) for item in fields["items"]]
        return Record(**fields)
    except (KeyError, TypeError) as error:
        raise ValueError(f"{path} is damaged ({error}). Restore it from a backup.") from None


def _fields(stored: dict[str, Any], path: Path) -> dict[str, Any]:
    if stored.pop("format") != FORMAT:
        raise ValueError(f"{path} comes from a later release. Upgrade course_eval.")
    if stored["occasion"] != occasion_of(stored["name"], stored.get("secret", "")):
        raise ValueError(
            f"{path} has lost the secret from which the questions were drawn, and no other would "
            "give the same keys. Restore it from a backup."
        )
    return stored


def load_for_marks(folder: Folder) -> Record:
    if (record := load(folder)).practice:
        raise ValueError(f"{folder.name} was set with --practice, so there is nothing to grade.")
    return record


def occasion_of(name: str, secret: str) -> str:
    """A name that shows whether a secret is the assignment's own, and gives none of it away."""
    return f"{name}-{digest(['occasion', secret])[:8]}" if is_secret(secret) else ""


def own_questions(path: Path) -> list[Question | Written]:
    try:
        return registry.read_file(path)
    except ValueError:
        raise
    except Exception as error:
        raise ValueError(f"{path} could not be run: {type(error).__name__}: {error}") from error


def fingerprint(known: Versions, version: int) -> str:
    """A digest that changes when a question's numbers or key do, and not when its wording does."""
    keys = [registry.variant(known, version, x, "fingerprint").key_outline for x in "abcde"]
    # Platforms differ in a float's last digits.
    return digest(json.loads(json.dumps(keys), parse_float=lambda text: f"{float(text):z.5f}"))
