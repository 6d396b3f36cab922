"""How results look: the course's colours, and tables and facts as text and as HTML."""

import textwrap
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from course_eval.text import escape

# Okabe and Ito's palette, which stays distinct under the common kinds of colour blindness.
COLOURS = {
    "tp": "#0a7bbd",
    "fp": "#d55e00",
    "fn": "#e69f00",
    "tn": "#8b949e",
    "first": "#009e73",
    "second": "#cc79a7",
    "third": "#56b4e9",
    "plain": "#8b949e",
}


def tint(colour: str) -> str:
    """A pale version of one of COLOURS, on which black text is readable in any theme."""
    channels = bytes.fromhex(COLOURS[colour][1:])
    return "#" + bytes(round(255 - (255 - channel) * 0.35) for channel in channels).hex()


class Grid(NamedTuple):
    """Its first row and first column are headings. ``colours`` tints cells by (row, column)."""

    rows: Sequence[Sequence[object]]
    notes: Sequence[str] = ()
    colours: Mapping[tuple[int, int], str] = {}

    def text(self) -> str:
        cells = [[str(cell) for cell in row] for row in self.rows]
        widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
        lines = [
            "  ".join([row[0].ljust(widths[0]), *map(str.rjust, row[1:], widths[1:])]).rstrip()
            for row in cells
        ]
        return "\n".join([*lines, *(textwrap.fill(note, 88) for note in self.notes)])

    def html(self, pixels: int = 14) -> str:
        head, *body = (
            "<tr>" + "".join(self._cell(r, c, value) for c, value in enumerate(row)) + "</tr>"
            for r, row in enumerate(self.rows)
        )
        return (
            f'<table style="font-size:{pixels}px"><thead>{head}</thead>'
            f"<tbody>{''.join(body)}</tbody></table>"
            + "".join(f"<p>{escape(note)}</p>" for note in self.notes)
        )

    def _cell(self, r: int, c: int, value: object) -> str:
        if r == 0 or c == 0:
            scope, side = "col" if r == 0 else "row", "left" if c == 0 else "right"
            return f'<th scope="{scope}" style="text-align:{side}">{escape(value)}</th>'
        if (r, c) in self.colours:
            style = f"background-color:{tint(self.colours[r, c])};color:#000000"
            return f'<td style="{style}">{escape(value)}</td>'
        return f"<td>{escape(value)}</td>"


def facts_text(title: str, facts: Sequence[tuple[str, str]]) -> str:
    """A heading, and under it one named fact to a line."""
    width = max(len(name) for name, _ in facts) + 4
    lines = [
        textwrap.fill(
            fact, 96, initial_indent=f"  {name}".ljust(width), subsequent_indent=" " * width
        )
        for name, fact in facts
    ]
    return "\n".join([title, *lines])


def facts_html(title: str, facts: Sequence[tuple[str, str]]) -> str:
    rows = "".join(
        f'<tr><th scope="row" style="text-align:left;white-space:nowrap">{escape(name)}</th>'
        f'<td style="text-align:left">{escape(fact)}</td></tr>'
        for name, fact in facts
    )
    return (
        f'<div style="max-width:760px"><strong>{escape(title)}</strong>'
        f'<table style="font-size:14px"><tbody>{rows}</tbody></table></div>'
    )
