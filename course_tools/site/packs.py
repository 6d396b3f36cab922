"""Data for a page, as a script. A page opened from disk may load a script, but may not fetch."""

import base64
import gzip
import json
from pathlib import Path

from course_tools import storage


def address(name: str) -> str:
    """What `unpack` in course.js takes."""
    return f"data/{name}.js"


def claim(site: Path, name: str) -> bool:
    """Whether the caller is the first, of all the build's workers, to want to write this pack."""
    try:
        (site / address(name)).touch(exist_ok=False)
    except FileExistsError:
        return False
    return True


def write(site: Path, name: str, data: object) -> str:
    """The pack's address, after writing it."""
    text = json.dumps(data, ensure_ascii=False, allow_nan=False, separators=(",", ":"))
    packed = base64.b64encode(gzip.compress(text.encode(), 6, mtime=0)).decode("ascii")
    storage.write(site / address(name), f'document.currentScript.packed="{packed}"')
    return address(name)
