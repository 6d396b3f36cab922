"""Lesson 08: what classifiers that ignore the item score, as the classes grow unequal."""

from course_eval.metrics import accuracy, f_score
from course_eval.plots import panels
from course_eval.plots.scene import Scene
from course_eval.text import decimal
from course_eval.widgets.expected import expected_counts
from course_eval.widgets.view import Slider, View


def draw(percent: int) -> Scene:
    share = percent / 100
    says_yes = {
        "uniform guess": 0.5,
        "guess by share": share,
        "majority class": float(share > 0.5),
        "always positive": 1.0,
    }
    tables = {
        name: expected_counts(share=share, tpr=rate, fpr=rate) for name, rate in says_yes.items()
    }
    accuracies = {name: accuracy(counts) for name, counts in tables.items()}
    f1 = {name: f_score(counts) for name, counts in tables.items()}
    told = [f"{name} {accuracies[name]:.3f} and {decimal(f1[name])}" for name in tables]
    return Scene(
        panels=[panels.score_bars(accuracies, "Accuracy"), panels.score_bars(f1, "F1", ["second"])],
        description=f"With {percent}% of the items positive, the accuracy and F1 to expect on a "
        f"large test set are: {'; '.join(told)}.",
        height=190,
    )


def build() -> View:
    return View([Slider("percent", "positives, as % of all items", range(101), 70)], draw)
