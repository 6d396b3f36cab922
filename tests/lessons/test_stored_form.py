"""What the notebooks must look like before anybody runs them."""

import ast
import re

import pytest

import course_eval as ce
from course_eval.widgets.explorer import names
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


@every_lesson
def test_two_sentences_stand_between_the_question_and_a_model_answer(path):
    cells = read(path).cells
    for position, cell in enumerate(cells):
        if "own-words" in tags(cell):
            question, _, model, recap = cells[position - 1 : position + 3]
            assert re.fullmatch(r"## Your answer\n\nIn two sentences: .+\?", question.source)
            assert cell.source == "*Double-click here, and write your two sentences.*"
            assert model.source.startswith("**Model answer.** ") and "reveal" in tags(model)
            assert recap.source.startswith("## Recap")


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
