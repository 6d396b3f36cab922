"""Gives each answer its verdict. This happens outside the sandbox, from reported values alone."""

import ast
import re
from dataclasses import replace

from course_eval.exercises.question import NEXT_STEP
from course_tools.assignments.record import Item
from course_tools.grading.answers.notebook import Cell, Notebook
from course_tools.grading.answers.verdict import BY_HAND, Verdict
from course_tools.grading.running import holds
from course_tools.grading.running.evidence import Evidence
from course_tools.storage import digest


def automatic(evidence: Evidence) -> Verdict:
    question, q = evidence.question, evidence.q
    cells = evidence.attempts
    code = "\n\n".join(evidence.notebook.cells[at].source for at in cells)
    verdict = Verdict(evidence.item, "failed", code, "", question.prompt(q), question.worked(q))
    try:
        verdict = _held(_judged(verdict, evidence), evidence)
    except Exception as error:  # a forged reply, or a value that the question did not foresee
        held = f"could not be judged ({type(error).__name__})"
        verdict = replace(verdict, held=held, cells=tuple(cells))
        verdict = replace(verdict, fingerprint=digest([evidence.student, code.split()]))
    return replace(verdict, release_fingerprint=_release_fingerprint(evidence, verdict.prompt))


def _judged(verdict: Verdict, evidence: Evidence) -> Verdict:
    answer = evidence.answer
    feedback = answer.feedback
    if feedback.status == "blank":
        steps = [*(evidence.run.steps.get(at) for at in evidence.attempts), evidence.look]
        error = next((step.error for step in steps if step and step.error), "")
        return replace(
            verdict,
            outcome="failed" if error else "blank",
            detail=error[:1_000],
            fingerprint=digest([evidence.student, verdict.answer.split()]),
            cells=tuple(evidence.attempts),
        )
    is_function = evidence.item.kind == "function"
    return replace(
        verdict,
        outcome=feedback.status,
        answer=answer.text,
        fingerprint=digest(
            [evidence.student, answer.observation, answer.text.split() * is_function]
        ),
        # The advice to try again suits practice, and not a marked assignment.
        message=feedback.message.replace(NEXT_STEP, "").strip(),
        detail=feedback.detail or ("" if is_function else f"Your answer: {answer.text}"),
        mistake=feedback.mistake,
        summary=feedback.summary,
        edge_case_only=is_function and feedback.summary.startswith("Fails only on an edge"),
        cells=answer.cells,
    )


def _held(verdict: Verdict, evidence: Evidence) -> Verdict:
    rivals = {x.feedback.mistake or "" for x in evidence.rivals if not x.feedback.correct}
    if verdict.outcome != "right":
        verdict = replace(verdict, rival_mistakes=tuple(sorted(rivals - {verdict.mistake or ""})))
    if doubt := holds.first_doubt(evidence):
        return replace(
            verdict,
            held=doubt.reason,
            cells=tuple(sorted({*verdict.cells, *doubt.cells})),
            # A person who marks this chooses between the values, so the mark rests on both.
            fingerprint=digest([verdict.fingerprint, doubt.other])
            if doubt.other
            else verdict.fingerprint,
        )
    return verdict


def _release_fingerprint(evidence: Evidence, prompt: str) -> str:
    cells, assigned = evidence.notebook.code, evidence.run.assigned[evidence.number]
    own = [
        cell.source
        for at, cell in cells.items()
        if cell.own and (cell.origin == f"answer-{evidence.number}" or at in assigned)
    ]
    lines = "\n\n".join(own).split("\n")
    source = "\n".join(x for x in lines if not x.startswith("assignment.confirm(")).strip()
    value = evidence.run.variables[evidence.number].seen.get("value")
    return digest([source, None if evidence.item.kind == "function" else value, prompt])


def written(notebook: Notebook, number: int, item: Item) -> Verdict:
    """The answer is its own cell, and any prose that was added under the question's heading."""
    cells = tuple(
        at
        for at, cell in enumerate(notebook.cells)
        if cell.own
        and (cell.origin == f"answer-{number}" or (cell.under == number and _is_prose(cell)))
    )
    text = "\n\n".join(notebook.cells[at].source for at in cells).strip()
    mark = digest(text)
    verdict = Verdict(item, "blank", text, mark, item.text, cells=cells, release_fingerprint=mark)
    return replace(verdict, outcome="written", held=BY_HAND) if text else verdict


def _is_prose(cell: Cell) -> bool:
    """Not so for working, or for an old attempt at another question that is kept as text."""
    if "assignment.confirm(" in cell.source:
        return False
    try:
        body = ast.parse(re.sub(r"(?m)^[%!].*", "pass", cell.source)).body
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return True
    if cell.kind != "code":
        return not any(isinstance(x, ast.Assign | ast.FunctionDef) for x in body)
    return all(isinstance(x, ast.Expr) and isinstance(x.value, ast.Constant) for x in body)
