"""Whose a file is. Nothing is run here: each upload is given the id that a run would show."""

import itertools
import random
from dataclasses import replace
from types import SimpleNamespace

import pytest

from course_tools.grading.submissions import class_list, identity, lms, owners, roster
from course_tools.grading.submissions.collect import Upload
from course_tools.grading.submissions.senders import from_gradescope, sender_of
from tests import effort
from tests.grading.classroom import save_csv

CANVAS = ["Student", "ID", "SIS User ID", "Section"]
MOODLE = ["Identifier", "Full name", "Email address", "Grade"]


def upload(name, typed="s001", *, text="work", batch=0, day=0):
    """``text`` is what the student wrote: '' in a blank notebook, and None if it is no notebook."""
    cells = [SimpleNamespace(own=bool(text), origin="answer-1", under=1)]
    notebook = (
        None
        if text is None
        else SimpleNamespace(text_digest=typed + text, cells=cells, attached=())
    )
    problem, packed = "" if notebook else "It is a PDF.", day * 86_400
    typed = typed if notebook else ""
    return Upload(name, f"in/{name}", batch, sender_of(name), notebook, problem, packed, typed)


def uploads_of(files):
    return [upload(name, id) for name, id in files.items()]


def states(uploads, decisions=None, people=()):
    found = identity.identify(uploads, class_list.ClassList(people), decisions or {})
    return ["aside" if s.aside else "held" if s.doubts or s.problem else "counts" for s in found]


@pytest.fixture
def identify(tmp_path):
    def identified(files, *, listed=None, sheet=None, decisions=None):
        """``files`` has each file's typed id. Gives the submissions by name, and the absent."""
        table = listed and roster.open_table(save_csv(tmp_path / "roster.csv", listed))
        sheet = sheet and lms.recognise(roster.open_table(save_csv(tmp_path / "sheet.csv", sheet)))
        people = class_list.read(table, sheet, set(files.values()) - {""}, None)
        found = identity.identify(uploads_of(files), people, decisions or {})
        return dict(zip(files, found, strict=True)), identity.absent(found, people)

    return identified


def accounts(submission):
    """The gradebook's rows that get its mark."""
    final = not (submission.doubts or submission.aside or submission.problem)
    return sorted(owner.account for owner in submission.owners if final and owner.account)


def test_names_with_the_same_letters_move_no_mark(identify):
    listed = [["id", "name"], ["s001", "Amy Lee"], ["s002", "Bo Chan"]]
    sheet = [CANVAS, ["Lee, May", "101", "s009", "A"], ["Chan, Bo", "102", "s002", "A"]]
    found, absent = identify({"a.ipynb": "s001"}, listed=listed, sheet=sheet)
    assert (found["a.ipynb"].who, accounts(found["a.ipynb"])) == ("s001", [])
    assert [person.name for person in absent] == ["Lee, May", "Bo Chan"]
    found, _ = identify({"leemay_101_1_hw1.ipynb": "s009"}, listed=listed, sheet=sheet)
    assert [each.who for each in found.values()] == ["s009"]


def test_one_email_among_the_typed_ids_raises_no_doubt(identify):
    names = ["Al Ash", "Bo Birch", "Cy Cedar"]
    sheet = [MOODLE, *([f"Participant {n}", x, f"{x[:2]}@x.org", ""] for n, x in enumerate(names))]
    typed = ["al@x.org", "s002", "s003"]
    files = {f"{x}_{n}_assignsubmission_file/a.ipynb": typed[n] for n, x in enumerate(names)}
    found, absent = identify(files, sheet=sheet)
    assert list(map(accounts, found.values())) == [["moodle-0"], ["moodle-1"], ["moodle-2"]]
    assert not absent


def test_a_name_with_combining_marks_is_not_also_missing(identify):
    sheet = [CANVAS, ["शर्मा, प्रिया", "101", "", "A"], ["ใจดี, สมศักดิ์", "102", "", "A"]]
    files = {"शर्माप्रिया_101_1_hw1.ipynb": "s001", "ใจดีสมศักดิ์_102_2_hw1.ipynb": "s002"}
    found, absent = identify(files, sheet=sheet)
    assert (list(map(accounts, found.values())), absent) == ([["canvas-101"], ["canvas-102"]], [])


@pytest.mark.parametrize("header", [MOODLE, ["ID", "Vollständiger Name", "E-Mail", "Bewertung"]])
@pytest.mark.parametrize("folder", ["Team A_14", "Default group"])
def test_a_group_whose_members_are_unknown_is_held(identify, header, folder):
    people = [["Participant 14", "Al Ash", "", ""], ["Participant 15", "Bo Birch", "", ""]]
    sheet = [[*header, "x", "y"], *([*row, "", ""] for row in people)]
    name = f"{folder}_assignsubmission_file/a.ipynb"
    found, absent = identify({name: "s002"}, sheet=sheet)
    assert "ist each member in owners.csv" in found[name].doubts[0]
    assert len(absent) == 2
    decided, _ = identify({name: "s002"}, sheet=sheet, decisions={name: ["s002"]})
    assert accounts(decided[name]) == []
    decisions = {name: ["Participant 15"]}
    decided, _ = identify({name: "s002"}, sheet=sheet, decisions=decisions)
    assert accounts(decided[name]) == ["moodle-15"]


def test_under_anonymous_marking_a_groups_number_is_not_taken_for_a_participants(identify):
    sheet = [["Identifier", "Status", "Grade"], *([f"Participant {n}", "", ""] for n in (14, 15))]
    names = [f"{each}_assignsubmission_file/a.ipynb" for each in ("Participant_14", "Team_15")]
    found, _ = identify(dict(zip(names, ["s001", "s002"], strict=True)), sheet=sheet)
    assert list(map(accounts, found.values())) == [["moodle-14"], []]


def test_an_older_moodle_gives_each_member_a_copy(identify):
    names = {14: "Al Ash", 15: "Bo Birch"}
    sheet = [[*MOODLE, "Group"], *([f"Participant {n}", x, "", "", "T"] for n, x in names.items())]
    files = {f"T-{x}_{n}_assignsubmission_file_/a.ipynb": "s001" for n, x in names.items()}
    found, _ = identify(files, sheet=sheet)
    assert list(map(accounts, found.values())) == [["moodle-14", "moodle-15"], []]


def test_ids_that_differ_only_in_their_domain_or_zeros_are_two_students(identify):
    ids = ["ab@x.org", "ab@y.org", "007", "7"]
    files = {f"{position}.ipynb": id for position, id in enumerate(ids)}
    found, absent = identify(files, listed=[["id"], *([id] for id in ids)])
    assert [(each.who, each.doubts) for each in found.values()] == [(id, ()) for id in ids]
    assert not absent


@pytest.mark.parametrize(
    ("listed", "typed", "accepted"),
    [
        ("s1002", "S1002", True),
        ("s1002", "s1002@x.org", True),
        ("1002.0", "01002", True),
        ("ab@x.org", "ab", True),
        ("s1002", "s1002@245779", False),
        ("s1002", "s1002@245779.org", False),
        ("ab@x.org", "ab@1", False),
        ("1002", "1002.000", False),
        ("1002", '="1002"', False),
        ("s1002", "'s1002", False),
    ],
)
@pytest.mark.parametrize("name", ["a.ipynb", "ashal_101_1_a.ipynb"])
def test_an_id_with_something_added_is_held(identify, name, listed, typed, accepted):
    sheet = [[*CANVAS, "Email"], ["Ash, Al", "101", listed, "A", "s1002@x.org"]]
    found, absent = identify({name: typed}, sheet=sheet)
    assert (accounts(found[name]), absent) == (["canvas-101"] if accepted else [], [])


def test_a_friends_id_in_another_spelling_is_seen_with_no_class_list():
    assert states([upload("a.ipynb", "s002"), upload("b.ipynb", "s002@1")]) == ["held", "held"]


FIRST, SECOND = "ashal_101_5_a.ipynb", "ashal_101_6_b.ipynb"
IN_MOODLE = [f"Al Ash_51_assignsubmission_file/{name}.ipynb" for name in "ab"]


@pytest.mark.parametrize("names", [(FIRST, SECOND), (SECOND, FIRST), IN_MOODLE, IN_MOODLE[::-1]])
def test_of_two_files_sent_together_neither_wins_by_its_number_or_name(names):
    def with_other(text, decisions=None):
        return states([upload(names[0]), upload(names[1], text=text)], decisions)

    assert with_other("") == with_other(None) == ["counts", "aside"]
    assert with_other("a draft") == ["held", "held"]
    assert sorted(with_other("work")) == ["aside", "counts"]
    assert with_other("a draft", {names[1]: ["s001"]}) == ["aside", "counts"]
    assert with_other("a draft", {names[1]: []}) == ["counts", "aside"]


def test_canvas_gives_the_latest_work_in_whatever_order_the_downloads_are_named():
    for order in itertools.permutations([3, 50, 400]):
        files = [upload(f"ashal_101_{n}_a", text=str(n), batch=b) for b, n in enumerate(order)]
        assert states(files) == ["counts" if n == 400 else "aside" for n in order]


@pytest.mark.parametrize(
    ("days", "text", "last"),
    [((1, 2), "new", "counts"), ((2, 1), "new", "held"), ((2, 1), "work", "counts")],
)
def test_moodle_downloads_whose_dates_contradict_their_order_are_held(days, text, last):
    named_last = upload(IN_MOODLE[1], text=text, batch=1, day=days[1])
    assert states([upload(IN_MOODLE[0], day=days[0]), named_last]) == ["aside", last]


def test_a_resubmission_that_is_blank_or_no_notebook_is_not_settled_in_silence():
    assert states([upload(FIRST), upload(SECOND, text="", batch=1)]) == ["aside", "held"]
    assert states([upload(FIRST), upload(SECOND, text=None, batch=1)]) == ["held", "held"]
    assert states([upload(FIRST, text=None, batch=1), upload(SECOND)]) == ["aside", "counts"]


def test_a_decision_does_not_bury_the_senders_other_work():
    mine = {FIRST: ["s001"]}
    assert states([upload(FIRST), upload(SECOND, text="new", batch=1)], mine) == ["held", "held"]
    assert states([upload(FIRST), upload(SECOND, batch=1)], mine) == ["counts", "aside"]
    for_a_friend = [upload(FIRST, "s002"), upload(SECOND)]
    people = [roster.Person("s001", "Al Ash", "canvas-101"), roster.Person("s002", "Bo Birch")]
    assert states(for_a_friend, {FIRST: ["s002"]}, people) == ["counts", "counts"]


@pytest.mark.parametrize("seed", range(effort.share(quick=2, usual=10, all=100)))
def test_a_file_that_counts_is_the_senders_last_work(seed):
    """Each attempt is in a download of its own. They are named in any order."""
    rng = random.Random(seed)
    for _ in range(50):
        attempts = [rng.choices(["", "a", "b", None], k=rng.randint(1, 2)) for _ in range(3)]
        batches, numbers, on_canvas = (
            rng.sample(range(3), 3),
            itertools.count(1),
            rng.random() < 0.5,
        )
        form = "ashal_101_{}_x" if on_canvas else "Al Ash_51_assignsubmission_file/{}"
        files = [
            upload(form.format(next(numbers)), text=text, batch=batches[at], day=at + 1)
            for at, texts in enumerate(attempts)
            for text in texts
        ]
        found = states(files, people=[roster.Person("s001", "Al Ash", files[0].sender.account)])
        assert set(found) != {"aside"}
        counted = [each for each, state in zip(files, found, strict=True) if state == "counts"]
        last = {text for text in attempts[-1] if text} or {*attempts[-1]} - {None}
        assert [{each.content[4:]} for each in counted] in ([], [last]), (attempts, batches)


@pytest.mark.parametrize(
    ("users", "typed", "who", "final"),
    [
        ([("s001", "al@x.org")], "s001", "s001", True),
        ([("s001", "al@x.org")], "al", "s001", True),
        ([("s001", "al@x.org")], "s002", "s001", False),
        ([("", "al@x.org")], "s001", "s001", True),
        ([("s001", "al@x.org"), ("", "bo@x.org")], "s001", "bo@x.org, s001", True),
        ([("s001", "al@x.org"), ("s002", "bo@x.org")], "s003", "s001, s002", False),
    ],
)
def test_gradescope_names_the_owners(users, typed, who, final):
    sender = from_gradescope({"sid": sid, "email": email, "name": "X"} for sid, email in users)
    files = [replace(upload("submission_1/a.ipynb", typed), sender=sender)]
    (found,) = identity.identify(files, class_list.ClassList(), {})
    assert (found.who, not found.doubts) == (who, final)


@pytest.mark.parametrize("seed", range(effort.share(quick=30, usual=150, all=1500)))
def test_no_mark_reaches_another_students_row(identify, seed):
    """A class with namesakes and slips, where the truth is who uploaded each file."""
    rng = random.Random(seed)
    size, site = rng.randint(2, 12), rng.choice(["canvas", "moodle"])
    names = [(rng.choice(["Amy", "May", "Bo"]), rng.choice(["Lee", "Öz"])) for _ in range(size)]
    ids = [f"s{n:03}" for n in range(size)]
    on_site = ids if rng.random() < 0.5 else [f"u{n}" for n in range(size)]
    listed = [["id", "name"], *([id, " ".join(name)] for id, name in zip(ids, names, strict=True))]
    sheet, files, truth = [CANVAS if site == "canvas" else MOODLE], {}, {}
    careless = rng.random() < 0.7
    for n, (given, family) in enumerate(names):
        if site == "canvas":
            sheet.append([f"{family}, {given}", str(100 + n), on_site[n], "A"])
            name = f"{family}{given}_{100 + n}_{n}_hw1.ipynb".lower()
        else:
            sheet.append([f"Participant {100 + n}", f"{given} {family}", f"{on_site[n]}@x.org", ""])
            name = f"{given} {family}_{100 + n}_assignsubmission_file/hw1.ipynb"
        slips = ["", rng.choice(ids), f"{on_site[n]}@x.org", f"typo{n}"]
        if rng.random() < 0.85:
            files[name] = rng.choice(slips) if careless and rng.random() < 0.3 else ids[n]
            truth[name] = f"{site}-{100 + n}"
    found, _ = identify(files, listed=rng.choice([listed, None]), sheet=sheet)
    for name, each in found.items():
        assert accounts(each) == [truth[name]] or (careless and not accounts(each)), each.doubts
    final = [each.who for each in found.values() if accounts(each)]
    assert len(final) == len(set(final))


def test_owners_csv_finds_a_name_however_its_accents_and_spaces_are_encoded(tmp_path):
    name = "U\u0308bung 1.ipynb"  # as macOS stores it
    path = save_csv(tmp_path / "owners.csv", [["file", "student"], ["Übung\xa01.ipynb", "s001"]])
    assert owners.read(path, uploads_of({name: ""})) == {name: ["s001"]}


def test_owners_csv_names_each_row_that_it_cannot_use(tmp_path, capsys):
    uploads = uploads_of({"a.ipynb": "s001", "b.ipynb": "s002"})
    rows = [["Student", "File"], ["s001", "in\\a.ipynb"], ["s003", "c.ipynb"], ["", "b.ipynb"]]
    assert owners.read(save_csv(tmp_path / "owners.csv", rows), uploads) == {"a.ipynb": ["s001"]}
    said = capsys.readouterr().out
    assert "line 3 was left out: 'c.ipynb' was not handed in" in said
    assert "line 4 was left out: 'b.ipynb' has no student" in said
    with pytest.raises(ValueError, match=r"line 5: 'a\.ipynb' is both set aside and given"):
        owners.read(save_csv(tmp_path / "owners.csv", [*rows, ["ignore", "a.ipynb"]]), uploads)
