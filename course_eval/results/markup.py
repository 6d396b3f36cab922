"""A table for a paper, as Markdown or LaTeX, in which people's names and labels stay text."""

import math
import re
from collections.abc import Sequence
from itertools import accumulate
from textwrap import wrap
from typing import NamedTuple

from course_eval._checks import arguments
from course_eval.results.inference import Interval
from course_eval.text import decimal

_GREEK = "αβγδεηθκλμρστχ"
_GREEK_NAMES = "alpha beta gamma delta epsilon eta theta kappa lambda mu rho sigma tau chi"
_BEYOND_LATIN = re.compile("[^\x00-\u017f\u2013-\u2026]")
_LATEX = {
    **{sign: "\\" + sign for sign in "&%$#_{}"},
    **{sign: "{" + sign + "}" for sign in "[*"},  # at the start of a row, \\ would swallow them
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "`": r"\textasciigrave{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    "−": "$-$",
    "†": r"\dag{}",
    "≤": r"$\le$",
    "≥": r"$\ge$",
    **{letter: f"$\\{name}$" for letter, name in zip(_GREEK, _GREEK_NAMES.split(), strict=True)},
}
_MARKS = {"*": r"\rlap{$^*$}", "†": r"\rlap{$^\dagger$}", "": ""}
_COLUMN = "7.7cm"
_EMS_IN_COLUMN = {"small": 20, "footnotesize": 21.8, "scriptsize": 25.7}  # in a 12-point document
_LETTERS = {0.36: " .,-/fijlrst", 0.5: "0123456789–aceo", 0.56: "bdghknpquvxyz", 1.05: "mMW—…"}
_WIDTHS = {letter: ems for ems, letters in _LETTERS.items() for letter in letters}
_LEAST_FOR_NAMES = 4.5
_LINES_ON_A_PAGE = 40
_RULES = "".join(rf"\providecommand{{\{x}rule}}{{\hline}}" for x in ("top", "mid", "bottom"))


class Digits(NamedTuple):
    """How scores are written."""

    places: int
    percent: bool = False

    @property
    def unit(self) -> str:
        return " (in %)" if self.percent else ""

    def of(self, value: float) -> str:
        shown = round(100 * value, 12) if self.percent else value
        return decimal(shown, self.places).replace("-", "−")

    def span(self, x: Interval) -> str:
        return f"{self.of(x.low)} to {self.of(x.high)}" if x.has_width else "none"


class PaperTable(NamedTuple):
    """Headings, and then rows of a name and numbers. ``marks`` follow each row's first number."""

    rows: Sequence[Sequence[str]]
    caption: str
    paragraph: str
    marks: Sequence[str]


class Exportable:
    """A result that can go into a paper."""

    def to_markdown(self, *, digits: int | None = None, percent: bool = False) -> str:
        """The result as Markdown, with ``digits`` after the point; in ``percent`` if you ask."""
        rows, caption, paragraph, marks = self._paper(self._digits(digits, percent))
        lines = []
        for (name, score, *rest), mark in zip(rows, ["", *marks], strict=True):
            lines.append(f"| {' | '.join(map(_markdown, [name, score + mark, *rest]))} |")
        lines.insert(1, "| --- |" + " ---: |" * (len(rows[0]) - 1))
        return "\n\n".join([_markdown(paragraph), "\n".join(lines), _markdown(caption)]).strip()

    def to_latex(self, *, digits: int | None = None, percent: bool = False) -> str:
        """The same as LaTeX, for a column of 7.7 cm. It has booktabs' rules if you load that."""
        table = self._paper(self._digits(digits, percent))
        paragraph = [rf"{{\sloppy {_latex(table.paragraph)}\par}}"] if table.paragraph else []
        text = "\n\n".join([*paragraph, *_floats(table)])
        advice = "% Some letters here need XeLaTeX or LuaLaTeX, and a font that has them.\n"
        return advice + text if _BEYOND_LATIN.search(text) else text

    def _digits(self, digits: int | None, percent: bool) -> Digits:
        usual = self._places() - 2 if percent else self._places()
        places = usual if digits is None else arguments.count("digits", digits, maximum=6)
        return Digits(places, percent)

    def _places(self) -> int:
        return 3

    def _paper(self, digits: Digits) -> PaperTable:
        raise NotImplementedError


def _floats(table: PaperTable) -> list[str]:
    """A table for each page that is needed. Names that leave the numbers no room are wrapped."""
    names, *widths = (max(map(_ems, column)) for column in zip(*table.rows, strict=True))
    after_marks = r"@{\hspace{1.2em}}" if any(table.marks) else ""
    numbers = sum(widths) + 0.8 * len(widths) + (0.4 if after_marks else 0)
    needed = numbers + min(names, _LEAST_FOR_NAMES)
    size = next((x for x, ems in _EMS_IN_COLUMN.items() if ems >= needed), "scriptsize")
    room = max(_EMS_IN_COLUMN[size] - numbers, min(names, _LEAST_FOR_NAMES))
    first, ragged = "l", ""
    if names > room:
        first, ragged = rf"p{{\dimexpr{_COLUMN}-{numbers:.1f}em}}", r"\raggedright "

    head, *body = (
        " & ".join([ragged + _latex(name, room), _latex(score) + _MARKS[mark], *map(_latex, rest)])
        + r" \\"
        for (name, score, *rest), mark in zip(table.rows, ["", *table.marks], strict=True)
    )
    pages: dict[int, list[str]] = {}
    lines = accumulate(math.ceil(_ems(row[0]) / room) for row in table.rows[1:])
    for row, line in zip(body, lines, strict=True):
        pages.setdefault(line // _LINES_ON_A_PAGE, []).append(row)
    start = [
        r"\begin{table}",
        rf"{_RULES} % if booktabs is not loaded",
        rf"\centering\{size}\setlength{{\tabcolsep}}{{0.4em}}",
        rf"\begin{{tabular}}{{@{{}}{first}r{after_marks}{'r' * (len(widths) - 1)}@{{}}}}",
        *(r"\toprule", head, r"\midrule"),
    ]
    caption = rf"\sloppy\caption{{{_latex(table.caption)}}}"
    end = [r"\bottomrule", r"\end{tabular}", caption, r"\end{table}"]
    return ["\n".join([*start, *rows, *end]) for rows in pages.values()]


def _ems(text: str) -> float:
    """A width that the text stays within, in LaTeX's own typeface and in Times."""
    return sum(_WIDTHS.get(x, 0.8) for x in text)


def _markdown(text: str) -> str:
    return re.sub(r"[\\`*_\[\]|$&~]|<(?! )", r"\\\g<0>", " ".join(text.splitlines()))


def _latex(text: str, room: float = 16) -> str:
    """A word that is wider than ``room`` ems may break: after _, / or -, or else where it must."""
    words = []
    for word in text.split():
        parts = [word] if _ems(word) <= room else re.findall("[^_/-]*[_/-]|.+", word)
        pieces = [x for part in parts for x in (wrap(part, 4) if _ems(part) > room else [part])]
        words.append(r"\allowbreak{}".join(map(_escaped, pieces)))
    return " ".join(words)


def _escaped(word: str) -> str:
    escaped = re.sub("-(?=-)", "-{}", "".join(_LATEX.get(x, x) for x in word))
    escaped = re.sub(r'(?<![^(])"', "``", escaped).replace('"', "''").replace("–", "--")
    return re.sub(r"(?<![^(])'", "`", escaped)
