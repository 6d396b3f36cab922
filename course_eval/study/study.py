"""Lesson 14's results. Each comes from the latest settings, or not at all."""

import weakref
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from operator import attrgetter
from textwrap import shorten
from typing import Any

import pandas as pd
from IPython.core.getipython import get_ipython

from course_eval import metrics, plots
from course_eval.confusion import ClassCounts, ConfusionMatrix
from course_eval.files import names
from course_eval.files.labels import class_of, classes
from course_eval.paired import Agreement
from course_eval.results.display import Grid, facts_html, facts_text
from course_eval.results.inference import Interval
from course_eval.results.write_up import Comparison
from course_eval.study.plan import Plan
from course_eval.study.settings import SettingError, Settings, checked, checking
from course_eval.text import plural
from course_eval.widgets.explorer import Explorer

MOST_DRAWN = 20
_STRAY = "an answer that is no class"
_TASKS = {
    "labels": "One label for each item.",
    "label sets": "A set of labels for each item. Each label is scored on its own.",
    "spans": "Spans of words, such as names. One is right only if its class, start and end match.",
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
        if shell := get_ipython():
            shell.events.register("post_run_cell", partial(_after_cell, weakref.ref(self)))
            _close_slider(shell)

    def read(self, settings: Settings) -> "Study":
        """This study, once it has read the files. A stop names the setting to change."""
        self._latest = None
        self._latest = Plan(checked(settings))
        return self

    @property
    def _plan(self) -> Plan:
        if self._latest is None:
            raise SettingError("No file has been read. Correct the settings, and run that cell.")
        return self._latest

    task = property(attrgetter("_plan.task"), doc='"labels", "label sets" or "spans".')
    a = property(attrgetter("_plan.a"), doc="System A's items, with all the file's columns.")
    labels = property(attrgetter("_plan.scored"), doc="The classes that count.")
    positive = property(attrgetter("_plan.positive"), doc="The class to find, or None.")
    has_scores = property(attrgetter("_plan.has_scores"), doc="Whether A has scores for it.")

    @property
    def rival(self) -> "pd.Series[Any]":
        """System B's answers, or else those of the best baseline, in the order of A's items."""
        return self._plan.rival[1]

    @property
    def has_groups(self) -> bool:
        return self._plan.groups is not None

    def counts(self) -> Any:
        """A's confusion matrix, or each class's counts where there is no matrix to draw."""
        counts = self._counts()
        if isinstance(counts, ConfusionMatrix) and len(counts.labels) <= MOST_DRAWN:
            return plots.confusion(counts)
        if len(counts.labels) <= 3 * MOST_DRAWN:
            return getattr(counts, "class_counts", counts)
        return _TableWithNotes([], [f"There are {len(counts.labels):,} classes, too many to show."])

    def report(self) -> Any:
        """Each class's scores. Of very many classes, a table of those with the lowest F1."""
        with checking("LABELS"):
            report = metrics.report(self._counts(), labels=self.labels)
        if len(table := report.to_frame()) <= 3 * MOST_DRAWN:
            return report
        shown = pd.concat([table.iloc[:-3].nsmallest(MOST_DRAWN, "F1"), table.iloc[-3:]])
        return shown.rename_axis("classes with the lowest F1").round(3)

    def intervals(self) -> dict[str, Interval]:
        """A's scores, apart from any that is undefined."""
        plan, found = self._plan, {}
        wanted = [metrics.accuracy, metrics.precision, metrics.recall, metrics.f_score]
        for metric in wanted[1:] if plan.task == "spans" else wanted:
            name = metric.__name__.replace("f_score", "F1")
            name = f"{plan.average} {name}" if plan.average and name != "accuracy" else name
            with suppress(SettingError), checking(name):  # which says that it is undefined
                found[name] = plan.interval(metric, self.a["predicted"])
        return found

    def against_baselines(self) -> Any:
        """A chart of A's score and the baselines'."""
        plan = self._plan
        given = {plan.systems[0].name: self.a["predicted"], **plan.baselines}
        return plots.bars({x: plan.score(said) for x, said in given.items()}, title=plan.score_name)

    def errors(self) -> "_TableWithNotes":
        """A's commonest kinds of error, with some items of each, and the first one's text."""
        kinds: dict[str, list[Any]] = defaultdict(list)
        wrong = self.a[self.a["gold"] != self.a["predicted"]]
        known = {*self._plan.classes, *self.labels}
        for item, gold, said in zip(wrong.index, wrong["gold"], wrong["predicted"], strict=True):
            for kind in _kinds_of_error(gold, said, known):
                kinds[kind].append(item)
        ranked = sorted(kinds, key=lambda kind: -len(kinds[kind]))
        texts = [str(x) for x in self.a if names.is_text(str(x))][:1]
        rows = [
            [kind, f"{len(kinds[kind]):,}", ", ".join(map(str, [*dict.fromkeys(kinds[kind])][:5]))]
            + [shorten(str(self.a.at[kinds[kind][0], column]), 80) for column in texts]
            for kind in ranked
            if kind in ranked[:6] or kind == _STRAY
        ]
        heading = ["error", "times", "some items", *(f"the first one's {x}" for x in texts)]
        total = f"{len(wrong):,} of {plural(len(self.a), self._item)} have an error."
        return _TableWithNotes([heading, *rows] if rows else [], [total])

    def agreement(self) -> Agreement:
        """On how many items A and its rival are wholly right."""
        a, b = (self.a["gold"] == said for said in (self.a["predicted"], self.rival))
        return Agreement._of(a, b)

    def comparison(self) -> Comparison:
        """`compare` for A and its rival."""
        return self._plan.comparison

    @property
    def _item(self) -> str:
        return "sentence" if self.task == "spans" else "item"

    def _counts(self) -> ConfusionMatrix | ClassCounts:
        gold, said = self.a["gold"], self.a["predicted"]
        with checking("COLUMNS_A"):
            if self.task != "labels":
                return ClassCounts.from_sets(gold=gold, predicted=said)
            strays = set(said) - {*self._plan.classes, *self.labels}
            if len(strays) > 1:
                said = said.astype(object).mask(said.isin(strays), "(other answers)")
            every = [*dict.fromkeys([*self._plan.classes, *classes(said.tolist())])]
            return ConfusionMatrix.from_labels(gold=gold, predicted=said, labels=every)

    def _facts(self) -> tuple[str, list[tuple[str, str]]]:
        plan, gold = self._plan, self.a["gold"]
        members = gold if self.task == "labels" else [x for cell in gold for x in cell]
        sizes = Counter(map(class_of, members)).most_common()
        shown = [f"{label!r}: {size:,}" for label, size in sizes]
        if len(shown) > 9:
            shown[7:-1] = ["…"]
        groups = f"None. Each {self._item} is taken to be independent of the others."
        if plan.groups is not None:
            groups = f"{plan.groups.nunique():,}. Intervals and tests use whole groups."
        facts = [
            ("Task", _TASKS[self.task]),
            ("Gold classes", f"{len(sizes):,} ({', '.join(shown)})"),
            ("Score", plan.score_name),
            ("Groups", groups),
        ]
        for system in plan.systems:
            read = ", ".join(f"{role} from {x!r}" for role, x in system.columns.items())
            facts.append((system.letter, f"{system.name}. Columns read: {read}."))
        by = "By id." if gold.index.name else "By line, as there are no ids: check the order."
        alone = ("B", f"{plan.rival[0]}, as FILE_B is None")
        facts.append(("Matched", by) if plan.systems[1:] else alone)
        facts += [("Check", remark) for remark in dict.fromkeys(plan.remarks)]
        return f"Read {plural(len(gold), self._item)}", facts

    def __repr__(self) -> str:
        return facts_text(*self._facts()) if self._latest else "No file has been read."

    def _repr_html_(self) -> str:
        return facts_html(*self._facts()) if self._latest else repr(self)


def _after_cell(reference: "weakref.ref[Study]", result: Any) -> None:
    """Settings that Python cannot even parse, such as "C:\\Users", never reach `read`."""
    failed = result and result.error_before_exec and "FILE_A" in result.info.raw_cell
    if failed and (study := reference()):
        study._latest = None
        _close_slider(get_ipython())


def _close_slider(shell: Any) -> None:
    """The lesson keeps it under this name. Left open, it would go on showing the last file."""
    if isinstance(slider := shell.user_ns.get("slider"), Explorer):
        slider.close()


class _TableWithNotes(Grid):
    """A table, which may have no rows, and the notes below it."""

    def __repr__(self) -> str:
        return self.text()

    def _repr_html_(self) -> str | None:
        return self.html() if self.rows else None


def _kinds_of_error(gold: Any, said: Any, known: set[Any]) -> Iterator[str]:
    if not isinstance(gold, frozenset):
        yield f"gold {gold!r}, called {said!r}" if said in known else _STRAY
        return
    yield from sorted(f"false negative for {class_of(x)!r}" for x in gold - said)
    extra = map(class_of, said - gold)
    yield from sorted(f"false positive for {x!r}" if x in known else _STRAY for x in extra)
