"""Reads a submitted notebook: its cells in the student's order, and what was saved under them.

Tags and points are never read. Saved outputs are read only to be compared with the rerun.
"""

import json
import re
from collections.abc import Sequence
from dataclasses import astuple, dataclass, replace
from typing import Any

from course_tools.assignments.record import Item, Record
from course_tools.assignments.released_notebook import OCCASION
from course_tools.storage import digest

MAX_CELLS = 1_000
MAX_TEXT = 2_000_000

# The words of course_eval.grading, which are the same in every release.
_NOTE = re.compile(r"\*\*(Readable|Not readable|Not answered yet)\.\*\* (.{0,200})")
_LISTED = re.compile(r"- Question (\d{1,4}): \*\*(Answered|Unreadable)\.\*\* (.{0,200})")
_ID = re.compile(r"These are the numbers for `(.{1,200})`\.")
_STATES = {"Readable": "answered", "Not readable": "unreadable", "Not answered yet": "blank"}


@dataclass(frozen=True)
class Saved:
    """What the student's screen showed under one cell."""

    count: int | None = None
    """Its place in the order in which the student ran the cells."""
    error: str = ""
    """The name of the exception."""
    ids: tuple[str, ...] = ()
    notes: tuple[tuple[str, str], ...] = ()
    """The state and the message of each note from ``confirm``."""
    listed: tuple[tuple[int, str, str], ...] = ()
    """The question's number, state and message for each answer that the closing cell lists."""


@dataclass(frozen=True)
class Cell:
    kind: str
    source: str
    origin: str = ""
    """The id of the released cell that it is, or is a copy of."""
    own: bool = True
    """Whether the student wrote or changed it."""
    under: int = 0
    """The number of the question under whose heading it lies."""
    saved: Saved = Saved()

    def mentions(self, number: int, item: Item) -> bool:
        """Whether it might be meant to answer this question. This never decides a mark."""
        confirms = rf"confirm\(\s*(number\s*=\s*)?({number}\b|(?!number\s*=)[^\d\s])"
        named = re.search(rf"\b{item.variable}\b|{confirms}", self.source)
        return self.own and (self.origin == f"answer-{number}" or bool(named))


@dataclass(frozen=True)
class Notebook:
    cells: Sequence[Cell]

    @property
    def digest(self) -> str:
        """Of all that can affect a verdict, saved outputs included."""
        return digest([astuple(cell) for cell in self.cells])

    @property
    def text_digest(self) -> str:
        """Of what the student wrote, so running or saving the notebook again leaves it the same."""
        return digest([[cell.kind, cell.source] for cell in self.cells if cell.own])

    @property
    def code(self) -> dict[int, Cell]:
        """The cells that Run All runs, by position."""
        cells = enumerate(self.cells)
        return {at: cell for at, cell in cells if cell.kind == "code" and cell.source.strip()}


def read(data: bytes, record: Record, source: Any) -> Notebook:
    """``source`` is the released notebook's JSON.

    Raises ValueError, with a sentence for the instructor, if this is not the assignment.
    """
    notebook = _parse(data)
    given = notebook["cells"]
    if len(given) > MAX_CELLS or sum(len(_names(cell)[-1]) for cell in given) > MAX_TEXT:
        raise ValueError(
            f"It is over the limit of {MAX_CELLS:,} cells and {MAX_TEXT:,} characters."
        )
    _require_assignment(notebook, record)
    released = [_names(cell) for cell in source["cells"]]
    cells, under = [], 0
    for node in given:
        cell = _cell(node, released)
        if cell.origin.startswith("heading-"):
            under = int(cell.origin.removeprefix("heading-"))
        elif cell.origin == "hand-in":
            under = 0
        cells.append(replace(cell, under=under))
    return Notebook(tuple(cells))


def _parse(data: bytes) -> Any:
    if not data.strip():
        raise ValueError("The file is empty.")
    for opening, kind in ((b"%PDF", "a PDF"), (b"PK\x03\x04", "a zip or an Office document")):
        if data.startswith(opening):
            raise ValueError(f"It is {kind}, not a notebook.")
    try:
        notebook = json.loads(data)
    except (ValueError, RecursionError):
        damaged = data.lstrip().startswith(b"{")
        raise ValueError("The notebook is damaged." if damaged else "It is no notebook.") from None
    if not isinstance(_part(notebook, "cells"), list):
        raise ValueError("It is no notebook.")
    return notebook


def _part(data: Any, *keys: str) -> Any:
    for key in keys:
        data = data.get(key) if isinstance(data, dict) else None
    return data


def _text(value: Any) -> str:
    parts = value if isinstance(value, list) else [value]
    text = "".join(part for part in parts if isinstance(part, str))
    return text.encode("utf-8", "replace").decode("utf-8").replace("\r\n", "\n")


def _names(node: Any) -> tuple[str, str, str]:
    """What a cell can be recognised by: nbgrader's id, Jupyter's id and its text."""
    grade_id = _text(_part(node, "metadata", "nbgrader", "grade_id"))
    return grade_id, _text(_part(node, "id")), _text(_part(node, "source"))


def _cell(node: Any, released: Sequence[tuple[str, str, str]]) -> Cell:
    kind, names = _part(node, "cell_type"), _names(node)
    cell = Cell(kind if kind in ("code", "raw") else "markdown", names[-1], saved=_saved(node))
    for field, name in enumerate(names):
        matches = [each for each in released if name and each[field] == name]
        if len(matches) == 1:
            _, id, text = matches[0]
            return replace(cell, origin=id, own=cell.source.split() not in ([], text.split()))
    return replace(cell, own=bool(cell.source.strip()))


def _saved(node: Any) -> Saved:
    outputs, count = _part(node, "outputs"), _part(node, "execution_count")
    outputs = outputs if isinstance(outputs, list) else []
    text = "\n".join(_text(_part(x, "text") or _part(x, "data", "text/plain")) for x in outputs)
    errors = [_text(_part(output, "ename")) for output in outputs]
    errors += re.findall(r"(?m)^(UsageError): ", text)  # IPython only prints this one
    return Saved(
        count=count if isinstance(count, int) else None,
        error=next(filter(None, errors), ""),
        ids=tuple(_ID.findall(text)),
        notes=tuple((_STATES[heading], message) for heading, message in _NOTE.findall(text)),
        listed=tuple((int(n), state.lower(), rest) for n, state, rest in _LISTED.findall(text)),
    )


def _require_assignment(notebook: Any, record: Record) -> None:
    """The call that drew the numbers counts for more than metadata, which survives a paste."""
    given = [_names(cell) for cell in notebook["cells"]]
    called = [match[1] for *_, text in given if (match := OCCASION.search(text))]
    occasions = called or [_text(_part(notebook, "metadata", "course_eval", "occasion"))]
    if record.occasion in occasions:
        return
    if other := occasions[0].rpartition("-")[0][:50]:
        which = f"an earlier version of {other}" if other == record.name else other
        raise ValueError(f"It is the notebook of another assignment: {which}.")
    if not {grade_id for grade_id, *_ in given} & {item.id for item in record.items}:
        raise ValueError(f"It is not the notebook that was handed out for {record.name}.")
