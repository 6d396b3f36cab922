"""The pages that no notebook makes: the front page, the lecture hall's, and the modules'."""

from itertools import groupby

from course_tools.site import myst
from course_tools.site.links import module_file
from course_tools.site.page import Page
from course_tools.site.sliders import Drawn

TITLE = "Evaluating classifiers"
_PARTS = {0: "Choosing a score", 9: "Is the difference real?", 15: "Further topics"}
"""Each part of the course, by its first lesson."""
_LECTURES = {
    "a": (
        "Lecture A",
        "Evaluation of Statistical Corpus-Based Approaches",
        (1, 2, 3, 4, 8, 9, 10, 11),
    ),
    "b": ("Lecture B", "Classification – Evaluation", (1, 2, 4, 5, 6, 7)),
}
"""The lessons that teach each lecture's topics, in the order of its slides."""
_HIDDEN = "---\norphan: true\nnosearch: true\n{}---\n\n"


def _part_of(page: Page) -> str:
    if page.lesson is None:
        return "Projects and glossary"
    return _PARTS[max(first for first in _PARTS if first <= page.lesson)]


def _toctree(caption: str, names: list[str]) -> str:
    return myst.fenced(f"{{toctree}}\n:hidden:\n:caption: {caption}\n", "\n".join(names))


def _front(pages: list[Page]) -> str:
    parts = {name: list(group) for name, group in groupby(pages, _part_of)}
    # The widest set of sliders shows best what the course is like.
    sliders = [(page, drawn) for page in pages for drawn in page.sliders]
    sample = max(sliders, key=lambda pair: len(pair[1].controls), default=None)
    blocks = [
        f"---\nhide-toc: true\n---\n\n# {TITLE}",
        myst.raw(myst.part("front", first=pages[0], sample=sample)),
    ]
    for name, group in parts.items():
        blocks += [f"## {name}", myst.raw(myst.part("cards", pages=group))]
    blocks += [_toctree(name, [page.name for page in group]) for name, group in parts.items()]
    return "\n\n".join([*blocks, _toctree("For lecturers", ["sliders"])])


def _orders(pages: list[Page]) -> dict[str, tuple[str, str, list[tuple[Page, Drawn]]]]:
    """For each lecture, its name, its title and its sliders. What neither covers comes last."""
    chosen = {
        key: (name, title, [page for n in lessons for page in pages if page.lesson == n])
        for key, (name, title, lessons) in _LECTURES.items()
    }
    taught = {n for _, _, lessons in _LECTURES.values() for n in lessons}
    chosen["more"] = ("Beyond the lectures", "", [p for p in pages if p.lesson not in taught])
    return {
        key: (name, title, [(page, drawn) for page in group for drawn in page.sliders])
        for key, (name, title, group) in chosen.items()
    }


def sources(pages: list[Page]) -> dict[str, str]:
    """The source of every page, by its name."""
    found = {"index": _front(pages)} | {page.name: page.source for page in pages}
    orders = _orders(pages)
    listing = ["# Sliders for the lecture hall", myst.raw(myst.part("hall_keys"))]
    for key, (name, title, sliders) in orders.items():
        if sliders:
            cards = myst.part("hall_list", key=key, title=title, sliders=sliders)
            listing += [f"## {name}", myst.raw(cards)]
    found["sliders"] = "\n\n".join(listing)
    names = {key: [drawn.name for _, drawn in sliders] for key, (*_, sliders) in orders.items()}
    for page in pages:
        for drawn in page.sliders:
            own = {key: order for key, order in names.items() if drawn.name in order}
            hall = myst.part("hall", page=page, drawn=drawn, orders=own)
            head = _HIDDEN.format("template: hall.html\n")
            found[drawn.name] = f"{head}# {drawn.title}\n\n{myst.raw(hall)}"
        for module in sorted(set(page.modules)):
            code = myst.fenced("python", module_file(module).read_text(encoding="utf-8"))
            title = f"`{module.replace('.', '/')}.py`"
            found[module] = _HIDDEN.format("hide-toc: true\n") + f"# {title}\n\n{code}"
    return found
