from collections import Counter

from statsmodels.stats.inter_rater import cohens_kappa


def kappa(n, both, neither, first, second):
    return cohens_kappa([[int(both), int(first)], [int(second), int(neither)]]).kappa


def kappa_slips(r, n, both, neither, first, second):
    observed, a, b = (both + neither) / n, (both + first) / n, (both + second) / n
    chance, mean = r(a * b + (1 - a) * (1 - b)), (a + b) / 2

    def beyond(expected):
        return (observed - expected) / (1 - expected)

    return {
        "right": beyond(chance),
        "observed-agreement": observed,
        "chance-agreement": chance,
        "chance-is-a-half": beyond(0.5),
        "chance-of-one-label": beyond(r(a * b)),
        "not-rescaled": observed - chance,
        "shares-pooled": beyond(r(mean**2 + (1 - mean) ** 2)),
    }


def noise_slips(r, right, wrong):
    a, e = right / 100, wrong / 100
    return {
        "right": r(a * (1 - e)) + r((1 - a) * e),
        "both-wrong-forgotten": a * (1 - e),
        "noise-subtracted": a - e,
        "noise-ignored": a,
        "perfect-system": 1 - e,
        "error-rate": 1 - a - e + 2 * a * e,
    }


def kappa_by_pairs(first, second):
    """Disagreement on the same item, against disagreement between any two items."""
    same_item = sum(x != y for x, y in zip(first, second, strict=True))
    any_items = sum(x != y for x in first for y in second)
    return 1 - len(first) * same_item / any_items


def kappa_with(products, first, second):
    """``products`` takes the two annotators' counts, and gives a product for each label."""
    observed = sum(map(str.__eq__, first, second)) / len(first)
    chance = sum(products(Counter(first), Counter(second))) / len(first) ** 2
    return (observed - chance) / (1 - chance)


def two_annotators(rng):
    names, n = "abcde"[: rng.randint(2, 5)], rng.randint(1, 30)
    return rng.sample(["a", "b", *rng.choices(names, k=n)], n + 2), rng.choices(names, k=n + 2)


NUMBERS = {
    "cohens-kappa": kappa,
    "noisy-gold-accuracy": lambda a, e: (1 + (a / 50 - 1) * (1 - e / 50)) / 2,
}
SLIPS = {"cohens-kappa": kappa_slips, "noisy-gold-accuracy": noise_slips}
CHOICES = {"what-agreement-means": lambda text: "One label is rare"}
FUNCTIONS = {"write-kappa": kappa_by_pairs}
INPUTS = {"write-kappa": two_annotators}
RIGHT = {
    "write-kappa": [
        kappa_by_pairs,
        lambda *lists: kappa_with(lambda a, b: [a[x] * b[x] for x in a | b], *lists),
    ]
}
WRONG = {
    "write-kappa": [
        lambda *lists: max(0, kappa_by_pairs(*lists)),
        lambda *lists: kappa_with(lambda a, b: map(int.__mul__, a.values(), b.values()), *lists),
        lambda *lists: kappa_with(lambda a, b: [a[x] * dict(b)[x] for x in a], *lists),
        lambda *lists: kappa_with(lambda a, b: [a[x] * b[x] for x in sorted(a)[:2]], *lists),
    ]
}
