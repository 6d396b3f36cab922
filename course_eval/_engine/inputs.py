"""From a call's arguments to each system's units and a scorer, or to a refusal."""

import math
from collections.abc import Mapping, Sequence
from functools import cached_property
from itertools import compress
from typing import NamedTuple

import numpy as np

from course_eval._checks import arguments, choices
from course_eval._checks.arguments import Column
from course_eval._checks.tags import look_like_tags
from course_eval._engine.changes import Changes, effective_groups, moves_of
from course_eval._engine.runs import Runs
from course_eval._engine.scorer import Metric, Scope, Scorer
from course_eval._engine.units import Answers
from course_eval.confusion import ClassCounts, ConfusionMatrix
from course_eval.counts import Counts
from course_eval.metrics import precision
from course_eval.text import listing, series

MAX_ANSWERS = 100_000_000  # of many systems together; each takes about 40 bytes
_FEW_SYSTEMS = 30
ColumnOrRuns = Column | Runs


class Basis(NamedTuple):
    """What a method allows for besides independent items. Its text ends the method's name."""

    groups: int
    seeds: bool = False

    def __str__(self) -> str:
        groups = f" of {self.groups:,} groups" if self.groups else ""
        return f"{groups}, with seeds" if self.seeds else groups


class Trial:
    """Systems on one test set, and how they are scored.

    ``runs`` names each system's columns. Unless it has several runs, that is one column.
    """

    def __init__(
        self, metric: Metric, answers: Answers, scope: Scope, runs: dict[str, list[str]]
    ) -> None:
        self.answers, self.runs, self.systems = answers, runs, list(runs)
        self.units = {name: answers.units(name) for names in runs.values() for name in names}
        groups = 0 if answers.groups is None else int(answers.groups.max()) + 1
        self.basis = Basis(groups, seeds=len(self.units) > len(runs))
        sums, (positive, _, labels) = [x.sums for x in self.units.values()], scope
        given = np.array([each.tp + each.fp > 0 for each in sums])
        in_gold, by_any = sums[0].tp + sums[0].fn > 0, given.any(axis=0)
        gold = list(compress(answers.classes, in_gold))
        if labels is None and positive is None and answers.kind != "spans" and look_like_tags(gold):
            raise ValueError(
                "The labels are BIO tags, and scoring single tags can favour the tagger that finds "
                "fewer whole spans. Give each sentence as ce.spans(tags). To score single tags "
                "all the same, list them in labels=."
            )
        self.scorer = Scorer(metric, scope, answers, sums[0], given)
        real = in_gold.copy()
        real[self.scorer.named_rows] = True
        if answers.kind == "labels" and len(answers.classes) == 2 and len(gold) == 1:
            # Against a single gold label, two answers only say which items are right.
            real |= by_any.all() or set(answers.classes) == {0, 1}
        for name, said in zip(self.units, given, strict=True):
            if said.any() and not (said & real).any():
                raise ValueError(
                    f"The answers in {name} share no label with gold: they are "
                    f"{listing(compress(answers.classes, said), 4)}, and gold has "
                    f"{listing(gold, 4)}. Rename them to gold's, as with .map()."
                )
        # The positions of the classes that a system gives, and that are not real ones.
        self._strays: list[int] = np.flatnonzero(by_any & ~real).tolist()

    def score(self, name: str) -> float:
        """This column's score on the real test set."""
        (score,) = self.scorer(self.units[name].total[:, None])
        if math.isnan(score):
            raise ValueError(
                f"The {self.scorer.name} is undefined (0 / 0) on this test set for {name}, so "
                "there is nothing to resample. Use a score that is defined here, such as F1 or "
                "accuracy."
            )
        return float(score)

    @cached_property
    def changes(self) -> Changes:
        scorer, answers, groups = self.scorer, self.answers, self.basis.groups
        copies = np.ones(groups or len(answers)) if answers.copies is None else answers.copies
        size = effective_groups(scorer, next(iter(self.units.values()))) if groups else copies.sum()
        systems = (
            [moves_of(self.score(name), scorer, self.units[name]) for name in names]
            for names in self.runs.values()
        )
        return Changes(systems, copies, float(size), scorer.scale[1:])

    def notes(self, *names: str) -> tuple[str, ...]:
        """What a reader should know about these systems' runs and stray answers."""
        runs = dict(zip(names, map(len, self.runs.values()), strict=True))
        several = [f"{name} ({n} runs)" for name, n in runs.items() if n > 1]
        mean = "The score is the mean over runs for {}; intervals and tests allow for other seeds."
        notes = [mean.format(_first_few(several))] if several else []
        return (*notes, self._about_strays(names)) if self._strays else tuple(notes)

    def _about_strays(self, names: Sequence[str]) -> str:
        """How many stray answers each system gave, and what those do to the score."""
        classes, scorer, strays = self.answers.classes, self.scorer, self._strays
        wrong = [sum(self.units[x].sums.fp for x in runs) for runs in self.runs.values()]
        given = np.array(wrong)[:, strays]
        counts = zip(names, given.sum(axis=1).tolist(), strict=True)
        parts = [f"{name} gave {n:,}" for name, n in counts if n or len(names) < 4]
        all_named = len(parts) == len(names) or len(parts) >= _FEW_SYSTEMS
        each = _first_few(parts if all_named else [*parts, "the rest gave none"])
        found = [classes[strays[i]] for i in np.argsort(-given.sum(axis=0), stable=True)]
        scored = scorer.is_accuracy or strays[0] in scorer.rows
        if self.answers.kind != "labels":
            effect = "count as wrong" if scored else "are left out of this score"
        elif scored or scorer.function is not precision:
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
) -> Trial:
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
    return Trial(metric, answers, scope, runs)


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
        return several_systems(metric, gold, system, groups, scope, takes_runs=takes_runs)
    if isinstance(matrix, ClassCounts | None) or any(
        column is not None for column in (gold, predicted, groups)
    ):
        raise TypeError(
            "Give either a confusion matrix, or both gold= and predicted=. Sets and groups= need "
            "the second way, because counts do not say which item they came from."
        )
    if isinstance(matrix, Counts):
        choices.require_none(*scope)
        matrix = ConfusionMatrix._of_counts(matrix)
        scope = (matrix.labels[0], None, matrix.labels)
    if not isinstance(matrix, ConfusionMatrix):
        raise choices.wrong_data(matrix, "Counts or a ConfusionMatrix")
    answers = Answers.of_matrix(matrix.labels, matrix.table)
    return Trial(metric, answers, scope, {"predicted": ["predicted"]})
