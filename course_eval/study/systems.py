"""Reads the one or two systems that the settings name, and pairs their items."""

import warnings
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import pandas as pd

from course_eval.files import conll, join, labels, names, text
from course_eval.files.advice import Advice, Remedy
from course_eval.files.columns import ColumnNotFound
from course_eval.files.predictions import is_same, read_predictions
from course_eval.study.settings import SettingError, Settings, refuse_unused
from course_eval.text import listing

_CONLL_KEYS = ("gold", "predicted", "encoding")
_KEYS = (*_CONLL_KEYS, "score", "id", "header", "missing", "rename")
ONE_SYSTEM = Remedy("If you have only one system", "FILE_B", [None])


class System:
    """A or B: its ``frame``, the ``columns`` that were read, and the reader's ``warnings``."""

    def __init__(self, settings: Settings, letter: str, other: "System | None" = None) -> None:
        self._settings, self.letter, self.name = settings, letter, settings[f"NAME_{letter}"]
        self._file, self._options = settings[f"FILE_{letter}"], settings[f"COLUMNS_{letter}"]
        self.twin: System | None = None  # system A, if this is B and is in the same file
        with suppress(ValueError, TypeError, OSError):  # reading will say why
            self.twin = other if other and is_same(other._file, self._file) else None
        try:
            with warnings.catch_warnings(record=True, action="always") as caught:
                self.frame = self._read()
        except SettingError:
            raise
        except (ValueError, TypeError, OSError) as error:
            advice = error if isinstance(error, Advice) else Advice(str(error))
            files = f"FILE_{letter}" + ("" if settings["GOLD_FILE"] is None else " or GOLD_FILE")
            how = f" with COLUMNS_{letter}" if self._options else ""
            problem = f"{files} could not be read{how}. {advice.problem}"
            remedies = advice.remedies or ([ONE_SYSTEM] if other else [])
            raise self.in_settings(problem, *remedies) from None
        self.columns: dict[str, Any] = self.frame.attrs.pop("columns")
        self.warnings = [x.message for x in caught if isinstance(x.message, Advice)]

    def in_settings(self, problem: str, *remedies: Remedy) -> SettingError:
        """A stop that offers each of the reader's options as the whole setting that gives it."""
        offers = []
        for when, option, values in remedies:
            if option not in _KEYS:
                offers.append(Remedy(when, option.upper(), values))
                continue
            if self.twin and option == "predicted":
                values = [x for x in values if x != self.twin.columns.get(option)]
            if option == "score":  # of prob_0 and prob_1, the one for the positive class
                ours = names.words(str(self._settings["POSITIVE"]))
                values = [x for x in values if names.words(str(x))[-len(ours) :] == ours] or values
            whole = [self._options | {option: value} for value in values]
            setting = f"COLUMNS_{self.letter}"
            offers.append(Remedy(when, setting if whole else f"{option!r} in {setting}", whole))
        return SettingError(problem, *offers)

    def _read(self) -> pd.DataFrame:
        file, options, group = self._file, self._options, self._settings["GROUP"]
        is_conll = False
        with suppress(ValueError, TypeError, OSError, AttributeError):  # reading will say why
            is_conll = conll.has_tags(text.decode(*text.load(file), options.get("encoding")))
        keys = _CONLL_KEYS if is_conll else _KEYS
        if not isinstance(options, dict) or not set(options) <= set(keys):
            raise SettingError(
                f"COLUMNS_{self.letter} must be {{}}, or a dictionary with some of the keys "
                f"{listing(keys)}. It is {options!r}."
            )
        options = options | {"gold_file": self._settings["GOLD_FILE"]}
        if is_conll:
            if group is not False:
                refuse_unused(self._settings, "GROUP", "-DOCSTART- marks a CoNLL file's documents")
            return conll.read_conll(file, **options)
        if not isinstance(group, str | int | None) or group is True:
            raise SettingError(f"GROUP must be None, False or a column's name, not {group!r}.")
        with suppress(ColumnNotFound):  # it is enough that one system's file has the groups
            return read_predictions(file, group=group, **options)
        return read_predictions(file, group=False, **options)


def read(settings: Settings) -> list[System]:
    """The systems, with the same items in the same order, and each label spelled alike."""
    a = System(settings, "A")
    if settings["FILE_B"] is None:
        for name in ("COLUMNS_B", "THRESHOLD_B"):
            refuse_unused(settings, name, "FILE_B is None")
        return [a]
    b = System(settings, "B", a)
    try:
        if a.frame.index.name is None:
            join.check_indexes(settings["FILE_A"], settings["FILE_B"])
        b.frame = _matched(a.frame, b.frame)
    except ValueError as error:
        raise SettingError(f"FILE_A and FILE_B do not match. {error}", ONE_SYSTEM) from None
    return [a, b]


def speller(gold: "pd.Series[Any]") -> Callable[[Any], Any]:
    """Gives a label as this gold column spells it: one file's True is another's 1."""
    classes = labels.classes(gold)
    known = {labels.folded(x): x for x in classes} | {str(x): x for x in classes}
    return lambda label: known.get(str(label), known.get(labels.folded(label), label))


def _matched(a: pd.DataFrame, b: pd.DataFrame) -> pd.DataFrame:
    if a.index.name != b.index.name:
        x = "B" if a.index.name else "A"
        raise ValueError(f'Only one has ids. Add them to FILE_{x}, or name "id" in COLUMNS_{x}.')
    if a.index.name is None and len(a) != len(b):
        raise ValueError(f"They have {len(a):,} and {len(b):,} items, and need the same ones.")
    ids, others = a.index.astype(str), b.index.astype(str)
    if len(alone := ids.symmetric_difference(others)):
        raise ValueError(f"These ids are in one file only: {listing(alone, 5)}.")
    b = b.set_axis(others).loc[ids].set_axis(a.index)
    spelled = speller(a["gold"])
    label: Any = {x: spelled(x) for x in labels.classes(b["gold"])}

    def as_in_a(one: Any) -> Any:
        return frozenset(map(as_in_a, one)) if type(one) is frozenset else label.get(one, one)

    b = b.assign(**{x: [*map(as_in_a, b[x].tolist())] for x in ("gold", "predicted") if x in b})
    # Without ids, only the other columns can show that the rows are in different orders.
    texts = [] if a.index.name else [x for x in a if names.is_text(str(x))]
    for name in (x for x in ("gold", "words", "group", *texts) if x in a and x in b):
        if len(odd := a.index[a[name].fillna("") != b[name].fillna("")]):
            raise ValueError(
                f"Their column {name} differs, as for the items {listing(odd.tolist(), 5)}. Give "
                "both the same test set, with ids or in the same order."
            )
    return b
