"""One small table gives one result, however it was saved."""

import csv
import io
import json
import unicodedata

import pandas as pd
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from course_eval.files.corpus import read_corpus
from course_eval.files.predictions import read_predictions
from course_eval.text import tokenize

EXPECTED_WARNINGS = ["never gold labels"]

PREDICTIONS = pd.DataFrame(
    {
        "id": [11, 12, 13, 14, 15],
        "gold": ["spam", "not spam", "négatif", "NA", "spam"],
        "predicted": ["spam", "spam", "not spam", "NA", "None"],
        "score": [0.91, 0.625, -1.5, 0.00001, 1.0],
    }
)
CORPUS = pd.DataFrame(
    {
        "label": ["ham", "spam", "ham", "spam", "ham"],
        "text": ["See you at 5, ok?", "Win £100; call", 'The café is "shut"', '"Free" gift', "NA"],
    }
)


def text(frame, **options):
    return frame.to_csv(**{"index": False, "lineterminator": "\n"} | options)


def each_line(frame, change, **options):
    return "".join(change(line) + "\n" for line in text(frame, **options).splitlines())


def cells(frame):
    return [list(frame.columns), *frame.to_numpy().tolist()]


def like_r(frame, sep, *, corner, decimal=".", quote='""'):
    def show(value):
        if isinstance(value, str):
            return '"' + value.replace('"', quote) + '"'
        return str(value).replace(".", decimal)

    names, *rows = cells(frame)
    table = [[""] * corner + names] + [[str(i), *row] for i, row in enumerate(rows, start=1)]
    return "".join(sep.join(map(show, row)) + "\n" for row in table)


def padded(frame):
    return frame.map(lambda value: f" {value}\u00a0 ").rename(columns=" {} ".format)


def from_pandas_to_excel(frame, **options):
    stream = io.BytesIO()
    frame.to_excel(stream, **options)
    return stream.getvalue()


def without_notes(frame):
    return frame.drop(columns="notes", errors="ignore")


def empty_row(frame):
    return "," * (frame.shape[1] - 1) + "\n"


WAYS = {
    "clean": text,
    "tabs": lambda f: text(f, sep="\t"),
    "semicolons": lambda f: text(f, sep=";"),
    "bars": lambda f: text(f, sep="|"),
    "decimal commas": lambda f: text(f, sep=";", decimal=","),
    "quoted decimal commas": lambda f: text(f, decimal=","),
    "tabs and decimal commas": lambda f: text(f, sep="\t", decimal=","),
    "everything quoted": lambda f: text(f, quoting=csv.QUOTE_ALL),
    "Windows line ends": lambda f: text(f, lineterminator="\r\n"),
    "old Mac line ends": lambda f: text(f, lineterminator="\r"),
    "doubled Windows line ends": lambda f: text(f, lineterminator="\r\r\n"),
    "no final line end": lambda f: text(f).rstrip("\n"),
    "byte-order mark": lambda f: text(f, quoting=csv.QUOTE_ALL).encode("utf-8-sig"),
    "Windows-1252": lambda f: text(f).encode("cp1252"),
    "Unicode text": lambda f: text(f, sep="\t", lineterminator="\r\n").encode("utf-16"),
    "big-endian UTF-16": lambda f: ("\ufeff" + text(f)).encode("utf-16-be"),
    "sep line": lambda f: "sep=;\r\n" + text(f, sep=";"),
    "sep line after a mark": lambda f: ("sep=,\n" + text(f)).encode("utf-8-sig"),
    "pandas index": lambda f: text(f, index=True),
    "pandas index, twice": lambda f: text(f.reset_index(names="Unnamed: 0"), index=True),
    "write.csv": lambda f: like_r(f, ",", corner=True),
    "write.csv2": lambda f: like_r(f, ";", corner=True, decimal=","),
    "write.table": lambda f: like_r(f, " ", corner=False, quote='\\"'),
    "write.table with tabs": lambda f: like_r(f, "\t", corner=False, quote='\\"'),
    "title": lambda f: "Results\n\n" + text(f),
    "title with a usual name": lambda f: "Predictions\n" + text(f),
    "title with a comma": lambda f: "Predictions, second run\n" + text(f, sep=";"),
    "title from a spreadsheet": lambda f: "Results" + empty_row(f) * 2 + text(f),
    "comment": lambda f: "# made on Monday\n" + text(f, sep="\t"),
    "empty lines": lambda f: "\n\n" + text(f, lineterminator="\n\n") + "  \n",
    "empty rows": lambda f: each_line(f, lambda line: line + "\n" + empty_row(f)),
    "empty columns after": lambda f: each_line(f, "{},,,".format),
    "empty column before": lambda f: each_line(f, ",{}".format),
    "separator after each row": lambda f: each_line(f, "{},".format).replace(",\n", "\n", 1),
    "spaces inside cells": lambda f: text(padded(f)),
    "spaces around quotes": lambda f: text(f, sep="|", quoting=csv.QUOTE_ALL).replace("|", " , "),
    "capital names": lambda f: text(f.rename(columns=str.upper)),
    "columns reversed": lambda f: text(f.iloc[:, ::-1]),
    "a column of notes": lambda f: text(f.assign(notes=["check, later", "", "", "", ""])),
    "JSON Lines": lambda f: f.to_json(orient="records", lines=True),
    "JSON Lines from Windows": lambda f: "\r\n\r\n".join(
        json.dumps(row, ensure_ascii=False) for row in f.to_dict("records")
    ).encode("utf-8-sig"),
    "JSON array": lambda f: f.to_json(orient="records"),
    "indented JSON array": lambda f: f.to_json(orient="records", indent=2),
    "workbook": lambda f: {"Sheet1": cells(f)},
    "workbook from pandas": from_pandas_to_excel,
    "workbook from C4": lambda f: from_pandas_to_excel(f, index=False, startrow=3, startcol=2),
    "workbook with a title": lambda f: {"Sheet1": [["Results"], [], *cells(f), [], [None, " "]]},
    "workbook with more sheets": lambda f: {
        "About": [["Made by", "me"], ["On", "Monday"]],
        "hidden": cells(f.head(2)),
        "Data": cells(f),
        "Sheet3": [],
    },
}


@pytest.mark.parametrize("way", WAYS)
def test_predictions(save, way):
    result = read_predictions(save(WAYS[way](PREDICTIONS)))
    pd.testing.assert_frame_equal(without_notes(result), PREDICTIONS.set_index("id"))


@pytest.mark.parametrize("way", WAYS)
def test_gold_file(save, way):
    gold = save(WAYS[way](PREDICTIONS[["id", "gold"]]), "gold.csv")
    system = save(text(PREDICTIONS.drop(columns="gold")[::-1]))
    result = read_predictions(system, gold_file=gold)
    pd.testing.assert_frame_equal(without_notes(result), PREDICTIONS.set_index("id"))


@pytest.mark.parametrize("way", WAYS)
def test_corpus(save, way):
    expected = CORPUS.assign(words=[tuple(dict.fromkeys(tokenize(t))) for t in CORPUS.text])
    pd.testing.assert_frame_equal(without_notes(read_corpus(save(WAYS[way](CORPUS)))), expected)


def test_accents_typed_as_two_characters_are_the_same_label(save):
    path = save("gold,predicted\ncafé," + unicodedata.normalize("NFD", "café"))
    assert read_predictions(path).to_numpy().tolist() == [["café", "café"]]


def test_accents_typed_as_two_characters_are_the_same_word(save):
    path = save("label,text\nham," + unicodedata.normalize("NFD", "The café"))
    assert read_corpus(path).words[0] == ("the", "café")


@pytest.mark.parametrize("label", ["€", "✓", "μ", "ж", "垃圾", "😀", "charset=koi8-r é"])
def test_short_utf8_is_not_taken_for_a_windows_encoding(save, label):
    assert read_predictions(save(f"gold,pred\n{label},a\nb,{label}\n")).gold[0] == label


@pytest.mark.parametrize(
    ("encoding", "label"),
    [("windows-1251", "спам"), ("cp932", "迷惑"), ("UTF-8-sig", "é"), ("utf-16-le", "é")],
)
def test_a_named_encoding(save, encoding, label):
    path = save(f"gold,pred\n{label},{label}\n".encode(encoding))
    assert read_predictions(path, encoding=encoding).gold[0] == label


MESSAGES = st.text("ab é,;|\"'\\\n", min_size=1, max_size=12).map(str.strip).filter(bool)


@settings(
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=150,
    suppress_health_check=[HealthCheck.function_scoped_fixture],
)
@given(st.lists(MESSAGES, min_size=1, max_size=6), st.sampled_from(",;\t"), st.booleans())
def test_any_messages_that_pandas_saves_come_back(save, messages, sep, text_first):
    frame = pd.DataFrame({"label": "ham", "text": messages})
    path = save(text(frame.iloc[:, ::-1] if text_first else frame, sep=sep))
    assert read_corpus(path).text.tolist() == messages
