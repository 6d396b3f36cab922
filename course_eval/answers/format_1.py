"""All that only the released notebooks of assignment format 1 need.

Such a notebook names each question as ``(id, version)``, and draws it from the bank. An
instructor's own has a pool as well, with one case for a function. Nothing is recorded.
"""

import ast
from collections.abc import Sequence
from typing import Any

from course_eval.answers import pool
from course_eval.exercises.observe import Observation
from course_eval.exercises.variant import Shown


class _Untried(Shown):
    """A function question whose case could not be written in the notebook."""

    def read(self, observed: Observation) -> Any:
        return [] if observed["form"] == "outputs" else super().read(observed)

    def in_words(self, found: Any) -> str:
        return "It is a function."


def wording(questions: Sequence[Sequence[Any]], occasion: str, number: int, student: str) -> Shown:
    """The question of this number, with this student's numbers."""
    id, version, *own = questions[number - 1]
    if not own:
        from course_eval.exercises import registry  # the sandbox hides the bank

        return registry.variant(registry.versions(id), version, student, occasion).shown
    packed = pool.unpacked(own[0])
    fields = packed["wordings"][pool.position(id, student, occasion)]
    cases = ast.literal_eval(packed["trial"])
    is_untried = fields["kind"] == "function" and not cases
    return (_Untried if is_untried else Shown)(**fields | {"cases": cases})
