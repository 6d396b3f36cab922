"""A lesson as a student gets it: with nothing showing that they are asked to find out.

A notebook is plain JSON here, since importing nbformat can take seconds.
"""

import json
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

Json = dict[str, Any]
_LINK = re.compile(r"(?<=\]\()(?![a-z]+:|#)[^)\s#]+")


def tags(cell: Json) -> list[str]:
    return list(cell["metadata"].get("tags", []))


def read_lesson(path: Path) -> Json:
    """The notebook, with each source as one text, and without the cells tagged ``solution``."""
    notebook: Json = json.loads(path.read_bytes())
    cells = (cell for cell in notebook["cells"] if "solution" not in tags(cell))
    return notebook | {"cells": [cell | {"source": "".join(cell["source"])} for cell in cells]}


def student_copy(path: Path, link: Callable[[str], str]) -> Json:
    """The lesson with its outputs cleared, and with the cells tagged ``reveal`` folded.

    ``link`` is given the target of each link to a file, such as ``../course_eval/metrics.py`` or
    ``glossary.ipynb``, and returns where the copy should point.
    """
    notebook = read_lesson(path)
    for cell in notebook["cells"]:
        if cell["cell_type"] == "code":
            cell.update(outputs=[], execution_count=None)
        elif cell["cell_type"] == "markdown":
            cell["source"] = _LINK.sub(lambda found: link(found[0]), cell["source"])
            if "reveal" in tags(cell):
                summary = "<summary><b>Show the explanation</b></summary>"
                cell["source"] = f"<details>\n{summary}\n\n{cell['source']}\n\n</details>"
    return notebook


def as_saved(notebook: Json) -> str:
    """The text of its file, as Jupyter writes it."""
    cells = [cell | {"source": cell["source"].splitlines(True)} for cell in notebook["cells"]]
    whole = notebook | {"cells": cells}
    return json.dumps(whole, indent=1, sort_keys=True, ensure_ascii=False) + "\n"
