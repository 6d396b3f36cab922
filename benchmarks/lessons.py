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
        start = time.perf_counter()
        NotebookClient(nbformat.read(path, as_version=4)).execute()
        times.append(time.perf_counter() - start)
        print(f"{path.stem:32}{times[-1]:5.1f} s", flush=True)
    print(f"The slowest takes {max(times):.1f} s; the limit is {LIMIT} s.")
    return max(times) < LIMIT
