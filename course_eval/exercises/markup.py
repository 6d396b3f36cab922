"""A question's Markdown as HTML, for the notebook, the feedback pages, papers and the website.

A formula is TeX between dollar signs as in Jupyter, between $` and `$, or in a block fenced as
``math``. It becomes MathML, which browsers typeset with no script and no network. A price, and any
tag, is only text.
"""

import html
import re
from collections.abc import Callable, Sequence
from functools import cache
from typing import Any

from course_eval.exercises.curve_picture import curve_picture

_INLINE = re.compile(r"\$`([^`]+)`\$")
# As in Pandoc, "$5 and $9" is no formula: no space inside either sign, and no digit after.
_DOLLARS = re.compile(r"\$\$(?P<block>[^$`]+)\$\$|\$([^\s$`](?:[^$`]*[^\s$`\\])?)\$(?!\d)")
# Code is matched too, so that the dollar signs in "`$` or `$`" do not start a formula.
_FORMULA_OR_CODE = re.compile(
    rf"(?P<formula>{_INLINE.pattern}|```math\n.*?```)|(?P<ticks>`+).+?(?P=ticks)|{_DOLLARS.pattern}",
    re.DOTALL,
)


def protect_formulas(template: str) -> str:
    """Doubles the braces in formulas, so that `str.format` leaves them to TeX."""

    def doubled(found: re.Match[str]) -> str:
        # Between plain dollar signs there may be two prices instead, as in "${low}-${high}".
        tex = found["formula"] or (not found["ticks"] and re.search(r"\\|[_^]{", found[0]))
        return re.sub("[{}]", r"\g<0>\g<0>", found[0]) if tex else found[0]

    return _FORMULA_OR_CODE.sub(doubled, template)


def mathml(tex: str, block: bool) -> str:
    """The formula as MathML. Faulty TeX stays as it was typed, with the reason as its tooltip."""
    from math_core import LatexToMathML

    converter = LatexToMathML(continue_on_error=True, xml_namespace=True)
    return converter.convert_with_local_state(tex, displaystyle=block)


def _for_mathjax(tex: str, block: bool) -> str:
    return html.escape(rf"\[{tex}\]" if block else rf"\({tex}\)")


def _find_formula(state: Any, silent: bool) -> bool:
    where = state.src, state.pos, state.posMax
    found = _INLINE.match(*where) or _DOLLARS.match(*where)
    if found:
        if not silent:
            tex, block = found[1] or found[2], found.lastgroup == "block"
            state.push("html_inline", "", 0).content = state.env["typeset"](tex, block)
        state.pos = found.end()
    return bool(found)


def _fence(renderer: Any, tokens: Sequence[Any], at: int, *rest: Any) -> str:
    language, content = tokens[at].info.strip(), tokens[at].content
    if language == "math":
        return f"<p>{rest[-1]['typeset'](content, True)}</p>\n"
    if language == "precision-recall":
        return f"<p>{curve_picture(content)}</p>\n"
    return str(renderer.fence(tokens, at, *rest))


@cache
def _markdown() -> Any:
    """Loaded late, since judging an answer must work where only NumPy is installed."""
    from markdown_it import MarkdownIt

    markdown = MarkdownIt("commonmark", {"html": False}).enable("table")
    markdown.inline.ruler.before("backticks", "formula", _find_formula)
    markdown.add_render_rule("fence", _fence)
    return markdown


def markdown_html(
    text: str, *, as_tex: bool = False, typeset: Callable[[str, bool], str] = mathml
) -> str:
    r"""The text as HTML. ``as_tex`` leaves formulas to MathJax, for a page that removes MathML.

    The spans keep JupyterLab from typesetting what lies between two plain dollar signs.

    >>> print(markdown_html("$5 and $`x`$"), end="")  # doctest: +ELLIPSIS
    <p><span>$</span>5 and <math ...><mi>x</mi></math></p>
    >>> print(markdown_html("$a<b$", as_tex=True), end="")
    <p>\(a&lt;b\)</p>
    """
    # The second choice finds a dollar sign in text, and the first passes over one in a tag.
    rendered = str(_markdown().render(text, {"typeset": _for_mathjax if as_tex else typeset}))
    return re.sub(r"(<[^>]*>)|\$", lambda found: found[1] or "<span>$</span>", rendered)
