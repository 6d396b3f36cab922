"""The command as an instructor uses it: again, on another day, and with questions of their own."""

import re
import shutil
from dataclasses import replace
from fractions import Fraction
from pathlib import Path

import pytest
from bs4 import BeautifulSoup

from course_eval.exercises import registry
from tests.quizzes import importers

ASK = ("q1", "--lessons", "2", "--variants", "3")
FOLDER = Path("quizzes/q1")
SECRET = Path("quizzes/secret.txt")
OWN = r"""
from course_eval.exercises import Choice, Mistake, Number, Option

QUESTIONS = [
    Number(
        id="share",
        title="<b>R&D</b> $1",
        draw=lambda dice: {"part": dice.integer(-3, 3), "n": 16},
        text=r"Find {part} over {n}, as $`\frac{a}{b}`$. It costs $5 or $9 <script>x</script> ]]>",
        answer=lambda q: q.part / q.n,
        mistakes=[Mistake("one-more", lambda q: q.part / q.n + 1, "1 < 2 & \x0b", summary="<i>")],
        hints=["Divide."],
        solution="Divide {part} by {n}.",
    ),
    Choice(
        id="sign",
        title="Sign",
        draw=lambda dice: {},
        text="Which? Use $F_1$.",
        options=[Option("less", "a < b"), Option("tag", "</text> & $`x^2`$", "No.")],
        answer="less",
        hints=["Look."],
        solution="The first.",
    ),
]
"""


def files(folder=FOLDER):
    return {x.relative_to(folder): x.read_bytes() for x in folder.rglob("*") if x.is_file()}


def page(name):
    return BeautifulSoup((FOLDER / name).read_text(encoding="utf-8"), "html.parser")


def own(text=OWN, file="own.py"):
    Path(file).write_text(text, encoding="utf-8")
    return "q1", "--questions", file


def test_the_same_secret_and_name_give_the_same_files(quiz):
    quiz(*ASK)
    first = files()
    assert len(first) == 8
    assert not any(SECRET.read_bytes().strip() in content for content in first.values())
    shutil.rmtree(FOLDER)
    SECRET.write_bytes(b"\xef\xbb\xbf" + SECRET.read_bytes().strip() + b"\r\n")
    quiz(*ASK)
    assert files() == first


def test_another_secret_or_name_gives_other_numbers(quiz):
    def asked(name):
        quiz(name, *ASK[1:])
        pools = importers.moodle(f"quizzes/{name}/moodle.xml").values()
        return {x.text for pool in pools for x in pool if x.kind == "numerical"}

    first = asked("q1")
    assert len(first) == 6 and not first & asked("q2")
    shutil.rmtree("quizzes")
    assert not first & asked("q1")


def test_lost_files_come_back_the_same_after_the_bank_and_the_secret_change(quiz, monkeypatch):
    quiz(*ASK)
    first = files()
    old = registry.versions("search-precision")
    new = replace(old[max(old)], version=9, corrects=None)
    reworded = {
        id: {n: replace(x, text="Other words.") for n, x in registry.versions(id).items()}
        for id in registry.catalogue(2)
    }
    reworded["search-precision"][9] = new
    changed = registry._bank() | reworded | {"added": {9: replace(new, id="added", dice_of=None)}}
    monkeypatch.setattr(registry, "_bank", lambda: changed)
    monkeypatch.setitem(registry.EDITIONS, 2, {**registry.EDITIONS[2], "added": [None, 9]})
    SECRET.unlink()
    for path in first.keys() - {Path("record.json")}:
        (FOLDER / path).unlink()
    assert "stays as it is" in quiz(*ASK)
    assert files() == first
    assert "added" in quiz("q2", *ASK[1:])


def test_an_edited_file_is_kept(quiz):
    quiz(*ASK)
    (FOLDER / "papers.html").write_text("mine", encoding="utf-8")
    quiz("q1", "--variants=3", "--points", "1.0", "--lessons", "02,")
    assert (FOLDER / "papers.html").read_text(encoding="utf-8") == "mine"


@pytest.mark.parametrize(
    ("more", "cause"),
    [
        (["--variants", "4"], "with --variants 3"),
        (["--points", "search-precision=2"], "(search-precision)"),
        (["--exercises", "which-beta"], "(which-beta)"),
        (["--written", "Why?"], "(written-1)"),
    ],
)
def test_other_options_are_refused_and_change_nothing(quiz, more, cause):
    quiz(*ASK)
    first = files()
    assert cause in quiz(*ASK, *more, code=1)
    assert files() == first


def test_a_change_to_an_own_question_is_refused_but_a_comment_is_not(quiz):
    quiz(*own())
    first = files()
    quiz(*own(f"# A note.\n{OWN}", "moved.py"))
    assert "(sign)" in quiz(*own(OWN.replace("Which?", "Which one?")), code=1)
    assert files() == first


@pytest.mark.parametrize(
    ("path", "content", "cause"),
    [
        (FOLDER / "record.json", "{", "damaged"),
        (FOLDER / "record.json", '{"format": 1, "pools": [[]]}', "damaged"),
        (FOLDER / "record.json", '{"format": 2}', "later release"),
        (FOLDER / "papers.html", "mine", "Restore record.json"),
        (SECRET, "", "secret.txt is damaged"),
    ],
)
def test_a_folder_in_doubt_is_left_alone(quiz, path, content, cause):
    path.parent.mkdir(parents=True)
    path.write_text(content, encoding="utf-8")
    assert cause in quiz(*ASK, code=1)
    assert path.read_text(encoding="utf-8") == content and not (FOLDER / "key.html").exists()


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["q1"], "Choose the questions"),
        (["q1", "--exercises", "case-shop"], "case-shop fails: it is worked in a notebook"),
        (["../q1", "--lessons", "2"], "cannot name a quiz"),
        ([*ASK, "--variants", "0"], "from 1 to 1000"),
        ([*ASK, "--variants", "1001"], "from 1 to 1000"),
        (["q1", *["--written", "Why?"] * 11, "--variants", "1000"], "limit is 10,000"),
        (["q1", "--written", "x" * 10_001], "10,000 characters"),
        (["q1", "--written", r"Is $\fract{1}{2}$ small?"], r"\fract{1}{2} cannot be typeset"),
        (["q1", "--written", "See ![it](curve.png)."], "curve.png would be missing"),
        (["q1", "--written", "Is $2\times 3$ small?"], r"backslash from \times"),
        ([*ASK, "--instructions", r"$\fract{1}{2}$"], "In --instructions"),
    ],
)
def test_a_bad_request_names_its_cause_and_makes_no_quiz(quiz, arguments, cause):
    assert cause in quiz(*arguments, code=1)
    assert not FOLDER.exists()


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('"1 < 2', '"{missing} 1 < 2', "do not name an input"),
        ("mistakes=", "decimals=0, more_mistakes=", "with decimals=0"),
    ],
)
def test_a_faulty_own_question_makes_no_quiz(quiz, old, new, cause):
    assert cause in quiz(*own(OWN.replace(old, new)), code=1)
    assert not FOLDER.exists()


def test_own_numbers_are_marked_as_exact_fractions_say(quiz):
    """Sixteenths end in a half at the fourth decimal, and these include 0 and negative ones."""
    assert "2 variants" in quiz(*own(), "--variants", "40")
    pool = next(iter(importers.moodle(FOLDER / "moodle.xml").values()))
    group = importers.canvas(FOLDER / "canvas.zip").groups[0]
    assert 5 <= len(pool) == len({x.text for x in pool}) <= 7
    for in_moodle, in_canvas in zip(pool, group.questions, strict=True):
        exact = Fraction(*map(int, re.search(r"(-?\d+) over (\d+)", in_moodle.text).groups()))
        shown = ["0.000", "0.063", "0.125", "0.188"][int(abs(exact) * 16)]
        assert in_moodle.answers[0].text == "-" * (exact < 0) + shown
        for typed in (f"{float(exact) + step / 10_000:.4f}" for step in range(-25, 26)):
            right = abs(Fraction(typed) - exact) < Fraction(1, 1000)
            assert importers.moodle_match(in_moodle, typed).fraction == right
            assert importers.canvas_accepts(in_canvas, typed) == right
        assert "1 &lt; 2" in importers.moodle_match(in_moodle, exact + 1).feedback
        assert not importers.canvas_accepts(in_canvas, float(exact + 1))


@pytest.mark.parametrize("decimals", [4, 5, 8])
def test_a_student_who_follows_canvass_instructions_is_marked_on_every_decimal(quiz, decimals):
    text = OWN.replace('"n": 16', '"n": 7001').replace("mistakes=", f"{decimals=}, mistakes=")
    quiz(*own(text), "--variants", "7")
    for question in importers.canvas(FOLDER / "canvas.zip").groups[0].questions:
        exact = Fraction(*map(int, re.search(r"(-?\d+) over (\d+)", question.text).groups()))
        asked = re.findall(r"Multiply your answer by ([\d,]+)", question.text)
        assert len(asked) == (decimals > 4)
        factor, unit = int(asked[0].replace(",", "")) if asked else 1, Fraction(1, 10**decimals)
        for answer in (round(exact, decimals) + step * unit for step in (-2, 0, 2)):
            right = abs(answer - exact) < unit
            assert importers.canvas_accepts(question, float(answer * factor)) == right


def test_a_text_that_canvas_would_drop_is_named_and_goes_only_to_paper_and_moodle(quiz):
    picture = f"![x](data:image/png;base64,{'A' * 40_000})"
    quiz(*own(OWN.replace("Which?", f"Which? {picture} {'word ' * 3000}")))
    assert "Which?" in importers.canvas(FOLDER / "canvas.zip").groups[1].questions[0].text
    shutil.rmtree(FOLDER)
    said = quiz(*own(OWN.replace("Which?", "$`x^2`$ " * 200)))  # formulas grow as HTML
    assert "no canvas.zip: Canvas would drop the text of 'sign'" in said
    assert (FOLDER / "moodle.xml").exists() and not (FOLDER / "canvas.zip").exists()


def test_own_text_stays_text_and_formulas_are_typeset(quiz):
    quiz(*own(), "--written", "Is $F_1$ worth $5 or $9? <img src=x>")
    paper, key = page("papers.html"), page("key.html")
    assert "1. <b>R&D</b> $1" in paper.h2.text
    assert "Is F1 worth $5 or $9? <img src=x>" in paper.select_one(".written").text
    assert paper.select(".written msub") and paper.select(".option msup")
    assert key.select_one(".slips td").text == "<i>"
    share, sign = (pool[0] for pool in importers.moodle(FOLDER / "moodle.xml").values())
    in_canvas = importers.canvas(FOLDER / "canvas.zip").groups[0].questions[0]
    for shown in (paper, *(BeautifulSoup(x.text, "html.parser") for x in (share, in_canvas))):
        assert "It costs $5 or $9 <script>x</script> ]]>" in shown.text
        assert shown.select("mfrac") and not shown.select("script, img")
    options = {BeautifulSoup(x.text, "html.parser").text for x in sign.answers}
    assert "Which? Use F1." in paper.select_one(".choice").text
    assert options == {"a < b", "</text> & x2"}


def test_a_written_question_from_a_file_has_its_model_answer_and_rubric_only_on_the_key(quiz):
    text = """
from course_eval.exercises import Written

QUESTIONS = [
    Written(
        id="costs",
        title="Costs & scores",
        text="Errors cost $5 and $9000. Is $F_1$ enough?",
        answer="No: $F_1$ weighs both {equally}.",
        rubric=["Names the costs", "Offers $F_2$"],
    )
]
"""
    assert "paper only" in quiz(*own(text))
    paper, key = page("papers.html").section, page("key.html").section
    for shown in (paper, key):
        assert "1. Costs & scores" in shown.h2.text and shown.select("msub")
        assert "Errors cost $5 and $9000. Is F1 enough?" in shown.text
    assert "No: F1 weighs both {equally}." in key.text
    assert [line.text for line in key.select("li")] == ["Names the costs", "Offers F2"]
    assert not re.search("weighs|Names the", page("papers.html").text)
    assert "(costs)" in quiz(*own(text.replace("Offers", "Suggests")), code=1)


def test_only_a_paper_that_needs_it_has_the_z_table_or_asks_for_a_computer(quiz):
    quiz(*ASK)
    assert not re.search("z-table|computer", page("papers.html").text)
    said = quiz("q2", "--exercises", "tail-area,interval-near-the-top")
    assert "needs a z-table" in said and "needs a computer" in said
    assert "You need a computer" in Path("quizzes/q2/papers.html").read_text(encoding="utf-8")


def test_a_quiz_that_no_site_can_mark_is_on_paper_only(quiz):
    assert "no moodle.xml" in quiz("q1", "--exercises", "write-precision", "--written", "Why?")
    assert {x.name for x in FOLDER.iterdir()} == {
        "record.json",
        "papers.html",
        "papers",
        "key.html",
    }


EXAM = ("--title", "Final <exam>", "--date", "9 June", "--duration", "90")


def test_every_paper_and_key_is_headed_by_the_course_the_date_and_the_instructions(quiz):
    Path("course.toml").write_text('title = "R&D <b>348</b>"', encoding="utf-8")
    asked = (*ASK, *EXAM, "--instructions", "No **notes**, $5.", "--instructions", "Use $F_1$.")
    quiz(*asked)
    papers, keys = page("papers.html").select("article"), page("key.html").select("article")
    assert len(papers) == len(keys) == 3
    for sheet in (*papers, *keys):
        for words in ("R&D <b>348</b>", "Final <exam>", "9 June", "Time allowed: 90 minutes"):
            assert words in sheet.text
    for paper in papers:
        assert [x.text for x in paper.select(".instructions p")] == ["No notes, $5.", "Use F1."]

    first = files()
    Path("course.toml").unlink()
    (FOLDER / "papers.html").unlink()
    quiz(*asked)
    assert "another --date" in quiz(*asked, "--date", "10 June", code=1)
    assert files() == first


def test_a_question_that_has_been_handed_out_is_refused(quiz):
    Path("course.toml").write_text('practice = ["own.py"]', encoding="utf-8")
    assert "lists under practice" in quiz(*own(), code=1)
    assert not FOLDER.exists()
