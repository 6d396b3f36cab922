"""Which of the markers' rows count: in single cases, and in random histories against a model."""

import random
import re
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from course_tools.grading.marks import hand_mark
from course_tools.grading.marks.credit import Credit
from course_tools.grading.marks.hand_mark import HandMark
from tests import effort
from tests.grading.classroom import save_csv
from tests.grading.judged_class import JudgedClass, essay, number

A, B = essay("Because."), essay("On second thoughts.")
AWKWARD = "\"',;|\t\n\r\0 =-#a1é{["


@pytest.fixture
def room(tmp_path):
    room = JudgedClass(tmp_path)
    room.hand_in("s1", A)
    room.hand_in("s2", A, "slip")
    assert room.grade() == {"s1": [None, 4], "s2": [None, 1]}
    return room


def sheet(room, name, *rows):
    """Each row is a verdict, a mark and perhaps a comment."""
    lines = [[v.item.id, mark, "".join(rest), f"a{v.fingerprint}"] for v, mark, *rest in rows]
    return save_csv(room.tables / name, [["question", "mark", "comment", "code"], *lines])


def test_equal_answers_share_a_row_and_a_row_that_names_a_student_beats_it(room):
    sheet(room, "ana.csv", (A, "4,5", "Good."))
    assert room.grade() == {"s1": [4.5, 4], "s2": [4.5, 1]}
    room.on_page(0, student="s1", extra="1", comment="And brief.")
    room.on_page(0, student="s2", mark="0", comment="Copied.")
    assert room.grade() == {"s1": [5.5, 4], "s2": [0, 1]}
    assert [room.marks[s][0].comment for s in ("s1", "s2")] == ["Good.\n\nAnd brief.", "Copied."]


def test_a_later_row_for_a_new_answer_does_not_take_the_old_answers_mark(room):
    room.hand_in("s1", B)
    rows = [
        ["Why", "s1", "5", "", f"a{A.fingerprint}"],
        ["Why", "s1", "", "Hm.", f"a{B.fingerprint}"],
    ]
    save_csv(room.tables / "own.csv", [["question", "student", "mark", "comment", "code"], *rows])
    assert room.grade()["s1"][0] is None


def test_marks_that_disagree_are_held_until_the_page_settles_them(room):
    sheet(room, "ana.csv", (A, "4"))
    sheet(room, "ben.csv", (A, "4.0"))
    assert room.grade()["s1"][0] == 4
    sheet(room, "ben.csv", (A, "2"))
    assert room.grade()["s1"][0] is None
    assert "ana.csv gave it 4 and ben.csv gave it 2" in room.marks["s1"][0].waiting
    assert room.on_page(0, answer=A, comment="Hmm.")["waits"]
    room.on_page(0, answer=A, mark="3")
    (room.tables / "ben.csv").rename(room.tables / "ben (final).csv")
    sheet(room, "ana.csv", (A, "4", "A later comment."))
    assert room.grade()["s1"][0] == 3
    sheet(room, "ana.csv", (A, "5"))
    assert room.grade()["s1"][0] is None


def test_two_markers_on_the_page_can_each_overrule_the_other(room):
    for marker, mark in [("ana", "1"), ("ben", "2"), ("ana", "1"), ("ben", "3")]:
        room.on_page(0, answer=A, marker=marker, mark=mark)
        room.on_page(1, student="s1", marker=marker, mark=mark)
        assert room.grade()["s1"] == [int(mark)] * 2
    room.on_page(1, student="s1", marker="ana", mark="")
    assert room.grade()["s1"] == [3, 4]


@pytest.mark.parametrize("typed", ["50", "-1", "four", "4/5", "80%", "nan", "2027-05-04", "4 5"])
def test_a_mistyped_mark_holds_its_answer_and_says_where(room, typed):
    sheet(room, "ana.csv", (A, typed))
    assert room.grade()["s1"] == [None, 4]
    assert (
        f"in ana.csv, the mark {typed!r} is not a number from 0 to 5" in room.marks["s1"][0].waiting
    )
    assert room.on_page(1, student="s1", mark=typed)["problem"]
    assert room.grade()["s1"] == [None, None]


@pytest.mark.parametrize("comment", ["=1+1", "'=1", "- a\n- b", "'tis", 'a;b\t"c",', "é ✓ 日本"])
def test_a_comment_comes_back_as_typed_and_is_no_formula(room, comment):
    room.on_page(0, answer=A, mark="1", comment=comment)
    (room.folder.records / "hand-marks.json").unlink()
    room.grade()
    assert room.marks["s1"][0].comment == comment
    assert ",=" not in (room.tables / "page-lee.csv").read_text(encoding="utf-8")


@settings(max_examples=effort.share(quick=20, usual=60, all=2000), deadline=None, derandomize=True)
@given(st.lists(st.text(st.sampled_from(AWKWARD) | st.characters(codec="utf-8")), min_size=1))
def test_no_comment_can_spoil_the_pages_table(tmp_path_factory, comments):
    path = tmp_path_factory.getbasetemp() / "comments.csv"
    rows = [HandMark("t", "q", f"a{n:024}", "", "4,5", "", x) for n, x in enumerate(comments)]
    hand_mark.save(path, rows)
    found, strays = hand_mark.read(path, "t")
    assert ([replace(x, comment="") for x in found], strays) == (
        [replace(x, comment="") for x in rows],
        [],
    )
    for row, typed in zip(found, comments, strict=True):
        assert re.findall("[!-~]", row.comment) == re.findall("[!-~]", typed)


def test_a_lost_table_still_counts_and_is_named_but_a_renamed_one_is_not_lost(room):
    path = sheet(room, "ana.csv", (A, "4"))
    room.grade()
    path = path.rename(path.with_name("ana (1).csv"))
    assert (room.grade()["s1"][0], room.last.notes) == (4, [])
    path.write_bytes(b"PK\x03\x04 cut short")
    with pytest.raises(ValueError, match=r"ana \(1\)\.csv.*move it out of marks/hw1"):
        room.grade()
    path.unlink()
    assert room.grade()["s1"][0] == 4
    assert "'ana (1).csv' is gone" in " ".join(room.last.notes)


def test_an_override_that_is_lost_with_its_copy_holds_the_answer(room):
    room.on_page(1, student="s2", mark="4")
    room.grade()
    (room.tables / "page-lee.csv").unlink()
    (room.folder.records / "hand-marks.json").write_bytes(b"[[")
    for _ in range(2):
        assert room.grade()["s2"][1] is None
        assert "which no table has now" in room.marks["s2"][1].waiting
    room.on_page(1, student="s2")
    assert room.grade()["s2"][1] == 1


def test_files_that_are_no_tables_and_marks_for_no_answer_are_named(room):
    sheet(room, "other.csv", (B, "1"))
    save_csv(room.tables / "cut.csv", [["question", "mark", "code"], ["Why", "4", "a12"]])
    for name in ("ana.numbers", ".DS_Store", "~$ana.xlsx", ".~lock.ana.xlsx#"):
        (room.tables / name).write_bytes(b"\0")
    room.grade()
    first, second, third = room.last.notes
    assert "ana.numbers was not read" in first
    assert "cut.csv, line 2 was left out" in second
    assert "No mark in 'other.csv'" in third


def test_an_override_follows_a_corrected_id_and_does_not_pass_to_a_copy(room):
    room.on_page(1, student="s2", mark="3")
    room.grade()
    content = room.work["s2.ipynb"][0].upload.content
    for file in ("copy.ipynb", "s2.ipynb"):
        room.hand_in("s2", A, "slip", file=file, content=content, doubts=["Two files."])
    assert [room.grade()[name][1] for name in ("s2", "copy")] == [3, 1]
    room.on_page(1, student="copy.ipynb", mark="0", comment="Copied.")
    room.hand_in("s002", A, "slip", file="s2.ipynb", content=content)
    room.hand_in("s3", A, "slip", file="copy.ipynb", content=content)
    assert [room.grade()[name][1] for name in ("s2", "copy")] == [3, 0]
    del room.work["s2.ipynb"]
    room.grade()
    assert room.last.gone == ["s002"]
    room.hand_in("s002", B, "slip", file="late.ipynb")
    assert room.grade()["late"][1] == 3


def test_only_a_new_notebook_or_a_corrected_key_lowers_a_right_answer_without_a_hold(room):
    first = room.work["s1.ipynb"][0].upload.content
    room.hand_in("s1", A, "wrong", content=first)
    assert [room.grade()["s1"][1] for _ in range(2)] == [None, None]
    room.corrections["sum"] = 2
    assert room.grade()["s1"][1] == 0
    room.hand_in("s1", A, "right")
    room.grade()
    room.hand_in("s1", A, "wrong")
    assert room.grade()["s1"][1] == 0


def test_two_wrong_values_are_held_only_if_their_credit_differs(room):
    room.hand_in("s1", A, replace(number("wrong"), rival_mistakes=("slip",)))
    assert (room.grade(Credit())["s1"][1], room.grade()["s1"][1]) == (0, None)


def test_a_mark_for_a_held_answer_does_not_reach_an_equal_one_that_is_not_held(room):
    held = replace(number("right"), held="was edited after it ran")
    room.hand_in("s2", A, held)
    room.grade()
    room.on_page(1, answer=held, mark="2")
    assert [scores[1] for scores in room.grade().values()] == [4, 2]
    room.hand_in("s2", A, "right")
    assert [scores[1] for scores in room.grade().values()] == [4, 2]


@pytest.mark.parametrize("where", [{"student": "s1"}, {"answer": number("held")}])
def test_a_mark_for_a_held_answer_stands_when_the_notebook_is_only_run_again(room, where):
    room.hand_in("s1", A, "held", content="unedited")
    room.grade()
    room.on_page(1, mark="3", **where)
    for answer, content in [("wrong", "unedited"), ("wrong", "another cell is edited")]:
        room.hand_in("s1", A, answer, content=content)
        assert room.grade()["s1"][1] == 3
    room.hand_in("s1", A, "slip", content="this answer is edited")
    assert room.grade()["s1"][1] == (None if "student" in where else 1)


def test_an_answer_that_was_marked_down_for_not_being_run_earns_its_mark_once_it_is(room):
    room.hand_in("s1", A, "held", content="unedited")
    room.grade()
    room.on_page(1, answer=number("held"), mark="0", comment="Run it, and hand it in again.")
    assert room.grade()["s1"][1] == 0
    room.hand_in("s1", A, "right", content="unedited")
    assert (room.grade()["s1"][1], room.marks["s1"][1].comment) == (4, "")


ANSWERS = [[A, B, essay("")], [number(kind) for kind in ("right", "wrong", "slip", "held")]]
AUTOMATIC = {"": 0, "right": 4, "wrong": 0, "slip": 1}


class Model:
    """The rules of docs/grading.md, on plain dictionaries."""

    def __init__(self):
        self.on_disk = {"ana.csv": {}, "ben.csv": {}, "page-lee.csv": {}}
        self.read, self.had_own = {}, set()

    def look(self):
        self.read |= {(t, key): x for t, rows in self.on_disk.items() for key, x in rows.items()}

    def on_page(self, key, value):
        self.read["page-lee.csv", key] = value
        self.on_disk["page-lee.csv"] = {k: x for (t, k), x in self.read.items() if "page" in t}

    def in_sheets(self, answer):
        return {self.read.get((table, answer)) for table in ("ana.csv", "ben.csv")} - {None}

    def score(self, student, question, answer):
        own = self.read.get(("page-lee.csv", (student, question)))
        if own is None and (student, question) in self.had_own:
            return None
        seen, mark, extra = own or (answer, None, 0)
        self.had_own -= {(student, question)}
        self.had_own |= {(student, question)} if mark is not None or extra else set()
        if seen == answer and mark is not None:
            return mark + extra
        if answer.answer in AUTOMATIC:
            outdated = seen != answer and (mark is not None or extra)
            return None if outdated else AUTOMATIC[answer.answer] + extra
        marks = self.in_sheets(answer)
        if on_page := self.read.get(("page-lee.csv", answer)):
            marks = marks - on_page[1] | {on_page[0]}
        return marks.pop() + (extra if seen == answer else 0) if len(marks) == 1 else None


@pytest.mark.parametrize("seed", range(effort.share(quick=3, usual=12, all=150)))
def test_random_histories_of_marking_losing_damaging_and_resubmitting(tmp_path, seed):
    rng, room, model = random.Random(seed), JudgedClass(tmp_path), Model()
    handed_in, scores = {}, {}

    def hand_in(student, answers):
        room.work = {name: x for name, x in room.work.items() if x[0].who != student}
        room.hand_in(student, *answers, file=f"{student}-{rng.randrange(2)}.ipynb")
        handed_in[student] = answers

    def grade():
        model.look()
        now = {name[:2]: found for name, found in room.grade().items()}
        assert now == {s: [model.score(s, *x) for x in enumerate(a)] for s, a in handed_in.items()}
        listed = {(c.student, c.before, c.after) for x in room.last.marked for c in x.changes}
        pairs = {(s, *pair) for s in scores for pair in zip(scores[s], now[s], strict=True)}
        assert listed == {(s, before, after) for s, before, after in pairs if before != after}
        scores.update(now)

    def write_sheet(table):
        rows = [(v, "" if mark is None else mark) for v, mark in model.on_disk[table].items()]
        return sheet(room, table, *rows)

    for student in ("s1", "s2", "s3"):
        hand_in(student, list(map(rng.choice, ANSWERS)))
    grade()
    for _ in range(40):
        student, question, mark = rng.choice(list(handed_in)), rng.randrange(2), rng.randrange(3)
        answer, table = handed_in[student][question], rng.choice(["ana.csv", "ben.csv"])
        waits = answer.answer not in AUTOMATIC
        action = rng.choice(["sheet", "page", "own", "resubmit", "sheet", "harm", "grade"])
        if action == "sheet" and waits:
            model.on_disk[table][answer] = rng.choice([mark, mark, None])
            write_sheet(table)
        elif (
            action == "page" and waits and not model.read.get(("page-lee.csv", (student, question)))
        ):
            if (student, question) not in model.had_own:
                model.look()
                model.on_page(answer, (mark, model.in_sheets(answer)))
                room.on_page(question, answer=answer, mark=str(mark))
        elif action == "own":
            mark, extra = rng.choice([mark, None]), rng.choice([0, 0, 1])
            model.look()
            model.on_page((student, question), (answer, mark, extra))
            typed = {"mark": "" if mark is None else str(mark), "extra": "1" if extra else ""}
            room.on_page(question, student=student, **typed)
        elif action == "resubmit":
            hand_in(
                student,
                [
                    rng.choice([old, rng.choice(new)])
                    for old, new in zip(handed_in[student], ANSWERS, strict=True)
                ],
            )
            grade()
        elif action == "harm":
            harm(rng, room, model, scores)
        elif action == "grade":
            grade()
    grade()


def harm(rng, room, model, scores):
    kind, table = (
        rng.choice(["lose", "cut", "garble", "copy", "history"]),
        rng.choice([*model.on_disk]),
    )
    path = room.tables / table
    if kind == "copy":
        (room.folder.records / "hand-marks.json").write_bytes(rng.choice([b"", b"[[1]]", b"7"]))
        model.read.clear()
    elif kind == "history":
        path = room.folder.records / "last-run.json"
        path.write_bytes(rng.choice([b"", b"[]", b'{"format": 1, "work": [{}]}']))
        with pytest.raises(ValueError, match="Delete it"):
            room.grade()
        path.unlink()
        model.had_own.clear()
        scores.clear()
    elif kind == "cut" and len(model.on_disk[table]) > 1 and "page" not in table:
        path.write_bytes(path.read_bytes()[: -rng.randrange(3, 28)])
        model.on_disk[table].popitem()
    elif path.exists():
        if kind == "garble":
            path.write_bytes(rng.choice([b"", rng.randbytes(200), b"PK\x03\x04"]))
            with pytest.raises(ValueError, match="move it out"):
                room.grade()
        path.unlink()
        model.on_disk[table] = {}
