"""The command that starts a shell: inside bubblewrap, seeing Python and nothing of the course."""

import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import course_eval
from course_eval import bundle as _bundle

_SCRIPT = Path(__file__).resolve().with_name("shell.py")
_PACKAGE = Path(course_eval.__file__).resolve().parent
_SYSTEM = ["/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64", "/nix/store"]
_SYSTEM += ["/etc/ld.so.cache", "/etc/alternatives", "/etc/fonts", "/etc/localtime"]
_APPARMOR = Path("/proc/sys/kernel/apparmor_restrict_unprivileged_userns")
_SCRATCH = str(128 << 20)
_WAY_OUT = (
    "Without it, students' code would run with your files and your network. Grade on Linux with "
    "bubblewrap, or accept that risk with --no-sandbox."
)


@dataclass(frozen=True)
class Launcher:
    wrapper: Sequence[str]
    """bubblewrap and its arguments, or nothing."""
    timeout: int
    """Seconds for one cell, or for one function on all its inputs."""
    memory: int
    """MB for the shell and its child processes."""
    variables: Sequence[str] = ()
    """The name that holds each question's answer."""

    @property
    def patience(self) -> int:
        """Seconds for a whole notebook."""
        return 10 * self.timeout + 30

    def command(self) -> list[str]:
        a_call = max(2, self.timeout // 6)  # never less than the student's own notebook allows
        limits = map(str, (self.memory, self.patience, a_call))
        return [*self.wrapper, _python(), "-sPB", str(_SCRIPT), *limits]

    def environment(self, scratch: str) -> dict[str, str]:
        """None of the instructor's variables, which may hold tokens, but those Python needs."""
        home = "/tmp" if self.wrapper else scratch
        needed = ("SYSTEMROOT", "WINDIR", "LD_LIBRARY_PATH") + (() if self.wrapper else ("PATH",))
        return {
            "PATH": os.defpath,
            **{name: os.environ[name] for name in needed if name in os.environ},
            **dict.fromkeys(("HOME", "USERPROFILE", "TMPDIR", "TEMP"), home),
            **dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1"),
            "PYTHONPATH": os.pathsep.join(map(str, [*_libraries(), _PACKAGE.parent])),
            "PYTHONUTF8": "1",
            "PYTHONHASHSEED": "0",
            "MPLBACKEND": "agg",
            **({} if self.wrapper else {"MPLCONFIGDIR": _font_cache().name}),
        }


@cache
def _font_cache() -> tempfile.TemporaryDirectory[str]:
    """One folder for all the notebooks, since matplotlib takes long to list a laptop's fonts."""
    return tempfile.TemporaryDirectory(ignore_cleanup_errors=True)


def bubblewrap(private: Sequence[Path]) -> list[str]:
    """The wrapper, tried once. ``private`` stays hidden even if it lies in a system folder."""
    program = shutil.which("bwrap") if sys.platform == "linux" else None
    if program is None:
        raise ValueError(f"The sandbox needs bubblewrap (bwrap), which is not here. {_WAY_OUT}")
    known = _try([program, "--help"]).stdout  # older versions lack two of the options
    wrapper = [program, "--unshare-all", "--unshare-user", "--die-with-parent", "--new-session"]
    wrapper += ["--cap-drop", "ALL", *(["--disable-userns"] if "--disable-userns" in known else [])]
    wrapper += ["--proc", "/proc", "--dev", "/dev", "--remount-ro", "/dev"]
    wrapper += [*(["--size", _SCRATCH] if "--size" in known else []), "--tmpfs", "/tmp"]
    wrapper += [*_mounts(private), "--remount-ro", "/", "--chdir", "/tmp", "--"]
    trial = _try([*wrapper, _python(), "-Sc", ""])
    if trial.returncode:
        advice = _apparmor_advice(program) or _WAY_OUT
        raise ValueError(f"bubblewrap does not work here ({trial.stderr.strip()}). {advice}")
    return wrapper


def _apparmor_advice(program: str) -> str:
    """Ubuntu, from 24.04, lets a program use a user namespace only if its profile says so."""
    if not (_APPARMOR.exists() and _APPARMOR.read_bytes().strip() == b"1"):
        return ""
    profile = f"profile bwrap {Path(program).resolve()} flags=(unconfined) {{ userns, }}"
    return (
        "AppArmor restricts user namespaces on this machine, as it does on Ubuntu 24.04. Allow "
        "them for bubblewrap with these two commands, and grade again:\n"
        f"  echo 'abi <abi/4.0>, {profile}' | sudo tee /etc/apparmor.d/bwrap\n"
        "  sudo apparmor_parser -r /etc/apparmor.d/bwrap"
    )


def _try(command: list[str]) -> subprocess.CompletedProcess[str]:
    return subprocess.run(command, capture_output=True, encoding="utf-8", errors="replace")


def _python() -> str:
    """The interpreter itself, since a virtual environment's is a link or a lone copy."""
    return str(Path(getattr(sys, "_base_executable", sys.executable)).resolve())


def _libraries() -> list[Path]:
    """The import path, without the working folder and the checkouts of editable installs."""
    standard = Path(os.__file__).resolve().parent
    paths = [Path(entry).resolve() for entry in sys.path if entry]
    return [
        path
        for path in dict.fromkeys(paths)
        if path.is_relative_to(standard) or path.name in ("site-packages", "dist-packages")
    ]


def _mounts(private: Sequence[Path]) -> list[str]:
    """Parts of an environment and never all of it, because a course folder may be inside."""
    prefixes = {Path(sys.base_prefix), Path(sys.base_prefix).resolve()}
    shown = {Path(_python()), _SCRIPT, _PACKAGE, _bundle.DATA, *map(Path, _SYSTEM), *_libraries()}
    shown |= {prefix / part for prefix in prefixes for part in ("lib", "lib64")}
    shown = {path for path in shown if path.exists()}
    copies = [_PACKAGE, *(path / _PACKAGE.name for path in _libraries())]
    secrets = {*private, _PACKAGE.parent, *(copy / "exercises" / "bank" for copy in copies)}
    hidden = {
        path
        for path in {secret.resolve() for secret in secrets} - shown
        if path.exists() and any(path.is_relative_to(outer) for outer in shown)
    }
    arguments = []
    for path in sorted(shown | hidden):  # a folder comes before what is inside it
        if path in hidden and path.is_dir():
            arguments += ["--tmpfs", str(path)]
        else:
            arguments += ["--ro-bind", str(path) if path in shown else os.devnull, str(path)]
    read_only = [("--remount-ro", str(path)) for path in sorted(hidden) if path.is_dir()]
    return [*arguments, *(part for pair in read_only for part in pair)]
