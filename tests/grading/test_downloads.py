"""The files of a download, and the senders in their names."""

import zipfile

import pytest

from course_tools.grading.submissions import downloads
from course_tools.grading.submissions.senders import read_index, sender_of
from tests.grading.classroom import pack


@pytest.mark.parametrize(
    ("name", "account", "late"),
    [
        ("testno1_101_555_hw1.ipynb", "canvas-101", False),
        ("test_no1_LATE_101_555_hw1_2_3_x.ipynb", "canvas-101", True),
        ("testno1_101_555_LATE_hw1.ipynb", "canvas-101", False),
        ("testno1_101_text.html", "canvas-101", False),
        ("शर्माप्रिया_101_555_hw1.ipynb", "canvas-101", False),
        ("ใจดีสมศักดิ์_LATE_101_555_hw1.ipynb", "canvas-101", True),
        ("LATE_anon_aB3dE_555_hw1.ipynb", "canvas-anon-aB3dE", True),
        ("Tést No1_51_assignsubmission_file/hw1.ipynb", "moodle-51", False),
        ("all/Tést No1_51_assignsubmission_file_/a_1_2_b.ipynb", "moodle-51", False),
        ("Tést No1_51_assignsubmission_file_hw1.ipynb", "moodle-51", False),
        ("Default group_assignsubmission_file/hw1.ipynb", "moodle-default", False),
    ],
)
def test_the_sender_is_read_from_the_name(tmp_path, name, account, late):
    pack(tmp_path / "a.zip", {name: b"", "__MACOSX/._x": b"", "a/.ipynb_checkpoints/x": b""})
    (file,) = downloads.files(tmp_path / "a.zip")
    sender = sender_of(file.name)
    assert (sender.account, sender.late) == (account, late)


def without_the_flag(path, name):
    """A zip whose one name is these bytes, with no flag to say that they are UTF-8."""
    stand_in = "x" * len(name)
    pack(path, {stand_in: b""})
    path.write_bytes(path.read_bytes().replace(stand_in.encode(), name))
    return path


@pytest.mark.parametrize("encoding", ["utf-8", "cp850"])
@pytest.mark.parametrize(
    "name", ["José Müller.ipynb", "Übung.ipynb", "Søren/é", "müllerjörg_101_555_hw1.ipynb"]
)
def test_names_from_macos_and_windows_need_no_flag(tmp_path, name, encoding):
    (file,) = downloads.files(without_the_flag(tmp_path / "a.zip", name.encode(encoding)))
    assert (file.name, file.problem) == (name, "")


INDEX = """\
---
submission_11:
  :submitters:
  - :name: Zoë Ash
    :sid: 007
    :email: zoe@example.org
  :created_at: 2026-01-01 10:00:00.000000000 Z
  :results: !ruby/hash:ActiveSupport::HashWithIndifferentAccess
    output: |
      ...
...
submission_12:
  :submitters:
  - :name: Bo
    :sid:
    :email: bo@example.org
  - :name: Al
    :email: al@example.org
"""


@pytest.mark.parametrize("ending", ["\n", "\r\n"])
def test_gradescopes_index_gives_each_folder_its_senders(ending):
    found = read_index("export/submission_metadata.yml", INDEX.replace("\n", ending).encode())
    assert {str(k): [(m.id, m.name, *m.aliases) for m in v.members] for k, v in found.items()} == {
        "export/submission_11": [("007", "Zoë Ash", "zoe@example.org")],
        "export/submission_12": [("", "Bo", "bo@example.org"), ("", "Al", "al@example.org")],
    }


@pytest.mark.parametrize("text", ["", "- a", "a: [", "a: b", "a:\n  :submitters: [x]"])
def test_a_damaged_index_says_so(text):
    with pytest.raises(ValueError, match=r"damaged\. Export again"):
        read_index("submission_metadata.yml", text.encode())


def test_a_zip_past_the_limits_is_refused_unread(tmp_path, monkeypatch):
    pack(tmp_path / "many.zip", {str(number): b"" for number in range(10_001)})
    with zipfile.ZipFile(tmp_path / "bomb.zip", "w") as archive:
        archive.writestr("a.ipynb", b"")
        archive.getinfo("a.ipynb").file_size = 2_000_000_001
    monkeypatch.setattr(zipfile.ZipFile, "open", None)
    for name in ("many.zip", "bomb.zip"):
        with pytest.raises(ValueError, match="limit of 10,000 files and 2 GB"):
            list(downloads.files(tmp_path / name))
