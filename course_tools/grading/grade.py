"""``course-eval grade``: from a heap of files to marks, feedback and a report."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from course_eval.text import listing
from course_tools import console
from course_tools.assignments import answer_keys
from course_tools.assignments import record as records
from course_tools.assignments.folder import Folder
from course_tools.grading.answers.judge import judge_class
from course_tools.grading.marks import credit, history
from course_tools.grading.marks.class_marks import mark_class
from course_tools.grading.reports import mistakes, outputs, publish
from course_tools.grading.sandbox.batch import Sandbox
from course_tools.grading.submissions import class_list, identity, lms, owners, roster
from course_tools.grading.submissions.collect import collect
from course_tools.migrate.marks import carry_over
from course_tools.migrate.notes import first_doubt
from course_tools.write_once import locked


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
    record = records.load_for_marks(folder)
    with locked(folder.records.parent):
        # 1. Read. Bad input is refused before any earlier result is touched.
        publish.require_closed(folder)
        keys = answer_keys.load(folder, record)
        uploads = collect(keys, sources)
        decisions = owners.read(folder.grades / owners.FILE, uploads)
        shares = credit.read(folder, record)
        listed = roster.open_table(options.roster, options.id_column) if options.roster else None
        column = _gradebook_column(folder, options)
        keys = keys.corrected() if options.corrected_keys else keys
        if keys.corrections:
            console.say(f"Using the corrected key of {listing(keys.corrections)}.")
        if later := listing(keys.available()):
            console.say(f"A corrected key exists for {later}. --corrected-keys applies it.")

        # 2. Judge each notebook, which shows whose numbers it has.
        sandbox = _sandbox(folder, sources, options)
        notebooks = {each.name: each.notebook for each in uploads if each.notebook}
        results = judge_class(keys, notebooks, sandbox, first_doubt=first_doubt)
        typed = {name: result.student for name, result in results.items() if result.student}
        uploads = [replace(each, typed_id=typed.get(each.name, "")) for each in uploads]

        # 3. Find whose each file is. One with no id is judged again, on its owner's numbers.
        sheet = column.sheet if column else None
        ids = {each.typed_id or each.named_id for each in uploads} - {""}
        people = class_list.read(listed, sheet, ids, options.id_column)
        submissions = identity.identify(uploads, people, decisions)
        numbers = {each.upload.name: each.numbers for each in submissions if not each.aside}
        unnamed = {x: notebooks[x] for x in notebooks if x not in typed and numbers.get(x)}
        results |= judge_class(keys, unnamed, sandbox, numbers, first_doubt)

        # 4. Turn verdicts, credit and the marks entered by hand into marks.
        carry_over(folder, record, submissions, results)
        marks = mark_class(submissions, results, keys, shares)
        for note in marks.notes:
            console.say(note)

        # 5. Report. Only then is the run remembered, so that no change goes unreported.
        publish.results(keys, marks, people, shares, column, replace_marks=options.replace_marks)
        history.save(folder, marks.history)


def offer_shares(root: Path, name: str) -> None:
    """Lists a new assignment's mistakes, so that their shares can be set before any work is in."""
    folder = Folder(root, name)
    if (record := records.load(folder)).practice:
        return
    keys = answer_keys.load(folder, record, labels=False)
    with locked(folder.records.parent):
        if path := mistakes.offer(keys):
            shown = folder.shown(path)
            console.say(f"To give credit for a mistake, now or later, fill in its share in {shown}")


def _gradebook_column(folder: Folder, options: Options) -> lms.MarkColumn | None:
    if options.gradebook is None:
        return None
    if options.gradebook.resolve() in [(folder.grades / name).resolve() for name in outputs.TABLES]:
        raise ValueError(f"{options.gradebook} is written by this command. Give the download.")
    return lms.open_column(options.gradebook, folder.name, options.column)


def _sandbox(folder: Folder, sources: Sequence[Path], options: Options) -> Sandbox:
    return Sandbox(
        cache=folder.records / "runs",
        private=tuple(filter(None, [folder.root, *sources, options.roster, options.gradebook])),
        timeout=options.timeout,
        memory=options.memory,
        jobs=options.jobs,
        protected=options.sandbox,
        audit=options.rerun,
    )
