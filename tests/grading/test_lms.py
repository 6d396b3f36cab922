"""Downloads from Canvas, Moodle and nbgrader, graded and sent back."""

import re
import zipfile

import nbformat
import pytest

from tests.grading.classroom import (
    Student,
    grades,
    needs_sandbox,
    pack,
    read_csv,
    run,
    save_csv,
)
from tests.grading.marker import mark_by_hand
from tests.grading.sheets import CANVAS, FORMS, MOODLE, ROSTER, workbook

HEADINGS = ["file", "student"]


def unzipped(path):
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name).decode() for name in archive.namelist()}


def feedback_for(text):
    return re.search(r"feedback for ([^<]*)</h1>", text)[1]


def canvas_recipient(name):
    """The user and upload, by the rule of Canvas's infer_comment_context_from_filename."""
    return tuple(part for part in name.split("_") if part.isdecimal())[:2]


def moodle_recipient(path):
    """The number that Moodle's importziplib.php reads. For teams, it is the group's id."""
    _, participant, plugin_type, plugin, _ = path.split("/")[0].split("_", 4)
    assert (plugin_type, plugin) == ("assignsubmission", "file")
    return int(participant)


def test_a_canvas_download(course):
    def solved(number):
        return Student(course, f"s00{number}").solve()

    pack(
        course / "canvas.zip",
        {
            "testno1_101_99_hw1.ipynb": Student(course, "s001"),
            "testno1_101_100_hw1-1.ipynb": solved(1),
            "testno1_101_101_hw1.pdf": b"%PDF",
            "testno2_102_1_hw1.ipynb": solved(2),
            "testno3_103_2_hw1.ipynb": solved(2),
            "testno4_LATE_104_3_hw1.ipynb": Student(course, "s004@1").solve(),
            "testno5_105_4_hw1.ipynb": Student(course, "s0O5").solve(),
            "testno6_106_5_hw1.pdf": b"%PDF",
            "testno7_107_6_hw1.ipynb": solved(7),
            "../../outside.ipynb": b"",
            f"{course.parent}/outside.ipynb": b"",
        },
    )
    pack(course / "late.zip", {"testno7_LATE_107_7_hw1.ipynb": solved(7).answer(4, "answer_4 = 0")})
    (course / "export.csv").write_bytes(FORMS["bom"](CANVAS))
    command = ["grade", "hw1", "canvas.zip", "late.zip", "--gradebook", "export.csv"]
    run(course, *command)
    rows = read_csv(course / "grades/hw1/grades.csv")
    assert [(r["student"], r["status"], r["score"]) for r in rows if r["student"]] == [
        ("s001", "graded", "15"),
        ("s001", "set aside", ""),
        ("s001", "set aside", ""),
        ("s002", "check id", "15"),
        ("s003", "check id", "15"),
        ("s004", "check id", "15"),
        ("s005", "check id", "15"),
        ("s006", "not graded", ""),
        ("s007", "graded", "7"),
        ("s007", "set aside", ""),
        ("s008", "missing", ""),
    ]
    assert not list(course.parent.parent.rglob("outside.ipynb"))

    def uploaded():
        return [row["HW 1 (71)"] for row in read_csv(course / "grades/hw1/canvas.csv")[2:]]

    assert uploaded() == ["15", "", "", "", "", "", "7", "", ""]
    decisions = "file,student\ntestno2_102_1_hw1.ipynb,s002\ntestno5_105_4_hw1.ipynb,s005\n"
    (course / "grades/hw1/owners.csv").write_text(decisions, encoding="utf-8")
    run(course, *command)
    assert uploaded() == ["15", "15", "", "", "15", "", "7", "", ""]
    assert "numbers of s0o5" in grades(course)["testno5_105_4_hw1.ipynb"]["notes"]
    assert not grades(course)["testno2_102_1_hw1.ipynb"]["notes"]
    assert (course / "grades/hw1/canvas.csv").read_bytes().startswith(b"\xef\xbb\xbfStudent,")
    assert [row["student"] for row in grades(course).values() if row["late"]] == ["s004", "s007"]
    report = (course / "grades/hw1/report.html").read_text(encoding="utf-8")
    assert re.findall(r"\((s\d+)\)", report.split("<h2>Late</h2>")[1]) == ["s004", "s007"]
    assert "Tést, No8 (s008)" in report.split("<h2>Handed in nothing</h2>")[1]

    returned = unzipped(course / "grades/hw1/canvas-feedback.zip")
    assert {canvas_recipient(name): feedback_for(text) for name, text in returned.items()} == {
        ("101", "100"): "s001",
        ("102", "1"): "s002",
        ("105", "4"): "s005",
        ("107", "7"): "s007",
    }
    for text in returned.values():
        nbformat.validate(nbformat.reads(text, 4))
        assert "worth <span>$</span>5 to <span>$</span>9 &lt;each&gt;" in text

    # A file that is given to another student does not go back to its sender.
    save_csv(course / "grades/hw1/owners.csv", [HEADINGS, ["testno5_105_4_hw1.ipynb", "s008"]])
    run(course, *command)
    assert uploaded()[4::3] == ["", "15"]
    assert "testno5_105_4_hw1.ipynb" not in unzipped(course / "grades/hw1/canvas-feedback.zip")


@needs_sandbox
@pytest.mark.slow
def test_a_notebook_with_no_id_is_marked_on_its_senders_numbers_and_held(course):
    pack(course / "in.zip", {"testno4_104_3_hw1.ipynb": Student(course, "s004").solve().typed("")})
    sheet = save_csv(course / "c.csv", CANVAS)
    run(course, "grade", "hw1", "in.zip", "--gradebook", sheet, "--id-column", "SIS Login ID")
    row = grades(course, by="student")["s004"]
    assert (row["status"], row["score"]) == ("check id", "15")


def test_a_moodle_download_with_a_roster(course):
    pack(
        course / "moodle.zip",
        {
            "Tést No1_51_assignsubmission_file/hw1.ipynb": Student(course, "s001").solve(),
            "Tést No2_52_assignsubmission_file/hw1.ipynb": Student(course, "s003").solve(),
        },
    )
    (course / "roster.xlsx").write_bytes(workbook(ROSTER))
    (course / "sheet.csv").write_bytes(FORMS["bom"]([[*row[:2], *row[3:]] for row in MOODLE[:4]]))
    run(course, "grade", "hw1", "moodle.zip", "--roster", "roster.xlsx", "--gradebook", "sheet.csv")
    statuses = {id: row["status"] for id, row in grades(course, by="student").items()}
    assert statuses == {"s001": "graded", "s002": "missing", "s003": "check id"}
    assert [row["Grade"] for row in read_csv(course / "grades/hw1/moodle.csv")] == ["75", "", ""]
    assert list(map(moodle_recipient, unzipped(course / "grades/hw1/moodle-feedback.zip"))) == [51]


def test_a_folder_with_a_roster(course):
    Student(course, "s001").save(course / "in/mine_2026_10_final.ipynb")
    Student(course, "s009").save(course / "in/work_2026_11_final.ipynb")
    Student(course, "s003").save(course / "in/hw1_s002.ipynb")
    (course / "roster.csv").write_bytes(FORMS["windows"](ROSTER))
    run(course, "grade", "hw1", "in", "--roster", "roster.csv")
    statuses = {id: row["status"] for id, row in grades(course, by="student").items()}
    assert statuses == {"s001": "graded", "s002": "check id", "s003": "missing", "s009": "check id"}


def test_the_folder_that_nbgrader_collects(course):
    Student(course, "s001").solve().save(course / "submitted/s001/hw1/hw1.ipynb")
    Student(course, "s003").solve().save(course / "submitted/s002/hw1/hw1.ipynb")
    Student(course, "s001").save(course / "submitted/s001/hw0/hw0.ipynb")
    for name in ("timestamp.txt", "submission_secret.txt"):
        (course / "submitted/s001/hw1" / name).write_bytes(b"2026-01-01")
    run(course, "grade", "hw1", "submitted")
    rows = [(row["student"], row["status"]) for row in grades(course).values()]
    assert rows == [("s001", "graded"), ("s002", "check id")]


def test_a_moodle_group_marks_every_member_and_nobody_else(course):
    teams = {51: "Team A", 52: "Team A", 53: "Team B", 54: "Team B"}
    sheet = [[*MOODLE[0], "Group"], *([*row, teams[int(row[0][-2:])]] for row in MOODLE[1:])]
    for row in sheet[1:3]:
        row[3] = "Submitted for grading - 2 hours 5 mins late"
    save_csv(course / "sheet.csv", sheet)
    # 53 is the id of the group, and also the number of a participant in the other one.
    work = Student(course, "s002").solve().answer(5, "Because.")
    pack(course / "in.zip", {"Team A_53_assignsubmission_file/hw1.ipynb": work})
    command = ["grade", "hw1", "in.zip", "--gradebook", "sheet.csv"]
    run(course, *command)
    assert not (course / "grades/hw1/moodle-feedback.zip").exists()
    mark_by_hand(course, "Team A_53_assignsubmission_file/hw1.ipynb", "written-1", 5, extra=1)
    assert "cut off on line 2, 3" in run(course, *command)
    assert [row["Grade"] for row in read_csv(course / "grades/hw1/moodle.csv")] == [
        *("100", "100", "", "")
    ]
    rows = read_csv(course / "grades/hw1/grades.csv")
    assert [(row["score"], row["late"]) for row in rows] == [("21", "late")] * 2 + [("", "")] * 2
    returned = unzipped(course / "grades/hw1/moodle-feedback.zip")
    assert sorted(map(moodle_recipient, returned)) == [53]

    assert "give Moodle's worksheet" in run(course, *command[:3])
    assert not (course / "grades/hw1/moodle-feedback.zip").exists()


def test_a_canvas_group_is_held_until_its_members_are_listed(course):
    save_csv(course / "export.csv", CANVAS)
    pack(course / "in.zip", {"teama_101_9_hw1.ipynb": Student(course, "s001").solve()})
    command = ["grade", "hw1", "in.zip", "--gradebook", "export.csv"]

    def uploaded():
        return [row["HW 1 (71)"] for row in read_csv(course / "grades/hw1/canvas.csv")[2:6]]

    assert "If it is a group's, list each member in owners.csv" in run(course, *command)
    assert uploaded() == [""] * 4
    members = [["teama_101_9_hw1.ipynb", id] for id in ("s001", "s003")]
    save_csv(course / "grades/hw1/owners.csv", [HEADINGS, *members])
    run(course, *command)
    assert uploaded() == ["15", "", "15", ""]
    (text,) = unzipped(course / "grades/hw1/canvas-feedback.zip").values()
    assert feedback_for(text) == "s001, s003"
