"""`read_predictions` beside pandas' `read_csv`, which checks nothing.

Each call runs in a process of its own. Time is the least CPU time of its runs, and memory is how
far its first run raises the process's peak. It needs Linux or macOS.
"""

import resource
import sys
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

import numpy as np
import pandas as pd

import course_eval as ce

MOST_RATIO, MOST_MEGABYTES = 5, 3_000
ROWS, JOINED_ROWS, WIDE_ROWS, UNUSED_COLUMNS = 500_000, 200_000, 40_000, 768
WITH_TEXTS = "the same, with quoted texts"  # shown, but held to no limit

Reader = Callable[[list[Path]], object]


def ours(paths: list[Path]) -> object:
    return ce.read_predictions(paths[0], gold_file=paths[1] if paths[1:] else None)


def theirs(paths: list[Path]) -> object:
    table = pd.read_csv(paths[0])
    return pd.read_csv(paths[1]).merge(table, on="id") if paths[1:] else table


def peak_megabytes() -> float:
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return peak / 1e6 if sys.platform == "darwin" else peak / 1e3


def measured(read: Reader, paths: list[Path]) -> tuple[float, float, float]:
    """Seconds, the megabytes that the call adds, and those of the whole process."""
    read([path.with_suffix(".short") for path in paths])  # so that no import is measured
    before, times, peaks = peak_megabytes(), list[float](), list[float]()
    while len(times) < 5 and sum(times) < 3:
        start = time.process_time()
        read(paths)
        times.append(time.process_time() - start)
        peaks.append(peak_megabytes())
    return min(times), max(peaks[0] - before, 1), peaks[0]


def write_files(folder: Path) -> dict[str, list[Path]]:
    rng = np.random.RandomState(0)
    labels, scores = np.array(["ham", "spam"]), rng.random_sample(ROWS)
    gold = labels[(scores + rng.normal(0, 0.2, ROWS) > 0.5).astype(int)]
    said = labels[(scores > 0.5).astype(int)]
    table = pd.DataFrame({"id": range(ROWS), "gold": gold, "predicted": said, "score": scores})
    part = table[:JOINED_ROWS]
    vectors = pd.DataFrame(rng.normal(size=(WIDE_ROWS, UNUSED_COLUMNS)).round(4)).add_prefix("e")
    cases = {
        f"{ROWS:,} rows": [table],
        WITH_TEXTS: [table.assign(text=[f"Hi, no. {i}" for i in range(ROWS)])],
        f"a join of {JOINED_ROWS:,}": [
            part.drop(columns="gold").sample(frac=1, random_state=0),
            part[["id", "gold"]],
        ],
        f"{UNUSED_COLUMNS} unused columns": [table[:WIDE_ROWS].join(vectors)],
    }
    paths: dict[str, list[Path]] = {}
    for name, frames in cases.items():
        paths[name] = [folder / f"{len(paths)}-{i}.csv" for i in range(len(frames))]
        for frame, path in zip(frames, paths[name], strict=True):
            frame.to_csv(path, index=False)
            frame[frame["id"] < 300].to_csv(path.with_suffix(".short"), index=False)
    return paths


def main() -> bool:
    met = True
    # A spawned process would inherit this one's peak, which earlier benchmarks may have raised.
    pool = ProcessPoolExecutor(1, get_context("forkserver"), max_tasks_per_child=1)
    with pool, tempfile.TemporaryDirectory() as folder:
        for name, paths in pool.submit(write_files, Path(folder)).result().items():
            a, b = (pool.submit(measured, read, paths).result() for read in (ours, theirs))
            size = sum(path.stat().st_size for path in paths) / 1e6
            print(
                f"{name:28}{size:4.0f} MB file: {a[0]:5.2f} s, {a[0] / b[0]:.1f} times pandas'; "
                f"{a[1]:4.0f} MB, {a[1] / b[1]:.1f} times",
                flush=True,
            )
            ratio = max(a[0] / b[0], a[1] / b[1])
            met &= name == WITH_TEXTS or (ratio <= MOST_RATIO and a[2] <= MOST_MEGABYTES)
    print(f"The limits are {MOST_RATIO} times pandas' time and memory, and {MOST_MEGABYTES:,} MB.")
    return met
