"""Runs a notebook's cells without a kernel, and keeps the objects that each cell shows.

A stored output is only a picture of a slider or an exercise. The site needs the thing itself.
"""

import io
import os
import shutil
from collections.abc import Iterator
from contextlib import chdir, redirect_stderr, redirect_stdout
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import matplotlib
from IPython.core.displayhook import DisplayHook
from IPython.core.formatters import DisplayFormatter
from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

from course_tools.student_copy import Json, tags


@dataclass
class Printout:
    text: str


_shown: list[object] = []


class _Stream(io.TextIOBase):
    def write(self, text: str) -> int:
        if _shown and isinstance(last := _shown[-1], Printout):
            last.text += text
        else:
            _shown.append(Printout(text))
        return len(text)


class _LastLine(DisplayHook):
    def __call__(self, result: object = None) -> None:
        if result is not None and not DisplayHook.quiet(self):
            _shown.append(result)


class _DisplayCalls(DisplayFormatter):
    def format(self, obj: object, *_: Any, **__: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        _shown.append(obj)
        return {}, {}


def run(notebook: Path, cells: list[Json]) -> Iterator[tuple[Json, list[object]]]:
    """Each cell with what it shows. This takes over its process, so call it in a worker."""
    os.environ["COURSE_EVAL_PROGRESS"] = "off"  # running a lesson here is nobody's progress
    with TemporaryDirectory(ignore_cleanup_errors=True) as scratch, chdir(scratch):
        shutil.copytree(notebook.parent, scratch, dirs_exist_ok=True)  # a cell may write files
        shell = InteractiveShell.instance(
            config=Config(HistoryManager={"enabled": False}),
            ipython_dir=scratch,
            displayhook_class=_LastLine,
        )
        shell.display_formatter = _DisplayCalls()
        shell.reset()
        matplotlib.use("module://matplotlib_inline.backend_inline")  # as in a kernel: no window
        for number, cell in enumerate(cells, start=1):
            _shown.clear()
            if cell["cell_type"] == "code":
                with redirect_stdout(_Stream()), redirect_stderr(_Stream()):
                    result = shell.run_cell(cell["source"], store_history=True)
                if error := result.error_before_exec or result.error_in_exec:
                    problem = f"{type(error).__name__}: {error}"
                    if "raises-exception" not in tags(cell):
                        raise ValueError(f"Cell {number} of {notebook.stem} fails with {problem}")
                    _shown[:] = [Printout(problem)]
            yield cell, list(_shown)
