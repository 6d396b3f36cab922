"""How to evaluate a classifier: the tested implementations behind the course's notebooks.

The names in ``__all__`` are the public interface; docs/interface.md describes them.
"""

from importlib import import_module as _import_module
from typing import TYPE_CHECKING, Any

from course_eval import baselines, datasets, lectures
from course_eval._checks.tags import Span
from course_eval.comparison import compare, compare_all
from course_eval.confusion import ClassCounts, ConfusionMatrix
from course_eval.counts import Counts
from course_eval.files.conll import read_conll
from course_eval.files.corpus import read_corpus
from course_eval.files.predictions import read_predictions
from course_eval.metrics import accuracy, f_score, kappa, precision, recall, report
from course_eval.naive_bayes import NaiveBayes
from course_eval.paired import Agreement, mcnemar
from course_eval.power import items_needed, power_mcnemar, power_two_proportions
from course_eval.probabilities import calibration
from course_eval.resampling import bootstrap_difference, bootstrap_interval, permutation_test
from course_eval.significance import (
    fold_test,
    holm,
    normal_table,
    t_test,
    wilson_interval,
    z_table,
    z_test_mean,
    z_test_proportion,
    z_test_two_proportions,
)
from course_eval.splits import folds, split
from course_eval.tagging import spans
from course_eval.thresholds import pr_curve, roc_curve

if TYPE_CHECKING:
    from course_eval import exercises, plots, projects
    from course_eval.study.study import Study
    from course_eval.widgets.explorer import explore

__all__ = [
    "Agreement",
    "ClassCounts",
    "ConfusionMatrix",
    "Counts",
    "NaiveBayes",
    "Span",
    "Study",
    "accuracy",
    "baselines",
    "bootstrap_difference",
    "bootstrap_interval",
    "calibration",
    "compare",
    "compare_all",
    "datasets",
    "exercises",
    "explore",
    "f_score",
    "fold_test",
    "folds",
    "holm",
    "items_needed",
    "kappa",
    "lectures",
    "mcnemar",
    "normal_table",
    "permutation_test",
    "plots",
    "power_mcnemar",
    "power_two_proportions",
    "pr_curve",
    "precision",
    "projects",
    "read_conll",
    "read_corpus",
    "read_predictions",
    "recall",
    "report",
    "roc_curve",
    "spans",
    "split",
    "t_test",
    "wilson_interval",
    "z_table",
    "z_test_mean",
    "z_test_proportion",
    "z_test_two_proportions",
]


def __getattr__(name: str) -> Any:
    """Loads matplotlib and the widgets only for those who use them."""
    if name == "explore":
        return _import_module("course_eval.widgets.explorer").explore
    if name == "Study":
        return _import_module("course_eval.study.study").Study
    if name in ("exercises", "plots", "projects"):
        return _import_module(f"course_eval.{name}")
    raise AttributeError(f"module 'course_eval' has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
