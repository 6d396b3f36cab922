"""The built package carries the course, and the two lists of requirements agree."""

import os
import re
import subprocess
import sys
import tomllib
import zipfile
from pathlib import Path

import pytest
from hatchling.builders.wheel import WheelBuilder

ROOT = Path(__file__).resolve().parents[2]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]

AS_A_STUDENT = """
import pathlib, sys
for name in ("nbgrader", "sklearn", "statsmodels", "pytest"):
    sys.modules[name] = None
import course_eval as ce, course_tools.cli
from course_tools.lab import copy_lessons
assert pathlib.Path(ce.__file__).resolve().is_relative_to(pathlib.Path.cwd().resolve())
copy_lessons(pathlib.Path("mine"))
ce.explore("cut-off")._repr_mimebundle_()
ce.exercises.get("perfect-recall", student="s1").solution()
print(len(ce.datasets.spam()), len(ce.read_predictions(ce.datasets.example_file("a"))))
"""


@pytest.mark.slow
def test_the_wheel_runs_away_from_the_checkout_without_utf8_or_test_tools(tmp_path):
    (wheel,) = WheelBuilder(str(ROOT)).build(directory=str(tmp_path), versions=["standard"])
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(tmp_path)
    ascii_only = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    command = [sys.executable, "-c", AS_A_STUDENT]
    result = subprocess.run(command, cwd=tmp_path, env=os.environ | ascii_only, capture_output=True)
    assert result.stdout.split() == [b"4601", b"631"], result.stderr
    copied = {path.name for path in (tmp_path / "mine").glob("*.ipynb")}
    assert copied == {path.name for path in (ROOT / "notebooks").glob("*.ipynb")}


def test_conda_gets_the_same_requirements():
    text = (ROOT / "environment.yml").read_text(encoding="utf-8")
    listed = re.findall(r"^ +- (\S+>=\S+)$", text.replace("matplotlib-base", "matplotlib"), re.M)
    everywhere = [x for x in PROJECT["dependencies"] if ";" not in x]  # conda compiles nothing
    assert set(listed) == {f"python{PROJECT['requires-python']}", *everywhere}
