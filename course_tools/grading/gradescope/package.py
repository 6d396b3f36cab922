"""``course-eval gradescope``: the zip that Gradescope builds its autograder from."""

import sys
from pathlib import Path

from course_eval.text import listing
from course_tools import console
from course_tools.assignments import answer_keys
from course_tools.assignments import record as records
from course_tools.assignments.folder import Folder
from course_tools.grading.gradescope import wheel
from course_tools.grading.marks import credit
from course_tools.rendering import zipped
from course_tools.storage import write

_SCRIPTS = ("setup.sh", "run_autograder")


def write_autograder(root: Path, name: str) -> None:
    folder = Folder(root, name)
    record = records.load_for_marks(folder)
    if not record.saves_answers:
        raise ValueError(
            f"The notebooks of {name} do not save their answers, and the autograder runs no code. "
            "Set it again under a new name, or collect it on Gradescope with no autograder and "
            "give the export to course-eval grade."
        )
    # What cannot be read here would fail there, for every student.
    if later := answer_keys.load(folder, record).available():
        console.say(
            f"A corrected key exists for {listing(later)}. To use it, grade the export with "
            "--corrected-keys, and make the zip again."
        )
    kept = (records.RECORD, answer_keys.CORRECTIONS, *record.own_files)
    needed = [*filter(Path.exists, (folder.records / file for file in kept)), folder.source]
    if credit.read(folder, record).shares:
        needed += credit.tables(folder)
    files: list[tuple[str, str | bytes]] = [
        # Reading as text drops the carriage returns of a checkout on Windows.
        *((script, Path(__file__).with_name(script).read_text("utf-8")) for script in _SCRIPTS),
        ("python-version", f"{sys.version_info.major}.{sys.version_info.minor}"),
        wheel.of_this_copy(),
        *((f"course/{folder.shown(path).as_posix()}", path.read_bytes()) for path in needed),
    ]
    path = Path("gradescope", name, "autograder.zip")
    write(root / path, zipped(files))

    written = [item for item in record.items if item.kind == "written"]
    points = sum(item.points for item in record.items if item.is_drawn)
    console.say(f"Wrote {path}. It has the keys of {name}, so keep it from students.")
    console.say(f"On Gradescope, make a Programming Assignment with {points:g} autograder points.")
    by_hand = listing([f"{item.title} ({item.points:g})" for item in written], 40)
    console.say(
        "Enable manual grading, and add to the outline a question of 0 points for held answers"
        + (f", and the written questions: {by_hand}." if written else ".")
    )
    if record.challenge:
        console.say(
            "The zip has no test labels, so Gradescope only checks the form of the predictions. "
            "For their marks, give its export to course-eval grade."
        )
