"""Runs a class's notebooks in parallel, and keeps each final result for the next time."""

import os
from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from dataclasses import dataclass
from pathlib import Path

from course_tools import console
from course_tools.grading.answers.notebook import Notebook
from course_tools.grading.answers.verdict import JudgedNotebook
from course_tools.grading.running.runner import Runner
from course_tools.grading.submissions.collect import Upload
from course_tools.storage import read_json, write_json


@dataclass(frozen=True)
class Runs:
    runner: Runner
    cache: Path
    jobs: int | None = None
    rerun: bool = False

    def of(
        self, uploads: Sequence[Upload], owners: Mapping[str, str] = {}
    ) -> dict[str, JudgedNotebook]:
        """By `Upload.name`. ``owners`` has the id to use for a notebook that shows none."""
        pool = ThreadPoolExecutor(self.jobs or _cores())
        try:
            names = {
                pool.submit(self._one, each.notebook, owners.get(each.name, "")): each.name
                for each in uploads
                if each.notebook
            }
            done = console.progress(as_completed(names), len(names), "Grading") if names else []
            return {names[future]: future.result() for future in done}
        finally:
            pool.shutdown(wait=False, cancel_futures=True)

    def _one(self, notebook: Notebook, owner: str) -> JudgedNotebook:
        path = self.cache / f"{self.runner.cache_key(notebook, owner)}.json"
        if path.exists() and not self.rerun:
            return JudgedNotebook.from_json(read_json(path))
        result = self.runner.run(notebook, owner)
        if result.final:
            write_json(path, result.to_json())
        return result


def _cores() -> int:
    usable = getattr(os, "sched_getaffinity", None)
    return len(usable(0)) if usable else os.cpu_count() or 1
