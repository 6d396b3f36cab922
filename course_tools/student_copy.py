"""A lesson as a student gets it: with nothing showing that they are asked to find out.

A notebook is plain JSON here, since importing nbformat can take seconds.
"""

import json
import re
from collections.abc import Callable
from importlib.resources.abc import Traversable
from typing import Any

Json = dict[str, Any]
Relink = Callable[[str], str | None]
"""Given a link's target, such as ``../course_eval/metrics.py``, it says where to point instead."""
_LINK_OR_CODE = re.compile(
    r"(?P<ticks>`+).+?(?P=ticks)|\[(?P<text>(?:[^\[\]]|\[[^\[\]]*\])*)\]\((?P<target>[^)\s]+)\)",
    re.DOTALL,
)


def relinked(markdown: str, link: Relink) -> str:
    """The text with its links to files changed. One that is to point nowhere keeps its words.

    >>> relinked("[a](a.md#b), [c](c.md), `[d](c.md)`, [e](https://e.org)", {"a.md": "z"}.get)
    '[a](z#b), c, `[d](c.md)`, [e](https://e.org)'
    """

    def changed(found: re.Match[str]) -> str:
        if found["ticks"] or re.match(r"[a-z]+:|#", found["target"]):
            return found[0]
        path, sign, heading = found["target"].partition("#")
        target = link(path)
        return f"[{found['text']}]({target}{sign}{heading})" if target else found["text"]

    return _LINK_OR_CODE.sub(changed, markdown)


def tags(cell: Json) -> list[str]:
    return list(cell["metadata"].get("tags", []))


def read_lesson(path: Traversable) -> Json:
    """The notebook, with each source as one text, and without the cells tagged ``solution``."""
    notebook: Json = json.loads(path.read_bytes())
    cells = (cell for cell in notebook["cells"] if "solution" not in tags(cell))
    return notebook | {"cells": [cell | {"source": "".join(cell["source"])} for cell in cells]}


def student_copy(path: Traversable, link: Relink) -> Json:
    """The lesson with its outputs cleared, and with the cells tagged ``reveal`` folded."""
    notebook = read_lesson(path)
    for cell in notebook["cells"]:
        if cell["cell_type"] == "code":
            cell.update(outputs=[], execution_count=None)
        elif cell["cell_type"] == "markdown":
            cell["source"] = relinked(cell["source"], link)
            if "reveal" in tags(cell):
                model = cell["source"].startswith("**Model answer")
                words = "a model answer" if model else "the explanation"
                summary = f"<summary><b>Show {words}</b></summary>"
                cell["source"] = f"<details>\n{summary}\n\n{cell['source']}\n\n</details>"
    return notebook


def as_saved(notebook: Json) -> str:
    """The text of its file, as Jupyter writes it."""
    cells = [cell | {"source": cell["source"].splitlines(True)} for cell in notebook["cells"]]
    whole = notebook | {"cells": cells}
    return json.dumps(whole, indent=1, sort_keys=True, ensure_ascii=False) + "\n"
