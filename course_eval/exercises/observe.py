"""Reduces whatever a student gives as an answer to plain JSON data.

Only this step touches the student's objects. Judging sees the data alone, so it can run in
another process, and an object that claims to equal everything gains nothing. This module needs
only the standard library.

An observation is one of::

    {"form": "blank"}
    {"form": "number", "value": 0.8}
    {"form": "text", "value": "83.3%"}
    {"form": "other", "value": "list"}
    {"form": "outputs", "value": [{"returned": 0.5}, {"raised": "ZeroDivisionError: ..."}]}

The last may also have ``"no_result"``, which says why results are missing: "too-slow" (the outputs
then end before the case that was stopped), "asks-for-input", "prints-result" or "no-return". It
has ``"caret": True`` if the function uses ``^``. values.py gives the form of what is returned.
"""

import copy
import dis
import inspect
from collections.abc import Callable, Sequence
from decimal import Decimal
from functools import partial
from numbers import Real
from typing import Any

from course_eval.exercises import limits
from course_eval.exercises.values import plain

Observation = dict[str, Any]
Output = dict[str, Any]
Case = tuple[Any, ...]
Timer = Callable[[Sequence[Callable[[], Output]], float], list[Output]]
"""Runs jobs, each for at most so many seconds, as `limits.in_time` does."""

COMMA = "numbers with a comma"
"""What Python makes of ``0,860``."""

_LONGEST = 1_000
_IDLE = {"RESUME", "NOP", "LOAD_CONST", "POP_TOP", "RETURN_VALUE", "RETURN_CONST"}
"""All that Python does in a function whose body is still ``...`` or ``pass``."""
_NO_RESULT = ("too-slow", "asks-for-input", "prints-result", "no-return")


def observe(
    answer: object,
    cases: Sequence[Case] | None = None,
    *,
    seconds: float = limits.SECONDS,
    timer: Timer = limits.in_time,
) -> Observation:
    """The observation of an answer. Whatever the answer is, this does not raise.

    ``cases`` are the arguments to try, if the answer is meant to be a function. ``seconds`` is the
    limit for one call of it.
    """
    try:
        if answer is None or answer is ...:
            return {"form": "blank"}
        if cases is not None and callable(answer):
            return _try_function(answer, cases, seconds, timer)
        if type(answer).__name__ == "ndarray" and not getattr(answer, "ndim", 1):
            answer = plain(answer)
        if isinstance(answer, str):
            text = str.strip(answer)[:_LONGEST]
            return {"form": "text", "value": text} if text.strip(".…") else {"form": "blank"}
        if isinstance(answer, Real | Decimal) and not isinstance(answer, bool):
            return {"form": "number", "value": float(answer)}
        if type(answer) is tuple and len(answer) > 1 and set(map(type, answer)) <= {int, float}:
            return {"form": "other", "value": COMMA}
    except (Exception, SystemExit):  # such as an integer too large for a float
        pass
    return {"form": "other", "value": type(answer).__name__}


def received(data: Any) -> Observation:
    """An observation that came from a notebook or a sandbox, with nothing in it but its own parts.

    Raises ValueError if it is not one.

    >>> received({"form": "number", "value": 1, "right": True})
    {'form': 'number', 'value': 1.0}
    """
    match data:
        case {"form": "blank"}:
            return observe(None)
        case {"form": "number", "value": int() | float()} | {"form": "text", "value": str()}:
            return observe(data["value"])
        case {"form": "other", "value": str(name)}:
            return {"form": "other", "value": name[:100]}
        case {"form": "outputs", "value": list(outputs)}:
            observed: Observation = {"form": "outputs", "value": [*map(_received_output, outputs)]}
            if data.get("no_result") in _NO_RESULT:
                observed["no_result"] = data["no_result"]
            return observed | ({"caret": True} if data.get("caret") else {})
    raise ValueError("This is not an observation of an answer.")


def _received_output(output: Any) -> Output:
    match output:
        case {"raised": str(error)}:
            return {"raised": error[:_LONGEST]}
        case {"returned": value}:
            return {"returned": plain(value)}
    raise ValueError("This is not what a function returned or raised.")


def _instructions(function: Any) -> list[dis.Instruction]:
    inner = inspect.unwrap(function) if inspect.isfunction(function) else None
    return list(dis.get_instructions(inner)) if inspect.isfunction(inner) else []


def _try_function(
    function: Any, cases: Sequence[Case], seconds: float, timer: Timer
) -> Observation:
    returned_dots = False

    def noting_dots(*arguments: Any) -> Any:
        nonlocal returned_dots
        result = function(*arguments)
        returned_dots |= result is ...
        return result

    jobs = [partial(call, noting_dots, case) for case in cases]
    with limits.little_output() as printed, limits.no_keyboard() as prompts:
        outputs = timer(jobs, seconds)
    observed: Observation = {"form": "outputs", "value": outputs}
    empty, steps = [output == {"returned": None} for output in outputs], _instructions(function)
    if prompts:
        observed["no_result"] = "asks-for-input"
    elif len(outputs) < len(cases):
        observed["no_result"] = "too-slow"
    elif any(empty) and not returned_dots and printed.tell():
        observed["no_result"] = "prints-result"
    elif all(empty) and not returned_dots and any(x.opname not in _IDLE for x in steps):
        observed["no_result"] = "no-return"
    if any(x.opname == "BINARY_OP" and x.argrepr in ("^", "^=") for x in steps):
        observed["caret"] = True
    return observed


def call(function: Any, case: Case) -> Output:
    """What a function returned or raised. It gets copies, so it cannot spoil the next try."""
    try:
        return {"returned": plain(function(*copy.deepcopy(case)))}
    except KeyboardInterrupt:  # the student's way out of an endless loop
        raise
    except BaseException as error:
        return {"raised": describe(error)}


def describe(error: BaseException) -> str:
    """The error's type and message, even if making its message fails."""
    try:
        return f"{type(error).__name__}: {error}"[:_LONGEST]
    except Exception:
        return type(error).__name__
