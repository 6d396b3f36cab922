"""Lesson 04: one filter meets inboxes with more or less spam."""

from course_eval import lectures
from course_eval.counts import Counts
from course_eval.metrics import accuracy, precision, recall
from course_eval.plots import panels
from course_eval.plots.scene import Dots, Layer, Line, Panel, Scene
from course_eval.text import decimal
from course_eval.widgets.expected import expected_counts
from course_eval.widgets.view import Slider, View

PERCENTS = range(101)
LINES = {
    "filter's accuracy": ("first", False, 4),
    "accuracy of flagging nothing": ("plain", True, 2),
    "filter's precision": ("second", False, 2),
}


def build(counts: Counts = lectures.SPAM) -> View:
    """The filter treats each spam, and each ham, as it did in ``counts``."""
    if 0 in (counts.tp + counts.fn, counts.fp + counts.tn):
        raise ValueError("counts must include both spam and ham, to show how each is treated.")
    tpr, fpr = recall(counts), counts.fp / (counts.fp + counts.tn)
    inboxes = [expected_counts(share=p / 100, tpr=tpr, fpr=fpr) for p in PERCENTS]
    idle = [expected_counts(share=p / 100, tpr=0, fpr=0) for p in PERCENTS]
    heights = [[*map(accuracy, inboxes)], [*map(accuracy, idle)], [*map(precision, inboxes)]]

    def draw(percent: int) -> Scene:
        layers: list[Layer] = [Line([percent, percent], [0, 1], "plain", width=1)]
        for (name, (colour, dashed, width)), y in zip(LINES.items(), heights, strict=True):
            layers += [
                Line(PERCENTS, y, colour, name, dashed, width),
                Dots(percent, y[percent], colour),
            ]
        chart = Panel(layers=layers, xlim=(0, 100), ylim=(0, 1), xlabel="spam, as % of all email")
        inbox = inboxes[percent]
        right, lazy, precise = (decimal(y[percent]) for y in heights)
        return Scene(
            panels=[chart, panels.four_counts(inbox, "spam", "ham")],
            working=panels.workings([accuracy(inbox), precision(inbox), recall(inbox)]),
            description=f"When {percent}% of {inbox.n:,} emails are spam, the filter has accuracy "
            f"{right} and precision {precise}. Flagging nothing has accuracy {lazy}.",
        )

    start = round(100 * (counts.tp + counts.fn) / counts.n)
    return View([Slider("percent", "spam, as % of all email", PERCENTS, start)], draw)
