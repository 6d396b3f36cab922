"""One notebook as one page of the site."""

import base64
import io
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial
from html import escape
from itertools import groupby
from pathlib import Path
from typing import Any
from urllib.parse import quote

from IPython.core.formatters import DisplayFormatter
from matplotlib.figure import Figure

from course_eval.exercises.markup import markdown_html
from course_eval.exercises.prediction import PredictionNote
from course_eval.exercises.task import Task
from course_eval.exercises.workbook import Workbook
from course_eval.plots.figure import Picture, to_html
from course_eval.widgets.explorer import Explorer
from course_tools import storage
from course_tools.install_cell import Package
from course_tools.site import links, myst
from course_tools.site.practice import Practice
from course_tools.site.running import Printout, run
from course_tools.site.sliders import Drawn, draw_ahead
from course_tools.student_copy import Json, as_saved, read_lesson, reveal_label, student_copy, tags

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


def _image(data: bytes | str, kind: str, words: str, more: str = "") -> str:
    """``data`` is the file's content, or else that in base 64."""
    text = base64.b64encode(data).decode("ascii") if isinstance(data, bytes) else data.strip()
    return f'<img class="drawn" alt="{escape(words)}"{more} src="data:{kind};base64,{text}">'


def _plot(plot: Figure) -> str:
    """What a lesson drew with matplotlib itself. Its titles and labels are its description."""
    file = io.BytesIO()
    plot.savefig(file, format="png", dpi=200, bbox_inches="tight")
    labels = (text for a in plot.axes for text in (a.get_title(), a.get_xlabel(), a.get_ylabel()))
    words = "; ".join(["A plot", *filter(None, labels)])
    return _image(file.getvalue(), "image/png", words, f' width="{plot.get_figwidth() * 100:.0f}"')


def _output(shown: object) -> str:
    """Anything that a notebook would show as HTML, as an image or as text."""
    if isinstance(shown, PredictionNote):
        return myst.part("outcome", **shown.data)
    if isinstance(shown, Picture):
        return f'<div class="plot picture">{to_html(shown.scene)}</div>'
    if isinstance(shown, Figure):
        return _plot(shown)
    formatter = DisplayFormatter()
    formatter.ipython_display_formatter.enabled = False  # it would print, and return nothing
    forms: dict[str, Any] = (
        {"text/plain": shown.text} if isinstance(shown, Printout) else formatter.format(shown)[0]
    )
    if html := forms.get("text/html") or markdown_html(forms.get("text/markdown", "")):
        html = re.sub(r"<style.*?</style>", "", html, flags=re.DOTALL)
        html = re.sub(r"<th\b[^>]*></th>", "<td></td>", html)  # a heading must say something
        return f'<div class="result scrolls">{html}</div>'
    if kind := next((x for x in ("image/png", "image/jpeg") if x in forms), None):
        return _image(forms[kind], kind, "A picture")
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
        routes = {
            "download": f"notebooks/{quote(notebook.name)}",
            "colab": package and package.colab(notebook.name),
            "binder": package and package.binder(notebook.name),
        }
        self.part = partial(myst.block, routes=routes)
        self.blocks: list[str] = []
        self.prediction = ""  # "asked", and then "shown" once an output has been folded
        self.practice = Practice(site, notebook.stem, self.cells, self.part)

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

    def _text(self, cell: Json) -> None:
        text = links.on_page(prose(cell), self.targets, self.page.reading)
        if not self.page.title and (title := _HEADING.search(text)):
            above, below = text[: title.start()], text[title.end() :].strip()
            self.page.title, self.page.opening = _plain(title[1]), _plain(below.split("\n\n")[0])
            text = f"{above}\n{below}".strip()
            self.page.minutes = "".join(re.findall(r"About (\d+) minutes", text)[:1])
            self.blocks += [title[0], self.part("routes", runs=self.runs, name=self.page.name)]
        hidden = "reveal" in tags(cell)
        if _PREDICT in text:
            self.prediction = "asked"
        elif self.prediction == "shown" or hidden or _HEADING.search(text):
            self.prediction = ""
        text = text.replace(_PREDICT, '<strong class="predict">Predict:</strong>')
        self.blocks.append(myst.folded("reveal", reveal_label(text), text) if hidden else text)

    def _code(self, at: int, cell: Json, shown: list[object]) -> None:
        source = cell["source"].strip()
        code = myst.fenced("python", source)
        shown = [each for each in shown if not isinstance(each, Workbook)]  # a page has no id
        if not shown and re.search(r"^import course_eval", source, re.MULTILINE):
            self.blocks.append(myst.folded("setup", "Imports", code))
        elif not _ONLY_SHOWS.fullmatch(source):
            if "example_file(" in source and "your own" in source:
                lead = "This page reads example files. Use your own in the notebook."
                self.blocks.append(self.part("in_notebook", lead=lead))
            self.blocks.append(code)
        # Sliders and exercises stand alone, and the other outputs between them share a box.
        for alone, group in groupby(shown, lambda each: isinstance(each, Explorer | Task)):
            if not alone:
                self._outputs(list(group))
                continue
            for each in group:
                if isinstance(each, Explorer):
                    self._sliders(at, each)
                elif isinstance(each, Task):
                    self.blocks.append(self.practice.exercise(at, each.variant))

    def _outputs(self, shown: list[object]) -> None:
        # An outcome folds too, and opening it makes the guess final.
        folded = bool(self.prediction) or any(isinstance(x, PredictionNote) for x in shown)
        self.blocks.append(self.part("outputs", html="".join(map(_output, shown)), folded=folded))
        self.prediction = "shown" if folded else ""

    def _sliders(self, at: int, explorer: Explorer) -> None:
        heading, text = section(self.cells, at)
        text += _said_of_view(self.cells[at]["source"], self.notebook.parent)
        name = f"{self.page.name}-slider-{len(self.page.sliders) + 1}"
        drawn = draw_ahead(explorer.view, name, _plain(heading), text, self.site)
        self.page.sliders.append(drawn)
        self.blocks.append(self.part("sliders", drawn=drawn, hall=False))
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
