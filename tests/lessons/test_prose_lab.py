"""The numbers that lesson 00 states."""

import re

import numpy as np

import course_eval as ce
from course_eval.bundle import NOTEBOOKS
from course_eval.plots.scene import Dots
from scripts.lesson_times import stated
from tests.lessons.running import read
from tests.widgets.scenes import layers, scene

TEXT = "\n".join(cell.source for cell in read(NOTEBOOKS / "00_start_here.ipynb").cells)


def leads(n):
    return np.concatenate([dots.y for dots in layers(scene("lucky-winner", n=n), Dots)])


def test_the_contests():
    assert f"wins {(leads(50) < 0).sum()} of the {len(leads(50))} contests" in TEXT
    assert leads(50).min() < -10.5
    sizes = ce.explore("lucky-winner").view.sliders[0].values
    assert f"first wins all 40 at {next(n for n in sizes if leads(n).min() > 0):,} items" in TEXT


def test_the_map_has_every_notebook_with_its_time():
    listed = dict(re.findall(r"^\| \[.*\]\((.*?)\) .*\| (\d*) \|$", TEXT, re.M))
    assert listed == {
        path.name: ""
        if path.stem.startswith(("project", "glossary", "review"))
        else str(stated(path))
        for path in NOTEBOOKS.glob("*.ipynb")
    }
