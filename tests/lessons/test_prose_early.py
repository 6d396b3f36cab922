"""What the text of lessons 01 to 08 and of project 1 says, against their outputs and sliders."""

import re
from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import pairwise, product

import pytest

import course_eval as ce
from course_eval.bundle import NOTEBOOKS
from course_eval.widgets.views import (
    class_balance,
    cut_off,
    f_beta,
    four_counts,
    naive_bayes_threshold,
    rare_class,
    spam_share,
    split_size,
)
from tests.lessons.running import printed, read, run

PAGES = {path.name[:2]: path for path in sorted(NOTEBOOKS.glob("0[1-8]_*.ipynb"))}
PAGES["p1"] = NOTEBOOKS / "project_1_sentence_splitter.ipynb"
REAL_FILTER = ce.Counts(tp=317, fp=67, fn=19, tn=438)

# The positions that the questions and their answers name.
ASKED = {
    split_size: {"test": [0.005, 0.2, 0.995]},
    four_counts: {"tp": [0, 5], "fp": [0], "fn": [100], "tn": [0, 200]},
    cut_off: {"cut_off": [0.9, 0.95, 1]},
    spam_share: {"percent": [0, 2, 10, 12, 13, 33]},
    f_beta: {"precision": [0.9, 1], "recall": [0.05, 0.4], "beta": [0.1, 1, 10]},
    rare_class: {"size": [2, 16, 400], "found": [0, 50, 100]},
    naive_bayes_threshold: {"T": [0.7, 1], "alpha": [100], "size": [20]},
    class_balance: {"percent": [5, 50, 82, 95]},
}


@cache
def view(module):
    return module.build()


def number_after(words, scene):
    return float(re.search(rf"{words} (\d+\.\d+)", scene.text())[1])


@pytest.mark.parametrize("module", ASKED, ids=lambda module: module.__name__.split(".")[-1])
def test_each_position_that_is_asked_for_is_a_stop(module):
    stops = {slider.name: set(slider.values) for slider in view(module).sliders}
    for name, positions in ASKED[module].items():
        assert set(positions) <= stops[name]


def test_both_extremes_of_the_split_are_unsteady():
    tiny, usual, huge = (
        [number_after(word, view(split_size).draw(share)) for word in ("from", "to", "mean of")]
        for share in (0.005, 0.2, 0.995)
    )
    assert tiny[:2] == [0.762, 1]
    assert 4 * (usual[1] - usual[0]) < min(tiny[1] - tiny[0], huge[1] - huge[0])
    assert abs(tiny[2] - usual[2]) < 0.005 and huge[2] < usual[2] - 0.05


def test_spambase_has_54_words_and_two_are_signs_of_one_office():
    emails = ce.datasets.spam()
    seen = Counter((w, x.label) for x in emails.itertuples() for w in x.words)
    assert len({word for word, _ in seen}) == 54
    assert all(seen[word, "ham"] > 20 * seen[word, "spam"] for word in ("george", "hp"))


@pytest.fixture(scope="module")
def stops():
    return ce.split(ce.datasets.full_stops(), test=0.2, validation=0.2, groups="document", seed=1)


def test_new_words_cause_the_fall_at_a_high_threshold(stops):
    before, after = (number_after("accuracy is", view(cut_off).draw(x)) for x in (0.9, 0.95))
    new = stops.validation[~stops.validation.before.isin(stops.train.before)]
    assert 0.9 < (stops.train.label == "end").mean() < 0.95
    assert before - after > 0.2 and (new.label == "end").mean() > 0.9
    assert "H.R" in set(new.before) and stops.validation.document.nunique() == 85


def test_rare_spam():
    draw = view(spam_share).draw
    assert number_after("filter has accuracy", draw(10)) == 0.62
    ahead = [
        number_after("nothing has accuracy", draw(p)) > number_after("filter has accuracy", draw(p))
        for p in (33, 34)
    ]
    assert ahead == [True, False]
    assert "(317 + 67)" in printed(PAGES["04"]) and "(317 + 19)" in printed(PAGES["04"])
    low, high = (
        number_after("and precision", spam_share.build(REAL_FILTER).draw(p)) for p in (12, 13)
    )
    assert low < 0.5 < high


def test_the_forms_of_each_formula_agree():
    for tp, fp, fn, tn in product(map(Fraction, (1, 7, 40)), repeat=4):
        n, p, r = tp + fp + fn + tn, tp / (tp + fp), tp / (tp + fn)
        s = (tp + fn) / n
        assert (tp + tn) / n == s * r + (1 - s) * tn / (tn + fp)
        assert 2 * p * r / (p + r) <= min(2 * min(p, r), (p + r) / 2)
        counts = ce.Counts(tp=int(tp), fp=int(fp), fn=int(fn), tn=int(tn))
        for beta in (Fraction(1, 2), 1, 2):
            weighted = (1 + beta**2) / (1 / p + beta**2 / r)
            assert ce.f_score(counts, beta=float(beta)) == pytest.approx(float(weighted))
    assert number_after("F1 is", f_beta.draw(1, 0.05, 1)) == 0.095


@pytest.mark.parametrize(
    ("average", "size", "found", "change"),
    [
        ("micro", 16, 100, 0.04),
        ("Macro", 16, 100, 0.26),
        ("micro", 400, 100, 0.53),
        ("Macro", 2, 50, 0.05),
    ],
)
def test_how_far_urgent_email_moves_an_average(average, size, found, change):
    none, some = (number_after(f"{average} F1 is", rare_class.draw(size, x)) for x in (0, found))
    assert round(some - none, 2) == change


def test_smoothing_matters_only_with_few_messages():
    draw = view(naive_bayes_threshold).draw
    with_all = [number_after(", F1", draw(1, x, 2524)) for x in naive_bayes_threshold.ALPHAS]
    assert max(with_all) - min(with_all) < 0.01
    assert number_after(", F1", draw(1, 100, 20)) < 0.1
    assert number_after(", F1", draw(0.7, 100, 20)) > 0.8


def test_tuning_on_the_test_set_overstates_most_on_small_sets():
    gaps = [float(x) for x in re.findall(r"too high by (\S+)", printed(PAGES["07"]))]
    assert len(gaps) == 6 and all(a > b > 0 for a, b in pairwise(gaps))


def test_what_a_baseline_gets_for_nothing():
    f1 = [number_after("always positive .* and", class_balance.draw(p)) for p in (5, 81, 82)]
    assert f1[0] == 0.095 and f1[1] < 0.9 <= f1[2]
    assert [number_after("majority class", class_balance.draw(p)) for p in (5, 95)] == [0.95] * 2


def test_the_gaps_to_the_tuned_baseline_could_be_luck(stops):
    project, test = ce.projects.SentenceSplitter(remember=False), stops.test
    ours, bayes = project.counting(test), project._naive_bayes(test)
    both = {"gold": test.label, "a": ours, "b": bayes, "groups": test.document, "resamples": 999}
    by_f1, by_accuracy = (
        ce.compare(ce.f_score, positive="inside", **both),
        ce.compare(ce.accuracy, **both),
    )
    assert [round(x.estimate, 3) for x in (by_f1.a, by_f1.b)] == [0.606, 0.612]
    assert round(by_accuracy.difference.estimate, 3) == 0.006
    assert round(by_accuracy.a.estimate - (test.label == "end").mean(), 3) == 0.042
    assert min(by_f1.test.pvalue, by_accuracy.test.pvalue) > 0.3


@pytest.mark.slow
def test_a_student_does_project_1_and_the_worked_solution_runs(tmp_path, monkeypatch):
    monkeypatch.delenv("COURSE_EVAL_PROGRESS")
    monkeypatch.chdir(tmp_path)
    notebook = read(PAGES["p1"])
    for cell in notebook.cells:
        cell.source = cell.source.replace("# Add your own here, for example: ", "")
        cell.source = cell.source.replace("chosen = ...", "chosen = my_splitter")
    text = " ".join(run(notebook).split())
    assert "This is try 1." in text and "Tries on validation 11." in text
    assert text.count("Looks at the test set 1.") == 2
    assert "That is 0.125 lower on test." in text
    on_another_day = dict(ce.projects.SentenceSplitter().report().facts)
    assert on_another_day["Looks at the test set"].startswith("1.")
    assert on_another_day["Tries on validation"].startswith("1.")
