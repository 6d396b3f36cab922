"""Programs written against the releases. calls.json is what they printed there."""

import json
import warnings
from functools import partial

import numpy as np

import course_eval as ce


def specificity(c):
    return c.tn / (c.tn + c.fp)


def results(seed, **method):
    """Every seeded and every computed number, for one made-up test set. From release 2a4ae26."""
    rng = np.random.RandomState(seed)
    k, n = rng.choice([2, 3, 7, 40]), rng.choice([60, 300, 3000])
    gold, *guesses = rng.randint(k, size=(3, n))
    a, b = (np.where(rng.random_sample(n) < 0.7, gold, x + seed % 2) for x in guesses)
    if seed % 3 == 0:
        gold, a, b = ([f"c{x}" for x in column] for column in (gold, a, b))
    matrix = ce.ConfusionMatrix.from_labels(gold=gold, predicted=a)
    metric = [ce.f_score, ce.precision, ce.accuracy, partial(ce.f_score, beta=2), specificity]
    metric = metric[seed % 5]
    how = [{"positive": gold[0]}, *({"average": x} for x in ("macro", "micro", "weighted"))]
    # Enough resamples for several batches, except where each costs a call to Python.
    how = how[seed % 4] | {"seed": seed, "resamples": 50 if metric is specificity else 1200}
    if method:  # the releases averaged over every label in sight
        how["labels"] = sorted({*gold, *a, *b})
    both = ce.compare(metric, gold=gold, a=a, b=b, **how, **method)
    intervals = [
        both.a,
        both.b,
        both.difference,
        ce.bootstrap_interval(metric, matrix, confidence=0.9, **how, **method),
        ce.bootstrap_interval(
            ce.recall, matrix.one_vs_rest(gold[0]), seed=seed, resamples=200, **method
        ),
        ce.bootstrap_difference(metric, gold=gold, a=b, b=a, **how, **method),
    ]
    x, y = rng.normal(size=(2, 9))
    tests = [
        both.test,
        ce.permutation_test(metric, gold=gold, a=a, b=b, alternative="less", **how),
        *(ce.mcnemar(gold=gold, a=a, b=b, method=m) for m in ("exact", "mid-p", "corrected")),
        *(ce.t_test(x, y, method=m) for m in ("welch", "pooled", "paired")),
        ce.z_test_two_proportions(p1=rng.random_sample(), n1=n, p2=0.5, n2=90),
    ]
    curve = ce.pr_curve(gold=gold, scores=rng.normal(size=n).round(1), positive=gold[0])
    parts = ce.split(range(n), validation=0.1, seed=seed, **{("stratify", "groups")[int(k > 3)]: a})
    numbers = [
        *(value for x in intervals for value in (x.estimate, x.low, x.high)),
        *(value for test in tests for value in (test.statistic, test.pvalue)),
        *ce.report(matrix).to_frame().to_numpy()[-3:].ravel(),
        curve.average_precision,
        curve.best(2).threshold,
        sum(parts.test),
        sum(parts.validation),
        ce.baselines.by_share(gold, n=n, seed=seed).count(gold[0]),
        ce.power_mcnemar(n=int(n), gain=0.02, disagreement=0.1),
        ce.power_two_proportions(n=n, p1=0.7, p2=0.75),
        ce.items_needed(gain=0.01 * (1 + seed % 7), disagreement=0.15),
    ]
    return [float(f"{number:.11g}") for number in numbers]


def results_of_units(seed, **method):
    """The same for documents, sets, spans and several systems. From release 1aa95ef."""
    rng = np.random.RandomState(seed)

    def answer():
        if seed % 3 == 0:
            return ce.spans(rng.choice(["O", "B-x", "I-x", "B-y"], 5).tolist())
        return set(rng.choice(list("xyz"), 2)) if seed % 3 == 1 else rng.choice(list("xyz"))

    gold = [answer() for _ in range(120)]
    systems = {str(p): [x if rng.rand() < p else answer() for x in gold] for p in (0.8, 0.7, 0.3)}
    how = {"average": ["macro", "micro"][seed // 6 % 2], "resamples": 500, "seed": seed}
    how["groups"] = rng.randint(15, size=120) if seed % 2 else None
    ranking = ce.compare_all(ce.f_score, gold=gold, systems=systems, **how, **method)
    numbers = [
        *(value for x in ranking.scores.values() for value in (x.estimate, x.low, x.high)),
        *ranking.to_frame().to_numpy().ravel(),
    ]
    return [float(f"{number:.11g}") for number in numbers]


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    rows = [*map(results, range(60)), *map(results_of_units, range(12))]
    print("[\n" + ",\n".join(map(json.dumps, rows)) + "\n]")
