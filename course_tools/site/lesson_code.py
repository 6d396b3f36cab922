"""What the editor of an exercise takes from its lesson's code cells."""

import ast
import re
from collections.abc import Sequence
from contextlib import suppress

from course_eval.exercises.function import Function
from course_tools.student_copy import Json, tags

_CHECK = re.compile(r"^\S+\.check\(.*", re.MULTILINE | re.DOTALL)


def starter(question: Function, later: Sequence[Json]) -> str:
    """The answer cell that follows, without its call of the checker; or else an empty function."""
    for cell in later:
        if "answer" in tags(cell) and f"def {question.answer.__name__}(" in cell["source"]:
            return _CHECK.sub("", cell["source"]).strip()
    return f"def {question.signature}:\n    return ..."


def definitions(earlier: Sequence[Json]) -> dict[str, str]:
    """The statement that imports or defines each name, which a notebook would have run by now."""
    found: dict[str, str] = {}
    for cell in earlier:
        if cell["cell_type"] == "code" and not {"answer", "notebook-only"} & {*tags(cell)}:
            with suppress(SyntaxError):  # IPython's own syntax, such as %time
                for node in ast.parse(cell["source"]).body:
                    found |= dict.fromkeys(_names(node), ast.unparse(node))
    return found


def _names(node: ast.stmt) -> list[str]:
    if isinstance(node, ast.Import | ast.ImportFrom):
        return [alias.asname or alias.name.partition(".")[0] for alias in node.names]
    return [node.name] if isinstance(node, ast.FunctionDef) else []
