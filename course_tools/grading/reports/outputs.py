"""The files in grades/NAME: each run replaces them, except a table that someone has edited."""

from collections.abc import Collection, Mapping
from itertools import count
from pathlib import Path

from course_tools.assignments.folder import Folder
from course_tools.ledger import Ledger

TABLES = ("grades.csv", "canvas.csv", "moodle.csv", "challenge.csv")
_PAGES = ("feedback/*.html", "check-id/*.html", "*-feedback.zip")


def number_text(value: float | None) -> str:
    return "" if value is None else f"{value:z.2f}".rstrip("0").rstrip(".")


def as_text(cell: str) -> str:
    """The cell, with a leading quote where a spreadsheet would otherwise run it as a formula."""
    cell = cell.replace("\0", " ")
    return f"'{cell}" if cell.lstrip().startswith(("=", "+", "-", "@")) else cell


def replace_tables(folder: Folder, tables: Mapping[str, bytes]) -> list[Path]:
    """The new names of the tables that someone had edited. The others are replaced or removed."""
    ledger, kept = Ledger(folder.grades), []
    for path in filter(ledger.is_edited, (folder.grades / name for name in TABLES)):
        names = (path.with_stem(f"{path.stem}-edited-{number}") for number in count(1))
        kept.append(path.rename(next(name for name in names if not name.exists())))
    ledger.write({folder.grades / name: data for name, data in tables.items()})
    ledger.remove(folder.grades / name for name in TABLES if name not in tables)
    return kept


def remove_pages(folder: Folder, but: Collection[str]) -> None:
    """Delete the pages and zips of earlier runs, so that none is handed out as current."""
    for path in [path for pattern in _PAGES for path in folder.grades.glob(pattern)]:
        if path.relative_to(folder.grades).as_posix() not in but:
            path.unlink()
