"""``course-eval mark``: hands out sheets, or serves the marking page."""

import argparse
import getpass
import re
import signal
import threading
import webbrowser
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from course_tools import console
from course_tools.assignments import record as records
from course_tools.assignments.folder import Folder
from course_tools.grading.marking import sheets
from course_tools.grading.marking.desk import Desk
from course_tools.grading.marking.server import MarkingServer
from course_tools.grading.marks import tables


def hand_out(root: Path, name: str, markers: Sequence[str]) -> None:
    folder = Folder(root, name)
    records.load_for_marks(folder)
    if not markers or len({marker.casefold() for marker in markers}) < len(markers):
        raise ValueError("Name each marker once, as in --sheets ana,ben.")
    sheets.share_out(folder, list(map(_checked, markers)))


def serve(root: Path, name: str, marker: str | None, options: Sequence[str]) -> None:
    """Runs until Ctrl+C."""
    parser = argparse.ArgumentParser(f"course-eval mark {name} --", allow_abbrev=False)
    parser.add_argument("--no-browser", action="store_true")
    parser.add_argument("--port", type=int, default=0)
    given, unknown = parser.parse_known_args(options)
    if unknown:
        console.say(f"The page has no use for {' '.join(unknown)}. See --help.")
    if not 0 <= given.port < 2**16:
        raise ValueError(f"There is no port {given.port}. Leave out --port for any free one.")
    login = marker or re.sub(r"\W+", "-", getpass.getuser()).strip("-_")
    folder = Folder(root, name)
    records.load_for_marks(folder)
    desk = Desk(folder, _checked(login).casefold())
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with MarkingServer(desk, given.port) as server, suppress(KeyboardInterrupt):
        console.say(f"Mark at {server.address}")
        console.say(
            f"Marks are saved as you type, in marks/{name}/{desk.table}. When you are done, stop "
            "with Ctrl+C, and grade again."
        )
        if not given.no_browser:
            # Some browsers do not return until they are closed.
            threading.Thread(target=webbrowser.open, args=[server.address], daemon=True).start()
        server.serve_forever()
    server.turn.acquire()  # so that an edit under way is written whole


def _checked(marker: str) -> str:
    """The name, which must serve as a file's on every system."""
    reserved = re.fullmatch(rf"(?i)con|prn|aux|nul|(com|lpt)\d|{tables.PAGE}.*", marker)
    if reserved or not re.fullmatch(r"[^\W_][\w -]{0,49}", marker):
        raise ValueError(f"{marker!r} cannot name a marker. Use letters, digits and hyphens.")
    return marker
