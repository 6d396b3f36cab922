"""Pieces of a page's source, which is MyST Markdown with HTML from the templates in parts/."""

import re

from course_tools.rendering import templates

_PARTS = templates("course_tools.site", "parts")


def fenced(opening: str, content: str) -> str:
    """A fence longer than any inside the content, which therefore cannot close it."""
    fence = "`" * max([2, *map(len, re.findall("`+", content))]) + "`"
    return f"{fence}{opening}\n{content}\n{fence}"


def _raw(html: str) -> str:
    return fenced("{raw} html\n", html)


def part(template: str, /, **values: object) -> str:
    """A template of parts/, filled in. One that is named without a suffix is HTML."""
    return _PARTS.get_template(template if "." in template else f"{template}.html").render(values)


def block(template: str, /, **values: object) -> str:
    """An HTML `part`, as a block of a page's source."""
    return _raw(part(template, **values))


def literal(text: str) -> str:
    """Markdown that shows the text as it is."""
    return re.sub(r"[!-/:-@\[-`{-~]", r"\\\g<0>", text)


def folded(kind: str, summary: str, content: str) -> str:
    opening = _raw(f'<details class="{kind}"><summary>{summary}</summary>')
    return "\n\n".join([opening, fenced("{container} folded\n", content), _raw("</details>")])
