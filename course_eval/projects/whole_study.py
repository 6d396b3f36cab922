"""Project 2: checks a study's split and baseline, and recomputes its claim from its predictions."""

import warnings
from collections.abc import Iterator, Mapping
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
from course_eval.metrics import f_score
from course_eval.naive_bayes import NaiveBayes
from course_eval.results.display import facts_html, facts_text
from course_eval.results.write_up import ALPHA, Comparison
from course_eval.text import decimal, listing, plural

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
            facts += [(f"☐ {name}", text) for name, text in _ONLY_YOU.items()]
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
    positive: Label = "spam",
) -> StudyReport:
    """Reports on as much of a study as is there. Anything that is still ``...`` is not done.

    The three parts are rows of `datasets.spam` or `read_corpus`. ``system`` and ``baseline`` are
    predicted labels for ``test``, and the score is the F1 of ``positive``.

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
    found += _baselines(parts, answers["baseline"], result, positive)
    if max(result.a.estimate, result.b.estimate) == 1:
        text = "A model makes no error at all. Did it learn from the test set, or from its labels?"
        found.append(Finding(IN_DOUBT, "Perfect score", text))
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


def _baselines(
    parts: Mapping[str, pd.DataFrame], baseline: Column, result: Comparison, positive: Label
) -> Iterator[Finding]:
    train, validation, test = parts.values()
    trivial = _f1(test, [positive] * len(test), positive)
    scores = {"system": result.a.estimate, "baseline": result.b.estimate}
    text = f"Always answering {positive!r} has F1 {decimal(trivial)}."
    if weak := [name for name, score in scores.items() if score <= trivial]:
        yield Finding(
            FAILED, "Trivial rule", f"{text} That is as good as your {' and '.join(weak)}."
        )
    else:
        yield Finding(PASSED, "Trivial rule", f"{text} Both of your models are above it.")

    models = [
        NaiveBayes.fit(documents=train["words"], labels=train["label"], alpha=alpha)
        for alpha in (1, 0.1, 10, 100, 1000)
    ]
    tuned = max(models, key=lambda x: _f1(validation, x.predict(validation["words"]), positive))
    ours = _compare(test, tuned.predict(test["words"]), baseline, positive)
    text = f"Our naive Bayes, tuned on your validation set, has F1 {decimal(ours.a.estimate)}."
    # Two sound versions of naive Bayes can differ a little.
    if ours.difference.estimate > 0.01 and ours.test.pvalue < ALPHA:
        advice = "Your baseline is clearly below that, so beating it shows little. Tune it further."
        yield Finding(IN_DOUBT, "Fair baseline", f"{text} {advice}")
    else:
        yield Finding(PASSED, "Fair baseline", f"{text} Your baseline is not clearly below that.")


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
            value = arguments.number(f"claim[{key!r}]", given[key])
            shown = f"{right:,}" if key == "items" else decimal(right)
            shown = "less than 0.001" if key == "p" and right < 0.001 else shown
            text = f"You wrote {round(value, 5):,g}, and your predictions give {shown}."
            if key == "p" and value <= 0:
                yield Finding(FAILED, key, "A p-value is never 0. For p < 0.001, write 0.001.")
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
