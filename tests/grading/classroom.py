"""Students for the tests. They read the questions from the notebook, and solve them by hand."""

import copy
import csv
import io
import json
import re
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from typer.testing import CliRunner

from benchmarks.grading import run_all
from course_tools.cli import app

OWN_QUESTIONS = Path(__file__).parent / "fixture" / "records" / "hw1" / "questions-1.py"
QUESTIONS = ["search-precision", "which-error-costs", "write-precision", "misses", "written-1"]
CHOICES = [
    *("--exercises", "search-precision,which-error-costs,write-precision"),
    *("--questions", OWN_QUESTIONS),
    *("--written", "Why is accuracy a poor score for <b>rare</b> classes?"),
    *("--points", "which-error-costs=2,write-precision=4,misses=8,written-1=5"),
]
PRECISION = """\
def my_precision(gold, predicted, positive):
    said = predicted.count(positive)
    hits = sum(g == p == positive for g, p in zip(gold, predicted))
    return hits / said if said else float("nan")
"""


def _sandbox_works():
    trial = ["bwrap", "--unshare-all", "--ro-bind", "/", "/", "--proc", "/proc", "true"]
    return shutil.which("bwrap") and subprocess.run(trial, capture_output=True).returncode == 0


needs_sandbox = pytest.mark.skipif(not _sandbox_works(), reason="needs a working bubblewrap")
CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
COMMAND = [sys.executable, "-c", "from course_tools.cli import app; app()"]


def run(folder, *arguments, code=0):
    """What the command printed, when run in this folder."""
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(folder)
        result = CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)
    assert result.exit_code == code, result.output
    return result.output


def read_csv(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def grades(course, by="file"):
    return {row[by]: row for row in read_csv(course / "grades" / "hw1" / "grades.csv")}


def marks(row):
    return [float(row[id]) if row[id] else None for id in QUESTIONS]


def regrade(course, *arguments):
    """The rows by student, after grading the folder ``in`` unless other arguments name one."""
    sources = [] if arguments and not str(arguments[0]).startswith("-") else ["in"]
    run(course, "grade", "hw1", *sources, *arguments)
    return {row["student"]: row for row in grades(course).values() if row["status"] != "set aside"}


def page(course, row):
    """The text of a row's feedback page."""
    return (course / "grades" / "hw1" / row["page"]).read_text(encoding="utf-8")


def as_csv(rows, **dialect):
    stream = io.StringIO()
    csv.writer(stream, **dialect).writerows(rows)
    return stream.getvalue()


def save_csv(path, rows, encoding="utf-8"):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(as_csv(rows).encode(encoding))
    return path


def pack(path, files):
    """A zip of students' notebooks, or of bytes, by name."""
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content if isinstance(content, bytes) else content.data())


class Student:
    """One student's copy of the released notebook."""

    runs_all = True
    """Whether they run it before they hand it in, so that it carries its answers."""

    def __init__(self, course, id, name="hw1"):
        path = course / "source" / name / f"{name}.ipynb"
        self.id, self.notebook = id, json.loads(path.read_bytes())
        self.cells = self.notebook["cells"]
        for cell in self.cells:
            cell["source"] = "".join(cell["source"])
        self.cell("student-id")["source"] = f"student_id = {id!r}"
        names = {}
        exec(self.cell("set-up")["source"], names)
        self.paper = names["assignment"]

    def cell(self, id):
        return next(cell for cell in self.cells if cell.get("id") == id)

    def question(self, number):
        return str(self.paper.show(number, self.id))

    def figures(self, number):
        return [int(figure) for figure in re.findall(r"\d+", self.question(number))]

    def precision(self):
        _, returned, irrelevant, *_ = self.figures(1)
        return (returned - irrelevant) / returned

    def recall(self):
        _, returned, irrelevant, overlooked, *_ = self.figures(1)
        return (returned - irrelevant) / (returned - irrelevant + overlooked)

    def letter(self):
        text = self.question(2)
        metric = "Recall" if "lawyer" in text or "clinic" in text else "Precision"
        return re.search(rf"\((\w)\)\*\* {metric}", text)[1]

    def misses(self):
        spam, caught, *_ = self.figures(4)
        return spam - caught

    def answer(self, number, source):
        cell = self.cell(f"answer-{number}")
        confirm = re.findall(r"\nassignment\.confirm.*", cell["source"])
        cell["source"] = "\n".join([source, *confirm])
        return self

    def solve(self):
        """The four automatic questions, for 1 + 2 + 4 + 8 points."""
        self.answer(1, f"answer_1 = {self.precision():.3f}")
        self.answer(2, f"answer_2 = {self.letter()!r}")
        return self.answer(3, PRECISION).answer(4, f"answer_4 = {self.misses()}")

    def add(self, source, after="student-id", kind="code"):
        cell = {"cell_type": kind, "metadata": {}, "source": source}
        self.cells.insert(self.cells.index(self.cell(after)) + 1, cell)
        return self

    def duplicate(self, id):
        self.cells.insert(self.cells.index(self.cell(id)), copy.deepcopy(self.cell(id)))
        return self

    def typed(self, text):
        self.cell("student-id")["source"] = f"student_id = {text!r}"
        return self

    def data(self):
        if self.runs_all:
            run_all(self.cells)
        return json.dumps(self.notebook).encode("ascii")

    def save(self, path):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(self.data())
        return self
