"""What later stages rely on: the mistake's name, the fingerprint and the cells."""

import pytest

from course_eval.exercises import Number
from course_tools.assignments import assign
from tests.grading.answers.desk import AtTheDesk, Grader, scores
from tests.grading.classroom import CHOICES, PRECISION, Student, needs_sandbox, run


def fingerprints(result):
    return [verdict.fingerprint for verdict in result.verdicts]


def test_mistakes_are_named_so_that_they_can_be_given_credit(assigned, laptop):
    students = (Student(assigned, f"s{n}").solve() for n in range(99))
    student = next(s for s in students if abs(round(s.precision(), 2) - s.precision()) > 0.003)
    student.answer(1, f"answer_1 = {student.precision():.2f}")
    student.answer(3, PRECISION.replace(' if said else float("nan")', ""))
    number, _, function, *_ = laptop(student).verdicts
    assert number.mistake == "too-few-decimals"
    assert "decimals" in number.summary
    assert function.outcome == "mistake"
    assert function.summary.startswith("Fails only on an edge case")
    assert function.answer.startswith("def my_precision")


def test_a_second_wrong_value_is_passed_on(assigned, laptop):
    student = Student(assigned, "s1").answer(1, "answer_1 = 0.001")
    result = laptop(student.add(f"answer_1 = {student.recall()}", "answer-1"))
    assert (scores(result)[0], result.verdicts[0].mistake) == (0, None)
    assert result.verdicts[0].rival_mistakes == ("transposed",)


def test_a_function_that_prints_its_result_is_told_so(assigned, laptop):
    source = "def my_precision(gold, predicted, positive):\n    print(0.5)"
    assert laptop(Student(assigned, "s1").answer(3, source)).verdicts[2].mistake == "prints-result"


def test_a_fingerprint_changes_with_its_answer_or_its_numbers_alone(assigned, laptop):
    student = Student(assigned, "s1").solve().answer(5, "Because.")
    before = fingerprints(laptop(student))
    student.add("x = 1").add("A note.", "answer-1", "markdown").duplicate("answer-3")
    student.add(f"n = {student.misses()}", "show-4").answer(4, "answer_4 = float(n)  # moved")
    assert fingerprints(laptop(student)) == before
    student = Student(assigned, "s1").solve().answer(5, "Because!").answer(1, "answer_1 = 0.1")
    after = fingerprints(laptop(student.answer(3, PRECISION.replace("said", "picked"))))
    assert [x == y for x, y in zip(before, after, strict=True)] == [False, True, False, True, False]
    other = fingerprints(laptop(student.typed("s2")))
    assert [other[n] == after[n] for n in (0, 2, 3, 4)] == [False, True, False, True]


@needs_sandbox
@pytest.mark.heavy
def test_a_fingerprint_is_the_same_once_the_outputs_are_cleared(assigned, grader):
    saved, cleared = Student(assigned, "s1").solve(), AtTheDesk(assigned).solve()
    assert fingerprints(grader(saved)) == fingerprints(grader(cleared))


def test_held_answers_with_other_code_are_not_marked_as_one(assigned, laptop):
    students = [AtTheDesk(assigned).answer(1, f"answer_1 = {x}") for x in (0.1, 0.2)]
    assert len({fingerprints(laptop(student))[0] for student in students}) == 2


def test_the_cells_are_those_that_define_and_confirm_the_answer(assigned, laptop):
    student = Student(assigned, "s1").add(PRECISION.replace("my_precision", "f")).add("x = 1")
    student.add("assignment.confirm(3, f)", "answer-4")
    result = laptop(student)
    sources = [result.cells[at].source for at in result.verdicts[2].cells]
    assert [source[:6] for source in sources] == ["def f(", "assign"]


@needs_sandbox
@pytest.mark.slow
def test_an_assignment_with_an_install_cell_is_graded_offline(tmp_path):
    run(tmp_path, "assign", "hw1", *CHOICES, "--package", "https://example.invalid/course.whl")
    student = AtTheDesk(tmp_path).solve()
    assert "example.invalid" in student.cell("install-course-eval")["source"]
    result = Grader(tmp_path)(student)
    assert scores(result) == [1, 2, 4, 8, 0]
    assert not [cell.error for cell in result.cells if cell.error]


def test_two_questions_that_share_a_functions_name_are_told_apart(tmp_path):
    (tmp_path / "own.py").write_text(
        "from dataclasses import replace\nfrom course_eval.exercises import registry\n"
        "QUESTIONS = [replace(registry.versions('write-precision')[1], id='again')]",
        encoding="utf-8",
    )
    run(tmp_path, "assign", "hw1", "--exercises", "write-precision", "--questions", "own.py")
    laptop = Grader(tmp_path)
    assert scores(laptop(Student(tmp_path, "s1").answer(1, PRECISION))) == [1, 0]
    assert scores(laptop(Student(tmp_path, "s1").answer(2, PRECISION))) == [0, 1]


def test_a_question_that_fails_on_one_answer_holds_that_answer_alone(assigned, monkeypatch):
    monkeypatch.setattr(Number, "judge", lambda *_: 1 / 0)
    result = Grader(assigned, sandbox=False)(Student(assigned, "s1").solve())
    assert scores(result) == [None, 2, 4, None, 0]
    assert "could not be judged (ZeroDivisionError" in result.verdicts[0].held


@pytest.mark.slow
def test_one_claim_on_two_tables_with_the_same_wording_is_two_answers(tmp_path, monkeypatch):
    monkeypatch.setattr(assign, "new_secret", lambda: "5ec2e7" * 5 + "00")
    run(tmp_path, "assign", "hw1", "--exercises", "case-phone-line")
    laptop, by_prompt = Grader(tmp_path, sandbox=False), {}
    for id in (f"s{n}" for n in range(200)):
        shown = laptop.keys.asked(laptop.record.items[0], id).shown
        by_prompt.setdefault(shown.prompt, {})[shown.table] = id
    ids = max(by_prompt.values(), key=len).values()
    claim = "answer_1 = {'better': 'A', 'lead': 0.01, 'p': 0.5}"
    found = {fingerprints(laptop(Student(tmp_path, id).answer(1, claim)))[0] for id in ids}
    assert len(found) == len(ids) > 1


def test_an_id_too_long_to_parse_stops_nobody(assigned, laptop):
    student = AtTheDesk(assigned).add("student_id = " + "1+" * 20_000 + "1")
    assert laptop(student).student == "s1"
