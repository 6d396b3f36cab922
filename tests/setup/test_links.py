"""Every link in the manual leads to a file of the project, and to a heading that it has."""

import re
from functools import cache
from pathlib import Path
from urllib.parse import unquote, urlsplit

import pytest
from markdown_it import MarkdownIt

ROOT = Path(__file__).resolve().parents[2]
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md"), *ROOT.glob("data/*.md")])


@cache
def tokens(page):
    return MarkdownIt().enable("table").parse(page.read_text(encoding="utf-8"))


def links(page):
    inline = [child for token in tokens(page) for child in token.children or ()]
    return filter(None, (token.attrGet("href") or token.attrGet("src") for token in inline))


def anchors(page):
    """As GitHub makes them: in lower case, without punctuation, and with hyphens for spaces."""
    pairs = zip(tokens(page), tokens(page)[1:], strict=False)
    headings = [text.content for start, text in pairs if start.type == "heading_open"]
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def resolves(page, link):
    address = urlsplit(link)
    if address.scheme:
        return True
    target = (page.parent / unquote(address.path)).resolve() if address.path else page
    if not (target.exists() and target.is_relative_to(ROOT)):
        return False
    return not address.fragment or unquote(address.fragment) in anchors(target)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())
def test_its_links_resolve(page):
    assert [link for link in links(page) if not resolves(page, link)] == []


def test_a_missing_file_or_heading_is_noticed():
    readme = ROOT / "README.md"
    assert "docs/speed.md" in links(readme)
    assert resolves(readme, "docs/speed.md#sliders")
    assert not resolves(readme, "docs/speed.md#slider")
    assert not resolves(readme, "docs/sped.md")
