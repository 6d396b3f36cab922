"""Fits a notebook's links to a course that has only some of ours."""

from urllib.parse import unquote

from course_eval.exercises.outline import Chapter, our_notebooks
from course_tools.student_copy import Json, relinked, tags


def fit(notebook: Json, chapter: Chapter, chapters: list[Chapter]) -> Json:
    """The notebook, with no link to one that the course leaves out."""
    absent = {f"{x}.ipynb" for x in set(our_notebooks()) - {each.name for each in chapters}}
    cells = [cell for cell in notebook["cells"] if "whole-course" not in tags(cell)]
    for cell in cells:
        if cell["cell_type"] == "markdown":
            cell["source"] = relinked(cell["source"], lambda x: None if unquote(x) in absent else x)
    return notebook | {"cells": cells}
