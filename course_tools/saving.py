"""A Jupyter server extension that saves our sliders and exercises as their plain forms.

A widget lives in the kernel, so a saved one reopens as the error "model not found", which hides
the picture saved beside it. Installing the package enables this, through jupyter_server.json.
"""

from pathlib import Path
from typing import Any

from course_tools import storage

LAST_SAVED = ".course-eval/saved"
"""In a handout, each notebook as it was last saved. `lab` restores one that a blank replaces."""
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


def keep_copy(os_path: str, **_: object) -> None:
    """Keep a second copy of a handout's notebook, which no later handout has a file for."""
    path = Path(os_path)
    if path.suffix == ".ipynb" and path.with_name("course.handout").is_file():
        storage.write(path.parent / LAST_SAVED / path.name, path.read_bytes())


def _jupyter_server_extension_points() -> list[dict[str, str]]:
    return [{"module": __name__}]


def _load_jupyter_server_extension(server: Any) -> None:
    server.contents_manager.register_pre_save_hook(drop_widgets)
    server.contents_manager.register_post_save_hook(keep_copy)
    # After the user's own folder. jupyter/jupyter_lab_config.json has JupyterLab ask for the file.
    styles = Path(__file__).with_name("jupyter") / "custom"
    server.web_app.settings["static_custom_path"].insert(1, str(styles))
