"""How each kind of counts is laid out as a table."""

from collections.abc import Mapping, Sequence
from typing import Any

import pandas as pd

from course_eval._checks.arguments import Array
from course_eval.results.display import Grid
from course_eval.text import decimal

_CORNER = "system ↓, gold →"
_MOST_SHOWN = 30


def outcomes(tp: int, fp: int, fn: int, tn: int) -> Grid:
    rows = [
        [_CORNER, "positive", "negative"],
        ["positive", f"tp = {tp}", f"fp = {fp}"],
        ["negative", f"fn = {fn}", f"tn = {tn}"],
    ]
    return Grid(rows, colours={(1, 1): "tp", (1, 2): "fp", (2, 1): "fn", (2, 2): "tn"})


def matrix(labels: Sequence[object], counts: Array) -> Grid:
    shown = labels[:_MOST_SHOWN]
    rows = [[_CORNER, *shown], *([x, *counts[r, :_MOST_SHOWN]] for r, x in enumerate(shown))]
    cut = f"The first {_MOST_SHOWN} of {len(labels):,} classes; .to_frame() has them all."
    diagonal = {(i, i): "third" for i in range(1, len(rows))}
    return Grid(rows, [] if shown == labels else [cut], diagonal)


def by_class(counts: Mapping[Any, Any], kind: str) -> Grid:
    names = ["tp", "fp", "fn"] if kind == "spans" else ["tp", "fp", "fn", "tn"]
    rows = [[label, *(getattr(c, name) for name in names)] for label, c in counts.items()]
    return Grid([["class", *names], *rows])


def agreement(both: int, only_a: int, only_b: int, neither: int) -> Grid:
    rows: list[list[object]] = [
        ["A ↓, B →", "right", "wrong"],
        ["right", both, only_a],
        ["wrong", only_b, neither],
    ]
    return Grid(rows, colours={(1, 2): "first", (2, 1): "second"})


def bins(frame: pd.DataFrame, *scores: float) -> Grid:
    rows = [[name, n, decimal(p), decimal(share)] for name, n, p, share in frame.itertuples()]
    return Grid([["bin", *frame.columns], *rows], [repr(score) for score in scores])
