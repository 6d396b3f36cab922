"""What a student has done so far, as the progress file stores it."""

import json
from dataclasses import asdict, dataclass, field
from datetime import date

FORMAT = 2
GUEST = "guest"
STATES = ("not yet answered", "tried", "solved with the solution", "solved")  # worst to best

History = list[tuple[date, bool]]
"""Each day on which a question was asked afresh, and whether the student knew it at once."""


@dataclass
class Effort:
    """One student's work on one exercise. An attempt is one set of its numbers in a lesson."""

    state: str = STATES[0]
    attempt: int = 0
    solutions_seen: list[int] = field(default_factory=list)
    history: History = field(default_factory=list)

    def __post_init__(self) -> None:
        _require(self.state in STATES and isinstance(self.solutions_seen, list))
        _require_counts(self.attempt, *self.solutions_seen)
        _require(all(isinstance(known, bool) for _, known in self.history))
        self.history = [(date.fromisoformat(str(day)), known) for day, known in self.history]

    @property
    def answered(self) -> bool:
        return self.state != STATES[0] or bool(self.history)


@dataclass
class Guess:
    """A typed prediction. It is ``late`` if it came after the result was ``shown``."""

    text: str = ""
    shown: bool = False
    late: bool = False

    def __post_init__(self) -> None:
        _require(isinstance(self.text, str))


@dataclass
class Standing:
    """``editions`` has the edition in which each lesson was last worked on. The rest is by student.

    ``reviews`` has the questions of the last review, each with the length that its history had.
    """

    student: str = GUEST
    last_lesson: int | str = 0
    editions: dict[str, int] = field(default_factory=dict)
    work: dict[str, dict[str, Effort]] = field(default_factory=dict)
    predictions: dict[str, dict[str, Guess]] = field(default_factory=dict)
    reviews: dict[str, dict[str, int]] = field(default_factory=dict)

    def __post_init__(self) -> None:
        _require(bool(self.student.strip()) and isinstance(self.last_lesson, int | str))
        for counts in (self.editions, *self.reviews.values()):
            _require_counts(*counts.values())

    def entry(self, student: str, id: str) -> Effort:
        return self.work.setdefault(student, {}).setdefault(id, Effort())

    def guess(self, student: str, name: str) -> Guess:
        return self.predictions.setdefault(student, {}).setdefault(str(name), Guess())

    def state(self, student: str, id: str) -> str:
        """The best so far. What was done as a guest, before the id was typed, counts too."""
        return max([STATES[0], *(x.state for x in self._efforts(student, id))], key=STATES.index)

    def history(self, student: str, id: str) -> History | None:
        """As a guest and since, or None if the question was never answered."""
        answered = [effort for effort in self._efforts(student, id) if effort.answered]
        return [answer for effort in answered for answer in effort.history] if answered else None

    def _efforts(self, student: str, id: str) -> list[Effort]:
        names = dict.fromkeys([GUEST, student])
        return [self.work[name][id] for name in names if id in self.work.get(name, {})]

    def to_json(self) -> str:
        return json.dumps({"format": FORMAT, **asdict(self)}, indent=1, default=date.isoformat)

    @classmethod
    def from_json(cls, content: bytes) -> "Standing":
        """The record in a file of any format up to ours. One of format 1 has no dates."""
        data = json.loads(content)
        if data.pop("format") > FORMAT:
            raise OSError("a later release wrote it; upgrade course_eval")
        for key, kind in (("work", Effort), ("predictions", Guess)):
            for own in data.get(key, {}).values():
                own.update({name: kind(**fields) for name, fields in own.items()})
        return cls(**data)


def _require(sound: bool) -> None:
    if not sound:
        raise ValueError("a value is of the wrong kind")


def _require_counts(*numbers: object) -> None:
    _require(all(type(number) is int and number >= 0 for number in numbers))
