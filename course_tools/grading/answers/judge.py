"""The way into this stage: from a class's notebooks to a verdict on each answer."""

from collections.abc import Mapping
from dataclasses import replace

from course_eval.exercises.dice import student_key
from course_tools.assignments.answer_keys import Keys
from course_tools.grading.answers import automatic, holds, written
from course_tools.grading.answers.evidence import Evidence, Work
from course_tools.grading.answers.notebook import Notebook
from course_tools.grading.answers.verdict import JudgedNotebook
from course_tools.grading.sandbox.batch import Sandbox, execute_all
from course_tools.grading.sandbox.execution import Execution

NO_SANDBOX = "There is no sandbox here to run it in."
NO_ID = "No student id is typed."


def judge_class(
    keys: Keys,
    notebooks: Mapping[str, Notebook],
    sandbox: Sandbox | None = None,
    owners: Mapping[str, str] = {},
    first_doubt: holds.Rules = holds.first_doubt,
) -> dict[str, JudgedNotebook]:
    """Each notebook's verdicts, under the name that it has in ``notebooks``.

    Only a notebook whose saved answers are not enough is run, and with no ``sandbox`` none is.
    ``owners`` has the id whose numbers count for a notebook that has no id.
    """
    if keys.hidden:
        keys.hidden.prepare(x for each in notebooks.values() for x in each.predictions)
    judged, to_run = {}, {}
    for name, notebook in notebooks.items():
        owner = student_key(owners[name]) if owners.get(name) else ""
        code = {at: cell.source for at, cell in notebook.code.items()}
        work = Work(keys, notebook, owner, bool(sandbox and code and sandbox.audits(keys, code)))
        questions = work.questions()
        if work.audited or any(each.needs_running for each in questions):
            to_run[name] = replace(work), code  # a copy, which has not unpacked the records
        else:
            judged[name] = _judged(work, questions, first_doubt)
    requests = {name: (code, work.owner) for name, (work, code) in to_run.items()}
    executions = execute_all(keys, requests, sandbox) if sandbox and requests else {}
    for name, (waiting, _) in to_run.items():
        work = replace(waiting, execution=executions.get(name, Execution(problem=NO_SANDBOX)))
        judged[name] = _judged(work, work.questions(), first_doubt)
    return {name: judged[name] for name in notebooks}


def _judged(work: Work, questions: list[Evidence], first_doubt: holds.Rules) -> JudgedNotebook:
    keys, run = work.keys, work.execution or Execution()
    result = JudgedNotebook(work.own_id, cells=tuple(work.notebook.cells), final=run.final)
    if run.problem and not keys.record.saves_answers:
        return replace(result, problem=run.problem)
    if not work.student:
        return replace(result, problem=NO_ID)
    verdicts = [automatic.verdict(each, first_doubt) for each in questions]
    for number, item in enumerate(keys.record.items, start=1):
        if item.kind == "written":  # these come last
            verdicts.append(written.verdict(keys, work.notebook, number, item))
    ids = sorted({keys.numbers_key(id): id for each in questions for id in each.ids}.values())
    doubt = f"It shows the numbers for more than one id: {' and '.join(ids[:5])}."
    return replace(result, verdicts=tuple(verdicts), id_doubt=doubt if len(ids) > 1 else "")
