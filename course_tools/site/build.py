"""Builds the site aside, and moves it into its folder only when it is whole."""

import io
import multiprocessing
import os
import re
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory

from sphinx.application import Sphinx
from sphinx.util.docutils import docutils_namespace, patch_docutils

from course_eval.bundle import NOTEBOOKS
from course_eval.plots import figure
from course_tools import storage
from course_tools.install_cell import BRANCH, Package, package_at
from course_tools.site import contents, destination, downloads, fonts
from course_tools.site.page import Page, make_page

_THEME = Path(__file__).with_name("theme")
_MOST_WORKERS = 6


def _chosen(source: Path, only: str | None) -> list[Path]:
    """The lessons, then the projects, then the glossary."""
    found = sorted(source.glob("*.ipynb"), key=lambda path: (path.stem == "glossary", path.stem))
    if only is None:
        return found
    wanted = set()
    for typed in re.split(r"[,\s]+", only.strip(", ")):
        name = typed.casefold().removesuffix(".ipynb").zfill(2)
        matches = {path for path in found if f"{path.stem}_".casefold().startswith(f"{name}_")}
        if not typed or not matches:
            known = ", ".join(path.stem for path in found)
            raise ValueError(f"There is no notebook {typed!r}. There are: {known}.")
        wanted |= matches
    return [path for path in found if path in wanted]


def _start_worker() -> None:
    os.environ["COURSE_EVAL_PROGRESS"] = "off"  # running a lesson here is nobody's progress


def _pages(
    notebooks: list[Path], site: Path, package: Package | None, report: Callable[[str], object]
) -> list[Page]:
    names, pages = [path.stem for path in notebooks], []
    workers = min(os.cpu_count() or 1, len(notebooks), _MOST_WORKERS)
    pool = ProcessPoolExecutor(workers, multiprocessing.get_context("spawn"), _start_worker)
    try:
        jobs = [pool.submit(make_page, path, names, site, package) for path in notebooks]
        typefaces = [pool.submit(fonts.write_font, name, site) for name in fonts.FONTS]
        for number, job in enumerate(jobs, start=1):
            pages.append(job.result())
            report(f"[{number}/{len(jobs)}] {pages[-1].name}")
        for typeface in typefaces:
            typeface.result()
    finally:
        pool.shutdown(cancel_futures=True)
    return pages


def _sphinx(sources: dict[str, str], scratch: Path, site: Path) -> str:
    """Returns Sphinx's warnings."""
    for name, text in sources.items():
        storage.write(scratch / "source" / f"{name}.md", text)
    warnings = io.StringIO()
    with patch_docutils(_THEME), docutils_namespace():
        places = (scratch / "source", _THEME, site, scratch / "trees")
        Sphinx(*places, "html", status=None, warning=warnings).build()
    return warnings.getvalue().replace(f"{scratch / 'source'}{os.sep}", "").strip()


def build(
    folder: Path,
    address: str | None = None,
    only: str | None = None,
    *,
    source: Path = NOTEBOOKS,
    report: Callable[[str], object] = print,
) -> None:
    """``address`` is the instructor's own copy of the package, and ``only`` picks notebooks."""
    package = None if address is None else package_at(address)
    notebooks = _chosen(source.resolve(), only)
    destination.check(folder)
    folder.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory() as temporary:
        scratch = Path(temporary).resolve()
        site = scratch / "site"
        pages = _pages(notebooks, site, package, report)
        if warnings := _sphinx(contents.sources(pages), scratch, site):
            report(warnings)
        storage.write(site / "_static" / "figure.css", figure.STYLE)
        downloads.write(notebooks, site / "notebooks", package)
        (site / ".nojekyll").touch()  # or GitHub Pages would leave out the folder _static
        destination.replace(folder, site)
    report(f"The site is ready. Open {folder / 'index.html'}, or copy the folder to any web host.")
    if package and package.repository:
        report(
            f"Its Colab links open the branch {BRANCH} of {package.repository}. The Pages "
            f"workflow fills it; without that, put the files of {folder / 'notebooks'} there."
        )
