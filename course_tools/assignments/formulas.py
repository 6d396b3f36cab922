"""Formulas in text that is typed for Jupyter: written questions, their answers, and comments.

Jupyter takes ``$x$`` as a formula. A question file needs $`x`$, so that its prices stay text.
Typed text may use either.
"""

import re

_MARKED = r"\$`(?P<marked>[^`]+)`\$|```math\n(?P<fenced>.*?)```|(?P<ticks>`+).+?(?P=ticks)|\\\$"
_IN_A_FILE = re.compile(_MARKED + r"|\$|<(?!https?://)", re.DOTALL)
# Jupyter looks for formulas twice: in the Markdown, and then in each run of the page's text.
_AS_TEXT = {"$": "<span>&#36;</span>", "\\$": "<span>&#36;</span>", "<": "&lt;"}
# As in Pandoc, "$5 and $9" is no formula: no space inside either sign, and no digit after.
_PARTS = re.compile(
    _MARKED + r"|\$\$(?P<block>[^$`]+)\$\$|\$(?P<inline>[^\s$`](?:[^$`]*[^\s$`\\])?)\$(?!\d)",
    re.DOTALL,
)


def for_pages(text: str) -> str:
    r"""In the form that `markdown_html` typesets.

    >>> for_pages(r"$F_1$ costs $5 or $9, and `$x$` is code")
    '$`F_1`$ costs $5 or $9, and `$x$` is code'
    """

    def converted(found: re.Match[str]) -> str:
        if found["block"]:
            return f"\n```math\n{found['block'].strip()}\n```\n"
        return f"$`{found['inline']}`$" if found["inline"] else found[0]

    return _PARTS.sub(converted, text)


def for_jupyter(text: str) -> str:
    """A question file's Markdown, in the form that a Markdown cell shows alike.

    >>> for_jupyter("$`F_1`$ costs $5 <b>, and `$x` is code")
    '$F_1$ costs <span>&#36;</span>5 &lt;b>, and `$x` is code'
    """

    def converted(found: re.Match[str]) -> str:
        if found["fenced"]:
            return f"$${found['fenced'].strip()}$$"
        return f"${found['marked']}$" if found["marked"] else _AS_TEXT.get(found[0], found[0])

    return _IN_A_FILE.sub(converted, text)
