"""`course-eval preview`, on questions with the faults that their authors really make."""

import re
from fractions import Fraction
from pathlib import Path

import pytest
from bs4 import BeautifulSoup
from typer.testing import CliRunner

from course_tools.cli import app
from tests.quizzes.test_command import OWN

EXAMPLE = Path(__file__).parents[2] / "docs" / "examples" / "own_questions.py"
WRITTEN = """
from course_eval.exercises import Written

QUESTIONS.append(Written(id="why", title="Why", text="Why?", answer="Because.", rubric="Says so"))
"""


@pytest.fixture
def preview(tmp_path, monkeypatch):
    """Gives the exit code, what was printed, and the page."""
    monkeypatch.chdir(tmp_path)

    def run(text, *options):
        Path("mine.py").write_text(text, encoding="utf-8")
        result = CliRunner().invoke(app, ["preview", "mine.py", *options], catch_exceptions=False)
        page = BeautifulSoup(Path("previews/mine.html").read_bytes(), "html.parser")
        return result.exit_code, " ".join(result.output.split()), page

    return run


def test_each_version_has_its_hints_its_key_and_what_each_mistake_gives(preview):
    code, said, page = preview(EXAMPLE.read_text(encoding="utf-8"), "--variants", "5")
    assert code == 0 and "Nothing would go wrong" in said
    assert len({section.p.text for section in page.select("section")}) == 5
    for section in page.select("section"):
        n, healthy, flagged = map(int, re.findall(r"\d+", section.p.text))
        key, slips = Fraction(section.mark.text), [Fraction(x.text) for x in section.select("th")]
        exact = [Fraction(flagged, healthy), Fraction(healthy - flagged, n)]
        for shown, meant in zip([key, *slips], [1 - exact[0], *sorted(exact)], strict=True):
            assert abs(shown - meant) <= Fraction(1, 2000)
        assert f"How many of the {healthy} were not flagged?" in section.text
        assert section.select("mfrac") and "divided by everyone" in section.text


@pytest.mark.parametrize(
    ("old", "new", "code", "report"),
    [
        ('"Divide."', r'r"$\fract{1}{2}$"', 1, r"share. To correct: the formula \fract"),
        ('text=r"Find', 'text="Find', 1, r"share. To correct: Python has taken the backslash"),
        ("Which?", "![a](a.png)", 1, "sign. To correct: the picture a.png"),
        ("Divide {part}", "Divide {prt}", 1, "share. To correct: The braces"),
        ("q.part / q.n,", "q.part / q.size,", 1, "share. To correct: AttributeError"),
        ("mistakes=", "decimals=6, mistakes=", 0, "share. Canvas: it keeps four decimals"),
        ("Which?", "$`x^2`$ " * 200, 0, "sign. Canvas: its text is"),
        ("mistakes=", "needs='computer', mistakes=", 0, "share. Paper: it needs a computer"),
        ("a < b", "None of the above", 0, "sign. Everywhere: an option refers to others"),
        ("(-3, 3)", "(1, 3)", 0, "share. Everywhere: it has only 3 versions"),
        (
            "mistakes=",
            "more_mistakes=[Mistake('same', lambda q: q.part / q.n, 'No.')], mistakes=",
            0,
            "the mistake same gives no wrong answer",
        ),
    ],
    ids=range(11),
)
def test_a_fault_is_reported_and_the_other_questions_still_show(preview, old, new, code, report):
    assert report not in preview(OWN + WRITTEN)[1]
    found, said, page = preview(OWN.replace(old, new) + WRITTEN)
    assert found == code and report in said
    assert report.rpartition(": ")[2] in page.text
    assert "why. Moodle and Canvas: it is left out" in said
    assert "Because." in page.text and "Says so" in page.text
    assert "<b>R&D</b> $1" in page.h2.text and not page.select("script")
