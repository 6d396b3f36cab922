"""``course-eval assign``: from the instructor's choices to a record and a released notebook."""

from collections.abc import Sequence
from pathlib import Path

import nbformat

from course_eval.exercises import prompts, registry
from course_eval.exercises.choice import Choice
from course_eval.exercises.function import Function
from course_eval.text import plural
from course_tools import console
from course_tools.assignments import answer_keys, database
from course_tools.assignments import record as records
from course_tools.assignments import released_notebook as template
from course_tools.assignments.folder import Folder
from course_tools.assignments.record import Item, Record, Versions
from course_tools.assignments.selection import Request, choose, copy_name
from course_tools.install_cell import CELL_ID, Package
from course_tools.storage import read_json, write


def set_assignment(root: Path, name: str, request: Request, package: Package | None = None) -> None:
    """Set the assignment, or if it exists, restore whichever of its parts are missing."""
    folder = Folder(root, name)
    if (folder.records / records.RECORD).exists():
        record = records.load(folder)
        _require_same(folder, record, choose(request, [item.id for item in record.items]).items)
        _require_same_package(folder, package)
        console.say(f"{name} has been set already, and stays as it is.")
        _keep_copies(folder, request.files, replace=False)
        known = answer_keys.load(folder, record).known
        notebook = "" if folder.source.exists() else _notebook(record, known, package)
    else:
        chosen = choose(request)
        _require_free(folder)
        record, known = records.new(name, chosen.items), dict(chosen.versions)
        notebook = _notebook(record, known, package)
        _keep_copies(folder, request.files, replace=True)
        records.save(folder, record)
    with database.locked(folder):
        if notebook:
            write(folder.source, notebook)
        released = database.register(folder)
    if not folder.release.exists():
        write(folder.release, released)
    _summarise(folder, record, known)


def _require_same(folder: Folder, record: Record, chosen: Sequence[Item]) -> None:
    """The bank may have gained versions since, which is no change in what was asked for."""

    def asked(items: Sequence[Item]) -> set[object]:
        return {(i.id, i.points, i.text, i.file and (i.version, i.fingerprint)) for i in items}

    if asked(record.items) != asked(chosen):
        raise ValueError(
            f"{folder.name} has been set already, with other questions or points. It "
            "may have gone out, so it stays as it is: choose another name. If no student has it, "
            f"you can delete records/{folder.name}, source/{folder.name} and "
            f"release/{folder.name}, and start again."
        )


def _require_same_package(folder: Folder, package: Package | None) -> None:
    if package and folder.source.exists():
        cells = {cell["id"]: "".join(cell["source"]) for cell in read_json(folder.source)["cells"]}
        if f'"{package.address}"' not in cells.get(CELL_ID, ""):
            raise ValueError(
                f"{folder.name} has been set already, without this --package. To add it, delete "
                f"source/{folder.name} and release/{folder.name}, and run this command again. "
                "The questions and numbers stay the same, so notebooks that went out still count."
            )


def _require_free(folder: Folder) -> None:
    for path in (folder.source.parent, folder.release.parent, folder.grades):
        if path.is_dir() and any(path.iterdir()):
            raise ValueError(f"{path} exists already, and stays as it is. Choose another name.")


def _keep_copies(folder: Folder, files: Sequence[Path], *, replace: bool) -> None:
    """Grading uses these copies, so the originals are free to change."""
    for number, file in enumerate(files, start=1):
        copy = folder.records / copy_name(number)
        if replace or not copy.exists():
            write(copy, file.read_bytes())
            try:
                records.own_questions(copy)
            except ValueError as error:
                raise ValueError(f"{file} must work without the files beside it. {error}") from None


def _notebook(record: Record, known: dict[str, Versions], package: Package | None) -> str:
    pools = {item.id: _pool(item, known[item.id], record) for item in record.items if item.file}
    asked = [known[item.id][item.version] for item in record.items if item.id in known]
    signatures = {each.id: each.signature for each in asked if isinstance(each, Function)}
    return str(nbformat.writes(template.notebook(record, pools, signatures, package)))


def _pool(item: Item, known: Versions, record: Record) -> str:
    students = map(records.pool_student, range(prompts.POOL))
    try:
        drawn = [registry.draw(known, item.version, each, record.occasion) for each in students]
        return prompts.pack([prompts.of(question, q) for question, q in drawn])
    except Exception as error:
        raise ValueError(f"{item.id} fails: {type(error).__name__}: {error}") from error


def _can_be_pasted(item: Item, known: Versions) -> bool:
    """Whether the solution that a lesson shows for practice answers everyone's version."""
    if item.kind == "function":
        return True
    answers = set()
    for attempt in range(20):
        question, q = registry.draw(known, item.version, "practice", attempt)
        if isinstance(question, Choice):  # the letters are shuffled, but the text is accepted too
            answers.add(question.answer(q) if callable(question.answer) else question.answer)
        else:
            answers.add(question.key(q))
        if len(answers) > 1:
            return False
    return True


def _summarise(folder: Folder, record: Record, known: dict[str, Versions]) -> None:
    numbered = list(enumerate(record.items, start=1))
    rows = [(str(number), item.id, item.kind, f"{item.points:g}") for number, item in numbered]
    console.table(("", "Question", "Kind", "Points"), rows)
    from_bank = [item for item in record.items if item.id in known and not item.file]
    if pasted := [item.id for item in from_bank if _can_be_pasted(item, known[item.id])]:
        console.say(
            f"A student could paste the lesson's practice solution for: {', '.join(pasted)}. "
            "The right answer to these is the same for everyone."
        )
    size = f"{plural(len(rows), 'question')}, {template.points_text(record.max_score)}"
    console.say(f"{size}. Hand out {folder.release.relative_to(folder.root)}")
    console.say(f"When they are in: course-eval grade {folder.name} SUBMISSIONS")
