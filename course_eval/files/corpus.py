"""Reads a file of labelled messages."""

from unicodedata import normalize

import pandas as pd

from course_eval._checks.warn import warn
from course_eval.files import headers, names, values
from course_eval.files.advice import NO_HEADER, ReadError, ReadWarning, Remedy
from course_eval.files.classes import Classes
from course_eval.files.columns import Cells, ColumnChoice, Columns, offer
from course_eval.files.labels import Renaming
from course_eval.files.rows import TextRow
from course_eval.files.table import FilePath, Table, read_table
from course_eval.text import tokenize


def read_corpus(
    path: FilePath,
    *,
    label: ColumnChoice = None,
    text: ColumnChoice = None,
    rename: Renaming | None = None,
    header: bool | None = None,
    encoding: str | None = None,
) -> pd.DataFrame:
    """A DataFrame with label, text, words (a message's distinct tokens) and your other columns.

    The file is CSV, TSV, JSON or .xlsx, with one row for each message. Columns with the
    usual names are found, as are the two columns of a file that has no others. Give any other by
    its name, or by its position from 0. ``header`` is needed only where the first row could be
    either names or a message. ``rename`` maps spellings to labels. docs/files.md lists the names,
    the limits and what is refused.

    >>> import pathlib, tempfile
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     path = pathlib.Path(folder, "messages.csv")
    ...     _ = path.write_text("label,text\\nspam,Win cash now\\nham,On my way\\n")
    ...     corpus = read_corpus(path)
    >>> corpus.label[0], corpus.words[0]
    ('spam', ('win', 'cash', 'now'))
    """
    if not isinstance(header, bool | None):
        raise TypeError(f"header must be True, False or None, not {header!r}.")
    given = {choice.strip().casefold() for choice in (label, text) if isinstance(choice, str)}
    found = Columns(_read(path, given, header, encoding), label=label, text=text)
    _find_columns(found)
    gold, messages = found["label"], found["text"]
    headers.refuse_odd_rows(gold, gold)
    headers.refuse_footer(gold, None)
    messages.refuse_empty()
    if found.table.header is None and header is None:
        _check_first_row(gold, messages[0])
    elif not given:
        headers.refuse_data_as_header(found, gold.members)
    classes = Classes([gold], rename)
    texts = found.table.column(messages.position)
    words = [tuple(dict.fromkeys(tokenize(normalize("NFC", x)))) for x in texts]
    data = {"label": classes.column(gold), "text": texts, "words": words}
    others = values.to_keep(found.unused(), taken=data)
    return pd.DataFrame(data | {name: values.as_given(cells) for name, cells in others.items()})


def _read(path: FilePath, given: set[str], header: bool | None, encoding: str | None) -> Table:
    def is_header(row: TextRow) -> bool:
        if given:
            return given <= {cell.casefold() for cell in row}
        usual = any(map(names.marks_header, row)) and any(map(names.is_text, row))
        return usual or row[:2] == ("v1", "v2")  # Kaggle's copy of the SMS Spam Collection

    header = True if given and header is None else header
    table = read_table(path, is_header=is_header, header=header, encoding=encoding)
    # As in 'text,spam' above labels 0 and 1: a name for the text, and nothing that recurs.
    first = table.first_row if header is None and table.header is None else ()
    recurs = (table.column(i).count(cell) > 1 for i, cell in enumerate(first))
    if any(map(names.is_text, first)) and not any(recurs):
        table = read_table(path, encoding=encoding)
    if table.width == 1:
        raise ReadError(
            f"{table.path} has a single column. Give each line a label and a message, "
            "with a tab or a comma between them."
        )
    return table


def _find_columns(found: Columns) -> None:
    for role, tests in (("label", [names.is_gold, names.may_be_gold]), ("text", [names.is_text])):
        if usual := found.named(*tests):
            found.settle(role, usual)
    free = [cells for cells in found.remaining() if not names.may_be_id(cells.name)]
    if not found and len(free) == 2:
        # Labels are both shorter and less varied than messages.
        size = {cells: sum(map(len, cells.distinct.elements())) for cells in free}
        label, text = sorted(free, key=size.__getitem__)
        shorter = 2 * size[label] < size[text]
        if not shorter or len(label.distinct) >= len(text.distinct):
            problem = f"It is not clear which column of {found.table.path} holds the labels."
            raise ReadError(f"{problem} {found.seen}", offer("To say which", "label", free))
        found.update(label=label, text=text)
    for role in ("label", "text"):
        found.settle(role, free if len(found) == len(free) == 1 else [])


def _check_first_row(gold: Cells, message: str) -> None:
    """A first row may be a header if it has a class of its own, or says 'text'."""
    label = gold[0]
    if gold.distinct[label] > 1 and not names.is_text(message):
        return
    problem = f"{gold.table.place(0)} may be a header, or a message with the label {label!r}."
    remedies = Remedy("If it is a header", "header", [True]), NO_HEADER
    # Among a few rows, a class with a single message is no surprise.
    if len(message.split()) == 1 or names.marks_header(label) or gold.size > 20:
        raise ReadError(problem, *remedies)
    warn(ReadWarning(f"{problem} It was read as a message.", *remedies))
