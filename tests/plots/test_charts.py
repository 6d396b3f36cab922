import numpy as np
import pandas as pd
import pytest
from sklearn.calibration import calibration_curve
from sklearn.metrics import precision_recall_curve, roc_curve

import course_eval as ce
from course_eval.plots.figure import to_html
from course_eval.plots.scene import Boxes, Dots, Line, Text
from tests.widgets.scenes import layers

ODD = ["<b>", r"$\oops{$", "=1+1"]


def test_bars_have_their_values_as_lengths():
    scene = ce.plots.bars({"a": 0.25, "b": float("nan")}).scene
    assert [box.width for box in layers(scene, Boxes)] == [0.25, 0]
    assert [text.text for text in layers(scene, Text)] == ["0.250", "undefined"]


def test_a_histogram_of_counts_has_a_bar_for_each_count():
    values = np.array([3, 3, 4, 6, 6, 6])
    scene = ce.plots.histogram(values, xlabel="x", shade=values > 3).scene
    every, shaded = layers(scene, Boxes)
    assert every.left + every.width / 2 == pytest.approx([3, 4, 5, 6], abs=0.01)
    assert (every.height.tolist(), shaded.height.tolist()) == ([2, 1, 0, 3], [0, 1, 0, 3])


@pytest.mark.parametrize("values", [[5], np.random.RandomState(0).randn(999), np.arange(81) / 7])
def test_a_histogram_loses_no_value(values):
    (bars,) = layers(ce.plots.histogram(values, xlabel="x").scene, Boxes)
    assert bars.height.sum() == len(values)


def test_the_curve_is_scikit_learns_without_its_invented_end():
    gold, scores = [1, 0, 1, 1, 0, 0], [0.9, 0.8, 0.7, 0.4, 0.4, 0.1]
    scene = ce.plots.curve(ce.pr_curve(gold=gold, scores=scores, positive=1)).scene
    precision, recall, _ = precision_recall_curve(gold, scores)
    (line,) = layers(scene, Line)
    assert (line.x, line.y) == (pytest.approx(recall[-2::-1]), pytest.approx(precision[-2::-1]))
    (best,) = layers(scene, Dots, shape="ring")
    assert (best.x, best.y) == (1, 3 / 5)


def test_the_matrix_has_the_system_in_the_rows():
    scene = ce.plots.confusion(ce.lectures.MAIL).scene
    (fifty,) = layers(scene, Text, text="50")
    panel = scene.panels[0]
    assert (panel.ylabel, panel.yticks[fifty.y]) == ("system", "normal")
    assert (panel.xlabel, panel.xticks[fifty.x]) == ("gold", "spam")


def test_lines_on_a_log_scale():
    table = pd.DataFrame({"f": [0.2, 0.4, 0.3]}, index=pd.Index([1, 10, 1000], name="n"))
    (line,) = layers(ce.plots.lines(table, ylabel="F1", log_x=True).scene, Line)
    assert (line.x.tolist(), line.y.tolist()) == ([0, 1, 3], [0.2, 0.4, 0.3])


def test_an_interval_is_drawn_between_its_published_ends():
    scene = ce.plots.intervals({"a": ce.wilson_interval(successes=15, n=148)}, xlabel="p").scene
    assert layers(scene, Line)[0].x == pytest.approx([0.0624, 0.1605], abs=5e-5)


def test_a_series_of_intervals_is_labelled_by_its_index():
    named = pd.Series({"ours": ce.wilson_interval(successes=15, n=148)})
    assert ce.plots.intervals(named, xlabel="p").scene.panels[0].yticks == {0: "ours"}


def test_a_log_scale_within_one_power_of_ten_has_ticks():
    table = pd.Series(0.5, index=range(20, 91, 5))
    ticks = ce.plots.lines(table, ylabel="F1", log_x=True).scene.panels[0].xticks
    assert list(ticks.values()) == ["20", "90"]


@pytest.mark.parametrize("shade", [[True, False, True], [1, 0, 1], np.array([1.0, 0, 1])])
def test_shade_takes_truth_values_or_ones_and_zeros(shade):
    assert "shaded: 2 of 3" in repr(ce.plots.histogram([1, 2, 3], xlabel="x", shade=shade))


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"shade": ["yes", "no"]}, "True or False"),
        ({"shade": [np.nan, 0]}, "True or False"),
        ({"shade": pd.Series([True, None], dtype="boolean")}, "True or False"),
        ({"shade": pd.Series([True, False], index=[1, 0])}, "different indexes"),
        ({"mark": np.inf}, "mark must be a finite number"),
    ],
)
def test_a_histogram_refuses_what_it_would_draw_wrongly(settings, cause):
    with pytest.raises(ValueError, match=cause):
        ce.plots.histogram(pd.Series([1, 2]), xlabel="x", **settings)


def test_a_value_that_has_no_place_on_an_axis_is_refused():
    with pytest.raises(ValueError, match="infinite"):
        ce.plots.lines(pd.Series([1, np.inf]), ylabel="y")
    with pytest.raises(ValueError, match="mark must be a finite number"):
        ce.plots.intervals(ce.wilson_interval(successes=5, n=9), xlabel="p", mark=np.nan)


def test_a_passage_marks_each_outcome_and_stays_text():
    shown = ce.plots.passage(
        "<b> a. b. 3.5 c. d.", gold=[1, 0, 1, 0], predicted=[1, 1, 0, 0], positive=1
    )
    assert repr(shown) == "<b> a.[tp] b.[fp] 3.5 c.[fn] d.[tn]"
    assert "&lt;b&gt; a" in shown._repr_html_()
    with pytest.raises(ValueError, match="1 full stops, but 2 labels"):
        ce.plots.passage("a.", gold=[1, 1], predicted=[1, 1], positive=1)


def test_odd_labels_are_drawn_as_typed():
    matrix = ce.ConfusionMatrix.from_labels(gold=ODD, predicted=ODD)
    table = pd.DataFrame(np.eye(3), columns=ODD).rename_axis(ODD[1])
    for picture in (
        ce.plots.confusion(matrix, title=ODD[1]),
        ce.plots.bars(dict.fromkeys(ODD, 0.5)),
        ce.plots.lines(table, ylabel=ODD[1]),
    ):
        data, _ = picture._repr_mimebundle_()
        assert all(label in data["text/plain"] for label in ODD)
        assert "<b>" not in data["text/html"]


GOLD, SCORES = [1, 0, 1, 1, 0, 0, 1], [0.95, 0.85, 0.7, 0.55, 0.35, 0.15, 0.05]
SCORED = {"gold": GOLD, "positive": 1}


def test_the_roc_curve_has_scikit_learns_points():
    scene = ce.plots.curve(ce.roc_curve(scores=SCORES, **SCORED)).scene
    (line,) = layers(scene, Line, colour="first")
    fpr, tpr, _ = roc_curve(GOLD, SCORES, drop_intermediate=False)
    assert (line.x, line.y) == (pytest.approx(fpr), pytest.approx(tpr))
    assert scene.panels[0].xlabel == "false positive rate"


def test_the_reliability_diagram_has_scikit_learns_points():
    scene = ce.plots.curve(ce.calibration(probabilities=SCORES, bins=3, **SCORED)).scene
    (line,) = layers(scene, Line, colour="first")
    observed, given = calibration_curve(GOLD, SCORES, n_bins=3)
    assert (line.x, line.y) == (pytest.approx(given), pytest.approx(observed))


def test_eight_series_can_be_told_apart():
    curves = dict.fromkeys("abcdefgh", ce.pr_curve(scores=SCORES, **SCORED))
    table = ce.plots.lines(pd.DataFrame(np.eye(8)), ylabel="y").scene
    for scene in (ce.plots.curve(curves).scene, table):
        assert len({(line.colour, line.dashed) for line in layers(scene, Line)}) == 8
    assert len({(dots.colour, dots.shape) for dots in layers(table, Dots)}) == 8


def test_four_counts_are_drawn_as_their_matrix():
    picture = ce.plots.confusion(ce.Counts(tp=1, fp=2, fn=3, tn=4))
    assert "system in the rows. positive: [1, 2]; negative: [3, 4]" in repr(picture)


def test_long_class_names_are_slanted_and_not_cut():
    names = [f"{letter}preposition" for letter in "abcdefghijk"]
    svg = to_html(
        ce.plots.confusion(ce.ConfusionMatrix.from_labels(gold=names, predicted=names)).scene
    )
    assert [svg.count(f">{name}<") for name in names] == [4] * 11  # wide, and narrow
    assert svg.count("rotate(-45") == 22


def things():
    matrix = ce.lectures.MAIL
    curve, roc = (make(scores=SCORES, **SCORED) for make in (ce.pr_curve, ce.roc_curve))
    interval = ce.wilson_interval(successes=5, n=9)
    single = [matrix, matrix.one_vs_rest("spam"), matrix.class_counts, curve, roc, interval, None]
    single += [
        ce.report(matrix),
        ce.accuracy(matrix),
        "text",
        3,
        SCORES,
        np.eye(2),
        np.array(SCORES),
    ]
    single += [pd.Series(SCORES), pd.Series(["a"]), matrix.to_frame(), pd.DataFrame({"a": ["x"]})]
    odd = [[], {}, pd.DataFrame(), {"a": curve, "b": roc}, {1: SCORES}, {"a": float("inf")}]
    return [*single, *({"a": thing} for thing in single), *odd]


@pytest.mark.parametrize("name", sorted(set(ce.plots.__all__) - {"passage"}))
def test_any_of_the_courses_objects_gives_a_picture_or_a_clear_error(name):
    labels = {"histogram": {"xlabel": "x"}, "intervals": {"xlabel": "x"}, "lines": {"ylabel": "y"}}
    drawn = 0
    for thing in things():
        try:
            scene = getattr(ce.plots, name)(thing, **labels.get(name, {})).scene
        except (TypeError, ValueError) as error:
            assert str(error).startswith((f"plots.{name} ", "values ", "the index ")), thing
        else:
            assert "nan" not in to_html(scene).replace("nant", "")
            drawn += 1
    assert drawn
