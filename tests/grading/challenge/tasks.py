"""A small challenge for the tests, and predictions whose marks are beyond doubt."""

import pandas as pd

from benchmarks import challenge as simulated
from course_eval import challenge
from tests.grading.classroom import run

DATA = simulated.corpus(800)


def set_challenge(folder, *options, data=DATA, name="hw1", code=0):
    """What `assign` printed, on one line. The secret is fixed, so every run has one split."""
    (folder / "records").mkdir(parents=True, exist_ok=True)
    if not (folder / "records/secret.txt").exists():
        (folder / "records/secret.txt").write_text("5ec2e7" * 5 + "00")
    data.to_csv(folder / "data.csv", index=False)
    return " ".join(
        run(folder, "assign", name, "--challenge", "data.csv", *options, code=code).split()
    )


def parts(course, name="hw1"):
    return challenge.load(course / "release" / name)


def gold(course):
    return pd.read_csv(course / "records/hw1/test-labels.csv", dtype=str)["label"].tolist()


def worth(course, points):
    """A table of predictions that earns 0, 5 or 10 points."""
    train, _, test = parts(course)
    given = {
        0: ["science"] * len(test),
        5: challenge.first_baseline(train, test),
        10: ["sport"] * 9 + gold(course)[9:],
    }
    return test[["id"]].assign(predicted=given[points])


def as_file(table):
    return table.to_csv(index=False).encode()


def notebook(course, student, table=None, forecast=None, **more):
    answers = {} if table is None else {1: f"predictions = {table['predicted'].tolist()}"}
    answers |= {2: f"forecast = {forecast}"} if forecast else {}
    answers |= {int(name[-1]): f"{name} = {value!r}" for name, value in more.items()}
    return simulated.notebook(course / "release/hw1/hw1.ipynb", student, answers)
