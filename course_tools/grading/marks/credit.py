"""Credit by mistake: the shares of the points that the instructor gives in mistakes.csv."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from pathlib import Path

from course_eval.text import listing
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


def tables(folder: Folder) -> list[Path]:
    """mistakes.csv, mistakes-2.csv and so on, also if saved as .xlsx or .ods."""
    pattern = re.compile(r"mistakes(-\d+)?\.(csv|xlsx|ods)")
    return sorted(path for path in folder.grades.glob("mistakes*") if pattern.fullmatch(path.name))


def lines(path: Path) -> Iterator[list[str]]:
    """Each row's place, and its question, mistake and share in lower case."""
    for place, cells in spreadsheet.records(path, ("question", "mistake", "share")):
        yield [place, *(cell.removeprefix("'").casefold() for cell in cells.values())]


def read(folder: Folder, record: Record) -> Credit:
    questions = [item.id.casefold() for item in record.items if item.is_drawn]
    shares, places = dict[tuple[str, str], float](), dict[tuple[str, str], str]()
    for place, question, mistake, text in (line for path in tables(folder) for line in lines(path)):
        if not text:
            continue
        key, share = (question, mistake), _share(text, place)
        if question not in (*questions, EVERY_QUESTION) or not mistake:
            raise ValueError(
                f"{place}: a share needs a mistake, and as its question {EVERY_QUESTION!r} or one "
                f"of {listing(questions, 40)}."
            )
        if shares.setdefault(key, share) != share:
            raise ValueError(f"{place}: this mistake has another share in {places[key]}.")
        places[key] = place
    return Credit(shares)


def _share(text: str, place: str) -> float:
    number = r"\d{1,3}/[1-9]\d{0,2}|\d{0,3}[.,]?\d{1,20}(?:e[-+]?\d{1,2})?"
    parts = re.fullmatch(rf"({number})\s*(%?)", text)
    share = Fraction(parts[1].replace(",", ".")) / (100 if parts[2] else 1) if parts else None
    if share is None or share > 1:
        raise ValueError(
            f"{place}: the share {text!r} is not from 0 to 1. For half of the points, write 0.5 "
            "or 50%."
        )
    return float(share)
