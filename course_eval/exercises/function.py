"""Questions answered by writing a function."""

import inspect
import math
import textwrap
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import combinations
from typing import Any, ClassVar

from course_eval.exercises.dice import Dice
from course_eval.exercises.feedback import Feedback, any_of
from course_eval.exercises.observe import Case, Observation, Output, call
from course_eval.exercises.question import Diagnosis, Inputs, Mistake, Statement, fill

_BY_HAND = "Follow your function by hand on this input."
_MOST_SHOWN = 1_000
_NOTHING = {"returned": None}
_DIVIDED_BY_ZERO = {"raised": "ZeroDivisionError"}
_EDGE_ONLY = "Fails only on an edge case"
_NO_RESULT = {
    name: Feedback("mistake", message, name, summary=summary)
    for name, summary, message in [
        (
            "too-slow",
            "Did not finish",
            "Your function was stopped, because it took too long. Look for a loop that never ends.",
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
    ]
}


def read_outputs(observed: Observation) -> list[Output] | Feedback:
    """What a student's function gave on each case, or the feedback that says why nothing."""
    if observed["form"] not in ("blank", "outputs"):
        return Feedback("unreadable", "Give the function itself: its name, with no brackets after.")
    outputs: list[Output] = observed.get("value", [])
    why = observed.get("no_result", "")
    if why == "too-slow" or all(output == _NOTHING for output in outputs):
        blank = Feedback("blank", "Write the function's body, and end it with `return`.")
        return _NO_RESULT.get(why, blank)
    return outputs


def _equal(x: Any, y: Any) -> bool:
    if isinstance(x, list) and isinstance(y, list):
        return len(x) == len(y) and all(map(_equal, x, y))
    if isinstance(x, dict) and isinstance(y, dict):
        return x.keys() == y.keys() and all(_equal(x[key], y[key]) for key in x)
    if isinstance(x, int | float) and isinstance(y, int | float):
        return x == y or abs(x - y) <= 0.00051 or (math.isnan(x) and math.isnan(y))
    return bool(x == y)


def _same(one: Output, other: Output) -> bool:
    if "raised" in one and "raised" in other:
        return bool(one["raised"].split(":")[0] == other["raised"].split(":")[0])
    return _equal(one, other)


def _ordinary(output: Output) -> bool:
    return "returned" in output and not _equal(output["returned"], math.nan)


def _show(value: Any) -> str:
    if isinstance(value, list):
        return f"[{', '.join(map(_show, value))}]"
    if isinstance(value, dict):
        return "{" + ", ".join(f"{key!r}: {_show(item)}" for key, item in value.items()) + "}"
    return f"{value:.6g}" if isinstance(value, float) else repr(value)


@dataclass(frozen=True, kw_only=True)
class Function(Statement):
    """``answer`` is the right function; ``draw`` returns ``cases``, tuples of arguments to try.

    Each mistake's ``gives`` is a wrong function. Where many functions are right, ``criterion``
    takes the inputs and the values returned, and gives the feedback.

    The cases are drawn until they tell ``answer`` and ``mistakes`` apart. ``more_mistakes`` play
    no part in that, and nor do ``more_cases``: functions that each take dice and give more cases.
    ``edge`` takes a case's arguments, and says whether it is a special one, such as a tie. So is
    any case on which ``answer`` gives NaN, or the student divides by zero.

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

    @property
    def signature(self) -> str:
        """The call that the student defines, such as ``my_recall(gold, predicted)``."""
        return f"{self.answer.__name__}({', '.join(inspect.signature(self.answer).parameters)})"

    @property
    def source(self) -> str:
        """The code of the right function."""
        return textwrap.dedent(inspect.getsource(self.answer))

    @property
    def summaries(self) -> dict[str, str]:
        """A few words for the name of each mistake that it can report."""
        general = {name: each.summary for name, each in _NO_RESULT.items()}
        own = {m.name: m.words for m in (*self.mistakes, *self.more_mistakes)}
        return general | {"edge-case": _EDGE_ONLY} | own

    def inputs(self, dice: Dice) -> Inputs:
        def told_apart(q: Inputs) -> bool:
            functions = [self.answer, *(mistake.gives for mistake in self.mistakes)]
            runs = [[call(function, case) for case in q.cases] for function in functions]
            for output in runs[0]:
                if "raised" in output:
                    raise ValueError(f"{self.id}: the answer raised {output['raised']}")
            return not any(all(map(_same, one, other)) for one, other in combinations(runs, 2))

        return self.draw_until(dice, told_apart)

    def prompt(self, q: Inputs) -> str:
        return f"{self.body(q)}\n\n*Answer by writing the function* `{self.signature}`."

    def key(self, q: Inputs) -> Any:
        return self.answer

    def wrong_answers(self, q: Inputs) -> dict[str, Any]:
        return {mistake.name: mistake.gives for mistake in (*self.mistakes, *self.more_mistakes)}

    def diagnoses(self, q: Inputs) -> list[Diagnosis]:
        return [Diagnosis([m.gives], m.diagnosis(q)) for m in (*self.mistakes, *self.more_mistakes)]

    def worked(self, q: Inputs) -> str:
        case = next((c for c in q.cases if _ordinary(call(self.answer, c))), q.cases[0])
        example = f"{self._call_text(case)} gives {_show(call(self.answer, case)['returned'])}"
        code = f"```python\n{self.source}```"
        return f"{fill(self.solution, q)}\n\n{code}\n\nOn your data, `{example}`."

    def judge(self, q: Inputs, observed: Observation) -> Feedback:
        outputs = read_outputs(observed)
        if isinstance(outputs, Feedback):
            if outputs.mistake == "too-slow":
                stopped = q.cases[min(len(observed["value"]), len(q.cases) - 1)]
                return replace(outputs, detail=self._call_text(stopped))
            return outputs
        if len(outputs) != len(q.cases):
            return Feedback("unreadable", "The function did not give one result for each input.")
        if self.criterion is None:
            return self._compare(q, outputs, observed.get("no_result", "no-return"))
        if raised := [i for i, output in enumerate(outputs) if "raised" in output]:
            i = min(raised, key=lambda i: len(repr(q.cases[i])))
            return Feedback("wrong", _BY_HAND, detail=self._what_it_did(q.cases[i], outputs[i]))
        return self.criterion(q, [output["returned"] for output in outputs])

    def _compare(self, q: Inputs, outputs: list[Output], no_result: str) -> Feedback:
        right = [call(self.answer, case) for case in q.cases]
        failed = [i for i, output in enumerate(outputs) if not _same(output, right[i])]
        if not failed:
            return Feedback("right", f"It gave the right result on all {len(outputs)} inputs.")

        edges = {
            i
            for i, case in enumerate(q.cases)
            if self.edge(*case) or not _ordinary(right[i]) or _same(outputs[i], _DIVIDED_BY_ZERO)
        }
        missing = [i for i in failed if outputs[i] == _NOTHING]

        def telling(i: int) -> tuple[bool, bool, int]:
            return i in edges, not _ordinary(outputs[i]), len(repr(q.cases[i]))

        i = min(missing or failed, key=telling)
        did = self._what_it_did(q.cases[i], outputs[i])
        detail = f"{did}\nexpected {_show(right[i]['returned'])}"
        usual = [i for i in range(len(outputs)) if i not in edges]
        found = [m.diagnosis(q, detail) for m in self._recognise(q, outputs, right, usual)]
        if missing and not found:
            found = [replace(_NO_RESULT[no_result], detail=detail)]
        if len(usual) >= len(failed) and edges.issuperset(failed):
            if found:
                named = any_of(found)
                return replace(named, summary=f"{_EDGE_ONLY}. {named.summary}")
            message = (
                f"It is right on all the ordinary inputs, but not on a special one. {_BY_HAND}"
            )
            return Feedback("mistake", message, "edge-case", detail, _EDGE_ONLY)
        return any_of(found) if found else Feedback("wrong", _BY_HAND, detail=detail)

    def _what_it_did(self, case: Case, output: Output) -> str:
        did = output.get("raised") or _show(output.get("returned"))
        did = did if len(did) <= _MOST_SHOWN else f"{did[:_MOST_SHOWN]} …"
        verb = "raised  " if "raised" in output else "returned"
        return f"{self._call_text(case)}\n{verb} {did}"

    def _recognise(
        self, q: Inputs, outputs: list[Output], right: list[Output], usual: list[int]
    ) -> list[Mistake]:
        """The mistakes that give these outputs on all the cases, or else on the usual ones."""
        exactly, usually = [], []
        for mistake in (*self.mistakes, *self.more_mistakes):
            run = [call(mistake.gives, case) for case in q.cases]
            # The same wrong formula may treat 0 / 0 in another way.
            rows = [i for i in usual if _ordinary(run[i])]
            if all(map(_same, outputs, run)):
                exactly.append(mistake)
            elif all(_same(outputs[i], run[i]) for i in rows) and not all(
                _same(run[i], right[i]) for i in rows
            ):
                usually.append(mistake)
        return exactly or usually

    def _call_text(self, case: Case) -> str:
        names = inspect.signature(self.answer).parameters
        given = ", ".join(f"{name}={value!r}" for name, value in zip(names, case, strict=False))
        return f"{self.answer.__name__}({given})"
