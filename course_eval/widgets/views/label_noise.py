"""Lesson 19: wrong gold labels shrink a lead, and reverse it if a system repeats them."""

from course_eval.plots import panels
from course_eval.plots.scene import Scene
from course_eval.widgets.view import Slider, View

PERCENTS = (0, 1, 2, 5, 10, 15, 20, 30, 40, 50)
ACCURACIES = (0.5, 0.6, 0.7, 0.8, 0.85, 0.9, 0.92, 0.94, 0.96, 0.98)
INDEPENDENT, SHARED = "independent", "shared"


def draw(percent: int, b: float, errors: str) -> Scene:
    """There are two classes, so a system matches gold where both are right or both are wrong."""
    e = percent / 100
    both_wrong = (1 - b) * e if errors == INDEPENDENT else min(1 - b, e)
    both_right = b - e + both_wrong
    measured_a, measured_b = 1 - e, both_right + both_wrong
    lead = f"{100 * (measured_a - measured_b):z.1f}".replace("-", "−")
    colours = ("first", "second")
    return Scene(
        panels=[
            panels.score_bars({"A": 1, "B": b}, "True accuracy", colours),
            panels.score_bars({"A": measured_a, "B": measured_b}, "Measured accuracy", colours),
        ],
        working=[
            f"B and gold are both right on {both_right:z.3f} of the items, and both wrong on "
            f"{both_wrong:.3f}."
        ],
        description=f"With {percent}% of the gold labels wrong, the perfect system A scores "
        f"{measured_a:.3f} and B scores {measured_b:.3f}. A truly leads by {100 * (1 - b):.0f} "
        f"points, and its measured lead is {lead}.",
        height=150,
    )


def build() -> View:
    sliders = [
        Slider("percent", "wrong gold labels, in %", PERCENTS, 2),
        Slider("b", "B's true accuracy", ACCURACIES, 0.8, "{:.2f}"),
        Slider("errors", "B's errors", (INDEPENDENT, SHARED), INDEPENDENT),
    ]
    return View(sliders, draw)
