"""The submission as nbgrader's marking page shows it: each answer, and then all the student's work.

That page runs with the instructor's rights and shows Markdown and HTML as they come, so all that
a student wrote or printed goes in as plain text.
"""

import json
from collections.abc import Mapping
from typing import Any

from course_eval.exercises.feedback import markdown_html
from course_tools.grading.answers.verdict import HEADINGS, JudgedNotebook, RunCell, Verdict

Node = dict[str, Any]


def notebook(source: Any, result: JudgedNotebook, waiting: Mapping[str, str]) -> str:
    """``waiting`` says, by the question's id, why each answer needs a person's mark."""
    released = {cell["id"]: cell for cell in source["cells"]}
    numbered = list(enumerate(result.verdicts, start=1))
    # The marking page gives each box its question's id.
    links = [f"[question {n}](#{v.item.id})" for n, v in numbered if waiting.get(v.item.id)]
    todo = f"**Needs your mark:** {', '.join(links)}" if links else "Nothing here needs your mark."
    cells = [_text("contents", todo)]
    for number, verdict in numbered:
        cells.append(released[f"heading-{number}"])
        box = released[f"answer-{number}"]
        why = waiting.get(verdict.item.id, "")
        if verdict.item.kind == "written":
            note = f"\n\n**Needs your mark:** {_inert(why)}." * (why not in ("", verdict.held))
            cells.append(box | {"source": _verbatim(verdict.answer or "Not answered.") + note})
        else:
            show = released[f"show-{number}"]
            cells.append(_code(show["id"], show["source"], markdown_html(verdict.prompt)))
            cells.append(_answer(box, verdict, result, why))
    cells.append(_text("work", "## Every cell that the student wrote, in their order"))
    for at, cell in enumerate(result.cells):
        if cell.own and cell.kind == "code":
            cells.append(_code(f"cell-{at}", _numbered(at, cell), _printed(cell)))
        elif cell.own:
            cells.append(_text(f"cell-{at}", _verbatim(cell.source)))
    return json.dumps({**source, "cells": cells}, indent=1)


def _answer(box: Node, verdict: Verdict, result: JudgedNotebook, why: str) -> Node:
    code = "\n\n".join(_numbered(at, result.cells[at]) for at in verdict.cells)
    parts = [f"<p><b>Needs your mark:</b> {_inert(why)}.</p>"] if why else []
    lead = "As rerun: " if verdict.held else ""
    parts.append(markdown_html(f"{lead}**{HEADINGS[verdict.outcome]}.** {verdict.message}"))
    parts.append(_verbatim(verdict.detail))
    return _code(box["id"], code, "".join(parts)) | {"metadata": box["metadata"]}


def _numbered(at: int, cell: RunCell) -> str:
    return f"# Cell {at + 1}{'' if cell.kind == 'code' else ', a text cell'}\n{cell.source}"


def _printed(cell: RunCell) -> str:
    return _verbatim(f"{cell.printed}\n{cell.error}".strip())


def _text(id: str, source: str) -> Node:
    return {"id": id, "cell_type": "markdown", "metadata": {}, "source": source}


def _code(id: str, source: str, html: str) -> Node:
    outputs = [{"output_type": "display_data", "metadata": {}, "data": {"text/html": html}}]
    code = {"cell_type": "code", "execution_count": None, "outputs": outputs if html else []}
    return _text(id, source) | code


def _inert(text: str) -> str:
    """One line of HTML, in which neither Markdown nor MathJax finds anything to act on."""
    safe = "".join(c if c.isalnum() or c in " .," else f"&#{ord(c)};" for c in text)
    return f'<span class="tex2jax_ignore">{safe}</span>'


def _verbatim(text: str) -> str:
    style = "white-space:pre-wrap;word-break:normal"
    return f'<pre style="{style}">{_inert(text)}</pre>' if text else ""
