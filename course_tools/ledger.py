"""Tells the files that we wrote in a folder from those that someone has edited or added."""

import json
from collections.abc import Iterable, Mapping
from pathlib import Path

from course_tools import storage
from course_tools.migrate.files import ledger_entries
from course_tools.storage import checksum

FILE = ".course-eval/ledger.json"


class Ledger:
    """What we wrote in ``folder``. If it is lost or damaged, every file counts as someone's."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        try:
            stored = json.loads((folder / FILE).read_bytes())
            self._entries = {(str(name), str(digest)) for name, digest in stored}
        except (FileNotFoundError, NotADirectoryError):
            self._entries = ledger_entries(folder)
        except (ValueError, TypeError):
            self._entries = set()

    @property
    def paths(self) -> list[Path]:
        """The files that we wrote and that are still there, edited or not."""
        paths = sorted({self.folder / name for name, _ in self._entries})
        inside = self.folder.resolve()
        return [path for path in paths if path.is_file() and path.resolve().is_relative_to(inside)]

    def is_edited(self, path: Path) -> bool:
        """Whether something is there, other than what we wrote."""
        return path.exists() and not (
            path.is_file() and self.has(path, checksum(path.read_bytes()))
        )

    def refuse_edited(self, paths: Iterable[Path]) -> None:
        for path in filter(self.is_edited, paths):
            raise ValueError(
                f"{path} was changed or added by someone, and would be replaced. Move it "
                "elsewhere, and try again."
            )

    def write(self, files: Mapping[Path, str | bytes]) -> None:
        """Write all the files, or none if that would lose someone's work."""
        new = {self._name(path): checksum(content) for path, content in files.items()}
        self._entries |= new.items()
        self.refuse_edited(files)
        self._save()  # with the old and the new, so that a run that is cut short can be repeated
        for path, content in files.items():
            storage.write(path, content)
        self._entries = {(name, new.get(name, digest)) for name, digest in self._entries}
        self._save()

    def remove(self, paths: Iterable[Path]) -> None:
        """Delete those of the files that are as we wrote them."""
        ours = {path for path in paths if not self.is_edited(path)}
        for path in ours:
            path.unlink(missing_ok=True)
        names = set(map(self._name, ours))
        self._entries = {entry for entry in self._entries if entry[0] not in names}
        self._save()

    def has(self, path: Path, digest: str) -> bool:
        return (self._name(path), digest) in self._entries

    def note(self, path: Path, digest: str) -> None:
        """Remember a digest of the caller's own making, such as that of a lesson's edition."""
        self._entries.add((self._name(path), digest))
        self._save()

    def _name(self, path: Path) -> str:
        return path.relative_to(self.folder).as_posix()

    def _save(self) -> None:
        storage.write(self.folder / FILE, json.dumps(sorted(self._entries)) + "\n")
