import gzip
import io
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from course_eval.files import text
from course_eval.files.table import read_table


def test_cells_keep_their_spelling_and_their_lines(save):
    path = save('Marks\n\nStudent;No\n"Li,\nAn";007\n;\nNA; 1.0 \nBo\n')
    table = read_table(path, is_header=lambda cells: "Student" in cells)
    assert (table.header, table.header_line) == (("Student", "No"), 3)
    assert table.above == {1: ("Marks",)}
    assert table.rows == [("Li,\nAn", "007"), ("NA", "1.0"), ("Bo", "")]
    assert (table.lines, table.empty_lines, table.short_lines) == ([4, 7, 8], [6], [8])
    assert table.delimiter == ";"


@pytest.mark.parametrize(("header", "rows"), [(True, 1), (None, 2), (False, 2)])
def test_when_no_row_is_recognised_as_the_header(save, header, rows):
    table = read_table(save("a,b\n1,2\n"), is_header=lambda cells: "id" in cells, header=header)
    assert len(table.rows) == rows


def test_a_sep_line_counts_as_a_line(save):
    assert read_table(save("sep=;\na;b\n1;2\n")).lines == [3]


@pytest.mark.parametrize(
    "values", [["not spam", "very bad"], ["Arts, crafts", "Sport", "News"], ["0,25", "0,5"]]
)
def test_one_value_per_line_is_not_split(save, values):
    table = read_table(save("\n".join(["name", *values])))
    assert (table.column(0), table.delimiter) == (values, None)


def test_json_lines_may_differ_in_their_keys(save):
    table = read_table(save('{"a": 1.50, "b": true}\n\n{"c": "x\u2028y", "a": null}\n'))
    assert table.header == ("a", "b", "c")
    assert (table.rows, table.lines) == ([("1.5", "true", ""), ("", "", "x\u2028y")], [1, 3])


def rezipped(data, change):
    stream = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as old, zipfile.ZipFile(stream, "w") as new:
        for name in old.namelist():
            new.writestr(name, change(old.read(name)))
    return stream.getvalue()


def test_a_workbook_that_understates_its_size_is_read_whole(save):
    data = save({"S": [["a", "b"], [1, True], [], [3, 4.5]]}).read_bytes()
    table = read_table(save(rezipped(data, lambda part: part.replace(b"A1:B4", b"A1:A2"))))
    assert (table.rows, table.lines) == ([("1", "TRUE"), ("3", "4.5")], [2, 4])


def test_a_damaged_workbook(save):
    data = save({"S": [["a"], [1]]}).read_bytes()
    with pytest.raises(ValueError, match="damaged"):
        read_table(save(rezipped(data, lambda part: part.replace(b"</sheetData>", b""))))


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "is empty"),
        ("\n  \n", "is empty"),
        ("a,b\n", "no rows below its header"),
        ("a,b\n1,2\n3,4,5\n", "line 3 has 3 cells.*Put quotes"),
        ("a,b\nx,0,5\nx,0,7\n", "line 2 has 3 cells"),
        ('a,b\n1,2\n3,"open\n5,6\n', "line 3 has a quote mark"),
        pytest.param("a,b\n1," + "x" * 200_000, "line 2.*131,072", id="huge cell"),
        ("a,b\n1,\0\n", "line 2 has a zero byte"),
        ('{"a": 1}\n{"a": \n', "line 2 is not one complete JSON object"),
        ('[{"a": 1},\n{"a": 2},\n{"a" 3}]', "line 3 is not one complete JSON object"),
        (b"a,b\n1,2\n3,\x81\n", "line 3 has a byte that is no letter in UTF-8"),
        pytest.param(gzip.compress(b"a,b\n1,2\n", mtime=0), "not text", id="gzip"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1", r"old \.xls"),
        (b"PK\x03\x04 cut short", r"not an \.xlsx"),
        ({"One": [["a"], [1]], "Two": [["a"], [2]]}, "several sheets.*'One', 'Two'"),
        ({"One": []}, "no visible sheet"),
    ],
)
def test_refusals(save, content, message):
    with pytest.raises(ValueError, match=f"data.csv.*{message}"):
        read_table(save(content))


def test_a_comment_in_json_lines_is_named(save):
    with pytest.raises(ValueError, match="line 1 is not one complete JSON object"):
        read_table(save('# run 2\n{"a": 1}\n', "data.jsonl"))


def test_wrong_paths(tmp_path):
    with pytest.raises(FileNotFoundError, match="relative path starts from"):
        read_table(tmp_path / "absent.csv")
    with pytest.raises(ValueError, match="is a folder"):
        read_table(tmp_path)
    with pytest.raises(TypeError, match="path of a file"):
        read_table(io.StringIO("a,b"))


@pytest.mark.parametrize(
    ("encoding", "error", "message"),
    [
        ("utf-8", ValueError, "not text in utf-8"),
        ("klingon", ValueError, "no encoding called"),
        (8, TypeError, "encoding must be"),
    ],
)
def test_wrong_encodings(save, encoding, error, message):
    with pytest.raises(error, match=message):
        read_table(save("a\né\n".encode("cp1252")), encoding=encoding)


def test_too_many_bytes_are_refused_unread(save, monkeypatch):
    monkeypatch.setattr(text, "MAX_BYTES", 1_000_000)
    path = save(b"a" * 2_000_000)
    monkeypatch.setattr(Path, "read_bytes", lambda _: pytest.fail("The file was read."))
    with pytest.raises(ValueError, match="2 MB of data, and the limit is 1 MB"):
        read_table(path)


def test_a_workbook_is_measured_unpacked(save, monkeypatch):
    path = save({"S": [["a" * 1000 + str(i)] for i in range(200)]})
    monkeypatch.setattr(text, "MAX_BYTES", 2 * path.stat().st_size)
    with pytest.raises(ValueError, match="the limit is"):
        read_table(path)


def test_too_many_lines(save, monkeypatch):
    with pytest.raises(ValueError, match="more than 2,000,000 lines"):
        read_table(save("a\n" * 2_000_001))
    monkeypatch.setattr(text, "MAX_LINES", 3)
    assert len(read_table(save({"S": [["a"]] * 3})).rows) == 2
    with pytest.raises(ValueError, match="more than 3 lines"):
        read_table(save({"S": [["a"]] * 4}))


def test_importing_the_readers_does_not_import_openpyxl():
    code = "import sys, course_eval.files.predictions; print('openpyxl' in sys.modules)"
    root = Path(__file__).parents[2]
    assert subprocess.check_output([sys.executable, "-c", code], cwd=root).strip() == b"False"
