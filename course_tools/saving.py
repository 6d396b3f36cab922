"""A Jupyter server extension that saves our sliders and exercises as their plain forms.

A widget lives in the kernel, so a saved one reopens as the error "model not found", which hides
the picture saved beside it. Installing the package enables this, through jupyter_server.json.
"""

from typing import Any

_WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
_MARKER = "course_eval"  # as in course_eval.widgets.live, which is too slow for a server to import


def drop_widgets(model: dict[str, Any], **_: object) -> None:
    """Drop our widgets, and any verdict on numbers that its question no longer shows."""
    if model.get("type") != "notebook":
        return
    cells = [cell for cell in model["content"].get("cells", []) if cell.get("outputs")]
    outputs = [output for cell in cells for output in cell["outputs"]]
    ours = [output for output in outputs if _MARKER in output.get("metadata", {})]
    for output in ours:
        output["data"].pop(_WIDGET_VIEW, None)
    notes = [output["metadata"][_MARKER] for output in ours]
    shown = [note["shows"] for note in notes if "shows" in note]  # each is [exercise, numbers]

    def outdated(output: dict[str, Any]) -> bool:
        judged = output.get("metadata", {}).get(_MARKER, {}).get("judges")
        return bool(judged) and judged not in shown and judged[0] in dict(shown)

    for cell in cells:
        cell["outputs"] = [output for output in cell["outputs"] if not outdated(output)]


def _jupyter_server_extension_points() -> list[dict[str, str]]:
    return [{"module": __name__}]


def _load_jupyter_server_extension(server: Any) -> None:
    server.contents_manager.register_pre_save_hook(drop_widgets)
