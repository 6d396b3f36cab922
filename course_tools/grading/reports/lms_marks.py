"""The instructor's Canvas export or Moodle worksheet, with the final marks filled in."""

import re
from collections import defaultdict
from collections.abc import Mapping

from course_eval.text import listing, plural
from course_tools.grading.reports.outputs import as_text, number_text
from course_tools.grading.submissions.lms import Column, number

_NOTES = {
    "kept": "Kept {marks} that grades.csv does not agree with, on line {lines}. "
    "--replace-marks replaces those that have a final score.",
    "replaced": "Replaced {marks}, on line {lines}.",
    "excused": "Left EX (excused) on line {lines}. To give a mark, remove it in Canvas first.",
    "closed": "Left N/A on line {lines}, where Canvas takes no mark. The assignment is anonymous "
    "and not yet posted, or not given to those students. Change that, and export again.",
    "capped": "Moodle skips a mark above its maximum, so extra credit is cut off on line {lines}.",
}


def fill(
    column: Column, scores: Mapping[str, float | None], max_score: float, *, overwrite: bool
) -> tuple[list[list[str]], list[str]]:
    """The rows as both sites import them, and what to tell the instructor.

    ``scores`` is by account, with None for a student whose mark is not final.
    """
    sheet, out_of = column.sheet, column.out_of or max_score
    table, lines, filled = sheet.table, defaultdict(list), 0
    rows = [list(table.header or ())]
    for line, cells, account in zip(table.lines, table.rows, sheet.accounts, strict=True):
        rows.append([as_text(cell) if _is_formula(cell) else cell for cell in cells])
        if account not in scores:
            continue
        old, score = cells[column.position], scores[account]
        if score is not None and score > max_score and sheet.lms == "moodle":
            score = max_score
            lines["capped"].append(line)
        new = "" if score is None else number_text(score * out_of / max_score)
        action = _action(old, new, overwrite=overwrite)
        lines[action].append(line)
        if action in ("filled", "replaced") and new:
            rows[-1][column.position], filled = new, filled + 1
    notes = [f"Filled in {plural(filled, 'mark')} under {rows[0][column.position]!r}."]
    if column.out_of is None:
        notes.append(f"The file gives no maximum, so they are out of {max_score:g}.")
    elif out_of != max_score:
        notes.append(f"They are scaled from {max_score:g} to the site's {out_of:g} points.")
    for action, note in _NOTES.items():
        if found := lines[action]:
            marks = plural(len(found), "earlier mark")
            notes.append(note.format(marks=marks, lines=listing(found, 40)))
    return rows, notes


def _action(old: str, new: str, *, overwrite: bool) -> str:
    if old.upper() in ("EX", "N/A"):
        return "excused" if old.upper() == "EX" else "closed"
    if not old.strip("-") or (new and number(old) == number(new)):
        return "filled"
    return "replaced" if overwrite and new else "kept"


def _is_formula(cell: str) -> bool:
    """Narrower than for grades.csv: the site reads back Moodle's '-' and a comment's '- item'."""
    return bool(re.match(r"[=@]|[-+][^\s].*[(|!]", cell))
