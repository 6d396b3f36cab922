"""What the commands print. Names from students' files are shown as plain text."""

import sys
from collections.abc import Iterable, Iterator, Sequence
from typing import TypeVar

from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress
from rich.table import Table

T = TypeVar("T")


def _console() -> Console:
    return Console(markup=False, highlight=False, emoji=False)


def _printable(text: str) -> str:
    text = "".join(c if c.isprintable() else " " for c in text)
    encoding = sys.stdout.encoding or "ascii"
    return text.encode(encoding, "replace").decode(encoding)


def say(text: str) -> None:
    _console().print(_printable(text), soft_wrap=True)


def cause(error: Exception) -> str:
    """The message. Any error but a ValueError comes from an instructor's code, so it is named."""
    return str(error) if type(error) is ValueError else f"{type(error).__name__}: {error}"


def table(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    grid = Table(box=None, pad_edge=False)
    for heading in headings:
        grid.add_column(heading, overflow="fold")
    for row in rows:
        grid.add_row(*map(_printable, row))
    _console().print(grid)


def progress(steps: Iterable[T], total: int, description: str) -> Iterator[T]:
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    with Progress(*columns, console=_console()) as bar:
        yield from bar.track(steps, total=total, description=description)
