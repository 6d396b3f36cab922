from datetime import date, timedelta

import pytest

from course_eval.exercises import practice, progress, review


@pytest.fixture
def file(tmp_path, monkeypatch):
    """The progress file of an empty folder, which is the current one."""
    monkeypatch.delenv("COURSE_EVAL_PROGRESS")
    monkeypatch.chdir(tmp_path)
    return tmp_path / progress.FILE


@pytest.fixture
def sleep(monkeypatch):
    """Moves on so many days from Monday 2 March 2026, and forgets what the kernel knew."""

    class Calendar(date):
        now = date(2026, 3, 2)

        @classmethod
        def today(cls):
            return cls.now

    def sleep(days):
        Calendar.now += timedelta(days)
        progress._of_folder.cache_clear()

    for module in (practice, review):
        monkeypatch.setattr(module, "date", Calendar)
    return sleep
