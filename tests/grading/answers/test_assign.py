import base64
import json
import lzma
import re
import shutil
import subprocess
import sys

import nbformat
import pytest
from nbclient import NotebookClient

from course_eval import exercises
from course_eval.exercises import registry
from course_eval.grading import open_assignment
from course_tools.assignments import assign, record
from course_tools.assignments.folder import Folder
from tests.grading.answers.desk import Grader
from tests.grading.classroom import CHOICES, OWN_QUESTIONS, PRECISION, Student, run

WITHOUT_NBGRADER = "import sys; sys.modules.update(nbgrader=None, sqlalchemy=None)\n"


def files(course):
    kept = [path for path in course.rglob("*.*") if path.suffix in (".ipynb", ".json", ".py")]
    return {path: path.read_bytes() for path in kept}


def test_the_release_is_one_notebook_with_no_solution(assigned):
    (path,) = (assigned / "release" / "hw1").iterdir()
    nbformat.validate(nbformat.read(path, as_version=4))
    text = path.read_text(encoding="utf-8")
    pools = re.findall(r"[\w+/=]{200,}", text)
    text += "".join(lzma.decompress(base64.b64decode(pool)).decode() for pool in pools)
    assert len(pools) == 4
    assert record.load(Folder(assigned, "hw1")).secret not in text
    assert "How many false negatives" in text
    for secret in ("Take the", "got through", "ones it caught", "picked.count", "q.spam"):
        assert secret not in text


@pytest.mark.slow
def test_the_release_runs_without_nbgrader_before_and_after_an_id_is_typed(assigned, tmp_path):
    student = Student(assigned, "s001").solve().typed("")
    student.add(WITHOUT_NBGRADER, after="instructions")
    student.add("student_id = 's001'", after="answer-1")
    notebook = nbformat.reads(json.dumps(student.notebook | {"nbformat_minor": 4}), as_version=4)
    NotebookClient(notebook, timeout=300).execute(cwd=str(tmp_path))
    shown = [out.data["text/plain"] for cell in notebook.cells for out in cell.get("outputs", [])]
    assert "Type your student id" in shown[0]
    assert "Run the cell above" in shown[1]
    assert ["Readable" in text for text in shown[2:-1]] == [False, True] * 3
    assert "answered 3 of the 4 questions" in shown[-1]


def test_numbers_belong_to_the_student_and_the_assignment(course):
    run(course, "assign", "hw2", *CHOICES)
    mine = Student(course, "s001")
    for spellings in (["s001", " S001", "s001@245779", "'s001"], ["42", "0042", "42.0", 42]):
        assert len({mine.paper.show(1, id).split("These are")[0] for id in spellings}) == 1
    practice = repr(exercises.get("search-precision", student="s001"))
    assert mine.question(1).split("\n")[0] not in practice
    for number in (1, 4):
        assert mine.figures(number) != Student(course, "s001", "hw2").figures(number)
        variants = {mine.paper.show(number, f"s{i}").split("\n")[0] for i in range(30)}
        assert len(variants) > 20


def test_confirming_says_nothing_of_right_and_wrong(assigned):
    student = Student(assigned, "s001")
    right, wrong = round(student.precision(), 3), 0.001
    student.question(3)
    said = [student.paper.confirm(1, answer).replace(str(answer), "") for answer in (right, wrong)]
    assert said[0] == said[1]
    names = {}
    exec(PRECISION, names)
    assert student.paper.confirm(3, names["my_precision"]) == student.paper.confirm(3, lambda *_: 0)
    assert "Not answered" in student.paper.confirm(1, ...)
    assert "Not readable" in student.paper.confirm(1, [0.5])
    for misplaced in ([0.5] * 999, {"p": 0.5}, 0.5):
        note = student.paper.confirm(misplaced)
        assert "take a number from 1 to" in note and len(note) < 200
    assert "ZeroDivisionError" in student.paper.confirm(3, lambda *_: 1 / 0)
    public = [name for name in dir(student.paper) if name[0] != "_"]
    assert public == ["confirm", "show", "summary", "table"]


def test_a_notebook_from_a_later_release_says_so():
    with pytest.raises(ValueError, match="Upgrade"):
        open_assignment(format=3, occasion="hw1-0", questions=[])


@pytest.mark.parametrize(
    ("trial", "said"), [("[(0,)]", "Calling it raises an error."), ("[]", "It is a function.")]
)
def test_in_format_1_an_own_function_is_tried_only_if_the_notebook_has_a_case(trial, said):
    wording = {"kind": "function", "prompt": "Invert x.", "cases": []}
    packed = json.dumps({"wordings": [wording] * 500, "trial": trial}).encode()
    question = ("invert", 1, base64.b64encode(lzma.compress(packed)).decode())
    paper = open_assignment(format=1, occasion="hw1-0", questions=[question])
    assert "Invert x." in paper.show(1, "s1")
    assert said in paper.confirm(1, lambda x: 1 / x)
    assert "Not readable" in paper.confirm(1, 0.5)


def test_assigning_again_changes_nothing_and_restores_what_is_lost(course):
    before = files(course)
    assert "stays as it is" in run(course, "assign", "hw1", "--lessons", 2, code=1)
    assert files(course) == before
    (course / "release" / "hw1" / "hw1.ipynb").unlink()
    (course / "source" / "hw1" / "hw1.ipynb").unlink()
    (course / "records" / "hw1" / "questions-1.py").unlink()
    run(course, "assign", "hw1", *CHOICES)
    assert files(course) == before


def test_an_instructors_own_nbgrader_assignment_is_left_alone(course):
    own = course / "source" / "ps1" / "problem.ipynb"
    own.parent.mkdir()
    own.write_bytes(b"{}")
    assert "stay as they are" in run(course, "assign", "ps1", "--lessons", 2, code=1)
    assert list(own.parent.iterdir()) == [own]


def test_a_lesson_gives_all_its_exercises_once(course):
    ids = exercises.catalogue(2)
    output = run(course, "assign", "hw2", "--lessons", "2,2", "--exercises", ids[0], "--points", 3)
    assert f"{len(ids)} questions, {3 * len(ids)} points" in output


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["hw"], "Choose the questions"),
        (["../hw", "--lessons", "2"], "cannot name an assignment"),
        (["hw", "--lessons", "99"], "has no exercises"),
        (["hw", "--lessons", "two"], "takes numbers"),
        (["hw", "--exercises", "search-precison"], "Did you mean 'search-precision'"),
        (["hw", "--lessons", "2", "--points", "nan"], "cannot use 'nan'"),
        (["hw", "--lessons", "2", "--points", "1,5"], "cannot use '5'"),
        (["hw", "--lessons", "2", "--points", "other=1"], "names 'other'"),
        (["hw", "--written", " "], "needs the question"),
        (["hw", "--questions", "absent.py"], "not a Python file"),
        (["hw", "--questions", OWN_QUESTIONS, "--questions", OWN_QUESTIONS], "is taken"),
    ],
)
def test_a_bad_request_is_refused_and_writes_nothing(tmp_path, arguments, message):
    assert message in run(tmp_path, "assign", *arguments, code=1)
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [("QUESTIONS = [", "QUESTIONS = [(", "SyntaxError"), ("Of {spam}", "Of {ham}", "('ham')")],
)
def test_a_faulty_question_file_is_explained(tmp_path, old, new, message):
    source = OWN_QUESTIONS.read_text(encoding="utf-8").replace(old, new)
    (tmp_path / "own.py").write_text(source, encoding="utf-8")
    assert message in run(tmp_path, "assign", "hw", "--questions", "own.py", code=1)


@pytest.mark.slow
def test_two_at_once_make_one_assignment_and_need_no_nbgrader(tmp_path):
    program = WITHOUT_NBGRADER + "from course_tools.cli import app; app()"
    command = [sys.executable, "-c", program, "assign", "hw1", "--exercises", "search-precision"]
    both = [subprocess.Popen(command, cwd=tmp_path) for _ in range(2)]
    assert [each.wait() for each in both] == [0, 0]
    folder = Folder(tmp_path, "hw1")
    stored = record.load(folder)
    assert folder.release.read_bytes() == folder.source.read_bytes()
    assert stored.occasion.encode() in folder.release.read_bytes()
    assert stored.pools["search-precision"].encode() in folder.release.read_bytes()


def test_the_closing_cell_lists_what_is_answered_blank_or_unreadable(assigned):
    student = Student(assigned, "s001")
    variables = ["answer_1", "answer_2", "my_precision", "answer_4", ""]
    assert student.paper.summary({}, variables).count("Not shown yet") == 4
    for number in (1, 2, 3, 4):
        student.question(number)
    student.paper.confirm(1, 0.5)
    student.paper.confirm(2, "perhaps")
    student.paper.confirm(4, ...)
    listed = student.paper.summary({"answer_1": 0.25, "answer_4": 218}, variables)
    states = re.findall(r"Question \d: \*\*(\w+)", listed)
    assert states == ["Answered", "Unreadable", "Blank", "Answered", "Check"]
    assert "answered 2 of the 4 questions" in listed
    assert "Your answer is 0.5. But `answer_1` now holds something else" in listed
    assert "Your answer is 218." in listed
    student.paper.confirm(3, lambda *_: 1)
    for result in (0, 1):
        listed = student.paper.summary({"my_precision": lambda *_, x=result: x}, variables)
        assert ("`my_precision` now holds something else" in listed) == (result == 0)
    student.paper.show(1, "s002")
    assert "different ids" in student.paper.summary({}, variables)
    assert "hand in this `.ipynb` file" in student.cell("hand-in")["source"]


def test_an_install_cell_comes_first_and_cannot_be_added_unnoticed(course):
    package = ("--package", "https://github.com/ada/course-eval")
    assert "without this --package" in run(course, "assign", "hw1", *CHOICES, *package, code=1)
    run(course, "assign", "hw2", "--lessons", 2, *package)
    student = Student(course, "s001", "hw2")
    first = next(cell for cell in student.cells if cell["cell_type"] == "code")
    assert "https://github.com/ada/course-eval/archive/HEAD.zip" in first["source"]
    assert "On Colab" in student.cell("hand-in")["source"]


def test_a_written_questions_formula_is_typeset_by_jupyter(course):
    run(course, "assign", "hw2", "--written", "Why $`F_1`$, and not $F_2$?")
    assert (
        Student(course, "s001", "hw2").cell("heading-1")["source"].endswith("$F_1$, and not $F_2$?")
    )


def test_it_names_the_questions_whose_practice_solution_could_be_pasted(course):
    output = run(course, "assign", "hw2", "--exercises", "search-precision,write-precision")
    assert "practice solution for: write-precision." in " ".join(output.split())


def test_a_written_questions_prices_and_tags_stay_text(course):
    run(course, "assign", "hw2", "--written", "Is $5 and $9000 <b>, with `$x` and $F_1$?")
    heading = Student(course, "s001", "hw2").cell("heading-1")["source"]
    dollar = "<span>&#36;</span>"
    assert heading.endswith(f"Is {dollar}5 and {dollar}9000 &lt;b>, with `$x` and $F_1$?")


def test_nothing_in_the_notebook_gives_the_keys(assigned, tmp_path):
    run(tmp_path, "assign", "hw1", *CHOICES)
    this_year, next_year = Student(assigned, "s1"), Student(tmp_path, "s1")
    assert this_year.figures(1) + this_year.figures(4) != next_year.figures(1) + next_year.figures(
        4
    )
    stored = record.load(Folder(assigned, "hw1"))
    known, version = registry.versions("search-precision"), stored.items[0].version
    for student in ["s1", *(f"pool-{position}" for position in range(500))]:
        drawn = registry.variant(known, version, student, stored.occasion)
        assert drawn.shown.prompt not in this_year.question(1)


@pytest.mark.parametrize("secret", [None, "", "0" * 32])
def test_without_its_secret_an_assignment_stops_and_gets_no_other(course, secret):
    Student(course, "s1").solve().save(course / "in" / "s1.ipynb")
    path = course / "records" / "hw1" / "assignment.json"
    if secret is None:
        path.unlink()
    else:
        path.write_text(json.dumps(json.loads(path.read_bytes()) | {"secret": secret}), "utf-8")
    before = files(course)
    assert "backup" in run(course, "assign", "hw1", *CHOICES, code=1)
    assert "backup" in run(course, "grade", "hw1", "in", code=1)
    assert files(course) == before


def test_a_reworded_question_is_not_dropped_in_silence(tmp_path):
    own = tmp_path / "own.py"
    own.write_bytes(OWN_QUESTIONS.read_bytes())
    run(tmp_path, "assign", "hw", "--questions", own)
    own.write_bytes(own.read_bytes().replace(b"a filter", b"your filter"))
    assert "another text of" in run(tmp_path, "assign", "hw", "--questions", own, code=1)


OWN = """\
import os
from course_eval.exercises import Function, Number, Written
def size(x):
    return len(str(x))
COMMON = dict(id="own", title="Own", hints=["No."], solution="")
QUESTIONS = [{}]
"""


def with_own(folder, question, code=0):
    (folder / "own.py").write_text(OWN.format(question), encoding="utf-8")
    return " ".join(run(folder, "assign", "hw1", "--questions", "own.py", code=code).split())


@pytest.mark.parametrize(
    ("case", "message"),
    [("range(3)", "own cannot go out"), ("'%0600x' % dice.integer(0, 9**600)", "would be over")],
)
def test_cases_that_cannot_be_shipped_are_refused(tmp_path, case, message, monkeypatch):
    monkeypatch.setattr(assign, "_FOR_POOLS", 200)
    draw = f"lambda dice: dict(cases=[({case},), (1,), (22,)])"
    assert message in with_own(
        tmp_path, f"Function(**COMMON, text='', answer=size, draw={draw})", 1
    )
    assert not (tmp_path / "records" / "hw1").exists()


@pytest.mark.slow
def test_long_wordings_get_a_smaller_pool(tmp_path):
    table = "[dice.integer(0, 2**255) for _ in range(50)]"
    draw = f"lambda dice: dict(n=dice.integer(1, 99), table={table})"
    question = f"Number(**COMMON, text='{{n}} {{table}}', answer=lambda q: q.n, draw={draw})"
    with_own(tmp_path, question)
    assert 300_000 < (tmp_path / "release" / "hw1" / "hw1.ipynb").stat().st_size < 1_000_000
    student = Student(tmp_path, "s1")
    student.answer(1, f"answer_1 = {student.figures(1)[0]}")
    assert Grader(tmp_path, sandbox=False)(student).verdicts[0].outcome == "right"


def test_a_written_question_from_a_file_keeps_its_answer_and_rubric_for_the_marker(tmp_path):
    number = "Number(**COMMON, text='One?', answer=lambda q: 1, draw=lambda dice: dict())"
    texts = (
        "title='Why?', text='Why $5, and $`F_1`$?', answer='A MODEL.', rubric=['R ONE', 'R TWO']"
    )
    with_own(tmp_path, f"Written(id='why', {texts}), {number}")
    released = (tmp_path / "release" / "hw1" / "hw1.ipynb").read_text(encoding="utf-8")
    assert not re.search("A MODEL|R ONE", released)
    student = Student(tmp_path, "s1").answer(1, "answer_1 = 1").answer(2, "Because.")
    assert student.cell("heading-2")["source"].startswith("## 2. Why?")
    copy = tmp_path / "records" / "hw1" / "questions-1.py"
    copy.write_bytes(copy.read_bytes().replace(b"R TWO", b"R 2"))
    first, second = Grader(tmp_path, sandbox=False)(student).verdicts
    assert (first.outcome, second.item.id, second.prompt) == (
        "right",
        "why",
        "Why $5, and $`F_1`$?",
    )
    assert (second.worked, second.rubric) == ("A MODEL.", "- R ONE\n- R 2")


def test_one_assignments_files_judge_it_elsewhere(course, tmp_path):
    run(course, "assign", "hw2", "--exercises", "write-precision")
    run(course, "gradescope", "hw1")
    shutil.unpack_archive(course / "gradescope/hw1/autograder.zip", tmp_path / "zip")
    for content in files(tmp_path / "zip").values():
        assert record.load(Folder(course, "hw2")).secret.encode() not in content
    result = Grader(tmp_path / "zip/course", sandbox=False)(Student(course, "s1").solve())
    assert [verdict.outcome for verdict in result.verdicts] == ["right"] * 4 + ["blank"]
