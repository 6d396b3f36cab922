"""The files that were handed in, from a folder or a zip.

A zip is read in memory and never unpacked, so the names in it cannot lead anywhere.
"""

import os
import re
import time
import zipfile
from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import IO

from course_eval.files.text import best_match
from course_tools.grading.submissions.senders import GRADESCOPE_INDEX

MAX_FILE = 20_000_000
MAX_INDEX = 200_000_000
MAX_TOTAL = 2_000_000_000
MAX_FILES = 10_000

_UTF_8_FLAG = 0x800
_CLUTTER = re.compile(r"(^|/)(\.[^./]|__MACOSX/|__pycache__/|(Thumbs\.db|desktop\.ini)$)")


@dataclass(frozen=True)
class ReceivedFile:
    name: str
    data: bytes = b""
    problem: str = ""
    packed: float = 0
    """Its time in a zip, in seconds; 0 in a folder, since copying changes a file's time."""


def files(source: Path, single: Collection[str] = ()) -> Iterator[ReceivedFile]:
    """Each file of a folder or zip, or the one notebook that ``source`` is.

    ``single`` has the endings of any other file that can be given on its own.
    """
    if source.is_dir():
        return _from_folder(source)
    if not source.is_file():
        raise FileNotFoundError(f"There is no folder or zip {source}.")
    if source.suffix.lower() in (".ipynb", *single):
        return iter([_from_disk(source.name, source.resolve())])
    return _from_zip(source)


def _from_folder(folder: Path) -> Iterator[ReceivedFile]:
    paths = {}
    for parent, folders, names in os.walk(folder, onerror=_stop):
        folders[:] = [name for name in folders if not _CLUTTER.search(f"{name}/")]
        links = [name for name in folders if Path(parent, name).is_symlink()]
        for path in (Path(parent, name) for name in [*names, *links]):
            paths[path.relative_to(folder).as_posix()] = path
        _check_size(folder, len(paths), 0)
    for name, path in sorted(paths.items()):
        if not _CLUTTER.search(name):
            yield _from_disk(os.fsencode(name).decode("utf-8", "replace"), path)


def _stop(error: OSError) -> None:
    raise error


def _from_disk(name: str, path: Path) -> ReceivedFile:
    # A link could point at a classmate's work, or at the instructor's files.
    if path.is_symlink() or not path.is_file():
        return ReceivedFile(name, problem="It is a link or a special file, which is not followed.")
    try:
        with path.open("rb") as stream:
            return _read(name, stream)
    except OSError as error:
        return ReceivedFile(name, problem=f"It could not be read: {error.strerror}.")


def _from_zip(path: Path) -> Iterator[ReceivedFile]:
    _check_size(path, 0, path.stat().st_size)
    try:
        archive = zipfile.ZipFile(path)
    except (zipfile.BadZipFile, NotImplementedError, ValueError):
        raise ValueError(
            f"{path} is neither a folder nor a readable zip. Download it again."
        ) from None
    with archive:
        entries = archive.infolist()
        _check_size(path, len(entries), sum(entry.file_size for entry in entries))
        for entry in sorted(entries, key=_name):
            name = _name(entry)
            if not name.endswith("/") and not _CLUTTER.search(name):
                packed = time.mktime((*entry.date_time, 0, 0, -1))
                yield replace(_from_entry(name, archive, entry), packed=packed)


def _name(entry: zipfile.ZipInfo) -> str:
    """The entry's name. Without the flag for UTF-8, macOS still writes that, and Windows cp850."""
    name = entry.orig_filename
    if not (entry.flag_bits & _UTF_8_FLAG or name.isascii()):
        name = str(best_match(name.encode("cp437"), ["utf_8", "cp850"]))
    return name.replace("\\", "/")


def _from_entry(name: str, archive: zipfile.ZipFile, entry: zipfile.ZipInfo) -> ReceivedFile:
    # Python unpacks the other methods without a bound, whatever size the entry claims.
    if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        unusual = "Its compression is unusual. Unpack the zip, and give the folder."
        return ReceivedFile(name, problem=unusual)
    try:
        with archive.open(entry) as stream:
            return _read(name, stream)
    except Exception as error:  # damage and passwords surface as many unrelated types
        return ReceivedFile(name, problem=f"It could not be unpacked: {error}")


def _read(name: str, stream: IO[bytes]) -> ReceivedFile:
    limit = MAX_INDEX if name.endswith(GRADESCOPE_INDEX) else MAX_FILE
    data = stream.read(limit + 1)
    if len(data) > limit:
        too_large = f"It is over the limit of {limit / 1e6:g} MB for one file."
        return ReceivedFile(name, problem=too_large)
    return ReceivedFile(name, data)


def _check_size(source: Path, count: int, size: int) -> None:
    if count > MAX_FILES or size > MAX_TOTAL:
        raise ValueError(
            f"{source} is over the limit of {MAX_FILES:,} files and {MAX_TOTAL / 1e9:g} GB "
            "unpacked. Give a folder that holds only the notebooks."
        )
