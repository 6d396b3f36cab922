"""Lesson 06: the lecture's three classes, with the urgent column under the student's control."""

from course_eval._checks.choices import AVERAGES
from course_eval.confusion import ConfusionMatrix
from course_eval.lectures import MAIL
from course_eval.metrics import f_score
from course_eval.plots import panels
from course_eval.plots.scene import Scene
from course_eval.widgets.view import Slider, View


def draw(size: int, found: int) -> Scene:
    table = MAIL.table.copy()
    right = round(size * found / 100)
    # The misses go to the other two classes in the lecture's proportions.
    as_normal = round((size - right) * table[1, 0] / table[1:, 0].sum())
    table[:, 0] = right, as_normal, size - right - as_normal
    matrix = ConfusionMatrix.from_table(table, labels=MAIL.labels, rows="system")
    classes = {str(label): f_score(matrix, positive=label) for label in matrix.labels}
    means = {average: f_score(matrix, average=average) for average in AVERAGES}
    bars = panels.score_bars(classes | means, "F1", colours=["plain"] * 3 + ["first"] * 3)
    return Scene(
        panels=[panels.many_counts(matrix), bars],
        working=panels.workings(list(means.values())),
        description=f"The system finds {right} of {size} urgent emails, for an F1 of "
        f"{classes['urgent']:.3f} on that class. Macro F1 is {means['macro']:.3f}, and micro F1 "
        f"is {means['micro']:.3f}.",
        height=250,
    )


def build() -> View:
    size = int(MAIL.table[:, 0].sum())
    sliders = [
        Slider("size", "urgent emails in the test set", range(401), size),
        Slider("found", "% of them that the system finds", range(0, 101, 5), 50, "{}%"),
    ]
    return View(sliders, draw)
