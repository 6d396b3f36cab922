"""Project 2: checks a study's split and baseline, and recomputes its claim from its predictions."""

import re
import warnings
from collections.abc import Iterator, Mapping, Sequence
from copy import deepcopy
from dataclasses import dataclass
from itertools import combinations
from math import sqrt
from types import EllipsisType
from typing import Any, NamedTuple

import pandas as pd

from course_eval._checks import arguments
from course_eval._checks.arguments import Column
from course_eval._checks.labels import Label
from course_eval.comparison import compare
from course_eval.confusion import ConfusionMatrix
from course_eval.exercises.feedback import Feedback
from course_eval.exercises.number import read_number
from course_eval.exercises.observe import observe
from course_eval.metrics import f_score
from course_eval.naive_bayes import NaiveBayes
from course_eval.results.display import facts_html, facts_text
from course_eval.results.write_up import ALPHA, Comparison
from course_eval.text import decimal, listing, plural
from course_eval.thresholds import pr_curve

PASSED, FAILED, IN_DOUBT, NOT_DONE = "✓", "✗", "?", "○"

_CLAIM = ("items", "system", "baseline", "difference", "low", "high", "p", "conclusion")
_CONCLUSIONS = ("better", "worse", "cannot tell")
_THEIR_RESAMPLES, _OUR_RESAMPLES = 10_000, 50_000
_ROUNDING = 0.0005 + 1e-9  # of a number with three decimal places
_ONLY_YOU = {
    "Fitting": "Every step that learns, the vocabulary too, saw only the training set.",
    "Choosing": "Features, hyperparameters and thresholds were chosen on the validation set.",
    "One test": "After seeing a test score you changed nothing, not even the seed of the split.",
    "Equal effort": "The baseline was tuned as carefully as the system.",
    "The write-up": "The figure and the paragraph give these numbers, and claim nothing more.",
}


class Finding(NamedTuple):
    mark: str
    name: str
    text: str


@dataclass(frozen=True, repr=False)
class StudyReport:
    """What `check_study` found, followed by the checklist that only the student can tick."""

    findings: list[Finding]

    @property
    def passed(self) -> bool:
        """Whether the study is complete, and nothing that was checked speaks against it."""
        return all(finding.mark == PASSED for finding in self.findings)

    def _facts(self) -> tuple[str, list[tuple[str, str]]]:
        marks = [finding.mark for finding in self.findings]
        words = {PASSED: "passed", FAILED: "failed", IN_DOUBT: "in doubt", NOT_DONE: "not done"}
        title = ", ".join(f"{marks.count(x)} {word}" for x, word in words.items() if x in marks)
        facts = [(f"{mark} {name}", text) for mark, name, text in self.findings]
        if NOT_DONE not in marks:
            title += ". Only you can check the rows with a box"
            checked = {finding.name for finding in self.findings}
            facts += [(f"☐ {x}", text) for x, text in _ONLY_YOU.items() if x not in checked]
        return f"Checks: {title}.", facts

    def __repr__(self) -> str:
        return facts_text(*self._facts())

    def _repr_html_(self) -> str:
        return facts_html(*self._facts())


def check_study(
    *,
    train: pd.DataFrame | EllipsisType,
    validation: pd.DataFrame | EllipsisType,
    test: pd.DataFrame | EllipsisType,
    system: Column | EllipsisType = ...,
    baseline: Column | EllipsisType = ...,
    claim: Mapping[str, Any] | EllipsisType = ...,
    models: Sequence[Any] = (),
    positive: Label = "spam",
) -> StudyReport:
    """Reports on as much of a study as is there. Anything that is still ``...`` is not done.

    The three parts are rows of `datasets.spam` or `read_corpus`. ``system`` and ``baseline`` are
    predicted labels for ``test``, and the score is the F1 of ``positive``. ``models`` are the
    two pipelines that made them from ``words``; copies are trained again, to find any leak.

    >>> check_study(train=..., validation=..., test=...)
    Checks: 1 not done.
      ○ Split  Give train, validation and test a table each.
    """
    if train is ... or validation is ... or test is ...:
        advice = "Give train, validation and test a table each."
        return StudyReport([Finding(NOT_DONE, "Split", advice)])
    parts = {"train": train, "validation": validation, "test": test}
    for name, part in parts.items():
        _check_part(name, part, positive)
    found = list(_copies(parts))
    if system is ... or baseline is ...:
        advice = "Once both are tuned, give the system's and the baseline's labels for test."
        return StudyReport([*found, Finding(NOT_DONE, "Predictions", advice)])

    answers = arguments.aligned(test=test["label"], system=system, baseline=baseline)
    known = {label for part in parts.values() for label in part["label"]}
    for name in ("system", "baseline"):
        _check_labels(name, answers[name], known)
    result = _compare(test, answers["system"], answers["baseline"], positive)
    ours = _our_baseline(train, validation, test, positive)
    found += _baselines(test, answers, ours, result, positive)
    best_f1 = max(result.a.estimate, result.b.estimate)
    if models:
        found.append(_fitting(parts, models, answers))
    elif best_f1 == 1 or 3 * (1 - best_f1) < 1 - _f1(test, ours, positive):
        text = f"An F1 of {decimal(best_f1)} is far above our naive Bayes. Did a model learn from "
        found.append(Finding(IN_DOUBT, "Fitting", f"{text}the test set? Give models= to check."))
    positives = int((test["label"] == positive).sum())
    # The project asks for the textbook's methods. A claim made with `compare`'s own is sound too.
    with warnings.catch_warnings(action="ignore"):  # that an interval has no width is no news here
        textbook = _compare(test, answers["system"], answers["baseline"], positive, "percentile")
    readings = [[*_claim({} if claim is ... else claim, x, positives)] for x in (textbook, result)]
    return StudyReport([*found, *min(readings, key=lambda x: [y.mark for y in x].count(FAILED))])


def _check_part(name: str, part: object, positive: Label) -> None:
    if not isinstance(part, pd.DataFrame) or not {"label", "text", "words"} <= set(part.columns):
        raise TypeError(
            f"{name} must be a table with the columns label, text and words. Split the whole "
            "table of emails, and pick its columns afterwards."
        )
    if not 0 < (part["label"] == positive).sum() < len(part):
        raise ValueError(
            f"{name} needs items that are {positive!r} and items that are not, but its labels are: "
            f"{listing(part['label'].unique().tolist()) or 'none'}. Shuffle before you "
            "split, or name another class in positive=."
        )


def _check_labels(name: str, predicted: Any, known: set[Label]) -> None:
    if strays := [x for x in predicted.tolist() if not pd.api.types.is_scalar(x) or x not in known]:
        labels = listing(sorted(known, key=str))
        raise ValueError(
            f"{name} has {strays[0]!r}, but the labels are {labels}. Fit the model on the label "
            "column as it is, and give what its predict method returns."
        )


def _copies(parts: Mapping[str, pd.DataFrame]) -> Iterator[Finding]:
    leaks = [
        f"{plural(shared, 'item')} of {later} also in {earlier}"
        for earlier, later in combinations(parts, 2)
        if (shared := int(parts[later]["text"].isin(parts[earlier]["text"]).sum()))
    ]
    if leaks:
        advice = "Drop the rows with a repeated text first, and then put each row in one part."
        yield Finding(FAILED, "Leaks", f"There are copies: {'; '.join(leaks)}. {advice}")
    else:
        yield Finding(PASSED, "Leaks", "No text is in two parts.")
    if repeats := int(parts["test"]["text"].duplicated().sum()):
        text = f"The test set has {plural(repeats, 'repeat')}, so its items are not independent."
        yield Finding(FAILED, "Repeats", text)
    else:
        yield Finding(PASSED, "Repeats", "No text is in the test set twice.")


def _f1(part: pd.DataFrame, predicted: Column, positive: Label) -> float:
    matrix = ConfusionMatrix.from_labels(gold=part["label"], predicted=predicted)
    return float(f_score(matrix, positive=positive))


def _compare(
    test: pd.DataFrame, a: Column, b: Column, positive: Label, method: str = "jackknife"
) -> Comparison:
    how: dict[str, Any] = {"positive": positive, "method": method, "resamples": _OUR_RESAMPLES}
    return compare(f_score, gold=test["label"], a=a, b=b, **how)


def _fitting(
    parts: Mapping[str, pd.DataFrame], models: Sequence[Any], answers: Mapping[str, Any]
) -> Finding:
    """Whether each model gives the same answers when it cannot have seen the test set."""
    train, validation, test = parts.values()
    if not isinstance(models, list | tuple) or len(models) != 2:
        raise TypeError("Give models=(system_model, baseline_model).")

    def retrained(model: Any, rows: pd.DataFrame) -> list[Label]:
        return list(deepcopy(model).fit(rows["words"], rows["label"]).predict(test["words"]))

    for name, model in zip(("system", "baseline"), models, strict=True):
        try:
            again = retrained(model, train)
            given = list(answers[name])
            if given == again or given == retrained(model, pd.concat([train, validation])):
                continue
            is_steady = again == retrained(model, train)
        except Exception as error:
            text = f"Your {name} could not be trained again on the column words ({error})."
            return Finding(IN_DOUBT, "Fitting", text)
        if not is_steady:
            text = f"Your {name} differs each time that it is trained. Give it a random_state."
            return Finding(IN_DOUBT, "Fitting", text)
        differing = plural(sum(x != y for x, y in zip(given, again, strict=True)), "test item")
        text = f"Trained again on train, your {name} labels {differing} differently. It saw other "
        return Finding(FAILED, "Fitting", f"{text}rows, or its threshold is not in the model.")
    return Finding(PASSED, "Fitting", "Trained without the test set, both give the same labels.")


def _our_baseline(
    train: pd.DataFrame, validation: pd.DataFrame, test: pd.DataFrame, positive: Label
) -> list[Label]:
    """The answers of naive Bayes, with both its smoothing and its threshold tuned."""
    tried = []
    for alpha in (1, 0.1, 10, 100, 1000):
        model = NaiveBayes.fit(documents=train["words"], labels=train["label"], alpha=alpha)
        scores = model.log_odds(validation["words"], positive=positive)
        best = pr_curve(gold=validation["label"], scores=scores, positive=positive).best()
        tried.append((best.score, best.threshold, model))
    _, threshold, model = max(tried, key=lambda each: each[0])
    other = next(label for label in test["label"] if label != positive)
    scores = model.log_odds(test["words"], positive=positive)
    return [positive if score > threshold else other for score in scores]


def _baselines(
    test: pd.DataFrame,
    answers: Mapping[str, Any],
    ours: Column,
    result: Comparison,
    positive: Label,
) -> Iterator[Finding]:
    trivial = _f1(test, [positive] * len(test), positive)
    scores = {"system": result.a.estimate, "baseline": result.b.estimate}
    text = f"Always answering {positive!r} has F1 {decimal(trivial)}."
    if weak := [name for name, score in scores.items() if score <= trivial]:
        yield Finding(
            FAILED, "Trivial rule", f"{text} That is as good as your {' and '.join(weak)}."
        )
    else:
        yield Finding(PASSED, "Trivial rule", f"{text} Both of your models are above it.")

    fair, weaker = (_compare(test, answers[x], ours, positive) for x in ("system", "baseline"))
    text = f"Our naive Bayes, tuned on your validation set, has F1 {decimal(fair.b.estimate)}."
    advice = "Tune your baseline further, and its threshold too."
    if _leads(result) and not _leads(fair) and weaker.difference.estimate < 0:
        lost = "Your system beats your baseline, but does not clearly beat ours."
        yield Finding(IN_DOUBT, "Fair baseline", f"{text} {lost} {advice}")
    elif weaker.difference.estimate < -0.01 and weaker.test.pvalue < ALPHA:
        yield Finding(IN_DOUBT, "Fair baseline", f"{text} Yours is clearly below that. {advice}")
    else:
        yield Finding(PASSED, "Fair baseline", f"{text} Your baseline is not clearly below that.")


def _leads(result: Comparison) -> bool:
    return result.difference.estimate > 0 and result.test.pvalue < ALPHA


def _claim(claim: Mapping[str, Any], result: Comparison, positives: int) -> Iterator[Finding]:
    if not isinstance(claim, Mapping) or set(claim) - set(_CLAIM):
        raise ValueError(f"claim must be a dict with only these keys: {', '.join(_CLAIM)}.")
    gap, p = result.difference, result.test.pvalue
    # The student's random draws are not ours, so allow four standard errors of the resampling.
    # With few disagreements, an end of the interval can also jump by one item's worth of F1.
    end_room = max(0.03 * (gap.high - gap.low), 0.6 / positives) + _ROUNDING
    p_room = 4 * sqrt(2.5 * p / _THEIR_RESAMPLES) + 2 * _ROUNDING
    f1 = "Use F1 on the test set, between 0 and 1, to three decimal places."
    interval = "Use a paired 95% percentile bootstrap, with 10,000 resamples."
    expected = {
        "items": (result.n, 0.0, "Count the test set only."),
        "system": (result.a.estimate, _ROUNDING, f1),
        "baseline": (result.b.estimate, _ROUNDING, f1),
        "difference": (gap.estimate, 2 * _ROUNDING, f"Take the system minus the baseline. {f1}"),
        "low": (gap.low, end_room, interval),
        "high": (gap.high, end_room, interval),
        "p": (p, p_room, "Use a two-sided paired permutation test, with 10,000 shuffles."),
    }
    given = {key: value for key, value in claim.items() if value is not ...}
    for key, (right, room, advice) in expected.items():
        if key in given:
            typed = given[key]
            typed = re.sub(r"^p? *< *(?=0?\.001$)", "", typed) if isinstance(typed, str) else typed
            if isinstance(value := read_number(observe(typed), whole=key == "items"), Feedback):
                yield Finding(FAILED, key, f"You wrote {given[key]!r}, which is not one number.")
                continue
            shown = f"{right:,}" if key == "items" else decimal(right)
            shown = "less than 0.001" if key == "p" and right < 0.001 else shown
            text = f"You wrote {round(value, 5):,g}, and your predictions give {shown}."
            if key == "p" and value <= 0:
                yield Finding(FAILED, key, 'A p-value is never 0. Write "< 0.001".')
            elif abs(value - right) <= room:
                yield Finding(PASSED, key, text)
            else:
                yield Finding(FAILED, key, f"{text} {advice}")
    if "conclusion" in given:
        yield _conclusion(given["conclusion"], result, p_room)
    if missing := [key for key in _CLAIM if key not in given]:
        yield Finding(NOT_DONE, "Claim", f"Still to fill in: {', '.join(missing)}.")


def _conclusion(written: object, result: Comparison, p_room: float) -> Finding:
    said, gap, p = " ".join(str(written).lower().split()), result.difference, result.test.pvalue
    if said not in _CONCLUSIONS:
        text = "Write 'better', 'worse' or 'cannot tell'. No test shows that two systems are equal."
        return Finding(FAILED, "conclusion", text)
    direction = "better" if gap.estimate > 0 else "worse"
    borderline = abs(p - ALPHA) <= p_room or (p < ALPHA) == (gap.low <= 0 <= gap.high)
    if borderline and said in (direction, "cannot tell"):
        text = "The test and the interval leave this on the borderline. Say so in your paragraph."
        return Finding(IN_DOUBT, "conclusion", text)
    right = direction if p < ALPHA else "cannot tell"
    reason = f"The difference is {'' if p < ALPHA else 'not '}significant at the 5% level"
    text = f"You wrote {said!r}. {reason}, which supports {right!r}."
    return Finding(PASSED if said == right else FAILED, "conclusion", text)
