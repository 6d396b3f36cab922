"""Two rules of the source's style that no linter has."""

import ast
from collections import defaultdict
from functools import cache
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
PREDICATES = {"bool", "any", "all", "isinstance", "startswith", "endswith", "exists"}


@cache
def modules():
    paths = [*ROOT.glob("course_eval/**/*.py"), *ROOT.glob("course_tools/**/*.py")]
    return {path.relative_to(ROOT).as_posix(): ast.parse(path.read_bytes()) for path in paths}


def type_names(tree):
    """A module's classes, and its aliases, which are the other names in CamelCase."""
    for node in tree.body:
        match node:
            case ast.ClassDef(name):
                yield name
            case ast.Assign([ast.Name(name)]) | ast.AnnAssign(ast.Name(name)):
                if name.lstrip("_")[:1].isupper() and not name.isupper():
                    yield name


def is_text_or_list(node):
    match node:
        case ast.Constant(str() | bytes()) | ast.JoinedStr() | ast.List() | ast.Tuple():
            return True
    return False


def is_truth(node, flags):
    match node:
        case ast.Compare() | ast.BoolOp() | ast.UnaryOp(ast.Not()):
            return True
        case ast.Call(ast.Name(name) | ast.Attribute(attr=name)):
            return name in PREDICATES | flags
        case ast.Name(name) | ast.Attribute(attr=name):
            return name in flags
    return False


def flags_in(nodes):
    """The names that are declared as `bool`, or given a truth value."""
    for node in nodes:
        match node:
            case (
                ast.arg(name, ast.Name("bool"))
                | ast.AnnAssign(ast.Name(name), ast.Name("bool"))
                | ast.FunctionDef(name, returns=ast.Name("bool"))
                | ast.Assign([ast.Name(name)], ast.Compare() | ast.UnaryOp(ast.Not()))
            ):
                yield name


def multiplied_by_truth(tree):
    nodes = list(ast.walk(tree))
    flags = set(flags_in(nodes))
    return [
        node.lineno
        for node in nodes
        if isinstance(node, ast.BinOp) and isinstance(node.op, ast.Mult)
        for one, other in [(node.left, node.right), (node.right, node.left)]
        if is_text_or_list(one) and is_truth(other, flags)
    ]


def test_no_type_name_is_defined_twice():
    places = defaultdict(list)
    for path, tree in modules().items():
        for name in type_names(tree):
            places[name.lstrip("_")].append(path)
    assert places["Counts"] == ["course_eval/counts.py"]
    assert {name: paths for name, paths in places.items() if len(paths) > 1} == {}


def test_no_text_or_list_is_multiplied_by_a_truth_value():
    found = [f"{path}:{n}" for path, tree in modules().items() for n in multiplied_by_truth(tree)]
    assert found == [], "Write `x if flag else ''`."


@pytest.mark.parametrize(
    ("source", "lines"),
    [
        ("'s' * (n != 1)", [1]),
        ("(not a) * [b]", [1]),
        ("f'{a}' * bool(a)", [1]),
        ("def f(loud: bool):\n  return '!' * loud", [2]),
        ("def f(width: int):\n  return '-' * width, 2 * (width > 1)", []),
    ],
)
def test_the_search_tells_a_truth_value_from_a_count(source, lines):
    assert multiplied_by_truth(ast.parse(source)) == lines
