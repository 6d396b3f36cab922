"""Who a file belongs to, by its sender, the id typed in it and the class list.

People are matched by id or account. A name can raise a doubt, and never gives anyone a mark.
"""

import re
from collections.abc import Sequence
from dataclasses import replace

from course_tools.grading.submissions.class_list import ClassList, letters, name_key, words
from course_tools.grading.submissions.collect import Upload
from course_tools.grading.submissions.owners import FILE
from course_tools.grading.submissions.roster import Person, comparable, key
from course_tools.grading.submissions.senders import Sender, own_name

_IF_A_GROUP = f"If it is a group's, list each member in {FILE}."


def inferred(upload: Upload, people: ClassList) -> tuple[list[Person], str]:
    """The owners, and the reason to doubt them, if there is one."""
    sender, typed = upload.sender, key(upload.typed_id)
    if members := _group(sender, people):
        return [_spelt(member, typed) for member in members], _group_doubt(typed, members, people)
    claimed = people.with_id(typed) or Person(typed)
    if sender and (doubt := _account_doubt(sender, people)):
        # The number in its name may be a group's, so the account with that number gets nothing.
        return [_spelt(claimed, typed)] if typed else [], doubt
    person = _submitter(upload, people)
    if upload.is_file_alone:
        return _of_file_alone(upload, person, people)
    # A site that lacks the ids which students type leaves it to the notebook.
    by_typed_id = not person or (not person.id and typed and not claimed.account)
    person = claimed if by_typed_id or not person else person
    doubt = _id_doubt(typed, person, people)
    if sender and by_typed_id:
        doubt = doubt or _name_doubt(sender, person, people)
    owner = _spelt(_with_sender(person, sender, people), typed)
    return [owner] if owner.id or owner.account else [], doubt if upload.notebook else ""


def _of_file_alone(
    upload: Upload, named: Person | None, people: ClassList
) -> tuple[list[Person], str]:
    """With no class list, the id in a file's name is taken on trust, as a typed one is."""
    sender = upload.sender
    owner = _with_sender(named or Person("" if people.people else upload.named_id), sender, people)
    owners = [_spelt(owner, "")] if owner.id or owner.account else []
    if not named and (people.people or not owners):
        return owners, "It has no notebook, and neither its sender nor its name tells whose it is."
    if named and sender and not sender.members and named.account != sender.account:
        return owners, _name_doubt(sender, named, people)
    return owners, ""


def listed(upload: Upload, ids: Sequence[str], people: ClassList) -> list[Person]:
    """The owners whose ids the instructor has given."""
    owners, sender = [], upload.sender if len(ids) == 1 else None
    for id in ids:
        person = people.with_any_id(id) or Person(id)
        person = replace(person, id=person.id or id)
        if sender and not (_account_doubt(sender, people) or _name_doubt(sender, person, people)):
            person = _with_sender(person, sender, people)
        owners.append(_spelt(person, key(upload.typed_id)))
    return list(dict.fromkeys(owners))


def _spelt(person: Person, typed: str) -> Person:
    """The person, with the id as they typed it if a spreadsheet has changed it on the list."""
    same = comparable(typed) == comparable(person.id) and "@" not in typed and person.has_id(typed)
    return replace(person, id=typed if same else key(person.id))


def _with_sender(person: Person, sender: Sender | None, people: ClassList) -> Person:
    """The person, with the sender's account and name if the lists give none."""
    enrolled = people.with_account(sender.account) if sender else None
    if not sender or person.account or (enrolled and enrolled.id):
        return person
    late = bool(enrolled and enrolled.late)
    return replace(person, name=person.name or sender.name, account=sender.account, late=late)


def _on_the_list(member: Person, people: ClassList) -> Person:
    """The list's entry for someone whom a site names by id or email, or else that person."""
    ids = (member.id, *member.aliases)
    found = next(filter(None, map(people.with_any_id, ids)), member)
    return replace(found, id=found.id or member.id, aliases=(*found.aliases, *ids))


def _group(sender: Sender | None, people: ClassList) -> list[Person]:
    """The members, if the file is known to be a group's."""
    if sender and len(sender.members) > 1:
        members = [_on_the_list(member, people) for member in sender.members]
        return [replace(member, id=member.id or member.aliases[0]) for member in members]
    if not sender or sender.lms != "moodle":
        return []
    # Before version 4.1, Moodle gave each member a copy, named GROUP-MEMBER_PARTICIPANT.
    member = people.behind(sender)
    if member and member.group and letters(sender.name).startswith(letters(member.group)):
        return people.group(member.group)
    return people.group(sender.name)


def _submitter(upload: Upload, people: ClassList) -> Person | None:
    """Who sent it, going by everything but what is typed inside."""
    sender = upload.sender
    if sender and sender.members:
        return _on_the_list(sender.members[0], people)
    if sender and (person := people.with_account(sender.account)):
        return person
    name = own_name(upload.name) if sender else upload.name  # a site's numbers are not ids
    parts = [part.rsplit(".", 1)[0] for part in name.split("/")]
    ids = [id for id in {*parts, *re.split(r"[\W_]+", name)} if len(comparable(id)) > 2]
    named = set(filter(None, map(people.with_id, ids)))
    return named.pop() if len(named) == 1 else None


def _group_doubt(typed: str, members: Sequence[Person], people: ClassList) -> str:
    claimed = people.with_any_id(typed)
    # Without the members' ids, only an id that is known to be an outsider's can be told.
    can_tell = all(member.id for member in members) or (claimed and claimed.account)
    if typed and can_tell and not any(member.has_id(typed) for member in members):
        return f"It has the id {typed}, who is not in {members[0].group or 'the group'}."
    return ""


def _account_doubt(sender: Sender, people: ClassList) -> str:
    """A doubt if the file may be a group's, whose number on both sites looks like an account."""
    if sender.id == "default" and sender.lms == "moodle":
        return f"Moodle does not say who is in {sender.name!r}. List each member in {FILE}."
    enrolled = people.with_account(sender.account)
    if enrolled and not people.behind(sender):
        return (
            f"The download calls its sender {sender.name!r}, but the gradebook has "
            f"{enrolled.name!r} under that number. {_IF_A_GROUP}"
        )
    return ""


def _id_doubt(typed: str, person: Person, people: ClassList) -> str:
    if not typed:
        return person.id and f"No id is typed in it. It was marked on the numbers of {person.id}."
    claimed = people.with_id(typed)
    if not person.has_id(typed) or (claimed and claimed.id != person.id):
        return f"It came from {person.id or person.name} but has the id, and numbers, of {typed}."
    if people.has_ids and not people.with_id(person.id):
        return f"The id {typed} is not on the class list."
    return ""


def _name_doubt(sender: Sender, person: Person, people: ClassList) -> str:
    """A doubt if the sender seems to be someone other than the student with the typed id."""
    if person.account.startswith(sender.lms) and person.account != sender.account and sender.name:
        return f"It has the id {person.id}, but came from {sender.name!r}. {_IF_A_GROUP}"
    if not (person.name and sender.name) or name_key(person.name) == name_key(sender.name):
        return ""
    in_common = any(word in letters(sender.name) for word in words(person.name) if len(word) > 1)
    if in_common and not any(other.id for other in people.called(sender.name)):
        return ""
    return f"It came from {sender.name!r}, but {person.id} is {person.name!r}. {_IF_A_GROUP}"
