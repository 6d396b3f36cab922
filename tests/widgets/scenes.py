"""Reaches the sliders as the lessons do."""

import course_eval as ce


def scene(name, **settings):
    """What a view draws with these settings."""
    view = ce.explore(name, **settings).view
    return view.at(view.start)


def layers(scene, kind, panel=0, **attributes):
    """A panel's layers of one kind whose attributes have these values."""
    return [
        layer
        for layer in scene.panels[panel].layers
        if isinstance(layer, kind) and all(getattr(layer, k) == v for k, v in attributes.items())
    ]


marks = layers  # until its last users have moved
