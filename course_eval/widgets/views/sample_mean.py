"""Lesson 09: the more students a mean is taken over, the less luck can move it."""

from course_eval import lectures
from course_eval.plots import panels
from course_eval.plots.scene import Panel, Scene, Text
from course_eval.significance import mean_error, z_test_mean
from course_eval.text import decimal
from course_eval.widgets import bells
from course_eval.widgets.view import Slider, View, steps

MU, SIGMA = lectures.SCHOOL["mu"], lectures.SCHOOL["sigma"]
SIZES = [1, 2, 4, 8, 13, 20, 30, 40, 45, 52, 75, 100, 150, 208, 300, 500, 750, 1000, 1500, 2500]


def draw(n: int, mean: float) -> Scene:
    error = mean_error(SIGMA, n)
    result = z_test_mean(mean=mean, mu=MU, sigma=SIGMA, n=n)
    top = max(0.55, 0.46 / error)  # still at first, so that the curve is seen to rise
    panel = Panel(
        layers=[
            *bells.tails(MU, error, mean),
            bells.bell(MU, error, f"means of ordinary schools of {n:,}"),
            bells.bell(MU, SIGMA, "single students", dashed=True),
            panels.upright(mean, 0.92 * top, dashed=False),
            Text(mean, 0.97 * top, f"this school: {mean:.1f}"),
        ],
        xlim=(MU - 10, MU + 10),
        ylim=(0, top),
        yticks={},
        xlabel="maths score",
    )
    return Scene(
        panels=[panel],
        working=[
            f"standard error = σ / √n = {SIGMA} / √{n} = {decimal(error)}",
            f"z = (x̄ − μ) / standard error = ({mean:.1f} − {MU}) / {decimal(error)} "
            f"= {decimal(result.statistic, 2)}",
        ],
        description=f"With n = {n:,}, ordinary schools have means around {MU}, with a standard "
        f"error of {decimal(error)}. A mean of {mean:.1f} has z = {decimal(result.statistic, 2)}. "
        f"Two-sided {bells.verdict(result.pvalue)}.",
    )


def build() -> View:
    sliders = [
        Slider("n", "students in the school (n)", SIZES, lectures.SCHOOL["n"], "{:,}"),
        Slider("mean", "the school's mean (x̄)", steps(35, 45, 0.1), lectures.SCHOOL["mean"]),
    ]
    return View(sliders, draw)
