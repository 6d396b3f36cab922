"""Scoring, resampling and importing, beside scikit-learn, SciPy, seqeval, pycm and CompStats.

Times are CPU seconds, the best of several runs; a call that takes seconds is run once. Memory is
the peak that tracemalloc sees in a separate run.
"""

import math
import subprocess
import sys
import time
import tracemalloc
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from benchmarks import workloads
from benchmarks.workloads import Run, Workload

# "About tenfold": n log n alone gives 11.7, and the larger arrays no longer fit the cache.
MOST_GROWTH = 15
MOST_RESAMPLING_MEMORY_GROWTH = 1.5  # with ten times the resamples

MOST_MEGABYTES_FOR_A_CLASS = 1_000

ITEMS, RESAMPLED_ITEMS, SENTENCES, RESAMPLES = 1_000_000, 10_000, 3_500, 10_000
SCORING: dict[str, tuple[Callable[[int], Workload], int]] = {
    "report, integers": (workloads.integer_report, ITEMS),
    "report, text in lists": (workloads.list_report, ITEMS),
    "report, text in Series": (workloads.series_report, ITEMS),
    "curve and best F1": (workloads.curve, ITEMS),
    "span F1": (workloads.span_f1, SENTENCES),
    "span F1, a second time": (partial(workloads.span_f1, again=True), SENTENCES),
    "macro F1 of label sets": (workloads.label_sets, RESAMPLED_ITEMS),
    "interval of macro F1": (workloads.interval, RESAMPLED_ITEMS),
    "paired interval, spans": (workloads.span_interval, SENTENCES),
    "all pairs of 30 systems": (workloads.many_systems, RESAMPLED_ITEMS),
    "ranks of 300, macro F1": (workloads.whole_class, RESAMPLED_ITEMS),
    "ranks of 300, accuracy": (partial(workloads.whole_class, accuracy=True), RESAMPLED_ITEMS),
}
RESAMPLING: dict[str, tuple[Callable[[int, int], Workload], int]] = {
    "bootstrap of macro F1": (workloads.bootstrap, RESAMPLED_ITEMS),
    "paired permutation test": (workloads.permutation, RESAMPLED_ITEMS),
    "paired bootstrap, spans": (workloads.span_bootstrap, SENTENCES),
}


def timed(run: Run) -> tuple[float, Any]:
    """The best of up to nine runs, or as many as start within three seconds, and the result."""
    times: list[float] = []
    while len(times) < 9 and sum(times) < 3:
        start = time.process_time()
        result = run()
        times.append(time.process_time() - start)
    return max(min(times), time.get_clock_info("process_time").resolution), result


def peak_megabytes(run: Run) -> float:
    tracemalloc.start()
    try:
        run()
        return tracemalloc.get_traced_memory()[1] / 1e6
    finally:
        tracemalloc.stop()


def import_seconds(module: str, names: str) -> float:
    """The best of five fresh interpreters, not counting their own start."""
    loading = f"from {module} import {names}"  # course_eval loads a name only when it is used
    code = f"from time import process_time as now; t = now(); {loading}; print(now() - t)"
    return min(float(subprocess.check_output([sys.executable, "-c", code])) for _ in range(5))


def _verdict(line: str, *, met: bool, agree: bool = True) -> bool:
    print(f"{line}  {'DISAGREE' if not agree else 'ok' if met else 'MISSED'}", flush=True)
    return met and agree


def _race(name: str, peer: str, ours: float, theirs: float, target: float, agree: bool) -> bool:
    line = f"{name:<25}{peer:<14}{ours:>9.4f}{theirs:>9.3f}{theirs / ours:>8.1f}x{target:>7}x"
    return _verdict(line, met=theirs / ours > target, agree=agree)


def against_peers(name: str, work: Workload) -> bool:
    ours, result = timed(work.ours)
    verdicts = []
    for peer in work.peers:
        theirs, expected = timed(peer.run)
        agree = np.allclose(result, expected, rtol=0, atol=work.tolerance)
        verdicts.append(_race(name, peer.name, ours, theirs * peer.scale, peer.target, agree))
    return all(verdicts)


def growth(name: str, what: str, small: Run, large: Run, most: tuple[float, float]) -> bool:
    """Whether time and memory grow by no more than the two factors in ``most``."""
    before, after = timed(small)[0], timed(large)[0]
    low, high = peak_megabytes(small), peak_megabytes(large)
    limit = "none" if math.isinf(most[0]) else f"{most[0]}x"
    line = f"{name:<25}{what:<11}{after:>8.3f}{after / before:>7.1f}x{limit:>7}"
    line += f"{high:>9.1f}{high / low:>7.1f}x{most[1]:>6}x"
    return _verdict(line, met=after / before <= most[0] and high / low <= most[1])


def speed_table() -> bool:
    print(f"Scoring: {ITEMS:,} items. Resampling: {RESAMPLED_ITEMS:,} items, {RESAMPLES:,} times.")
    print(f"Spans: {SENTENCES:,} sentences.")
    print(f"{'work':<25}{'peer':<14}{'ours, s':>9}{'peer, s':>9}{'ratio':>9}{'target':>8}")
    verdicts = [against_peers(name, make(n)) for name, (make, n) in SCORING.items()]
    for name, (make, n) in RESAMPLING.items():
        verdicts.append(against_peers(name, make(n, RESAMPLES)))
    ours = import_seconds("course_eval", "f_score, compare")
    theirs = import_seconds("sklearn.metrics", "f1_score")
    return _race("import", "scikit-learn", ours, theirs, 1, agree=True) and all(verdicts)


def growth_table() -> bool:
    factors = f"{'growth':>8}{'limit':>7}"
    print(f"\n{'work':<25}{'10 x':<11}{'time, s':>8}{factors}{'peak, MB':>9}{factors}")
    most: tuple[float, float] = MOST_GROWTH, MOST_GROWTH
    verdicts = [
        growth(name, "items", make(n).ours, make(10 * n).ours, most)
        for name, (make, n) in SCORING.items()
    ]
    for name, (make, n) in RESAMPLING.items():
        small = make(n, RESAMPLES).ours
        for what, items, resamples, limit in [
            ("items", 10, 1, MOST_GROWTH),
            ("resamples", 1, 10, MOST_GROWTH),
            ("both", 10, 10, math.inf),  # a hundred times the work: only memory is judged
        ]:
            large = make(items * n, resamples * RESAMPLES).ours
            most = limit, MOST_GROWTH if items > 1 else MOST_RESAMPLING_MEMORY_GROWTH
            verdicts.append(growth(name, what, small, large, most))
    return all(verdicts)


def whole_class() -> bool:
    """The memory for a class, and the time as the systems grow tenfold, to their limit."""
    small, usual, large = (workloads.whole_class(RESAMPLED_ITEMS, k).ours for k in (200, 300, 2000))
    peak = peak_megabytes(usual)
    line = f"ranks of 300: {peak:.0f} MB, limit {MOST_MEGABYTES_FOR_A_CLASS:,} MB"
    # There are a hundred times the pairs, so only memory is judged.
    grows = growth("ranks of 200", "systems", small, large, (math.inf, MOST_GROWTH))
    return _verdict(line, met=peak < MOST_MEGABYTES_FOR_A_CLASS) and grows


def main() -> bool:
    return all([speed_table(), growth_table(), whole_class()])
