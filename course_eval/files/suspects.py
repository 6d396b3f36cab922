"""Finds data taken for a header, a total taken for data, and rows that are not separate items."""

from collections import Counter
from collections.abc import Collection

from course_eval._checks.warn import warn
from course_eval.files import names, values
from course_eval.files.table import Table
from course_eval.files.text import recipe
from course_eval.text import listing


class Dependent(UserWarning):
    """Rows may be the same item, or come from the same document."""


def skipped_data(table: Table) -> bool:
    """Whether a label such as 'id' made a row look like the header, with data above it."""
    above = [row for row in table.above.values() if sum(map(bool, row)) >= min(2, table.width)]
    header = table.header or ()
    if not above or len(set(filter(names.marks_header, header))) > 1:
        return False
    top = Counter(cell for row in [*above[1:], header] for cell in row if cell)
    return max(top.values()) > 1 or any(cell in top for row in table.rows for cell in row)


def refuse_data_as_header(table: Table, labelled: list[int], labels: Collection[int | str]) -> None:
    """A row that holds a label, and no usual name besides, is not a header."""
    if table.header is None or table.header_line is None or not labelled:
        return
    others = [name for position, name in enumerate(table.header) if position not in labelled]
    if others[:1] == [""] == list(table.header[:1]) or any(map(names.marks_header, others)):
        return
    found = [table.header[position] for position in labelled]
    known = {values.key(str(label)) for label in labels}
    unknown = [name for name in found if values.key(name) not in known]
    if len(unknown) < len(found) and not any(map(names.marks_header, unknown)):
        raise ValueError(
            f"{table.path}, line {table.header_line} should name the columns, but it holds labels: "
            f"{listing(found)}. If the file has no header, add header=False. If this is the "
            f"header, choose the columns by name, in quotes: {found[0]!r}."
        )


def refuse_repeated_header(table: Table) -> None:
    header = table.header or ()
    if len(header) > 1 and any(map(names.marks_header, header)) and header in table.rows:
        raise ValueError(
            f"{table.place(table.rows.index(header))} repeats the header, as when two files are "
            "pasted together. Delete that line."
        )


def warn_of_odd_rows(table: Table, used: Collection[int]) -> None:
    for line, row in table.above.items():
        if all(position < len(row) and row[position] for position in used):
            warn(
                f"{table.path}, line {line} was skipped as a title, because line "
                f"{table.header_line} looks like the header. If it is data, move it below the "
                "header, or add header=False if there is none."
            )
            break
    if table.short_lines:
        warn(
            f"{table.path}, line {table.short_lines[0]} has fewer cells than the table has "
            f"columns ({len(table.short_lines):,} such in all). The missing cells were taken to be "
            "the last ones. Check that no value has slipped into another column."
        )


def warn_of_footer(table: Table, labels: list[int | str]) -> None:
    """A last row with a class of its own may be a total or a note."""
    counts = Counter(labels)
    apart = table.lines[-1] - 1 in table.empty_lines
    total = names.words(str(labels[-1]))[:1] in (["total"], ["sum"], ["accuracy"], ["mean"])
    if (apart or total) and counts[labels[-1]] == 1 and max(counts.values()) > 1:
        warn(
            f"{table.place(-1)} was read as an item, the only one of the class {labels[-1]!r}. "
            "If it is a total or a note, delete it."
        )


def warn_of_repeats(
    table: Table, used: Collection[int], order: list[int] | None, groups: list[object] | None
) -> None:
    """``groups`` has the group of each row, when the rows are taken in ``order``."""
    for position, name in enumerate(table.header or ()):
        is_run, is_group = names.is_run(name), names.may_be_group(name)
        if position in used or not (is_run or is_group or names.is_text(name)):
            continue
        cells = table.column(position)
        cells = [cells[row] for row in order] if order else cells
        filled, distinct = len(cells) - cells.count(""), len(set(cells) - {""})
        # A few short messages recur in any corpus.
        if not 1 < distinct <= (filled - 1 if is_run or is_group else filled / 2):
            continue
        if groups and len(set(zip(cells, groups, strict=True))) == len(set(cells)):
            continue  # rows that share a value are in one group already
        advice = (
            "If it tells several runs or systems apart, an item may count once for each. To keep "
            f"one, {recipe('One run out of a long file')}."
            if is_run
            else "Rows that are the same item, or come from one document, are not independent. "
            "Counting them separately can give too small a p-value. Keep them together with "
            f"group={name!r}."
        )
        found = f"{table.path}, column {name!r} has {distinct:,} values in {len(cells):,} rows."
        warn(Dependent(f"{found} {advice}"))
