"""Turns a notebook's relative links into links between the site's pages."""

import re
from collections.abc import Collection
from pathlib import Path
from urllib.parse import unquote

from docutils.nodes import make_id

import course_eval

_LINK_OR_CODE = re.compile(
    r"(?P<ticks>`+).+?(?P=ticks)|\[(?P<text>(?:[^\[\]]|\[[^\[\]]*\])*)\]\((?P<target>[^)\s]+)\)",
    re.DOTALL,
)


def module_file(page: str) -> Path:
    """The source of a page such as course_eval.metrics."""
    return Path(course_eval.__file__).parents[1].joinpath(*page.split(".")).with_suffix(".py")


def relink(markdown: str, pages: Collection[str], modules: list[str]) -> str:
    """The text with the site's links. One to no page keeps only its words.

    The modules that it links to are added to ``modules``.

    >>> relink("[F1](glossary.ipynb#F1-score), [guide](../docs/files.md)", ["glossary"], [])
    '[F1](glossary.html#f1-score), guide'
    """

    def relinked(found: re.Match[str]) -> str:
        if found["ticks"] or re.match(r"[a-z]+:", found["target"]):
            return found[0]
        path, _, heading = unquote(found["target"]).partition("#")
        anchor = f"#{make_id(heading)}" if heading else ""
        if not path:
            return f"[{found['text']}]({anchor})"
        if (page := path.removeprefix("./").removesuffix(".ipynb")) in pages:
            return f"[{found['text']}]({page}.html{anchor})"
        if module := re.fullmatch(r"\.\./(course_eval(?:/\w+)+)\.py", path):
            page = module[1].replace("/", ".")
            if module_file(page).is_file():
                modules.append(page)
                return f"[{found['text']}]({page}.html)"
        return found["text"]

    return _LINK_OR_CODE.sub(relinked, markdown)
