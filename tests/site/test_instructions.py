"""No text that the site shows tells a reader to do what only a notebook can."""

import re

import pytest

from course_eval.bundle import NOTEBOOKS
from course_tools.site.page import prose
from course_tools.student_copy import read_lesson, tags

NEEDS_A_NOTEBOOK = re.compile(
    r"""run\ all | \bkernel\b | run\ [▸→] | (shift|ctrl|cmd)\ ?\+\ ?(enter|s)\b
    | double-click | \brun\ (\w+\ ){1,2}cells?\b | \brun\ (it|this|that)\ (again|once)
    | replace\ (the|each)\ `?\.\.\. | in\ place\ of\ this\ text | add\ cells | write\ it\ here
    | same\ folder\ as\ this | change\ the\ settings | (?<!\.\./)docs/\w+\.md""",
    re.IGNORECASE | re.VERBOSE,
)


@pytest.mark.parametrize("notebook", sorted(NOTEBOOKS.glob("*.ipynb")), ids=lambda path: path.stem)
def test_what_needs_a_notebook_is_tagged_notebook_only(notebook):
    """The site shows a box in place of a cell tagged own-words."""
    found = [
        (at, said[0])
        for at, cell in enumerate(read_lesson(notebook)["cells"])
        if cell["cell_type"] == "markdown" and not {"notebook-only", "own-words"} & {*tags(cell)}
        for said in NEEDS_A_NOTEBOOK.finditer(prose(cell))
    ]
    assert found == []


@pytest.mark.parametrize(
    "sentence",
    [
        "Then choose **Run ▸ Run All Cells**.",
        "**Your notes:** *double-click here, and describe the errors.*",
        "Now replace the `...` with `my_splitter`.",
        "Give each try a name, and run the cell again.",
        "Use a recipe from [docs/files.md](../docs/files.md).",
        "Press **Shift + Enter**.",
    ],
)
def test_such_a_sentence_is_found_unless_it_is_tagged(sentence):
    assert NEEDS_A_NOTEBOOK.search(prose({"source": f"Look. {sentence}"}))
    assert prose({"source": f'Look.<span class="notebook-only"> {sentence}</span>'}) == "Look."
