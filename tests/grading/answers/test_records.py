"""The saved records: what they hold, what other programs make of them, and forged ones."""

import copy
import json

import nbformat
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from course_eval.answers.record import MIME
from tests import effort
from tests.grading.answers.desk import FULL, HEAD, AtTheDesk, held, reasons, scores, without
from tests.grading.classroom import PRECISION, needs_sandbox


def saved(student):
    """The student's notebook once they have run it, as one that is handed in as it is."""
    ready = AtTheDesk(student.course, student.id)
    student.runs_all = True
    ready.notebook = json.loads(student.data())
    ready.cells = ready.notebook["cells"]
    return ready


def outputs(student):
    return [x for cell in student.cells for x in cell.get("outputs", []) if MIME in x["data"]]


def rewrite(student, change):
    for output in outputs(student):
        records = json.loads(output["data"][MIME]["records"])
        output["data"][MIME]["records"] = json.dumps([change(record) for record in records])
    return student


@pytest.fixture
def student(assigned):
    return AtTheDesk(assigned).solve()


@pytest.mark.heavy
def test_a_record_is_saved_once_wherever_the_call_is(student, jupyter):
    student.whole(4, f"x = {student.misses()}\ny = 2\nassignment.confirm(4, x)\nprint(y)")
    jupyter.run(student.cells)
    assert [len(student.cell(f"answer-{n}")["outputs"]) for n in (1, 4)] == [1, 2]
    output = student.cell("answer-4")["outputs"][0]["data"][MIME]
    (record,) = json.loads(output["records"])
    assert output["version"] == 1
    assert record | {"kernel": "", "counter": 0} == {
        "call": "confirm",
        "assignment": student.notebook["metadata"]["course_eval"]["occasion"],
        "question": 4,
        "student": "s1",
        "kernel": "",
        "counter": 0,
        "observed": {"form": "number", "value": student.misses()},
        "source": [f"x = {student.misses()}", "assignment.confirm(4, x)"],
        "tried": [],
        "libraries": [],
        "earlier_ids": [],
    }
    nbformat.validate(nbformat.reads(student.data().decode(), as_version=4))


def test_a_right_answers_record_looks_like_a_wrong_ones(assigned):
    def text(letter):
        student = saved(AtTheDesk(assigned).answer(2, f"answer_2 = {letter!r}"))
        rewrite(student, lambda x: x | {"kernel": "", "counter": 0})
        return json.dumps(student.cell("answer-2")["outputs"])

    differences = [(x, y) for x, y in zip(text("a"), text("b"), strict=True) if x != y]
    assert set(differences) == {("a", "b")}


def as_a_browser_saves(value):
    """JavaScript has one kind of number and no NaN. VS Code sorts keys, and splits text by line."""
    if isinstance(value, dict):
        return {
            key: x.splitlines(keepends=True) if key.startswith("text/") else as_a_browser_saves(x)
            for key, x in sorted(value.items())
        }
    if isinstance(value, float) and value.is_integer():
        return int(value)
    return [as_a_browser_saves(x) for x in value] if isinstance(value, list) else value


def as_colab_saves(student):
    """Ids move into the metadata and are new, and an earlier session's counts are dropped."""
    student.notebook["nbformat_minor"] = 0
    for at, cell in enumerate(student.cells):
        cell["metadata"]["id"] = f"Vo7ocGs{at}"
        cell.pop("id", None)
        if cell["cell_type"] == "code":
            cell["execution_count"] = None


@pytest.mark.parametrize("program", ["a browser", "colab", "nbformat"])
def test_records_survive_other_programs(program, student, laptop):
    student = saved(student.answer(4, "answer_4 = 1"))
    if program == "colab":
        as_colab_saves(student)
    data = json.dumps(as_a_browser_saves(student.notebook), allow_nan=False)
    if program == "nbformat":
        data = nbformat.writes(nbformat.reads(data, as_version=4))
    assert scores(laptop(data.encode())) == without(4)


def test_another_assignments_records_do_not_count(student, laptop):
    student = rewrite(saved(student), lambda x: x | {"assignment": "hw1-00000000"})
    assert scores(laptop(student)) == held(1, 2, 3, 4)


def test_a_classmates_cell_pasted_with_its_output_is_held(assigned, student, laptop):
    student, friend = saved(student), saved(AtTheDesk(assigned, "s2").solve())
    student.cell("answer-4").update(friend.cell("answer-4"))
    result = laptop(student)
    assert (scores(result), "s2" in reasons(result)) == (held(4), True)


def test_records_from_a_later_release_say_so(student, laptop):
    student = saved(student)
    outputs(student)[0]["data"][MIME]["version"] = 2
    with pytest.raises(ValueError, match="Upgrade"):
        laptop(student)


def test_a_function_that_hands_its_work_to_a_library_is_held_without_running_it(student, laptop):
    call = "ce.precision(ce.Counts(tp=1, fp=1, fn=1, tn=1))"
    result = laptop(saved(student.answer(3, f"import course_eval as ce\n{HEAD}return {call}")))
    assert (scores(result), "to course_eval" in reasons(result)) == (held(3), True)


JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=5),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=3), inner, max_size=2)
    ),
    max_leaves=5,
)
FIELDS = "call question student kernel counter observed source tried libraries earlier_ids right"


def test_no_change_to_a_field_makes_a_wrong_answer_right_or_stops_the_class(assigned, laptop):
    wrong = saved(AtTheDesk(assigned).answer(1, "answer_1 = -7.5").answer(3, f"{HEAD}return -7"))

    @settings(max_examples=effort.share(usual=20, all=600), deadline=None, derandomize=True)
    @given(
        st.sampled_from(FIELDS.split()), JSON | JSON.map(lambda x: {"form": "outputs", "value": x})
    )
    def check(field, value):
        student = copy.copy(wrong)
        student.notebook = copy.deepcopy(wrong.notebook)
        student.cells = student.notebook["cells"]
        result = laptop(rewrite(student, lambda record: record | {field: value}))
        assert not any(scores(result))
        assert "could not be judged" not in reasons(result)

    check()


@needs_sandbox
@pytest.mark.slow
class TestTheAudit:
    def test_honest_answers_keep_their_marks(self, student, grader):
        assert scores(grader(saved(student.answer(1, "answer_1 = 0.001")), audit=True)) == without(
            1
        )

    def test_a_forged_record_is_held_from_then_on(self, student, grader, tmp_path):
        right = {"observed": {"form": "number", "value": student.misses()}}
        student = saved(student.answer(4, "answer_4 = 1"))
        rewrite(student, lambda x: x | right if x["question"] == 4 else x)
        assert scores(grader(student, cache=tmp_path)) == FULL
        for audit in (True, False):
            result = grader(student, cache=tmp_path, audit=audit)
            assert scores(result) == held(4)
            assert "1 (not right) confirmed when it is run" in reasons(result)

    def test_a_notebook_with_no_id_is_marked_once_it_has_an_owner(self, student, grader, tmp_path):
        student.typed("").clear()
        assert grader(student, cache=tmp_path, audit=True).problem == "No student id is typed."
        assert scores(grader(student, owner=student.id, cache=tmp_path)) == FULL

    def test_a_function_that_knows_only_the_cases_in_the_notebook(self, student, grader):
        names = {}
        exec(PRECISION, names)
        cases = grader.keys.asked(grader.record.items[2], "s1").shown.cases
        table = {repr(case): str(names["my_precision"](*case)) for case in cases}
        student = saved(
            student.answer(
                3, f"{HEAD}return float({table}.get(repr((gold, predicted, positive)), 0))"
            )
        )
        assert scores(grader(student)) == FULL
        result = grader(student, audit=True)
        assert (scores(result), "not on others" in reasons(result)) == (held(3), True)
