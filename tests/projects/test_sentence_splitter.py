"""Project 1's checker, against scikit-learn and against a count kept by the test."""

import re
from collections import Counter
from pathlib import Path

import numpy as np
import pytest
from sklearn.metrics import f1_score

import course_eval as ce
from course_eval.projects.sentence_splitter import FILE
from tests import effort

PARTS = ce.split(ce.datasets.full_stops(), test=0.2, validation=0.2, groups="document", seed=1)


def short_words(most):
    return lambda stops: ["inside" if len(word) <= most else "end" for word in stops.before]


def f1(splitter, part):
    return f1_score(part.label == "inside", np.array(splitter(part)) == "inside")


def fact(findings, name):
    return dict(findings.facts)[name]


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.delenv("COURSE_EVAL_PROGRESS")
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.fixture
def project(folder):
    return ce.projects.SentenceSplitter()


def test_the_splitter_to_beat_is_that_of_lesson_03(project, folder):
    train = PARTS.train
    before, labels = train.before.tolist(), train.label.tolist()
    seen = Counter(zip(zip(before, train.after, strict=True), labels, strict=True))
    seen.update(zip(before, labels, strict=True))

    def by_hand(pair):
        for context in (pair, pair[0]):
            if seen[context, "end"] or seen[context, "inside"]:
                return "end" if seen[context, "end"] > seen[context, "inside"] else "inside"
        return "end"

    stops = project.validation
    assert project.counting(stops) == [*map(by_hand, zip(stops.before, stops.after, strict=True))]
    assert "counting baseline" in fact(project.validate(project.counting), "Tries")
    assert list(folder.iterdir()) == []


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(effort.share(usual=1, all=4)))
def test_tries_and_looks_are_counted_through_repeats_and_restarts(project, seed):
    rng, tries, looks = np.random.RandomState(seed), set(), []
    for action in rng.permutation(["try"] * 5 + ["look"] * 4 + ["restart"] * 2):
        most = int(rng.randint(1, 4))
        splitter = short_words(most)
        if action == "restart":
            project = ce.projects.SentenceSplitter()
        elif action == "try":
            assert project.validate(splitter).f1 == pytest.approx(f1(splitter, PARTS.validation))
            tries.add(most)
        else:
            assert project.test(splitter).f1 == pytest.approx(f1(splitter, PARTS.test))
            looks += [most] * (most not in looks)
        report = project.report()
        assert fact(report, "Tries on validation").split(".")[0] == str(len(tries))
        assert fact(report, "Looks at the test set").split(".")[0] == str(len(looks))
        assert report.f1 == (
            pytest.approx(f1(short_words(looks[0]), PARTS.test)) if looks else None
        )
        assert ("Later looks" in repr(report)) == (len(looks) > 1)


@pytest.mark.parametrize("most", [1, 3])
def test_it_says_how_far_the_test_differs(project, most):
    splitter = short_words(most)
    report = project.test(splitter, name="<b>short</b>")
    own, rival = (
        np.array([f1(each, PARTS.validation), f1(each, PARTS.test)])
        for each in (splitter, project.counting)
    )
    for name, (before, after) in {"Your F1": own, "Your lead": own - rival}.items():
        gap, way = re.search(r"(\d\.\d+) (lower|higher) on test", fact(report, name)).groups()
        assert float(gap) * (1 if way == "lower" else -1) == pytest.approx(before - after, abs=1e-3)
    assert "did not compare" in fact(report, "Method")
    assert "<b>" not in report._repr_html_()


def test_a_corrected_name_is_kept_and_is_no_new_try(project):
    for name in ("describe your idea here", "short words", "short words"):
        project.validate(short_words(2), name)
    tries = fact(ce.projects.SentenceSplitter().report(), "Tries on validation")
    assert re.fullmatch(r"1\. The best: \S+ for short words, also called describe \D+ here", tries)


def test_a_splitter_that_finds_nothing_loses(project):
    verdict = fact(project.test(short_words(0)), "Verdict")
    assert verdict.startswith("The counting splitter is better")


def test_a_tie_is_no_win(project):
    assert "does not show" in fact(project.test(project.counting), "Verdict")


def knowing(share):
    """Counting, but with the right answers for a share of the stops."""
    counting = ce.projects.SentenceSplitter(remember=False).counting
    gold = {len(part): part.label.to_numpy() for part in (PARTS.validation, PARTS.test)}
    return lambda x: np.where(np.arange(len(x)) % 10 < 10 * share, gold[len(x)], counting(x))


def test_a_lead_in_most_documents_is_a_win(project):
    assert fact(project.test(knowing(0.3)), "Verdict").startswith("You beat")


def test_a_score_that_suggests_a_leak_gets_no_verdict(project):
    report = project.test(knowing(1))
    assert "leak" in fact(report, "Doubt") and "Verdict" not in dict(report.facts)


def test_a_splitter_sees_no_labels_and_cannot_spoil_the_data(project):
    def careless(stops):
        assert list(stops.columns) == ["document", "before", "after"]
        answers = short_words(2)(stops)
        stops["before"] = ""
        return answers

    project.validation["label"] = "end"
    wrong = PARTS.validation.label != short_words(2)(PARTS.validation)
    for _ in range(2):
        assert project.errors(careless).before.tolist() == PARTS.validation.before[wrong].tolist()


def test_a_splitter_that_fails_uses_no_look(project):
    failures = [
        (["end"], "function with one argument"),
        (lambda before, after: "end", "function with one argument"),
        (lambda stops: None, "End it with return"),
        (lambda stops: "end", "not a str"),
        (lambda stops: ["end"] * len(project.validation), "4,110 labels for 4,263 stops"),
        (lambda stops: stops.before == "Mr", "returned False for row 0"),
        (lambda stops: ["End"] * len(stops), "returned 'End'"),
        (lambda stops: stops.sort_values("before").assign(x="end").x, "in another order"),
    ]
    for splitter, message in failures:
        with pytest.raises((TypeError, ValueError), match=message):
            project.test(splitter)
    assert fact(project.test(...), "Looks at the test set").startswith("0.")


def test_the_logbook_of_release_1aa95ef_opens_whole(project, folder):
    stored = Path(__file__).with_name("logbook_1aa95ef.jsonl").read_bytes()
    (folder / FILE).write_bytes(stored)
    report = project.test(lambda x: ["end" if word[0].isupper() else "inside" for word in x.after])
    assert fact(report, "Test F1, first look") == "0.318 for capitals"
    assert fact(report, "Looks at the test set").startswith("1.")
    assert (folder / FILE).read_bytes() == stored


def test_a_damaged_record_is_named_and_left_alone(project, folder):
    project.validate(short_words(1))
    whole = (folder / FILE).read_bytes()
    for damage in (whole[:20], b"\xff\xfe", b"[]", whole.replace(b'"test": 0.0', b'"test": "x"')):
        (folder / FILE).write_bytes(whole + b"\n" + damage)
        with pytest.raises(ValueError, match=f"Line 2 of .*{FILE}"):
            project.validate(short_words(2))
        assert (folder / FILE).read_bytes() == whole + b"\n" + damage
    (folder / FILE).write_bytes(b"\xef\xbb\xbf" + whole + b"\r\n\r\n")  # as an editor may save it
    assert fact(project.validate(short_words(2)), "Tries") == "This is try 2."
    assert fact(project.report(), "Tries on validation").startswith("2.")


def test_a_score_that_cannot_be_recorded_is_not_shown(folder, monkeypatch):
    (folder / "gone").mkdir()
    monkeypatch.chdir(folder / "gone")
    project = ce.projects.SentenceSplitter()
    monkeypatch.chdir(folder)
    (folder / "gone").rmdir()
    with pytest.raises(OSError, match="remember=False"):
        project.validate(short_words(1))


def test_without_a_record_nothing_is_written(folder):
    project = ce.projects.SentenceSplitter(remember=False)
    project.validate(short_words(1))
    assert fact(project.report(), "Tries on validation").startswith("1.")
    assert list(folder.iterdir()) == []
