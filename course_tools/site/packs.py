"""Data for a page, as a script. A page opened from disk may load a script, but may not fetch."""

import base64
import gzip
import json
from collections.abc import Callable
from pathlib import Path

from course_tools import storage


def _address(name: str) -> str:
    """What `unpack` in course.js takes."""
    return f"data/{name}.js"


def write(site: Path, name: str, data: object) -> str:
    """The pack's address, after writing it."""
    text = json.dumps(data, ensure_ascii=False, allow_nan=False, separators=(",", ":"))
    packed = base64.b64encode(gzip.compress(text.encode(), 6, mtime=0)).decode("ascii")
    storage.write(site / _address(name), f'document.currentScript.packed="{packed}"')
    return _address(name)


def shared(site: Path, name: str, make: Callable[[], object]) -> str:
    """The pack's address. Only the first of the build's workers to ask for it makes its data."""
    (site / "data").mkdir(parents=True, exist_ok=True)
    try:
        (site / _address(name)).touch(exist_ok=False)
    except FileExistsError:
        return _address(name)
    return write(site, name, make())
