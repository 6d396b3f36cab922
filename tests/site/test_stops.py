"""A view with too many positions gets fewer stops, and keeps those that its lesson asks for."""

import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

import course_eval as ce
from course_eval.bundle import NOTEBOOKS
from course_eval.widgets.view import Slider, steps
from course_tools.site.page import section
from course_tools.site.stops import MOST, stops
from course_tools.student_copy import read_lesson

# Read from the lessons' questions and answers.
ASKED = {
    "four-counts": {"tp": {0, 5, 100}, "fp": {0, 5}, "fn": {45, 100}, "tn": {0, 100, 200}},
    "two-proportions": {
        "p1": {0.7258},
        "n1": {620, 10_000},
        "p2": {0.75, 0.82, 0.83},
        "n2": {90, 10_000},
    },
}


def kept(sliders, text):
    places = stops(sliders, text)
    return {s.name: [s.values[i] for i in own] for s, own in zip(sliders, places, strict=True)}


@pytest.mark.parametrize("name", ASKED)
def test_a_lesson_keeps_the_positions_that_it_asks_for(name):
    text = next(
        section(cells, at)[1]
        for cells in (read_lesson(path)["cells"] for path in sorted(NOTEBOOKS.glob("*.ipynb")))
        for at, cell in enumerate(cells)
        if f'explore("{name}"' in cell["source"]
    )
    values = kept(ce.explore(name).view.sliders, text)
    assert math.prod(map(len, values.values())) <= MOST
    for slider, asked in ASKED[name].items():
        assert asked <= set(values[slider])


@given(st.integers(0, 5000), st.integers(0, 100), st.integers(-300, 300))
def test_values_are_kept_however_the_text_writes_them(count, percent, z):
    sliders = [
        Slider("n", "n", range(5001), 17),
        Slider("share", "share", steps(0, 1, 0.01), 0.5, "{:.0%}"),
        Slider("z", "z", steps(-3, 3, 0.01), 0.0, "{:.2f}"),
    ]
    text = f"1. Set n to {count:,}, the share to {percent}% and z to ${z / 100:.2f}$."
    values = kept(sliders, text.replace("-", "−"))
    assert {0, 17, count, 5000} <= set(values["n"])
    assert {0, 0.5, percent / 100, 1} <= set(values["share"])
    assert {-3, 0, z / 100, 3} <= set(values["z"])
    assert MOST / 2 < math.prod(map(len, values.values())) <= MOST
    assert all(own == sorted(set(own)) for own in values.values())


def test_a_small_view_keeps_every_stop():
    assert kept([Slider("n", "n", range(MOST), 0)], "")["n"] == list(range(MOST))


def test_a_text_that_asks_for_too_many_positions_is_refused():
    sliders = [Slider(name, name, range(100), 0) for name in "abc"]
    with pytest.raises(ValueError, match="1,000,000 positions"):
        stops(sliders, " ".join(map(str, range(100))))
