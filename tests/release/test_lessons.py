"""A student's copies of each release's lessons still run, and show the numbers that they did."""

import json
from pathlib import Path

import pytest
from nbclient import NotebookClient
from nbformat.v4 import new_code_cell, new_notebook

from tests.release.lessons import numbers

RELEASED = {
    (path.stem.removeprefix("lessons_"), lesson): cells
    for path in sorted(Path(__file__).parent.glob("lessons_*.json"))
    for lesson, cells in json.loads(path.read_bytes()).items()
    if cells
}

JACKKNIFE = "the percentile bootstrap and Wilson's interval were too narrow as defaults"
ITS_TEST = "the same, and `compare` now tests whether the scores are equal"
# Each released number that is no longer shown: by release, lesson and code cell, with the reason.
CORRECTED = {
    ("2a4ae26", "11_t_test", 17): ("0.301", "603 / 2000 is 0.3015, and a half is rounded up"),
}


@pytest.fixture(scope="module")
def today(tmp_path_factory):
    """Each lesson's cells, run in one kernel that forgets its variables between lessons."""
    notebook, cells = new_notebook(), {}
    for key, released in RELEASED.items():
        cells[key] = [new_code_cell(cell["code"]) for cell in released]
        notebook.cells += [new_code_cell("%reset -f"), *cells[key]]
    folder = {"metadata": {"path": tmp_path_factory.mktemp("lessons")}}
    NotebookClient(notebook, timeout=600, allow_errors=True, resources=folder).execute()
    return cells


def lost(before, after):
    """Those of the released numbers that do not come again in order. Wording may add others."""
    missing, start = [], 0
    for number in before:
        if number in after[start:]:
            start = after.index(number, start) + 1
        else:
            missing.append(number)
    return " ".join(missing)


@pytest.mark.slow
@pytest.mark.parametrize("lesson", RELEASED, ids="-".join)
def test_the_lesson_shows_its_released_numbers(today, lesson):
    outputs = [output for cell in today[lesson] for output in cell.outputs]
    assert [x for x in outputs if x.output_type == "error" or x.get("name") == "stderr"] == []
    changed = {
        position: missing
        for position, (then, now) in enumerate(zip(RELEASED[lesson], today[lesson], strict=True))
        if (missing := lost(then["numbers"].split(), numbers(now)))
    }
    assert changed == {x[2]: gone for x, (gone, _) in CORRECTED.items() if x[:2] == lesson}


def test_a_changed_or_swapped_number_is_noticed():
    assert lost(["0.8", "0.6"], ["2", "0.8", "5", "0.6"]) == ""
    assert lost(["0.8", "0.6"], ["0.81", "0.6"]) == "0.8"
    assert lost(["0.8", "0.6"], ["0.6", "0.8"]) == "0.6"
