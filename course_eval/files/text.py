"""From a path to text, within the size limits."""

import codecs
from collections.abc import Sequence
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING

from course_eval.files.advice import ReadError, Remedy, recipe

if TYPE_CHECKING:
    from charset_normalizer import CharsetMatch

MAX_BYTES = 250_000_000
MAX_LINES = 2_000_000

# With more candidates, a short Western European file is often taken for another alphabet.
ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252"]

SAVE_AS = "Save it as CSV (UTF-8), TSV, JSON Lines or .xlsx."

_OTHER_FORMATS = {
    b"PAR1\x15": f"a Parquet file. To read it, {recipe('Parquet')}.",
    b"\x1f\x8b": "not text: it is compressed with gzip. Unpack it first.",
    b"\xd0\xcf\x11\xe0": f"an old .xls workbook, or has a password. {SAVE_AS}",
}


def load(given: str | PathLike[str]) -> tuple[Path, bytes]:
    if not isinstance(given, str | PathLike):
        raise TypeError(
            f"Give the path of a file, such as 'test.csv', not a {type(given).__name__}."
        )
    path = Path(given).expanduser()
    if path.is_dir():
        raise ValueError(f"{path} is a folder. Give the path of one file in it.")
    if not path.exists():
        raise FileNotFoundError(
            f"There is no file {path}. Check the spelling and the folder: "
            f"a relative path starts from {Path.cwd()}."
        )
    check_size(path, path.stat().st_size)
    data = path.read_bytes()
    for signature, problem in _OTHER_FORMATS.items():
        if data.startswith(signature):
            raise ValueError(f"{path} is {problem}")
    return path, data


def check_size(path: Path, size: int) -> None:
    if size > MAX_BYTES:
        raise ValueError(
            f"{path} holds {size / 1e6:,.0f} MB of data, and the limit is {MAX_BYTES / 1e6:,.0f} "
            "MB. Save a copy with only the columns and rows that you need."
        )


def check_lines(path: Path, lines: int) -> None:
    if lines > MAX_LINES:
        raise ValueError(
            f"{path} has more than {MAX_LINES:,} lines, which is the limit. "
            "Save a sample of its rows."
        )


def best_match(data: bytes, encodings: Sequence[str]) -> "CharsetMatch | None":
    """The bytes as text, in the likeliest of these encodings that can read them."""
    from charset_normalizer import from_bytes

    return from_bytes(
        data,
        cp_isolation=list(encodings),
        # A table is not prose. Judged by how it reads, valid UTF-8 can lose to Windows-1252.
        steps=1,
        chunk_size=1,
        threshold=float("inf"),
        preemptive_behaviour=False,  # a cell that says "charset=..." is data
    ).best()


def decode(path: Path, data: bytes, encoding: str | None) -> str:
    """The text, with every line ending in ``\\n``."""
    match = best_match(data, ENCODINGS if encoding is None else [_codec(encoding)])
    remedy = Remedy("If it is text in another encoding, such as 'cp1251'", "encoding")
    if match is None:
        tried = encoding or "UTF-8, UTF-16 or Windows-1252"
        line = data.decode(encoding or "utf-8", "replace").partition("\ufffd")[0].count("\n") + 1
        raise ReadError(
            f"{path} is not text in {tried}: line {line} has a byte that is no letter in "
            f"{encoding or 'UTF-8'}. If the other lines are sound, type that one again. {SAVE_AS}",
            remedy,
        )
    text = str(match)
    if "\r" in text:  # on Windows, Python's csv module ends lines with \r\r\n unless told not to
        text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    if "\0" in text:
        line = text.count("\n", 0, text.index("\0")) + 1
        raise ReadError(f"{path} is not text: line {line} has a zero byte (NUL). {SAVE_AS}", remedy)
    check_lines(path, text.count("\n"))
    return text.lstrip("\ufeff")


def _codec(encoding: str) -> str:
    if not isinstance(encoding, str):
        raise TypeError(f"encoding must be a name such as 'cp1252', not {encoding!r}.")
    try:
        name = codecs.lookup(encoding).name
    except LookupError:
        raise ValueError(
            f"There is no encoding called {encoding!r}. Try 'utf-8' or 'cp1252', or leave it out."
        ) from None
    return name.removesuffix("-sig").replace("-", "_")
