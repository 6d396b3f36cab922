"""Questions answered by writing a function."""

import inspect
import textwrap
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations
from typing import Any, ClassVar

from course_eval.exercises.dice import Dice
from course_eval.exercises.feedback import Feedback, slips
from course_eval.exercises.matching import Matcher, ordinary
from course_eval.exercises.observe import Case, Observation, Output, call
from course_eval.exercises.question import Diagnosis, Inputs, Mistake, Statement, fill
from course_eval.exercises.values import show

EDGE_ONLY = "Fails only on an edge case"
SLIPS = slips(
    (
        "too-slow",
        "Did not finish",
        "Your function was stopped, because it took too long. Look for a loop that never ends.",
    ),
    (
        "asks-for-input",
        "Called input() and did not use its arguments",
        "Your function calls `input`, but nobody types while it is checked. Its values arrive "
        "as its arguments, so use those.",
    ),
    (
        "caret-for-power",
        "Wrote ^ for a power",
        "Your function uses `^`. In Python, a power is written with `**`, as in `x**2`.",
    ),
    (
        "prints-result",
        "Printed the result and did not return it",
        "Your function prints, but returns nothing. `print` only shows a value on the screen. "
        "Give it back with `return`.",
    ),
    (
        "no-return",
        "Reached the end with no return",
        "Your function reached its end with no `return`, so it gave `None`. Every path through "
        "it needs one, also the path on which an `if` is false.",
    ),
)


def read_outputs(observed: Observation) -> list[Output] | Feedback:
    """What a student's function gave on each case, or the feedback that says why nothing."""
    if observed["form"] not in ("blank", "outputs"):
        return Feedback("unreadable", "Give the function itself: its name, with no brackets after.")
    outputs: list[Output] = observed.get("value", [])
    why = observed.get("no_result", "")
    if why in ("too-slow", "asks-for-input") or all(x == {"returned": None} for x in outputs):
        blank = Feedback("blank", "Write the function's body, and end it with `return`.")
        return SLIPS.get(why, blank)
    return outputs


@dataclass(frozen=True, kw_only=True)
class Function(Statement):
    """``answer`` is the right function; ``draw`` returns ``cases``, tuples of arguments to try.

    Each mistake's ``gives`` is a wrong function. Where many functions are right, ``criterion``
    takes the inputs and the values returned, and gives the feedback.

    The cases are drawn until they tell ``answer`` and ``mistakes`` apart. ``more_mistakes`` play
    no part in that, and nor do ``more_cases``: functions that each take dice and give more cases.
    ``edge`` takes a case's arguments, and says whether it is a special one, such as a tie. So is
    any case on which ``answer`` gives NaN, or the student divides by zero. ``decimals`` is how
    many places of each number must be right; `Matcher` has the default.

    >>> def double(x):
    ...     return 2 * x
    >>> Function(id="double", title="Double", draw=lambda dice: {"cases": [(1,), (2,)]},
    ...     text="Double `x`.", answer=double, hints=["Multiply."], solution="").signature
    'double(x)'
    """

    kind: ClassVar[str] = "function"
    answer: Callable[..., Any]
    mistakes: Sequence[Mistake] = ()
    criterion: Callable[[Inputs, list[Any]], Feedback] | None = None
    more_mistakes: Sequence[Mistake] = ()
    more_cases: Sequence[Callable[[Dice], Sequence[Case]]] = ()
    edge: Callable[..., bool] = lambda *arguments: False
    decimals: int | None = None

    @cached_property
    def _parameters(self) -> list[str]:
        return list(inspect.signature(self.answer).parameters)

    @property
    def signature(self) -> str:
        """The call that the student defines, such as ``my_recall(gold, predicted)``."""
        return f"{self.answer.__name__}({', '.join(self._parameters)})"

    @property
    def source(self) -> str:
        """The code of the right function."""
        return textwrap.dedent(inspect.getsource(self.answer))

    @property
    def summaries(self) -> dict[str, str]:
        """A few words for the name of each mistake that it can report."""
        general = {name: each.summary for name, each in SLIPS.items()}
        own = {m.name: m.words for m in (*self.mistakes, *self.more_mistakes)}
        return general | {"edge-case": EDGE_ONLY} | own

    def inputs(self, dice: Dice) -> Inputs:
        def told_apart(q: Inputs) -> bool:
            key = self.key_outputs(q)
            runs = [key, *([call(m.gives, case) for case in q.cases] for m in self.mistakes)]
            same = Matcher(key, self.decimals).same
            return not any(all(map(same, one, other)) for one, other in combinations(runs, 2))

        return self.draw_until(dice, told_apart)

    def key_outputs(self, q: Inputs) -> list[Output]:
        """What the right function returns on each case. Raises ValueError if it fails on one."""
        outputs = [call(self.answer, case) for case in q.cases]
        if errors := [output["raised"] for output in outputs if "raised" in output]:
            raise ValueError(f"{self.id}: the answer raised {errors[0]}")
        return outputs

    def prompt(self, q: Inputs) -> str:
        return f"{self.body(q)}\n\n*Answer by writing the function* `{self.signature}`."

    def key(self, q: Inputs) -> Any:
        return self.answer

    def diagnoses(self, q: Inputs) -> list[Diagnosis]:
        return [Diagnosis([m.gives], m.diagnosis(q)) for m in (*self.mistakes, *self.more_mistakes)]

    def worked(self, q: Inputs) -> str:
        case = next((c for c in q.cases if ordinary(call(self.answer, c))), q.cases[0])
        example = f"{self.call_text(case)} gives {show(call(self.answer, case)['returned'])}"
        code = f"```python\n{self.source}```"
        return f"{fill(self.solution, q)}\n\n{code}\n\nOn your data, `{example}`."

    def call_text(self, case: Case) -> str:
        """The call on one case, with each argument named."""
        named = zip(self._parameters, case, strict=False)
        given = ", ".join(f"{name}={value!r}" for name, value in named)
        return f"{self.answer.__name__}({given})"
