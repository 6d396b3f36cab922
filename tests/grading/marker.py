"""Markers for the tests. They write tables as a person could, and use no code of the product."""

import csv
import json

import openpyxl

COLUMNS = ["question", "student", "mark", "extra", "comment", "settles", "code"]


def mark_by_hand(course, student, question, score=None, *, extra=None, comment=None):
    """Writes a row that names the student, for the answer that the last run saw.

    ``student`` is an id, or a file's name if its owner is in doubt.
    """
    last_run = json.loads((course / "records/hw1/last-run.json").read_bytes())["work"]
    (work,) = [x for x in last_run if x["counted"] and student in (x["student"], x["file"])]
    path = course / "marks/hw1/page-tester.csv"
    path.parent.mkdir(parents=True, exist_ok=True)
    rows = {}
    if path.exists():
        with path.open(encoding="utf-8", newline="") as file:
            rows = {(row["question"], row["student"]): row for row in csv.DictReader(file)}
    name = work["names"][0]
    row = rows.setdefault((question, name), {"question": question, "student": name})
    row["code"] = work["answers"][question]["code"]
    if score is not None or extra is not None or comment is None:
        row["mark"], row["extra"] = score, extra
    if comment is not None:
        row["comment"] = comment
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, COLUMNS)
        writer.writeheader()
        writer.writerows(rows.values())


def sheet_rows(path):
    header, *rows = openpyxl.load_workbook(path).active.values
    return [dict(zip(header, row, strict=True)) for row in rows]


def fill_in(path, entries, saved_as=None):
    """``entries`` gives each row's new cells, by heading, from the cells that it has."""
    book = openpyxl.load_workbook(path)
    header, *rows = book.active.rows
    for row in rows:
        cells = {name.value: cell for name, cell in zip(header, row, strict=True)}
        for name, value in entries({name: cell.value for name, cell in cells.items()}).items():
            cells[name].value = value
    book.save(saved_as or path)
