"""A long file gives the same whether pandas reads it, or it is read line by line."""

import csv
import io
import random
import warnings

import pandas as pd
import pytest

import course_eval as ce
from course_eval.files import regular
from course_eval.files.table import read_table
from tests import effort

LABELS = [
    ["spam", "ham"],
    ["0", "1"],
    ["0.0", "1.0"],
    ["TRUE", "FALSE"],
    ["1.1", "1.10", "2"],
    ["NA", "None", 'a, "b"'],
    ["01", "02"],
]
LATE_CELLS = ["007", "01", "1.10", "", " 1 ", "NA", "inf", "1e5", "a\nb", "x, y", "True", "9" * 25]
LATE_LINES = ["", "  ", "1", '"open', 'a "b" c', "{0}{0}{0}{0}", "1{0}2{0}3{0}4{0}5{0}6"]


def long_file(rng):
    """230 rows, of which one near the end may be odd."""
    classes, mark = rng.choice(LABELS), rng.choice(",;\t")
    name = rng.choice(["{}", "{:04}", "x{}", "7.{}"]).format
    rows = [[name(i), *rng.choices(classes, k=2), f"{rng.random():.3f}", i % 7] for i in range(230)]
    if rng.random() < 0.5:
        rows[220][rng.randrange(5)] = rng.choice(LATE_CELLS)
    quoting, stream = rng.choice([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]), io.StringIO()
    writer = csv.writer(stream, delimiter=mark, quoting=quoting, lineterminator="\n")
    writer.writerows([["id", "gold", "pred", "p", "n"], *rows])
    lines = stream.getvalue().split("\n")
    if rng.random() < 0.2:
        lines.insert(225, rng.choice(LATE_LINES).format(mark))
    return rng.choice(["", "Results\n\n"]) + "\n".join(lines)


def outcome(path):
    try:
        table = read_table(path)
        with warnings.catch_warnings(action="ignore"):
            frame = ce.read_predictions(path, score="p")
    except ValueError as error:
        return str(error), pd.DataFrame()
    return (list(table.lines), [row[:3] for row in table.rows]), frame


@pytest.mark.parametrize("seed", range(effort.share(usual=30, all=250)))
def test_both_ways_agree(save, monkeypatch, seed):
    path = save(long_file(random.Random(seed)))
    quick = outcome(path)
    monkeypatch.setattr(regular, "read", lambda *_: None)
    careful = outcome(path)
    assert quick[0] == careful[0]
    pd.testing.assert_frame_equal(quick[1], careful[1])


@pytest.mark.parametrize("row", ["{},a,b", '{},"a, ""b""",1.5', "00{},TRUE,é"])
def test_pandas_reads_a_regular_file(save, row):
    assert read_table(save("Title\nx,y,z\n" + "\n".join(map(row.format, range(300))))).body


@pytest.mark.parametrize("size", [20, 300])
@pytest.mark.parametrize("code", ["007", "-007", "+7", "-0"])
@pytest.mark.parametrize("line", ["{},a,a", '"{}",a,a', " {} ,a,a"])
def test_an_id_keeps_its_spelling_in_a_file_of_any_length(save, size, code, line):
    ids = [*map(str, range(size)), code]
    frame = ce.read_predictions(save("id,gold,pred\n" + "\n".join(map(line.format, ids))))
    assert frame.index.tolist() == ids


@pytest.mark.parametrize("size", [20, 300])
def test_long_numbers_beside_an_empty_cell_keep_every_digit(save, size):
    replies = ["", *(str(1234567890123456789 + i) for i in range(size))]
    path = save("gold,pred,reply_to\n" + "\n".join(f"a,a,{reply}" for reply in replies))
    assert ce.read_predictions(path)["reply_to"].tolist() == replies
