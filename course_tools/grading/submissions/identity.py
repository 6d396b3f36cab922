"""Each file with its owners, which of a student's files counts, and who handed in nothing."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace

from course_eval.text import listing
from course_tools.grading.submissions import matching
from course_tools.grading.submissions.class_list import ClassList, words
from course_tools.grading.submissions.collect import Upload
from course_tools.grading.submissions.owners import FILE, Decisions
from course_tools.grading.submissions.roster import Person, comparable, key


@dataclass(frozen=True)
class Submission:
    upload: Upload
    owners: tuple[Person, ...] = ()
    """Who gets its mark: one student, the members of a group, or nobody that is known."""
    doubts: tuple[str, ...] = ()
    decided: bool = False
    """Whether owners.csv lists it."""
    aside: str = ""
    """Why another file counts in its place."""
    turn: tuple[int, int] = (0, 0)
    """Greater for a sender's later work, and the same for files that were handed in together."""

    @property
    def numbers(self) -> str:
        """The id whose numbers the answers are judged on."""
        return key(self.upload.typed_id) or (self.owners[0].id if len(self.owners) == 1 else "")

    @property
    def borrowed(self) -> str:
        """The id in it, if the instructor has given the file to someone who has another."""
        typed = key(self.upload.typed_id)
        return typed if self.decided and not any(o.has_id(typed) for o in self.owners) else ""

    @property
    def problem(self) -> str:
        """Why it cannot be graded."""
        no_id = "No student id is typed in it, so its numbers are unknown."
        return self.upload.problem or ("" if self.numbers or self.upload.is_file_alone else no_id)

    @property
    def late(self) -> bool:
        sender = self.upload.sender
        return bool(sender and sender.late) or any(owner.late for owner in self.owners)

    @property
    def who(self) -> str:
        return ", ".join(sorted(owner.id or owner.account for owner in self.owners))

    @property
    def account(self) -> str:
        return self.upload.sender.account if self.upload.sender else ""


def identify(uploads: Sequence[Upload], people: ClassList, decided: Decisions) -> list[Submission]:
    """One for each upload, in the same order."""
    # A download has each sender's latest work, so the newest file in it dates them all.
    newest = defaultdict[tuple[int, str], int](int)
    for each in uploads:
        if each.sender:
            place = each.batch, each.sender.account
            newest[place] = max(newest[place], each.sender.upload)
    found = [_owned(each, people, decided) for each in uploads]
    found = [replace(s, turn=(newest[s.upload.batch, s.account], s.upload.batch)) for s in found]
    found = [_set_aside(each, others) for each, others in _related(found, _people_in)]

    def people_and_numbers(each: Submission) -> set[str]:
        if each.decided:
            return _owners_of(each)
        listed = people.with_id(each.numbers)
        return _people_in(each) | {key(listed.id) if listed else comparable(each.numbers)}

    return [_doubted(each, others) for each, others in _related(found, people_and_numbers)]


def absent(submissions: Sequence[Submission], people: ClassList) -> list[Person]:
    owners = [owner for each in submissions for owner in each.owners]
    present = {owner.account for owner in owners} | {key(owner.id) for owner in owners}
    # The list may spell an id in another way, as with leading zeros.
    present |= {key(person.id) for owner in owners if (person := people.with_id(owner.id))}
    present.discard("")
    # Where a roster and a gradebook share no ids, each student is in the list twice.
    on_roster = {frozenset(words(person.name)) for person in people.people if not person.account}
    return [
        replace(person, id=key(person.id))
        for person in people.people
        if not {key(person.id), person.account} & present
        and (person.id or frozenset(words(person.name)) not in on_roster)
    ]


def _owned(upload: Upload, people: ClassList, decided: Decisions) -> Submission:
    ids = decided.get(upload.name)
    if ids is None:
        owners, doubt = matching.inferred(upload, people)
        return Submission(upload, tuple(owners), (doubt,) if doubt else ())
    aside = "" if ids else f"You set it aside in {FILE}."
    return Submission(upload, tuple(matching.listed(upload, ids, people)), (), True, aside)


def _owners_of(each: Submission) -> set[str]:
    return {name for owner in each.owners for name in (owner.id, owner.account)}


def _people_in(each: Submission) -> set[str]:
    """The ids and accounts behind a file. The number in a group's folder is nobody's account."""
    return _owners_of(each) | {each.account if len(each.owners) < 2 else ""}


def _related(
    found: Sequence[Submission], keys: Callable[[Submission], set[str]]
) -> Iterable[tuple[Submission, list[Submission]]]:
    """Each submission, with the others that share a key with it and are not ruled out by hand."""
    index, own = defaultdict(list), [keys(each) - {""} for each in found]
    for position, each in enumerate(found):
        for shared in own[position] if each.owners or not each.decided else ():
            index[shared].append(position)
    for position, each in enumerate(found):
        others = {other for shared in own[position] for other in index[shared]} - {position}
        yield each, [found[other] for other in sorted(others)]


def _set_aside(each: Submission, others: Sequence[Submission]) -> Submission:
    better = [other for other in others if not other.problem and _replaces(other, each)]
    if each.aside or not better:
        return each
    best = max(better, key=_rank)
    aside = f"{best.upload.name} counts instead."
    return replace(each, owners=each.owners or best.owners, aside=aside)


def _rank(each: Submission) -> tuple[bool, tuple[int, int], bool]:
    return each.decided, each.turn, not each.upload.blank


def _same_sender(one: Submission, other: Submission) -> bool:
    is_group = len(one.owners) > 1 and one.who == other.who
    return is_group or bool(one.account and one.account == other.account)


def _replaces(new: Submission, old: Submission) -> bool:
    """Whether ``new`` surely counts in place of ``old``."""
    if old.problem:  # such as a PDF beside the notebook
        theirs = _same_sender(new, old) or new.who == old.who or not old.account
        return theirs and (new.decided or not _is_later(old, new))
    if new.who != old.who:
        return False
    if not _same_sender(new, old):  # the earlier may be a classmate's, until the instructor says
        return new.decided and new.upload.batch > old.upload.batch
    if _rank(new) == _rank(old):
        return new.upload.content == old.upload.content and new.upload.name < old.upload.name
    return _rank(new) > _rank(old) and (new.turn >= old.turn or not _differ(new, old))


def _is_later(one: Submission, other: Submission) -> bool:
    return one.turn > other.turn if _same_sender(one, other) else one.turn[1] > other.turn[1]


def _differ(one: Submission, other: Submission) -> bool:
    return one.upload.content != other.upload.content


def _doubted(each: Submission, others: Sequence[Submission]) -> Submission:
    """The submission, with a doubt for each way in which another file might be the one to count."""
    if each.aside or each.problem:
        return each
    doubts = [] if each.decided else [*filter(None, (_passed_over(each, o) for o in others))]
    rivals = [other for other in others if not (other.aside or other.problem)]
    if each.decided:  # a decision stands, unless the same student has another file that may count
        rivals = [o for o in rivals if o.decided or _same_sender(each, o)]
    if rivals:
        names = listing([other.upload.name for other in rivals], 3)
        doubts.append(f"The same id or sender is in {names}.")
    return replace(each, doubts=(*each.doubts, *doubts))


def _passed_over(each: Submission, other: Submission) -> str:
    """Why a file that gets no mark may be the one that the student meant; '' if it is not."""
    name, ours, theirs = other.upload.name, each.upload.packed, other.upload.packed
    if not other.aside:
        later = other.problem and _is_later(other, each)
        return f"A later file, {name}, could not be graded." if later else ""
    if each.upload.blank and not other.upload.blank and _same_sender(each, other):
        return f"It has no answers, and {name} may have."
    notebook, is_ipynb = other.upload.notebook, name.lower().endswith(".ipynb")
    if each.upload.is_file_alone and (notebook.answers_more if notebook else is_ipynb):
        return f"It has only predictions, and {name} may answer the other questions."
    # Only Canvas numbers its files. With the other sites, the downloads may be in the wrong order.
    by_order = each.turn > other.turn and each.turn[0] == other.turn[0] and _differ(each, other)
    if by_order and ours and theirs > ours + 60:
        return f"{name} has a later date, though you named its download earlier."
    return ""
