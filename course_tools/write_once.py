"""Makes an assignment or a quiz once. It may have gone out, so it never changes afterwards."""

import re
import secrets
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TypeVar

from filelock import FileLock, Timeout

from course_tools import console
from course_tools.storage import write

T = TypeVar("T")
Contents = Mapping[Path, Callable[[], str | bytes]]
"""How to make each file. Only those that are missing are made."""


def require_name(name: str, what: str, example: str) -> None:
    if not re.fullmatch(r"[A-Za-z0-9][A-Za-z0-9_-]{0,49}", name):
        raise ValueError(
            f"{name!r} cannot name {what}. Use up to 50 letters, digits, hyphens and underscores, "
            f"as in {example}."
        )


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """One command at a time in the folder, such as records/. It must not be nested."""
    folder.mkdir(parents=True, exist_ok=True)
    lock = FileLock(folder / ".lock")
    try:
        held = lock.acquire(timeout=0)
    except Timeout:
        console.say("Waiting for another course-eval command in this folder to finish.")
        held = lock.acquire()
    with held:
        yield


def write_once(
    record: Path,
    *,
    new: Callable[[], T],
    load: Callable[[], T],
    changes: Callable[[T], str],
    files: Callable[[T], Contents],
    elsewhere: Sequence[Path] = (),
) -> T:
    """What ``record`` holds, made now if it is not there, with its missing files written.

    ``record`` is ROOT/KIND/NAME/FILE, and is one of the ``files``. ``changes`` says how the
    request differs from what was made, if it does. ``elsewhere`` are NAME's other folders.
    """
    name, root, folders = record.parent.name, record.parents[2], [record.parent, *elsewhere]
    with locked(record.parents[1]):
        if not record.exists():
            _require_free(folders, record)
            made = new()
        elif changed := changes(made := load()):
            shown = ", ".join(f.relative_to(root).as_posix() for f in folders if f.exists())
            raise ValueError(
                f"{name} has been made already, with {changed}. It may have gone out, so it stays "
                f"as it is: choose another name. If no student has seen it, you can delete {shown} "
                "and start again."
            )
        else:
            console.say(f"{name} has been made already, and stays as it is.")
        # Nothing is written until all can be, and the record goes first: the rest follows from it.
        missing = {path: make() for path, make in files(made).items() if not path.exists()}
        for path in sorted(missing, key=lambda path: path != record):
            write(path, missing[path])
    return made


def _require_free(folders: Sequence[Path], record: Path) -> None:
    for folder in folders:
        if any(not path.name.startswith(".") for path in folder.glob("*")):
            raise ValueError(
                f"{folder} has files, but there is no {record}. They may have gone out, so they "
                f"stay as they are. Restore {record.name} from a backup, or choose another name."
            )


def new_secret() -> str:
    """128 random bits, in hexadecimal, for a student's numbers to be drawn from."""
    return secrets.token_hex(16)


def is_secret(text: object) -> bool:
    return isinstance(text, str) and bool(re.fullmatch("[0-9a-f]{32}", text))


def kept_secret(path: Path) -> str:
    """The secret in this file, which is made if it is not there."""
    if not path.exists():
        write(path, new_secret() + "\n")
        path.chmod(0o600)
    secret = path.read_text(encoding="utf-8-sig", errors="replace").strip()
    if not is_secret(secret):
        raise ValueError(
            f"{path} is damaged. Restore it from a backup, or delete it to get a new secret. "
            "What you have made stays as it is."
        )
    return secret
