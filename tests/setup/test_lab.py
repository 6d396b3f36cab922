import os
import re
import zipfile
from unittest.mock import MagicMock

import nbformat
import pytest
from jupyter_server.services.config.manager import ConfigManager
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

import course_eval as ce
import run
from course_eval.bundle import NOTEBOOKS
from course_eval.exercises import outline
from course_tools import lab, own_notebook
from course_tools.lab import copy_lessons, launch
from course_tools.saving import drop_widgets
from course_tools.student_copy import as_saved, student_copy


def lesson(source, outputs=()):
    cell = new_code_cell(source, id="a", outputs=[new_output("stream", text=x) for x in outputs])
    return (nbformat.writes(new_notebook(cells=[cell])) + "\n").encode()


@pytest.fixture
def course(tmp_path, monkeypatch):
    """A release with one lesson, and a student who has worked on it."""
    source, folder = tmp_path / "release", tmp_path / "mein Kurs ü"
    source.mkdir()
    for module in (outline, own_notebook, lab):
        monkeypatch.setattr(module, "NOTEBOOKS", source)
    (source / "01_a.ipynb").write_bytes(lesson("old"))
    copy_lessons(folder)
    (folder / "01_a.ipynb").write_bytes(b"my work")
    return source, folder


def links(path):
    text = path.read_text(encoding="utf-8")
    if path.suffix == ".ipynb":
        cells = nbformat.v4.reads(text).cells
        text = "\n".join(cell.source for cell in cells if cell.cell_type == "markdown")
    return re.findall(r"\]\((?![a-z]+:|#)([^)#]+)", text)


def test_every_notebook_is_copied_without_outputs_and_with_links_that_work(tmp_path):
    originals = list(NOTEBOOKS.glob("*.ipynb"))
    assert copy_lessons(tmp_path) == [f"Copied {len(originals)} notebooks into {tmp_path}."]
    for original in originals:
        own = tmp_path / original.name
        assert not any(cell.get("outputs") for cell in nbformat.read(own, 4).cells)
        for link, meant in zip(links(own), links(original), strict=False):
            assert (tmp_path / link).resolve().is_relative_to(tmp_path.resolve()), meant
            assert (tmp_path / link).is_file(), meant
    for page in tmp_path.glob("reading/**/*.md"):
        assert all((page.parent / link).is_file() for link in links(page)), page
    assert copy_lessons(tmp_path) == []


def test_the_students_copy_hides_what_they_should_find_out(tmp_path):
    def tagged(make, source, tag):
        return make(source, metadata={"tags": [tag]})

    stored = new_notebook(
        cells=[
            new_markdown_cell("[a](b.ipynb#c) [d](#e) [f](https://example.org/g)"),
            new_code_cell("1", execution_count=1, outputs=[new_output("stream", text="1")]),
            tagged(new_markdown_cell, "It is 1.", "reveal"),
            tagged(new_markdown_cell, "secret", "solution"),
            tagged(new_code_cell, "secret", "solution"),
        ]
    )
    nbformat.write(stored, tmp_path / "a.ipynb")
    saved = as_saved(student_copy(tmp_path / "a.ipynb", str.upper))
    text, code, reveal = nbformat.reads(saved, 4).cells
    assert text.source == "[a](B.IPYNB#c) [d](#e) [f](https://example.org/g)"
    assert (code.outputs, code.execution_count) == ([], None)
    assert re.fullmatch(
        r"<details>\n<summary>.*</summary>\n\nIt is 1.\n\n</details>", reveal.source
    )
    assert nbformat.writes(nbformat.reads(saved, 4)) + "\n" == saved


def test_a_linked_page_follows_an_upgrade_unless_it_was_edited(course):
    source, folder = course
    page, own = source.parent / "page.md", folder / "reading" / "page.md"
    cell = new_markdown_cell("[a](../page.md) [b](../course_eval/metrics.py) [c](02_b.ipynb)")
    for name in ("01_a.ipynb", "02_b.ipynb"):
        nbformat.write(new_notebook(cells=[cell]), source / name)
    for text in (b"one", b"two"):
        page.write_bytes(text)
        copy_lessons(folder)
        assert own.read_bytes() == text
    own.write_bytes(b"my notes")
    page.write_bytes(b"three")
    copy_lessons(folder)
    assert own.read_bytes() == b"my notes"
    for notebook in (folder / "02_b.ipynb", *(folder / "newer").iterdir()):
        assert [(notebook.parent / link).is_file() for link in links(notebook)] == [True] * 3


def test_work_is_kept_and_is_not_mistaken_for_an_old_version(course):
    source, folder = course
    (source / "01_a.ipynb").write_bytes(lesson("old", outputs=["refreshed"]))
    assert copy_lessons(folder) == []
    assert (folder / "01_a.ipynb").read_bytes() == b"my work"


def test_a_newer_version_is_announced_and_put_beside_the_work(course):
    source, folder = course
    (source / "01_a.ipynb").write_bytes(lesson("new"))
    (notice,) = copy_lessons(folder)
    (newer,) = (folder / "newer").iterdir()
    assert "newer version of 01_a.ipynb" in notice and str(newer.parent) in notice
    assert newer.read_bytes() == lesson("new")

    newer.write_bytes(b"more work")
    assert copy_lessons(folder) == [notice]
    assert (newer.read_bytes(), (folder / "01_a.ipynb").read_bytes()) == (b"more work", b"my work")

    (folder / "01_a.ipynb").rename(folder / "mine.ipynb")
    copy_lessons(folder)
    assert (folder / "01_a.ipynb").read_bytes() == lesson("new")
    assert copy_lessons(folder) == []


def test_a_file_in_place_of_the_folder_is_refused(tmp_path):
    (tmp_path / "notes").write_bytes(b"mine")
    with pytest.raises(ValueError, match="is a file"):
        copy_lessons(tmp_path / "notes")


def test_the_originals_are_refused_as_the_folder(course):
    with pytest.raises(ValueError, match="holds the originals"):
        copy_lessons(course[0])


def test_jupyterlab_is_told_not_to_ask_about_news(tmp_path, monkeypatch):
    started = MagicMock()
    monkeypatch.setattr("subprocess.Popen", started)
    monkeypatch.setattr("signal.signal", MagicMock())
    monkeypatch.setenv("JUPYTER_CONFIG_PATH", str(tmp_path))
    launch(tmp_path, [])
    paths = started.call_args.kwargs["env"]["JUPYTER_CONFIG_PATH"]
    assert paths.startswith(f"{tmp_path}{os.pathsep}")
    monkeypatch.setenv("JUPYTER_CONFIG_PATH", paths)
    settings = ConfigManager(config_dir_name="labconfig").get("default_setting_overrides")
    assert settings["@jupyterlab/apputils-extension:notification"]["fetchNews"] == "false"


def test_saving_drops_our_widgets_and_no_others():
    view = "application/vnd.jupyter.widget-view+json"
    ours, metadata = ce.explore("lucky-winner")._repr_mimebundle_()
    outputs = [{"data": ours, "metadata": metadata}, {"data": {view: {}}, "metadata": {}}, {}]
    drop_widgets({"type": "notebook", "content": {"cells": [{"outputs": outputs}, {}]}})
    drop_widgets({"type": "file", "content": "text"})
    assert set(ours) == {"text/plain", "text/html", "image/png"}
    assert view in outputs[1]["data"]


def test_saving_drops_only_a_verdict_on_numbers_that_are_no_longer_shown():
    notes = [{"shows": ["a", "new"]}, {"judges": ["a", "new"]}, {"judges": ["b", "old"]}]
    *kept, stale = (
        {"data": {}, "metadata": {"course_eval": note}}
        for note in (*notes, {"judges": ["a", "old"]})
    )
    cells = [{"outputs": [stale, *kept]}]
    drop_widgets({"type": "notebook", "content": {"cells": cells}})
    assert cells == [{"outputs": kept}]


@pytest.mark.slow
def test_uv_is_installed_where_pip_is_set_to_install_for_the_user(tmp_path, monkeypatch):
    """The real pip installs a stand-in for uv from a folder."""
    for name in [name for name in os.environ if name.startswith("PIP_")]:
        monkeypatch.delenv(name)
    with zipfile.ZipFile(tmp_path / "uv-1-py3-none-any.whl", "w") as wheel:
        for name, text in {
            "METADATA": "Metadata-Version: 2.1\nName: uv\nVersion: 1\n",
            "WHEEL": "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
            "entry_points.txt": "[console_scripts]\nuv = uv:main\n",
            "RECORD": "",
        }.items():
            wheel.writestr(f"uv-1.dist-info/{name}", text)
    (tmp_path / "pip.conf").write_text(
        f"[install]\nuser = yes\nno-index = yes\nfind-links = {tmp_path}\n", encoding="utf-8"
    )
    monkeypatch.setenv("PIP_CONFIG_FILE", str(tmp_path / "pip.conf"))
    monkeypatch.setenv("PATH", "")
    monkeypatch.setattr(run, "OWN_UV", tmp_path / "own")
    assert run.find_uv().startswith(str(tmp_path / "own"))
