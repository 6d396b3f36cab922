"""Made release/, by setting and grading every exercise with release 2a4ae26.

Run it with that release's Python, from its checkout. It stands for instructors' stored folders, so
never run it to make a test pass.
"""

import csv
import json
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

STUDENTS = 8
HERE = Path(__file__).parent / "release"


def numbers(prompt):
    return " ".join(re.findall(r"\d+(?:\.\d+)?", prompt))


def fill(source, student, answers):
    """The released notebook, with an id and an answer typed above each call to confirm."""
    notebook = json.loads(source.read_bytes())
    cells = {cell["id"]: cell for cell in notebook["cells"]}
    cells["student-id"]["source"] = f"student_id = {student!r}"
    for number, answer in enumerate(answers, start=1):
        cell = cells[f"answer-{number}"]
        cell["source"] = f"{answer}\n{cell['source'][-1]}"
    return json.dumps(notebook).encode("ascii")


def _answers(record, position):
    """Two students are right, one rounds too far, and the others go through the mistakes."""
    from benchmarks.grading import as_typed
    from course_eval.exercises import registry

    for item in record["items"]:
        known = registry.versions(item["id"])
        question, q = registry.draw(known, item["version"], f"s{position}", record["occasion"])
        value, wrong = question.key(q), list(question.wrong_answers(q).values())
        if position > 2 and wrong:
            value = wrong[position % len(wrong)]
        elif position and isinstance(value, float):
            value = round(value, question.decimals + 1 - position)
        if not callable(value):
            answer = f"{item['variable']} = {value!r}"
        elif value.__name__.isidentifier() and "<locals>" not in value.__qualname__:
            answer = f"{as_typed(value)}{item['variable']} = {value.__name__}"
        else:
            answer = f"def {question.signature}:\n    return -1"
        yield item["id"], {"numbers": numbers(question.prompt(q)), "answer": answer}


def main(course):
    def command(*arguments):
        program = str(Path(sys.executable).with_name("course-eval"))
        subprocess.run([program, *arguments], cwd=course, check=True)

    command("assign", "all", "--lessons", ",".join(map(str, range(15))))
    source, stored = Path("source/all/all.ipynb"), Path("records/all/assignment.json")
    record = json.loads((course / stored).read_bytes())
    students = {f"s{n}": dict(_answers(record, n)) for n in range(STUDENTS)}
    (course / "in").mkdir()
    for student, answers in students.items():
        data = fill(course / source, student, [each["answer"] for each in answers.values()])
        (course / "in" / f"{student}.ipynb").write_bytes(data)
    command("grade", "all", "in", "--timeout", "300")
    with (course / "grades/all/grades.csv").open(encoding="utf-8-sig", newline="") as file:
        for row in csv.DictReader(file):
            for id, entry in students[row["student"]].items():
                entry["mark"] = float(row[id]) if row[id] else None
    for path in (source, stored):
        (HERE / path).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(course / path, HERE / path)
    lines = (f"{json.dumps(student)}: {json.dumps(each)}" for student, each in students.items())
    (HERE / "marks.json").write_text("{" + ",\n".join(lines) + "}\n", encoding="utf-8")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
