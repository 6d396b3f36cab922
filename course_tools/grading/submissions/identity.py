"""Whose each file is, which of a student's files counts, and who handed in nothing.

People are matched by id or account. A name can raise a doubt, and never gives anyone a mark.
"""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace

from course_eval.text import listing
from course_tools.grading.submissions.class_list import ClassList, key, letters, name_key, words
from course_tools.grading.submissions.collect import Upload
from course_tools.grading.submissions.owners import FILE, Decisions
from course_tools.grading.submissions.roster import Person, comparable
from course_tools.grading.submissions.senders import Sender

_IF_A_GROUP = f"If it is a group's, list each member in {FILE}."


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

    @property
    def numbers(self) -> str:
        """The id whose numbers the answers are judged on."""
        return key(self.upload.typed_id) or (self.owners[0].id if len(self.owners) == 1 else "")

    @property
    def problem(self) -> str:
        """Why it cannot be run."""
        no_id = "No student id is typed in it, so its numbers are unknown."
        return self.upload.problem or ("" if self.numbers else no_id)

    @property
    def late(self) -> bool:
        sender = self.upload.sender
        return bool(sender and sender.late) or any(owner.late for owner in self.owners)

    @property
    def who(self) -> str:
        return ", ".join(sorted(owner.id or owner.account for owner in self.owners))

    def doubted(self, doubt: str) -> "Submission":
        return replace(self, doubts=(*self.doubts, doubt))


def identify(uploads: Sequence[Upload], people: ClassList, decided: Decisions) -> list[Submission]:
    """One for each upload, in the same order."""
    found = [
        _as_decided(upload, decided[upload.name], people)
        if upload.name in decided
        else _inferred(upload, people)
        for upload in uploads
    ]
    return _doubt_shared(_choose_latest(found))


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


def _owner(person: Person, upload: Upload) -> Person:
    """The id as the student typed it, unless that differs by more than a spreadsheet's changes."""
    typed = key(upload.typed_id)
    same = comparable(typed) == comparable(person.id) and "@" not in typed
    return replace(person, id=typed if same else key(person.id))


def _with_sender(person: Person, sender: Sender | None, people: ClassList) -> Person:
    """The account and name of the sender, for a student whose own the lists do not give."""
    if not sender or sender.lms == "nbgrader":
        return person
    listed = people.with_account(sender.account)
    if person.account or (listed and listed.id):
        return person
    late = bool(listed and listed.late)
    return replace(person, name=person.name or sender.name, account=sender.account, late=late)


def _as_decided(upload: Upload, ids: Sequence[str], people: ClassList) -> Submission:
    if not ids:
        return Submission(upload, decided=True, aside=f"You set it aside in {FILE}.")
    owners = []
    for id in ids:
        person = people.with_id(id) or people.with_alias(id) or Person(id)
        person = replace(person, id=person.id or id)
        sender = upload.sender if len(ids) == 1 else None
        if sender and not (_account_doubt(sender, people) or _name_doubt(sender, person, people)):
            person = _with_sender(person, sender, people)
        owners.append(_owner(person, upload))
    return Submission(upload, tuple(dict.fromkeys(owners)), decided=True)


def _inferred(upload: Upload, people: ClassList) -> Submission:
    sender, typed = upload.sender, key(upload.typed_id)
    if members := _members(sender, people):
        return _of_group(upload, members, people)
    claimed, submitter = people.with_id(typed), _submitter(upload, people)
    if sender and (doubt := _account_doubt(sender, people)):
        # The number in its name may be a group's, so the account with that number gets nothing.
        owners = (_owner(claimed or Person(typed), upload),) if typed else ()
        return Submission(upload, owners, (doubt,))
    person = submitter if submitter and submitter.id else claimed or Person(typed)
    if submitter and not submitter.id and (not typed or person.account):
        person = submitter
    doubt = _id_doubt(typed, person, people) if upload.notebook else ""
    if not doubt and sender and person is not submitter:
        doubt = _name_doubt(sender, person, people)
    owner = _owner(_with_sender(person, sender, people), upload)
    owners = (owner,) if owner.id or owner.account else ()
    return Submission(upload, owners, (doubt,) if doubt and upload.notebook else ())


def _members(sender: Sender | None, people: ClassList) -> list[Person]:
    """The members of the group that a Moodle folder is named after."""
    if not sender or sender.lms != "moodle":
        return []
    # Before version 4.1, Moodle gave each member a copy, named GROUP-MEMBER_PARTICIPANT.
    member = people.with_account(sender.account)
    if member and member.group and letters(sender.name) == letters(member.group + member.name):
        return people.group(member.group)
    return people.group(sender.name)


def _of_group(upload: Upload, members: Sequence[Person], people: ClassList) -> Submission:
    found = Submission(upload, tuple(_owner(member, upload) for member in members))
    typed = key(upload.typed_id)
    claimed = people.with_id(typed) or people.with_alias(typed)
    if claimed and claimed.account and claimed not in members:
        return found.doubted(f"It has the id {typed}, who is not in {members[0].group}.")
    return found


def _submitter(upload: Upload, people: ClassList) -> Person | None:
    """Who sent it, going by everything but what is typed inside."""
    sender = upload.sender
    if sender and sender.lms == "nbgrader":
        return people.with_id(sender.id) or Person(sender.id)
    if sender and (person := people.with_account(sender.account)):
        return person
    # The numbers that a site puts in front of the student's own name for the file are not ids.
    own_name = upload.name
    if sender:
        own_name = re.split(r"_assignsubmission_|_\d+_\d+_", own_name, maxsplit=1)[-1]
    parts = [part.rsplit(".", 1)[0] for part in own_name.split("/")]
    ids = [id for id in {*parts, *re.split(r"[\W_]+", own_name)} if len(comparable(id)) > 2]
    named = set(filter(None, map(people.with_id, ids)))
    return named.pop() if len(named) == 1 else None


def _account_doubt(sender: Sender, people: ClassList) -> str:
    """Both sites name a group's file after the group, with a number that looks like an account."""
    listed = people.with_account(sender.account)
    if sender.id == "default" or (listed and listed.group and not listed.name):
        return f"Moodle does not say who is in {sender.name!r}. List each member in {FILE}."
    if listed and not all(word in letters(sender.name) for word in words(listed.name)):
        return (
            f"The download calls its sender {sender.name!r}, but the gradebook has "
            f"{listed.name!r} under that number. {_IF_A_GROUP}"
        )
    return ""


def _id_doubt(typed: str, person: Person, people: ClassList) -> str:
    if not typed:
        return person.id and f"No id is typed in it. It was marked on the numbers of {person.id}."
    claimed = people.with_id(typed) or people.with_alias(typed)
    if claimed and person in people.people:
        is_theirs = claimed == person or (not claimed.id and not person.account)
    else:
        is_theirs = comparable(typed) == comparable(person.id)
    if not is_theirs:
        sender = person.id or person.name
        return f"It came from {sender} but has the id, and numbers, of {typed}."
    if people.has_ids and not people.with_id(person.id):
        return f"The id {typed} is not on the class list."
    return ""


def _name_doubt(sender: Sender | None, person: Person, people: ClassList) -> str:
    """For a student who is matched by the id in the notebook, and not by the sender's account."""
    if not sender or sender.anonymous or sender.lms == "nbgrader":
        return ""
    if person.account.startswith(sender.lms) and person.account != sender.account:
        return f"It has the id {person.id}, but came from {sender.name!r}. {_IF_A_GROUP}"
    if not person.name or name_key(person.name) == name_key(sender.name):
        return ""
    in_common = any(word in letters(sender.name) for word in words(person.name) if len(word) > 1)
    if in_common and not any(other.id for other in people.called(sender.name)):
        return ""
    return f"It came from {sender.name!r}, but {person.id} is {person.name!r}. {_IF_A_GROUP}"


def _choose_latest(found: Sequence[Submission]) -> list[Submission]:
    """Of one sender's or one student's files, sets aside those that a later one surely replaces."""
    related = defaultdict(list)
    for each in found:
        for shared in _keys(each) if not each.aside and not each.problem else ():
            related[shared].append(each)
    chosen = []
    for each in found:
        others = [other for shared in _keys(each) for other in related[shared] if other is not each]
        later = [other for other in others if _replaces(other, each)]
        if later and not each.aside:
            latest = max(later, key=_recency)
            aside = f"{latest.upload.name} counts instead."
            each = replace(each, owners=each.owners or latest.owners, aside=aside)
        chosen.append(each)
    failed = [each for each in chosen if each.problem and not each.aside]
    for position, each in enumerate(chosen):
        for other in failed if not (each.decided or each.aside or each.problem) else ():
            if _keys(other) & _keys(each) and other.upload.batch > each.upload.batch:
                doubt = f"A later file, {other.upload.name}, could not be graded."
                chosen[position] = chosen[position].doubted(doubt)
    return chosen


def _keys(each: Submission) -> set[str]:
    """What two files from the same people have in common."""
    keys = {each.upload.sender.account} if each.upload.sender else set()
    if len(each.owners) > 1 and not each.decided:
        keys = set()  # the number in a group's folder may also be a participant's
    keys |= {key(owner.id) for owner in each.owners} | {owner.account for owner in each.owners}
    return keys - {""}


def _recency(each: Submission) -> tuple[bool, int, int]:
    sender = each.upload.sender
    return each.decided, each.upload.batch, sender.upload if sender else 0


def _replaces(new: Submission, old: Submission) -> bool:
    one, other = new.upload, old.upload
    if old.problem:  # such as a PDF beside the notebook
        same_sender = not other.sender or bool(one.sender and one.sender.id == other.sender.id)
        return (same_sender or new.who == old.who) and (new.decided or other.batch <= one.batch)
    if len(new.owners) > 1 and new.who == old.who and not old.decided:
        copy = one.content == other.content and one.batch == other.batch and one.name < other.name
        return copy or _recency(new) > _recency(old)
    if _recency(new) <= _recency(old):
        return False
    if one.sender and other.sender:
        # A student's own name for a file may only look like Canvas's, so the ids must agree too.
        ids = {comparable(each.typed_id) for each in (one, other)} - {""}
        return one.sender.account == other.sender.account and (len(ids) < 2 or new.decided)
    # With no account to go by, the earlier file may be a classmate's, until the instructor says.
    return new.decided and new.who == old.who and one.batch > other.batch


def _doubt_shared(found: Sequence[Submission]) -> list[Submission]:
    def claims(each: Submission) -> set[str]:
        if each.aside or each.problem:
            return set()
        if each.decided:
            return _keys(replace(each, upload=replace(each.upload, sender=None)))
        return _keys(each) | {each.numbers}

    claimants = defaultdict(list)
    for each in found:
        for claim in claims(each):
            claimants[claim].append(each)
    checked = []
    for each in found:
        others = [other for claim in claims(each) for other in claimants[claim]]
        # A decision stands, unless another decision gives the same student a second file.
        names = {o.upload.name for o in others if o is not each and (o.decided or not each.decided)}
        doubt = f"The same id or sender is in {listing(sorted(names), 3)}."
        checked.append(each.doubted(doubt) if names else each)
    return checked
