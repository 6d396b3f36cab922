"""Answers every exercise from its wording alone, as a student must, without the bank's solvers.

Each lessonNN.py has dicts, keyed by exercise id:

NUMBERS    a function of the numbers in the question's text, in order, as exact Fractions.
           If it has a keyword-only parameter ``text``, it gets the wording too.
CHOICES    a function from the wording, without the options, to a phrase of the right option only.
FUNCTIONS  a right function, written another way than the bank's.

A number question also needs SLIPS, described in ../slips.py, and a function question INPUTS and
WRONG, described in ../programs.py. They may stand there or in the lesson's file.
"""

import importlib
import inspect
import pkgutil
import re
from fractions import Fraction

from tests.exercises.by_hand.case_studies import claims


def gathered(name):
    """Every lesson's dict of this name, joined."""
    found = {}
    for module in pkgutil.iter_modules(__path__):
        found |= getattr(importlib.import_module(f"{__name__}.{module.name}"), name, {})
    return found


NUMBERS, CHOICES, FUNCTIONS = map(gathered, ["NUMBERS", "CHOICES", "FUNCTIONS"])


def solve(task):
    if task.kind == "case":
        return next(claims(task.id, task.table))
    if task.kind == "function":
        return FUNCTIONS[task.id]
    text = repr(task).split("\n\n", 1)[1].rsplit("\n\n*Answer", 1)[0]
    if task.kind == "choice":
        story, *options = re.split(r"\n\n\*\*\([a-z]\)\*\* ", text)
        phrase = CHOICES[task.id](story)
        (letter,) = [x for x, option in zip("abcdefgh", options, strict=False) if phrase in option]
        return letter
    return with_the_numbers(NUMBERS[task.id], text)


def with_the_numbers(solver, text, kind=Fraction):
    found = re.findall(r"(?<![\w.])[-−]?\d+(?:,\d{3})*(?:\.\d+)?", text)
    numbers = [kind(x.replace(",", "").replace("−", "-")) for x in found]
    wording = {"text": text} if "text" in inspect.signature(solver).parameters else {}
    return solver(*numbers, **wording)
