"""The two ends of a test: a real ipykernel for the student, and the judge for the instructor."""

import tempfile
from pathlib import Path

import nbformat
from jupyter_client.manager import start_new_kernel
from nbclient import NotebookClient

from course_tools.assignments import answer_keys, record
from course_tools.assignments.folder import Folder
from course_tools.grading.answers import notebook
from course_tools.grading.answers.judge import judge_class
from course_tools.grading.marks.credit import Credit
from course_tools.grading.marks.mark import automatic
from course_tools.grading.sandbox.batch import Sandbox
from course_tools.migrate.notes import first_doubt
from course_tools.storage import read_json
from tests.grading.classroom import Student

FORMAT_1 = Path(__file__).parents[1] / "fixture"
"""The same hw1 as release 2a4ae26 set it."""
FULL = [1, 2, 4, 8, 0]
HEAD = "def my_precision(gold, predicted, positive):\n    "
_RESTART = """\
%reset -f
import os, course_eval.answers.recorder as _recorder
_recorder.KERNEL = os.urandom(8).hex()
del os, get_ipython().history_manager.input_hist_raw[1:]"""


def held(*numbers):
    return [None if n in numbers else points for n, points in enumerate(FULL, start=1)]


def without(*numbers):
    return [0 if n in numbers else points for n, points in enumerate(FULL, start=1)]


class AtTheDesk(Student):
    """Hands in the notebook as it is, and runs nothing on the way."""

    runs_all = False

    def __init__(self, course, id="s1", name="hw1"):
        super().__init__(course, id, name)
        self.course = course

    def released(self, id):
        return Student(self.course, self.id).cell(id)["source"]

    def whole(self, number, source):
        self.cell(f"answer-{number}")["source"] = source
        return self

    def at_end(self, source, kind="code"):
        """Where a student types who has scrolled past the last question."""
        return self.add(source, "answer-5", kind)

    def after(self, id):
        return self.cells[self.cells.index(self.cell(id)) + 1]

    def clear(self, cells=None):
        for cell in self.cells if cells is None else cells:
            if cell["cell_type"] == "code":
                cell.update(outputs=[], execution_count=None)
        return self


class Grader:
    def __init__(self, course, name="hw1", *, sandbox=True, **settings):
        folder = Folder(course, name)
        self.record, self.source = record.load(folder), read_json(folder.source)
        self.keys = answer_keys.load(folder, self.record)
        self.settings = {"private": (course,), "timeout": 120} | settings if sandbox else None

    def read(self, data):
        return notebook.read(data, self.record, self.source)

    def __call__(self, student, owner="", **settings):
        read = self.read(student if isinstance(student, bytes) else student.data())
        with tempfile.TemporaryDirectory() as cache:
            settings = self.settings and {"cache": Path(cache)} | self.settings | settings
            sandbox = settings and Sandbox(**settings)
            return judge_class(self.keys, {"": read}, sandbox, {"": owner}, first_doubt)[""]


def scores(result):
    """The marks, by the path that `grade` takes."""
    assert not result.problem, result.problem
    return [automatic(verdict, Credit()).score for verdict in result.verdicts]


def reasons(result):
    return " | ".join(verdict.held for verdict in result.verdicts)


class Jupyter:
    """One ipykernel, which forgets all for each notebook, as a new one takes seconds."""

    def __init__(self, folder):
        self.count, self.folder = 0, folder
        self.manager, self.client = start_new_kernel(startup_timeout=300, cwd=str(folder))

    def tidy_folder(self):
        for path in self.folder.glob(".*.json"):
            path.unlink()
        (self.folder / "my_notes.txt").write_text("mine", encoding="utf-8")

    def run(self, cells, *, restart=True):
        """Runs the cells in this order through nbclient, and saves their outputs in them."""
        code = [cell for cell in cells if cell["cell_type"] == "code"]
        sources = ([_RESTART] if restart else []) + [cell["source"] for cell in code]
        book = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, sources)))
        runner = NotebookClient(book, allow_errors=True, timeout=300)
        runner.km, runner.kc = self.manager, self.client
        self.count = 0 if restart else self.count
        for at, cell in enumerate(book.cells):
            runner.execute_cell(cell, at)
        for cell, ran in zip(code, book.cells[restart:], strict=True):
            self.count += 1
            cell.update(outputs=ran.outputs, execution_count=self.count)

    def printed(self, source):
        cell = {"cell_type": "code", "source": source}
        self.run([cell], restart=False)
        assert all(output.output_type == "stream" for output in cell["outputs"]), cell["outputs"]
        return "".join(output.text for output in cell["outputs"])

    def close(self):
        self.client.stop_channels()
        self.manager.shutdown_kernel(now=True)
