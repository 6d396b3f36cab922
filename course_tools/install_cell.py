"""Where an instructor keeps their copy of the package, and the cell that installs it from there."""

import json
import re
from dataclasses import dataclass
from typing import Any
from urllib.parse import quote, urlsplit

CELL_ID = "install-course-eval"
BRANCH = "student-notebooks"
"""Colab opens notebooks only from GitHub, so the Pages workflow puts the students' copies here."""

_LONGEST = 2_000
_GITHUB = re.compile(
    r"(?:git\+)?https://(?:www\.)?github\.com/(?P<repository>[\w-]+/[\w.-]+?)(?:\.git)?"
    r"(?:(?:/tree/|/releases/tag/|/commit/|@)(?P<ref>[\w.+-]+(?:/[\w.+-]+)*))?/?",
    re.IGNORECASE,
)
_FORMS = (
    "Give a public GitHub repository, such as https://github.com/NAME/course-eval, the https:// "
    "address of a .whl, .tar.gz or .zip file of the package, or a git+https:// address."
)
_SOURCE = """\
# Run this cell first. It installs course_eval where that is missing, as on Colab.
import importlib.util

if importlib.util.find_spec("course_eval") is None:
    import subprocess
    import sys

    _address = {address}
    _pip = subprocess.run([sys.executable, "-m", "pip", "install", _address], capture_output=True)
    if _pip.returncode:
        print(_pip.stderr.decode(errors="replace"))
        raise RuntimeError(f"Could not install the course from {{_address}}. Tell your teacher.")
    importlib.invalidate_caches()"""


@dataclass(frozen=True)
class Package:
    """``address`` is what pip installs. ``repository`` is OWNER/NAME, if it is on GitHub."""

    address: str
    repository: str | None = None
    ref: str = "HEAD"

    def cell(self) -> Any:
        """A notebook's first code cell. It does nothing where the package is installed."""
        from nbformat import v4  # it takes seconds to import, and few sites need it

        return v4.new_code_cell(_SOURCE.format(address=json.dumps(self.address)), id=CELL_ID)

    def colab(self, notebook: str) -> str | None:
        """The link that opens one of the site's notebooks in Colab."""
        if self.repository is None:
            return None
        place = f"{self.repository}/blob/{BRANCH}/{quote(notebook)}"
        return f"https://colab.research.google.com/github/{place}"

    def binder(self, notebook: str) -> str | None:
        """The link that opens a lesson on Binder, in the folder that .binder/postBuild fills."""
        if self.repository is None:
            return None
        path = quote(f"lab/tree/my-course/{notebook}", safe="")
        version = f"{self.repository}/{quote(self.ref, safe='')}"
        return f"https://mybinder.org/v2/gh/{version}?urlpath={path}"


def package_at(address: str) -> Package:
    """Check the form of an address, as an instructor typed it. Nothing is fetched.

    >>> package_at("https://github.com/ada/course-eval/tree/spring").address
    'https://github.com/ada/course-eval/archive/spring.zip'
    """
    address = address.strip()
    if problem := _problem(address):
        raise ValueError(f"The package's address {problem}. {_FORMS}")
    if found := _GITHUB.fullmatch(address):
        repository, ref = found["repository"], found["ref"] or "HEAD"
        # An archive, because a student's computer may have no git.
        return Package(f"https://github.com/{repository}/archive/{ref}.zip", repository, ref)
    return Package(address)


def _problem(address: str) -> str | None:
    if len(address) > _LONGEST:
        return f"is longer than {_LONGEST:,} characters"
    if not address.startswith(("https://", "git+https://")):
        return "does not start with https://"
    if odd := re.search(r"[^A-Za-z0-9._~:/?#@&=+%,-]", address):
        return f"holds {odd[0]!r}, which a web address writes as {quote(odd[0])}"
    parts = urlsplit(address)
    if "@" in parts.netloc:
        return "holds a user name or password, which every student would see"
    if not re.fullmatch(r"[\w-]+(\.[\w-]+)*(:\d+)?", parts.netloc) or not parts.path.strip("/"):
        return "needs both a host and a path"
    if parts.hostname in ("github.com", "www.github.com") and "/blob/" in parts.path:
        return "is GitHub's page about a file, and not the file itself"
    installable = parts.scheme == "git+https" or parts.path.endswith((".whl", ".tar.gz", ".zip"))
    if not (installable or _GITHUB.fullmatch(address)):
        return "names nothing that pip can install"
    return None
