"""A quiz as plain data. It is stored, and every file is written from it and from nothing else.

So a lost file can be written again, whatever has happened to the questions or the secret since.
"""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from course_eval.text import plural
from course_tools.assignments.record import points_text
from course_tools.storage import read_json

FORMAT = 1
RECORD = "record.json"


class SiteAnswer(NamedTuple):
    """A number with its tolerance, or an option's HTML, and the HTML that a site replies."""

    value: str
    tolerance: str
    right: bool
    feedback: str


class Slip(NamedTuple):
    """A known mistake: the numbers or the letter that it gives, its name, and HTML on its cause."""

    gives: str
    summary: str
    feedback: str


class Typeset(NamedTuple):
    """One question with one set of numbers. ``text`` and ``working`` are HTML."""

    text: str
    working: str = ""
    key: str = ""
    also_right: str = ""
    answers: tuple[SiteAnswer, ...] = ()
    """The first that fits counts. Options are in the order of their letters."""
    slips: tuple[Slip, ...] = ()

    @property
    def shown(self) -> tuple[str, ...]:
        """All that a student sees: the text, and any options."""
        return (self.text, *(answer.value for answer in self.answers if not answer.tolerance))


class Pool(NamedTuple):
    """A question, with one variant for each paper."""

    id: str
    title: str
    kind: str
    points: float
    needs: str
    instruction: str
    variants: tuple[Typeset, ...]

    @property
    def worth(self) -> str:
        return points_text(self.points)


class Cover(NamedTuple):
    """What heads each paper. All is plain text but the ``instructions``, which are HTML."""

    course: str = ""
    title: str = ""
    date: str = ""
    duration: str = ""
    instructions: str = ""


@dataclass(frozen=True)
class Quiz:
    name: str
    asked: dict[str, str]
    """A digest for each question's id, which tells the same request from another."""
    codes: list[str]
    pools: list[Pool]
    cover: Cover

    @property
    def title(self) -> str:
        return self.cover.title or self.name

    @property
    def size(self) -> str:
        worth = points_text(sum(pool.points for pool in self.pools))
        return f"{plural(len(self.pools), 'question')}, {worth}"

    def online(self) -> list[tuple[int, Pool, dict[Typeset, str]]]:
        """The questions that a site can mark: number, pool, and each distinct variant's code."""
        return [
            (number, pool, dict(zip(pool.variants, self.codes, strict=True)))
            for number, pool in enumerate(self.pools, start=1)
            if pool.kind in ("number", "choice")
        ]

    def to_json(self) -> str:
        return json.dumps({"format": FORMAT, **vars(self)}) + "\n"


def load(path: Path) -> Quiz:
    stored = read_json(path)
    try:
        if stored["format"] != FORMAT:
            raise ValueError(f"{path} comes from a later release. Upgrade course_eval.")
        pools = [Pool(*pool) for pool in stored["pools"]]
        pools = [pool._replace(variants=tuple(map(_variant, pool.variants))) for pool in pools]
        cover = Cover(*stored.get("cover", ()))
        return Quiz(stored["name"], stored["asked"], stored["codes"], pools, cover)
    except (KeyError, TypeError) as error:
        raise ValueError(f"{path} is damaged ({error}). Restore it from a backup.") from None


def _variant(stored: Typeset) -> Typeset:
    variant = Typeset(*stored)
    answers = tuple(SiteAnswer(*answer) for answer in variant.answers)
    return variant._replace(answers=answers, slips=tuple(Slip(*slip) for slip in variant.slips))
