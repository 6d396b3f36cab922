"""Turns columns of labels into class numbers, and refuses columns that would be miscounted."""

from collections.abc import Hashable, Sequence
from datetime import datetime, timedelta
from decimal import Decimal
from itertools import combinations, compress
from numbers import Real
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from course_eval._checks import arguments
from course_eval._checks.arguments import Column
from course_eval._checks.tags import Span
from course_eval._checks.warn import warn
from course_eval.text import listing

Label = Hashable
Codes = NDArray[np.intp]

MAX_CLASSES = 5_000
_TRUTH = {"true": True, "false": False}
_FILL_IN = "Give that item a label, or remove the item from every column."
_MAKING_SETS = (
    "For several labels to an item, use set(labels); for a sentence's tags, use ce.spans(tags)."
)
_KINDS: dict[str, Any] = {
    "text": str,
    "numbers": Real | Decimal,
    "tuples": tuple,
    "dates with a time": datetime,
    "durations": timedelta,
}


def encode(
    *, labels: Column | None = None, named: Column | None = None, **columns: Column
) -> tuple[tuple[Label, ...], list[Codes]]:
    """The classes, and each column as positions among them.

    ``labels`` lists every class. ``named`` lists the real ones, and lets an answer be anything.
    With neither, values that look like ids or scores are refused.

    >>> encode(gold=["b", "a"], predicted=["b", "b"])
    (('a', 'b'), [array([1, 0]), array([1, 1])])
    """
    arrays = arguments.aligned(**columns)
    codes: dict[str, Codes] = {}
    found: dict[str, list[Label]] = {}
    for name, values in arrays.items():
        codes[name], found[name] = _factorize(
            name, values, declared=named is not None or labels is not None
        )
    if labels is not None:
        found["labels"] = list(distinct(labels))
    found = _with_one_kind_of_truth(found)
    declared = found.pop("labels", None)
    _refuse_mixed_types(found)
    if declared is None:
        _refuse_blank_gold(found, codes, () if named is None else named)
        if named is None:
            _refuse_scores(found)
        _refuse_near_twins(found)
        classes = _in_order(list(arrays.values()), list(found.values()))
    else:
        classes = tuple(declared)
    place = {label: position for position, label in enumerate(classes)}
    for name, seen in found.items():
        for code, label in enumerate(seen):
            if label not in place:
                raise ValueError(
                    f"{name} has {label!r} at position {np.argmax(codes[name] == code)}, which is "
                    f"not in labels=[{listing(classes)}]. Correct the spelling, or add it. To "
                    "count such answers as wrong, add them, and give the score the real labels=."
                )
    return classes, [_renumbered(codes[name], [place[x] for x in found[name]]) for name in arrays]


def _with_one_kind_of_truth(found: dict[str, list[Label]]) -> dict[str, list[Label]]:
    """Beside True and False, or 1 and 0, the texts "true" and "false" mean the same."""
    if not any(set(seen) <= {0, 1} or bool in map(type, seen) for seen in found.values()):
        return found
    return {name: [*map(_as_truth, seen)] for name, seen in found.items()}


def _as_truth(label: Label) -> Label:
    return _TRUTH.get(label.lower(), label) if isinstance(label, str) else label


def _renumbered(codes: Codes, places: list[int]) -> Codes:
    return codes if places == list(range(len(places))) else np.array(places).take(codes)


def warn_about_table(classes: Sequence[Label], table: NDArray[np.int64]) -> None:
    """The table is a true count, and only the user knows whether it is the one that they meant."""
    gold, given = ([*compress(classes, table.sum(axis=axis))] for axis in (0, 1))
    if any(isinstance(label, frozenset) for label in classes):
        warn("Each whole set is counted as one class. To score its members, use ClassCounts.")
    elif set(gold).isdisjoint(given) and set(classes) != {0, 1}:
        warn(
            f"The answers ({listing(given, 4)}) share no label with gold ({listing(gold, 4)}), so "
            "every one counts as wrong. If they are other names for the same classes, rename them."
        )


def distinct(labels: Column) -> tuple[Label, ...]:
    """A list of classes as the user declared it."""
    values = arguments.column("labels", labels)
    codes, classes = _factorize("labels", values, declared=True)
    if len(set(classes)) < len(values):
        repeated = classes[int(np.bincount(codes).argmax())]
        raise ValueError(f"labels names {repeated!r} more than once. List each class once.")
    return tuple(classes)


def position_of(positive: Label, classes: Sequence[Label]) -> int:
    positive = plain(positive)
    if positive is not pd.NA and isinstance(positive, Hashable):
        if positive in classes:
            return classes.index(positive)
        if (truths := [*map(_as_truth, classes)]).count(_as_truth(positive)) == 1:
            return truths.index(_as_truth(positive))
    raise ValueError(f"{positive!r} is not one of the labels, which are {listing(classes)}.")


def chosen(labels: Column, classes: Sequence[Label], in_gold: Sequence[Label]) -> list[Label]:
    """The classes that a score's ``labels=`` names."""
    if isinstance(labels, set | frozenset):
        labels = sorted(labels, key=str)
    alike = _with_one_kind_of_truth({"named": list(distinct(labels)), "classes": list(classes)})
    known = dict(zip(alike["classes"], classes, strict=True))
    kept = [known[label] for label in alike["named"] if label in known]
    absent = [label for label in alike["named"] if label not in known]
    # An absent class does no harm, unless it may be another spelling of one that is left out.
    if absent and (left_out := [label for label in in_gold if label not in kept]):
        raise ValueError(
            f"labels names {listing(absent)}, which is in neither gold nor the predictions, and "
            f"leaves out {listing(left_out)}. Correct the spelling, or take it out of labels."
        )
    return kept


def scored_items(
    gold: Column, name: str, scores: Column, positive: Label
) -> tuple[NDArray[np.bool_], NDArray[np.floating[Any]]]:
    """Whether each item is positive, and the number that a system gave it."""
    columns = arguments.aligned(gold=gold, **{name: scores})
    classes, (codes,) = encode(gold=columns["gold"])
    values = arguments.measurements(name, columns[name])
    is_positive = codes == position_of(positive, classes)
    if not is_positive.any():
        raise ValueError(f"No item in gold is {plain(positive)!r}, so there is nothing to find.")
    return is_positive, values


def numbered(name: str, values: Any) -> Codes:
    """A number for each item, which equal values share."""
    try:
        codes: Codes = pd.factorize(values)[0]
    except TypeError as error:
        raise TypeError(f"{name} must hold one value per item, not lists ({error}).") from None
    if codes.min() < 0:
        raise ValueError(f"{name} is missing at position {codes.argmin()}. Fill it in.")
    return codes


def group_codes(groups: Any) -> Codes:
    codes = numbered("groups", groups)
    if codes.max() == 0:
        raise ValueError(
            "Every item is in the same group, so nothing shows how much groups differ. "
            "Give each item's document, speaker or other source in groups=."
        )
    return codes


def members_of_sets(
    columns: dict[str, list[Any]],
) -> tuple[tuple[Label, ...], bool, dict[Any, int], Codes]:
    """The classes in columns of sets; whether they hold spans; each member's number and class."""
    found, class_of, types = {}, dict[Any, Label](), set[type]()
    for name, sets in columns.items():
        if not all(issubclass(kind, set | frozenset) for kind in set(map(type, sets))):
            position = next(i for i, x in enumerate(sets) if not isinstance(x, set | frozenset))
            raise TypeError(
                f"{name} has {sets[position]!r:.60} at position {position}, where a set is needed. "
                f"{_MAKING_SETS} An item with none has set()."
            )
        members = frozenset().union(*sets)
        types |= set(map(type, members))
        labels = {x: x.label if type(x) is Span else x for x in members}
        found[name] = [*map(plain, set(labels.values()))]
        class_of |= labels
        if any(pd.isna(label) is True for label in found[name]):
            raise ValueError(f"{name} has a missing label in a set. An item with none has set().")
    if any(issubclass(kind, tuple) for kind in types) and types != {Span}:
        raise TypeError(
            "The sets must hold labels only, or spans only. "
            "Write a span as ce.Span(label, start, end), not as a plain tuple."
        )
    _refuse_mixed_types({name: seen for name, seen in found.items() if seen})
    classes = _in_order([], list(found.values()))
    place = {label: position for position, label in enumerate(classes)}
    codes = np.array([place[label] for label in class_of.values()], np.intp)
    return classes, Span in types, {x: number for number, x in enumerate(class_of)}, codes


def _factorize(name: str, values: Any, *, declared: bool) -> tuple[Codes, list[Label]]:
    try:
        codes, uniques = _small_integers(values) or pd.factorize(values)
    except TypeError as error:
        raise TypeError(
            f"{name} must hold one label per item, not lists ({error}). {_MAKING_SETS} "
            "Count sets with ClassCounts.from_sets."
        ) from None
    if uniques.dtype == object and any(map(_is_wrapped, uniques)):
        # Tensors are told apart by their address, so equal ones have just been counted apart.
        unwrapped = np.fromiter((x.item() if _is_wrapped(x) else x for x in values), object)
        return _factorize(name, unwrapped, declared=declared)
    if codes.min() < 0:
        advice = (
            _FILL_IN
            if name in ("gold", "labels", "training_labels")
            else "Deleting a system's failures would raise its score. To count them as wrong, give "
            'them a label such as "no answer", and list the real classes in the score\'s labels=.'
        )
        raise ValueError(
            f"{name} has a missing label (None, NaN or NA) at position {codes.argmin()}, counting "
            f"from 0. {advice}"
        )
    nearly_all_differ = len(uniques) > max(50, 0.8 * len(codes))
    if len(uniques) > MAX_CLASSES or (nearly_all_differ and not declared):
        raise ValueError(
            f"{name} has {len(uniques):,} distinct values among {len(codes):,} items, so they "
            "look like ids or scores, not labels. Choose the column of labels; turn scores into "
            f"labels with a threshold; or list the classes, up to {MAX_CLASSES:,}, in labels=."
        )
    return codes, [plain(label) for label in uniques]


def _is_wrapped(label: Any) -> bool:
    """One number in a tensor."""
    return getattr(label, "ndim", None) == 0 and not isinstance(label, np.generic)


def _small_integers(values: Any) -> tuple[Codes, Any] | None:
    """The labels 0, 1, 2, … can be counted directly, which is quicker than hashing them."""
    if not isinstance(values.dtype, np.dtype) or values.dtype.kind not in "iub":
        return None
    array = np.asarray(values)
    if array.min() < 0 or array.max() >= MAX_CLASSES:
        return None
    numbers = array.astype(np.intp, copy=False)
    occurs = np.bincount(numbers) > 0
    codes = numbers if occurs.all() else (occurs.cumsum() - 1).take(numbers)
    return codes, np.flatnonzero(occurs).astype(array.dtype)


def plain(label: Any) -> Any:
    """One form for a label, whether it came from a list, from NumPy or from pandas."""
    if type(label) is tuple:
        return tuple(map(plain, label))
    if isinstance(label, np.datetime64):
        return pd.Timestamp(label)
    if isinstance(label, np.timedelta64):
        return pd.Timedelta(label)
    if getattr(label, "ndim", None) == 0:
        label = label.item()
    return int(label) if isinstance(label, float) and label.is_integer() else label


def _kind(label: Label) -> str:
    fitting = (kind for kind, types in _KINDS.items() if isinstance(label, types))
    return next(fitting, f"{type(label).__name__} values")


def _refuse_mixed_types(found: dict[str, list[Label]]) -> None:
    """Labels that print alike but differ, as "1" and 1 do, and columns with no type in common."""
    text = {x: name for name, seen in found.items() for x in seen if isinstance(x, str)}
    clashes: list[tuple[tuple[str, Label], ...]] = [
        ((text[str(x)], str(x)), (name, x))
        for name, seen in found.items()
        for x in seen
        if not isinstance(x, str) and str(x) in text
    ]
    unlike = {frozenset(seen): (name, seen) for name, seen in reversed(found.items())}
    for (name, seen), (other, theirs) in combinations([*unlike.values()][::-1], 2):
        if set(seen).isdisjoint(theirs) and set(map(_kind, seen)).isdisjoint(map(_kind, theirs)):
            clashes.append(((name, seen[0]), (other, theirs[0])))
    if clashes:
        (name, x), (other, y) = sorted(clashes[0], key=lambda side: not isinstance(side[1], str))
        advice = (
            "Turn scores into labels with a threshold."
            if _is_fraction(y)
            else "Convert one so that both spell each label alike, as with .astype(int) or .map()."
        )
        raise ValueError(
            f"{name} holds {_kind(x)}, such as {x!r}, but {other} holds {_kind(y)}, such "
            f"as {y!r}, and the two are never equal. {advice}"
        )


def _refuse_blank_gold(
    found: dict[str, list[Label]], codes: dict[str, Codes], named: Column
) -> None:
    """A system's empty answer is a wrong one, but nothing can be right for an empty gold label."""
    for code, label in enumerate(found.get("gold", [])):
        if isinstance(label, str) and not label.strip() and label not in list(named):
            raise ValueError(
                f"gold has a missing label ({label!r}) at position "
                f"{np.argmax(codes['gold'] == code)}, counting from 0. {_FILL_IN} "
                "If it is a real class, list the classes in labels=."
            )


def _is_fraction(label: Any) -> bool:
    return _kind(label) == "numbers" and label % 1 != 0


def _refuse_scores(found: dict[str, list[Label]]) -> None:
    """Fractions are labels, like half-star ratings, only if gold and a system share some."""
    gold, *systems = [set(filter(_is_fraction, seen)) for seen in found.values()]
    partners = [set().union(*systems) if systems else gold] + [gold] * len(systems)
    for (name, seen), own, others in zip(found.items(), [gold, *systems], partners, strict=True):
        if own and own.isdisjoint(others):
            example = next(x for x in seen if x in own)
            raise ValueError(
                f"{name} holds values such as {example}, which look like scores, not labels. "
                "Apply a threshold first, as in scores > 0.5, or try them all with pr_curve. "
                "If they are labels, turn them into text, or list the classes in labels=."
            )


def _refuse_near_twins(found: dict[str, list[Label]]) -> None:
    """0.1 in float32 is not 0.1 in float64, and would be counted as another class."""
    first: dict[str, tuple[str, float]] = {}
    for name, seen in found.items():
        for label in (x for x in seen if isinstance(x, float)):
            other, twin = first.setdefault(f"{label:.6g}", (name, label))
            if twin != label:
                raise ValueError(
                    f"{other} has the label {twin} and {name} has {label}, which differ only in "
                    "their last digits. Round the labels, as with .astype(float).round(3)."
                )


def _in_order(columns: list[Any], found: list[list[Label]]) -> tuple[Label, ...]:
    """A categorical column's own order, and otherwise sorted."""
    categorical = [c for c in columns if isinstance(c.dtype, pd.CategoricalDtype)]
    declared = [plain(x) for values in categorical for x in values.dtype.categories]
    seen: list[Any] = list(dict.fromkeys(label for labels in found for label in labels))
    try:
        seen.sort()
    except TypeError:  # labels of several types have no order of their own
        seen.sort(key=str)
    classes = tuple(dict.fromkeys(declared + seen))
    if len(classes) > MAX_CLASSES:
        raise ValueError(
            f"There are {len(classes):,} distinct labels, and the limit is {MAX_CLASSES:,}. "
            "Check that they are labels, not ids."
        )
    return classes
