"""Finds a written answer, wherever in the notebook the student has put it."""

import ast
import re
from collections.abc import Iterator
from dataclasses import replace
from urllib.parse import unquote

from course_eval.answers.snippets import ID_VARIABLE, snippets, syntax_tree
from course_tools.assignments.answer_keys import Keys
from course_tools.assignments.record import Item
from course_tools.grading.answers.notebook import EMBEDDED, Cell, Notebook, Pasted
from course_tools.grading.answers.verdict import BY_HAND, Verdict
from course_tools.storage import digest

ELSEWHERE = "has nothing in its own place, but the notebook has this, which may be the answer"
_WORD = re.compile(r"[\u0e00-\u0e7f\u2e80-\ud7ff]|(?<!\S)[^\s\w]{0,9}\w[^\s]")
"""In a script with no spaces, each character counts as one."""


def verdict(keys: Keys, notebook: Notebook, number: int, item: Item) -> Verdict:
    """What is under the question's heading, with any text at the notebook's end.

    With nothing under the heading, it is all the student's words and pictures.
    """
    variables = {each.variable for each in keys.record.items if each.variable} | {ID_VARIABLE}
    cells = {at: x for at, x in enumerate(notebook.cells) if x.own or x.pictures}
    box = f"answer-{number}"
    near = {
        at: cell
        for at, cell in cells.items()
        if cell.origin == box or (cell.under == number and _could_be(cell, number, variables, 1))
    }
    if near:
        closing = [at for at, cell in enumerate(notebook.cells) if cell.origin == "hand-in"]
        end = {at: x for at, x in cells.items() if closing and at >= closing[0] and not x.under}
        near |= {at: x for at, x in end.items() if x.kind != "code"}
    found = near or {at: x for at, x in cells.items() if _could_be(x, number, variables, 3)}
    texts, pictures = [], list[Pasted]()
    for _, cell in sorted(found.items()):
        texts.append(_with_pictures(cell, _markdown(cell, box), pictures))
    text = "\n\n".join(texts).strip()
    own = keys.written.get(item.id)
    return Verdict(
        item,
        outcome="written" if found else "blank",
        answer=text,
        fingerprint=digest([item.text, text, [picture.base64 for picture in pictures]]),
        prompt=item.text,
        worked=own.answer if own else "",
        rubric="\n".join(f"- {line}" for line in own.rubric) if own else "",
        held=BY_HAND if near else ELSEWHERE if found else "",
        cells=tuple(sorted(found)),
        pictures=tuple(pictures),
    )


def _added(cell: Cell) -> str:
    """The cell without the lines that it went out with."""
    given = {line.strip() for line in cell.released.splitlines()} - {""}
    return "\n".join(line for line in cell.source.splitlines() if line.strip() not in given)


def _could_be(cell: Cell, number: int, variables: set[str], fewest_words: int) -> bool:
    """Not so for code with no words in it, even if it is an old attempt that is kept as text."""
    code = snippets(cell.source)
    if cell.pictures or any(f"answer_{number}" in each.sets for each in code):
        return True
    is_attempt = any(each.confirms or each.sets & variables for each in code)
    if cell.kind != "code" and not is_attempt:
        return True
    least = 3 if is_attempt else fewest_words
    return any(len(_WORD.findall(x)) >= least for x in _words(cell, variables))


def _words(cell: Cell, variables: set[str]) -> Iterator[str]:
    """What in a cell is not code: strings, comments, and lines that Python cannot read."""
    added = _added(cell)
    for each in snippets(cell.source):
        tree, _ = syntax_tree(each.text)
        if tree is None:
            yield from (line for line in added.splitlines() if not _is_code(line))
        elif not (each.is_deferred or each.sets & variables) and each.text not in cell.released:
            values = (node.value for node in ast.walk(tree) if isinstance(node, ast.Constant))
            yield from (value for value in values if isinstance(value, str))
    yield " ".join(
        x for x in re.findall(r"(?m)^(?:[^\s#][^#\n]*)?#+(.*)", added) if not _is_code(x)
    )


def _is_code(line: str) -> bool:
    line = line.strip()
    is_python = syntax_tree(f"{line} pass" if line.endswith(":") else line)[0] is not None
    return is_python and bool(re.search(r"[=(%!]|^(import|from|return|del) ", line))


def _markdown(cell: Cell, box: str) -> str:
    """Code is shown as code, unless it is only prose in a cell of the wrong kind."""
    text = cell.source if cell.origin == box else _added(cell).strip()
    if cell.kind != "code" or syntax_tree(cell.source)[0] is None:
        return text
    fence = "`" * max(3, *(len(run) + 1 for run in re.findall("`*", text)))
    return f"{fence}\n{text}\n{fence}"


def _with_pictures(cell: Cell, text: str, pictures: list[Pasted]) -> str:
    """The text, after adding its pictures. Each gets a new name, as Jupyter calls all alike."""

    def named(picture: Pasted) -> str:
        pictures.append(replace(picture, name=f"picture-{len(pictures) + 1}"))
        return f"attachment:{pictures[-1].name}"

    attached = {picture.name: picture for picture in cell.pictures if picture.name}
    placed = set()

    def renamed(found: re.Match[str]) -> str:
        placed.add(name := found[1] if found[1] in attached else unquote(found[1]))
        return named(attached[name]) if name in attached else found[0]

    text = re.sub(r"attachment:([^)\">\n]+)", renamed, text)
    text = EMBEDDED.sub(lambda found: named(Pasted("", found[1], found[2])), text)
    pictures += [replace(each, name="") for each in cell.pictures if each.name not in placed]
    return text
