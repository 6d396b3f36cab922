"""The cases, set for marks."""

import pytest

from course_eval.exercises.variant import Shown
from course_eval.grading import Assignment
from tests.exercises.by_hand.case_studies import by_items, claim, claims
from tests.grading.classroom import Student, page, regrade, run

IDS = ["case-phone-line", "case-help-desk"]


@pytest.mark.slow
def test_a_class_is_marked_on_its_own_tables_and_a_missed_hazard_is_named(tmp_path):
    run(tmp_path, "assign", "hw1", "--exercises", ",".join(IDS))
    released = (tmp_path / "release/hw1/hw1.ipynb").read_text(encoding="utf-8")
    assert "hazard" not in released and "assignment.table(2)" in released

    def worked(student, number, method):
        student.question(number)
        table = student.paper.table(number)
        found = (
            next(claims(IDS[number - 1], table)) if method is None else claim(*next(method(table)))
        )
        return found | {key: float(found[key]) for key in ("lead", "p")}

    sound, naive, copier, idle = (Student(tmp_path, f"s{n}") for n in range(4))
    for number, slip in enumerate((by_items, lambda table: by_items(table.dropna())), start=1):
        for student, answer in [
            (sound, worked(sound, number, None)),
            (naive, worked(naive, number, slip)),
            (copier, worked(sound, number, None)),
        ]:
            student.answer(
                number, f"table = assignment.table({number})\nanswer_{number} = {answer}"
            )
    for student in (sound, naive, copier, idle):
        student.save(tmp_path / "in" / f"{student.id}.ipynb")
    rows = regrade(tmp_path)
    marks = {name: [float(row[id]) for id in IDS] for name, row in rows.items()}
    assert marks["s0"] == [1, 1] and marks["s1"] == marks["s3"] == [0, 0]
    for number in (1, 2):  # one in 40 has the same table, or by chance the same lead
        lead = worked(copier, number, None)["lead"] - worked(sound, number, None)["lead"]
        assert abs(lead) < 0.002 or marks["s2"][number - 1] == 0
    assert "items that come in groups" in page(tmp_path, rows["s1"])


@pytest.mark.slow
def test_all_eight_fit_in_one_notebook_and_none_in_a_quiz(tmp_path):
    assert "8 questions" in run(tmp_path, "assign", "hw1", "--lessons", "cases")
    assert "case-shop" in run(tmp_path, "quiz", "q1", "--exercises", "case-shop", code=1)


def test_a_corrected_id_is_noticed_where_only_the_table_changes():
    paper = Assignment(lambda _, id: Shown("case", "Who is better?", table=f"a\n{id}"), ["claim"])
    claim = {"better": "A", "lead": 0.02, "p": 0.01}
    paper.show(1, "s1")
    paper.confirm(1, claim)
    assert "1 of the 1" in paper.summary({"claim": claim}, ["claim"])
    paper.show(1, "s2")
    assert "for the numbers of `s1`" in paper.summary({"claim": claim}, ["claim"])
