"""The two labs, against their outputs, their sliders and the manual's pages about them."""

import re
from itertools import accumulate
from math import sqrt

import numpy as np
import pytest
from math_core import LatexToMathML
from scipy import stats
from sklearn import metrics

import course_eval as ce
from course_eval.bundle import NOTEBOOKS
from scripts.lesson_times import by_cell, stated
from tests.lessons.running import LABS, printed, read, sources, tags
from tests.widgets.scenes import scene

LAB = dict(zip("AB", LABS, strict=True))
LECTURES, GUIDE = (
    (NOTEBOOKS.parent / "docs" / name).read_text(encoding="utf-8")
    for name in ("slides.md", "labs.md")
)
POINTS = re.findall(r"^\| (.+) \| ([AB]) \| (\d+) \| `(.+)` \|$", LECTURES, re.M)
# A slider's positions, a slide's numbers, or checked in this file.
NOT_PRINTED = {"A": "0.05 0.83 0.98 1.64 1.80", "B": "0.04 0.05 0.095 0.26 0.53"}
every_lab = pytest.mark.parametrize("lab", LAB)


def cell(lab, number):
    """The text and the outputs of a cell, counted from 1."""
    found = read(LAB[lab]).cells[int(number) - 1]
    outputs = (x.get("text") or x.data["text/plain"] for x in found.get("outputs", []))
    return "\n".join([found.source, *outputs])


def guide_to(lab):
    return GUIDE.split(f"## Lab {lab}\n")[1].split("\n## ")[0]


def test_each_point_of_the_lectures_is_in_the_cell_that_the_manual_names():
    assert len(POINTS) == 31
    assert [point for point, lab, number, words in POINTS if words not in cell(lab, number)] == []


def test_each_mistake_on_a_slide_has_its_note():
    noted = re.findall(r"^\| ([AB]) \|.*\| (\d+) \|$", LECTURES, re.M)
    assert len(noted) == 8
    assert all("**Where the slides differ.**" in cell(lab, number) for lab, number in noted)


@every_lab
def test_a_lab_takes_fifty_minutes_and_the_guide_says_when_each_section_starts(lab):
    cells = read(LAB[lab]).cells
    assert stated(LAB[lab]) == 50 and "About 50 minutes" in cells[0].source
    starts = [
        (str(round(minute)), heading)
        for each, minute in zip(cells, accumulate([0, *by_cell(LAB[lab])]), strict=False)
        for heading in re.findall(r"^##+ (?!Recap)(.+)", each.source, re.M)
    ]
    assert re.findall(r"^\| (\d+) \| (.+?) \|", guide_to(lab), re.M) == starts
    listed = re.findall(r"^\| `(.+?)` \|", guide_to(lab), re.M)
    assert listed == ce.exercises.catalogue(LAB[lab].stem)


@every_lab
def test_a_lab_asks_for_the_id_and_needs_no_lesson(lab):
    before_recap = sources(LAB[lab], "markdown").split("## Recap")[0]
    assert not re.search(r"lesson|glossary|\]\(", before_recap, re.I)
    assert "student=student_id" in sources(LAB[lab], "code")


@every_lab
def test_the_text_has_sound_formulas_and_only_numbers_that_are_printed_or_checked(lab):
    text = sources(LAB[lab], "markdown")
    shown = [float(x) for x in re.findall(r"\d+\.\d+", printed(LAB[lab]))]
    for number in set(re.findall(r"\b\d\.\d{2,}", text)) - set(NOT_PRINTED[lab].split()):
        assert number in {f"{x:.{len(number) - 2}f}" for x in shown}
    for formula in re.findall(r"\$\$?(.+?)\$\$?", text, re.S):
        assert LatexToMathML().convert_with_local_state(formula, displaystyle=False)


@every_lab
def test_the_answer_to_each_prediction_and_slider_is_out_of_sight(lab):
    cells = read(LAB[lab]).cells
    for position, each in enumerate(cells):
        if "**Predict:**" in each.source or "ce.explore(" in each.source:
            assert "reveal" in tags(next(x for x in cells[position + 1 :] if x.cell_type != "code"))


@pytest.mark.parametrize(
    ("view", "positions", "words"),
    [
        ("z-tails", {"z": 1.8, "sides": "upper"}, "needs a z above 1.64"),
        ("z-tails", {"z": 1.8, "sides": "upper"}, ": significant"),
        ("binomial-curve", {"n": 50, "p0": 0.98}, "7.8% in the lower and 0.0% in the upper"),
        ("two-proportions", {"p2": 0.82}, ": not significant"),
        ("two-proportions", {"p2": 0.83}, ": significant"),
        ("two-proportions", {"n1": 10_000, "n2": 10_000}, ": significant"),
        ("four-counts", {"tp": 145, "fp": 0, "fn": 0, "tn": 105}, "the two sets share 145"),
    ],
)
def test_what_a_slider_shows(view, positions, words):
    """test_prose_early.py has the positions that lessons 05 to 07 ask for too."""
    stops = {slider.name: slider.values for slider in ce.explore(view).view.sliders}
    assert all(value in stops[name] for name, value in positions.items())
    assert words in scene(view, **positions).text()


def test_the_wrong_answers_in_the_guide():
    first = [1] * 145 + [0] * 105, [1] * 100 + [0] * 45 + [1] * 5 + [0] * 100
    f = [metrics.fbeta_score(*first, beta=beta) for beta in (2, 0.5, sqrt(2))]
    table = np.array([[8, 10, 1], [5, 60, 50], [3, 30, 200]])
    macro = [(table.diagonal() / table.sum(axis)).mean() for axis in (1, 0)]
    z = [(450 / 620 - 0.6) / stats.bernoulli.std(p) * sqrt(620) for p in (0.6, 450 / 620)]
    for words in [
        f"{25 / 30:.3f} becomes {30 / 35:.3f} or {25 / 35:.3f}",
        f"{2.3 / 7.6 * sqrt(52):.2f} becomes {2.3 / 7.6:.2f} or {2.3 / 7.6 * 52:.2f}",
        f"{z[0]:.2f} becomes {z[1]:.2f}",
        f"{f[0]:.3f} becomes {f[1]:.3f} or {f[2]:.3f}",
        f"{macro[0]:.3f} becomes {macro[1]:.3f} or {table.trace() / table.sum():.3f}",
    ]:
        assert words in GUIDE
