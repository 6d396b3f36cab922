"""The classes in a file: checks that they are real ones, and that the answers are among them."""

import re
import unicodedata
from collections import Counter
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

import pandas as pd

from course_eval._checks.warn import warn
from course_eval.files import labels
from course_eval.files.advice import ReadError, ReadWarning, Remedy, recipe
from course_eval.files.columns import Cells
from course_eval.files.labels import Renaming
from course_eval.files.records import members_of
from course_eval.text import listing

_NO_VALUE = re.compile(r"n/?a|<na>|nan|null|none|[?.-]", re.IGNORECASE)
_NUMBER_OR_TRUTH = re.compile(r"-?[\d.]*\d|true|false", re.IGNORECASE)
_FRACTION = re.compile(r"-?\d*\.\d+|-?[\d.]+e-\d+", re.IGNORECASE)
_OTHER_NAMES = Remedy("To map other names to gold's, as {'LABEL_1': 'spam'} does", "rename")


class Classes:
    """Those of a gold column, and of any predicted one after it."""

    def __init__(self, columns: list[Cells], rename: Renaming | None) -> None:
        if not isinstance(rename, Mapping | None):
            raise TypeError(f"rename must be a dictionary, such as {{0: 'ham'}}, not {rename!r}.")
        self.gold, self.rename = columns[0], rename or {}
        self.gold.refuse_empty()
        self.are_sets = labels.are_sets(columns)
        self.label: dict[Any, Any] = labels.spellings(columns, self.rename)
        self._check_gold()
        self._check_twins([x for cells in columns[1:] for x in self._found_in(cells)])

    def column(self, cells: Cells, missing: str | None = None) -> Any:
        """An array with a label or a set for each item."""
        label = self.label | {"": missing}
        found = [
            frozenset(label.get(x, x) for x in members_of(cell)) if self.are_sets else label[cell]
            for cell in cells.distinct
        ]
        return pd.Series(found).array.take(cells.aligned(cells.coded[0]))

    def _found_in(self, cells: Cells) -> list[Any]:
        """The column's classes, from the commonest."""
        members = (x for cell, _ in cells.distinct.most_common() if cell for x in members_of(cell))
        return [*dict.fromkeys(labels.class_of(self.label.get(x, x)) for x in members)]

    def _check_gold(self) -> None:
        found = self._found_in(self.gold)
        absent = [x for x in self._unsettled(found) if _NO_VALUE.fullmatch(str(x))]
        rest = [str(x) for x in found if x not in absent]
        if absent and rest and all(map(_NUMBER_OR_TRUTH.fullmatch, rest)):
            raise ReadError(
                f"{self.gold} has missing values among its labels: {listing(absent)}. Fill them "
                "in, or delete those rows.",
                self._renaming("If they are a class", {x: x for x in absent}),
            )
        # In a file with semicolons, a comma marks decimals.
        marks = r"[|;+/ ]+|(?<!\d)," if self.gold.table.delimiter == ";" else "[|;,+/ ]+"
        parts = {self.label[x]: tuple(sorted(re.split(marks, x))) for x in self.gold.members}
        orders, known = Counter(parts.values()), set(self.gold.members)
        lists = [
            x
            for x in self._unsettled([*parts])
            if len(set(parts[x])) > 1 and (orders[parts[x]] > 1 or known.issuperset(parts[x]))
        ]
        if lists:
            raise ReadError(
                f"{self.gold} has cells that seem to list other labels: {listing(lists, 4)}. To "
                f"score each label on its own, {recipe('Several labels in a cell')}.",
                self._renaming("If each is a class of its own", {x: x for x in lists}),
            )

    def _check_twins(self, answers: list[Any]) -> None:
        """Gold's 'Spam' and 'spam' may be two classes only if the system gives both."""
        first: dict[str, Any] = {}
        same = {x: first.setdefault(_bare(x), x) for x in self._found_in(self.gold)}
        if twins := {x: same[x] for x in self._unsettled([*same]) if same[x] != x}:
            pairs = ", ".join(f"{x!r} and {twins[x]!r}" for x in [*twins][:3])
            problem = f"{self.gold} has classes that look alike, such as {pairs}."
            merge = self._renaming("If they are the same", twins)
            keep = self._renaming("If they differ", {x: x for x in twins})
            if not {*twins, *twins.values()} <= set(answers):
                raise ReadError(problem, merge, keep)
            warn(ReadWarning(problem, merge, keep))

    def check_answers(self, predicted: Cells, missing: str | None) -> None:
        truths, answers = self._found_in(self.gold), self._found_in(predicted)
        known, alike = set(truths), {_bare(x): x for x in reversed(truths)}
        if missing is not None and _bare(missing) in alike:
            raise ReadError(
                f"{missing!r} is a gold label in {self.gold.table.path}, so an empty prediction "
                "could count as right.",
                Remedy("To tell them apart", "missing", [f"empty, not {missing}"]),
            )
        if len(known) == 1 and known | set(answers) <= {0, 1}:
            return  # the answers only say which items are right
        strays = self._unsettled([x for x in answers if x not in known])
        self._refuse_scores(predicted, truths, strays)
        if near := {x: alike[_bare(x)] for x in strays if _bare(x) in alike}:
            raise ReadError(
                f"{predicted} has answers that are nearly gold labels: {listing(near, 6)}.",
                self._renaming("To read them as those labels", near),
                self._renaming("To count them all as wrong", {x: x for x in near}),
            )
        if truths and answers and known.isdisjoint(answers):
            raise ReadError(
                f"The gold and predicted labels have nothing in common. {self.gold} has "
                f"{listing(truths, 6):.200}, but {predicted} has {listing(answers, 6):.200}.",
                _OTHER_NAMES,
                Remedy("If this is the wrong column", "predicted"),
            )
        if strays:
            problem = f"{predicted} has answers that are never gold labels"
            shown = listing([str(x)[:40] for x in strays], 6)
            warn(ReadWarning(f"{problem}: {shown}.", _OTHER_NAMES))

    def _refuse_scores(self, predicted: Cells, truths: list[Any], strays: list[Any]) -> None:
        """A few fractions among three or more ratings are only wrong answers."""
        fractions = {x for x in strays if _FRACTION.fullmatch(str(x))}
        cells = [cell for cell in predicted.distinct if self.label.get(cell) in fractions]
        if not cells or any(_FRACTION.fullmatch(str(x)) for x in truths):
            return
        if len(truths) <= 2 or 2 * sum(predicted.distinct[x] for x in cells) >= predicted.size:
            raise ReadError(
                f"{predicted.place_of(cells[0])} holds {cells[0]}, which looks like a score.",
                Remedy("To read the column as scores", "score", [predicted.choice]),
                self._renaming("To count that answer as wrong", {cells[0]: cells[0]}),
            )

    def _unsettled(self, found: list[Any]) -> list[Any]:
        """These labels, apart from those that the user has named, and so wants as they are."""
        named = set(map(labels.tidy, self.rename.values()))
        return [x for x in found if labels.tidy(x) not in named]

    def _renaming(self, when: str, changes: Renaming) -> Remedy:
        return Remedy(when, "rename", [{**self.rename, **changes}])


def _bare(label: object) -> str:
    """The label without its case, quotes, full stop or leading zeros."""
    text = str(label)
    with suppress(UnicodeError):  # UTF-8 that one stray byte has made pass as Windows-1252
        text = text.encode("cp1252").decode("utf-8")
    bare = unicodedata.normalize("NFKC", text).casefold().strip("'\"“”*\u200b\ufeff").rstrip(".")
    number = re.fullmatch(r"0*(\d+\.\d+?)0*|0*(\d+)", bare)
    return (number[1] or number[2]) if number else bare or text
