"""Reads a file of labelled messages."""

from unicodedata import normalize

import pandas as pd

from course_eval._checks.warn import warn
from course_eval.files import columns, names, suspects, values
from course_eval.files.columns import Choice
from course_eval.files.rows import TextRow
from course_eval.files.table import FilePath, Table, read_table
from course_eval.files.values import Cells
from course_eval.text import tokenize

_LABEL_NAMES = (names.is_gold, names.may_be_gold)


def read_corpus(
    path: FilePath,
    *,
    label: Choice = None,
    text: Choice = None,
    header: bool | None = None,
    encoding: str | None = None,
) -> pd.DataFrame:
    """A DataFrame with the columns label, text and words: a message's distinct tokens, in order.

    The file is CSV, TSV, JSON or .xlsx, with one row for each message. Columns with the
    usual names are found, as are the two columns of a file that has no others. Give any other by
    its name, or by its position from 0. ``header`` is needed only where the first row could be
    either names or a message. docs/files.md lists the names, the limits and what is refused.

    >>> import pathlib, tempfile
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     path = pathlib.Path(folder, "messages.csv")
    ...     _ = path.write_text("label,text\\nspam,Win cash now\\nham,On my way\\n")
    ...     corpus = read_corpus(path)
    >>> corpus.label[0], corpus.words[0]
    ('spam', ('win', 'cash', 'now'))
    """
    columns.check_choices(label=label, text=text)
    if not isinstance(header, bool | None):
        raise TypeError(f"header must be True, False or None, not {header!r}.")
    table = _read(path, label, text, header, encoding)
    found = _find_columns(table, columns.chosen(table, label=label, text=text))
    suspects.refuse_repeated_header(table)
    cells = Cells(table, found["label"])
    spelling = values.spellings(cells)
    labels = [spelling.get(cell, str(cell)) for cell in cells.filled("label")]
    messages = Cells(table, found["text"]).filled("message")
    if table.header is None and header is None:
        _check_first_row(table, labels, messages[0])
    elif not isinstance(label, str) and not isinstance(text, str):
        suspects.refuse_data_as_header(table, [found["label"]], set(labels))
    suspects.warn_of_odd_rows(table, found.values())
    suspects.warn_of_footer(table, labels)
    words = [tuple(dict.fromkeys(tokenize(normalize("NFC", x)))) for x in messages]
    return pd.DataFrame({"label": labels, "text": messages, "words": words})


def _read(
    path: FilePath, label: Choice, text: Choice, header: bool | None, encoding: str | None
) -> Table:
    given = {choice.strip().casefold() for choice in (label, text) if isinstance(choice, str)}

    def is_header(row: TextRow) -> bool:
        if given:
            return given <= {cell.casefold() for cell in row}
        usual = any(map(names.marks_header, row)) and any(map(names.is_text, row))
        return usual or row[:2] == ("v1", "v2")  # Kaggle's copy of the SMS Spam Collection

    header = True if given and header is None else header
    table = read_table(path, is_header=is_header, header=header, encoding=encoding)
    if header is None and table.header is None and _starts_with_names(table):
        return read_table(path, encoding=encoding)
    return table


def _starts_with_names(table: Table) -> bool:
    """As in 'text,spam' above labels 0 and 1: a name for the text, and nothing that recurs."""
    first = table.rows[0]
    return any(map(names.is_text, first)) and all(
        table.column(position).count(cell) == 1 for position, cell in enumerate(first)
    )


def _find_columns(table: Table, found: dict[str, int]) -> dict[str, int]:
    if table.width == 1:
        raise ValueError(
            f"{table.path} has a single column. Give each line a label and a message, "
            "with a tab or a comma between them."
        )
    for role, tests in (("label", _LABEL_NAMES), ("text", (names.is_text,))):
        if role not in found and (usual := columns.candidates(table, found.values(), *tests)):
            found[role] = columns.only(table, role, usual)
    ids = columns.candidates(table, found.values(), names.may_be_id)
    free = columns.remaining(table, [*found.values(), *ids])
    if not found and len(free) == 2:
        return _tell_apart(table, *free)
    for role in ("label", "text"):
        if role not in found:
            found[role] = columns.only(table, role, free if len(found) == len(free) == 1 else [])
    return found


def _tell_apart(table: Table, first: int, second: int) -> dict[str, int]:
    """Labels are both shorter and less varied than messages."""
    for label, text in ((first, second), (second, first)):
        labels, messages = table.column(label), table.column(text)
        shorter = 2 * sum(map(len, labels)) < sum(map(len, messages))
        if shorter and len(set(labels)) < len(set(messages)):
            return {"label": label, "text": text}
    raise ValueError(
        f"It is not clear which column of {table.path} holds the labels. {columns.seen(table)} "
        f"Say which, as in label={first}, text={second}."
    )


def _check_first_row(table: Table, labels: list[int | str], message: str) -> None:
    """A first row may be a header if it has a class of its own, or says 'text'."""
    if labels.count(labels[0]) > 1 and not names.is_text(message):
        return
    doubt = f"{table.place(0)} may be a header, or a message with the label {labels[0]!r}."
    if len(message.split()) == 1 or names.marks_header(str(labels[0])):
        raise ValueError(f"{doubt} Say which, with header=True or header=False.")
    warn(f"{doubt} It was read as a message; header=True skips it, and header=False confirms it.")
