"""One site of the whole course, for all the tests that visit it. They run only with --all."""

import pytest
from filelock import FileLock

from course_tools.site.build import build
from tests.browser.jupyterlab import chromium
from tests.site.visiting import visiting


@pytest.fixture(scope="session")
def site(tmp_path_factory, worker_id):
    base = tmp_path_factory.getbasetemp()
    folder = (base if worker_id == "master" else base.parent) / "the site é"
    with FileLock(folder.with_suffix(".lock")):  # the workers share it
        if not (folder / "index.html").exists():
            said = []
            build(folder, "https://github.com/ada/nlp", report=said.append)
            assert [line for line in said if "WARNING" in line or "ERROR" in line] == []
    return folder


@pytest.fixture(scope="module")
def _visitor(site):
    if not chromium():
        pytest.skip("needs Chromium")
    with visiting(site) as visitor:
        yield visitor


@pytest.fixture
def visitor(_visitor):
    """Any script error, missing file or request to another host fails the test that caused it."""
    _visitor.faults.clear()
    yield _visitor
    assert _visitor.faults == []
