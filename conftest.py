"""Settings for the whole test suite: the doctests and the notebooks, as well as tests/."""

import os
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from tests import effort

ROOT = Path(__file__).resolve().parent
HEAVY = [ROOT / "notebooks", *(ROOT / "tests" / name for name in ("browser", "lessons", "setup"))]
LONGEST = [ROOT / "tests" / name for name in ("browser", "site", "colab", "lessons", "grading")]

# Kernels and commands that the tests start inherit these.
os.environ["COURSE_EVAL_PROGRESS"] = "off"
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # or each would compile pandas and SciPy again


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.addoption("--quick", action="store_true", help="only the tests that take no time")
    parser.addoption("--all", action="store_true", help="the exhaustive and slow tests too")


def pytest_configure(config: pytest.Config) -> None:
    effort.LEVEL = next((x for x in ("all", "quick") if config.getoption(x)), "usual")
    # The same examples on every run, and no verdict that depends on how busy the machine is.
    settings.register_profile(
        "course",
        derandomize=True,
        max_examples=effort.share(quick=5, usual=20, all=60),
        deadline=None,
        database=None,
        suppress_health_check=[HealthCheck.too_slow],
    )
    settings.load_profile("course")
    if os.environ.get("COURSE_EVAL_NO_SKIPS"):
        config.pluginmanager.register(effort.NoSkips())


def pytest_collection_modifyitems(config: pytest.Config, items: list[pytest.Item]) -> None:
    def wanted(item: pytest.Item) -> bool:
        if item.get_closest_marker("slow"):
            return effort.LEVEL == "all"
        heavy = item.get_closest_marker("heavy") or any(map(item.path.is_relative_to, HEAVY))
        return not (heavy and effort.LEVEL == "quick")

    config.hook.pytest_deselected(items=[item for item in items if not wanted(item)])
    items[:] = sorted(filter(wanted, items), key=lambda item: _turn(item.path))


def _turn(path: Path) -> int:
    """The folders with the longest files start first, so that the workers finish together."""
    return next((i for i, first in enumerate(LONGEST) if path.is_relative_to(first)), len(LONGEST))
