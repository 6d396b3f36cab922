"""A paragraph and a table as Markdown or LaTeX, in which people's names and labels stay text."""

import re
from collections.abc import Sequence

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
    "≤": r"$\le$",
    "≥": r"$\ge$",
    **{letter: f"$\\{name}$" for letter, name in zip(_GREEK, _GREEK_NAMES.split(), strict=True)},
}
TextRows = Sequence[Sequence[str]]


def markdown(paragraph: str, rows: TextRows, align: str) -> str:
    """``align`` has an l or an r for each column."""
    head, *body = (f"| {' | '.join(map(_markdown, row))} |" for row in rows)
    rule = f"| {' | '.join('---:' if side == 'r' else '---' for side in align)} |"
    return "\n".join([_markdown(paragraph), "", head, rule, *body])


def latex(paragraph: str, rows: TextRows, align: str) -> str:
    head, *body = (" & ".join(map(_latex, row)) + r" \\" for row in rows)
    table = [rf"\begin{{tabular}}{{{align}}}", r"\hline", head, r"\hline", *body, r"\hline"]
    text = "\n".join([_latex(paragraph), "", *table, r"\end{tabular}"])
    advice = "% Some letters here need XeLaTeX or LuaLaTeX, and a font that has them.\n"
    return advice + text if _BEYOND_LATIN.search(text) else text


def _markdown(text: str) -> str:
    return re.sub(r"[\\`*_\[\]|$&~]|<(?! )", r"\\\g<0>", text)


def _latex(text: str) -> str:
    escaped = "".join(_LATEX.get(character, character) for character in text)
    escaped = re.sub(r'(?<![^\s(])"', "``", escaped).replace('"', "''")
    return re.sub(r"(?<![^\s(])'", "`", re.sub("-(?=-)", "-{}", escaped))
