"""Shows an exercise's HTML, and tells the kernel of a click on its button or its solution."""

from collections.abc import Callable

import traitlets
from IPython.display import DisplayHandle

from course_eval.widgets.live import MARKER, LiveWidget, source


class ExerciseWidget(LiveWidget):
    _esm = source("kernel.js", "exercise.js")
    _css = source("exercise.css")
    exercise = traitlets.Unicode().tag(sync=True)
    html = traitlets.Unicode().tag(sync=True)

    def __init__(self, exercise: str, html: str, **actions: Callable[[], object]) -> None:
        super().__init__(exercise=exercise, html=html)
        self._output = DisplayHandle()
        self.on_msg(lambda _widget, action, _buffers: actions[action["name"]]())

    def show(self, saved: dict[str, str], numbers: str, *, again: bool = False) -> None:
        """``again`` replaces what was shown, so that the saved notebook has the new numbers too.

        ``numbers`` names the set shown, so that a verdict on another is not saved beneath it.
        """
        data, metadata = self.bundle(saved, {MARKER: {"shows": [self.exercise, numbers]}})
        self._output.display(data, metadata=metadata, raw=True, update=again)
