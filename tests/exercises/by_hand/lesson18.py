import re
import string

import numpy as np
import pandas as pd


def answer_slips(r, n, lower, capital, wrong, other):
    return {
        "right": 1 - (wrong + other) / n,
        "unparseable-left-out": 1 - wrong / (lower + capital + wrong),
        "capitals-wrong": lower / n,
        "capitals-and-unparseable-left-out": lower / (n - capital - other),
        "unparseable-right": (lower + capital + other) / n,
        "unparseable-guessed": 1 - (wrong + other / 2) / n,
    }


def unseen_slips(r, measured, percent):
    right, unseen = 100 * measured, 100 - percent  # of 100 items
    return {
        "right": (right - percent) / unseen,
        "not-rescaled": (right - percent) / 100,
        "score-scaled-down": measured * unseen / 100,
        "seen-still-counted": right / unseen,
        "formula-forwards": (percent + unseen * measured) / 100,
        "error-rate": (100 - right) / unseen,
    }


def parse_by_pattern(answer, labels):
    found = set(re.findall(rf"\b({'|'.join(labels)})\b", answer.casefold()))
    return found.pop() if len(found) == 1 else "unparseable"


def parse_by_loop(answer, labels):
    for mark in ".,!":
        answer = answer.replace(mark, "")
    result = "unparseable"
    for word in answer.lower().split(" "):
        if word in labels and word != result:
            if result in labels:
                return "unparseable"
            result = word
    return result


def written_answer(rng):
    labels = rng.sample(["no", "yes", "safe", "unsafe"], rng.randint(2, 4))
    words = rng.choices([*labels, "No", "YES", "know", "it", "is", "a"], k=rng.randint(0, 6))
    return " ".join(word + rng.choice(["", ".", ",", "!"]) for word in words), labels


def corrected_by_counts(judge, human):
    right, checked = [0, 0], [0, 0]
    for i in range(len(judge)):
        if human[i] is not None:
            checked[judge[i]] += 1
            right[judge[i]] += human[i]
    return sum(right[verdict] / checked[verdict] for verdict in judge) / len(judge)


def corrected_by_masks(judge, human):
    passed, labels = np.array(judge) == 1, np.array(human, dtype=float)
    return np.where(passed, np.nanmean(labels[passed]), np.nanmean(labels[~passed])).mean()


def judged_answers(rng):
    rows = [(verdict, rng.randint(0, 1)) for verdict in (0, 1)]
    rows += [(rng.randint(0, 1), rng.choice([0, 1, None])) for _ in range(rng.randint(0, 30))]
    return tuple(map(list, zip(*rng.sample(rows, len(rows)), strict=True)))


NUMBERS = {
    "unparseable-answers": lambda n, lower, capital, wrong, other: 1 - (wrong + other) / n,
    "accuracy-on-unseen-items": lambda measured, seen: 1 - (1 - measured) / (1 - seen / 100),
}
SLIPS = {"unparseable-answers": answer_slips, "accuracy-on-unseen-items": unseen_slips}
CHOICES = {"which-prompt-score": lambda text: "A's score on all"}
FUNCTIONS = {
    "write-parser": parse_by_pattern,
    "write-corrected-score": corrected_by_masks,
}
INPUTS = {"write-parser": written_answer, "write-corrected-score": judged_answers}
RIGHT = {
    "write-parser": [
        parse_by_loop,
        lambda answer, labels: parse_by_pattern(re.sub("[.,!]", " ", answer), labels),
        lambda answer, labels: parse_by_pattern(
            answer.translate(str.maketrans("", "", string.punctuation)), labels
        ),
    ],
    "write-corrected-score": [corrected_by_counts],
}
WRONG = {
    "write-parser": [
        lambda answer, labels: parse_by_pattern(answer.partition(" ")[0], labels),
        lambda answer, labels: parse_by_pattern(answer.rpartition(" ")[2], labels),
        lambda answer, labels: parse_by_pattern(answer.partition(".")[0], labels),
        lambda answer, labels: parse_by_pattern(answer.replace("!", "x"), labels),
        lambda answer, labels: parse_by_pattern(answer, labels[:2]),
        lambda answer, labels: parse_by_pattern(answer, labels).replace("unparseable", labels[0]),
    ],
    "write-corrected-score": [
        lambda judge, human: corrected_by_counts(judge, [label or None for label in human]),
        lambda judge, human: min(np.mean(judge), corrected_by_counts(judge, human)),
        lambda judge, human: pd.Series(human, dtype=float).groupby(np.array(judge)).mean().mean(),
    ],
}
