"""Estimates how long each lesson takes, from what is in it. No student has been timed.

python scripts/lesson_times.py
"""

import math
import re
from pathlib import Path

import nbformat

from course_eval import exercises

NOTEBOOKS = Path(__file__).resolve().parents[1] / "notebooks"
WORDS_A_MINUTE = 130  # technical prose, in a second language
MINUTES = {
    "cell": 0.5,
    "prediction": 1,
    "slider": 2,
    "two sentences": 2,
    "choice": 2,
    "number": 3,
    "function": 5,
    "case": 6,
}


def _reading(text: str) -> float:
    return len(re.findall(r"\S*\w\S*", text)) / WORDS_A_MINUTE


def by_cell(path: Path) -> list[float]:
    """The minutes for each cell: to read it, run it, try its sliders or do its exercise."""
    times, asked = [], None
    for cell in nbformat.read(path, as_version=4).cells:
        tags = cell.metadata.get("tags", [])
        if "own-words" in tags:
            times.append(MINUTES["two sentences"])
        elif cell.cell_type == "markdown":
            predictions = cell.source.count("**Predict")
            times.append(_reading(cell.source) + predictions * MINUTES["prediction"])
        elif found := re.search(r'workbook\.get\("([\w-]+)"', cell.source):
            asked = exercises.get(found[1], student="guest")
            times.append(_reading(str(asked)))
        elif "answer" in tags:
            # A review's questions differ from day to day, so each counts as a number.
            times.append(MINUTES[asked.kind if asked else "number"])
        else:
            times.append(MINUTES["slider" if "ce.explore(" in cell.source else "cell"])
    return times


def minutes(path: Path) -> float:
    """The minutes for the whole notebook."""
    return sum(by_cell(path))


def stated(path: Path) -> int:
    """The time that the lesson should state: its minutes, rounded up to a multiple of five."""
    return 5 * math.ceil(minutes(path) / 5)


if __name__ == "__main__":
    for lesson in sorted(NOTEBOOKS.glob("*.ipynb")):
        if not lesson.name.startswith(("project", "glossary")):
            print(f"{lesson.stem:<32}{minutes(lesson):>6.1f}  about {stated(lesson)} minutes")
