"""Draws a view's pictures ahead, with the view's own ``draw``."""

import math
import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import partial
from html import escape
from itertools import product
from pathlib import Path
from typing import Any

from course_eval.plots.figure import to_html
from course_eval.widgets.view import Position, View
from course_tools import storage
from course_tools.site import packs
from course_tools.site.stops import stops

_EARLY_BYTES = 200_000
"""A first pack up to this size loads before its sliders are touched."""


@dataclass(frozen=True)
class Drawn:
    """The first of ``packs`` has the pictures that moving one slider reaches, the next two."""

    name: str
    title: str
    controls: list[dict[str, Any]]
    """Each slider's ``name``, ``label``, ``readouts`` and ``start``."""
    picture: str
    packs: list[str]
    early: bool
    thinned: bool


def _rows(pictures: Iterable[tuple[Position, str]]) -> list[list[str | int]]:
    """A row for each picture: its position and then its tags, of which a repeated one is a number.

    >>> _rows([((0,), "<g><a>"), ((1,), "<g><b>")])
    [['0', '<g>', '<a>'], ['1', 0, '<b>']]
    """
    known: dict[str, int] = {}
    rows = []
    for position, picture in pictures:
        row: list[str | int] = [",".join(map(str, position))]
        for part in re.findall(r"<[^<]*(?:</[^<]*)*", picture):
            row.append(known.get(part, part))
            known.setdefault(part, len(known))
        rows.append(row)
    return rows


def draw_ahead(whole: View, name: str, title: str, text: str, site: Path) -> Drawn:
    """``text`` is what the lesson says about these sliders."""
    sliders = [
        replace(slider, values=[slider.values[place] for place in places])
        for slider, places in zip(whole.sliders, stops(whole.sliders, text), strict=True)
    ]
    view = View(sliders, whole.draw)
    start = view.start

    def picture(position: Position) -> str:
        scene = view.at(position)
        told = f'<p class="description" aria-hidden="true">{escape(scene.description)}</p>'
        return to_html(scene) + told

    reach: list[list[Position]] = [[] for _ in sliders]
    for position in product(*(range(len(slider.values)) for slider in sliders)):
        moved = sum(here != first for here, first in zip(position, start, strict=True))
        reach[max(moved, 1) - 1].append(position)
    controls = [
        {"name": slider.name, "label": slider.label, "readouts": slider.readouts, "start": stop}
        for slider, stop in zip(sliders, start, strict=True)
    ]
    # A lab shows a lesson's view again. The first pack tells, and the first page draws the rest.
    first = _rows((p, picture(p)) for p in reach[0])
    key = storage.digest([whole.draw.__module__, controls, first])
    addresses = [packs.write(site, f"{key}.1", first)]
    for moved, positions in enumerate(reach[1:], start=2):
        pictures = ((p, picture(p)) for p in positions)
        addresses.append(packs.shared(site, f"{key}.{moved}", partial(_rows, pictures)))
    thinned = sum(map(len, reach)) < math.prod(len(slider.values) for slider in whole.sliders)
    early = (site / addresses[0]).stat().st_size <= _EARLY_BYTES
    return Drawn(name, title, controls, picture(start), addresses, early, thinned)
