"""Writes and reads the files that the commands keep, so that none is ever left half written."""

import hashlib
import json
import os
import threading
from pathlib import Path
from typing import Any


def encoded(content: str | bytes) -> bytes:
    return content if isinstance(content, bytes) else content.encode("utf-8", "replace")


def write(path: Path, content: str | bytes) -> None:
    """Write all of it or nothing, so that a killed run leaves no half of a file."""
    data = encoded(content)
    if path.is_file() and path.read_bytes() == data:
        return
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{os.getpid()}-{threading.get_ident()}.part")
    draft.write_bytes(data)
    try:
        draft.replace(path)
    except PermissionError:
        draft.unlink()
        raise PermissionError(f"{path} cannot be replaced. Close it, and try again.") from None


def write_json(path: Path, data: object) -> None:
    write(path, json.dumps(data, indent=1) + "\n")


def read_json(path: Path) -> Any:
    try:
        return json.loads(path.read_bytes())
    except ValueError as error:
        raise ValueError(f"{path} is damaged ({error}). Restore it from a backup.") from None


def digest(data: object) -> str:
    """Course folders store these, so the same data must always give the same digest."""
    return hashlib.sha256(json.dumps(data).encode("ascii")).hexdigest()[:24]


def checksum(content: str | bytes) -> str:
    """The SHA-256 of a file's content, in hexadecimal."""
    return hashlib.sha256(encoded(content)).hexdigest()
