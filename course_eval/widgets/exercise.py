"""Shows the HTML of an exercise or a review, and tells the kernel what the student does in it."""

from collections.abc import Callable, Mapping

import traitlets
from IPython.display import DisplayHandle

from course_eval.widgets.live import MARKER, LiveWidget, source


class QuestionWidget(LiveWidget):
    """The browser sends the name of one of the ``actions``, followed by its arguments."""

    _css = source("exercise.css")
    html = traitlets.Unicode().tag(sync=True)

    def __init__(self, actions: Mapping[str, Callable[..., object]], **traits: str) -> None:
        super().__init__(**traits)
        self._actions, self._output = actions, DisplayHandle()
        self.on_msg(lambda _widget, message, _buffers: self._act(*message))

    def _act(self, name: str, *arguments: str) -> None:
        self._actions[name](*arguments)

    def show(self, saved: dict[str, str], note: dict[str, object], *, again: bool = False) -> None:
        """``again`` replaces what was shown, so that the saved notebook has the change too."""
        data, metadata = self.bundle(saved, {MARKER: note})
        self._output.display(data, metadata=metadata, raw=True, update=again)


class ExerciseWidget(QuestionWidget):
    _esm = source("kernel.js", "exercise.js")
    exercise = traitlets.Unicode().tag(sync=True)
    student = traitlets.Unicode().tag(sync=True)


class ReviewWidget(QuestionWidget):
    _esm = source("kernel.js", "review.js")
    replies = traitlets.Int().tag(sync=True)

    def __init__(
        self, actions: Mapping[str, Callable[..., object]], html: Callable[[], str]
    ) -> None:
        super().__init__(actions, html=html())
        self._html = html

    def _act(self, name: str, *arguments: str) -> None:
        """Every action is answered, even one that leaves the HTML as it was."""
        super()._act(name, *arguments)
        self.html = self._html()
        self.replies += 1
