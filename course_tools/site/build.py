"""Builds the site aside, and moves it into its folder only when it is whole."""

import io
import multiprocessing
import os
import re
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from dataclasses import asdict
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from sphinx.application import Sphinx
from sphinx.util.docutils import docutils_namespace, patch_docutils

from course_eval.bundle import NOTEBOOKS
from course_eval.plots import figure
from course_tools import storage
from course_tools.install_cell import BRANCH, Package, package_at
from course_tools.site import contents, destination, fonts
from course_tools.site.page import Page, make_page
from course_tools.site.sliders import Drawn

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


@cache
def _edition() -> str:
    """A digest of the code that makes a page, since a page goes only with its own theme."""
    files = [*Path(__file__).parent.glob("*.py"), *_THEME.with_name("parts").glob("*.html")]
    return storage.digest([figure.STYLE, *(path.read_text("utf-8") for path in sorted(files))])


def _stored_page(name: str) -> str:
    return f".course-eval/pages/{name}.{_edition()}.json"


def _kept(folder: Path, name: str) -> Page | None:
    """The page as the last build made it, unless that was by another release."""
    if not (path := folder / _stored_page(name)).is_file():
        return None
    stored = storage.read_json(path)
    return Page(**stored | {"sliders": [Drawn(**drawn) for drawn in stored["sliders"]]})


def _start_worker() -> None:
    os.environ["COURSE_EVAL_PROGRESS"] = "off"  # running a lesson here is nobody's progress


def _pages(
    notebooks: list[Path],
    names: list[str],
    site: Path,
    package: Package | None,
    report: Callable[[str], object],
) -> dict[str, Page]:
    pages = {}
    workers = min(os.cpu_count() or 1, len(notebooks), _MOST_WORKERS)
    pool = ProcessPoolExecutor(workers, multiprocessing.get_context("spawn"), _start_worker)
    try:
        jobs = [pool.submit(make_page, path, names, site, package) for path in notebooks]
        typefaces = [pool.submit(fonts.write_font, name, site) for name in fonts.FONTS]
        for number, job in enumerate(jobs, start=1):
            page = job.result()
            pages[page.name] = page
            storage.write_json(site / _stored_page(page.name), asdict(page))
            report(f"[{number}/{len(jobs)}] {page.name}")
        for typeface in typefaces:
            typeface.result()
    finally:
        pool.shutdown(cancel_futures=True)
    return pages


def _sphinx(sources: dict[str, str], scratch: Path, site: Path) -> str:
    """Sphinx's warnings, after it has built the pages."""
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
    """``address`` is the instructor's own copy of the package.

    ``only`` picks the notebooks to run. The folder's other pages stay in the site.
    """
    package = None if address is None else package_at(address)
    every, asked = _chosen(source.resolve(), None), _chosen(source.resolve(), only)
    built = destination.check(folder)
    listed = [path for path in every if path in asked or folder / f"{path.stem}.html" in built]
    names = [path.stem for path in listed]
    kept = {path.stem: _kept(folder, path.stem) for path in listed if path not in asked}
    folder.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory() as temporary:
        scratch = Path(temporary).resolve()
        site = scratch / "site"
        made = _pages([x for x in listed if not kept.get(x.stem)], names, site, package, report)
        pages = [kept.get(name) or made[name] for name in names]
        if warnings := _sphinx(contents.sources(pages), scratch, site):
            report(warnings)
        storage.write(site / "_static" / "figure.css", figure.STYLE)
        (site / ".nojekyll").touch()  # or GitHub Pages would leave out the folder _static
        destination.replace(folder, site, whole=only is None)
    report(f"The site is ready. Open {folder / 'index.html'}, or copy the folder to any web host.")
    if package and package.repository:
        report(
            f"Its Colab links open the branch {BRANCH} of {package.repository}. The Pages "
            f"workflow fills it; without that, put the files of {folder / 'notebooks'} there."
        )
