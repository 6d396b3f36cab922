"""Reaches the sliders as the lessons do."""

from functools import cache

import course_eval as ce


@cache
def view(name):
    return ce.explore(name).view


def scene(name, **values):
    """What a view draws with its sliders at these stops, and the others at their starts."""
    sliders = {slider.name: slider for slider in view(name).sliders}
    assert all(value in sliders[key].values for key, value in values.items())
    return view(name).draw(**{key: slider.start for key, slider in sliders.items()} | values)


def layers(scene, kind, panel=0, **attributes):
    """A panel's layers of one kind whose attributes have these values."""
    return [
        layer
        for layer in scene.panels[panel].layers
        if isinstance(layer, kind) and all(getattr(layer, k) == v for k, v in attributes.items())
    ]
