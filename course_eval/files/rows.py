"""Rows of text cells as a file holds them, and where the header is among them."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice, zip_longest

TextRow = tuple[str, ...]
NumberedRow = tuple[int, Sequence[str]]
HeaderTest = Callable[[TextRow], bool]

TOP = 50
"""How many rows are searched for the header."""

NUL = "\0"
"""No file holds this, so a column is kept as one string with it between the cells. A string for
each cell would take ten times the memory."""


class Rows:
    """The rows that hold something, with the line on which each starts and its number of cells."""

    def __init__(self, numbered: Iterator[NumberedRow]) -> None:
        self.top: list[TextRow] = []
        self.lines: list[int] = []
        self.widths: list[int] = []
        self.empty_lines: list[int] = []
        self._blocks: list[tuple[int, list[str]]] = []
        filled = self._filled(numbered)
        while block := list(islice(filled, 250)):
            lines, rows = zip(*block, strict=True)
            self.top += [tuple(map(str.strip, row)) for row in rows[: TOP + 1 - len(self.top)]]
            self.lines += lines
            self.widths += map(len, rows)
            columns = zip_longest(*rows, fillvalue="")
            self._blocks.append((len(rows), [NUL.join(map(str.strip, x)) for x in columns]))

    def _filled(self, numbered: Iterator[NumberedRow]) -> Iterator[NumberedRow]:
        for line, row in numbered:
            if (row and row[0].strip()) or any(map(str.strip, row)):  # the first test is quicker
                yield line, row
            else:
                self.empty_lines.append(line)

    def column(self, position: int, first: int) -> str:
        """The cells at this position from row ``first`` on, with NUL between them."""
        parts = (x[position] if position < len(x) else NUL * (n - 1) for n, x in self._blocks)
        return NUL.join(parts).split(NUL, first)[-1]


def commonest(widths: Iterable[int]) -> int:
    """The most frequent width; among equally frequent ones the largest, since titles are narrow."""
    counts = Counter(widths)
    return max(counts, key=lambda width: (counts[width], width), default=0)


def recognised_header(rows: Sequence[TextRow], is_header: HeaderTest | None) -> int | None:
    """The position of the first row that passes the test and is not a one-cell title."""
    if is_header is None:
        return None
    return next((i for i in _spans_without_titles(rows) if is_header(rows[i])), None)


def likely_header(rows: Sequence[TextRow]) -> int:
    """The position of the first row that is not a one-cell title."""
    first, span = next(iter(_spans_without_titles(rows).items()))
    # R's write.table puts a single name above a column of row numbers and a column of values.
    return first - 1 if first > 0 and span == 2 and rows[first][0] == "1" else first


def reach(row: TextRow) -> int:
    """The number of cells up to the last filled one."""
    return max((position + 1 for position, cell in enumerate(row) if cell), default=0)


def _spans_without_titles(rows: Sequence[TextRow]) -> dict[int, int]:
    """How many columns each of the top rows spans, by position."""
    left = min((next(i for i, cell in enumerate(row) if cell) for row in rows[:TOP]), default=0)
    spans = [reach(row) - left for row in rows[:TOP]]
    least = min(2, commonest(spans))
    return {position: span for position, span in enumerate(spans) if span >= least}
