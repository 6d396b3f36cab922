"""owners.csv, in which the instructor says whose a file is."""

import unicodedata
from collections.abc import Sequence
from pathlib import Path

from course_eval.files.table import read_table
from course_eval.text import listing
from course_tools import console
from course_tools.grading.submissions.collect import Upload
from course_tools.grading.submissions.roster import comparable, heading, position_of

FILE = "owners.csv"
SET_ASIDE = "ignore"

Decisions = dict[str, list[str]]
"""The ids of each file's owners, by `Upload.name`. A file that is set aside has none."""


def read(path: Path, uploads: Sequence[Upload]) -> Decisions:
    """The owners of each file that is listed. A group's file has a row for each member."""
    if not path.exists():
        return {}
    table = read_table(path, is_header=lambda cells: "file" in map(heading, cells))
    file, student = (position_of(table, name, "The heading") for name in ("file", "student"))
    names = {_plain(each.path): each.name for each in uploads}
    names |= {_plain(each.name): each.name for each in uploads}
    names |= {each.name: each.name for each in uploads}
    decisions: Decisions = {}
    for number, row in enumerate(table.rows):
        given, owner = row[file] if row[file] in names else _plain(row[file]), row[student]
        if given not in names or not comparable(owner):
            cause = "has no student" if given in names else "was not handed in"
            console.say(f"{table.place(number)} was left out: {given!r} {cause}.")
            continue
        ids = decisions.get(names[given])
        ignored = owner.casefold() == SET_ASIDE
        if ids is not None and ignored == bool(ids):
            raise ValueError(
                f"{table.place(number)}: {given!r} is both set aside and given to "
                f"{listing(ids or [owner])}. Delete one of its rows."
            )
        decisions[names[given]] = [] if ignored else [*(ids or []), owner]
    return decisions


def _plain(name: str) -> str:
    """The name without what systems change: the encoding of accents, slashes, a leading quote."""
    return unicodedata.normalize("NFKC", name).removeprefix("'").replace("\\", "/")
