"""Project 2's checker, against scikit-learn and SciPy, and the notebook as a student gets it."""

import nbformat
import numpy as np
import pandas as pd
import pytest
from scipy import stats
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import LogisticRegression, SGDClassifier
from sklearn.metrics import f1_score
from sklearn.model_selection import train_test_split
from sklearn.naive_bayes import MultinomialNB
from sklearn.pipeline import make_pipeline

import course_eval as ce
from course_eval import compare, f_score
from course_eval.bundle import NOTEBOOKS
from course_eval.projects import check_study
from tests import effort
from tests.lessons.running import read, run

NOTEBOOK = NOTEBOOKS / "project_2_whole_study.ipynb"


def split(emails):
    shuffled = emails.sample(frac=1, random_state=0)
    return {"train": shuffled[:600], "validation": shuffled[600:800], "test": shuffled[800:1600]}


@pytest.fixture(scope="module")
def parts():
    return split(ce.datasets.spam().drop_duplicates("text"))


def answers(parts, *errors, seed=0):
    """Systems with these error rates, which tend to find the same emails hard."""
    rng, gold = np.random.RandomState(seed), parts["test"].label.to_numpy()
    hard, other = rng.random_sample(len(gold)) < 0.25, np.where(gold == "spam", "ham", "spam")
    return [np.where(hard & (rng.random_sample(len(gold)) < 4 * x), other, gold) for x in errors]


def claim_of(parts, system, baseline, seed=0, **interval):
    gold, a, b = (np.asarray(x) == "spam" for x in (parts["test"].label, system, baseline))

    def gap(gold, a, b, axis=-1):
        f1 = [2 * (gold & x).sum(axis) / (gold.sum(axis) + x.sum(axis)) for x in (a, b)]
        return f1[0] - f1[1]

    draws = {"n_resamples": 10_000, "rng": seed, "batch": 1000, "vectorized": True}
    ends = stats.bootstrap((gold, a, b), gap, paired=True, method="percentile", **draws, **interval)
    rng, swapped = np.random.RandomState(seed), []
    for _ in range(10):
        swap = rng.random_sample((1000, len(a))) < 0.5
        swapped += list(gap(gold, np.where(swap, b, a), np.where(swap, a, b)))
    p = (np.sum(np.abs(swapped) >= abs(gap(gold, a, b)) - 1e-12) + 1) / 10_001
    numbers = {
        "items": len(gold),
        "system": f1_score(gold, a),
        "baseline": f1_score(gold, b),
        "difference": gap(gold, a, b),
        "low": ends.confidence_interval.low,
        "high": ends.confidence_interval.high,
        "p": max(p, 0.001),
    }
    conclusion = "cannot tell" if p >= 0.05 else "better" if gap(gold, a, b) > 0 else "worse"
    return {key: round(x, 3) for key, x in numbers.items()} | {"conclusion": conclusion}


def marked(report, mark):
    return {finding.name for finding in report.findings if finding.mark == mark}


@pytest.fixture(scope="module")
def study(parts):
    system, baseline = answers(parts, 0.05, 0.09)
    claim = claim_of(parts, system, baseline)
    return {**parts, "system": system, "baseline": baseline, "claim": claim}


def test_a_sound_study_passes_and_gets_the_checklist(study):
    report = check_study(**study)
    assert report.passed and len(report.findings) == 12
    assert "☐ Choosing" in repr(report) and "☐ Choosing" in report._repr_html_()


@pytest.mark.heavy
@pytest.mark.parametrize("seed", range(effort.share(usual=1, all=24)))
def test_a_right_claim_never_fails_whatever_its_random_draws(parts, seed):
    errors = [(0.07, 0.08), (0.09, 0.05), (0.004, 0.008), (0.06, 0.085)][seed % 4]
    system, baseline = answers(parts, *errors, seed=seed)
    claim = claim_of(parts, system, baseline, seed + 1)
    report = check_study(**parts, system=system, baseline=baseline, claim=claim)
    assert not marked(report, "✗"), report


def test_a_claim_with_the_numbers_of_compare_passes_too(parts):
    system, baseline = answers(parts, 0.004, 0.03)
    result = compare(f_score, gold=parts["test"].label, a=system, b=baseline, positive="spam")
    claim = {"low": result.difference.low, "high": result.difference.high, "p": result.test.pvalue}
    report = check_study(**parts, system=system, baseline=baseline, claim=claim)
    assert marked(report, "✓") >= set(claim)


def test_each_wrong_number_is_named(study):
    right = study["claim"]
    wrong = {"low": right["low"] + 0.01, "high": right["high"] - 0.01, "p": right["p"] + 0.03}
    wrong |= {"items": 1600, "system": right["system"] + 0.002, "baseline": 100 * right["baseline"]}
    wrong |= {"difference": -right["difference"], "conclusion": "worse"}
    for keys in (list(wrong)[::2], list(wrong)[1::2]):
        report = check_study(**study | {"claim": right | {key: wrong[key] for key in keys}})
        assert marked(report, "✗") == set(keys) and not report.passed


def test_a_90_per_cent_interval_a_p_of_0_and_equal_systems_fail(parts, study):
    claim = claim_of(parts, study["system"], study["baseline"], confidence_level=0.9)
    report = check_study(**study | {"claim": claim | {"p": 0, "conclusion": "equal"}})
    assert marked(report, "✗") == {"low", "high", "p", "conclusion"}


def test_a_lead_that_is_not_significant_is_not_better(parts):
    system, baseline = answers(parts, 0.07, 0.08)
    claim = claim_of(parts, system, baseline)
    assert claim["conclusion"] == "cannot tell" and claim["p"] > 0.1
    claim |= {"conclusion": "Better " if claim["difference"] > 0 else "worse", "p": claim["p"] / 2}
    report = check_study(**parts, system=system, baseline=baseline, claim=claim)
    assert marked(report, "✗") == {"p", "conclusion"}


def test_a_borderline_result_is_in_doubt_either_way(parts):
    gold = parts["test"].label.to_numpy()
    system, baseline = gold.copy(), gold.copy()
    spam = np.flatnonzero(gold == "spam")
    system[spam[:10]], baseline[spam[:14]] = (
        "ham",
        "ham",
    )  # four tosses: p = 0.125, interval above 0
    for conclusion in ("better", "cannot tell"):
        claim = {"conclusion": conclusion}
        report = check_study(**parts, system=system, baseline=baseline, claim=claim)
        assert marked(report, "?") >= {"conclusion"} and marked(report, "○") == {"Claim"}


def test_copies_are_counted(parts):
    leaky = split(ce.datasets.spam())
    copies = sum(text in set(leaky["train"].text) for text in leaky["test"].text)
    report = check_study(**leaky)
    assert marked(report, "✗") == {"Leaks", "Repeats"}
    assert f"{copies} items of test also in train" in report.findings[0].text
    tuned_on_test = check_study(**parts | {"validation": parts["test"]})
    assert "800 items of test also in validation" in tuned_on_test.findings[0].text


def test_weak_baselines_and_perfect_scores_do_not_pass(parts, study):
    gold = parts["test"].label
    rule = ["spam" if "$" in words else "ham" for words in parts["test"].words]
    assert marked(check_study(**parts, system=study["system"], baseline=rule), "?") == {
        "Fair baseline"
    }
    report = check_study(**parts, system=gold, baseline=["ham"] * len(gold))
    assert marked(report, "✗") == {"Trivial rule"} and "Fitting" in marked(report, "?")
    assert f"F1 {f1_score(gold == 'spam', [True] * len(gold)):.3f}" in repr(report)


def fitted(classifier, *tables):
    rows = pd.concat(tables)
    return make_pipeline(CountVectorizer(analyzer=list), classifier).fit(rows.words, rows.label)


def with_models(parts, *models):
    system, baseline = (model.predict(parts["test"].words) for model in models)
    return check_study(**parts, system=system, baseline=baseline, models=models)


def test_a_model_that_saw_the_test_set_is_found_by_training_it_again(parts):
    train, validation, test = parts.values()
    baseline = fitted(MultinomialNB(), train)
    for classifier, tables, mark in [
        (LogisticRegression(), [train], "✓"),
        (LogisticRegression(), [train, validation], "✓"),
        (LogisticRegression(), [train, validation, test], "✗"),
        (SGDClassifier(), [train], "?"),
    ]:
        report = with_models(parts, fitted(classifier, *tables), baseline)
        assert "Fitting" in marked(report, mark), report


def test_a_win_that_a_tuned_threshold_undoes_is_in_doubt():
    emails = ce.datasets.spam().drop_duplicates("text")
    train, rest = train_test_split(emails, test_size=0.4, stratify=emails.label, random_state=0)
    validation, test = train_test_split(rest, test_size=0.5, stratify=rest.label, random_state=0)
    models = fitted(LogisticRegression(C=0.1), train), fitted(MultinomialNB(), train)
    report = with_models({"train": train, "validation": validation, "test": test}, *models)
    assert marked(report, "?") == {"Fair baseline"} and "does not clearly beat ours" in repr(report)


def test_numbers_typed_as_text_are_read_or_named(parts):
    system, baseline = answers(parts, 0.03, 0.12)
    claim = {"p": "< 0.001", "items": "800", "low": "about a tenth", "high": [0.1]}
    report = check_study(**parts, system=system, baseline=baseline, claim=claim)
    assert marked(report, "✓") >= {"p", "items"} and marked(report, "✗") == {"low", "high"}


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda s: {"test": s["test"].words}, "test must be a table"),
        (lambda s: {"train": s["train"][:0]}, "its labels are: none"),
        (lambda s: {"positive": "Spam"}, "name another class"),
        (lambda s: {"system": s["system"][:200]}, "lengths differ"),
        (lambda s: {"system": s["system"] == "spam"}, "but the labels are 'ham'"),
        (lambda s: {"system": pd.Series(s["system"])}, "different indexes"),
        (lambda s: {"claim": {"pvalue": 0.1}}, "only these keys"),
        (lambda s: {"models": LogisticRegression()}, r"models=\(system_model"),
    ],
)
def test_bad_input_is_named(study, change, message):
    with pytest.raises((TypeError, ValueError), match=message):
        check_study(**study | change(study))


@pytest.mark.slow
def test_the_notebook_runs_without_its_solution_and_says_what_is_left():
    cells = [c for c in read(NOTEBOOK).cells if "solution" not in c.metadata.get("tags", [])]
    text = run(nbformat.v4.new_notebook(cells=cells))
    assert text.count("○ Split") == 2 and "✓" not in text
    assert not any("0.922" in cell.source for cell in cells)


def test_the_stored_solution_passes_and_its_paragraph_has_the_claims_numbers():
    """nbval runs the solution, and checks that it still gives these stored outputs."""
    cells = read(NOTEBOOK).cells
    last = [cell for cell in cells if cell.cell_type == "code"][-1]
    assert last.outputs[0].data["text/plain"].startswith("Checks: 13 passed.")
    solution = [cell.source for cell in cells if "solution" in cell.metadata.get("tags", [])]
    paragraph, names = solution[-1].replace("−", "-"), {}
    exec(solution[-2], names)
    for key, value in names["claim"].items():
        assert key == "conclusion" or f"{value:.3f}".removesuffix(".000") in paragraph
    assert f"{ce.datasets.spam().text.nunique():,} emails" in solution[-1]
