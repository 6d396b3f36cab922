"""The notebooks that the site offers: students' copies, which can install the package."""

import re
from pathlib import Path

from course_tools.install_cell import Package
from course_tools.student_copy import as_saved, student_copy


def download(lesson: Path, package: Package | None) -> str:
    """The file's text. It travels alone, so it links to files on GitHub, or only names them."""

    def link(target: str) -> str:
        if not (package and package.repository):
            return target
        if target.startswith("../"):
            return f"https://github.com/{package.repository}/blob/{package.ref}/{target[3:]}"
        return package.colab(target) or target

    notebook = student_copy(lesson, link)
    cells = notebook["cells"]
    for cell in cells:
        if cell["cell_type"] == "markdown":
            cell["source"] = re.sub(r"\[([^\[\]]*)\]\(\.\./[^)]*\)", r"\1", cell["source"])
    code = [at for at, cell in enumerate(cells) if cell["cell_type"] == "code"]
    if package and code:
        cells.insert(code[0], package.cell())
    return as_saved(notebook)
