"""What holds for the text of every lesson and project, and for the glossary."""

import re

import pytest
from math_core import LatexToMathML

from scripts.lesson_times import stated
from tests.lessons.running import GLOSSARY, LESSONS, PROJECTS, printed, read, sources

# Decimals that no cell prints: a slider's positions, a slide's, or checked in a test_prose_*.py.
NOT_PRINTED = {
    "00": "0.625",
    "01": "0.762 1.000",
    "02": "1.000",
    "03": "0.95 1.00",
    "04": "0.62",
    "05": "0.05 0.095 0.75",
    "06": "0.04 0.26 0.53 0.05",
    "08": "0.95 0.095 0.042 0.006",
    "09": "0.30 0.0026 0.0456 0.318 0.0145 0.0146 0.9855 1.94",
    "10": "0.82 0.83 0.98 7.02",
    "11": "2.58 4.30 6.25",
    "13": "0.51 0.84 0.95",
    "pr": "0.02 0.001",  # in project 2: the gain chosen in advance, and how to type a small p-value
}
CONSTANTS = {"0.05", "1.96"}
ON_THE_SLIDES = "hyperparameter, H_0, \\bar{x}, level of significance, sentence segmentation"
IN_EXAMS = (
    "Type I error, Type II error, critical value, sensitivity, specificity, overfitting, dev set, "
    "class imbalance, contingency table, effect size, Bonferroni, confidence interval"
)
every_page = pytest.mark.parametrize("path", LESSONS + PROJECTS, ids=lambda path: path.stem)


@pytest.mark.parametrize("path", LESSONS[:14] + PROJECTS, ids=lambda path: path.stem)
def test_each_decimal_in_the_text_is_printed_or_checked(path):
    shown = [float(x) for x in re.findall(r"\d+\.\d+", printed(path))]
    excused = CONSTANTS | set(NOT_PRINTED.get(path.name[:2], "").split())
    for number in set(re.findall(r"\b\d\.\d{2,}", sources(path, "markdown"))) - excused:
        assert number in {f"{x:.{len(number) - 2}f}" for x in shown}


@every_page
def test_each_prediction_and_slider_has_its_answer_out_of_sight(path):
    cells = read(path).cells
    for position, cell in enumerate(cells):
        if "**Predict:**" in cell.source or "ce.explore(" in cell.source:
            after = [c for c in cells[position + 1 :] if c.cell_type == "markdown"]
            if path == LESSONS[0] and cell.cell_type == "markdown":
                del after[0]  # which explains how to read a picture and move a slider
            assert "reveal" in after[0].metadata.get("tags", []), cell.source


@pytest.mark.parametrize("path", LESSONS, ids=lambda path: path.stem)
def test_the_stated_time_follows_from_the_method(path):
    assert f"About {stated(path)} minutes" in read(path).cells[0].source
    assert stated(path) <= 50


@every_page
def test_no_private_words(path):
    words = "errand|flatter|the game away|go to print|false alarm|cut-off"
    assert re.findall(words, sources(path, "markdown"), re.I) == []
    assert not re.search(r"^random = ", sources(path, "code"), re.M)


@pytest.mark.parametrize("path", [*LESSONS, *PROJECTS, GLOSSARY], ids=lambda path: path.stem)
def test_every_formula_can_be_typeset(path):
    text = re.sub(r"`[^`]*`|\\\$", "", sources(path, "markdown"))
    assert text.count("$") % 2 == 0
    for formula in re.findall(r"\$\$?(.+?)\$\$?", text, re.S):
        assert LatexToMathML().convert_with_local_state(formula, displaystyle=False)


def test_each_term_of_the_glossary_is_in_the_lesson_that_it_links_to():
    text = sources(GLOSSARY, "markdown")
    entries = re.findall(r"^\| \*\*(.+?)\*\* \|.*\| \[\d\d\]\((.+?)\) \|$", text, re.M)
    assert len(entries) == text.count("\n| **") > 80
    for term, lesson in entries:
        taught = sources(GLOSSARY.with_name(lesson), "markdown").casefold()
        words = re.findall(r"[\w-]+", term.split(",")[0].casefold())
        assert all(word in taught for word in words), term


@pytest.mark.parametrize("term", f"{ON_THE_SLIDES}, {IN_EXAMS}".split(", "))
def test_the_fields_terms_are_in_the_glossary(term):
    assert re.search(rf"^\| \*\*[^|]*{re.escape(term)}", sources(GLOSSARY, "markdown"), re.I | re.M)
