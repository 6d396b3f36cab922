"""What a lesson's sliders are, and what they draw. Nothing here needs a browser."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from course_eval.plots.scene import Scene

Position = tuple[int, ...]
"""The number of each slider's stop."""


@dataclass(frozen=True)
class Slider:
    """``name`` is the argument of ``draw``; ``label``, of up to 34 characters, is what shows."""

    name: str
    label: str
    values: Sequence[Any]
    start: Any
    format: str = "{}"

    @property
    def readouts(self) -> list[str]:
        return [re.sub(r"^-(?=\d)", "−", self.format.format(value)) for value in self.values]


@dataclass(frozen=True)
class View:
    """``draw`` takes each slider's value by name. It runs on every move, so it has about 10 ms."""

    sliders: Sequence[Slider]
    draw: Callable[..., Scene]

    @property
    def start(self) -> Position:
        return tuple(slider.values.index(slider.start) for slider in self.sliders)

    def at(self, position: Position) -> Scene:
        stops = zip(self.sliders, position, strict=True)
        return self.draw(**{slider.name: slider.values[stop] for slider, stop in stops})


def steps(low: float, high: float, step: float) -> list[float]:
    """Evenly spaced values with both ends, free of rounding errors.

    >>> steps(0, 0.3, 0.1)
    [0.0, 0.1, 0.2, 0.3]
    """
    return [round(low + i * step, 10) + 0.0 for i in range(round((high - low) / step) + 1)]
