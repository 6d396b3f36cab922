"""The command's errors, and what a build does to the folder that it is given."""

import json
import shutil
from itertools import count, cycle

import nbformat
import pytest
from typer.testing import CliRunner

from course_tools import storage
from course_tools.cli import app
from course_tools.install_cell import Package
from course_tools.site.build import build, earlier_files, move_in
from course_tools.site.page import write_download


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    found = {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}
    return {name: data.decode() for name, data in found.items() if ".course-eval" not in name}


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "public"


@pytest.fixture
def publish(tmp_path, folder):
    """Stands for a build that made these files."""

    def publish(files):
        shutil.rmtree(tmp_path / "made", ignore_errors=True)
        for name, text in files.items():
            (tmp_path / "made" / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / "made" / name).write_text(text, encoding="utf-8")
        earlier_files(folder)
        move_in(folder, tmp_path / "made", whole=True)

    return publish


def test_a_second_build_removes_its_own_old_files_and_no_others(folder, publish):
    storage.write(folder / ".git" / "HEAD", "main")
    publish({"index.html": "1", "data/old.js": "1"})
    storage.write(folder / "data" / "mine.csv", "mine")
    publish({"index.html": "2"})
    assert contents(folder) == {".git/HEAD": "main", "data/mine.csv": "mine", "index.html": "2"}


@pytest.mark.parametrize("name", ["notebooks/kept.ipynb", "notebooks/dropped.ipynb", "new.html"])
def test_a_file_that_someone_changed_or_added_stops_the_build(folder, publish, name):
    publish({"index.html": "1", "notebooks/kept.ipynb": "1", "notebooks/dropped.ipynb": "1"})
    storage.write(folder / name, "my work")
    before = contents(folder)
    with pytest.raises(ValueError, match=f"{name.rpartition('/')[2]} was changed or added"):
        publish({"index.html": "2", "notebooks/kept.ipynb": "2", "new.html": "2"})
    assert contents(folder) == before


@pytest.mark.parametrize("cut", range(4))
def test_a_build_that_was_cut_short_can_be_run_again(folder, publish, cut):
    publish({"a": "1", "b": "1"})
    write, calls = storage.write, count()

    def interrupted(path, content):
        if next(calls) == cut:
            raise KeyboardInterrupt
        write(path, content)

    with pytest.MonkeyPatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(storage, "write", interrupted)
        publish({"a": "2", "c": "2"})
    publish({"a": "3"})
    assert contents(folder) == {"a": "3"}


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["mine"], "holds other files"),
        (["."], "holds other files"),
        (["mine/index.html"], "is a file"),
        (["new", "--only", "5,99"], "no notebook '99'"),
        (["new", "--package", "github.com/ada/nlp"], "does not start with https://"),
    ],
)
def test_the_command_refuses_and_changes_nothing(tmp_path, monkeypatch, arguments, cause):
    storage.write(tmp_path / "mine" / "index.html", "my page")
    monkeypatch.chdir(tmp_path)
    result = CliRunner().invoke(app, ["site", *arguments])
    assert (result.exit_code, cause in result.output) == (1, True), result.output
    assert contents(tmp_path) == {"mine/index.html": "my page"}


def write_notebook(root, name, *sources):
    """Text and code in turn."""
    kinds = cycle([nbformat.v4.new_markdown_cell, nbformat.v4.new_code_cell])
    cells = [kind(source) for kind, source in zip(kinds, sources, strict=False)]
    text = nbformat.writes(nbformat.v4.new_notebook(cells=cells))
    storage.write(root / "notebooks" / f"{name}.ipynb", text)


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ('notebooks = ["Index"]', "The site has a page Index.html already"),
        ('\ntitel = "Mine"', "course.toml, line 2"),
    ],
)
def test_a_course_that_cannot_be_a_site_is_refused(tmp_path, folder, settings, cause):
    write_notebook(tmp_path, "Index", "# Mine")
    storage.write(tmp_path / "course.toml", settings)
    with pytest.raises(ValueError, match=cause):
        build(folder, root=tmp_path)
    assert not folder.exists()


@pytest.mark.slow
def test_a_lesson_that_fails_is_named_and_leaves_the_last_site(tmp_path, folder, publish):
    publish({"index.html": "1"})
    write_notebook(tmp_path, "20_mine", "# Mine", "1 / 0")
    storage.write(tmp_path / "course.toml", 'notebooks = ["20_mine"]')
    with pytest.raises(ValueError, match="Cell 2 of 20_mine fails with ZeroDivisionError"):
        build(folder, root=tmp_path)
    assert contents(folder) == {"index.html": "1"}


def test_a_download_in_an_older_format_stays_valid(tmp_path):
    cell = {"cell_type": "code", "metadata": {}, "source": ["1"]}
    colab = {"nbformat": 4, "nbformat_minor": 0, "metadata": {}, "cells": [cell]}
    storage.write_json(tmp_path / "a.ipynb", colab)
    write_download(tmp_path / "a.ipynb", tmp_path / "out", Package("https://example.edu/a.zip"))
    download = storage.read_json(tmp_path / "out" / "a.ipynb")
    nbformat.validate(download)
    assert len(download["cells"]) == 2


@pytest.mark.slow
def test_a_page_keeps_all_that_its_notebook_shows(tmp_path, folder):
    shows = (
        "from IPython.display import Markdown\nimport PIL.Image\n"
        "display(Markdown('**Emu**'), PIL.Image.new('RGB', (3, 2)))"
    )
    write_notebook(tmp_path, "Week 3", "By Wombat\n\n# Screening\n\nFirst words.", shows)
    write_notebook(tmp_path, "Week 4", "# Unasked", "1 / 0")
    storage.write(tmp_path / "course.toml", 'notebooks = ["Week 3", "Week 4"]')
    build(folder, only="week 3", root=tmp_path)
    page = (folder / "Week 3.html").read_text(encoding="utf-8")
    assert "By Wombat" in page and "<strong>Emu</strong>" in page
    assert 'src="data:image/png;base64,iVBOR' in page


@pytest.mark.slow
def test_building_one_lesson_keeps_the_others_in_the_site_without_running_them(tmp_path, folder):
    def lesson(name, code):
        write_notebook(tmp_path, name, f"# About {name}\n\nSee [the first](01_first.ipynb).", code)

    def pages():
        return {path.name: path.read_text(encoding="utf-8") for path in folder.glob("*.html")}

    storage.write(tmp_path / "course.toml", 'notebooks = ["01_first", "02_second", "03_unasked"]')
    lesson("01_first", "import course_eval as ce\nce.explore('t-curve')")
    lesson("02_second", "'old' * 2")
    lesson("03_unasked", "1 / 0")
    build(folder, only="1, 2", root=tmp_path)
    files, before = set(folder.rglob("*")), pages()

    lesson("01_first", "1 / 0")
    lesson("02_second", "'new' * 2")
    build(folder, only="2", root=tmp_path)
    assert set(folder.rglob("*")) == files and "oldold" in before["02_second.html"]
    assert {name for name, html in pages().items() if html != before[name]} == {"02_second.html"}
    assert "newnew" in pages()["02_second.html"]

    # Release 1aa95ef stored no pages, and listed its files in .course-eval-site.
    listed = json.loads((folder / ".course-eval" / "ledger.json").read_bytes())
    storage.write_json(folder / ".course-eval-site", listed)
    shutil.rmtree(folder / ".course-eval")
    lesson("01_first", "'again' * 2")
    build(folder, only="2", root=tmp_path)
    assert "againagain" in pages()["01_first.html"] and "About 01_first" in pages()["index.html"]
