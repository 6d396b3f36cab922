"""Questions answered by writing a function."""

import inspect
import math
import textwrap
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import combinations
from typing import Any, ClassVar

from course_eval.exercises import values
from course_eval.exercises.dice import Dice
from course_eval.exercises.feedback import Feedback, any_of
from course_eval.exercises.matching import Matcher, uncomparable
from course_eval.exercises.observe import Case, Observation, Output, call
from course_eval.exercises.question import Diagnosis, Inputs, Mistake, Statement, fill

_BY_HAND = "Follow your function by hand on this input."
_MOST_SHOWN = 1_000
_NOTHING = {"returned": None}
_EDGE_ONLY = "Fails only on an edge case"
_SLIPS = {
    name: Feedback("mistake", message, name, summary=summary)
    for name, summary, message in [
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
    ]
}


def read_outputs(observed: Observation) -> list[Output] | Feedback:
    """What a student's function gave on each case, or the feedback that says why nothing."""
    if observed["form"] not in ("blank", "outputs"):
        return Feedback("unreadable", "Give the function itself: its name, with no brackets after.")
    outputs: list[Output] = observed.get("value", [])
    why = observed.get("no_result", "")
    if why in ("too-slow", "asks-for-input") or all(output == _NOTHING for output in outputs):
        blank = Feedback("blank", "Write the function's body, and end it with `return`.")
        return _SLIPS.get(why, blank)
    return outputs


def _ordinary(output: Output) -> bool:
    value = output.get("returned", math.nan)
    return not (isinstance(value, float) and math.isnan(value))


def _raised(output: Output, error: type[Exception]) -> bool:
    return bool(output.get("raised", "").partition(":")[0] == error.__name__)


def _show(value: Any) -> str:
    match value:
        case list():
            return f"[{', '.join(map(_show, value))}]"
        case {values.SET: list(members)}:
            return f"{{{_show(members)[1:-1]}}}" if members else "set()"
        case {values.OTHER: str(kind)}:
            return f"<a {kind}>"
        case {values.PAIRS: list(pairs)} if all(type(x) is list and len(x) == 2 for x in pairs):
            return "{" + ", ".join(f"{_show(key)}: {_show(item)}" for key, item in pairs) + "}"
        case dict():
            return _show({values.PAIRS: [list(pair) for pair in value.items()]})
        case float():
            return f"{value:.6g}" if abs(value) < 1e3 else f"{value:.15g}"
    return repr(value)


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
        general = {name: each.summary for name, each in _SLIPS.items()}
        own = {m.name: m.words for m in (*self.mistakes, *self.more_mistakes)}
        return general | {"edge-case": _EDGE_ONLY} | own

    def inputs(self, dice: Dice) -> Inputs:
        def told_apart(q: Inputs) -> bool:
            functions = [self.answer, *(mistake.gives for mistake in self.mistakes)]
            runs = [[call(function, case) for case in q.cases] for function in functions]
            for output in runs[0]:
                if "raised" in output:
                    raise ValueError(f"{self.id}: the answer raised {output['raised']}")
            same = Matcher(runs[0], self.decimals).same
            return not any(all(map(same, one, other)) for one, other in combinations(runs, 2))

        return self.draw_until(dice, told_apart)

    def matcher(self, q: Inputs) -> Matcher:
        """What compares results with the key's. Raises ValueError if that cannot be done."""
        key = []
        for case in q.cases:
            key.append(output := call(self.answer, case))
            if "raised" in output:
                raise ValueError(f"{self.id}: the answer raised {output['raised']}")
            if kind := uncomparable(output["returned"]):
                raise ValueError(
                    f"{self.id}: the answer returns a {kind}, which cannot be compared. Return "
                    "numbers, text, or lists, tuples, sets and dicts of them, with up to "
                    f"{values.MOST_PARTS:,} numbers and characters in all."
                )
        return Matcher(key, self.decimals)

    def prompt(self, q: Inputs) -> str:
        return f"{self.body(q)}\n\n*Answer by writing the function* `{self.signature}`."

    def key(self, q: Inputs) -> Any:
        return self.answer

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
            feedback = self._compare(q, outputs, observed.get("no_result", "no-return"))
            # Between whole numbers ^ raises nothing, and it has its own uses.
            suspect = observed.get("caret") and feedback.status == "wrong"
            if suspect and (any(_raised(x, TypeError) for x in outputs) or "**" in self.source):
                return replace(_SLIPS["caret-for-power"], detail=feedback.detail)
            return feedback
        if raised := [i for i, output in enumerate(outputs) if "raised" in output]:
            i = min(raised, key=lambda i: len(repr(q.cases[i])))
            return Feedback("wrong", _BY_HAND, detail=self._what_it_did(q.cases[i], outputs[i]))
        return self.criterion(q, [output["returned"] for output in outputs])

    def _compare(self, q: Inputs, outputs: list[Output], no_result: str) -> Feedback:
        matcher = self.matcher(q)
        right = matcher.key
        failed = [i for i, output in enumerate(outputs) if not matcher.same(output, right[i])]
        if not failed:
            return Feedback("right", f"It gave the right result on all {len(outputs)} inputs.")

        edges = {
            i
            for i, case in enumerate(q.cases)
            if self.edge(*case) or not _ordinary(right[i]) or _raised(outputs[i], ZeroDivisionError)
        }
        missing = [i for i in failed if outputs[i] == _NOTHING]

        def telling(i: int) -> tuple[bool, bool, int]:
            return i in edges, not _ordinary(outputs[i]), len(repr(q.cases[i]))

        i = min(missing or failed, key=telling)
        did = self._what_it_did(q.cases[i], outputs[i])
        detail = f"{did}\nexpected {_show(right[i]['returned'])}"
        usual = [i for i in range(len(outputs)) if i not in edges]
        found = [m.diagnosis(q, detail) for m in self._recognise(q, outputs, matcher, usual)]
        if missing and not found:
            found = [replace(_SLIPS[no_result], detail=detail)]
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
        self, q: Inputs, outputs: list[Output], matcher: Matcher, usual: list[int]
    ) -> list[Mistake]:
        """The mistakes that give these outputs on all the cases, or else on the usual ones."""
        exactly, usually, same, right = [], [], matcher.same, matcher.key
        for mistake in (*self.mistakes, *self.more_mistakes):
            run = [call(mistake.gives, case) for case in q.cases]
            # The same wrong formula may treat 0 / 0 in another way.
            rows = [i for i in usual if _ordinary(run[i])]
            if all(map(same, outputs, run)):
                exactly.append(mistake)
            elif all(same(outputs[i], run[i]) for i in rows) and not all(
                same(run[i], right[i]) for i in rows
            ):
                usually.append(mistake)
        return exactly or usually

    def _call_text(self, case: Case) -> str:
        names = inspect.signature(self.answer).parameters
        given = ", ".join(f"{name}={value!r}" for name, value in zip(names, case, strict=False))
        return f"{self.answer.__name__}({given})"
