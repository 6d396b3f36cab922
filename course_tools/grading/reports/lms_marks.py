"""The instructor's Canvas export or Moodle worksheet, with the final marks filled in."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from course_eval.text import listing, plural
from course_tools.grading.reports.outputs import as_text, number_text
from course_tools.grading.reports.rows import GradeRow
from course_tools.grading.submissions import owners
from course_tools.grading.submissions.lms import LmsExport, MarkColumn, number

_NOTES = {
    "kept": "Kept {marks} that grades.csv does not agree with, on line {lines}. "
    "--replace-marks replaces those that have a final score.",
    "replaced": "Replaced {marks}, on line {lines}.",
    "excused": "Left EX (excused) on line {lines}. To give a mark, remove it in Canvas first.",
    "closed": "Left N/A on line {lines}, where Canvas takes no mark. The assignment is anonymous "
    "and not yet posted, or not given to those students. Change that, and export again.",
    "capped": "Moodle skips a mark above its maximum, so extra credit is cut off on line {lines}.",
    "zero": "The newest Moodle skips a mark of 0. After the upload, enter it on the site for "
    "{students} (line {lines}).",
}
_TRANSLATED = (
    "Moodle cannot read the dates in a translated worksheet, and then skips rows. When you upload "
    "it, tick the box that allows updating records that were modified more recently."
)
# The site reads the other cells back, so a section '@Main campus' or a comment '- item' must stay
# as it is. So must a name that Canvas has guarded, as ="...". Only what would run gets a quote.
_FORMULA = re.compile(r'=(?!"[^"]*"$)|[-+@]\s*\S*\w[(|]')


def fill(
    column: MarkColumn, graded: Sequence[GradeRow], max_score: float, *, overwrite: bool
) -> tuple[list[list[str]], list[str]]:
    """The rows as both sites import them, and what to tell the instructor."""
    sheet, out_of = column.sheet, column.out_of or max_score
    table, filled = sheet.table, 0
    handed_in = [row for row in graded if row.work and row.status != "set aside"]
    handed_in.sort(key=lambda row: row.status == "graded")
    by_account = {row.person.account: row for row in handed_in if row.person.account}
    rows, noted = [list(table.header or ())], defaultdict[str, dict[int, str]](dict)
    for line, cells, account in zip(table.lines, table.rows, sheet.accounts, strict=True):
        rows.append([as_text(cell) if _FORMULA.match(cell) else cell for cell in cells])
        if account not in by_account:
            continue
        student, score = by_account[account].person, by_account[account].final_score
        if score is not None and score > max_score and sheet.lms == "moodle":
            score, noted["capped"][line] = max_score, student.id
        old = cells[column.position]
        new = "" if score is None else number_text(score * out_of / max_score)
        action = _action(old, new, overwrite=overwrite)
        noted[action][line] = student.id
        if action in ("filled", "replaced") and new:
            rows[-1][column.position], filled = new, filled + 1
            if new == "0" and number(old) != 0 and sheet.lms == "moodle":
                noted["zero"][line] = student.name or student.id
    notes = [f"Filled in {plural(filled, 'mark')} under {rows[0][column.position]!r}."]
    if column.out_of is None:
        notes.append(f"The file gives no maximum, so they are out of {max_score:g}.")
    elif out_of != max_score:
        notes.append(f"They are scaled from {max_score:g} to the site's {out_of:g} points.")
    return rows, [*notes, *_notes(sheet, graded, noted)]


def _action(old: str, new: str, *, overwrite: bool) -> str:
    if old.upper() in ("EX", "N/A"):
        return "excused" if old.upper() == "EX" else "closed"
    if not old.strip("-") or (new and number(old) == number(new)):
        return "filled"
    return "replaced" if overwrite and new else "kept"


def _notes(
    sheet: LmsExport, graded: Sequence[GradeRow], noted: Mapping[str, Mapping[int, str]]
) -> Iterator[str]:
    for action, note in _NOTES.items():
        if found := noted.get(action):
            yield note.format(
                marks=plural(len(found), "earlier mark"),
                lines=listing(found, 40),
                students=listing(found.values(), len(found)),
            )
    if sheet.is_translated:
        yield _TRANSLATED
    accounts = set(sheet.accounts) - {""}
    final = [row.person for row in graded if row.status == "graded"]
    if lost := [person.id for person in final if person.account not in accounts]:
        yield (
            f"It has no row with the id of {plural(len(lost), 'graded student')}: {listing(lost)}. "
            f"Give --id-column, or list each file in {owners.FILE} with the id that the site uses."
        )
