"""The notebook that goes out to the class."""

import json
import re
from collections.abc import Sequence
from typing import Any

from nbformat import NotebookNode, v4, writes

from course_eval.answers.snippets import ID_VARIABLE
from course_eval.exercises.case_study import BLANK
from course_eval.exercises.function import Function
from course_eval.exercises.variant import Question
from course_eval.grading import FORMAT
from course_eval.text import escape
from course_tools.assignments.challenge_set_up import RULES_CELL, first_cell, rules
from course_tools.assignments.record import Item, Record, points_text
from course_tools.assignments.selection import Selection
from course_tools.challenges.scoring import HiddenLabels
from course_tools.install_cell import Package

ID_CELL = "student-id"
WRITE_HERE = "*Click here, press Enter, and replace this line with your answer.*"

# Formulas and code as `markdown_html` finds them, and then any other dollar sign or tag.
_PARTS = re.compile(
    r"\$`(?P<marked>[^`]+)`\$|```math\n(?P<fenced>.*?)```|(?P<ticks>`+).+?(?P=ticks)|\\\$"
    r"|\$\$[^$`]+\$\$|\$[^\s$`](?:[^$`]*[^\s$`\\])?\$(?!\d)|\$|<(?!https?://)",
    re.DOTALL,
)
# Jupyter looks for formulas twice: in the Markdown, and then in each run of the page's text.
_AS_TEXT = {"$": "<span>&#36;</span>", "\\$": "<span>&#36;</span>", "<": "&lt;"}

_INSTRUCTIONS = """\
1. Type your student id between the quotes below, and choose **Run ▸ Run All Cells**. Your \
numbers come from your id, so check it before you start.
2. Replace each `...` with your answer, and run the cell. It says whether the answer can be read, \
not whether it is right. Add cells for your working wherever you like.
3. Follow the steps under **Hand in**, at the end.

Your answer is the last value that you give to `assignment.confirm`. It is saved in the note under \
that cell, so run the cell again after any change, and do not clear the outputs."""
_OWN_FUNCTIONS = """ Write functions yourself: one that hands the work to `course_eval` or \
scikit-learn is held for review."""

_HAND_IN = """\
## Hand in

1. Choose **Kernel ▸ Restart Kernel and Run All Cells**. If it stops at an error, correct or \
delete that code, and do this again.
2. Read the list below. It shows the answers that will be marked.
3. Save the notebook, and hand in this `.ipynb` file with its outputs."""

_ON_COLAB = """

On Colab, choose **Runtime ▸ Restart session and run all**, and then **File ▸ Download ▸ \
Download .ipynb**."""


def notebook(
    record: Record, chosen: Selection, package: Package | None, hidden: HiddenLabels | None
) -> str:
    """The text of the .ipynb file. ``hidden`` gives a challenge its rules."""
    worth = f"This assignment is worth {points_text(record.max_score)}."
    own = _OWN_FUNCTIONS if any(item.kind == "function" for item in record.items) else ""
    cells = [
        _fixed("instructions", "markdown", f"# {record.name}\n\n{worth}\n\n{_INSTRUCTIONS}{own}"),
        *([package.cell()] if package else []),
        _cell(ID_CELL, "code", f'{ID_VARIABLE} = ""'),
        _set_up(record),
    ]
    if hidden:
        cells.append(_fixed(RULES_CELL, "markdown", rules(hidden)))
        cells.append(_cell("challenge-start", "code", first_cell(hidden)))
    for number, item in enumerate(record.items, start=1):
        cells += _question(number, item, chosen.question(item) if item.is_drawn else None)
    cells += _hand_in(record, _HAND_IN + (_ON_COLAB if package else ""))
    return as_file(cells, course_eval={"occasion": record.occasion})


def as_file(cells: Sequence[NotebookNode], **metadata: object) -> str:
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    return f"{writes(v4.new_notebook(cells=cells, metadata={'kernelspec': kernel} | metadata))}\n"


def _set_up(record: Record) -> NotebookNode:
    if record.draws_by_id:
        raise ValueError(
            f"The notebook of {record.name} is lost, and cannot be made again. Put a copy of it, "
            f"as it went out, at release/{record.name}/{record.name}.ipynb."
        )
    questions = [
        [item.id, item.variable, record.pools[item.id]]
        for item in record.items
        if item.kind != "written"
    ]
    lines = [
        "# Run this cell as it is. It loads the questions.",
        "from course_eval.grading import open_assignment\n",
        "assignment = open_assignment(",
        f"    format={FORMAT},",
        f'    occasion="{record.occasion}",',
        "    questions=[",
        *(f"        {json.dumps(question)}," for question in questions),
        "    ],",
        ")",
    ]
    cell = _fixed("set-up", "code", "\n".join(lines))
    cell.metadata["jupyter"] = {"source_hidden": True}
    return cell


def heading(number: int, item: Item, note: str = "") -> str:
    title = escape(item.title).replace("$", "&#36;")  # Markdown looks for formulas before tags
    return f"## {number}. {title}{note}\n\n{for_jupyter(item.text)}".strip()


def stub(item: Item, question: Question | None, table: str) -> str:
    """The code that a student completes. ``table`` is the code that gives a case's table."""
    if item.kind == "case":
        work = "# Work out the lead and its p-value here."
        return f"import course_eval as ce\n\ntable = {table}\n{work}\n\n{item.variable} = {BLANK}"
    if isinstance(question, Function):
        return f"def {question.signature}:\n    ...\n"
    return f"{item.variable} = ..."


def _question(number: int, item: Item, question: Question | None) -> list[NotebookNode]:
    worth = points_text(item.points).replace(" ", "&nbsp;") if item.points else "no&nbsp;points"
    cells = [_fixed(f"heading-{number}", "markdown", heading(number, item, f" ({worth})"))]
    if item.kind == "written":
        kind, text = "markdown", WRITE_HERE
    else:
        cells.append(_fixed(f"show-{number}", "code", f"assignment.show({number}, {ID_VARIABLE})"))
        confirm = f"assignment.confirm({number}, {item.variable})"
        table = f"assignment.table({number})"
        kind, text = "code", f"{stub(item, question, table)}\n\n{confirm}"
    answer = _cell(f"answer-{number}", kind, text)
    # Colab gives cells new ids and keeps this metadata, by which the cell is then known.
    answer.metadata.nbgrader.update(grade=True, solution=True, grade_id=item.id, points=item.points)
    return [*cells, answer]


def for_jupyter(text: str) -> str:
    """A question's Markdown, in the form that a Markdown cell shows as the feedback does.

    >>> for_jupyter("$`F_1`$ and $F_2$ cost $5 <b>, and `$x` is code")
    '$F_1$ and $F_2$ cost <span>&#36;</span>5 &lt;b>, and `$x` is code'
    """

    def converted(found: re.Match[str]) -> str:
        if found["fenced"]:
            return f"$${found['fenced'].strip()}$$"
        return f"${found['marked']}$" if found["marked"] else _AS_TEXT.get(found[0], found[0])

    return _PARTS.sub(converted, text)


def _hand_in(record: Record, steps: str) -> list[NotebookNode]:
    variables = json.dumps([item.variable for item in record.items])
    call = f"# Run this cell to list your answers.\nassignment.summary(globals(), {variables})"
    fixed = {"deletable": False, "editable": False}
    return [
        v4.new_markdown_cell(steps, id="hand-in", metadata=fixed),
        v4.new_code_cell(call, id="summary", metadata=fixed | {"jupyter": {"source_hidden": True}}),
    ]


def _fixed(id: str, kind: str, source: str) -> NotebookNode:
    cell = _cell(id, kind, source)
    cell.metadata.nbgrader.update(locked=True)
    cell.metadata["editable"] = False
    return cell


def _cell(id: str, kind: str, source: str) -> NotebookNode:
    # No question's id has an underscore, so these cannot clash with one.
    nbgrader = {"schema_version": 3, "grade_id": f"_{id}", "task": False}
    nbgrader |= {"solution": False, "grade": False, "locked": False}
    new: Any = v4.new_code_cell if kind == "code" else v4.new_markdown_cell
    cell: NotebookNode = new(source, id=id, metadata={"deletable": False, "nbgrader": nbgrader})
    return cell
