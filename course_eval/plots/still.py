"""A scene as a notebook's output, which suits the theme and the window with no kernel running."""

from base64 import b64encode
from html import escape as attribute
from typing import Any

from course_eval.plots.layout import WIDTH
from course_eval.plots.marks import Panel, Scene
from course_eval.plots.png import to_png
from course_eval.plots.svg import to_svg
from course_eval.text import escape

# A notebook that is not trusted loses this, and shows the wide layout at every width.
_STYLE = (
    "<style>.course-eval-figure{container-type:inline-size}@container (max-width:640px){"
    ".course-eval-wide{display:none}.course-eval-narrow{display:block!important}}</style>"
)


def figure(scene: Scene, *, wide: str, narrow: str) -> str:
    """Both layouts of a scene, of which the browser shows the one that fits, and its working."""
    code = "margin:0;padding:4px 12px;background:none;color:inherit;white-space:pre-wrap"
    working = escape("\n".join(scene.working))
    return (
        f'<div class="course-eval-figure" style="max-width:{WIDTH}px">{_STYLE}'
        f'<div class="course-eval-wide">{wide}</div>'
        f'<div class="course-eval-narrow" style="display:none;max-width:460px">{narrow}</div>'
        + (
            f'<pre style="{code};font-size:13px;line-height:20px">{working}</pre>'
            if working
            else ""
        )
        + "</div>"
    )


def _image(scene: Scene, *, narrow: bool) -> str:
    """Unlike an inline SVG, an image is shown in a notebook that is not trusted."""
    svg = b64encode(to_svg(scene, narrow=narrow, standalone=True).encode()).decode()
    alt = attribute(scene.description)
    return f'<img alt="{alt}" style="width:100%" src="data:image/svg+xml;base64,{svg}">'


def bundle(scene: Scene) -> tuple[dict[str, str], dict[str, Any]]:
    """A notebook output and its metadata."""
    html = figure(scene, wide=_image(scene, narrow=False), narrow=_image(scene, narrow=True))
    png = b64encode(to_png(scene)).decode()
    data = {"text/plain": scene.text(), "text/html": html, "image/png": png}
    return data, {"image/png": {"width": WIDTH, "alt": scene.description}}


class Picture:
    """A figure in a notebook. Its text form has the key numbers, so nbval checks them."""

    def __init__(self, scene: Scene) -> None:
        self._scene = scene

    def __repr__(self) -> str:
        return self._scene.text()

    def _repr_mimebundle_(self, **_: object) -> tuple[dict[str, str], dict[str, Any]]:
        return bundle(self._scene)


def one_panel(panel: Panel, description: str, height: int = 270) -> Picture:
    title = f"{panel.title}. " if panel.title else ""
    return Picture(Scene(panels=[panel], description=title + description, height=height))
