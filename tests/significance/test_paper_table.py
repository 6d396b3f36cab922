"""The table for a paper: its numbers, its marks, and that pdflatex fits it in a column."""

import re
import shutil
import subprocess

import pytest
from sklearn.metrics import accuracy_score, recall_score

import course_eval as ce
from tests.significance.test_compare_all import systems

GOLD, ANSWERS = systems(0, top=0.9, near=0.62, rule=0.6, low=0.2)
LONG = [
    "microsoft/deberta-v3-large_lr2e-5",
    "Logistic regression with n-grams",
    "W" * 40,
    "$x_1$ %",
]


def cells(result, **options):
    lines = [x for x in result.to_markdown(**options).splitlines() if x.startswith("|")]
    return {
        name: rest for name, *rest in (x[2:-2].replace("\\", "").split(" | ") for x in lines[2:])
    }


def marks(result):
    return {name: row[0][-1] for name, row in cells(result).items() if not row[0][-1].isdigit()}


def test_marks_say_who_differs_from_the_baseline_or_else_from_the_best():
    how = {"gold": GOLD, "systems": ANSWERS}
    for metric, scope in [(ce.accuracy, {}), (lambda c: (c.fp + c.fn) / c.n, {"positive": 1})]:
        result = ce.compare_all(metric, **how, **scope, baseline="rule")
        assert marks(result) == {"top": "*", "low": "†"}
        assert r"significantly better (\*) or worse (†) than rule" in result.to_markdown()
        result = ce.compare_all(metric, **how, **scope)
        assert marks(result) == dict.fromkeys(["near", "rule", "low"], "†")
        assert "significantly worse (†) than top" in result.to_markdown()


@pytest.mark.parametrize(
    ("name", "expected"), [("top", {"A": "*"}), ("near", {}), ("low", {"A": "†"})]
)
def test_two_systems_are_marked_as_the_sentence_says(name, expected):
    result = ce.compare(ce.accuracy, gold=GOLD, a=ANSWERS[name], b=ANSWERS["rule"])
    assert marks(result) == expected
    assert ("No system differs significantly" in result.to_latex()) == (not expected)


def test_in_a_whole_class_a_mark_goes_with_the_ranks():
    gold, answers = systems(0, top=1, **{f"s{i}": 1 - i % 2 / 2 for i in range(40)})
    result = ce.compare_all(ce.accuracy, gold=gold, systems=answers)
    assert marks(result) == {f"s{i}": "†" for i in range(1, 40, 2)}
    assert len(cells(result)) == 41 and cells(result)["s1"][-1] == "22–41"


def test_digits_and_percent_reach_the_table_and_the_sentence():
    result = ce.compare_all(ce.accuracy, gold=GOLD, systems=ANSWERS)
    score = accuracy_score(GOLD, ANSWERS["top"])
    for options, shown in [
        ({}, f"{score:.3f}"),
        ({"digits": 2}, f"{score:.2f}"),
        ({"percent": True}, f"{100 * score:.1f}"),
        ({"percent": True, "digits": 0}, f"{100 * score:.0f}"),
    ]:
        assert cells(result, **options)["top"][0] == shown
        latex = result.to_latex(**options)
        assert f"was {shown} for top" in latex and f"top & {shown} &" in latex
        assert (r"(in \%)" in latex) == ("percent" in options)
    with pytest.raises(ValueError, match="digits"):
        result.to_latex(digits=-1)


def test_a_report_exports_too():
    report = ce.report(ce.ConfusionMatrix.from_labels(gold=GOLD, predicted=ANSWERS["rule"]))
    recall = recall_score(GOLD, ANSWERS["rule"], average="macro")
    assert cells(report, percent=True, digits=2)["macro average"][1::2] == [
        f"{100 * recall:.2f}",
        "300",
    ]
    assert f"The accuracy is {accuracy_score(GOLD, ANSWERS['rule']):.3f}" in report.to_latex()


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs TeX")
@pytest.mark.parametrize("points", [10, 11, 12])
def test_it_fits_a_column_and_a_page(points, tmp_path):
    named = dict(zip(LONG, ANSWERS.values(), strict=True))
    gold, many = systems(0, **{f"student {i}": i / 150 for i in range(150)})
    matrix = ce.ConfusionMatrix.from_labels(
        gold=[LONG[x] for x in GOLD], predicted=[LONG[x] for x in ANSWERS["rule"]]
    )
    results = [
        ce.compare_all(ce.f_score, gold=GOLD, systems=ANSWERS, average="weighted"),
        ce.compare_all(ce.kappa, gold=GOLD, systems=named, baseline=LONG[2]),
        ce.compare_all(ce.accuracy, gold=gold, systems=many),
        ce.compare(ce.recall, gold=GOLD, a=ANSWERS["low"], b=GOLD, positive=1, names=LONG[:2]),
        ce.report(matrix),
    ]
    options = [{}, {"percent": True}, {"digits": 6}]
    body = "\n\\clearpage\n".join(x.to_latex(**each) for x in results for each in options)
    (tmp_path / "paper.tex").write_text(
        rf"\documentclass[{points}pt]{{article}}\textwidth=7.7cm\textheight=24.7cm"
        f"\\begin{{document}}\n{body}\n\\end{{document}}\n",
        encoding="utf-8",
    )
    command = ["pdflatex", "-interaction=nonstopmode", "-halt-on-error", "paper.tex"]
    log = subprocess.run(command, cwd=tmp_path, capture_output=True).stdout.decode(errors="replace")
    assert "Output written" in log and re.findall("Overfull.*|Float too large.*", log) == []


def test_a_label_with_a_line_break_stays_in_its_row():
    labels = ["a\nb", "c"]
    report = ce.report(ce.ConfusionMatrix.from_labels(gold=labels, predicted=labels))
    assert "\n| a b | 1.000 |" in report.to_markdown()
