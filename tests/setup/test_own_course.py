"""An instructor's course of our real notebooks, from course.toml to the student's folder."""

import json
import random
import re
import shutil
import unicodedata
import zipfile
from io import BytesIO
from pathlib import Path
from unittest.mock import MagicMock
from urllib.parse import unquote

import nbformat
import pytest
from markdown_it import MarkdownIt
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

import course_eval as ce
from course_eval.bundle import NOTEBOOKS
from course_eval.exercises import outline
from course_tools.course import notebooks
from course_tools.lab import copy_lessons, launch
from course_tools.student_copy import read_lesson
from tests.effort import share

OUT = Path("../class")
QUESTIONS = NOTEBOOKS.parent / "docs" / "examples" / "own_questions.py"
ASKS = 'toxic = workbook.get("specificity", file="toxic.py")\ntoxic'


def settings(**keys):
    text = "".join(f"{key} = {json.dumps(value)}\n" for key, value in keys.items())
    Path("course.toml").write_text(text, encoding="utf-8")


def own(name, *cells, **metadata):
    Path("notebooks").mkdir(exist_ok=True)
    cells = [new_markdown_cell(f"# {name}"), *cells]
    nbformat.write(new_notebook(cells=cells, metadata=metadata), f"notebooks/{name}.ipynb")


def prose(path):
    cells = json.loads(path.read_bytes())["cells"]
    return "\n\n".join("".join(x["source"]) for x in cells if x["cell_type"] == "markdown")


def targets(text):
    """The files that Markdown links to, by another parser than the product's."""
    inline = [x for token in MarkdownIt().enable("table").parse(text) for x in token.children or ()]
    found = filter(None, (token.attrGet("href") or token.attrGet("src") for token in inline))
    return [unquote(x.partition("#")[0]) for x in found if not re.match(r"\w+:|#", x)]


def everything(path):
    """The names and bytes of all the files in a folder or a zip, and in the zips within it."""
    if path.is_dir():
        return b"".join(x.name.encode() + everything(x) for x in path.iterdir())
    content = path.read_bytes()
    return everything(zipfile.Path(BytesIO(content))) if content.startswith(b"PK") else content


@pytest.mark.parametrize("seed", range(share(quick=1, usual=3, all=25)))
def test_any_choice_of_notebooks_has_its_own_map_and_next_and_no_dead_link(command, seed):
    dice, ours = random.Random(seed), outline.our_notebooks()
    own("my notes")
    names = dice.sample([*ours[1:], "my notes"], dice.choice([2, 5, len(ours) - 1]))
    names.insert(0, ours[0])
    settings(title="R&D <b> $1", notebooks=names)
    command("handout", OUT)
    assert copy_lessons(OUT) == []
    assert sorted(path.stem for path in OUT.glob("*.ipynb")) == sorted(names)
    steps = [f"{name}.ipynb" for name in names if name != "glossary"]
    for path in OUT.glob("*.ipynb"):
        nbformat.validate(nbformat.read(path, 4))
        text = prose(path)
        assert [x for x in targets(text) if not (OUT / x).is_file()] == []
        if path.name in steps:
            led_to = targets("\n".join(re.findall(r"Next:.*", text)))
            assert led_to == steps[steps.index(path.name) + 1 :][:1]
    rows = re.findall(r"^\|.*", prose(OUT / steps[0]), re.MULTILINE)
    assert targets("\n".join(rows)) == [f"{name}.ipynb" for name in names]
    assert "R&amp;D &lt;b&gt; $1" in re.sub(
        "</?span>", "", MarkdownIt().render(prose(OUT / steps[0]))
    )


def test_an_absent_lesson_is_said_to_be_elsewhere_and_a_present_one_keeps_its_link(command):
    text = "See [lesson 02](02_confusion_matrix.ipynb), [lesson 05](05_f_beta.ipynb) and lesson 07."
    own("mine", new_markdown_cell(f"{text} `lesson 07` [The exam](exam.ipynb)."))
    own("exam")
    settings(notebooks=["mine", "05_f_beta.ipynb"])
    command("handout", OUT)
    assert (
        "See lesson 02 of the full course, [lesson 05](05_f_beta.ipynb) and lesson 07 of the full "
        "course. `lesson 07` The exam."
    ) in prose(OUT / "mine.ipynb")


def test_with_only_a_title_or_no_file_the_notebooks_are_those_that_lab_gives(command):
    copy_lessons(plain := Path("../plain"))
    for folder in (Path("../no file"), Path("../titled")):
        command("handout", folder)
        for path in plain.glob("*.ipynb"):
            assert (folder / path.name).read_bytes() == path.read_bytes()
        settings(title="Mine")
    own("extra")
    command("handout", OUT)
    assert "extra.ipynb" in targets(prose(OUT / "00_start_here.ipynb"))
    assert "whole-course" in (OUT / "00_start_here.ipynb").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("names", "asking"),
    [
        (["reading", "05_f_beta", "06_macro_micro"], ["05_f_beta"]),
        (["cases", "lab_b"], ["cases", "lab_b"]),
        (["lab_b", "05_f_beta"], ["lab_b"]),
        (["00_start_here", "05_f_beta"], ["00_start_here"]),
    ],
)
def test_the_first_notebook_with_exercises_takes_an_id_and_its_correction(
    command, monkeypatch, names, asking
):
    own("reading")
    settings(notebooks=names)
    command("handout", OUT)
    monkeypatch.delenv("COURSE_EVAL_PROGRESS")
    monkeypatch.chdir(OUT)
    books = {name: nbformat.read(f"{name}.ipynb", 4) for name in names}
    cells = [(name, x.source) for name in names for x in books[name].cells if x.cell_type == "code"]
    assert [name for name, code in cells if 'student_id = ""' in code] == asking
    nbformat.validate(books[asking[0]])
    opening = [code for name, code in cells if name == asking[0] and "Workbook(" in code]
    for id in ("s1O2", "s102"):
        exec("\n".join(opening).replace('= ""', f'= "{id}"'), typed := {})
        own_numbers = ce.exercises.get("first-score", student=id).variant.shown
        for workbook in (typed["workbook"], ce.exercises.Workbook(lesson=6)):
            assert workbook.get("first-score").variant.shown == own_numbers
    ours = [outline.our_notebook(x).read_bytes() for x in names if x != "reading"]
    lessons = [each.lesson for each in outline.here().chapters() if each.name != "reading"]
    assert lessons == [outline.chapter("", json.loads(x)).lesson for x in ours]


def test_a_notebook_taken_back_from_a_students_folder_asks_for_the_id_once(command):
    settings(notebooks=["05_f_beta"])
    command("handout", OUT)
    text = (OUT / "05_f_beta.ipynb").read_text(encoding="utf-8")
    Path("notebooks").mkdir()
    typed = text.replace('student_id = \\"\\"', 'student_id = \\"teacher7\\"')
    Path("notebooks/05_f_beta.ipynb").write_text(typed, encoding="utf-8")
    code = [cell["source"] for cell in notebooks(outline.read(Path()))["05_f_beta"]["cells"]]
    assert "teacher7" in typed
    assert [x.count('student_id = ""') for x in code if "student_id" in x] == [1]


def test_progress_counts_just_this_course_with_its_own_questions(command, monkeypatch):
    shutil.copy(QUESTIONS, "toxic.py")
    command("edit", "5")
    lesson = nbformat.read("notebooks/05_f_beta.ipynb", 4)
    kept = [cell for cell in lesson.cells if "which-beta" not in cell.source]
    lesson.cells = [*kept, new_code_cell(ASKS)]
    nbformat.write(lesson, "notebooks/05_f_beta.ipynb")
    own("reading")
    settings(notebooks=["00_start_here", "reading", "05_f_beta"], practice=["toxic.py"])
    command("handout", OUT)
    monkeypatch.delenv("COURSE_EVAL_PROGRESS")
    monkeypatch.chdir(OUT)
    start = ce.exercises.Workbook(lesson=0, edition=2, student="s1")
    (task := start.get("first-score")).check(task.answer)
    assert "[reading](reading.ipynb), or [05 " in start.progress()
    task = ce.exercises.Workbook(lesson=5).get("specificity", file="toxic.py")
    assert task.check(task.answer).correct
    size = len(ce.exercises.catalogue(5))
    shown = str(start.progress())
    assert f"for `s1`: 2 of {size + 1} solved" in shown
    rows = re.findall(r"\((\w+)\.ipynb\) \| (\d+) of (\d+)", shown)
    assert rows == [("00_start_here", "1", "1"), ("05_f_beta", "1", str(size))]


def test_progress_in_a_newer_version_counts_its_own_exercises(command, monkeypatch):
    start = new_code_cell('workbook = ce.exercises.Workbook(lesson="mine")')
    settings(notebooks=["mine"])
    for id in ("first-score", "which-beta"):
        own("mine", start, new_code_cell(f'workbook.get("{id}")'))
        command("handout", OUT)
        with (OUT / "mine.ipynb").open("a", encoding="utf-8") as saved:
            saved.write("\n")
    for folder, id in ((OUT, "first-score"), ("newer", "which-beta")):
        monkeypatch.chdir(folder)
        (workbook := ce.exercises.Workbook(lesson="mine")).get(id)
        assert workbook.progress().startswith("**0 of 1 solved**")


def test_each_part_of_a_split_lesson_lists_its_own_exercises(command):
    start = new_code_cell("workbook = ce.exercises.Workbook(lesson=5)")
    parts = {"5a": ["f1-from-a-story", "which-beta"], "5b": ["write-f-beta"]}
    for name, ids in parts.items():
        own(name, start, *(new_code_cell(f'workbook.get("{id}")') for id in ids))
    settings(notebooks=list(parts))
    for ids in parts.values():
        workbook = ce.exercises.Workbook(lesson=5)
        for id in ids:
            workbook.get(id)
        assert workbook.progress().startswith(f"**0 of {len(ids)} solved**")


def test_a_lost_practice_file_is_named_and_lab_puts_it_back(command, monkeypatch):
    shutil.copy(QUESTIONS, "toxic.py")
    settings(notebooks=["lab_a"], practice=["toxic.py"])
    command("handout", OUT)
    monkeypatch.chdir(OUT)
    Path("toxic.py").unlink()
    with pytest.raises(ValueError, match=r"toxic\.py is missing"):
        ce.exercises.Review()
    copy_lessons(Path())
    assert "nothing to review" in repr(ce.exercises.Review())


@pytest.mark.parametrize("filled", [1, 100])
def test_whatever_was_typed_in_our_notebooks_goes_out_blank(command, filled):
    Path("notebooks").mkdir()
    settings()
    for name in outline.our_notebooks():
        notebook = json.loads(outline.our_notebook(name).read_bytes())
        for cell in notebook["cells"]:
            text = "".join(cell["source"])
            if cell["cell_type"] == "code":
                text = re.sub(r"(?m)^([^#\n]*?[ (])\.\.\.", r"\1PRIVATE", text, count=filled)
            elif "own-words" in cell["metadata"].get("tags", []):
                text += " PRIVATE"
            cell["source"] = text.replace('student_id = ""', "student_id = 7654321")
        Path(f"notebooks/{name}.ipynb").write_text(json.dumps(notebook), encoding="utf-8")
    for name, sent in notebooks(outline.read(Path())).items():
        ours = read_lesson(outline.our_notebook(name))
        assert [x["source"] for x in sent["cells"]] == [x["source"] for x in ours["cells"]]


def test_a_notebook_as_other_editors_save_it_keeps_its_name_title_and_links(command):
    text = (
        "#Toxicité\n\n![](<my plot.png>) $E[X](1 - p)$ $a[i](j)$, $5 [here](<é 1.ipynb>) $9, "
        '[gone][1] <a href="03_full_stops.ipynb">gone</a>\n\n[1]: 03_full_stops.ipynb'
    )
    own("lab_a")
    cells = [{"cell_type": "markdown", "metadata": {"id": "Xy"}, "source": [text]}]
    colab = {"nbformat": 4, "nbformat_minor": 0, "metadata": {"colab": {}}, "cells": cells}
    Path(unicodedata.normalize("NFD", "notebooks/é 1.ipynb")).write_bytes(
        json.dumps(colab).encode()
    )
    Path("notebooks/my plot.png").write_bytes(b"a picture")
    settings(notebooks=["lab_a", "notebooks/é 1.ipynb"], practice=["notebooks/my plot.png"])
    command("handout", OUT)
    assert "Next: [Toxicité](%C3%A9%201.ipynb)" in prose(OUT / "lab_a.ipynb")
    sent = prose(OUT / "é 1.ipynb")
    assert "$a[i](j)$" in sent and "03_full_stops" not in sent
    assert {"my plot.png", "é 1.ipynb"} <= set(targets(sent))


def test_a_comment_in_code_is_kept_and_a_picture_of_ours_is_copied(command):
    code = "`<!-- a -->`\n\n```html\n<p>\n\n<!-- b -->\n```"
    own("mine", new_markdown_cell(f"{code}\n\n![The lesson](../docs/lesson.png)"))
    settings(notebooks=["mine"])
    command("handout", OUT)
    assert code in prose(OUT / "mine.ipynb")
    (picture,) = targets(prose(OUT / "mine.ipynb"))
    assert (OUT / picture).read_bytes() == (NOTEBOOKS.parent / "docs" / "lesson.png").read_bytes()


def test_nothing_private_goes_out(command):
    shutil.copy(QUESTIONS, "toxic.py")
    ran = {"outputs": [new_output("stream", text="PRIVATE")], "metadata": {"note": "PRIVATE"}}
    own(
        "mine",
        new_code_cell("1", **ran),
        new_code_cell("PRIVATE", metadata={"tags": ["Solution"]}),
        new_code_cell("def f():\n    ### BEGIN SOLUTION\n    PRIVATE\n    ### END SOLUTION\nf"),
        new_markdown_cell("Hi <!-- PRIVATE -->", attachments={"a.png": {"image/png": "PRIVATE"}}),
        new_markdown_cell("A stray ` tick\n\n<!-- PRIVATE -->\n\nand `code`"),
        new_markdown_cell('![a](a%20b.png "A") <img src="./a b.png"> [q](../toxic.py)'),
        widgets={"state": "PRIVATE"},
    )
    for name in ("00_start_here", "05_f_beta"):
        command("edit", name)
        text = (path := Path(f"notebooks/{name}.ipynb")).read_text(encoding="utf-8")
        text = text.replace("answer = ...", "answer = 'PRIVATE'").replace("return ...", "PRIVATE")
        text = text.replace(r"student_id = \"\"", r"student_id = \"PRIVATE\"")
        assert "PRIVATE" in text
        path.write_text(text, encoding="utf-8")
    for name in ("exam.py", "notebooks/key.csv", "notebooks/.ipynb_checkpoints/mine.ipynb"):
        Path(name).parent.mkdir(exist_ok=True)
        Path(name).write_bytes(b"PRIVATE")
    Path("notebooks/a b.png").write_bytes(b"a picture")
    own("PRIVATE")
    names = ["00_start_here", "05_f_beta", "mine"]
    settings(notebooks=names, practice=["toxic.py", "notebooks/a b.png"])
    with Path("course.toml").open("a", encoding="utf-8") as file:
        file.write("# PRIVATE\n")
    command("handout", OUT)
    for sent in (everything(OUT), everything(OUT.with_suffix(".zip"))):
        assert b"PRIVATE" not in sent and b"a picture" in sent
    assert targets(prose(OUT / "mine.ipynb")) == ["a b.png", "toxic.py"]
    assert 'src="a%20b.png"' in prose(OUT / "mine.ipynb")
    assert "def f():\n    ...\nf" in [x.source for x in nbformat.read(OUT / "mine.ipynb", 4).cells]


@pytest.mark.parametrize(
    ("cell", "cause"),
    [
        (new_markdown_cell("[key](../exam.py)"), 'add "exam.py" to practice'),
        (new_markdown_cell('<img src="plot.png">'), 'add "notebooks/plot.png" to practice'),
        (new_code_cell(ASKS.replace("toxic.py", "exam.py")), "exam.py, which is not listed"),
        (new_code_cell(ASKS.replace("specificity", "specifity")), "Did you mean 'specificity'"),
        (new_code_cell('workbook.get("specificity")'), "file="),
        (new_markdown_cell("![](<my plot.png>)"), 'add "notebooks/my plot.png" to practice'),
        (new_markdown_cell("[key][1]\n\n[1]: key.pdf"), 'add "notebooks/key.pdf" to practice'),
        (new_code_cell('workbook.predict("a", 0.9)  # ...'), "would give an answer away"),
        (new_code_cell("answer = 0.9\ntoxic.check(answer)"), "would give an answer away"),
    ],
)
def test_a_notebook_that_would_leak_or_fail_is_refused_and_nothing_is_written(command, cell, cause):
    for name in ("toxic.py", "exam.py"):
        shutil.copy(QUESTIONS, name)
    own("mine", cell)
    settings(notebooks=["mine"], practice=["toxic.py"])
    assert cause in command("handout", OUT, code=1)
    assert [path.name for path in Path("..").iterdir()] == ["teacher"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('# notebook\n\nnotebook = ["review"]', "line 3: there is no key 'notebook'. Did you mean"),
        ('notebooks = [\n# "05",\n"review",\n"05",\n]', "line 4: there is no notebook '05'"),
        ('notebooks = ["5"]', "Did you mean '05_f_beta'?"),
        ('title = "a"\r\npractice = [\r\n  "toxc.py"]', "line 3: there is no file 'toxc.py'"),
        ('\npractice = ["../x.py"]', "line 2: '../x.py' must be inside"),
        ('\npractice = "x.py"', "line 2: practice must be a list"),
        ('notebooks = ["review", "review.ipynb"]', "line 1: 'review' is listed twice"),
        ("\n\nnotebooks = []", "line 3: list a notebook"),
        ("\ntitle = 348", "line 2: the title must be text"),
        ('\n[course]\ntitle = "a"', "line 2: there is no key 'course'"),
        ("\ntitle = “a”", "line 2"),
    ],
)
def test_a_fault_in_the_settings_is_refused_with_its_line(command, text, cause):
    Path("course.toml").write_bytes(text.encode("utf-8-sig"))
    assert cause in command("handout", OUT, code=1)
    assert not OUT.exists()


@pytest.mark.parametrize(
    "folder", [".", "..", "notebooks", "course.toml", "a.zip", "backup", "quizzes"]
)
def test_a_handout_never_lands_on_the_instructors_files(command, folder):
    own("mine")
    settings()
    with zipfile.ZipFile("backup.zip", "w") as archive:
        archive.writestr("marks.csv", "1")
    before = everything(Path(".."))
    command("handout", folder, code=1)
    assert everything(Path("..")) == before


def test_edit_never_replaces_the_instructors_copy(command):
    command("edit", "05_f_beta.ipynb")
    Path("notebooks/05_f_beta.ipynb").write_bytes(b"mine")
    assert "already" in command("edit", "5", code=1)
    assert Path("notebooks/05_f_beta.ipynb").read_bytes() == b"mine"
    assert "does not name one" in command("edit", "project", code=1)


def test_lab_opens_the_course_of_the_current_folder_and_adds_nothing(command, monkeypatch):
    monkeypatch.setattr("subprocess.Popen", started := MagicMock())
    monkeypatch.setattr("signal.signal", MagicMock())
    own("my notes")
    settings(notebooks=["my notes"])
    command("handout", OUT)
    for folder, start in ((Path(), "notebooks"), (OUT, "my%20notes.ipynb")):
        monkeypatch.chdir(folder)
        before = sorted(Path().rglob("*"))
        launch(None, [])
        assert f"--LabApp.default_url=/lab/tree/{start}" in started.call_args.args[0]
        assert started.call_args.kwargs["cwd"] == Path() and sorted(Path().rglob("*")) == before
