"""A quiz that release 1aa95ef made meets today's command."""

import zipfile
from pathlib import Path

from tests.quizzes import importers
from tests.quizzes.test_command import FOLDER, files, page

# The zip holds own.py, and what the release wrote for these arguments.
ASK = ("q1", "--exercises", "which-beta,write-precision,tail-area", "--questions", "own.py")
MORE = ("--written", "Is $F_1$ enough?", "--variants", "2")


def as_read():
    pages = {x: list(page(x).body.stripped_strings) for x in files() if x.suffix == ".html"}
    return pages, importers.moodle(FOLDER / "moodle.xml"), importers.canvas(FOLDER / "canvas.zip")


def test_it_stays_as_it_is_and_its_lost_files_come_back_the_same(quiz):
    with zipfile.ZipFile(Path(__file__).with_name("made_by_1aa95ef.zip")) as stored:
        stored.extractall()
    released, read = files(), as_read()
    assert "stays as it is" in quiz(*ASK, *MORE)
    assert files() == released

    for name in released.keys() - {Path("record.json")}:
        (FOLDER / name).unlink()
    quiz(*ASK, *MORE)
    assert len(read[0]) == 4 and as_read() == read
    assert files()[Path("record.json")] == released[Path("record.json")]
