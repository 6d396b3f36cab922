"""Scores predictions on the hidden labels, and tests them against each baseline.

No test is corrected for the others, so no mark depends on who else handed in.
"""

import warnings
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

import course_eval as ce
from course_eval.answers.challenge_form import NO_LABEL, ChallengeForm
from course_eval.exercises.feedback import Feedback
from course_eval.exercises.observe import Observation
from course_eval.results.inference import Interval
from course_eval.results.write_up import ALPHA
from course_eval.text import decimal, plural

SCORES = {"macro-f1": "macro F1", "accuracy": "accuracy", "weighted-f1": "weighted F1", "f1": "F1"}
MOST_RANKED = 2_000
_AT_ONCE = 100
_FEWEST_ERRORS, _FEWEST_ANSWERS = 5, 20
"""A count below these could tell the label of one item."""


@dataclass(frozen=True)
class Scoring:
    """The score that a challenge is judged by."""

    score: str
    """One of SCORES."""
    positive: str = ""

    @property
    def name(self) -> str:
        return SCORES[self.score] + (" of the positive class" if self.positive else "")

    def call(self, positive: object) -> tuple[str, dict[str, Any]]:
        """The function's name in course_eval, and its arguments, with the class spelt so."""
        if self.score == "accuracy":
            return "accuracy", {}
        average = {"average": self.score.removesuffix("-f1")}
        return "f_score", {"positive": positive} if self.positive else average

    def of(self, gold: Any, predicted: Any) -> float:
        function, options = self.call(self.positive)
        matrix = ce.ConfusionMatrix.from_labels(gold=gold, predicted=predicted)
        return float(getattr(ce, function)(matrix, **options))


class Gain(NamedTuple):
    """A system's score less one baseline's."""

    baseline: str
    score: Interval
    """The baseline's."""
    difference: float
    low: float
    high: float
    pvalue: float

    @property
    def beats(self) -> bool:
        return self.pvalue < ALPHA and self.low > 0


@dataclass(frozen=True, eq=False)
class HiddenLabels:
    """Labels and predictions are text, with a character for each item, as they are observed."""

    form: ChallengeForm
    scoring: Scoring
    gold: str = field(repr=False)
    documents: list[str] | None
    baselines: Mapping[str, str] = field(repr=False)
    _tested: dict[str, tuple[Interval, list[Gain]]] = field(default_factory=dict, init=False)

    def tested(self, predicted: str) -> tuple[Interval, list[Gain]]:
        """The score, and its gain over each baseline, the weakest first."""
        self._test([predicted])
        return self._tested[predicted]

    @property
    def best_gains(self) -> list[Gain]:
        """Those of perfect predictions, which have each baseline's own score."""
        return self.tested(self.gold)[1]

    def prepare(self, given: Iterable[str]) -> None:
        """Tests many predictions at once, which gives the same as one by one, and is faster."""
        read = (self.form.read({"form": "labels", "value": text}) for text in set(given))
        sound = [text for text in read if isinstance(text, str)]
        for start in range(0, len(sound), _AT_ONCE):
            with suppress(ValueError):  # they are then tested one by one, and only one fails
                self._test(sound[start : start + _AT_ONCE])

    def _test(self, given: Sequence[str]) -> None:
        if not (new := {f"entry {n}": x for n, x in enumerate(given) if x not in self._tested}):
            return
        gains = defaultdict(list)
        for baseline, theirs in self.baselines.items():
            ranking = self._compared(new | {"baseline": theirs}, "baseline")
            rows = ranking.to_frame()[["difference", "low", "high", "p"]]
            for (name, _), *numbers in rows.itertuples():
                gains[name].append(Gain(baseline, ranking.scores["baseline"], *numbers))
        for name, text in new.items():
            weakest_first = sorted(gains[name], key=lambda gain: gain.score.estimate)
            self._tested[text] = ranking.scores[name], weakest_first

    def ranks(self, entries: Mapping[str, str]) -> dict[str, tuple[int, int]]:
        """The best and the worst rank that each entry could have. No mark rests on these."""
        if not 1 < len(entries) <= MOST_RANKED:
            return {}
        table = self._compared(entries).table()
        return {name: (int(x["best rank"]), int(x["worst rank"])) for name, x in table.iterrows()}

    def commonest_errors(self, predicted: str) -> list[tuple[str, str, int]]:
        """Up to five of the true label, the answer and about how many such errors there are."""
        answers, pairs = Counter(predicted), Counter(zip(self.gold, predicted, strict=True))
        name = {chr(ord(NO_LABEL) + n): x for n, x in enumerate(["no label", *self.form.labels])}
        return [
            (name[gold], name[given], 5 * round(count / 5))
            for (gold, given), count in pairs.most_common()
            if gold != given and count >= _FEWEST_ERRORS and answers[given] >= _FEWEST_ANSWERS
        ][:5]

    def _compared(self, systems: Mapping[str, str], baseline: str | None = None) -> Any:
        labels, positive = list(self.form.labels), self.scoring.positive
        function, options = self.scoring.call(labels.index(positive) + 1 if positive else None)
        with warnings.catch_warnings(action="ignore"):  # of answers that are no label
            return ce.compare_all(
                getattr(ce, function),
                gold=_numbers(self.gold),
                systems={name: _numbers(text) for name, text in systems.items()},
                baseline=baseline,
                groups=self.documents,
                **options,
            )


@dataclass(frozen=True, repr=False)
class Accepted(Feedback):
    """An answer that is neither right nor wrong, and earns a share of the points."""

    share: float = 0


@dataclass(frozen=True, eq=False)
class ChallengeKey:
    """Judges a challenge's answers, as a variant judges those of any other question."""

    form: ChallengeForm
    hidden: HiddenLabels | None
    """None on Gradescope, which checks the form and has no labels."""
    solution = ""

    def judge(self, observed: Observation) -> Feedback:
        found = self.form.read(observed)
        if isinstance(found, Feedback):
            return found
        text = self.form.in_words(found)
        if self.form.kind == "forecast":
            return Accepted("right", text, share=1)
        if not self.hidden:
            return Accepted("right", text)
        score, gains = self.hidden.tested(found)
        beaten = sum(gain.beats for gain in gains)
        text += (
            f" Your {self.hidden.scoring.name} is {decimal(score.estimate)}, which significantly "
            f"beats {beaten} of the {plural(len(gains), 'baseline')}."
        )
        return Accepted("right", text, share=beaten / len(gains))


def _numbers(text: str) -> NDArray[np.int64]:
    return np.frombuffer(text.encode("utf-32-le"), "<u4").astype(np.int64) - ord(NO_LABEL)
