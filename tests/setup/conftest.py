import pytest
from typer.testing import CliRunner

from course_tools.cli import app


@pytest.fixture
def command(tmp_path, monkeypatch):
    """Runs course-eval in an instructor's empty folder, and gives what it printed."""
    (tmp_path / "teacher").mkdir()
    monkeypatch.chdir(tmp_path / "teacher")

    def run(*arguments, code=0):
        result = CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)
        assert result.exit_code == code, result.output
        return " ".join(result.output.split())

    return run
