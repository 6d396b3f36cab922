"""Runs what a student typed on the website, and judges it as the notebook would.

The page calls `respond` inside Pyodide, which has the standard library and NumPy, and no threads.
"""

import ast
import base64
import io
import json
import pickle
import traceback
from collections.abc import Callable, Mapping, Sequence
from contextlib import redirect_stderr, redirect_stdout
from dataclasses import dataclass
from functools import partial
from html import escape
from typing import Any

from course_eval.exercises import limits
from course_eval.exercises.feedback import Feedback
from course_eval.exercises.function_judge import FunctionJudge
from course_eval.exercises.markup import markdown_html
from course_eval.exercises.matching import error_type
from course_eval.exercises.observe import Output, describe, observe
from course_eval.exercises.question import Inputs

Alarm = Callable[[float], object]

_FILE = "your code"
_BROWSER_LIMITS = {
    "MemoryError": "Your code was stopped, because it ran out of memory. Look for a list or a "
    "text that never stops growing.",
    "ModuleNotFoundError": "This page has Python's standard library and NumPy. For pandas, SciPy, "
    "scikit-learn or the course's package, [use the notebook](notebooks.html).",
}
"""By the type of the error. The same code might be right in a notebook, so it is not judged."""
_TOO_SLOW = "Your code was stopped, because it took too long. Look for a loop that never ends."


@dataclass(frozen=True)
class PortableJudge:
    """All that a page needs to judge the function called ``name``."""

    judge: FunctionJudge
    name: str
    formulas: Mapping[tuple[str, bool], str]
    """The MathML of each formula in a diagnosis, since a browser's Python cannot typeset."""


def own_criterion(source: bytes, id: str, version: int, q: Inputs, returned: list[Any]) -> Feedback:
    """The verdict of a question in an instructor's file, which has no module to be imported."""
    names: dict[str, Any] = {"__name__": "own_questions"}
    exec(source, names)
    (question,) = (x for x in names["QUESTIONS"] if x.id == id and x.version == version)
    feedback: Feedback = question.criterion(q, returned)
    return feedback


class _Unjudged(BaseException):
    """Why code did not get as far as the judge, and any detail. It passes through `observe`."""


class _LessonNames(dict[str, Any]):
    """The student's names. One that the lesson imported or defined is made at its first use."""

    def __init__(self, definitions: Mapping[str, str]) -> None:
        super().__init__(__name__="__main__")
        self._definitions = dict(definitions)

    def __missing__(self, name: str) -> Any:
        exec(self._definitions[name], self)
        return self[name]


def _execute(code: str, names: _LessonNames) -> Output:
    """As a notebook runs a cell, which shows the value of its last line."""
    try:
        body = ast.parse(code, _FILE).body
        exec(compile(ast.Module(body[:-1], []), _FILE, "exec"), names)
        if body and isinstance(last := body[-1], ast.Expr):
            exec(compile(ast.Interactive([last]), _FILE, "single"), names)
        else:
            exec(compile(ast.Module(body[-1:], []), _FILE, "exec"), names)
    except SyntaxError as error:
        return {"raised": "".join(traceback.format_exception_only(error)).strip()}
    except (Exception, SystemExit) as error:
        lines = [x.lineno for x in traceback.extract_tb(error.__traceback__) if x.filename == _FILE]
        return {"raised": "".join([describe(error), *(f"\non line {n}" for n in lines[-1:])])}
    return {"returned": None}


def _timed(alarm: Alarm, jobs: Sequence[Callable[[], Output]], seconds: float) -> list[Output]:
    outputs = []
    for output in limits.until_alarm(jobs, seconds, alarm):
        if message := _BROWSER_LIMITS.get(error_type(output) or ""):
            raise _Unjudged(message, output["raised"])
        outputs.append(output)
    return outputs


def _run(code: str, names: _LessonNames, alarm: Alarm) -> None:
    with limits.little_output(lines=50), limits.no_keyboard():
        ran = _timed(alarm, [partial(_execute, code, names)], limits.SECONDS)
    if not ran:
        raise _Unjudged(_TOO_SLOW)
    if "raised" in ran[0]:
        raise _Unjudged("Python could not run your code.", ran[0]["raised"])


def _judged(portable: PortableJudge, names: _LessonNames, alarm: Alarm) -> dict[str, str]:
    if not callable(function := names.get(portable.name)):
        raise _Unjudged(f"Define a function that is named `{portable.name}`.")
    observed = observe(function, portable.judge.q.cases, timer=partial(_timed, alarm))
    feedback = portable.judge.judge(observed)
    message = f"**{feedback.heading}** {feedback.message}"
    return {"status": feedback.status, "html": _html(portable.formulas, message, feedback.detail)}


def _html(formulas: Mapping[tuple[str, bool], str], message: str, detail: str = "") -> str:
    html = markdown_html(
        message, typeset=lambda tex, block: formulas.get((tex, block), escape(tex))
    )
    return html + (f"<pre>{escape(detail)}</pre>" if detail else "")


def respond(request: str, alarm: Alarm) -> str:
    """JSON with what the code printed, and the verdict's status and HTML.

    ``request`` is JSON with the ``code``, the lesson's ``definitions`` by name, and a packed
    ``judge``. With no judge the code is only run. ModuleNotFoundError means that the question
    itself needs more than a browser has.
    """
    asked, printed = json.loads(request), io.StringIO()
    portable = asked["judge"] and pickle.loads(base64.b64decode(asked["judge"]))
    names = _LessonNames(asked["definitions"])
    try:
        with redirect_stdout(printed), redirect_stderr(printed):
            _run(asked["code"], names, alarm)
            reply = _judged(portable, names, alarm) if portable else {"status": "", "html": ""}
    except _Unjudged as reason:
        reply = {"status": "unreadable", "html": _html({}, *reason.args)}
    return json.dumps({"printed": printed.getvalue(), **reply})
