"""The way into this stage: from a class's notebooks to a verdict on each answer."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from course_tools.assignments.answer_keys import Keys
from course_tools.grading.answers.notebook import Notebook
from course_tools.grading.answers.verdict import JudgedNotebook


@dataclass(frozen=True)
class Sandbox:
    """How notebooks are run, where their saved answers are not enough."""

    cache: Path
    private: tuple[Path, ...] = ()
    timeout: int = 30
    memory: int = 2048
    jobs: int | None = None
    protected: bool = True
    audit: bool = False


def judge_class(
    keys: Keys,
    notebooks: Mapping[str, Notebook],
    sandbox: Sandbox | None = None,
    owners: Mapping[str, str] = {},
) -> dict[str, JudgedNotebook]:
    """Each notebook's verdicts, under the name that it has in ``notebooks``."""
    from course_tools.grading.running.runner import Runner
    from course_tools.grading.running.sandbox import launcher
    from course_tools.grading.runs import Runs
    from course_tools.grading.submissions.collect import Upload

    if sandbox is None:
        raise ValueError("This assignment's notebooks have to be run.")
    how = launcher(
        sandbox.private, timeout=sandbox.timeout, memory=sandbox.memory, sandboxed=sandbox.protected
    )
    runs = Runs(Runner(keys, how), sandbox.cache, sandbox.jobs, sandbox.audit)
    return runs.of([Upload(name, notebook=each) for name, each in notebooks.items()], owners)
