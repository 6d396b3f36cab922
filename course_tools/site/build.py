"""Builds the site aside, and moves it into its folder only when it is whole."""

import io
import multiprocessing
import os
import re
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from dataclasses import asdict
from functools import cache, partial
from html import escape
from pathlib import Path
from tempfile import TemporaryDirectory

from sphinx.application import Sphinx
from sphinx.util.docutils import docutils_namespace, patch_docutils

from course_eval.exercises import outline
from course_eval.plots import figure
from course_tools import storage
from course_tools.assignments.practice import remember
from course_tools.course import handout, notebooks, practice
from course_tools.install_cell import BRANCH, package_at
from course_tools.ledger import Ledger
from course_tools.site import contents, fonts, runtime
from course_tools.site.page import Page, make_page
from course_tools.site.sliders import Drawn
from course_tools.student_copy import as_saved

_THEME = Path(__file__).with_name("theme")
_MOST_WORKERS = 6


def _chosen(names: tuple[str, ...], only: str) -> set[str]:
    wanted = set()
    for typed in re.split(r"\s*,[,\s]*", only.strip(", ")):
        name = typed.casefold().removesuffix(".ipynb").zfill(2)
        matches = {x for x in names if re.match(f"{re.escape(name)}([_ -]|$)", x.casefold())}
        if not typed or not matches:
            raise ValueError(f"There is no notebook {typed!r}. There are: {', '.join(names)}.")
        wanted |= matches
    return wanted


def earlier_files(folder: Path) -> list[Path]:
    """The files of earlier builds. A folder that is not the site's alone to fill is refused."""
    if folder.exists() and not folder.is_dir():
        raise ValueError(f"{folder} is a file. Name a new or empty folder for the site.")
    ledger = Ledger(folder)
    ours = ledger.paths
    if not ours and any(not path.name.startswith(".") for path in folder.glob("*")):
        raise ValueError(f"{folder} holds other files. Name a new or empty folder for the site.")
    ledger.refuse_edited(ours)
    return ours


def move_in(folder: Path, site: Path, *, whole: bool) -> None:
    """Copy the site in and, if it is the whole course, remove what is left of the last one."""
    files = filter(Path.is_file, site.rglob("*"))
    new = {folder / path.relative_to(site): path.read_bytes() for path in files}
    ledger = Ledger(folder)
    ledger.write(new)
    if whole:
        ledger.remove(set(ledger.paths) - new.keys())


@cache
def _edition(names: tuple[str, ...]) -> str:
    """A digest of what makes a page, which goes only with its own theme, checker and course."""
    ours, checker = Path(__file__).parent, Path(outline.__file__).parent
    files = sorted([*ours.glob("*.py"), *ours.glob("parts/*"), *checker.glob("*.py")])
    return storage.digest([names, figure.STYLE, *(path.read_text("utf-8") for path in files)])


def _kept(path: Path) -> Page | None:
    """The page as the last build made it, unless that was of another edition."""
    if not path.is_file():
        return None
    stored = storage.read_json(path)
    return Page(**stored | {"sliders": [Drawn(**drawn) for drawn in stored["sliders"]]})


def _pages(
    make: Callable[[Path], Page], paths: list[Path], site: Path, report: Callable[[str], object]
) -> dict[str, Page]:
    """The notebooks' pages. The same workers write the site's Python and its fonts."""
    pages = {}
    workers = min(os.cpu_count() or 1, len(paths), _MOST_WORKERS)
    with ProcessPoolExecutor(workers, multiprocessing.get_context("spawn")) as pool:
        python, made = pool.submit(runtime.write, site), pool.map(make, paths)
        typefaces = [pool.submit(fonts.write_font, name, site) for name in fonts.FONTS]
        for page in made:
            pages[page.name] = page
            report(f"[{len(pages)}/{len(paths)}] {page.name}")
    for typeface in typefaces:
        typeface.result()
    if lack := python.result():
        report(lack)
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
    asked = course.notebooks if only is None else _chosen(course.notebooks, only)
    built = earlier_files(folder)
    names = [x for x in course.notebooks if x in asked or folder / f"{x}.html" in built]
    stored = {x: f".course-eval/pages/{x}.{_edition(course.notebooks)}.json" for x in names}
    kept = {x: _kept(folder / stored[x]) for x in names if x not in asked}
    files = practice(course) | ({outline.HANDOUT: handout(course)} if course.source else {})
    targets = {x: f"notebooks/{x}" for x in files} | {f"{x}.ipynb": f"{x}.html" for x in names}
    with TemporaryDirectory() as temporary:
        scratch = Path(temporary).resolve()
        site, staged = scratch / "site", scratch / "source" / "notebooks"
        for name, notebook in notebooks(course).items():
            storage.write(staged / f"{name}.ipynb", as_saved(notebook))
        for name, content in files.items():
            storage.write(staged / name, content)
            storage.write(site / "notebooks" / name, content)
        make = partial(make_page, targets=targets, site=site, package=package)
        made = _pages(make, [staged / f"{x}.ipynb" for x in names if not kept.get(x)], site, report)
        for name, page in made.items():
            storage.write_json(site / stored[name], asdict(page))
        sources = contents.sources(course, [kept.get(x) or made[x] for x in names], package)
        if warnings := _sphinx(course.title, sources, scratch, site):
            report(warnings)
        storage.write(site / "_static" / "figure.css", figure.STYLE)
        (site / ".nojekyll").touch()  # or GitHub Pages would leave out the folder _static
        remember(course.folder, course.question_files)  # a published key is never set for marks
        move_in(folder, site, whole=only is None)
    report(f"The site is ready. Open {folder / 'index.html'}, or copy the folder to any web host.")
    if package and package.repository:
        report(
            f"Its Colab links open the branch {BRANCH} of {package.repository}. The Pages "
            f"workflow fills it; without that, put the files of {folder / 'notebooks'} there."
        )
