"""The answer keys that grade an assignment: those it was set with, unless told otherwise."""

from dataclasses import dataclass, field, replace
from functools import cached_property

from course_eval.answers import pool
from course_eval.answers.challenge_form import ChallengeForm
from course_eval.exercises import registry
from course_eval.exercises.feedback import Feedback
from course_eval.exercises.observe import Observation
from course_eval.exercises.variant import Shown, Variant
from course_eval.exercises.written import Written
from course_tools.assignments import record as records
from course_tools.assignments.folder import Folder
from course_tools.assignments.record import Item, Record, Versions
from course_tools.challenges import stored
from course_tools.challenges.scoring import ChallengeKey, HiddenLabels, Scoring
from course_tools.storage import read_json, write_json

CORRECTIONS = "corrections.json"


@dataclass(frozen=True, eq=False)
class Asked:
    """A question as it went out, with its key. The students who share it share the judging."""

    variant: Variant | ChallengeKey
    shown: Shown
    _judged: dict[str, Feedback] = field(default_factory=dict, init=False)

    @cached_property
    def solution(self) -> str:
        return self.variant.solution

    def judge(self, observed: Observation) -> Feedback:
        if (given := repr(observed)) not in self._judged:
            self._judged[given] = self.variant.judge(observed)
        return self._judged[given]


@dataclass(frozen=True)
class Keys:
    """An assignment, opened for grading."""

    folder: Folder
    record: Record
    known: dict[str, Versions]
    written: dict[str, Written]
    """The written questions that come from a file, with their model answers and rubrics."""
    corrections: dict[str, int]
    """The version that replaces the recorded one, for each question whose key was corrected."""
    hidden: HiddenLabels | None = None
    """A challenge's test labels and baselines."""
    _asked: dict[tuple[str, str], Asked] = field(default_factory=dict, init=False)

    def asked(self, item: Item, student: str) -> Asked:
        """The question with this student's numbers."""
        occasion = self.record.occasion
        if self.record.draws_by_id:
            own = f"pool-{pool.position(item.id, student, occasion)}"
            return self._drawn(item, own if item.file else student)
        position, shown = pool.pick(self.record.pools[item.id], item.id, student, occasion)
        return self._drawn(item, f"pool-{position}", shown)

    def unshipped(self, item: Item) -> list[Asked]:
        """Variants of a function question whose cases are in no notebook."""
        return [self._drawn(item, f"audit-{n}") for n in (1, 2) if item.kind == "function"]

    def numbers_key(self, student: str) -> str:
        """What two ids have in common if they get the same numbers."""
        return student if self.record.draws_by_id else pool.numbers_key(student)

    def available(self) -> dict[str, int]:
        """The corrections that exist and are not in use."""
        found = {}
        for item in self.record.items:
            version = self._version(item)
            for later, question in sorted(self.known.get(item.id, {}).items()):
                if question.corrects in (item.version, version) and later > version:
                    found[item.id] = version = later
        return found

    def corrected(self) -> "Keys":
        """With those corrections too. They are remembered, so that no later run can undo them."""
        if corrections := self.corrections | self.available():
            write_json(self.folder.records / CORRECTIONS, corrections)
        return replace(self, corrections=corrections)

    @property
    def challenge_form(self) -> ChallengeForm | None:
        """What reads a challenge's predictions, which is the same for every student."""
        shown = self.record.challenge and self.asked(self.record.items[0], "anyone").shown
        return shown if isinstance(shown, ChallengeForm) else None

    def _drawn(self, item: Item, name: str, shown: Shown | None = None) -> Asked:
        if (item.id, name) in self._asked:
            return self._asked[item.id, name]
        if isinstance(shown, ChallengeForm):
            self._asked[item.id, name] = Asked(ChallengeKey(shown, self.hidden), shown)
        else:
            variant = self.record.draw(item, self.known[item.id], self._version(item), name)
            self._asked[item.id, name] = Asked(variant, shown or variant.shown)
        return self._asked[item.id, name]

    def _version(self, item: Item) -> int:
        return self.corrections.get(item.id, item.version)


def load(folder: Folder, record: Record, *, labels: bool = True) -> Keys:
    """The keys. Without ``labels``, a challenge's predictions are read and not scored."""
    own = {file: records.own_questions(folder.records / file) for file in record.own_files}
    known = {
        item.id: _unchanged(folder, item, registry.versions(item.id, own.get(item.file)))
        for item in record.items
        if item.is_drawn
    }
    written = {each.id: each for file in own.values() for each in file if isinstance(each, Written)}
    path = folder.records / CORRECTIONS
    keys = Keys(folder, record, known, written, read_json(path) if path.exists() else {})
    if labels and (form := keys.challenge_form):
        scoring = Scoring(record.challenge["score"], record.challenge["positive"])
        return replace(keys, hidden=stored.load(folder.records, form, scoring))
    return keys


def _unchanged(folder: Folder, item: Item, known: Versions) -> Versions:
    if records.fingerprint(known, item.version) != item.fingerprint:
        where = folder.records / item.file if item.file else "this copy of course_eval"
        raise ValueError(
            f"Version {item.version} of {item.id!r} in {where} no longer has the numbers and key "
            f"that it was set with. Restore it. To correct a key, add a copy of the question with "
            f"version={max(known) + 1} and corrects={item.version}, and use --corrected-keys."
        )
    return known
