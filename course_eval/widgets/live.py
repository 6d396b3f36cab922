"""What sliders and exercises share: a widget while the kernel runs, and plain HTML once saved."""

from pathlib import Path
from typing import Any

import anywidget

MARKER = "course_eval"
"""In an output's metadata, this says that the output reads well without its widget."""


def source(*names: str) -> str:
    return "\n".join(Path(__file__).with_name(x).read_text(encoding="utf-8") for x in names)


class LiveWidget(anywidget.AnyWidget):
    def bundle(
        self, saved: dict[str, Any], metadata: dict[str, Any] | None = None
    ) -> tuple[dict[str, Any], dict[str, Any]]:
        """An output with the widget, and with ``saved`` for wherever no widget can run."""
        # anywidget's own metadata tells Colab where to find the code that shows the widget.
        view, for_colab = self._repr_mimebundle_() or ({}, {})
        return view | saved, for_colab | {MARKER: {}} | (metadata or {})
