"""From a call's arguments to each system's units and a scorer, or to a refusal."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import compress
from typing import NamedTuple, Self

import numpy as np

from course_eval._checks import arguments, choices
from course_eval._checks.arguments import Column
from course_eval._checks.labels import Label
from course_eval._checks.tags import look_like_tags
from course_eval._engine.runs import Runs
from course_eval._engine.scorer import Metric, Scorer
from course_eval._engine.units import Answers, Units
from course_eval.confusion import ClassCounts, ConfusionMatrix
from course_eval.counts import Counts
from course_eval.metrics import precision
from course_eval.text import listing, series

MAX_ANSWERS = 100_000_000  # of many systems together; each takes about 40 bytes
_FEW_SYSTEMS = 30
ColumnOrRuns = Column | Runs
Scope = tuple[Label | None, str | None, Column | None]
"""A call's ``positive``, ``average`` and ``labels``."""


class Basis(NamedTuple):
    """What a method allows for besides independent items. Its text ends the method's name."""

    groups: int
    seeds: bool = False

    def __str__(self) -> str:
        groups = f" of {self.groups:,} groups" if self.groups else ""
        return f"{groups}, with seeds" if self.seeds else groups


@dataclass(frozen=True)
class Trial:
    """Systems on one test set, by the names of their columns, and how they are scored."""

    units: dict[str, Units]
    scorer: Scorer
    strays: list[int]
    """The positions of the classes that a system gives, and that are not real ones."""
    runs: dict[str, list[str]]
    """Each system's columns. Unless it has several runs, that is one column, of the same name."""

    @classmethod
    def of(
        cls, metric: Metric, units: dict[str, Units], scope: Scope, runs: dict[str, list[str]]
    ) -> Self:
        first, (positive, _, labels) = next(iter(units.values())), scope
        given = np.array([each.sums.tp + each.sums.fp > 0 for each in units.values()])
        in_gold, by_any = first.sums.tp + first.sums.fn > 0, given.any(axis=0)
        gold = list(compress(first.classes, in_gold))
        if labels is None and positive is None and first.kind != "spans" and look_like_tags(gold):
            raise ValueError(
                "The labels are BIO tags, and scoring single tags can favour the tagger that finds "
                "fewer whole spans. Give each sentence as ce.spans(tags). To score single tags "
                "all the same, list them in labels=."
            )
        scorer = Scorer(metric, first, given, *scope)
        real = in_gold.copy()
        real[scorer.named_rows] = True
        if first.kind == "labels" and len(first.classes) == 2 and len(gold) == 1:
            # Against a single gold label, two answers only say which items are right.
            real |= by_any.all() or set(first.classes) == {0, 1}
        for name, said in zip(units, given, strict=True):
            if said.any() and not (said & real).any():
                raise ValueError(
                    f"The answers in {name} share no label with gold: they are "
                    f"{listing(compress(first.classes, said), 4)}, and gold has "
                    f"{listing(gold, 4)}. Rename them to gold's, as with .map()."
                )
        return cls(units, scorer, np.flatnonzero(by_any & ~real).tolist(), runs)

    @property
    def basis(self) -> Basis:
        first = next(iter(self.units.values()))
        return Basis(len(first.weights) if first.grouped else 0, len(self.units) > len(self.runs))

    def notes(self, *names: str) -> tuple[str, ...]:
        """What a reader should know about these systems' runs and stray answers."""
        runs = dict(zip(names, map(len, self.runs.values()), strict=True))
        several = [f"{name} ({n} runs)" for name, n in runs.items() if n > 1]
        mean = "The score is the mean over runs for {}; intervals and tests allow for other seeds."
        notes = [mean.format(_first_few(several))] if several else []
        return (*notes, self._about_strays(names)) if self.strays else tuple(notes)

    def _about_strays(self, names: Sequence[str]) -> str:
        """How many stray answers each system gave, and what those do to the score."""
        first, scorer = next(iter(self.units.values())), self.scorer
        wrong = [sum(self.units[x].sums.fp for x in runs) for runs in self.runs.values()]
        given = np.array(wrong)[:, self.strays]
        counts = zip(names, given.sum(axis=1).tolist(), strict=True)
        parts = [f"{name} gave {n:,}" for name, n in counts if n or len(names) < 4]
        all_named = len(parts) == len(names) or len(parts) >= _FEW_SYSTEMS
        each = _first_few(parts if all_named else [*parts, "the rest gave none"])
        found = [first.classes[self.strays[i]] for i in np.argsort(-given.sum(axis=0), stable=True)]
        scored = scorer.is_accuracy or self.strays[0] in scorer.rows
        if first.kind != "labels":
            effect = "count as wrong" if scored else "are left out of this score"
        elif scored or not scorer.is_a(precision):
            effect = "count as wrong"
        else:
            effect = "are misses, which lower recall but not precision"
        return f"Answers that are never gold labels ({listing(found, 3)}) {effect}: {each}."


def _first_few(parts: list[str]) -> str:
    more = len(parts) - _FEW_SYSTEMS
    return series([*parts[:_FEW_SYSTEMS], f"{more:,} more"] if more > 0 else parts)


def several_systems(
    metric: Metric,
    gold: Column,
    systems: Mapping[str, ColumnOrRuns],
    groups: Column | None,
    scope: Scope,
    *,
    takes_runs: bool = False,
) -> tuple[Answers, Trial]:
    columns, runs = dict[str, Column](), {}
    for name, system in systems.items():
        if not isinstance(system, Runs):
            own = {name: system}
        elif takes_runs:
            own = {f"run {i} of {name}": run for i, run in enumerate(system.columns)}
        else:
            raise TypeError(
                f"{name} has several runs, and this method cannot allow for seeds. Use "
                "ce.compare or ce.bootstrap_interval, and leave out method=."
            )
        columns |= own
        runs[name] = list(own)
    gold = arguments.column("gold", gold)
    if len(columns) > _FEW_SYSTEMS and len(columns) * len(gold) > MAX_ANSWERS:
        raise ValueError(
            f"{len(columns):,} columns of {len(gold):,} answers are over the limit of "
            f"{MAX_ANSWERS:,} answers. Compare fewer systems, or use a random sample of the items."
        )
    if len(columns) > 2:  # so that an error names the faulty column, and not all of them
        columns = {x: arguments.aligned(gold=gold, **{x: y})[x] for x, y in columns.items()}
    answers = Answers.of({"gold": gold, **columns}, groups, named=scope[2])
    return answers, Trial.of(metric, {name: answers.units(name) for name in columns}, scope, runs)


def one_system(
    metric: Metric,
    matrix: object,
    gold: Column | None,
    predicted: ColumnOrRuns | None,
    groups: Column | None,
    scope: Scope,
    *,
    takes_runs: bool,
) -> Trial:
    if matrix is None and gold is not None and predicted is not None:
        system = {"predicted": predicted}
        return several_systems(metric, gold, system, groups, scope, takes_runs=takes_runs)[1]
    if isinstance(matrix, ClassCounts | None) or any(
        column is not None for column in (gold, predicted, groups)
    ):
        raise TypeError(
            "Give either a confusion matrix, or both gold= and predicted=. Sets and groups= need "
            "the second way, because counts do not say which item they came from."
        )
    runs = {"predicted": ["predicted"]}
    if isinstance(matrix, Counts):
        choices.require_none(*scope)
        table, both = [[matrix.tp, matrix.fp], [matrix.fn, matrix.tn]], ["positive", "negative"]
        matrix = ConfusionMatrix.from_table(table, labels=both, rows="system")
        units = Units.of_matrix(matrix.labels, matrix.table)
        scorer = Scorer(metric, units, np.ones((1, 2), bool), "positive", None, None)
        return Trial({"predicted": units}, scorer, [], runs)
    if not isinstance(matrix, ConfusionMatrix):
        raise choices.wrong_data(matrix, "Counts or a ConfusionMatrix")
    return Trial.of(
        metric, {"predicted": Units.of_matrix(matrix.labels, matrix.table)}, scope, runs
    )
