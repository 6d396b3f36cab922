"""The doubts that leave an answer to a person. None of them can earn a mark."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache

from course_eval.answers.libraries import BANK, scorers_called
from course_eval.exercises.variant import Variant
from course_tools.grading.answers.evidence import FILE, Candidate, Evidence
from course_tools.grading.sandbox.execution import SANDBOX

_LACKS = ("ModuleNotFoundError", "ImportError", "FileNotFoundError")
"""What a function raises for want of something that the student's machine may have had."""
_WHEN_RUN = "is not right when the notebook is run"


@dataclass(frozen=True)
class Doubt:
    reason: str
    """Follows the question's name and a colon."""
    cells: Sequence[int] = ()
    others: Sequence[Candidate] = ()
    """Each other value in sight, or the same one on another id's numbers."""


Rules = Callable[[Evidence], Doubt | None]


def first_doubt(e: Evidence) -> Doubt | None:
    if not e.item.is_drawn:
        return _of_predictions(e) if e.item.kind == "predictions" else _of_forecast(e)
    problem = e.work.execution.problem if e.work.execution else ""
    if problem and e.needs_running:
        return Doubt(f"has no saved answer, and the notebook was not run. {problem}")
    if problem and e.work.audited and e.values:
        return Doubt(f"could not be audited. {problem}")
    if not e.values:
        return in_text(e) or lost(e, failing(e))
    if doubt := of_any_value(e):
        return doubt
    if e.needs_running:
        return rival(e) or _unsure_run(e)
    return _edited(e) or rival(e) or (_audit(e) if e.work.audited else None)


def of_any_value(e: Evidence) -> Doubt | None:
    """The first doubt that does not depend on whether the value was saved or came from a run."""
    return _other_id(e) or _earlier_id(e) or _borrowed(e, e.values[0])


def origin(candidate: Candidate, variable: str) -> str:
    """Where a value is from, in words."""
    record = candidate.record
    if record.kernel == FILE:
        return f"in {record.source[0]}"
    names = {"confirm": "confirmed", "listed": "in the closing list", "variable": f"in {variable}"}
    return names[record.call] + (" when it is run" if record.kernel == SANDBOX else "")


def as_text(candidate: Candidate) -> str:
    """The value, or the code of a function with the helpers that it uses."""
    form, value = candidate.observed["form"], candidate.observed["value"]
    if form in ("labels", "fault"):
        return "predictions" if form == "labels" else "an answer that cannot be read"
    if form == "outputs":
        code = [x.text for x in candidate.source if x.sets or x.alters or not x.confirms]
        return "\n".join(code or candidate.record.source).strip() or "a function"
    return f"a {value}" if form == "other" else repr(value)[:200].removesuffix(".0")


def _named(e: Evidence, candidate: Candidate) -> str:
    text = "a function" if candidate.observed["form"] == "outputs" else as_text(candidate)[:50]
    mark = "right" if candidate.feedback.correct else "not right"
    if e.item.kind == "predictions":
        mark = candidate.feedback.detail or f"worth {round(candidate.share * e.item.points, 2):g}"
    return f"{text} ({mark}) {origin(candidate, e.item.variable)}"


def _two_values(e: Evidence, other: Candidate, more: str = "") -> Doubt:
    return Doubt(f"has {_named(e, e.values[0])}, but {_named(e, other)}{more}", others=[other])


def _of_predictions(e: Evidence) -> Doubt | None:
    """They may be a week's work, so none gets 0 for a lost row or a file that went astray."""
    if not e.values:
        return Doubt("has none saved in the notebook, and no file of them was found", e.attempts)
    answer, *others = e.values
    if not answer.feedback.correct:
        where = origin(answer, e.item.variable)
        return Doubt(f"the answer {where} cannot be read. {answer.feedback.detail}")
    for other in others:
        # A variable that cannot be read has been used again, as for the validation set.
        may_be_better = answer.share < 1 and other.record.call != "variable"
        if other.share != answer.share if other.feedback.correct else may_be_better:
            return _two_values(e, other)
    return None if answer.record.kernel == FILE else _edited(e)


def _of_forecast(e: Evidence) -> Doubt | None:
    """Any interval earns its points, so it waits for a marker only if it would lose some."""
    if not e.item.points or (e.values and e.values[0].feedback.correct):
        return None
    if e.values:
        return _edited(e) or rival(e)
    return Doubt("has code, but no saved answer", e.attempts) if e.answering else in_text(e)


def _on_numbers_of(e: Evidence, ids: Sequence[str]) -> list[Candidate]:
    return [e.judged(e.values[0].record, e.values[0].cell, id) for id in ids[:5]]


def _other_id(e: Evidence) -> Doubt | None:
    own, *others = e.ids
    reason = f"was answered with the numbers for {own}, but the notebook also has the id"
    return Doubt(f"{reason} {others[0]}", others=_on_numbers_of(e, others)) if others else None


def _earlier_id(e: Evidence) -> Doubt | None:
    answer = e.values[0]
    ids = [] if answer.feedback.correct else answer.record.earlier_ids
    for other in _on_numbers_of(e, ids):
        if other.feedback.correct:
            reason = f"is right for the numbers of {other.student}"
            return Doubt(f"{reason}, for which it was first confirmed", others=[other])
    return None


def _borrowed(e: Evidence, candidate: Candidate) -> Doubt | None:
    """A function calls a library's scoring functions, where the model answer does not."""
    record, variant = candidate.record, candidate.asked.variant
    if not (record.libraries and e.item.kind == "function" and isinstance(variant, Variant)):
        return None
    called = set(record.libraries) - _allowed(variant)
    libraries = sorted({name.partition(".")[0][:20] for name in called})
    return Doubt(f"hands the work to {' and '.join(libraries[:4])}") if libraries else None


@cache
def _allowed(variant: Variant) -> set[str]:
    with scorers_called() as called:
        variant.shown.observe(variant.key)
    return {name for name in called if not name.startswith(BANK)}


def _edited(e: Evidence) -> Doubt | None:
    answer = e.values[0]
    if cells := e.changed(answer):
        return Doubt(f"has {_named(e, answer)}, but its code was changed after that", cells)
    listed_after = any(each.record.call != "confirm" for each in e.values)
    wiped = [
        at
        for at, each in (() if listed_after else e.work.statements)
        if each.is_confirming(e.number) and at in e.answering and not e.work.code[at].has_run
    ]
    if cells := [*e.unrecorded, *wiped]:
        reason = f"has {_named(e, answer)}, and other code for it whose result was not saved"
        return Doubt(reason, cells)
    return None


def rival(e: Evidence) -> Doubt | None:
    answer, *others = e.values
    for other in others:
        if other.feedback.correct != answer.feedback.correct:
            when = "" if other.record.kernel == answer.record.kernel else ", in another session"
            return _two_values(e, other, when)
    return None


def _audit(e: Evidence) -> Doubt | None:
    answer = e.values[0]
    if not e.executed:
        reason = f"has {_named(e, answer)}, but no answer when it is run{_own_error(e)}"
        return Doubt(reason, e.attempts) if answer.feedback.correct else None
    again = e.executed[0]
    if again.feedback.correct != answer.feedback.correct:
        return _two_values(e, again, _own_error(e))
    if again.feedback.correct and again.observed["form"] == "outputs":
        outputs = again.record.observed["value"][len(again.observed["value"]) :]
        for asked in e.work.keys.unshipped(e.item):
            size = len(asked.shown.cases)
            if not asked.judge({"form": "outputs", "value": outputs[:size]}).correct:
                return Doubt("is right on the cases that were handed out, but not on others")
            outputs = outputs[size:]
    return _borrowed(e, again)


def _unsure_run(e: Evidence) -> Doubt | None:
    """A wrong value is final only if the student cannot have had another."""
    if e.values[0].feedback.correct or not (run := e.work.execution):
        return None
    if doubt := spoilt_run(e, failing(e), has_every_name=False) or set_twice(e):
        return doubt
    for at in sorted(e.related):
        saved = "".join(e.work.code[at].printed.split())[:1_000]
        if not "".join(run.cells[at].printed.split()).startswith(saved):
            return Doubt(f"{_WHEN_RUN}, but a cell's saved output is not what it gives now", [at])
    return None


def spoilt_run(e: Evidence, errors: Sequence[int], *, has_every_name: bool) -> Doubt | None:
    """These cells failed, or a function lacked something, so the run may be what is wrong."""
    if errors:
        own = _own_error(e)
        return Doubt(f"{_WHEN_RUN}, after an error{own or ' in another cell'}", _own(e, errors))
    observed = e.values[0].observed
    outputs = observed["value"] if observed["form"] == "outputs" else []
    for error in (output.get("raised", "") for output in outputs):
        if error.startswith(_LACKS if has_every_name else (*_LACKS, "NameError")):
            return Doubt(f"{_WHEN_RUN}, for want of something ({error[:100]})")
    return None


def set_twice(e: Evidence) -> Doubt | None:
    setters = defaultdict[str, dict[str, int]](dict)
    for at, each in e.work.statements:
        for name in () if each.is_stub else each.sets:
            setters[name][each.parsed] = at
    for name in sorted({name for each in e.values[0].source for name in each.uses | each.sets}):
        if len(cells := set(setters[name].values())) > 1:
            return Doubt(f"{_WHEN_RUN}, but {name} is set in more than one cell", sorted(cells))
    return None


def in_text(e: Evidence) -> Doubt | None:
    """The answer is blank, and may be in a cell of text."""
    as_text = [
        at
        for at, cell in enumerate(e.work.notebook.cells)
        if cell.kind != "code"
        and cell.own
        and (cell.origin == f"answer-{e.number}" or cell.under == e.number)
    ]
    reason = "has no answer in code, but has text, which does not run"
    return Doubt(reason, as_text) if as_text else None


def lost(e: Evidence, errors: Sequence[int]) -> Doubt | None:
    """The answer is blank, though the code may give one. ``errors`` are the cells that failed."""
    run = e.work.execution if e.needs_running else None
    if run and (error := run.variables[e.number].error):
        return Doubt(f"could not be read ({error.rstrip('.')})", e.attempts)
    if run and e.attempts and errors:
        reason = f"has no answer when the notebook is run, after an error{_own_error(e)}"
        return Doubt(reason, [*e.attempts, *_own(e, errors)])
    failed = any(e.work.code[at].error for at in e.answering)
    if e.answering and not failed:
        return Doubt("was answered, but ends up blank", e.attempts)
    return None


def failing(e: Evidence) -> list[int]:
    """The cells that fail in the run, and so leave a wrong or blank answer in doubt."""
    cells = e.work.execution.cells if e.work.execution else {}
    return [at for at, outcome in cells.items() if outcome.error]


def _own(e: Evidence, cells: Sequence[int]) -> list[int]:
    return [at for at in cells if at in e.related]


def _own_error(e: Evidence) -> str:
    """The first error in this answer's own cells, in brackets."""
    assert e.work.execution
    errors = (e.work.execution.cells[at].error for at in sorted(e.related))
    return next((f" ({error[:150].rstrip('.')})" for error in errors if error), "")
