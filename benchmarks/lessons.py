"""How long each lesson takes from top to bottom, starting its kernel included."""

import os
import time

import nbformat
from nbclient import NotebookClient

from course_eval.bundle import NOTEBOOKS

LIMIT = 20


def main() -> bool:
    os.environ["COURSE_EVAL_PROGRESS"] = "off"  # a timed run is nobody's progress
    times = []
    for path in sorted(NOTEBOOKS.glob("*.ipynb")):
        start, used = time.perf_counter(), os.times()
        NotebookClient(nbformat.read(path, as_version=4)).execute()
        times.append(time.perf_counter() - start)
        cpu = sum(os.times()[:4]) - sum(used[:4])  # with the kernel's, now that it has ended
        print(f"{path.stem:32}{times[-1]:5.1f} s{cpu:6.1f} s of CPU time", flush=True)
    print(f"The slowest takes {max(times):.1f} s; the limit is {LIMIT} s.")
    return max(times) < LIMIT
