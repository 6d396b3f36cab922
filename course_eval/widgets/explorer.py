"""Shows a view: live sliders over an SVG, and a still picture for when no kernel runs."""

import importlib
import inspect
import pkgutil
from dataclasses import replace
from pathlib import Path
from typing import Any

from course_eval._checks import arguments
from course_eval.plots.figure import Picture
from course_eval.plots.layout import WIDTH
from course_eval.text import escape, listing
from course_eval.widgets import views
from course_eval.widgets.sliders import SliderWidget
from course_eval.widgets.view import View


class Explorer:
    """What `explore` returns. Show it as the last line of a cell."""

    def __init__(self, view: View) -> None:
        self.view = view
        self._widgets: list[SliderWidget] = []

    def close(self) -> None:
        """Take the live sliders off the page."""
        for widget in self._widgets:
            widget.close()

    def save(self, path: str | Path, *, width: str = "16cm") -> None:
        """Write the picture at the sliders' starting values, as a .pdf, .svg or .png."""
        Picture(self.view.at(self.view.start)).save(path, width=width)

    def __repr__(self) -> str:
        return self.view.at(self.view.start).text()

    def _repr_mimebundle_(self, **_: object) -> tuple[dict[str, Any], dict[str, Any]]:
        scene = self.view.at(self.view.start)
        data, metadata = Picture(scene)._repr_mimebundle_()
        stops = (
            f"{slider.label}: {slider.readouts[stop]}"
            for slider, stop in zip(self.view.sliders, self.view.start, strict=True)
        )
        data["text/html"] = (
            f'<div style="max-width:{WIDTH}px">'
            "<p><strong>To move the sliders, choose Run → Run All Cells.</strong> "
            f"This is a still picture for {escape('; '.join(stops))}.</p>"
            f"{data['text/html']}<p>{escape(scene.description)}</p></div>"
        )
        self._widgets.append(SliderWidget(self.view))
        return self._widgets[-1].bundle(data, metadata)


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
    view: View = build(**{key: settings.pop(key) for key in wanted if key in settings})
    sliders = {slider.name: slider for slider in view.sliders}
    for key, value in settings.items():
        if key not in sliders:
            raise TypeError(f"{name!r} takes {listing([*wanted, *sliders])}, not {key!r}.")
        if value not in (values := sliders[key].values):
            raise ValueError(
                f"The slider {key} does not stop at {value!r}. It goes {values[0]!r}, "
                f"{values[1]!r} and so on, up to {values[-1]!r}."
            )
        sliders[key] = replace(sliders[key], start=value)
    return Explorer(View(list(sliders.values()), view.draw))
