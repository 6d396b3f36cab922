"""Where a notebook's links to files lead: on its page, and in the copy that the site offers."""

import re
from collections.abc import Mapping
from urllib.parse import quote, unquote

from docutils.nodes import make_id

from course_tools.install_cell import Package
from course_tools.own_notebook import our_file
from course_tools.student_copy import relinked


def reading_page(file: str) -> str:
    """The page of a module or a guide of ours, such as docs.files for docs/files.md."""
    return file.rpartition(".")[0].replace("/", ".")


def on_page(markdown: str, targets: Mapping[str, str], reading: list[str]) -> str:
    """The text with links within the site. ``targets`` has the place of each file of the course.

    The modules and guides that the text links to are added to ``reading``.

    >>> on_page("[F1](g.ipynb#F1-score), [a](../docs/files.md), [b](b.md)", {"g.ipynb": "g"}, [])
    '[F1](g#f1-score), [a](docs.files.html), b'
    """

    def link(target: str) -> str | None:
        if place := targets.get(unquote(target).removeprefix("./")):
            return quote(place)
        file = re.fullmatch(r"\.\./((?:course_eval|docs)(?:/\w+)+\.(?:py|md))", target)
        if file and our_file(file[1]).is_file():
            reading.append(file[1])
            return f"{reading_page(file[1])}.html"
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
