"""``course-eval grade``: from a heap of files to marks, feedback and a report."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from course_eval.text import listing
from course_tools import console
from course_tools.assignments import answer_keys, database
from course_tools.assignments import record as records
from course_tools.assignments.folder import Folder
from course_tools.grading.marks import credit, first_release
from course_tools.grading.marks.class_marks import mark_class
from course_tools.grading.reports import outputs, publish
from course_tools.grading.running import sandbox
from course_tools.grading.running.runner import Runner
from course_tools.grading.runs import Runs
from course_tools.grading.submissions import class_list, identity, lms, owners, roster
from course_tools.grading.submissions.collect import collect


@dataclass(frozen=True)
class Options:
    roster: Path | None = None
    id_column: str | None = None
    gradebook: Path | None = None
    column: str | None = None
    replace_marks: bool = False
    corrected_keys: bool = False
    timeout: int = 30
    memory: int = 2048
    jobs: int | None = None
    rerun: bool = False
    sandbox: bool = True


def grade(root: Path, name: str, sources: Sequence[Path], options: Options) -> None:
    folder = Folder(root, name)
    record = records.load(folder)
    with database.locked(folder):
        # 1. Read. Bad input is refused before any earlier result is touched.
        publish.require_closed(folder)
        uploads = collect(folder, record, sources)
        decisions = owners.read(folder.grades / owners.FILE, uploads)
        shares = credit.read(folder, record)
        listed = roster.open_table(options.roster, options.id_column) if options.roster else None
        column = _gradebook_column(folder, options)
        launcher = _launcher([root, *sources, options.roster, options.gradebook], options)
        first_release.migrate(folder, record)
        keys = _keys(folder, record, options)

        # 2. Run each notebook, which shows whose numbers it has.
        runs = Runs(Runner(keys, launcher), folder.runs, options.jobs, options.rerun)
        results = runs.of(uploads)
        typed = {name: result.student for name, result in results.items() if result.student}
        uploads = [replace(each, typed_id=typed.get(each.name, "")) for each in uploads]

        # 3. Find whose each file is. One that shows no id is run again, on its owner's numbers.
        sheet = column.sheet if column else None
        people = class_list.read(listed, sheet, set(typed.values()), options.id_column)
        submissions = identity.identify(uploads, people, decisions)
        numbers = {each.upload.name: each.numbers for each in submissions if not each.aside}
        unnamed = [each for each in uploads if not each.typed_id and numbers.get(each.name)]
        results |= runs.of(unnamed, numbers)

        # 4. Turn verdicts, credit and the marks entered by hand into marks.
        database.register(folder)
        marks = mark_class(folder, submissions, results, keys, shares)

        # 5. Report.
        publish.results(
            folder, record, marks, people, shares, column, replace_marks=options.replace_marks
        )


def _gradebook_column(folder: Folder, options: Options) -> lms.MarkColumn | None:
    if options.gradebook is None:
        return None
    if options.gradebook.resolve() in [(folder.grades / name).resolve() for name in outputs.TABLES]:
        raise ValueError(f"{options.gradebook} is written by this command. Give the download.")
    return lms.open_column(options.gradebook, folder.name, options.column)


def _launcher(private: Sequence[Path | None], options: Options) -> sandbox.Launcher:
    paths = [path for path in private if path]
    return sandbox.launcher(
        paths, timeout=options.timeout, memory=options.memory, sandboxed=options.sandbox
    )


def _keys(folder: Folder, record: records.Record, options: Options) -> answer_keys.Keys:
    keys = answer_keys.load(folder, record, correct=options.corrected_keys)
    if keys.corrections:
        console.say(f"Using the corrected key of {listing(keys.corrections)}.")
    if later := keys.available():
        console.say(f"A corrected key exists for {listing(later)}. --corrected-keys applies it.")
    return keys
