"""What the commands' pages and zips are all made with."""

import io
import zipfile
from collections.abc import Iterable

from jinja2 import Environment, PackageLoader, StrictUndefined

from course_tools.storage import encoded


def templates(package: str, folder: str = "templates") -> Environment:
    """The templates in a package's folder. They escape all text, and refuse an unknown name."""
    return Environment(
        loader=PackageLoader(package, folder),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )


def zipped(files: Iterable[tuple[str, str | bytes]]) -> bytes:
    """A zip of each name and content, the same on any day. A script with #! can be run from it."""
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for name, content in files:
            entry, raw = zipfile.ZipInfo(name), encoded(content)
            entry.external_attr = (0o100755 if raw.startswith(b"#!") else 0o100644) << 16
            entry.create_system = 3  # Unix, or its modes would be ignored
            archive.writestr(entry, raw, zipfile.ZIP_DEFLATED)
    return data.getvalue()
