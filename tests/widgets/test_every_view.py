"""Every slider, at both ends and in between."""

import itertools
import random
import re
import warnings
from xml.etree import ElementTree

import pytest

import course_eval as ce
from course_eval.plots.figure import to_html
from course_eval.widgets.explorer import names
from course_eval.widgets.sliders import SliderWidget
from course_eval.widgets.view import Slider, View
from tests import effort
from tests.widgets import scenes

every_view = pytest.mark.parametrize("name", names())


@every_view
def test_every_corner_draws_a_sound_picture(name):
    view = scenes.view(name)
    keys, stops = zip(*((s.name, s.values) for s in view.sliders), strict=True)
    dice = random.Random(0)
    corners = itertools.product(*[(values[0], values[-1]) for values in stops])
    between = (
        [dice.choice(values) for values in stops]
        for _ in range(effort.share(quick=2, usual=4, all=40))
    )
    for position in itertools.chain(corners, between):
        with warnings.catch_warnings(action="error"):
            scene = view.draw(**dict(zip(keys, position, strict=True)))
            html = to_html(scene)
        assert ElementTree.fromstring(html)[0].get("aria-label") == scene.description
        assert not re.search(r"(?<![a-z])(nan|inf)(?![a-z])", html + scene.text()), position
        assert all(len(line) <= 95 for line in scene.working), scene.working
        assert len(html) < 90_000


def widget(name, **starts):
    return SliderWidget(ce.explore(name, **starts).view)


@every_view
def test_the_description_follows_each_slider(name):
    live = SliderWidget(scenes.view(name))
    start = live.position
    for row, slider in enumerate(live._view.sliders):
        assert len(slider.label) <= 34
        told = set()
        for stop in (0, len(slider.values) - 1, start[row]):
            live.position = [*start[:row], stop, *start[row + 1 :]]
            (picture,) = live.drawn.values()
            told.add(re.search('aria-label="(.*?)"', picture)[1])
        assert len(told) > 1, slider.name


def test_the_pictures_sent_ahead_are_those_that_the_moves_then_give():
    live = widget("rare-class", size=16, found=50)
    assert set(live.ahead) == {"15,10", "17,10", "16,9", "16,11"}
    live.position = [16, 20]
    assert live.ahead == widget("rare-class", size=16, found=95).drawn
    assert "15 of 16" in live.ahead["16,19"]


def test_a_position_that_cannot_be_drawn_says_so():
    def draw(x):
        raise ValueError("No <b>items</b>.")

    live = SliderWidget(View([Slider("x", "x", [1, 2], 1)], draw))
    assert "no picture for this position. No &lt;b&gt;items" in live.drawn["0"]


def test_the_output_keeps_what_anywidget_adds_for_colab(monkeypatch):
    added = {"application/vnd.jupyter.widget-view+json": {"colab": {}}}
    monkeypatch.setattr("anywidget._util.get_repr_metadata", lambda: added)
    data, metadata = ce.explore("lucky-winner")._repr_mimebundle_()
    assert metadata.items() >= added.items()
    assert set(data) == {*added, "text/plain", "text/html", "image/png"}
