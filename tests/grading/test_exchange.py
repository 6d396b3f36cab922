"""The guide's commands for JupyterHub, as typed, with nbgrader's exchange in a local folder."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from tests.grading.classroom import Student, grades, run

pytestmark = pytest.mark.slow

GUIDE = Path(__file__).parents[2] / "docs" / "lms.md"


def test_release_collect_and_grade_with_a_resubmission(course, tmp_path):
    settings, exchange, home = (tmp_path / name for name in ("settings", "exchange", "home"))
    for folder in (settings, exchange, home):
        folder.mkdir()
    hub = f"c.Exchange.root = {str(exchange)!r}\nc.Exchange.cache = {str(tmp_path / 'cache')!r}\n"
    (settings / "nbgrader_config.py").write_text(hub, encoding="utf-8")

    def nbgrader(folder, command):
        environment = os.environ | {"JUPYTER_CONFIG_DIR": str(settings)}
        subprocess.run(
            [sys.executable, "-m", *command.split()], cwd=folder, env=environment, check=True
        )

    release, collect = re.findall(r"(?m)^nbgrader .*", GUIDE.read_text(encoding="utf-8"))
    nbgrader(course, release)
    nbgrader(home, "nbgrader fetch_assignment hw1 --course nlp")
    nbgrader(home, "nbgrader submit hw1 --course nlp")
    nbgrader(course, collect)
    (user,) = (path.name for path in (course / "submitted").iterdir())
    Student(course, user).solve().save(home / "hw1/hw1.ipynb")
    nbgrader(home, "nbgrader submit hw1 --course nlp")
    nbgrader(course, collect)
    run(course, "grade", "hw1", "submitted")
    assert [(row["status"], row["score"]) for row in grades(course).values()] == [("graded", "15")]
