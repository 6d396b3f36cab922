"""Everything that an installer would choose for a laptop has a wheel, so none needs a compiler.

This asks the package index, so a new release of somebody else's can fail it. Then bound that
package for the platform in pyproject.toml.
"""

import shutil
import subprocess
import sys

import pytest

from run import ROOT, find_uv
from tests.setup import grade_as_installed

pytestmark = pytest.mark.slow

PYTHONS = ["3.11", "3.12", "3.13", "3.14"]
SYSTEMS = ["manylinux_2_28", "apple-darwin", "pc-windows-msvc"]
PLATFORMS = [f"{chip}-{system}" for system in SYSTEMS for chip in ("x86_64", "aarch64")]
# PyYAML has no wheel for this one, and installs as plain Python where there is no compiler.
FROM_SOURCE = {("3.11", "aarch64-pc-windows-msvc"): ["--no-binary", "pyyaml"]}


def uv(folder, *arguments):
    """What went wrong, or nothing."""
    done = subprocess.run([find_uv(), "--quiet", *arguments], cwd=folder, capture_output=True)
    return done.stderr.decode(errors="replace")[-2000:] or "failed" if done.returncode else ""


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    """A folder with pyproject.toml, and in uv.txt the one lock that `uv run` makes for all."""
    folder = tmp_path_factory.mktemp("project")
    shutil.copy(ROOT / "pyproject.toml", folder)
    options = ["--all-extras", "--no-emit-project", "--no-hashes", "--python", sys.executable]
    assert uv(folder, "export", *options, "-o", "uv.txt") == ""
    return folder


@pytest.mark.parametrize("platform", PLATFORMS)
@pytest.mark.parametrize("python", PYTHONS)
def test_what_pip_and_uv_would_install_has_wheels(project, python, platform):
    def resolve(*arguments):
        command = ["pip", "compile", "--python-version", python, "--python-platform", platform]
        # The lock has just fetched nearly all that this needs, so the index is seldom asked again.
        return uv(project, *command, *arguments, "--offline") and uv(project, *command, *arguments)

    # Like pip, this takes the newest versions for one platform, with a wheel or without.
    newest = f"{python}-{platform}.txt"
    assert resolve("pyproject.toml", "--all-extras", "-o", newest) == ""
    wheels = ["--no-deps", "--only-binary", ":all:", *FROM_SOURCE.get((python, platform), [])]
    for chosen in (newest, "uv.txt"):
        assert "jupyterlab==" in (project / chosen).read_text(encoding="utf-8")
        assert resolve(chosen, *wheels) == ""


def test_the_workflows_round_of_grading_passes_here():
    grade_as_installed.main()
