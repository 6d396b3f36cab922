"""The way into this stage: from a class's notebooks to a verdict on each answer."""

import ast
from collections import Counter, defaultdict
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace

from course_eval.answers.record import VERSION, from_output
from course_eval.answers.snippets import ID_VARIABLE, syntax_tree
from course_eval.exercises.dice import student_key
from course_tools.assignments.answer_keys import Keys
from course_tools.grading.answers import automatic, written
from course_tools.grading.answers.evidence import Evidence, Placed, Work
from course_tools.grading.answers.notebook import Notebook
from course_tools.grading.answers.verdict import JudgedNotebook
from course_tools.grading.sandbox.batch import NO_SANDBOX, Sandbox, execute_all
from course_tools.grading.sandbox.execution import Execution

__all__ = ["Sandbox", "judge_class"]

NO_ID = "No student id is typed."


def judge_class(
    keys: Keys,
    notebooks: Mapping[str, Notebook],
    sandbox: Sandbox | None = None,
    owners: Mapping[str, str] = {},
) -> dict[str, JudgedNotebook]:
    """Each notebook's verdicts, under the name that it has in ``notebooks``.

    Only a notebook whose saved answers are not enough is run, and with no ``sandbox`` none is.
    ``owners`` has the id whose numbers count for a notebook that has no id.
    """
    ids = {name: student_key(owner) for name, owner in owners.items() if owner}
    judged, to_run = {}, {}
    for name, notebook in notebooks.items():
        work, owner = _work(keys, notebook), ids.get(name, "")
        code = {at: cell.source for at, cell in work.code.items()}
        questions = _questions(replace(work, student=work.student or owner))
        if (sandbox and sandbox.audits(keys, code)) or any(x.needs_running for x in questions):
            to_run[name] = code, owner
        else:
            judged[name] = _judge(work, questions, owner, audited=False)
    executions = execute_all(keys, to_run, sandbox) if sandbox and to_run else {}
    for name, (code, owner) in to_run.items():
        execution = executions.get(name, Execution(problem=NO_SANDBOX))
        work = _work(keys, notebooks[name], execution)
        questions = _questions(replace(work, student=work.student or owner))
        audited = bool(sandbox and sandbox.audits(keys, code))
        judged[name] = _judge(work, questions, owner, audited=audited)
    return {name: judged[name] for name in notebooks}


def _work(keys: Keys, notebook: Notebook, execution: Execution | None = None) -> Work:
    """A record that is damaged, or is another assignment's, is as good as none."""
    saved = defaultdict(list)
    for at, cell in enumerate(notebook.cells if keys.record.format > 1 else ()):
        for text in cell.records:
            with suppress(ValueError):
                for record in from_output({"version": VERSION, "records": text}):
                    if record.assignment == keys.record.occasion:
                        saved[record.question].append(Placed(record, at))
    work = Work(keys, notebook, "", saved, execution)
    return replace(work, student=_student(work))


def _student(work: Work) -> str:
    """The id that most questions were shown for, unless the notebook now sets another."""
    typed = []
    for _, each in work.statements:
        if ID_VARIABLE in each.sets and (tree := syntax_tree(each.text)[0]):
            with suppress(ValueError, TypeError, AttributeError, IndexError):
                typed.append(student_key(ast.literal_eval(tree.body[0].value))[:200])  # type: ignore[attr-defined]
    shown = Counter[str]()
    for records in work.saved.values():
        latest = max((record for record, _ in records), key=lambda record: record.counter)
        shown[latest.student] += 1
    ran = [work.execution.student] if work.execution and work.execution.student else []
    found = [*(id for id, _ in shown.most_common()), *ran]
    same = set(map(work.keys.numbers_key, typed))
    fitting = [id for id in found if work.keys.numbers_key(id) in same]
    return next(iter([*fitting, *ran, *typed, *found]), "")


def _questions(work: Work) -> list[Evidence]:
    items = enumerate(work.keys.record.items, start=1)
    return [Evidence(work, number, item) for number, item in items if item.kind != "written"]


def _judge(work: Work, questions: list[Evidence], owner: str, *, audited: bool) -> JudgedNotebook:
    keys, run = work.keys, work.execution or Execution()
    cells = list(work.notebook.cells)
    for at, outcome in run.cells.items() if not audited else ():
        cells[at] = replace(cells[at], printed=outcome.printed, error=outcome.error)
    result = JudgedNotebook(work.student, cells=tuple(cells), final=run.final)
    if run.problem and keys.record.format == 1:
        return replace(result, problem=run.problem)
    if not (work.student or owner):
        return replace(result, problem=NO_ID)
    verdicts = [automatic.verdict(each, audited=audited) for each in questions]
    for number, item in enumerate(keys.record.items, start=1):
        if item.kind == "written":  # these come last
            verdicts.append(written.verdict(keys, work.notebook, number, item))
    ids = sorted({keys.numbers_key(id): id for each in questions for id in each.ids}.values())
    doubt = f"It shows the numbers for more than one id: {' and '.join(ids[:5])}."
    return replace(result, verdicts=tuple(verdicts), id_doubt=doubt if len(ids) > 1 else "")
