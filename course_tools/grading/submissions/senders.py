"""Who sent a file, by the name that Canvas or Moodle gave it, or by Gradescope's index."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import PurePosixPath
from typing import Any

import yaml

from course_tools.grading.submissions.roster import Person

GRADESCOPE_INDEX = "submission_metadata.yml"
_LOADER = yaml.CBaseLoader if yaml.__with_libyaml__ else yaml.BaseLoader

# NAME_ID_assignsubmission_..., where a group has its own name and id. The default group has no id.
_MOODLE = re.compile(r"(?:^|/)(?P<name>[^/]*?)(?:_(?P<id>\d+))?_assignsubmission_")
# NAME[_LATE]_USER_UPLOAD_FILE. Beyond ASCII, NAME keeps the combining marks that \w leaves out.
_CANVAS = re.compile(
    r"(?:(?P<late_anonymous>LATE_)?anon_(?P<anonymous>[A-Za-z0-9]{5})"
    r"|(?P<name>[\w\x80-\U0010ffff]*?)_(?P<late>LATE_)?(?P<id>[0-9]+))"
    r"_(?:(?P<upload>[0-9]{1,18})_.|(?:text|link)\.html$)"
)


@dataclass(frozen=True)
class Sender:
    lms: str
    """'canvas', 'moodle', 'gradescope' or 'nbgrader'."""
    id: str
    name: str = ""
    upload: int = 0
    """Canvas numbers uploads in the order in which they arrive."""
    late: bool = False
    members: tuple[Person, ...] = ()
    """Who handed it in, where the site gives their ids."""

    @property
    def account(self) -> str:
        return f"{self.lms}-{self.id}"

    @property
    def anonymous(self) -> bool:
        """Whether Canvas hid the student, behind an id that is in no gradebook."""
        return self.id.startswith("anon-")


def sender_of(name: str) -> Sender | None:
    """The sender in a file's name, if it has the form of Canvas's or Moodle's.

    >>> sender_of("doejo_LATE_101_555_hw1.ipynb")
    Sender(lms='canvas', id='101', name='doejo', upload=555, late=True, members=())
    """
    if moodle := _MOODLE.search(name):
        return Sender("moodle", moodle["id"] or "default", moodle["name"])
    if canvas := _CANVAS.match(PurePosixPath(name).name):
        id = canvas["id"] or f"anon-{canvas['anonymous']}"
        late = bool(canvas["late"] or canvas["late_anonymous"])
        return Sender("canvas", id, canvas["name"] or "", int(canvas["upload"] or 0), late)
    return None


def own_name(name: str) -> str:
    """The student's own name for a file, without what Canvas or Moodle puts before it."""
    return re.split(r"_assignsubmission_(?:file_?)?|_\d+_\d+_", name, maxsplit=1)[-1]


def from_gradescope(users: Iterable[Mapping[str, Any]]) -> Sender:
    """The sender that these users make. Each has a name and an email, and may have a sid."""
    members, emails = [], []
    for user in users:
        sid, name, email = (str(user.get(field) or "") for field in ("sid", "name", "email"))
        members.append(Person(sid, name, aliases=(email,)))
        emails.append(email or sid)
    names = ", ".join(member.name for member in members)
    return Sender("gradescope", "+".join(sorted(emails)), names, members=tuple(members))


def read_index(name: str, data: bytes) -> dict[PurePosixPath, Sender]:
    """The sender of each folder in Gradescope's export, from the index called ``name``."""
    # The marks that end a document may part its entries. The base loader leaves 007 as text.
    text = re.sub(rb"(?m)^(---|\.\.\.)[ \r]*$", b"", data)
    try:
        return {
            PurePosixPath(name).parent / folder: from_gradescope(
                {field.lstrip(":"): value for field, value in user.items()}
                for user in entry[":submitters"]
            )
            for folder, entry in yaml.load(text, _LOADER).items()
            if entry[":submitters"]
        }
    except (yaml.YAMLError, AttributeError, KeyError, TypeError):
        raise ValueError("Gradescope's list of who sent what is damaged. Export again.") from None
