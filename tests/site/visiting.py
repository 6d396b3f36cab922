"""Opens a built site in Chromium, from disk or from a static server on loopback."""

import re
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial
from html import unescape
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any
from urllib.parse import quote, unquote, urlsplit

from playwright.sync_api import Browser, Page, Route, sync_playwright

from tests.browser.jupyterlab import PATIENCE, chromium


class _Quiet(SimpleHTTPRequestHandler):
    def log_message(self, *_: Any) -> None:
        pass


@dataclass
class Visitor:
    """``faults`` collects script errors, missing files and requests for anything but the site."""

    browser: Browser
    folder: Path
    address: str
    faults: list[str] = field(default_factory=list)

    @contextmanager
    def open(
        self,
        name: str,
        *,
        disk: bool = False,
        dark: bool = False,
        size: tuple[int, int] = (1440, 900),
    ) -> Iterator[Page]:
        root = f"{self.folder.as_uri() if disk else self.address}/"
        context = self.browser.new_context(
            base_url=root,
            viewport={"width": size[0], "height": size[1]},
            color_scheme="dark" if dark else "light",
            has_touch=size[0] < 500,
            reduced_motion="reduce",
        )

        def refuse(route: Route) -> None:
            self.faults.append(f"asked for {route.request.url}")
            route.abort()

        context.set_default_timeout(PATIENCE)
        context.route(lambda url: not url.startswith(root), refuse)
        context.on("weberror", lambda error: self.faults.append(str(error.error)))
        context.on("console", lambda line: line.type == "error" and self.faults.append(line.text))
        try:
            page = context.new_page()
            go(page, name)
            yield page
        finally:
            context.close()


def go(page: Page, name: str) -> None:
    """Opens a page, and waits for its typefaces and its exercises."""
    page.goto(name)
    page.wait_for_function(
        "document.fonts.status === 'loaded' && !document.querySelector('.exercise :disabled')"
    )


def press(page: Page, box: str, key: str) -> None:
    """Presses a key, and waits until the sliders with that id show the picture for it."""
    page.keyboard.press(key)
    page.locator(f"[id='{box}'] > .picture:not(.waiting)").wait_for()


def broken_links(site: Path) -> set[tuple[str, str]]:
    """Each page with an address in it, within the site, that has no file or no anchor."""
    pages = {path.name: path.read_text(encoding="utf-8") for path in site.glob("*.html")}
    broken = set()
    for name, html in pages.items():
        for address in re.findall(r'<[^>]* (?:href|src)="([^"]+)"', html):
            link = urlsplit(unescape(address))
            path, anchor = unquote(link.path) or name, unquote(link.fragment)
            if not link.scheme and not (
                (site / path).is_file() and (not anchor or f'id="{anchor}"' in pages[path])
            ):
                broken.add((name, address))
    return broken


@contextmanager
def serving(folder: Path) -> Iterator[str]:
    """The site's address, which is below the host's root, as on GitHub Pages."""
    handler = partial(_Quiet, directory=str(folder.parent))
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/{quote(folder.name)}"
        finally:
            server.shutdown()


@contextmanager
def visiting(folder: Path) -> Iterator[Visitor]:
    with serving(folder) as address, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium(), args=["--disable-gpu"])
        yield Visitor(browser, folder, address)
        browser.close()
