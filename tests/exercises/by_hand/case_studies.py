"""Each case by several sound methods, with SciPy, statsmodels and scikit-learn alone."""

import numpy as np
from scipy import stats
from sklearn.metrics import fbeta_score
from statsmodels.stats.contingency_tables import mcnemar
from statsmodels.stats.multitest import multipletests


def _shuffled(statistic, a, b):
    return stats.permutation_test(
        (a, b), statistic, permutation_type="samples", n_resamples=999, vectorized=True, rng=0
    ).pvalue


def by_items(table, a="A"):
    a, b = (table[x].eq(table.gold).to_numpy(float) for x in (a, "B"))
    counts = [[0, (a > b).sum()], [(a < b).sum(), 0]]
    yield a.mean() - b.mean(), mcnemar(counts).pvalue
    yield a.mean() - b.mean(), mcnemar(counts, exact=False, correction=False).pvalue
    yield a.mean() - b.mean(), stats.ttest_rel(a, b).pvalue


def by_speakers(table):
    a, b = (table[x].eq(table.gold).groupby(table.speaker).mean().to_numpy() for x in "AB")
    yield (a - b).mean(), stats.ttest_rel(a, b).pvalue
    yield (a - b).mean(), _shuffled(lambda a, b, axis: (a - b).mean(axis), a, b)


def by_f(table, positive, beta):
    gold, a, b = (table[x].eq(positive).to_numpy() for x in ("gold", "A", "B"))

    def gap(a, b, axis, gold=gold):
        f = [(gold * x).sum(axis) / (beta**2 * gold.sum(axis) + x.sum(axis)) for x in (a, b)]
        return (1 + beta**2) * (f[0] - f[1])

    lead = fbeta_score(gold, a, beta=beta) - fbeta_score(gold, b, beta=beta)
    rows = np.random.RandomState(0).randint(len(gold), size=(400, len(gold)))
    yield lead, 2 * stats.norm.sf(abs(lead) / gap(a[rows], b[rows], -1, gold[rows]).std())
    yield lead, _shuffled(gap, a, b)


def by_prompts(table):
    leads, pvalues = zip(*(next(by_items(table, f"A{n}")) for n in range(1, 10)), strict=True)
    for method in ("holm", "bonferroni"):
        yield max(leads), multipletests(pvalues, method=method)[1][np.argmax(leads)]


def by_runs(table):
    a, b = ([table[f"{x}{n}"].eq(table.gold).mean() for n in range(1, 5)] for x in "AB")
    for equal_var in (False, True):
        yield np.mean(a) - np.mean(b), stats.ttest_ind(a, b, equal_var=equal_var).pvalue


METHODS = {
    "case-shop": by_items,
    "case-phone-line": by_speakers,
    "case-payments": lambda table: by_f(table, "fraud", 1),
    "case-prompts": by_prompts,
    "case-scans": lambda table: by_f(table, "cracked", 2),
    "case-help-desk": by_items,  # an empty answer equals no gold label
    "case-paper": by_runs,
    "case-newspaper": lambda table: by_items(table[table.month != "March"]),
}


def claim(lead, p):
    return {"better": "cannot tell" if p >= 0.05 else "AB"[int(lead < 0)], "lead": lead, "p": p}


def claims(id, table):
    return (claim(*found) for found in METHODS[id](table))
