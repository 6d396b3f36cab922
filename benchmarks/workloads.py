"""The work that benchmarks.compute times: the same inputs, done by us and by each peer.

Our side always starts from the raw labels, with every input check on. Both sides return the same
few numbers, so that they can be compared.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import combinations
from typing import Any

import numpy as np
import pandas as pd
import pycm
from CompStats.interface import Perf
from numpy.typing import NDArray
from scipy import stats
from seqeval.metrics import f1_score as seqeval_f1
from sklearn.metrics import accuracy_score, classification_report, f1_score, precision_recall_curve
from sklearn.preprocessing import MultiLabelBinarizer

import course_eval as ce
from course_eval.tagging import _spans

CLASSES = 10
Labels = NDArray[np.int64]
Run = Callable[[], Any]


@dataclass(frozen=True)
class Peer:
    name: str
    run: Run
    target: float  # how many times faster we must be
    scale: float = 1  # how many times its run the whole work would take


@dataclass(frozen=True)
class Workload:
    ours: Run
    peers: list[Peer]
    tolerance: float = 1e-12


def _labels(items: int) -> tuple[Labels, Labels, Labels]:
    """Gold labels, and two systems that each know 80% of them and guess the rest."""
    random = np.random.RandomState(0)
    gold, *guesses = random.randint(CLASSES, size=(3, items), dtype=np.int64)
    a, b = (np.where(random.random_sample(items) < 0.8, gold, guess) for guess in guesses)
    return gold, a, b


def _macro_f1(gold: Labels, predicted: Labels) -> float:
    return float(f1_score(gold, predicted, average="macro"))


def _report(gold: Any, predicted: Any) -> Workload:
    def ours() -> Any:
        matrix = ce.ConfusionMatrix.from_labels(gold=gold, predicted=predicted)
        return ce.report(matrix).to_frame().to_numpy()[:CLASSES]

    def scikit_learn() -> Any:
        rows = list(classification_report(gold, predicted, output_dict=True).values())
        return [list(row.values()) for row in rows[:CLASSES]]

    return Workload(ours, [Peer("scikit-learn", scikit_learn, 15)])


def integer_report(items: int) -> Workload:
    return _report(*_labels(items)[:2])


def text_report(items: int, container: Callable[[list[str]], Any]) -> Workload:
    # A separate string for each item, as reading a file gives.
    gold, predicted = ([f"class {x}" for x in column.tolist()] for column in _labels(items)[:2])

    def with_pycm() -> Any:  # it takes no Series, and is not charged for converting one
        table = pycm.ConfusionMatrix(gold, predicted)
        return [[table.PPV[x], table.TPR[x], table.F1[x], table.P[x]] for x in table.classes]

    work = _report(container(gold), container(predicted))
    return Workload(work.ours, [*work.peers, Peer("pycm", with_pycm, 1)])


def list_report(items: int) -> Workload:
    return text_report(items, list)


def series_report(items: int) -> Workload:
    return text_report(items, pd.Series)


def curve(items: int) -> Workload:
    """No two scores tie, which is the most work."""
    random = np.random.RandomState(0)
    gold = random.randint(2, size=items)
    scores = gold + random.standard_normal(items)

    def ours() -> Any:
        points = ce.pr_curve(gold=gold, scores=scores, positive=1)
        return [points.best().score, points.precision.mean(), points.recall.mean()]

    def scikit_learn() -> Any:
        p, r = (side[:-1] for side in precision_recall_curve(gold, scores)[:2])
        return [(2 * p * r / np.maximum(p + r, 1e-300)).max(), p.mean(), r.mean()]

    return Workload(ours, [Peer("scikit-learn", scikit_learn, 3)])


def bootstrap(items: int, resamples: int = 10_000, method: str = "percentile") -> Workload:
    gold, predicted, _ = _labels(items)
    how: dict[str, Any] = {"average": "macro", "method": method, "resamples": resamples}

    def ours() -> Any:
        matrix = ce.ConfusionMatrix.from_labels(gold=gold, predicted=predicted)
        interval = ce.bootstrap_interval(ce.f_score, matrix, **how)
        return [interval.low, interval.high]

    def scipy() -> Any:
        options = {"paired": True, "method": "percentile", "batch": 100, "rng": 0}
        result = stats.bootstrap((gold, predicted), _macro_f1, n_resamples=resamples, **options)
        return result.confidence_interval

    # The score's standard error is about 0.4 / √items, and a 2.5% quantile's is 2.7 / √resamples
    # of that. Two independent runs agree to within four standard errors of their difference.
    tolerance = 4 * 2**0.5 * 0.4 * 2.7 / (items * resamples) ** 0.5
    return Workload(ours, [Peer("SciPy", scipy, 100)], tolerance)


def permutation(items: int, resamples: int = 10_000) -> Workload:
    gold, a, b = _labels(items)

    def ours() -> Any:
        test = ce.permutation_test(
            ce.f_score, gold=gold, a=a, b=b, average="macro", resamples=resamples
        )
        return test.pvalue

    def difference(first: Labels, second: Labels) -> float:
        return _macro_f1(gold, first) - _macro_f1(gold, second)

    def scipy() -> Any:
        options = {"permutation_type": "samples", "batch": 100, "rng": 0}
        return stats.permutation_test((a, b), difference, n_resamples=resamples, **options).pvalue

    # Four standard errors: at most 0.5 / √resamples for us, and twice that for SciPy's doubled p.
    return Workload(ours, [Peer("SciPy", scipy, 100)], 4 * (1.25 / resamples) ** 0.5)


def interval(items: int) -> Workload:
    """The default interval, beside SciPy's bootstrap of a few resamples, scaled to its default."""
    few = 300
    work = bootstrap(items, few, "jackknife")
    return replace(work, peers=[replace(peer, scale=9_999 / few) for peer in work.peers])


def span_interval(sentences: int) -> Workload:
    return span_bootstrap(sentences, method="jackknife")


def many_systems(items: int) -> Workload:
    """Every pair of 30 systems with its interval and test, beside merely scoring each pair."""
    random = np.random.RandomState(0)
    gold, *guesses = random.randint(CLASSES, size=(31, items))
    systems = {f"s{i}": np.where(random.rand(items) < 0.8, gold, x) for i, x in enumerate(guesses)}

    def ours() -> Any:
        ranking = ce.compare_all(ce.accuracy, gold=gold, systems=systems)
        return sorted(ranking.to_frame()["difference"])

    def scikit_learn() -> Any:
        pairs = combinations(systems.values(), 2)
        return sorted(abs(accuracy_score(gold, a) - accuracy_score(gold, b)) for a, b in pairs)

    return Workload(ours, [Peer("scikit-learn", scikit_learn, 2)])


def whole_class(items: int, systems: int = 300, *, accuracy: bool = False) -> Workload:
    """Every system's interval and range of ranks, beside merely scoring each one.

    CompStats resamples each system on its own, so it gets two of them and its time is scaled.
    """
    random = np.random.RandomState(0)
    gold = random.randint(CLASSES, size=items)
    columns = {
        f"s{i}": np.where(random.rand(items) < skill, gold, random.randint(CLASSES, size=items))
        for i, skill in enumerate(np.linspace(0.6, 0.9, systems))
    }
    few = list(columns)[:2]
    score = accuracy_score if accuracy else _macro_f1

    def ours() -> Any:
        metric, average = (ce.accuracy, None) if accuracy else (ce.f_score, "macro")
        ranking = ce.compare_all(metric, gold=gold, systems=columns, average=average)
        return ranking.table().loc[few, "score"]

    def scikit_learn() -> Any:
        return [score(gold, column) for column in columns.values()][: len(few)]

    def comp_stats() -> Any:
        found = Perf(
            gold, score_func=score, n_jobs=1, use_tqdm=False, **{x: columns[x] for x in few}
        )
        assert found.ci and found.difference().p_value()
        return [found.statistic[name] for name in few]

    peers = [Peer("scikit-learn", scikit_learn, 1 / 5)]
    return Workload(ours, [*peers, Peer("CompStats", comp_stats, 100, systems / len(few))])


def label_sets(items: int) -> Workload:
    rows = np.random.RandomState(0).randint(20, size=(2, items, 3)).tolist()
    gold, predicted = ([*map(set, column)] for column in rows)

    def ours() -> Any:
        return ce.f_score(ce.ClassCounts.from_sets(gold=gold, predicted=predicted), average="macro")

    def scikit_learn() -> Any:
        coder = MultiLabelBinarizer(sparse_output=True).fit(gold)
        return _macro_f1(coder.transform(gold), coder.transform(predicted))

    return Workload(ours, [Peer("scikit-learn", scikit_learn, 1)])


def _tagged(sentences: int) -> list[list[list[str]]]:
    """Gold tags and two taggers', shaped like CoNLL-2003's test set: 13 words and 1.6 names."""
    random = np.random.RandomState(0)
    kinds = ["PER", "LOC", "ORG", "MISC"]
    tags = ["O", *(f"{prefix}-{kind}" for prefix in "BI" for kind in kinds)]
    gold = []
    for length in random.randint(2, 25, sentences):
        sentence: list[str] = []
        while len(sentence) < length:
            kind, more = random.choice(kinds), random.poisson(0.45)
            is_name = random.random_sample() < 0.13
            sentence += [f"B-{kind}", *[f"I-{kind}"] * more] if is_name else ["O"]
        gold.append(sentence)

    def tagger(slips: float) -> list[list[str]]:
        def guess(tag: str) -> str:
            return tags[random.randint(len(tags))] if random.random_sample() < slips else tag

        return [[guess(tag) for tag in sentence] for sentence in gold]

    return [gold, tagger(0.02), tagger(0.03)]


def span_f1(sentences: int, *, again: bool = False) -> Workload:
    gold, predicted, _ = _tagged(sentences)

    def ours() -> Any:
        if not again:  # each run meets the sentences for the first time
            _spans.cache_clear()
        truth, found = ([ce.spans(tags) for tags in column] for column in (gold, predicted))
        return ce.f_score(ce.ClassCounts.from_sets(gold=truth, predicted=found), average="micro")

    return Workload(ours, [Peer("seqeval", lambda: seqeval_f1(gold, predicted), 4)])


def span_bootstrap(sentences: int, resamples: int = 10_000, method: str = "percentile") -> Workload:
    """The peer would need most of an hour, so it draws a few resamples and its time is scaled."""
    columns, few = _tagged(sentences), 200

    def ours() -> Any:
        _spans.cache_clear()
        gold, a, b = ([ce.spans(tags) for tags in column] for column in columns)
        gap = ce.bootstrap_difference(
            ce.f_score, gold=gold, a=a, b=b, average="micro", method=method, resamples=resamples
        )
        return [gap.low, gap.high]

    def difference(drawn: Labels) -> float:
        gold, a, b = ([column[i] for i in drawn.tolist()] for column in columns)
        return float(seqeval_f1(gold, a) - seqeval_f1(gold, b))

    def scipy() -> Any:
        options = {"method": "percentile", "vectorized": False, "n_resamples": few, "rng": 0}
        return stats.bootstrap((np.arange(sentences),), difference, **options).confidence_interval

    # As in `bootstrap`; the difference's standard error is about 0.3 / √sentences.
    tolerance = 4 * 0.3 * 2.7 / (sentences * few) ** 0.5
    return Workload(ours, [Peer("SciPy, seqeval", scipy, 1000, resamples / few)], tolerance)
