"""A cell's statements, the names that each sets and uses, and the code that lies behind an answer.

The student's kernel and the grader both read code through this, so they agree on what has changed.
"""

import ast
import re
import warnings
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache

ID_VARIABLE = "student_id"
_GIVEN = {"assignment", ID_VARIABLE}
"""The released notebook's own names. The code that sets them is no part of an answer."""
_DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
_SCOPES = (*_DEFINITIONS, ast.Lambda, ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)
_IN_PLACE = {"add", "append", "clear", "extend", "insert", "pop", "remove", "sort", "update"}
Names = frozenset[str]


@dataclass(frozen=True)
class Snippet:
    """One statement at the top level of a cell, or the whole of a cell that is not Python."""

    text: str
    parsed: str
    """The same for two snippets that differ only in comments and layout."""
    sets: Names = frozenset()
    alters: Names = frozenset()
    """Names whose lists or dicts it changes in place."""
    uses: Names = frozenset()
    confirms: tuple[tuple[int | None, str], ...] = ()
    """Each call of ``confirm``: the question's number, or None if computed, and the answer."""
    is_stub: bool = False
    """Whether it sets a name to ``...`` or a dict of them, or defines an empty function."""
    is_deferred: bool = False
    """Whether it holds a function, whose names are looked up only when it is called."""
    is_broken: bool = False

    def is_confirming(self, number: int) -> bool:
        return any(each in (number, None) for each, _ in self.confirms)


def syntax_tree(source: str) -> tuple[ast.Module | None, str]:
    """The cell's tree, or None, and the text that it is of: the cell without IPython's magics."""
    timed = re.sub(r"(?m)^([ \t]*)%time[ \t]+", r"\1", source)
    plain = re.sub(r"(?m)^([ \t]*)(?:[%!?].*|[\w.]+\?\??|\w+ *= *[%!].*)$", r"\1pass", timed)
    for text in dict.fromkeys((source, plain, plain.lstrip())):
        try:
            with warnings.catch_warnings(action="ignore"):
                return ast.parse(text), text
        except (SyntaxError, ValueError, RecursionError, MemoryError):
            continue
    return None, source


@lru_cache(maxsize=4096)
def snippets(source: str) -> tuple[Snippet, ...]:
    """The statements of one cell.

    >>> [sorted(each.sets) for each in snippets("%time a, b = 1, 2; print(a)")]
    [['a', 'b'], []]
    """
    tree, text = syntax_tree(re.sub(r"\r\n?", "\n", source))
    if tree is None:
        return (_broken(text),)
    lines, body = text.split("\n"), tree.body
    starts = [min(x.lineno for x in (node, *getattr(node, "decorator_list", ()))) for node in body]
    found = []
    try:
        for node, start, following in zip(body, starts, [*starts[1:], 0], strict=False):
            alone = not node.col_offset and following != node.end_lineno
            text = "\n".join(lines[start - 1 : node.end_lineno]) if alone else ast.unparse(node)
            found.append(_snippet(node, text))
    except (RecursionError, ValueError):
        return (_broken(source),)
    return tuple(found)


def _snippet(node: ast.stmt, text: str) -> Snippet:
    sets, uses = _names(node)
    inside = list(ast.walk(node))
    calls = [x for x in inside if isinstance(x, ast.Call) and isinstance(x.func, ast.Attribute)]
    methods = [(getattr(call.func, "attr", ""), call) for call in calls]
    altered = [call.func for name, call in methods if name in _IN_PLACE]
    altered += [x for x in inside if isinstance(x, ast.Subscript) and isinstance(x.ctx, ast.Store)]
    owners = {getattr(getattr(x, "value", None), "id", "") for x in altered}
    return Snippet(
        text,
        ast.dump(node),
        frozenset(sets),
        frozenset(() if isinstance(node, _DEFINITIONS) else owners & uses),
        frozenset(uses - _GIVEN),
        tuple(_confirmed(call) for name, call in methods if name == "confirm"),
        is_stub=_is_stub(node),
        is_deferred=any(isinstance(x, (*_DEFINITIONS, ast.Lambda)) for x in inside),
    )


def _broken(text: str) -> Snippet:
    names = re.findall(r"(?m)^(?:def +)?(\w+) *(?:=|\(.*:)", text)
    numbers = re.findall(r"\.confirm\( *(\d{1,4})\b", text)
    confirms = tuple((int(number), "") for number in numbers)
    parsed = " ".join(text.split())
    return Snippet(text, parsed, frozenset(names), confirms=confirms, is_broken=True)


def _names(node: ast.AST) -> tuple[set[str], set[str]]:
    """The names that it sets, and those that it takes from outside."""
    match node:
        case ast.Name(id=name, ctx=ast.Store()) | ast.arg(arg=name):
            return {name}, set()
        case ast.Name(id=name):
            return set(), {name}
        case ast.alias():
            return {node.asname or node.name.partition(".")[0]}, set()
    parts = [_names(child) for child in ast.iter_child_nodes(node)]
    sets, uses = ({name for part in parts for name in part[side]} for side in (0, 1))
    if isinstance(node, _SCOPES):
        return {node.name} if isinstance(node, _DEFINITIONS) else set(), uses - sets
    return sets, uses | sets if isinstance(node, ast.AugAssign) else uses


def _confirmed(call: ast.Call) -> tuple[int | None, str]:
    given: dict[str | None, ast.expr] = dict(zip(("number", "answer"), call.args, strict=False))
    given |= {keyword.arg: keyword.value for keyword in call.keywords}
    number = getattr(given.get("number"), "value", None)
    answer = ast.unparse(given["answer"]) if "answer" in given else ""
    return number if isinstance(number, int) else None, answer


def _is_stub(node: ast.stmt) -> bool:
    if isinstance(node, ast.FunctionDef):
        return all(
            isinstance(x, ast.Pass) or isinstance(getattr(x, "value", 0), ast.Constant)
            for x in node.body
        ) and not any(isinstance(x, ast.Return) for x in node.body)
    value = node.value if isinstance(node, ast.Assign) else None
    parts = value.values if isinstance(value, ast.Dict) and value.values else [value]
    return all(isinstance(x, ast.Constant) and x.value in (..., None, "", "...") for x in parts)


def behind(code: Sequence[Snippet], roots: Iterable[int]) -> list[int]:
    """The positions of these snippets, and of the earlier ones that gave them their values.

    >>> behind(snippets("a = 1; b = 2; a = 3; c = 4; print(a + b)"), [4])
    [1, 2, 4]
    """
    waiting, found = list(roots), set()
    end = max(waiting, default=0)
    while waiting:
        if (at := waiting.pop()) not in found:
            found.add(at)
            wanted = set(code[at].uses)
            for earlier in range(end if code[at].is_deferred else at - 1, -1, -1):
                if wanted & (code[earlier].sets | code[earlier].alters):
                    waiting.append(earlier)
                    wanted -= code[earlier].sets
    return sorted(found)


def answering(cell: str, number: int, variable: str, *, shared: bool = False) -> list[Snippet]:
    """The code with which one cell answers a question. The released stub has none.

    A ``shared`` variable is that of another question too, so setting it answers neither.

    >>> [x.text for x in answering("x = 1; y = 2; a = x; assignment.confirm(1, a)", 1, "a")]
    ['x = 1', 'a = x']
    """
    code = snippets(cell)
    roots = [
        at
        for at, each in enumerate(code)
        if each.is_confirming(number) or (variable in each.sets and not shared)
    ]
    return [
        each
        for each in (code[at] for at in behind(code, roots))
        if not each.is_stub and each.confirms != ((number, variable),)
    ]
