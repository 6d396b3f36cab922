"""Sphinx's settings for the site."""

import re
from typing import Any

from docutils import nodes
from math_core import LatexToMathML
from sphinx.application import Sphinx
from sphinx.writers.html5 import HTML5Translator

language = "en"
extensions = ["myst_parser", "course_tools.site.search"]
myst_enable_extensions = ["dollarmath"]
myst_dmath_double_inline = True
myst_all_links_external = True  # links.py has already resolved them
suppress_warnings = ["myst.header"]
smartquotes = False
exclude_patterns = ["notebooks/*"]
templates_path = ["templates"]
pygments_style = "a11y-high-contrast-light"
pygments_dark_style = "github-dark-high-contrast"

_LIGHT_AND_DARK = {
    "scheme": ("light", "dark"),
    "color-foreground-primary": ("#1b2330", "#e3e8ef"),
    "color-foreground-secondary": ("#505b6b", "#a6b0bf"),
    "color-foreground-muted": ("#596475", "#9aa5b5"),
    "color-background-primary": ("#ffffff", "#12161d"),
    "color-background-secondary": ("#f5f7fa", "#1a202a"),
    "color-background-hover": ("#e9edf3", "#232b38"),
    "color-background-border": ("#e1e6ed", "#2b3442"),
    "color-brand-primary": ("#0868a3", "#6cbcf0"),
    "color-brand-content": ("#0868a3", "#6cbcf0"),
    "color-brand-visited": ("#0868a3", "#6cbcf0"),
    "edge": ("#c3cbd7", "#465265"),
    "warm": ("#944200", "#f5b971"),
    "warm-shade": ("#fff4e3", "#2d2417"),
    "good": ("#006b4e", "#5fd6ae"),
    "good-shade": ("#e6f7f0", "#14302a"),
    "lift": ("0 1px 2px #1b23300d, 0 6px 20px #1b23300d", "0 6px 20px #0005"),
}

html_theme = "furo"
html_theme_options = {
    "top_of_page_buttons": [],
    "enable_search_shortcuts": False,  # or a "/" that is typed in an editor would go to the search
    "light_css_variables": {name: light for name, (light, _) in _LIGHT_AND_DARK.items()},
    "dark_css_variables": {name: dark for name, (_, dark) in _LIGHT_AND_DARK.items()},
}
html_static_path = ["static"]
html_favicon = "static/icon.svg"
html_css_files = ["course.css", "figure.css", "sliders.css", "exercises.css", "code.css"]
html_js_files = [
    *("course.js", "sliders.js", "progress.js", "answers.js", "exercises.js"),
    *("python.js", "code.js", "writing.js", "schedule.js", "review.js"),
]
html_math_renderer = "mathml"
html_copy_source = html_show_copyright = html_use_index = False
html_permalinks_icon = "#"


def _formula(writer: HTML5Translator, node: nodes.Element) -> None:
    """Browsers typeset MathML themselves, so a formula needs no script from another host."""
    block = isinstance(node, nodes.math_block)
    converter = LatexToMathML(continue_on_error=True, allow_unreliable_rendering=True)
    # MathML spaces italic letters as a product, so a name such as tp stands upright.
    latex = re.sub(r"\\mathit(?=\{\w\w)", r"\\mathrm", node.astext())
    # Formulas that stand side by side may go one under the other on a phone.
    pieces = latex.split(r"\qquad") if block else [latex]
    if any(p.count("{") != p.count("}") or re.search(r"\\(begin|left)", p) for p in pieces):
        pieces = [latex]
    mathml = "".join(converter.convert_with_local_state(p, displaystyle=block) for p in pieces)
    writer.body.append(f'<div class="formula scrolls">{mathml}</div>' if block else mathml)
    raise nodes.SkipNode


def _template(app: Sphinx, page: str, _: str, context: dict[str, Any], tree: object) -> Any:
    return (context.get("meta") or {}).get("template")


def setup(app: Sphinx) -> None:
    app.add_html_math_renderer("mathml", (_formula, None), (_formula, None))
    app.connect("html-page-context", _template)
