"""The two ends of a test: a real ipykernel for the student, and the runner for the instructor."""

import nbformat
from jupyter_client.manager import start_new_kernel
from nbclient import NotebookClient

from course_tools.assignments import answer_keys, record
from course_tools.assignments.folder import Folder
from course_tools.grading.answers import notebook, sandbox
from course_tools.grading.running.runner import Runner
from course_tools.storage import read_json


class Marker:
    def __init__(self, course, name="hw1", *, timeout=120, memory=2048, sandboxed=True):
        folder = Folder(course, name)
        self.record, self.source = record.load(folder), read_json(folder.source)
        launcher = sandbox.launcher([course], timeout=timeout, memory=memory, sandboxed=sandboxed)
        self.runner = Runner(answer_keys.load(folder, self.record), launcher)

    def read(self, data):
        return notebook.read(data, self.record, self.source)

    def __call__(self, student, owner=""):
        return self.runner.run(self.read(student.data()), owner)


def scores(result):
    assert not result.problem, result.problem
    return [verdict.score for verdict in result.verdicts]


class Jupyter:
    """One ipykernel, whose names are wiped for each notebook, as a new one takes seconds."""

    def __init__(self, folder):
        self.count = 0
        self.manager, self.client = start_new_kernel(startup_timeout=300, cwd=str(folder))

    def run(self, cells, *, restart=True):
        """Runs the cells in this order through nbclient, and saves their outputs in them."""
        code = [cell for cell in cells if cell["cell_type"] == "code"]
        sources = ["%reset -f"] * restart + [cell["source"] for cell in code]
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
