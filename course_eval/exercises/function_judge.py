"""The verdict on a student's function, from what it gave on each case."""

from dataclasses import replace
from functools import cached_property
from typing import Any

from course_eval.exercises.feedback import Feedback, any_of
from course_eval.exercises.function import EDGE_ONLY, SLIPS, Function, read_outputs
from course_eval.exercises.matching import Matcher, error_type, ordinary, uncomparable
from course_eval.exercises.observe import Observation, Output, call
from course_eval.exercises.question import Inputs
from course_eval.exercises.values import MOST_PARTS, show

_BY_HAND = "Follow your function by hand on this input."
_MOST_SHOWN = 1_000


class FunctionJudge:
    """Runs the key and each mistake once, however many answers it judges on these cases.

    A pickled judge holds what they gave in place of the question, so it works where the
    question's own module could not be imported, as in a browser.
    """

    def __init__(self, question: Function, q: Inputs) -> None:
        self.question, self.q, self.criterion = question, q, question.criterion

    @cached_property
    def matcher(self) -> Matcher:
        """What compares results with the key's. Raises ValueError if that cannot be done."""
        key = self.question.key_outputs(self.q)
        for output in key:
            if kind := uncomparable(output["returned"]):
                raise ValueError(
                    f"{self.question.id}: the answer returns a {kind}, which cannot be compared. "
                    "Return numbers, text, or lists, tuples, sets and dicts of them, with up to "
                    f"{MOST_PARTS:,} numbers and characters in all."
                )
        return Matcher(key, self.question.decimals)

    @cached_property
    def wrong_runs(self) -> list[tuple[Feedback, list[Output]]]:
        """Each mistake's diagnosis, with what it gives on each case."""
        return [
            (diagnosis, [call(wrong, case) for case in self.q.cases])
            for (wrong,), diagnosis in self.question.diagnoses(self.q)
        ]

    @cached_property
    def _calls(self) -> list[str]:
        return [self.question.call_text(case) for case in self.q.cases]

    @cached_property
    def _special(self) -> list[bool]:
        return [bool(self.question.edge(*case)) for case in self.q.cases]

    @cached_property
    def _needs_a_power(self) -> bool:
        return "**" in self.question.source

    def __getstate__(self) -> dict[str, Any]:
        kept = ["criterion", "_calls", "wrong_runs"]
        if self.criterion:
            return {name: getattr(self, name) for name in [*kept, "q"]}
        kept += ["matcher", "_special", "_needs_a_power"]
        return {name: getattr(self, name) for name in kept} | {"q": Inputs(cases=self.q.cases)}

    def judge(self, observed: Observation) -> Feedback:
        outputs, cases = read_outputs(observed), self.q.cases
        if isinstance(outputs, Feedback):
            if outputs.mistake == "too-slow":
                stopped = min(len(observed["value"]), len(cases) - 1)
                return replace(outputs, detail=self._calls[stopped])
            return outputs
        if len(outputs) != len(cases):
            return Feedback("unreadable", "The function did not give one result for each input.")
        if self.criterion:
            if raised := [i for i, output in enumerate(outputs) if "raised" in output]:
                i = min(raised, key=lambda i: len(repr(cases[i])))
                return Feedback("wrong", _BY_HAND, detail=self._what_it_did(i, outputs[i]))
            return self.criterion(self.q, [output["returned"] for output in outputs])
        feedback = self._compare(outputs, observed.get("no_result", "no-return"))
        # Between whole numbers ^ raises nothing, and it has its own uses.
        suspect = observed.get("caret") and feedback.status == "wrong"
        if suspect and ("TypeError" in map(error_type, outputs) or self._needs_a_power):
            return replace(SLIPS["caret-for-power"], detail=feedback.detail)
        return feedback

    def _compare(self, outputs: list[Output], no_result: str) -> Feedback:
        right, cases = self.matcher.key, self.q.cases
        failed = [i for i, output in enumerate(outputs) if not self.matcher.same(output, right[i])]
        if not failed:
            return Feedback("right", f"It gave the right result on all {len(outputs)} inputs.")

        edges = {
            i
            for i, special in enumerate(self._special)
            if special or not ordinary(right[i]) or error_type(outputs[i]) == "ZeroDivisionError"
        }
        missing = [i for i in failed if outputs[i] == {"returned": None}]

        def telling(i: int) -> tuple[bool, bool, int]:
            return i in edges, not ordinary(outputs[i]), len(repr(cases[i]))

        i = min(missing or failed, key=telling)
        detail = f"{self._what_it_did(i, outputs[i])}\nexpected {show(right[i]['returned'])}"
        usual = [i for i in range(len(outputs)) if i not in edges]
        found = [replace(each, detail=detail) for each in self._recognise(outputs, usual)]
        if missing and not found:
            found = [replace(SLIPS[no_result], detail=detail)]
        if len(usual) >= len(failed) and edges.issuperset(failed):
            if found:
                named = any_of(found)
                return replace(named, summary=f"{EDGE_ONLY}. {named.summary}")
            message = "It is right on all the ordinary inputs, but not on a special one."
            return Feedback("mistake", f"{message} {_BY_HAND}", "edge-case", detail, EDGE_ONLY)
        return any_of(found) if found else Feedback("wrong", _BY_HAND, detail=detail)

    def _what_it_did(self, case: int, output: Output) -> str:
        did = output.get("raised") or show(output.get("returned"))
        did = did if len(did) <= _MOST_SHOWN else f"{did[:_MOST_SHOWN]} …"
        verb = "raised  " if "raised" in output else "returned"
        return f"{self._calls[case]}\n{verb} {did}"

    def _recognise(self, outputs: list[Output], usual: list[int]) -> list[Feedback]:
        """The mistakes that give these outputs on all the cases, or else on the usual ones."""
        same, right = self.matcher.same, self.matcher.key
        exactly, usually = [], []
        for mistake, run in self.wrong_runs:
            # The same wrong formula may treat 0 / 0 in another way.
            rows = [i for i in usual if ordinary(run[i])]
            if all(map(same, outputs, run)):
                exactly.append(mistake)
            elif all(same(outputs[i], run[i]) for i in rows) and not all(
                same(run[i], right[i]) for i in rows
            ):
                usually.append(mistake)
        return exactly or usually
