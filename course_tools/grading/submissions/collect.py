"""Reads everything that was handed in."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path, PurePosixPath

from course_tools.assignments.answer_keys import Keys
from course_tools.assignments.folder import Folder
from course_tools.grading.answers import notebook as notebooks
from course_tools.grading.submissions import downloads, prediction_files, senders
from course_tools.grading.submissions.roster import Person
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
    """The position of its folder or zip among those that the instructor named."""
    sender: Sender | None = None
    notebook: notebooks.Notebook | None = None
    problem: str = ""
    """Why it has no notebook."""
    packed: float = 0
    typed_id: str = ""
    """The id whose numbers it shows, which is known once it has been judged."""
    named_id: str = ""
    """For a challenge's file with no sender and no notebook, the id that its name seems to have."""

    @property
    def is_file_alone(self) -> bool:
        return bool(self.notebook and not self.notebook.cells)

    @property
    def content(self) -> str:
        return self.notebook.text_digest if self.notebook else ""

    @property
    def blank(self) -> bool:
        """Whether it is the notebook as it was handed out, but for the id, or only its data."""
        if not self.notebook or any(each.is_attempt for each in self.notebook.attached):
            return False
        return not any(cell.own and cell.origin != "student-id" for cell in self.notebook.cells)


def collect(keys: Keys, sources: Sequence[Path], sender: Sender | None = None) -> list[Upload]:
    """Each notebook, with any predictions beside it, and each other file.

    ``sender`` is who sent them all, if that is known.
    """
    uploads, seen = [], Counter[str]()
    for batch, source in enumerate(sources):
        found = _without_false_senders(_read(keys, source), keys.folder.name)
        found = [replace(each, sender=sender or each.sender) for each in found]
        for each in _with_predictions(found, keys.folder.name) if keys.record.challenge else found:
            name = each.path if batch else each.name
            seen[name] += 1
            name = f"{name} ({seen[name]})" if seen[name] > 1 else name
            uploads.append(replace(each, name=name, batch=batch))
    if not uploads:
        raise ValueError(f"There are no files to grade in {', '.join(map(str, sources))}.")
    return uploads


def _read(keys: Keys, source: Path) -> list[Upload]:
    released, prefix = read_json(keys.folder.source), source.resolve().name
    uploads, indexed, form = [], dict[PurePosixPath, Sender](), keys.challenge_form
    for file, sender in _files(keys.folder, source, prediction_files.TABLES if form else ()):
        notebook, problem = None, file.problem
        try:
            if not problem and not sender and file.name.endswith(senders.GRADESCOPE_INDEX):
                indexed |= senders.read_index(file.name, file.data)
                continue
            notebook = None if problem else notebooks.read(file.data, keys.record, released)
        except ValueError as error:
            is_table = not file.name.lower().endswith((".ipynb", senders.GRADESCOPE_INDEX))
            if form and is_table and (table := prediction_files.read(file.name, file.data, form)):
                notebook = notebooks.Notebook((), [table])
            else:
                problem = str(error)
        path = f"{prefix}/{file.name}"
        uploads.append(Upload(file.name, path, 0, sender, notebook, problem, file.packed))

    def sender_by_index(each: Upload) -> Sender | None:
        # The outermost folder counts, since one inside it is the student's own.
        folders = reversed(PurePosixPath(each.name).parents)
        return next(filter(None, map(indexed.get, folders)), each.sender)

    return [replace(each, sender=sender_by_index(each)) for each in uploads]


def _with_predictions(uploads: Sequence[Upload], assignment: str) -> list[Upload]:
    """The uploads, with the tables that came together joined, and put with their notebook."""
    tables = {x.name: x.notebook.attached[0] for x in uploads if x.notebook and x.is_file_alone}
    books = {x.name for x in uploads if x.notebook and not x.is_file_alone}
    ids = prediction_files.ids_in([each.name for each in uploads], assignment)
    places = prediction_files.places(ids, books, {x for x in tables if tables[x].is_attempt})
    together = defaultdict(list)
    for each in uploads:
        together[each.sender.account if each.sender else places[each.name]].append(each)
    joined = [each for each in uploads if not each.notebook]
    for group in together.values():
        files = [each for each in group if each.is_file_alone]
        files.sort(key=lambda each: not tables[each.name].is_attempt)
        attached = [tables[each.name] for each in files]
        for each in [x for x in group if x.name in books] or files[:1]:
            notebook = replace(each.notebook, attached=attached) if each.notebook else None
            named = ids[each.name] if each.is_file_alone and not each.sender else ""
            joined.append(replace(each, notebook=notebook, named_id=named))
    return sorted(joined, key=lambda each: each.name)


def _files(
    folder: Folder, source: Path, single: Sequence[str]
) -> Iterator[tuple[downloads.ReceivedFile, Sender | None]]:
    if folder.root.resolve().is_relative_to(source.resolve()):
        raise ValueError(f"{source} holds the course itself. Put the submissions in a folder.")
    if source.resolve() in (folder.grades.resolve(), folder.grades.parent.resolve()):
        raise ValueError(f"{source} is for the results. Put the submissions in another folder.")
    # `nbgrader collect` leaves them in submitted/STUDENT/ASSIGNMENT/.
    collected = source.resolve().name == "submitted" and any(source.glob(f"*/{folder.name}/"))
    for file in downloads.files(source, single):
        student, *rest = file.name.split("/")
        if not collected:
            yield file, sender_of(file.name)
        elif rest[:1] in ([], [folder.name]) and rest[1:] not in _NBGRADERS_OWN:
            yield file, Sender("nbgrader", student, members=(Person(student),))


def _without_false_senders(uploads: Sequence[Upload], assignment: str) -> list[Upload]:
    """The uploads, with no sender where a name such as hw1_2026_10_final only looks like Canvas's.

    In a real download one account has one name, which is not the assignment's.
    """
    names = defaultdict(set)
    for sender in (each.sender for each in uploads if each.sender):
        names[sender.account].add(sender.name.casefold())

    def is_false(sender: Sender | None) -> bool:
        found = names[sender.account] if sender and sender.lms == "canvas" else set()
        return len(found) > 1 or assignment.casefold() in found

    return [replace(each, sender=None) if is_false(each.sender) else each for each in uploads]
