"""A scene as HTML, for notebooks and the site. figure.css stacks its panels in a small window."""

import re
from base64 import b64encode
from dataclasses import dataclass
from html import escape as attribute
from pathlib import Path
from typing import Any

from course_eval.plots import layout, svg
from course_eval.plots.png import to_file, to_png
from course_eval.plots.scene import Panel, Scene
from course_eval.text import escape

STYLE = Path(__file__).with_suffix(".css").read_text(encoding="utf-8")
_NARROW = 400
"""A panel that a phone would shrink too far is laid out again, at this width."""
_TOO_WIDE = 440
_POINTS = {"cm": 72 / 2.54, "mm": 72 / 25.4, "in": 72, "pt": 1}
# In an image, the colour scheme is that of the page around it. The image brings its own background,
# so it stays readable in a browser that goes by the system's scheme instead.
_THEME = (
    "<style>:root{color:#1f2328;background:#fff;fill:currentColor;font:12px system-ui,sans-serif}"
    "@media(prefers-color-scheme:dark){:root{color:#e6e6e6;background:#111}}</style>"
)


def to_html(scene: Scene, *, images: bool = False) -> str:
    """The panels, the legend and the working, for a page that has `STYLE`.

    A notebook that is not trusted shows ``images`` but no inline SVG, and drops style sheets.
    """

    def graphic(content: str, width: float, height: float, more: str = "", alt: str = "") -> str:
        box = f'viewBox="0 0 {width:.0f} {height:g}"'
        if not images:
            return f"<svg {more}{box}>{content}</svg>"
        size = f'width="{width:.0f}" height="{height:g}"'
        file = f'<svg xmlns="http://www.w3.org/2000/svg" {size} {box}>{_THEME}{content}</svg>'
        source = f"data:image/svg+xml;base64,{b64encode(file.encode()).decode()}"
        return f'<img {more}alt="{alt}" src="{source}">'

    panels, described = "", attribute(scene.description)
    for panel, width in zip(scene.panels, layout.widths(scene), strict=True):
        share = f"width:{100 * width / layout.WIDTH - 0.005:.2f}%;margin:0"
        forms = [("any", width, share)]
        if width > _TOO_WIDE:
            narrow = max(_NARROW, panel.least_width)
            forms = [("wide", width, share), ("narrow", narrow, "display:none;margin:0")]
        for kind, across, style in forms:
            drawn = svg.panel(layout.lay_out(panel, across, scene.height))
            more = f'class="{kind}" style="--width:{across:.0f};{style}" '
            alt = described if panel is scene.panels[0] else ""
            panels += graphic(drawn, across, scene.height, more, alt)
    legend = "".join(
        f'<span style="margin:0 0.6em">{graphic(svg.element(sample), 24, 16)} '
        f"<span>{escape(name)}</span></span> "
        for name, sample in layout.legend(scene).items()
    )
    working = "".join(f"<span>{escape(line)}\n</span>" for line in scene.working)
    return (
        '<div class="course-eval-figure">'
        f'<div class="panels" role="img" aria-label="{described}">{panels}</div>'
        + (f'<div class="legend">{legend}</div>' if legend else "")
        + (f'<pre class="working">{working}</pre>' if working else "")
        + "</div>"
    )


@dataclass(frozen=True, eq=False, repr=False)
class Picture:
    """A figure in a notebook. Its text form has the key numbers, so nbval checks them."""

    scene: Scene

    def save(self, path: str | Path, *, width: str = "16cm") -> None:
        """Write a .pdf, .svg or .png. ``width`` is as printed, in cm, mm, in or pt."""
        file = Path(path).expanduser()
        if (kind := file.suffix.lower()[1:]) not in ("pdf", "svg", "png"):
            raise ValueError(f"The file's name must end in .pdf, .svg or .png, not {file.name!r}.")
        found = re.fullmatch(r"(\d*\.?\d+) *(cm|mm|in|pt)", str(width).strip().lower())
        if not found or not 2 <= float(found[1]) * _POINTS[found[2]] / _POINTS["cm"] <= 60:
            raise ValueError(
                "width must be from 2 to 60 cm, as text with its unit, such as '7.7cm', '77mm', "
                f"'3in' or '219pt', not {width!r}."
            )
        file.write_bytes(to_file(self.scene, kind, float(found[1]) * _POINTS[found[2]]))

    def __repr__(self) -> str:
        return self.scene.text()

    def _repr_mimebundle_(self, **_: object) -> tuple[dict[str, str], dict[str, Any]]:
        """It suits the theme and the window with no kernel running."""
        html = f"<style>{STYLE}</style>{to_html(self.scene, images=True)}"
        data = {
            "text/plain": self.scene.text(),
            "text/html": f'<div style="max-width:{layout.WIDTH}px">{html}</div>',
            "image/png": b64encode(to_png(self.scene)).decode(),
        }
        return data, {"image/png": {"width": layout.WIDTH, "alt": self.scene.description}}


def one_panel(panel: Panel, description: str, height: int = 270) -> Picture:
    title = f"{panel.title}. " if panel.title else ""
    return Picture(Scene(panels=[panel], description=title + description, height=height))
