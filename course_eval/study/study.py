"""Lesson 14's results. Each comes from the latest settings, or not at all."""

import math
import weakref
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import Any

import pandas as pd

from course_eval import metrics, plots
from course_eval._checks.labels import Label
from course_eval.confusion import ClassCounts, ConfusionMatrix
from course_eval.files.answers import class_of, classes
from course_eval.paired import Agreement
from course_eval.resampling import bootstrap_interval
from course_eval.results.display import Grid, facts_html, facts_text
from course_eval.results.inference import Interval
from course_eval.results.write_up import Comparison
from course_eval.significance import wilson_interval
from course_eval.study.plan import Plan
from course_eval.study.systems import Settings
from course_eval.study.wording import SettingError, in_settings, reworded
from course_eval.text import plural

DEFAULTS: Settings = {
    **{"NAME_A": "A", "FILE_A": None, "COLUMNS_A": {}, "THRESHOLD_A": None},
    **{"NAME_B": "B", "FILE_B": None, "COLUMNS_B": {}, "THRESHOLD_B": None},
    **dict.fromkeys(["GOLD_FILE", "GROUP", "LABELS", "POSITIVE", "AVERAGE"]),
    "METRIC": metrics.f_score,
}
MOST_DRAWN = 20
_TASKS = {
    "labels": "One label for each item.",
    "label sets": "A set of labels for each item. Each label is scored on its own.",
    "spans": "Spans in sentences. A span is right only if its class, start and end all match.",
}


class Study:
    """One or two systems on a test set, as lesson 14's settings describe them.

    >>> table = pd.DataFrame({"gold": ["a", "a", "a", "b"], "predicted": ["a", "a", "b", "b"]})
    >>> study = Study().read({"FILE_A": table, "POSITIVE": "a"})
    >>> study.task, study.comparison().a.estimate
    ('labels', 0.8)
    """

    def __init__(self) -> None:
        self._latest: Plan | None = None

    def read(self, settings: Settings) -> "Study":
        """Read the files, or stop and name the setting to change."""
        self._latest = None
        self._latest = Plan({**DEFAULTS, **settings})
        if shell := settings.get("get_ipython"):
            shell().events.register("post_run_cell", partial(_after_cell, weakref.ref(self)))
        return self

    @property
    def _plan(self) -> Plan:
        if self._latest is None:
            raise SettingError("No file has been read. Correct the settings, and run that cell.")
        return self._latest

    @property
    def task(self) -> str:
        """One of "labels", "label sets" and "spans"."""
        return self._plan.kind

    @property
    def a(self) -> pd.DataFrame:
        """System A's items."""
        return self._plan.a

    @property
    def rival(self) -> "pd.Series[Any]":
        """System B's answers, or else those of the best baseline, in the order of A's items."""
        return self._plan.rival[1]

    @property
    def labels(self) -> list[Label]:
        """The classes that count."""
        said = classes(self.a["predicted"].tolist()) - set(self._plan.classes)
        return self._plan.labels or [*self._plan.classes, *said]

    @property
    def positive(self) -> Label | None:
        return self._plan.positive

    @property
    def has_scores(self) -> bool:
        """Whether A has scores that can stand for the positive class."""
        return self._plan.has_scores

    @property
    def has_groups(self) -> bool:
        return self._plan.groups is not None

    def counts(self) -> Any:
        """A's confusion matrix, or each class's counts where there is no matrix to draw."""
        counts = self._counts(strays_as_one=True)
        if isinstance(counts, ConfusionMatrix) and len(counts.labels) <= MOST_DRAWN:
            return plots.confusion(counts)
        if len(counts.labels) <= 3 * MOST_DRAWN:
            return getattr(counts, "class_counts", counts)
        return _Shown([], [f"There are {len(counts.labels):,} classes, too many to show."])

    def report(self) -> Any:
        """Each class's scores. Of very many classes, those with the lowest F1."""
        report = metrics.report(self._counts(), labels=self._plan.labels)
        if len(report._rows) <= 3 * MOST_DRAWN:
            return replace(report, _notes=[*map(in_settings, report._notes)])
        lowest = sorted(report._rows[:-3], key=lambda row: row[1][-1])[:MOST_DRAWN]
        note = f"These are the {MOST_DRAWN} classes with the lowest F1. The averages are over all."
        return replace(report, _rows=[*lowest, *report._rows[-3:]], _notes=[note])

    def intervals(self) -> dict[str, Interval]:
        """A's scores, apart from any that is undefined. Prints what speaks against them."""
        how, gold, said = self._plan, self.a["gold"], self.a["predicted"]
        shares = {"accuracy": (int((gold == said).sum()), len(gold))}
        if how.positive is not None:
            c = self._counts().one_vs_rest(how.positive)
            shares |= {"precision": (c.tp, c.tp + c.fp), "recall": (c.tp, c.tp + c.fn)}
        found = {}
        for metric in (metrics.accuracy, metrics.precision, metrics.recall, metrics.f_score):
            name = metric.__name__.replace("f_score", "F1")
            if math.isnan(how.score(metric, said)) or (how.kind, name) == ("spans", "accuracy"):
                continue
            if name in shares and how.kind != "spans" and not self.has_groups:
                found[name] = wilson_interval(successes=shares[name][0], n=shares[name][1])
                continue
            with reworded():
                x = bootstrap_interval(metric, gold=gold, predicted=said, **how.options(metric))
            found[name if metric is metrics.accuracy else f"{how.average or ''} {name}".strip()] = x
        doubts = [x for name in found if name != "accuracy" for x in found[name].warnings]
        for doubt in dict.fromkeys(doubts):
            print(_Shown([], [f"Warning: {in_settings(doubt[0].upper() + doubt[1:])}"]))
        return found

    def against_baselines(self) -> Any:
        """A chart of A's score and the baselines'."""
        how = self._plan
        given = {how.systems[0].name: self.a["predicted"], **how.baselines()}
        scores = {name: how.score(how.metric, said) for name, said in given.items()}
        return plots.bars(scores, title=how.score_name)

    def errors(self) -> "_Shown":
        """A's commonest kinds of error, with some items of each."""
        kinds: dict[str, list[object]] = defaultdict(list)
        wrong = self.a[self.a["gold"] != self.a["predicted"]]
        for item, gold, said in zip(wrong.index, wrong["gold"], wrong["predicted"], strict=True):
            for kind in _kinds_of_error(gold, said):
                kinds[kind].append(item)
        rows = [
            [kind, f"{len(items):,}", ", ".join(map(str, list(dict.fromkeys(items))[:5]))]
            for kind, items in sorted(kinds.items(), key=lambda kind: -len(kind[1]))[:6]
        ]
        total = f"{len(wrong):,} of {plural(len(self.a), self._item)} have an error."
        return _Shown([["error", "times", "some items"], *rows] if rows else [], [total])

    def agreement(self) -> Agreement:
        """On how many items A and its rival are wholly right."""
        right = ((self.a["gold"] == said).to_numpy() for said in (self.a["predicted"], self.rival))
        return Agreement._of(*right)

    def comparison(self) -> Comparison:
        """`compare` for A and its rival, with whatever else the reader of a paper should know."""
        return self._plan.comparison

    @property
    def _item(self) -> str:
        return "sentence" if self.task == "spans" else "item"

    def _counts(self, *, strays_as_one: bool = False) -> ConfusionMatrix | ClassCounts:
        gold, said = self.a["gold"], self.a["predicted"]
        with reworded(after=" Check COLUMNS_A."):
            if self.task != "labels":
                return ClassCounts.from_sets(gold=gold, predicted=said)
            strays = set(said) - {*self._plan.classes, *self.labels}
            if strays_as_one and len(strays) > 1:
                said = said.mask(said.isin(strays), "(other answers)")
            every = [*self._plan.classes, *sorted(set(said) - set(self._plan.classes), key=str)]
            return ConfusionMatrix.from_labels(gold=gold, predicted=said, labels=every)

    def _facts(self) -> tuple[str, list[tuple[str, str]]]:
        how, gold = self._plan, self.a["gold"]
        members = gold if self.task == "labels" else [x for cell in gold for x in cell]
        sizes = Counter(map(class_of, members)).most_common()
        shown = [f"{label!r}: {size:,}" for label, size in sizes]
        if len(shown) > 9:
            shown[7:-1] = ["…"]
        item, is_paired = self._item, len(how.systems) == 2
        units = f"Each {item} is taken to be independent of the others."
        if how.groups is not None:
            units = f"{how.groups.nunique():,}. Intervals and tests use whole groups."
        by = "id" if gold.index.name else "line, as there are no ids: check the order"
        facts = [
            ("Task", _TASKS[self.task]),
            ("Gold classes", f"{len(sizes):,} ({', '.join(shown)})"),
            ("Score", how.score_name),
            ("Groups", units if self.has_groups else f"None. {units}"),
            ("A", how.systems[0].name + ", with scores" * ("score" in self.a)),
            ("B", f"{how.rival[0]}, {f'matched by {by}' if is_paired else 'as FILE_B is None'}"),
        ]
        facts += [("Note", note) for note in how.notes]
        facts += [("Check", remark) for remark in dict.fromkeys(how.remarks)]
        return f"Read {plural(len(gold), item)}", facts

    def __repr__(self) -> str:
        return facts_text(*self._facts()) if self._latest else "No file has been read."

    def _repr_html_(self) -> str:
        return facts_html(*self._facts()) if self._latest else repr(self)


def _after_cell(reference: "weakref.ref[Study]", result: Any) -> None:
    """Settings that Python cannot even parse, such as "C:\\Users", never reach `read`."""
    failed = result and result.error_before_exec and "FILE_A" in result.info.raw_cell
    if failed and (study := reference()):
        study._latest = None


class _Shown(Grid):
    """A table, which may have no rows, and the notes below it."""

    def __repr__(self) -> str:
        return self.text()

    def _repr_html_(self) -> str | None:
        return self.html() if self.rows else None


def _kinds_of_error(gold: Any, said: Any) -> Iterator[str]:
    if not isinstance(gold, frozenset):
        yield f"gold {gold!r}, called {said!r}"
        return
    yield from sorted(f"false negative for {class_of(x)!r}" for x in gold - said)
    yield from sorted(f"false positive for {class_of(x)!r}" for x in said - gold)
