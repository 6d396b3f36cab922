"""Rosters and gradebooks as people save them, and the marks filled into a gradebook."""

from types import SimpleNamespace

import pytest

from course_tools.grading.reports import lms_marks
from course_tools.grading.submissions import lms, roster
from tests.grading.classroom import as_csv
from tests.grading.sheets import CANVAS, FORMS, MOODLE, ROSTER


def table(tmp_path, data, named=None):
    (tmp_path / "table").write_bytes(data if isinstance(data, bytes) else as_csv(data).encode())
    return roster.open_table(tmp_path / "table", named)


def filled(tmp_path, data, scores, named=None, overwrite=False):
    column = lms.open_column(table(tmp_path, data, named).path, "hw1", named)
    graded = [
        SimpleNamespace(
            work=True,
            status="needs marking" if score is None else "graded",
            final_score=score,
            person=roster.Person(account, f"Name {account[-1]}", account),
        )
        for account, score in scores.items()
    ]
    rows, notes = lms_marks.fill(column, graded, 20, overwrite=overwrite)
    return rows, " ".join(notes)


@pytest.mark.parametrize("form", FORMS)
def test_a_roster_in_any_form(tmp_path, form, capsys):
    people = roster.read(table(tmp_path, FORMS[form](ROSTER)), {"S002"}, None)
    assert [(p.id, p.name) for p in people] == [(f"s00{n}", f"Tést, No{n}") for n in (1, 2, 3)]
    assert not capsys.readouterr().out


@pytest.mark.parametrize(
    ("data", "typed", "ids"),
    [
        (b"s001\ns002\n", "s002", ["s001", "s002"]),
        (b"Matrikelnummer;Vorname\n123;A\n456;B\n", "0123", ["123", "456"]),
        (b"id,login\n1,ab\n2,cd\n", "cd", ["ab", "cd"]),
        (b"id,name\n123.0,A\n456.0,B\nTotal,2\n", "123", ["123.0", "456.0"]),
        (b"name,email\nA,ab@example.org\n", "ab", ["ab@example.org"]),
        (b"id,name\ns001,A\n```\n---,---\n", "s001", ["s001"]),
        (b"name,student id\nA,s001\nB,\n", "stranger", ["s001"]),
    ],
)
def test_the_column_of_ids_is_found(tmp_path, data, typed, ids):
    assert [person.id for person in roster.read(table(tmp_path, data), {typed}, None)] == ids


@pytest.mark.parametrize(
    ("data", "named", "message"),
    [
        (b"id,name\n1.23457E+11,A\n", None, "line 2: the spreadsheet has rounded"),
        (b"a,b\nc,d\n", None, "--id-column"),
        (b"id,name\n1,A\n", "number", "It has 'id', 'name'"),
    ],
)
def test_a_roster_that_cannot_be_used_says_why(tmp_path, data, named, message):
    with pytest.raises(ValueError, match=message):
        roster.read(table(tmp_path, data), {"s001"}, named)


@pytest.mark.parametrize("form", FORMS)
def test_gradebooks_in_any_form(tmp_path, form):
    rows, _ = filled(tmp_path, FORMS[form](CANVAS), {"canvas-101": 7.5, "canvas-102": None})
    assert [row[6] for row in rows[3:6]] == ["7.5", "", ""]
    assert [row[:5] for row in rows[3:]] == [row[:5] for row in CANVAS[3:]]
    rows, notes = filled(tmp_path, FORMS[form](MOODLE), {"moodle-52": 7.5, "moodle-53": 0})
    assert [row[4] for row in rows[1:]] == ["", "37.5", "0", ""]
    assert rows[1][6:] == ["-", "- ok"]
    assert "scaled from 20 to the site's 100" in notes


def test_the_maximum_is_found_wherever_it_is_and_its_absence_is_reported(tmp_path):
    rows, _ = filled(tmp_path, [row[::-1] for row in MOODLE], {"moodle-51": 10})
    assert rows[1][3] == "50"
    rows, notes = filled(tmp_path, [row[:5] for row in MOODLE], {"moodle-51": 10})
    assert rows[1][4] == "10"
    assert "no maximum" in notes
    renamed = [[cell.replace("Points Possible", "Punkte") for cell in row] for row in CANVAS]
    assert filled(tmp_path, renamed, {"canvas-101": 4}, "hw10", overwrite=True)[0][3][5] == "1"


def test_a_translated_worksheet_needs_its_column_named(tmp_path):
    header = ["ID", "Vollständiger Name", "E-Mail", "Status", "Bewertung", "Bestwertung", "Z", "K"]
    german = [
        header,
        *([r[0].replace("Participant ", "Teilnehmer/in"), *r[1:]] for r in MOODLE[1:]),
    ]
    with pytest.raises(ValueError, match=r"--column.*Bewertung"):
        filled(tmp_path, german, {})
    rows, notes = filled(tmp_path, german, {"moodle-51": 20}, "Bewertung")
    assert rows[1][4] == "100"
    assert "tick the box" in notes
    assert "tick the box" not in filled(tmp_path, MOODLE, {"moodle-51": 20})[1]


def test_each_zero_that_moodle_would_skip_is_listed(tmp_path):
    sheet = [list(row) for row in MOODLE]
    sheet[3][4] = "0.00"
    scores = {"moodle-51": 0, "moodle-52": 0.0001, "moodle-53": 0, "moodle-54": 1}
    assert "for 'Name 1', 'Name 2' (line 2, 3)" in filled(tmp_path, sheet, scores)[1]
    assert "mark of 0" not in filled(tmp_path, CANVAS, {"canvas-101": 0})[1]


@pytest.mark.parametrize(
    "cell", ["@Main campus", "@Main campus (North)", "- use len(x)", "+1", "-2.50", '="=Al"']
)
def test_the_other_cells_go_back_as_they_came(tmp_path, cell):
    export = [*CANVAS[:3], [*CANVAS[3][:4], cell, *CANVAS[3][5:]]]
    assert filled(tmp_path, export, {"canvas-101": 1})[0][3][4] == cell


@pytest.mark.parametrize("cell", ["=1+1", "@SUM(A1)", "+ HYPERLINK(A1)", "-2+cmd|'x'!A0"])
def test_a_name_that_a_spreadsheet_would_run_stays_text(tmp_path, cell):
    sheet = [MOODLE[0], [MOODLE[1][0], cell, *MOODLE[1][2:]]]
    assert filled(tmp_path, sheet, {})[0][1][1] == f"'{cell}"


def test_no_other_assignments_column_is_taken(tmp_path):
    rows = [[cell.replace("HW 1 (", "Week one (") for cell in row] for row in CANVAS]
    with pytest.raises(ValueError, match=r"--column.*'hw10 \(70\)', 'Week one \(71\)'"):
        filled(tmp_path, rows, {})
    assert filled(tmp_path, rows, {"canvas-101": 2}, "week one")[0][3][5:7] == ["3.00", "2"]


def test_marks_in_the_gradebook_are_replaced_only_on_request(tmp_path):
    scores = {"canvas-101": 4, "canvas-102": 12, "canvas-103": None}
    rows, notes = filled(tmp_path, CANVAS, scores, "hw10")
    assert [row[5] for row in rows[3:6]] == ["3.00", "3", "3.00"]
    assert "Kept 2 earlier marks" in notes
    rows, notes = filled(tmp_path, CANVAS, scores, "hw10", overwrite=True)
    assert "Replaced 1 earlier mark, on line 4." in notes
    assert [row[5] for row in rows[3:6]] == ["1", "3", "3.00"]


@pytest.mark.parametrize("overwrite", [False, True])
def test_excused_and_unposted_rows_are_left_and_listed(tmp_path, overwrite):
    export = [list(row) for row in CANVAS]
    export[3][6], export[4][6] = "EX", "N/A"
    scores = dict.fromkeys(["canvas-101", "canvas-102", "canvas-103"], 10)
    rows, notes = filled(tmp_path, export, scores, overwrite=overwrite)
    assert [row[6] for row in rows[3:6]] == ["EX", "N/A", "10"]
    assert "EX (excused) on line 4." in notes
    assert "N/A on line 5, where Canvas takes no mark" in notes
    assert "earlier mark" not in notes


def test_extra_credit_stops_at_moodles_maximum_and_not_at_that_of_canvas(tmp_path):
    rows, notes = filled(tmp_path, MOODLE, {"moodle-51": 22})
    assert rows[1][4] == "100"
    assert "extra credit is cut off on line 2" in notes
    assert filled(tmp_path, CANVAS, {"canvas-101": 22})[0][3][6] == "22"
