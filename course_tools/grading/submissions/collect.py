"""Reads everything that was handed in."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from course_tools.assignments.folder import Folder
from course_tools.assignments.record import Record
from course_tools.grading.answers import notebook as notebooks
from course_tools.grading.submissions import downloads
from course_tools.grading.submissions.senders import Sender, sender_of
from course_tools.storage import read_json

_NBGRADERS_OWN = (["timestamp.txt"], ["submission_secret.txt"])


@dataclass(frozen=True)
class Upload:
    name: str
    """As the results show it. No two are the same."""
    path: str = ""
    """Its name with the folder or zip in front, as an instructor may also write it."""
    batch: int = 0
    """Which of the folders or zips it came from. The latest has the highest number."""
    sender: Sender | None = None
    notebook: notebooks.Notebook | None = None
    problem: str = ""
    """Why it has no notebook."""
    typed_id: str = ""
    """The id whose numbers it shows, which is known once it has been run."""

    @property
    def content(self) -> str:
        return self.notebook.text_digest if self.notebook else ""


def collect(folder: Folder, record: Record, sources: Sequence[Path]) -> list[Upload]:
    released = read_json(folder.source)
    uploads, seen = [], Counter[str]()
    for batch, source in enumerate(sources):
        for file, sender in _files(folder, source):
            path = f"{source.resolve().name}/{file.name}"
            name = path if batch else file.name
            seen[name] += 1
            name += f" ({seen[name]})" * (seen[name] > 1)
            notebook, problem = None, file.problem
            try:
                notebook = None if problem else notebooks.read(file.data, record, released)
            except ValueError as error:
                problem = str(error)
            uploads.append(Upload(name, path, batch, sender, notebook, problem))
    if not uploads:
        raise ValueError(f"There are no files to grade in {', '.join(map(str, sources))}.")
    return _without_false_senders(uploads, folder.name)


def _without_false_senders(uploads: Sequence[Upload], assignment: str) -> list[Upload]:
    """A student's own name for a file, such as hw1_2026_10_final, can look like Canvas's.

    In a real download one account has one name, which is not the assignment's.
    """
    names = defaultdict(set)
    for each in uploads:
        if each.sender:
            names[each.batch, each.sender.account].add(each.sender.name)

    def is_false(each: Upload) -> bool:
        if not each.sender or each.sender.lms != "canvas":
            return False
        found = names[each.batch, each.sender.account]
        return len(found) > 1 or each.sender.name.casefold() == assignment.casefold()

    return [replace(each, sender=None) if is_false(each) else each for each in uploads]


def _files(folder: Folder, source: Path) -> Iterator[tuple[downloads.File, Sender | None]]:
    if folder.root.resolve().is_relative_to(source.resolve()):
        raise ValueError(f"{source} holds the course itself. Put the submissions in a folder.")
    if source.resolve() in (folder.grades.resolve(), folder.grades.parent.resolve()):
        raise ValueError(f"{source} is for the results. Put the submissions in another folder.")
    # `nbgrader collect` leaves them in submitted/STUDENT/ASSIGNMENT/.
    collected = source.resolve().name == "submitted" and any(source.glob(f"*/{folder.name}/"))
    for file in downloads.files(source):
        student, *rest = file.name.split("/")
        if not collected:
            yield file, sender_of(file.name)
        elif rest[:1] in ([], [folder.name]) and rest[1:] not in _NBGRADERS_OWN:
            yield file, Sender("nbgrader", student)
