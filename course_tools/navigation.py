"""Fits the map, "Next", the id's cell and each mention of a lesson to an instructor's course."""

import re
from urllib.parse import quote

from course_eval.exercises.outline import WORKBOOK, Chapter, our_notebooks
from course_eval.text import series
from course_tools.student_copy import LINK_OR_CODE, Json, tags

_ELSEWHERE = " of the full course"
_WHOLE_COURSE = re.compile(r' ?<span class="whole-course">.*?</span>', re.DOTALL)
_NEXT = re.compile(r" ?\bNext: \[[^\n]*?\]\([^)]*\.ipynb\).*")
_MENTION = re.compile(
    r"\[(?P<words>[^\[\]]*)\]\((?P<notebook>[^):#]+)\.ipynb[^)]*\)"
    rf"|{LINK_OR_CODE.pattern}"
    r"|\b[Ll]essons? (?P<numbers>\d\d(?:(?:,| and| or| to) \d\d)*)\b(?!['’])",
    re.DOTALL,
)
_A_LINK = r"\[[^\[\]]*\]\(([^)#]+)\.ipynb[^)]*\)"
_MORE = re.compile(rf" ?More: (?:{_A_LINK}(?:, | and )?)+\.")
_REPEATED = re.compile(rf"{_ELSEWHERE}(?=(,| and| or) lesson \d+{_ELSEWHERE})")
_A_NAME = re.compile(
    r"(?i)(lesson|project) \d+|\d\d · .*|lab \w\b.*|(the )?(glossary|review|cases)"
)
_ASKS_FOR_ID = {
    "markdown": "Type your student id, or your name, between the quotes below, so that the "
    "exercises have your own numbers. Press **Shift + Enter** to run each cell in turn.",
    "code": 'import course_eval as ce\n\nstudent_id = ""  # for example: student_id = "s1234567"'
    '\n\nce.exercises.Workbook(lesson="id", student=student_id)',
}


def fit(notebook: Json, chapter: Chapter, chapters: list[Chapter], title: str) -> Json:
    """The notebook, leading to the next of ``chapters``, and naming no other as if it were one."""
    names, ours = [each.name for each in chapters], our_notebooks()
    if names == ours:
        return notebook
    whole = [name for name in names if name in ours] == ours
    absent = set(ours) - set(names)
    left_out = {f"with-{name}" for name in absent} | (set() if whole else {"whole-course"})
    cells = []
    for cell in notebook["cells"]:
        text = cell["source"]
        if cell["cell_type"] == "markdown":
            text = _NEXT.sub("", text if whole else _WHOLE_COURSE.sub("", text))
            text = _map(text, chapters, title) if "map" in tags(cell) else text
            text = _mentions(text, absent).strip()
        if left_out.isdisjoint(tags(cell)) and (text or not cell["source"]):
            cells.append(cell | {"source": text})
    if chapter is next((each for each in chapters if each.lesson is not None), None):
        cells = _with_id(cells)
    if chapter.name != "glossary":
        text = _ending(chapter, chapters)
        cells.append({"cell_type": "markdown", "id": "course-next", "metadata": {}, "source": text})
    return notebook | {"cells": cells}


def _with_id(cells: list[Json]) -> list[Json]:
    """With a place for the id after the first workbook, unless a workbook takes one already."""
    books = [x for x in cells if x["cell_type"] == "code" and WORKBOOK.search(x["source"])]
    if not books or any(re.search(r"\bstudent\s*=", x["source"]) for x in books):
        return cells
    at, tagged = cells.index(books[0]) + 1, {"metadata": {"tags": ["notebook-only"]}}
    note, code = (
        {"cell_type": kind, "id": f"course-id-{kind}", "source": text} | tagged
        for kind, text in _ASKS_FOR_ID.items()
    )
    return [*cells[:at], note, code | {"outputs": [], "execution_count": None}, *cells[at:]]


def _link(chapter: Chapter) -> str:
    return f"[{chapter.title.replace('|', '&#124;')}]({quote(chapter.name)}.ipynb)"


def _ending(chapter: Chapter, chapters: list[Chapter]) -> str:
    later = [each for each in chapters[chapters.index(chapter) + 1 :] if each.name != "glossary"]
    return f"Next: {_link(later[0])}." if later else "This is the last notebook of the course."


def _map(text: str, chapters: list[Chapter], title: str) -> str:
    """The table, with a row for each chapter in turn. A row that it has already keeps its words."""

    def rebuilt(table: re.Match[str]) -> str:
        head, rule, *rows = table[0].splitlines()
        lines = [f"These are the notebooks of **{_as_text(title)}**, in order.", "", head, rule]
        for each in chapters:
            row = next((row for row in rows if f"({quote(each.name)}.ipynb)" in row), None)
            rest = row.split("|", 2)[2] if row else " |" * (rule.count("|") - 2)
            lines.append(f"| {_link(each)} |{rest}")
        if set(our_notebooks()) - {each.name for each in chapters}:
            lines += ["", f"They sometimes mention a lesson{_ELSEWHERE}. You do not need it."]
        return "\n".join(lines)

    return re.sub(r"^\|.*(\n\|.*)+", rebuilt, text, count=1, flags=re.MULTILINE)


def _as_text(text: str) -> str:
    return re.sub(r"[\\`*_\[\]<>&$~]", lambda found: f"<span>&#{ord(found[0])};</span>", text)


def _mentions(text: str, absent: set[str]) -> str:
    """The text, in which each of the ``absent`` notebooks is said to be elsewhere, with no link.

    >>> _mentions("See [lesson 03](03_a.ipynb), [F1](03_a.ipynb) or lesson 04.", {"03_a", "04_b"})
    'See lesson 03 of the full course, F1 or lesson 04 of the full course.'
    >>> _mentions("So. More: [a](a.ipynb) and [b](b.ipynb). Yes. More: [a](a.ipynb).", {"a"})
    'So. More: [b](b.ipynb). Yes.'
    """

    def changed(found: re.Match[str]) -> str:
        if found["notebook"] in absent:
            if (words := found["words"]).isdecimal():  # a table's column of lessons
                return ""
            return words + _ELSEWHERE if _A_NAME.fullmatch(words) else words
        numbers = set(re.findall(r"\d\d", found["numbers"] or ""))
        return found[0] + _ELSEWHERE if numbers & {name[:2] for name in absent} else found[0]

    def still_more(sentence: re.Match[str]) -> str:
        links = [link[0] for link in re.finditer(_A_LINK, sentence[0]) if link[1] not in absent]
        return f"{sentence[0].partition('[')[0]}{series(links)}." if links else ""

    return _REPEATED.sub("", _MENTION.sub(changed, _MORE.sub(still_more, text)))
