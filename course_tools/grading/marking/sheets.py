"""Shares the waiting answers among spreadsheets, one for each marker."""

import base64
import io
import math
import re
import textwrap
from collections.abc import Iterator, Sequence
from itertools import count
from typing import Any

from openpyxl import Workbook
from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE
from openpyxl.drawing.image import Image
from openpyxl.styles import Alignment, Border, Font, PatternFill, Side
from openpyxl.utils import get_column_letter
from PIL import Image as Pillow

from course_eval.text import listing, plural
from course_tools import console
from course_tools.assignments.folder import Folder
from course_tools.grading.answers.notebook import Pasted
from course_tools.grading.answers.verdict import Verdict
from course_tools.grading.marking.screens import Screen, by_hand, caption
from course_tools.grading.marks import scripts, tables
from course_tools.grading.marks.tables import HandMarks
from course_tools.storage import write
from course_tools.write_once import locked

# Each column's width in characters. The code comes last, as in every table of marks.
_COLUMNS = {
    "question": 12,
    "as asked": 30,
    "answer": 64,
    "out of": 9,
    "mark": 8,
    "comment": 26,
    "rubric and key": 42,
    "code": 28,
}
_LINES = 24  # Excel shows no row higher than 409 points, so a longer text goes on in the next
_LINE_HEIGHT = 15
_PICTURE = (440, 400)
_MAX_ANSWER = 20_000

_TOP = Alignment(wrap_text=True, vertical="top")
_RULE = Border(top=Side("thin", color="999999"))
_TO_FILL = PatternFill("solid", fgColor="FFF8DC")


def share_out(folder: Folder, markers: Sequence[str]) -> None:
    """Writes a new sheet for each marker, with the waiting answers that no sheet has yet."""
    with locked(folder.records.parent):
        work, marks = scripts.load(folder), tables.load(folder)
        waiting, out, for_page = _waiting(work, marks)
        for number, marker in enumerate(markers):
            start, end = (math.ceil(len(waiting) * n / len(markers)) for n in (number, number + 1))
            if share := waiting[start:end]:
                name = _free_name(folder, marks, marker)
                write(folder.marks / name, _workbook(folder.name, share))
                questions = listing(dict.fromkeys(screen.answer.item.id for screen in share), 5)
                size = plural(len(share), "answer")
                console.say(f"Wrote marks/{folder.name}/{name}: {size} to {questions}.")
    if waiting:
        console.say(f"Put the filled sheets back in marks/{folder.name}, and grade again.")
    else:
        console.say("No answer needs a new sheet.")
    if out:
        console.say(
            f"Already in a sheet, and not marked yet: {plural(out, 'answer')}. To share them "
            "anew, first move that sheet away."
        )
    if for_page:
        console.say(f"Left for course-eval mark {folder.name}: {plural(for_page, 'answer')}.")


def _waiting(work: Sequence[scripts.Script], marks: HandMarks) -> tuple[list[Screen], int, int]:
    """The answers to share, how many are in sheets already, and how many need the page."""
    waiting, out, for_page = [], 0, 0
    for screen in (s for at in range(len(work[0].answers)) for s in by_hand(work, at, marks)):
        if not any(mark.waiting for mark in screen.marks(marks)):
            continue
        if screen.personal or any(row.mark for row in screen.rows(marks)) or not _fits(screen):
            for_page += 1
        elif any(row.subject in marks.handed_out for row in screen.rows(marks)):
            out += 1
        else:
            waiting.append(screen)
    return waiting, out, for_page


def _fits(screen: Screen) -> bool:
    """Whether a sheet can show all of the answer."""
    verdict = screen.verdict
    drawn = "```precision-recall" in verdict.prompt
    return len(verdict.answer) <= _MAX_ANSWER and not drawn and all(map(_image, verdict.pictures))


def _free_name(folder: Folder, marks: HandMarks, marker: str) -> str:
    """A name that no table has or had, even where capitals make no difference."""
    known = {*tables.files(folder), *(row.table for row in marks.rows)}
    taken = {name.casefold().rpartition(".")[0] for name in known}
    stems = (marker if number == 1 else f"{marker}-{number}" for number in count(1))
    return next(f"{stem}.xlsx" for stem in stems if stem.casefold() not in taken)


def _workbook(title: str, screens: Sequence[Screen]) -> bytes:
    book = Workbook()
    sheet: Any = book.active
    sheet.title, sheet.freeze_panes = title[:31], "A2"
    for column, (heading, width) in enumerate(_COLUMNS.items(), start=1):
        sheet.cell(1, column, heading).font = Font("Calibri", 11, bold=True)
        sheet.column_dimensions[get_column_letter(column)].width = width
    line = 1
    for screen in screens:
        for part, (texts, image) in enumerate(_rows(screen)):
            line += 1
            _fill(sheet, line, texts, first=part == 0)
            if image:
                sheet.row_dimensions[line].height = 0.75 * image.height + 6
                sheet.add_image(image, f"C{line}")
    stream = io.BytesIO()
    book.save(stream)
    return stream.getvalue()


def _fill(sheet: Any, line: int, texts: dict[str, str], *, first: bool) -> None:
    """Every cell is text, so no answer is run as a formula, and no mark is taken for a date."""
    for column, heading in enumerate(_COLUMNS, start=1):
        cell = sheet.cell(line, column, texts.get(heading) or None)
        cell.alignment, cell.number_format = _TOP, "@"
        if cell.value:
            cell.data_type, cell.quotePrefix = "s", cell.value.startswith(("=", "+", "-", "@"))
        if first:
            cell.border = _RULE
        if first and heading in ("mark", "comment"):
            cell.fill = _TO_FILL
    height = max(len(_wrapped(text, heading)) for heading, text in texts.items())
    sheet.row_dimensions[line].height = _LINE_HEIGHT * (height + 1)


def _rows(screen: Screen) -> Iterator[tuple[dict[str, str], Image | None]]:
    """One row for most answers. A long one takes several, and a picture takes its own."""
    verdict, answer = screen.verdict, screen.answer
    guide = "\n\n".join(filter(None, [verdict.rubric, verdict.worked]))
    texts = {"as asked": _plain(verdict.prompt), "answer": _answer(screen)}
    texts["rubric and key"] = _plain(guide)
    parts = {heading: _parts(_legal(text), heading) for heading, text in texts.items()}
    keys = {"question": answer.item.id, "code": answer.code}
    for at in range(max(map(len, parts.values()))):
        row = {heading: each[at] for heading, each in parts.items() if at < len(each)}
        yield keys | row | {"out of": "as above" if at else f"{answer.item.points:g}"}, None
    for picture in verdict.pictures:
        yield keys | {"out of": "as above"}, _image(picture)


def _answer(screen: Screen) -> str:
    """The answer and why it is held, without its student's id or name."""
    verdict = screen.verdict
    parts = [verdict.answer]
    if verdict.item.kind != "written":
        cells = (screen.scripts[0].cells[at] for at in verdict.cells)
        parts = [_value(each, verdict) for each in (verdict, *verdict.others)]
        parts += [f"Cell:\n{cell}" for cell in cells if cell.strip() not in verdict.answer]
    text = "\n\n".join([*(f"Held: {why}." for why in screen.reasons()), *parts])
    text = re.sub(r"!\[[^]]*\]\((attachment|data):[^)]*\)", "[picture, in a row below]", text)
    # A short id, such as 12, could be part of the answer.
    names = [name for script in screen.scripts for name in script.private if len(name) > 3]
    for number, name in enumerate(sorted(set(names), key=lambda x: (-len(x), x)), start=1):
        text = re.sub(rf"(?i)(?<!\w)(?<!\d\.){re.escape(name)}(?!\w)", f"[hidden {number}]", text)
    return text


def _value(verdict: Verdict, first: Verdict) -> str:
    asked = "" if verdict.prompt == first.prompt else f"\nAsked as: {_plain(verdict.prompt)}"
    return f"{caption(verdict, first)}:\n{verdict.answer}{asked}"


def _plain(markdown: str) -> str:
    """The text without its marks for bold, but with any power such as beta**2."""
    return re.sub(r"(?<![\w)])\*\*(\S.*?)\*\*", r"\1", markdown)


def _legal(text: str) -> str:
    """The text, without what XML cannot hold."""
    return re.sub("[\ud800-\udfff\ufffe\uffff]", "?", ILLEGAL_CHARACTERS_RE.sub(" ", text))


def _wrapped(text: str, heading: str) -> list[str]:
    """About the lines in which a spreadsheet shows the text. Joined, they are the text."""
    wrapper = textwrap.TextWrapper(
        _COLUMNS[heading], expand_tabs=False, replace_whitespace=False, drop_whitespace=False
    )
    return [part for line in text.splitlines(keepends=True) for part in wrapper.wrap(line)]


def _parts(text: str, heading: str) -> list[str]:
    """The text in pieces that each fit a row."""
    lines = _wrapped(text, heading)
    return ["".join(lines[at : at + _LINES]) for at in range(0, len(lines), _LINES)] or [""]


def _image(picture: Pasted) -> Image | None:
    """None if a spreadsheet cannot show it, as for SVG."""
    stream = io.BytesIO()
    try:
        with Pillow.open(io.BytesIO(base64.b64decode(picture.base64))) as opened:
            opened.thumbnail((1_400, 1_400))
            opened.convert("RGBA").save(stream, "PNG")
    except (OSError, ValueError, Pillow.DecompressionBombError):
        return None
    image = Image(stream)
    scale = min(1, _PICTURE[0] / image.width, _PICTURE[1] / image.height)
    image.width, image.height = round(scale * image.width), round(scale * image.height)
    return image
