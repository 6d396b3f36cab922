"""Lesson 14 on other people's files, with nothing changed but its settings cell."""

import ast
import re
import warnings
from types import SimpleNamespace
from unittest.mock import Mock

import numpy as np
import pandas as pd
import pytest
from nbclient import NotebookClient
from scipy import stats
from seqeval.metrics import f1_score as span_f1
from sklearn import metrics
from sklearn.preprocessing import MultiLabelBinarizer

import course_eval as ce
from course_eval.study.settings import SettingError
from tests.lessons import own_files
from tests.lessons.own_files import STANCES, lesson_with


@pytest.fixture(autouse=True)
def in_the_students_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def run(capsys):
    """Runs the cells apart from the exercises, and gives the study and the text that they show."""

    def lesson(settings, **more):
        variables = {"display": lambda *values: print(*map(repr, values))}
        cells = [c for c in lesson_with(**settings | more).cells if c.cell_type == "code"]
        with warnings.catch_warnings():
            warnings.simplefilter("error", UserWarning)
            for cell in (c for c in cells if not re.search(r"\bex\d\b", c.source)):
                *_, last = (code := ast.parse(cell.source)).body
                if isinstance(last, ast.Expr):
                    code.body[-1] = ast.parse(f"display({ast.unparse(last)})").body[0]
                exec(ast.unparse(code), variables)
        text = " ".join(capsys.readouterr().out.split())
        assert not re.search(r"\b(gold|predicted|score|groups?|positive|rename)=", text)
        return variables["study"], text

    return lesson


def stop(settings, **more):
    with pytest.raises(SettingError) as caught:
        ce.Study().read(settings | more)
    assert not re.search(r"\b[a-z_]+=", str(caught.value))
    return str(caught.value)


def estimates(study):
    return [study.comparison().a.estimate, study.comparison().b.estimate]


def test_one_system_saved_from_r(shared, run):
    file = str(shared / "samples" / "r_spam_filter" / "sms_results.csv")
    _, text = run({"FILE_A": file, "COLUMNS_A": {"score": "prob_spam"}, "FILE_B": None})
    assert "Average precision: 0.954" in text and "of 1,390 items as 'spam'" in text
    always = 2 * 183 / (1390 + 183)
    assert f"was {304 / 339:.3f} for naive Bayes and {always:.3f} for always saying 'spam'" in text


def test_two_systems_and_a_gold_file(shared, run):
    names = {"FILE_A": "nb_predictions", "FILE_B": "svm_predictions", "GOLD_FILE": "gold"}
    files = {x: str(shared / "samples" / "two_systems" / f"{y}.csv") for x, y in names.items()}
    study, text = run(files, METRIC="ce.accuracy", POSITIVE=None)
    assert estimates(study) == pytest.approx([0.580986, 0.573944], abs=5e-7)
    p = stats.binomtest(17, 32).pvalue
    assert f"not significant at the 5% level (two-sided exact McNemar test, p = {p:.3f})" in text


def test_taggers_are_compared_on_spans(tmp_path, run):
    settings, gold, a, b = own_files.taggers(tmp_path)
    words = [np.concatenate(tags) for tags in (gold, a, b)]
    assert np.mean(words[0] == words[1]) > np.mean(words[0] == words[2])
    study, text = run(settings)
    assert estimates(study) == pytest.approx([span_f1(gold, a), span_f1(gold, b)])
    assert "Spans of words, such as names" in text and "The lead of old is significant" in text
    study, _ = run(settings, FILE_B=None, POSITIVE="PER")
    assert list(study.intervals()) == ["precision", "recall", "F1"]


def test_tags_in_a_table_are_not_scored_one_by_one():
    table = pd.DataFrame({"gold": ["B-PER", "I-PER", "O"], "predicted": ["B-PER", "O", "O"]})
    assert 'Use CoNLL columns, or see "Lists of tags"' in stop({"FILE_A": table})


@pytest.mark.parametrize(
    ("classes", "labels"), [(STANCES, STANCES), (STANCES, None), ([0, 1, 2], "gold")]
)
@pytest.mark.parametrize("swapped", [False, True])
def test_stray_answers(tmp_path, run, classes, labels, swapped):
    settings, gold, *systems = own_files.stray_answers(tmp_path, classes)
    if swapped:
        settings |= {"FILE_A": "b.jsonl", "FILE_B": "a.jsonl"}
    study, text = run(settings, LABELS=labels)
    gold, classes, *systems = ([*map(str, x)] for x in (gold, classes, *systems))
    expected = [metrics.f1_score(gold, said, labels=classes, average="macro") for said in systems]
    assert estimates(study) == pytest.approx(expected[::-1] if swapped else expected)
    assert re.search("count as wrong: .*gave 6", study.comparison().sentence)
    assert ("an answer that is no class 6 " in text) is not swapped


def test_null_answers(tmp_path, run):
    settings, gold, a, _ = own_files.null_answers(tmp_path)
    assert "COLUMNS_A = {'missing': 'no answer'}" in stop(settings)
    study, text = run(settings, COLUMNS_A={"missing": "no answer"}, METRIC="ce.accuracy")
    assert estimates(study)[0] == pytest.approx(np.mean(np.array(gold) == np.array(a)))
    assert "The lead of new is significant" in text


def test_label_sets(tmp_path, run):
    settings, *columns = own_files.label_sets(tmp_path)
    gold, *systems = map(MultiLabelBinarizer().fit(columns[0]).transform, columns)
    study, text = run(settings)
    expected = [metrics.f1_score(gold, said, average="macro") for said in systems]
    assert estimates(study) == pytest.approx(expected) and "A set of labels for each item" in text
    study, _ = run(settings, FILE_B=None, POSITIVE="law")
    assert estimates(study)[1] == pytest.approx(metrics.f1_score(gold[:, 1], [1] * len(gold)))


def test_stacked_seeds(tmp_path):
    settings, *_ = own_files.seeds(tmp_path)
    for group in (None, "example_id"):
        assert re.search("'seed' has 5 values.*One run out of a long", stop(settings, GROUP=group))
    one_run = {f"FILE_{x}": pd.read_csv(f"{x.lower()}.csv").query("seed == 1") for x in "AB"}
    assert ce.Study().read(settings | one_run).comparison().n == 300


@pytest.mark.parametrize("without", ["", "a.csv", "b.csv"])
def test_documents(tmp_path, run, without):
    settings, *_ = own_files.documents(tmp_path)
    if without:
        pd.read_csv(without).drop(columns="doc_id").to_csv(without, index=False)
    assert "GROUP = 'doc_id'" in stop(settings)
    assert ce.Study().read(settings | {"GROUP": False}).comparison().test.pvalue < 0.01
    _, text = run(settings, GROUP="doc_id", POSITIVE=1)
    assert "1,000 items in 20 groups, the F1 of class 1 was" in text
    assert (
        "is not significant" in text and "of 20 groups" in text and "Gain in accuracy" not in text
    )


@pytest.mark.slow
def test_rare_classes(tmp_path, run):
    settings, gold, a, _ = own_files.rare_classes(tmp_path)
    study, text = run(settings)
    score = study.comparison().a
    assert score.low < metrics.f1_score(gold, a, average="macro") < score.high
    assert len(study.report()) == 20 + 3 and "300 classes, too many to show" in text


@pytest.mark.parametrize("classes", [(0, 1), (0, 1, 2)])
def test_scores_without_labels(tmp_path, run, classes):
    settings, gold, scores, _ = own_files.only_scores(tmp_path, classes)
    assert "POSITIVE = 0 POSITIVE = 1" in stop(settings, POSITIVE=None)
    study, text = run(settings)
    assert estimates(study)[0] == pytest.approx(metrics.f1_score(np.equal(gold, 1), scores > 0.5))
    precision = metrics.average_precision_score(np.equal(gold, 1), scores)
    assert f"Average precision: {precision:.3f}" in text and "new (1 above 0.5, otherwise" in text
    assert "mostly lower for 0" in stop(settings, POSITIVE=0)
    assert ce.Study().read(settings | {"POSITIVE": 0, "THRESHOLD_A": 0.5}).has_scores


def test_scores_that_are_no_probabilities_need_a_threshold(tmp_path):
    settings, gold, scores, _ = own_files.only_scores(tmp_path, scale=10)
    assert "set THRESHOLD_A" in stop(settings)
    assert "THRESHOLD_A. The threshold must be a number" in stop(settings, THRESHOLD_A="4")
    study = ce.Study().read(settings | {"THRESHOLD_A": 4})
    assert estimates(study)[0] == pytest.approx(metrics.f1_score(gold, scores > 4))


def test_a_score_that_backs_the_predicted_label_gives_no_curve(tmp_path, run):
    rows = "no,no,.95\nyes,yes,.7\nno,no,.6\nyes,yes,.9\nyes,no,.6\n"
    (tmp_path / "a.csv").write_text("gold,pred,score\n" + rows * 9, encoding="utf-8")
    _, text = run({"FILE_A": "a.csv", "FILE_B": None, "POSITIVE": "yes"})
    assert "may back whichever label" in text and "Average precision" not in text


def test_a_class_can_be_left_out():
    table = pd.DataFrame({"gold": [*"OOOOOOPPLL"], "predicted": [*"OOOOOPPOLP"]})
    study = ce.Study().read({"FILE_A": table, "LABELS": ["P", "L"], "AVERAGE": "micro"})
    assert estimates(study)[0] == study.intervals()["micro F1"].estimate == 0.5
    with pytest.raises(SettingError, match=r"LABELS.*Accuracy counts every item"):
        ce.Study().read({"FILE_A": table, "LABELS": ["P", "L"], "METRIC": ce.accuracy})


@pytest.fixture
def example():
    return [pd.read_csv(ce.datasets.example_file(system), encoding="utf-8") for system in "ab"]


def test_rows_in_another_order_and_a_positive_class_of_0(example, run):
    a, b = (table.replace({"spam": "0", "ham": "1"}) for table in example)
    a.to_csv("a.csv", index=False)
    b.sort_values(["predicted", "id"]).to_csv("b.csv", index=False)
    study, text = run({"FILE_A": "a.csv", "FILE_B": "b.csv", "POSITIVE": 0})
    right_a, right_b = (table.gold == table.predicted for table in example)
    table = study.agreement()
    assert [table.only_a, table.only_b] == [sum(right_a & ~right_b), sum(right_b & ~right_a)]
    assert "of 631 items as 0," in text


def test_many_classes_in_two_columns_of_one_file_with_no_ids(run):
    gold = [f"<topic {i % 25}>" for i in range(300)]
    table = pd.DataFrame({"human": gold, "new": gold[:240] + gold[1:61], "old": gold[:1] * 300})
    table.to_csv("runs.csv", index=False)
    _, text = run(
        {"FILE_A": "runs.csv", "FILE_B": "runs.csv", "POSITIVE": None},
        COLUMNS_A={"gold": "human", "predicted": "new"},
        COLUMNS_B={"gold": "human", "predicted": "old"},
    )
    assert "Matched By line" in text and "accuracy = right / n = 240 / 300" in text


def test_one_label_to_a_line_and_a_system_that_selects_nothing(tmp_path, run):
    (tmp_path / "gold.txt").write_text("spam\nham\n" * 30, encoding="utf-8")
    (tmp_path / "mine.txt").write_text("ham\n" * 60, encoding="utf-8")
    files = {"FILE_A": "mine.txt", "FILE_B": None, "GOLD_FILE": "gold.txt"}
    study, text = run(files, COLUMNS_A={"header": False})
    assert list(study.intervals()) == ["accuracy", "recall", "F1"]
    assert "The lead of always saying 'spam' is significant" in text


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda b: b.assign(gold=b.gold.mask(b.id == 22, "ham")), "gold differs.*items 22"),
        (lambda b: b[b.id != 23], "in one file only: '23'.*FILE_B = None"),
        (lambda b: b.drop(columns="id"), "Only one has ids.*COLUMNS_B"),
        (lambda b: b.rename(columns={"predicted": "mine"}), "COLUMNS_B = {'predicted': 'mine'}"),
        (lambda b: "absent.csv", "FILE_B could not be read. There is no file"),
    ],
)
def test_a_second_file_that_does_not_fit(example, spoil, message):
    assert re.search(message, stop({"FILE_A": example[0], "FILE_B": spoil(example[1])}))


def test_a_second_path_that_is_misspelt_is_explained_as_a_first_one_is():
    message = stop({"FILE_A": ce.datasets.example_file("a"), "FILE_B": "absent.csv"})
    assert re.search("FILE_B could not be read. There is no file.*relative path", message)


@pytest.mark.parametrize(
    "wrong",
    [
        {"POSITIVE": "junk"},
        {"POSITIVE": 1},
        {"AVERAGE": "mean"},
        {"METRIC": "f1"},
        {"LABELS": "spam"},
        {"LABELS": ["spam", "Hamm"]},
        {"GROUP": "sender"},
        {"GROUP": True},
        {"COLUMNS_A": {"truth": "gold"}},
        {"COLUMNS_A": ["gold"]},
        {"COLUMNS_A": {"gold": "human"}},
        {"GOLD_FILE": "absent.csv"},
        {"NAME_A": ""},
        {"FILE_A": None},
        {"POSITVE": "spam"},
        {"positive": "spam"},
        {"THRESHOLD_A": 0.3},
        {"THRESHOLD_B": 0.3},
        {"COLUMNS_B": {"predicted": "other"}},
        {"AVERAGE": "micro", "POSITIVE": "spam"},
    ],
    ids=str,
)
def test_a_wrong_setting_is_named(example, wrong):
    assert next(iter(wrong)) in stop({"FILE_A": example[0]} | wrong)


def follow(settings, pick=lambda remedies: remedies[0].values[0]):
    """Pastes what each stop offers until the lesson goes on, and gives the study and the stops."""
    for stops in range(8):
        try:
            return ce.Study().read(settings), stops
        except SettingError as error:
            settings = settings | {error.remedies[0].option: pick(error.remedies)}
    pytest.fail(f"The advice goes round in a circle: {settings}")


@pytest.mark.parametrize("names", [("pred_new", "pred_old"), ("predicted", "bert"), ("x", "y2")])
def test_the_advice_for_two_systems_in_one_table_never_compares_one_with_itself(example, names):
    a, b = example
    columns = dict(zip(names, (a.predicted, b.predicted), strict=True))
    pd.DataFrame({"gold": a.gold, **columns}).to_csv("both.csv", index=False)
    study, _ = follow({"FILE_A": "both.csv", "FILE_B": "./both.csv", "POSITIVE": "spam"})
    expected = [metrics.f1_score(x.gold, x.predicted, pos_label="spam") for x in example]
    assert estimates(study) == pytest.approx(expected)
    assert f"predicted from {names[1]!r}" in " ".join(repr(study).split())


def test_an_offered_setting_keeps_the_earlier_keys():
    said = ["Yes.", None, "no", "no"]
    table = pd.DataFrame(
        {"human": ["yes", "yes", "no", "yes"], "bert": said} | {"doc": [1, 1, 2, 3]}
    )
    study, stops = follow({"FILE_A": table, "METRIC": ce.accuracy})
    assert (stops, estimates(study)[0], study.has_groups) == (5, 0.5, True)


@pytest.mark.parametrize("positive", [0, 1])
def test_of_several_scores_the_one_for_the_positive_class_is_offered(positive):
    table = pd.DataFrame({"gold": [0, 0, 1, 1], "prob_0": [0.9, 0.8, 0.3, 0.6]})
    table["prob_1"] = 1 - table.prob_0
    study, _ = follow({"FILE_A": table, "POSITIVE": positive})
    assert study.a.score.tolist() == table[f"prob_{positive}"].tolist()
    beside = ce.Study().read({"FILE_A": table.assign(pred=[0, 0, 1, 0]), "POSITIVE": positive})
    assert re.findall("'score': '(.*?)'", " ".join(repr(beside).split())) == [f"prob_{positive}"]


def test_the_best_baseline_for_an_error_rate_has_the_lowest(example):
    def error_rate(c):
        return (c.fp + c.fn) / c.n

    study = ce.Study().read({"FILE_A": example[0], "POSITIVE": "spam", "METRIC": error_rate})
    assert estimates(study) == pytest.approx([67 / 631, 252 / 631])


def test_scores_for_another_class_give_no_curve(example):
    study = ce.Study().read({"FILE_A": example[0], "POSITIVE": "ham"})
    assert not study.has_scores and "scores are for 'spam'" in repr(study)


def test_a_path_is_shown_as_it_was_typed():
    with pytest.raises(SettingError, match=r"runs.group=news.id=3.out\.csv"):
        ce.Study().read({"FILE_A": "runs/group=news/id=3/out.csv"})


def test_the_errors_show_their_text_and_every_stray_answer():
    gold = [*"abcd"] * 10
    said = [*"bcda"] * 2 + [*"cdab"] * 2 + ["?"] + gold[17:]
    table = pd.DataFrame({"gold": gold, "pred": said, "text": [f"item {i}" for i in range(40)]})
    *_, last = ce.Study().read({"FILE_A": table}).errors().rows
    assert last == ["an answer that is no class", "1", "16", "item 16"]


def test_answers_that_only_say_which_items_are_right_need_accuracy():
    files = {
        f"FILE_{x}": pd.DataFrame({"gold": 1, "pred": [1] * n + [0] * (9 - n)})
        for x, n in zip("AB", (6, 3), strict=True)
    }
    assert "METRIC = ce.accuracy" in stop(files)
    assert estimates(ce.Study().read(files | {"METRIC": ce.accuracy})) == [6 / 9, 3 / 9]


def test_a_new_study_closes_the_last_file_s_slider(monkeypatch):
    slider, closed = ce.explore("own-threshold"), []
    monkeypatch.setattr(slider, "close", lambda: closed.append(True))
    shell = SimpleNamespace(user_ns={"slider": slider}, events=Mock())
    monkeypatch.setattr("course_eval.study.study.get_ipython", lambda: shell)
    ce.Study()
    assert closed


@pytest.mark.slow
def test_a_misspelt_setting_stops_the_notebook_only_until_it_is_corrected():
    notebook = lesson_with()
    first, settings, *_ = (c for c in notebook.cells if c.cell_type == "code")
    source = 'FOLDER = "."\nprint(FOLDER)\n' + settings.source
    typed = [source.replace("POSITIVE =", "POSITVE ="), source]
    notebook.cells = [first, *(type(settings)(settings, source=x, id=f"c{len(x)}") for x in typed)]
    NotebookClient(notebook, allow_errors=True, timeout=600).execute()
    assert "POSITVE is not a setting. Delete it, or write 'POSITIVE'" in str(notebook.cells[1])
    assert "Read 631 items" in str(notebook.cells[2].outputs)


@pytest.mark.slow
def test_nothing_of_an_earlier_file_is_shown_after_a_failed_read():
    notebook = lesson_with()
    first, settings, *rest = (c for c in notebook.cells if c.cell_type == "code")
    rest = [cell for cell in rest if not re.search(r"\bex\d\b|\.(predict|progress)\(", cell.source)]
    notebook.cells, after_failure = [first, settings, *rest], []
    for typed in ('"absent.csv"', "results.csv", r'"C:\Users\results.csv"'):
        failing = settings.source.replace('ce.datasets.example_file("a")', typed)
        again = [type(settings)(cell, outputs=[]) for cell in rest]
        notebook.cells += [
            type(settings)(settings),
            type(settings)(settings, source=failing),
            *again,
        ]
        after_failure += again
    for number, cell in enumerate(notebook.cells):
        cell.id = str(number)
    NotebookClient(notebook, allow_errors=True, timeout=600).execute()
    assert "0.877" in str(rest) and "Stopped" not in str(rest)
    for cell in after_failure:
        assert [x.get("evalue", "")[:21] for x in cell.outputs] == ["No file has been read"]
