"""Precision-recall curves, ROC curves and reliability diagrams."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from course_eval.plots import panels
from course_eval.plots.figure import Picture, one_panel
from course_eval.plots.scene import Dots, Layer, Line, Panel
from course_eval.probabilities import Calibration
from course_eval.text import decimal
from course_eval.thresholds import Curve, Floats, RocCurve

AnyCurve = Curve | RocCurve | Calibration


def _line(x: Floats, y: Floats, name: str, place: int) -> list[Layer]:
    colour, _, dashed = panels.look_of(place)
    return panels.curve_line(x, y, colour, name, dashed=dashed)


def _precision_recall(curve: Curve, name: str, place: int) -> tuple[list[Layer], str]:
    best = curve.best()
    point = int(np.count_nonzero(curve.thresholds > best.threshold))
    p, r = curve.precision[point], curve.recall[point]
    line = _line(curve.recall, curve.precision, name, place)
    told = f"best F1 {decimal(best.score)}, at precision {decimal(p)} and recall {decimal(r)}"
    return [*line, Dots(r, p, "ink", "best F1", "ring", 13)], told


def _roc(curve: RocCurve, name: str, place: int) -> tuple[list[Layer], str]:
    told = f"AUC {decimal(curve.auc)}"
    name = f"{name}, {told}" if name else told
    return _line(curve.fpr, curve.tpr, name, place), told


def _reliability(calibration: Calibration, name: str, place: int) -> tuple[list[Layer], str]:
    """A dot's size follows its bin's items, so that a bin of three does not look like evidence."""
    bins, (colour, shape, _) = calibration.to_frame(), panels.look_of(place)
    sizes = 5 + 9 * np.sqrt(bins["items"] / bins["items"].max())
    x, y = bins["probability"], bins["observed"]
    label = name or "a bin; larger dots hold more items"
    dots = [Dots(p, q, colour, label, shape, size) for p, q, size in zip(x, y, sizes, strict=True)]
    told = f"ECE {decimal(calibration.ece)}, Brier score {decimal(calibration.brier)}"
    return [Line(x.to_numpy(), y.to_numpy(), colour, width=1.5), *dots], told


# How each kind is drawn, what it is called, its two axes, and what its diagonal means.
_KINDS: dict[type, tuple[Any, str, str, str, str]] = {
    Curve: (_precision_recall, "Precision against recall", "recall", "precision", ""),
    RocCurve: (_roc, "ROC curve", "false positive rate", "true positive rate", "guessing"),
    Calibration: (
        _reliability,
        "Reliability diagram",
        "mean probability given",
        "share that is positive",
        "perfect calibration",
    ),
}


def curve(curves: AnyCurve | Mapping[str, AnyCurve], *, title: str = "") -> Picture:
    """What `pr_curve`, `roc_curve` or `calibration` returned, or several named ones of one kind.

    >>> from course_eval import roc_curve
    >>> curve(roc_curve(gold=[1, 0, 1, 0], scores=[0.9, 0.6, 0.4, 0.1], positive=1))
    ROC curve; AUC 0.750.
    """
    named = curves if isinstance(curves, Mapping) else {"": curves}
    kinds = {type(each) for each in named.values()}
    if len(kinds) != 1 or not kinds <= _KINDS.keys():
        given = " and ".join(sorted(kind.__name__ for kind in kinds)) or "an empty dictionary"
        raise TypeError(
            "plots.curve draws what ce.pr_curve, ce.roc_curve or ce.calibration returns, or a "
            f"dictionary of several of one kind, and it was given {given}. A curve needs a score "
            "for each item, as in ce.pr_curve(gold=gold, scores=scores, positive='spam')."
        )
    draw, heading, xlabel, ylabel, diagonal = _KINDS[kinds.pop()]
    layers: list[Layer] = [Line([0, 1], [0, 1], "ink", diagonal, True, 1)] if diagonal else []
    told = []
    for place, (name, each) in enumerate(named.items()):
        drawn, words = draw(each, str(name), place)
        layers += drawn
        told.append(words if name == "" else f"{name}: {words}")
    panel = Panel(
        layers=layers, xlim=(0, 1), ylim=(0, 1), xlabel=xlabel, ylabel=ylabel, title=title
    )
    return one_panel(panel, f"{heading}; {'; '.join(told)}.", 320 if diagonal else 270)
