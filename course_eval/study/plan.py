"""Decides what kind of task the files hold and how to score it, or which setting must change."""

import math
from collections import Counter
from dataclasses import replace
from functools import cached_property
from typing import Any

import pandas as pd

from course_eval import baselines, metrics
from course_eval._checks import arguments, choices
from course_eval._checks.labels import Label, distinct, position_of
from course_eval._checks.tags import Span
from course_eval._engine.inputs import several_systems
from course_eval._engine.scorer import Metric
from course_eval.comparison import compare
from course_eval.files import answers
from course_eval.files.predictions import Confidence
from course_eval.files.suspects import Dependent
from course_eval.results import write_up
from course_eval.study import systems
from course_eval.study.systems import Settings, System
from course_eval.study.wording import SettingError, in_settings, reworded
from course_eval.text import listing, plural
from course_eval.thresholds import roc_curve


class Plan:
    """All that follows from one reading of the settings."""

    def __init__(self, settings: Settings) -> None:
        self.systems = systems.read(settings)
        self.a = self.systems[0].frame
        self.metric: Metric = settings["METRIC"]
        self.notes: list[str] = []  # for the paper too
        self.remarks: list[str] = []  # for the student to check
        with reworded(before="Check NAME_A and NAME_B. "):
            write_up.system_names([*(x.name for x in self.systems), "a baseline"][:2], most=2)
        self.positive = self._positive(settings["POSITIVE"])
        if scored := [system for system in self.systems if "predicted" not in system.frame]:
            negative = self._one_against_the_rest(scored[0].letter)
            for system in scored:
                self._predict(system, negative, settings[f"THRESHOLD_{system.letter}"])
        self.labels = self._labels(settings)
        groups = next((x.frame["group"] for x in self.systems if "group" in x.frame), None)
        self.groups = None if settings["GROUP"] is False else groups
        self.average = self._average(settings["AVERAGE"]) if self.positive is None else None
        self.kind, self.score_name = self._task()
        self.has_scores = "score" in self.a and self.positive is not None and self.kind == "labels"
        self._note_strays()
        self._weigh_warnings(settings)

    @property
    def classes(self) -> list[Any]:
        """The gold classes."""
        found = answers.classes(self.a["gold"].tolist())
        return sorted(found, key=lambda x: (isinstance(x, str), x))

    def options(self, metric: Metric) -> dict[str, Any]:
        leaves_out = not set(self.classes) <= set(self.labels or self.classes)
        labels = None if metric is metrics.accuracy and leaves_out else self.labels
        chosen = {"positive": self.positive, "average": self.average}
        return {"groups": self.groups, **chosen, "labels": labels}

    def score(self, metric: Metric, said: "pd.Series[Any]") -> float:
        with reworded(after=" Check METRIC, POSITIVE and LABELS."):
            # With A beside it, a baseline is scored on the same classes.
            both: dict[str, Any] = {"a": self.a["predicted"], "said": said}
            checked, scorer, _ = several_systems(metric, self.a.gold, both, **self.options(metric))
        units = checked.units("said")
        return float(scorer(units.tallies[0] @ units.weights[:, None])[0])

    def baselines(self) -> dict[str, "pd.Series[Any]"]:
        gold, n = self.a["gold"], len(self.a)
        given: dict[str, list[Any]]
        if self.kind == "labels":
            given = {
                "the majority baseline": baselines.majority(gold, n=n),
                "guessing by class share": baselines.by_share(gold, n=n, seed=0),
            }
            if self.positive is not None:
                given[f"always saying {self.positive!r}"] = [self.positive] * n
        else:
            given = {"always the commonest answer": [Counter(gold).most_common(1)[0][0]] * n}
            if self.kind == "label sets":
                given["always every label"] = [frozenset(self.classes)] * n
        return {name: pd.Series(said, index=gold.index) for name, said in given.items()}

    @cached_property
    def rival(self) -> tuple[str, "pd.Series[Any]"]:
        if len(self.systems) == 2:
            return self.systems[1].name, self.systems[1].frame["predicted"]
        given = self.baselines()
        scores = pd.Series({name: self.score(self.metric, said) for name, said in given.items()})
        best = str(scores.fillna(-math.inf).idxmax())
        return best, given[best]

    @cached_property
    def comparison(self) -> write_up.Comparison:
        name, b = self.rival
        how = {"names": (self.systems[0].name, name), **self.options(self.metric)}
        with reworded(after=" Check METRIC and POSITIVE."):
            result = compare(self.metric, gold=self.a.gold, a=self.a.predicted, b=b, **how)
        experiment = result._experiment._replace(
            notes=(*result._experiment.notes, *self.notes),
            warnings=tuple(map(in_settings, result.warnings)),
        )
        return replace(result, _experiment=experiment)

    def _positive(self, given: Any) -> Label | None:
        if given is None:
            return None
        after = " Set POSITIVE to the class that you want to find, or to None to average over all."
        classes: list[Label] = self.classes
        with reworded(before="POSITIVE is not a gold label. ", after=after):
            return classes[position_of(systems.speller(self.a["gold"])(given), classes)]

    def _one_against_the_rest(self, letter: str) -> Any:
        """Scores alone tell one class from the rest, so that becomes the task. Names the rest."""
        if self.positive is None or isinstance(self.a["gold"].iloc[0], frozenset):
            raise SettingError(
                f"FILE_{letter} has scores, and no predicted labels. That needs one gold label to "
                "an item. Set POSITIVE to the class that a high score stands for, one of "
                f"{listing(self.classes)}."
            )
        others = [label for label in self.classes if label != self.positive]
        negative = others[0] if len(others) == 1 else f"not {self.positive}"
        if len(others) > 1:
            self.notes.append(f"The other {len(others):,} classes count as one.")
            for frame in (system.frame for system in self.systems):
                for column in {"gold", "predicted"} & set(frame):
                    frame[column] = [negative if x in others else x for x in frame[column]]
        return negative

    def _predict(self, system: System, negative: Any, threshold: Any) -> None:
        scores, letter = system.frame["score"], system.letter
        positive: Any = self.positive
        if threshold is None and not scores.between(0, 1).all():
            raise SettingError(
                f"FILE_{letter} has scores from {scores.min():g} to {scores.max():g}, and no "
                f"predicted labels. Set THRESHOLD_{letter} to the score above which the system "
                f"answers {positive!r}. For log odds it is usually 0. Do not choose it on this "
                "test set."
            )
        with reworded():
            limit = 0.5 if threshold is None else arguments.number(f"THRESHOLD_{letter}", threshold)
        system.frame["predicted"] = [positive if score > limit else negative for score in scores]
        self.notes += [f"The answer of {system.name} is {positive!r} for a score above {limit:g}."]
        gold = self.a["gold"]
        if gold.nunique() > 1 and roc_curve(gold=gold, scores=scores, positive=positive).auc < 0.5:
            self.notes.append(
                f"Warning: The scores in FILE_{letter} are mostly lower for {positive!r} than for "
                "the other items. If they stand for another class, set POSITIVE to that one."
            )

    def _labels(self, settings: Settings) -> list[Label] | None:
        given = settings["LABELS"]
        if given is None:
            said = {c for x in self.systems for c in answers.classes(x.frame["predicted"].tolist())}
            failures = {settings[f"COLUMNS_{x.letter}"].get("missing") for x in self.systems}
            return self.classes if set() < said - set(self.classes) <= failures else None
        if isinstance(given, str) and given == "gold":
            return self.classes
        with reworded(before='LABELS must be None, "gold" or a list of classes. '):
            listed = distinct(sorted(given, key=str) if isinstance(given, set) else given)
        return [*map(systems.speller(self.a["gold"]), listed)]

    def _average(self, given: Any) -> str:
        if given is None:
            members = (x for cell in self.a["gold"] if type(cell) is frozenset for x in cell)
            return "micro" if Span in map(type, members) else "macro"
        if given not in choices.AVERAGES:
            raise SettingError(f"AVERAGE must be None, {listing(choices.AVERAGES)}, not {given!r}.")
        return str(given)

    def _task(self) -> tuple[str, str]:
        """The kind of task and the score's name. Stops if the score may be the wrong one."""
        columns: dict[str, Any] = {x.name: x.frame["predicted"] for x in self.systems}
        how = (self.groups, self.positive, self.average, self.labels)
        with reworded(after=" Check METRIC, POSITIVE, LABELS and GROUP."):
            checked, scorer, doubts = several_systems(self.metric, self.a["gold"], columns, *how)
        if serious := next((x.text for x in doubts if x.about_the_score), None):
            if "labels=" in serious and checked.kind == "labels":
                serious += ' If the gold labels are all the real classes, set LABELS = "gold".'
            raise SettingError(in_settings(serious))
        return checked.kind, scorer.name

    def _note_strays(self) -> None:
        if self.kind == "labels" and self.labels is not None:
            for system in self.systems:
                if strays := sum(~system.frame["predicted"].isin([*self.classes, *self.labels])):
                    wrong = f"{plural(strays, 'answer')} outside the classes"
                    self.notes.append(f"Counted as wrong for {system.name}: {wrong}.")

    def _weigh_warnings(self, settings: Settings) -> None:
        """Each of the readers' warnings stops the lesson, is passed on, or has been answered."""
        dependent = []
        for system in self.systems:
            for warning in system.warnings:
                message = in_settings(str(warning), system.letter)
                if isinstance(warning, Dependent) and settings["GROUP"] is None:
                    raise SettingError(
                        f"{message} Only if every row is a separate item from a separate source, "
                        "set GROUP = False."
                    )
                if isinstance(warning, Dependent):
                    dependent += [f"Warning: {message}"] if "group" in system.frame else []
                elif not (isinstance(warning, answers.OneSided) and self.labels is not None):
                    self.remarks.append(message)
                if isinstance(warning, Confidence) and system.letter == "A":
                    self.has_scores &= "score" in settings["COLUMNS_A"]
        self.notes += dependent[:1]
