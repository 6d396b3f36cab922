import shutil

import pytest

from tests.grading.classroom import CHOICES, run

collect_ignore = ["fixture", "first_release", "second_release"]


@pytest.fixture(scope="session")
def assigned(tmp_path_factory):
    """A course folder with hw1 set. Copy it before changing anything."""
    folder = tmp_path_factory.mktemp("assigned")
    with pytest.MonkeyPatch.context() as patch:  # so that every run has the same numbers
        patch.setattr("course_tools.assignments.assign.new_secret", lambda: "5ec2e7" * 5 + "00")
        run(folder, "assign", "hw1", *CHOICES)
    return folder


@pytest.fixture
def course(assigned, tmp_path):
    return shutil.copytree(assigned, tmp_path / "course [é] 1")
