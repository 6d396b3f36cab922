"""Finding exercises, keeping track of them, and adding one's own."""

import ast
import json
import re
from dataclasses import replace
from importlib import import_module
from pathlib import Path

import pytest

import course_eval as ce
from course_eval import exercises
from course_eval.exercises import Mistake, registry

DOCS = Path(__file__).resolve().parents[2] / "docs"
EXAMPLE = DOCS / "examples" / "own_questions.py"


def test_progress_keeps_the_best_attempt():
    workbook = exercises.Workbook(student="s1", lesson=2)
    first, second, third, _ = exercises.catalogue(2)
    workbook.get(first).check(workbook.get(first).answer)
    workbook.get(first, attempt=1).check(-1)
    workbook.get(second).check(-1)
    workbook.get(third).solution()
    workbook.get(third).check(workbook.get(third).answer)
    assert "2 of 4 solved" in workbook.progress()
    states = re.findall(r": \*(.*?)\*", workbook.progress())
    assert states == ["solved", "tried", "solved with the solution", "not yet answered"]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"id": "spam-precison"}, "Did you mean 'spam-precision'"),
        ({"student": " "}, "id is empty"),
        ({"student": ...}, "text in quotes"),
        ({"attempt": -1}, "negative"),
        ({"version": 99}, "no version 99"),
        ({"file": "nowhere.py"}, "not a Python file"),
    ],
)
def test_refusals(options, message):
    with pytest.raises((ValueError, TypeError), match=message):
        exercises.get(**{"id": "spam-precision", "student": "s1"} | options)


def test_ids_are_unique():
    keys = [(q.id, q.version) for questions in registry.by_lesson().values() for q in questions]
    assert len(keys) == len(set(keys))


def test_the_manuals_own_question_works():
    assert EXAMPLE.read_text(encoding="utf-8") in (DOCS / "questions.md").read_text(
        encoding="utf-8"
    )
    for student in range(100):
        task = exercises.get("specificity", student=student, file=EXAMPLE)
        n, healthy, alarms = map(int, re.findall(r"\d+", repr(task))[:3])
        assert task.check(round(1 - alarms / healthy, 3)).correct
        assert task.check((healthy - alarms) / n).mistake == "divided-by-everyone"


def test_an_edit_to_an_own_question_shows_at_once(tmp_path):
    workbook, own = exercises.Workbook(lesson="mine"), tmp_path / "mine.py"
    for word in ("people", "humans"):
        own.write_bytes(EXAMPLE.read_bytes().replace(b"people", word.encode()))
        assert word in repr(workbook.get("specificity", file=own))
    assert list(tmp_path.iterdir()) == [own]


def test_a_new_version_has_new_numbers_unless_it_only_corrects_the_key():
    (first,) = registry.read_file(EXAMPLE)
    known = {1: first, 2: replace(first, version=2), 3: replace(first, version=3, corrects=1)}
    one, two, three = (registry.variant(known, version, "s1", 0).inputs for version in known)
    assert one == three != two


def test_a_mistake_that_equals_the_answer_is_refused():
    (question,) = registry.read_file(EXAMPLE)
    question = replace(question, mistakes=[Mistake("same", question.answer, "")])
    with pytest.raises(ValueError, match="never all gave finite and clearly different results"):
        registry.variant({1: question}, 1, "s1", 0)


def test_lesson_04_scores_a_rule_as_the_checker_reads_it(capsys):
    cells = json.loads((DOCS.parent / "notebooks" / "04_spam.ipynb").read_bytes())["cells"]
    (source,) = [x for cell in cells if "def try_rule" in (x := "".join(cell["source"]))]
    names = {"ce": ce, "all_emails": ce.datasets.spam()}
    exec(source, names)
    task, printed = exercises.get("perfect-precision", student="s1"), set()
    for yes, no in [(True, False), ("spam", "ham"), (1, None)]:

        def rule(words, yes=yes, no=no):
            return yes if task.answer(words) else no

        capsys.readouterr()
        names["try_rule"](rule)
        printed.add(capsys.readouterr().out)
        assert task.check(rule).correct
    assert len(printed) == 1


@pytest.mark.parametrize("package", [ce, exercises])
def test_editors_are_told_of_just_the_names_that_load_when_used(package):
    tree = ast.parse(Path(package.__file__).read_bytes())
    (typed,) = [node for node in tree.body if isinstance(node, ast.If)]
    homes = {name.name: line.module for line in typed.body for name in line.names}
    assert sorted(homes) == dir(package)
    assert all(getattr(package, x) is getattr(import_module(homes[x]), x) for x in homes)
