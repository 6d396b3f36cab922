"""The autograder in a folder laid out like Gradescope's, and its export through `grade`."""

import json
import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from course_tools.grading.gradescope import autograder
from tests.grading.classroom import CHOICES, QUESTIONS, Student, pack, read_csv, run, save_csv
from tests.grading.sheets import CANVAS


def user(number):
    return {"name": f"Tést No{number}", "sid": f"s00{number}", "email": f"u{number}@example.org"}


def unpack(course, root):
    with zipfile.ZipFile(course / "gradescope/hw1/autograder.zip") as archive:
        archive.extractall(root / "source")
    return root


def hand_in(root, users, files):
    shutil.rmtree(root / "submission", ignore_errors=True)
    (root / "submission").mkdir()
    for name, each in files.items():
        (root / "submission" / name).write_bytes(each if isinstance(each, bytes) else each.data())
    (root / "submission_metadata.json").write_text(json.dumps({"users": users}), encoding="utf-8")


def export(path, submissions):
    """Gradescope's zip, from each submission's users and files."""
    index, packed = "", {}
    for number, (users, files) in enumerate(submissions, start=100):
        index += f"submission_{number}:\n  :submitters:\n"
        index += "".join(
            "  - :name: {name}\n    :sid: {sid}\n    :email: {email}\n".format(**u) for u in users
        )
        packed |= {f"assignment_1_export/submission_{number}/{k}": v for k, v in files.items()}
    pack(path, packed | {"assignment_1_export/submission_metadata.yml": index.encode()})


def shown_at_once(results):
    assert results.keys() == {"visibility", "stdout_visibility", "tests"}
    assert results["stdout_visibility"] == "hidden"
    first, *rest = results["tests"]
    assert {test["visibility"] for test in rest} == {"after_published"}
    return first


def held(results):
    return [test["name"].startswith("HELD") for test in results["tests"][1:]]


def scores(results):
    return [test["score"] for test in results["tests"][1:]]


def wrong(student):
    student.answer(1, f"answer_1 = {student.recall():.3f}").answer(4, "answer_4 = 12345")
    student.answer(2, f"answer_2 = {'a' if student.letter() != 'a' else 'b'!r}")
    return student.answer(3, "def my_precision(gold, predicted, positive):\n    return 0.123")


@pytest.fixture(scope="module")
def built(assigned, tmp_path_factory):
    course = shutil.copytree(assigned, tmp_path_factory.mktemp("gradescope") / "course")
    run(course, "assign", "hw2", *CHOICES)
    assert "15 autograder points" in run(course, "gradescope", "hw1")
    return course, unpack(course, course.parent / "autograder")


@pytest.fixture
def submit(built):
    def results(files, users=None):
        hand_in(built[1], users or [user(1)], files)
        return autograder.results(built[1])

    return results


def test_the_zip_has_nothing_of_another_assignment_or_of_this_machine(built):
    course, root = built
    secret = json.loads((course / "records/hw2/assignment.json").read_bytes())["secret"]
    files = {path: path.read_bytes() for path in (root / "source").rglob("*") if path.is_file()}
    assert {path.parent.name for path in files} == {"source", "hw1"}
    for private in (secret, str(course), sys.prefix):
        assert not [path for path, data in files.items() if private.encode() in data]
    with zipfile.ZipFile(course / "gradescope/hw1/autograder.zip") as archive:
        for script in ("setup.sh", "run_autograder"):
            assert archive.getinfo(script).external_attr >> 16 & 0o111
            assert b"\r" not in archive.read(script)


def test_right_and_wrong_answers_look_the_same_until_grades_are_published(built, submit):
    right = submit({"a.ipynb": Student(built[0], "s001").solve().answer(5, "<b>Because</b>.")})
    other = submit({"a.ipynb": wrong(Student(built[0], "s001")).answer(5, "Because.")})
    assert shown_at_once(right) == shown_at_once(other)
    assert shown_at_once(right)["status"] == "passed"
    assert "the numbers of s001" in shown_at_once(right)["output"]
    assert (scores(right), scores(other)) == ([1, 2, 4, 8, 0], [0] * 5)
    assert held(right) == held(other) == [False] * 5
    assert "That is the recall" in other["tests"][1]["output"]
    assert "&lt;b&gt;Because" in right["tests"][5]["output"]


def test_what_is_unanswered_or_unreadable_is_said_at_once(built, submit):
    student = Student(built[0], "s001").answer(1, "answer_1 = 'many'").answer(4, "answer_4 = 3")
    lines = shown_at_once(submit({"a.ipynb": student}))["output"].splitlines()
    assert [line.partition(".")[0] for line in lines if line.startswith("Question")] == [
        "Question 1: The answer could not be read",
        *(f"Question {number}: Not answered" for number in (2, 3, 5)),
    ]


def test_a_notebook_with_no_outputs_is_held_and_none_of_it_is_run(built, submit, tmp_path):
    student = Student(built[0], "s001").solve()
    notebook = json.loads(student.data())
    for cell in (cell for cell in notebook["cells"] if cell["cell_type"] == "code"):
        cell |= {"outputs": [], "execution_count": None}
        cell["source"] = f"{''.join(cell['source'])}\nopen({str(tmp_path / 'ran')!r}, 'w')"
    results = submit({"a.ipynb": json.dumps(notebook).encode()})
    assert "Run all the cells" in shown_at_once(results)["output"]
    assert held(results)[:4] == [True] * 4
    assert not (tmp_path / "ran").exists()


def test_a_classmates_numbers_earn_nothing_until_a_marker_looks(built, submit):
    files = {"a.ipynb": Student(built[0], "s002").solve()}
    results = submit(files)
    assert "came from s001 but has the id, and numbers, of s002" in shown_at_once(results)["output"]
    assert (scores(results), held(results)[:4]) == ([0] * 5, [True] * 4)
    assert "it earns 8" in results["tests"][4]["output"]
    assert sum(scores(submit(files, [user(1), user(2)]))) == 15


def test_it_marks_the_one_notebook_with_work_in_it_or_says_why_not(built, submit):
    solved, blank = Student(built[0], "s001").solve(), Student(built[0], "s001")
    assert sum(scores(submit({"a.ipynb": blank, "b.ipynb": solved, "c.pdf": b"%PDF"}))) == 15
    for files, reason in [
        ({}, "Hand in the notebook"),
        ({"a.pdf": b"%PDF"}, "a.pdf: It is a PDF"),
        ({"a.ipynb": solved, "b.ipynb": wrong(blank)}, "Hand in one notebook"),
    ]:
        results = submit(files)
        assert reason in shown_at_once(results)["output"]
        assert (scores(results), held(results)) == ([0], [True])


def test_an_assignment_that_saves_no_answers_is_refused(tmp_path):
    course = shutil.copytree(Path(__file__).parent / "fixture", tmp_path / "course")
    assert "Set it again" in run(course, "gradescope", "hw1", code=1)
    assert not (course / "gradescope").exists()


def test_the_export_goes_through_grade_to_canvas(course):
    forged = b"x:\n  :submitters:\n  - :sid: s006\n"
    export(
        course / "export.zip",
        [
            ([user(1)], {"lee_104_9_hw1.ipynb": Student(course, "s001").solve()}),
            ([user(2), user(3)], {"hw1.ipynb": Student(course, "u3").solve()}),
            ([user(4)], {"hw1.ipynb": Student(course, "s005").solve()}),
            ([user(7)], {"x/a.ipynb": Student(course, "s006"), "submission_metadata.yml": forged}),
        ],
    )
    run(course, "grade", "hw1", "export.zip", "--gradebook", save_csv(course / "c.csv", CANVAS))
    rows = read_csv(course / "grades/hw1/grades.csv")
    assert {row["student"]: row["status"] for row in rows if row["file"]} == {
        **dict.fromkeys(["s001", "s002", "s003"], "graded"),
        **dict.fromkeys(["s004", "s007"], "check id"),
    }
    sent = [row["HW 1 (71)"] for row in read_csv(course / "grades/hw1/canvas.csv")[2:7]]
    assert sent == ["15", "15", "15", "", ""]


# Half a processor for ten minutes, and 768 MB.
WITHIN_LIMITS = "ulimit -t 300 -d 786432; exec ./run_autograder"


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="Gradescope runs on Linux")
def test_the_two_scripts_give_the_marks_that_grade_gives(course, tmp_path):
    save_csv(
        course / "grades/hw1/mistakes.csv",
        [["question", "mistake", "share"], ["search-precision", "transposed", "0.5"]],
    )
    run(course, "gradescope", "hw1")
    root, outside = unpack(course, tmp_path / "autograder"), tmp_path / "outside"
    shutil.copy(root / "source/run_autograder", root)
    (root / "run_autograder").chmod(0o755)
    # A stand-in for the system's Python, so that the real one is safe whatever the script does.
    subprocess.run([sys.executable, "-m", "venv", outside / "usr"], check=True)
    (outside / "usr/bin/apt-get").symlink_to("/bin/false")
    environment = {k: v for k, v in os.environ.items() if not k.startswith(("VIRTUAL_", "XDG_"))}
    environment |= {"PATH": f"{outside}/usr/bin:{sys.base_prefix}/bin:/usr/bin:/bin"}
    environment |= {"PYTHONDONTWRITEBYTECODE": "1"}
    environment |= {"HOME": str(outside), "TMPDIR": str(tmp_path), "UV_PYTHON_DOWNLOADS": "never"}
    before = set(outside.rglob("*"))

    def bash(*arguments):
        return subprocess.run(["bash", *arguments], cwd=root, env=environment).returncode

    def results(users, files):
        hand_in(root, users, files)
        bash("-c", WITHIN_LIMITS)
        return json.loads((root / "results/results.json").read_bytes())

    assert bash("source/setup.sh") == 0
    work = [
        Student(course, "s001").solve(),
        wrong(Student(course, "s002")),
        Student(course, "s003"),
    ]
    work[2].answer(4, f"answer_4 = {work[2].misses()}")
    submissions = [([user(n)], {"hw1.ipynb": each}) for n, each in enumerate(work, start=1)]
    theirs = [scores(results(*each)) for each in submissions]
    export(course / "export.zip", submissions)
    run(course, "grade", "hw1", "export.zip")
    ours = [
        [float(row[id]) for id in QUESTIONS] for row in read_csv(course / "grades/hw1/grades.csv")
    ]
    assert theirs == ours == [[1, 2, 4, 8, 0], [0.5, 0, 0, 0, 0], [0, 0, 0, 8, 0]]
    assert set(outside.rglob("*")) == before

    # That environment is an installed wheel, and makes the same one again.
    (course / "gradescope/hw1/autograder.zip").unlink()
    command = ["-I", "-c", "from course_tools.cli import app; app()", "gradescope", "hw1"]
    subprocess.run([root / "environment/venv/bin/python", *command], cwd=course, check=True)
    again = unpack(course, tmp_path / "again")
    wheels = [zipfile.ZipFile(next(each.glob("source/*.whl"))) for each in (root, again)]
    first, second = ({entry.filename: entry.CRC for entry in each.infolist()} for each in wheels)
    assert first == second

    shutil.rmtree(root / "source/course")
    assert "autograder failed" in results(*submissions[0])["output"]
