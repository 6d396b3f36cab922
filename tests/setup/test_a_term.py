"""A term of untidy steps by us, an instructor and a student, against a plain model of it."""

import json
import random
import re
import shutil
from pathlib import Path

import pytest

from course_eval.exercises import outline
from course_tools.lab import copy_lessons
from course_tools.saving import keep_copy
from tests.effort import share
from tests.setup.test_own_course import everything, prose, settings, targets

OURS = ["00_a", "01_b", "02_c", "03_d"]
EVERY = [*OURS, "my own"]


def write(path, text):
    path.parent.mkdir(exist_ok=True)
    cells = [{"cell_type": "markdown", "id": "a", "metadata": {}, "source": text}]
    notebook = {"cells": cells, "metadata": {}, "nbformat": 4, "nbformat_minor": 5}
    path.write_text(json.dumps(notebook), encoding="utf-8")


class Term:
    """Each version of a text has a number of its own, by which it can be followed."""

    def __init__(self, command, package, dice):
        self.command, self.package, self.dice = command, package, dice
        self.student, self.count, self.ledger_replaced = Path("../student"), 0, False
        self.listed, self.practice = OURS[:3], ["data.csv"]
        self.ours, self.own, self.changed, self.work, self.sent = {}, {}, set(), {}, {}
        for name in OURS:
            self.ours[name] = self.rewrite(package / f"{name}.ipynb")
        self.own["my own"] = self.rewrite(Path("notebooks/my own.ipynb"))
        Path("data.csv").write_bytes(b"the data")
        self.rearrange()
        self.hand_out()

    def mark(self):
        self.count += 1
        return f"(text {self.count})"

    def rewrite(self, path):
        mark, other = self.mark(), self.dice.choice(OURS)
        write(
            path, f"# {path.stem}\n\n{mark} See [it]({other}.ipynb).\n\nNext: [x]({other}.ipynb)."
        )
        return mark

    def upgrade(self):
        name = self.dice.choice(OURS)
        self.ours[name] = self.rewrite(self.package / f"{name}.ipynb")
        self.changed |= {name} & self.own.keys()

    def edit(self):
        if (name := self.dice.choice(EVERY)) not in self.own:
            self.command("edit", name)
        self.own[name] = self.rewrite(Path(f"notebooks/{name}.ipynb"))

    def rearrange(self):
        self.listed = self.dice.sample(EVERY, self.dice.randint(1, len(EVERY)))
        self.practice = self.dice.choice([[], ["data.csv"]])
        settings(notebooks=self.listed, practice=self.practice)

    def look_at_changes(self):
        done = self.dice.choice([[], sorted(self.changed)[:1]])
        said = self.command("changes", *(f"--done={name}" for name in done))
        self.changed -= set(done)
        assert set(re.findall(r"(\w+) has changed on our side \(", said)) == self.changed
        assert all(f"+{self.ours[name]}" in said for name in self.changed)

    def hand_out(self):
        way = self.dice.choice(["into their folder", "our zip", "a zip of the folder"])
        self.command("handout", self.student if way == "into their folder" else "../class")
        self.sent = {name: (self.ours | self.own)[name] for name in self.listed}
        if way == "our zip":
            shutil.unpack_archive("../class.zip", self.student)
            self.assert_work_is_there()
        elif way == "a zip of the folder":
            shutil.copytree("../class", self.student, dirs_exist_ok=True)
            self.ledger_replaced = True
        if way != "into their folder":  # no student has worked there, so nothing stale stays
            assert sorted(x.stem for x in Path("../class").glob("*.ipynb")) == sorted(self.listed)
            assert (b"the data" in everything(Path("../class"))) == bool(self.practice)
        self.lab()

    def study(self):
        path = self.dice.choice(sorted(self.student.rglob("[!.]*.ipynb")))
        if ".course-eval" not in path.parts:
            write(path, f"{prose(path)}\n\nMy answer {self.mark()}")
            keep_copy(os_path=str(path))
            self.work[path] = path.read_bytes()

    def start_afresh(self):
        path = self.student / f"{self.dice.choice(list(self.sent))}.ipynb"
        aside = path.rename(self.student / f"old {self.mark()}.ipynb")
        self.work[aside] = self.work.pop(path, aside.read_bytes())
        self.lab()
        assert self.sent[path.stem] in prose(path) and "My answer" not in prose(path)

    def lab(self):
        copy_lessons(self.student)
        self.assert_work_is_there()
        for name, mark in self.sent.items():
            own = self.student / f"{name}.ipynb"
            in_doubt = own in self.work or self.ledger_replaced
            newer = self.student.glob(f"newer/{name}.*") if in_doubt else ()
            assert any(mark in prose(path) for path in (own, *newer))
        for path in (*self.student.glob("*.ipynb"), *self.student.glob("newer/*.ipynb")):
            assert all((path.parent / target).is_file() for target in targets(prose(path))), path

    def assert_work_is_there(self):
        assert {path: path.read_bytes() for path in self.work} == self.work


@pytest.mark.parametrize("seed", range(share(quick=1, usual=4, all=40)))
def test_no_work_is_lost_no_link_is_dead_and_each_change_arrives(
    command, tmp_path, monkeypatch, seed
):
    monkeypatch.setattr(outline, "NOTEBOOKS", tmp_path / "package")
    term = Term(command, tmp_path / "package", dice := random.Random(seed))
    steps = [term.upgrade, term.edit, term.rearrange, term.look_at_changes, term.start_afresh]
    steps += [term.hand_out, term.hand_out, term.study, term.study, term.lab]
    for step in dice.choices(steps, k=40):
        step()
    term.hand_out()
    assert all(mark in prose(Path(f"notebooks/{x}.ipynb")) for x, mark in term.own.items())
