"""A wheel of the code that is running, which is the same from a checkout and from an installation.

An installation has no pyproject.toml for a build tool to start from, so this packs the files.
"""

import base64
import hashlib
from importlib import metadata
from pathlib import Path

import course_eval
import course_tools
from course_eval.bundle import DATA
from course_tools.rendering import zipped

_WHEEL = b"Wheel-Version: 1.0\nGenerator: course-eval\nRoot-Is-Purelib: true\nTag: py3-none-any\n"


def of_this_copy() -> tuple[str, bytes]:
    """The wheel's name and content. It has the data, and leaves out the lessons and the guides."""
    installed = metadata.distribution("course-eval")
    stem = f"course_eval-{installed.version}"
    files = {
        **_files("course_eval", Path(course_eval.__file__).parent),
        **_files("course_tools", Path(course_tools.__file__).parent),
        **_files("course_eval/_bundled/data", DATA),
        f"{stem}.dist-info/METADATA": (installed.read_text("METADATA") or "").encode(),
        f"{stem}.dist-info/WHEEL": _WHEEL,
    }
    for name in installed.metadata.get_all("License-File", []):
        text = installed.read_text(f"licenses/{name}") or ""
        files[f"{stem}.dist-info/licenses/{name}"] = text.encode()
    record = f"{stem}.dist-info/RECORD"
    lines = [f'"{name}",sha256={_hash(data)},{len(data)}\n' for name, data in files.items()]
    files[record] = f"{''.join(lines)}{record},,\n".encode()
    return f"{stem}-py3-none-any.whl", zipped(files.items())


def _files(prefix: str, folder: Path) -> dict[str, bytes]:
    names = [path.relative_to(folder) for path in sorted(folder.rglob("*")) if path.is_file()]
    return {
        f"{prefix}/{name.as_posix()}": (folder / name).read_bytes()
        for name in names
        if not any(part.startswith((".", "__pycache__", "_bundled")) for part in name.parts)
    }


def _hash(data: bytes) -> str:
    return base64.urlsafe_b64encode(hashlib.sha256(data).digest()).rstrip(b"=").decode()
