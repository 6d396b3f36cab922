"""How to evaluate a classifier: the tested implementations behind the course's notebooks.

The names in ``__all__`` are the public interface; docs/interface.md describes them. Each is loaded
when it is first used, so that checking an answer needs neither pandas nor SciPy.
"""

import ast as _ast
from importlib import import_module as _import_module
from importlib.util import find_spec as _find_spec
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:  # for editors and type checkers
    from course_eval import baselines as baselines
    from course_eval import datasets as datasets
    from course_eval import exercises as exercises
    from course_eval import lectures as lectures
    from course_eval import plots as plots
    from course_eval import projects as projects
    from course_eval._checks.tags import Span as Span
    from course_eval._engine.runs import Runs as Runs
    from course_eval.comparison import compare as compare
    from course_eval.comparison import compare_all as compare_all
    from course_eval.confusion import ClassCounts as ClassCounts
    from course_eval.confusion import ConfusionMatrix as ConfusionMatrix
    from course_eval.counts import Counts as Counts
    from course_eval.files.conll import read_conll as read_conll
    from course_eval.files.corpus import read_corpus as read_corpus
    from course_eval.files.predictions import read_predictions as read_predictions
    from course_eval.judges import judged_score as judged_score
    from course_eval.metrics import accuracy as accuracy
    from course_eval.metrics import f_score as f_score
    from course_eval.metrics import kappa as kappa
    from course_eval.metrics import precision as precision
    from course_eval.metrics import recall as recall
    from course_eval.metrics import report as report
    from course_eval.naive_bayes import NaiveBayes as NaiveBayes
    from course_eval.paired import Agreement as Agreement
    from course_eval.paired import mcnemar as mcnemar
    from course_eval.power import items_needed as items_needed
    from course_eval.power import power_mcnemar as power_mcnemar
    from course_eval.power import power_two_proportions as power_two_proportions
    from course_eval.probabilities import calibration as calibration
    from course_eval.resampling import auc_interval as auc_interval
    from course_eval.resampling import bootstrap_difference as bootstrap_difference
    from course_eval.resampling import bootstrap_interval as bootstrap_interval
    from course_eval.resampling import permutation_test as permutation_test
    from course_eval.significance import fold_test as fold_test
    from course_eval.significance import holm as holm
    from course_eval.significance import normal_table as normal_table
    from course_eval.significance import t_test as t_test
    from course_eval.significance import wilson_interval as wilson_interval
    from course_eval.significance import z_table as z_table
    from course_eval.significance import z_test_mean as z_test_mean
    from course_eval.significance import z_test_proportion as z_test_proportion
    from course_eval.significance import z_test_two_proportions as z_test_two_proportions
    from course_eval.splits import folds as folds
    from course_eval.splits import split as split
    from course_eval.study.study import Study as Study
    from course_eval.tagging import spans as spans
    from course_eval.thresholds import pr_curve as pr_curve
    from course_eval.thresholds import roc_curve as roc_curve
    from course_eval.widgets.explorer import explore as explore

# Each public name and its module, read from the imports above without running them.
_HOMES = {
    node.names[0].name: str(node.module)
    for node in _ast.walk(_ast.parse(__loader__.get_data(__file__)))  # type: ignore[name-defined]
    if isinstance(node, _ast.ImportFrom) and str(node.module).startswith(__name__)
}

__all__ = sorted(_HOMES)


def __getattr__(name: str) -> Any:
    if name.isidentifier() and not name.startswith("_") and _find_spec(f"{__name__}.{name}"):
        return _import_module(f"{__name__}.{name}")
    if name in _HOMES:
        globals()[name] = getattr(_import_module(_HOMES[name]), name)
        return globals()[name]
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
