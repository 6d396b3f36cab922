"""Finds the lesson's variables that a student's work on an exercise could overwrite.

python -m tests.lessons.own_variables
"""

import ast
import re
import symtable
from functools import cache

from course_eval.bundle import NOTEBOOKS
from tests.lessons.running import GLOSSARY, LABS, LESSONS, read, sources, tags

_THE_COURSES = {"workbook", "student_id", "study"}
_SYMBOLS = ["x_bar", "z_score", "z_value", "t_statistic", "t_value", "f1_score"]


@cache
def _phrases():
    """Names such as `standard_error`, from the glossary's terms and from students' programs."""
    terms = re.findall(r"^\| \*\*([\w -]+)", sources(GLOSSARY, "markdown"), re.M)
    programs = (NOTEBOOKS.parent / "tests/exercises").glob("**/*.py")
    code = "\n".join(path.read_text(encoding="utf-8") for path in programs)
    assigned = re.findall(r"^ +(\w+) = ", code, re.M)
    return {re.sub("[ -]", "_", term.lower()) for term in terms} | {*assigned, *_SYMBOLS}


def _defined(code):
    table = symtable.symtable(code, "cell", "exec")
    return {symbol.get_name() for symbol in table.get_symbols() if symbol.is_assigned()}


def _used(code, table=None):
    """The global names that the code reads, also inside its functions."""
    table = table or symtable.symtable(code, "cell", "exec")
    own = {x.get_name() for x in table.get_symbols() if x.is_referenced() and x.is_global()}
    return own.union(*(_used(code, child) for child in table.get_children()))


def names_at_risk(cells):
    """By the position of each answer cell, the lesson's names that a student might assign there.

    Those are every name of one word, every term of the course, and the variables of the worked
    example just above, which a student copies.
    """
    found, defined, example = {}, set(), set()
    for position, cell in enumerate(cells):
        if "answer" in tags(cell):
            found[position] = example | {x for x in defined if "_" not in x or x in _phrases()}
        elif cell.cell_type == "code" and not re.search(r"workbook\.(get|predict)", cell.source):
            names = _defined(cell.source) - _THE_COURSES
            defined |= names
            example = names - set(re.findall(r"^def (\w+)", cell.source, re.M))
    return found


def overwritten(cells):
    """Those of the names that the lesson reads again before it has set them, with the cell."""
    at_risk, spoilt, inside, found = names_at_risk(cells), set(), {}, {}
    for position, cell in enumerate(cells):
        if position in at_risk:
            spoilt |= at_risk[position]
        elif cell.cell_type == "code":
            for statement in map(ast.unparse, ast.parse(cell.source).body):
                used, defined = _used(statement), _defined(statement)
                used = used.union(*(inside.get(name, ()) for name in used))
                if re.match(r"\w+ [-+*/]= ", statement):
                    used |= defined
                if statement.startswith("def "):
                    inside |= dict.fromkeys(defined, used)
                # A loop sets its variables before it reads them.
                local = defined if statement.startswith("for ") else set()
                found = dict.fromkeys(spoilt & used - local, position) | found
                spoilt -= defined
    return found


if __name__ == "__main__":
    for path in LESSONS + LABS:
        print(path.stem, dict(sorted(overwritten(read(path).cells).items(), key=lambda x: x[1])))
