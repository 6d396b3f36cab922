"""From a call's arguments to units, a scorer, and whatever speaks against the result."""

from course_eval._checks import choices
from course_eval._checks.arguments import Column
from course_eval._checks.labels import Label
from course_eval._engine import doubts
from course_eval._engine.doubts import Doubt
from course_eval._engine.scorer import Metric, Scorer
from course_eval._engine.units import Answers, Units
from course_eval.confusion import ClassCounts, ConfusionMatrix
from course_eval.counts import Counts


def several_systems(
    metric: Metric,
    gold: Column,
    systems: dict[str, Column],
    groups: Column | None,
    positive: Label | None,
    average: str | None,
    labels: Column | None,
) -> tuple[Answers, Scorer, list[Doubt]]:
    answers = Answers.of({"gold": gold, **systems}, groups, named=labels is not None)
    each = [answers.units(name) for name in systems]
    found = doubts.about_labels(each, named=labels is not None) + doubts.about_groups(each[0])
    return answers, Scorer(metric, each[0], positive, average, labels), found


def one_system(
    metric: Metric,
    matrix: object,
    gold: Column | None,
    predicted: Column | None,
    groups: Column | None,
    positive: Label | None,
    average: str | None,
    labels: Column | None,
) -> tuple[Units, Scorer, str, list[Doubt]]:
    """Also gives the score's name."""
    how = (positive, average, labels)
    if matrix is None and gold is not None and predicted is not None:
        answers, scorer, found = several_systems(
            metric, gold, {"predicted": predicted}, groups, *how
        )
        return answers.units("predicted"), scorer, scorer.name, found
    if isinstance(matrix, ClassCounts | None) or any(
        column is not None for column in (gold, predicted, groups)
    ):
        raise TypeError(
            "Give either a confusion matrix, or both gold= and predicted=. Sets and groups= need "
            "the second way, because counts do not say which item they came from."
        )
    if isinstance(matrix, Counts):
        choices.require_none(*how)
        table = [[matrix.tp, matrix.fp], [matrix.fn, matrix.tn]]
        both = ConfusionMatrix.from_table(table, labels=["positive", "negative"], rows="system")
        units = Units.of_matrix(both.labels, both.table)
        scorer = Scorer(metric, units, "positive", None, None)
        return units, scorer, scorer.metric_name, []
    if not isinstance(matrix, ConfusionMatrix):
        raise choices.wrong_data(matrix, "Counts or a ConfusionMatrix")
    units = Units.of_matrix(matrix.labels, matrix.table)
    scorer = Scorer(metric, units, *how)
    return units, scorer, scorer.name, doubts.about_labels([units], named=labels is not None)
