"""Credit by mistake: the shares of the points that the instructor gives in mistakes.csv."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from pathlib import Path

from course_eval.text import listing
from course_tools.assignments.answer_keys import Keys
from course_tools.assignments.folder import Folder
from course_tools.assignments.record import Record
from course_tools.grading.marks import spreadsheet

EVERY_QUESTION = "all"


@dataclass(frozen=True)
class Credit:
    shares: Mapping[tuple[str, str], float] = field(default_factory=dict)
    """By question and mistake, in lower case."""

    def share(self, question: str, mistake: str | None) -> float:
        """An answer with several possible causes and no share of its own gets their smallest."""
        question, mistake = question.casefold(), (mistake or "").casefold()
        for key in ((question, mistake), (EVERY_QUESTION, mistake)):
            if key in self.shares:
                return self.shares[key]
        causes = mistake.split(" or ")
        return min(self.share(question, cause) for cause in causes) if len(causes) > 1 else 0


@dataclass(frozen=True)
class ShareLine:
    place: str
    question: str
    mistake: str
    share: str


def known(keys: Keys) -> list[tuple[str, str, str]]:
    """The question, name and description of every mistake that an answer could be found to have."""
    return [
        (item.id, mistake, words)
        for item in keys.record.items
        if item.is_drawn
        for mistake, words in keys.known[item.id][item.version].summaries.items()
    ]


def tables(folder: Folder) -> list[Path]:
    """mistakes.csv, mistakes-2.csv and so on, also if saved as .xlsx or .ods."""
    pattern = re.compile(r"mistakes(-\d+)?\.(csv|xlsx|ods)")
    return sorted(path for path in folder.grades.glob("mistakes*") if pattern.fullmatch(path.name))


def lines(path: Path) -> Iterator[ShareLine]:
    for place, cells in spreadsheet.records(path, ("question", "mistake", "share")):
        yield ShareLine(place, *(cell.removeprefix("'").casefold() for cell in cells.values()))


def read(folder: Folder, record: Record) -> Credit:
    questions = [item.id.casefold() for item in record.items if item.is_drawn]
    shares, places = dict[tuple[str, str], float](), dict[tuple[str, str], str]()
    for line in (line for path in tables(folder) for line in lines(path) if line.share):
        key, share = (line.question, line.mistake), _share(line)
        if line.question not in (*questions, EVERY_QUESTION) or not line.mistake:
            raise ValueError(
                f"{line.place}: a share needs a mistake, and as its question {EVERY_QUESTION!r} "
                f"or one of {listing(questions, 40)}."
            )
        if shares.setdefault(key, share) != share:
            raise ValueError(f"{line.place}: this mistake has another share in {places[key]}.")
        places[key] = line.place
    return Credit(shares)


def _share(line: ShareLine) -> float:
    number = r"\d{1,3}/[1-9]\d{0,2}|\d{0,3}[.,]?\d{1,20}(?:e[-+]?\d{1,2})?"
    parts = re.fullmatch(rf"({number})\s*(%?)", line.share)
    share = Fraction(parts[1].replace(",", ".")) / (100 if parts[2] else 1) if parts else None
    if share is None or share > 1:
        raise ValueError(
            f"{line.place}: the share {line.share!r} is not from 0 to 1. For half of the points, "
            "write 0.5 or 50%."
        )
    return float(share)
