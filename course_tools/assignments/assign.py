"""``course-eval assign``: from the instructor's choices to a record and a released notebook."""

import tempfile
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache, partial
from pathlib import Path

from course_eval.answers import pool
from course_eval.exercises import registry
from course_eval.exercises.variant import Shown
from course_eval.text import plural
from course_tools import console
from course_tools.assignments import challenge_set_up, lab_sheet, practice
from course_tools.assignments import record as records
from course_tools.assignments import released_notebook as template
from course_tools.assignments.folder import Folder
from course_tools.assignments.record import Item, Record, Versions
from course_tools.assignments.selection import Request, choose
from course_tools.challenges import make
from course_tools.challenges.make import NewChallenge
from course_tools.install_cell import CELL_ID, Package
from course_tools.storage import encoded, read_json
from course_tools.write_once import Contents, new_secret, write_once

LARGEST = 1_000_000
"""Bytes in a released notebook."""
_FOR_POOLS = 750_000
_WORDINGS = {"function": 1, "case": 40}
"""Fewer than usual: a function's cases serve everybody, and a case's table is large."""
_Files = dict[str, Callable[[], str | bytes]]

_NBGRADER_CONFIG = """\
c = get_config()  # noqa: F821

# These notebooks hold no solutions, so nbgrader's Generate button must keep their answer cells.
c.ClearSolutions.enabled = False
"""


def set_assignment(root: Path, name: str, request: Request, package: Package | None = None) -> None:
    """Set the assignment, or if it exists, restore whichever of its parts are missing."""
    folder = Folder(root, name)
    if request.practice and (request.challenge or request.points):
        raise ValueError(
            "A sheet for --practice has no marks, so it takes no --points or --challenge."
        )
    if not (folder.records / records.RECORD).exists():
        chosen = choose(request)  # a faulty request leaves nothing behind, not even a lock
        if request.practice:
            practice.require_public(root, request.files)
        else:
            practice.require_private(root, chosen)
    task = make.prepare(folder.records, request.challenge) if request.challenge else None
    order = _Order(folder, request, package, task)
    record = write_once(
        folder.records / records.RECORD,
        new=order.new,
        load=partial(records.load, folder),
        changes=order.changes,
        files=order.files,
        elsewhere=[folder.source.parent, folder.release.parent, folder.grades, folder.marks],
    )
    if record.practice:
        practice.remember(root, request.files)
        console.say(
            f"Hand out the folder {folder.shown(folder.release.parent)}. Its notebook checks "
            "each answer at once, so there is nothing to grade."
        )
        return
    if task:
        challenge_set_up.settle_baselines(folder, task)
    _summarise(folder, record)


@dataclass(frozen=True)
class _Order:
    """What one command asks for, in the steps that `write_once` takes."""

    folder: Folder
    request: Request
    package: Package | None
    task: NewChallenge | None

    def new(self) -> Record:
        chosen, name, secret = choose(self.request), self.folder.name, new_secret()
        for file in self.request.files:
            _require_alone(file)
        record = Record(name, records.occasion_of(name, secret), chosen.items, secret)
        if self.request.practice:
            return replace(record, practice=True)
        pools = _pools(record, chosen.versions)
        if not self.task:
            return replace(record, pools=pools)
        forms = {id: pool.pack([form]) for id, form in self.task.forms().items()}
        settings = self.task.settings | {"validation": self.task.first_on_validation()}
        return replace(record, pools=forms | pools, challenge=settings)

    def changes(self, record: Record) -> str:
        """The bank may have gained versions since, which is no change in what was asked for."""

        def asked(items: Sequence[Item]) -> dict[str, object]:
            return {i.id: (i.points, i.text, i.file and (i.title, i.fingerprint)) for i in items}

        folder, before = self.folder, asked(record.items)
        if record.practice != self.request.practice:
            return "--practice" if record.practice else "marks"
        now = asked(choose(self.request, before).items)
        if changed := [id for id in before | now if before.get(id) != now.get(id)]:
            return f"other questions, wording or points ({', '.join(changed)})"
        if self.task and not self.task.settings.items() <= record.challenge.items():
            return f"other data, options for the challenge, or records/{make.SECRET}"
        for name, file in self.request.copies.items():
            copy = folder.records / name
            if copy.exists() and copy.read_bytes().splitlines() != file.read_bytes().splitlines():
                return f"another text of {file} (its copy is {folder.shown(copy)})"
        if self.package and folder.source.exists():
            cells = {x["id"]: "".join(x["source"]) for x in read_json(folder.source)["cells"]}
            if f'"{self.package.address}"' not in cells.get(CELL_ID, ""):
                raise ValueError(
                    f"{folder.name} has been set already, without this --package. To add it, "
                    f"delete source/{folder.name} and release/{folder.name}, and run this command "
                    "again. The questions and numbers stay the same, so notebooks that went out "
                    "still count."
                )
        return ""

    def files(self, record: Record) -> Contents:
        folder, own = self.folder, self.request.copies
        if record.practice and len({file.name for file in own.values()}) < len(own):
            raise ValueError(
                "Two files of questions have one name, and go in one folder. Rename one."
            )
        kept: _Files = {records.RECORD: record.to_json}
        kept |= {name: file.read_bytes for name, file in own.items()}
        given: _Files = {folder.source.name: cache(lambda: self._notebook(record))}
        if record.practice:
            given |= {file.name: file.read_bytes for file in own.values()}
        if self.task:
            kept |= self.task.for_records()
            given |= self.task.for_students()
        files = {folder.records / name: content for name, content in kept.items()}
        for notebook in (folder.source, folder.release):
            files |= {notebook.with_name(name): content for name, content in given.items()}
        return files | {folder.root / "nbgrader_config.py": lambda: _NBGRADER_CONFIG}

    def _notebook(self, record: Record) -> bytes:
        for path in filter(Path.exists, (self.folder.source, self.folder.release)):
            return path.read_bytes()
        chosen = choose(self.request, [item.id for item in record.items])
        if record.practice:
            text = lab_sheet.notebook(record, chosen, self.request.copies, self.package)
        else:
            task = self.task
            hidden = challenge_set_up.with_earlier_baselines(self.folder, task) if task else None
            text = template.notebook(record, chosen, self.package, hidden)
        if len(data := encoded(text)) >= LARGEST:
            raise ValueError(f"The notebook would be over {LARGEST:,} bytes. Set less text.")
        return data


def _require_alone(file: Path) -> None:
    """Grading uses a copy, so that the original is free to change."""
    with tempfile.TemporaryDirectory() as elsewhere:
        copy = Path(elsewhere, file.name)
        copy.write_bytes(file.read_bytes())
        try:
            records.own_questions(copy)
        except ValueError as error:
            raise ValueError(f"{file} must work without the files beside it. {error}") from None


def _pools(record: Record, versions: Mapping[str, Versions]) -> dict[str, str]:
    """Each question's wordings. The largest pool is halved until they all fit in a notebook."""
    asked = [item for item in record.items if item.is_drawn]
    steps = console.progress(asked, len(asked), "Drawing") if len(asked) > 20 else asked
    wordings = {item.id: _wordings(record, item, versions[item.id]) for item in steps}
    pools = {id: _packed(id, each) for id, each in wordings.items()}
    while sum(map(len, pools.values())) > _FOR_POOLS:
        id = max(pools, key=lambda id: len(pools[id]))
        if len(wordings[id]) == 1:
            raise ValueError(
                f"The notebook would be over {LARGEST:,} bytes, of which {id} takes "
                f"{len(pools[id]):,}. Give it fewer or smaller cases, or set fewer questions."
            )
        wordings[id] = wordings[id][: len(wordings[id]) // 2]
        pools[id] = _packed(id, wordings[id])
    return pools


def _wordings(record: Record, item: Item, known: Versions) -> list[Shown]:
    positions = range(_WORDINGS.get(item.kind, pool.MOST_WORDINGS))
    try:
        return [record.draw(item, known, item.version, f"pool-{at}").shown for at in positions]
    except Exception as error:
        raise ValueError(f"{item.id} fails: {type(error).__name__}: {error}") from error


def _packed(id: str, wordings: Sequence[Shown]) -> str:
    try:
        return pool.pack(wordings)
    except ValueError as error:
        raise ValueError(f"{id} cannot go out: {error}") from None


def _can_be_pasted(item: Item) -> bool:
    """Whether the solution that a lesson shows for practice answers everyone's version."""
    if item.kind in _WORDINGS:
        return item.kind == "function"
    answers = set()
    for attempt in range(20):
        drawn = registry.variant(registry.versions(item.id), item.version, "practice", attempt)
        options = drawn.shown.options  # their letters are shuffled, but the text is accepted too
        answers.add(options[ord(drawn.key) - ord("a")] if options else drawn.key)
        if len(answers) > 1:
            return False
    return True


def _summarise(folder: Folder, record: Record) -> None:
    numbered = enumerate(record.items, start=1)
    rows = [(str(number), item.id, item.kind, f"{item.points:g}") for number, item in numbered]
    console.table(("", "Question", "Kind", "Points"), rows)
    from_bank = [item for item in record.items if item.is_drawn and not item.file]
    if pasted := [item.id for item in from_bank if _can_be_pasted(item)]:
        console.say(
            f"A student could paste the lesson's practice solution for: {', '.join(pasted)}. "
            "The right answer to these is the same for everyone."
        )
    size = f"{plural(len(rows), 'question')}, {records.points_text(record.max_score)}"
    release = folder.release.parent if record.challenge else folder.release
    private = "records" if record.challenge else f"records/{folder.name}"
    console.say(f"{size}. Hand out {folder.shown(release)}")
    console.say(f"Back up {private}, and keep it from students: it has the keys.")
    console.say(f"When they are in: course-eval grade {folder.name} SUBMISSIONS")
