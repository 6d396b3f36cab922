"""``course-eval assign``: from the instructor's choices to a record and a released notebook."""

import tempfile
from collections.abc import Callable, Sequence
from dataclasses import replace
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
from course_tools.assignments.selection import Request, Selection, choose, copy_name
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
    record = write_once(
        folder.records / records.RECORD,
        new=partial(_new, folder, request, task),
        load=partial(records.load, folder),
        changes=partial(_changes, folder, request, package, task),
        files=partial(_files, folder, request, package, task),
        elsewhere=[
            folder.source.parent,
            folder.release.parent,
            folder.grades,
            root / "marks" / name,
        ],
    )
    if record.practice:
        practice.remember(root, request.files)
        console.say(
            f"Hand out the folder {folder.release.parent.relative_to(root)}. Its notebook checks "
            "each answer at once, so there is nothing to grade."
        )
        return
    if task:
        challenge_set_up.settle_baselines(folder, task)
    _summarise(folder, record)


def _new(folder: Folder, request: Request, task: NewChallenge | None) -> Record:
    chosen, secret = choose(request), new_secret()
    for file in request.files:
        _require_alone(file)
    occasion = records.occasion_of(folder.name, secret)
    record = Record(folder.name, occasion, chosen.items, secret=secret, practice=request.practice)
    if request.practice:
        return record
    record = replace(record, pools=_pools(record, chosen))
    if not task:
        return record
    forms = {id: pool.pack([form]) for id, form in task.forms().items()}
    settings = task.settings | {"validation": task.first_on_validation()}
    return replace(record, pools=forms | dict(record.pools), challenge=settings)


def _require_alone(file: Path) -> None:
    """Grading uses a copy, so that the original is free to change."""
    with tempfile.TemporaryDirectory() as elsewhere:
        copy = Path(elsewhere, file.name)
        copy.write_bytes(file.read_bytes())
        try:
            records.own_questions(copy)
        except ValueError as error:
            raise ValueError(f"{file} must work without the files beside it. {error}") from None


def _pools(record: Record, chosen: Selection) -> dict[str, str]:
    """Each question's wordings. The largest pool is halved until they all fit in a notebook."""
    asked = [item for item in record.items if item.is_drawn]
    steps = console.progress(asked, len(asked), "Drawing") if len(asked) > 20 else asked
    wordings = {item.id: _wordings(record, item, chosen.versions[item.id]) for item in steps}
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


def _changes(
    folder: Folder,
    request: Request,
    package: Package | None,
    task: NewChallenge | None,
    record: Record,
) -> str:
    """The bank may have gained versions since, which is no change in what was asked for."""

    def asked(items: Sequence[Item]) -> dict[str, object]:
        return {i.id: (i.points, i.text, i.file and (i.title, i.fingerprint)) for i in items}

    if record.practice != request.practice:
        return "--practice" if record.practice else "marks"
    before = asked(record.items)
    now = asked(choose(request, before).items)
    if changed := [id for id in before | now if before.get(id) != now.get(id)]:
        return f"other questions, wording or points ({', '.join(changed)})"
    if task and not task.settings.items() <= record.challenge.items():
        return f"other data, options for the challenge, or records/{make.SECRET}"
    for number, file in enumerate(request.files, start=1):
        copy = folder.records / copy_name(number)
        if copy.exists() and copy.read_bytes().splitlines() != file.read_bytes().splitlines():
            return f"another text of {file} (its copy is {copy.relative_to(folder.root)})"
    if package and folder.source.exists():
        cells = {cell["id"]: "".join(cell["source"]) for cell in read_json(folder.source)["cells"]}
        if f'"{package.address}"' not in cells.get(CELL_ID, ""):
            raise ValueError(
                f"{folder.name} has been set already, without this --package. To add it, delete "
                f"source/{folder.name} and release/{folder.name}, and run this command again. "
                "The questions and numbers stay the same, so notebooks that went out still count."
            )
    return ""


def _files(
    folder: Folder,
    request: Request,
    package: Package | None,
    task: NewChallenge | None,
    record: Record,
) -> Contents:
    own = {copy_name(number): file for number, file in enumerate(request.files, start=1)}
    beside = {file.name: file.read_bytes for file in request.files if record.practice}
    if record.practice and len(beside) < len(own):
        raise ValueError("Two files of questions have one name, and go in one folder. Rename one.")

    @cache
    def notebook() -> bytes:
        for path in (folder.source, folder.release):
            if path.exists():
                return path.read_bytes()
        chosen = choose(request, [item.id for item in record.items])
        if record.practice:
            text = lab_sheet.notebook(record, chosen, {x: own[x].name for x in own}, package)
        else:
            hidden = challenge_set_up.with_earlier_baselines(folder, task) if task else None
            text = template.notebook(record, chosen, package, hidden)
        if len(data := encoded(text)) >= LARGEST:
            raise ValueError(f"The notebook would be over {LARGEST:,} bytes. Set less text.")
        return data

    files: dict[Path, Callable[[], str | bytes]] = {
        folder.records / records.RECORD: record.to_json,
        folder.source: notebook,
        folder.release: notebook,
        folder.root / "nbgrader_config.py": lambda: _NBGRADER_CONFIG,
    }
    kept: dict[str, Callable[[], str | bytes]] = {x: file.read_bytes for x, file in own.items()}
    given: dict[str, Callable[[], str | bytes]] = {
        **beside,
        **(task.for_students() if task else {}),
    }
    for name, content in (kept | (task.for_records() if task else {})).items():
        files[folder.records / name] = content
    for name, content in given.items():
        files |= dict.fromkeys(
            (x.with_name(name) for x in (folder.source, folder.release)), content
        )
    return files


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
    console.say(f"{size}. Hand out {release.relative_to(folder.root)}")
    console.say(f"Back up {private}, and keep it from students: it has the keys.")
    console.say(f"When they are in: course-eval grade {folder.name} SUBMISSIONS")
