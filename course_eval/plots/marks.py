"""The former names of scene.py, until their last users have moved."""

from typing import Any

from course_eval.plots import scene
from course_eval.plots.scene import Dots, Line, Scene, Text
from course_eval.plots.scene import Layer as Mark

__all__ = ["Dots", "Line", "Mark", "Panel", "Scene", "Text"]


def Panel(marks: Any, **more: Any) -> scene.Panel:
    return scene.Panel(layers=marks, **more)
