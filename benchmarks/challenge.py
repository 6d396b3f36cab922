"""Runs a challenge for a simulated class, from ``assign`` to Moodle's upload, and times it.

COURSE_EVAL_STUDENTS sets the size of the class, 250 unless given. One eight times as large is then
graded too. Each mark is checked against `ce.compare`, on what the student meant to hand in.
"""

import csv
import io
import json
import os
import sys
import tempfile
import zipfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

import course_eval as ce
from benchmarks.grading import Cost, measured, run_all
from course_eval import challenge

NAME, ITEMS, POINTS = "topics", 20_000, 10
LABELS = ["business", "science", "sport", "world"]
MOST_GROWTH = 10
"""In CPU time, for eight times the students."""


def corpus(size: int, seed: int = 0) -> pd.DataFrame:
    """Made-up texts whose words lean towards their label's. They are sorted by label."""
    chance = np.random.RandomState(seed)
    topics = np.sort(chance.choice(4, size, p=[0.4, 0.1, 0.3, 0.2]))
    own = chance.randint(50, size=(size, 12)) + 50 * topics[:, None]
    words = np.where(chance.rand(size, 12) < 0.25, own, chance.randint(200, size=(size, 12)))
    texts = [" ".join(f"w{word}" for word in row) for row in words]
    return pd.DataFrame({"id": range(size), "text": texts, "label": np.array(LABELS)[topics]})


def _workbook(table: pd.DataFrame) -> bytes:
    table.to_excel(stream := io.BytesIO(), index=False)
    return stream.getvalue()


SAVED: dict[str, Callable[[Any], str | bytes]] = {
    "predictions.csv": lambda x: x.to_csv(index=False),
    "shuffled.csv": lambda x: x.sample(frac=1, random_state=0).to_csv(),
    "Excel.csv": lambda x: "\ufeffMy answers\n\n" + x.to_csv(index=False, sep=";").upper(),
    "unicode.txt": lambda x: x.to_csv(index=False, sep="\t").encode("utf-16"),
    "no header.tsv": lambda x: x.to_csv(index=False, sep="\t", header=False),
    "one a line.txt": lambda x: "\r\n".join(x["predicted"]),
    "out.jsonl": lambda x: x.rename(columns={"predicted": "label"}).to_json(
        orient="records", lines=True
    ),
    "final.xlsx": _workbook,
}
"""By the file's name, the ways in which a table of id and predicted gets saved."""
FAULTY: dict[str, Callable[[Any], str | bytes]] = {
    "short.csv": lambda x: x[:-2].to_csv(index=False),
    "twice.csv": lambda x: pd.concat([x, x[:1]]).to_csv(index=False),
    "test.csv": lambda x: x[["id"]].to_csv(index=False),
}


def notebook(release: Path, student: str, answers: dict[int, str]) -> bytes:
    """The notebook after Run All with this code in the answers' cells. It trains nothing."""
    book = json.loads(release.read_bytes())
    cells = {cell["id"]: cell for cell in book["cells"]}
    cells["student-id"]["source"] = f"student_id = {student!r}"
    for number, code in answers.items():
        cell = cells[f"answer-{number}"]
        cell["source"] = f"{code}\n{cell['source'][-1]}"
    run_all([cell for cell in book["cells"] if cell["id"] != "challenge-start"])
    return json.dumps(book).encode()


def hand_in(course: Path, students: int) -> dict[str, list[str] | None]:
    """Each student's predictions, or None if faulty, after writing Moodle's zip and worksheet."""
    release = course / "release" / NAME / f"{NAME}.ipynb"
    train, _, test = challenge.load(release.parent)
    gold = pd.read_csv(course / "records" / NAME / "test-labels.csv")["label"].to_numpy()
    first, chance = np.array(challenge.first_baseline(train, test)), np.random.RandomState(1)
    hard, meant = chance.rand(len(gold)), dict[str, list[str] | None]()
    rows = [["Identifier", "Full name", "Email address", "Grade", "Maximum Grade"]]
    with zipfile.ZipFile(course / "moodle.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        for n in range(students):
            student, folder = f"s{1000 + n}", f"Student {n}_{n + 1}_assignsubmission_file"
            # Each starts from the first baseline, mends its easier errors, and makes new ones.
            mended = (hard + chance.rand(len(gold))) / 2 < chance.beta(3, 6)
            slips = chance.rand(len(gold)) < chance.exponential(0.05)
            given = np.where(slips, chance.choice(LABELS, len(gold)), np.where(mended, gold, first))
            table, files = test[["id"]].assign(predicted=given), {}
            middle = min(np.mean(given == gold) + chance.normal(0, 0.025), 0.97)
            answers = {2: f"forecast = ({middle - 0.015:.3f}, {middle + 0.015:.3f})"}
            if n % 3:
                (saved := course / "saved.csv").write_text(table.to_csv(index=False), "utf-8")
                answers[1] = f"predictions = {str(saved)!r}"
            else:
                name = chance.choice(list(SAVED if n % 30 else FAULTY))
                files[name] = (SAVED | FAULTY)[name](table)
            if n % 9:
                files[f"{NAME}.ipynb"] = notebook(release, student, answers)
            for name, content in files.items():
                archive.writestr(f"{folder}/{name}", content)
            meant[student] = given.tolist() if n % 30 else None
            rows.append(
                [f"Participant {n + 1}", f"Student {n}", f"{student}@example.org", "", "10"]
            )
    with (course / "worksheet.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows(
            [[*row, "-" if n else "Last modified (grade)"] for n, row in enumerate(rows)]
        )
    return meant


def wrong_marks(course: Path, meant: dict[str, list[str] | None]) -> int:
    """How many marks in the upload differ from those that the notebook's rules promise."""
    train, _, test = challenge.load(course / "release" / NAME)
    gold = pd.read_csv(course / "records" / NAME / "test-labels.csv")["label"]
    baselines = (
        ce.baselines.majority(train["label"], n=len(test)),
        challenge.first_baseline(train, test),
    )
    upload = pd.read_csv(course / "grades" / NAME / "moodle.csv", dtype=str, keep_default_na=False)
    given = dict(zip(upload["Email address"], upload["Grade"], strict=True))

    def mark(predicted: list[str]) -> str:
        gains = (
            ce.compare(ce.f_score, gold=gold, a=predicted, b=b, average="macro") for b in baselines
        )
        return str(POINTS * sum(each.difference.low > 0 for each in gains) // len(baselines))

    return sum(given[f"{id}@example.org"] != (mark(x) if x else "") for id, x in meant.items())


def run(course: Path, students: int) -> tuple[Cost, Cost, int]:
    """The costs of assign and of grade, and how many marks are wrong."""
    course.mkdir()
    corpus(ITEMS).to_csv(course / "data.csv", index=False)
    command = "assign", NAME, "--challenge", "data.csv", "--points", str(POINTS)
    setting = measured(course, "course-eval", *command)
    meant = hand_in(course, students)
    grading = "grade", NAME, "moodle.zip", "--gradebook", "worksheet.csv"
    return setting, measured(course, "course-eval", *grading), wrong_marks(course, meant)


def main() -> bool:
    """Whether every target is met, after printing the figures."""
    students = int(os.environ.get("COURSE_EVAL_STUDENTS", "250"))
    with tempfile.TemporaryDirectory() as scratch:
        setting, small, wrong = run(Path(scratch, "class"), students)
        _, large, wrong_in_large = run(Path(scratch, "large"), 8 * students)
    for name, cost in (
        (f"assign, {ITEMS:,} items", setting),
        (f"grade, {students:,} students", small),
        (f"grade, {8 * students:,} students", large),
    ):
        print(
            f"{name:28}{cost.seconds:7.1f} s{cost.cpu_seconds:7.1f} s CPU{cost.megabytes:6.0f} MB"
        )
    growth = large.cpu_seconds / small.cpu_seconds
    print(f"wrong marks: {wrong + wrong_in_large} of {9 * students:,}")
    print(f"eight times the class: {growth:.1f} x the CPU time (target: at most {MOST_GROWTH})")
    return not (wrong or wrong_in_large) and growth <= MOST_GROWTH


if __name__ == "__main__":
    sys.exit(not main())
