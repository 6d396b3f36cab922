"""The markers' sheets: what goes out, and what comes back."""

import shutil
import subprocess
import zipfile
from collections import Counter
from dataclasses import replace

import openpyxl
import pytest

from course_tools.grading.marking.sheets import share_out
from tests.grading.judged_class import JudgedClass, essay, number, picture
from tests.grading.marker import fill_in, sheet_rows
from tests.grading.sheets import FORMS

FORMULA = '=HYPERLINK("x", "y")'
LONG = "\n".join(f"Line {n} of a long answer." for n in range(60))


@pytest.fixture
def room(tmp_path):
    room = JudgedClass(tmp_path)
    texts = ["Équal.", "Équal.", FORMULA, "I am s1003, Name of S1003.\x01", LONG, ""]
    for n, text in enumerate(texts):
        room.hand_in(f"s100{n}", text, "held" if n < 2 else "right")
    room.hand_in("s1006", essay("![image.png](attachment:image.png)", (picture(),)))
    room.grade()
    return room


def test_waiting_answers_are_shared_by_question_once_each_and_without_names(room):
    share_out(room.folder, ["ana", "ben"])
    ana, ben = (sheet_rows(room.tables / f"{name}.xlsx") for name in ("ana", "ben"))
    firsts = [[row for row in rows if row["out of"] != "as above"] for rows in (ana, ben)]
    assert [Counter(row["question"] for row in rows) for rows in firsts] == [
        {"Why": 3},
        {"Why": 2, "sum": 1},
    ]
    answers = "".join(row["answer"] or "" for row in ana + ben)
    assert LONG in answers
    assert "I am [hidden 2], [hidden 1]." in answers
    assert "Held: shows two values." in answers
    assert "s100" not in str(ana + ben).lower()
    assert ben[-1]["rubric and key"] == "It is 4, or 2**2 * 1**2."
    assert "the majority class" in ana[0]["rubric and key"]
    assert "Never saying rare" in ana[0]["rubric and key"]


def test_students_text_stays_text_and_pictures_are_in_the_sheet(room):
    share_out(room.folder, ["ana"])
    with zipfile.ZipFile(room.tables / "ana.xlsx") as archive:
        assert b"<f>" not in archive.read("xl/worksheets/sheet1.xml")
        assert "xl/media/image1.png" in archive.namelist()
    assert FORMULA in [row["answer"] for row in sheet_rows(room.tables / "ana.xlsx")]
    heights = openpyxl.load_workbook(room.tables / "ana.xlsx").active.row_dimensions.values()
    assert max(row.height for row in heights) <= 409  # Excel's limit


def test_a_sheet_is_never_overwritten_and_only_new_answers_go_out_again(room, capsys):
    share_out(room.folder, ["Ana"])
    before = (room.tables / "Ana.xlsx").read_bytes()
    share_out(room.folder, ["ana", "ben"])
    assert "not marked yet: 6 answers" in capsys.readouterr().out
    room.hand_in("s1000", "A new answer.")
    room.hand_in("s1007", essay("A drawing.", (replace(picture(), base64="PHN2Zy8+"),)))
    room.grade()
    share_out(room.folder, ["ana", "ben"])
    assert "Left for course-eval mark hw1: 1 answer" in capsys.readouterr().out
    assert sorted(path.name for path in room.tables.iterdir()) == ["Ana.xlsx", "ana-2.xlsx"]
    assert (room.tables / "Ana.xlsx").read_bytes() == before
    assert [row["answer"] for row in sheet_rows(room.tables / "ana-2.xlsx")] == ["A new answer."]


def filled(room):
    share_out(room.folder, ["ana"])

    def entries(row):
        if row["code"].endswith(number("held").fingerprint):
            return {"mark": 2}
        marks = {"Équal.": "4,5", FORMULA: 0.25}
        mark = marks.get(row["answer"], "1.5")
        return {} if row["out of"] == "as above" else {"mark": mark, "comment": "Très  bien;\n- ok"}

    fill_in(room.tables / "ana.xlsx", entries)
    return room.tables / "ana.xlsx"


def assert_marked(room):
    scores = list(room.grade().values())
    assert scores == [[4.5, 2], [4.5, 2], [0.25, 4], [1.5, 4], [1.5, 4], [0, 4], [1.5, 4]]
    assert room.marks["s1004"][0].comment == "Très  bien;\n- ok"
    assert room.last.notes == []


@pytest.mark.parametrize("form", [form for form in FORMS if form != "old mac"])  # no line breaks
def test_a_sheet_comes_back_in_any_form_and_any_order(room, form):
    rows = sheet_rows(path := filled(room))
    table = [[*rows[0]], *([str(cell or "") for cell in row.values()] for row in reversed(rows))]
    path.unlink()
    path.with_suffix(".xlsx" if form == "xlsx" else ".csv").write_bytes(FORMS[form](table))
    assert_marked(room)


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("soffice"), reason="needs LibreOffice")
@pytest.mark.parametrize("kind", ["xlsx", "ods", "csv:Text - txt - csv (StarCalc):59,34,76"])
def test_a_sheet_comes_back_as_libreoffice_saves_it(room, tmp_path_factory, kind):
    path = filled(room).rename(room.folder.root / "ana.xlsx")
    profile = f"-env:UserInstallation={(tmp_path_factory.getbasetemp() / 'office').as_uri()}"
    command = ["soffice", profile, "--headless", "--convert-to", kind, "--outdir", room.tables]
    subprocess.run([*command, path], check=True, capture_output=True)
    assert_marked(room)
