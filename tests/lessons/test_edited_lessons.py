"""The lessons as students and instructors change them."""

import os
import re
import shutil
import subprocess
import sys

import pytest

from course_eval.bundle import NOTEBOOKS
from tests import effort
from tests.lessons.own_variables import names_at_risk
from tests.lessons.running import LABS, LESSONS, read, run, tags

ROOT = NOTEBOOKS.parent

pytestmark = pytest.mark.slow


def results(cell):
    """What a cell showed, without the student's prediction."""
    texts = (output.get("text") or output.data["text/plain"] for output in cell.outputs)
    return sorted(re.sub(r"(?m)^(Your prediction|You typed no).*", "", "\n".join(texts)).split())


@pytest.mark.parametrize(
    "path", effort.share(usual=LESSONS[2::7], all=LESSONS + LABS), ids=lambda path: path.stem
)
def test_a_student_solves_every_exercise_and_their_variables_change_no_result(path):
    notebook, stored = read(path), read(path).cells
    at_risk = names_at_risk(stored)
    first = next(cell for cell in notebook.cells if cell.cell_type == "code")
    first.source = f"import sys\nsys.path.insert(0, {str(ROOT)!r})\n{first.source}"
    first.source += "\nfrom tests.exercises.by_hand import solve"
    for position, cell in enumerate(notebook.cells):
        cell.source = re.sub(r"(edition=\d).*\)", r'\1, student="S7654321 ")', cell.source)
        if "prediction" in tags(cell):
            cell.source = cell.source.replace("...", '"about half"')
        if "answer" in tags(cell):
            task = re.search(r"(ex\d+)\.check", cell.source)[1]
            if function := re.match(r"def \w+\((.*)\):", cell.source):
                cell.source = f"{task}.check(lambda {function[1]}: solve({task})({function[1]}))"
            else:
                cell.source = cell.source.replace("...", f"solve({task})")
            cell.source = "".join(f"{name} = 32\n" for name in at_risk[position]) + cell.source
    text, filled = run(notebook), len(at_risk)
    assert text.count("✓ Right.") == filled > 0
    assert "Numbers for s7654321" in text and f"{filled} of {filled} solved" in text
    for then, now in zip(stored, notebook.cells, strict=True):
        if "workbook.outcome(" in then.source:
            assert "Your prediction: about half\nThe result: " in now.outputs[-1].data["text/plain"]
        personal = re.search(r"Workbook\(|workbook\.(?!outcome)|\.check\(", then.source)
        if then.cell_type == "code" and not personal:
            assert results(now) == results(then), then.source


@pytest.mark.parametrize("number", ["01", "07"])
def test_one_changed_line_runs_a_lesson_on_real_messages(number, shared):
    corpus = shared / "samples" / "sms_spam" / "SMSSpamCollection.tsv"
    notebook = read(next(NOTEBOOKS.glob(f"{number}_*.ipynb")))
    (cell,) = [cell for cell in notebook.cells if "ce.datasets.spam()" in cell.source]
    cell.source = cell.source.replace("ce.datasets.spam()", f"ce.read_corpus({str(corpus)!r})")
    text = run(notebook)
    if number == "01":
        assert "5574 messages: {'ham': 4827, 'spam': 747}" in text
    else:
        assert float(re.search(r"At T = 1: .* = (\S+)", text)[1]) == pytest.approx(0.94, abs=0.03)


@pytest.mark.parametrize(
    ("module", "right", "wrong", "lesson"),
    [
        ("metrics.py", "return tp / (tp + fp)", "return tp / (tp + fp + 1)", "02"),
        ("significance.py", "return sigma / sqrt(n)", "return sigma / n", "09"),
    ],
)
def test_a_wrong_formula_fails_the_notebooks(tmp_path, module, right, wrong, lesson):
    for folder in ("course_eval", "data"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    notebook = shutil.copy(next(NOTEBOOKS.glob(f"{lesson}_*.ipynb")), tmp_path)

    def nbval():
        options = [
            "--nbval",
            "--nbval-current-env",
            f"--nbval-sanitize-with={ROOT}/tests/nbval.cfg",
        ]
        command = [sys.executable, "-m", "pytest", "-q", *options, notebook]
        environment = os.environ | {"PYTHONPATH": str(tmp_path), "PYTHONUTF8": "1"}
        return subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True)

    assert nbval().returncode == 0
    file = tmp_path / "course_eval" / module
    file.write_text(file.read_text(encoding="utf-8").replace(right, wrong), encoding="utf-8")
    result = nbval()
    assert result.returncode == 1
    assert b"Cell outputs differ" in result.stdout
