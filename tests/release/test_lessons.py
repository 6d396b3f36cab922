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

JACKKNIFE = "the default interval, and with it `compare`'s test, is now the jackknife's"
# The code cells that no longer show all their released numbers, the numbers, and the reason.
CORRECTED = {
    ("2a4ae26", "11_t_test"): ([17], "0.301", "603 / 2000 is 0.3015, and a half is rounded up"),
    ("2a4ae26", "12_paired_tests"): (
        [18, 20, 23, 26],
        "0.043 0.006 0.094 0.010 0.080 0.005 0.035 10000",
        JACKKNIFE,
    ),
    ("2a4ae26", "14_your_own_system"): (
        [7, 13, 16, 17],
        "0.043 0.846 0.905 0.762 0.837 10000",
        JACKKNIFE,
    ),
    ("1aa95ef", "00_start_here"): (
        [4],
        "82 0 3 4 5 6 " + " ".join(f"{lesson:02}" for lesson in range(4, 20)),
        "the map counts a lesson not yet begun in today's edition, which shifts the rows from 04",
    ),
    ("1aa95ef", "12_paired_tests"): (
        [15, 18, 19, 22, 25],
        "0.043 0.859 0.715 0.814 0.006 0.094 0.010 0.080 0.005 0.035 0.837 0.880 0.816 0.861 10000",
        JACKKNIFE,
    ),
    ("1aa95ef", "14_your_own_system"): (
        [5, 11, 14, 15],
        "0.867 0.916 0.767 0.856 0.914 0.970 0.043 0.846 0.905 0.762 0.837 10000",
        JACKKNIFE,
    ),
    ("1aa95ef", "16_documents_folds_seeds"): (
        [1, 3],
        "-0.001 0.041 0.063 0.887 0.955 0.858 0.941 10000",
        JACKKNIFE,
    ),
    ("1aa95ef", "17_spans_and_label_sets"): ([7], "0.332 0.357 0.465 0.102 0.184 10000", JACKKNIFE),
    ("1aa95ef", "19_gold_labels"): ([12], "0.935 0.910 0.931 10000", JACKKNIFE),
    ("1aa95ef", "project_1_sentence_splitter"): ([12], "-0.017 0.086", JACKKNIFE),
    ("1aa95ef", "project_2_whole_study"): (
        [18],
        "842 0.922 0.905",  # the first two only seem lost, after the search for 0.905 passes them
        "the checker's own baseline now has its threshold tuned, and scores 0.911",
    ),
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
    cells, gone, _ = CORRECTED.get(lesson, ([], "", ""))
    assert (list(changed), set(" ".join(changed.values()).split())) == (cells, set(gone.split()))


def test_a_changed_or_swapped_number_is_noticed():
    assert lost(["0.8", "0.6"], ["2", "0.8", "5", "0.6"]) == ""
    assert lost(["0.8", "0.6"], ["0.81", "0.6"]) == "0.8"
    assert lost(["0.8", "0.6"], ["0.6", "0.8"]) == "0.6"
