"""A challenge through `grade`: marks, holds, whose a file is, the pages, and the sites."""

import json
import re
import subprocess
import sys
import zipfile
from contextlib import chdir
from pathlib import Path

import pytest
from sklearn.metrics import accuracy_score, f1_score

from benchmarks import challenge as simulated
from course_tools.grading.gradescope import autograder
from tests.grading.answers.desk import Jupyter
from tests.grading.challenge.tasks import DATA, as_file, gold, notebook, parts, set_challenge, worth
from tests.grading.classroom import grades, pack, page, read_csv, run, save_csv
from tests.grading.marker import mark_by_hand
from tests.grading.test_gradescope import export, hand_in, unpack, user


def graded(course, files, *options):
    """By file, the student, the status and the score."""
    pack(course / "in.zip", files)
    run(course, "grade", "hw1", "in.zip", *options)
    return {name: (x["student"], x["status"], x["score"]) for name, x in grades(course).items()}


def entries(course):
    return {row["student"]: row for row in read_csv(course / "grades/hw1/challenge.csv")}


@pytest.mark.slow
def test_a_class_from_assign_to_moodles_upload(tmp_path):
    data = simulated.corpus(2_000)
    set_challenge(tmp_path, "--points", "10", data=data, name=simulated.NAME)
    meant = simulated.hand_in(tmp_path, 250)
    run(tmp_path, "grade", simulated.NAME, "moodle.zip", "--gradebook", "worksheet.csv")
    assert simulated.wrong_marks(tmp_path, meant) == 0
    results = tmp_path / "grades" / simulated.NAME
    with zipfile.ZipFile(results / "moodle-feedback.zip") as archive:
        assert len(archive.namelist()) == sum(map(bool, meant.values()))
    board, rows = (
        (results / "leaderboard.html").read_text("utf-8"),
        read_csv(results / "challenge.csv"),
    )
    assert not re.search(r"s1\d{3}|Student \d|test-", board)
    assert all(
        f"{row['pseudonym']}{' ★' if row['best rank'] == '1' else '<'}" in board for row in rows
    )
    too_high = [
        x
        for x in rows
        if x["forecast low"] and float(x["forecast low"]) > round(float(x["score"]), 3)
    ]
    assert f"too high for {len(too_high)}," in board


@pytest.mark.slow
@pytest.mark.parametrize(
    ("options", "oracle"),
    [
        ([], lambda *x: f1_score(*x, average="macro", labels=simulated.LABELS)),
        (["--score", "accuracy"], accuracy_score),
        (["--positive", "SPORT"], lambda *x: f1_score(*x, average="macro", labels=["sport"])),
        (
            ["--score", "weighted-f1", "--group", "book"],
            lambda *x: f1_score(*x, average="weighted"),
        ),
    ],
)
def test_scores_agree_with_scikit_learn_and_the_notebook_starts(tmp_path, options, oracle):
    set_challenge(tmp_path, *options, data=DATA.assign(book=DATA["id"] % 90))
    table = worth(tmp_path, 5)
    table.loc[0, "predicted"] = "no idea"
    graded(tmp_path, {"s001.csv": as_file(table)})
    expected = oracle(gold(tmp_path), table["predicted"])
    assert float(entries(tmp_path)["s001"]["score"]) == pytest.approx(expected, abs=5e-5)
    cells = json.loads((tmp_path / "release/hw1/hw1.ipynb").read_bytes())["cells"]
    *start, call = next(cell["source"] for cell in cells if cell["id"] == "challenge-start")
    with chdir(tmp_path / "release/hw1"):
        exec("".join(start), names := {})
    expected = oracle(names["validation"]["label"], names["guesses"])
    assert eval(call, names).estimate == pytest.approx(expected)
    record = json.loads((tmp_path / "records/hw1/assignment.json").read_bytes())
    assert float(record["challenge"]["validation"]) == pytest.approx(expected, abs=5e-4)


@pytest.mark.slow
def test_a_mark_and_a_pseudonym_do_not_depend_on_who_else_handed_in(course):
    """The student mends ever more of the first baseline's errors, past the edge of significance."""
    table, files = worth(course, 5), {}
    for n, label in enumerate(gold(course)):
        if table["predicted"][n] != label and len(files) < 16:
            table.loc[n, "predicted"] = label
            files[f"s{100 + len(files)}.csv"] = as_file(table)
    together, names = graded(course, files), entries(course)
    edge = next(name for name in files if together[name][2] == "10")
    assert edge != "s100.csv"
    assert graded(course, {edge: files[edge]})[edge] == together[edge]
    assert entries(course)[edge[:4]]["pseudonym"] == names[edge[:4]]["pseudonym"]


def test_what_was_handed_in_together_is_graded_together(course):
    low, half, full = (worth(course, points) for points in (0, 5, 10))
    data = {
        x: (course / "release/hw1" / x).read_bytes()
        for x in ("train.csv", "validation.csv", "test.csv")
    }
    found = graded(
        course,
        {
            "s001.ipynb": notebook(course, "s001", half, (0.9, 0.95)),
            "s002.ipynb": notebook(course, "s002"),
            "s002_final.csv": as_file(full),
            "S003.CSV": as_file(low),
            "ada/hw1.ipynb": notebook(course, "s004", half),
            "ada/config.json": b'{\n"rate": 0.1\n}',
            **{f"ada/{name}": content for name, content in data.items()},
            "ben/hw1.ipynb": notebook(course, "s005", half),
            "ben/predictions.csv": as_file(full),
            "s006/hw1.ipynb": notebook(course, "s006", full),
            "s006/best.csv": as_file(full.assign(predicted=gold(course))),
            "s007/hw1.ipynb": notebook(course, "s007", half),
            "s007/best.csv": as_file(full[1:]),
            "s008.csv": data["test.csv"],
            "s009.csv": data["validation.csv"],
            "s010.ipynb": notebook(course, "s010"),
            "mine.csv": as_file(full),
            "cy_7_1_hw1.ipynb": b"{",
            "cy_7_2_p.csv": as_file(full),
        },
    )
    assert found == {
        "s001.ipynb": ("s001", "graded", "5"),
        "s002.ipynb": ("s002", "graded", "10"),
        "S003.CSV": ("s003", "graded", "0"),
        "ada/hw1.ipynb": ("s004", "graded", "5"),
        "ben/hw1.ipynb": ("s005", "needs marking", ""),
        "s006/hw1.ipynb": ("s006", "graded", "10"),
        "s007/hw1.ipynb": ("s007", "needs marking", ""),
        "s008.csv": ("s008", "needs marking", ""),
        "s009.csv": ("s009", "needs marking", ""),
        "s010.ipynb": ("s010", "needs marking", ""),
        "mine.csv": ("", "check id", "10"),
        "cy_7_1_hw1.ipynb": ("", "set aside", ""),
        "cy_7_2_p.csv": ("", "check id", "10"),
    }
    rows = grades(course)
    assert f"1 id is missing: {full['id'][0]!r}" in rows["s007/hw1.ipynb"]["notes"]
    assert "items of validation.csv" in page(course, rows["s009.csv"])
    assert "<strong>too high</strong>" in page(course, rows["s001.ipynb"])
    assert entries(course)["s001"]["same predictions as"] == "naive Bayes"
    assert "s005" not in entries(course)

    mark_by_hand(course, "s005", "predictions", 5)
    run(course, "grade", "hw1", "in.zip")
    assert grades(course)["ben/hw1.ipynb"]["score"] == "5"
    assert entries(course)["s005"]["score"] == entries(course)["s001"]["score"]
    run(course, "mark", "hw1", "--sheets", "ana")
    assert (course / "marks/hw1/ana.xlsx").exists()


@pytest.mark.slow
@pytest.mark.parametrize(("points", "status"), [("10", "graded"), ("10,forecast=1", "check id")])
def test_a_later_file_alone_does_not_cost_the_forecast_its_points(tmp_path, points, status):
    set_challenge(tmp_path, "--points", points)
    first = notebook(tmp_path, "s001", worth(tmp_path, 5), (0.6, 0.9))
    pack(tmp_path / "late.zip", {"al_101_91_p.csv": as_file(worth(tmp_path, 10))})
    save_csv(
        tmp_path / "book.csv",
        [["Student", "ID", "SIS User ID", "Section"], ["Al", 101, "s001", "A"]],
    )
    found = graded(tmp_path, {"al_101_11_hw1.ipynb": first}, "late.zip", "--roster", "book.csv")
    assert found["late.zip/al_101_91_p.csv"] == ("s001", status, "10")


@pytest.mark.slow
@pytest.mark.parametrize(("points", "score"), [("10", "10"), ("10,forecast=1", "")])
def test_a_forecast_that_was_not_saved_is_held_if_it_has_points(tmp_path, points, score):
    set_challenge(tmp_path, "--points", points)
    cleared, full = json.loads(notebook(tmp_path, "s001", None, (0.6, 0.9))), worth(tmp_path, 10)
    for cell in cleared["cells"]:
        cell.update(outputs=[], execution_count=None)
    files = {"s001.ipynb": json.dumps(cleared).encode(), "s002.ipynb": notebook(tmp_path, "s002")}
    found = graded(tmp_path, files | {"s001.csv": as_file(full), "s002.csv": as_file(full)})
    assert (found["s001.ipynb"][2], found["s002.ipynb"][2]) == (score, "10")


def test_a_number_in_everybodys_file_name_joins_no_two_students(course):
    half, full = as_file(worth(course, 5)), as_file(worth(course, 10))
    files = {"cs348/ada.ipynb": notebook(course, "s001"), "cs348/ada.csv": half}
    assert graded(course, files | {"cs348/ben.csv": full, "cs348/cy.csv": half}) == {
        "cs348/ada.ipynb": ("s001", "graded", "5"),
        "cs348/ben.csv": ("cs348", "check id", "10"),
        "cs348/cy.csv": ("cs348", "check id", "5"),
    }


def test_feedback_does_not_tell_the_label_of_an_item_that_was_singled_out(course):
    table = worth(course, 0)
    table.loc[[n for n, label in enumerate(gold(course)) if label == "world"][:8], "predicted"] = (
        "sport"
    )
    graded(course, {"s001.csv": as_file(table)})
    text = page(course, grades(course)["s001.csv"])
    errors = re.findall(r"<td>(\w+)</td><td>(\w+)</td><td class=\"number\">about (\d+)", text)
    counts = {
        x: gold(course).count(x) - (8 if x == "world" else 0)
        for x in ("business", "sport", "world")
    }
    assert sorted(errors) == [(x, "science", str(5 * round(n / 5))) for x, n in counts.items()]
    assert "test-" not in text


@pytest.mark.slow
def test_canvas_late_work_and_other_questions(tmp_path):
    course = tmp_path
    set_challenge(course, "--exercises", "search-precision", "--points", "predictions=10")
    half, full = as_file(worth(course, 5)), as_file(worth(course, 10))
    heading = ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", "hw1 (7)"]
    save_csv(
        course / "book.csv",
        [heading, *([f"No{n}, Al", f"10{n}", f"s00{n}", "", "A", ""] for n in (1, 2, 3))],
    )
    pack(course / "late.zip", {"no1al_LATE_101_91_p.csv": full, "no2al_LATE_102_92_p.csv": full})
    first = {
        "no1al_101_11_p.csv": half,
        "no2al_102_12_hw1.ipynb": notebook(course, "s002", worth(course, 5), answer_3=0.5),
        "no3al_103_13_hw1.ipynb": notebook(course, "s003"),
        "no3al_103_14_p.csv": half,
    }
    assert graded(course, first, "late.zip", "--gradebook", "book.csv") == {
        "late.zip/no1al_LATE_101_91_p.csv": ("s001", "graded", "10"),
        "no1al_101_11_p.csv": ("s001", "set aside", ""),
        "late.zip/no2al_LATE_102_92_p.csv": ("s002", "check id", "10"),
        "no2al_102_12_hw1.ipynb": ("s002", "set aside", ""),
        "no3al_103_13_hw1.ipynb": ("s003", "graded", "5"),
    }
    assert [row["hw1 (7)"] for row in read_csv(course / "grades/hw1/canvas.csv")] == ["10", "", "5"]
    with zipfile.ZipFile(course / "grades/hw1/canvas-feedback.zip") as archive:
        assert (
            "Your score: 10 of 11." in archive.read("no1al_LATE_101_91_p.csv").decode().splitlines()
        )
        assert "Your test score" in str(json.loads(archive.read("no3al_103_13_hw1.ipynb")))


@pytest.mark.slow
def test_gradescope_checks_the_form_and_cannot_tell_a_score(course):
    run(course, "gradescope", "hw1")
    root = unpack(course, course.parent / "autograder")
    assert {path.name for path in (root / "source/course").rglob("*.*")} == {
        "assignment.json",
        "hw1.ipynb",
    }

    def results(table):
        hand_in(root, [user(1)], {"p.csv": as_file(table)})
        return autograder.results(root)

    good = results(worth(course, 10))
    assert good == results(worth(course, 0))
    assert [(test["status"], test["score"]) for test in good["tests"]] == [("passed", 0)]
    assert "1 id is missing" in results(worth(course, 10)[1:])["tests"][0]["output"]
    files = {"hw1.ipynb": notebook(course, "s001"), "p.csv": as_file(worth(course, 10))}
    export(
        course / "export.zip",
        [([user(1)], files), ([user(2)], {"p.csv": as_file(worth(course, 5))})],
    )
    run(course, "grade", "hw1", "export.zip")
    assert {id: row["score"] for id, row in grades(course, "student").items()} == {
        "s001": "10",
        "s002": "5",
    }


@pytest.mark.slow
def test_the_notebook_in_a_real_kernel(course):
    book = json.loads((course / "release/hw1/hw1.ipynb").read_bytes())
    cells = {cell["id"]: cell for cell in book["cells"]}
    for cell in book["cells"]:
        cell["source"] = "".join(cell["source"])
    cells["student-id"]["source"] = "student_id = 's001'"
    for number, answer in enumerate(("first_baseline(train, test)", "0.5, 0.6"), start=1):
        cells[f"answer-{number}"]["source"] = cells[f"answer-{number}"]["source"].replace(
            "...", answer
        )
    kernel = Jupyter(course / "release/hw1")
    try:
        kernel.run(book["cells"])
    finally:
        kernel.close()
    assert f"each of the {len(parts(course)[2])} test items" in str(cells["summary"]["outputs"])
    assert graded(course, {"a.ipynb": json.dumps(book).encode()})["a.ipynb"] == (
        "s001",
        "graded",
        "5",
    )
    cells["answer-1"]["source"] = cells["answer-1"]["source"].replace("first_baseline", "better")
    assert graded(course, {"a.ipynb": json.dumps(book).encode()})["a.ipynb"][1] == "needs marking"


@pytest.mark.slow
def test_the_example_in_the_manual(tmp_path):
    text = (Path(__file__).parents[3] / "docs/challenge.md").read_text("utf-8")
    for language, code in re.findall(r"```(\w+)\n(.*?)```", text, re.DOTALL):
        for line in code.splitlines() if language == "sh" else [f'python -c "{code}"']:
            if line.startswith("python"):
                subprocess.run([sys.executable, "-c", line[11:-1]], cwd=tmp_path, check=True)
            else:
                run(tmp_path, *line.split()[1:])
    (row,) = read_csv(tmp_path / "grades/words/grades.csv")
    assert (row["student"], row["status"], row["score"]) == ("s1001", "graded", "10")
