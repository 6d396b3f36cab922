"""Made-up tasks whose true scores are known, for scripts/simulate_error_rates.py.

Each has three systems: ``a``, a ``better`` one, and a ``twin`` with the same true score as ``a``.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property, partial
from typing import Any

import numpy as np
from numpy.random import RandomState
from numpy.typing import NDArray
from sklearn import metrics

import course_eval as ce

Skill = float | tuple[float, ...]
"""The chance of a right answer: for every class, or for each."""
Drawn = tuple[Any, dict[str, Any], Any]
"""Gold, each system's answers, and each item's document or None."""


def specificity(c: ce.Counts) -> float:
    return c.tn / (c.tn + c.fp)


def error_rate(c: ce.Counts) -> float:
    return (c.fp + c.fn) / c.n


_RARE = {"positive": 1}
SCORES: dict[str, tuple[Any, dict[str, Any], Callable[..., float]]] = {
    "accuracy": (ce.accuracy, {}, metrics.accuracy_score),
    "macro F1": (ce.f_score, {"average": "macro"}, partial(metrics.f1_score, average="macro")),
    "weighted F1": (
        ce.f_score,
        {"average": "weighted"},
        partial(metrics.f1_score, average="weighted"),
    ),
    "kappa": (ce.kappa, {}, metrics.cohen_kappa_score),
    "precision": (ce.precision, _RARE, metrics.precision_score),
    "recall": (ce.recall, _RARE, metrics.recall_score),
    "F1": (ce.f_score, _RARE, metrics.f1_score),
    "specificity": (specificity, _RARE, partial(metrics.recall_score, pos_label=0)),
    "error rate": (error_rate, _RARE, metrics.zero_one_loss),
}


@dataclass(frozen=True)
class Labels:
    """One label to an item. A wrong answer is another class, in proportion to its share."""

    score: str
    items: int
    shares: tuple[float, ...] = (0.5, 0.3, 0.2)
    a: Skill = 0.8
    better: Skill = 0.85
    twin: Skill | None = None
    documents: int = 0
    """Each system finds a document easy or hard as a whole, by a beta distribution."""
    unequal: float = 0
    """The standard deviation of the logarithm of a document's length."""
    topical: float = 1
    """The share of the documents that can have the last class."""

    @property
    def metric(self) -> Any:
        return SCORES[self.score][0]

    @property
    def how(self) -> dict[str, Any]:
        return SCORES[self.score][1]

    @cached_property
    def _shares(self) -> NDArray[np.float64]:
        return np.asarray(np.divide(self.shares, sum(self.shares)))

    @cached_property
    def _mistakes(self) -> NDArray[np.float64]:
        others = self._shares * (1 - np.eye(len(self.shares)))
        return np.asarray(others / others.sum(axis=1, keepdims=True))

    @property
    def _systems(self) -> dict[str, Skill]:
        return {"a": self.a, "better": self.better, "twin": self.twin or self.a}

    def draw(self, random: RandomState, systems: Mapping[str, Skill] | None = None) -> Drawn:
        k, groups, n = len(self.shares), None, self.items
        if self.documents:
            lengths = random.lognormal(-(self.unequal**2) / 2, self.unequal, self.documents)
            sizes = np.maximum(1, np.rint(lengths * n / self.documents)).astype(int)
            groups, n = np.repeat(np.arange(self.documents), sizes), sizes.sum()
        gold = random.choice(k, n, p=self._shares)
        if self.topical < 1:
            on_topic = (random.random_sample(self.documents) < self.topical)[groups]
            gold = (random.random_sample(n) < on_topic * self._shares[1] / self.topical).astype(int)
        steps, answers = self._mistakes.cumsum(axis=1)[gold, :-1], {}
        for name, skill in (systems or self._systems).items():
            chance = np.broadcast_to(skill, k)
            if groups is None:
                chance = chance[gold]
            else:
                chance = random.beta(10 * chance[0], 10 - 10 * chance[0], self.documents)[groups]
            wrong = (random.random_sample((n, 1)) >= steps).sum(axis=1)
            answers[name] = np.where(random.random_sample(n) < chance, gold, wrong)
        return gold, answers, groups

    def can_score(self, gold: Any, systems: dict[str, Any]) -> bool:
        """Whether the test set has the positive class. The package refuses one that does not."""
        return "positive" not in self.how or all(x.any() for x in (gold, *systems.values()))

    @cached_property
    def truth(self) -> dict[str, float]:
        """scikit-learn's score of each system on an endless test set."""
        k, scores = len(self.shares), {}
        gold, answer = np.divmod(np.arange(k * k), k)
        for name, skill in self._systems.items():
            right = np.broadcast_to(skill, k)[:, None]
            cells = self._shares[:, None] * (right * np.eye(k) + (1 - right) * self._mistakes)
            scores[name] = float(SCORES[self.score][2](gold, answer, sample_weight=cells.ravel()))
        return scores


@dataclass(frozen=True)
class Spans:
    """Micro F1 of spans. A sentence has 1.5 on average, and is easy or hard as a whole.

    A span that a system does not find, it marks with the wrong end, so its F1 is its skill.
    """

    sentences: int
    a: float = 0.8
    better: float = 0.85
    metric: Any = ce.f_score
    how: dict[str, Any] = field(default_factory=lambda: {"average": "micro"})

    def draw(self, random: RandomState) -> Drawn:
        counts = random.poisson(1.5, self.sentences)
        kinds = [random.choice(["PER", "LOC", "ORG"], count).tolist() for count in counts]

        def tagged(skill: NDArray[np.float64]) -> list[set[ce.Span]]:
            return [
                {ce.Span(x, 3 * i, 3 * i + 1 + (random.rand() >= p)) for i, x in enumerate(each)}
                for each, p in zip(kinds, skill, strict=True)
            ]

        systems = {
            name: tagged(random.beta(2 * skill, 2 - 2 * skill, self.sentences))
            for name, skill in self.truth.items()
        }
        return tagged(np.ones(self.sentences)), systems, None

    def can_score(self, gold: Any, systems: dict[str, Any]) -> bool:
        return any(gold)

    @property
    def truth(self) -> dict[str, float]:
        return {"a": self.a, "better": self.better, "twin": self.a}


def _two_classes(share: float, precision: float, recall: float) -> tuple[float, float]:
    """The skill on each class that gives these scores, where ``share`` of the items is positive."""
    return 1 - share * recall * (1 - precision) / precision / (1 - share), recall


World = Labels | Spans
_ONE_IN_100, _LONG_TAIL = (0.6, 0.39, 0.01), tuple(rank**-1.3 for rank in range(1, 51))
_NEAR_1: dict[str, Any] = {"a": 0.97, "better": 0.99}
WORLDS: dict[str, World] = {
    "Macro F1, 500 items": Labels("macro F1", 500),
    "Macro F1, 20 items": Labels("macro F1", 20),
    "Accuracy 0.8, 500 items": Labels("accuracy", 500),
    "Accuracy 0.95, 20 items": Labels("accuracy", 20, a=0.95, better=0.99),
    "Accuracy 0.99, 600 items": Labels("accuracy", 600, a=0.99, better=0.999),
    "Macro F1, 200 items, one class of 1%": Labels("macro F1", 200, _ONE_IN_100),
    "The same with 500 items, at accuracy 0.97": Labels("macro F1", 500, _ONE_IN_100, **_NEAR_1),
    "Macro F1, 100 classes of ten items": Labels("macro F1", 1000, (1,) * 100),
    "Macro F1, 50 classes with a long tail": Labels("macro F1", 1000, _LONG_TAIL),
    "Weighted F1, the same classes, 200 items": Labels("weighted F1", 200, _LONG_TAIL),
    "Kappa, 100 items, one class of 10%": Labels("kappa", 100, (0.9, 0.1), 0.9, 0.95),
    "Recall of a class of 5%, 200 items": Labels("recall", 200, (0.95, 0.05)),
    "Precision 0.8, with recalls 0.3 and 0.9": Labels(
        "precision",
        1000,
        (0.7, 0.3),
        a=_two_classes(0.3, precision=0.8, recall=0.3),
        better=_two_classes(0.3, precision=0.9, recall=0.6),
        twin=_two_classes(0.3, precision=0.8, recall=0.9),
    ),
    "F1 0.72, from high precision or high recall": Labels(
        "F1",
        300,
        (0.9, 0.1),
        a=_two_classes(0.1, precision=0.9, recall=0.6),
        better=_two_classes(0.1, precision=0.8, recall=0.8),
        twin=_two_classes(0.1, precision=0.6, recall=0.9),
    ),
    "An own specificity of 0.97, 200 items": Labels("specificity", 200, (0.7, 0.3), **_NEAR_1),
    "An own error rate, 100 items": Labels("error rate", 100, (0.7, 0.3), 0.9, 0.95),
    "Macro F1, 100 documents": Labels("macro F1", 2500, documents=100),
    "Macro F1, 20 documents": Labels("macro F1", 500, documents=20),
    "Macro F1, 8 documents": Labels("macro F1", 200, documents=8),
    "Macro F1, 3 documents": Labels("macro F1", 300, documents=3),
    "Macro F1, 20 unequal documents": Labels("macro F1", 1000, documents=20, unequal=1.2),
    "Accuracy 0.97, 20 documents": Labels("accuracy", 1000, documents=20, **_NEAR_1),
    "Accuracy 0.97, 20 unequal documents": Labels(
        "accuracy", 1000, documents=20, unequal=1.2, **_NEAR_1
    ),
    "Recall of a class that a fifth of 20 documents have": Labels(
        "recall", 2000, (0.9, 0.1), documents=20, topical=0.2
    ),
    "Span F1, 200 sentences": Spans(200),
    "Span F1 0.97, 40 sentences": Spans(40, **_NEAR_1),
}
