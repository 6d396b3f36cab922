"""Serves the marking page on this machine alone, to whoever has its secret address."""

import json
import secrets
import sys
import threading
from contextlib import suppress
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler
from pathlib import Path
from socketserver import ThreadingTCPServer
from typing import Any

from course_tools.grading.marking.desk import Desk

_MAX_EDIT = 100_000
_FILES = {
    "": ("index.html", "text/html"),
    "marking.js": ("marking.js", "text/javascript"),
    "marking.css": ("marking.css", "text/css"),
}
_HEADERS = {
    # Students' Markdown is on the page, so it may neither run nor fetch anything.
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; connect-src 'self'; "
    "style-src 'self' 'unsafe-inline'; img-src data:; form-action 'none'; frame-ancestors 'none'",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}


class MarkingServer(ThreadingTCPServer):
    """Unlike http.server's, it does not look up the machine's name, which can take long."""

    daemon_threads = True
    allow_reuse_address = sys.platform != "win32"  # where it would let two servers share a port

    def __init__(self, desk: Desk, port: int = 0) -> None:
        super().__init__(("127.0.0.1", port), _Handler)
        self.desk, self.token, self.turn = desk, secrets.token_urlsafe(24), threading.Lock()

    @property
    def address(self) -> str:
        return f"http://127.0.0.1:{self.server_address[1]}/{self.token}/"


class _Handler(BaseHTTPRequestHandler):
    server: MarkingServer

    def do_GET(self) -> None:
        token, slash, route = self.path.removeprefix("/").partition("/")
        if not (slash and secrets.compare_digest(token.encode(), self.server.token.encode())):
            self._send(HTTPStatus.FORBIDDEN, "Open the address that course-eval mark printed.")
        elif route in _FILES:
            name, kind = _FILES[route]
            page = (Path(__file__).parent / "page" / name).read_text(encoding="utf-8")
            self._send(HTTPStatus.OK, page, kind)
        else:
            try:
                self._send(HTTPStatus.OK, json.dumps(self._reply(route)), "application/json")
            except (ValueError, OSError, LookupError, TypeError) as error:
                self._send(HTTPStatus.BAD_REQUEST, str(error))

    do_POST = do_GET

    def _reply(self, route: str) -> dict[str, Any]:
        size, desk = int(self.headers.get("Content-Length", 0)), self.server.desk
        if not 0 <= size <= _MAX_EDIT:
            raise ValueError(f"A comment is limited to {_MAX_EDIT // 1000} kB.")
        body = self.rfile.read(size)
        with self.server.turn:
            desk.refresh()
            if self.command == "POST":
                return desk.save(json.loads(body))
            return desk.contents() if route == "contents" else desk.show(route)

    def _send(self, status: HTTPStatus, text: str, kind: str = "text/plain") -> None:
        data = text.encode("utf-8", "replace")
        self.send_response(status)
        own = {"Content-Type": f"{kind}; charset=utf-8", "Content-Length": str(len(data))}
        for name, value in (_HEADERS | own).items():
            self.send_header(name, value)
        self.end_headers()
        with suppress(ConnectionError):  # the page was closed or reloaded
            self.wfile.write(data)

    def log_message(self, *_: Any) -> None:
        """Requests are not printed: they have the token, and come with every key."""
