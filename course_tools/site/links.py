"""Where a notebook's links to files lead: on its page, and in the copy that the site offers."""

import re
from collections.abc import Collection
from pathlib import Path
from urllib.parse import unquote

from docutils.nodes import make_id

import course_eval
from course_tools.install_cell import Package
from course_tools.student_copy import relinked


def module_file(page: str) -> Path:
    """The source of a page such as course_eval.metrics."""
    return Path(course_eval.__file__).parents[1].joinpath(*page.split(".")).with_suffix(".py")


def on_page(markdown: str, pages: Collection[str], modules: list[str]) -> str:
    """The text with links between pages. The modules that it links to are added to ``modules``.

    >>> on_page("[F1](glossary.ipynb#F1-score), [guide](../docs/files.md)", ["glossary"], [])
    '[F1](glossary.html#f1-score), guide'
    """

    def link(target: str) -> str | None:
        if (page := unquote(target).removeprefix("./").removesuffix(".ipynb")) in pages:
            return f"{page}.html"
        module = re.fullmatch(r"\.\./(course_eval(?:/\w+)+)\.py", target)
        if module and module_file(page := module[1].replace("/", ".")).is_file():
            modules.append(page)
            return f"{page}.html"
        return None

    anchor = r"(\]\([^():#\s]*#)([^)\s]+)"
    return re.sub(anchor, lambda x: x[1] + make_id(unquote(x[2])), relinked(markdown, link))


def in_download(package: Package | None, target: str) -> str | None:
    """A download travels alone, so it links to the package's files on GitHub, or not at all."""
    if not (package and package.repository):
        return None if target.startswith("../") else target
    if target.startswith("../"):
        return f"https://github.com/{package.repository}/blob/{package.ref}/{target[3:]}"
    return package.colab(target)
