"""Makes wrong functions out of right ones, and counts the students for whom each would pass.

python -m tests.exercises.mutants [ID ...]
"""

import ast
import copy
import inspect
import random
import sys
import textwrap
import warnings
from collections import Counter
from dataclasses import replace
from functools import cache

import numpy as np

from course_eval import exercises
from course_eval.exercises.observe import call, observe
from course_eval.exercises.question import Inputs
from course_eval.exercises.variant import Variant
from tests.exercises.programs import INPUTS, RIGHT, WRONG

ARITHMETIC = [ast.Add, ast.Sub, ast.Mult, ast.Div, ast.FloorDiv]
COMPARISONS = [ast.Lt, ast.LtE, ast.Gt, ast.GtE, ast.Eq, ast.NotEq]
OTHER_CALL = {"min": "max", "max": "min", "sum": "len", "any": "all", "count": "index"}
AROUND_A_VALUE = [
    *("X[1:]", "X[:-1]", "X[::-1]", "X[:10]", "sorted(X)", "list(dict.fromkeys(X))"),
    *("X + 1", "X - 1", "-X", "abs(X)", "int(X)", "round(X, 1)", "round(X, 2)"),
]


def _expression(source, node):
    return ast.parse(source.replace("X", f"({ast.unparse(node)})"), mode="eval").body


def _changed(node, **fields):
    new = copy.copy(node)
    vars(new).update(fields)
    return new


def _replacements(node, names):
    """What one small slip could put in the place of a node."""
    match node:
        case ast.BinOp(left, op, right):
            yield from (ast.BinOp(left, other(), right) for other in ARITHMETIC)
            yield from (ast.BinOp(right, op, left), left, right)
        case ast.AugAssign(target, _, value):
            yield from (_changed(node, op=other()) for other in ARITHMETIC)
            yield ast.Assign([target], value, lineno=0)
        case ast.Compare(ops=ops):
            for i, op in enumerate(ops):
                for other in [ast.In, ast.NotIn] if type(op) not in COMPARISONS else COMPARISONS:
                    yield _changed(node, ops=[*ops[:i], other(), *ops[i + 1 :]])
            yield from (ast.Constant(True), ast.Constant(False))
        case ast.BoolOp(op, values):
            yield ast.BoolOp(ast.Or() if isinstance(op, ast.And) else ast.And(), values)
            yield from values
        case ast.UnaryOp(operand=operand):
            yield operand
        case ast.Constant(int() | float() as value):
            yield from map(ast.Constant, [value + 1, value - 1, 0])
        case ast.Name(ctx=ast.Load()) if node.id in names:
            yield from (ast.Name(other, ast.Load()) for other in names)
            yield from (_expression(source, node) for source in AROUND_A_VALUE)
        case ast.Name(id=name) if name in OTHER_CALL:
            yield _changed(node, id=OTHER_CALL[name])
        case ast.Attribute(attr=name) if name in OTHER_CALL:
            yield _changed(node, attr=OTHER_CALL[name])
        case ast.Call(args=[first, *_]):
            yield from (first, _changed(node, args=node.args[::-1]), _changed(node, keywords=[]))
        case ast.Tuple(elts, ast.Load()):
            yield _changed(node, elts=elts[::-1])
        case ast.Return(value) if value:
            yield from (ast.Return(_expression(x, value)) for x in ["1 - X", *AROUND_A_VALUE])
        case ast.For(body=body):
            yield from (_changed(node, body=x) for x in ([*body, ast.Break()], body[:-1] or body))
        case ast.If():
            yield from (ast.Pass(), _changed(node, orelse=[]))
        case ast.Assign() | ast.Expr():
            yield ast.Pass()


def _with_one_change(node, names):
    yield from _replacements(node, names)
    for field, value in ast.iter_fields(node):
        if isinstance(value, ast.AST) and field not in ("returns", "args"):
            yield from (_changed(node, **{field: x}) for x in _with_one_change(value, names))
        for i, child in enumerate(value if isinstance(value, list) else []):
            for new in _with_one_change(child, names) if isinstance(child, ast.AST) else []:
                yield _changed(node, **{field: [*value[:i], new, *value[i + 1 :]]})


def mechanical(function):
    """Each function that is one small change away from this one, under its source."""
    (tree,) = ast.parse(textwrap.dedent(inspect.getsource(function))).body
    names = {x.arg for x in ast.walk(tree) if isinstance(x, ast.arg)}
    names |= {
        x.id
        for x in ast.walk(tree)
        if isinstance(getattr(x, "ctx", 0), ast.Store) and hasattr(x, "id")
    }
    sources = set(map(ast.unparse, _with_one_change(tree, sorted(names)))) - {ast.unparse(tree)}
    found = {}
    for source in sorted(sources):
        space = dict(function.__globals__)
        with warnings.catch_warnings(action="ignore"):
            exec(source, space)
        found[source] = space[tree.name]
    return found


def agree(one, other):
    """To three decimal places, as the manual promises, and without the checker's comparison."""
    if one == other:
        return True
    if "raised" in one or "raised" in other:
        return False
    try:
        x, y = (np.array(each["returned"]) + 0.0 for each in (one, other))
    except (TypeError, ValueError):
        return False
    return x.shape == y.shape and np.allclose(x, y, rtol=0, atol=0.00051, equal_nan=True)


@cache
def _trials(name):
    """Inputs that owe nothing to the bank's cases, each with the right result."""
    rng, answer = random.Random(name), exercises.get(name, student=0).answer
    return [(case, call(answer, case)) for case in (INPUTS[name](rng) for _ in range(600))]


def difference(name, function):
    """An input on which the function is wrong, if any is found."""
    return next((x for x, right in _trials(name) if not agree(call(function, x), right)), None)


def suspects(name):
    """Mutants of the solution and of each right function in plain Python, and students' bugs."""
    found = {f"by hand, number {i}": each for i, each in enumerate(WRONG[name])}
    for right in [exercises.get(name, student=0).answer, *RIGHT.get(name, [])]:
        if right.__name__ != "<lambda>":
            found |= mechanical(right)
    return found


def untimed(jobs, seconds):
    """A timer for `observe` that starts no thread."""
    return [job() for job in jobs]


def passes(name, students):
    """How many of the students each suspect that behaves wrongly would pass for.

    One failed case is enough, so the checker is first given a single case that every student has,
    if one of those shows the fault. Otherwise each student's cases are tried in turn.
    """
    tasks = [exercises.get(name, student=student) for student in students]
    question = replace(tasks[0].variant.question, mistakes=(), more_mistakes=())
    keys = [
        {repr(x): (x, call(question.answer, x)) for x in task.variant.inputs.cases}
        for task in tasks
    ]
    shared = {text: each for text, each in keys[0].items() if all(text in key for key in keys)}

    def caught(function, key):
        return any(
            not Variant(question, Inputs(cases=[x]))
            .judge(observe(function, [x], timer=untimed))
            .correct
            for x, right in key.values()
            if not agree(call(function, x), right)
        )

    counts = Counter()
    with warnings.catch_warnings(action="ignore"):
        for source, function in suspects(name).items():
            if caught(function, shared):
                counts[source] = 0
            elif difference(name, function) or any(caught(function, key) for key in keys[:10]):
                counts[source] = sum(not caught(function, key) for key in keys)
    return counts


if __name__ == "__main__":
    for name in sys.argv[1:] or WRONG:
        counts = passes(name, [f"s{number}" for number in range(300)])
        print(
            f"{name}: {len(counts)} wrong functions, of which {len(+counts)} ever pass", flush=True
        )
        for source, count in (+counts).items():
            case = difference(name, suspects(name)[source])
            print(f"{source}\n# passes for {count}; wrong on {case}")
