"""Python and the editor for the browser. They are fetched once, and kept in the user's cache."""

import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from platformdirs import user_cache_path

import course_eval
from course_tools import rendering, storage
from course_tools.site import packs

_OURS = Path(__file__).with_name("theme") / "python"
_WHEELS = ("numpy==2.6.0", "markdown-it-py==4.4.0", "mdurl==0.1.2")
_PLATFORM = ("--python-version=3.14", "--platform=pyemscripten_2026_0_wasm32")
"""That of the Pyodide in package.json."""
_PYODIDE = ("pyodide.mjs", "pyodide.asm.*", "pyodide-lock.json", "python_stdlib.zip")
_PATIENCE = 300


def _run(name: str, *command: str, folder: Path) -> None:
    try:
        subprocess.run(command, cwd=folder, capture_output=True, check=True, timeout=_PATIENCE)
    except subprocess.SubprocessError as error:
        said = (getattr(error, "stderr", None) or b"no answer").decode(errors="replace")
        raise OSError(f"{name} failed: {said.strip().splitlines()[0]}") from None


def _fetch(work: Path) -> Path:
    """A folder in ``work`` with all that comes from npm and pip. Raises OSError if one fails."""
    if not (npm := shutil.which("npm")):
        raise OSError("npm is not installed; it comes with Node.js")
    shutil.copytree(_OURS, work, dirs_exist_ok=True)
    _run("npm", npm, "install", "--ignore-scripts", "--no-audit", "--no-fund", folder=work)
    bundle = ("editor.js", "--bundle", "--minify", "--format=esm", "--outdir=fetched")
    _run("esbuild", npm, "exec", "--no", "--", "esbuild", *bundle, folder=work)
    download = ("download", "--no-deps", "--only-binary=:all:", "--dest=fetched", *_PLATFORM)
    _run("pip", sys.executable, "-m", "pip", *download, *_WHEELS, folder=work)
    fetched, modules = work / "fetched", work / "node_modules"
    for file in (file for name in _PYODIDE for file in (modules / "pyodide").glob(name)):
        # Older web servers do not know that .mjs is JavaScript.
        shutil.copyfile(file, fetched / file.name.replace(".mjs", ".js"))
    licences = [
        f"{file.parent.relative_to(modules).as_posix()}\n\n{file.read_text('utf-8')}"
        for file in sorted(modules.rglob("LICENSE"))
    ]
    ours = (_OURS / "licences.txt").read_text("utf-8")
    storage.write(fetched / "licences.txt", "\n\n".join([ours, *licences]))
    return fetched


def _cached() -> Path:
    """One zip, so that a cache which is cleaned or written twice is never half there."""
    sources = [_OURS / name for name in ("package.json", "editor.js", "licences.txt")]
    name = storage.digest([_WHEELS, *(file.read_text("utf-8") for file in sources)])
    archive = user_cache_path("course-eval") / f"browser-{name}.zip"
    if not archive.is_file():
        with TemporaryDirectory() as work:
            files = _fetch(Path(work)).iterdir()
            storage.write(archive, rendering.zipped((x.name, x.read_bytes()) for x in files))
    return archive


def write(site: Path) -> str:
    """Why the site has no Python, or "" once its folder ``python`` is filled."""
    folder = site / "python"
    try:
        shutil.unpack_archive(_cached(), folder)
    except OSError as error:
        packs.write(site, "python", None)
        return (
            f"The site cannot run Python ({error}). Its function exercises send students to the "
            "notebook, and the rest works."
        )
    shutil.copyfile(_OURS / "worker.js", folder / "worker.js")
    package = Path(course_eval.__file__).parent
    files = {file.relative_to(package.parent).as_posix(): file for file in package.rglob("*.py")}
    code = rendering.zipped((name, files[name].read_bytes()) for name in sorted(files))
    storage.write(folder / "course_eval.zip", code)
    packs.write(site, "python", ["course_eval.zip", *sorted(x.name for x in folder.glob("*.whl"))])
    return ""
