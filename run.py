"""Runs the course from a checkout, on a machine that has only Python and pip.

python run.py lab     opens the course. --help lists the other commands, such as assign and grade
python run.py test    runs the tests; add --quick or --all, or any argument of pytest's
"""

import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
OWN_UV = ROOT / ".uv"


def find_uv() -> str:
    """The user's uv, or else one in a folder of our own, which even a system Python allows."""
    places = os.pathsep.join([str(OWN_UV / "bin"), str(OWN_UV / "Scripts"), *os.get_exec_path()])
    if not shutil.which("uv", path=places):
        # Some Pythons, such as the Microsoft Store's, set pip to --user, which --target refuses.
        options = ["--quiet", "--no-user", "--target", str(OWN_UV)]
        subprocess.run([sys.executable, "-m", "pip", "install", *options, "uv"], check=False)
    return shutil.which("uv", path=places) or sys.exit("pip could not install uv; see above.")


def main(arguments: list[str]) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit(f"The course needs Python 3.11 or later, and this is {sys.version.split()[0]}.")
    if not arguments:
        sys.exit(__doc__)
    if arguments[0] == "test":
        command = ["--directory", str(ROOT), "--group", "test", "pytest"]
        # A notebook's cells share a kernel, so each file goes to one worker whole, in our order.
        command += ["--numprocesses=auto", "--dist=loadfile", "--no-loadscope-reorder"]
        command += arguments[1:]
    else:
        extras = ["--extra", "site"] if arguments[0] == "site" else []
        command = [*extras, "course-eval", *arguments]
    uv = [find_uv(), "run", "--project", str(ROOT), "--python", sys.executable]
    with subprocess.Popen([*uv, *command]) as program:
        signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl+C reaches the program itself
        signal.signal(signal.SIGTERM, lambda *_: program.terminate())
        return program.wait()


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
