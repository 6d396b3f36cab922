"""What the notebooks must look like before anybody runs them."""

import ast
import re

import pytest
from nbformat.v4 import new_code_cell

import course_eval as ce
from course_eval.widgets.explorer import names
from tests.lessons.own_variables import overwritten
from tests.lessons.running import EVERY_NOTEBOOK, LABS, LESSONS, read, sources, tags

every_lesson = pytest.mark.parametrize("path", LESSONS + LABS, ids=lambda path: path.stem)
every_notebook = pytest.mark.parametrize("path", EVERY_NOTEBOOK, ids=lambda path: path.stem)


def test_there_are_twenty_lessons_with_enough_exercises():
    assert [path.name[:2] for path in LESSONS] == [f"{n:02d}" for n in range(20)]
    assert all(len(ce.exercises.catalogue(lesson)) >= 3 for lesson in range(1, 20))


@every_notebook
def test_every_cell_has_been_run_and_none_is_hidden_from_nbval(path):
    notebook = read(path)
    code = [cell for cell in notebook.cells if cell.cell_type == "code"]
    assert [cell.execution_count for cell in code] == list(range(1, len(code) + 1))
    text = path.read_text(encoding="utf-8")
    assert not re.search("nbval|raises-exception|skip-execution", text, re.I)
    assert "widget-view" not in text and "widgets" not in notebook.metadata
    assert not re.search(
        r'"stderr"|"error"|/(tmp|home|root|work|Users)/|site-packages',
        re.sub(r"[A-Za-z0-9+/=]{200,}", "", text),
    )


@every_lesson
def test_the_lesson_sets_its_exercises_and_leaves_them_blank(path):
    asked = re.findall(r'workbook\.get\("([\w-]+)"', sources(path, "code"))
    assert asked == ce.exercises.catalogue(path.stem if path in LABS else int(path.name[:2]))
    assert not re.search('attempt=|version=|student="guest', sources(path, "code"))
    answers = [cell for cell in read(path).cells if "answer" in tags(cell)]
    assert len(answers) == len(asked)
    assert all("Not answered yet" in cell.outputs[0].data["text/plain"] for cell in answers)


@every_notebook
def test_a_typed_prediction_is_asked_for_left_blank_and_shown_later(path):
    cells, typed = read(path).cells, []
    for position, cell in enumerate(cells):
        if "prediction" in tags(cell):
            typed.append(
                re.fullmatch(r'workbook\.predict\("(.+)", \.\.\.\)(  #.*)?', cell.source)[1]
            )
            assert "**Predict:**" in cells[position - 1].source
            assert any(f'outcome("{typed[-1]}"' in later.source for later in cells[position:])
    for call in ("predict", "outcome"):
        assert re.findall(rf'workbook\.{call}\(\s*"(.+?)"', sources(path, "code")) == typed


def test_no_two_predictions_have_one_name():
    code = "\n".join(sources(path, "code") for path in EVERY_NOTEBOOK)
    typed = re.findall(r'workbook\.predict\("(.+?)"', code)
    assert len(typed) == len(set(typed))


@pytest.mark.parametrize("path", LESSONS[1:] + LABS, ids=lambda path: path.stem)
def test_the_student_types_a_prediction_and_two_sentences(path):
    cells = read(path).cells
    assert 1 <= sum("prediction" in tags(cell) for cell in cells) <= (3 if path in LABS else 2)
    (position,) = [at for at, cell in enumerate(cells) if "own-words" in tags(cell)]
    question, own, model, recap = cells[position - 1 : position + 3]
    assert re.fullmatch(r"## Your answer\n\nIn two sentences: .+\?", question.source)
    assert own.source == "*Click here, press Enter, and write your two sentences.*"
    assert model.source.startswith("**Model answer.** ") and "reveal" in tags(model)
    assert recap.source.startswith("## Recap")


@every_lesson
def test_no_later_cell_reads_a_name_that_an_answer_might_assign(path):
    assert overwritten(read(path).cells) == {}


def test_such_a_name_is_found_also_inside_a_function():
    def found(first, last):
        answer = new_code_cell("answer = ...", metadata={"tags": ["answer"]})
        return overwritten(
            [new_code_cell(first), new_code_cell("pass"), answer, new_code_cell(last)]
        )

    assert found("n = 52", "n + 1") == found("n = 52", "n += 1") == {"n": 3}
    assert found("n = 52\ndef school_size(): return n", "school_size()") == {"n": 3}
    assert found("standard_error = 1", "print(standard_error)") == {"standard_error": 3}
    assert found("n = 52", "n = 52\nn + 1") == found("school_size = 52", "school_size") == {}


@pytest.mark.parametrize(("kinds", "limit"), [("markdown", 26_148), ("markdown code", 32_835)])
def test_the_lessons_stay_as_short_as_in_release_1aa95ef(kinds, limit):
    texts = [sources(path, kind) for path in LESSONS for kind in kinds.split()]
    assert sum(len(text.split()) for text in texts) <= limit


@every_notebook
def test_links_lead_somewhere(path):
    links = re.findall(r"\]\(([^)#]+)", sources(path, "markdown"))
    assert links and [link for link in links if not (path.parent / link).is_file()] == []


@pytest.mark.parametrize("path", LESSONS[1:], ids=lambda path: path.stem)
def test_a_lesson_is_reached_from_the_one_before_and_links_to_its_code(path):
    assert f"({path.name})" in sources(LESSONS[LESSONS.index(path) - 1], "markdown")
    assert re.search(r"\(\.\./course_eval/\w+\.py\)", sources(path, "markdown"))


@every_notebook
def test_only_public_names_are_called(path):
    for node in ast.walk(ast.parse(sources(path, "code"))):
        if isinstance(node, ast.ImportFrom):
            assert not node.module.startswith("course_eval")
        if isinstance(node, ast.Attribute):
            assert not node.attr.startswith("_")
            owner = ast.unparse(node.value)
            if re.fullmatch(
                r"ce(\.(plots|exercises|datasets|lectures|baselines|projects))?", owner
            ):
                assert node.attr in (getattr(ce, owner[3:]) if owner[3:] else ce).__all__


def test_every_view_belongs_to_a_lesson():
    code = "\n".join(sources(path, "code") for path in LESSONS)
    assert set(re.findall(r'ce\.explore\(\s*"([\w-]+)"', code)) == set(names())
