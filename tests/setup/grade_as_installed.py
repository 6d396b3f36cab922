"""Sets an assignment, answers it in a kernel and grades it, with only what `pip install .` brings.

The workflow runs this file on each kind of laptop.
"""

import csv
import re
import shutil
import subprocess
import sysconfig
import tempfile
from pathlib import Path

import nbformat
from nbclient import NotebookClient

COMMAND = shutil.which("course-eval", path=sysconfig.get_path("scripts"))


def hand_in(course, student, *, right):
    notebook = nbformat.read(course / "source" / "hw1" / "hw1.ipynb", 4)
    cells = {cell.id: cell for cell in notebook.cells}
    cells["student-id"].source = f"student_id = {student!r}"
    NotebookClient(notebook, resources={"metadata": {"path": course.parent}}).execute()
    question = cells["show-1"].outputs[0].data["text/plain"]
    _, returned, irrelevant, *_ = map(int, re.findall(r"\d+", question))
    precision = (returned - irrelevant) / returned
    answer = cells["answer-1"]
    answer.source = answer.source.replace("...", f"{precision if right else precision / 3:.3f}", 1)
    NotebookClient(notebook, resources={"metadata": {"path": course.parent}}).execute()
    nbformat.write(notebook, course / "in" / f"{student}.ipynb")


def main():
    with tempfile.TemporaryDirectory() as scratch:
        course = Path(scratch) / "Müller's course"
        (course / "in").mkdir(parents=True)
        assign = ["assign", "hw1", "--exercises", "search-precision"]
        subprocess.run([COMMAND, *assign], cwd=course, check=True)
        hand_in(course, "s1", right=True)
        hand_in(course, "s2", right=False)
        subprocess.run([COMMAND, "grade", "hw1", "in"], cwd=course, check=True)
        table = (course / "grades" / "hw1" / "grades.csv").read_text(encoding="utf-8-sig")
    rows = csv.DictReader(table.splitlines())
    marks = {row["student"]: (row["status"], float(row["score"])) for row in rows}
    assert marks == {"s1": ("graded", 1), "s2": ("graded", 0)}, marks


if __name__ == "__main__":
    main()
