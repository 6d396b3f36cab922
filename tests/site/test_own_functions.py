"""An instructor's own questions work on the site, and only those listed for practice reach it."""

import nbformat
import pytest

from course_eval.exercises import registry
from course_tools import storage
from course_tools.site.build import build
from course_tools.site.exercises import draws
from tests.site.editing import check, write
from tests.site.visiting import go

QUESTIONS = r"""
from course_eval import exercises
from course_eval.exercises import Function, Mistake, Number
from course_eval.exercises.feedback import Feedback

def double(x):
    return 2 * x

def larger(x):
    return x + 1

def found(counts):
    return counts.tp

def applied(f):
    return f(1)

def counts(dice):
    import course_eval as ce
    return {"cases": [(ce.Counts(tp=n, fp=1, fn=2, tn=3),) for n in (4, 5)]}

def function(answer, draw=lambda dice: {"cases": [(3,), (5,)]}, **more):
    return Function(id=answer.__name__, title="Mine", text="Write it.", hints=["Think."],
                    solution="So.", answer=answer, draw=draw, **more)

def all_larger(q, returned):
    return Feedback("right" if all(y > x for (x,), y in zip(q.cases, returned)) else "wrong")

QUESTIONS = [
    function(double, mistakes=[Mistake("square", lambda x: x * x, "That is $`x^2`$.")]),
    function(larger, criterion=lambda q, returned: all_larger(q, returned)),
    function(found, counts),
    function(applied, lambda dice: {"cases": [(lambda x: x + 1,), (abs,)]}),
    Number(id="spare", title="<b>Spare</b>", text="Give {n}.", hints=["Read."], solution="So.",
           draw=lambda dice: {"n": dice.integer(10, 99)}, answer=lambda q: q.n, decimals=0),
    Number(id="set", title="Set", text="Copy {n}.", hints=["Read."], solution="So.",
           draw=lambda dice: {"n": dice.integer(10, 99)}, answer=lambda q: q.n, decimals=0),
]
"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    root, code = tmp_path_factory.mktemp("own"), nbformat.v4.new_code_cell
    cells = [
        nbformat.v4.new_markdown_cell("# Mine"),
        code('import course_eval as ce\nworkbook = ce.exercises.Workbook(lesson="mine")'),
        code("from math import prod\ndef twice(x):\n    return prod([2, x])"),
        *(
            code(f'ex = workbook.get("{name}", file="mine.py")\nex')
            for name in ("double", "larger", "found", "applied", "set")
        ),
    ]
    storage.write(
        root / "notebooks/mine.ipynb", nbformat.writes(nbformat.v4.new_notebook(cells=cells))
    )
    storage.write(root / "course.toml", 'notebooks = ["mine", "review"]\npractice = ["mine.py"]')
    storage.write(root / "mine.py", QUESTIONS)
    build(root / "public", root=root, report=lambda _: None)
    return root / "public"


@pytest.mark.slow
def test_own_functions_are_judged_or_sent_to_the_notebook(visitor):
    with visitor.open("mine.html") as page:
        double, larger = page.locator("#exercise-double"), page.locator("#exercise-larger")
        assert check(double, "def double(x):\n    return x * x")[0] == "mistake"
        assert double.locator(".verdict math msup").count() == 1
        assert check(double, "def double(x):\n    return twice(x)")[0] == "right"
        assert check(larger, "def larger(x):\n    return x")[0] == "wrong"
        assert check(larger, "def larger(x):\n    return 100")[0] == "right"

        write(page.locator("#exercise-found"), "d")
        for name in ("found", "applied"):
            assert (
                "in the notebook"
                in page.locator(f"#exercise-{name} .in-notebook:visible").inner_text()
            )


@pytest.mark.slow
def test_own_questions_come_back_in_review(visitor):
    with visitor.open("mine.html", disk=True) as page:
        page.locator("#exercise-set input").fill("1")
        page.keyboard.press("Enter")
        go(page, "review.html")
        page.get_by_role("button", name="Practise anyway").click()
        page.get_by_text("Question 1 of 2").wait_for()
        page.get_by_role("button", name="I don’t know").click()
        assert "Missed: <b>Spare</b>" in page.locator(".review .help").inner_text()


def test_a_question_that_is_not_for_practice_is_refused(tmp_path, monkeypatch):
    storage.write(tmp_path / "course.toml", 'notebooks = ["glossary"]')
    storage.write(tmp_path / "exam.py", QUESTIONS)
    monkeypatch.chdir(tmp_path)
    with pytest.raises(ValueError, match=r"'double'.*under practice in course.toml"):
        draws(registry.read_file("exam.py")[0])
