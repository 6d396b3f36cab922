"""A student's feedback, as a web page or as a notebook."""

import html
import json
import re
from collections.abc import Callable
from dataclasses import replace
from functools import cache
from operator import add
from typing import Any
from urllib.parse import unquote

from markupsafe import Markup, escape

from course_eval.exercises.markup import markdown_html
from course_eval.results.display import COLOURS
from course_eval.text import decimal
from course_tools.assignments.record import Record
from course_tools.grading.answers.verdict import HEADINGS, JudgedNotebook, Verdict
from course_tools.grading.marks.class_marks import STATUSES, Marked
from course_tools.grading.marks.mark import Mark
from course_tools.grading.marks.spreadsheet import as_csv
from course_tools.grading.reports.outputs import as_text, number_text
from course_tools.rendering import templates

_NUMBER, _GAP = re.compile("[0-9]+"), "\ue000"
# In a formula, a fence, a link, an entity or the mark of a list, a number is more than text.
_NUMBERS_MATTER = re.compile(rf"[$&<{_GAP}\r]|```|~~~|\][(:]|^[ \t>*+-]*[0-9]+[.)](?!\S)", re.M)
_rendered = cache(markdown_html)


def as_html(text: str) -> Markup:
    """The Markdown as HTML. Texts that differ only in their numbers share one rendering."""
    if not _NUMBERS_MATTER.search(text):
        parts, numbers = _rendered(_NUMBER.sub(_GAP, text)).split(_GAP), _NUMBER.findall(text)
        if len(parts) == len(numbers) + 1:  # a table drops a cell that it has no column for
            return Markup("".join(map(add, parts, [*numbers, ""])))
    return Markup(_rendered(text))


def _with_tex(text: str) -> Markup:
    """The Markdown as HTML with TeX, for JupyterLab and Gradescope, which remove MathML."""
    page = as_html(text)
    return Markup(_rendered(text, as_tex=True)) if "<math" in page else page


def _inline(page: Markup) -> Markup:
    return page.strip().removeprefix("<p>").removesuffix("</p>")


def _typed(text: str) -> str:
    """A student's or a marker's Markdown, with no curve in it. Only a question may draw one."""
    return re.sub(r"(?<=[`~])[ \t]*precision-recall(?=\s*$)", "", text, flags=re.M)


def written_html(verdict: Verdict, markdown: Callable[[str], Markup] = as_html) -> Markup:
    """A written answer, with each picture where its text puts it, and the others after it."""
    tag = Markup('<img alt="A picture in the answer" src="data:{0.mime};base64,{0.base64}">')
    rest = list(verdict.pictures)

    def placed(found: re.Match[str]) -> str:
        named = [each for each in rest if each.name == unquote(html.unescape(found[1]))]
        return tag.format(rest.pop(rest.index(named[0]))) if named else found[0]

    page = str(markdown(_typed(verdict.answer)))
    page = re.sub(r'<img src="attachment:([^"]*)"[^>]*>', placed, page)
    return Markup(page + "".join(map(tag.format, rest)))


def cause(verdict: Verdict) -> str:
    """The verdict's mistake, in words that the student has seen or can follow, as Markdown."""
    return f"Chose: {verdict.summary}" if verdict.item.kind == "choice" else verdict.summary


def _heading(mark: Mark) -> str:
    if mark.waiting:
        return "With your instructor"
    return "Marked by your instructor" if mark.by_hand else HEADINGS[mark.verdict.outcome]


_TEMPLATES = templates("course_tools.grading.reports")
_TEMPLATES.filters |= {"number": number_text, "typed": _typed, "heading": _heading, "cause": cause}
_TEMPLATES.filters |= {"inline": _inline, "written": written_html, "decimal": decimal}
# JupyterLab would typeset what lies between two dollar signs, unless a tag parts them.
_TEMPLATES.filters["no_formula"] = lambda text: escape(text).replace("$", Markup("<span>$</span>"))
_TEMPLATES.globals |= {"colours": COLOURS, "statuses": STATUSES}


def render(template: str, **values: Any) -> str:
    defaults = {"markdown": as_html, "whole_page": True}
    return _TEMPLATES.get_template(template).render(defaults | values)


def feedback(record: Record, work: Marked, board: object, **form: object) -> str:
    """A student's page. ``board`` is a challenge's leaderboard, or None."""
    return render("feedback.html", record=record, work=work, board=board, **form)


def feedback_as_sent(record: Record, board: object, work: Marked) -> str:
    """The feedback in the form of the student's own file: a notebook, or else lines of text."""
    page = feedback(record, work, board, whole_page=False, markdown=_with_tex)
    if work.submission.upload.is_file_alone:
        parts = re.split(r"</(?:p|h\d|tr|pre)>", re.sub(r"</t[dh]>\s*(?=<t[dh])", " | ", page))
        lines = [as_text(text) for part in parts if (text := Markup(part).striptags())]
        is_csv = work.submission.upload.name.lower().endswith(".csv")
        return as_csv([line] for line in lines).decode() if is_csv else "\n".join(lines)
    # nbformat would take a second to load, and another to validate a class's notebooks.
    output = {"output_type": "display_data", "metadata": {}, "data": {"text/html": page}}
    source = "# Your feedback is below. There is nothing to run."
    cell = {"id": "feedback", "cell_type": "code", "source": source, "execution_count": None}
    cells: list[Any] = [{**cell, "metadata": {}, "outputs": [output]}]
    metadata = {"kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"}}
    return json.dumps({"nbformat": 4, "nbformat_minor": 5, "metadata": metadata, "cells": cells})


def one_answer(mark: Mark, result: JudgedNotebook, held: str) -> str:
    """One question's feedback, without pictures, for a site that allows only plain HTML."""
    answer = vars(_TEMPLATES.get_template("answer.html").module)["answer"]
    plain = replace(mark, verdict=replace(mark.verdict, pictures=()))
    note = Markup("<p><strong>For the marker:</strong> {}</p>").format(held) if held else Markup()
    return str(note + answer(plain, result.cells, _with_tex))
