"""An earlier release's record of an assignment, and its notes on the files that it wrote."""

from pathlib import Path
from typing import Any

from course_tools.storage import checksum, digest, read_json


def assignment_fields(stored: dict[str, Any]) -> dict[str, Any] | None:
    """The fields of an assignment's record if it is of format 1, and otherwise None.

    Such an assignment has no pools and no secret: its occasion and an id seed the numbers.
    """
    if stored["format"] != 1:
        return None
    fields = {name: stored[name] for name in ("name", "occasion", "items")}
    return fields | {"secret": stored["occasion"], "saves_answers": False, "draws_by_id": True}


def ledger_entries(folder: Path) -> set[tuple[str, str]]:
    """The name and digest of each file that an earlier release wrote in the folder."""
    return _of_lessons(folder) | _of_site(folder) | _of_grades(folder)


def _of_lessons(folder: Path) -> set[tuple[str, str]]:
    """`lab` left empty files, named LESSON.EDITION, or FILE.DIGEST for the course reading."""
    notes = {path.name for path in folder.glob(".course-eval/*")}
    editions = [name.split(".") for name in notes if name.count(".") == 1]
    entries = {(f"{lesson}.ipynb", edition) for lesson, edition in editions}
    reading = filter(Path.is_file, folder.glob("reading/**/*") if notes else ())
    found = [_entry(folder, path) for path in reading]
    return entries | {(name, sha) for name, sha in found if f"{Path(name).name}.{sha[:8]}" in notes}


def _of_site(folder: Path) -> set[tuple[str, str]]:
    note = folder / ".course-eval-site"
    return set(map(tuple, read_json(note))) if note.is_file() else set()


def _of_grades(folder: Path) -> set[tuple[str, str]]:
    """Each table in grades/NAME had a receipt in records/NAME/written."""
    receipts = (folder.parent.parent / "records" / folder.name / "written").glob("*.json")
    return {
        _entry(folder, table)
        for receipt in receipts
        if (table := folder / receipt.stem).is_file()
        and digest(table.read_bytes().hex()).encode() in receipt.read_bytes()
    }


def _entry(folder: Path, path: Path) -> tuple[str, str]:
    return path.relative_to(folder).as_posix(), checksum(path.read_bytes())
