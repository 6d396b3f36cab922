"""A picture as plain data: panels of layers, in the data's own coordinates.

layout.py turns it into pixels, which svg.py and png.py draw. A ``colour`` is a key of
``display.COLOURS``, or ``"ink"`` for the theme's text colour. A layer with a ``name`` appears in
the legend.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from numpy.typing import ArrayLike

Shape = Literal["circle", "square", "cross", "ring"]


@dataclass(frozen=True)
class Line:
    """It breaks wherever y is NaN."""

    x: ArrayLike
    y: ArrayLike
    colour: str = "ink"
    name: str = ""
    dashed: bool = False
    width: float = 2


@dataclass(frozen=True)
class Area:
    """A polygon through these points."""

    x: ArrayLike
    y: ArrayLike
    colour: str
    name: str = ""


@dataclass(frozen=True)
class Boxes:
    """Rectangles, such as bars. A single number stands for all of them."""

    left: ArrayLike
    bottom: ArrayLike
    width: ArrayLike
    height: ArrayLike
    colour: str
    name: str = ""
    pale: bool = False


@dataclass(frozen=True)
class Dots:
    x: ArrayLike
    y: ArrayLike
    colour: str = "ink"
    name: str = ""
    shape: Shape = "circle"
    size: float = 9  # across, in pixels


@dataclass(frozen=True)
class Text:
    """One line, centred vertically on y. ``on_pale`` keeps it black over pale boxes."""

    x: float
    y: float
    text: str
    align: Literal["left", "center", "right"] = "center"
    size: float = 12
    bold: bool = False
    on_pale: bool = False
    angle: float = 0  # in degrees, anticlockwise


Coloured = Line | Area | Boxes | Dots
Layer = Coloured | Text


@dataclass(frozen=True, kw_only=True)
class Panel:
    """Ticks are chosen automatically unless given. ``share`` is its part of the picture's width.

    A narrow window squeezes it to about 400 pixels, unless ``least_width`` asks for more.
    """

    layers: Sequence[Layer]
    xlim: tuple[float, float]
    ylim: tuple[float, float]
    title: str = ""
    xlabel: str = ""
    ylabel: str = ""
    xticks: Mapping[float, str] | None = None
    yticks: Mapping[float, str] | None = None
    axes: bool = True
    share: float = 1
    least_width: float = 0


@dataclass(frozen=True, kw_only=True)
class Scene:
    """``description`` says in words, with the key numbers, what the panels show.

    ``working`` is lines of arithmetic to print underneath, of up to 95 characters each.
    """

    panels: Sequence[Panel]
    description: str
    working: Sequence[str] = ()
    height: int = 270  # in pixels, without the legend and the working

    def text(self) -> str:
        return "\n".join([self.description, *self.working])
