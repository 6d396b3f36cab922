"""Gives a number, a choice, a function or a challenge's answer its verdict, from records alone."""

from dataclasses import replace

from course_eval.exercises.question import NEXT_STEP
from course_tools.challenges.scoring import Accepted
from course_tools.grading.answers import holds
from course_tools.grading.answers.evidence import Candidate, Evidence
from course_tools.grading.answers.verdict import Verdict
from course_tools.storage import digest


def verdict(e: Evidence, first_doubt: holds.Rules) -> Verdict:
    try:
        return _held(e, first_doubt(e))
    except Exception as error:  # a value that the question did not foresee
        held = f"could not be judged ({type(error).__name__}: {str(error)[:100]})"
        return replace(_blank(e), outcome="failed", held=held)


def _held(e: Evidence, doubt: holds.Doubt | None) -> Verdict:
    found = _judged(e, e.values[0]) if e.values else _blank(e)
    if found.outcome != "right":
        rivals = {x.feedback.mistake or "" for x in e.values[1:] if not x.feedback.correct}
        found = replace(found, rival_mistakes=tuple(sorted(rivals - {found.mistake or ""})))
    if doubt is None:
        return found
    others = tuple(_judged(e, each) for each in doubt.others)
    # A person who marks this weighs all that is in sight, so the mark rests on it all.
    unseen = set(doubt.cells) - (set() if e.values else e.related)
    rest = [e.work.notebook.cells[at].source.split() for at in sorted(unseen)]
    rest += [[each.fingerprint] for each in others]
    cells = {*found.cells, *doubt.cells, *(at for each in others for at in each.cells)}
    return replace(
        found,
        held=doubt.reason.rstrip("."),
        others=others,
        cells=tuple(sorted(cells)),
        fingerprint=digest([found.fingerprint, rest]) if rest else found.fingerprint,
    )


def _asked(e: Evidence, student: str, answer: str, identity: object) -> Verdict:
    """The part of a verdict that the question gives. ``identity`` is equal for equal answers."""
    asked = e.asked(student)
    prompt = asked.shown.prompt
    # Wordings that were not stored may be improved by a later release.
    numbers = student if e.work.keys.record.draws_by_id else asked.shown.numbers
    fingerprint = digest([numbers, identity])
    return Verdict(e.item, "blank", answer, fingerprint, prompt, asked.solution, student=student)


def _blank(e: Evidence) -> Verdict:
    code = "\n\n".join(e.work.code[at].source for at in sorted(e.related))
    run = e.work.execution if e.needs_running else None
    cells = run.cells if run and run.cells else e.work.code
    error = next((cells[at].error for at in e.attempts if cells[at].error), "")
    return replace(
        _asked(e, e.work.student, code, code.split()),
        outcome="failed" if error else "blank",
        detail=error[:1_000],
        cells=tuple(sorted(e.related)),
    )


def _judged(e: Evidence, candidate: Candidate) -> Verdict:
    feedback, text = candidate.feedback, holds.as_text(candidate)
    is_function = candidate.observed["form"] == "outputs"
    results = candidate.observed["value"]
    cells = {e.work.places.get(x.parsed) for x in candidate.source if not x.confirms}
    cells.add(candidate.cell if candidate.record.call == "confirm" else None)
    return replace(
        _asked(e, candidate.student, text, [results, text.split() if is_function else []]),
        outcome="accepted" if isinstance(feedback, Accepted) else feedback.status,
        share=candidate.share,
        # The advice to try again suits practice, and not a marked assignment.
        message=feedback.message.replace(NEXT_STEP, "").strip(),
        detail=feedback.detail
        or ("" if is_function or not e.item.is_drawn else f"Your answer: {text}"),
        mistake=feedback.mistake,
        summary=feedback.summary,
        cells=tuple(sorted(at for at in cells if at is not None)),
        observed=candidate.observed,
        origin=holds.origin(candidate, e.item.variable),
    )
