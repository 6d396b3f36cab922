"""What the student saw in an assignment of format 1, which saves notes and no records.

The note that a run gives is looked for among the saved ones. No value is read from them.
"""

from course_eval import grading
from course_eval.answers.snippets import snippets
from course_tools.grading.answers import holds
from course_tools.grading.answers.evidence import Evidence
from course_tools.grading.answers.notebook import MOST_PRINTED

_IN_A_LIST = {"answered": "**Answered.**", "unreadable": "**Unreadable.**"}


def first_doubt(e: Evidence) -> holds.Doubt | None:
    """As `holds.first_doubt`. In format 1 a notebook is always run, and its notes must agree."""
    if e.work.keys.record.saves_answers:
        return holds.first_doubt(e)
    cell = _contradicting_note(e)
    reason = "gives another result when it is run than the saved notebook shows"
    unlike = None if cell is None else holds.Doubt(reason, [cell])
    if not e.values:
        return holds.in_text(e) or unlike or holds.lost(e, _unseen_errors(e))
    if doubt := holds.of_any_value(e) or holds.rival(e) or unlike:
        return doubt
    # The latest note has the same number or letter, so the student cannot have had another.
    if e.values[0].feedback.correct or (e.item.kind != "function" and _latest_note(e)):
        return None
    in_order = _ran_from_the_top(e)
    doubt = holds.spoilt_run(e, _unseen_errors(e), has_every_name=in_order)
    return doubt or (None if in_order or _stands_alone(e) else holds.set_twice(e))


def _contradicting_note(e: Evidence) -> int | None:
    """The cell that shows the question for another id, or else a note unlike the run's."""
    for at, cell in e.work.code.items() if e.attempts else ():
        is_question = cell.origin == f"show-{e.number}" and not cell.own
        is_whole = 0 < len(cell.printed) < MOST_PRINTED
        is_theirs = cell.printed.endswith((f"`{e.ids[0]}`.", grading.NO_ID))
        if is_question and is_whole and not is_theirs:
            return at
    if not (note := _latest_note(e)):
        return None
    at, state, text = note
    if not e.values:
        return at
    reading = grading.read(e.asked(e.ids[0]).shown, e.values[0].observed)
    has_value = state == "answered" and e.item.kind != "function"
    is_same = state == reading.state and (not has_value or text.startswith(f" {reading.message} "))
    return None if is_same else at


def _latest_note(e: Evidence) -> tuple[int, str, str] | None:
    """The cell, the state and the rest of the note that the student read last, if not a blank."""
    notes, last = [], max((cell.count or 0 for cell in e.work.code.values()), default=0)
    for at, cell in e.work.code.items():
        numbers = [number for each in snippets(cell.source) for number, _ in each.confirms]
        if cell.origin == "summary" and cell.count == last:
            headings = {x: f"- Question {e.number}: {text}" for x, text in _IN_A_LIST.items()}
        else:
            headings = grading.NOTE_HEADINGS if numbers[-1:] == [e.number] else {}
        for state in _IN_A_LIST.keys() & headings.keys():
            _, found, rest = cell.printed.rpartition(headings[state])
            if found:
                notes.append((cell.count or 0, at, state, rest.partition("\n")[0] + " "))
    return max(notes)[1:] if notes else None


def _unseen_errors(e: Evidence) -> list[int]:
    """The failing cells, down to the answer's last, under which the student had no such error."""
    assert e.work.execution
    found = []
    for at in holds.failing(e):
        name, saved = (
            x.error.partition(":")[0] for x in (e.work.execution.cells[at], e.work.code[at])
        )
        interrupted = saved == "KeyboardInterrupt"  # which is how a student ends an endless loop
        if at <= max(e.attempts, default=at) and name != saved and not interrupted:
            found.append(at)
    return found


def _ran_from_the_top(e: Evidence) -> bool:
    """Whether the student ran the cells once, in order, and so had the names that the run has."""
    counts = [cell.count for cell in e.work.code.values()]
    return counts == list(range(1, len(counts) + 1))


def _stands_alone(e: Evidence) -> bool:
    """Whether one cell holds all the code of the answer, so that no order of cells matters."""
    if len(e.answering) != 1:
        return False
    own = {each.parsed for at in e.answering for each in snippets(e.work.code[at].source)}
    return all(each.parsed in own for each in e.values[0].source)
