"""Keeps a release's lessons as their code and the numbers that each cell showed.

python -m tests.release.lessons FOLDER_OF_NOTEBOOKS > tests/release/lessons_COMMIT.json
"""

import json
import re
import sys
from pathlib import Path

import nbformat


def numbers(cell):
    """The numbers in a cell's plain-text outputs, in order. F1 and n2 are names, not numbers."""
    text = " ".join(x.get("text") or x.get("data", {}).get("text/plain", "") for x in cell.outputs)
    text = re.sub(r"(?<=\d),(?=\d{3}\b)", "", text.replace("−", "-"))
    return re.findall(r"(?<![\w.])-?\d+(?:\.\d+)?(?:e-?\d+)?|\bnan\b|\binf\b", text, re.I)


if __name__ == "__main__":
    lessons = {
        path.stem: [
            {"code": cell.source, "numbers": " ".join(numbers(cell))}
            for cell in nbformat.read(path, as_version=4).cells
            if cell.cell_type == "code"
        ]
        for path in sorted(Path(sys.argv[1]).glob("*.ipynb"))
    }
    print(json.dumps(lessons, indent=1))
