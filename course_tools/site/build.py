"""Builds the site aside, and moves it into its folder only when it is whole."""

import io
import multiprocessing
import os
import re
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from dataclasses import asdict
from functools import cache
from html import escape
from pathlib import Path
from tempfile import TemporaryDirectory

from sphinx.application import Sphinx
from sphinx.util.docutils import docutils_namespace, patch_docutils

from course_eval.exercises import outline
from course_eval.exercises.outline import Course
from course_eval.plots import figure
from course_tools import storage
from course_tools.assignments.practice import remember
from course_tools.course import handout, practice, stage
from course_tools.install_cell import BRANCH, Package, package_at
from course_tools.site import contents, destination, fonts, runtime
from course_tools.site.page import Page, make_page
from course_tools.site.sliders import Drawn

_THEME = Path(__file__).with_name("theme")
_MOST_WORKERS = 6


def _chosen(names: tuple[str, ...], only: str | None) -> set[str]:
    if only is None:
        return set(names)
    wanted = set()
    for typed in re.split(r"[,\s]+", only.strip(", ")):
        name = typed.casefold().removesuffix(".ipynb").zfill(2)
        matches = {x for x in names if re.match(f"{re.escape(name)}([_ -]|$)", x.casefold())}
        if not typed or not matches:
            raise ValueError(f"There is no notebook {typed!r}. There are: {', '.join(names)}.")
        wanted |= matches
    return wanted


@cache
def _edition(notebooks: tuple[str, ...]) -> str:
    """A digest of what makes a page, which goes only with its own theme, checker and course."""
    ours, checker = Path(__file__).parent, Path(outline.__file__).parent
    files = sorted([*ours.glob("*.py"), *ours.glob("parts/*"), *checker.glob("*.py")])
    return storage.digest([notebooks, figure.STYLE, *(path.read_text("utf-8") for path in files)])


def _stored_page(course: Course, name: str) -> str:
    return f".course-eval/pages/{name}.{_edition(course.notebooks)}.json"


def _kept(path: Path) -> Page | None:
    """The page as the last build made it, unless that was of another edition."""
    if not path.is_file():
        return None
    stored = storage.read_json(path)
    return Page(**stored | {"sliders": [Drawn(**drawn) for drawn in stored["sliders"]]})


def _start_worker() -> None:
    os.environ["COURSE_EVAL_PROGRESS"] = "off"  # running a lesson here is nobody's progress


def _pages(
    notebooks: list[Path],
    targets: dict[str, str],
    site: Path,
    package: Package | None,
    report: Callable[[str], object],
) -> dict[str, Page]:
    pages = {}
    workers = min(os.cpu_count() or 1, len(notebooks), _MOST_WORKERS)
    pool = ProcessPoolExecutor(workers, multiprocessing.get_context("spawn"), _start_worker)
    try:
        python = pool.submit(runtime.write, site)
        jobs = [pool.submit(make_page, path, targets, site, package) for path in notebooks]
        typefaces = [pool.submit(fonts.write_font, name, site) for name in fonts.FONTS]
        for number, job in enumerate(jobs, start=1):
            page = job.result()
            pages[page.name] = page
            report(f"[{number}/{len(jobs)}] {page.name}")
        for typeface in typefaces:
            typeface.result()
        if lack := python.result():
            report(lack)
    finally:
        pool.shutdown(cancel_futures=True)
    return pages


def _sphinx(title: str, sources: dict[str, str], scratch: Path, site: Path) -> str:
    """Sphinx's warnings, after it has built the pages."""
    for name, text in sources.items():
        storage.write(scratch / "source" / f"{name}.md", text)
    warnings = io.StringIO()
    with patch_docutils(_THEME), docutils_namespace():
        places = (scratch / "source", _THEME, site, scratch / "trees")
        settings = {"html_title": escape(title)}
        Sphinx(*places, "html", settings, status=None, warning=warnings).build()
    return warnings.getvalue().replace(f"{scratch / 'source'}{os.sep}", "").strip()


def build(
    folder: Path,
    address: str | None = None,
    only: str | None = None,
    *,
    root: Path = Path(),
    report: Callable[[str], object] = print,
) -> None:
    """Build the course of the folder ``root``. ``address`` is the instructor's copy of the package.

    ``only`` picks the notebooks to run. The folder's other pages stay in the site.
    """
    package = None if address is None else package_at(address)
    course = outline.read(root.resolve())
    for name in course.notebooks:
        if name.casefold() in contents.RESERVED:
            raise ValueError(f"The site has a page {name}.html already. Rename {name}.ipynb.")
    asked, built = _chosen(course.notebooks, only), destination.check(folder)
    names = [x for x in course.notebooks if x in asked or folder / f"{x}.html" in built]
    kept = {x: _kept(folder / _stored_page(course, x)) for x in names if x not in asked}
    files = practice(course) | ({outline.HANDOUT: handout(course)} if course.source else {})
    targets = {x: f"notebooks/{x}" for x in files} | {f"{x}.ipynb": f"{x}.html" for x in names}
    with TemporaryDirectory() as temporary:
        scratch = Path(temporary).resolve()
        site, staged = scratch / "site", stage(course, scratch / "source" / "notebooks")
        to_run = [path for path in staged if path.stem in names and not kept.get(path.stem)]
        made = _pages(to_run, targets, site, package, report)
        for name, page in made.items():
            storage.write_json(site / _stored_page(course, name), asdict(page))
        for name, content in files.items():
            storage.write(site / "notebooks" / name, content)
        sources = contents.sources(course, [kept.get(x) or made[x] for x in names], package)
        if warnings := _sphinx(course.title, sources, scratch, site):
            report(warnings)
        storage.write(site / "_static" / "figure.css", figure.STYLE)
        (site / ".nojekyll").touch()  # or GitHub Pages would leave out the folder _static
        remember(course.folder, course.question_files)  # a published key is never set for marks
        destination.replace(folder, site, whole=only is None)
    report(f"The site is ready. Open {folder / 'index.html'}, or copy the folder to any web host.")
    if package and package.repository:
        report(
            f"Its Colab links open the branch {BRANCH} of {package.repository}. The Pages "
            f"workflow fills it; without that, put the files of {folder / 'notebooks'} there."
        )
