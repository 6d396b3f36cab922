"""Everyone in the class, from a roster and a gradebook that are joined by id, never by name."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import replace

from course_eval.files.table import Table
from course_tools.grading.submissions import lms, roster
from course_tools.grading.submissions.roster import Person, comparable, key
from course_tools.grading.submissions.senders import Sender


class ClassList:
    def __init__(self, people: Sequence[Person] = ()) -> None:
        self.people = people
        self.has_ids = any(person.id for person in people)
        self._exact = self._index(lambda person: [key(person.id)])
        self._loose = self._index(lambda person: [comparable(person.id)])
        self._aliases = self._index(lambda person: map(comparable, person.aliases))
        self._accounts = self._index(lambda person: [person.account])
        self._names = self._index(lambda person: [name_key(person.name)])
        self._groups = self._index(lambda person: [letters(person.group)])

    def _index(self, keys: Callable[[Person], Iterable[str]]) -> dict[str, list[Person]]:
        index = defaultdict(list)
        for person in self.people:
            for each in set(keys(person)) - {""}:
                index[each].append(person)
        return dict(index)

    def with_id(self, id: str) -> Person | None:
        """Who has this id. As it stands it counts first, so that 7 and 007 can be two students."""
        return _only(self._exact.get(key(id)) or self._loose.get(comparable(id)))

    def with_any_id(self, id: str) -> Person | None:
        return self.with_id(id) or _only(self._aliases.get(comparable(id)))

    def with_account(self, account: str) -> Person | None:
        return _only(self._accounts.get(account))

    def behind(self, sender: Sender) -> Person | None:
        """Who has both the sender's number and name. A group's number can also be a student's."""
        person, shown = self.with_account(sender.account), letters(sender.name + sender.id)
        return person if person and all(word in shown for word in words(person.name)) else None

    def called(self, name: str) -> list[Person]:
        """Everyone of this name. It can only raise a doubt, since names are not unique."""
        return self._names.get(name_key(name), [])

    def group(self, name: str) -> list[Person]:
        """The members, unless two groups' names differ only in their punctuation."""
        members = self._groups.get(letters(name), [])
        exact = [member for member in members if member.group == name]
        return exact or (members if len({member.group for member in members}) == 1 else [])


def read(
    table: Table | None, sheet: lms.LmsExport | None, typed: Collection[str], id_column: str | None
) -> ClassList:
    """The class. ``table`` is the roster, and the ids ``typed`` in notebooks find its column."""
    export = lms.recognise(table) if table and table.header else None
    if export and export.is_certain:
        listed = lms.people(export, typed, id_column)
    else:
        listed = roster.read(table, typed, id_column) if table else []
    listed = list({person.account or key(person.id): person for person in listed}.values())
    if sheet is None:
        return ClassList(listed)
    known = {person.id for person in listed if person.id} or typed
    return _joined(listed, lms.people(sheet, known, None if table else id_column))


def _joined(listed: Sequence[Person], enrolled: Sequence[Person]) -> ClassList:
    first, second = ClassList(listed), ClassList(enrolled)
    people, joined = [], set()
    for person in enrolled:
        same = first.with_account(person.account)
        if not same and second.with_id(person.id) is person:
            same = first.with_id(person.id)
        if same and same not in joined:
            joined.add(same)
            id, name = same.id or person.id, person.name or same.name
            person = replace(person, id=id, name=name, aliases=person.aliases + same.aliases)
        people.append(person)
    return ClassList([*people, *(person for person in listed if person not in joined)])


def _only(people: list[Person] | None) -> Person | None:
    return people[0] if people and len(people) == 1 else None


def letters(name: str) -> str:
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", name.casefold())))


def name_key(name: str) -> str:
    """A key that is the same for 'Given Family', 'Family, Given' and Canvas's 'familygiven'."""
    return "".join(sorted(letters(name)))


def words(name: str) -> list[str]:
    return list(filter(None, map(letters, re.split(r"[\s,-]+", name))))
