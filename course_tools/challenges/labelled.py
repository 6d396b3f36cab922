"""Reads the instructor's labelled file, and decides which of its columns students get."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import pandas as pd

from course_eval.challenge import NOT_INPUTS
from course_eval.files import headers, names
from course_eval.files.advice import ReadError
from course_eval.files.classes import Classes
from course_eval.files.columns import Cells, Columns
from course_eval.files.rows import TextRow
from course_eval.files.table import Table, read_table
from course_eval.text import listing

MOST_ROWS = 200_000
MOST_CLASSES = 200
NO_GROUP = "none"


@dataclass(frozen=True)
class ChallengeOptions:
    """The option --challenge, and those that go with it."""

    path: Path
    label: str | None = None
    inputs: Sequence[str] = ()
    group: str | None = None
    score: str | None = None
    positive: str | None = None
    test: float | None = None
    baselines: Sequence[str] = ()


@dataclass(frozen=True)
class Labelled:
    items: pd.DataFrame
    """As text: the inputs, ``label``, and ``document`` if there are documents."""
    baselines: dict[str, list[str]]
    """The columns that --baseline names."""
    notes: list[str]


def read(options: ChallengeOptions) -> Labelled:
    try:
        return _read(options)
    except ReadError as error:  # its remedies are arguments in Python, and not options
        raise ValueError(
            f"{error.problem} Mend the file, or name columns with --label, --inputs and --group."
        ) from None


def _table(options: ChallengeOptions) -> Table:
    """The file. With no header, its columns are called column1, column2 and so on."""
    given = {name.strip().casefold() for name in (options.label, *options.inputs) if name}

    def is_header(row: TextRow) -> bool:
        return any(cell.casefold() in given or names.marks_header(cell) for cell in row)

    table = read_table(options.path, is_header=is_header, header=None)
    if table.header:
        return table
    # An item's label comes again further down, and a column's name does not.
    if any(x and table.column(at).count(x) > 1 for at, x in enumerate(table.first_row)):
        return replace(table, header=tuple(f"column{at + 1}" for at in range(table.width)))
    return read_table(options.path)


def _read(options: ChallengeOptions) -> Labelled:
    table = _table(options)
    if len(table.lines) > MOST_ROWS:
        raise ValueError(f"{table.path} has over {MOST_ROWS:,} rows, the limit. Give a sample.")
    group = None if (options.group or "").casefold() == NO_GROUP else options.group
    found = Columns(table, label=options.label, document=group)
    own = [name for name in options.baselines if found.called(name)]
    for name in own:
        found.choose(f"baseline {name}", name)
    for name in options.inputs:
        found.choose(f"input {name}", name)
    free = [x for x in found.remaining() if not names.may_be_id(x.name)]
    least_varied = [min(free, key=lambda x: len(x.distinct))] if len(free) == 2 else []
    found.settle("label", found.named(names.is_gold, names.may_be_gold) or least_varied)
    labels, notes = _labels(found), []
    if options.group is None and (documents := _documents(found)):
        found["document"] = documents
        notes.append(f"Took {documents.name!r} for the documents. --group {NO_GROUP} undoes that.")
    inputs = [found[f"input {name}"] for name in options.inputs] or _inputs(found)
    left = [x.name for x in found.remaining() if x not in inputs]
    rest = f", and not {listing(left)}. --inputs changes that" if left else ""
    notes.append(
        f"Students predict {found['label'].name!r} from {listing(x.name for x in inputs)}{rest}."
    )
    items = pd.DataFrame({_heading(x, inputs): table.column(x.position) for x in inputs})
    if "document" in found:
        found["document"].refuse_empty()
        items["document"] = table.column(found["document"].position)
    baselines = {name: table.column(found[f"baseline {name}"].position) for name in own}
    return Labelled(items.assign(label=labels), baselines, notes)


def _labels(found: Columns) -> list[str]:
    cells = found["label"]
    headers.refuse_odd_rows(cells, cells)
    headers.refuse_footer(cells, None)
    if not 2 <= len(cells.distinct) <= MOST_CLASSES:
        raise ReadError(
            f"{cells} has {len(cells.distinct):,} different labels, and a challenge needs from 2 "
            f"to {MOST_CLASSES}."
        )
    classes = Classes([cells], None)
    if classes.are_sets:
        raise ValueError(f"{cells} has lists of labels. A challenge needs one for each item.")
    return list(map(str, classes.column(cells)))


def _documents(found: Columns) -> Cells | None:
    """The column whose name and repeats show that some rows belong together."""
    likely = [x for x in found.named(names.may_be_group) if 1 < len(x.distinct) < x.size]
    # A column called document may hold each item's text.
    likely = [x for x in likely if not names.is_text(x.name) or 2 * len(x.distinct) <= x.size]
    if len(likely) > 1:
        raise ValueError(
            f"The columns {listing(x.name for x in likely)} may each say which rows belong "
            f"together. Choose one with --group, or give --group {NO_GROUP}."
        )
    return next(iter(likely), None)


def _inputs(found: Columns) -> list[Cells]:
    """The text alone if there is one, since any other column may give the label away."""
    private = (names.may_be_id, names.is_id, names.may_be_gold, names.may_be_predicted)
    filled = [x for x in found.remaining() if x.name and len(x.distinct) > 1]
    plain = [x for x in filled if not any(test(x.name) for test in private)]
    worded = [
        x for x in plain if 2 * sum(any(map(str.isalpha, y)) for y in x.distinct) > len(x.distinct)
    ]
    prose = [x for x in worded if sum(y.count(" ") for y in x.distinct) >= 3 * len(x.distinct)]
    if not (inputs := [x for x in worded if names.is_text(x.name)] or prose or plain):
        raise ReadError(f"{found.table.path} has no column to predict from. {found.seen}")
    return inputs


def _heading(cells: Cells, inputs: Sequence[Cells]) -> str:
    """The column's name in the students' files."""
    if len(inputs) == 1 and (names.is_text(cells.name) or cells.name.startswith("column")):
        return "text"
    if cells.name.casefold() in (*NOT_INPUTS, "predicted") or cells.choice != cells.name:
        raise ValueError(f"{cells} needs another name, since the students' files use that one.")
    return cells.name
