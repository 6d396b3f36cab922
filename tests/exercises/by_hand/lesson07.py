import re

import numpy as np


def tuned(*cells):
    rows = [cells[i : i + 3] for i in range(0, len(cells), 3)]
    return max(rows, key=lambda row: row[1])[2]


def certain(text):
    old, new = map(int, re.findall(r"\d+", text))
    return "Recall falls" if new > old else "Recall rises"


def missed_spam(spam, target, *points):
    allowed = [r for r, p in zip(points[::2], points[1::2], strict=True) if p >= target]
    return spam - spam * max(allowed)


def smoothed(words, count, vocabulary, alpha):
    counts = [count, words - count, *[0] * int(vocabulary - 2)]
    return (counts[0] + alpha) / sum(x + alpha for x in counts)


def f1_at(gold, scores, threshold):
    flagged, spam = np.array(scores) > threshold, np.array(gold) == "spam"
    return 2 * (flagged & spam).sum() / (flagged.sum() + spam.sum())


def best_by_sorting(gold, scores, thresholds):
    f1, threshold = sorted((f1_at(gold, scores, x), x) for x in thresholds)[-1]
    return threshold, f1


def best_by_loop(gold, scores, thresholds):
    best, best_f1 = None, -1
    for threshold in thresholds:
        tp = fp = fn = 0
        for i in range(len(gold)):
            if scores[i] > threshold and gold[i] == "spam":
                tp += 1
            elif scores[i] > threshold:
                fp += 1
            elif gold[i] == "spam":
                fn += 1
        f1 = 2 * tp / (2 * tp + fp + fn)
        if f1 > best_f1:
            best, best_f1 = threshold, f1
    return best, best_f1


def best_by(score):
    return lambda gold, scores, thresholds: max(
        ([x, score(gold, scores, x)] for x in thresholds), key=lambda pair: pair[1]
    )


def counts_never_reset(gold, scores, thresholds):
    tp, total, found = 0, 0, []
    for threshold in thresholds:
        tp += sum(x > threshold and y == "spam" for x, y in zip(scores, gold, strict=True))
        total += sum(x > threshold for x in scores) + gold.count("spam")
        found.append((2 * tp / total, threshold))
    return max(found)[::-1]


def stops_at_first_fall(gold, scores, thresholds):
    f1 = [f1_at(gold, scores, x) for x in thresholds]
    peak = next(i for i in range(len(f1)) if i + 1 == len(f1) or f1[i + 1] < f1[i])
    return thresholds[peak], f1[peak]


def emails_and_thresholds(rng):
    gold = rng.choices(["spam", "ham"], k=rng.randint(0, rng.choice([3, 8, 30])))
    gold.insert(rng.randint(0, len(gold)), "spam")
    scale = rng.choice([1, 4, 1000])
    scores = [rng.randint(-3 * scale, 3 * scale) / scale for _ in gold]
    thresholds = [x / scale for x in rng.sample(range(-3 * scale, 4 * scale), rng.randint(1, 7))]
    f1 = [f1_at(gold, scores, x) for x in thresholds]
    return (gold, scores, thresholds) if f1.count(max(f1)) == 1 else emails_and_thresholds(rng)


INPUTS = {"write-best-threshold": emails_and_thresholds}
RIGHT = {"write-best-threshold": [best_by_loop, best_by(lambda *case: round(f1_at(*case), 4))]}
WRONG = {
    "write-best-threshold": [
        counts_never_reset,
        stops_at_first_fall,
        lambda gold, scores, thresholds: max((x, f1_at(gold, scores, x)) for x in thresholds),
        lambda gold, scores, thresholds: best_by_sorting(gold, scores, scores),
        best_by(lambda gold, scores, x: f1_at(gold, sorted(scores), x)),
        best_by(lambda gold, scores, x: f1_at(gold, np.exp(scores), x)),
        best_by(lambda gold, scores, x: f1_at(gold, scores, x) / 2),
    ]
}
NUMBERS = {
    "read-pr-curve": missed_spam,
    "smoothing": smoothed,
    "odds-threshold": lambda limit, *chances: sum(p / (1 - p) > limit for p in chances),
    "tune-then-test": tuned,
}
CHOICES = {"moving-the-threshold": certain}
FUNCTIONS = {
    "write-best-threshold": best_by_sorting,
    "write-recall-at": lambda gold, scores, threshold: (
        np.array(scores)[np.array(gold) == "spam"] > threshold
    ).mean(),
}
