"""Explains answers that Python refuses before the checker can see them, such as ``answer = c``."""

import re
import sys
from typing import Any

from course_eval.exercises.feedback import Feedback
from course_eval.exercises.number import NO_COMMA

_ANSWER = re.compile(
    r"^\s*answer\w*\s*=\s*([^#;\n]+)|\.(?:check\(|confirm\(\d+,)([^#\n]+)\)", re.MULTILINE
)
_PREDICTION = re.compile(r"""workbook\.predict\(["'][^"']*["'],\s*([^"'#\n]+)\)""")
_ADVICE = {
    r"\(?([A-Ha-h])\)?": r'Put the letter in quotes, like this: `"\1"`. Without them, Python '
    "looks for a variable of that name.",
    r"[-−]?\d+(, ?\d+)+ ?%?": NO_COMMA,
    r"([-−]?[\d.]+) ?%": r'Put a percentage in quotes, like this: `"\1%"`.',
    r"[−–]\s?([\d.]+)": r"Type the minus sign with the hyphen key, like this: `-\1`.",
    r".*[−–×÷].*": "In Python, multiply with `*`, divide with `/`, and subtract with the hyphen.",
    r".*\^.*": "In Python, a power is written with `**`, as in `0.9**2`, and not with `^`.",
    r"[“”„‘’](.*)[“”‘’]": r'Use straight quotes, like this: `"\1"`.',
}
_FOR_A_PREDICTION = {
    r"\d+,\d+": NO_COMMA,
    r"[“”„‘’]?([^`]*?)[“”‘’]?": r'Put words or a percentage in straight quotes, like this: `"\1"`.',
}


def advice(source: str, error: BaseException | None) -> Feedback | None:
    """What to say under a cell that failed, if the way the answer was typed is the cause.

    >>> advice("answer = c", NameError(name="c")).message[:44]
    'Put the letter in quotes, like this: `"c"`. '
    """
    typings = [(x or y, _ADVICE) for x, y in _ANSWER.findall(source)]
    typings += [(x, _FOR_A_PREDICTION) for x in _PREDICTION.findall(source)]
    for text, advices in typings:
        typed = text.strip()
        if isinstance(error, NameError):
            to_blame = error.name == typed.strip("()")
        elif isinstance(error, SyntaxError):
            line = error.text or ""
            to_blame = typed in line and bool(_ANSWER.search(line) or _PREDICTION.search(line))
        else:
            said = str(error) if isinstance(error, TypeError) else ""
            to_blame = "for ^" in said or ("positional argument" in said and "," in typed)
        for pattern, words in advices.items():
            if to_blame and (found := re.fullmatch(pattern, typed)):
                return Feedback("unreadable", found.expand(words))
    return None


def _explain(result: Any) -> None:
    from IPython.display import display

    error = result and (result.error_before_exec or result.error_in_exec)
    if error and (feedback := advice(result.info.raw_cell, error)) is not None:
        display(feedback)


def explain_in_notebook() -> None:
    """From now on, such a cell gets a note under its error. Outside IPython this does nothing."""
    shell = sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
    if shell is not None and _explain not in shell.events.callbacks["post_run_cell"]:
        shell.events.register("post_run_cell", _explain)
