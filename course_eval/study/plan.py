"""Decides what kind of task the files hold and how to score it, or which setting must change."""

import math
from collections import Counter
from contextlib import suppress
from functools import cached_property
from typing import Any

import pandas as pd

from course_eval import baselines, metrics
from course_eval._checks import arguments
from course_eval._checks.tags import Span
from course_eval._comparing import names
from course_eval.comparison import compare
from course_eval.files import labels, scores
from course_eval.files.advice import Remedy
from course_eval.files.roles import GroupFound
from course_eval.resampling import bootstrap_interval
from course_eval.results.inference import Interval
from course_eval.results.write_up import Comparison
from course_eval.study import systems
from course_eval.study.settings import SettingError, Settings, checking, refuse_unused
from course_eval.study.systems import System
from course_eval.text import listing
from course_eval.thresholds import roc_curve

_SCORING = "METRIC, POSITIVE, AVERAGE, LABELS and GROUP"


class Plan:
    """All that follows from one reading of the settings."""

    def __init__(self, settings: Settings) -> None:
        self._settings, self.metric = settings, settings["METRIC"]
        self.systems = systems.read(settings)
        self.a, self.remarks = self.systems[0].frame, list[str]()
        with checking("NAME_A and NAME_B"):
            names.checked([*(x.name for x in self.systems), "a baseline"][:2], most=2)
        members = [x for one in self.a["gold"].unique() if type(one) is frozenset for x in one]
        self.task = "spans" if Span in map(type, members) else "label sets" if members else "labels"
        self.groups = self._groups()
        self.positive, self.labels = self._positive(), self._labels()
        self.average = self._average()
        for system in self.systems:
            self._predict(system)
        self._refuse_one_system_twice()
        self.has_scores = self._has_scores()
        if self.task == "labels" and len(self.classes) == 1 and self.metric is not metrics.accuracy:
            raise SettingError("There is a single gold label. Set METRIC = ce.accuracy.")
        with checking(_SCORING):
            self.interval(metrics.f_score, self.a["gold"])  # which uses every setting
            self.score_name = self.interval(self.metric, self.a["predicted"]).name

    @property
    def classes(self) -> list[Any]:
        """The gold classes."""
        return labels.classes(self.a["gold"].tolist())

    @property
    def scored(self) -> list[Any]:
        """The classes that count."""
        return self.labels or self.classes

    def interval(self, metric: Any, said: "pd.Series[Any]") -> Interval:
        return bootstrap_interval(metric, gold=self.a.gold, predicted=said, **self._how(metric))

    @cached_property
    def baselines(self) -> dict[str, "pd.Series[Any]"]:
        gold, n = self.a["gold"], len(self.a)
        given: dict[str, list[Any]] = {}
        if self.task == "labels":
            given["the majority baseline"] = baselines.majority(gold, n=n)
            given["guessing by class share"] = baselines.by_share(gold, n=n, seed=0)
            if self.positive is not None:
                given[f"always saying {self.positive!r}"] = [self.positive] * n
        else:
            given["always the commonest answer"] = [Counter(gold).most_common(1)[0][0]] * n
            if self.task == "label sets":
                given["always every label"] = [frozenset(self.classes)] * n
        return {name: pd.Series(said, index=gold.index) for name, said in given.items()}

    def score(self, said: "pd.Series[Any]") -> float:
        """The score of these answers, or NaN if it is undefined for them."""
        with suppress(SettingError), checking(_SCORING):
            return self.interval(self.metric, said).estimate
        return math.nan

    @cached_property
    def rival(self) -> tuple[str, "pd.Series[Any]"]:
        """System B, or else the best baseline."""
        if len(self.systems) == 2:
            return self.systems[1].name, self.systems[1].frame["predicted"]
        found = pd.Series({name: self.score(said) for name, said in self.baselines.items()})
        shortfall = (found - self.score(self.a["gold"])).abs()  # for an error rate, lower is better
        best = str(shortfall.fillna(math.inf).idxmin())
        return best, self.baselines[best]

    @cached_property
    def comparison(self) -> Comparison:
        name, b = self.rival
        how = {"names": (self.systems[0].name, name), **self._how(self.metric)}
        with checking(_SCORING):
            return compare(self.metric, gold=self.a.gold, a=self.a.predicted, b=b, **how)

    def _how(self, metric: Any) -> dict[str, Any]:
        if metric in (metrics.accuracy, metrics.kappa):  # these count every item
            return {"groups": self.groups, "labels": self.labels if metric is self.metric else None}
        chosen = {"positive": self.positive, "average": self.average}
        return {"groups": self.groups, "labels": self.labels, **chosen}

    def _groups(self) -> "pd.Series[Any] | None":
        """Also passes on the readers' warnings. Only the student knows what a column means."""
        for system, warning in ((x, warning) for x in self.systems for warning in x.warnings):
            stop = system.in_settings(warning.problem, *warning.remedies)
            if isinstance(warning, GroupFound):
                raise stop
            self.remarks.append(str(stop))
        found = [x.frame["group"] for x in self.systems if "group" in x.frame]
        if (group := self._settings["GROUP"]) is False:
            return None
        if group is not None and not found:
            raise SettingError(
                f"No file has the column {group!r}. FILE_A has {listing(self.a, 40)}.",
                Remedy("To have a column of documents looked for", "GROUP", [None]),
            )
        return found[0] if found else None

    def _positive(self) -> Any:
        given = self._settings["POSITIVE"]
        if given is None or (given := systems.speller(self.a["gold"])(given)) in self.classes:
            return given
        raise SettingError(
            f"POSITIVE is {given!r}, which is not among the gold labels: {listing(self.classes)}.",
            Remedy("To score one class", "POSITIVE", self.classes if len(self.classes) < 9 else []),
            Remedy("To average over the classes", "POSITIVE", [None]),
        )

    def _labels(self) -> list[Any] | None:
        given = self._settings["LABELS"]
        if given is None or (isinstance(given, str) and given == "gold"):
            return None
        if isinstance(given, str) or not hasattr(given, "__iter__"):
            raise SettingError(f"LABELS must be None or a list of classes, not {given!r}.")
        return sorted(map(systems.speller(self.a["gold"]), given), key=str)

    def _average(self) -> str | None:
        if self.positive is not None:
            refuse_unused(self._settings, "AVERAGE", "POSITIVE names the one class to score")
            return None
        return self._settings["AVERAGE"] or ("micro" if self.task == "spans" else "macro")

    def _predict(self, system: System) -> None:
        """Scores alone tell one class from the rest, so that becomes the task."""
        file, setting = f"FILE_{system.letter}", f"THRESHOLD_{system.letter}"
        if "predicted" in system.frame:
            return refuse_unused(self._settings, setting, f"{file} has predicted labels")
        found, limit, positive = system.frame["score"], self._settings[setting], self.positive
        if positive is None or self.task != "labels" or len(self.classes) < 2:
            raise SettingError(
                f"{file} has scores and no predicted labels. That needs one gold label to an "
                "item, and two classes.",
                Remedy("To say which class a high score stands for", "POSITIVE", self.classes[:8]),
            )
        if limit is None and not found.between(0, 1).all():
            raise SettingError(
                f"{file} has scores from {found.min():g} to {found.max():g}, and no predicted "
                "labels. For log odds the threshold is usually 0. Never tune it on a test set.",
                Remedy(f"To give the score above which {positive!r} is the answer", setting),
            )
        gold = self.a["gold"]
        if limit is None and roc_curve(gold=gold, scores=found, positive=positive).auc < 0.5:
            raise SettingError(
                f"The scores in {file} are mostly lower for {positive!r} than for the rest.",
                Remedy("If they stand for another class", "POSITIVE"),
                Remedy("If the system really is worse than guessing", setting, [0.5]),
            )
        with checking(setting):
            limit = arguments.number("The threshold", 0.5 if limit is None else limit)
        others = [label for label in self.classes if label != positive]
        negative = others[0] if len(others) == 1 else f"not {positive}"
        merged = dict.fromkeys(others, negative)
        for frame in (x.frame for x in self.systems):
            for column in {"gold", "predicted"} & set(frame):
                frame[column] = [merged.get(label, label) for label in frame[column].tolist()]
        system.frame["predicted"] = [positive if x > limit else negative for x in found]
        system.name += f" ({positive!r} above {limit:g}, otherwise {negative!r})"
        return None

    def _refuse_one_system_twice(self) -> None:
        a, b = self.systems[0], self.systems[-1]
        one_column = b.twin and a.columns.get("predicted") == b.columns.get("predicted")
        if one_column and a.frame["predicted"].equals(b.frame["predicted"]):
            gold = set(map(str, self.a["gold"]))
            rest = [x for x in b.frame if x not in b.columns and gold & set(map(str, b.frame[x]))]
            problem = "A and B are the same column of one file."
            other = Remedy("To choose B's column", "predicted", rest[:8])
            raise b.in_settings(problem, other, systems.ONE_SYSTEM)

    def _has_scores(self) -> bool:
        """Whether A has scores that can stand for the positive class."""
        if "score" not in self.a or self.positive is None or self.task != "labels":
            return False
        if (top := scores.class_on_top(self.a)) not in (None, self.positive):
            self.remarks.append(f"A's scores are for {top!r}, so they give no curve for POSITIVE.")
        return top in (None, self.positive)
