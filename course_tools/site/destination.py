"""The folder that a site goes into. A build changes only files that an earlier build wrote."""

from pathlib import Path

from course_tools.ledger import Ledger


def check(folder: Path) -> list[Path]:
    """The files of earlier builds. A folder that is not the site's alone to fill is refused."""
    if folder.exists() and not folder.is_dir():
        raise ValueError(f"{folder} is a file. Name a new or empty folder for the site.")
    ledger = Ledger(folder)
    ours = ledger.paths
    if not ours and any(not path.name.startswith(".") for path in folder.glob("*")):
        raise ValueError(f"{folder} holds other files. Name a new or empty folder for the site.")
    ledger.refuse_edited(ours)
    return ours


def replace(folder: Path, site: Path, *, whole: bool) -> None:
    """Copy the site in and, if it is the whole course, remove what is left of the last one."""
    files = filter(Path.is_file, site.rglob("*"))
    new = {folder / path.relative_to(site): path.read_bytes() for path in files}
    ledger = Ledger(folder)
    ledger.write(new)
    if whole:
        ledger.remove(set(ledger.paths) - new.keys())
