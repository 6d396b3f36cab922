"""Running text with each full stop marked by its outcome."""

import re
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from course_eval._checks.arguments import Column
from course_eval._checks.labels import Label, encode, position_of
from course_eval.plots.figure import Picture
from course_eval.plots.panels import MEANINGS
from course_eval.plots.scene import Scene
from course_eval.results.display import tint
from course_eval.text import escape


@dataclass(frozen=True, repr=False)
class Passage:
    _pieces: list[str]
    _outcomes: list[str]

    def _joined(self, pieces: list[str], stops: list[str]) -> str:
        return "".join(piece + stop for piece, stop in zip(pieces, [*stops, ""], strict=True))

    def save(self, path: str | Path, *, width: str = "16cm") -> None:
        """Write the marked text as a picture's `save` does."""
        lines = [repr(self), ", ".join(f"{x}: {name}" for x, name in MEANINGS.items())]
        Picture(Scene(panels=[], description="", working=lines, height=0)).save(path, width=width)

    def __repr__(self) -> str:
        return self._joined(self._pieces, [f".[{outcome}]" for outcome in self._outcomes])

    def _repr_html_(self) -> str:
        def badge(outcome: str, text: str) -> str:
            style = f"background-color:{tint(outcome)};color:#000000;padding:1px 4px"
            return f'<span style="{style}">{text}</span>'

        stops = [
            badge(outcome, f"<b>.</b>&nbsp;<small>{outcome}</small>") for outcome in self._outcomes
        ]
        tally = Counter(self._outcomes)
        key = " ".join(badge(x, f"{x}: {name} ({tally[x]})") for x, name in MEANINGS.items())
        text = self._joined([escape(piece) for piece in self._pieces], stops)
        return f'<div style="max-width:760px;line-height:2"><p>{text}</p><p>{key}</p></div>'


def passage(text: str, *, gold: Column, predicted: Column, positive: Label) -> Passage:
    """``gold`` and ``predicted`` have a label for each stop that a space or the end follows.

    >>> passage("Dr. Ng left.", gold=["inside", "end"], predicted=["end", "end"], positive="end")
    Dr.[fp] Ng left.[tp]
    """
    classes, (truth, system) = encode(gold=gold, predicted=predicted)
    pieces, yes = re.split(r"\.(?=\s|$)", text), position_of(positive, classes)
    if len(pieces) - 1 != len(truth):
        raise ValueError(f"The text has {len(pieces) - 1} full stops, but {len(truth)} labels.")
    names = {(True, True): "tp", (False, True): "fp", (True, False): "fn", (False, False): "tn"}
    return Passage(pieces, [names[g == yes, s == yes] for g, s in zip(truth, system, strict=True)])
