"""A number that remembers how it was worked out, and the words for that working."""

import math
from collections.abc import Callable, Mapping, Sequence
from typing import Any, Self

from course_eval._checks.labels import Label, plain
from course_eval._checks.tags import look_like_tags
from course_eval.text import decimal, listing


class Score(float):
    """A float that displays its working. Arithmetic on it gives ordinary floats."""

    __slots__ = ("name", "notes", "working")
    name: str
    working: str
    notes: tuple[str, ...]

    def __new__(cls, value: float, name: str, working: str, notes: tuple[str, ...] = ()) -> Self:
        score = super().__new__(cls, value)
        score.name, score.working, score.notes = name, working, notes
        return score

    def of_class(self, positive: Label) -> "Score":
        return Score(self, f"{self.name} of {class_name(positive)}", self.working, self.notes)

    def averaged(self, average: str, notes: Sequence[str]) -> "Score":
        return Score(self, f"{average} {self.name}", self.working, (*self.notes, *notes))

    def __reduce__(self) -> tuple[type[Self], tuple[object, ...]]:
        return type(self), (float(self), self.name, self.working, self.notes)

    def __repr__(self) -> str:
        return "\n".join([f"{self.name} = {self.working} = {decimal(self)}", *self.notes])


def worked(
    name: str, steps: str, if_zero: str, formula: Callable[..., float], *values: Any
) -> Score:
    """The formula's value; 0 / 0 is NaN, and ``if_zero`` says how it came about."""
    try:
        return Score(formula(*values), name, steps)
    except ZeroDivisionError:
        return Score(math.nan, name, steps, (f"0 / 0 has no value: {if_zero}.",))


def class_name(label: Label) -> str:
    """So that the class 1 does not read as a score, in "the F1 of 1 was 0.675"."""
    return repr(plain(label)) if isinstance(label, str) else f"class {plain(label)!r}"


def accuracy_name(kind: str) -> str:
    return "accuracy" if kind == "labels" else "exact-match accuracy"


def f_steps(tp: int, fp: int, fn: int, beta: float) -> str:
    top, weight = f"{1 + beta**2:.6g}tp", "" if beta == 1 else f"{beta**2:.6g}"
    hits = f"{(1 + beta**2) * tp:.10g}"
    return f"{top} / ({top} + fp + {weight}fn) = {hits} / ({hits} + {fp} + {beta**2 * fn:.10g})"


def average_steps(values: Sequence[float], weights: Sequence[int], average: str) -> str:
    def term(i: int) -> str:
        return decimal(values[i]) if average == "macro" else f"{weights[i]} × {decimal(values[i])}"

    n = len(values)
    terms = [*map(term, range(n))] if n <= 12 else [*map(term, range(10)), "…", term(-1)]
    return f"({' + '.join(terms) or 0}) / {sum(weights)}"


def class_notes(tables: Mapping[Label, Any], every_class: Sequence[Label]) -> list[str]:
    """What a reader should know about the classes that went into an average."""
    notes = []
    if invented := [label for label, c in tables.items() if c.fp and c.tp + c.fn == 0]:
        notes.append(
            f"Predicted, but never in the gold labels: {listing(invented)}. "
            "To average over the real classes only, list those in labels=."
        )
    if absent := [label for label, c in tables.items() if c.tp + c.fp + c.fn == 0]:
        notes.append(f"In neither gold nor predictions, so left out: {listing(absent)}.")
    if others := [label for label in every_class if label not in tables]:
        notes.append(f"Not scored as classes: {listing(others)}.")
    return notes


def undefined_notes(scores: Mapping[Label, Score]) -> list[str]:
    undefined = [label for label, score in scores.items() if math.isnan(score)]
    return [
        f"The {scores[label].name} of {listing(undefined)} is undefined (0 / 0), and counts as 0."
        for label in undefined[:1]
    ]


def report_notes(tables: Mapping[Label, Any], every_class: Sequence[Label]) -> list[str]:
    notes = class_notes(tables, every_class)
    if any(c.tp == 0 and (c.fp == 0) != (c.fn == 0) for c in tables.values()):
        notes.append("An undefined score is 0 / 0. It counts as 0 in the averages.")
    if look_like_tags([label for label, c in tables.items() if c.tp + c.fn]):
        notes.append("These are scores of single tags. To score whole spans, see ce.spans.")
    return notes
