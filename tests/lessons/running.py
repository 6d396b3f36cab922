"""Reads the notebooks, and runs an edited copy of one."""

import re

import nbformat
from nbclient import NotebookClient

from course_eval.bundle import NOTEBOOKS

LESSONS = sorted(NOTEBOOKS.glob("[0-9]*.ipynb"))
LABS = sorted(NOTEBOOKS.glob("lab_*.ipynb"))
PROJECTS = sorted(NOTEBOOKS.glob("project_*.ipynb"))
GLOSSARY = NOTEBOOKS / "glossary.ipynb"
EVERY_NOTEBOOK = sorted(NOTEBOOKS.glob("*.ipynb"))


def read(path):
    return nbformat.read(path, as_version=4)


def tags(cell):
    return cell.metadata.get("tags", [])


def sources(path, kind):
    return "\n".join(cell.source for cell in read(path).cells if cell.cell_type == kind)


def printed(path):
    """The stored outputs, apart from the exercises, whose numbers are random."""
    cells = [c for c in read(path).cells if not re.search(r"workbook\.(get|progress)", c.source)]
    outputs = [output for cell in cells for output in cell.get("outputs", [])]
    return "\n".join(output.get("text") or output.data.get("text/plain", "") for output in outputs)


def run(notebook):
    """Everything that it prints or shows, as plain text. An error or a warning fails."""
    NotebookClient(notebook, timeout=600).execute()
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    assert [output for output in outputs if output.get("name") == "stderr"] == []
    return "\n".join(output.get("text") or output.data["text/plain"] for output in outputs)
