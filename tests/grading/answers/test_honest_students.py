"""Right answers, written in awkward ways and run in a real ipykernel before they are handed in."""

import copy

import pytest

from tests.grading.answers.desk import (
    FORMAT_1,
    FULL,
    HEAD,
    AtTheDesk,
    held,
    reasons,
    scores,
    without,
)
from tests.grading.classroom import PRECISION, Student, needs_sandbox

pytestmark = [needs_sandbox, pytest.mark.slow]

HELPER = PRECISION.replace("my_precision", "helper")
WRONG_HELPER = "def helper(gold, predicted, positive):\n    return 0.5"
USES_HELPER = HEAD + "return helper(gold, predicted, positive)"
IMPORTS = "from fractions import Fraction"


def in_one_last_cell(s, confirms):
    answers = [s.cell(f"answer-{n}")["source"] for n in (1, 2, 3, 4)]
    text = "\n".join(answers)
    s.cells[:] = Student(s.course, s.id).cells
    s.at_end(text if confirms else text.replace("assignment.confirm", "# "))


def merged(s):
    s.cell("answer-2")["source"] += "\n\n" + s.cell("answer-1")["source"]
    s.cells.remove(s.cell("answer-1"))


def reordered(s):
    s.answer(1, "answer_1 = x").add(f"x = {s.precision()}", "show-1")
    s.answer(4, "answer_4 = x").add(f"x = {s.misses()}", "show-4")
    first, fourth, fifth = (s.cells.index(s.cell(f"heading-{n}")) for n in (1, 4, 5))
    s.cells[first:fifth] = s.cells[fourth:fifth] + s.cells[first:fourth]


def old_copy(kind):
    def change(s):
        old = copy.deepcopy(s.cell("answer-4"))
        old |= {"id": "copy", "cell_type": kind, "source": "answer_4 = 1\nassignment.confirm(4, 1)"}
        s.cells.insert(s.cells.index(s.cell("answer-5")) + 1, old)

    return change


def above_an_import(line):
    return lambda s: s.add(f"{line}\n{IMPORTS}").answer(4, f"answer_4 = Fraction({s.misses()})")


def typed(source):
    return lambda s: s.cell("student-id").update(source=source.format(s.id))


RUN_ALL = {
    "tidy": (lambda s: None, FULL),
    "another variable": (
        lambda s: s.whole(4, f"answer = {s.misses()}; assignment.confirm(4, answer)"),
        FULL,
    ),
    "confirms a literal": (lambda s: s.whole(4, f"assignment.confirm(4, {s.misses()})"), FULL),
    "confirms by keyword": (
        lambda s: s.whole(4, f"print(assignment.confirm(answer={s.misses()}, number=4))"),
        FULL,
    ),
    "another function": (lambda s: s.whole(3, f"{HELPER}\nassignment.confirm(3, helper)"), FULL),
    "one last cell": (lambda s: in_one_last_cell(s, True), FULL),
    "one last cell, unconfirmed": (lambda s: in_one_last_cell(s, False), FULL),
    "merged": (merged, FULL),
    "reordered": (reordered, FULL),
    "redone": (
        lambda s: s.answer(4, "answer_4 = 1").at_end(
            f"answer_4 = {s.misses()}\nassignment.confirm(4, answer_4)"
        ),
        FULL,
    ),
    "helper corrected": (
        lambda s: s.answer(3, f"{WRONG_HELPER}\n{USES_HELPER}").at_end(
            f"{HELPER}\nassignment.confirm(3, my_precision)",
        ),
        FULL,
    ),
    "old attempt as raw": (old_copy("raw"), FULL),
    "old attempt as markdown": (old_copy("markdown"), FULL),
    "old attempt as code": (lambda s: s.at_end("answer_4 = 1"), held(4)),
    "under an if": (
        lambda s: s.answer(1, "answer_1 = ...").add(
            f"hits = 3\nif hits > 0: answer_1 = {s.precision()}", "answer-1"
        ),
        FULL,
    ),
    "under %time": (
        lambda s: s.answer(1, "answer_1 = ...").add(
            f"%time answer_1 = {s.precision()}", "answer-1"
        ),
        FULL,
    ),
    "wiped by the stub below": (
        lambda s: s.answer(4, "answer_4 = ...").add(f"answer_4 = {s.misses()}", "show-4"),
        held(4),
    ),
    "confirmed above its question": (
        lambda s: s.whole(4, "").add(f"assignment.confirm(4, {s.misses()})", "heading-4"),
        held(4),
    ),
    "turned into text": (lambda s: s.cell("answer-4").update(cell_type="markdown"), held(4)),
    "%autosave": (above_an_import("%autosave 60"), FULL),
    "%clear": (above_an_import("%clear"), FULL),
    "encoding": (above_an_import("import sys\nsys.stdout.encoding.lower()"), FULL),
    "own file": (above_an_import("open('my_notes.txt').read()"), FULL),
    "own file in a function": (
        lambda s: s.answer(3, PRECISION.replace("said =", "open('my_notes.txt'); said =")),
        FULL,
    ),
    "own module": (
        lambda s: s.add(f"%%writefile mine.py\n{PRECISION}").answer(
            3, "from mine import my_precision"
        ),
        FULL,
    ),
    "captured": (lambda s: s.answer(4, f"%%capture\nanswer_4 = {s.misses()}"), FULL),
    "in a loop": (
        lambda s: s.whole(4, f"for n, x in [(4, {s.misses()})]:\n    assignment.confirm(n, x)"),
        FULL,
    ),
    "a stub confirmed last": (lambda s: s.at_end("assignment.confirm(4, ...)"), FULL),
    "annotated id": (typed("student_id: str = {!r}"), FULL),
    "id after a statement": (typed("x = 1; student_id = {!r}"), FULL),
    "id set again": (lambda s: s.at_end("student_id = 'someone'"), FULL),
    "id changed half way": (lambda s: s.add("student_id = 'someone'", "answer-3"), held(4)),
    "numbers read from the question": (
        lambda s: s.answer(
            4,
            "import re\nspam, caught, *_ = re.findall(r'\\d+', assignment.show(4, student_id))\n"
            "answer_4 = int(spam) - int(caught)",
        ),
        FULL,
    ),
    # An error that the student saw is theirs, and costs only the answer that it is in.
    "error that was seen": (lambda s: s.answer(4, "answer_4 = 1 / 0"), without(4)),
    "unknown magic": (lambda s: s.answer(4, "%nothing\nanswer_4 = 1"), without(4)),
    "two wrong values": (
        lambda s: s.answer(4, "answer_4 = -1").at_end("answer_4 = -2"),
        without(4),
    ),
    "wrong, beside an error only here": (
        lambda s: s.add("open('my_notes.txt')").answer(4, "answer_4 = -1"),
        without(4),
    ),
}


WHEN_RUN = {"own file": held(4), "own file in a function": held(3)}
"""Format 1 has no records, so what needs the student's laptop is held."""


@pytest.fixture
def student(assigned):
    return AtTheDesk(assigned).solve()


@pytest.fixture(params=[2, 1], ids=["format-2", "format-1"])
def either(request, assigned, laptop):
    """A student and a grader. Format 2 is graded with no sandbox."""
    if request.param == 2:
        return AtTheDesk(assigned).solve(), laptop
    return AtTheDesk(FORMAT_1).solve(), request.getfixturevalue("old_grader")


def by_format(grader, *, saved, run):
    return saved if grader.record.saves_answers else run


@pytest.mark.parametrize("name", RUN_ALL)
def test_after_run_all(name, either, jupyter):
    (student, grader), (change, expected) = either, RUN_ALL[name]
    change(student)
    jupyter.run(student.cells)
    result = grader(student)
    expected = by_format(grader, saved=expected, run=WHEN_RUN.get(name, expected))
    assert scores(result) == expected, reasons(result)
    assert (result.student, result.final) == ("s1", True)
    assert bool(result.id_doubt) == (name == "id changed half way")


@pytest.mark.parametrize("backend", ["widget", "qt"])
def test_a_backend_that_the_student_has(backend, student, grader):
    above_an_import(f"%matplotlib {backend}")(student)
    assert scores(grader(student)) == FULL


def test_working_below_the_answer_with_names_that_are_used_again(either, jupyter):
    student, grader = either
    student.add("p = 0.001", "show-1").answer(1, "answer_1 = p")
    student.add(f"p = {student.precision():.3f}", "answer-1").add("p = 7", "show-4")
    jupyter.run(student.cells)
    jupyter.run([student.after("answer-1"), student.cell("answer-1")], restart=False)
    result = grader(student)
    assert scores(result) == by_format(grader, saved=FULL, run=held(1))
    assert "answer_1 = p" in "".join(result.cells[at].source for at in result.verdicts[0].cells)


def test_the_upper_of_two_confirming_cells_was_run_last(either, jupyter):
    student, grader = either
    student.at_end("answer_4 = 1\nassignment.confirm(4, answer_4)")
    jupyter.run(student.cells)
    assert scores(grader(student)) == without(4)
    jupyter.run([student.cell("answer-4")], restart=False)
    assert scores(grader(student)) == by_format(grader, saved=FULL, run=held(4))


def test_positions_and_execution_counts_play_no_part(student, jupyter, laptop):
    student.answer(4, "answer_4 = 1").at_end(f"assignment.confirm(4, {student.misses()})")
    jupyter.run(student.cells[:-1])
    student.cells.reverse()
    for count, cell in enumerate(student.cells, start=1):
        cell["execution_count"] = count
    assert scores(laptop(student)) == FULL


def test_a_helper_corrected_below_and_the_answer_cell_run_again(either, jupyter):
    student, grader = either
    student.add(WRONG_HELPER, "show-3").answer(3, USES_HELPER).add(HELPER, "answer-3")
    student.at_end(WRONG_HELPER)
    jupyter.run(student.cells)
    jupyter.run([student.after("answer-3"), student.cell("answer-3")], restart=False)
    student.cells.remove(student.after("answer-5"))
    assert scores(grader(student)) == by_format(grader, saved=FULL, run=held(3))


def test_a_helper_changed_for_a_later_question(student, jupyter, laptop):
    student.add(HELPER, "show-3").answer(3, USES_HELPER)
    jupyter.run(student.cells)
    student.at_end(WRONG_HELPER)
    jupyter.run([student.after("answer-5")], restart=False)
    assert scores(laptop(student)) == FULL
    jupyter.run([student.cell("summary")], restart=False)
    assert scores(laptop(student)) == held(3)


def test_in_format_1_an_old_helper_below_that_was_not_run_again(jupyter, old_grader):
    """Both functions 'run', so only the order of the cells shows what the student had."""
    student = AtTheDesk(FORMAT_1).solve()
    student.add(WRONG_HELPER, "show-3").add(HELPER, "show-3").answer(3, USES_HELPER)
    jupyter.run(student.cells)
    assert scores(old_grader(student)) == without(3)
    jupyter.run([student.after("show-3"), student.cell("answer-3")], restart=False)
    assert "helper is set in more than one cell" in reasons(old_grader(student))


@pytest.mark.parametrize("run_it", [False, True])
@pytest.mark.parametrize(("before", "after"), [(HELPER, WRONG_HELPER), (WRONG_HELPER, HELPER)])
def test_a_helper_edited_after_the_answer_was_confirmed(
    before, after, run_it, student, jupyter, laptop
):
    student.add(before, "show-3").answer(3, USES_HELPER)
    jupyter.run(student.cells)
    student.after("show-3")["source"] = after
    jupyter.run([student.after("show-3")] if run_it else [], restart=False)
    result = laptop(student)
    assert scores(result) == held(3)
    assert "its code was changed" in reasons(result)
    assert before.strip() in result.verdicts[2].answer
    assert after in [result.cells[at].source for at in result.verdicts[2].cells]


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("predicted.count", "gold.count", held(3)),
        ("said = ", "# those called positive\n\n    said   =   ", FULL),
        ("\nassignment", "\nprint('done')\nassignment", FULL),
        ("\nassignment", "\nmy_precision = min\nassignment", held(3)),
        ("(3, my_precision)", "(3, min)", held(3)),
    ],
)
def test_a_function_edited_and_not_run(old, new, expected, student, jupyter, laptop):
    jupyter.run(student.cells)
    student.whole(3, student.cell("answer-3")["source"].replace(old, new))
    assert scores(laptop(student)) == expected


def test_working_that_was_deleted_after_it_ran(either, jupyter):
    student, grader = either
    student.add(f"x = {student.misses()}", "show-4").answer(4, "answer_4 = x")
    student.add(HELPER, "show-3").answer(3, USES_HELPER)
    jupyter.run(student.cells)
    student.cells.remove(student.after("show-4"))
    student.cells.remove(student.after("show-3"))
    assert scores(grader(student)) == by_format(grader, saved=FULL, run=held(3, 4))


def test_a_deleted_import_that_only_an_edge_case_needs(either, jupyter, grader):
    student, own = either
    student.add("from math import nan", "show-3")
    student.answer(3, PRECISION.replace('float("nan")', "nan"))
    jupyter.run(student.cells)
    student.cells.remove(student.after("show-3"))
    assert scores(own(student)) == by_format(own, saved=FULL, run=held(3))
    assert scores(by_format(own, saved=grader, run=own)(student.clear())) == held(3)
    jupyter.run(student.cells)
    assert scores(own(student)) == without(3)


def test_two_kernels(student, jupyter, laptop):
    student.answer(4, "answer_4 = 1").answer(1, "answer_1 = 0.001")
    jupyter.run(student.cells)
    student.solve().answer(1, "answer_1 = 0.002")
    jupyter.run(student.cells[:-1])
    result = laptop(student)
    assert scores(result) == [0, 2, 4, None, 0]
    assert "in another session" in result.verdicts[3].held
    assert [other.answer for other in result.verdicts[3].others] == ["1"]


def test_a_blank_in_another_kernel_outvotes_nothing(assigned, jupyter, laptop):
    student = AtTheDesk(assigned)
    jupyter.run(student.cells)
    jupyter.run(student.solve().cells[:-1])
    assert scores(laptop(student)) == FULL


def test_answers_typed_after_the_first_run_all_and_never_run(assigned, jupyter, grader, laptop):
    student = AtTheDesk(assigned)
    jupyter.run(student.cells)
    result = grader(student.solve())
    assert scores(result) == FULL, reasons(result)
    assert scores(laptop(student)) == held(1, 2, 3, 4)


def test_a_run_all_that_stops_at_an_error(student, jupyter, grader, laptop):
    student.add("1 / 0", "answer-1").answer(4, "answer_4 = 1").answer(2, "answer_2 = ...")
    jupyter.run(student.cells[: student.cells.index(student.cell("heading-2"))])
    result = grader(student)
    assert scores(result) == [1, 0, 4, None, 0]
    assert "in another cell" in reasons(result)
    assert "ZeroDivisionError" not in reasons(result)
    result = laptop(student)
    assert scores(result) == held(2, 3, 4)
    assert "no sandbox" in result.verdicts[3].held


def test_a_better_attempt_that_a_stopped_run_all_wiped(student, jupyter, laptop):
    student.add("x = 1", "show-4").answer(4, "answer_4 = x")
    jupyter.run(student.cells[:-1])
    student.at_end(student.cell("answer-4")["source"]).at_end(f"x = {student.misses()}")
    assert scores(laptop(student)) == held(4)


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        (lambda s: None, ""),
        (lambda s: s.add("x = 2", "show-1"), "x is set in more than one cell"),
        (lambda s: s.add("import absent", "show-1"), "an error in another cell"),
        (lambda s: s.after("show-4").update(outputs=[{"text": "7"}]), "saved output"),
        (lambda s: s.after("show-4").update(outputs=[{"text": "1"}]), ""),
    ],
)
def test_a_wrong_answer_with_cleared_outputs(change, reason, student, grader):
    change(student.add("x = 1\nx", "show-4").answer(4, "answer_4 = x"))
    result = grader(student)
    assert scores(result) == (held(4) if reason else without(4))
    assert reason in result.verdicts[3].held


def test_an_id_corrected_without_showing_the_questions_again(either, jupyter):
    student, grader = either
    jupyter.run(student.cells)
    result = grader(student.typed("s2"))
    assert (result.student, scores(result)) == ("s2", held(1, 2, 3, 4))
    if grader.record.saves_answers:
        assert "s1 and s2" in result.id_doubt
        (other,) = result.verdicts[0].others
        assert (result.verdicts[0].outcome, result.verdicts[0].student) == ("right", "s1")
        assert (other.student, other.prompt) == (
            "s2",
            Student(student.course, "s2").question(1).rsplit("\n\n", 1)[0],
        )


def test_an_id_corrected_half_way_and_then_restart_and_run_all(student, jupyter, laptop):
    jupyter.run(student.cells)
    student.typed("s2").id = "s2"
    jupyter.run(student.answer(1, f"answer_1 = {student.precision()}").cells)
    listed = student.cell("summary")["outputs"][0]["data"]["text/plain"]
    assert "4 of the 4" not in listed
    assert "first gave this answer for the numbers of `s1`" in listed.splitlines()[5]
    result = laptop(student)
    assert [scores(result)[n] for n in (0, 2, 3)] == [1, 4, None]
    assert [(x.student, x.outcome) for x in result.verdicts[3].others] == [("s1", "right")]


def test_another_spelling_of_the_id_is_no_doubt(student, jupyter, laptop):
    jupyter.run(student.add("student_id = 'S1@example.edu'", "answer-2").cells)
    result = laptop(student)
    assert (scores(result), result.id_doubt) == (FULL, "")


def test_with_no_id_the_owners_numbers_count(student, grader):
    student.typed("")
    assert "No student id" in grader(student).problem
    assert scores(grader(student, owner="S1")) == FULL
    assert scores(grader(student.typed("s1"), owner="s2")) == FULL
