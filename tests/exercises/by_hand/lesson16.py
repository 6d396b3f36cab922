from math import sqrt

import numpy as np


def effective(documents, m, rho):
    """One item's variance over the variance of the mean, summed over all pairs of items."""
    n = documents * m
    return n**2 / (n + documents * m * (m - 1) * rho)


def effective_slips(r, documents, m, rho):
    n, divisor = documents * m, 1 + (m - 1) * rho
    return {
        "right": n / divisor,
        "counted-items": n,
        "counted-documents": documents,
        "documents-for-m": n / (1 + (documents - 1) * rho),
        "documents-for-n": documents / divisor,
        "one-not-subtracted": n / (1 + m * rho),
        "divisor-only": divisor,
    }


def t_slips(r, k, mean, s):
    factor = r(1 / k + 1 / (k - 1))
    return {
        "right": mean / r(s * r(sqrt(factor))),
        "not-corrected": mean / r(s / sqrt(k)),
        "root-lost": mean / r(s * factor),
        "no-standard-error": mean / s,
        "deviation-under-the-root": mean / r(sqrt(s * factor)),
    }


def what_to_repeat(text):
    if "for new" in text or "on new" in text:
        return "whole groups"
    return "several seeds" if "run once" in text else "nothing more"


def resample_by_totals(right, document, drawn):
    hits, sizes = {}, {}
    for hit, name in zip(right, document, strict=True):
        hits[name] = hits.get(name, 0) + hit
        sizes[name] = sizes.get(name, 0) + 1
    return sum(hits[name] for name in drawn) / sum(sizes[name] for name in drawn)


def resample_by_slices(right, document, drawn):
    """Right only if a document's items stand together."""
    return np.mean([x for n in drawn for x in right[document.index(n) :][: document.count(n)]])


def documents_drawn(rng):
    document = [f"d{rng.randint(1, 12)}" for _ in range(rng.randint(1, 30))]
    names = sorted(set(document))
    return rng.choices([0, 1], k=len(document)), document, rng.choices(names, k=len(names))


NUMBERS = {
    "effective-sample-size": effective,
    "corrected-t": lambda k, mean, s: mean / sqrt(s**2 * (2 * k - 1) / (k * (k - 1))),
}
SLIPS = {"effective-sample-size": effective_slips, "corrected-t": t_slips}
CHOICES = {"what-to-repeat": what_to_repeat}
FUNCTIONS = {
    "write-resample-documents": lambda right, document, drawn: np.average(
        right, weights=[drawn.count(name) for name in document]
    )
}
INPUTS = {"write-resample-documents": documents_drawn}
RIGHT = {
    "write-resample-documents": [
        resample_by_totals,
        lambda right, document, drawn: np.concatenate(
            [np.array(right)[np.array(document) == name] for name in drawn]
        ).mean(),
    ]
}
WRONG = {
    "write-resample-documents": [
        resample_by_slices,
        lambda right, document, drawn: np.mean(right, where=np.isin(document, drawn)),
        lambda right, document, drawn: np.mean(
            [dict(zip(document, right, strict=True))[name] for name in drawn]
        ),
        lambda right, document, drawn: np.average(
            right, weights=[sum(name in own for name in drawn) for own in document]
        ),
    ]
}
