from pathlib import Path

import pytest

from course_tools import lab
from tests.grading.classroom import run


@pytest.mark.parametrize(
    ("arguments", "folder", "options"),
    [
        ([], None, []),
        (["mine"], "mine", []),
        (["--", "--port", "9000"], None, ["--port", "9000"]),
        (["my work", "--", "--no-browser"], "my work", ["--no-browser"]),
    ],
)
def test_lab_passes_on_its_folder_options_and_exit_code(
    tmp_path, monkeypatch, arguments, folder, options
):
    launched = []
    monkeypatch.setattr(lab, "launch", lambda *given: launched.append(given) or 3)
    run(tmp_path, "lab", *arguments, code=3)
    assert launched == [(folder and Path(folder), options)]
