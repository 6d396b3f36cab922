"""A Sphinx extension that lists every paragraph, row and heading, for search.js to rank.

Sphinx's own search knows only which pages hold a word, so it finds no phrase and no place.
"""

import re
import unicodedata
from html import unescape
from pathlib import Path

from docutils import nodes
from math_core import LatexToMathML
from sphinx.application import Sphinx

from course_tools.site import packs

_CONVERTER = LatexToMathML(continue_on_error=True)
_PLACES = (nodes.title, nodes.row, nodes.paragraph, nodes.literal_block)


def _text(node: nodes.Node) -> str:
    """The words as a reader sees them. A fraction cannot stand on one line, and is left out."""
    if isinstance(node, nodes.math):
        mathml = _CONVERTER.convert_with_local_state(node.astext(), displaystyle=False)
        plain = "…" if "<mfrac" in mathml else unescape(re.sub("<[^>]*>", "", mathml))
        return unicodedata.normalize("NFKC", plain)
    if isinstance(node, nodes.raw):
        return ""
    between = " · " if isinstance(node, nodes.row) else ""
    return between.join(map(_text, node.children)) if node.children else node.astext()


def _places(page: str, tree: nodes.document) -> list[dict[str, object]]:
    """Each place of a page, which gets an anchor. A term is a glossary's row that starts bold."""
    places: list[dict[str, object]] = []
    headings: list[str] = []
    for node in tree.findall(nodes.Element):
        if not isinstance(node, _PLACES) or isinstance(node.parent, nodes.entry | nodes.thead):
            continue
        text, term = _text(node), ""
        stressed = [_text(x) for x in node.findall(nodes.strong)]
        if isinstance(node, nodes.title):
            headings = [*headings[:1], text]
            stressed, anchor = [text], node.parent["ids"][0]
        else:
            if page == "glossary" and isinstance(node, nodes.row) and _text(node[0]) in stressed:
                term, text = _text(node[0]), _text(node[1])
                stressed = [_text(x) for x in node.findall(nodes.emphasis)]
            anchor = nodes.make_id(f"term {term.split(',')[0]}" if term else f"at {len(places)}")
            node["ids"].append(anchor)
        place = {"link": f"{page}.html#{anchor}", "section": " › ".join(headings), "text": text}
        places.append(place | {"term": term, "stressed": stressed})
    return places


def setup(app: Sphinx) -> None:
    found: dict[str, list[dict[str, object]]] = {}

    def read(app: Sphinx, tree: nodes.document, page: str) -> None:
        if "nosearch" not in app.env.metadata[page]:
            found[page] = _places(page, tree)

    def write(app: Sphinx, _: object) -> None:
        packs.write(Path(app.outdir), "search", [x for page in sorted(found) for x in found[page]])
        (Path(app.outdir) / "searchindex.js").unlink(missing_ok=True)

    app.connect("doctree-resolved", read)
    app.connect("build-finished", write)
