"""One notebook as one page of the site."""

import base64
import io
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial
from html import escape
from pathlib import Path
from typing import Any
from urllib.parse import quote

from IPython.core.formatters import DisplayFormatter
from matplotlib.figure import Figure

from course_eval.exercises.prediction import PredictionNote
from course_eval.exercises.workbook import Workbook
from course_eval.plots.figure import Picture, to_html
from course_eval.widgets.explorer import Explorer
from course_tools import storage
from course_tools.install_cell import Package
from course_tools.site import links, myst
from course_tools.site.practice import Practice
from course_tools.site.running import Printout, run
from course_tools.site.sliders import Drawn, draw_ahead
from course_tools.student_copy import Json, as_saved, read_lesson, student_copy, tags

_HEADING = re.compile(r"^#{1,6} +(.+)$", re.MULTILINE)
_PREDICT = "**Predict:**"
_ONLY_SHOWS = re.compile(r"(?:ce\.explore|workbook\.outcome)\(.*\)|(\w+) = workbook\.get\(.*\)\n\1")
_VIEW = re.compile(r"""explore\(\s*["']([\w-]+)""")
_NOTEBOOK_ONLY = re.compile(r'<span class="notebook-only">.*?</span>', re.DOTALL)


@dataclass
class Page:
    """What the pages that list the lessons need to know of one."""

    name: str
    title: str = ""
    opening: str = ""
    minutes: str = ""
    source: str = ""
    sliders: list[Drawn] = field(default_factory=list)
    exercises: list[str] = field(default_factory=list)
    reading: list[str] = field(default_factory=list)

    @property
    def lesson(self) -> int | None:
        return int(found[0]) if (found := re.match(r"\d+", self.name)) else None


def section(cells: Sequence[Json], at: int) -> tuple[str, str]:
    """The heading over a cell, and all the text from that heading to the next."""
    before, after = (
        "\n\n".join(cell["source"] for cell in side if cell["cell_type"] == "markdown")
        for side in (cells[:at], cells[at:])
    )
    *_, heading, above = ["", *_HEADING.split(before)]
    return heading, f"{above}\n\n{_HEADING.split(after)[0]}"


def _said_of_view(source: str, folder: Path) -> str:
    """All that the course says of a cell's view, so that it has the same stops on every page."""
    views = set(_VIEW.findall(source))
    return "\n\n".join(
        section(cells, at)[1]
        for cells in (read_lesson(path)["cells"] for path in folder.glob("*.ipynb"))
        for at, cell in enumerate(cells)
        if views.intersection(_VIEW.findall(cell["source"]))
    )


def prose(cell: Json) -> str:
    """What the site shows of a cell of text, with any picture that was pasted into it."""
    text = _NOTEBOOK_ONLY.sub("", cell["source"])
    for name, forms in cell.get("attachments", {}).items():
        for kind, data in forms.items():
            picture = f"(data:{kind};base64,{''.join(''.join(data).split())})"
            text = text.replace(f"(attachment:{name})", picture)
    return text


def _plain(markdown: str) -> str:
    return re.sub(r"[*`$\\]|\[|\]\([^)]*\)", "", markdown)


def _image(plot: Figure) -> str:
    """What a lesson drew with matplotlib itself. Its titles and labels are its description."""
    file = io.BytesIO()
    plot.savefig(file, format="png", dpi=200, bbox_inches="tight")
    labels = (text for a in plot.axes for text in (a.get_title(), a.get_xlabel(), a.get_ylabel()))
    words = escape("; ".join(["A plot", *filter(None, labels)]))
    data = base64.b64encode(file.getvalue()).decode("ascii")
    width = round(100 * plot.get_figwidth())
    return f'<img class="drawn" alt="{words}" width="{width}" src="data:image/png;base64,{data}">'


def _output(shown: object) -> str:
    """Anything that a notebook would show as HTML, as an image or as text."""
    if isinstance(shown, Picture):
        return f'<div class="plot picture">{to_html(shown.scene)}</div>'
    if isinstance(shown, Figure):
        return _image(shown)
    formatter = DisplayFormatter()
    formatter.ipython_display_formatter.enabled = False  # it would print, and return nothing
    forms: dict[str, Any] = (
        {"text/plain": shown.text} if isinstance(shown, Printout) else formatter.format(shown)[0]
    )
    if html := forms.get("text/html"):
        html = re.sub(r"<style.*?</style>", "", html, flags=re.DOTALL)
        html = re.sub(r"<th\b[^>]*></th>", "<td></td>", html)  # a heading must say something
        return f'<div class="result scrolls">{html}</div>'
    text = forms["text/plain"].rstrip()
    columns = "\n" in text and re.search(r"\S  +\S", text)  # wrapping would spoil them
    return f'<pre class="printed {"scrolls" if columns else "wraps"}">{escape(text)}</pre>'


class _Writer:
    def __init__(
        self, notebook: Path, targets: dict[str, str], site: Path, package: Package | None
    ) -> None:
        self.page, self.cells = Page(notebook.stem), read_lesson(notebook)["cells"]
        self.notebook, self.targets, self.site = notebook, targets, site
        self.runs = any(cell["cell_type"] == "code" for cell in self.cells)
        package = package if self.runs else None
        self.routes: dict[str, str | None] = {
            "download": f"notebooks/{quote(notebook.name)}",
            "colab": package.colab(notebook.name) if package else None,
            "binder": package.binder(notebook.name) if package else None,
        }
        self.blocks: list[str] = []
        self.prediction = ""  # "asked", and then "shown" once an output has been folded
        self.practice = Practice(site, notebook.stem, self.cells, self.routes)

    def write(self) -> Page:
        for at, (cell, shown) in enumerate(run(self.notebook, self.cells)):
            if "notebook-only" in tags(cell) or not cell["source"].strip():
                continue
            if (blocks := self.practice.cell(at, cell, shown)) is not None:
                self.blocks += blocks
            elif cell["cell_type"] == "markdown":
                self._text(cell)
            elif cell["cell_type"] == "code":
                self._code(at, cell, shown)
        if not self.page.title:
            raise ValueError(f"{self.page.name}.ipynb needs a title, in a line that starts with #.")
        self.page.source, self.page.exercises = "\n\n".join(self.blocks), self.practice.keys
        return self.page

    def _part(self, template: str, **values: object) -> None:
        self.blocks.append(myst.raw(myst.part(template, routes=self.routes, **values)))

    def _text(self, cell: Json) -> None:
        text = links.on_page(prose(cell), self.targets, self.page.reading)
        if not self.page.title and (title := _HEADING.search(text)):
            text = text[title.end() :].strip()
            self.page.title, self.page.opening = _plain(title[1]), _plain(text.split("\n\n")[0])
            self.page.minutes = "".join(re.findall(r"About (\d+) minutes", text)[:1])
            self.blocks.append(title[0])
            self._part("routes", runs=self.runs, name=self.page.name)
        hidden = "reveal" in tags(cell)
        if _PREDICT in text:
            self.prediction = "asked"
        elif self.prediction == "shown" or hidden or _HEADING.search(text):
            self.prediction = ""
        text = text.replace(_PREDICT, '<strong class="predict">Predict:</strong>')
        summary = "a model answer" if text.startswith("**Model answer") else "the explanation"
        self.blocks.append(myst.folded("reveal", f"Show {summary}", text) if hidden else text)

    def _code(self, at: int, cell: Json, shown: list[object]) -> None:
        source = cell["source"].strip()
        code = myst.fenced("python", source)
        shown = [each for each in shown if not isinstance(each, Workbook)]  # a page has no id
        if not shown and re.search(r"^import course_eval", source, re.MULTILINE):
            self.blocks.append(myst.folded("setup", "Imports", code))
        elif not _ONLY_SHOWS.fullmatch(source):
            if "example_file(" in source and "your own" in source:
                lead = "This page reads example files. Use your own in the notebook."
                self._part("in_notebook", lead=lead)
            self.blocks.append(code)
        outputs = ""
        for each in shown:
            if isinstance(each, PredictionNote):  # it folds, and opening it makes the guess final
                outputs += myst.part("outcome", **each.data)
                self.prediction = self.prediction or "asked"
                continue
            block = self.practice.output(at, each)
            if block is None and not isinstance(each, Explorer):
                outputs += _output(each)
                continue
            self._outputs(outputs)
            outputs = ""
            if isinstance(each, Explorer):
                self._sliders(at, each)
            elif block:
                self.blocks.append(block)
        self._outputs(outputs)

    def _outputs(self, html: str) -> None:
        if html:
            self._part("outputs", html=html, folded=bool(self.prediction))
            self.prediction = self.prediction and "shown"

    def _sliders(self, at: int, explorer: Explorer) -> None:
        heading, text = section(self.cells, at)
        text += _said_of_view(self.cells[at]["source"], self.notebook.parent)
        name = f"{self.page.name}-slider-{len(self.page.sliders) + 1}"
        drawn = draw_ahead(explorer.view, name, _plain(heading), text, self.site)
        self.page.sliders.append(drawn)
        self._part("sliders", drawn=drawn, hall=False)
        self.prediction = self.prediction and "shown"


def write_download(notebook: Path, folder: Path, package: Package | None) -> None:
    """Write the student's copy that the site offers, with a cell that installs the package."""
    download = student_copy(notebook, partial(links.in_download, package))
    code = [at for at, cell in enumerate(download["cells"]) if cell["cell_type"] == "code"]
    if package and code:
        download["cells"].insert(code[0], package.cell())
    storage.write(folder / notebook.name, as_saved(download))


def make_page(notebook: Path, targets: dict[str, str], site: Path, package: Package | None) -> Page:
    """The page, after running the notebook. Its data and its download go into ``site``."""
    write_download(notebook, site / "notebooks", package)
    return _Writer(notebook, targets, site, package).write()
