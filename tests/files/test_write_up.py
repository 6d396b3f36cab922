"""The text for a paper: what it describes, and that pdflatex compiles it."""

import shutil
import subprocess
import warnings

import numpy as np
import pytest

import course_eval as ce

GOLD, RIVAL = [0, 1] * 30, [1] * 50 + [0] * 10
NAME = frozenset([ce.Span("PER", 0, 2)])
AWKWARD = ["<b>$x$ a_b|*c* 50% #1 {x} ~^\\ &", "[naïve] Bayes, α ≥ 1 -- `new'"]


def quietly(compare, *args, **options):
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", UserWarning)
        return compare(*args, resamples=199, **options)


def rare_classes():
    rng = np.random.RandomState(0)
    gold = np.repeat(np.arange(300), 3)
    a, b = (np.where(rng.random_sample(900) < p, gold, rng.permutation(gold)) for p in (0.8, 0.5))
    return quietly(ce.compare, ce.f_score, gold=gold, a=a, b=b, average="macro")


def spans_in_documents():
    a, b = [NAME] * 55 + [frozenset()] * 5, [NAME, frozenset()] * 30
    groups = np.repeat(range(12), 5)
    return quietly(
        ce.compare, ce.f_score, gold=[NAME] * 60, a=a, b=b, average="micro", groups=groups
    )


def stray_answers():
    a = ["I'm not_sure #1", *"ab" * 29, "a"]
    return quietly(ce.compare, ce.f_score, gold=[*"ba" * 30], a=a, b=[*"ab" * 30], average="macro")


def test_rare_classes_get_an_interval_that_holds_its_estimate_and_a_verdict():
    result = rare_classes()
    assert result.a.low < result.a.estimate < result.a.high
    assert "The lead of A is significant" in result.sentence


def test_the_class_1_does_not_read_as_a_score():
    result = quietly(ce.compare, ce.f_score, gold=GOLD, a=GOLD, b=RIVAL, positive=1)
    assert "the F1 of class 1 was 1.000 for A" in result.sentence


def test_spans_and_groups_are_described():
    sentence = spans_in_documents().sentence
    assert sentence.startswith("On a test set of 60 sentences in 12 groups, the micro span F1 was")
    assert (
        "12 groups" in spans_in_documents().test.method
        and "class, start and end all match" in sentence
    )


def test_sets_of_labels_are_described():
    gold, b = [{"x", "y"}, {"x"}] * 9, [{"x"}] * 18
    result = quietly(ce.compare, ce.f_score, gold=gold, a=gold, b=b, average="micro")
    assert result.sentence.endswith("Each item has a set of labels.")


def test_letters_that_pdflatex_lacks_are_announced():
    result = quietly(ce.compare, ce.accuracy, gold=GOLD, a=GOLD, b=RIVAL, names=("новая", "old"))
    assert result.to_latex().startswith("% Some letters here need XeLaTeX")


@pytest.mark.slow
@pytest.mark.skipif(
    not (shutil.which("pdflatex") and shutil.which("pdftotext")), reason="needs TeX"
)
def test_the_latex_compiles_with_no_packages_and_keeps_its_notes(tmp_path):
    systems = dict(zip([*AWKWARD, "*star"], [GOLD, RIVAL, RIVAL[::-1]], strict=True))
    results = [
        rare_classes(),
        spans_in_documents(),
        stray_answers(),
        quietly(ce.compare, ce.f_score, gold=GOLD, a=RIVAL, b=GOLD, positive=1, names=AWKWARD),
        quietly(ce.compare_all, ce.accuracy, gold=GOLD, systems=systems),
    ]
    body = "\n\n".join(result.to_latex() for result in results)
    (tmp_path / "paper.tex").write_text(
        "\\documentclass{article}\\setlength{\\textwidth}{25cm}\\hoffset=-4cm\\pdfpagewidth=30cm\n"
        f"\\begin{{document}}\\raggedright\n{body}\n\\end{{document}}\n",
        encoding="utf-8",
    )
    command = ["pdflatex", "-interaction=nonstopmode", "-halt-on-error", "paper.tex"]
    compiled = subprocess.run(command, cwd=tmp_path, capture_output=True)
    assert compiled.returncode == 0, compiled.stdout.decode(errors="replace")[-1500:]
    read = subprocess.check_output(["pdftotext", "paper.pdf", "-"], cwd=tmp_path, encoding="utf-8")
    text = " ".join(read.split())
    for words in (
        "Answers that are never gold labels",
        "60 sentences in 12 groups",
        "Bayes, α ≥ 1",
        "50% #1 {x}",
    ):
        assert words in text
