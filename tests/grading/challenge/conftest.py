import shutil

import pytest

from tests.grading.challenge.tasks import set_challenge


@pytest.fixture(scope="session")
def with_challenge(tmp_path_factory):
    """A course folder in which hw1 is a challenge of 10 points. Copy it before changing it."""
    folder = tmp_path_factory.mktemp("challenge")
    set_challenge(folder, "--points", "10")
    return folder


@pytest.fixture
def course(with_challenge, tmp_path):
    return shutil.copytree(with_challenge, tmp_path / "course [é] 1")
