"""Shows a view: live sliders over an SVG, and a still picture for when no kernel runs."""

import importlib
import inspect
import pkgutil
from typing import Any

from course_eval._checks import arguments
from course_eval.plots import still
from course_eval.plots.layout import WIDTH
from course_eval.plots.marks import Scene
from course_eval.text import escape, listing
from course_eval.widgets import views
from course_eval.widgets.sliders import SliderWidget
from course_eval.widgets.view import View


class Explorer:
    """What `explore` returns. Show it as the last line of a cell."""

    def __init__(self, view: View, starts: dict[str, Any]) -> None:
        self._view, self._starts = view, starts

    def _values(self) -> dict[str, Any]:
        """Each slider's own stop for its start, which may have been given as 1.0 for 1."""
        return {
            s.name: s.values[s.values.index(self._starts.get(s.name, s.start))]
            for s in self._view.sliders
        }

    def _scene(self) -> Scene:
        return self._view.draw(**self._values())

    def __repr__(self) -> str:
        return self._scene().text()

    def _repr_mimebundle_(self, **_: object) -> tuple[dict[str, Any], dict[str, Any]]:
        scene, values = self._scene(), self._values()
        data, metadata = still.bundle(scene)
        stops = (f"{s.label}: {s.format.format(values[s.name])}" for s in self._view.sliders)
        data["text/html"] = (
            f'<div style="max-width:{WIDTH}px">'
            "<p><strong>Run the cell to move the sliders.</strong> "
            f"This is a still picture for {escape('; '.join(stops))}.</p>"
            f"{data['text/html']}<p>{escape(scene.description)}</p></div>"
        )
        return SliderWidget(self._view, values).bundle(data, metadata)


def names() -> list[str]:
    return sorted(module.name.replace("_", "-") for module in pkgutil.iter_modules(views.__path__))


def explore(name: str, /, **settings: Any) -> Explorer:
    """A lesson's sliders. ``settings`` are the data that it needs, and any slider's start.

    >>> explore("lucky-winner", n=10_000)  # doctest: +ELLIPSIS
    In 40 simulated contests with 10,000 test items for each system, A scores higher in 40, ...
    """
    arguments.one_of("The name", name, names())
    build = importlib.import_module(f"{views.__name__}.{name.replace('-', '_')}").build
    wanted = inspect.signature(build).parameters
    view: View = build(**{key: value for key, value in settings.items() if key in wanted})
    sliders = {slider.name: slider for slider in view.sliders}
    starts = {key: value for key, value in settings.items() if key not in wanted}
    for key, value in starts.items():
        if key not in sliders:
            raise TypeError(f"{name!r} takes {listing([*wanted, *sliders])}, not {key!r}.")
        if value not in (values := sliders[key].values):
            raise ValueError(
                f"The slider {key} does not stop at {value!r}. It goes {values[0]!r}, "
                f"{values[1]!r} and so on, up to {values[-1]!r}."
            )
    return Explorer(view, starts)
