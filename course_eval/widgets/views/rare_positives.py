"""Lesson 15: as positives get rare, the ROC curve stays and the precision-recall curve falls."""

import math

from course_eval import datasets
from course_eval.plots import panels
from course_eval.plots.scene import Dots, Line, Panel, Scene
from course_eval.thresholds import roc_curve
from course_eval.widgets.view import Slider, View

PERCENTS = (0.5, 1, 2, 5, 10, 20, 30, 40, 50)
THRESHOLDS = (0.001, 0.01, 0.1, 0.5, 0.9, 0.95, 0.99, 0.995, 0.999, 0.9995)
REVIEWS = 100_000


def build() -> View:
    """Each class keeps its real scores, and is weighted to make up its share of the reviews."""
    reviews = datasets.review_scores()
    roc = roc_curve(gold=reviews.gold, scores=reviews.distilbert, positive="negative")
    roc_line = panels.curve_line(roc.fpr, roc.tpr)
    recalls, fprs = roc.tpr[1:], roc.fpr[1:]  # the first point selects nothing

    def draw(percent: float, threshold: float) -> Scene:
        positives = round(REVIEWS * percent / 100)
        negatives = REVIEWS - positives
        counts = roc.at(math.log(threshold / (1 - threshold)))
        tpr, fpr = counts.tp / (counts.tp + counts.fn), counts.fp / (counts.fp + counts.tn)
        tp, fp = tpr * positives, fpr * negatives
        precision = tp / (tp + fp)
        precisions = recalls * positives / (recalls * positives + fprs * negatives)
        left = Panel(
            layers=[
                Line([0, 1], [0, 1], "plain", "random scores", dashed=True, width=1.5),
                *roc_line,
                Dots(fpr, tpr, name="this threshold", size=11),
            ],
            xlim=(0, 1),
            ylim=(0, 1),
            xlabel="false positive rate",
            ylabel="true positive rate",
            title="ROC curve",
        )
        right = [
            Line([0, 1], [percent / 100] * 2, "plain", dashed=True, width=1.5),
            *panels.curve_line(recalls, precisions, "second"),
            Dots(tpr, precision, size=11),
        ]
        return Scene(
            panels=[left, panels.precision_recall(right, "Precision-recall curve")],
            working=[
                f"tp = TPR × complaints    = {tpr:.3f} × {positives:,} = {tp:,g}",
                f"fp = FPR × other reviews = {fpr:.3f} × {negatives:,} = {fp:,g}",
                f"precision = tp / (tp + fp) = {precision:.3f}",
            ],
            description=f"When {percent:g}% of {REVIEWS:,} reviews are complaints, the AUC is "
            f"{roc.auc:.3f}. Flagging probabilities above {threshold:g} gives recall {tpr:.3f} "
            f"and precision {precision:.3f}.",
        )

    sliders = [
        Slider("percent", "complaints, as % of all reviews", PERCENTS, 50, "{:g}"),
        Slider("threshold", "threshold on the probability", THRESHOLDS, 0.99, "{:g}"),
    ]
    return View(sliders, draw)
