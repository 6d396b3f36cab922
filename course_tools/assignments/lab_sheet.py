"""The notebook of ``assign --practice``, which checks each answer at once and is not handed in."""

import json
from collections.abc import Mapping
from pathlib import Path

from nbformat import NotebookNode, v4

from course_eval.answers.snippets import ID_VARIABLE
from course_tools.assignments import released_notebook as template
from course_tools.assignments.record import Item, Record
from course_tools.assignments.selection import Selection
from course_tools.install_cell import Package

_INSTRUCTIONS = """\
This sheet is for practice, and earns no marks. Type your student id below, to get numbers of \
your own, and choose **Run ▸ Run All Cells**. Then replace each `...` with your answer, and run \
the cell: it says at once whether you are right. \
For new numbers, add 1 to a question's `attempt`."""


def notebook(
    record: Record, chosen: Selection, files: Mapping[str, Path], package: Package | None
) -> str:
    """The text of the .ipynb file. ``files`` go out beside it, and are keyed by `Item.file`."""
    beside = " Keep the files that came with it in its folder." if files else ""
    start = f'from course_eval import exercises\n\n{ID_VARIABLE} = "guest"'
    cells = [
        v4.new_markdown_cell(f"# {record.name}\n\n{_INSTRUCTIONS}{beside}", id="instructions"),
        *([package.cell()] if package else []),
        v4.new_code_cell(start, id=template.ID_CELL),
    ]
    for number, item in enumerate(record.items, start=1):
        cells.append(v4.new_markdown_cell(template.heading(number, item), id=f"heading-{number}"))
        if item.kind == "written":
            cells.append(v4.new_markdown_cell(template.WRITE_HERE, id=f"answer-{number}"))
            if item.file and (model := chosen.written[item.id].answer):
                cells.append(v4.new_markdown_cell(_folded(model), id=f"model-{number}"))
        else:
            cells += _checked(number, item, chosen, files.get(item.file))
    return template.as_file(cells)


def _checked(number: int, item: Item, chosen: Selection, file: Path | None) -> list[NotebookNode]:
    name, own = f"exercise_{number}", f", file={json.dumps(file.name)}" if file else ""
    arguments = f'"{item.id}", student={ID_VARIABLE}, attempt=0, version={item.version}{own}'
    stub = template.stub(item, chosen.question(item), f"{name}.table")
    answer = f"{stub}\n\n{name}.check({item.variable})"
    return [
        v4.new_code_cell(f"{name} = exercises.get({arguments})\n{name}", id=f"show-{number}"),
        v4.new_code_cell(answer, id=f"answer-{number}"),
    ]


def _folded(model: str) -> str:
    text = template.for_jupyter(model)
    return f"<details><summary>A model answer</summary>\n\n{text}\n\n</details>"
