"""Reads a submitted notebook: its cells in the student's order, and what was saved under them.

Tags and points are never read.
"""

import json
import re
import sys
from base64 import b64encode
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from course_eval.answers.record import MIME, VERSION, from_output
from course_eval.exercises.observe import Observation
from course_tools.assignments.challenge_set_up import RULES_CELL
from course_tools.assignments.record import Record
from course_tools.storage import digest

MAX_CELLS = 1_000
MAX_TEXT = 2_000_000
PICTURE_TYPES = ("image/png", "image/jpeg", "image/gif", "image/webp", "image/svg+xml")
EMBEDDED = re.compile(r"data:(image/(?:png|jpeg|gif|webp|svg\+xml));base64,([A-Za-z0-9+/=]+)")
"""Colab puts a pasted picture in the text itself."""
MOST_PRINTED = 4_000
_OCCASION = re.compile(r'open_assignment\(\s*format=\d+,\s*occasion=["\']([\w-]+)')


@dataclass(frozen=True)
class Pasted:
    """A picture in a written answer."""

    name: str
    """What follows 'attachment:' in the answer's Markdown, or '' if the text does not place it."""
    mime: str
    """One of PICTURE_TYPES."""
    base64: str


@dataclass(frozen=True)
class Cell:
    kind: str
    """'code', 'markdown' or 'raw'."""
    source: str
    origin: str = ""
    """The id of the released cell that it is, or is a copy of."""
    own: bool = True
    """Whether the student wrote or changed it."""
    released: str = ""
    """The text that it went out with."""
    under: int = 0
    """The number of the question under whose heading it lies."""
    count: int | None = None
    """Its place in the order in which the student ran the cells."""
    has_run: bool = False
    printed: str = ""
    """The start of its output's text, without the notes that have records."""
    error: str = ""
    """The exception's name and message."""
    records: tuple[Any, ...] = ()
    """Those of each output, still packed, which takes a tenth of the memory."""
    pictures: tuple[Pasted, ...] = ()


@dataclass(frozen=True)
class Attached:
    """A table that was handed in for a challenge."""

    name: str
    observed: Observation
    is_attempt: bool = True
    """False for one that holds no predictions for the test items, such as test.csv itself."""


@dataclass(frozen=True)
class Notebook:
    cells: Sequence[Cell]
    """None, if a challenge's predictions were handed in alone."""
    attached: Sequence[Attached] = ()
    answers_more: bool = False
    """Whether it has work for points that a file of predictions could not earn."""

    @cached_property
    def text_digest(self) -> str:
        """Of what the student wrote, so running or saving the notebook again leaves it the same.

        A challenge's predictions count too, since the same code can give others.
        """
        own = [[cell.kind, cell.source] for cell in self.cells if cell.own]
        return digest([*own, *sorted(self.predictions)])

    @cached_property
    def predictions(self) -> set[str]:
        """For a challenge, the value of each of its files and of each saved set of predictions."""
        saved = {x for cell in self.cells for output in cell.records for x in _predictions(output)}
        return saved | {each.observed["value"] for each in self.attached}

    @property
    def code(self) -> dict[int, Cell]:
        """The cells that Run All runs, by position."""
        cells = enumerate(self.cells)
        return {at: cell for at, cell in cells if cell.kind == "code" and cell.source.strip()}


def read(data: bytes, record: Record, source: Any) -> Notebook:
    """The notebook in a file's bytes. ``source`` is the released notebook's JSON.

    Raises ValueError, with a sentence for the instructor, if this is not the assignment.
    """
    notebook = _parse(data)
    nodes = notebook["cells"]
    given = [_names(node) for node in nodes[: MAX_CELLS + 1]]
    if len(given) > MAX_CELLS or sum(len(EMBEDDED.sub("", x[-1])) for x in given) > MAX_TEXT:
        raise ValueError(
            f"It is over the limit of {MAX_CELLS:,} cells and {MAX_TEXT:,} characters."
        )
    _require_assignment(notebook, given, record)
    released = _by_name(source)
    cells, under = [], 0
    for node, names in zip(nodes, given, strict=True):
        found = (released.get(name) for name in enumerate(names) if name[1])
        origin, text = next(filter(None, found), ("", ""))
        if origin.startswith("heading-"):
            under = int(origin.removeprefix("heading-"))
        elif origin == "hand-in":
            under = 0
        # A challenge's rules may have gained a baseline since this copy went out.
        cells.append(_cell(node, text if origin == RULES_CELL else names[-1], origin, text, under))
    more = {n for n, x in enumerate(record.items, start=1) if x.points and x.kind != "predictions"}
    answers_more = any(cell.own and cell.under in more for cell in cells)
    return Notebook(_without_idle_pictures(cells, record), answers_more=answers_more)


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
    text = "".join([part for part in parts if isinstance(part, str)])
    return text.encode("utf-8", "replace").decode("utf-8").replace("\r\n", "\n")


def _names(node: Any) -> tuple[str, str, str]:
    """What a cell can be recognised by: nbgrader's id, Jupyter's id and its text."""
    grade_id = _text(_part(node, "metadata", "nbgrader", "grade_id"))
    return grade_id, _text(_part(node, "id")), _text(_part(node, "source"))


def _by_name(source: Any) -> dict[tuple[int, str], tuple[str, str] | None]:
    """Each released cell's id and text, under each of its `_names` that no other cell has."""
    table: dict[tuple[int, str], tuple[str, str] | None] = {}
    for names in map(_names, source["cells"]):
        cell = names[1], sys.intern(names[2])  # so that a whole class shares the long ones
        table |= {name: None if name in table else cell for name in enumerate(names)}
    return table


def _cell(node: Any, source: str, origin: str, released: str, under: int) -> Cell:
    kind, outputs, count = (_part(node, x) for x in ("cell_type", "outputs", "execution_count"))
    outputs = outputs if isinstance(outputs, list) else []
    count = count if isinstance(count, int) else None
    records, texts, errors = [], [], []
    attached = _part(node, "attachments")
    pictures = [_picture(*each) for each in attached.items()] if isinstance(attached, dict) else []
    for output in outputs:
        if (saved := _part(output, "data", MIME)) is not None:
            records.append(_records(saved))
        elif name := _text(_part(output, "ename")):
            errors.append(f"{name}: {_text(_part(output, 'evalue'))}"[:1_000].removesuffix(": "))
        else:
            texts.append(_text(_part(output, "text") or _part(output, "data", "text/plain")))
            pictures.append(_picture("", _part(output, "data")))
    printed = "\n".join(texts)
    errors += re.findall(r"(?m)^UsageError: .{0,200}", printed)  # IPython only prints this one
    return Cell(
        kind=kind if kind in ("code", "raw") else "markdown",
        source=released if source == released else source,
        origin=origin,
        own=source != released and source.split() not in ([], released.split()),
        released=released,
        under=under,
        count=count,
        has_run=count is not None or bool(outputs),  # Colab drops an earlier session's counts
        printed=printed if origin == "summary" else printed[:MOST_PRINTED],
        error=next(iter(errors), ""),
        records=tuple(records),
        pictures=tuple(filter(None, pictures)),
    )


def _records(saved: Any) -> Any:
    if isinstance(version := _part(saved, "version"), int) and version > VERSION:
        raise ValueError("Its answers were saved by a later release. Upgrade course_eval.")
    return saved


def _predictions(output: Any) -> list[str]:
    """Those in an output's records. Most have none, which shows without unpacking them."""
    with suppress(ValueError):
        if '"labels"' in _text(_part(output, "records")):
            found = (record.observed for record in from_output(output))
            return [each["value"] for each in found if each["form"] == "labels"]
    return []


def _picture(name: str, bundle: Any) -> Pasted | None:
    for mime in PICTURE_TYPES:
        if text := _text(_part(bundle, mime)).strip():
            if text.startswith("<"):  # an output holds an SVG as it is
                text = b64encode(text.encode("utf-8")).decode("ascii")
            return Pasted(_text(name), mime, re.sub(r"[^A-Za-z0-9+/=]+", "", text))
    return None


def _without_idle_pictures(cells: Sequence[Cell], record: Record) -> tuple[Cell, ...]:
    """Only those are kept that could be a written answer, since a whole class is in memory."""
    written = {n for n, item in enumerate(record.items, start=1) if item.kind == "written"}
    filled = {cell.origin for cell in cells if cell.own}
    anywhere = any(f"answer-{number}" not in filled for number in written)

    def is_idle(cell: Cell) -> bool:
        return not written or (cell.kind == "code" and not anywhere and cell.under not in written)

    return tuple(replace(x, pictures=()) if x.pictures and is_idle(x) else x for x in cells)


def _require_assignment(notebook: Any, given: Sequence[Sequence[str]], record: Record) -> None:
    """The call that drew the numbers counts for more than metadata, which survives a paste."""
    called = [match[1] for *_, text in given if (match := _OCCASION.search(text))]
    occasions = called or [_text(_part(notebook, "metadata", "course_eval", "occasion"))]
    if record.occasion in occasions:
        return
    if other := occasions[0].rpartition("-")[0][:50]:
        which = f"an earlier version of {other}" if other == record.name else other
        raise ValueError(f"It is the notebook of another assignment: {which}.")
    if not {grade_id for grade_id, *_ in given} & {item.id for item in record.items}:
        raise ValueError(f"It is not the notebook that was handed out for {record.name}.")
