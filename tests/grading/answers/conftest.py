import pytest

from tests.grading.answers.desk import FORMAT_1, Grader, Jupyter

collect_ignore = ["release"]


@pytest.fixture(scope="session")
def grader(assigned):
    return Grader(assigned)


@pytest.fixture(scope="session")
def laptop(assigned):
    """Grades as on a Mac, where nothing can be run."""
    return Grader(assigned, sandbox=False)


@pytest.fixture(scope="session")
def old_grader():
    return Grader(FORMAT_1)


@pytest.fixture(scope="session")
def _kernel(tmp_path_factory):
    kernel = Jupyter(tmp_path_factory.mktemp("home"))
    yield kernel
    kernel.close()


@pytest.fixture
def jupyter(_kernel):
    _kernel.tidy_folder()
    return _kernel
