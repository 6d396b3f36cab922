"""The course beside the package versions that Colab publishes. Colab itself is not reached.

Set COURSE_EVAL_COLAB_PYTHON to try another interpreter than the one that runs the tests.
"""

import json
import os
import secrets
import socket
import subprocess
import sys
from pathlib import Path

import nbformat
import pytest
from hatchling.builders.wheel import WheelBuilder
from playwright.sync_api import expect, sync_playwright

import course_eval as ce
from course_eval.bundle import NOTEBOOKS
from course_tools.install_cell import Package
from course_tools.site import page as site_page
from run import ROOT, find_uv
from tests.browser.jupyterlab import PATIENCE, TOO_SLOW, _wait_for, chromium
from tests.grading.classroom import Student, grades, run

pytestmark = [pytest.mark.slow, pytest.mark.heavy]

PUBLISHED = Path(__file__).with_name("published.txt")
LESSONS = sorted(NOTEBOOKS.glob("*.ipynb"))
EXECUTE = """
import sys, nbclient, nbformat
notebook = nbformat.read(sys.argv[1], as_version=4)
nbclient.NotebookClient(notebook, timeout=1200, startup_timeout=300).execute()
nbformat.write(notebook, sys.argv[1])
"""


class Environment:
    """Has the published versions, and gets the course only through a notebook's first cell."""

    def __init__(self, folder):
        self.folder = folder
        programs = folder / "venv" / ("Scripts" if os.name == "nt" else "bin")
        self.python = programs / "python"
        self.variables = os.environ | {
            "PATH": f"{programs}{os.pathsep}{os.environ['PATH']}",
            "PYTHONPATH": "",
            "PYTHONDONTWRITEBYTECODE": "",
            **dict.fromkeys(["JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "IPYTHONDIR"], str(folder)),
        }
        python = os.environ.get("COURSE_EVAL_COLAB_PYTHON", sys.executable)
        self.call(find_uv(), "venv", "--python", python, "venv")
        self.call(find_uv(), "pip", "install", "--python", "venv", "-r", PUBLISHED)
        self.before = self.versions()
        (wheel,) = WheelBuilder(str(ROOT)).build(directory=str(folder), versions=["standard"])
        self.package = Package(wheel)
        self.execute(self.download(LESSONS[0]))

    def call(self, *command):
        done = subprocess.run(command, cwd=self.folder, env=self.variables, capture_output=True)
        assert done.returncode == 0, done.stderr.decode(errors="replace")[-4000:]
        return done.stdout

    def versions(self):
        listed = self.call(find_uv(), "pip", "list", "--python", "venv", "--format=json")
        return {each["name"]: each["version"] for each in json.loads(listed)}

    def download(self, lesson):
        site_page.write_download(lesson, self.folder, self.package)
        return self.folder / lesson.name

    def execute(self, path):
        """The notebook's outputs. An error or a warning fails."""
        self.call(self.python, "-c", EXECUTE, path)
        cells = nbformat.read(path, as_version=4).cells
        outputs = [output for cell in cells for output in cell.get("outputs", [])]
        assert [output.text for output in outputs if output.get("name") == "stderr"] == []
        return outputs


@pytest.fixture(scope="module")
def colab(tmp_path_factory):
    return Environment(tmp_path_factory.mktemp("colab"))


def test_installing_replaces_nothing(colab):
    after = colab.versions()
    assert colab.before["ipywidgets"] == "7.7.1"
    assert "course-eval" in set(after) - set(colab.before)
    assert {name: after.get(name) for name in colab.before} == colab.before


@pytest.mark.parametrize("lesson", LESSONS[1:], ids=lambda path: path.stem)
def test_a_lesson_runs_and_shows_its_widgets(colab, lesson):
    def texts(outputs):
        return [x.data["text/plain"] for x in outputs if "image/png" in x.get("data", {})]

    cells = nbformat.read(lesson, as_version=4).cells
    code = [cell for cell in cells if cell.cell_type == "code"]
    if code:
        outputs = colab.execute(colab.download(lesson))
        kept = [cell for cell in code if "solution" not in cell.metadata.get("tags", [])]
        assert texts(outputs) == texts(output for cell in kept for output in cell.outputs)
        live = [
            x for x in outputs if "application/vnd.jupyter.widget-view+json" in x.get("data", {})
        ]
        assert len(live) >= sum("ce.explore(" in cell.source for cell in kept)


def test_an_assignment_done_there_is_graded_offline(colab, tmp_path):
    address = ("--package", "https://example.invalid/course_eval.zip")
    run(tmp_path, "assign", "hw1", "--exercises", "search-precision", *address)
    student = Student(tmp_path, "s1")
    handed_in = tmp_path / "inbox" / "s1.ipynb"
    student.runs_all = False  # the kernel below does
    student.answer(1, f"answer_1 = {student.precision():.3f}").save(handed_in)
    colab.execute(handed_in)
    run(tmp_path, "grade", "hw1", "inbox")
    (row,) = grades(tmp_path).values()
    assert (row["status"], float(row["score"])) == ("graded", 1)


def _wait_for_widgets(page):
    """Notebook 6 blanks any widget that is drawn before its manager has heard from the kernel."""
    page.wait_for_function("window.Jupyter?.notebook?.kernel?.widget_manager")
    page.wait_for_function("requirejs.defined('nbextensions/anywidget/extension')")
    # No event marks the end of the manager's first request, but the kernel answers in order.
    page.evaluate("Jupyter.notebook.kernel.widget_manager._loadFromKernel()")


@pytest.mark.skipif(not chromium(), reason="needs Chromium")
def test_a_slider_moves_in_the_notebook_server_of_those_versions(colab):
    sources = ["import course_eval as ce", 'ce.explore("lucky-winner")']
    cells = [colab.package.cell(), *map(nbformat.v4.new_code_cell, sources)]
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
    notebook = nbformat.v4.new_notebook(cells=cells, metadata=kernel)
    nbformat.write(notebook, colab.folder / "slider.ipynb")
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    token, log = secrets.token_hex(16), colab.folder / "server.log"
    options = ["--no-browser", "--allow-root", "--ip=127.0.0.1", f"--port={port}"]
    command = [colab.python, "-m", "notebook", *options, f"--NotebookApp.token={token}"]
    with log.open("wb") as file:
        server = subprocess.Popen(command, cwd=colab.folder, env=colab.variables, stderr=file)
    try:
        _wait_for(port, server, log)
        with sync_playwright() as playwright:
            page = playwright.chromium.launch(executable_path=chromium()).new_page()
            page.set_default_timeout(PATIENCE)
            page.goto(f"http://127.0.0.1:{port}/notebooks/slider.ipynb?token={token}")
            _wait_for_widgets(page)
            page.evaluate(TOO_SLOW)
            page.evaluate("Jupyter.notebook.execute_all_cells()")
            page.get_by_role("slider").press("End")  # a jump, which only the kernel can draw
            view = ce.explore("lucky-winner").view
            (slider,) = view.sliders
            scene = view.draw(**{slider.name: slider.values[-1]})
            caption = page.locator("[data-position] .caption")
            expect(caption).to_have_text(scene.description, timeout=PATIENCE)
    finally:
        server.terminate()
        server.wait(60)
