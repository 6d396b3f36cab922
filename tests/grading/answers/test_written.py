"""A written answer reaches the marker, wherever it was put."""

import pytest

from tests.grading.answers.desk import AtTheDesk, Grader, scores
from tests.grading.classroom import Student, run

TEXT = "Because <b>most</b> are $x$."
PNG, OTHER_PNG = "iVBORw0KGgoAAAA=", "iVBORw0KGgoBBBB="


@pytest.fixture
def student(assigned):
    return AtTheDesk(assigned).solve()


@pytest.mark.parametrize(
    "write",
    [
        lambda s: s.answer(5, TEXT),
        lambda s: s.answer(5, TEXT).cell("answer-5").update(cell_type="code"),
        lambda s: s.answer(5, TEXT).cells.reverse(),
        lambda s: s.at_end(TEXT, "markdown"),
        lambda s: s.at_end(TEXT, "raw"),
        lambda s: s.at_end(TEXT),
        lambda s: s.cell("heading-5").update(source=f"{s.released('heading-5')}\n\n{TEXT}"),
    ],
)
def test_under_its_heading_it_is_given_as_typed(write, student, laptop):
    write(student)
    result = laptop(student)
    assert (result.verdicts[4].answer, scores(result)[4]) == (TEXT, None)


@pytest.mark.parametrize("place", ["student-id", "answer-1", "answer-5", "hand-in", "summary"])
@pytest.mark.parametrize(
    ("source", "kind"),
    [
        (f"answer_5 = {TEXT!r}", "code"),
        ("answer_5 = 'Imbalance'", "code"),
        (f"print({TEXT!r})", "code"),
        (f"assignment.confirm(5, {TEXT!r})", "code"),
        (f"# {TEXT}", "code"),
        ("print('因为多数类')", "code"),
        (TEXT, "code"),
        (TEXT, "markdown"),
        ("accuracy = high", "markdown"),
        ("Imbalance", "markdown"),
    ],
)
def test_anywhere_else_it_is_never_a_final_zero(place, source, kind, student, laptop):
    result = laptop(student.add(source, place, kind))
    assert scores(result)[4] is None
    assert source in result.verdicts[4].answer


def test_the_box_and_text_at_the_end_are_shown_together_but_not_a_name(student, laptop):
    student.answer(5, "See below.").add(TEXT, "summary", "markdown").add("Ada", kind="markdown")
    assert laptop(student).verdicts[4].answer == f"See below.\n\n{TEXT}"


def test_two_answers_in_one_box(tmp_path):
    run(tmp_path, "assign", "hw1", "--written", "Why?", "--written", "And why not?")
    result = Grader(tmp_path, sandbox=False)(Student(tmp_path, "s1").answer(1, "1. So.\n2. No."))
    assert scores(result) == [None, None]
    assert [verdict.answer for verdict in result.verdicts] == ["1. So.\n2. No."] * 2
    assert "nothing in its own place" in result.verdicts[1].held


def test_code_with_no_words_is_no_written_answer(student, laptop):
    student.at_end("x = 1\n%time x").at_end(student.cell("answer-3")["source"], "markdown")
    student.add("# hits = 50\n# p = hits / 83").add("print('hits', 3)").add("x = (1", "answer-1")
    result = laptop(student)
    assert (result.verdicts[4].outcome, scores(result)[4]) == ("blank", 0)


def test_pasted_pictures_of_the_same_name_are_told_apart(student, laptop):
    link = "![image.png](attachment:image.png)"
    student.answer(5, link).at_end(f"And {link}", "markdown")
    student.cell("answer-5")["attachments"] = {"image.png": {"image/png": PNG}}
    student.after("answer-5")["attachments"] = {"image.png": {"image/png": [OTHER_PNG, "\n"]}}
    verdict = laptop(student).verdicts[4]
    assert [(x.mime, x.base64) for x in verdict.pictures] == [
        ("image/png", PNG),
        ("image/png", OTHER_PNG),
    ]
    one, other = (f"![image.png](attachment:{x.name})" for x in verdict.pictures)
    assert (verdict.answer, one != other) == (f"{one}\n\nAnd {other}", True)
    student.cell("answer-5")["attachments"] = {"image.png": {"image/png": OTHER_PNG}}
    assert laptop(student).verdicts[4].fingerprint != verdict.fingerprint


def test_a_large_picture_that_colab_put_in_the_text(student, laptop):
    large = PNG[:-4] * 300_000
    verdict = laptop(student.answer(5, f"![a](data:image/png;base64,{large})")).verdicts[4]
    assert (verdict.answer, verdict.pictures[0].base64) == ("![a](attachment:picture-1)", large)


@pytest.mark.parametrize("place", ["answer-1", "answer-5"])
def test_a_plot_may_be_the_answer(place, student, laptop):
    plot = {"output_type": "display_data", "data": {"image/png": PNG, "text/plain": "<Figure>"}}
    student.add("plot()", place).after(place)["outputs"] = [plot]
    result = laptop(student)
    assert (scores(result)[4], [x.base64 for x in result.verdicts[4].pictures]) == (None, [PNG])
