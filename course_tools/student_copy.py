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
LINK_OR_CODE = re.compile(
    r"(?P<ticks>`+).+?(?P=ticks)|\$\$.+?\$\$|(?<!\\)\$(?!\s)[^$\n]*[^\s$\\]\$(?!\d)"
    r"|\[(?P<text>(?:[^\[\]]|\[[^\[\]]*\])*)\]"
    r"""\((?P<target><[^<>\n]+>|[^)\s]+)(?P<title> +"[^"]*")?\)""",
    re.DOTALL,
)


def relinked(markdown: str, link: Relink) -> str:
    """The text with its links to files changed. One that is to point nowhere keeps its words.

    >>> relinked("[a](a.md#b), [c](c.md), `[d](c.md)`, [e](https://e.org)", {"a.md": "z"}.get)
    '[a](z#b), c, `[d](c.md)`, [e](https://e.org)'
    """

    def changed(found: re.Match[str]) -> str:
        if not found["target"] or re.match(r"<?([a-z]+:|#)", found["target"]):
            return found[0]
        path, sign, heading = found["target"].strip("<>").partition("#")
        target = link(path)
        rest = f"{sign}{heading}{found['title'] or ''}"
        return f"[{found['text']}]({target}{rest})" if target else found["text"]

    return LINK_OR_CODE.sub(changed, markdown)


def tags(cell: Json) -> list[str]:
    return list(cell["metadata"].get("tags", []))


def read_lesson(path: Traversable) -> Json:
    """The notebook, with each source as one text, and without outputs or ``solution`` cells."""
    notebook: Json = json.loads(path.read_bytes())
    cells = [
        cell | {"source": "".join(cell["source"])}
        for cell in notebook["cells"]
        if not {"solution", "solutions"} & set(map(str.casefold, tags(cell)))
    ]
    for cell in cells:
        if cell["cell_type"] == "code":
            cell.update(outputs=[], execution_count=None)
    return notebook | {"cells": cells}


def reveal_label(text: str) -> str:
    """What a reader clicks to unfold the text of a cell tagged ``reveal``."""
    return "Show a model answer" if text.startswith("**Model answer") else "Show the explanation"


def student_copy(path: Traversable, link: Relink) -> Json:
    """The lesson with its links changed, and with the cells tagged ``reveal`` folded."""
    notebook = read_lesson(path)
    for cell in notebook["cells"]:
        if cell["cell_type"] == "markdown":
            cell["source"] = relinked(cell["source"], link)
            if "reveal" in tags(cell) and not cell["source"].startswith("<details>"):
                summary = f"<summary><b>{reveal_label(cell['source'])}</b></summary>"
                cell["source"] = f"<details>\n{summary}\n\n{cell['source']}\n\n</details>"
    return notebook


def as_saved(notebook: Json) -> str:
    """The text of its file, as Jupyter writes it."""
    cells = [cell | {"source": cell["source"].splitlines(True)} for cell in notebook["cells"]]
    if notebook.get("nbformat_minor", 0) < 5:  # as Colab saves it; an id is invalid there
        cells = [{key: x for key, x in cell.items() if key != "id"} for cell in cells]
    whole = notebook | {"cells": cells}
    return json.dumps(whole, indent=1, sort_keys=True, ensure_ascii=False) + "\n"
