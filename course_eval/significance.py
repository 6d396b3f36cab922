"""z-tests and t-tests: a difference, divided by its standard error, set against a known curve.

``ndtr`` is the area under the normal curve to the left of a value, and ``ndtri`` goes back from an
area to the value. ``stdtr`` and ``stdtrit`` do the same for the t curves.
"""

from math import nan, sqrt

import numpy as np
import pandas as pd
from scipy.special import ndtr, ndtri, stdtr, stdtrit

from course_eval._checks import arguments
from course_eval._checks.arguments import Array, Column
from course_eval.results.inference import Interval, Result, tail_area
from course_eval.text import decimal

_T_TESTS = {
    "welch": "Welch's t-test",
    "pooled": "Pooled t-test",
    "paired": "Paired t-test",
    "folds": "Paired t-test, corrected for the overlap of folds",
}


def mean_error(sigma: float, n: int) -> float:
    """The standard error of a mean, σ / √n.

    >>> mean_error(10, 25)
    2.0
    """
    return sigma / sqrt(n)


def proportion_error(p: float, n: float) -> float:
    """The standard error of a proportion, √(p(1 − p) / n).

    >>> proportion_error(0.5, 100)
    0.05
    """
    return sqrt(p * (1 - p) / n)


def pooled_proportion(*, p1: float, n1: int, p2: float, n2: int) -> float:
    """The share of successes in two samples taken together.

    >>> pooled_proportion(p1=0.5, n1=30, p2=0.9, n2=10)
    0.6
    """
    return (p1 * n1 + p2 * n2) / (n1 + n2)


def gap_error(p: float, n1: float, n2: float) -> float:
    """The standard error of the gap between two samples whose true proportion is p in both.

    >>> gap_error(0.5, 50, 50)
    0.1
    """
    return sqrt(p * (1 - p) * (1 / n1 + 1 / n2))


def critical_z(alpha: float, *, sides: int = 2) -> float:
    """The z beyond which the tail, or the two tails together, have area ``alpha``.

    >>> round(critical_z(0.05), 2), round(critical_z(0.05, sides=1), 2)
    (1.96, 1.64)
    """
    return float(-ndtri(alpha / sides))


def critical_t(alpha: float, df: float) -> float:
    """The t beyond which the two tails together have area ``alpha``.

    >>> round(critical_t(0.05, df=6), 2)
    2.45
    """
    return float(-stdtrit(df, alpha / 2))


def z_test_mean(
    *, mean: float, mu: float, sigma: float, n: int, alternative: str = "two-sided"
) -> Result:
    """z = (mean − μ) / (σ / √n), for a population whose standard deviation σ is known.

    >>> round(z_test_mean(mean=42.1, mu=39.8, sigma=7.6, n=52).statistic, 3)
    2.182
    """
    mean, mu = arguments.number("mean", mean), arguments.number("mu", mu)
    sigma, n = arguments.positive("sigma", sigma), arguments.count("n", n, minimum=1)
    z = (mean - mu) / mean_error(sigma, n)
    return _z_result(
        z,
        alternative,
        "z-test of a mean",
        f"The sample was drawn at random from a population with mean {mu:g}.",
        f"(mean − μ) / (σ / √n) = ({mean:g} − {mu:g}) / ({sigma:g} / √{n})",
    )


def z_test_proportion(*, p: float, p0: float, n: int, alternative: str = "two-sided") -> Result:
    """z = (p − p0) / √(p0(1 − p0) / n). The spread is the null hypothesis's, not the sample's.

    >>> round(z_test_proportion(p=0.7258, p0=0.6, n=620).statistic, 3)
    6.394
    """
    p, p0 = arguments.proportion("p", p), arguments.proportion("p0", p0, ends=False)
    n = arguments.count("n", n, minimum=1)
    z = (p - p0) / proportion_error(p0, n)
    return _z_result(
        z,
        alternative,
        "z-test of one proportion, with the null hypothesis's variance",
        f"The true proportion is {p0:g}.",
        f"(p − p0) / √(p0(1 − p0) / n) = ({p:.4g} − {p0:.4g}) / √({p0:.4g} × {1 - p0:.4g} / {n})",
        *_if_small(n * p0, n * (1 - p0)),
    )


def z_test_two_proportions(
    *, p1: float, n1: int, p2: float, n2: int, alternative: str = "two-sided"
) -> Result:
    """z = (p1 − p2) / √(p(1 − p)(1/n1 + 1/n2)), where p pools two independent samples.

    >>> round(z_test_two_proportions(p1=0.7258, n1=620, p2=0.75, n2=90).statistic, 3)
    -0.483
    """
    p1, p2 = arguments.proportion("p1", p1), arguments.proportion("p2", p2)
    n1, n2 = arguments.count("n1", n1, minimum=1), arguments.count("n2", n2, minimum=1)
    p = pooled_proportion(p1=p1, n1=n1, p2=p2, n2=n2)
    error = gap_error(p, n1, n2)
    z = (p1 - p2) / error if error else nan
    return _z_result(
        z,
        alternative,
        "z-test of two proportions, pooled",
        "The two independent samples have the same true proportion.",
        "(p1 − p2) / √(p(1 − p)(1/n1 + 1/n2)) = "
        f"({p1:.4g} − {p2:.4g}) / √({p:.4g} × {1 - p:.4g} × (1/{n1} + 1/{n2}))",
        *_if_small(min(n1, n2) * p, min(n1, n2) * (1 - p)),
    )


def z_table() -> pd.DataFrame:
    """Lecture A's table, computed: seven round levels, and the whole numbers z = 3, 2 and 1.

    >>> z_table().round(4).iloc[2].tolist()
    [3.0, 0.0027, 0.0013]
    """
    levels = [0.001, 0.002, 0.01, 0.02, 0.05, 0.10, 0.20]
    rows = [(critical_z(alpha), alpha, alpha / 2) for alpha in levels]
    rows += [(z, 2 * ndtr(-z), ndtr(-z)) for z in (3.0, 2.0, 1.0)]
    return pd.DataFrame(sorted(rows, reverse=True), columns=["z", "two-sided α", "one-sided α"])


def normal_table() -> pd.DataFrame:
    """The area under the standard normal curve to the left of z, which is its row plus its column.

    >>> float(normal_table().loc[1.9, 0.06])
    0.975
    """
    rows, columns = np.arange(35) / 10, np.arange(10) / 100
    areas = ndtr(rows[:, None] + columns).round(4)
    return pd.DataFrame(areas, index=pd.Index(rows, name="z"), columns=columns)


def wilson_interval(*, successes: int, n: int, confidence: float = 0.95) -> Interval:
    """Every p0 that the one-proportion z-test would not reject.

    >>> wilson_interval(successes=49, n=50)
    49 / 50 = 0.980, 95% interval [0.895, 0.996] (Wilson)
    """
    successes, n = arguments.count("successes", successes), arguments.count("n", n, minimum=1)
    if successes > n:
        raise ValueError(f"successes is {successes}, but there are only n = {n} items.")
    confidence = arguments.proportion("confidence", confidence, ends=False)
    z, p = critical_z(1 - confidence), successes / n
    centre = (p + z**2 / (2 * n)) / (1 + z**2 / n)
    margin = z * sqrt(p * (1 - p) / n + z**2 / (4 * n**2)) / (1 + z**2 / n)
    return Interval(
        estimate=p,
        low=centre - margin if successes > 0 else 0.0,
        high=centre + margin if successes < n else 1.0,
        confidence=confidence,
        name=f"{successes} / {n}",
        method="Wilson",
    )


def t_test(
    a: Column, b: Column, *, method: str = "welch", alternative: str = "two-sided"
) -> Result:
    """t = (mean of a − mean of b) / standard error.

    ``"welch"`` lets the two spreads differ, ``"pooled"`` takes them to be equal, and ``"paired"``
    works on the differences a[i] − b[i]. The result's ``interval`` is always two-sided, at 95%.

    >>> round(t_test([70, 68, 72, 69], [64, 66, 63, 67]).statistic, 3)
    3.8
    """
    arguments.one_of("method", method, ("welch", "pooled", "paired"))
    if method == "paired":
        a, b = arguments.aligned(a=a, b=b).values()
    x, y = arguments.measurements("a", a), arguments.measurements("b", b)
    n1, n2 = len(x), len(y)
    if min(n1, n2) < 2 and (method != "pooled" or n1 + n2 < 3):
        raise ValueError(f"Each sample needs 2 values to have a spread; a has {n1} and b has {n2}.")
    df: float
    if method == "paired":
        df = n1 - 1
        variance = _squares(np.subtract(x, y, dtype=float)) / df / n1
    elif method == "pooled":
        df = n1 + n2 - 2
        variance = (_squares(x) + _squares(y)) / df * (1 / n1 + 1 / n2)
    else:
        v1, v2 = _squares(x) / (n1 - 1) / n1, _squares(y) / (n2 - 1) / n2
        variance = v1 + v2
        share1, share2 = (v1 / variance, v2 / variance) if variance else (1, 1)
        df = 1 / (share1**2 / (n1 - 1) + share2**2 / (n2 - 1))
    return _t_result(x, y, sqrt(variance), df, method, alternative)


def fold_test(a: Column, b: Column, *, k: int, alternative: str = "two-sided") -> Result:
    """A paired t-test of two systems' scores on the same folds of a k-fold cross-validation.

    The folds share training data, so their scores vary less than separate experiments' would.
    Nadeau and Bengio's correction adds (test items / training items) to the usual 1 / n.

    >>> round(fold_test([0.82, 0.85, 0.81, 0.86], [0.80, 0.81, 0.80, 0.81], k=4).pvalue, 3)
    0.121
    """
    x, y = (arguments.measurements(*column) for column in arguments.aligned(a=a, b=b).items())
    k, n = arguments.count("k", k, minimum=2), len(x)
    if n % k:
        raise ValueError(f"With k={k}, give {k} scores for each run of the folds, not {n} in all.")
    variance = _squares(np.subtract(x, y, dtype=float)) / (n - 1) * (1 / n + 1 / (k - 1))
    return _t_result(x, y, sqrt(variance), n - 1, "folds", alternative)


def _squares(values: Array) -> float:
    """The sum of the squared distances from the mean."""
    return float(np.var(values, dtype=float)) * len(values)


def holm(pvalues: Column) -> list[float]:
    """Adjusted p-values, in the order given.

    The smallest of m is multiplied by m, the next by m − 1, and so on; none may fall below the
    one before it, or exceed 1.

    >>> holm([0.04, 0.01, 0.03])
    [0.06, 0.03, 0.06]
    """
    p = arguments.measurements("pvalues", pvalues)
    for position in np.flatnonzero((p < 0) | (p > 1)):
        arguments.proportion(f"The p-value at position {position}", p[position])
    order = np.argsort(p, kind="stable")
    adjusted = np.empty(len(p))
    adjusted[order] = np.maximum.accumulate(p[order] * np.arange(len(p), 0, -1))
    return list(np.minimum(adjusted, 1).tolist())


def _z_result(z: float, alternative: str, method: str, null: str, sums: str, *notes: str) -> Result:
    return Result(
        statistic=z,
        pvalue=tail_area(z, alternative, ndtr),
        alternative=alternative,
        method=method,
        null=null,
        working=f"z = {sums} = {decimal(z)}",
        notes=notes,
    )


def _if_small(*expected: float) -> list[str]:
    if round(min(expected), 9) >= 10:
        return []
    return [
        f"The sample is small: one outcome is expected only {min(expected):.3g} times. Below "
        "about 10 the normal curve fits the counts badly, so this p-value is rough."
    ]


def _t_result(a: Array, b: Array, error: float, df: float, method: str, alternative: str) -> Result:
    if error * sqrt(min(len(a), len(b))) <= arguments.rounding_error(a, b):
        paired = method in ("paired", "folds")
        what = "The differences are" if paired else "Within each sample the values are"
        raise ValueError(f"{what} all the same, so there is no spread for t to divide by.")
    difference = float(a.mean(dtype=float) - b.mean(dtype=float))
    t = difference / error
    margin = critical_t(0.05, df) * error
    return Result(
        statistic=t,
        pvalue=tail_area(t, alternative, lambda value: stdtr(df, value)),
        alternative=alternative,
        method=_T_TESTS[method],
        null="The two populations have the same mean.",
        working=f"t = difference / standard error = {difference:.4g} / {error:.4g} = {decimal(t)}, "
        f"with {round(df, 1):g} degrees of freedom",
        df=df,
        interval=Interval(
            estimate=difference,
            low=difference - margin,
            high=difference + margin,
            confidence=0.95,
            name="difference",
            method="t",
        ),
    )
