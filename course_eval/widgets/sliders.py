"""The kernel's half of the live sliders: it is told where they stand, and sends pictures."""

from collections.abc import Iterable
from functools import lru_cache, partial
from typing import Any

import traitlets

from course_eval.plots.figure import STYLE, to_html
from course_eval.text import escape
from course_eval.widgets.live import LiveWidget, source
from course_eval.widgets.view import Position, Slider, View


def _key(position: Position) -> str:
    """As the browser knows it, such as "3,0"."""
    return ",".join(map(str, position))


def _control(slider: Slider) -> dict[str, Any]:
    """A slider that counts up in ones has a ``first`` number, and also takes a typed one."""
    values = slider.values
    first = values[0] if isinstance(values, range) and values.step == 1 else None
    return {"label": slider.label, "stops": slider.readouts, "first": first}


def _picture(view: View, position: Position) -> str:
    try:
        scene = view.at(position)
        content, caption = to_html(scene), scene.description
    except Exception as error:  # a notebook hides what a widget raises
        content, caption = "", f"There is no picture for this position. {error}"
    return (
        f'<div data-position="{_key(position)}">{content}'
        f'<div class="caption" aria-hidden="true">{escape(caption)}</div></div>'
    )


class SliderWidget(LiveWidget):
    _esm = source("kernel.js", "sliders.js")
    _css = source("sliders.css") + STYLE
    controls: "traitlets.List[Any]" = traitlets.List().tag(sync=True)
    position: "traitlets.List[int]" = traitlets.List().tag(sync=True)
    drawn: "traitlets.Dict[str, str]" = traitlets.Dict().tag(sync=True)
    ahead: "traitlets.Dict[str, str]" = traitlets.Dict().tag(sync=True)

    def __init__(self, view: View) -> None:
        self._view, self._draw = view, lru_cache(16)(partial(_picture, view))
        start = view.start
        super().__init__(
            controls=list(map(_control, view.sliders)),
            position=list(start),
            drawn=self._pictures([start]),
            ahead=self._neighbours(start, range(len(start))),
        )
        self.observe(self._moved, "position")

    def _pictures(self, positions: Iterable[Position]) -> dict[str, str]:
        return {_key(position): self._draw(position) for position in positions}

    def _neighbours(self, here: Position, rows: Iterable[int]) -> dict[str, str]:
        return self._pictures(
            (*here[:row], stop, *here[row + 1 :])
            for row in rows
            for stop in (here[row] - 1, here[row] + 1)
            if 0 <= stop < len(self._view.sliders[row].values)
        )

    def _moved(self, change: Any) -> None:
        """Send the picture, and then those that the next key press could ask for."""
        here = tuple(change["new"])
        self.drawn = self._pictures([here])
        moved = [row for row, stop in enumerate(change["old"]) if stop != here[row]]
        self.ahead = self._neighbours(here, moved)
