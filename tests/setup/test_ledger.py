"""Which files are ours to replace, in folders of today and of earlier releases."""

import hashlib
import json

import pytest

from course_tools import storage
from course_tools.ledger import FILE, Ledger


def test_only_a_file_that_is_as_we_wrote_it_is_replaced_or_removed(tmp_path):
    ours, edited, added = (tmp_path / "a é" / name for name in ("ours", "edited", "added"))
    Ledger(tmp_path).write({ours: "1", edited: "1"})
    for path in (edited, added):
        path.write_text("mine")
        with pytest.raises(ValueError, match=f"{path.name} was changed or added"):
            Ledger(tmp_path).write({ours: "2", path: "2"})
    assert ours.read_text() == "1" and Ledger(tmp_path).paths == [edited, ours]
    Ledger(tmp_path).remove([ours, edited, added])
    assert [path.exists() for path in (ours, edited, added)] == [False, True, True]


@pytest.mark.parametrize("damage", ["", "{", "[1]", "null"])
def test_with_a_damaged_ledger_every_file_is_someones(tmp_path, damage):
    Ledger(tmp_path).write({tmp_path / "a": "1"})
    (tmp_path / FILE).write_text(damage)
    assert Ledger(tmp_path).is_edited(tmp_path / "a")


def sha(data):
    return hashlib.sha256(data).hexdigest()


@pytest.mark.parametrize(
    ("name", "note", "text"),
    [
        ("reading/docs/a.md", f"grades/hw1/.course-eval/a.md.{sha(b'1')[:8]}", ""),
        ("a/b.html", "grades/hw1/.course-eval-site", json.dumps([["a/b.html", sha(b"1")]])),
        ("a.csv", "records/hw1/written/a.csv.json", json.dumps(sha(b'"31"')[:24])),
    ],
    ids=["lab", "site", "grade"],
)
def test_what_an_earlier_release_wrote_is_recognised(tmp_path, name, note, text):
    folder = tmp_path / "grades" / "hw1"
    storage.write(tmp_path / note, text)
    for content in ("1", "edited"):
        storage.write(folder / name, content)
        assert Ledger(folder).is_edited(folder / name) == (content == "edited")
