"""Reads the one or two systems that the settings name, and pairs their items."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import pandas as pd

from course_eval._checks.tags import Span
from course_eval.files import answers, conll, join, text, values
from course_eval.files.predictions import read_predictions
from course_eval.study.wording import COLUMNS, SettingError, reworded
from course_eval.text import listing

Settings = Mapping[str, Any]

_CONLL_OPTIONS = ("gold", "predicted", "encoding")
_ONE_SYSTEM = " If you have only one system, set FILE_B = None."


@dataclass(frozen=True)
class System:
    letter: str
    name: str
    frame: pd.DataFrame
    warnings: list[Warning]


def read(settings: Settings) -> list[System]:
    """The systems, with the same items in the same order, and each label spelled alike."""
    letters = "A" if settings["FILE_B"] is None else "AB"
    group = settings["GROUP"]
    systems, refusals = [], []
    for letter in letters:
        try:
            systems.append(_read(settings, letter, None if group is False else group))
        except SettingError as refusal:  # it is enough that one file has the groups
            refusals.append(refusal)
            if group is None or group is False or len(refusals) == len(letters):
                raise refusals[0] from None
            systems.append(_read(settings, letter, None))
    if len(systems) == 2:
        a, b = systems
        if a.frame.index.name is None:
            with reworded(before="FILE_A and FILE_B do not match. "):
                join.check_indexes(settings["FILE_A"], settings["FILE_B"])
        systems[1] = System("B", b.name, _matched(a.frame, b.frame), b.warnings)
    return systems


def speller(gold: "pd.Series[Any]") -> Callable[[Any], Any]:
    """One file's stray answer makes its 1 into '1'. This gives a label as gold spells it."""
    known: dict[Any, Any] = {values.key(str(x)): x for x in answers.classes(gold.tolist())}
    for word, number in (("true", 1), ("false", 0)):
        if (label := known.get(word, known.get(number))) is not None:
            known = {word: label, number: label} | known

    def spelled(label: Any) -> Any:
        if isinstance(label, frozenset):
            return frozenset(map(spelled, label))
        return label if isinstance(label, Span) else known.get(values.key(str(label)), label)

    return spelled


def _read(settings: Settings, letter: str, group: Any) -> System:
    file, options = settings[f"FILE_{letter}"], settings[f"COLUMNS_{letter}"]
    gold_file = settings["GOLD_FILE"]
    is_conll = isinstance(options, dict) and _is_conll(file, options.get("encoding"))
    allowed = _CONLL_OPTIONS if is_conll else COLUMNS
    if not isinstance(options, dict) or not set(options) <= set(allowed):
        raise SettingError(
            f"COLUMNS_{letter} must be {{}}, or a dictionary with some of the keys "
            f"{listing(allowed)}. It is {options!r}."
        )
    if is_conll and group is not None:
        raise SettingError("In CoNLL columns, -DOCSTART- marks the documents. Set GROUP = None.")
    files = f"FILE_{letter}" + " or GOLD_FILE" * (gold_file is not None)
    after = _ONE_SYSTEM * (letter == "B")
    with reworded(letter, before=f"{files} could not be read. ", after=after) as warnings:
        if is_conll:
            frame = conll.read_conll(file, gold_file=gold_file, **options)
        else:
            frame = read_predictions(file, gold_file=gold_file, group=group, **options)
    return System(letter, settings[f"NAME_{letter}"], frame, warnings)


def _is_conll(file: Any, encoding: str | None) -> bool:
    with suppress(ValueError, TypeError, OSError):  # reading it will say what is wrong
        return conll.has_tags(text.decode(*text.load(file), encoding)[0])
    return False


def _matched(a: pd.DataFrame, b: pd.DataFrame) -> pd.DataFrame:
    def refusal(problem: str) -> SettingError:
        return SettingError(f"FILE_A and FILE_B do not match. {problem}{_ONE_SYSTEM}")

    if a.index.name != b.index.name:
        letter = "B" if a.index.name else "A"
        raise refusal(
            f'Only one has ids. Add them to FILE_{letter}, or name its column as "id" in '
            f"COLUMNS_{letter}."
        )
    if a.index.name is None and len(a) != len(b):
        raise refusal(f"They have {len(a):,} and {len(b):,} items, and need the same ones.")
    ids, others = a.index.astype(str), b.index.astype(str)
    if len(alone := ids.symmetric_difference(others)):
        raise refusal(f"These ids are in one file only: {listing(alone, 5)}.")
    b = b.set_axis(others).loc[ids].set_axis(a.index)
    spelled = speller(a["gold"])
    for column in {"gold", "predicted"} & set(b):
        b[column] = b[column].map({x: spelled(x) for x in set(b[column])}.get)
    for column in ("gold", "words", "group"):
        if column in a and column in b and len(odd := a.index[a[column] != b[column]]):
            raise refusal(
                f"Their column {column} differs, as for the items {listing(odd.tolist(), 5)}. Give "
                "both the same test set, with ids or in the same order."
            )
    return b
